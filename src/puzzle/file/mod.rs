//! A puzzle from a file, and as one.

#[cfg(test)]
mod tests;

use std::fmt;
use std::io::Read;

use rustc_hash::FxHashMap;

use super::{Kind, Puzzle, PuzzleError};
use crate::read::{self, Diagnostic, Hints, Place, Reading, Remedy};
use crate::{Cell, Mark, Options};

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
        options: &Options,
    ) -> Result<Parsed, Diagnostic> {
        let has_clues = matches!(kind, Kind::Zip | Kind::Numbrix);
        let build = |reading: &Reading| match has_clues {
            true => of_clues(kind, reading),
            false => of_floor(kind, reading),
        };
        let check = |reading: &Reading| build(reading).map(drop);
        let reading = read::puzzle::read(input, hints, options, has_clues, &check)?;
        Ok(Parsed {
            puzzle: build(&reading)?,
            reading,
        })
    }
}

/// A loop passes through the ends of a maze as through any other floor.
fn of_floor(kind: Kind, reading: &Reading) -> Result<Puzzle, Diagnostic> {
    if let Some((cell, mark)) = reading.marks().find(|&(_, mark)| mark != Mark::Exit) {
        let noun = mark.noun();
        let message = format!("this kind of puzzle has no {noun}s, and there is one at {cell}");
        return Err(Diagnostic::new(message));
    }
    let grid = reading.grid().clone();
    let exits: Vec<Cell> = reading.marks().map(|(cell, _)| cell).collect();
    let puzzle = match exits[..] {
        _ if kind == Kind::Loop => Puzzle::closed_loop(grid),
        [first, second, ..] => {
            let message = format!("a fill has at most one exit, not both {first} and {second}");
            return Err(Diagnostic::new(message).with_remedy("choose one", Remedy::Exit));
        }
        _ => Puzzle::fill(grid, reading.start()?, exits.first().copied()),
    };
    puzzle.map_err(Diagnostic::new)
}

fn of_clues(kind: Kind, reading: &Reading) -> Result<Puzzle, Diagnostic> {
    let grid = reading.grid().clone();
    let numbers = reading.clues.iter().map(|clue| (clue.cell, clue.number));
    let puzzle = match kind {
        Kind::Zip => Puzzle::zip(grid, numbers),
        _ => Puzzle::numbrix(grid, numbers),
    };
    let point = |fault: Diagnostic, cell: Cell, label: &str| {
        let clue = reading.clues.iter().find(|clue| clue.cell == cell);
        match clue.and_then(|clue| clue.place.clone()) {
            Some(place) => fault.at(Place {
                label: label.into(),
                ..place
            }),
            None => fault,
        }
    };
    puzzle.map_err(|error| {
        let fault = Diagnostic::new(&error);
        match (&error, error.cell()) {
            (&PuzzleError::NumberTwice { first, cell, .. }, _) => {
                point(point(fault, cell, "again"), first, "first here")
            }
            (_, Some(cell)) => point(fault, cell, "here"),
            (_, None) => fault,
        }
    })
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
