//! The order of the numbers, as rules between the labels of neighbouring cells.
//!
//! A cell with the label k needs *partners*, each across an edge of the line; and the line leaves
//! it for no other cell.
//!
//! | Cell | Partners |
//! |---|---|
//! | Any of a Numbrix | One labelled k + 1 and one labelled k - 1 |
//! | A clue of a Zip | One labelled k, or the clue k + 1; and one labelled k - 1 |
//! | Another of a Zip | Two that are labelled k, or are the clue k + 1 |
//!
//! The first number needs none below it, and the last none above.

use super::candidates::Candidate;
use super::graph::CellGraph;
use super::lists::Lists;
use super::trail::{Assignment, Conflict, Literal};
use crate::GaveUp;
use crate::budget::Meter;
use crate::puzzle::{Kind, Puzzle};

#[derive(Clone, Copy)]
struct Need {
    count: u8,
    /// By direction, the neighbour's label that would serve.
    partners: [Literal; 4],
}

struct CellLabel {
    node: u32,
    needs: [Need; 2],
}

/// A cell's label, with the literal that holds if the cell has it.
#[derive(Clone, Copy)]
pub(super) struct LabelChoice {
    pub(super) number: u32,
    pub(super) literal: Literal,
}

pub(super) struct Labels {
    first_variable: usize,
    labels: Vec<CellLabel>,
    /// For each node, from the lowest up.
    pub(super) choices: Lists<LabelChoice>,
    pub(super) head: usize,
}

impl Labels {
    pub(super) fn new(
        puzzle: &Puzzle,
        graph: &CellGraph,
        candidates: &[Candidate],
        meter: &mut Meter,
    ) -> Result<Self, GaveUp> {
        let first_variable = graph.edges.len() + 1;
        let by_node = candidates
            .iter()
            .zip(first_variable..)
            .map(|(candidate, variable)| {
                let choice = LabelChoice {
                    number: candidate.number,
                    literal: Literal::of(variable),
                };
                (candidate.node as usize, choice)
            });
        let choices = Lists::new(graph.nodes(), by_node);
        // The clues are the first candidates.
        let is_clue = |literal: Literal| literal.variable() - first_variable < puzzle.numbers.len();
        let find = |node: u32, number: u32| {
            let choices: &[LabelChoice] = &choices[node as usize];
            let place = choices.binary_search_by_key(&number, |choice| choice.number);
            place.ok().map(|place| choices[place].literal)
        };
        let is_zip = puzzle.kind == Kind::Zip;
        let last = if is_zip {
            puzzle.numbers.len()
        } else {
            graph.cells.len()
        } as u32;
        let mut labels = Vec::with_capacity(candidates.len());
        for (&Candidate { node, number }, variable) in candidates.iter().zip(first_variable..) {
            meter.tick(48)?;
            let need = |count: u8, partner: &dyn Fn(u32) -> Option<Literal>| Need {
                count,
                partners: graph.around[node as usize].map(|link| {
                    let is_open = count > 0 && link.edge != Literal::FALSE;
                    is_open
                        .then(|| partner(link.to))
                        .flatten()
                        .unwrap_or(Literal::FALSE)
                }),
            };
            let onward = |next: u32| match choices[next as usize] {
                [only] if is_zip && is_clue(only.literal) => (number..=number + 1)
                    .contains(&only.number)
                    .then_some(only.literal),
                _ => find(next, number + u32::from(!is_zip)),
            };
            let back = |next: u32| find(next, number - 1);
            let counts = if is_zip && !is_clue(Literal::of(variable)) {
                [2, 0]
            } else {
                [number < last, number > 1].map(u8::from)
            };
            let needs = [need(counts[0], &onward), need(counts[1], &back)];
            labels.push(CellLabel { node, needs });
        }
        Ok(Self {
            first_variable,
            labels,
            choices,
            head: 0,
        })
    }

    /// Applies the rules of every label once.
    pub(super) fn revise_all(
        &self,
        graph: &CellGraph,
        trail: &mut Assignment,
    ) -> Result<(), Conflict> {
        let mut variables = self.first_variable..self.first_variable + self.labels.len();
        variables.try_for_each(|variable| self.revise(Literal::of(variable), graph, trail, &mut 0))
    }

