//! The cells of one case.
//!
//! Like the contest's own programs, this takes cells in order and cares little for lines. Lines
//! are its evidence, though: when the cells do not come out even, the first line that was not one
//! row is blamed, and when they do, that line earns a warning.

use std::io::Read;

use super::clean_row::CleanRows;
use super::header::PlacedNumber;
use super::source::{BytePosition, Source, is_space};
use super::undecoded::{self, is_undecoded};
use super::{Problem, is_cell_letter};
use crate::model::GridBuilder;
use crate::model::tile::Tile;
use crate::read::characters::merged_dots;
use crate::read::excerpt::clipped;
use crate::read::{Diagnostic, Place};
use crate::words::counted;
use crate::{Cell, Grid};

/// What carries over from one case to the next.
pub(super) struct CaseLayout {
    pub(super) clean_rows: Option<CleanRows>,
    pub(super) learnt: Learnt,
    row: Vec<u8>,
    walls: Vec<[Tile; 4]>,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Learnt {
    /// A header has shared its line with cells, so the file's line breaks say nothing.
    run_on: bool,
    warned_of_breaks: bool,
}

impl CaseLayout {
    pub(super) fn new() -> Self {
        Self {
            clean_rows: Some(CleanRows::detect()),
            learnt: Learnt::default(),
            row: Vec::new(),
            walls: Vec::new(),
        }
    }
}

/// A case's number and size, as its header gives them.
#[derive(Clone, Copy)]
pub(super) struct CaseFrame {
    pub(super) problem: Problem,
    pub(super) case: u64,
    pub(super) rows: PlacedNumber,
    pub(super) columns: PlacedNumber,
}

/// The cells of a case, and its `S` and `D` if it has letters.
pub(super) struct CaseCells {
    pub(super) grid: Grid,
    pub(super) marks: [Option<Cell>; 2],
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
    layout: &'a mut CaseLayout,
    frame: CaseFrame,
    grid: GridBuilder,
    column: usize,
    marks: [Option<Cell>; 2],
    line: Option<LineCells>,
    last_line: BytePosition,
    first_odd_line: Option<LineCells>,
}

impl<'a, R: Read> CaseBody<'a, R> {
    #[inline]
    pub(super) fn read(
        source: &'a mut Source<R>,
        layout: &'a mut CaseLayout,
        frame: CaseFrame,
        warnings: &mut Vec<Diagnostic>,
    ) -> Result<CaseCells, Diagnostic> {
        if let Err(error) = Grid::check_size(frame.rows.value, frame.columns.value) {
            return Err(Diagnostic::new(format!(
                "case {} has an impossible size: {error}",
                frame.case
            ))
            .at(source.place(frame.rows.from, frame.columns.to, "the size"))
            .with_help(frame.problem.header_help()));
        }
        layout.learnt.run_on |= source
            .skip_while(|symbol| symbol == ' ')
            .is_some_and(|next| next != '\n');
        let grid = GridBuilder::new(frame.rows.value as usize, frame.columns.value as usize);
        let last_line = source.position();
        let mut body = Self {
            source,
            layout,
            frame,
            grid,
            column: 0,
            marks: [None; 2],
            line: None,
            last_line,
            first_odd_line: None,
        };
        while !body.is_complete() {
            match body.source.peek() {
                Some('\n') => {
                    body.end_line();
                    body.source.consume('\n');
                    body.take_clean_rows();
                }
                Some(' ') => body.source.consume(' '),
                Some('0' | '1') if frame.problem == Problem::Key => body.take_digits()?,
                Some(letter) if frame.problem == Problem::Exact && is_cell_letter(letter) => {
                    body.take_letter(letter)?
                }
                other => return Err(body.unexpected(other)),
            }
        }
        body.check_end()?;
        if let Some(line) = body
            .first_odd_line
            .filter(|_| !std::mem::replace(&mut body.layout.learnt.warned_of_breaks, true))
        {
            let message = format!(
                "the line breaks in case {} do not fall between its rows; cells are taken in order",
                frame.case
            );
            warnings.push(body.blame(message, line));
        }
        Ok(CaseCells {
            grid: body.grid.finish(),
            marks: body.marks,
        })
    }

    fn columns(&self) -> usize {
        self.frame.columns.value as usize
    }

    fn is_complete(&self) -> bool {
        self.grid.rows_done() as u64 == self.frame.rows.value
    }

    #[inline]
    fn take_clean_rows(&mut self) {
        let Some(clean) = self.layout.clean_rows.filter(|_| self.column == 0) else {
            return;
        };
        while !self.is_complete() {
            let lines = match self.frame.problem {
                Problem::Key => {
                    clean.digits(self.source.ahead(), &mut self.grid, &mut self.layout.walls)
                }
                Problem::Exact => self.take_clean_letters(clean).map(|length| (1, length)),
            };
            if let Some((count, length)) = lines {
                self.last_line = self.source.consume_lines(count, length);
            } else if !self.source.top_up(CleanRows::bytes_needed(self.columns())) {
                return;
            }
        }
    }

