//! Whether there is a path of exactly T steps.
//!
//! The tests go from the cheapest to the dearest, and the first that decides ends the matter:
//!
//! 1. The bitboard, if the maze is plain and fits one word.
//! 2. A glance at the shortest path: T is too short, has the wrong parity, or outruns the floor.
//! 3. The region for T steps has too few cells, or too few of one colour, or lacks a stop.
//! 4. The techniques, in turns.
//!
//! Each [`Decision::No`] is a proof already; [`reasons`] only puts it more plainly. A search that
//! stops early is an error, so it cannot be taken for one.

use super::question::Posed;
use super::reasons::{self, Proof};
use super::schedule::findings::SearchGoal;
use super::techniques::bitboard::{self, Attempt};
use crate::graph::tiles;
use crate::model::Finish;
use crate::{Answer, GaveUp, Path, Reason};

pub(super) enum Decision {
    /// The path is not verified yet.
    Yes(Path),
    No(Refutation),
}

/// How a length was refuted.
pub(super) enum Refutation {
    /// By an argument that a reader can check.
    Plain(Reason),
    /// By a search of the whole maze, which learnt about other lengths on the way.
    Searched(Box<Proof>),
    /// In a way that leaves no figures which are true of the whole maze.
    Bare,
}

/// The path, or the plainest reason why there is none.
pub(super) fn answer(question: &Posed, steps: u64) -> Result<Answer, GaveUp> {
    let attempt = match question.plain_exit() {
        Some(exit) => bitboard::search(question.maze, exit, steps),
        None => Attempt::Undecided,
    };
    let decision = match attempt {
        Attempt::Found(path) => Decision::Yes(path),
        Attempt::NoPath => match at_a_glance(question, steps) {
            Some(reason) => Decision::No(Refutation::Plain(reason)),
            None => Decision::No(Refutation::Bare),
        },
        Attempt::Undecided => search(question, steps)?,
    };
    let reason = match decision {
        Decision::Yes(path) => return Ok(Answer::Found(path)),
        Decision::No(Refutation::Plain(reason)) => reason,
        Decision::No(Refutation::Searched(proof)) => {
            reasons::plainest(question, steps, Some(*proof))?
        }
        Decision::No(Refutation::Bare) => reasons::plainest(question, steps, None)?,
    };
    Ok(Answer::Impossible(reason))
}

/// Decides a length that the bitboard did not.
pub(super) fn search(question: &Posed, steps: u64) -> Result<Decision, GaveUp> {
    if let Some(shortest) = &question.shortest
        && steps == shortest.steps()
    {
        return Ok(Decision::Yes(shortest.clone()));
    }
    if let Some(reason) = at_a_glance(question, steps) {
        return Ok(Decision::No(Refutation::Plain(reason)));
    }

    let region = question.region(steps)?;
    // A region that was cut down for this length refutes it just as well, but its counts of cells
    // and its other lengths are not the maze's, and must not be quoted.
    let is_quotable = region.is_whole;
    if let Some(reason) = question.too_small(&region, steps) {
        return Ok(Decision::No(if is_quotable {
            Refutation::Plain(reason)
        } else {
            Refutation::Bare
        }));
    }

    // The region has no fewer cells than `steps`, and numbers them in 32 bits.
    let goal = SearchGoal::Exactly(steps as u32);
    let graph = question.graph(region)?;
    let ending = question.run(&graph, goal, u64::MAX)?;
    if let Some(trail) = &ending.findings.witness {
        return Ok(Decision::Yes(graph.path(trail)));
    }
    if let Some(cause) = ending.gave_up {
        return Err(cause);
    }
    Ok(Decision::No(if is_quotable {
        Refutation::Searched(Box::new(Proof { graph, ending }))
    } else {
        Refutation::Bare
    }))
}

/// A reason that needs only the shortest route.
pub(super) fn at_a_glance(question: &Posed, steps: u64) -> Option<Reason> {
    let least = question.least_steps;
    let finish = question.course.finish;
    let grid = question.maze.grid();
    if steps < least {
        return Some(match question.shortest {
            Some(_) if finish == Finish::Exit => Reason::TooShort {
                steps,
                shortest: least,
            },
            _ => Reason::BelowBound {
                steps,
                bound: least,
            },
        });
    }
    let too_long = |bound, attained| Reason::TooLong {
        steps,
        bound,
        attained,
    };
    if least == 0 && steps > 0 {
        // The start is the exit, and a path that leaves it may not come back.
        return Some(too_long(0, true));
    }
    // Each step changes colour on a chessboard, so the two ends fix the parity.
    let has_other_parity = steps % 2 != least % 2;
    let reachable = || tiles::reachable_from(grid, question.course.start).floor_count();
    match finish {
        Finish::Exit if has_other_parity => Some(Reason::Parity { steps }),
        Finish::Start if has_other_parity => Some(Reason::OddLoop { steps }),
        Finish::Start => (steps > grid.floor_count()).then(|| too_long(reachable(), false)),
        Finish::Exit | Finish::Anywhere => (steps >= grid.floor_count()).then(|| {
            let cells = reachable();
            Reason::TooFewCells { steps, cells }
        }),
    }
}
