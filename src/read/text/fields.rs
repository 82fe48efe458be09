//! Rows of a CSV file, with commas, semicolons or tabs.

use crate::read::Diagnostic;
use crate::read::lines::Line;
use crate::read::sheet::Sheet;
use crate::read::symbol::Symbol;

/// One row for each of `rows`, none of which is empty.
pub(super) fn cut<'a>(rows: &[Line<'a>], separator: u8) -> Result<Sheet<'a>, Diagnostic> {
    let text = rows
        .iter()
        .map(|line| line.untrimmed)
        .collect::<Vec<_>>()
        .join("\n");
    let mut reader = csv::ReaderBuilder::new()
        .delimiter(separator)
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes());
    let mut sheet = Sheet::with_room(text.len() / 2);
    let mut record = csv::StringRecord::new();
    for &line in rows {
        reader
            .read_record(&mut record)
            .map_err(|error| Diagnostic::unreadable(error).at(line.place("this row")))?;
        if record.as_slice().contains('\n') {
            return Err(
                Diagnostic::new("a quotation mark is not closed on its line")
                    .at(line.place("this row")),
            );
        }
        for field in &record {
            sheet.push_word(field.trim().trim_matches(['"', '\'']));
        }
        sheet.end_row(line);
    }
    Ok(sheet)
}

/// Drops the columns at either side that are empty all the way down. Where floor has a symbol of
/// its own, they are a spreadsheet's margin, or come from a separator that ends each line.
pub(super) fn drop_empty_margins(sheet: &mut Sheet) -> bool {
    let is_empty = |symbol: &Symbol| *symbol == Symbol::SPACE;
    let rows = || (0..sheet.height()).map(|row| sheet.row_symbols(row));
    let first = rows()
        .map(|row| row.take_while(is_empty).count())
        .min()
        .unwrap_or(0);
    let ends = sheet
        .lengths()
        .zip(rows())
        .map(|(length, row)| length - row.rev().take_while(is_empty).count());
    let end = ends.max().unwrap_or(0);
    let has_margins = first > 0 || end < sheet.width();
    sheet.crop(first..end.max(first));
    has_margins
}
