//! Mazes in text. Each format says "not mine" unless the content shows it; plain rows come last.

mod blanks;
mod contest_case;
mod fields;
pub(super) mod labels;
mod likeness;
pub(super) mod margins;
mod moving_ai;
mod numbering;
mod outline;
pub(super) mod puzzle;
#[cfg(test)]
mod round_trip;
pub(super) mod rows;
mod size_line;
mod spacing;
#[cfg(test)]
mod tests;
mod thin_walls;

use super::job::Job;
use super::lines::Line;
use super::structured::{self};
use super::{Diagnostic, Reading};

/// Reads the one grid among `lines`, which may have a title, a size line or labels round it.
#[expect(dead_code)]
pub(super) fn read_lines(lines: &[Line], job: &Job) -> Result<Reading, Diagnostic> {
    margins::read(lines, job.hints)
}

/// Reads rows that stood in quotation marks, so that every one is a row and every blank is meant.
#[expect(dead_code)]
pub(super) fn read_quoted(rows: &[Line], job: &Job) -> Result<Reading, Diagnostic> {
    rows::read_strings(rows, job.hints)
}

pub(super) fn read(text: &str, job: &Job) -> Result<Reading, Diagnostic> {
    let hints = job.hints;
    let tidy = super::characters::tidied(text);
    let lines = super::lines::split(&tidy, job)?;
    if lines.iter().all(|line| line.is_blank()) {
        return Err(Diagnostic::new("the input is empty"));
    }
    if let Some(origin) = hints.origin {
        if hints.problem.is_some() {
            return Err(Diagnostic::new(
                "a contest file is read from its header, and takes no origin",
            ));
        }
        return margins::read_from(origin, &lines, hints);
    }
    moving_ai::read(&lines, hints)
        .or_else(|| contest_case::read(&tidy, &lines, hints))
        .or_else(|| structured::read(text, job))
        .unwrap_or_else(|| margins::read(&lines, hints))
}
