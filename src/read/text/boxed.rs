//! Tables with a line between every two cells:
//!
//! ```text
//! +----+----+      | 1 |   |
//! |  1 |    |      |---|---|
//! +----+----+      |   | 3 |
//! ```
//!
//! As thin walls those lines would cut the grid apart, so they are only a frame. One line that is
//! missing makes the text a drawing of walls instead.

use super::labels;
use super::thin_walls::{is_bar, is_dash, is_post};
use crate::read::lines::{Line, filled};
use crate::read::sheet::Sheet;
use crate::read::{Diagnostic, Hints, Offer, Remedy, Setting};

/// `None` if the lines are no such table.
pub(super) fn cut<'a>(lines: &[Line<'a>], hints: &Hints) -> Option<Result<Sheet<'a>, Diagnostic>> {
    let lines = filled(lines);
    let bands: Vec<&[Line]> = lines
        .split(|&line| is_rule(line))
        .filter(|band| !band.is_empty())
        .collect();
    let columns = cells(*bands.first()?.first()?)?.count();
    let is_row = |&line: &Line| cells(line).is_some_and(|cells| cells.count() == columns);
    let mut rows = bands.concat();
    // A post with no bar under it marks a wall that is missing.
    let lacks_bar =
        |line: &Line| is_rule(*line) && line.text.matches(is_post).count() > columns + 1;
    let is_boxed = columns > 1 && rows.iter().all(is_row) && !lines.iter().any(lacks_bar);
    if !is_boxed && !is_ragged_table(&lines) {
        return None;
    }
    if let Some(line) = odd_line(&lines) {
        return Some(Err(Diagnostic::new(
            "the lines between the cells are of two kinds",
        )
        .at(line.place("unlike the others"))
        .with_help("if some are walls, draw only those")));
    }
    if hints.origin.is_none()
        && let Some(fault) = doubt_of_header(&lines)
    {
        return Some(Err(fault));
    }
    if has_tall_cells(&bands) {
        rows = bands.iter().map(|band| band[band.len() / 2]).collect();
    }
    let mut sheet = Sheet::default();
    for row in rows {
        for cell in cells(row)? {
            sheet.push_word(cell);
        }
        sheet.end_row(row);
    }
    Some(sheet.check_even(None).map(|()| sheet))
}

/// Whether they are a table as Markdown has it: no posts, and a rule only under the first row.
pub(super) fn is_markdown(lines: &[Line]) -> bool {
    let lines = filled(lines);
    let is_sound =
        |(index, &line): (usize, &Line)| cells(line).is_some() && (index < 2 || !is_rule(line));
    lines.iter().take(2).any(|&line| is_rule(line)) && lines.iter().enumerate().all(is_sound)
}

/// Markdown has no table without a header, so an empty one or labels are often put in.
fn doubt_of_header(lines: &[Line]) -> Option<Diagnostic> {
    let &[header, rule, ..] = lines else {
        return None;
    };
    let names = cells(header)?.collect::<Vec<_>>().join(" ");
    let has_labels = labels::header(Line::new(header.number, &names), true).is_some();
    if !is_markdown(lines) || !is_empty(header) && !has_labels {
        return None;
    }
    // Labels that begin with a gap stand over an index.
    let has_index = has_labels && cells(header)?.next() == Some("");
    let from = |line: Line, skipped: usize| Setting::Origin {
        line: line.number as usize,
        column: 1 + line
            .text
            .match_indices(is_bar)
            .nth(skipped)
            .map_or(0, |(at, _)| at),
    };
    let offers = [
        Offer::new([from(rule, usize::from(has_index))], "it is a header"),
        Offer::new([from(header, 0)], "it is a row"),
    ];
    let fault = Diagnostic::new("this line could be a row, or a header").at(header.place("a row?"));
    Some(
        fault
            .with_remedy("say where the grid is", Remedy::Origin)
            .offering(offers),
    )
}

/// The rows inside a box that has no lines within it.
pub(super) fn unframed<'a>(lines: &[Line<'a>]) -> Option<Vec<Line<'a>>> {
    let [top, rows @ .., bottom] = lines else {
        return None;
    };
    let row =
        |&line: &Line<'a>| Some(line.part(inside(line).filter(|inside| !inside.contains(is_bar))?));
    let is_side = |line: &Line| is_rule(*line) && line.text.matches(is_post).count() == 2;
    let is_box = rows.len() > 1 && is_side(top) && is_side(bottom);
    is_box.then(|| rows.iter().map(row).collect())?
}

/// With no posts it is no drawing, so rows of unequal length are a table's fault.
fn is_ragged_table(lines: &[Line]) -> bool {
    lines
        .iter()
        .all(|&line| cells(line).is_some() && !line.text.contains(is_post))
}

/// What stands between the outer bars, if the line begins and ends with one and has no posts.
fn inside<'a>(line: Line<'a>) -> Option<&'a str> {
    let inside = line
        .text
        .trim_start()
        .strip_prefix(is_bar)?
        .strip_suffix(is_bar)?;
    (!inside.contains(|symbol| symbol != 'o' && is_post(symbol))).then_some(inside)
}

fn cells<'a>(line: Line<'a>) -> Option<impl Iterator<Item = &'a str>> {
    Some(inside(line)?.split(is_bar).map(str::trim))
}

fn is_empty(line: Line) -> bool {
    cells(line).is_some_and(|mut cells| cells.all(str::is_empty))
}

fn is_stroke(symbol: char) -> bool {
    is_dash(symbol) || symbol == '='
}

/// A level line with no gap. In Markdown's, each cell is longer than `--`, which is an empty one.
fn is_rule(line: Line) -> bool {
    let is_dashes = |cell: &str| {
        cell.chars().count() > 2
            && cell
                .chars()
                .all(|symbol| is_stroke(symbol) || symbol == ':')
    };
    let mut symbols = line.text.trim_start().chars();
    match cells(line) {
        Some(mut cells) => cells.all(is_dashes),
        None => symbols.all(|symbol| is_stroke(symbol) || is_post(symbol) || is_bar(symbol)),
    }
}

/// A line that has both light and heavy strokes between its cells, or other bars than the first.
fn odd_line<'a>(lines: &[Line<'a>]) -> Option<Line<'a>> {
    let inner_bars = |line: Line<'a>| {
        let mut bars = line.text.matches(is_bar);
        bars.next_back();
        bars.skip(1)
    };
    let usual = lines.iter().flat_map(|&line| inner_bars(line)).next();
    lines.iter().copied().find(|&line| {
        let mut strokes = line.text.matches(is_stroke);
        let first = strokes.next();
        is_rule(line) && strokes.any(|stroke| Some(stroke) != first)
            || inner_bars(line).any(|bar| Some(bar) != usual)
    })
}

/// Whether each cell is several lines high, with what it holds on the middle one.
fn has_tall_cells(bands: &[&[Line]]) -> bool {
    let is_padded = |band: &&[Line]| {
        let mut lines = band.iter().enumerate();
        band.len() == bands[0].len()
            && lines.all(|(index, &line)| index == band.len() / 2 || is_empty(line))
    };
    bands.len() > 1 && bands.iter().all(is_padded)
}
