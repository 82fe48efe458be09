//! Finds the grid: what surrounds its rows is a title, a size line, or a note below.

use std::ops::Range;

use super::likeness::Likeness;
use super::rows::{self, Known};
use super::size_line::{Size, misfit};
use super::{numbering, thin_walls};
use crate::Grid;
use crate::read::hints::Origin;
use crate::read::legend::is_usual_wall;
use crate::read::lines::{self, Line};
use crate::read::symbol::Symbol;
use crate::read::{Diagnostic, Hints, Reading};

/// Reads the rows among `lines`, which are not all blank.
pub(in crate::read) fn read(lines: &[Line], hints: &Hints) -> Result<Reading, Diagnostic> {
    let likeness = Likeness::of(lines, hints);
    let rows = row_range(lines, &likeness)?;
    if let Some(reading) = read_under_row_like_size(lines, rows.clone(), &likeness, hints) {
        return reading;
    }
    let rows = numbering::without_numbered_lines(lines, rows, hints)?;
    read_rows(lines, rows, &likeness, hints)
}

/// Reads the rows from `origin` on, with no guess about what lies above or to the left.
pub(super) fn read_from(
    origin: Origin,
    lines: &[Line],
    hints: &Hints,
) -> Result<Reading, Diagnostic> {
    let lines = lines.get(origin.line..).unwrap_or_default();
    let likeness = Likeness::of(lines, hints);
    let last = lines
        .iter()
        .rposition(|&line| likeness.is_row(line))
        .unwrap_or(0);
    if lines.iter().all(|line| line.is_blank()) {
        return Err(Diagnostic::new(format!(
            "the input has no maze from line {} on",
            origin.line + 1
        )));
    }
    let end = last + 1 + rows::floor_rows(&lines[..=last], lines[last + 1..].iter(), hints);
    let known = Known {
        first_column: Some(origin.column),
        ..Known::default()
    };
    let mut reading = read_body(&lines[..end], &known, hints)?;
    note_text_below(&mut reading, &lines[end..]);
    Ok(reading)
}

/// From the first line that is like a row to the last.
fn row_range(lines: &[Line], likeness: &Likeness) -> Result<Range<usize>, Diagnostic> {
    let is_row = |line: &Line| likeness.is_row(*line);
    match (
        lines.iter().position(is_row),
        lines.iter().rposition(is_row),
        first_filled(lines),
    ) {
        (Some(first), Some(last), _) => Ok(first..last + 1),
        (.., Some(line)) => {
            Err(Diagnostic::new("the input is not a maze").at(line.place("no row of cells")))
        }
        _ => Err(Diagnostic::new("the input is empty")),
    }
}

/// `3 4` may be as wide as the rows under it. It is their size all the same if it fits them, unless
/// its numbers may well be cells.
fn read_under_row_like_size(
    lines: &[Line],
    rows: Range<usize>,
    likeness: &Likeness,
    hints: &Hints,
) -> Option<Result<Reading, Diagnostic>> {
    let line = lines[rows.start];
    let size = Size::of(line).filter(|size| size.0.iter().any(|&number| number > 1))?;
    let first = (rows.start + 1..rows.end).find(|&index| !lines[index].is_blank())?;
    let rest = &lines[first..rows.end];
    let has_digits = |line: &Line| line.text.contains(|symbol: char| symbol.is_ascii_digit());
    let reading = match read_rows(lines, first..rows.end, likeness, hints) {
        Ok(reading) if size.fits(&reading.grid) => reading,
        // It counts the rows rightly, and they are no table of numbers.
        _ if size.columns_beside(rows.len() - 1).is_some() && !rest.iter().all(has_digits) => {
            return Some(Err(numbering::row_or_not(
                line,
                "a size that does not fit the maze",
            )));
        }
        _ => return None,
    };
    let is_named = |&number: &u64| hints.names(&Symbol::number(number as f64));
    let is_cell = |number: &u64| {
        is_named(number)
            || reading
                .legend()
                .any(|(symbol, _)| symbol == number.to_string())
    };
    let is_as_long = size.0.len() == reading.grid.columns()
        || line.text.trim_start().len() == reading.grid.columns();
    let may_be_stops = size.0 == [1, 2] || size.0 == [2, 1];
    match size.0.len() {
        // One number fits too easily, so it is a size only where no row could be all digits.
        1 if rest.iter().any(has_digits) => None,
        3 if is_as_long && size.0.iter().all(is_named) => None,
        2.. if may_be_stops || is_as_long && size.0.iter().all(is_cell) => {
            Some(Err(numbering::row_or_not(line, "the maze's size")))
        }
        _ => Some(Ok(reading)),
    }
}

