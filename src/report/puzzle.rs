//! The answer to a puzzle: its solution, and whether that is the only one.

use std::fmt;

use serde::Serialize;

use super::answer::{Report, Status};
use super::finding::{Finding, PathFinding, Position};
use super::reason::{Advice, ReasonReport};
use crate::draw::PuzzlePicture;
use crate::model::Sought;
use crate::puzzle::{Difficulty, ForcedStep, Kind, Puzzle, Solution, Uniqueness};
use crate::words::counted;
use crate::{Answer, Cell, GaveUp, Options, Path, Reason};

/// The answer to a puzzle: JSON through serde, and the solved grid through `Display`.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify), tsify(missing_as_null))]
pub struct PuzzleReport<'a> {
    #[serde(flatten)]
    report: Report,
    unique: Option<bool>,
    difficulty: Option<Difficulty>,
    #[serde(skip_serializing_if = "Option::is_none")]
    second: Option<Second<'a>>,
    #[serde(skip)]
    pub(crate) puzzle: &'a Puzzle,
    #[serde(skip)]
    solution: Option<&'a Path>,
    #[serde(skip)]
    pub(crate) why_none: Option<&'a Reason>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
struct Second<'a> {
    #[serde(flatten)]
    finding: PathFinding,
    differs: Vec<Position>,
    #[serde(skip)]
    path: &'a Path,
}

/// The answer to a puzzle that was not read within the limits.
#[derive(Clone, Debug, Serialize)]
pub struct UnreadPuzzle {
    #[serde(flatten)]
    report: Report,
    unique: Option<bool>,
}

impl UnreadPuzzle {
    /// `cause` is the limit of `options` that was met, and `advice` the front's way past it.
    pub fn new(cause: GaveUp, options: &Options, advice: Advice) -> Self {
        Self {
            report: Report::unread(Sought::Exact, cause, options).advised(options, advice),
            unique: None,
        }
    }
}

impl fmt::Display for UnreadPuzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.report.fmt(f)
    }
}

impl<'a> PuzzleReport<'a> {
    /// `answer` is that of `puzzle` within `options`, and `advice` the front's way past a limit.
    pub fn new(
        puzzle: &'a Puzzle,
        answer: &'a Answer<Solution>,
        options: &Options,
        advice: Advice,
    ) -> Self {
        let report = Report::new(answer, options, |solution| Finding::path(&solution.path));
        let mut this = Self {
            report: report.advised(options, advice),
            unique: None,
            difficulty: None,
            second: None,
            puzzle,
            solution: None,
            why_none: answer.reason(),
        };
        let Some(solution) = answer.best() else {
            return this;
        };
        this.solution = Some(&solution.path);
        match &solution.uniqueness {
            Uniqueness::Unique => this.unique = Some(true),
            Uniqueness::Other(path) => {
                let picture = PuzzlePicture::new(puzzle)
                    .solution(path)
                    .against(&solution.path);
                this.unique = Some(false);
                this.second = Some(Second {
                    finding: path.into(),
                    differs: picture.differences().into_iter().map(Position).collect(),
                    path,
                });
            }
            Uniqueness::Undecided(cause) => {
                this.report.reason = Some(ReasonReport::gave_up(*cause, options, advice));
            }
        }
        this
    }

    /// The same, with the puzzle's `difficulty`.
    #[must_use]
    pub fn rated(self, difficulty: Option<Difficulty>) -> Self {
        Self { difficulty, ..self }
    }

    /// The same, with the first `steps` in place of the solution; or with the limit that stopped those.
    pub fn hinted(
        &self,
        steps: Result<Vec<ForcedStep>, GaveUp>,
        options: &Options,
        advice: Advice,
    ) -> HintReport {
        let step = |step: &ForcedStep| StepReport {
            rule: step.rule(),
            cells: step.cells().iter().copied().map(Position).collect(),
            number: step.number(),
            holds: step.holds(),
            message: step.to_string(),
        };
        let mut report = match steps {
            Ok(_) => self.report.clone(),
            Err(cause) => Report::unread(Sought::Exact, cause, options).advised(options, advice),
        };
        report.finding = None;
        HintReport {
            report,
            unique: self.unique,
            difficulty: self.difficulty,
            hints: steps.iter().flatten().map(step).collect(),
        }
    }

    /// Whether there is a solution.
    pub fn status(&self) -> Status {
        self.report.status()
    }

    /// Whether the solution is the only one, if there is one and that was decided.
    pub fn is_unique(&self) -> Option<bool> {
        self.unique
    }

    /// The line that solves the puzzle.
    pub fn solution(&self) -> Option<&'a Path> {
        self.solution
    }

    /// Another, and the cells in which it differs.
    pub fn second(&self) -> Option<(&'a Path, Vec<Cell>)> {
        let second = self.second.as_ref()?;
        Some((second.path, second.differs.iter().map(|at| at.0).collect()))
    }

    /// The cells that the reason why there is no solution names.
    pub fn cells_at_fault(&self) -> Vec<Cell> {
        self.why_none.map_or(Vec::new(), Reason::puzzle_cells)
    }

    /// One line: that the solution is the only one, how another differs, or why there is none.
    pub fn verdict(&self) -> String {
        match (&self.second, &self.report.reason) {
            _ if self.solution.is_none() => self.report.to_string(),
            (Some(second), _) => format!(
                "not unique: a second solution differs in {}",
                counted(second.differs.len() as u64, "cell")
            ),
            (None, Some(reason)) => format!("there may be another solution: {}", reason.message),
            (None, None) => "this is the only solution".into(),
        }
    }
}

impl fmt::Display for PuzzleReport<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(solution) = self.solution else {
            return self.report.fmt(f);
        };
        let picture = PuzzlePicture::new(self.puzzle).solution(solution);
        write!(f, "{}\n{}", picture.text(), self.verdict())?;
        if let Some(difficulty) = self.difficulty {
            write!(f, "\ndifficulty: {difficulty}")?;
        }
        if let Some(second) = &self.second {
            let marks = match self.puzzle.kind() {
                Kind::Numbrix => "marked with stars",
                _ => "drawn heavy",
            };
            let text = picture.solution(second.path).against(solution).text();
            write!(f, ", {marks}\n\n{}", text.trim_end())?;
        }
        Ok(())
    }
}

/// The first steps toward a puzzle's solution, which is not given away.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify), tsify(missing_as_null))]
pub struct HintReport {
    #[serde(flatten)]
    report: Report,
    unique: Option<bool>,
    difficulty: Option<Difficulty>,
    hints: Vec<StepReport>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify), tsify(missing_as_null))]
struct StepReport {
    rule: &'static str,
    cells: Vec<Position>,
    #[serde(skip_serializing_if = "Option::is_none")]
    number: Option<u64>,
    holds: bool,
    message: String,
}

impl HintReport {
    /// Whether there is a solution.
    pub fn status(&self) -> Status {
        self.report.status()
    }
}

impl fmt::Display for HintReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let messages: Vec<&str> = self.hints.iter().map(|hint| &*hint.message).collect();
        match (self.status(), &messages[..], self.unique) {
            (Status::Found, [], Some(true)) => f.write_str("nothing is left to find"),
            (Status::Found, [], _) => {
                f.write_str("no rule forces a step, and there may be several solutions")
            }
            (Status::Found, ..) => f.write_str(&messages.join("\n")),
            _ => self.report.fmt(f),
        }
    }
}
