//! One table of a document: how much it looks like a maze, and how it is read as one.

use rustc_hash::FxHashSet;

use super::cells::cells;
use super::document::{Document, DocumentText, Item};
use super::flat::{self, StatedSize};
use super::keyed::Dimension;
use super::touch::Touch;
use crate::budget::bytes_of;
use crate::read::job::Job;
use crate::read::legend::Conventions;
use crate::read::lines::Line;
use crate::read::sheet::Sheet;
use crate::read::symbol::Symbol;
use crate::read::{Diagnostic, Hints, Reading, text};

/// Text that is mostly letters, and more kinds than this, is prose.
const MOST_LETTERS_OF_A_MAZE: usize = 5;

pub(super) struct Table<'d> {
    /// The names and positions that lead to it, such as `levels/2/grid`.
    pub(super) path: String,
    pub(super) repute: Repute,
    /// What the caller, or the fields round it, say.
    pub(super) size: Option<StatedSize>,
    /// The first on it or round it.
    pub(super) touch: Option<Touch>,
    pub(super) form: TableForm<'d>,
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

pub(super) enum TableForm<'d> {
    /// Lists of cells, each a row or a column.
    Lists(Vec<&'d Item>, Dimension),
    /// A string for each row.
    Strings(Vec<&'d Item>),
    /// One string of several lines.
    Lines(&'d Item),
    /// One list or string of all the cells.
    Flat(&'d Item),
    /// Rows, with this among them that is none.
    Broken(&'d Item),
}

/// What a table's content says of it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Looks {
    Grid,
    /// One row, or rows that are broken or do not fit their size.
    Doubtful,
    /// Two columns of 0 and 1, which may be directions.
    Pairs,
    Coordinates,
    Prose,
}

impl<'d> Table<'d> {
    fn items(&self) -> &[&'d Item] {
        match &self.form {
            TableForm::Lists(items, _) | TableForm::Strings(items) => items,
            TableForm::Lines(item) | TableForm::Flat(item) | TableForm::Broken(item) => {
                std::slice::from_ref(item)
            }
        }
    }

    /// The first code that touches it.
    pub(super) fn first_touch(&self) -> Option<Touch> {
        self.touch
            .or_else(|| self.items().iter().find_map(|item| item.touch_within()))
    }

    pub(super) fn holds(&self, symbol: &Symbol, document: &Document) -> bool {
        self.items()
            .iter()
            .any(|item| cells(item, document).any(|cell| cell == *symbol))
    }

    pub(super) fn has_cells_of(&self, other: &Self, document: &Document) -> bool {
        let is_turned =
            |table: &Self| matches!(table.form, TableForm::Lists(_, Dimension::Columns));
        let mut pairs = self.items().iter().zip(other.items());
        (self.items().len(), is_turned(self)) == (other.items().len(), is_turned(other))
            && (self.size == other.size || !matches!(self.form, TableForm::Flat(_)))
            && other.first_touch().is_none()
            && pairs.all(|(one, other)| cells(one, document).eq(cells(other, document)))
    }

    pub(super) fn looks(&self, document: &Document, hints: &Hints) -> Looks {
        let all = || self.items().iter().flat_map(|item| cells(item, document));
        match &self.form {
            TableForm::Lists(lists, _) => {
                let is_pairs = lists.iter().all(|list| cells(list, document).count() == 2)
                    && all().all(|cell| cell.as_number().is_some());
                match lists.len() {
                    _ if is_pairs && all().any(|cell| !matches!(cell, Symbol::Char('0' | '1'))) => {
                        Looks::Coordinates
                    }
                    1 => Looks::Doubtful,
                    _ if is_pairs => Looks::Pairs,
                    _ => Looks::Grid,
                }
            }
            TableForm::Strings(strings) => looks_of_text(strings, hints),
            TableForm::Lines(string) => looks_of_text(&[string], hints),
            TableForm::Flat(list) if is_prose(&list.tidy_text()) => Looks::Prose,
            TableForm::Flat(_)
                if self
                    .size
                    .is_some_and(|size| size.width_for(all().count()).is_ok()) =>
            {
                Looks::Grid
            }
            TableForm::Flat(_) | TableForm::Broken(_) => Looks::Doubtful,
        }
    }

    pub(super) fn read(&self, document: &Document, job: &Job) -> Result<Reading, Diagnostic> {
        let texts: Vec<_> = self.items().iter().map(|item| item.tidy_text()).collect();
        let mut rows = Vec::new();
        for (item, text) in self.items().iter().zip(&texts) {
            job.work(text.len())?;
            job.charge(bytes_of::<Line>(text.lines().count()))?;
            rows.extend(lines_of(text, item.at, document.source));
        }
        match self.form {
            TableForm::Strings(_) => text::read_quoted(&rows, job),
            TableForm::Lines(_) => read_lines(&rows, job),
            _ => super::interpret(&self.sheet(document, job)?, Conventions::Usual, job),
        }
    }

    /// The cells of its lists.
    pub(super) fn sheet<'a>(
        &self,
        document: &Document<'a>,
        job: &Job,
    ) -> Result<Sheet<'a>, Diagnostic> {
        let line = document.source.line(self.items()[0].at);
        let mut width = None;
        if let TableForm::Broken(_) = self.form {
            let fault =
                Diagnostic::new("this stands among the rows of a table, but is no row like them");
            return Err(fault.at(line.place("on this line")));
        } else if let TableForm::Flat(list) = self.form {
            let placed = |fault: Diagnostic| fault.at(line.place("the list begins on this line"));
            let count = cells(list, document).count();
            width = Some(match self.size {
                Some(size) => size.width_for(count).map_err(placed)?,
                None => flat::only_width(count)
                    .or_else(|fault| job.doubt(placed(fault)).map(|()| count))?,
            });
        }
        let mut sheet = Sheet::default();
        for list in self.items() {
            let line = document.source.line(list.at);
            let count = cells(list, document).count();
            job.charge(
                bytes_of::<Line>(width.map_or(1, |width| count / width.max(1))) + count as u64,
            )?;
            for (done, cell) in (1_usize..).zip(cells(list, document)) {
                job.work(1)?;
                sheet.push(cell);
                if done < count && width.is_some_and(|width| done.is_multiple_of(width)) {
                    sheet.end_row(line);
                }
            }
            sheet.end_row(line);
        }
        match self.form {
            TableForm::Lists(_, Dimension::Columns) => transposed(&sheet),
            _ => Ok(sheet),
        }
    }
}

/// The lines of a string that begins at `at`, each numbered as the line of the input that it is on.
fn lines_of<'t>(text: &'t str, at: usize, source: DocumentText) -> impl Iterator<Item = Line<'t>> {
    let first = source.line(at).number;
    (first..).zip(text.lines()).map(move |(number, row)| {
        let is_there = number > first
            && source
                .lines
                .get(number as usize - 1)
                .is_some_and(|line| line.untrimmed.contains(row));
        Line::new(if is_there { number } else { first }, row)
    })
}

