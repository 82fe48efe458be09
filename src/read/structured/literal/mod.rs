//! The literals of Python, C and their like, alone or in a program; and JSON that is not strict.
//!
//! Nothing is run, so a table is read only if no code touches it:
//!
//! ```text
//! maze = np.array([[0, 1], [0, 10**9]]).T      data:    within a value
//! maze = other + [[0, 1], [0, 0]]              program: beside it
//! maze[0][1] = 1                               changes: in another statement
//! ```

mod beginning;
mod calls;
mod changes;
mod code;
mod data;
mod declared;
mod mention;
mod program;
pub(super) mod scalars;
#[cfg(test)]
mod tests;
mod tokens;
mod values;
mod wrapper;

use std::ops::Range;

use self::data::Parser;
use self::program::Program;
use super::builder::Builder;
use super::document::{Document, DocumentText};
use crate::read::Diagnostic;
use crate::read::job::Job;
use crate::read::lines::Line;

pub(super) struct ParsedLiteral<'a> {
    pub(super) document: Document<'a>,
    /// How many bytes of the text are values.
    pub(super) data_bytes: usize,
    /// How many stand outside those, and look like the rows of a plain grid.
    pub(super) drawn_bytes: usize,
}

/// `None` if a bracket is broken only in the title of a plain grid, or in a remark.
pub(super) fn parse<'a>(
    source: DocumentText<'a>,
    job: &Job,
) -> Result<Option<ParsedLiteral<'a>>, Diagnostic> {
    let drawn = drawn_rows(source, job)?;
    let mut program = Program::new(Parser::new(source, Builder::new(source, job)));
    if let Err(fault) = program.scan(&drawn) {
        let is_beside_grid =
            !drawn.is_empty() && program.assigned.is_none() && fault.gave_up().is_none();
        return if is_beside_grid { Ok(None) } else { Err(fault) };
    }
    let changes = program.changes(job)?;
    let Program {
        parser,
        values,
        spans,
        ..
    } = program;
    let is_data = |rows: &Range<usize>| {
        let after = spans.partition_point(|span| span.end <= rows.start);
        spans.get(after).is_some_and(|span| span.start < rows.end)
    };
    Ok(Some(ParsedLiteral {
        document: parser
            .builder
            .finish_with(values::gathered(values, &changes)),
        data_bytes: spans.iter().map(Range::len).sum(),
        drawn_bytes: drawn
            .iter()
            .filter(|rows| !is_data(rows))
            .map(Range::len)
            .sum(),
    }))
}

/// The stretches of two or more lines that have neither the words nor the signs of code.
fn drawn_rows(source: DocumentText, job: &Job) -> Result<Vec<Range<usize>>, Diagnostic> {
    let is_drawn = |line: &Line| {
        let bytes = line.text.as_bytes();
        let is_code = |byte: &u8| {
            matches!(
                byte,
                b'=' | b'(' | b')' | b'[' | b']' | b'{' | b'}' | b'"' | b'\'' | b'`'
            )
        };
        !line.text.is_empty()
            && !bytes.iter().any(is_code)
            && !bytes
                .windows(3)
                .any(|three| three.iter().all(u8::is_ascii_lowercase))
            && !line.text.contains("/*")
            && !line.text.contains(['［', '｛', '（'])
    };
    let mut stretches = Vec::new();
    let mut lines = source.lines.iter();
    while let Some(first) = lines.next() {
        job.work(first.text.len())?;
        if !is_drawn(first) {
            continue;
        }
        let mut last = None;
        for line in lines.by_ref().take_while(|line| is_drawn(line)) {
            job.work(line.text.len())?;
            last = Some(line);
        }
        stretches.extend(
            last.map(|last| source.offset(first.text)..source.offset(last.text) + last.text.len()),
        );
    }
    Ok(stretches)
}
