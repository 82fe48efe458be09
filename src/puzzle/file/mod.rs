//! A puzzle from a file, and as one.

#[cfg(test)]
mod tests;

use std::fmt;
use std::io::Read;

use rustc_hash::FxHashMap;

use super::{Kind, Puzzle, PuzzleError};
use crate::read::puzzle::{Numbered, Plain};
use crate::read::{self, Diagnostic, Hints, Reading, Remedy};
use crate::{Cell, Options};

/// A puzzle that [`Puzzle::read`] took from a file.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Parsed {
    /// The puzzle.
    pub puzzle: Puzzle,
    /// How the file was read, with the [warnings](Reading::warnings).
    pub reading: Reading,
}

impl Puzzle {
    /// Reads a puzzle of this kind: rows of cells, a table, a drawing, or lists. A fill or a loop
    /// may be in any format of a [maze](read::maze).
    ///
    /// ```
    /// use mazewise::puzzle::{Kind, Puzzle};
    ///
    /// let file = "1,0,0\n0,0,6";
    /// let puzzle = Puzzle::read(Kind::Numbrix, file.as_bytes(), &Default::default())?.puzzle;
    /// assert_eq!(puzzle.to_string(), "1 . .\n. . 6\n");
    /// # Ok::<(), mazewise::read::Diagnostic>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the input cannot be read, is faulty, or is ambiguous; or if a hint does not fit it.
    pub fn read(kind: Kind, input: impl Read, hints: &Hints) -> Result<Parsed, Diagnostic> {
        Self::read_within(kind, input, hints, &Options::unlimited())
    }

    /// As [`Self::read`], within the limits of `options`.
    ///
    /// # Errors
    ///
    /// As [`Self::read`], or if it [gave up](Diagnostic::gave_up).
    pub fn read_within(
        kind: Kind,
        input: impl Read,
        hints: &Hints,
        _options: &Options,
    ) -> Result<Parsed, Diagnostic> {
        match kind {
            Kind::Fill | Kind::Loop => of_plain(kind, read::puzzle::plain(input, hints)?),
            Kind::Zip | Kind::Numbrix => {
                read::puzzle::numbered(input, hints, |numbered| of_numbered(kind, numbered))
            }
        }
    }
}

/// A loop passes through the ends of a maze as through any other floor.
fn of_plain(kind: Kind, plain: Plain) -> Result<Parsed, Diagnostic> {
    let reading = plain.reading;
    let grid = reading.grid().clone();
    let puzzle = match plain.exits[..] {
        _ if kind == Kind::Loop => Puzzle::closed_loop(grid),
        [first, second, ..] => {
            let message = format!("a fill has at most one exit, not both {first} and {second}");
            return Err(Diagnostic::new(message).with_remedy("choose one", Remedy::Exit));
        }
        _ => Puzzle::fill(grid, plain.start?, plain.exits.first().copied()),
    };
    let puzzle = puzzle.map_err(Diagnostic::new)?;
    Ok(Parsed { puzzle, reading })
}

fn of_numbered(kind: Kind, numbered: Numbered) -> Result<Parsed, Diagnostic> {
    let grid = numbered.reading.grid().clone();
    let numbers = numbered.numbers.iter().copied();
    let puzzle = match kind {
        Kind::Zip => Puzzle::zip(grid, numbers),
        _ => Puzzle::numbrix(grid, numbers),
    };
    let puzzle = puzzle.map_err(|error| {
        let fault = Diagnostic::new(&error);
        match (&error, error.cell()) {
            (&PuzzleError::NumberTwice { first, cell, .. }, _) => {
                numbered.point(numbered.point(fault, cell, "again"), first, "first here")
            }
            (_, Some(cell)) => numbered.point(fault, cell, "here"),
            (_, None) => fault,
        }
    })?;
    let reading = numbered.reading;
    Ok(Parsed { puzzle, reading })
}

impl Puzzle {
    /// What is printed in each cell that holds a clue.
    pub(crate) fn clues(&self) -> FxHashMap<Cell, String> {
        let numbers = self
            .numbers()
            .map(|(cell, number)| (cell, number.to_string()));
        let ends = [(self.start(), "S"), (self.exit(), "E")]
            .into_iter()
            .filter_map(|(cell, letter)| Some((cell?, letter.to_owned())));
        match self.kind() {
            Kind::Fill => ends.collect(),
            _ => numbers.collect(),
        }
    }

    /// Writes the grid with `labels` in its cells, right-aligned.
    pub(crate) fn write_labelled(
        &self,
        out: &mut impl fmt::Write,
        labels: &FxHashMap<Cell, String>,
    ) -> fmt::Result {
        let is_spaced = matches!(self.kind(), Kind::Zip | Kind::Numbrix);
        let width = labels.values().map(String::len).max().unwrap_or(1);
        let label = |cell| labels.get(&cell).map(String::as_str);
        self.grid().write_text(out, width, is_spaced, label)
    }
}

/// The puzzle as a file for [`Puzzle::read`]: letters for a fill or a loop, spaced cells for
/// numbers, and a drawing if it has thin walls. Every line ends in a line feed.
impl fmt::Display for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write_labelled(f, &self.clues())
    }
}
