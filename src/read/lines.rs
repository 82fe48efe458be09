//! A whole input as numbered lines.

use std::io::Read;

use super::decode::{Decoder, tidied};
use super::{Diagnostic, Place};

/// Room for the largest grid with its cells spaced.
const MOST_BYTES: u64 = 3 << 30;

/// Decodes all of `input`. Every line then ends in a line feed, and every blank is a space or a tab.
pub(super) fn read_text(input: impl Read) -> Result<String, Diagnostic> {
    let mut decoder = Decoder::new(input);
    let mut chunk = vec![0; 1 << 16];
    let mut text = String::new();
    loop {
        let count = decoder.read(&mut chunk).map_err(Diagnostic::unreadable)?;
        if count == 0 {
            break;
        }
        if chunk[..count].contains(&0) {
            return Err(
                Diagnostic::new("the input is neither text nor a picture").with_help(
                    "save a picture as PNG, JPEG, GIF, BMP or WebP, and a spreadsheet as CSV",
                ),
            );
        }
        if (text.len() + count) as u64 > MOST_BYTES || text.try_reserve(count).is_err() {
            return Err(Diagnostic::new(
                "the input is too large; the limit is 3 GiB of text",
            ));
        }
        text += std::str::from_utf8(&chunk[..count]).map_err(Diagnostic::unreadable)?;
    }
    let is_plain = |byte: u8, next: u8| {
        (byte.wrapping_sub(b' ') < 95)
            | (byte == b'\n')
            | (byte == b'\t')
            | (byte == b'\r') & (next == b'\n')
    };
    text.push('\n');
    let bytes = text.as_bytes();
    if bytes
        .iter()
        .zip(&bytes[1..])
        .fold(true, |so_far, (&byte, &next)| so_far & is_plain(byte, next))
    {
        return Ok(text);
    }
    Ok(tidied(&text))
}

/// One line of the input.
#[derive(Clone, Copy, Debug)]
pub(super) struct Line<'a> {
    pub(super) number: u64,
    /// Without its trailing blanks.
    pub(super) text: &'a str,
    pub(super) untrimmed: &'a str,
    /// The whole line, of which this may be the end.
    whole: &'a str,
}

pub(super) fn lines(text: &str) -> impl Iterator<Item = Line<'_>> + Clone {
    (1..)
        .zip(text.lines())
        .map(|(number, text)| Line::new(number, text))
}

/// Those of `lines` that are not blank.
pub(super) fn filled<'a>(lines: &[Line<'a>]) -> Vec<Line<'a>> {
    lines
        .iter()
        .copied()
        .filter(|line| !line.is_blank())
        .collect()
}

impl<'a> Line<'a> {
    pub(super) fn new(number: u64, untrimmed: &'a str) -> Self {
        Self {
            number,
            text: untrimmed.trim_end(),
            untrimmed,
            whole: untrimmed,
        }
    }

    /// The line without its first `characters`.
    pub(super) fn after(self, characters: usize) -> Self {
        let at = self
            .untrimmed
            .char_indices()
            .nth(characters)
            .map_or(self.untrimmed.len(), |(at, _)| at);
        self.part(&self.untrimmed[at..])
    }

    /// The line as far as it is `untrimmed`, which is a slice of it.
    pub(super) fn part(self, untrimmed: &'a str) -> Self {
        Self {
            text: untrimmed.trim_end(),
            untrimmed,
            ..self
        }
    }

    /// The inside of a line pasted from a list of strings: `"#..#",`.
    pub(super) fn unquoted(self) -> Option<Self> {
        let inside = self
            .text
            .trim_start()
            .trim_end_matches(',')
            .strip_prefix('"')?
            .strip_suffix('"')?;
        (!inside.contains('"')).then(|| self.part(inside))
    }

    /// The pieces between any of the separators of CSV, to tell what a file is like.
    pub(super) fn fields(self) -> impl Iterator<Item = &'a str> {
        self.untrimmed.split([',', ';', '\t'])
    }

    pub(super) fn has_empty_field(self) -> bool {
        self.fields().any(|field| field.trim().is_empty())
    }

    pub(super) fn indentation(self) -> usize {
        self.text.len() - self.text.trim_start_matches([' ', '\t']).len()
    }

    pub(super) fn is_blank(self) -> bool {
        self.text.bytes().all(|byte| b" \t,;".contains(&byte))
    }

    /// The words between blanks, commas, semicolons and quotation marks.
    pub(super) fn words(self) -> impl Iterator<Item = &'a str> + Clone {
        self.text
            .split([' ', '\t', ',', ';', '"'])
            .filter(|word| !word.is_empty())
    }

    pub(super) fn place(self, label: impl Into<String>) -> Place {
        self.place_of(self.text.trim_start(), label)
    }

    /// The place of `part`, which is a slice of this line.
    pub(super) fn place_of(self, part: &str, label: impl Into<String>) -> Place {
        let start = part
            .as_ptr()
            .addr()
            .saturating_sub(self.whole.as_ptr().addr());
        Place::new(
            self.number,
            self.whole.trim_end(),
            start..start + part.len(),
            label,
        )
    }
}
