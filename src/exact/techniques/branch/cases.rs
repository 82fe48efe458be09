//! The cases that are still open: the current one, and the other half of each split above it.
//!
//! ```text
//!    root ── a forced ── b forced ── c forced      current
//!         │           │           └─ c banned      pending, and next
//!         │           └─ b banned                  pending
//!         └─ a banned                              pending
//! ```
//!
//! Each is a whole matching, so going back undoes nothing. A pending case is kept as it was before
//! its split, and gets its decision only when its turn comes. The first of them therefore holds
//! every open case, and a *restart* goes back to it, to split it on edges that have proved to
//! matter. Each restart waits for more failures than the last, so the search still ends.

use crate::GaveUp;
use crate::budget::{Budget, Meter, Reservation};
use crate::exact::reduce::graph::EdgeId;
use crate::exact::techniques::matching::{Matching, Root, Use};

/// The root, the current case, and the tree, which takes about as much as a matching.
const LEAST_MATCHINGS: u64 = 3;
/// With the copies that are in hand while the edges of a cut are tried.
const MATCHINGS_BESIDE_PENDING: u64 = LEAST_MATCHINGS + 3;
const BYTES_COPIED_A_TICK: u64 = 64;

/// The half of a split that is left for later.
struct LaterHalf {
    before_split: Matching,
    edge: EdgeId,
    decision: Use,
}

/// When to restart.
struct Patience {
    /// Cases closed since the last restart.
    failures: u32,
    most_failures: u32,
}

impl Patience {
    const FIRST: Self = Self {
        failures: 0,
        most_failures: 12,
    };

    fn has_run_out(&self) -> bool {
        self.failures > self.most_failures
    }

    /// Begins again, and will bear an eighth more.
    fn renew(&mut self) {
        let more = self.most_failures / 8 + 1;
        self.most_failures = self.most_failures.saturating_add(more);
        self.failures = 0;
    }
}

pub(super) struct CaseStack {
    /// The case without any decision.
    root: Matching,
    pub(super) current: Matching,
    pending: Vec<LaterHalf>,
    /// Matchings that are done with, kept for their memory.
    spare: Vec<Matching>,
    patience: Patience,
    bytes_a_case: u64,
    memory: Reservation,
}

impl CaseStack {
    /// One case: `root`, which is solved.
    pub(super) fn new(root: &Root, budget: &Budget) -> Result<Self, GaveUp> {
        let bytes_a_case = Matching::bytes(root.nodes());
        Ok(Self {
            memory: budget.reserve(bytes_a_case.saturating_mul(LEAST_MATCHINGS))?,
            current: root.matching(),
            root: root.matching(),
            pending: Vec::new(),
            spare: Vec::new(),
            patience: Patience::FIRST,
            bytes_a_case,
        })
    }

    /// Forgets every decision.
    pub(super) fn start_over(&mut self) {
        self.current.copy_from(&self.root);
        self.recycle_pending();
        self.patience = Patience::FIRST;
    }

    pub(super) fn copy_of_current(&mut self, meter: &mut Meter) -> Result<Matching, GaveUp> {
        meter.tick((self.bytes_a_case / BYTES_COPIED_A_TICK) as usize)?;
        if let Some(mut copy) = self.spare.pop() {
            copy.copy_from(&self.current);
            return Ok(copy);
        }
        let matchings = self.pending.len() as u64 + MATCHINGS_BESIDE_PENDING;
        let bytes = self.bytes_a_case.saturating_mul(matchings);
        self.memory.resize(bytes)?;
        Ok(self.current.clone())
    }

    pub(super) fn recycle(&mut self, case: Matching) {
        self.spare.push(case);
    }

    fn recycle_pending(&mut self) {
        for pending in self.pending.drain(..) {
            self.spare.push(pending.before_split);
        }
    }

    /// Splits the current case on `edge`. It goes on with `half`, in which that edge is decided,
    /// and leaves the `opposite` decision for later.
    pub(super) fn descend(&mut self, half: Matching, edge: EdgeId, opposite: Use) {
        let before_split = std::mem::replace(&mut self.current, half);
        self.pending.push(LaterHalf {
            before_split,
            edge,
            decision: opposite,
        });
    }

    /// Leaves the current case, which is closed, for another. Returns the edge of the split whose
    /// first half has now failed, or `None` if no case is left.
    pub(super) fn backtrack(&mut self) -> Option<EdgeId> {
        let next = self.pending.pop()?;
        self.move_to(next.before_split);
        self.current.decide(next.edge, next.decision);
        self.patience.failures += 1;
        if self.patience.has_run_out() && !self.pending.is_empty() {
            self.restart();
        }
        Some(next.edge)
    }

    fn restart(&mut self) {
        self.patience.renew();
        // Unlike the root, the first pending case keeps all that was settled above it.
        let first = self.pending.remove(0);
        self.move_to(first.before_split);
        self.recycle_pending();
    }

    fn move_to(&mut self, case: Matching) {
        let left = std::mem::replace(&mut self.current, case);
        self.recycle(left);
    }
}
