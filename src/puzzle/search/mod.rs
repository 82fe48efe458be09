//! A search that learns from its conflicts, with rules that are particular to lines on a grid.
//!
//! There is a variable for each edge of the [`graph`], and for each label that a cell may have.
//! The search guesses one, draws what follows, and at a conflict [learns](learn) a clause.
//!
//! | Rule | Where |
//! |---|---|
//! | A cell has two edges of the line, and one label | [`setup`], [`clauses`] |
//! | No cycle closes early, and no part is walled off | [`forest`] |
//! | The colours balance in every part | [`cover`] |
//! | The numbers come in order | [`labels`] |
//!
//! # Why a NO is a proof
//!
//! A rule sets a literal only with a [`Cause`](trail::Cause): a clause that every solution
//! satisfies, for the reason that opens the rule's file. What is learned follows from such clauses
//! by resolution. The search says "no more" only at a conflict that rests on no guess, and so no
//! solution is left. The only other clauses are those of [`Solver::exclude`], each of which rules
//! out one line. Scores, restarts and forgetting change the order of the work and nothing else.

mod agenda;
mod candidates;
mod clauses;
mod cover;
mod forest;
mod graph;
mod labels;
mod learn;
mod lists;
mod setup;
mod trail;

use crate::budget::{Meter, Reservation, bytes_of};
use crate::{Direction, GaveUp, Path};
use agenda::Agenda;
use clauses::Clauses;
use cover::CoverRule;
use forest::Forest;
use graph::CellGraph;
use labels::Labels;
use learn::Notes;
use trail::{Assignment, Conflict, Literal};

/// The conflicts in the shortest run between two restarts.
const SHORTEST_RUN: u64 = 24;
/// The conflicts before clauses are first forgotten, and how many more each later time.
const FIRST_MEMORY: u64 = 2000;
const MEMORY_GROWTH: u64 = 100;
/// Places in the lists of literals are counted in 32 bits.
const MOST_CLAUSE_BYTES: u64 = 1 << 33;

/// Why a search gave no further solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Halt {
    /// There is provably none.
    Exhausted,
    /// It used up the ticks that it was allowed.
    Paused,
    GaveUp(GaveUp),
}

impl Halt {
    /// For a search that was not exhausted.
    pub(super) fn cause(self) -> GaveUp {
        match self {
            Self::GaveUp(cause) => cause,
            Self::Paused | Self::Exhausted => GaveUp::TimeLimit,
        }
    }
}

impl From<GaveUp> for Halt {
    fn from(cause: GaveUp) -> Self {
        Self::GaveUp(cause)
    }
}

/// For a conflict that rests on no guess.
impl From<Conflict> for Halt {
    fn from(_: Conflict) -> Self {
        Self::Exhausted
    }
}

/// When to restart, and when to forget.
#[derive(Default)]
struct Pace {
    runs: u64,
    conflicts_in_run: u64,
    purges: u64,
    conflicts_since_purge: u64,
}

pub(super) struct Solver {
    graph: CellGraph,
    trail: Assignment,
    clauses: Clauses,
    line: Forest,
    walls: Forest,
    cover: CoverRule,
    labels: Labels,
    agenda: Agenda,
    notes: Notes,
    /// For each variable, the value that it had last.
    last_held: Vec<bool>,
    pace: Pace,
    /// Ticks that the meter has yet to be told of.
    work: usize,
    for_clauses: Reservation,
    _for_tables: [Reservation; 2],
}

impl Solver {
    /// A solution that is not excluded. It pauses once the meter shows `last_tick`.
    pub(super) fn next(&mut self, meter: &mut Meter, last_tick: u64) -> Result<Path, Halt> {
        loop {
            if let Some(conflict) = self.propagate(meter)? {
                self.learn(conflict)?;
                self.keep_pace()?;
                if meter.ticks() >= last_tick {
                    return Err(Halt::Paused);
                }
            } else if let Some(guess) = self.choose() {
                self.trail.guess(guess);
            } else {
                return Ok(self.path());
            }
            let bytes = self.clauses.bytes() + bytes_of::<Literal>(self.trail.listed.capacity());
            if bytes > MOST_CLAUSE_BYTES {
                return Err(GaveUp::MemoryLimit.into());
            }
            self.for_clauses.resize(bytes)?;
        }
    }

