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

mod counting;
mod decide;
mod extremes;
mod question;
mod reasons;
mod reduce;
mod schedule;
mod techniques;
#[cfg(test)]
mod tests;

pub use self::counting::{Count, Counting};
use self::decide::Decision;
pub use self::extremes::{Lengths, Longest};
use self::question::{Question, ask, only_exit};
use self::techniques::bitboard::{self, Attempt};
use crate::{Answer, GaveUp, Grid, Maze, MazeError, Options, Path, Reason, verify};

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

/// Whether the verifier accepts `path`, as one of `steps` steps.
fn is_sound(maze: &Maze, path: &Path, steps: u64) -> bool {
    path.steps() == steps && verify::self_avoiding(maze, path).is_ok()
}

/// The cells that are behind no bottleneck, for a picture. `None` if that is not quickly known.
pub(crate) fn usable_cells(maze: &Maze) -> Option<Grid> {
    let usable = |question: &Question| {
        let mut cells = Grid::solid(maze.grid().rows(), maze.grid().columns());
        cells.set_floor(maze.start(), true);
        if question.shortest.steps() > 0 {
            let region = question.region(u64::MAX)?;
            for id in region.ids() {
                cells.set_floor(region.cell(id), true);
            }
        }
        Ok(Answer::Found(cells))
    };
    ask(maze, &Options::default(), usable).ok()?.found()
}

/// A path of exactly `steps` steps, or the reason why there is none.
///
/// # Errors
///
/// If the maze has keys, doors or stops, or other than one exit.
pub fn path(maze: &Maze, steps: u64, options: &Options) -> Result<Answer, MazeError> {
    let answer = ask(maze, options, |question| decide::answer(question, steps))?;
    Ok(answer.checked(|path| is_sound(maze, path, steps)))
}

/// Whether there is a path of exactly `steps` steps. It is faster than
/// [`path`] because it does not look for a reason for a no.
///
/// # Errors
///
/// As [`path`].
pub fn exists(maze: &Maze, steps: u64, options: &Options) -> Result<Existence, MazeError> {
    let answer = match bitboard::search(maze, only_exit(maze)?, steps) {
        Attempt::NoPath => return Ok(Existence::No),
        Attempt::Found(path) => Answer::Found(path),
        Attempt::Undecided => ask(maze, options, |question| {
            Ok(match decide::search(question, steps)? {
                Decision::Yes(path) => Answer::Found(path),
                Decision::No(_) => Answer::Impossible(Reason::SearchExhausted { steps }),
            })
        })?,
    };
    Ok(match answer.checked(|path| is_sound(maze, path, steps)) {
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
    let answer = ask(maze, options, |question| Ok(extremes::longest(question)))?;
    let is_final = matches!(answer, Answer::Found(_));
    Ok(answer.checked(|Longest { path, upper_bound }| {
        // A final answer must also reach its own bound.
        let steps = if is_final { *upper_bound } else { path.steps() };
        is_sound(maze, path, steps)
    }))
}

/// Every length that a path can have. At a limit, those found and those still undecided.
///
/// # Errors
///
/// As [`path`].
pub fn lengths(maze: &Maze, options: &Options) -> Result<Answer<Lengths>, MazeError> {
    ask(maze, options, |question| Ok(extremes::lengths(question)))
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
    ask(maze, options, |question| {
        counting::count(question, counting)
    })
}
