//! A depth-first search that never unmarks a cell on the way back.
//!
//! Which cells it has marked by the time that it matters depends on the order of the four moves,
//! on the cuts, and on whether a cell is marked before or after the tests that end a branch. So
//! every combination of those is a form.

use crate::contest::judge::Judgement;
use crate::contest::parts::Parts;
use crate::{Cell, Direction, Grid};

pub(super) const KIND: &str = "never-unmarks";

const ORDERS: usize = 24;
const KEY_CUTS: [EarlyEnd; 2] = [EarlyEnd::None, EarlyEnd::NoBetter];
const EXACT_CUTS: [EarlyEnd; 3] = [EarlyEnd::None, EarlyEnd::OutOfSteps, EarlyEnd::TooFar];
/// The orders, the cuts, and the two times to mark.
pub(super) const KEY_FORMS: usize = ORDERS * KEY_CUTS.len() * 2;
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
        let mut order = Direction::ALL;
        for place in 0..order.len() {
            order.swap(place, place + choose(4 - place));
        }
        Self {
            order,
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

pub(super) fn of_key(case: Parts, form: usize) -> Option<Judgement> {
    let habits = Habits::of_form(form, &KEY_CUTS);
    let leg = |from, to| {
        habits
            .arrivals(&case.grid, from, to, u64::MAX)
            .into_iter()
            .min()
    };
    Some(Judgement::Steps(
        leg(case.start, case.key)? + leg(case.key, case.exit)?,
    ))
}

pub(super) fn of_exact(case: Parts, form: usize) -> Option<Judgement> {
    let steps = case.steps();
    let arrivals =
        Habits::of_form(form, &EXACT_CUTS).arrivals(&case.grid, case.start, case.exit, steps);
    Some(Judgement::of_existence(arrivals.contains(&steps)))
}
