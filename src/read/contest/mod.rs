//! Contest files of both problems, read case by case in constant memory.
//!
//! ```
//! use mazewise::read::contest::{Question, Reader};
//!
//! let mut cases = Reader::new("2 3 3\nS.X\n..D\n0 0 0\n".as_bytes());
//! let case = cases.next().unwrap()?;
//! assert_eq!(case.question, Question::Exact { steps: 3 });
//! assert!(cases.next().is_none());
//! # Ok::<(), mazewise::read::Diagnostic>(())
//! ```

mod body;
mod case;
mod clean_row;
mod header;
mod inlet;
mod opening;
mod source;
#[cfg(test)]
mod tests;
mod undecoded;

use std::io::Read;

use self::body::{CaseBody, CaseCells, CaseFrame, CaseLayout};
pub use self::case::{Case, Problem, Question};
use self::header::PlacedNumber;
use self::opening::{Preamble, ignored_after_last_case, is_terminator};
use self::source::Source;
use super::characters::merged_dots;
use super::{Diagnostic, Encoding};
use crate::model::tile::SIDE;
use crate::words::counted;
use crate::{Cell, Grid, Mark, Maze, MazeError};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Phase {
    Cases,
    /// The count is used up, or the terminator has been read.
    AfterLastCase,
    Finished,
}

/// An iterator over the cases of a contest file. It ends after the first error, and reads no
/// further than it must, so a case is yielded as soon as its last cell arrives.
pub struct Reader<R> {
    source: Source<R>,
    problem: Option<Problem>,
    opening: Option<Preamble>,
    layout: CaseLayout,
    cases_read: u64,
    stage: Phase,
    warnings: Vec<Diagnostic>,
}

impl<R: Read> Reader<R> {
    /// Reads `input`, which needs no buffering, and tells the problem from its content.
    pub fn new(input: R) -> Self {
        Self::with_encoding(input, None)
    }

    /// As [`Self::new`], for text in `encoding`. `None` is UTF-8, and a byte-order mark overrules
    /// either.
    pub fn with_encoding(input: R, encoding: Option<Encoding>) -> Self {
        Self {
            source: Source::new(input, encoding),
            problem: None,
            opening: None,
            layout: CaseLayout::new(),
            cases_read: 0,
            stage: Phase::Cases,
            warnings: Vec::new(),
        }
    }

    /// Reads the file as `problem`, whatever it looks like. `None` leaves it to the content.
    #[must_use]
    pub fn problem(self, problem: Option<Problem>) -> Self {
        Self { problem, ..self }
    }

    /// Turns the fast path off, so that tests and fuzzers can compare the two.
    #[cfg(any(test, fuzzing))]
    #[doc(hidden)]
    #[must_use]
    pub fn without_fast_path(mut self) -> Self {
        self.layout.clean_rows = None;
        self
    }

    /// The next case if all of it has arrived already; otherwise `None`, with nothing consumed.
    /// This lets a caller gather a batch without keeping someone at a keyboard waiting.
    pub fn next_arrived(&mut self) -> Option<Case> {
        if self.stage != Phase::Cases || self.opening.is_none() {
            return None;
        }
        let from = self.source.checkpoint();
        let warnings = self.warnings.len();
        let layout = self.layout.learnt;
        self.source.may_wait = false;
        self.source.starved = false;
        let case = self
            .read_case()
            .ok()
            .flatten()
            .filter(|_| !self.source.starved);
        self.source.may_wait = true;
        if case.is_some() {
            self.cases_read += 1;
        } else {
            self.source.rewind(from);
            self.warnings.truncate(warnings);
            self.stage = Phase::Cases;
            self.layout.learnt = layout;
        }
        case
    }

    /// Takes the warnings about guesses made so far. Each kind of guess is reported once.
    pub fn take_warnings(&mut self) -> Vec<Diagnostic> {
        std::mem::take(&mut self.warnings)
    }

    /// After the last case, waits for the input to end, and returns a warning if more comes first.
    pub fn finish(mut self) -> Option<Diagnostic> {
        (self.stage == Phase::AfterLastCase)
            .then(|| self.source.skip_space())
            .flatten()?;
        let warning = ignored_after_last_case(self.source.place(
            self.source.position(),
            u64::MAX,
            "ignored from here on",
        ));
        Some(match self.opening.and_then(|opening| opening.count) {
            Some(count) => warning.with_help(format!(
                "the file begins by saying that it has {}",
                counted(count.value, "case")
            )),
            None => warning.with_help("`0 0 0` ends the file"),
        })
    }

