//! A fill, a loop or a Zip, as the pairs of neighbours that the line joins, or does not.
//!
//! - A cell has two joins. With only so many ways left it takes them all, and once it has them it
//!   takes no other.
//! - The two ends of one piece are not joined while cells are left over.
//! - In a Zip, two pieces are joined only if their nearest numbers follow each other.
//!
//! Every line is made a loop, by a join from its end back to its start. A free end is one more
//! node, which is joined to the start and may be joined to any other cell.

use rustc_hash::{FxHashMap, FxHashSet};

use super::slate::Slate;
use super::step::{Assertion, ForcedStep, PencilRule};
use super::{Jottings, Snag};
use crate::budget::{Meter, Reservation, bytes_of};
use crate::puzzle::{Kind, Puzzle};
use crate::{Cell, Direction, Path};

/// A supposition is followed through so many cells, as a player could in the head. Followed to the end,
/// one would crack almost every fill and loop.
const MOST_LOOKS_AHEAD: usize = 16;

/// What is known of a way.
const OPEN: u64 = 0;
const JOINED: u64 = 1;
const BARRED: u64 = 2;
const BYTES_A_CELL: usize = 256;

/// What the slate holds about each node, after a word for each way.
#[derive(Clone, Copy)]
enum NodeFact {
    Joins,
    OpenWays,
    /// These are kept for the ends of a piece.
    OtherEnd,
    PieceSize,
    /// The first number along the piece, or 0.
    NearestNumber,
    /// Whether the piece holds the join from the line's end to its start.
    HoldsEnds,
}

const FACTS: usize = 6;

pub(super) struct Joins {
    slate: Slate,
    /// Each node but a free end.
    cells: Vec<Cell>,
    /// The two nodes of each way, and the ways of each node.
    ways: Vec<[usize; 2]>,
    around: Vec<Vec<usize>>,
    /// The line's first node, and the way that only closes it.
    start: usize,
    closing: Option<usize>,
    /// The nodes to be looked at again.
    changed: Vec<usize>,
    _memory: Reservation,
}

#[derive(Clone, Copy)]
pub(super) struct JoinGuess {
    way: usize,
    is_joined: bool,
}

impl Joins {
    pub(super) fn new(puzzle: &Puzzle, meter: &mut Meter) -> Result<Self, Snag> {
        let grid = puzzle.grid();
        let memory = meter
            .budget
            .reserve(bytes_of::<[u8; BYTES_A_CELL]>(grid.floor_count() as usize))?;
        let mut cells: Vec<Cell> = grid.floor_cells().collect();
        cells.sort_unstable();
        meter.tick(40 * cells.len())?;
        let node: FxHashMap<Cell, usize> = cells.iter().copied().zip(0..).collect();
        let mut ways = Vec::new();
        for (one, &cell) in cells.iter().enumerate() {
            let others = [Direction::Right, Direction::Down].map(|way| grid.step(cell, way));
            ways.extend(
                others
                    .into_iter()
                    .flatten()
                    .map(|other| [one, node[&other]]),
            );
        }
        let start = puzzle.start().map_or(0, |start| node[&start]);
        let is_free = puzzle.kind() != Kind::Loop && puzzle.exit().is_none();
        let nodes = cells.len() + usize::from(is_free);
        if is_free {
            ways.extend(
                (0..cells.len())
                    .filter(|&end| end != start)
                    .map(|end| [end, nodes - 1]),
            );
        }
        let end = puzzle.exit().map_or(nodes - 1, |exit| node[&exit]);
        let closing = (puzzle.kind() != Kind::Loop).then_some(ways.len());
        ways.extend(closing.map(|_| [start, end]));

        let mut around = vec![Vec::new(); nodes];
        for (way, ends) in ways.iter().enumerate() {
            ends.iter().for_each(|&end| around[end].push(way));
        }
        let mut joins = Self {
            slate: Slate::new(vec![OPEN; ways.len() + FACTS * nodes]),
            changed: (0..nodes).collect(),
            cells,
            ways,
            around,
            start,
            closing,
            _memory: memory,
        };
        for node in 0..nodes {
            joins.write(node, NodeFact::OpenWays, joins.around[node].len() as u64);
            joins.write(node, NodeFact::OtherEnd, node as u64);
            joins.write(node, NodeFact::PieceSize, 1);
        }
        for (cell, number) in puzzle.numbers() {
            joins.write(node[&cell], NodeFact::NearestNumber, number);
        }
        if let Some(way) = closing {
            joins.join(way)?;
        }
        Ok(joins)
    }

