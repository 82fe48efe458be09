//! What crosses the frontier, and how one vertex changes it.
//!
//! Behind the frontier a path lies in pieces. All that matters for its future is which edges of
//! the frontier they use, and how those are joined up. So each such edge has a slot, which holds
//! the [`End`] at the other end of its piece:
//!
//! ```text
//!          S     ┌───────────┐
//!          │     │           │
//!   ╌╌╌╌╌╌╌│╌╌╌╌╌│╌╌╌╌╌╌╌╌╌╌╌│╌╌╌  the frontier, moving down
//!   slot   0     1     2     3
//!   end  loose  at 3 unused at 1
//! ```
//!
//! When the frontier passes a vertex `v`, the edges that lead to it close, and its others open. A
//! path has two edges at `v` or none, so what can happen depends on how many pieces arrive. Below,
//! `a` and `b` are their far ends, and `x` and `y` are edges that open.
//!
//! ```text
//!   none arrives                one arrives          two arrive
//!
//!    skip        begin           extend               join
//!                                  a                  a   b
//!     v          ┌─v─┐             │                  │   │
//!                │   │             v                  └─v─┘
//!                x   y             │
//!                                  x
//!   no change    x with y,       a with x,            a with b
//!                for each pair   for each x
//! ```
//!
//! The start and the exit have one edge, not two. Each counts as a piece that arrives with a loose
//! far end, and then the same moves serve. These are all the ways for a path to meet a vertex, and
//! only the following are left out, as no path can come of them:
//!
//! ```text
//!   a fork      a cycle       a finish with a       a beginning after
//!                             piece left over       the finish
//!   a  b  c      ┌───┐        S   D   ┌─┐           S───D
//!   └──v──┘      └─v─┘        └─v─┘   │ │                  ┌─v─┐
//! ```
//!
//! So the runs of moves from the empty frontier to the empty frontier are exactly the paths.
//!
//! Each other rule adds or takes away just the moves in which its paths differ:
//!
//! - A vertex that is **required** is not skipped.
//! - A **loop** has no loose ends, and the start is required. It finishes with the cycle, once the
//!   start is behind and no piece is left over.
//! - With a **free end**, any one vertex may act as the exit. The state notes that one has.
//!
//! Edges that lead to the same vertex `w` may **share a slot**, since the future does not depend on
//! which of them a piece came by. A second piece that comes into the slot is joined to the first at
//! once, by the rules above, as `w` would have to join them anyway. The slot is then *full*: it
//! takes no third piece, and `w` has nothing left to do. So the nine ways in which pieces can use two
//! such edges become four, and a frontier that runs aslant between walls has far fewer states.
//!
//! Arrows and the order of stops need to know which way a piece runs: see [`directed`](super::directed).

use super::step::{EdgeChoice, SIDES, Slot, Step};

const SLOT_BITS: u32 = 5;
const SLOT_MASK: u32 = (1 << SLOT_BITS) - 1;
/// The most slots that a frontier can have.
pub(super) const SLOTS: Slot = (u128::BITS / SLOT_BITS) as Slot;

/// Where a piece of path ends.
#[derive(Clone, Copy, PartialEq, Eq)]
struct End(u32);

impl End {
    /// There is no piece: the path does not use the edge.
    const UNUSED: Self = Self(0);
    /// There is no piece any more: two have met in the slot.
    const FULL: Self = Self(1);
    /// At the start or the exit.
    const LOOSE: Self = Self(SLOT_MASK);

    /// On the frontier.
    #[inline(always)]
    fn at(slot: Slot) -> Self {
        Self(u32::from(slot) + 2)
    }
}

/// All that matters, for a path's future, of its pieces behind the frontier.
pub(super) trait Frontier: Copy + Eq + Send + 'static {
    /// No piece crosses: the path is not begun, or it is finished.
    const EMPTY: Self;
    /// Whether it can do without knowing by which edge a piece comes to a vertex.
    const SHARES_SLOTS: bool;

    /// Which ends are joined up.
    fn pieces(self) -> State;

    /// All of it, folded into bits to be hashed.
    fn bits(self) -> u128;

    /// Calls `visit` on each state that can follow this one.
    fn each_move(self, step: &Step, visit: impl FnMut(Self, EdgeChoice));
}

/// An [`End`] for each slot, and above those a bit for the free end.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct State(u128);

impl Frontier for State {
    const EMPTY: Self = Self(0);
    const SHARES_SLOTS: bool = true;

    #[inline(always)]
    fn pieces(self) -> State {
        self
    }

    #[inline(always)]
    fn bits(self) -> u128 {
        self.0
    }

    #[inline(always)]
    fn each_move(self, step: &Step, mut visit: impl FnMut(Self, EdgeChoice)) {
        step.each_move(self, step.is_terminal, &mut visit);
        if step.may_end && self.0 & Self::HAS_ENDED == 0 && !step.has_finished(self) {
            step.each_move(Self(self.0 | Self::HAS_ENDED), true, &mut visit);
        }
    }
}

impl State {
    const HAS_ENDED: u128 = 1 << (u128::BITS - 1);
    /// The lowest bit of each slot, which is all that a full one has.
    const ALL_FULL: u128 = ((1 << (SLOT_BITS * SLOTS as u32)) - 1) / SLOT_MASK as u128;

    #[inline(always)]
    fn has_pieces(self) -> bool {
        self.0 & !(Self::HAS_ENDED | Self::ALL_FULL) != 0
    }

    /// The lowest bit of each slot in which a piece ends.
    #[inline(always)]
    fn end_bits(self) -> u128 {
        (1..SLOT_BITS).fold(0, |bits, shift| bits | self.0 >> shift) & Self::ALL_FULL
    }

