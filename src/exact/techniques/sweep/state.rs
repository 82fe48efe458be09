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

/// An [`End`] for each slot.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct State(u128);

impl State {
    /// No piece crosses: the path is not begun, or it is finished.
    pub(super) const EMPTY: Self = Self(0);

    #[inline(always)]
    pub(super) fn bits(self) -> u128 {
        self.0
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
    fn has_opening(self, index: usize) -> bool {
        self.0 >> index & 1 == 1
    }

    #[inline(always)]
    fn has_vertex(self) -> bool {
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
    fn as_slice(&self) -> &[T] {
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

/// The frontier passing one vertex.
#[derive(Clone, Default)]
pub(super) struct Step {
    pub(super) closing: UpToFour<Slot>,
    pub(super) opening: UpToFour<Opening>,
    /// The vertex is the start or the exit.
    pub(super) is_terminal: bool,
    /// Both of those are behind, so an empty frontier means a finished path.
    pub(super) follows_both_terminals: bool,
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

    /// Calls `visit` on each state that can follow `state`: the moves drawn above.
    #[inline(always)]
    pub(super) fn each_move(&self, state: State, mut visit: impl FnMut(State, Choice)) {
        // The far ends of the pieces that arrive. A terminal is the first, and is loose.
        let mut far_ends = [End::LOOSE; SIDES + 1];
        let mut arrivals = usize::from(self.is_terminal);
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
                visit(rest, Choice::NOTHING);
                let is_finished = rest == State::EMPTY && self.follows_both_terminals;
                if is_finished {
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
                // Join, unless the first piece is the second, or the path would end too soon.
                let closes_cycle = a == End::at(last_arrival);
                let finishes = a == End::LOOSE && b == End::LOOSE;
                let leaves_a_piece = finishes && rest != State::EMPTY;
                if !closes_cycle && !leaves_a_piece {
                    visit(rest.with_piece(a, b), Choice::VERTEX);
                }
            }
            // A fork.
            _ => {}
        }
    }
}
