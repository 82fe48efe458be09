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
//! Arrows and the order of stops need to know which way a piece runs: see [`directed`](super::directed).

use crate::exact::reduce::graph::EdgeId;

/// The place of an edge on the frontier.
pub(super) type Slot = u8;

const SLOT_BITS: u32 = 5;
const SLOT_MASK: u32 = (1 << SLOT_BITS) - 1;
/// The most edges that a frontier can have.
pub(super) const SLOTS: Slot = (u128::BITS / SLOT_BITS) as Slot;

/// Where a piece of path ends.
#[derive(Clone, Copy, PartialEq, Eq)]
struct End(u32);

impl End {
    /// There is no piece: the path does not use the edge.
    const UNUSED: Self = Self(0);
    /// At the start or the exit.
    const LOOSE: Self = Self(SLOT_MASK);

    /// On the frontier.
    #[inline(always)]
    fn at(slot: Slot) -> Self {
        Self(u32::from(slot) + 1)
    }
}

/// All that matters, for a path's future, of its pieces behind the frontier.
pub(super) trait Frontier: Copy + Eq + Send + 'static {
    /// No piece crosses: the path is not begun, or it is finished.
    const EMPTY: Self;

    /// All of it, folded into bits to be hashed.
    fn bits(self) -> u128;

    /// Calls `visit` on each state that can follow this one.
    fn each_move(self, step: &Step, visit: impl FnMut(Self, Choice));
}

/// An [`End`] for each slot, and above those a bit for the free end.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct State(u128);

impl Frontier for State {
    const EMPTY: Self = Self(0);

    #[inline(always)]
    fn bits(self) -> u128 {
        self.0
    }

    #[inline(always)]
    fn each_move(self, step: &Step, mut visit: impl FnMut(Self, Choice)) {
        step.each_move(self, step.is_terminal, &mut visit);
        if step.may_end && self.0 & Self::HAS_ENDED == 0 && !step.has_finished(self) {
            step.each_move(Self(self.0 | Self::HAS_ENDED), true, &mut visit);
        }
    }
}

impl State {
    const HAS_ENDED: u128 = 1 << (u128::BITS - 1);

    #[inline(always)]
    fn has_pieces(self) -> bool {
        self.0 & !Self::HAS_ENDED != 0
    }

    pub(super) fn is_used(self, slot: Slot) -> bool {
        self.far_end(slot) != End::UNUSED
    }

    /// Where else the piece that crosses at `slot` does so.
    pub(super) fn far_slot(self, slot: Slot) -> Option<Slot> {
        let end = self.far_end(slot);
        (end != End::LOOSE).then(|| end.0 as Slot - 1)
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
        let shift = SLOT_BITS * (near.0 - 1);
        Self(self.0 & !(u128::from(SLOT_MASK) << shift) | u128::from(far.0) << shift)
    }

    #[inline(always)]
    fn without(self, slot: Slot) -> Self {
        Self(self.0 & !(u128::from(SLOT_MASK) << (SLOT_BITS * u32::from(slot))))
    }

    /// Makes two ends the ends of one piece.
    #[inline(always)]
    fn with_piece(self, one: End, other: End) -> Self {
        self.leading(one, other).leading(other, one)
    }
}

/// What a move adds to the path: a bit for each of a step's openings, and one for its vertex.
#[derive(Clone, Copy)]
pub(super) struct Choice(u8);

impl Choice {
    const NOTHING: Self = Self(0);
    const VERTEX: Self = Self(1 << SIDES);

    #[inline(always)]
    fn and_opening(self, index: usize) -> Self {
        Self(self.0 | 1 << index)
    }

    #[inline(always)]
    pub(super) fn has_opening(self, index: usize) -> bool {
        self.0 >> index & 1 == 1
    }

    #[inline(always)]
    pub(super) fn has_vertex(self) -> bool {
        self.0 & Self::VERTEX.0 != 0
    }
}

const SIDES: usize = 4;

/// Something for each of a vertex's edges, kept inline.
#[derive(Clone, Default)]
pub(super) struct UpToFour<T> {
    items: [T; SIDES],
    len: usize,
}

impl<T> UpToFour<T> {
    pub(super) fn push(&mut self, item: T) {
        self.items[self.len] = item;
        self.len += 1;
    }

    #[inline(always)]
    pub(super) fn as_slice(&self) -> &[T] {
        &self.items[..self.len]
    }
}

