//! Whether there is a path of exactly T steps, and the plainest reason if there is none.

use super::question::Question;
use super::reduce::bounds;
use super::reduce::graph::Graph;
use super::schedule::Ending;
use super::schedule::findings::{Findings, Goal, Verdict};
use super::techniques::bitboard::{self, Outcome};
use crate::Answer;
use crate::{GaveUp, Path, Reason};

/// The work that may go into a plainer reason, beyond a share of what the proof took.
const TICKS_FOR_A_REASON: u64 = 60_000;

/// A "no" for which a plainer reason might be found.
pub(super) enum Refutation {
    Plain(Reason),
    /// What the search knows, if it is about the whole maze.
    Searched(Option<Box<(Graph, Ending)>>),
}

/// A reason that needs only the shortest path.
pub(super) fn at_a_glance(question: &Question, steps: u64) -> Option<Reason> {
    let shortest = question.shortest.steps();
    if steps < shortest {
        Some(Reason::TooShort { steps, shortest })
    } else if shortest == 0 && steps > 0 {
        Some(Reason::TooLong {
            steps,
            bound: 0,
            attained: true,
        })
    } else if steps % 2 != shortest % 2 {
        Some(Reason::Parity { steps })
    } else {
        (steps >= question.maze.grid().floor_count()).then(|| Reason::TooFewCells {
            steps,
            cells: question
                .maze
                .grid()
                .reachable_from(question.exit)
                .floor_count(),
        })
    }
}

pub(super) fn search(question: &Question, steps: u64) -> Result<Result<Path, Refutation>, GaveUp> {
    if steps == question.shortest.steps() {
        return Ok(Ok(question.shortest.clone()));
    } else if let Some(reason) = at_a_glance(question, steps) {
        return Ok(Err(Refutation::Plain(reason)));
    }
    let region = question.region(steps)?;
    if let Some(reason) = bounds::too_few_cells(&region, steps) {
        return Ok(Err(if region.is_whole {
            Refutation::Plain(reason)
        } else {
            Refutation::Searched(None)
        }));
    }
    let graph = question.graph(region)?;
    let ending = question.run(&graph, Goal::Exactly(steps as u32), u64::MAX)?;
    match (&ending.findings.witness, ending.gave_up) {
        (Some(trail), _) => Ok(Ok(graph.path(trail))),
        (None, Some(cause)) => Err(cause),
        (None, None) => Ok(Err(Refutation::Searched(
            graph.region.is_whole.then(|| Box::new((graph, ending))),
        ))),
    }
}

pub(super) fn answer(question: &Question, steps: u64) -> Result<Answer, GaveUp> {
    let verdict = match bitboard::search(question.maze, question.exit, steps) {
        Outcome::Found(path) => Ok(path),
        Outcome::NoPath => {
            Err(at_a_glance(question, steps).map_or(Refutation::Searched(None), Refutation::Plain))
        }
        Outcome::Undecided => search(question, steps)?,
    };
    Ok(verdict.map_or_else(
        |refutation| Answer::Impossible(explain(question, steps, refutation)),
        Answer::Found,
    ))
}

/// The plainest reason that a little more work can find. Its figures are those of the whole maze.
pub(super) fn explain(question: &Question, steps: u64, refutation: Refutation) -> Reason {
    let look_closer = |known: Option<Box<(Graph, Ending)>>| -> Result<Option<Reason>, GaveUp> {
        let (graph, proof) = match known {
            Some(known) => (known.0, Some(known.1)),
            None => {
                let region = question.region(u64::MAX)?;
                if let Some(reason) = bounds::too_few_cells(&region, steps) {
                    return Ok(Some(reason));
                }
                (question.graph(region)?, None)
            }
        };
        let known = proof
            .as_ref()
            .and_then(|proof| from_lengths(&proof.findings, steps as u32));
        let ticks = TICKS_FOR_A_REASON + proof.map_or(0, |proof| proof.ticks / 4);
        let is_final = matches!(known, Some(Reason::TooLong { attained: true, .. }));
        if is_final || graph.edges.len() as u64 * 100 > ticks && known.is_some() {
            return Ok(known);
        }
        let closer = question
            .run(&graph, Goal::Lengths, ticks)
            .ok()
            .and_then(|mut ending| {
                let proved = if let Some(Reason::TooLong { bound, .. }) = known {
                    bound as u32 + 1..=u32::MAX
                } else {
                    steps as u32..=steps as u32
                };
                ending.findings.exhaust(proved);
                from_lengths(&ending.findings, steps as u32)
            });
        Ok(closer.or(known))
    };
    match refutation {
        Refutation::Plain(reason) => reason,
        Refutation::Searched(known) => look_closer(known)
            .ok()
            .flatten()
            .unwrap_or(Reason::SearchExhausted { steps }),
    }
}

fn from_lengths(findings: &Findings, length: u32) -> Option<Reason> {
    let (steps, ceiling) = (u64::from(length), findings.ceiling());
    if length > ceiling {
        return Some(Reason::TooLong {
            steps,
            bound: ceiling.into(),
            attained: findings.verdict(ceiling) == Verdict::Possible,
        });
    }
    let nearest = |side: &mut dyn Iterator<Item = (u32, Verdict)>| -> Vec<u64> {
        let decided = side.take_while(|&(_, verdict)| verdict != Verdict::Open);
        decided
            .filter(|&(_, verdict)| verdict == Verdict::Possible)
            .take(2)
            .map(|(steps, _)| steps.into())
            .collect()
    };
    let below = nearest(
        &mut findings
            .verdicts()
            .rev()
            .filter(|&(other, _)| other < length),
    );
    let above = nearest(&mut findings.verdicts().filter(|&(other, _)| other > length));
    if !below.is_empty() && !above.is_empty() {
        return Some(Reason::Gap {
            steps,
            nearby: below.into_iter().rev().chain(above).collect(),
        });
    }
    let is_off_period = !(length - findings.shortest).is_multiple_of(findings.period);
    is_off_period.then_some(Reason::Period {
        steps,
        shortest: findings.shortest.into(),
        period: findings.period.into(),
    })
}
