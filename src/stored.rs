//! Files that the fronts stored in the first layout of their pickles, links and saves.
//!
//! That layout names no encoding: its text was in whichever one its bytes suggested. This module
//! is [only for the fronts](crate#the-feature-fronts), and only for what they migrate.

use std::borrow::Cow;

use encoding_rs::{GBK, UTF_16BE, UTF_16LE, WINDOWS_1252};

use crate::read::Format;

/// So many bytes tell whether every other one is zero.
const SAMPLE: usize = 256;
/// No-break space and ellipsis in Windows-1252, which are rare as the first byte of a GBK pair.
const WESTERN_BYTES: [u8; 2] = [0xa0, 0x85];

/// A `file` of the first layout, as bytes that need no encoding named.
pub fn transcoded(file: &[u8]) -> Cow<'_, [u8]> {
    let zeros_from = |first| {
        let bytes = file.iter().take(SAMPLE).skip(first).step_by(2);
        bytes.filter(|&&byte| byte == 0).count()
    };
    let often = file.len().min(SAMPLE) / 8;
    let text = match file {
        _ if Format::of_picture(file).is_some() => return file.into(),
        [0xff, 0xfe, 0, 0, ..] | [1..=255, 0, 0, 0, ..] => utf32(file, u32::from_le_bytes),
        [0, 0, 0xfe, 0xff, ..] | [0, 0, 0, 1..=255, ..] => utf32(file, u32::from_be_bytes),
        [0xff, 0xfe, ..] | [0xfe, 0xff, ..] => return file.into(),
        _ if zeros_from(1) > often.max(2 * zeros_from(0)) => UTF_16LE.decode(file).0.into(),
        _ if zeros_from(0) > often.max(2 * zeros_from(1)) => UTF_16BE.decode(file).0.into(),
        _ if str::from_utf8(file).is_ok() => return file.into(),
        // None of their encodings has a byte below `@` inside a character.
        _ => file
            .split_inclusive(|&byte| byte < b'@')
            .map(word)
            .collect(),
    };
    text.into_bytes().into()
}

fn utf32(file: &[u8], number: fn([u8; 4]) -> u32) -> String {
    let (units, _) = file.as_chunks();
    let symbol = |&unit| char::from_u32(number(unit)).unwrap_or(char::REPLACEMENT_CHARACTER);
    units.iter().map(symbol).collect()
}

/// Each word was UTF-8 if it could be, else GBK, else Windows-1252.
fn word(bytes: &[u8]) -> Cow<'_, str> {
    if let Ok(text) = str::from_utf8(bytes) {
        return text.into();
    }
    let is_western = |byte: &u8| byte.is_ascii() || WESTERN_BYTES.contains(byte);
    GBK.decode_without_bom_handling_and_without_replacement(bytes)
        .filter(|_| !bytes.iter().all(is_western))
        .unwrap_or_else(|| WINDOWS_1252.decode_without_bom_handling(bytes).0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_encoding_of_the_first_layout_becomes_utf8() {
        let (chinese, western) = ("迷宫\nS■E\n□□□\n", "Café\nS\u{a0}\u{a0}…E\n");
        let units = || chinese.encode_utf16();
        let points = || chinese.chars().map(u32::from);
        let marked = format!("\u{feff}{chinese}");
        let marked_points = marked.chars().map(u32::from);
        for (bytes, text) in [
            (chinese.as_bytes().to_vec(), chinese),
            (GBK.encode(chinese).0.into(), chinese),
            (WINDOWS_1252.encode(western).0.into(), western),
            (units().flat_map(u16::to_le_bytes).collect(), chinese),
            (units().flat_map(u16::to_be_bytes).collect(), chinese),
            (
                points().skip(3).flat_map(u32::to_be_bytes).collect(),
                "S■E\n□□□\n",
            ),
            (marked_points.flat_map(u32::to_le_bytes).collect(), &marked),
        ] {
            assert_eq!(str::from_utf8(&transcoded(&bytes)), Ok(text), "{bytes:?}");
        }
        assert_eq!(transcoded(b"\x89PNG\0\xff"), &b"\x89PNG\0\xff"[..]);
    }
}
