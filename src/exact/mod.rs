//! Self-avoiding paths: from the start to the exit, entering no cell twice.
//!
//! Deciding whether one has a given length is NP-complete, so an answer can be
//! [`Answer::Unknown`]; it is never wrong. A path through every floor cell is one of
//! [`floor_count`](crate::Grid::floor_count) less one steps.
//!
//! ```
//! use mazewise::{Maze, Options, exact};
//!
//! let maze: Maze = ".SD\n.X.\n...".parse()?;
//! let options = Options::default();
//! assert_eq!(exact::path(&maze, 7, &options)?.found().unwrap().to_string(), "LDDRRUU");
//! let no = exact::path(&maze, 5, &options)?;
//! assert_eq!(no.reason().unwrap().to_string(), "lengths here go 1, 7: never 5");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A path passes the maze's stops in order and each [`Mark::ExitKey`] in any order, and it obeys
//! the arrows. [`Paths`] also asks about loops, and about paths that end anywhere.

mod counting;
mod covers;
mod decide;
mod extremes;
mod listing;
mod paths;
mod question;
mod reasons;
mod reduce;
mod schedule;
mod techniques;
#[cfg(test)]
mod tests;

pub use self::counting::{Count, Counting};
pub(crate) use self::covers::some_cover;
use self::decide::Decision;
pub use self::extremes::{Lengths, Longest};
pub use self::paths::Paths;
use self::question::{Posed, ask};
use self::techniques::bitboard::{self, Attempt};
pub use crate::model::Finish;
use crate::{Answer, Cell, GaveUp, Grid, Mark, Maze, MazeError, Options, Path, Reason};

/// Whether a path exists, without the path or the reason.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[must_use]
pub enum Existence {
    /// A path was found and verified.
    Yes,
    /// There is provably none.
    No,
    /// The search stopped before it could tell.
    Unknown(GaveUp),
}

impl Existence {
    /// Whether a path exists.
    ///
    /// # Errors
    ///
    /// Why the search stopped, if that is undecided.
    pub fn decided(self) -> Result<bool, GaveUp> {
        match self {
            Self::Yes => Ok(true),
            Self::No => Ok(false),
            Self::Unknown(cause) => Err(cause),
        }
    }
}

/// The exit of a maze that has one, and nothing else.
fn lone_exit(maze: &Maze) -> Option<Cell> {
    let mut marks = maze.marks();
    match (marks.next(), marks.next()) {
        (Some((exit, Mark::Exit)), None) if maze.costs().is_none() => Some(exit),
        _ => None,
    }
}

/// The cells that are behind no bottleneck, for a picture. `None` if that is not quickly known.
pub(crate) fn usable_cells(maze: &Maze) -> Option<Grid> {
    let usable = |question: &Posed| {
        let mut cells = Grid::solid(maze.grid().rows(), maze.grid().columns());
        cells.set_floor(maze.start(), true);
        if question.least_steps > 0 {
            let region = question.region(u64::MAX)?;
            for id in region.ids() {
                cells.set_floor(region.cell(id), true);
            }
        }
        Ok(Answer::Found(cells))
    };
    ask(maze, Finish::Exit, &Options::default(), usable)
        .ok()?
        .found()
}

/// A path of exactly `steps` steps, or the reason why there is none.
///
/// # Errors
///
/// If the maze has doors or their keys, costs or portals, or other than one exit.
pub fn path(maze: &Maze, steps: u64, options: &Options) -> Result<Answer, MazeError> {
    Paths::new(maze).path(steps, options)
}

/// Whether there is a path of exactly `steps` steps. It is faster than
/// [`path`] because it does not look for a reason for a no.
///
/// # Errors
///
/// As [`path`].
pub fn exists(maze: &Maze, steps: u64, options: &Options) -> Result<Existence, MazeError> {
    let attempt = match lone_exit(maze) {
        Some(exit) => bitboard::search(maze, exit, steps),
        None => Attempt::Undecided,
    };
    let is_sound = |path: &Path| Paths::new(maze).include(path, steps);
    let answer = match attempt {
        Attempt::NoPath => return Ok(Existence::No),
        Attempt::Found(path) => Answer::Found(path),
        Attempt::Undecided => ask(maze, Finish::Exit, options, |question| {
            Ok(match decide::search(question, steps)? {
                Decision::Yes(path) => Answer::Found(path),
                Decision::No(_) => Answer::Impossible(Reason::SearchExhausted { steps }),
            })
        })?,
    };
    Ok(match answer.checked(is_sound) {
        Answer::Unknown { cause, .. } => Existence::Unknown(cause),
        Answer::Found(_) => Existence::Yes,
        Answer::Impossible(_) => Existence::No,
    })
}

/// The longest path. At a limit, the best so far and a bound on the longest.
///
/// # Errors
///
/// As [`path`].
pub fn longest(maze: &Maze, options: &Options) -> Result<Answer<Longest>, MazeError> {
    Paths::new(maze).longest(options)
}

/// Every length that a path can have. At a limit, those found and those still undecided.
///
/// # Errors
///
/// As [`path`].
pub fn lengths(maze: &Maze, options: &Options) -> Result<Answer<Lengths>, MazeError> {
    Paths::new(maze).lengths(options)
}

/// How many paths there are. None at all is [`Answer::Impossible`].
///
/// ```
/// use mazewise::exact::{self, Counting};
///
/// let count = exact::count(&"S..\n...\n..D".parse()?, Counting::default(), &Default::default())?;
/// assert_eq!(count.found().unwrap().to_string(), "12");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
///
/// As [`path`].
pub fn count(
    maze: &Maze,
    counting: Counting,
    options: &Options,
) -> Result<Answer<Count>, MazeError> {
    Paths::new(maze).count(counting, options)
}
