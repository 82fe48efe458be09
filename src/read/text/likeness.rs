//! How much each sampled line is like a row, and so what it costs to skip it.
//!
//! A row with a slip or a remark in it still holds most of a row's cells, side by side. A title
//! holds few, and its words part those that it has.

use super::cut::Cut;
use super::page::{Page, Sampled};
use super::specimen::SAMPLED_CELLS;
use crate::read::characters::is_usual_wall;
use crate::read::hints::Genre;
use crate::read::legend::{Bits, meaning_of_word};
use crate::read::numerals::Decimal;
use crate::read::sheet::{Sheet, commonest};
use crate::read::symbol::Symbol;

/// A row of the wrong length.
pub(super) const RAGGED: Bits = 24;

/// To skip a line that is just like the rows.
const LOST_ROW: Bits = 60;
/// To skip any line.
const ASIDE: Bits = 2;
/// A table with this many kinds of number could hold any other.
const KINDS_OF_NUMBER: usize = 6;

/// One sampled line, under one cut.
#[derive(Clone, Copy)]
pub(super) struct Likeness {
    pub(super) index: usize,
    pub(super) to_skip: Bits,
    /// Roughly, to take it for a row.
    pub(super) to_keep: Bits,
    /// Whether it has a row's width and some of its cells, so that no score makes it safe to skip.
    pub(super) could_be_a_row: bool,
    /// Its number of cells, if all are words that no row has.
    pub(super) names: Option<usize>,
}

/// The first cells of a line, each with whether it is part of a word for people.
struct LeadingCells {
    cells: Vec<(Symbol, bool)>,
    length: usize,
}

/// What the lines without prose have in common.
struct Rows<'a> {
    page: &'a Page<'a, 'a>,
    sheet: Sheet<'a>,
    /// How many of them have each code.
    lines_with: Vec<usize>,
    takes_any_number: bool,
    is_table: bool,
    width: usize,
}

pub(super) fn of_sample(page: &Page, cut: Cut) -> Vec<Likeness> {
    let is_all_prose = page.sample.iter().all(Sampled::has_prose);
    let is_model = |sampled: &Sampled| is_all_prose || !sampled.has_prose();
    let indents = page
        .sample
        .iter()
        .filter(|sampled| is_model(sampled))
        .map(|sampled| page.lines[sampled.index].indentation());
    let indent = if cut == Cut::Characters {
        indents.min().unwrap_or(0)
    } else {
        0
    };
    let lines: Vec<LeadingCells> = page
        .sample
        .iter()
        .map(|sampled| cells(page, sampled, cut, indent))
        .collect();
    let models = page
        .sample
        .iter()
        .zip(&lines)
        .filter(|(sampled, _)| is_model(sampled));
    let rows = Rows::of(page, cut, models.map(|(_, line)| line));
    let likeness = |(sampled, line): (&Sampled, &LeadingCells)| {
        rows.likeness(sampled, line, is_model(sampled), cut)
    };
    page.sample.iter().zip(&lines).map(likeness).collect()
}

fn cells(page: &Page, sampled: &Sampled, cut: Cut, indent: usize) -> LeadingCells {
    let whole = page.lines[sampled.index];
    let line = whole.after(indent.min(whole.indentation()));
    let mut cells = LeadingCells {
        cells: Vec::with_capacity(SAMPLED_CELLS),
        length: 0,
    };
    cut.each_cell(line, |cell| {
        cells.length += 1;
        if cells.length <= SAMPLED_CELLS {
            let at = cell
                .as_ptr()
                .addr()
                .wrapping_sub(whole.untrimmed.as_ptr().addr());
            let is_prose = match cut.is_by_character() {
                true => sampled.prose.iter().any(|word| word.contains(&at)),
                false => sampled.has_prose() && !page.prose.find(cell).is_empty(),
            };
            cells
                .cells
                .push((Symbol::parse_with(cell, Decimal::Point), is_prose));
        }
    });
    cells
}

