//! Grids in plain text.
//!
//! A text is first offered to the formats that have a grammar of their own. What is left is rows of
//! cells, with perhaps a title, a size line or labels round them, and is read without a guess:
//!
//! 1. [`candidates`] lists each [`Layout`](layout::Layout) that a sample of the text allows.
//! 2. [`weigh`] gives each one score: how many bits of the text it leaves unexplained.
//! 3. [`decide`] reads the text if the layouts near the best all have the same cells, and
//!    otherwise refuses it and offers them.

mod boxed;
mod candidates;
mod cases;
mod contest_case;
mod cut;
mod decide;
mod drawing;
mod labels;
mod layout;
mod likeness;
mod moving_ai;
mod outline;
mod page;
mod postless;
mod prose;
#[cfg(test)]
mod round_trip;
mod size_line;
mod specimen;
#[cfg(test)]
mod tests;
mod thin_walls;
mod weigh;

use self::page::{Page, RowWrapping};
use super::characters::tidied;
use super::hints::Genre;
use super::job::Job;
use super::lines::{self, Line};
use super::{Diagnostic, Hints, Reading};

/// Hands `take` the maze of `text`; or each of its cases, if the caller `takes_several`.
pub(super) fn read(
    text: &str,
    job: &Job,
    takes_several: bool,
    mut take: impl FnMut(Reading) -> Result<(), Diagnostic>,
) -> Result<(), Diagnostic> {
    let hints = job.hints;
    let is_plain = hints.origin.is_some();
    if is_plain && hints.problem.is_some() {
        return Err(Diagnostic::new(
            "a contest file is read from its header, and takes no origin",
        ));
    }
    let text = tidied(text);
    let lines = lines::split(&text, job)?;
    if lines.iter().all(|line| line.is_blank()) {
        return Err(Diagnostic::new("the input is empty"));
    }
    if !is_plain && hints.genre != Genre::Clues {
        let own_format =
            moving_ai::read(&lines, job).or_else(|| contest_case::read(&text, &lines, hints));
        if let Some(reading) = own_format {
            return take(reading?);
        }
    }
    match cases::find(&lines).filter(|_| !is_plain && hints.size.is_none()) {
        Some(cases) => cases.read(job, takes_several, take),
        None => take(read_lines(&lines, job)?),
    }
}

/// Reads the one grid among `lines`, which may have a title, a size line or labels round it.
pub(super) fn read_lines(lines: &[Line], job: &Job) -> Result<Reading, Diagnostic> {
    read_with(lines, job.hints, job)
}

/// The same, with `hints` that say more of the layout than those of `job`.
fn read_with(lines: &[Line], hints: &Hints, job: &Job) -> Result<Reading, Diagnostic> {
    let quoted = lines
        .iter()
        .filter(|line| line.unquoted().is_some())
        .count();
    if 2 * quoted <= lines.iter().filter(|line| !line.is_blank()).count() {
        return read_page(&Page::new(lines, RowWrapping::Loose, hints)?, job);
    }
    let insides: Vec<Line> = lines
        .iter()
        .map(|line| line.unquoted().unwrap_or(*line))
        .collect();
    read_page(&Page::new(&insides, RowWrapping::Quoted, hints)?, job)
}

/// Reads rows that stood in quotation marks, so that every one is a row and every blank is meant.
pub(super) fn read_quoted(rows: &[Line], job: &Job) -> Result<Reading, Diagnostic> {
    read_page(&Page::new(rows, RowWrapping::Listed, job.hints)?, job)
}

fn read_page(page: &Page, job: &Job) -> Result<Reading, Diagnostic> {
    drawing::read(page, job).unwrap_or_else(|| decide::read(page, job))
}
