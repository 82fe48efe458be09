//! One maze, in whichever format its content shows.

mod contest_case;
mod ends;
mod legend;
mod lettered;
mod likeness;
mod literal;
mod margins;
mod moving_ai;
#[cfg(feature = "png")]
mod picture;
mod rows;
mod sheet;
#[cfg(all(test, feature = "png"))]
mod tests;
mod thin_walls;

use crate::read::Remedy;
use std::fmt;
use std::io::Read;
use std::str::FromStr;

use super::Diagnostic;
use super::contest::{Problem, Question};
use super::text::{Line, lines, read_text};
use crate::{Cell, Grid, Mark, Maze};

/// The formats that [`maze`] tells apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// One character a cell.
    Letters,
    /// 0 for floor and 1 for wall.
    Matrix,
    /// A drawing with `+--+` and `|` between the cells.
    ThinWalls,
    /// A picture. Reading it needs the feature `png`.
    Png,
    /// A Moving AI benchmark map.
    MovingAi,
    /// One case of a contest file.
    Contest,
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Letters => "letter grid",
            Self::Matrix => "0/1 matrix",
            Self::ThinWalls => "thin-wall drawing",
            Self::Png => "PNG image",
            Self::MovingAi => "Moving AI map",
            Self::Contest => "contest case",
        })
    }
}

/// What the caller knows better than the file.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Hints {
    wall: Option<String>,
    from: Option<Cell>,
    to: Vec<Cell>,
    via: Vec<Cell>,
    case: Option<u64>,
    problem: Option<Problem>,
}

impl Hints {
    /// The characters that are walls. Any other that is no mark is then floor.
    #[must_use]
    pub fn wall(self, characters: &str) -> Self {
        Self {
            wall: Some(characters.chars().map(super::decode::plain).collect()),
            ..self
        }
    }

    /// The start, in place of the file's.
    #[must_use]
    pub fn from(self, start: Cell) -> Self {
        Self {
            from: Some(start),
            ..self
        }
    }

    /// Adds an exit. Those given here replace the file's.
    #[must_use]
    pub fn to(mut self, exit: Cell) -> Self {
        self.to.push(exit);
        self
    }

    /// Adds a stop. Those given here replace the file's.
    #[must_use]
    pub fn via(mut self, stop: Cell) -> Self {
        self.via.push(stop);
        self
    }

    /// Which case of a contest file to read, from 1.
    #[must_use]
    pub fn case(self, number: u64) -> Self {
        Self {
            case: Some(number),
            ..self
        }
    }

    /// Reads the file as a contest file of this problem.
    #[must_use]
    pub fn problem(self, problem: Problem) -> Self {
        Self {
            problem: Some(problem),
            ..self
        }
    }

    fn refuse_wall(&self, format: Format) -> Result<(), Diagnostic> {
        match self.wall {
            Some(_) => Err(Diagnostic::new(format!(
                "the walls of a {format} cannot be named"
            ))),
            None => Ok(()),
        }
    }
}

/// A file's grid and marks, and how they were read.
#[derive(Clone, Debug)]
pub struct Reading {
    format: Format,
    grid: Grid,
    /// An error here matters only to a caller who wants more than the grid.
    start: Result<Cell, Diagnostic>,
    marks: Vec<(Cell, Mark)>,
    /// The cells beside a missing outer wall, in a format whose border is not made of cells.
    openings: Option<Vec<Cell>>,
    question: Option<Question>,
    legend: Vec<(String, String)>,
    warnings: Vec<Diagnostic>,
}

impl Reading {
    fn new(format: Format, grid: Grid) -> Self {
        let start =
            Err(Diagnostic::new("the maze has no start").with_remedy("give one", Remedy::Start));
        Self {
            format,
            grid,
            start,
            marks: Vec::new(),
            openings: None,
            question: None,
            legend: Vec::new(),
            warnings: Vec::new(),
        }
    }

