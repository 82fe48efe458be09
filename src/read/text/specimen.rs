//! The corners of a layout's grid, on which it is judged however large it is.

use super::cut::Extent;
use super::layout::TextLayout;
use super::page::Page;
use crate::read::legend::{Conventions, UsualSymbols};
use crate::read::numerals::Decimal;
use crate::read::sheet::Sheet;
use crate::read::symbol::Symbol;

/// Of each row, half from either end.
pub(super) const SAMPLED_CELLS: usize = 40;
/// From the top, and from the bottom.
const SAMPLED_ROWS: usize = 20;

/// The first and the last rows of `layout`, by their index.
pub(super) fn sampled_rows(page: &Page, layout: &TextLayout) -> Vec<usize> {
    let mut rows = layout.rows(page);
    let mut sample: Vec<usize> = rows.by_ref().take(SAMPLED_ROWS).collect();
    sample.extend(rows.rev().take(SAMPLED_ROWS));
    sample.sort_unstable();
    sample
}

pub(super) struct Specimen<'a> {
    /// Without the rows that are too long.
    pub(super) sheet: Sheet<'a>,
    /// Each with its line.
    pub(super) rows: Vec<(usize, Extent)>,
    pub(super) alphabet: UsualSymbols<'a>,
}

impl<'a> Specimen<'a> {
    pub(super) fn of(page: &Page<'a, '_>, layout: &TextLayout) -> Self {
        let mut sheet = Sheet::default();
        let mut rows = Vec::new();
        for index in sampled_rows(page, layout) {
            let extent = layout.extent(page.lines[index]);
            rows.push((index, extent));
            if extent.filled <= layout.width {
                let far_side = layout.width.saturating_sub(SAMPLED_CELLS / 2);
                layout.each_cell(page.lines[index], |column, cell| {
                    if column < SAMPLED_CELLS / 2 || column >= far_side {
                        sheet.push(Symbol::parse_with(cell, Decimal::Point));
                    }
                });
                sheet.end_row(None);
            }
        }
        let alphabet = UsualSymbols::of(&sheet, Conventions::Usual, page.hints);
        Self {
            sheet,
            rows,
            alphabet,
        }
    }

    pub(super) fn symbol_count(&self) -> usize {
        let symbols = self
            .alphabet
            .entries
            .iter()
            .filter(|entry| entry.symbol != Symbol::SPACE);
        symbols.map(|entry| entry.count as usize).sum()
    }
}
