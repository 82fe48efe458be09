//! The plainest reason for a NO that is already proved.
//!
//! "Every branch was tried" is true but tells the reader nothing. So a little more work goes into
//! the lengths that the maze does have, in the hope of "the longest has 40 steps" or "lengths here
//! go 12, 16: never 14". Such a reason quotes only what is decided, and only about the whole maze,
//! never a region cut down for one length. If the work fails, the NO still stands.

use super::question::Posed;
use super::reduce::graph::CorridorGraph;
use super::schedule::Ending;
use super::schedule::findings::{Findings, LengthStatus, SearchGoal};
use crate::{GaveUp, Reason};

/// The work that may always go into a reason.
const TICKS_FOR_A_REASON: u64 = 60_000;
/// Beyond that, one tick for this many that the proof took.
const PROOF_TICKS_A_TICK: u64 = 4;
/// With less work than this for each edge, a survey hardly gets started.
const LEAST_TICKS_AN_EDGE: u64 = 100;
/// The lengths quoted on each side of a gap.
const NEARBY_LENGTHS: usize = 2;

/// A search of the whole maze that refuted a length.
pub(super) struct Proof {
    pub(super) graph: CorridorGraph,
    pub(super) ending: Ending,
}

/// Why no path has `steps` steps. The only error is [`GaveUp::Defect`]: the closer look
/// contradicts the proof.
pub(super) fn plainest(
    question: &Posed,
    steps: u64,
    proof: Option<Proof>,
) -> Result<Reason, GaveUp> {
    match look_closer(question, steps, proof) {
        Ok(Some(reason)) => Ok(reason),
        Err(GaveUp::Defect) => Err(GaveUp::Defect),
        Ok(None) | Err(_) => Ok(Reason::SearchExhausted { steps }),
    }
}

fn look_closer(
    question: &Posed,
    steps: u64,
    proof: Option<Proof>,
) -> Result<Option<Reason>, GaveUp> {
    let Some(Proof { graph, ending }) = proof else {
        let region = question.region(u64::MAX)?;
        if let Some(reason) = question.too_small(&region, steps) {
            return Ok(Some(reason));
        }
        let graph = question.graph(region)?;
        return survey(question, &graph, steps as u32, None, TICKS_FOR_A_REASON);
    };
    let known = from_lengths(&graph, &ending.findings, steps as u32);
    let ticks = TICKS_FOR_A_REASON + ending.ticks / PROOF_TICKS_A_TICK;
    // The survey can use the memory of the proof's findings.
    drop(ending);

    let is_plainest = matches!(
        known,
        Some(Reason::TooLong { attained: true, .. } | Reason::NoPath {})
    );
    let is_too_large = graph.edges.len() as u64 * LEAST_TICKS_AN_EDGE > ticks;
    if is_plainest || (is_too_large && known.is_some()) {
        return Ok(known);
    }
    survey(question, &graph, steps as u32, known, ticks)
}

/// Works on all lengths for `ticks`, for a better reason than the one `known`.
fn survey(
    question: &Posed,
    graph: &CorridorGraph,
    refuted: u32,
    known: Option<Reason>,
    ticks: u64,
) -> Result<Option<Reason>, GaveUp> {
    let Ok(mut ending) = question.run(graph, SearchGoal::Lengths, ticks) else {
        return Ok(known);
    };
    let findings = &mut ending.findings;
    if ending.gave_up == Some(GaveUp::Defect) || findings.status(refuted) == LengthStatus::Possible
    {
        return Err(GaveUp::Defect);
    }
    // The survey began from nothing, so it is told what the proof showed.
    match known {
        Some(Reason::TooLong { bound, .. }) => findings.exhaust(bound as u32 + 1..=u32::MAX),
        _ => findings.exhaust(refuted..=refuted),
    }
    Ok(from_lengths(graph, findings, refuted).or(known))
}

/// What the other lengths say about the one that is `refuted`.
fn from_lengths(graph: &CorridorGraph, findings: &Findings, refuted: u32) -> Option<Reason> {
    if findings.is_all_refuted() {
        return Some(Reason::NoPath {});
    }
    let steps = u64::from(refuted);
    let ceiling = findings.ceiling();
    if refuted > ceiling {
        return Some(Reason::TooLong {
            steps,
            bound: ceiling.into(),
            attained: findings.status(ceiling) == LengthStatus::Possible,
        });
    }

    let mut statuses = findings.statuses();
    let (least, _) = statuses.find(|&(_, status)| status != LengthStatus::Impossible)?;
    if refuted < least {
        let bound = least.into();
        return Some(Reason::BelowBound { steps, bound });
    }

    let below = nearest_possible(
        findings
            .statuses()
            .rev()
            .filter(|&(other, _)| other < refuted),
    );
    let above = nearest_possible(findings.statuses().filter(|&(other, _)| other > refuted));
    if !below.is_empty() && !above.is_empty() {
        let nearby = below.into_iter().rev().chain(above).collect();
        return Some(Reason::Gap { steps, nearby });
    }

    let is_off_period = !(refuted - findings.first_rung).is_multiple_of(findings.period);
    // The reason quotes the shortest length, which only a plain maze is sure to have.
    (is_off_period && graph.is_plain()).then_some(Reason::Period {
        steps,
        shortest: findings.first_rung.into(),
        period: findings.period.into(),
    })
}

/// The first few possible lengths. A gap claims that there is none between those that it quotes,
/// so the list stops at the first length that is still open.
fn nearest_possible(outward: impl Iterator<Item = (u32, LengthStatus)>) -> Vec<u64> {
    outward
        .take_while(|&(_, status)| status != LengthStatus::Open)
        .filter(|&(_, status)| status == LengthStatus::Possible)
        .take(NEARBY_LENGTHS)
        .map(|(steps, _)| steps.into())
        .collect()
}
