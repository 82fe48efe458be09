//! A depth-first search that never unmarks a cell on the way back.
//!
//! Which cells it has marked by the time that it matters depends on the order of the four moves,
//! on the cuts, and on whether a cell is marked before or after the tests that end a branch. So
//! every combination of those is a form.

use super::{Attempt, ORDERS, order_of_moves, routes};
use crate::judge::Judgement;
use crate::{Cell, Direction, Grid};

const ROUTE_CUTS: [EarlyEnd; 2] = [EarlyEnd::None, EarlyEnd::NoBetter];
const EXACT_CUTS: [EarlyEnd; 3] = [EarlyEnd::None, EarlyEnd::OutOfSteps, EarlyEnd::TooFar];
/// The orders, the cuts, and the two times to mark.
pub(super) const ROUTE_FORMS: usize = ORDERS * ROUTE_CUTS.len() * 2;
/// The same, and whether a path goes on through the door.
pub(super) const EXACT_FORMS: usize = ORDERS * EXACT_CUTS.len() * 2 * 2;

/// What ends a branch early.
#[derive(Clone, Copy)]
enum EarlyEnd {
    None,
    /// The goal was reached in as few steps already.
    NoBetter,
    /// All T steps are taken.
    OutOfSteps,
    /// The door is further than the steps left.
    TooFar,
}

#[derive(Clone, Copy)]
struct Habits {
    order: [Direction; 4],
    cut: EarlyEnd,
    /// A cell is marked even if the branch ends there.
    marks_first: bool,
    passes_goal: bool,
}

impl Habits {
    /// Each habit is one digit of `form`, in a base that is its number of choices.
    fn of_form(mut form: usize, cuts: &[EarlyEnd]) -> Self {
        let mut choose = |choices: usize| {
            let choice = form % choices;
            form /= choices;
            choice
        };
        Self {
            order: order_of_moves(choose(ORDERS)),
            cut: cuts[choose(cuts.len())],
            marks_first: choose(2) == 1,
            passes_goal: choose(2) == 1,
        }
    }

    /// The steps taken at each arrival at `goal`, when `limit` steps are asked for.
    fn arrivals(self, grid: &Grid, start: Cell, goal: Cell, limit: u64) -> Vec<u64> {
        let mut open = grid.clone();
        let mut arrivals: Vec<u64> = Vec::new();
        let mut waiting = vec![(start, 0)];
        while let Some((cell, steps)) = waiting.pop() {
            if !open.is_floor(cell) {
                continue;
            }
            let is_cut = match self.cut {
                EarlyEnd::None => false,
                EarlyEnd::NoBetter => arrivals.iter().any(|&best| best <= steps),
                EarlyEnd::OutOfSteps => steps >= limit,
                EarlyEnd::TooFar => steps + cell.manhattan(goal) > limit,
            };
            if cell == goal {
                arrivals.push(steps);
            }
            let goes_on = !is_cut && (cell != goal || self.passes_goal);
            if goes_on || self.marks_first {
                open.set_floor(cell, false);
            }
            if goes_on {
                waiting.extend(
                    self.order
                        .iter()
                        .rev()
                        .map(|&way| (cell.neighbour(way), steps + 1)),
                );
            }
        }
        arrivals
    }
}

pub(super) fn of_route(attempt: Attempt, form: usize) -> Option<Judgement> {
    let habits = Habits::of_form(form, &ROUTE_CUTS);
    let leg = |ends: &[Cell]| {
        let arrivals = habits.arrivals(&attempt.parts.grid, ends[0], ends[1], u64::MAX);
        arrivals.into_iter().min()
    };
    let steps = routes::legs(&attempt.parts)?.windows(2).map(leg).sum();
    attempt.route_of_steps(steps)
}

pub(super) fn of_exact(attempt: Attempt, form: usize) -> Option<Judgement> {
    let (parts, steps) = (&attempt.parts, attempt.steps());
    let habits = Habits::of_form(form, &EXACT_CUTS);
    let arrivals = habits.arrivals(&parts.grid, parts.start, parts.exit()?, steps);
    Some(attempt.existence(arrivals.contains(&steps)))
}
