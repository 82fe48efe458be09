//! Bytes in whatever encoding an editor chose, turned into UTF-8 as they stream in.
//!
//! UTF-16 and UTF-32 show themselves in the first bytes. Everything else is a superset of ASCII,
//! so ASCII passes untouched and each word with other bytes in it is judged alone: UTF-8 if it is
//! valid as that, else GBK, else Windows-1252. A word waits for its end before it is judged, so
//! that the result does not depend on where a read happens to stop.

use std::borrow::Cow;
use std::io::{self, Read};

use encoding_rs::{GBK, UTF_16BE, UTF_16LE, WINDOWS_1252};

/// A word of twice this many bytes is judged in pieces of this many, so that endless input is not
/// hoarded. Half is kept back, because a short rest could pass for another encoding.
const PIECE: usize = 1 << 19;
/// The most bytes of one character, in UTF-8 or GBK.
const LONGEST_CHARACTER: usize = 4;
/// No-break space and ellipsis in Windows-1252. As the first byte of a GBK pair they are rare.
const WESTERN_BYTES: [u8; 2] = [0xa0, 0x85];

enum Encoding {
    Undecided,
    AsciiSuperset(Words),
    Utf16(encoding_rs::Decoder),
    Utf32(fn([u8; 4]) -> u32),
}

pub(super) struct Decoder<R> {
    input: R,
    encoding: Encoding,
    undecoded: Vec<u8>,
    decoded: String,
    handed_out: usize,
    at_end: bool,
}

impl<R: Read> Decoder<R> {
    pub(super) fn new(input: R) -> Self {
        Self {
            input,
            encoding: Encoding::Undecided,
            undecoded: Vec::new(),
            decoded: String::new(),
            handed_out: 0,
            at_end: false,
        }
    }

    /// Fills the front of `out`, which holds four bytes or more, with whole characters.
    /// It returns 0 only at the end of the input.
    pub(super) fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        while self.handed_out == self.decoded.len() && !self.at_end {
            let count = match self.input.read(out) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                other => other?,
            };
            self.at_end = count == 0;
            let bytes = &out[..count];
            if matches!(self.encoding, Encoding::Undecided) && self.undecoded.is_empty() {
                self.encoding = sniff(bytes, self.at_end);
            }
            if matches!(self.encoding, Encoding::AsciiSuperset(_))
                && self.undecoded.is_empty()
                && is_ascii(bytes)
            {
                return Ok(count);
            }
            self.undecoded.extend_from_slice(bytes);
            self.decode();
        }
        let rest = &self.decoded[self.handed_out..];
        let count = (0..=rest.len().min(out.len()))
            .rfind(|&at| rest.is_char_boundary(at))
            .unwrap_or(0);
        out[..count].copy_from_slice(&rest.as_bytes()[..count]);
        self.handed_out += count;
        Ok(count)
    }

    fn decode(&mut self) {
        self.decoded.clear();
        self.handed_out = 0;
        if matches!(self.encoding, Encoding::Undecided) {
            self.encoding = sniff(&self.undecoded, self.at_end);
        }
        let bytes = &self.undecoded[..];
        let text = &mut self.decoded;
        let used = match &mut self.encoding {
            Encoding::Undecided => 0,
            Encoding::AsciiSuperset(words) => words.decode(bytes, self.at_end, text),
            Encoding::Utf16(decoder) => {
                text.reserve(bytes.len() * 2 + 16);
                decoder.decode_to_string(bytes, text, self.at_end).1
            }
            Encoding::Utf32(number) => {
                let (units, rest) = bytes.as_chunks::<4>();
                text.extend(units.iter().map(|&unit| {
                    char::from_u32(number(unit)).unwrap_or(char::REPLACEMENT_CHARACTER)
                }));
                bytes.len() - rest.len()
            }
        };
        self.undecoded.drain(..used);
    }
}

/// Without an early exit this vectorises, and is several times faster than the standard one.
fn is_ascii(bytes: &[u8]) -> bool {
    let (blocks, rest) = bytes.as_chunks::<128>();
    let merged = crate::cpu::with_widest_vectors(
        #[inline(always)]
        || {
            let mut merged = [0_u8; 128];
            for block in blocks {
                for (merged, byte) in merged.iter_mut().zip(block) {
                    *merged |= byte;
                }
            }
            merged
        },
    );
    merged.is_ascii() && rest.is_ascii()
}

fn sniff(bytes: &[u8], at_end: bool) -> Encoding {
    let utf16 = |encoding: &'static encoding_rs::Encoding| {
        Encoding::Utf16(encoding.new_decoder_without_bom_handling())
    };
    let zeros_from = |first| {
        bytes
            .iter()
            .take(256)
            .skip(first)
            .step_by(2)
            .filter(|&&byte| byte == 0)
            .count()
    };
    let often = bytes.len().min(256) / 8;
    match bytes {
        [first, b'\n' | b'\r', ..] if first.is_ascii_digit() => {
            Encoding::AsciiSuperset(Words::default())
        }
        _ if bytes.len() < 4 && !at_end => Encoding::Undecided,
        [0xff, 0xfe, 0, 0, ..] | [1..=255, 0, 0, 0, ..] => Encoding::Utf32(u32::from_le_bytes),
        [0, 0, 0xfe, 0xff, ..] | [0, 0, 0, 1..=255, ..] => Encoding::Utf32(u32::from_be_bytes),
        [0xff, 0xfe, ..] => utf16(UTF_16LE),
        [0xfe, 0xff, ..] => utf16(UTF_16BE),
        _ if zeros_from(1) > often.max(2 * zeros_from(0)) => utf16(UTF_16LE),
        _ if zeros_from(0) > often.max(2 * zeros_from(1)) => utf16(UTF_16BE),
        _ => Encoding::AsciiSuperset(Words::default()),
    }
}