    /// Deals with what is on the trail now. What that adds is for the cheaper rules to see first.
    pub(super) fn propagate(
        &mut self,
        graph: &CellGraph,
        trail: &mut Assignment,
        work: &mut usize,
    ) -> Result<(), Conflict> {
        if self.labels.is_empty() {
            return Ok(());
        }
        let length = trail.literals.len();
        while self.head < length {
            let literal = trail.literals[self.head];
            self.head += 1;
            if let Some(edge) = graph.edge_of(literal) {
                for node in edge.nodes {
                    for choice in &self.choices[node as usize] {
                        self.revise(choice.literal, graph, trail, work)?;
                    }
                }
            } else if let Some(index) = literal.variable().checked_sub(self.first_variable) {
                if literal.is_positive() {
                    self.revise(literal, graph, trail, work)?;
                    continue;
                }
                for need in self.labels[index]
                    .needs
                    .iter()
                    .filter(|need| need.count > 0)
                {
                    for partner in need.partners {
                        self.revise(partner, graph, trail, work)?;
                    }
                }
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn revise(
        &self,
        label: Literal,
        graph: &CellGraph,
        trail: &mut Assignment,
        work: &mut usize,
    ) -> Result<(), Conflict> {
        *work += 1;
        if trail.is_false(label) {
            return Ok(());
        }
        *work += 12;
        if trail.is_open(label) && self.is_supported(label, graph, trail) {
            return Ok(());
        }
        self.apply_rules(label, graph, trail)
    }

    /// Whether no rule tells against `label`. Most revisions end here, so it is done in bits.
    #[inline]
    fn is_supported(&self, label: Literal, graph: &CellGraph, trail: &Assignment) -> bool {
        /// For each set of barred ways, how many are left.
        const WAYS_LEFT: [u8; 16] = [4, 3, 3, 2, 3, 2, 2, 1, 3, 2, 2, 1, 2, 1, 1, 0];
        let CellLabel { node, needs } = &self.labels[label.variable() - self.first_variable];
        let [up, right, down, left] = &graph.around[*node as usize];
        let edges = trail.quartet([up.edge, right.edge, down.edge, left.edge]);
        let onward = trail.quartet(needs[0].partners).are_false;
        let back = trail.quartet(needs[1].partners).are_false;
        let left = |lost: u8| WAYS_LEFT[usize::from(edges.are_false | lost)];
        edges.are_true & onward & back == 0
            && left(onward) >= needs[0].count
            && left(back) >= needs[1].count
    }

    #[inline(never)]
    fn apply_rules(
        &self,
        label: Literal,
        graph: &CellGraph,
        trail: &mut Assignment,
    ) -> Result<(), Conflict> {
        let CellLabel { node, needs } = &self.labels[label.variable() - self.first_variable];
        let edges = graph.around[*node as usize].map(|link| link.edge);
        let holds = trail.is_true(label);
        for (way, edge) in edges.into_iter().enumerate() {
            if trail.is_true(edge) || holds && trail.is_open(edge) {
                let partners = [needs[0].partners[way], needs[1].partners[way]];
                let (implied, others) = match partners.map(|partner| trail.is_false(partner)) {
                    [true, true] if holds => (!edge, [!label, partners[0], partners[1]]),
                    [true, true] => (!label, [!edge, partners[0], partners[1]]),
                    _ if !holds || !trail.is_true(edge) => continue,
                    [true, false] => (partners[1], [!label, !edge, partners[0]]),
                    [false, true] => (partners[0], [!label, !edge, partners[1]]),
                    [false, false] => continue,
                };
                if !trail.is_true(implied) {
                    let cause = trail.list(&others);
                    trail.imply(implied, cause)?;
                }
                if implied == !label {
                    return Ok(());
                }
            }
        }
        for need in needs.iter().filter(|need| need.count > 0) {
            let is_barred: [bool; 4] = std::array::from_fn(|way| {
                trail.is_false(edges[way]) | trail.is_false(need.partners[way])
            });
            let left: u8 = is_barred
                .iter()
                .map(|&is_barred| u8::from(!is_barred))
                .sum();
            if left > need.count || left == need.count && !holds {
                continue;
            }
            // For each way that is barred, the older of the literals that bar it.
            let mut bars = [Literal::FALSE; 5];
            for way in (0..4).filter(|&way| is_barred[way]) {
                let partner = need.partners[way];
                let is_older = || trail.level_of(partner) < trail.level_of(edges[way]);
                let blames_partner =
                    !trail.is_false(edges[way]) || trail.is_false(partner) && is_older();
                bars[way] = if blames_partner { partner } else { edges[way] };
            }
            if left < need.count {
                let cause = trail.list(&bars[..4]);
                return trail.imply(!label, cause);
            }
            bars[4] = !label;
            for way in (0..4).filter(|&way| !is_barred[way]) {
                for implied in [edges[way], need.partners[way]] {
                    if !trail.is_true(implied) {
                        let cause = trail.list(&bars);
                        trail.imply(implied, cause)?;
                    }
                }
            }
        }
        Ok(())
    }
}
