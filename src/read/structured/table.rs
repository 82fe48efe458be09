//! One table of a document: how much it looks like a maze, and how it is read as one.

use rustc_hash::FxHashSet;

use super::flat::{self, Size};
use super::keyed::{self, Axis};
use crate::read::legend::{self, Conventions};
use crate::read::lines::Line;
use crate::read::sheet::Sheet;
use crate::read::structured::document::{Document, Item, Value};
use crate::read::symbol::Symbol;
use crate::read::text;
use crate::read::{Diagnostic, Hints, Reading};

/// Text that is mostly letters, and more kinds than this, is prose.
const MOST_LETTERS_OF_A_MAZE: usize = 5;

pub(super) struct Table<'d> {
    /// The names and positions that lead to it, such as `levels/2/grid`.
    pub(super) path: String,
    pub(super) repute: Repute,
    pub(super) form: Form<'d>,
}

/// What a table's name says of it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Repute {
    Nameless,
    Neutral,
    Maze,
    /// Either a maze, or a list of the places of its walls.
    Walls,
    NoMaze,
}

pub(super) enum Form<'d> {
    /// Lists of cells, each a row or a column.
    Lists(Vec<&'d Item>, Axis),
    /// A string for each row.
    Strings(Vec<&'d Item>),
    /// One string of several lines.
    Lines(&'d Item),
    /// One list or string of all the cells.
    Flat(&'d Item, Option<Size>),
    /// Rows, with this among them that is none.
    Broken(&'d Item),
}

/// What a table's content says of it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Looks {
    Grid,
    /// One row, or rows that are broken or do not fit their size.
    Doubtful,
    Coordinates,
    Prose,
}

/// The cells of a list, a labelled object, or a string.
pub(super) fn cells<'d>(
    item: &'d Item,
    document: &'d Document,
) -> Box<dyn Iterator<Item = Symbol> + 'd> {
    match &item.value {
        Value::Cell(symbol) => Box::new(std::iter::once(symbol.clone())),
        Value::Text(text) => Box::new(text.chars().map(Symbol::Char)),
        Value::Cells(row) => Box::new(document.cells.row_symbols(*row)),
        Value::Group(items) => match keyed::in_order(items) {
            Some((_, items)) => Box::new(items.into_iter().filter_map(Item::symbol)),
            None => Box::new(items.iter().filter_map(Item::symbol)),
        },
    }
}

impl Table<'_> {
    pub(super) fn has_size(&self) -> bool {
        matches!(self.form, Form::Flat(_, Some(_)))
    }

    pub(super) fn looks(&self, document: &Document) -> Looks {
        match &self.form {
            Form::Lists(lists, _) => {
                let all = || lists.iter().flat_map(|list| cells(list, document));
                let is_pairs = lists.iter().all(|list| cells(list, document).count() == 2)
                    && all().all(|cell| cell.as_number().is_some())
                    && all().any(|cell| !matches!(cell, Symbol::Char('0' | '1')));
                match lists.len() {
                    _ if is_pairs => Looks::Coordinates,
                    1 => Looks::Doubtful,
                    _ => Looks::Grid,
                }
            }
            Form::Strings(strings) if is_prose(strings) => Looks::Prose,
            Form::Strings(strings) if strings.len() == 1 => Looks::Doubtful,
            Form::Lines(item) | Form::Flat(item, _) if is_prose(&[item]) => Looks::Prose,
            Form::Strings(_) | Form::Lines(_) => Looks::Grid,
            Form::Flat(list, Some(size))
                if size.width_for(cells(list, document).count()).is_ok() =>
            {
                Looks::Grid
            }
            Form::Flat(..) | Form::Broken(_) => Looks::Doubtful,
        }
    }

    pub(super) fn read(&self, document: &Document, hints: &Hints) -> Result<Reading, Diagnostic> {
        let line = |item: &Item| document.source.line(item.at);
        match &self.form {
            Form::Lists(lists, axis) => {
                let sheet = of_lists(lists, *axis, document)?;
                sheet.check_even(None)?;
                legend::interpret(
                    &sheet,
                    Conventions::Usual,
                    &crate::read::job::Job::new(
                        hints,
                        &crate::budget::Budget::new(&crate::Options::unlimited()),
                    )?,
                )
            }
            Form::Strings(strings) => {
                let texts: Vec<String> = strings.iter().filter_map(|item| item.text()).collect();
                let row = |(item, text)| -> Vec<Line> { lines_of(text, line(item)) };
                let pairs = strings
                    .iter()
                    .copied()
                    .zip(texts.iter().map(String::as_str));
                text::read_quoted(
                    &pairs.flat_map(row).collect::<Vec<_>>(),
                    &crate::read::job::Job::new(
                        hints,
                        &crate::budget::Budget::new(&crate::Options::unlimited()),
                    )?,
                )
            }
            Form::Lines(item) => read_lines(&item.text().unwrap_or_default(), line(item), hints),
            Form::Flat(list, size) => read_flat(list, *size, document, hints),
            Form::Broken(item) => Err(Diagnostic::new(
                "this stands among the rows of a table, but is no row like them",
            )
            .at(line(item).place("on this line"))),
        }
    }
}

