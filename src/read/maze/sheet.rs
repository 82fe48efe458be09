//! A table of symbols, one byte each, which remembers the line of each row.

use crate::grid::GridBuilder;
use crate::read::text::Line;
use crate::read::{Diagnostic, Place};
use crate::words::counted;
use crate::{Cell, Grid};

/// Something for each symbol of a sheet.
pub(super) type BySymbol<T> = [T; 256];

#[derive(Default)]
pub(super) struct Sheet<'a> {
    codes: Vec<u8>,
    /// Each row's line, and where its codes end.
    rows: Vec<(Line<'a>, usize)>,
    /// The symbols outside ASCII, whose codes run from 128. Any beyond the last share its code.
    palette: Vec<char>,
}

impl<'a> Sheet<'a> {
    pub(super) fn with_room(cells: usize) -> Self {
        Self {
            codes: Vec::with_capacity(cells),
            ..Self::default()
        }
    }

    pub(super) fn push(&mut self, symbol: char) {
        let code = self.code(symbol).unwrap_or_else(|| {
            self.palette
                .extend((self.palette.len() < 128).then_some(symbol));
            127 + self.palette.len() as u8
        });
        self.codes.push(code);
    }

    pub(super) fn push_all(&mut self, symbols: &str) {
        if symbols.is_ascii() {
            return self.codes.extend_from_slice(symbols.as_bytes());
        }
        for symbol in symbols.chars() {
            match crate::read::decode::merged_dots(symbol) {
                Some(dots) => (0..dots).for_each(|_| self.push('.')),
                None => self.push(symbol),
            }
        }
    }

    pub(super) fn end_row(&mut self, line: Line<'a>) {
        self.rows.push((line, self.codes.len()));
    }

    pub(super) fn code(&self, symbol: char) -> Option<u8> {
        match symbol.is_ascii() {
            true => Some(symbol as u8),
            false => self
                .palette
                .iter()
                .position(|&known| known == symbol)
                .map(|index| 128 + index as u8),
        }
    }

    pub(super) fn symbol(&self, code: u8) -> char {
        code.checked_sub(128)
            .map_or(char::from(code), |index| self.palette[usize::from(index)])
    }

    pub(super) fn height(&self) -> usize {
        self.rows.len()
    }

    pub(super) fn width(&self) -> usize {
        self.rows().map(<[u8]>::len).max().unwrap_or(0)
    }

    pub(super) fn row(&self, row: usize) -> &[u8] {
        &self.codes[row.checked_sub(1).map_or(0, |above| self.rows[above].1)..self.rows[row].1]
    }

    pub(super) fn rows(&self) -> impl Iterator<Item = &[u8]> {
        (0..self.height()).map(|row| self.row(row))
    }

    /// The symbols that occur, in the order of their codes.
    pub(super) fn symbols(&self) -> Vec<char> {
        let mut occurs = [false; 256];
        self.codes
            .iter()
            .for_each(|&code| occurs[usize::from(code)] = true);
        (0..=u8::MAX)
            .filter(|&code| occurs[usize::from(code)])
            .map(|code| self.symbol(code))
            .collect()
    }

    /// The cells that hold `symbol`, in reading order.
    pub(super) fn find(&self, symbol: char) -> impl Iterator<Item = Cell> + '_ {
        let code = self.code(symbol);
        let rows = self
            .rows()
            .enumerate()
            .filter(move |(_, codes)| code.is_some_and(|code| codes.contains(&code)));
        rows.flat_map(move |(row, codes)| {
            (0..codes.len())
                .filter(move |&column| Some(codes[column]) == code)
                .map(move |column| Cell::new(row, column))
        })
    }

    /// Where in the input the symbol at `cell` stands, or else its row.
    pub(super) fn place(&self, cell: Cell, label: impl Into<String>) -> Place {
        let (line, codes) = (self.rows[cell.row].0, self.row(cell.row));
        let earlier = codes[..cell.column]
            .iter()
            .filter(|&&code| code == codes[cell.column])
            .count();
        let on_same_line = (0..cell.row)
            .rev()
            .take_while(|&row| self.rows[row].0.number == line.number);
        let above = on_same_line
            .flat_map(|row| self.row(row))
            .filter(|&&code| code == codes[cell.column])
            .count();
        match line
            .text
            .matches(self.symbol(codes[cell.column]))
            .nth(above + earlier)
        {
            Some(symbol) => line.place_of(symbol, label),
            None => line.place(label),
        }
    }

    /// Checks that all rows are as long as most are, or as `expected`.
    pub(super) fn check_even(&self, expected: Option<usize>) -> Result<(), Diagnostic> {
        let usual = expected.unwrap_or_else(|| commonest(self.rows().map(<[u8]>::len)));
        let Some(row) = self.rows().position(|codes| codes.len() != usual) else {
            return Ok(());
        };
        let cells = counted(self.row(row).len() as u64, "cell");
        Err(Diagnostic::new(format!(
            "row {} has {cells}, and should have {usual}",
            row + 1
        ))
        .at(self.rows[row].0.place(cells)))
    }

    /// The grid with these walls. A short row ends in floor.
    pub(super) fn grid(&self, is_wall: impl Fn(char) -> bool) -> Result<Grid, Diagnostic> {
        let (height, width) = (self.height(), self.width());
        Grid::check_size(height as u64, width as u64)?;
        let known = 128 + self.palette.len();
        let walls: BySymbol<u8> =
            std::array::from_fn(|code| u8::from(code < known && is_wall(self.symbol(code as u8))));
        let (mut grid, mut floor) = (GridBuilder::new(height, width), Vec::new());
        let pack = |codes: &[u8]| {
            !codes
                .iter()
                .rfold(0, |bits, &code| bits << 1 | walls[usize::from(code)])
        };
        for codes in self.rows() {
            let (eights, rest) = codes.as_chunks::<8>();
            floor.clear();
            floor.extend(eights.iter().map(|eight| pack(eight)).chain([pack(rest)]));
            floor.resize(width.div_ceil(8), u8::MAX);
            grid.push_row(&floor);
        }
        Ok(grid.finish())
    }
}

/// The value that occurs most often; of several, the largest.
pub(super) fn commonest(values: impl Iterator<Item = usize>) -> usize {
    let mut values: Vec<usize> = values.collect();
    values.sort_unstable();
    values
        .chunk_by(|one, other| one == other)
        .max_by_key(|run| run.len())
        .map_or(0, |run| run[0])
}
