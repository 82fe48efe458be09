//! The longest path, and every possible length.
//!
//! Both are read off the findings of one run over the whole maze. The findings are true at every
//! moment, so a run that is cut short still gives a real path, a real bound, and lengths that are
//! marked as undecided where they are. If no run can even begin, the shortest path, if one is
//! known, and the size of the floor stand in for them.

use super::question::Posed;
use super::reduce::course::steps_to_cover;
use super::reduce::graph::CorridorGraph;
use super::schedule::Ending;
use super::schedule::findings::{Findings, LengthStatus, SearchGoal};
use crate::model::Finish;
use crate::{Answer, GaveUp, Path, Reason};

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
    stretches: Vec<LengthRun>,
}

/// Lengths one period apart, of which the same is known.
#[derive(Clone, Debug, PartialEq, Eq)]
struct LengthRun {
    first: u64,
    last: u64,
    status: LengthStatus,
}

impl Lengths {
    /// The lengths that some path has, in order.
    pub fn possible(&self) -> impl Iterator<Item = u64> + Clone + '_ {
        self.with(LengthStatus::Possible)
    }

    /// The lengths left undecided, in order. A final answer has none.
    pub fn undecided(&self) -> impl Iterator<Item = u64> + Clone + '_ {
        self.with(LengthStatus::Open)
    }

    fn with(&self, wanted: LengthStatus) -> impl Iterator<Item = u64> + Clone + '_ {
        self.stretches
            .iter()
            .filter(move |stretch| stretch.status == wanted)
            .flat_map(|stretch| (stretch.first..=stretch.last).step_by(self.period as usize))
    }

    fn of(findings: &Findings) -> Self {
        let mut stretches: Vec<LengthRun> = Vec::new();
        for (steps, status) in findings.statuses() {
            let steps = u64::from(steps);
            match stretches.last_mut() {
                Some(stretch) if stretch.status == status => stretch.last = steps,
                _ => stretches.push(LengthRun {
                    first: steps,
                    last: steps,
                    status,
                }),
            }
        }
        Self {
            period: findings.period.into(),
            stretches,
        }
    }

    /// What is known without any search.
    fn rough(question: &Posed) -> Self {
        let least = question.least_steps;
        let period = rough_period(question);
        let first = LengthRun {
            first: least,
            last: least,
            status: match question.shortest {
                Some(_) => LengthStatus::Possible,
                None => LengthStatus::Open,
            },
        };
        let rest = LengthRun {
            first: least + period,
            last: rough_ceiling(question),
            status: LengthStatus::Open,
        };
        Self {
            period,
            stretches: vec![first, rest],
        }
    }
}

pub(super) fn longest(question: &Posed) -> Answer<Longest> {
    let rough = || {
        Some(Longest {
            path: question.shortest.clone()?,
            upper_bound: rough_ceiling(question),
        })
    };
    survey(question, SearchGoal::Longest, rough, |graph, findings| {
        let path = if findings.has_path() {
            graph.path(&findings.longest)
        } else {
            question.shortest.clone()?
        };
        let upper_bound = findings.ceiling().into();
        Some(Longest { path, upper_bound })
    })
}

pub(super) fn lengths(question: &Posed) -> Answer<Lengths> {
    let rough = || Some(Lengths::rough(question));
    survey(question, SearchGoal::Lengths, rough, |_, findings| {
        Some(Lengths::of(findings))
    })
}

/// Works on `goal` over the whole maze, and lets `read` make a result of what was found.
fn survey<T>(
    question: &Posed,
    goal: SearchGoal,
    rough: impl Fn() -> Option<T>,
    read: impl FnOnce(&CorridorGraph, &Findings) -> Option<T>,
) -> Answer<T> {
    let found = |result: Option<T>| result.map_or(Answer::gave_up(GaveUp::Defect), Answer::Found);
    // Where the start is the exit, the path of no steps is the only one.
    if question.least_steps == 0 {
        return found(rough());
    }
    let run = || {
        let region = question.region(u64::MAX)?;
        if let Some(reason) = question.missing_from(&region) {
            return Ok(Answer::Impossible(reason));
        }
        let graph = question.graph(region)?;
        let Ending {
            findings, gave_up, ..
        } = question.run(&graph, goal, u64::MAX)?;
        Ok(match gave_up {
            None if findings.is_all_refuted() => match question.shortest {
                Some(_) => Answer::gave_up(GaveUp::Defect),
                None => Answer::Impossible(Reason::NoPath {}),
            },
            None => found(read(&graph, &findings)),
            // After a defect, nothing in the findings can be trusted.
            Some(GaveUp::Defect) => Answer::gave_up(GaveUp::Defect),
            Some(cause) => Answer::Unknown {
                cause,
                best: read(&graph, &findings),
            },
        })
    };
    run().unwrap_or_else(|cause| Answer::Unknown {
        cause,
        best: rough(),
    })
}

/// Parity binds every path that has a fixed end.
fn rough_period(question: &Posed) -> u64 {
    match question.course.finish {
        Finish::Anywhere => 1,
        Finish::Exit | Finish::Start => 2,
    }
}

/// The most steps that the floor and the parity allow.
fn rough_ceiling(question: &Posed) -> u64 {
    let least = question.least_steps;
    if least == 0 {
        return 0;
    }
    let period = rough_period(question);
    let spare_steps = steps_to_cover(question.maze, question.course.finish).saturating_sub(least);
    least + spare_steps / period * period
}
