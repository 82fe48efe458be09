//! The cells of one case.
//!
//! Like the contest's own programs, this takes cells in order and cares little for lines. Lines
//! are its evidence, though: when the cells do not come out even, the first line that was not one
//! row is blamed, and when they do, that line earns a warning.

mod faults;
mod whole_rows;

use std::io::Read;

use super::alphabet::{Alphabet, CellKind, Cutting};
use super::header::PlacedNumber;
use super::layout::{InputLayout, Role};
use super::source::{BytePosition, Source, is_space};
use crate::model::GridBuilder;
use crate::model::tile::Tile;
use crate::read::Diagnostic;
use crate::read::excerpt::clipped;
use crate::words::counted;
use crate::{Cell, Grid};

pub(super) use self::whole_rows::Shortcuts;

/// A longer word is no cell.
const LONGEST_WORD: usize = 100;

/// What carries over from one case to the next.
#[derive(Default)]
pub(super) struct CaseScratch {
    pub(super) shortcuts: Option<Shortcuts>,
    pub(super) learnt: Learnt,
    row: Vec<u8>,
    walls: Vec<[Tile; 4]>,
    unusual: Vec<(usize, u8)>,
    kinds: Vec<CellKind>,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Learnt {
    /// A header has shared its line with cells, so the file's line breaks say nothing.
    run_on: bool,
    warned_of_breaks: bool,
}

/// A case's number and size, as its header gives them.
#[derive(Clone, Copy)]
pub(super) struct CaseFrame<'a> {
    pub(super) layout: &'a InputLayout,
    pub(super) case: u64,
    pub(super) rows: PlacedNumber,
    pub(super) columns: PlacedNumber,
}

/// What the cells of a case hold besides floor and walls.
#[derive(Default)]
pub(super) struct CaseMarks {
    pub(super) start: Option<Cell>,
    pub(super) exit: Option<Cell>,
    /// The exits too, in reading order.
    pub(super) others: Vec<(Cell, CellKind)>,
    /// The bits of each cell's cost, if the problem has costs.
    pub(super) costs: Vec<u64>,
}

/// The cells on one line.
#[derive(Clone, Copy)]
struct LineCells {
    from: BytePosition,
    to: u64,
    cells: usize,
}

pub(super) struct CaseBody<'a, R> {
    source: &'a mut Source<R>,
    scratch: &'a mut CaseScratch,
    frame: CaseFrame<'a>,
    grid: GridBuilder,
    column: usize,
    marks: CaseMarks,
    line: Option<LineCells>,
    last_line: BytePosition,
    first_odd_line: Option<LineCells>,
    /// The last line that was not one row, and how many such there were.
    last_odd_line: Option<LineCells>,
    odd_lines: usize,
}

impl<'a, R: Read> CaseBody<'a, R> {
    #[inline]
    pub(super) fn read(
        source: &'a mut Source<R>,
        scratch: &'a mut CaseScratch,
        frame: CaseFrame<'a>,
        warnings: &mut Vec<Diagnostic>,
    ) -> Result<(Grid, CaseMarks), Diagnostic> {
        if let Err(error) = Grid::check_size(frame.rows.value, frame.columns.value) {
            let [first, last] = match frame.rows.to <= frame.columns.to {
                true => [frame.rows, frame.columns],
                false => [frame.columns, frame.rows],
            };
            let message = format!("case {} has an impossible size: {error}", frame.case);
            return Err(Diagnostic::new(message)
                .at(source.place(first.from, last.to, "the size"))
                .with_help(frame.layout.header_help()));
        }
        scratch.learnt.run_on |= source
            .skip_while(|symbol| symbol == ' ')
            .is_some_and(|next| next != '\n');
        let mut body = Self {
            grid: GridBuilder::new(frame.rows.value as usize, frame.columns.value as usize),
            last_line: source.position(),
            source,
            scratch,
            frame,
            column: 0,
            marks: CaseMarks::default(),
            line: None,
            first_odd_line: None,
            last_odd_line: None,
            odd_lines: 0,
        };
        match body.alphabet().cutting {
            Cutting::Lines => body.take_lines()?,
            _ => body.take_cells()?,
        }
        body.check_end()?;
        if let Some(line) = body.first_odd_line {
            warnings.extend(body.doubt_about_breaks(line)?);
        }
        Ok((body.grid.finish(), body.marks))
    }

