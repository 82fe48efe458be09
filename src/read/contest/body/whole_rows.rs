//! Rows that are written just as a judge writes them, taken a line or more at a time. Whatever is
//! declined here is left to be read cell by cell.

use std::io::Read;

use super::CaseBody;
use crate::model::tile::SIDE;
use crate::read::contest::alphabet::{CellKind, Cutting};
use crate::read::contest::clean_row::{CleanRows, PlainBytes, is_spaced, line_length};
use crate::read::contest::layout::InputLayout;
use crate::read::contest::source::Source;
use crate::{Cell, Grid};

/// No UTF-8 has these bytes.
const NO_BYTES: [u8; 2] = [0xfe, 0xff];

/// The fast ways that suit one layout.
#[derive(Clone, Copy)]
pub(in crate::read::contest) struct Shortcuts {
    clean: CleanRows,
    /// `None` if cells have costs, or are words.
    plain: Option<PlainBytes>,
    /// The start and the exit, if symbols are all that places them.
    ends: Option<[u8; 2]>,
}

impl Shortcuts {
    pub(in crate::read::contest) fn new(layout: &InputLayout) -> Self {
        let alphabet = &layout.alphabet;
        let byte = |kind| alphabet.byte_of(kind);
        let plain = PlainBytes {
            wall: byte(CellKind::Wall).unwrap_or(NO_BYTES[0]),
            floor: byte(CellKind::PLAIN).unwrap_or(NO_BYTES[1]),
        };
        let ends = byte(CellKind::Start).zip(byte(CellKind::EXIT));
        Self {
            clean: CleanRows::detect(),
            plain: (!alphabet.has_costs && alphabet.cutting == Cutting::Characters)
                .then_some(plain),
            ends: ends.filter(|_| layout.places.is_empty()).map(Into::into),
        }
    }

    /// A case that fits one tile, in one piece: its grid, its start and its exit.
    #[inline]
    pub(in crate::read::contest) fn take_small_case<R: Read>(
        self,
        source: &mut Source<R>,
        size: [u64; 2],
    ) -> Option<(Grid, Cell, Cell)> {
        let (plain, ends) = self.plain.zip(self.ends)?;
        let [rows, columns] =
            size.map(|side| (1..=SIDE as u64).contains(&side).then_some(side as usize));
        let (rows, columns) = rows.zip(columns)?;
        let ahead = source.ahead();
        let line_end = 1 + usize::from(ahead.first() == Some(&b'\r'));
        let cells = ahead.get(line_end - 1..)?.strip_prefix(b"\n")?;
        let case = self.clean.small_case(cells, [rows, columns], plain, ends)?;
        source.consume_lines(1, line_end);
        source.consume_lines(rows, case.length);
        Some((
            Grid::of_one_tile(rows, columns, case.floor),
            case.start,
            case.exit,
        ))
    }
}

impl<R: Read> CaseBody<'_, R> {
    #[inline]
    pub(super) fn take_whole_rows(&mut self) {
        let Some(shortcuts) = self.scratch.shortcuts.filter(|_| self.column == 0) else {
            return;
        };
        let Shortcuts { clean, plain, .. } = shortcuts;
        while !self.is_complete() {
            let one = |length| (1, length);
            let lines = match plain {
                Some(plain) => self
                    .take_bits(clean, plain)
                    .or_else(|| self.take_letters(clean, plain).map(one)),
                None => self.take_numbers().map(one),
            };
            if let Some((count, length)) = lines {
                self.last_line = self.source.consume_lines(count, length);
            } else if !self.source.top_up(CleanRows::bytes_needed(self.columns())) {
                return;
            }
        }
    }

    #[inline]
    fn take_bits(&mut self, clean: CleanRows, plain: PlainBytes) -> Option<(usize, usize)> {
        let is_one_wall = match [plain.floor, plain.wall] {
            [b'0', b'1'] => true,
            [b'1', b'0'] => false,
            _ => return None,
        };
        clean.digits(
            self.source.ahead(),
            is_one_wall,
            &mut self.grid,
            &mut self.scratch.walls,
        )
    }

    #[inline]
    fn take_letters(&mut self, clean: CleanRows, plain: PlainBytes) -> Option<usize> {
        let (columns, alphabet) = (self.columns(), self.alphabet());
        let super::CaseScratch {
            row,
            unusual,
            kinds,
            ..
        } = &mut *self.scratch;
        let length = clean.letters(self.source.ahead(), columns, plain, row, unusual)?;
        if !unusual.is_empty() {
            kinds.clear();
            for &(_, byte) in &*unusual {
                kinds.push(alphabet.of_byte(byte)?);
            }
            self.has_no_second_end().then_some(())?;
            for index in 0..self.scratch.kinds.len() {
                let ((column, _), kind) = (self.scratch.unusual[index], self.scratch.kinds[index]);
                self.scratch.row[column / 8] ^= u8::from(kind == CellKind::Wall) << (column % 8);
                self.note(column, kind);
            }
        }
        self.grid.push_row(&self.scratch.row);
        Some(length)
    }

    /// Takes a line of short whole numbers, or of one-byte cells.
    fn take_numbers(&mut self) -> Option<usize> {
        const MOST_DIGITS: usize = 9;
        let (columns, alphabet) = (self.columns(), self.alphabet());
        let (bytes, kinds) = (self.source.ahead(), &mut self.scratch.kinds);
        let are_words = alphabet.cutting == Cutting::Words;
        let is_spaced = are_words || is_spaced(bytes, columns);
        let mut end = 0;
        kinds.clear();
        for column in 0..columns {
            if is_spaced && column > 0 {
                bytes.get(end).filter(|&&byte| byte == b' ')?;
                end += 1;
            }
            let (first, mut number) = (end, 0);
            while are_words && end - first < MOST_DIGITS && bytes.get(end)?.is_ascii_digit() {
                number = number * 10 + u32::from(bytes[end] - b'0');
                end += 1;
            }
            kinds.push(match are_words {
                true => alphabet.of_whole_number(number).filter(|_| end > first)?,
                false => alphabet.of_byte(*bytes.get(end)?)?,
            });
            end += usize::from(!are_words);
        }
        let length = line_length(bytes, end).filter(|_| self.has_no_second_end())?;
        self.scratch.row.clear();
        self.scratch.row.resize(columns.div_ceil(8), 0);
        for column in 0..columns {
            let kind = self.scratch.kinds[column];
            self.scratch.row[column / 8] |=
                u8::from(!matches!(kind, CellKind::Wall)) << (column % 8);
            if !matches!(kind, CellKind::Wall | CellKind::Floor(_)) {
                self.note(column, kind);
            }
        }
        if alphabet.has_costs {
            let costs = self.scratch.kinds.iter().map(|kind| kind.cost().to_bits());
            self.marks.costs.extend(costs);
        }
        self.grid.push_row(&self.scratch.row);
        Some(length)
    }

    /// Whether the kinds that were found in a row leave the case with at most one start and one exit.
    fn has_no_second_end(&self) -> bool {
        let (mut starts, mut exits) = (
            self.marks.start.iter().count(),
            self.marks.exit.iter().count(),
        );
        for kind in &self.scratch.kinds {
            starts += usize::from(matches!(kind, CellKind::Start));
            exits += usize::from(matches!(*kind, CellKind::EXIT));
        }
        starts < 2 && exits < 2
    }
}