    #[inline]
    fn take_clean_letters(&mut self, clean: CleanRows) -> Option<usize> {
        let letters = clean.letters(self.source.ahead(), self.columns(), &mut self.layout.row)?;
        let found = [letters.start, letters.door];
        if found
            .iter()
            .zip(&self.marks)
            .any(|(new, old)| new.is_some() && old.is_some())
        {
            return None;
        }
        for (mark, column) in self.marks.iter_mut().zip(found) {
            *mark = mark.or(column.map(|column| Cell::new(self.grid.rows_done(), column)));
        }
        self.grid.push_row(&self.layout.row);
        Some(letters.length)
    }

    /// Counts `cells` for the character `symbol` on the current line, and consumes it.
    fn tally(&mut self, symbol: char, cells: usize) {
        let line = self.line.get_or_insert(LineCells {
            from: self.source.position(),
            to: 0,
            cells: 0,
        });
        self.source.consume(symbol);
        line.to = self.source.position().offset;
        line.cells += cells;
        self.last_line = line.from;
    }

    fn push(&mut self, is_floor: bool) {
        if self.column.is_multiple_of(8) {
            self.layout.row.truncate(self.column / 8);
            self.layout.row.push(0);
        }
        self.layout.row[self.column / 8] |= u8::from(is_floor) << (self.column % 8);
        self.column += 1;
        if self.column == self.columns() {
            self.grid.push_row(&self.layout.row);
            self.column = 0;
        }
    }

    fn end_line(&mut self) {
        let Some(line) = self.line.take() else { return };
        let is_whole_case = line.cells as u64 == self.frame.rows.value * self.frame.columns.value;
        let is_odd = if self.layout.learnt.run_on {
            self.column != 0
        } else {
            line.cells != self.columns() && !is_whole_case
        };
        self.first_odd_line = self.first_odd_line.or(is_odd.then_some(line));
    }