    /// Rules out the solution `path`, and no other: another lacks one of its edges, or, if it is
    /// the same line backwards, begins elsewhere.
    pub(super) fn exclude(&mut self, path: &Path) -> Result<(), Halt> {
        self.undo(0);
        let graph = &self.graph;
        let first = graph.node_of(path.start());
        let mut edges = Vec::new();
        if let Some([source, _]) = graph.terminals {
            let to_source = graph.links[first].iter().find(|link| link.to == source);
            edges.push(to_source.map_or(Literal::FALSE, |link| link.edge));
        }
        let mut node = first;
        for way in path.directions() {
            let link = graph.around[node][way as usize];
            edges.push(link.edge);
            node = link.to as usize;
        }
        let one_differs = edges.into_iter().map(|edge| !edge);
        Ok(self.clauses.require(one_differs, &mut self.trail)?)
    }

    /// Draws all that follows from the trail, or stops at a conflict.
    fn propagate(&mut self, meter: &mut Meter) -> Result<Option<Conflict>, GaveUp> {
        loop {
            let outcome = self.apply_cheapest_rules();
            meter.tick(std::mem::take(&mut self.work))?;
            match outcome {
                Err(conflict) => return Ok(Some(conflict)),
                Ok(()) if self.cover.head == self.trail.literals.len() => return Ok(None),
                Ok(()) => {}
            }
        }
    }

    /// A dearer rule waits until the cheaper ones have nothing more to say.
    fn apply_cheapest_rules(&mut self) -> Result<(), Conflict> {
        let Self {
            graph, trail, work, ..
        } = self;
        self.clauses.propagate(trail, work)?;
        let length = trail.literals.len();
        self.line.propagate(trail, work)?;
        self.walls.propagate(trail, work)?;
        if trail.literals.len() == length {
            self.labels.propagate(graph, trail, work)?;
        }
        if trail.literals.len() == length {
            self.cover.propagate(graph, trail, work)?;
        }
        Ok(())
    }

    fn choose(&mut self) -> Option<Literal> {
        let literal = Literal::of(self.agenda.next(|variable| {
            self.work += 8;
            self.trail.is_open(Literal::of(variable))
        })?);
        Some(match self.graph.edge_of(literal) {
            Some(_) => self.cover.side_of(literal),
            None => literal.signed(self.last_held[literal.variable()]),
        })
    }

    fn undo(&mut self, level: u32) {
        self.trail.undo(level, |literal| {
            self.last_held[literal.variable()] = literal.is_positive();
            self.agenda.put_back(literal.variable());
        });
        let length = self.trail.literals.len();
        for head in [
            &mut self.clauses.head,
            &mut self.labels.head,
            &mut self.cover.head,
        ] {
            *head = length.min(*head);
        }
        self.line.undo(length);
        self.walls.undo(length);
    }

    /// Counts a conflict. Runs between restarts have the lengths of Luby, Sinclair and Zuckerman.
    fn keep_pace(&mut self) -> Result<(), Conflict> {
        let pace = &mut self.pace;
        pace.conflicts_in_run += 1;
        pace.conflicts_since_purge += 1;
        if pace.conflicts_in_run < SHORTEST_RUN * luby(pace.runs + 1) {
            return Ok(());
        }
        pace.conflicts_in_run = 0;
        pace.runs += 1;
        let forgets = pace.conflicts_since_purge >= FIRST_MEMORY + pace.purges * MEMORY_GROWTH;
        if forgets {
            pace.conflicts_since_purge = 0;
            pace.purges += 1;
        }
        self.undo(0);
        if forgets {
            self.clauses.forget(&mut self.trail)?;
        }
        Ok(())
    }

    /// The line, once every edge is decided.
    fn path(&self) -> Path {
        let graph = &self.graph;
        let begins = graph.terminals.and_then(|[source, _]| {
            let mut links = graph.links[source as usize].iter();
            links.find(|link| self.trail.is_true(link.edge))
        });
        let first = begins.map_or(0, |link| link.to as usize);
        let steps = graph.cells.len() - usize::from(begins.is_some());
        let mut moves: Vec<Direction> = Vec::with_capacity(steps);
        let mut node = first;
        for _ in 0..steps {
            let around = &graph.around[node];
            let onward = Direction::ALL.into_iter().find(|&way| {
                self.trail.is_true(around[way as usize].edge)
                    && moves.last() != Some(&way.opposite())
            });
            let Some(way) = onward else { break };
            moves.push(way);
            node = around[way as usize].to as usize;
        }
        Path::new(graph.cells[first], moves)
    }
}

/// The sequence 1, 1, 2, 1, 1, 2, 4, ..., counted from 1.
fn luby(mut index: u64) -> u64 {
    while !(index + 1).is_power_of_two() {
        index -= (1 << index.ilog2()) - 1;
    }
    index.div_ceil(2)
}
