//! A maze that a program wrote down: JSON, a literal, an editor's map, or a numpy array.
//!
//! A file is parsed by its own grammar, from its own text, and only its cells are then tidied. JSON
//! and literals make a [`Document`]. [`survey`] finds every table in it, and [`choose`] takes the one
//! that is the maze, or refuses to guess.

mod array;
mod builder;
mod cells;
mod choose;
mod document;
mod editor;
mod fields;
mod flat;
mod json;
mod keyed;
mod layers;
mod literal;
mod named_ends;
mod names;
mod recognise;
mod survey;
mod table;
#[cfg(test)]
mod tests;
mod touch;

pub(super) use self::array::read as read_array;
use self::document::{Document, DocumentText};
use super::excerpt::clipped;
use super::job::Job;
use super::legend::{self, Conventions};
use super::sheet::Sheet;
use super::{Diagnostic, Reading, lines};

/// `None` if the text is a plain grid, whatever its title or its remarks hold.
pub(super) fn read(text: &str, job: &Job) -> Option<Result<Reading, Diagnostic>> {
    try_read(text, job).transpose()
}

fn try_read(text: &str, job: &Job) -> Result<Option<Reading>, Diagnostic> {
    recognise::refuse_robot_map(text)?;
    let is_xml = recognise::is_xml(text);
    if !is_xml && !recognise::may_hold_data(text) {
        return Ok(None);
    }
    let lines = lines::split(text, job)?;
    let source = DocumentText {
        text,
        lines: &lines,
    };
    if is_xml {
        return editor::read_xml(source, job).map(Some);
    }
    let Some(document) = recognise::document(source, job)? else {
        return Ok(None);
    };
    match editor::read(&document, job) {
        // A stored map may name its layer as a table of the document.
        Some(Err(fault)) if job.hints.waives_doubts => read_table(&document, job).or(Err(fault)),
        Some(reading) => reading,
        None => read_table(&document, job),
    }
    .map(Some)
}

fn read_table(document: &Document, job: &Job) -> Result<Reading, Diagnostic> {
    let survey = survey::of(document, job)?;
    let table = choose::table(&survey, document, job)?;
    let beside = fields::beside(table, &survey, document, job.hints);
    fields::check_walls(table, &beside, document, job)?;
    let mut reading = table.read(document, job)?;
    reading.took_layer = true;
    if job.hints.layer.is_none() && survey.tables.len() > 1 {
        reading.guess(
            "only-table",
            format!("no table but `{}` can be the maze", clipped(&table.path)),
        );
    }
    named_ends::heed(&beside, document, &mut reading, job)?;
    Ok(reading)
}

/// Gives meaning to a table whose every row and column is a part of the maze.
fn interpret(sheet: &Sheet, conventions: Conventions, job: &Job) -> Result<Reading, Diagnostic> {
    sheet.check_even(None)?;
    let [rows, columns] = [sheet.height(), sheet.width()];
    if job.hints.size.is_some_and(|size| size != [rows, columns]) {
        return Err(Diagnostic::new(format!(
            "the table has not the size that was given, but is {rows} by {columns}"
        )));
    }
    legend::interpret(sheet, conventions, job)
}
