//! Whether there is a path of exactly T steps.
//!
//! The tests go from the cheapest to the dearest, and the first that decides ends the matter:
//!
//! 1. The bitboard, if the maze fits one word.
//! 2. A glance at the shortest path: T is too short, has the wrong parity, or outruns the floor.
//! 3. The region for T steps has too few cells, or too few of one colour.
//! 4. The techniques, in turns.
//!
//! Each [`Decision::No`] is a proof already; [`reasons`] only puts it more plainly. A search that
//! stops early is an error, so it cannot be taken for one.

use super::question::Question;
use super::reasons::{self, Proof};
use super::reduce::bounds;
use super::schedule::findings::Goal;
use super::techniques::bitboard::{self, Attempt};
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
pub(super) fn answer(question: &Question, steps: u64) -> Result<Answer, GaveUp> {
    let decision = match bitboard::search(question.maze, question.exit, steps) {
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
pub(super) fn search(question: &Question, steps: u64) -> Result<Decision, GaveUp> {
    if steps == question.shortest.steps() {
        return Ok(Decision::Yes(question.shortest.clone()));
    }
    if let Some(reason) = at_a_glance(question, steps) {
        return Ok(Decision::No(Refutation::Plain(reason)));
    }

    let region = question.region(steps)?;
    // A region that was cut down for this length refutes it just as well, but its counts of cells
    // and its other lengths are not the maze's, and must not be quoted.
    let is_quotable = region.is_whole;
    if let Some(reason) = bounds::too_few_cells(&region, steps) {
        return Ok(Decision::No(if is_quotable {
            Refutation::Plain(reason)
        } else {
            Refutation::Bare
        }));
    }

    // The region has more cells than `steps`, and numbers them in 32 bits.
    let goal = Goal::Exactly(steps as u32);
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

/// A reason that needs only the shortest path.
pub(super) fn at_a_glance(question: &Question, steps: u64) -> Option<Reason> {
    let shortest = question.shortest.steps();
    let grid = question.maze.grid();
    if steps < shortest {
        Some(Reason::TooShort { steps, shortest })
    } else if shortest == 0 && steps > 0 {
        // The start is the exit, and a path that leaves it may not come back.
        Some(Reason::TooLong {
            steps,
            bound: 0,
            attained: true,
        })
    } else if steps % 2 != shortest % 2 {
        // Each step changes colour on a chessboard, so the two ends fix the parity.
        Some(Reason::Parity { steps })
    } else if steps >= grid.floor_count() {
        let cells = grid.reachable_from(question.exit).floor_count();
        Some(Reason::TooFewCells { steps, cells })
    } else {
        None
    }
}
