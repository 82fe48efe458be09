//! The header row and the index column that tables are saved with:
//!
//! ```text
//!   ,0,1,2        a,b,c
//!   0,1,0,0       1,0,0
//!   1,1,0,1       1,0,1
//! ```
//!
//! Labels look like keys, stops or numbered cells. They are skipped where they cannot be those, and
//! refused where they could.

use super::numbering::{SHORTEST_COUNT, counts_up, row_or_not};
use super::outline;
use super::rows::Notes;
use crate::read::legend::{self, Conventions};
use crate::read::sheet::Sheet;
use crate::read::symbol::Symbol;
use crate::read::{Diagnostic, Hints, Reading, Remedy};

/// Cells do not count up this far by chance.
const BEYOND_CHANCE: usize = 8;

/// Reads a table that a program wrote, and that may have labels.
pub(in crate::read) fn read_table(mut sheet: Sheet, hints: &Hints) -> Result<Reading, Diagnostic> {
    let mut notes = Notes::default();
    skip(&mut sheet, Source::Program, hints, &mut notes)?;
    sheet.check_even(None)?;
    Ok(notes.add_to(legend::read(&sheet, Conventions::Usual, hints)?))
}

/// Where a table comes from, which says how likely labels are.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Source {
    Spreadsheet,
    Program,
}

/// What the cells past the first row and column are like.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Body {
    /// 0, 1 or booleans, and perhaps some marks.
    Bits,
    Numbers,
    Letters,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Header {
    Numbers,
    Letters,
    Words,
}

/// Removes the labels from `sheet`.
pub(super) fn skip(
    sheet: &mut Sheet,
    source: Source,
    hints: &Hints,
    notes: &mut Notes,
) -> Result<(), Diagnostic> {
    if sheet.height() < 2 || sheet.width() < 2 {
        return Ok(());
    }
    let first_row: Vec<Symbol> = sheet.row_symbols(0).collect();
    let first_column: Vec<Option<u64>> = (0..sheet.height())
        .map(|row| sheet.row_symbols(row).next()?.as_count())
        .collect();

    // Above an index, the header's first cell is empty, a name, or missing.
    let lacks_corner = sheet
        .lengths()
        .skip(1)
        .all(|length| length == first_row.len() + 1);
    let has_corner = first_row
        .first()
        .is_some_and(|corner| *corner == Symbol::SPACE || corner.is_word());
    let over_cells = &first_row[usize::from(has_corner && !lacks_corner)..];
    if (has_corner || lacks_corner)
        && counts_up(first_column[1..].iter().copied())
        && header(over_cells, 2, hints).is_some()
    {
        drop_header_and_index(sheet, notes);
        return Ok(());
    }

    if let Some(header) = header(&first_row, SHORTEST_COUNT, hints) {
        let body = body(sheet);
        let is_certain = match (header, body) {
            (Header::Words, _) | (Header::Letters, Body::Bits | Body::Numbers) => true,
            (Header::Numbers, Body::Bits) if !hints.names(&Symbol::Char('2')) => true,
            _ => {
                is_walled(sheet, 1, 0, hints)
                    || first_row.len() >= BEYOND_CHANCE && !goes_on_counting(sheet)
            }
        };
        if is_certain {
            sheet.drop_first_row();
            notes.guess("header", "the first row labels the columns");
            notes.warn_of_row(
                sheet.line(0),
                "the row above this one is taken for a header",
            );
        } else if let Some(line) = sheet
            .line(0)
            .filter(|_| source == Source::Spreadsheet || body == Body::Letters)
        {
            return Err(row_or_not(line, "a header"));
        }
    }

    let first_column = &first_column[first_column.len() - sheet.height()..];
    let is_index = first_column.len() >= SHORTEST_COUNT && counts_up(first_column.iter().copied());
    if is_index {
        let body = body(sheet);
        let is_certain = body == Body::Bits && !hints.names(&Symbol::Char('2'))
            || is_walled(sheet, 0, 1, hints)
            || first_column.len() >= BEYOND_CHANCE && source == Source::Spreadsheet;
        if is_certain {
            sheet.crop(1..usize::MAX);
            notes.guess("index", "the first column counts the rows");
            notes.warn_of_row(
                sheet.line(0),
                "the first column is taken for the numbers of the rows",
            );
        } else if let Some(line) = sheet
            .line(0)
            .filter(|_| source == Source::Spreadsheet || body == Body::Letters)
        {
            return Err(Diagnostic::new(
                "the first column could be cells, or the numbers of the rows",
            )
            .at(line.place("it counts up from here"))
            .with_remedy(
                "the maze may begin in column 1 or 2; if in 2, say so",
                Remedy::Origin {
                    line: line.number,
                    column: 2,
                },
            ));
        }
    }
    Ok(())
}

