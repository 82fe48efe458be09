//! One way to see a grid in a text: which lines are its rows, and how they are cut.

use std::ops::Range;

use super::cut::{Cut, Extent};
use super::labels;
use super::page::Page;
use crate::Grid;
use crate::read::Diagnostic;
use crate::read::job::Job;
use crate::read::lines::Line;
use crate::read::numerals::{Decimal, DecimalSigns};
use crate::read::sheet::Sheet;
use crate::read::symbol::Symbol;

/// Short rows may be filled up to this many cells for each byte of the text, beyond a small grid's.
const MOST_CELLS_A_BYTE: u64 = 32;
const SMALL_GRID: u64 = 1 << 22;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct TextLayout {
    /// From the first row to the last.
    pub(super) lines: Range<usize>,
    pub(super) blank_rows: BlankRows,
    pub(super) cut: Cut,
    pub(super) margin: Margin,
    /// Blank cells past this are dropped.
    pub(super) width: usize,
    /// Whether the lines beyond a blank one are another grid.
    pub(super) has_neighbour: bool,
}

/// Which of the blank lines between its first row and its last are rows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum BlankRows {
    None,
    /// Those that spell out their cells, as `,,,` does.
    Spelt,
    /// Empty ones too, which an editor has trimmed.
    All,
}

/// What stands before the first cell of each row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Margin {
    /// So many fields or characters.
    Columns(usize),
    /// Up to so many blanks. Pasting often loses those of the first line.
    Indent(usize),
    /// The number of the row, in so many fields or characters; or else with one blank after it.
    Index(Option<usize>),
}

impl TextLayout {
    /// The lines that are rows, by their index.
    pub(super) fn rows(&self, page: &Page) -> impl DoubleEndedIterator<Item = usize> + Clone {
        self.lines
            .clone()
            .filter(move |&index| match self.blank_rows {
                _ if !page.is_blank(index) => true,
                BlankRows::None => false,
                BlankRows::Spelt => spells_cells(page.lines[index], self.cut),
                BlankRows::All => true,
            })
    }

    pub(super) fn has_index(&self) -> bool {
        matches!(self.margin, Margin::Index(_))
    }

    /// The fields or the characters before the first cell of `line`.
    pub(super) fn column(&self, line: Line) -> usize {
        match self.margin {
            Margin::Columns(columns) | Margin::Index(Some(columns)) => columns,
            Margin::Indent(blanks) => {
                blanks.min(line.untrimmed.len() - line.untrimmed.trim_start().len())
            }
            Margin::Index(None) => labels::end_of_number(line) + 1,
        }
    }