fn read_lines(lines: &[Line], job: &Job) -> Result<Reading, Diagnostic> {
    if let [first, ..] = lines
        && lines.iter().all(|line| line.is_blank())
    {
        return Err(Diagnostic::new("the string is blank").at(first.place("on this line")));
    }
    let is_indented = lines
        .iter()
        .all(|line| line.text.is_empty() || line.text.starts_with([' ', '\t']));
    let rows = match lines {
        [opening, rows @ ..] if opening.untrimmed.is_empty() && !is_indented => rows,
        _ => lines,
    };
    let length = |line: &Line| line.untrimmed.chars().count();
    if rows
        .windows(2)
        .all(|pair| length(&pair[0]) == length(&pair[1]))
    {
        text::read_quoted(rows, job)
    } else {
        // It may be indented with the code round it, like a file of its own.
        text::read_lines(lines, job)
    }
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

fn looks_of_text(strings: &[&Item], hints: &Hints) -> Looks {
    let texts: Vec<_> = strings.iter().map(|string| string.tidy_text()).collect();
    let rows = texts
        .iter()
        .flat_map(|text| text.lines())
        .filter(|row| !row.is_empty());
    let lengths: Vec<usize> = rows.map(|row| row.chars().count()).collect();
    let is_even = lengths.windows(2).all(|pair| pair[0] == pair[1]);
    let text = texts.concat();
    let is_terrain = |character| character == '.' || hints.may_be_wall(&Symbol::Char(character));
    match lengths.len() {
        // A maze with many keys and doors is mostly letters.
        2.. if is_even && text.contains('#') => Looks::Grid,
        _ if is_prose(&text) => Looks::Prose,
        2.. if is_even || text.contains(is_terrain) => Looks::Grid,
        _ => Looks::Doubtful,
    }
}

fn is_prose(text: &str) -> bool {
    let letters = text.chars().filter(|character| character.is_alphabetic());
    2 * letters.clone().count() > text.chars().count()
        && letters.collect::<FxHashSet<char>>().len() > MOST_LETTERS_OF_A_MAZE
}
