//! The fewest cells that a state still needs, so that a count of short paths can drop it in time.
//!
//! Ahead of the frontier, a path links the ends of its pieces in pairs. The start or the exit, while
//! it lies ahead, takes one end too. The links share no cell, and each has at least the cells of a
//! shortest way that stays ahead of the frontier.
//!
//! ```text
//!        S    ┌─────┐
//!   ╌╌╌╌╌│╌╌╌╌│╌╌╌╌╌│╌╌╌  the frontier, moving down
//!        └────┘     └── D
//! ```
//!
//! Each end is charged half of its cheapest link to another. That cannot be the other end of its own
//! piece, nor a second loose end if it is loose itself, while there are further pieces: such a link
//! would finish the path without them. Two halves are no more than any link that joins the two. The
//! start and the exit are charged the least by which a link to an end exceeds that end's half. So the
//! charges add up to no more than the cells of any way to finish. A full slot needs its vertex too.
//!
//! Arrows and stops only take ways away. A free end needs no link, so there the bound is not used.

use super::plan::Plan;
use super::state::{SLOTS, State};
use super::step::Slot;
use super::step::Step;
use crate::GaveUp;
use crate::budget::{Meter, bytes_of};

/// The steps of a way. The greatest stands for that many or more, and for no way at all.
type WaySteps = u16;

/// The start and the exit come first among the places, and then the slots.
const TERMINALS: usize = 2;

/// The distances ahead of the frontier, before each step.
pub(super) struct Outlook {
    /// How many places there are. A slot stands for the vertex that it leads to.
    places: usize,
    /// For each step, a square of distances. Those of a slot that is not taken mean nothing.
    distances: Vec<WaySteps>,
    terminals_ahead: Vec<u8>,
}

impl Outlook {
    fn places(plan: &Plan) -> usize {
        let openings = plan.steps.iter().flat_map(|step| step.opening.as_slice());
        let last = openings.map(|opening| opening.slot).max().unwrap_or(0);
        place(last) + 1
    }

    pub(super) fn bytes(plan: &Plan) -> u64 {
        (bytes_of::<WaySteps>(Self::places(plan).pow(2)) + 1) * plan.steps.len() as u64
    }

    /// Takes the steps back from the last, as each only adds one vertex to what lies ahead.
    pub(super) fn new(plan: &Plan, meter: &mut Meter) -> Result<Self, GaveUp> {
        let places = Self::places(plan);
        let mut square = vec![WaySteps::MAX; places * places];
        let mut distances = vec![0; square.len() * plan.steps.len()];
        let mut terminals_ahead = vec![0; plan.steps.len()];
        let mut terminals = 0;
        for (index, step) in plan.steps.iter().enumerate().rev() {
            meter.tick(square.len())?;
            let closing = step.closing.as_slice().iter().map(|&slot| place(slot));
            let here: Vec<usize> = closing
                .chain(step.is_terminal.then_some(terminals))
                .collect();
            add_vertex(&mut square, places, step, &here);
            terminals += usize::from(step.is_terminal);
            distances[index * square.len()..][..square.len()].copy_from_slice(&square);
            terminals_ahead[index] = terminals as u8;
        }
        Ok(Self {
            places,
            distances,
            terminals_ahead,
        })
    }

    /// No path that comes to `state` before step number `step` has fewer cells from there on.
    #[inline]
    pub(super) fn cells_needed(&self, state: State, step: usize) -> u32 {
        let size = self.places * self.places;
        let square = &self.distances[step * size..][..size];
        let link = |one: usize, other: usize| i32::from(square[one * self.places + other]) + 1;

        let mut slots = [0; SLOTS as usize];
        let mut far_slots = [None; SLOTS as usize];
        let mut ends = 0;
        for slot in state.ends() {
            slots[ends] = slot;
            far_slots[ends] = state.far_slot(slot);
            ends += 1;
        }
        let terminals = usize::from(self.terminals_ahead[step]);
        if ends == 0 {
            return state.full_slots();
        }

        // Charges are counted in half cells.
        let mut charges = 0;
        let mut terminal_charges = [i32::MAX; TERMINALS];
        let is_last_link = ends == 2 && terminals == 0;
        for one in 0..ends {
            let from = place(slots[one]);
            let mut cheapest = None;
            for other in 0..ends {
                let would_finish = far_slots[one] == Some(slots[other])
                    || far_slots[one].is_none() && far_slots[other].is_none();
                if other != one && (is_last_link || !would_finish) {
                    let cells = link(from, place(slots[other]));
                    cheapest = Some(cheapest.unwrap_or(cells).min(cells));
                }
            }
            // An end that can link to no other is the start's or the exit's to pay for.
            let charge = cheapest.unwrap_or(0);
            charges += charge;
            for (terminal, least) in terminal_charges[..terminals].iter_mut().enumerate() {
                *least = (2 * link(from, terminal) - charge).min(*least);
            }
        }
        charges += terminal_charges[..terminals].iter().sum::<i32>();
        (charges.max(0) as u32).div_ceil(2) + state.full_slots()
    }
}

fn place(slot: Slot) -> usize {
    TERMINALS + usize::from(slot)
}

/// Turns the distances after `step` into those before it. The places `here` then stand for its vertex.
fn add_vertex(square: &mut [WaySteps], places: usize, step: &Step, here: &[usize]) {
    let mut from_vertex = vec![WaySteps::MAX; places];
    for opening in step.opening.as_slice() {
        let steps = WaySteps::try_from(opening.cells + 1).unwrap_or(WaySteps::MAX);
        let onward = &square[place(opening.slot) * places..][..places];
        for (least, onward) in from_vertex.iter_mut().zip(onward) {
            *least = onward.saturating_add(steps).min(*least);
        }
    }
    for &place in here {
        from_vertex[place] = 0;
    }
    for (one, row) in square.chunks_exact_mut(places).enumerate() {
        for (other, distance) in row.iter_mut().enumerate() {
            let by_vertex = from_vertex[one].saturating_add(from_vertex[other]);
            let is_new = here.contains(&one) || here.contains(&other);
            *distance = if is_new {
                by_vertex
            } else {
                by_vertex.min(*distance)
            };
        }
    }
}
