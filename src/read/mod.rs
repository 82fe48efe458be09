//! From bytes to mazes, queries and contest cases, however the file was saved or pasted.
//!
//! A text is cut into a table of symbols, and one legend gives those their meanings. At both steps
//! the readings that the file allows are listed and weighed. It is read only if the likely ones
//! agree; otherwise the refusal [offers](Diagnostic::offers) them.
//!
//! [`Maze`] implements [`FromStr`] with [`maze`] and no hints.

#[cfg(feature = "fronts")]
pub mod array;
#[cfg(feature = "png")]
mod backdrop;
mod characters;
mod contents;
pub mod contest;
pub(crate) mod diagnostic;
#[cfg(feature = "fronts")]
mod draft;
mod encoding;
mod ends;
pub(crate) mod excerpt;
mod file;
mod format;
mod given_path;
#[cfg(feature = "fronts")]
mod hint_list;
mod hints;
mod job;
mod legend;
mod lines;
mod meaning;
mod numerals;
mod offer;
#[cfg(feature = "png")]
mod picture;
pub(crate) mod puzzle;
mod queries;
mod reading;
mod sheet;
mod signature;
mod structured;
mod symbol;
#[cfg(all(test, feature = "png"))]
mod tests;
mod text;
mod tryout;
mod units;

use std::io::Read;
use std::str::FromStr;

#[cfg(feature = "png")]
pub use self::backdrop::{Backdrop, Spots};
pub use self::contents::{Contents, SymbolInUse};
pub use self::diagnostic::{Diagnostic, Place, Remedy};
#[cfg(feature = "fronts")]
pub use self::draft::Draft;
pub use self::encoding::Encoding;
pub use self::file::Mazes;
use self::file::Wanted;
pub use self::format::Format;
pub use self::given_path::{cells, moves};
#[cfg(feature = "fronts")]
pub use self::hint_list::{GridSize, HintList, TextOrigin};
pub use self::hints::Hints;
pub use self::meaning::Legend;
pub use self::offer::{Offer, Setting};
#[cfg(feature = "png")]
pub(crate) use self::picture::Raster;
pub use self::queries::Queries;
pub use self::reading::Reading;
pub use self::units::Units;
use crate::{Maze, Options};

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
pub fn maze(input: impl Read, hints: &Hints) -> Result<Reading, Diagnostic> {
    maze_within(input, hints, &Options::unlimited())
}

/// As [`maze`], within the limits of `options`.
///
/// # Errors
///
/// As [`maze`], or if it [gave up](Diagnostic::gave_up).
pub fn maze_within(
    input: impl Read,
    hints: &Hints,
    options: &Options,
) -> Result<Reading, Diagnostic> {
    file::read(input, hints, options, Wanted::Maze).into_only()
}

/// As [`maze_within`], but for every case of a file that has several, each under its size line.
pub fn mazes(input: impl Read, hints: &Hints, options: &Options) -> Mazes {
    file::read(input, hints, options, Wanted::Cases)
}

impl FromStr for Maze {
    type Err = Diagnostic;

    /// Reads a maze in any text format, passing over the warnings.
    fn from_str(text: &str) -> Result<Self, Diagnostic> {
        maze(text.as_bytes(), &Hints::default())?.into_maze()
    }
}

impl FromStr for Legend {
    type Err = Diagnostic;

    fn from_str(text: &str) -> Result<Self, Diagnostic> {
        Self::parse(text).map_err(Diagnostic::new)
    }
}