    fn read_case(&mut self) -> Result<Option<Case>, Diagnostic> {
        let &mut Preamble { problem, count } = match &mut self.opening {
            Some(opening) => opening,
            unread => unread.insert(self.source.opening(self.problem, &mut self.warnings)?),
        };
        let case = self.cases_read + 1;
        if count.is_some_and(|count| count.value < case) {
            self.stage = Phase::AfterLastCase;
            return Ok(None);
        }
        let before = self.source.position();
        match (self.source.skip_space(), count) {
            (None, None) => return Ok(None),
            (None, Some(count)) => {
                let message = format!(
                    "the file is cut off before case {case}, but says that it has {}",
                    counted(count.value, "case")
                );
                return Err(Diagnostic::new(message).at(self.source.place(
                    before,
                    before.offset,
                    "the input ends here",
                )));
            }
            (Some(next), None) if !next.is_ascii_digit() && case > 1 => {
                self.warnings.push(self.source.closing_text(problem, case)?);
                return Ok(None);
            }
            _ => {}
        }
        if self.source.may_wait {
            self.source.checkpoint();
        }
        match problem {
            Problem::Key => self.read_key_case(case).map(Some),
            Problem::Exact => self.read_exact_case(case),
        }
    }

    fn read_key_case(&mut self, case: u64) -> Result<Case, Diagnostic> {
        let problem = Problem::Key;
        let [size, positions @ ..] = self.source.header::<7>(problem, case)?;
        let fault = |source: &Source<R>, [row, column]: [PlacedNumber; 2], error: MazeError| {
            Diagnostic::new(format!("in case {case}, {error}"))
                .at(source.place(row.from, column.to, "this position"))
                .with_help(problem.header_help())
        };
        let [start, key, exit] = [0, 2, 4].map(|first| [positions[first], positions[first + 1]]);
        let from_one = |number: PlacedNumber| {
            usize::try_from(number.value)
                .unwrap_or(usize::MAX)
                .wrapping_sub(1)
        };
        let cell =
            |position: [PlacedNumber; 2]| Cell::new(from_one(position[0]), from_one(position[1]));

        let frame = CaseFrame {
            problem,
            case,
            rows: size,
            columns: size,
        };
        let CaseCells { grid, .. } = CaseBody::read(
            &mut self.source,
            &mut self.layout,
            frame,
            &mut self.warnings,
        )?;
        let mut maze =
            Maze::new(grid, cell(start)).map_err(|error| fault(&self.source, start, error))?;
        for (position, mark) in [(key, Mark::ExitKey), (exit, Mark::Exit)] {
            maze = maze
                .with(cell(position), mark)
                .map_err(|error| fault(&self.source, position, error))?;
        }
        Ok(Case {
            maze,
            question: Question::Key,
        })
    }

    /// The usual exact-time case, in one piece: its grid, its start and its door.
    #[inline]
    fn take_small_case(&mut self, rows: u64, columns: u64) -> Option<(Grid, Cell, Cell)> {
        let fits = |side: u64| (1..=SIDE as u64).contains(&side).then_some(side as usize);
        let rows = fits(rows)?;
        let columns = fits(columns)?;
        let ahead = self.source.ahead();
        let line_end = 1 + usize::from(ahead.first() == Some(&b'\r'));
        let case = self.layout.clean_rows?.small_case(
            ahead.get(line_end - 1..)?.strip_prefix(b"\n")?,
            rows,
            columns,
        )?;
        self.source.consume_lines(1, line_end);
        self.source.consume_lines(rows, case.length);
        Some((
            Grid::of_one_tile(rows, columns, case.floor),
            case.start,
            case.door,
        ))
    }

    fn read_exact_case(&mut self, case: u64) -> Result<Option<Case>, Diagnostic> {
        let problem = Problem::Exact;
        let header @ [rows, columns, steps] = self.source.header(problem, case)?;
        if is_terminator(&header) {
            self.stage = Phase::AfterLastCase;
            return Ok(None);
        }
        if let Some((grid, start, door)) = self.take_small_case(rows.value, columns.value) {
            return Ok(Some(Case::exact(grid, start, door, steps.value)?));
        }
        let frame = CaseFrame {
            problem,
            case,
            rows,
            columns,
        };
        let CaseCells { grid, marks } = CaseBody::read(
            &mut self.source,
            &mut self.layout,
            frame,
            &mut self.warnings,
        )?;
        let [Some(start), Some(door)] = marks else {
            let missing = if marks[0].is_none() {
                "start `S`"
            } else {
                "door `D`"
            };
            return Err(
                Diagnostic::new(format!("case {case} has no {missing}")).at(self.source.place(
                    rows.from,
                    steps.to,
                    "the case begins here",
                )),
            );
        };
        Ok(Some(Case::exact(grid, start, door, steps.value)?))
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Case, Diagnostic>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.stage != Phase::Cases {
            return None;
        }
        let mut item = self.read_case().transpose();
        if let Some(error) = self
            .source
            .inlet
            .failure
            .take_if(|_| !matches!(item, Some(Ok(_))))
        {
            item = Some(Err(Diagnostic::unreadable(error)));
        }
        match item {
            Some(Ok(_)) => self.cases_read += 1,
            None if self.stage == Phase::AfterLastCase => {}
            _ => self.stage = Phase::Finished,
        }
        item
    }
}

impl<R> std::fmt::Debug for Reader<R> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Reader")
            .field("cases_read", &self.cases_read)
            .finish_non_exhaustive()
    }
}

fn is_cell_letter(symbol: char) -> bool {
    matches!(symbol, '.' | 'X' | 'S' | 'D' | 'x' | 's' | 'd') || merged_dots(symbol).is_some()
}
