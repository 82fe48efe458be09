//! A header row and an index column round a grid of numbers, which they look just like.

use crate::read::sheet::Sheet;
use crate::read::symbol::Symbol;
use crate::read::text::labels::drop_header_and_index;
use crate::read::text::numbering::{SHORTEST_COUNT, counts_up, row_or_not};
use crate::read::text::rows::Notes;
use crate::read::{Diagnostic, Remedy};

/// Removes a header and an index that come together: as clues, they would give numbers twice. One
/// alone is refused if the rest is an unsolved square.
pub(super) fn skip(sheet: &mut Sheet, notes: &mut Notes) -> Result<(), Diagnostic> {
    if sheet.height().min(sheet.width()) < SHORTEST_COUNT {
        return Ok(());
    }
    let top: Vec<Symbol> = sheet.row_symbols(0).collect();
    let left: Vec<Symbol> = (0..sheet.height())
        .filter_map(|row| sheet.row_symbols(row).next())
        .collect();
    let count_up = |labels: &[Symbol]| counts_up(labels.iter().map(Symbol::as_count));
    if top[0] == Symbol::SPACE && count_up(&top[1..]) && count_up(&left[1..]) {
        drop_header_and_index(sheet, notes);
        return Ok(());
    }
    let is_clue = |symbol: &Symbol| symbol.as_count().is_some_and(|number| number > 0);
    let is_solved = || sheet.symbols().iter().all(|(_, symbol)| is_clue(symbol));
    match sheet.line(0) {
        Some(line) if left.len() == top.len() + 1 && count_up(&top) && !is_solved() => {
            Err(row_or_not(line, "a header"))
        }
        Some(line) if top.len() == left.len() + 1 && count_up(&left) && !is_solved() => {
            let remedy = Remedy::Origin {
                line: line.number,
                column: 1,
            };
            Err(
                Diagnostic::new("the first column could be cells, or the numbers of the rows")
                    .at(line.place("it counts up from here"))
                    .with_remedy(
                        "remove it if it is no part of the puzzle; else say so",
                        remedy,
                    ),
            )
        }
        _ => Ok(()),
    }
}
