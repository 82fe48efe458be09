//! Grids that are drawn with lines: thin walls, a table with ruled cells, or a frame round plain rows.
//!
//! The lines themselves show where such a grid begins and ends, so there are no layouts to weigh.

use super::decide::{misfit, pass_over};
use super::page::{Page, RowWrapping};
use super::size_line::SizeLine;
use super::thin_walls::{self, is_bar, is_fence};
use super::{boxed, decide, postless};
use crate::read::hints::Genre;
use crate::read::job::Job;
use crate::read::legend::{self, Conventions};
use crate::read::lines::Line;
use crate::read::symbol::Symbol;
use crate::read::{Diagnostic, Hints, Reading};

/// `None` if the page is no drawing.
pub(super) fn read(page: &Page, job: &Job) -> Option<Result<Reading, Diagnostic>> {
    let hints = job.hints;
    if hints.wall.is_some()
        || "+-|"
            .chars()
            .any(|symbol| hints.names(&Symbol::Char(symbol)))
    {
        return None;
    }
    let has_bars = page
        .sampled_lines()
        .any(|line| thin_walls::has_bar(line.text));
    let redrawn = match has_bars.then(|| postless::redraw(page.lines)).flatten() {
        None => return read_posted(page, job),
        Some(Err(fault)) => return Some(Err(fault)),
        Some(Ok(redrawn)) => redrawn,
    };
    let mut lines = page.lines.to_vec();
    let posted = redrawn.lines.iter();
    lines.splice(
        redrawn.replaces,
        posted.map(|(number, text)| Line::new(*number, text)),
    );
    read_posted(&Page::new(&lines, page.enclosure, hints).ok()?, job)
}

fn read_posted(page: &Page, job: &Job) -> Option<Result<Reading, Diagnostic>> {
    let hints = job.hints;
    let column = hints.origin.map_or(0, |origin| origin.column);
    let is_drawn = |line: Line| {
        let line = line.after(column);
        is_fence(line) && line.text.trim_start().len() > 2
            || line.text.trim_start().starts_with(is_bar)
    };
    let first = page
        .sample
        .iter()
        .map(|sampled| sampled.index)
        .find(|&index| is_drawn(page.lines[index]))?;
    let last = (first..page.lines.len()).rfind(|&index| is_drawn(page.lines[index]))?;
    let lines: Vec<Line> = page.lines[first..=last]
        .iter()
        .map(|line| line.after(column))
        .collect();
    let outside = (0..first)
        .chain(last + 1..page.lines.len())
        .filter(|&index| !page.is_blank(index));
    let is_aside =
        |index: usize| page.has_prose(index) || !page.lines[index].text.contains(is_cell);
    // A plain grid may have a bar or an `o` at the beginning of a row.
    if outside.clone().filter(|&index| !is_aside(index)).count() > 2 {
        return None;
    }
    let reading = read_drawn(&lines, job)?;
    if let Some(index) = outside.clone().find(|&index| !is_aside(index)) {
        let fault = Diagnostic::new("this line is outside the drawing")
            .at(page.lines[index].place("outside"));
        return Some(Err(
            fault.with_help("put a mark in its cell, or in the gap in the wall")
        ));
    }
    let outside: Vec<Line> = outside.map(|index| page.lines[index]).collect();
    Some(reading.and_then(|reading| with_asides(reading, &outside, lines[0], job)))
}

fn is_cell(symbol: char) -> bool {
    symbol.is_alphabetic() && symbol != 'x' || "@^|".contains(symbol)
}

fn read_drawn(lines: &[Line], job: &Job) -> Option<Result<Reading, Diagnostic>> {
    // A maze whose cells are all walled in has no way, and is no table.
    if (job.hints.genre != Genre::Maze || boxed::is_markdown(lines))
        && let Some(sheet) = boxed::cut(lines, job.hints)
    {
        return Some(sheet.and_then(|sheet| {
            let mut reading = legend::interpret(&sheet, Conventions::Drawing, job)?;
            reading.guess("boxed", "a line parts every two cells, so none is a wall");
            Ok(reading)
        }));
    }
    let Some(rows) = boxed::unframed(lines) else {
        return thin_walls::read(lines, job);
    };
    let hints = Hints {
        origin: None,
        ..job.hints.clone()
    };
    Some(
        Page::new(&rows, RowWrapping::Listed, &hints).and_then(|page| {
            let mut reading = decide::read(&page, job)?;
            reading.guess("frame", "a line runs round the rows, and none between them");
            Ok(reading)
        }),
    )
}

fn with_asides(
    mut reading: Reading,
    outside: &[Line],
    first: Line,
    job: &Job,
) -> Result<Reading, Diagnostic> {
    let size = [reading.grid.rows(), reading.grid.columns()];
    let mut texts = Vec::new();
    for &line in outside {
        match SizeLine::of(line) {
            Some(said) if said.fits(size) => {
                reading.guess(
                    "size-line",
                    format!("line {} gives the size that the grid has", line.number),
                );
            }
            Some(SizeLine(said)) if said.len() > 1 && job.hints.size.is_none() => {
                job.doubt(misfit(line, size, &said))?
            }
            _ => texts.push(line),
        }
    }
    pass_over(&mut reading, &texts, first);
    Ok(reading)
}
