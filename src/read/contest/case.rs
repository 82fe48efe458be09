//! A contest case, and its text in the contest's own layout.

use std::fmt::{self, Write};

use crate::{Cell, Grid, Mark, Maze, MazeError};

/// One of the two contest problems.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "fronts",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "lowercase")
)]
pub enum Problem {
    /// The fewest steps from the start to the key and on to the exit.
    Key,
    /// Whether a path that enters no cell twice reaches the door at exactly step T.
    Exact,
}

/// What a case asks about its maze.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Question {
    /// The shortest route. The maze has one [`Mark::ExitKey`] and one exit.
    Key,
    /// A self-avoiding path. The maze has one exit.
    Exact {
        /// The T of the header.
        steps: u64,
    },
}

/// One case of a contest file. It is displayed in the contest's own layout.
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
        let grid = self.maze.grid();
        let start = self.maze.start();
        let exit = self.maze.exits().next();
        let mut line = grid.rows().to_string();
        match self.question {
            Question::Key => {
                let mut places = [start]
                    .into_iter()
                    .chain(self.maze.cells_marked(Mark::ExitKey))
                    .chain(exit);
                places
                    .try_for_each(|cell| write!(line, " {} {}", cell.row + 1, cell.column + 1))?;
            }
            Question::Exact { steps } => write!(line, " {} {steps}", grid.columns())?,
        }
        for row in 0..grid.rows() {
            writeln!(f, "{}", line.trim_end())?;
            line.clear();
            line.extend(
                (0..grid.columns())
                    .map(|column| Cell::new(row, column))
                    .map(|cell| match self.question {
                        Question::Key if grid.is_floor(cell) => "0 ",
                        Question::Key => "1 ",
                        _ if cell == start => "S",
                        _ if Some(cell) == exit => "D",
                        _ if grid.is_floor(cell) => ".",
                        _ => "X",
                    }),
            );
        }
        writeln!(f, "{}", line.trim_end())
    }
}

impl Problem {
    /// A whole file of `cases`, with this problem's case count or terminator.
    pub fn file(self, cases: &[Case]) -> String {
        let [opening, closing] = self.framing(cases.len() as u64);
        let body: String = cases.iter().map(Case::to_string).collect();
        opening + &body + &closing
    }

    /// What stands before and after the cases in a file of `count` cases.
    pub(crate) fn framing(self, count: u64) -> [String; 2] {
        match self {
            Self::Key => [format!("{count}\n"), String::new()],
            Self::Exact => [String::new(), "0 0 0\n".into()],
        }
    }
}

impl Question {
    /// The problem that asks it.
    pub fn problem(self) -> Problem {
        match self {
            Self::Key => Problem::Key,
            Self::Exact { .. } => Problem::Exact,
        }
    }

    /// The T of an exact-time case.
    pub fn steps(self) -> Option<u64> {
        match self {
            Self::Key => None,
            Self::Exact { steps } => Some(steps),
        }
    }
}