/// An edge that comes onto the frontier.
#[derive(Clone, Copy, Default)]
pub(super) struct Opening {
    pub(super) slot: Slot,
    pub(super) edge: EdgeId,
    /// The cells between its ends.
    pub(super) cells: u32,
}

/// An edge of the vertex that is being passed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Link {
    Closing(Slot),
    Opening(Slot),
    /// No edge: the path begins or ends here.
    Absent,
}

/// What a vertex says about the direction of a path through it.
#[derive(Clone, Copy, Default)]
pub(super) struct Signpost {
    pub(super) is_start: bool,
    /// Where its arrow points.
    pub(super) arrow: Option<Link>,
    /// The stops that a path has passed when it arrives, and when it leaves, if the vertex tells.
    pub(super) stops_passed: Option<[u8; 2]>,
    pub(super) all_stops: u8,
}

/// The frontier passing one vertex.
#[derive(Clone, Default)]
pub(super) struct Step {
    pub(super) closing: UpToFour<Slot>,
    pub(super) opening: UpToFour<Opening>,
    /// Every path has one edge at the vertex.
    pub(super) is_terminal: bool,
    /// Every path has an edge at the vertex.
    pub(super) is_required: bool,
    /// The vertex may be the free end.
    pub(super) may_end: bool,
    /// A loop may close here, as the start is this vertex or lies behind.
    pub(super) may_close: bool,
    /// The start and any exit are behind, so an empty frontier means a finished path.
    pub(super) follows_the_ends: bool,
    pub(super) signpost: Signpost,
    /// The cells of all vertices and edges up to and with this step.
    pub(super) cells_so_far: u32,
}

impl Step {
    /// The cells that `choice` adds to the path.
    #[inline(always)]
    pub(super) fn cells_taken(&self, choice: Choice) -> u32 {
        let mut cells = u32::from(choice.has_vertex());
        // Going through all four, filled or not, needs no branch.
        for (index, opening) in self.opening.items.iter().enumerate() {
            cells += u32::from(choice.has_opening(index)) * opening.cells;
        }
        cells
    }

    pub(super) fn edges_opened(&self, choice: Choice) -> impl Iterator<Item = EdgeId> + '_ {
        let openings = self.opening.as_slice().iter().enumerate();
        openings
            .filter(move |&(index, _)| choice.has_opening(index))
            .map(|(_, opening)| opening.edge)
    }

    #[inline(always)]
    fn has_finished(&self, state: State) -> bool {
        state == State::EMPTY && self.follows_the_ends
    }

    /// Calls `visit` on each state that can follow `state`: the moves drawn above.
    #[inline(always)]
    fn each_move(&self, state: State, is_terminal: bool, visit: &mut impl FnMut(State, Choice)) {
        // The far ends of the pieces that arrive. A terminal is the first, and is loose.
        let mut far_ends = [End::LOOSE; SIDES + 1];
        let mut arrivals = usize::from(is_terminal);
        let mut last_arrival = 0;
        let mut rest = state;
        for &slot in self.closing.as_slice() {
            // Whether an edge is used cannot be predicted, so every end is written, and an unused
            // one is overwritten by the next.
            let end = state.far_end(slot);
            let is_used = end != End::UNUSED;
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
                    visit(rest, Choice::NOTHING);
                }
                if self.has_finished(rest) {
                    return;
                }
                // Begin.
                let openings = self.opening.as_slice();
                for (x_index, x) in openings.iter().enumerate() {
                    for (y_index, y) in openings[..x_index].iter().enumerate() {
                        let choice = Choice::VERTEX.and_opening(x_index).and_opening(y_index);
                        visit(rest.with_piece(End::at(x.slot), End::at(y.slot)), choice);
                    }
                }
            }
            1 => {
                // Extend.
                for (x_index, x) in self.opening.as_slice().iter().enumerate() {
                    let choice = Choice::VERTEX.and_opening(x_index);
                    visit(rest.with_piece(End::at(x.slot), a), choice);
                }
            }
            2 => {
                // Join. Only the last piece may close a loop, or link the two ends.
                let closes_cycle = a == End::at(last_arrival);
                let finishes = closes_cycle || a == End::LOOSE && b == End::LOOSE;
                let is_allowed =
                    !finishes || !rest.has_pieces() && (self.may_close || !closes_cycle);
                if is_allowed {
                    let joined = if finishes {
                        State::EMPTY
                    } else {
                        rest.with_piece(a, b)
                    };
                    visit(joined, Choice::VERTEX);
                }
            }
            // A fork.
            _ => {}
        }
    }
}
