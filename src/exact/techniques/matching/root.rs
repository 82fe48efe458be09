//! The matching without any decision, solved once for all the techniques that begin with it.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::{Gadgets, Matching, Niche, Solving, Tree};
use crate::GaveUp;
use crate::budget::{Meter, Reservation};
use crate::exact::reduce::graph::CorridorGraph;
use crate::exact::schedule::findings::Shared;
use crate::exact::schedule::technique::{Technique, Turn};

/// What the gadget of one vertex or edge takes.
const GADGET_BYTES: u64 = 40;
const SETUP_TICKS_A_NODE: usize = 4;

pub(in crate::exact) struct Root {
    work: Mutex<Work>,
    nodes: usize,
    _memory: Reservation,
}

struct Work {
    matching: Matching,
    /// The tree and its memory are given up once the matching is solved.
    tree: Option<(Tree, Reservation)>,
}

impl Root {
    /// Looks for `niches` only once memory is set aside, as that takes less than the matching will.
    pub(in crate::exact) fn new(
        graph: &CorridorGraph,
        niches: impl FnOnce(&mut Meter) -> Result<Vec<Niche>, GaveUp>,
        meter: &mut Meter,
    ) -> Result<Self, GaveUp> {
        let pairs = Gadgets::most_for(graph);
        if pairs > Gadgets::MOST {
            return Err(GaveUp::MemoryLimit);
        }
        let matching_bytes = Matching::bytes(2 * pairs);
        let memory = meter
            .budget
            .reserve(GADGET_BYTES * pairs as u64 + matching_bytes)?;
        // The tree takes about as much as the matching.
        let tree_memory = meter.budget.reserve(matching_bytes)?;
        let gadgets = Arc::new(Gadgets::new(graph, niches(meter)?));
        let nodes = gadgets.nodes();
        meter.tick(SETUP_TICKS_A_NODE * nodes)?;
        Ok(Self {
            work: Mutex::new(Work {
                matching: Matching::new(graph, gadgets),
                tree: Some((Tree::new(nodes), tree_memory)),
            }),
            nodes,
            _memory: memory,
        })
    }

    pub(in crate::exact) fn nodes(&self) -> usize {
        self.nodes
    }

    /// Goes on solving, as far as a path of `steps` could exist, and tells `shared` the bound.
    fn solve(
        &self,
        steps: u32,
        shared: &Shared,
        until: u64,
        meter: &mut Meter,
    ) -> Result<Solving, GaveUp> {
        let Work { matching, tree } = &mut *self.work();
        let solving = match tree {
            Some((tree, _)) => matching.solve_all_at_once(steps, tree, until, meter)?,
            None if matching.falls_short_of(steps) => Solving::TooShort,
            None => Solving::Optimal,
        };
        if solving == Solving::Optimal {
            *tree = None;
        }
        // Nothing is decided, so even an unfinished bound holds for every path.
        let bound = matching.most_steps().max(0) as u32;
        shared.lock().exhaust(bound + 1..=u32::MAX);
        Ok(solving)
    }

    pub(in crate::exact) fn matching(&self) -> Matching {
        self.work().matching.clone()
    }

    /// Once it is solved, whether each edge is in the cover.
    pub(in crate::exact) fn cover(&self) -> Vec<bool> {
        self.work().matching.cover()
    }

    fn work(&self) -> MutexGuard<'_, Work> {
        self.work.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

type Build<'a, T> = Box<dyn Fn(&mut Meter) -> Result<T, GaveUp> + Send + 'a>;

/// A technique that begins with the solved root, and helps to solve it until then.
pub(in crate::exact) struct AfterRoot<'a, T> {
    root: &'a Root,
    /// The share of the work that solving asks for.
    share: u64,
    build: Build<'a, T>,
    technique: Option<T>,
}

impl<'a, T> AfterRoot<'a, T> {
    pub(in crate::exact) fn new(
        root: &'a Root,
        share: u64,
        build: impl Fn(&mut Meter) -> Result<T, GaveUp> + Send + 'a,
    ) -> Self {
        Self {
            root,
            share,
            build: Box::new(build),
            technique: None,
        }
    }
}

impl<T: Technique> Technique for AfterRoot<'_, T> {
    fn advance(&mut self, shared: &Shared, until: u64, meter: &mut Meter) -> Result<Turn, GaveUp> {
        if let Some(technique) = &mut self.technique {
            return technique.advance(shared, until, meter);
        }
        let Some(open) = shared.lock().open() else {
            return Ok(Turn::Retired);
        };
        match self.root.solve(*open.start(), shared, until, meter)? {
            Solving::Paused => {}
            Solving::Optimal => self.technique = Some((self.build)(meter)?),
            Solving::TooShort => {
                shared.lock().exhaust(*open.start()..=u32::MAX);
                return Ok(Turn::Retired);
            }
        }
        Ok(Turn::Again { share: self.share })
    }
}