    fn fact(&self, node: usize, fact: NodeFact) -> u64 {
        self.slate.words()[self.ways.len() + FACTS * node + fact as usize]
    }

    fn write(&mut self, node: usize, fact: NodeFact, value: u64) {
        self.slate
            .set(self.ways.len() + FACTS * node + fact as usize, value);
    }

    fn state(&self, way: usize) -> u64 {
        self.slate.words()[way]
    }

    fn decide(&mut self, way: usize, state: u64) {
        self.slate.set(way, state);
        for node in self.ways[way] {
            self.write(
                node,
                NodeFact::OpenWays,
                self.fact(node, NodeFact::OpenWays) - 1,
            );
            self.changed.push(node);
        }
    }

    /// The rule that forbids joining `way`, whose nodes both have room.
    fn rule_against(&self, way: usize) -> Option<PencilRule> {
        let [one, other] = self.ways[way];
        let numbers = [one, other].map(|node| self.fact(node, NodeFact::NearestNumber));
        let is_one_piece = self.fact(one, NodeFact::OtherEnd) == other as u64;
        if is_one_piece && self.fact(one, NodeFact::PieceSize) < self.around.len() as u64 {
            let holds_ends = self.fact(one, NodeFact::HoldsEnds) == 1;
            return Some(if holds_ends {
                PencilRule::EarlyFinish
            } else {
                PencilRule::EarlyLoop
            });
        }
        let is_in_order = numbers.contains(&0) || numbers[0].abs_diff(numbers[1]) == 1;
        (!is_in_order && Some(way) != self.closing).then_some(PencilRule::NumberOrder(numbers))
    }

    fn join(&mut self, way: usize) -> Result<(), Snag> {
        let nodes = self.ways[way];
        if nodes
            .iter()
            .any(|&node| self.fact(node, NodeFact::Joins) == 2)
            || self.rule_against(way).is_some()
        {
            return Err(Snag::Contradiction);
        }
        self.decide(way, JOINED);
        let far = nodes.map(|node| self.fact(node, NodeFact::OtherEnd) as usize);
        let both = |fact| nodes.map(|node| self.fact(node, fact));
        let (sizes, numbers, holds_ends) = (
            both(NodeFact::PieceSize),
            both(NodeFact::NearestNumber),
            both(NodeFact::HoldsEnds),
        );
        for side in 0..2 {
            self.write(
                nodes[side],
                NodeFact::Joins,
                self.fact(nodes[side], NodeFact::Joins) + 1,
            );
            let end = far[side];
            self.write(end, NodeFact::OtherEnd, far[1 - side] as u64);
            self.write(end, NodeFact::PieceSize, sizes[0] + sizes[1]);
            self.write(
                end,
                NodeFact::HoldsEnds,
                holds_ends[0] | holds_ends[1] | u64::from(Some(way) == self.closing),
            );
            if numbers[side] == 0 {
                self.write(end, NodeFact::NearestNumber, numbers[1 - side]);
            }
            self.changed.push(end);
        }
        Ok(())
    }

    /// What is said of `way`, with the cell of `node` first.
    fn claim(&self, way: usize, node: usize) -> Assertion {
        let [one, other] = self.ways[way];
        let [first, second] = if other == node {
            [other, one]
        } else {
            [one, other]
        }
        .map(|node| self.cells.get(node));
        match (first, second) {
            (Some(&first), Some(&second)) => Assertion::Join([first, second]),
            _ => Assertion::End(self.cells[one]),
        }
    }

    fn note(&mut self, way: usize, node: usize, is_so: bool, rule: PencilRule) {
        if self.slate.is_logging {
            let claim = self.claim(way, node);
            self.slate.note(|| ForcedStep { claim, is_so, rule });
        }
    }

