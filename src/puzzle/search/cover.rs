//! Counts the colours in every part of the grid at once.
//!
//! A *cover* is a set of edges that gives each node its degree, though it may fall into several
//! cycles. A solution is a cover, so where no cover agrees with the trail, no solution does. One
//! cover is kept at all times, and mended whenever the trail goes against it.
//!
//! Let the cover's edges point from light to dark, and the others from dark to light. Any two
//! covers differ by cycles along these arrows. So an edge can change only if such a cycle passes
//! through it; and if every arrow out of some set of nodes is fixed, no arrow into it can change.

use super::graph::{CellGraph, HalfEdge};
use super::trail::{Assignment, Conflict, Literal};

pub(super) struct CoverRule {
    /// By variable.
    is_used: Vec<bool>,
    /// The nodes that the latest search reached, and for each node the link back.
    reached: Vec<u32>,
    came_by: Vec<Option<HalfEdge>>,
    pub(super) head: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Passing {
    Arrows,
    Reversed,
}

impl CoverRule {
    /// The empty set, to be [completed](Self::complete) at each dark node.
    pub(super) fn new(graph: &CellGraph) -> Self {
        Self {
            is_used: vec![false; graph.edges.len() + 1],
            reached: Vec::new(),
            came_by: vec![None; graph.nodes()],
            head: 0,
        }
    }

    /// Gives the dark `node` its degree, if it can. Other dark nodes keep theirs.
    pub(super) fn complete(
        &mut self,
        node: usize,
        graph: &CellGraph,
        trail: &Assignment,
        work: &mut usize,
    ) -> bool {
        let lacks = |cover: &Self, node: usize| {
            let links = graph.links[node].iter();
            links
                .filter(|link| cover.is_used[link.edge.variable()])
                .count()
                < graph.degree(node)
        };
        while lacks(self, node) {
            let is_goal = |cover: &Self, other: usize| !graph.is_dark[other] && lacks(cover, other);
            let found = self.search(node, Passing::Arrows, is_goal, graph, trail);
            *work += 8 * self.reached.len();
            match found {
                Some(goal) => self.flip_way_to(goal),
                None => return false,
            }
        }
        true
    }

    /// The literal that the cover makes true of `edge`.
    #[inline]
    pub(super) fn side_of(&self, edge: Literal) -> Literal {
        Literal::of(edge.variable()).signed(self.is_used[edge.variable()])
    }

    pub(super) fn propagate(
        &mut self,
        graph: &CellGraph,
        trail: &mut Assignment,
        work: &mut usize,
    ) -> Result<(), Conflict> {
        while let Some(&literal) = trail.literals.get(self.head) {
            if let Some(edge) = graph.edge_of(literal)
                && self.side_of(literal) != literal
            {
                let [dark, light] = edge.nodes.map(|node| node as usize);
                let [tail, tip] = if literal.is_positive() {
                    [dark, light]
                } else {
                    [light, dark]
                };
                let found = self.search(tip, Passing::Arrows, |_, node| node == tail, graph, trail);
                *work += 8 * self.reached.len();
                if found.is_none() {
                    let ahead = self.border(Passing::Arrows, graph, trail);
                    self.search(tail, Passing::Reversed, |_, _| false, graph, trail);
                    let behind = self.border(Passing::Reversed, graph, trail);
                    let cause = trail.list(&std::cmp::min_by_key(ahead, behind, Vec::len));
                    return trail.imply(!literal, cause);
                }
                self.flip_way_to(tail);
                self.is_used[literal.variable()] ^= true;
            }
            self.head += 1;
        }
        Ok(())
    }

    #[inline]
    fn leads_out(&self, node: usize, link: &HalfEdge, along: Passing, graph: &CellGraph) -> bool {
        (graph.is_dark[node] != self.is_used[link.edge.variable()]) == (along == Passing::Arrows)
    }

    /// Breadth first, over the edges that the trail lets change.
    fn search(
        &mut self,
        from: usize,
        along: Passing,
        is_goal: impl Fn(&Self, usize) -> bool,
        graph: &CellGraph,
        trail: &Assignment,
    ) -> Option<usize> {
        for node in self.reached.drain(..) {
            self.came_by[node as usize] = None;
        }
        self.came_by[from] = Some(HalfEdge::WALL);
        self.reached.push(from as u32);
        let mut visited = 0;
        while let Some(&node) = self.reached.get(visited) {
            visited += 1;
            for link in &graph.links[node as usize] {
                let next = link.to as usize;
                if self.leads_out(node as usize, link, along, graph)
                    && !trail.is_true(self.side_of(link.edge))
                    && self.came_by[next].is_none()
                {
                    self.came_by[next] = Some(HalfEdge { to: node, ..*link });
                    self.reached.push(link.to);
                    if is_goal(self, next) {
                        return Some(next);
                    }
                }
            }
        }
        None
    }

    fn flip_way_to(&mut self, mut node: usize) {
        while let Some(link) = self.came_by[node].filter(|link| link.edge != Literal::FALSE) {
            self.is_used[link.edge.variable()] ^= true;
            node = link.to as usize;
        }
    }

    /// The false literals that kept the latest search in.
    fn border(&self, along: Passing, graph: &CellGraph, trail: &Assignment) -> Vec<Literal> {
        let mut border = Vec::new();
        for &node in &self.reached {
            for link in &graph.links[node as usize] {
                if self.leads_out(node as usize, link, along, graph)
                    && self.came_by[link.to as usize].is_none()
                    && trail.level_of(link.edge) > 0
                {
                    border.push(!self.side_of(link.edge));
                }
            }
        }
        border
    }
}
