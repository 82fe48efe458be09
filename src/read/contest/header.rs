//! The numbers that begin a file and each of its cases.

use std::io::Read;

use super::source::{BytePosition, Source, is_space};
use super::undecoded::{self, is_undecoded};
use super::{Problem, is_cell_letter};
use crate::read::{Diagnostic, Place};

/// A number, and where it stands.
#[derive(Clone, Copy, Default)]
pub(super) struct PlacedNumber {
    pub(super) value: u64,
    pub(super) from: BytePosition,
    pub(super) to: u64,
}

impl Problem {
    /// What each number of a case's header means.
    pub(super) fn header_fields(self) -> &'static [&'static str] {
        match self {
            Self::Key => &[
                "size",
                "start's row",
                "start's column",
                "key's row",
                "key's column",
                "exit's row",
                "exit's column",
            ],
            Self::Exact => &["number of rows", "number of columns", "number of steps"],
        }
    }

    pub(super) fn header_help(self) -> &'static str {
        match self {
            Self::Key => {
                "the header is the size, then row and column (from 1) of the start, the key and the exit"
            }
            Self::Exact => "the header is rows, columns, steps",
        }
    }
}

impl<R: Read> Source<R> {
    pub(super) fn place_of(&self, number: PlacedNumber, label: impl Into<String>) -> Place {
        self.place(number.from, number.to, label)
    }

    /// The next word, if it is a whole number. Cell letters may follow it without a space.
    #[inline]
    pub(super) fn number(&mut self) -> Result<PlacedNumber, BadNumber> {
        match self.consume_plain_number() {
            Some((value, from)) => Ok(PlacedNumber {
                value,
                from,
                to: self.position().offset,
            }),
            None => self.any_number(),
        }
    }

    fn any_number(&mut self) -> Result<PlacedNumber, BadNumber> {
        let before = self.position();
        let first = self.skip_space().ok_or(BadNumber::Missing(before))?;
        let from = self.position();
        let mut value = Some(0_u64);
        let after = self.skip_while(|symbol| {
            let digit = symbol.to_digit(10).map(u64::from);
            digit
                .inspect(|&digit| {
                    value = value.and_then(|value| value.checked_mul(10)?.checked_add(digit))
                })
                .is_some()
        });
        if !first.is_ascii_digit()
            || after.is_some_and(|after| !is_space(after) && !is_cell_letter(after))
        {
            return Err(BadNumber::NotANumber(from));
        }
        Ok(PlacedNumber {
            value: value.ok_or(BadNumber::TooLarge(from))?,
            from,
            to: self.position().offset,
        })
    }

    /// The header of case number `case`.
    #[inline]
    pub(super) fn header<const N: usize>(
        &mut self,
        problem: Problem,
        case: u64,
    ) -> Result<[PlacedNumber; N], Diagnostic> {
        let mut numbers = [PlacedNumber::default(); N];
        for (number, field) in numbers.iter_mut().zip(problem.header_fields()) {
            *number = self.number().map_err(|bad| {
                let fault = self.describe(bad, &format!("case {case}"), field);
                match fault.remedy() {
                    Some(_) => fault,
                    None => fault.with_help(problem.header_help()),
                }
            })?;
        }
        Ok(numbers)
    }

    #[cold]
    pub(super) fn describe(&mut self, bad: BadNumber, whole: &str, field: &str) -> Diagnostic {
        let (from, message, label) = match bad {
            BadNumber::Missing(from) => (
                from,
                format!("{whole} is cut off before its {field}"),
                "the input ends here",
            ),
            BadNumber::NotANumber(from) => (
                from,
                format!("{whole} has something else where its {field} belongs"),
                "not a whole number",
            ),
            BadNumber::TooLarge(from) => {
                (from, format!("{whole} has an absurd {field}"), "too large")
            }
        };
        while let Some(symbol) = self
            .peek_arrived()
            .filter(|&symbol| !is_space(symbol) && self.position().offset < from.offset + 100)
        {
            self.consume(symbol);
        }
        let place = self.place(from, self.position().offset, label);
        if self.text_since(from).contains(is_undecoded) {
            return undecoded::fault(whole, place);
        }
        Diagnostic::new(message).at(place)
    }
}

pub(super) enum BadNumber {
    Missing(BytePosition),
    NotANumber(BytePosition),
    TooLarge(BytePosition),
}
