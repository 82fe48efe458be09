//! Cuts plain rows into cells: at commas, semicolons or tabs, else at blanks, else one character
//! each.

use super::frame::{Frame, has_cells};
use super::labels;
use super::symbols::Spelling;
use crate::read::lines::Line;
use crate::read::sheet::Sheet;
use crate::read::symbol::Symbol;
use crate::read::text::fields;
use crate::read::text::numbering::row_or_not;
use crate::read::text::rows::{Notes, cut_words};
use crate::read::{Diagnostic, Hints};

/// The cells in `frame`, in rows of one length.
pub(super) fn rows<'a>(
    frame: &Frame<'_, 'a>,
    hints: &Hints,
    notes: &mut Notes,
) -> Result<Sheet<'a>, Diagnostic> {
    let whole = cut(frame.lines, hints);
    if frame.size.is_some() {
        let rest = cut(&frame.lines[1..], hints);
        let is_measured = rest.as_ref().is_ok_and(|rest| frame.measures(rest));
        match &whole {
            Ok(_) if !is_measured || rest.as_ref().is_ok_and(has_number_beyond_it) => {}
            Ok(whole) if may_be_clues(whole) => {
                return Err(row_or_not(frame.lines[0], "the puzzle's size"));
            }
            _ => {
                let rest = rest?;
                frame.check_size(&rest, notes)?;
                return Ok(rest);
            }
        }
    }
    let mut sheet = whole?;
    if hints.origin.is_none() {
        labels::skip(&mut sheet, notes)?;
        refuse_empty_margin(&sheet)?;
    }
    Ok(sheet)
}

/// `1 2` is not the size of the row `4 3`.
fn has_number_beyond_it(sheet: &Sheet) -> bool {
    let cells = (sheet.height() * sheet.width()) as u64;
    sheet
        .symbols()
        .iter()
        .any(|(_, symbol)| symbol.as_count() > Some(cells))
}

/// A first row of `9,9,,,` cannot be clues, since a number is given once.
fn may_be_clues(sheet: &Sheet) -> bool {
    let mut numbers = sheet
        .row_symbols(0)
        .filter(|cell| cell.as_count().is_some());
    numbers.next() != numbers.next()
}

/// The cells of `lines`, which hold no size line, in rows of one length.
pub(super) fn cut<'a>(lines: &[Line<'a>], hints: &Hints) -> Result<Sheet<'a>, Diagnostic> {
    let first_column = hints.origin.map_or(0, |origin| origin.column);
    let lines: Vec<Line> = lines
        .iter()
        .map(|line| line.unquoted().unwrap_or(*line))
        .collect();
    let separator = separator(&lines);
    let is_spelled_floor = |word| match Spelling::of(&Symbol::parse(word), hints) {
        Some(Spelling::Empty(character)) => character != Some(' '),
        _ => false,
    };
    let has_empty_fields_for_floor = separator.is_some()
        && !lines
            .iter()
            .flat_map(|line| line.words())
            .any(is_spelled_floor);
    let is_row = |line: &Line| !line.is_blank() || has_empty_fields_for_floor && has_cells(*line);
    let rows: Vec<Line> = lines.iter().copied().filter(is_row).collect();
    let sheet = match separator {
        Some(separator) => {
            let mut sheet = fields::cut(&rows, separator)?;
            sheet.crop(first_column..usize::MAX);
            if !has_empty_fields_for_floor {
                fields::drop_empty_margins(&mut sheet);
            }
            sheet
        }
        None => {
            let rows: Vec<Line> = rows.iter().map(|row| row.after(first_column)).collect();
            cut_at_blanks(&rows)?
        }
    };
    if sheet.height() != sheet.width() {
        refuse_gap(&lines, is_row)?;
    }
    sheet.check_even(None)?;
    Ok(sheet)
}

/// Tabs are mere blanks if spaces set cells apart too, or if they only stand round a row.
fn separator(lines: &[Line]) -> Option<u8> {
    let is_used = |separator: &u8| {
        let mut texts = lines.iter().map(|line| line.text);
        texts.any(|text| text.as_bytes().contains(separator))
    };
    let fields = || lines.iter().flat_map(|line| line.fields()).map(str::trim);
    let has_tabs = lines.iter().any(|line| line.untrimmed.contains('\t'));
    let is_cell = |field: &str| !field.contains(' ');
    let is_padded_row = |line: &Line| {
        let text = line.text.trim_start();
        let is_one_word = !text.contains('\t') && text.chars().count() > 1;
        is_one_word && !text.bytes().all(|byte| byte.is_ascii_digit())
    };
    let has_tabbed_cells = has_tabs && fields().all(is_cell) && !lines.iter().any(is_padded_row);
    let marks = b",;".iter().copied().find(is_used);
    marks.or(has_tabbed_cells.then_some(b'\t'))
}