    fn look_at(&mut self, node: usize, meter: &mut Meter) -> Result<(), Snag> {
        let (joins, open) = (
            self.fact(node, NodeFact::Joins),
            self.fact(node, NodeFact::OpenWays),
        );
        let is_free_end = node == self.cells.len();
        if joins + open < 2 {
            return Err(Snag::Contradiction);
        } else if open == 0 || is_free_end && joins < 2 && joins + open > 2 {
            // A free end's many ways are each looked at from their cell.
            return Ok(());
        }
        meter.tick(4 * self.around[node].len())?;
        for index in 0..self.around[node].len() {
            let way = self.around[node][index];
            if self.state(way) != OPEN {
                continue;
            }
            if self.ways[way]
                .iter()
                .any(|&end| self.fact(end, NodeFact::Joins) == 2)
            {
                self.decide(way, BARRED);
            } else if let Some(rule) = self.rule_against(way) {
                self.note(way, node, false, rule);
                self.decide(way, BARRED);
            } else if joins + open == 2 {
                let is_end = self
                    .closing
                    .is_some_and(|closing| self.ways[closing].contains(&node));
                let ends_here = |&way: &usize| {
                    self.ways[way][1] == self.cells.len() && self.state(way) != BARRED
                };
                let needs = 2 - u64::from(is_end || self.around[node].iter().any(ends_here));
                self.note(
                    way,
                    node,
                    true,
                    if is_free_end {
                        PencilRule::OneEnd
                    } else {
                        PencilRule::WaysLeft { needs }
                    },
                );
                self.join(way)?;
            }
        }
        Ok(())
    }

    /// Whether `solution` takes each way.
    fn taken_by(&self, solution: &Path) -> impl Fn(usize) -> bool {
        let pairs: FxHashSet<(Cell, Cell)> =
            solution.cells().zip(solution.cells().skip(1)).collect();
        let end = solution.end();
        move |way| match self.claim(way, usize::MAX) {
            Assertion::Join([one, other]) => {
                pairs.contains(&(one, other)) || pairs.contains(&(other, one))
            }
            claim => claim == Assertion::End(end),
        }
    }

    fn open_ways(&self) -> impl Iterator<Item = usize> {
        (0..self.ways.len()).filter(|&way| self.state(way) == OPEN)
    }
}

impl Jottings for Joins {
    type Guess = JoinGuess;

    fn slate(&mut self) -> &mut Slate {
        &mut self.slate
    }

    fn follow_rules(&mut self, meter: &mut Meter) -> Result<(), Snag> {
        let (mut next, mut outcome) = (0, Ok(()));
        let most = match self.slate.is_supposing() {
            true => MOST_LOOKS_AHEAD,
            false => usize::MAX,
        };
        while let Some(&node) = self
            .changed
            .get(next)
            .filter(|_| outcome.is_ok() && next < most)
        {
            next += 1;
            outcome = self.look_at(node, meter);
        }
        self.changed.clear();
        outcome
    }

    fn line(&self) -> Option<Path> {
        self.open_ways().next().is_none().then_some(())?;
        let onward = |&(node, came_by): &(usize, Option<usize>)| {
            let is_next = |&&way: &&usize| {
                self.state(way) == JOINED && Some(way) != came_by && Some(way) != self.closing
            };
            let way = *self.around[node].iter().find(is_next)?;
            Some((self.ways[way][0] ^ self.ways[way][1] ^ node, Some(way)))
        };
        let nodes =
            std::iter::successors(onward(&(self.start, None)), onward).take(self.around.len());
        let later = nodes.filter_map(|(node, _)| self.cells.get(node).copied());
        Some(Path::through(self.cells[self.start], later))
    }

    fn false_guesses(&self, solution: &Path) -> Vec<JoinGuess> {
        let is_taken = self.taken_by(solution);
        self.open_ways()
            .map(|way| JoinGuess {
                way,
                is_joined: !is_taken(way),
            })
            .collect()
    }

    fn settle(
        &mut self,
        JoinGuess { way, is_joined }: JoinGuess,
        is_so: bool,
    ) -> Result<bool, Snag> {
        let is_open = self.state(way) == OPEN;
        match is_so == is_joined {
            _ if !is_open => {}
            true => self.join(way)?,
            false => self.decide(way, BARRED),
        }
        Ok(is_open)
    }

    fn step_against(&self, guess: JoinGuess, is_searched: bool) -> ForcedStep {
        ForcedStep {
            claim: self.claim(guess.way, usize::MAX),
            is_so: !guess.is_joined,
            rule: if is_searched {
                PencilRule::Search
            } else {
                PencilRule::Supposition
            },
        }
    }

    fn revealing_guess(&self, solution: &Path) -> Option<JoinGuess> {
        let is_taken = self.taken_by(solution);
        let way = self.open_ways().find(|&way| is_taken(way))?;
        Some(JoinGuess {
            way,
            is_joined: false,
        })
    }
}
