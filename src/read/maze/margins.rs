//! What surrounds the rows of a text maze: titles, a size line, and notes below.

use super::legend::is_usual_wall;
use super::likeness::Likeness;
use super::rows::Spacing;
use super::{Hints, Reading, rows, thin_walls};
use crate::Grid;
use crate::read::Diagnostic;
use crate::read::text::Line;

/// Reads the rows among `lines`, which are not all blank.
pub(super) fn read(lines: &[Line], hints: &Hints) -> Result<Reading, Diagnostic> {
    let likeness = Likeness::of(lines, hints);
    let is_row = |line: &Line| {
        !line.is_blank() && !likeness.is_prose(*line) && likeness.size(*line).is_none()
    };
    let (Some(first), Some(last)) = (
        lines.iter().position(is_row),
        lines.iter().rposition(is_row),
    ) else {
        let places = first_filled(lines).map(|line| line.place("no row of cells"));
        return Err(places
            .into_iter()
            .fold(Diagnostic::new("the input is not a maze"), Diagnostic::at));
    };
    let spacing = Spacing::of(&lines[first..=last], hints);
    let is_floor = |line: &&Line| line.is_blank() && spacing.is_floor_row(**line);
    let first = first - lines[..first].iter().rev().take_while(is_floor).count();
    let end = last + 1 + lines[last + 1..].iter().take_while(is_floor).count();
    let (above, body, below) = (&lines[..first], &lines[first..end], &lines[end..]);

    let mut reading =
        thin_walls::read(body, hints).unwrap_or_else(|| rows::read(body, spacing, hints))?;
    above
        .last()
        .into_iter()
        .chain(below.first())
        .try_for_each(|&line| refuse_hidden_row(line, &reading.grid))?;
    let skipped = [
        (
            title(above, &likeness, &reading.grid)?,
            "the text above the maze is taken for a title",
        ),
        (first_filled(below), "the text below the maze is ignored"),
    ];
    for (line, message) in skipped {
        reading
            .warnings
            .extend(line.map(|line| Diagnostic::new(message).at(line.place("skipped"))));
    }
    Ok(reading)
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
    let Some(row) = line
        .words()
        .map(|word| word.trim_matches('\''))
        .find(is_row)
    else {
        return Ok(());
    };
    Err(
        Diagnostic::new("this line has a row of the maze, and other text too")
            .at(line.place_of(row, "a row"))
            .with_help("put the other text on a line of its own"),
    )
}

/// The first line `above` the maze that is not its size. A wrong size right above it is an error.
fn title<'a>(
    above: &[Line<'a>],
    likeness: &Likeness,
    grid: &Grid,
) -> Result<Option<Line<'a>>, Diagnostic> {
    let (rows, columns, mut title) = (grid.rows() as u64, grid.columns() as u64, None);
    for (index, &line) in above
        .iter()
        .enumerate()
        .filter(|(_, line)| !line.is_blank())
    {
        match likeness.size(line).as_deref() {
            Some(&[side]) if side == rows || side == columns => {}
            Some(&[one, other, ..])
                if [(rows, columns), (columns, rows)].contains(&(one, other)) => {}
            Some(&[one, other]) if first_filled(&above[index + 1..]).is_none() => {
                let message = format!(
                    "the maze has {rows} rows and {columns} columns, but its size line says {one} by {other}"
                );
                return Err(Diagnostic::new(message)
                    .at(line.place("the size"))
                    .with_help("is a row missing?"));
            }
            _ => title = title.or(Some(line)),
        }
    }
    Ok(title)
}
