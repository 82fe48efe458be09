//! What is said of cells that do not come out even.

use std::io::Read;

use super::{CaseBody, CaseFrame, LineCells};
use crate::read::contest::alphabet::Cutting;
use crate::read::contest::source::is_space;
use crate::read::contest::undecoded::{self, is_undecoded};
use crate::read::excerpt::clipped;
use crate::read::{Diagnostic, Place};
use crate::words::counted;

impl<R: Read> CaseBody<'_, R> {
    /// The case is complete, and its line goes on with more cells.
    #[cold]
    pub(super) fn overflowing(&mut self) -> Diagnostic {
        while let Some(next) = self.source.peek_arrived() {
            match self.alphabet().of_character(next) {
                _ if next == ' ' => self.source.consume(next),
                _ if next == '\n' => break,
                _ if self.alphabet().cutting == Cutting::Words => {
                    let from = self.source.position();
                    self.source.skip_while(|symbol| !is_space(symbol));
                    self.count_since(from, 1);
                }
                Some((_, cells)) => self.tally(next, cells),
                None => break,
            }
        }
        match self
            .first_odd_line
            .or(self.line)
            .filter(|_| !self.scratch.learnt.run_on)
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
    pub(super) fn unexpected(&mut self, symbol: Option<char>) -> Diagnostic {
        let CaseFrame {
            layout, case, rows, ..
        } = self.frame;
        if symbol.is_some_and(is_undecoded) {
            return undecoded::fault(&format!("case {case}"), self.source.place_here(""));
        }
        let may_be_header = symbol.is_some_and(|symbol| symbol.is_ascii_digit())
            && !self.is_complete()
            && (self.line.is_none() || self.scratch.learnt.run_on);
        if let Some(line) = self.first_odd_line.filter(|_| {
            !self.scratch.learnt.run_on && symbol.is_none_or(|symbol| symbol.is_ascii_digit())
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
        let legend = format!("a cell is {}", layout.cells_in_words());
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

    pub(super) fn wrong_row(&self, line: LineCells) -> Diagnostic {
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

    pub(super) fn blame(&self, message: String, line: LineCells) -> Diagnostic {
        Diagnostic::new(message)
            .at(self
                .source
                .place(line.from, line.to, counted(line.cells as u64, "cell")))
            .at(self.source.place_of(
                self.frame.columns,
                counted(self.frame.columns.value, "column"),
            ))
            .with_help(self.frame.layout.header_help())
    }

    pub(super) fn against_rows(&self, message: String, place: Place) -> Diagnostic {
        Diagnostic::new(message)
            .at(place)
            .at(self
                .source
                .place_of(self.frame.rows, counted(self.frame.rows.value, "row")))
            .with_help(self.frame.layout.header_help())
    }
}
