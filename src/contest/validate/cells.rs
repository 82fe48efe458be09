//! The rows of one case.

use super::layout::{LineReader, Word, shown};
use crate::read::contest::Statement;
use crate::read::contest::alphabet::{CellKind, Cutting};
use crate::read::contest::layout::Role;
use crate::words::counted;
use crate::{Cell, Mark};

/// The cells of a case, as far as they could be told.
pub(super) struct CheckedCells {
    pub(super) size: [usize; 2],
    /// In reading order. It is empty unless every row is whole.
    kinds: Vec<Option<CellKind>>,
}

impl CheckedCells {
    pub(super) fn kind(&self, cell: Cell) -> Option<CellKind> {
        let index = cell
            .row
            .checked_mul(self.size[1])?
            .checked_add(cell.column)?;
        *self
            .kinds
            .get(index)
            .filter(|_| cell.column < self.size[1])?
    }
}

/// Takes the rows up to the next header, for a case that begins on line `header_line`.
pub(super) fn check_rows(
    lines: &mut LineReader,
    statement: &Statement,
    [rows, columns]: [usize; 2],
    header_line: usize,
) -> CheckedCells {
    let mut rows_so_far = Rows {
        statement,
        columns,
        kinds: Vec::new(),
        ends: Vec::new(),
        is_whole: true,
    };
    let mut found = 0;
    while let Some(cells) = rows_so_far.take(lines, found < rows) {
        rows_so_far.check(lines, &cells);
        found += 1;
    }
    if found != rows {
        let message = format!(
            "the header says {}, and the case has {found}",
            counted(rows as u64, "row")
        );
        lines.note(header_line, 1, message);
    }
    for message in rows_so_far.shortfalls() {
        lines.note(header_line, 1, message);
    }
    let is_whole = rows_so_far.is_whole && found == rows;
    CheckedCells {
        size: [rows, columns],
        kinds: if is_whole {
            rows_so_far.kinds
        } else {
            Vec::new()
        },
    }
}

struct Rows<'a> {
    statement: &'a Statement,
    columns: usize,
    kinds: Vec<Option<CellKind>>,
    /// Which of the start and the exit have been seen.
    ends: Vec<CellKind>,
    is_whole: bool,
}

impl Rows<'_> {
    /// The cells of the next line, if it is a row. `is_due` if the header promises another.
    fn take<'a>(&self, lines: &mut LineReader<'a>, is_due: bool) -> Option<Vec<Word<'a>>> {
        let layout = &self.statement.layout;
        if layout.alphabet.cutting == Cutting::Lines {
            let text = is_due.then(|| lines.take_line())??;
            return Some(characters(Word { column: 1, text }).collect());
        }
        let words = lines.peek();
        let cells: Vec<Word> = match layout.alphabet.is_spaced {
            true => words.clone(),
            false => words.iter().copied().flat_map(characters).collect(),
        };
        let may_be_header =
            words.len() == layout.line_lengths[0] && words.iter().all(Word::is_number);
        let is_row = || {
            cells.len() == self.columns && cells.iter().all(|&cell| self.kind_of(cell).is_some())
        };
        if words.is_empty()
            || (may_be_header || lines.is_at_end(&layout.framing)) && !(is_due && is_row())
        {
            return None;
        }
        lines.take();
        if let Some(second) = words.get(1).filter(|_| !layout.alphabet.is_spaced) {
            lines.note_here(second.column - 1, "a row has no blanks in it");
        }
        Some(cells)
    }

    fn kind_of(&self, cell: Word) -> Option<CellKind> {
        let alphabet = &self.statement.layout.alphabet;
        let text = str::from_utf8(cell.text).ok()?;
        // A number has one spelling.
        let is_respelt = text
            .parse::<f64>()
            .is_ok_and(|number| number.to_string() != text);
        let is_named = || alphabet.named.iter().any(|(symbol, _)| symbol == text);
        alphabet
            .of_word(text)
            .filter(|_| text.len() == 1 || !is_respelt || is_named())
    }

    fn check(&mut self, lines: &mut LineReader, cells: &[Word]) {
        let Statement { layout, bounds, .. } = self.statement;
        if cells.len() != self.columns {
            let column = cells
                .get(self.columns)
                .or(cells.last())
                .map_or(1, |cell| cell.column);
            let (found, columns) = (counted(cells.len() as u64, "cell"), self.columns);
            lines.note_here(
                column,
                format!("the row has {found}, and the header says {columns}"),
            );
            self.is_whole = false;
        }
        for &cell in cells {
            let kind = self.kind_of(cell);
            self.kinds.push(kind);
            let is_named = || {
                layout
                    .alphabet
                    .named
                    .iter()
                    .any(|(symbol, _)| symbol.as_bytes() == cell.text)
            };
            match (kind, &bounds.costs) {
                (None, _) => {
                    let message = format!(
                        "a cell is `{}`, and must be {}",
                        shown(cell.text),
                        layout.cells_in_words()
                    );
                    lines.note_here(cell.column, message);
                }
                (Some(end @ (CellKind::Start | CellKind::EXIT)), _) if self.ends.contains(&end) => {
                    let role = if end == CellKind::Start {
                        Role::Start
                    } else {
                        Role::Exit
                    };
                    lines.note_here(cell.column, format!("a second {}", layout.noun(role)));
                }
                (Some(end @ (CellKind::Start | CellKind::EXIT)), _) => self.ends.push(end),
                (Some(CellKind::Floor(_) | CellKind::Wall), Some(costs)) if !is_named() => {
                    lines.number(cell, "a cost", costs);
                }
                _ => {}
            }
        }
    }

    /// What the case has too few or too many of.
    fn shortfalls(&self) -> Vec<String> {
        let Statement { layout, bounds, .. } = self.statement;
        let mut messages = Vec::new();
        for (end, role) in [(CellKind::Start, Role::Start), (CellKind::EXIT, Role::Exit)] {
            let missing = layout
                .alphabet
                .symbols_of(end)
                .next()
                .filter(|_| !self.ends.contains(&end));
            messages.extend(missing.map(|symbol| {
                format!(
                    "the case has no {} `{}`",
                    layout.noun(role),
                    symbol.escape_debug()
                )
            }));
        }
        for (mark, span) in &bounds.marks {
            let marks = self
                .kinds
                .iter()
                .filter_map(|kind| kind.and_then(CellKind::mark));
            let count = marks.filter(|own| own == mark).count() as u64;
            if !span.contains(&count) {
                let what = if *mark == Mark::Stop {
                    "stops"
                } else {
                    "things to collect"
                };
                let (least, most) = (span.start(), span.end());
                messages.push(format!(
                    "the case has {count} {what}, and must have from {least} to {most}"
                ));
            }
        }
        messages
    }
}

/// Each character of `word`, or each byte that is none.
fn characters(word: Word<'_>) -> impl Iterator<Item = Word<'_>> {
    let mut column = word.column;
    let is_continued = |_: &u8, next: &u8| next & 0xc0 == 0x80;
    word.text.chunk_by(is_continued).map(move |text| {
        column += text.len();
        Word {
            column: column - text.len(),
            text,
        }
    })
}