pub(super) fn drop_header_and_index(sheet: &mut Sheet, notes: &mut Notes) {
    sheet.drop_first_row();
    sheet.crop(1..usize::MAX);
    notes.guess(
        "header-and-index",
        "the first row labels the columns, and the first column counts the rows",
    );
}

/// The kind of header that `labels` are, if they are at least `fewest` of any.
fn header(labels: &[Symbol], fewest: usize, hints: &Hints) -> Option<Header> {
    let letter = |label: &Symbol| label.as_char().filter(char::is_ascii_alphabetic);
    let letters: Vec<char> = labels.iter().map_while(letter).collect();
    // After Z, a spreadsheet goes on with AA.
    let rest_are_words = labels[letters.len()..].iter().all(Symbol::is_word);
    let letters_run_on = letters
        .windows(2)
        .all(|pair| pair[0] as u8 + 1 == pair[1] as u8);
    let is_name = |label: &Symbol| label.is_word() && !hints.names(label);
    let is_distinct = || labels.iter().collect::<rustc_hash::FxHashSet<_>>().len() == labels.len();
    if labels.len() >= fewest && counts_up(labels.iter().map(Symbol::as_count)) {
        Some(Header::Numbers)
    } else if letters.len() >= 2
        && letters_run_on
        && rest_are_words
        && !letters
            .iter()
            .any(|&letter| hints.names(&Symbol::Char(letter)))
        && letters != ['D', 'E']
    {
        Some(Header::Letters)
    } else if labels.len() >= 2
        && labels.iter().all(is_name)
        && is_distinct()
        && labels.iter().any(|label| {
            label
                .to_string()
                .contains(|symbol: char| !symbol.is_lowercase())
        })
    {
        Some(Header::Words)
    } else {
        None
    }
}

fn body(sheet: &Sheet) -> Body {
    let mut counts = vec![0_u64; sheet.code_count()];
    for row in 1..sheet.height() {
        sheet.row(row).skip(1).for_each(|code| counts[code] += 1);
    }
    let cells = |holds: fn(&Symbol) -> bool| -> u64 {
        (0..counts.len())
            .filter(|&code| holds(&sheet.symbol(code)))
            .map(|code| counts[code])
            .sum()
    };
    let bits = cells(|symbol| matches!(symbol, Symbol::Char('0' | '1') | Symbol::Bool(_)));
    let values = cells(|symbol| symbol.as_number().is_some() || matches!(symbol, Symbol::Bool(_)));
    if 2 * values < cells(|symbol| *symbol != Symbol::SPACE) || values == 0 {
        Body::Letters
    } else if bits == values {
        Body::Bits
    } else {
        Body::Numbers
    }
}

/// `1 2 3 / 4 5 6` is a table of numbers, with no header.
fn goes_on_counting(sheet: &Sheet) -> bool {
    counts_up(
        sheet
            .row_symbols(0)
            .chain(sheet.row_symbols(1))
            .map(|symbol| symbol.as_count()),
    )
}

/// Whether a wall runs round the cells from this row and column on.
fn is_walled(sheet: &Sheet, first_row: usize, first_column: usize, hints: &Hints) -> bool {
    let rows = (first_row..sheet.height()).map(|row| sheet.row_symbols(row).skip(first_column));
    outline::is_walled(rows, hints)
}
