//! A whole input as numbered lines.

use std::io::{self, Read};

use super::characters::has_byte;
use super::encoding::decoded;
use super::job::Job;
use super::{Diagnostic, Place, Remedy};
use crate::budget::bytes_of;

/// Room for the largest grid with its cells spaced.
const MOST_BYTES: u64 = 3 << 30;
const CHUNK: u64 = 1 << 20;

/// All the bytes of `input`. `check` sees each piece as it arrives.
pub(super) fn read_bytes(
    mut input: impl Read,
    job: &Job,
    check: impl Fn(&[u8]) -> Result<(), Diagnostic>,
) -> Result<Vec<u8>, Diagnostic> {
    let too_large = || Diagnostic::new("the input is too large; the limit is 3 GiB");
    let mut bytes = Vec::new();
    loop {
        let count = match input.by_ref().take(CHUNK).read_to_end(&mut bytes) {
            Ok(count) => count,
            Err(error) if error.kind() == io::ErrorKind::OutOfMemory => return Err(too_large()),
            Err(error) => return Err(Diagnostic::unreadable(error)),
        };
        check(&bytes[bytes.len() - count..])?;
        job.work(count)?;
        job.charge(count as u64)?;
        if bytes.len() as u64 > MOST_BYTES {
            return Err(too_large());
        }
        if (count as u64) < CHUNK {
            return Ok(bytes);
        }
    }
}

/// Decodes all of `input`. Every line then ends in a line feed, and a byte that is no character has
/// become U+FFFD.
pub(super) fn read_text(input: impl Read, job: &Job) -> Result<String, Diagnostic> {
    let refuse_binary = |piece: &[u8]| {
        match has_byte(piece, |byte| byte == 0) {
        true => Err(
            Diagnostic::new("the input is neither text nor a picture").with_remedy(
                "save a picture as PNG, JPEG, GIF, BMP, WebP, TIFF or PGM, and a spreadsheet as CSV\n\
             if it is UTF-16 with no byte-order mark, say so",
                Remedy::Encoding,
            ),
        ),
        false => Ok(()),
    }
    };
    let bytes = read_bytes(decoded(input, job.hints.encoding), job, refuse_binary)?;
    let mut text = String::from_utf8(bytes)
        .unwrap_or_else(|error| String::from_utf8_lossy(error.as_bytes()).into_owned());
    if has_byte(text.as_bytes(), |byte| byte == b'\r') {
        text = text.replace("\r\n", "\n").replace('\r', "\n");
    }
    if !text.ends_with('\n') {
        text.push('\n');
    }
    Ok(text)
}

/// The lines of `text`, charged to the memory limit.
pub(super) fn split<'a>(text: &'a str, job: &Job) -> Result<Vec<Line<'a>>, Diagnostic> {
    // A count that fits a byte is kept in vectors.
    let breaks_in = |piece: &[u8]| {
        piece
            .iter()
            .map(|&byte| u8::from(byte == b'\n'))
            .sum::<u8>()
    };
    let count = text
        .as_bytes()
        .chunks(128)
        .map(breaks_in)
        .map(usize::from)
        .sum();
    job.work(text.len())?;
    job.charge(bytes_of::<Line>(count))?;
    Ok(lines(text).collect())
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