/// Unless one parts every two rows, a blank line may part two puzzles, or be a trimmed row.
fn refuse_gap(lines: &[Line], is_row: impl Fn(&Line) -> bool) -> Result<(), Diagnostic> {
    let mut runs = lines
        .split(|line| !is_row(line))
        .filter(|run| !run.is_empty());
    let is_double_spaced = lines.windows(2).all(|pair| !pair.iter().all(&is_row));
    match runs.nth(1) {
        Some([row, ..]) if !is_double_spaced => Err(Diagnostic::new(
            "a blank line parts this row from those above",
        )
        .at(row.place("after a blank line"))
        .with_help("a file holds one puzzle, with a symbol or a field for every cell")),
        _ => Ok(()),
    }
}

fn cut_at_blanks<'a>(rows: &[Line<'a>]) -> Result<Sheet<'a>, Diagnostic> {
    refuse_blank_cells(rows)?;
    let is_spaced = rows.iter().any(|row| row.words().nth(1).is_some());
    let is_right_aligned_column = rows
        .windows(2)
        .all(|pair| pair[0].text.len() == pair[1].text.len())
        && rows
            .windows(2)
            .any(|pair| pair[0].indentation() != pair[1].indentation());
    if is_spaced || is_right_aligned_column {
        return Ok(cut_words(rows, Sheet::push_word));
    }
    refuse_joined_digits(rows)?;
    Ok(cut_words(rows, Sheet::push_all))
}

/// Where there is nothing but numbers, and the rows end far apart, blanks stand for cells.
fn refuse_blank_cells(rows: &[Line]) -> Result<(), Diagnostic> {
    let words = rows.iter().flat_map(|row| row.words());
    let is_clue = |word: &str| word.parse::<u64>().is_ok_and(|number| number > 0);
    let widest = words.clone().map(str::len).max().unwrap_or(0);
    let Some(shortest) = rows.iter().min_by_key(|row| row.text.len()) else {
        return Ok(());
    };
    let is_ragged = rows
        .iter()
        .any(|row| row.text.len() >= shortest.text.len() + widest);
    let is_padded = rows
        .iter()
        .any(|row| row.text.contains("  ") && !row.text.contains('\t'));
    if is_ragged && is_padded && words.into_iter().all(is_clue) {
        return Err(
            Diagnostic::new("blanks alone do not say how many cells are empty")
                .at(shortest.place("this row ends early"))
                .with_help("write `.` for each empty cell"),
        );
    }
    Ok(())
}

/// `.12.` is four cells or three. The other rows settle it, unless each has as many such digits.
fn refuse_joined_digits(rows: &[Line]) -> Result<(), Diagnostic> {
    let joins = |row: &Line| {
        let pairs = row.text.as_bytes().windows(2);
        pairs
            .filter(|pair| pair.iter().all(u8::is_ascii_digit))
            .count()
    };
    let is_only_digits = |row: &Line| {
        row.text
            .trim_start()
            .bytes()
            .all(|byte| byte.is_ascii_digit())
    };
    match rows.first() {
        Some(first)
            if joins(first) > 0
                && rows.iter().all(|row| joins(row) == joins(first))
                && !rows.iter().all(is_only_digits) =>
        {
            Err(
                Diagnostic::new("digits side by side could be one number or several")
                    .at(first.place("in this row"))
                    .with_help("put blanks between the cells"),
            )
        }
        _ => Ok(()),
    }
}

/// Where an empty field is a cell, so is one after a comma that ends each line. Most puzzles are
/// square, so an empty edge that keeps one from being square is in doubt.
fn refuse_empty_margin(sheet: &Sheet) -> Result<(), Diagnostic> {
    let is_empty = |cell: Symbol| cell == Symbol::SPACE;
    let rows = || (0..sheet.height()).map(|row| sheet.row_symbols(row));
    let edge = if sheet.width() > sheet.height() {
        let is_first = rows().all(|mut row| row.next().is_some_and(is_empty));
        let is_last = rows().all(|mut row| row.next_back().is_some_and(is_empty));
        (is_first || is_last).then_some("column")
    } else if sheet.height() > sheet.width() {
        let mut edges = [0, sheet.height() - 1].into_iter();
        edges
            .any(|row| sheet.row_symbols(row).all(is_empty))
            .then_some("row")
    } else {
        None
    };
    match edge.zip((sheet.height() > 0).then(|| sheet.line(0)).flatten()) {
        Some((edge, line)) => Err(Diagnostic::new(format!(
            "the empty {edge} at the edge could be cells, or a margin"
        ))
        .at(line.place("the first row"))
        .with_help(format!(
            "remove it if it is a margin; else put the size line `{} {}` above the rows",
            sheet.height(),
            sheet.width()
        ))),
        None => Ok(()),
    }
}
