//! The numbers that begin a file and each of its cases.

use std::io::Read;

use super::layout::{Framing, InputLayout};
use super::source::{BytePosition, Source, is_space};
use super::undecoded::{self, is_undecoded};
use crate::read::{Diagnostic, Place};

/// A number, and where it stands.
#[derive(Clone, Copy, Default)]
pub(super) struct PlacedNumber {
    pub(super) value: u64,
    pub(super) from: BytePosition,
    pub(super) to: u64,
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
            || after.is_some_and(|after| !is_space(after) && !self.layout.alphabet.is_letter(after))
        {
            return Err(BadNumber::NotANumber(from));
        }
        Ok(PlacedNumber {
            value: value.ok_or(BadNumber::TooLarge(from))?,
            from,
            to: self.position().offset,
        })
    }

    /// Reads the header of case number `case` into `numbers`.
    #[inline]
    pub(super) fn header(
        &mut self,
        layout: &InputLayout,
        case: u64,
        numbers: &mut Vec<PlacedNumber>,
    ) -> Result<(), Diagnostic> {
        numbers.clear();
        for &name in &layout.header {
            numbers.push(self.number().map_err(|bad| {
                let fault = self.describe(bad, &format!("case {case}"), &layout.describe(name));
                match fault.remedy() {
                    Some(_) => fault,
                    None => fault.with_help(layout.header_help()),
                }
            })?);
        }
        Ok(())
    }

    /// Consumes the line that ends the file, if it is ahead, and says whether it did.
    #[inline]
    pub(super) fn take_last_line(&mut self, framing: &Framing) -> bool {
        match framing {
            Framing::EndedBy(line) if self.peek() == line.chars().next() => self.take_words(line),
            _ => false,
        }
    }

    #[cold]
    fn take_words(&mut self, line: &str) -> bool {
        let from = self.position();
        let mut take = |wanted: char| {
            let is_next = self
                .peek()
                .is_some_and(|next| next == wanted || wanted == ' ' && is_space(next));
            match wanted {
                ' ' if is_next => _ = self.skip_space(),
                _ if is_next => self.consume(wanted),
                _ => {}
            }
            is_next
        };
        let is_ahead = line.chars().all(&mut take) && self.peek().is_none_or(is_space);
        if !is_ahead {
            self.rewind(from);
        }
        is_ahead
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
