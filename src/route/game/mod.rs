//! The best way through keys, doors and stops, under any rule.
//!
//! 1. [`play`] says what stepping on a mark does.
//! 2. [`field`] is the graph to search: the [`cells`], or the [`links`] between the marks.
//! 3. [`search`] finds the best order of deeds on it, led by a [`bound`].
//! 4. If there is none, [`obstacle`] says why.

mod bound;
mod cells;
mod deeds;
mod field;
mod links;
mod obstacle;
mod play;
mod reach;
mod search;
#[cfg(test)]
pub(super) mod tests;

pub(super) use self::cells::Cells;
pub(super) use self::deeds::Deeds;
pub(super) use self::obstacle::why_unwinnable;
pub(super) use self::play::{Door, Entry, Game, MarkedPlace, PlaceId, START, check};
pub(crate) use self::reach::reachable;
#[cfg(feature = "fronts")]
pub(super) use self::search::any_route;
use self::search::{Aim, best_route};
use crate::budget::Meter;
use crate::model::Rules;
use crate::{Answer, Maze};

/// The cheapest route, not yet verified, or why there is none. The maze must have passed [`check`].
pub(super) fn answer(maze: &Maze, rules: Rules, meter: &mut Meter) -> Answer {
    match best_route(maze, rules, Aim::Cheapest, meter) {
        (Some(path), Ok(())) => Answer::Found(path),
        (None, Ok(())) => {
            why_unwinnable(maze, rules, meter).map_or_else(Answer::gave_up, Answer::Impossible)
        }
        (best, Err(cause)) => Answer::Unknown { cause, best },
    }
}
