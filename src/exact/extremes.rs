//! The longest path, and every possible length.

use super::question::Question;
use super::schedule::findings::{Goal, Verdict};
use crate::{Answer, GaveUp, Path};

/// A long path, and how far from the longest it can be.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Longest {
    /// The longest path found.
    pub path: Path,
    /// No path has more steps. In a final answer these are the steps of `path`.
    pub upper_bound: u64,
}

/// The lengths that paths have. A length that is in neither list is impossible.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Lengths {
    period: u64,
    /// The first and last length of each run with one verdict.
    runs: Vec<(u64, u64, Verdict)>,
}

impl Lengths {
    /// The lengths that some path has, in order.
    pub fn possible(&self) -> impl Iterator<Item = u64> + Clone + '_ {
        self.with(Verdict::Possible)
    }

    /// The lengths left undecided, in order. A final answer has none.
    pub fn undecided(&self) -> impl Iterator<Item = u64> + Clone + '_ {
        self.with(Verdict::Open)
    }

    fn with(&self, wanted: Verdict) -> impl Iterator<Item = u64> + Clone + '_ {
        let runs = self.runs.iter().filter(move |run| run.2 == wanted);
        runs.flat_map(|&(first, last, _)| (first..=last).step_by(self.period as usize))
    }
}

fn settled<T>(result: T, gave_up: Option<GaveUp>) -> Answer<T> {
    match gave_up {
        None => Answer::Found(result),
        Some(cause) => Answer::Unknown {
            cause,
            best: Some(result),
        },
    }
}

pub(super) fn longest(question: &Question) -> Answer<Longest> {
    match question.survey(Goal::Longest) {
        Ok(Some((graph, ending))) => {
            let (path, upper_bound) = (
                graph.path(&ending.findings.longest),
                ending.findings.ceiling().into(),
            );
            settled(Longest { path, upper_bound }, ending.gave_up)
        }
        other => settled(
            Longest {
                path: question.shortest.clone(),
                upper_bound: question.rough_ceiling(),
            },
            other.err(),
        ),
    }
}

pub(super) fn lengths(question: &Question) -> Answer<Lengths> {
    let shortest = question.shortest.steps();
    match question.survey(Goal::Lengths) {
        Ok(Some((_, ending))) => {
            let mut runs: Vec<(u64, u64, Verdict)> = Vec::new();
            for (steps, verdict) in ending.findings.verdicts() {
                match runs.last_mut().filter(|run| run.2 == verdict) {
                    Some(run) => run.1 = steps.into(),
                    None => runs.push((steps.into(), steps.into(), verdict)),
                }
            }
            settled(
                Lengths {
                    period: ending.findings.period.into(),
                    runs,
                },
                ending.gave_up,
            )
        }
        other => {
            let runs = vec![
                (shortest, shortest, Verdict::Possible),
                (shortest + 2, question.rough_ceiling(), Verdict::Open),
            ];
            settled(Lengths { period: 2, runs }, other.err())
        }
    }
}
