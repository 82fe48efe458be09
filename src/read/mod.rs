//! From bytes to mazes, queries and contest cases, however the file was saved or pasted.
//!
//! A text maze is read in three steps: find the grid, cut it into symbols, and give those meaning
//! through one legend. Each guess on the way is a named rule, which [`Reading::guesses`] lists with
//! its evidence. Where two readings remain, the file is refused with the [`Remedy`] that settles it.
//!
//! [`Maze`] implements [`FromStr`] with [`maze`] and no hints.

#[cfg(feature = "fronts")]
pub mod array;
pub mod contest;
mod decode;
pub(crate) mod diagnostic;
#[cfg(feature = "fronts")]
mod draft;
mod ends;
mod hints;
mod legend;
mod lines;
#[cfg(feature = "png")]
mod picture;
pub(crate) mod puzzle;
mod queries;
mod reading;
mod sheet;
mod symbol;
#[cfg(all(test, feature = "png"))]
mod tests;
mod text;

use std::io::Read;
use std::str::FromStr;

pub use self::diagnostic::{Diagnostic, Place, Remedy};
#[cfg(feature = "fronts")]
pub use self::draft::Draft;
pub use self::hints::{Hints, Units};
pub use self::legend::Legend;
#[cfg(feature = "png")]
pub use self::picture::Backdrop;
#[cfg(feature = "png")]
pub(crate) use self::picture::Raster;
pub use self::queries::Queries;
pub use self::reading::{Format, Reading};
use crate::Maze;

/// Enough to tell a picture by.
const SIGNATURE_BYTES: u64 = 18;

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
    let (mut reading, hints) = any_format(input, hints, text::read)?;
    ends::settle(&mut reading, &hints)?;
    Ok(reading)
}

/// The format of `input` if it is a picture, and all of `input` again.
fn picture_format(mut input: impl Read) -> Result<(Option<Format>, impl Read), Diagnostic> {
    let mut head = Vec::new();
    input
        .by_ref()
        .take(SIGNATURE_BYTES)
        .read_to_end(&mut head)
        .map_err(Diagnostic::unreadable)?;
    Ok((
        Format::of_picture(&head),
        std::io::Cursor::new(head).chain(input),
    ))
}

/// The grid and the marks of a picture or a text, and `hints` in terms of its cells.
fn any_format(
    input: impl Read,
    hints: &Hints,
    read_text: fn(&str, &Hints) -> Result<Reading, Diagnostic>,
) -> Result<(Reading, Hints), Diagnostic> {
    let (picture, input) = picture_format(input)?;
    let (reading, hints) = match picture {
        #[cfg(feature = "png")]
        Some(format) => picture::read(input, format, hints)?,
        #[cfg(not(feature = "png"))]
        Some(_) => {
            return Err(Diagnostic::new(
                "reading a picture needs the feature `png` or `images`",
            ));
        }
        None if hints.units != Units::default() => {
            return Err(Diagnostic::new(
                "only a picture has pixels and rooms to count, and this is text",
            ));
        }
        None => (read_text(&lines::read_text(input)?, hints)?, hints.clone()),
    };
    refuse_idle_hints(&reading, &hints)?;
    Ok((reading, hints))
}

/// Refuses a choice that the file does not offer.
fn refuse_idle_hints(reading: &Reading, hints: &Hints) -> Result<(), Diagnostic> {
    if hints.case.is_some_and(|case| case != 1) && reading.format != Format::Contest {
        return Err(Diagnostic::new(format!(
            "only a contest file has cases, and this is one {}",
            reading.format
        )));
    }
    if hints.layer.is_some() && !reading.took_layer {
        return Err(Diagnostic::new(format!(
            "this {} has no layers to choose from",
            reading.format
        )));
    }
    Ok(())
}

impl FromStr for Maze {
    type Err = Diagnostic;

    /// Reads a maze in any text format, passing over the warnings.
    fn from_str(text: &str) -> Result<Self, Diagnostic> {
        maze(text.as_bytes(), &Hints::default())?.into_maze()
    }
}
