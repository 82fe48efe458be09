//! A contest case, and its text in the contest's own layout.

use std::fmt;

use crate::{Cell, Grid, Mark, Maze, MazeError};

/// One of the two contest problems.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Problem {
    /// The fewest steps from the start to the key and on to the exit.
    Key,
    /// Whether a path that enters no cell twice reaches the door at exactly step T.
    Exact,
}

/// What a case asks about its maze.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Question {
    /// The shortest route. The maze has one [`Mark::ExitKey`] and one exit.
    Key,
    /// A self-avoiding path of so many steps.
    Exact {
        /// The T of the header.
        steps: u64,
    },
    /// Whatever its [problem file](super::Statement) asks.
    Stated {
        /// The `at-most` or the `fewer-than` of the header.
        limit: Option<u64>,
    },
}

/// One case of a contest file. One of the two [`Problem`]s is displayed in its layout; any other is
/// written by its [`Statement`](super::Statement::write_case).
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Case {
    /// The maze.
    pub maze: Maze,
    /// What is asked about it.
    pub question: Question,
}

impl Case {
    /// A case of the key maze. The contest's layout holds only square grids.
    ///
    /// # Errors
    ///
    /// If a position is not a floor cell.
    pub fn key(grid: Grid, start: Cell, key: Cell, exit: Cell) -> Result<Self, MazeError> {
        Ok(Self {
            maze: Maze::new(grid, start)?
                .with(key, Mark::ExitKey)?
                .with(exit, Mark::Exit)?,
            question: Question::Key,
        })
    }

    /// A case of the exact-time problem.
    ///
    /// # Errors
    ///
    /// If a position is not a floor cell.
    pub fn exact(grid: Grid, start: Cell, door: Cell, steps: u64) -> Result<Self, MazeError> {
        Ok(Self {
            maze: Maze::new(grid, start)?.with(door, Mark::Exit)?,
            question: Question::Exact { steps },
        })
    }
}

impl fmt::Display for Case {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(problem) = self.question.problem() else {
            return writeln!(f, "{:?}", self.maze.grid());
        };
        let mut text = String::new();
        problem.statement().write_case(self, &mut text);
        f.write_str(&text)
    }
}

impl Problem {
    /// A whole file of `cases`, with this problem's case count or terminator.
    pub fn file(self, cases: &[Case]) -> String {
        self.statement().file(cases)
    }
}

impl Question {
    /// The one of the two problems that asks it.
    pub fn problem(self) -> Option<Problem> {
        match self {
            Self::Key => Some(Problem::Key),
            Self::Exact { .. } => Some(Problem::Exact),
            Self::Stated { .. } => None,
        }
    }

    /// The T of an exact-time case.
    pub fn steps(self) -> Option<u64> {
        match self {
            Self::Exact { steps } => Some(steps),
            _ => None,
        }
    }

    /// The number in the header that holds the answer, in whichever way.
    #[inline]
    pub(crate) fn limit(self) -> Option<u64> {
        match self {
            Self::Stated { limit } => limit,
            _ => self.steps(),
        }
    }
}