    /// The slots in which pieces end.
    #[inline(always)]
    pub(super) fn ends(self) -> impl Iterator<Item = Slot> {
        let mut bits = self.end_bits();
        std::iter::from_fn(move || {
            let slot = (bits.trailing_zeros() / SLOT_BITS) as Slot;
            bits &= bits.checked_sub(1)?;
            Some(slot)
        })
    }

    #[inline(always)]
    pub(super) fn full_slots(self) -> u32 {
        (self.0 & Self::ALL_FULL & !self.end_bits()).count_ones()
    }

    pub(super) fn is_used(self, slot: Slot) -> bool {
        self.far_end(slot) != End::UNUSED
    }

    /// Where else the piece that crosses at `slot` does so.
    #[inline(always)]
    pub(super) fn far_slot(self, slot: Slot) -> Option<Slot> {
        let end = self.far_end(slot);
        (end != End::LOOSE).then(|| end.0 as Slot - 2)
    }

    /// The other end of the piece that crosses at `slot`.
    #[inline(always)]
    fn far_end(self, slot: Slot) -> End {
        End((self.0 >> (SLOT_BITS * u32::from(slot))) as u32 & SLOT_MASK)
    }

    /// Notes that the piece which ends at `near` leads to `far`. A loose end has no slot to note
    /// it in.
    #[inline(always)]
    fn leading(self, near: End, far: End) -> Self {
        if near == End::LOOSE {
            return self;
        }
        let shift = SLOT_BITS * (near.0 - 2);
        Self(self.0 & !(u128::from(SLOT_MASK) << shift) | u128::from(far.0) << shift)
    }

    #[inline(always)]
    fn without(self, slot: Slot) -> Self {
        Self(self.0 & !(u128::from(SLOT_MASK) << (SLOT_BITS * u32::from(slot))))
    }

    /// Brings a piece into `slot`, unless that is full, and tells where the piece then ends: there,
    /// or at the far end of the one that it meets.
    #[inline(always)]
    fn entering(self, slot: Slot) -> Option<(Self, End)> {
        match self.far_end(slot) {
            End::FULL => None,
            End::UNUSED => Some((self, End::at(slot))),
            far => Some((self.leading(End::at(slot), End::FULL), far)),
        }
    }

    /// Makes two ends the ends of one piece.
    #[inline(always)]
    fn with_piece(self, one: End, other: End) -> Self {
        self.leading(one, other).leading(other, one)
    }
}

impl Step {
    #[inline(always)]
    fn has_finished(&self, state: State) -> bool {
        !state.has_pieces() && self.follows_the_ends
    }

    /// Calls `visit` on each state that can follow `state`: the moves drawn above.
    #[inline(always)]
    fn each_move(
        &self,
        state: State,
        is_terminal: bool,
        visit: &mut impl FnMut(State, EdgeChoice),
    ) {
        // The far ends of the pieces that arrive. A terminal is the first, and is loose.
        let mut far_ends = [End::LOOSE; SIDES + 1];
        let mut arrivals = usize::from(is_terminal);
        let mut last_arrival = 0;
        let mut is_full = false;
        let mut rest = state;
        for &slot in self.closing.as_slice() {
            // Whether an edge is used cannot be predicted, so every end is written, and an unused
            // one is overwritten by the next.
            let end = state.far_end(slot);
            let is_used = end != End::UNUSED;
            is_full |= end == End::FULL;
            far_ends[arrivals] = end;
            arrivals += usize::from(is_used);
            last_arrival = if is_used { slot } else { last_arrival };
            rest = rest.without(slot);
        }

        let [a, b, ..] = far_ends;
        match arrivals {
            0 => {
                // Skip.
                if !self.is_required {
                    visit(rest, EdgeChoice::NOTHING);
                }
                if self.has_finished(rest) {
                    return;
                }
                // Begin.
                let openings = self.opening.as_slice();
                for (x_index, x) in openings.iter().enumerate() {
                    let Some((entered, x_end)) = rest.entering(x.slot) else {
                        continue;
                    };
                    for (y_index, y) in openings[..x_index].iter().enumerate() {
                        if let Some(begun) = self.lead_into(entered, x_end, y.slot) {
                            let choice =
                                EdgeChoice::VERTEX.and_opening(x_index).and_opening(y_index);
                            visit(begun, choice);
                        }
                    }
                }
            }
            1 if is_full => visit(rest, EdgeChoice::VERTEX),
            1 => {
                // Extend.
                for (x_index, x) in self.opening.as_slice().iter().enumerate() {
                    if let Some(extended) = self.lead_into(rest, a, x.slot) {
                        visit(extended, EdgeChoice::VERTEX.and_opening(x_index));
                    }
                }
            }
            2 if !is_full => {
                if let Some(joined) = self.join(rest, a, b, a == End::at(last_arrival)) {
                    visit(joined, EdgeChoice::VERTEX);
                }
            }
            // A fork.
            _ => {}
        }
    }

    /// Leads the piece that comes from `far` into `slot`.
    #[inline(always)]
    fn lead_into(&self, state: State, far: End, slot: Slot) -> Option<State> {
        let (entered, end) = state.entering(slot)?;
        self.join(entered, far, end, far == End::at(slot))
    }

    /// Makes one piece from `a` to `b`. Only the last piece may close a loop, or link the two ends.
    #[inline(always)]
    fn join(&self, state: State, a: End, b: End, closes_cycle: bool) -> Option<State> {
        let finishes = closes_cycle || a == End::LOOSE && b == End::LOOSE;
        if !finishes {
            return Some(state.with_piece(a, b));
        }
        let is_allowed = !state.has_pieces() && (self.may_close || !closes_cycle);
        is_allowed.then_some(State(state.0 & State::ALL_FULL))
    }
}
