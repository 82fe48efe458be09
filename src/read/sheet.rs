//! A table of symbols, which remembers the line of each row. Every text format is cut into one.
//!
//! A cell is stored as a code. An ASCII character is its own code, so a row of a letter grid is
//! copied as it stands; other symbols get the next free one. Codes take a byte each until there are
//! too many for that, as in a table of real numbers.

use std::ops::{Range, RangeInclusive};

use rustc_hash::FxHashMap;

use super::characters::merged_dots;
use super::lines::Line;
use super::symbol::Symbol;
use super::{Diagnostic, Place};
use crate::budget::{bytes_of, hash_table_bytes};
use crate::model::GridBuilder;
use crate::model::numbering::first_number;
use crate::words::counted;
use crate::{Cell, Grid};

/// The number of a symbol within one sheet.
pub(super) type Code = usize;

const ASCII_CODES: Code = 128;

enum Codes {
    Narrow(Vec<u8>),
    Wide(Vec<u32>),
}

struct Row<'a> {
    line: Option<Line<'a>>,
    codes: Range<usize>,
}

/// A symbol of a sheet, and how many cells hold it.
#[derive(Clone)]
pub(super) struct SymbolCount {
    pub(super) code: Code,
    pub(super) symbol: Symbol,
    pub(super) count: u64,
}

pub(super) struct Sheet<'a> {
    codes: Codes,
    rows: Vec<Row<'a>>,
    /// Where the row being added begins.
    row_start: usize,
    /// The symbols outside ASCII, in the order of their codes.
    palette: Vec<Symbol>,
    code_of: FxHashMap<Symbol, Code>,
}

impl Default for Sheet<'_> {
    fn default() -> Self {
        Self::with_room(0)
    }
}

impl<'a> Sheet<'a> {
    pub(super) fn with_room(cells: usize) -> Self {
        Self {
            codes: Codes::Narrow(Vec::with_capacity(cells)),
            rows: Vec::new(),
            row_start: 0,
            palette: Vec::new(),
            code_of: FxHashMap::default(),
        }
    }

    pub(super) fn push(&mut self, symbol: Symbol) {
        let code = self.code(&symbol).unwrap_or_else(|| {
            let code = self.code_count();
            self.palette.push(symbol.clone());
            self.code_of.insert(symbol, code);
            code
        });
        match (&mut self.codes, u8::try_from(code)) {
            (Codes::Narrow(codes), Ok(code)) => codes.push(code),
            (Codes::Narrow(codes), Err(_)) => {
                self.codes = Codes::Wide(
                    codes
                        .iter()
                        .map(|&code| code.into())
                        .chain([code as u32])
                        .collect(),
                );
            }
            (Codes::Wide(codes), _) => codes.push(code as u32),
        }
    }

    /// Adds one cell.
    pub(super) fn push_word(&mut self, word: &str) {
        self.push(Symbol::parse(word));
    }

    /// The cells of the row that is being added.
    pub(super) fn open_length(&self) -> usize {
        self.cell_count() - self.row_start
    }

    fn cell_count(&self) -> usize {
        match &self.codes {
            Codes::Narrow(codes) => codes.len(),
            Codes::Wide(codes) => codes.len(),
        }
    }

    /// About the memory that it takes.
    pub(super) fn bytes(&self) -> u64 {
        let codes = match &self.codes {
            Codes::Narrow(codes) => bytes_of::<u8>(codes.len()),
            Codes::Wide(codes) => bytes_of::<u32>(codes.len()),
        };
        let symbols = self.palette.len();
        codes
            + bytes_of::<Row>(self.rows.len())
            + bytes_of::<Symbol>(symbols)
            + hash_table_bytes::<(Symbol, Code)>(symbols)
    }

    /// Adds a cell for each character.
    pub(super) fn push_all(&mut self, characters: &str) {
        if let Codes::Narrow(codes) = &mut self.codes
            && characters.is_ascii()
        {
            return codes.extend_from_slice(characters.as_bytes());
        }
        for character in characters.chars() {
            match merged_dots(character) {
                Some(dots) => self.push_all(&".".repeat(dots)),
                None => self.push(Symbol::Char(character)),
            }
        }
    }

    pub(super) fn end_row(&mut self, line: impl Into<Option<Line<'a>>>) {
        let end = self.cell_count();
        let codes = std::mem::replace(&mut self.row_start, end)..end;
        self.rows.push(Row {
            line: line.into(),
            codes,
        });
    }

    #[inline]
    pub(super) fn code(&self, symbol: &Symbol) -> Option<Code> {
        match *symbol {
            Symbol::Char(character) if character.is_ascii() => Some(character as Code),
            _ => self.code_of.get(symbol).copied(),
        }
    }

