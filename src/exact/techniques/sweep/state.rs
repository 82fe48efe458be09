//! What crosses the frontier, and how one vertex changes it.
//!
//! Each edge on the frontier has a slot of five bits: 0 if the path does not use it, one more than
//! the slot at which its piece comes back, or [`LOOSE`] if its piece ends at the start or the exit.

use crate::exact::reduce::graph::EdgeId;

pub(super) type State = u128;
pub(super) const SLOTS: usize = 25;
const LOOSE: u32 = 31;

/// The edges that a move opens, as bits; and above them, whether it uses the vertex.
pub(super) type Choice = u8;
const USED: Choice = 1 << 4;

#[derive(Clone, Copy, Default)]
pub(super) struct Opening {
    pub(super) slot: u8,
    pub(super) edge: EdgeId,
    /// The cells between its ends.
    pub(super) cells: u32,
}

/// The frontier passing one vertex.
#[derive(Clone, Default)]
pub(super) struct Step {
    pub(super) closing: ([u8; 4], usize),
    pub(super) opening: ([Opening; 4], usize),
    pub(super) is_end: bool,
    /// Both ends are behind, so an empty frontier means a finished path.
    pub(super) follows_both_ends: bool,
    /// The cells of all vertices and edges up to and with this step.
    pub(super) cells_so_far: u32,
}

#[inline(always)]
fn get(state: State, slot: u32) -> u32 {
    (state >> (5 * slot)) as u32 & 31
}

#[inline(always)]
fn set(state: State, slot: u32, value: u32) -> State {
    state & !(31 << (5 * slot)) | State::from(value) << (5 * slot)
}

/// Makes two ends, each a slot plus one or [`LOOSE`], the ends of one piece.
#[inline(always)]
fn pair(mut state: State, one: u32, other: u32) -> State {
    if one != LOOSE {
        state = set(state, one - 1, other);
    }
    if other != LOOSE {
        state = set(state, other - 1, one);
    }
    state
}

impl Step {
    fn openings(&self) -> &[Opening] {
        &self.opening.0[..self.opening.1]
    }

    #[inline(always)]
    pub(super) fn cells_taken(&self, choice: Choice) -> u32 {
        let edges = self
            .opening
            .0
            .iter()
            .enumerate()
            .map(|(index, opening)| u32::from(choice >> index & 1) * opening.cells);
        u32::from(choice & USED != 0) + edges.sum::<u32>()
    }

    pub(super) fn edges_opened(&self, choice: Choice) -> impl Iterator<Item = EdgeId> + '_ {
        self.openings()
            .iter()
            .enumerate()
            .filter(move |(index, _)| choice >> index & 1 == 1)
            .map(|(_, opening)| opening.edge)
    }

    /// Calls `visit` on each state that can follow `state`.
    #[inline(always)]
    pub(super) fn each_move(&self, state: State, mut visit: impl FnMut(State, Choice)) {
        // The far ends of the pieces that arrive. The start or the exit is such a piece itself.
        let (mut ends, mut count, mut rest, mut last_slot) =
            ([LOOSE; 6], usize::from(self.is_end), state, 0);
        for &slot in &self.closing.0[..self.closing.1] {
            let end = get(state, slot.into());
            ends[count] = end;
            count += usize::from(end != 0);
            last_slot = if end != 0 { u32::from(slot) } else { last_slot };
            rest &= !(31 << (5 * slot));
        }
        let name = |opening: &Opening| u32::from(opening.slot) + 1;
        match count {
            0 => {
                visit(rest, 0);
                for (index, one) in self
                    .openings()
                    .iter()
                    .enumerate()
                    .filter(|_| rest != 0 || !self.follows_both_ends)
                {
                    for (before, other) in self.openings()[..index].iter().enumerate() {
                        visit(
                            pair(rest, name(one), name(other)),
                            USED | 1 << index | 1 << before,
                        );
                    }
                }
            }
            1 => {
                for (index, opening) in self.openings().iter().enumerate() {
                    visit(pair(rest, name(opening), ends[0]), USED | 1 << index);
                }
            }
            2 => {
                let closes_cycle = ends[0] == last_slot + 1;
                let strands_a_piece = ends[0] == LOOSE && ends[1] == LOOSE && rest != 0;
                if !closes_cycle && !strands_a_piece {
                    visit(pair(rest, ends[0], ends[1]), USED);
                }
            }
            _ => {}
        }
    }
}
