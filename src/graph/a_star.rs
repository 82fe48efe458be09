//! A* over states that are made as they are met. The caller takes the next visit, and offers the
//! states that follow it.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::collections::hash_map::Entry;
use std::hash::Hash;

use rustc_hash::FxHashMap;

use crate::GaveUp;
use crate::budget::{bytes_of, hash_table_bytes};

/// Priorities are compared without these last bits, so that rounding breaks no tie.
const IGNORED_BITS: u64 = (1 << 10) - 1;

type VisitId = u32;
const FIRST: VisitId = 0;

/// One way to reach a state.
#[derive(Clone, Copy)]
pub(crate) struct Visit<State> {
    pub(crate) state: State,
    pub(crate) cost: f64,
    parent: VisitId,
    /// Whether a cheaper way to the same state has been found since.
    is_stale: bool,
}

/// Costs are never negative, so their bits are in the same order as they are. Of equal priorities
/// the newest visit is first, which is the deepest.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct OpenVisit {
    priority: Reverse<u64>,
    id: VisitId,
}

pub(crate) struct AStar<State> {
    visits: Vec<Visit<State>>,
    cheapest: FxHashMap<State, VisitId>,
    open: BinaryHeap<OpenVisit>,
    /// A state is gone through again only if its cost falls below this part of what it was.
    improvement: f64,
}

impl<State: Copy + Eq + Hash> AStar<State> {
    pub(crate) fn new(start: State, priority: f64, improvement: f64) -> Self {
        let mut search = Self {
            visits: Vec::new(),
            cheapest: FxHashMap::default(),
            open: BinaryHeap::new(),
            improvement,
        };
        search.offer(start, 0.0, FIRST, || Some(priority));
        search
    }

    /// The open visit whose priority is least, and that priority.
    pub(crate) fn next(&mut self) -> Option<(VisitId, Visit<State>, f64)> {
        loop {
            let OpenVisit { priority, id } = self.open.pop()?;
            let visit = self.visits[id as usize];
            if !visit.is_stale {
                return Some((id, visit, f64::from_bits(priority.0)));
            }
        }
    }

    /// Opens a visit, unless its state is known by a way as cheap, or it is given no `priority`.
    #[inline]
    pub(crate) fn offer(
        &mut self,
        state: State,
        cost: f64,
        parent: VisitId,
        priority: impl FnOnce() -> Option<f64>,
    ) {
        let entry = self.cheapest.entry(state);
        let rival = match &entry {
            Entry::Occupied(known) => Some(&mut self.visits[*known.get() as usize]),
            Entry::Vacant(_) => None,
        };
        if (rival.as_ref()).is_some_and(|rival| rival.cost * self.improvement <= cost) {
            return;
        }
        let Some(priority) = priority() else { return };
        if let Some(rival) = rival {
            rival.is_stale = true;
        }
        let id = self.visits.len() as VisitId;
        entry.insert_entry(id);
        self.visits.push(Visit {
            state,
            cost,
            parent,
            is_stale: false,
        });
        let priority = Reverse(priority.to_bits() & !IGNORED_BITS);
        self.open.push(OpenVisit { priority, id });
    }

    /// The states from the start to the visit `id`.
    pub(crate) fn trail(&self, mut id: VisitId) -> Vec<State> {
        let mut states = vec![self.visits[id as usize].state];
        while id != FIRST {
            id = self.visits[id as usize].parent;
            states.push(self.visits[id as usize].state);
        }
        states.reverse();
        states
    }

    /// The most bytes that it holds while it takes in `more` visits.
    pub(crate) fn bytes_with(&self, more: usize) -> Result<u64, GaveUp> {
        if VisitId::try_from(self.visits.len() + more).is_err() {
            return Err(GaveUp::MemoryLimit);
        }
        let grown = |used: usize, capacity: usize| {
            if used + more > capacity {
                (used + more).max(2 * capacity)
            } else {
                capacity
            }
        };
        let visits = grown(self.visits.len(), self.visits.capacity());
        let open = grown(self.open.len(), self.open.capacity());
        let old_slots = self.cheapest.capacity();
        let mut slots = grown(self.cheapest.len(), old_slots);
        if slots > old_slots {
            // A table that grows holds its old and its new self for a moment.
            slots += old_slots;
        }
        let table = hash_table_bytes::<(State, VisitId)>(slots);
        Ok(bytes_of::<Visit<State>>(visits) + bytes_of::<OpenVisit>(open) + table)
    }
}