/// The sheet whose rows or columns are `lists`.
pub(super) fn of_lists<'a>(
    lists: &[&Item],
    axis: Axis,
    document: &Document<'a>,
) -> Result<Sheet<'a>, Diagnostic> {
    let mut sheet = Sheet::default();
    for list in lists {
        cells(list, document).for_each(|cell| sheet.push(cell));
        sheet.end_row(document.source.line(list.at));
    }
    match axis {
        Axis::Rows => Ok(sheet),
        Axis::Columns => transposed(&sheet),
    }
}

/// The cells of `list`, in rows of `width`.
pub(super) fn folded<'a>(list: &Item, width: usize, document: &Document<'a>) -> Sheet<'a> {
    let line = document.source.line(list.at);
    let mut sheet = Sheet::default();
    for (done, cell) in (1_usize..).zip(cells(list, document)) {
        sheet.push(cell);
        if done.is_multiple_of(width) {
            sheet.end_row(line);
        }
    }
    sheet
}

/// The lines of a string that stands on `line`.
fn lines_of<'t>(text: &'t str, line: Line) -> Vec<Line<'t>> {
    text.lines()
        .map(|row| Line::new(line.number, row))
        .collect()
}

fn read_lines(text: &str, line: Line, hints: &Hints) -> Result<Reading, Diagnostic> {
    let lines = lines_of(text, line);
    let length = |line: &Line| line.untrimmed.chars().count();
    if lines.iter().all(|line| line.is_blank()) {
        Err(Diagnostic::new("the string is blank").at(line.place("on this line")))
    } else if lines
        .windows(2)
        .all(|pair| length(&pair[0]) == length(&pair[1]))
    {
        text::read_quoted(
            &lines,
            &crate::read::job::Job::new(
                hints,
                &crate::budget::Budget::new(&crate::Options::unlimited()),
            )?,
        )
    } else {
        // It may be indented with the code round it, like a file of its own.
        text::read_lines(
            &lines,
            &crate::read::job::Job::new(
                hints,
                &crate::budget::Budget::new(&crate::Options::unlimited()),
            )?,
        )
    }
}

fn read_flat(
    list: &Item,
    size: Option<Size>,
    document: &Document,
    hints: &Hints,
) -> Result<Reading, Diagnostic> {
    let line = document.source.line(list.at);
    let placed = |fault: Diagnostic| fault.at(line.place("the list begins on this line"));
    let count = cells(list, document).count();
    let has_walls = || cells(list, document).any(|cell| hints.may_be_wall(&cell));
    let width = match size {
        Some(size) => size.width_for(count).map_err(placed)?,
        None if flat::can_fold(count) && has_walls() => {
            let fault = Diagnostic::new(format!(
                "nothing says how these {count} cells are cut into rows"
            ));
            return Err(
                placed(fault).with_help("add `width` and `height`, or make each row a list")
            );
        }
        None => count,
    };
    let sheet = folded(list, width, document);
    let mut reading = legend::interpret(
        &sheet,
        Conventions::Usual,
        &crate::read::job::Job::new(
            hints,
            &crate::budget::Budget::new(&crate::Options::unlimited()),
        )?,
    )?;
    if size.is_some() {
        reading.guess(
            "flat-list",
            format!("the file gives a size, so each {width} cells are a row"),
        );
    } else if flat::can_fold(count) {
        reading.warnings.push(placed(Diagnostic::new(
            "the list has no size, and is read as one row",
        )));
    }
    Ok(reading)
}

fn transposed<'a>(columns: &Sheet<'a>) -> Result<Sheet<'a>, Diagnostic> {
    if columns.check_even(None).is_err() {
        return Err(Diagnostic::new(
            "the columns of the table are not all of one length",
        ));
    }
    let mut rest: Vec<_> = (0..columns.height())
        .map(|column| columns.row_symbols(column))
        .collect();
    let mut sheet = Sheet::default();
    for _ in 0..columns.width() {
        rest.iter_mut()
            .filter_map(Iterator::next)
            .for_each(|cell| sheet.push(cell));
        sheet.end_row(None);
    }
    Ok(sheet)
}

fn is_prose(strings: &[&Item]) -> bool {
    let texts = strings.iter().filter_map(|item| match &item.value {
        Value::Text(text) => Some(text),
        _ => None,
    });
    let characters = texts.flat_map(|text| text.chars());
    let letters = characters
        .clone()
        .filter(|character| character.is_alphabetic());
    2 * letters.clone().count() > characters.count()
        && letters.collect::<FxHashSet<char>>().len() > MOST_LETTERS_OF_A_MAZE
}