/// Decodes a superset of ASCII, word by word.
#[derive(Default)]
struct Words {
    /// The bytes of an unfinished word that the last call left, which need not be searched again.
    held_back: usize,
}

impl Words {
    /// Decodes all but an unfinished last word, and returns the number of bytes used.
    fn decode(&mut self, bytes: &[u8], at_end: bool, text: &mut String) -> usize {
        // No encoding here has a byte below `@` inside a character.
        let ends_word = |byte: &u8| *byte < b'@';
        let mut used = if at_end {
            bytes.len()
        } else {
            let last_end = bytes[self.held_back..].iter().rposition(ends_word);
            last_end.map_or(0, |at| self.held_back + at + 1)
        };
        if let Some(valid) = as_utf8(&bytes[..used]) {
            text.push_str(&valid);
        } else {
            for word in bytes[..used].split_inclusive(ends_word) {
                decode_word(word, 0, text);
            }
        }
        while bytes.len() - used >= 2 * PIECE {
            used += decode_word(&bytes[used..][..PIECE], LONGEST_CHARACTER - 1, text);
        }
        self.held_back = bytes.len() - used;
        used
    }
}

/// Decodes `word` in the first encoding that fits, and returns the number of bytes used. Up to
/// `spare` bytes at its end may be left, as the beginning of a character that was cut off.
fn decode_word(word: &[u8], spare: usize, text: &mut String) -> usize {
    for decode in [as_utf8, as_gbk] {
        for length in (word.len() - spare..=word.len()).rev() {
            if let Some(decoded) = decode(&word[..length]) {
                text.push_str(&decoded);
                return length;
            }
        }
    }
    text.push_str(&WINDOWS_1252.decode_without_bom_handling(word).0);
    word.len()
}

fn as_utf8(word: &[u8]) -> Option<Cow<'_, str>> {
    std::str::from_utf8(word).ok().map(Cow::Borrowed)
}

fn as_gbk(word: &[u8]) -> Option<Cow<'_, str>> {
    let is_western = |byte: &u8| byte.is_ascii() || WESTERN_BYTES.contains(byte);
    if word.iter().all(is_western) {
        return None;
    }
    GBK.decode_without_bom_handling_and_without_replacement(word)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::read::contest::Reader;

    /// The text of `bytes`, if they arrive `size` at a time.
    fn decoded(bytes: &[u8], size: usize) -> String {
        struct Trickle<'a>(std::slice::Chunks<'a, u8>);
        impl Read for Trickle<'_> {
            fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
                self.0.next().unwrap_or_default().read(out)
            }
        }
        let mut decoder = Decoder::new(Trickle(bytes.chunks(size)));
        let mut out = vec![0; size.max(LONGEST_CHARACTER)];
        let mut text = String::new();
        while let count @ 1.. = decoder.read(&mut out).unwrap() {
            text.push_str(std::str::from_utf8(&out[..count]).unwrap());
        }
        text
    }

    #[test]
    fn long_rows_are_decoded_alike_in_reads_of_every_size() {
        // In GBK, 墙 alone is valid UTF-8, and the second byte of 丂 is ASCII.
        let chinese = format!("S{}\n墙墙{}墙E", "■□".repeat(300), "丂■".repeat(300));
        let western = format!("S{}\n{}E", "\u{a0}".repeat(1100), "…".repeat(1101));
        for (text, encoding) in [
            (&chinese, GBK),
            (&chinese, encoding_rs::UTF_8),
            (&western, WINDOWS_1252),
        ] {
            let bytes = encoding.encode(text).0;
            for size in 1..=bytes.len() {
                assert_eq!(&decoded(&bytes, size), text, "{encoding:?} by {size}");
            }
        }
    }

    #[test]
    fn a_word_too_long_to_hold_is_cut_between_characters() {
        for lead in ["■", "■S"] {
            let text = format!("{lead}{}墙\n", "■□".repeat(PIECE));
            for encoding in [GBK, encoding_rs::UTF_8] {
                let is_same = decoded(&encoding.encode(&text).0, 4099) == text;
                assert!(is_same, "{encoding:?} after {lead}");
            }
        }
    }

    /// `text` in UTF-16 and UTF-32, in both byte orders, with and without a mark.
    fn wide_encodings(text: &str) -> Vec<Vec<u8>> {
        let mut all = Vec::new();
        for text in [text.to_owned(), format!("\u{feff}{text}")] {
            for bytes in [u16::to_le_bytes, u16::to_be_bytes] {
                all.push(text.encode_utf16().flat_map(bytes).collect());
            }
            for bytes in [u32::to_le_bytes, u32::to_be_bytes] {
                all.push(text.chars().map(u32::from).flat_map(bytes).collect());
            }
        }
        all
    }

    #[test]
    fn a_contest_file_is_read_in_every_wide_encoding() {
        for text in [
            "1\n2 1 1 1 2 2 2\n0 0\n1 0\n",
            "2 2 2\r\nS.\r\nXD\r\n0 0 0\r\n",
        ] {
            let expected = Reader::new(text.as_bytes()).next().unwrap().unwrap();
            for bytes in wide_encodings(text) {
                assert_eq!(
                    Reader::new(&bytes[..]).collect::<Vec<_>>(),
                    [Ok(expected.clone())],
                    "{bytes:?}"
                );
            }
        }
    }
}
