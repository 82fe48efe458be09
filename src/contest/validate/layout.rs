//! The exact layout: lines that end in a line feed, with one space between numbers.
//!
//! A fault of layout is noted and read past, so that it hides no other.

use crate::read::contest::layout::Framing;
use crate::read::contest::statement::Span;

/// Noting stops here, since a file with more is not what it was taken for.
const MOST_BREACHES: usize = 1000;

/// A place where a test file breaks the contest's rules.
#[derive(Debug, PartialEq, Eq, serde::Serialize)]
pub struct Breach {
    /// The line, from 1.
    pub line: usize,
    /// The byte of the line, from 1.
    pub column: usize,
    /// The rule, and how it is broken.
    pub message: String,
}

/// A run of characters without blanks, and its column.
#[derive(Clone, Copy)]
pub(super) struct Word<'a> {
    pub(super) column: usize,
    pub(super) text: &'a [u8],
}

impl Word<'_> {
    pub(super) fn is_number(&self) -> bool {
        self.text.iter().all(u8::is_ascii_digit)
    }
}

pub(super) struct LineReader<'a> {
    pub(super) rest: &'a [u8],
    /// The line last taken, from 1.
    pub(super) number: usize,
    has_carriage_returns: bool,
    pub(super) breaches: Vec<Breach>,
}

impl<'a> LineReader<'a> {
    pub(super) fn new(bytes: &'a [u8]) -> Self {
        let mut lines = Self {
            rest: bytes,
            number: 0,
            has_carriage_returns: false,
            breaches: Vec::new(),
        };
        if let Some(rest) = bytes.strip_prefix("\u{feff}".as_bytes()) {
            lines.note(1, 1, "the file begins with a byte-order mark");
            lines.rest = rest;
        } else if bytes.iter().take(4).any(|&byte| byte == 0) {
            lines.note(1, 1, "the file is not ASCII; it looks like UTF-16");
            lines.rest = &[];
        }
        lines
    }

    pub(super) fn note(&mut self, line: usize, column: usize, message: impl Into<String>) {
        match self.breaches.len() {
            ..MOST_BREACHES => self.breaches.push(Breach {
                line,
                column,
                message: message.into(),
            }),
            MOST_BREACHES => self.breaches.push(Breach {
                line,
                column,
                message: "and more, which are not listed".into(),
            }),
            _ => self.rest = &[],
        }
    }

    pub(super) fn note_here(&mut self, column: usize, message: impl Into<String>) {
        self.note(self.number, column, message);
    }

    /// The words of the next line that has any, without taking it.
    pub(super) fn peek(&self) -> Vec<Word<'a>> {
        self.rest
            .split(|&byte| byte == b'\n')
            .map(words)
            .find(|words| !words.is_empty())
            .unwrap_or_default()
    }

    /// Whether the next line is the last one that `framing` names, or there is none and it names none.
    pub(super) fn is_at_end(&self, framing: &Framing) -> bool {
        let words = self.peek();
        match framing {
            Framing::EndedBy(line) => words
                .iter()
                .map(|word| word.text)
                .eq(line.split(' ').map(str::as_bytes)),
            _ => words.is_empty(),
        }
    }

    /// The next line, whatever it holds. `None` at the end of the file.
    pub(super) fn take_line(&mut self) -> Option<&'a [u8]> {
        let whole = self.rest.split_inclusive(|&byte| byte == b'\n').next()?;
        self.rest = &self.rest[whole.len()..];
        self.number += 1;
        let line = whole.strip_suffix(b"\n").unwrap_or(whole);
        if line.len() == whole.len() {
            self.note_here(line.len() + 1, "the last line does not end in a line feed");
        }
        let bare = line.strip_suffix(b"\r").unwrap_or(line);
        if bare.len() < line.len() && !std::mem::replace(&mut self.has_carriage_returns, true) {
            let message = "lines end in CRLF, from this one on; they must end in LF";
            self.note_here(line.len(), message);
        }
        Some(bare)
    }

    /// The words of the next line that has any. `None` at the end of the file.
    pub(super) fn take(&mut self) -> Option<Vec<Word<'a>>> {
        loop {
            let line = self.take_line()?;
            let words = words(line);
            let Some(last) = words.last() else {
                self.note_here(1, "a blank line");
                continue;
            };
            let mut expected = 1;
            for word in &words {
                if word.column != expected || expected > 1 && line[expected - 2] != b' ' {
                    self.note_here(
                        expected.max(2) - 1,
                        if expected == 1 {
                            "a blank begins the line"
                        } else {
                            "not a single space"
                        },
                    );
                }
                expected = word.column + word.text.len() + 1;
            }
            if last.column + last.text.len() <= line.len() {
                self.note_here(last.column + last.text.len(), "a blank ends the line");
            }
            return Some(words);
        }
    }

    /// The number that `word` is, even if it is out of `bounds`.
    pub(super) fn number(&mut self, word: Word, name: &str, bounds: &Span) -> Option<u64> {
        let text = str::from_utf8(word.text).ok().filter(|_| word.is_number());
        let number = text.and_then(|text| text.parse::<u64>().ok());
        let range = match (bounds.start(), bounds.end()) {
            (least, &u64::MAX) => format!("from {least} up"),
            (least, most) => format!("from {least} to {most}"),
        };
        let message = match number {
            None => format!(
                "{name} is `{}`, and must be a number {range}",
                shown(word.text)
            ),
            Some(number) if !bounds.contains(&number) => {
                format!("{name} is {number}, and must be {range}")
            }
            Some(_) if word.text.len() > 1 && word.text[0] == b'0' => {
                format!("{name} has a leading zero")
            }
            Some(_) => return number,
        };
        self.note_here(word.column, message);
        number
    }
}

fn words(line: &[u8]) -> Vec<Word<'_>> {
    let mut column = 1;
    let pieces = line.split(u8::is_ascii_whitespace).map(|text| {
        column += text.len() + 1;
        Word {
            column: column - text.len() - 1,
            text,
        }
    });
    pieces.filter(|word| !word.text.is_empty()).collect()
}

/// The beginning of `text`, safe to print.
pub(super) fn shown(text: &[u8]) -> String {
    text[..text.len().min(20)].escape_ascii().to_string()
}