    fn alphabet(&self) -> &'a Alphabet {
        &self.frame.layout.alphabet
    }

    fn columns(&self) -> usize {
        self.frame.columns.value as usize
    }

    fn is_complete(&self) -> bool {
        self.grid.rows_done() as u64 == self.frame.rows.value
    }

    #[inline]
    fn take_cells(&mut self) -> Result<(), Diagnostic> {
        let alphabet = self.alphabet();
        while !self.is_complete() {
            match self.source.peek() {
                Some('\n') => {
                    self.end_line();
                    self.source.consume('\n');
                    self.take_whole_rows();
                }
                Some(' ') => self.source.consume(' '),
                Some(_) if alphabet.cutting == Cutting::Words => self.take_word()?,
                Some(digit @ '0'..='9')
                    if alphabet.is_numeric && alphabet.of_byte(digit as u8).is_some() =>
                {
                    self.take_digits()?;
                }
                other => self.take_character(other)?,
            }
        }
        Ok(())
    }

    /// Takes a row from each line. Editors trim blanks, so a short one gets them back.
    fn take_lines(&mut self) -> Result<(), Diagnostic> {
        while !self.is_complete() {
            let row = self.grid.rows_done();
            if self.source.peek() == Some('\n') {
                self.source.consume_line_break();
            }
            let mut next = self.source.peek();
            if next.is_none() {
                return Err(self.unexpected(None));
            }
            while self.grid.rows_done() == row {
                match (next, self.alphabet().of_byte(b' ')) {
                    (None | Some('\n'), Some(blank)) => self.push(blank)?,
                    _ => self.take_character(next)?,
                }
                next = self.source.peek();
            }
            if self
                .source
                .skip_while(|symbol| symbol == ' ')
                .is_some_and(|next| next != '\n')
            {
                return Err(self.overflowing());
            }
            self.line = None;
        }
        Ok(())
    }

    /// Counts `cells` for the character `symbol` on the current line, and consumes it.
    fn tally(&mut self, symbol: char, cells: usize) {
        let from = self.source.position();
        self.source.consume(symbol);
        self.count_since(from, cells);
    }

    /// Counts `cells` for what was consumed since `from`.
    fn count_since(&mut self, from: BytePosition, cells: usize) {
        let line = self.line.get_or_insert(LineCells {
            from,
            to: 0,
            cells: 0,
        });
        line.to = self.source.position().offset;
        line.cells += cells;
        self.last_line = line.from;
    }

    /// The place that there is already, if `kind` is one of which a case has only one.
    fn earlier(&self, kind: CellKind) -> Option<(Role, Cell)> {
        match kind {
            CellKind::Start => Some((Role::Start, self.marks.start?)),
            CellKind::EXIT if self.frame.layout.built_in.is_some() => {
                Some((Role::Exit, self.marks.exit?))
            }
            _ => None,
        }
    }

    fn note(&mut self, column: usize, kind: CellKind) {
        let cell = Cell::new(self.grid.rows_done(), column);
        match kind {
            CellKind::Wall | CellKind::Floor(_) => {}
            CellKind::Start => self.marks.start = Some(cell),
            _ => self.marks.others.push((cell, kind)),
        }
        if kind == CellKind::EXIT {
            self.marks.exit = Some(cell);
        }
    }

    /// Adds the cell whose symbol is at the front of the input, or has just been consumed.
    fn push(&mut self, kind: CellKind) -> Result<(), Diagnostic> {
        if let Some((role, first)) = self.earlier(kind) {
            let (case, noun) = (self.frame.case, self.frame.layout.noun(role));
            let message = format!("case {case} has two {noun}s; the first is at {first}");
            let symbol = self.alphabet().symbols_of(kind).next().unwrap_or(noun);
            return Err(Diagnostic::new(message).at(self
                .source
                .place_here(format!("a second {}", clipped(symbol)))));
        }
        self.note(self.column, kind);
        if self.alphabet().has_costs {
            self.marks.costs.push(kind.cost().to_bits());
        }
        if self.column.is_multiple_of(8) {
            self.scratch.row.truncate(self.column / 8);
            self.scratch.row.push(0);
        }
        self.scratch.row[self.column / 8] |= u8::from(kind != CellKind::Wall) << (self.column % 8);
        self.column += 1;
        if self.column == self.columns() {
            self.grid.push_row(&self.scratch.row);
            self.column = 0;
        }
        Ok(())
    }

    fn end_line(&mut self) {
        let Some(line) = self.line.take() else { return };
        let is_whole_case = line.cells as u64 == self.frame.rows.value * self.frame.columns.value;
        let is_odd = if self.scratch.learnt.run_on {
            self.column != 0
        } else {
            line.cells != self.columns() && !is_whole_case
        };
        if is_odd {
            self.first_odd_line.get_or_insert(line);
            self.last_odd_line = Some(line);
            self.odd_lines += 1;
        }
    }

    fn take_character(&mut self, symbol: Option<char>) -> Result<(), Diagnostic> {
        let known = symbol.and_then(|symbol| self.alphabet().of_character(symbol));
        let Some((symbol, (kind, cells))) = symbol.zip(known) else {
            return Err(self.unexpected(symbol));
        };
        for _ in 0..cells {
            if self.is_complete() {
                return Err(self.overflowing());
            }
            self.push(kind)?;
        }
        self.tally(symbol, cells);
        Ok(())
    }

    /// Takes one word of digits. Several together are cells only if they make up rows or lines,
    /// since otherwise they are more likely the `10` of the next header.
    fn take_digits(&mut self) -> Result<(), Diagnostic> {
        let from = self.source.position();
        let begins_well = self.column == 0 || self.line.is_none();
        let mut digits = 0;
        let mut next = self.source.peek();
        while !self.is_complete() && next.is_some_and(|next| self.is_cell(next)) {
            self.take_character(next)?;
            digits += 1;
            next = if self.is_complete() {
                self.source.peek_arrived()
            } else {
                self.source.peek()
            };
        }
        let to = self.source.position().offset;
        // A stray character that touches the digits gets its own message.
        let is_whole_word = next.is_none_or(is_space);
        let mut ends_well = || {
            self.column == 0
                || self
                    .source
                    .skip_while(|symbol| symbol == ' ')
                    .is_none_or(is_space)
        };
        if digits == 1 || !is_whole_word || begins_well && ends_well() {
            return Ok(());
        }
        if let Some(line) = self.first_odd_line.filter(|_| !self.scratch.learnt.run_on) {
            return Err(self.wrong_row(line));
        }
        let (case, cells) = (self.frame.case, self.frame.layout.cells_in_words());
        Err(
            Diagnostic::new(format!("case {case} has a number where a cell belongs"))
                .at(self.source.place(from, to, "not one cell"))
                .with_help(format!("a cell is {cells}; is a space or a row missing?")),
        )
    }

    fn take_word(&mut self) -> Result<(), Diagnostic> {
        let from = self.source.position();
        let mut word = String::new();
        let longest = LONGEST_WORD.max(self.columns());
        let after = self.source.skip_while(|symbol| {
            let is_in_word = !is_space(symbol) && word.len() <= longest;
            word.extend(is_in_word.then_some(symbol));
            is_in_word
        });
        let alphabet = self.alphabet();
        // Where no cost has two digits, a row may have lost its blanks.
        let is_row = alphabet.has_one_digit_costs()
            && (word.len(), self.column) == (self.columns(), 0)
            && self.line.is_none()
            && after.is_none_or(|after| after == '\n')
            && word.bytes().all(|byte| byte.is_ascii_digit());
        let kinds: Option<Vec<CellKind>> = match is_row {
            true => word.bytes().map(|digit| alphabet.of_byte(digit)).collect(),
            false => alphabet
                .of_word(&word)
                .filter(|_| word.len() <= longest)
                .map(|kind| vec![kind]),
        };
        let Some(kinds) = kinds else {
            let (case, cells) = (self.frame.case, self.frame.layout.cells_in_words());
            return Err(Diagnostic::new(format!(
                "case {case} has the unknown cell `{}`",
                clipped(&word)
            ))
            .at(self
                .source
                .place(from, self.source.position().offset, "not a cell"))
            .with_help(format!("a cell is {cells}")));
        };
        self.count_since(from, kinds.len());
        kinds.into_iter().try_for_each(|kind| self.push(kind))
    }

    /// Whether a cell can begin with `symbol`.
    fn is_cell(&self, symbol: char) -> bool {
        let alphabet = self.alphabet();
        !is_space(symbol)
            && (alphabet.cutting == Cutting::Words || alphabet.of_character(symbol).is_some())
    }

    /// Checks, as far as the input has arrived, that no more cells follow.
    #[inline]
    fn check_end(&mut self) -> Result<(), Diagnostic> {
        let alphabet = self.alphabet();
        if self.line.is_some() {
            let touches = self
                .source
                .peek_arrived()
                .is_some_and(|next| !is_space(next));
            while self.source.peek_arrived() == Some(' ') {
                self.source.consume(' ');
            }
            match self.source.peek_arrived() {
                Some(next) if self.is_cell(next) && (touches || !self.scratch.learnt.run_on) => {
                    return Err(self.overflowing());
                }
                Some('0'..='9') if !alphabet.is_numeric => {}
                next @ Some(_) if touches => return Err(self.unexpected(next)),
                _ => {}
            }
            self.end_line();
        }
        if !alphabet.is_numeric && !self.source.ahead().first().is_some_and(u8::is_ascii_digit) {
            self.check_no_extra_row()?;
        }
        Ok(())
    }

    fn check_no_extra_row(&mut self) -> Result<(), Diagnostic> {
        while let Some(space) = self.source.peek_arrived().filter(|&next| is_space(next)) {
            self.source.consume(space);
        }
        let from = self.source.position();
        let (alphabet, framing) = (self.alphabet(), &self.frame.layout.framing);
        let is_row = self
            .source
            .peek_arrived()
            .is_some_and(|next| alphabet.is_letter(next))
            && !self.source.take_last_line(framing);
        let is_in_row =
            |&next: &char| is_row && (next == ' ' || alphabet.of_character(next).is_some());
        while let Some(letter) = self.source.peek_arrived().filter(is_in_row) {
            self.source.consume(letter);
        }
        let to = self.source.position().offset;
        if !is_row || self.source.peek_arrived().is_some_and(|next| next != '\n') {
            self.source.rewind(from);
            return Ok(());
        }
        if let Some(line) = self.first_odd_line {
            return Err(self.wrong_row(line));
        }
        let (case, rows) = (self.frame.case, counted(self.frame.rows.value, "row"));
        let message = format!("case {case} has more than the {rows} that its header says");
        Err(self.against_rows(message, self.source.place(from, to, "one row too many")))
    }

    /// The cells came out even, though `line` was not one row. That is an error where another cause
    /// is likelier than lines that were wrapped anew.
    #[cold]
    fn doubt_about_breaks(&mut self, line: LineCells) -> Result<Option<Diagnostic>, Diagnostic> {
        let CaseFrame {
            layout, case, rows, ..
        } = self.frame;
        if layout.built_in.is_none() && !self.scratch.learnt.run_on {
            if line.cells as u64 == rows.value && self.odd_lines == self.columns() {
                let help = "are `rows` and `columns` the wrong way round in the problem's header?";
                return Err(self.wrong_row(line).with_help(help));
            }
            let last = self
                .last_odd_line
                .filter(|last| last.from == self.last_line);
            let may_be_header = last.is_some_and(|last| last.cells == layout.line_lengths[0]);
            if may_be_header && self.alphabet().cutting == Cutting::Words {
                return Err(self.wrong_row(line));
            }
        }
        let message = format!(
            "the line breaks in case {case} do not fall between its rows; cells are taken in order"
        );
        let is_new = !std::mem::replace(&mut self.scratch.learnt.warned_of_breaks, true);
        Ok(is_new.then(|| self.blame(message, line)))
    }
}
