//! The grids of path puzzles. What a clue means is left to `crate::puzzle`.

use std::io::Read;

use super::sheet::Sheet;
use super::{Diagnostic, Hints, Reading, Remedy, ends, lines, text};
use crate::{Cell, Mark};

/// A grid with numbers in some of its cells.
pub(crate) struct Numbered<'a> {
    pub(crate) reading: Reading,
    /// In reading order.
    pub(crate) numbers: Vec<(Cell, u64)>,
    pub(super) sheet: Sheet<'a>,
}

impl Numbered<'_> {
    /// `fault`, pointing at where `cell` stands in the input.
    pub(crate) fn point(&self, fault: Diagnostic, cell: Cell, label: &str) -> Diagnostic {
        self.sheet.point(fault, cell, label)
    }
}

/// Reads a grid of numbers, and hands it to `build` while a fault can still be given its place.
pub(crate) fn numbered<T>(
    input: impl Read,
    hints: &Hints,
    build: impl FnOnce(Numbered) -> Result<T, Diagnostic>,
) -> Result<T, Diagnostic> {
    refuse_other_rules(hints)?;
    if hints.from.is_some() || !hints.to.is_empty() {
        return Err(Diagnostic::new(
            "the ends of this kind of puzzle are its numbers, and cannot be given apart",
        ));
    }
    let options = crate::Options::unlimited();
    let budget = crate::budget::Budget::new(&options);
    let (head, input) = super::file::peek(input)?;
    if super::Format::of_picture(&head).is_some() {
        return Err(Diagnostic::new("numbers cannot be read from a picture")
            .with_help("type the rows, with `.` for an empty cell"));
    }
    text::puzzle::read_numbered(
        &super::characters::tidied(&lines::read_text(
            input,
            &super::job::Job::new(hints, &budget)?,
        )?),
        hints,
        |numbered| {
            super::file::refuse_idle_hints(&numbered.reading, hints)?;
            build(numbered)
        },
    )
}

/// Floor and walls, and the ends if any are marked.
pub(crate) struct Plain {
    pub(crate) reading: Reading,
    pub(crate) start: Result<Cell, Diagnostic>,
    pub(crate) exits: Vec<Cell>,
}

/// Reads a grid in any format of a maze. In text, a gap in the border is no end: it is floor to be
/// covered like any other.
pub(crate) fn plain(input: impl Read, hints: &Hints) -> Result<Plain, Diagnostic> {
    refuse_other_rules(hints)?;
    let options = crate::Options::unlimited();
    let budget = crate::budget::Budget::new(&options);
    let (head, input) = super::file::peek(input)?;
    let (mut reading, hints) = match super::Format::of_picture(&head) {
        Some(format) => super::file::read_picture(input, format, hints)?,
        None => (
            text::puzzle::read_plain(
                &lines::read_text(input, &super::job::Job::new(hints, &budget)?)?,
                hints,
                &budget,
            )?,
            hints.clone(),
        ),
    };
    ends::take_given(&mut reading, &hints)?;
    ends::wall_off_the_outside(&mut reading);
    if let Some((cell, mark)) = reading.marks().find(|&(_, mark)| mark != Mark::Exit) {
        let noun = mark.noun();
        return Err(Diagnostic::new(format!(
            "this kind of puzzle has no {noun}s, and there is one at {cell}"
        )));
    }
    let exits: Vec<Cell> = reading.marks().map(|(cell, _)| cell).collect();
    if reading.format.is_picture() {
        let warning = how_a_picture_was_read(&reading, &exits);
        reading.warnings.push(warning);
    }
    Ok(Plain {
        start: reading.start.clone(),
        exits,
        reading,
    })
}

fn refuse_other_rules(hints: &Hints) -> Result<(), Diagnostic> {
    if hints.legend.has_costs() || !hints.via.is_empty() {
        return Err(Diagnostic::new("a puzzle has no costs and no stops"));
    }
    Ok(())
}

/// A route is much the same whatever a picture's cells are taken to be, but a puzzle is not.
fn how_a_picture_was_read(reading: &Reading, exits: &[Cell]) -> Diagnostic {
    let exit = exits
        .first()
        .map_or(String::new(), |exit| format!(", with an exit at {exit}"));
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
