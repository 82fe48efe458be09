//! The longest path, and every possible length.
//!
//! Both are read off the findings of one run over the whole maze. The findings are true at every
//! moment, so a run that is cut short still gives a real path, a real bound, and lengths that are
//! marked as undecided where they are. If no run can even begin, the shortest path and the size of
//! the floor stand in for them.

use super::question::Question;
use super::reduce::graph::Graph;
use super::schedule::Ending;
use super::schedule::findings::{Findings, Goal, LengthStatus};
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
    stretches: Vec<Stretch>,
}

/// Lengths one period apart, of which the same is known.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Stretch {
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
        let mut stretches: Vec<Stretch> = Vec::new();
        for (steps, status) in findings.statuses() {
            let steps = u64::from(steps);
            match stretches.last_mut() {
                Some(stretch) if stretch.status == status => stretch.last = steps,
                _ => stretches.push(Stretch {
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
    fn rough(question: &Question) -> Self {
        let shortest = question.shortest.steps();
        let known = Stretch {
            first: shortest,
            last: shortest,
            status: LengthStatus::Possible,
        };
        let open = Stretch {
            first: shortest + 2,
            last: rough_ceiling(question),
            status: LengthStatus::Open,
        };
        Self {
            period: 2,
            stretches: vec![known, open],
        }
    }
}

pub(super) fn longest(question: &Question) -> Answer<Longest> {
    let rough = || Longest {
        path: question.shortest.clone(),
        upper_bound: rough_ceiling(question),
    };
    let read = |graph: &Graph, findings: &Findings| Longest {
        path: graph.path(&findings.longest),
        upper_bound: findings.ceiling().into(),
    };
    survey(question, Goal::Longest, rough, read)
}

pub(super) fn lengths(question: &Question) -> Answer<Lengths> {
    let rough = || Lengths::rough(question);
    survey(question, Goal::Lengths, rough, |_, findings| {
        Lengths::of(findings)
    })
}

/// Works on `goal` over the whole maze, and lets `read` make a result of what was found.
fn survey<T>(
    question: &Question,
    goal: Goal,
    rough: impl FnOnce() -> T,
    read: impl FnOnce(&Graph, &Findings) -> T,
) -> Answer<T> {
    // Where the start is the exit, the path of no steps is the only one.
    if question.shortest.steps() == 0 {
        return Answer::Found(rough());
    }
    let (graph, ending) = match run_on_whole_maze(question, goal) {
        Ok(run) => run,
        Err(cause) => {
            return Answer::Unknown {
                cause,
                best: Some(rough()),
            };
        }
    };
    match ending.gave_up {
        None => Answer::Found(read(&graph, &ending.findings)),
        // After a defect, nothing in the findings can be trusted.
        Some(GaveUp::Defect) => Answer::gave_up(GaveUp::Defect),
        Some(cause) => Answer::Unknown {
            cause,
            best: Some(read(&graph, &ending.findings)),
        },
    }
}

fn run_on_whole_maze(question: &Question, goal: Goal) -> Result<(Graph, Ending), GaveUp> {
    let graph = question.graph(question.region(u64::MAX)?)?;
    let ending = question.run(&graph, goal, u64::MAX)?;
    Ok((graph, ending))
}

/// The most steps that the floor and the parity allow.
fn rough_ceiling(question: &Question) -> u64 {
    let shortest = question.shortest.steps();
    if shortest == 0 {
        return 0;
    }
    let spare_cells = question.maze.grid().floor_count() - 1 - shortest;
    shortest + spare_cells / 2 * 2
}
