//! Contest files of the two problems, or of any [`Statement`], read case by case in constant memory.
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

pub(crate) mod alphabet;
mod body;
mod case;
mod clean_row;
mod header;
mod inlet;
pub(crate) mod layout;
mod opening;
pub(crate) mod parts;
mod source;
pub(crate) mod statement;
#[cfg(test)]
mod tests;
mod undecoded;
mod whole_case;

use std::io::Read;
use std::sync::Arc;

use self::body::{CaseScratch, Shortcuts};
pub use self::case::{Case, Problem, Question};
use self::header::PlacedNumber;
use self::layout::{Framing, InputLayout};
use self::opening::{Preamble, ignored_after_last_case};
use self::source::Source;
pub use self::statement::Statement;
use self::whole_case::CaseReader;
use super::{Diagnostic, Encoding};
use crate::words::counted;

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
    given: Option<Arc<InputLayout>>,
    has_fast_path: bool,
    opening: Option<Preamble>,
    header: Vec<PlacedNumber>,
    scratch: CaseScratch,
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
            source: Source::new(
                input,
                encoding,
                Arc::clone(&Problem::Exact.statement().layout),
            ),
            given: None,
            has_fast_path: true,
            opening: None,
            header: Vec::new(),
            scratch: CaseScratch::default(),
            cases_read: 0,
            stage: Phase::Cases,
            warnings: Vec::new(),
        }
    }

    /// Reads the file as `problem`, whatever it looks like. `None` leaves it to the content.
    #[must_use]
    pub fn problem(self, problem: Option<Problem>) -> Self {
        self.statement(problem.map(Problem::statement))
    }

    /// As [`Self::problem`], for any problem.
    #[must_use]
    pub fn statement(self, statement: Option<&Statement>) -> Self {
        let given = statement.map(|statement| Arc::clone(&statement.layout));
        Self { given, ..self }
    }

    /// Turns the fast path off, so that tests and fuzzers can compare the two.
    #[cfg(any(test, fuzzing))]
    #[doc(hidden)]
    #[must_use]
    pub fn without_fast_path(mut self) -> Self {
        self.has_fast_path = false;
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
        let learnt = self.scratch.learnt;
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
            self.scratch.learnt = learnt;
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
        let Preamble { layout, count } = self.opening?;
        Some(warning.with_help(match (&layout.framing, count) {
            (Framing::EndedBy(line), _) => {
                format!("`{}` ends the file", super::excerpt::clipped(line))
            }
            (Framing::Counted, Some(count)) => {
                format!(
                    "the file begins by saying that it has {}",
                    counted(count, "case")
                )
            }
            _ => "a file of this problem has one case".into(),
        }))
    }

    fn read_case(&mut self) -> Result<Option<Case>, Diagnostic> {
        let Preamble { layout, count } = match &mut self.opening {
            Some(opening) => opening,
            unread => {
                let opening = self
                    .source
                    .opening(self.given.clone(), &mut self.warnings)?;
                self.scratch.shortcuts =
                    self.has_fast_path.then(|| Shortcuts::new(&opening.layout));
                unread.insert(opening)
            }
        };
        let case = self.cases_read + 1;
        if count.is_some_and(|count| count < case) {
            self.stage = Phase::AfterLastCase;
            return Ok(None);
        }
        let before = self.source.position();
        let Some(next) = self.source.skip_space() else {
            let Some(count) = *count else { return Ok(None) };
            let count = counted(count, "case");
            let message =
                format!("the file is cut off before case {case}, but says that it has {count}");
            let place = self
                .source
                .place(before, before.offset, "the input ends here");
            return Err(Diagnostic::new(message).at(place));
        };
        if self.source.may_wait {
            self.source.checkpoint();
        }
        if self.source.take_last_line(&layout.framing) {
            self.stage = Phase::AfterLastCase;
            return Ok(None);
        }
        if count.is_none() && !next.is_ascii_digit() && case > 1 {
            self.warnings.push(self.source.closing_text(layout, case)?);
            return Ok(None);
        }
        self.source.header(layout, case, &mut self.header)?;
        let reader = CaseReader {
            source: &mut self.source,
            layout,
            header: &self.header,
            number: case,
        };
        reader.read(&mut self.scratch, &mut self.warnings).map(Some)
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