fn read_rows(
    lines: &[Line],
    rows: Range<usize>,
    likeness: &Likeness,
    hints: &Hints,
) -> Result<Reading, Diagnostic> {
    let filled = &lines[rows.clone()];
    let first = rows.start - rows::floor_rows(filled, lines[..rows.start].iter().rev(), hints);
    let end = rows.end + rows::floor_rows(filled, lines[rows.end..].iter(), hints);
    let above = &lines[..first];
    let body = &lines[first..end];
    let below = &lines[end..];

    let size_line = above.iter().rfind(|line| !line.is_blank());
    let known = Known {
        size: size_line.and_then(|&line| Size::of(line)),
        ..Known::default()
    };
    let mut reading = read_body(body, &known, hints)?;
    for &line in above.last().into_iter().chain(below.first()) {
        refuse_hidden_row(line, &reading.grid)?;
    }
    note_text_above(&mut reading, above, likeness)?;
    note_text_below(&mut reading, below);
    Ok(reading)
}

fn read_body(body: &[Line], known: &Known, hints: &Hints) -> Result<Reading, Diagnostic> {
    let drawn: Vec<Line> = body
        .iter()
        .map(|line| line.after(known.first_column.unwrap_or(0)))
        .collect();
    thin_walls::read(&drawn, hints).unwrap_or_else(|| rows::read(body, known, hints))
}

fn first_filled<'a>(lines: &[Line<'a>]) -> Option<Line<'a>> {
    lines.iter().copied().find(|line| !line.is_blank())
}

/// Skipping a line beside the maze must not lose a row that shares it with other text.
fn refuse_hidden_row(line: Line, grid: &Grid) -> Result<(), Diagnostic> {
    let is_cell = |symbol: char| is_usual_wall(symbol) || ".X@^SEDGK".contains(symbol);
    let is_row = |word: &&str| {
        word.len() > 2
            && word.chars().count() == grid.columns()
            && word.chars().all(is_cell)
            && word.contains(['.', '#'])
    };
    match line
        .words()
        .map(|word| word.trim_matches('\''))
        .find(is_row)
    {
        Some(row) => Err(
            Diagnostic::new("this line has a row of the maze, and other text too")
                .at(line.place_of(row, "a row"))
                .with_help("put the other text on a line of its own"),
        ),
        None => Ok(()),
    }
}

/// A line above the maze is its size or a title. A wrong size right above it is an error.
fn note_text_above(
    reading: &mut Reading,
    above: &[Line],
    likeness: &Likeness,
) -> Result<(), Diagnostic> {
    let filled = lines::filled(above);
    let mut title = None;
    for (index, &line) in filled.iter().enumerate() {
        let is_last = index + 1 == filled.len();
        if Size::of(line).is_some_and(|size| size.fits(&reading.grid)) {
            reading.guess(
                "size-line",
                format!("line {} gives the size that the maze has", line.number),
            );
        } else if let Some(Size(numbers)) = likeness.size(line)
            && let [one, other] = numbers[..]
            && is_last
        {
            let found = [reading.grid.rows(), reading.grid.columns()];
            return Err(misfit(line, "maze", found, [one, other]));
        } else {
            title = title.or(Some(line));
        }
    }
    if let Some(line) = title {
        reading.guess(
            "title",
            format!("line {} is unlike the rows below it", line.number),
        );
        reading.warnings.push(
            Diagnostic::new("the text above the maze is taken for a title")
                .at(line.place("skipped")),
        );
    }
    Ok(())
}

fn note_text_below(reading: &mut Reading, below: &[Line]) {
    if let Some(line) = first_filled(below) {
        reading.guess(
            "note",
            format!("line {} is unlike the rows above it", line.number),
        );
        reading
            .warnings
            .push(Diagnostic::new("the text below the maze is ignored").at(line.place("skipped")));
    }
}
