//! A maze that a program wrote down: JSON, or a literal of Python or C.
//!
//! Either parser makes a [`Document`]. [`survey`] finds every table in it, and [`choose`] takes
//! the one that is the maze, or refuses to guess.

mod choose;
pub(super) mod document;
mod flat;
mod json;
mod keyed;
mod layers;
mod literal;
mod named_ends;
mod names;
mod scalars;
mod survey;
mod table;
#[cfg(test)]
mod tests;
pub(super) mod tiled;

use self::document::{Document, Source};
use crate::read::symbol::Symbol;
use crate::read::{Diagnostic, Hints, Reading};

const BRACKETS: [char; 3] = ['[', '{', '('];

/// `None` if the text is neither JSON nor a literal with a table.
pub(super) fn read(text: &str, job: &super::job::Job) -> Option<Result<Reading, Diagnostic>> {
    let text = &super::characters::tidied(text);
    let lines: Vec<_> = super::lines::lines(text).collect();
    let source = Source {
        text,
        lines: &lines,
    };
    tiled::read_xml(source, job.hints).or_else(|| read_source(source, job.hints))
}

/// Reads a `.npy` file.
pub(super) fn read_array(_bytes: &[u8], _job: &super::job::Job) -> Result<Reading, Diagnostic> {
    Err(Diagnostic::new(
        "save the array as text, with numpy's `savetxt`",
    ))
}

fn read_source(source: Source, hints: &Hints) -> Option<Result<Reading, Diagnostic>> {
    let text = source.text;
    // Quoted rows with no escapes are plain rows, and may have a title or a size line.
    if text.trim_start().starts_with('"')
        && text.contains('\\')
        && let Some(document) = json::parse(source)
    {
        return Some(read_document(&document, hints));
    }
    if !BRACKETS.iter().any(|&bracket| text.contains(bracket)) {
        return None;
    }
    let is_nested = has_nested_lists(source);
    if is_nested && let Some(document) = json::parse(source) {
        return Some(read_document(&document, hints));
    }
    if BRACKETS
        .iter()
        .any(|&bracket| hints.names(&Symbol::Char(bracket)))
    {
        return None;
    }
    if is_nested {
        return Some(literal::parse(source).and_then(|document| read_document(&document, hints)));
    }
    // A flat array with no size may still be laid out in rows, which are read as plain ones.
    let document = text.contains('=').then(|| literal::parse(source))?.ok()?;
    let survey = survey::of(&document, hints);
    let has_size = survey.tables.iter().any(table::Table::has_size);
    has_size.then(|| choose::read(survey, &document, hints))
}

fn read_document(document: &Document, hints: &Hints) -> Result<Reading, Diagnostic> {
    tiled::read_json(document, hints)
        .unwrap_or_else(|| choose::read(survey::of(document, hints), document, hints))
}

/// Whether a bracket opens on another, a string or a comment; or several lines are lists.
fn has_nested_lists(Source { text, lines }: Source) -> bool {
    let opens_table = |(at, _): (usize, &str)| {
        let rest = text[at + 1..].trim_start();
        rest.starts_with(['[', '{', '(', '"', '\'', '/'])
            || rest.starts_with("vec![")
            || rest.starts_with('#') && text[..at].trim_end().ends_with('=')
    };
    let mut lists = lines
        .iter()
        .filter(|line| line.text.trim_start().starts_with(['[', '{']) && line.text.contains(','));
    text.match_indices(BRACKETS).any(opens_table) || lists.nth(1).is_some()
}