    /// `line` without its margin, and the fields that are still to be skipped.
    pub(super) fn inside<'a>(&self, line: Line<'a>) -> (Line<'a>, usize) {
        match self.cut {
            Cut::Fields(_) => (line, self.column(line)),
            _ => (line.after(self.column(line)), 0),
        }
    }

    pub(super) fn extent(&self, line: Line) -> Extent {
        let (inside, skipped) = self.inside(line);
        let extent = self.cut.extent(inside);
        let [lead, filled, all] =
            [extent.lead, extent.filled, extent.all].map(|cells| cells.saturating_sub(skipped));
        Extent { lead, filled, all }
    }

    /// Hands `take` the cells of a row with their columns, but no blank one past the width.
    pub(super) fn each_cell(&self, line: Line, mut take: impl FnMut(usize, &str)) {
        let (inside, skipped) = self.inside(line);
        let mut seen = 0;
        let mut taken = 0;
        self.cut.each_cell(inside, |cell| {
            seen += 1;
            if seen > skipped && (seen - skipped <= self.width || !cell.trim_ascii().is_empty()) {
                // Blanks that were held back turn out to be inside a long row.
                (taken..seen - skipped - 1).for_each(|column| take(column, ""));
                taken = seen - skipped;
                take(taken - 1, cell);
            }
        });
    }

    /// All its cells. Short rows are left short, but the first is filled if none is full.
    pub(super) fn sheet<'a>(
        &self,
        page: &Page<'_, 'a>,
        job: &Job,
    ) -> Result<Sheet<'a>, Diagnostic> {
        let rows = || self.rows(page).map(|index| page.lines[index]);
        let bytes: usize = rows().map(|line| line.untrimmed.len()).sum();
        self.check_room(rows().count(), bytes)?;
        job.charge(bytes as u64)?;
        let mut charged = bytes as u64;
        let decimal = self.decimal(page);
        let mut is_unfilled =
            self.cut.has_blank_cells() && rows().all(|line| self.extent(line).all < self.width);
        let mut sheet = Sheet::with_room(if self.cut.is_by_character() {
            bytes
        } else {
            bytes / 2
        });
        for line in rows() {
            job.work(line.untrimmed.len() + 1)?;
            let inside = self.inside(line).0;
            match self.cut {
                Cut::Characters if inside.untrimmed.is_ascii() => {
                    sheet.push_all(
                        &inside.untrimmed[..inside
                            .text
                            .len()
                            .max(self.width.min(inside.untrimmed.len()))],
                    );
                }
                Cut::Joined => inside
                    .text
                    .split_ascii_whitespace()
                    .for_each(|word| sheet.push_all(word)),
                _ => self.each_cell(line, |_, cell| sheet.push(symbol(cell, decimal, page))),
            }
            if std::mem::take(&mut is_unfilled) {
                sheet.push_all(&" ".repeat(self.width - sheet.open_length()));
            }
            sheet.end_row(line);
            job.charge(sheet.bytes().saturating_sub(charged))?;
            charged = charged.max(sheet.bytes());
        }
        Ok(sheet)
    }

    fn check_room(&self, rows: usize, bytes: usize) -> Result<(), Diagnostic> {
        let columns = self.width;
        if (rows as u64).saturating_mul(columns as u64)
            > SMALL_GRID + MOST_CELLS_A_BYTE * bytes as u64
        {
            let message = format!(
                "filling the short rows would make {rows} rows of {columns} cells out of {bytes} bytes"
            );
            return Err(Diagnostic::new(message)
                .with_help("is one line far too long? If not, write out every cell"));
        }
        Ok(Grid::check_size(rows as u64, columns as u64)?)
    }

    /// The decimal sign that its numbers show, if any of them needs to know.
    fn decimal(&self, page: &Page) -> Decimal {
        let lines = || self.rows(page).map(|index| page.lines[index]);
        let has_three_decimals = |line: Line| {
            let mut tails = line
                .text
                .as_bytes()
                .split(|byte| b".,".contains(byte))
                .skip(1);
            tails.any(|tail| tail.iter().take_while(|byte| byte.is_ascii_digit()).count() == 3)
        };
        if self.cut.is_by_character() || !lines().any(has_three_decimals) {
            return Decimal::Unknown;
        }
        let mut evidence = DecimalSigns::default();
        for line in lines() {
            self.each_cell(line, |_, cell| evidence.add(cell));
        }
        evidence.decimal(matches!(self.cut, Cut::Fields(b';' | b'\t')))
    }
}

/// A number that the legend spells out stays as it is spelt, so that the legend finds it.
fn symbol(cell: &str, decimal: Decimal, page: &Page) -> Symbol {
    let symbol = Symbol::parse(cell);
    match decimal != Decimal::Unknown && symbol.is_word() && !page.hints.spells(&symbol) {
        true => Symbol::parse_with(cell, decimal),
        false => symbol,
    }
}

/// Whether a blank `line` is more than empty, so that it could be a row of floor as it stands.
pub(super) fn spells_cells(line: Line, cut: Cut) -> bool {
    match cut {
        Cut::Fields(separator) => line.untrimmed.as_bytes().contains(&separator),
        _ => cut.has_blank_cells() && line.text.is_empty() && !line.untrimmed.is_empty(),
    }
}