impl<'a> Rows<'a> {
    fn of<'c>(
        page: &'a Page<'a, 'a>,
        cut: Cut,
        lines: impl Iterator<Item = &'c LeadingCells> + Clone,
    ) -> Self {
        let mut sheet = Sheet::default();
        for line in lines.clone() {
            line.cells
                .iter()
                .for_each(|(symbol, _)| sheet.push(symbol.clone()));
            sheet.end_row(None);
        }
        let mut lines_with = vec![0; sheet.code_count()];
        let mut last_line = vec![usize::MAX; sheet.code_count()];
        for (cell, code) in sheet.cells() {
            lines_with[code] +=
                usize::from(std::mem::replace(&mut last_line[code], cell.row) != cell.row);
        }
        let numbers = (0..lines_with.len())
            .filter(|&code| lines_with[code] > 0 && sheet.symbol(code).as_number().is_some());
        Self {
            takes_any_number: page.hints.genre == Genre::Clues
                || numbers.count() >= KINDS_OF_NUMBER,
            width: commonest(lines.map(|line| line.length)),
            is_table: matches!(cut, Cut::Fields(_)),
            page,
            sheet,
            lines_with,
        }
    }

    /// Whether a row could well hold `symbol`. A line that is among the models is no witness for itself.
    fn is_typical(&self, symbol: &Symbol, is_model: bool) -> bool {
        let lines_with = self
            .sheet
            .code(symbol)
            .map_or(0, |code| self.lines_with[code]);
        let is_usual = match symbol {
            &Symbol::Char(character)
                if is_usual_wall(character) || ".@^SEX".contains(character) =>
            {
                true
            }
            Symbol::Word(word) => {
                self.is_table
                    && word.chars().all(char::is_alphabetic)
                    && meaning_of_word(word).is_some()
            }
            _ => self.takes_any_number && symbol.as_number().is_some(),
        };
        lines_with > usize::from(is_model) || is_usual || self.page.hints.names(symbol)
    }

    /// The most typical cells that `line` has with no word for people between them.
    fn row_cells(&self, sampled: &Sampled, line: &LeadingCells, is_model: bool) -> usize {
        let is_typical = |(symbol, is_prose): &(Symbol, bool)| {
            (!is_prose || symbol.is_word()) && self.is_typical(symbol, is_model)
        };
        let has_words = sampled.has_prose()
            && self.page.lines[sampled.index]
                .text
                .trim_start()
                .contains(' ');
        let is_in_word = |cell: &(Symbol, bool)| {
            let is_letter = cell.0.as_char().is_some_and(char::is_alphabetic);
            has_words && (cell.1 || is_letter) && !is_typical(cell)
        };
        let count = |stretch: &[(Symbol, bool)]| {
            let typical = stretch.iter().filter(|cell| is_typical(cell));
            let blanks = typical
                .clone()
                .filter(|(symbol, _)| *symbol == Symbol::SPACE)
                .count();
            match typical.count() - blanks {
                // Blanks alone are no sign of a row, and those beside a word belong to it.
                0 => 0,
                others if has_words && !self.is_table => others + blanks.saturating_sub(2),
                others => others + blanks,
            }
        };
        line.cells.split(is_in_word).map(count).max().unwrap_or(0)
    }

    fn likeness(
        &self,
        sampled: &Sampled,
        line: &LeadingCells,
        is_model: bool,
        cut: Cut,
    ) -> Likeness {
        let cells = self.row_cells(sampled, line, is_model) as Bits;
        let width = self.width.min(SAMPLED_CELLS) as Bits;
        let is_as_wide = line.length == self.width;
        let signs = [
            // One cell is no sign, since a title may well end in a digit.
            (
                true,
                LOST_ROW * (cells - 1).min(width - 1) / (width - 1).max(1),
            ),
            (is_as_wide && cells > 0, LOST_ROW / 2),
            (is_as_wide && !sampled.has_prose(), LOST_ROW / 3),
            (
                !sampled.has_prose(),
                LOST_ROW / 2 * cells / line.cells.len().max(1) as Bits,
            ),
        ];
        let to_skip = signs
            .iter()
            .filter(|(applies, _)| *applies)
            .map(|&(_, bits)| bits);
        let may_be_short = cut.has_blank_cells() && !sampled.has_prose();
        let are_names = cells == 0
            && line
                .cells
                .iter()
                .all(|(symbol, _)| symbol.is_word() || *symbol == Symbol::SPACE);
        Likeness {
            index: sampled.index,
            to_skip: to_skip.fold(ASIDE, Bits::max),
            to_keep: if is_as_wide || may_be_short {
                0
            } else {
                RAGGED
            },
            could_be_a_row: is_as_wide && cells > 1,
            names: are_names.then(|| {
                line.cells
                    .iter()
                    .filter(|(symbol, _)| symbol.is_word())
                    .count()
            }),
        }
    }
}