    fn explain(&mut self, symbol: impl ToString, meaning: impl ToString) {
        self.legend.push((symbol.to_string(), meaning.to_string()));
    }

    /// The format that the content showed.
    pub fn format(&self) -> Format {
        self.format
    }

    /// The floor and walls, which a file has even if it has no start.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// Every mark with its cell.
    pub fn marks(&self) -> impl Iterator<Item = (Cell, Mark)> + '_ {
        self.marks.iter().copied()
    }

    /// What the file asks, if it is a contest case.
    pub fn question(&self) -> Option<Question> {
        self.question
    }

    /// Each thing in the file and what it was taken for, in words for people.
    pub fn legend(&self) -> impl Iterator<Item = (&str, &str)> {
        self.legend
            .iter()
            .map(|(symbol, meaning)| (symbol.as_str(), meaning.as_str()))
    }

    /// The guesses that could be mistakes.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }

    /// The maze.
    ///
    /// # Errors
    ///
    /// If it has no start, several, or nowhere to go.
    pub fn into_maze(self) -> Result<Maze, Diagnostic> {
        let maze = Maze::new(self.grid, self.start?)?;
        if self
            .marks
            .iter()
            .all(|(_, mark)| matches!(mark, Mark::Door(_)))
        {
            return Err(
                Diagnostic::new("the maze has no exit").with_remedy("give one", Remedy::Exit)
            );
        }
        Ok(self
            .marks
            .into_iter()
            .try_fold(maze, |maze, (cell, mark)| maze.with(cell, mark))?)
    }
}

/// Reads one maze in any [`Format`].
///
/// ```
/// use mazewise::Cell;
/// use mazewise::read::{self, Hints};
///
/// let hints = Hints::default().from(Cell::new(0, 0)).to(Cell::new(1, 2));
/// let maze = read::maze("[[0, 1, 0], [0, 0, 0]]".as_bytes(), &hints)?.into_maze()?;
/// assert_eq!(maze.grid().floor_count(), 5);
/// # Ok::<(), read::Diagnostic>(())
/// ```
///
/// # Errors
///
/// If the input cannot be read, is faulty, or is ambiguous; or if a hint does not fit it.
pub fn maze(mut input: impl Read, hints: &Hints) -> Result<Reading, Diagnostic> {
    let mut head = Vec::new();
    input
        .by_ref()
        .take(4)
        .read_to_end(&mut head)
        .map_err(Diagnostic::unreadable)?;
    let input = head.as_slice().chain(input);
    let mut reading = match &head[..] {
        #[cfg(feature = "png")]
        b"\x89PNG" => picture::read(input, hints)?,
        #[cfg(not(feature = "png"))]
        b"\x89PNG" => {
            return Err(Diagnostic::new(
                "reading a PNG image needs the feature `png`",
            ));
        }
        _ => of_text(&read_text(input)?, hints)?,
    };
    if hints.case.is_some_and(|case| case != 1) && reading.format != Format::Contest {
        return Err(Diagnostic::new(format!(
            "only a contest file has cases, and this is one {}",
            reading.format
        )));
    }
    ends::settle(&mut reading, hints)?;
    Ok(reading)
}

fn of_text(text: &str, hints: &Hints) -> Result<Reading, Diagnostic> {
    let lines: Vec<Line> = lines(text).collect();
    if lines.iter().all(|line| line.is_blank()) {
        return Err(Diagnostic::new("the input is empty"));
    }
    moving_ai::read(&lines, hints)
        .or_else(|| contest_case::read(text, &lines, hints))
        .or_else(|| literal::read(text, &lines, hints))
        .unwrap_or_else(|| margins::read(&lines, hints))
}

impl FromStr for Maze {
    type Err = Diagnostic;

    /// Reads a maze in any text format, passing over the warnings.
    fn from_str(text: &str) -> Result<Self, Diagnostic> {
        maze(text.as_bytes(), &Hints::default())?.into_maze()
    }
}