    /// Every code is below this.
    pub(super) fn code_count(&self) -> usize {
        ASCII_CODES + self.palette.len()
    }

    pub(super) fn symbol(&self, code: Code) -> Symbol {
        match code.checked_sub(ASCII_CODES) {
            Some(index) => self.palette[index].clone(),
            None => Symbol::Char(char::from(code as u8)),
        }
    }

    pub(super) fn height(&self) -> usize {
        self.rows.len()
    }

    pub(super) fn width(&self) -> usize {
        self.lengths().max().unwrap_or(0)
    }

    pub(super) fn lengths(&self) -> impl Iterator<Item = usize> {
        self.rows.iter().map(|row| row.codes.len())
    }

    pub(super) fn line(&self, row: usize) -> Option<Line<'a>> {
        self.rows[row].line
    }

    /// The codes of a row. Its `fold` and `for_each` run as plain loops over a slice.
    pub(super) fn row(&self, row: usize) -> impl DoubleEndedIterator<Item = Code> + Clone {
        let range = self.rows[row].codes.clone();
        let (narrow, wide): (&[u8], &[u32]) = match &self.codes {
            Codes::Narrow(codes) => (&codes[range], &[]),
            Codes::Wide(codes) => (&[], &codes[range]),
        };
        narrow
            .iter()
            .map(|&code| code.into())
            .chain(wide.iter().map(|&code| code as Code))
    }

    pub(super) fn row_symbols(
        &self,
        row: usize,
    ) -> impl DoubleEndedIterator<Item = Symbol> + Clone {
        self.row(row).map(|code| self.symbol(code))
    }

    /// Every cell with its code, in reading order.
    pub(super) fn cells(&self) -> impl Iterator<Item = (Cell, Code)> {
        (0..self.height()).flat_map(|row| {
            self.row(row)
                .enumerate()
                .map(move |(column, code)| (Cell::new(row, column), code))
        })
    }

    /// The symbols that occur, in listing order.
    pub(super) fn census(&self) -> Vec<SymbolCount> {
        let counts = self.counts();
        let codes = (0..counts.len()).filter(|&code| counts[code] > 0);
        let tally = |code| SymbolCount {
            code,
            symbol: self.symbol(code),
            count: counts[code],
        };
        let mut census: Vec<SymbolCount> = codes.map(tally).collect();
        census.sort_unstable_by(|one, other| one.symbol.listing_order(&other.symbol));
        census
    }

    /// How many cells have each code.
    pub(super) fn counts(&self) -> Vec<u64> {
        let mut counts = vec![0; self.code_count()];
        match &self.codes {
            Codes::Wide(codes) => codes.iter().for_each(|&code| counts[code as usize] += 1),
            Codes::Narrow(codes) => {
                // Neighbours are often alike, and would each wait for the other's counter.
                let mut lanes = [[0_u32; 256]; 4];
                let (fours, rest) = codes.as_chunks::<4>();
                for four in fours {
                    for (lane, &code) in lanes.iter_mut().zip(four) {
                        lane[usize::from(code)] += 1;
                    }
                }
                for (code, count) in counts.iter_mut().enumerate().take(256) {
                    *count = lanes.iter().map(|lane| u64::from(lane[code])).sum();
                }
                rest.iter().for_each(|&code| counts[usize::from(code)] += 1);
            }
        }
        counts
    }

    /// The code at `cell`, unless that is outside, or past the end of a short row.
    pub(super) fn at(&self, cell: Cell) -> Option<Code> {
        let index = self.rows.get(cell.row)?.codes.clone().nth(cell.column)?;
        Some(match &self.codes {
            Codes::Narrow(codes) => codes[index].into(),
            Codes::Wide(codes) => codes[index] as Code,
        })
    }

    /// The codes of the outermost cells.
    pub(super) fn border(&self) -> impl Iterator<Item = Code> {
        (0..self.height()).flat_map(move |row| {
            let length = self.rows[row].codes.len();
            let is_outer = row == 0 || row + 1 == self.height();
            let stride = if is_outer { 1 } else { length.max(2) - 1 };
            let columns = (0..length).step_by(stride);
            columns.filter_map(move |column| self.at(Cell::new(row, column)))
        })
    }

    /// Whether `other` has the same cells, where a short row ends in blanks.
    pub(super) fn has_cells_of(&self, other: &Self) -> bool {
        let width = self.width();
        let padded = |sheet: &Self, row| -> Vec<Symbol> {
            let blanks = std::iter::repeat(Symbol::SPACE);
            sheet.row_symbols(row).chain(blanks).take(width).collect()
        };
        (self.height(), width) == (other.height(), other.width())
            && (0..self.height()).all(|row| padded(self, row) == padded(other, row))
    }

    /// The cells that hold `symbol`, in reading order.
    pub(super) fn find(&self, symbol: &Symbol) -> impl Iterator<Item = Cell> {
        let cells_with = |wanted: Code| self.cells().filter(move |&(_, code)| code == wanted);
        self.code(symbol)
            .into_iter()
            .flat_map(cells_with)
            .map(|(cell, _)| cell)
    }

    /// `diagnostic`, pointing at where the symbol at `cell` stands in the input, or else at its row.
    pub(super) fn point(&self, diagnostic: Diagnostic, cell: Cell, label: &str) -> Diagnostic {
        match self.place(cell, label) {
            Some(place) => diagnostic.at(place),
            None => diagnostic,
        }
    }

    pub(super) fn place(&self, cell: Cell, label: &str) -> Option<Place> {
        let line = self.line(cell.row)?;
        let code = self.at(cell)?;
        let shares_line = |&row: &usize| {
            self.line(row)
                .is_some_and(|other| other.number == line.number)
        };
        let rows_before = (0..cell.row)
            .rev()
            .take_while(shares_line)
            .flat_map(|row| self.row(row));
        let earlier = rows_before
            .chain(self.row(cell.row).take(cell.column))
            .filter(|&other| other == code)
            .count();

        let symbol = self.symbol(code);
        let words = line
            .text
            .split(|character| " \t,;\"'[]{}()|│┃║".contains(character));
        let as_word = words
            .filter(|word| !word.is_empty() && Symbol::parse(word) == symbol)
            .nth(earlier);
        let as_character = || line.text.matches(symbol.as_char()?).nth(earlier);
        let is_digit = symbol.as_number().is_some();
        // A digit may also be a part of a longer number, and any other character of a row.
        let found = if is_digit {
            as_word.or_else(as_character)
        } else {
            as_character().or(as_word)
        };
        Some(found.map_or_else(|| line.place(label), |text| line.place_of(text, label)))
    }

    /// Checks that all rows are as long as most are, or as `expected`.
    pub(super) fn check_even(&self, expected: Option<usize>) -> Result<(), Diagnostic> {
        let usual = expected.unwrap_or_else(|| commonest(self.lengths()));
        self.check_lengths(usual..=usual)
    }

    pub(super) fn check_lengths(&self, allowed: RangeInclusive<usize>) -> Result<(), Diagnostic> {
        let mut lengths = self.lengths().enumerate();
        let Some((row, length)) = lengths.find(|(_, length)| !allowed.contains(length)) else {
            return Ok(());
        };
        let usual = allowed.end();
        let cells = counted(length as u64, "cell");
        let fault = Diagnostic::new(format!(
            "row {} has {cells}, and should have {usual}",
            row + first_number()
        ));
        Err(match self.line(row) {
            Some(line) => fault.at(line.place(cells)),
            None => fault,
        })
    }

    /// The grid whose walls are the codes that `is_wall` has set. A short row ends in floor.
    pub(super) fn grid(&self, is_wall: &[bool]) -> Result<Grid, Diagnostic> {
        let width = self.width();
        Grid::check_size(self.height() as u64, width as u64)?;
        // A table of every byte needs no test of its bounds.
        let by_byte: [u8; 256] =
            std::array::from_fn(|code| u8::from(is_wall.get(code) == Some(&true)));
        let mut grid = GridBuilder::new(self.height(), width);
        let mut floor = Vec::new();
        for row in &self.rows {
            let range = row.codes.clone();
            match &self.codes {
                Codes::Narrow(codes) => {
                    pack(&codes[range], &mut floor, |code| by_byte[usize::from(code)])
                }
                Codes::Wide(codes) => pack(&codes[range], &mut floor, |code| {
                    is_wall[code as usize].into()
                }),
            }
            floor.resize(width.div_ceil(8), u8::MAX);
            grid.push_row(&floor);
        }
        Ok(grid.finish())
    }
}

/// Makes `floor` one bit for each of `codes`.
fn pack<C: Copy>(codes: &[C], floor: &mut Vec<u8>, wall_bit: impl Fn(C) -> u8) {
    let bits = |codes: &[C]| {
        !codes
            .iter()
            .rfold(0, |bits, &code| bits << 1 | wall_bit(code))
    };
    let (eights, rest) = codes.as_chunks::<8>();
    floor.clear();
    floor.extend(eights.iter().map(|eight| bits(eight)));
    floor.push(bits(rest));
}

/// The value that occurs most often; of several, the largest.
pub(super) fn commonest(values: impl Iterator<Item = usize>) -> usize {
    let mut values: Vec<usize> = values.collect();
    values.sort_unstable();
    let runs = values.chunk_by(|one, other| one == other);
    runs.max_by_key(|run| run.len()).map_or(0, |run| run[0])
}
