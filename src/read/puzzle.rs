//! The grids of path puzzles. What a clue means is left to `crate::puzzle`.

use std::io::Read;

use super::file::{self, Wanted};
use super::hints::Genre;
use super::{Diagnostic, Hints, Reading, Remedy};
use crate::Options;

/// Reads a grid in any format of a maze, with the symbols of a puzzle. A reading that fails
/// `check` is neither returned nor offered.
pub(crate) fn read(
    input: impl Read,
    hints: &Hints,
    options: &Options,
    has_clues: bool,
    check: &dyn Fn(&Reading) -> Result<(), Diagnostic>,
) -> Result<Reading, Diagnostic> {
    if hints.legend.has_costs() || !hints.via.is_empty() {
        return Err(Diagnostic::new("a puzzle has no costs and no stops"));
    }
    if has_clues && (hints.from.is_some() || !hints.to.is_empty()) {
        return Err(Diagnostic::new(
            "the ends of this kind of puzzle are its numbers, and cannot be given apart",
        ));
    }
    let hints = Hints {
        genre: if has_clues {
            Genre::Clues
        } else {
            Genre::Cover
        },
        ..hints.clone()
    };
    let mut reading = file::read(input, &hints, options, Wanted::Puzzle(check)).into_only()?;
    if reading.format.is_picture() {
        let warning = how_a_picture_was_read(&reading);
        reading.warnings.push(warning);
    }
    Ok(reading)
}

/// A route is much the same whatever a picture's cells are taken to be, but a puzzle is not.
fn how_a_picture_was_read(reading: &Reading) -> Diagnostic {
    let exit = reading.marks().next().map_or(String::new(), |(exit, _)| {
        format!(", with an exit at {exit}")
    });
    let message = format!(
        "the picture is taken for {} rows of {} cells{exit}",
        reading.grid.rows(),
        reading.grid.columns()
    );
    Diagnostic::new(message).with_remedy(
        "if its walls are thin lines, count its rooms",
        Remedy::Units(super::Units::Rooms),
    )
}