    /// Takes one word of digits. Several together are cells only if they make up rows or lines,
    /// since otherwise they are more likely the `10` of the next header.
    fn take_digits(&mut self) -> Result<(), Diagnostic> {
        let from = self.source.position();
        let begins_well = self.column == 0 || self.line.is_none();
        let mut digits = 0;
        let mut next = self.source.peek();
        while let Some(digit @ ('0' | '1')) = next.filter(|_| !self.is_complete()) {
            self.tally(digit, 1);
            self.push(digit == '0');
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
        Err(self
            .first_odd_line
            .filter(|_| !self.layout.learnt.run_on)
            .map(|line| self.wrong_row(line))
            .unwrap_or_else(|| {
                Diagnostic::new(format!(
                    "case {} has a number where a cell belongs",
                    self.frame.case
                ))
                .at(self.source.place(from, to, "not 0 or 1"))
                .with_help("a cell is 0 for floor or 1 for wall; is a space or a row missing?")
            }))
    }

    fn take_letter(&mut self, letter: char) -> Result<(), Diagnostic> {
        let upper = letter.to_ascii_uppercase();
        if let Some(which) = ['S', 'D'].iter().position(|&mark| mark == upper)
            && let Some(first) =
                self.marks[which].replace(Cell::new(self.grid.rows_done(), self.column))
        {
            let message = format!(
                "case {} has two {}; the first is at {first}",
                self.frame.case,
                ["starts", "doors"][which]
            );
            return Err(
                Diagnostic::new(message).at(self.source.place_here(format!("a second {upper}")))
            );
        }
        let cells = merged_dots(letter).unwrap_or(1);
        self.tally(letter, cells);
        for _ in 0..cells {
            if self.is_complete() {
                return Err(self.overflowing());
            }
            self.push(upper != 'X');
        }
        Ok(())
    }

    /// Checks, as far as the input has arrived, that no more cells follow.
    #[inline]
    fn check_end(&mut self) -> Result<(), Diagnostic> {
        if self.line.is_some() {
            let touches = self
                .source
                .peek_arrived()
                .is_some_and(|next| !is_space(next));
            while self.source.peek_arrived() == Some(' ') {
                self.source.consume(' ');
            }
            match (self.frame.problem, self.source.peek_arrived()) {
                (Problem::Exact, Some(next))
                    if is_cell_letter(next) && (touches || !self.layout.learnt.run_on) =>
                {
                    return Err(self.overflowing());
                }
                (Problem::Key, Some('0' | '1')) if touches || !self.layout.learnt.run_on => {
                    return Err(self.overflowing());
                }
                (Problem::Exact, Some('0'..='9')) => {}
                (_, next @ Some(_)) if touches => return Err(self.unexpected(next)),
                _ => {}
            }
            self.end_line();
        }
        if self.frame.problem == Problem::Exact
            && !self.source.ahead().first().is_some_and(u8::is_ascii_digit)
        {
            self.check_no_extra_row()?;
        }
        Ok(())
    }

    fn check_no_extra_row(&mut self) -> Result<(), Diagnostic> {
        while let Some(space) = self.source.peek_arrived().filter(|&next| is_space(next)) {
            self.source.consume(space);
        }
        let from = self.source.position();
        while let Some(letter) = self
            .source
            .peek_arrived()
            .filter(|&next| is_cell_letter(next) || next == ' ')
        {
            self.source.consume(letter);
        }
        let to = self.source.position().offset;
        if to == from.offset || self.source.peek_arrived().is_some_and(|next| next != '\n') {
            self.source.rewind(from);
            return Ok(());
        }
        Err(self
            .first_odd_line
            .map(|line| self.wrong_row(line))
            .unwrap_or_else(|| {
                let message = format!(
                    "case {} has more than the {} that its header says",
                    self.frame.case,
                    counted(self.frame.rows.value, "row")
                );
                self.against_rows(message, self.source.place(from, to, "one row too many"))
            }))
    }

    /// The case is complete, and its line goes on with more cells.
    #[cold]
    fn overflowing(&mut self) -> Diagnostic {
        while let Some(next) = self.source.peek_arrived() {
            match (self.frame.problem, next) {
                (_, ' ') => self.source.consume(next),
                (Problem::Key, '0' | '1') => self.tally(next, 1),
                (Problem::Exact, _) if is_cell_letter(next) => {
                    self.tally(next, merged_dots(next).unwrap_or(1))
                }
                _ => break,
            }
        }
        match self
            .first_odd_line
            .or(self.line)
            .filter(|_| !self.layout.learnt.run_on)
        {
            Some(line) => self.wrong_row(line),
            None => self.against_rows(
                format!(
                    "case {} has more cells than its header says",
                    self.frame.case
                ),
                self.source.place_here("they end here"),
            ),
        }
    }

    /// Something other than a cell comes before the case is complete.
    #[cold]
    fn unexpected(&mut self, symbol: Option<char>) -> Diagnostic {
        let CaseFrame {
            problem,
            case,
            rows,
            ..
        } = self.frame;
        if symbol.is_some_and(is_undecoded) {
            return undecoded::fault(&format!("case {case}"), self.source.place_here(""));
        }
        let may_be_header = symbol.is_some_and(|symbol| symbol.is_ascii_digit())
            && !self.is_complete()
            && (self.line.is_none() || self.layout.learnt.run_on);
        if let Some(line) = self.first_odd_line.filter(|_| {
            !self.layout.learnt.run_on && symbol.is_none_or(|symbol| symbol.is_ascii_digit())
        }) {
            return self.wrong_row(line);
        }
        let so_far = match self.column {
            0 => counted(self.grid.rows_done() as u64, "row"),
            cells => format!(
                "{} and {}",
                counted(self.grid.rows_done() as u64, "row"),
                counted(cells as u64, "cell")
            ),
        };
        let legend = match problem {
            Problem::Key => "a cell is 0 for floor or 1 for wall",
            Problem::Exact => {
                "a cell is `.` for floor, `X` for wall, `S` for the start or `D` for the door"
            }
        };
        match symbol {
            None => self.against_rows(
                format!(
                    "case {case} is cut off after {so_far}, but its header says {}",
                    counted(rows.value, "row")
                ),
                self.source
                    .place(self.last_line, u64::MAX, "the input ends after this"),
            ),
            Some(digit) if may_be_header => self
                .against_rows(
                    format!(
                        "case {case} has `{digit}` where a cell belongs, after {so_far} of {}",
                        counted(rows.value, "row")
                    ),
                    self.source.place_here("not a cell"),
                )
                .with_help(format!(
                    "{legend}; if this is the next header, a row is missing"
                )),
            Some(other) => Diagnostic::new(format!(
                "case {case} has the unknown character `{}`",
                clipped(&other.to_string())
            ))
            .at(self.source.place_here("not a cell"))
            .with_help(legend),
        }
    }

    fn wrong_row(&self, line: LineCells) -> Diagnostic {
        let case = self.frame.case;
        let columns = self.columns();
        self.blame(
            format!(
                "case {case} has a row of {}, but its header says {columns}",
                counted(line.cells as u64, "cell")
            ),
            line,
        )
    }

    fn blame(&self, message: String, line: LineCells) -> Diagnostic {
        Diagnostic::new(message)
            .at(self
                .source
                .place(line.from, line.to, counted(line.cells as u64, "cell")))
            .at(self.source.place_of(
                self.frame.columns,
                counted(self.frame.columns.value, "column"),
            ))
            .with_help(self.frame.problem.header_help())
    }

    fn against_rows(&self, message: String, place: Place) -> Diagnostic {
        Diagnostic::new(message)
            .at(place)
            .at(self
                .source
                .place_of(self.frame.rows, counted(self.frame.rows.value, "row")))
            .with_help(self.frame.problem.header_help())
    }
}
