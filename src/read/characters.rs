//! Characters that editors and input methods put in place of the plain ones.

use std::borrow::Cow;

/// The plain character that an editor or an input method turned into `symbol`: a space for every
/// blank, a line feed for every line break, and ASCII for its full-width forms.
pub(super) fn plain(symbol: char) -> char {
    match symbol {
        '\n' | '\r' | '\x0b' | '\x0c' | '\u{85}' | '\u{2028}' | '\u{2029}' => '\n',
        '\u{ff01}'..='\u{ff5e}' => char::from((u32::from(symbol) - 0xfee0) as u8),
        '。' | '·' => '.',
        '×' => 'X',
        _ if symbol.is_whitespace() || is_invisible(symbol) => ' ',
        _ => symbol,
    }
}

/// Whether any of `bytes` passes `test`. With no early exit, this is vectorised.
#[inline]
pub(super) fn has_byte(bytes: &[u8], test: impl Fn(u8) -> bool) -> bool {
    bytes
        .iter()
        .fold(false, |so_far, &byte| so_far | test(byte))
}

/// `text` in [`plain`] characters, with its tabs, and without what is invisible.
pub(super) fn tidied(text: &str) -> Cow<'_, str> {
    let is_plain = |byte: u8| (byte.wrapping_sub(b' ') < 95) | (byte == b'\n') | (byte == b'\t');
    if !has_byte(text.as_bytes(), |byte| !is_plain(byte)) {
        return text.into();
    }
    let text = text.replace("\r\n", "\n");
    let visible = text.chars().filter(|&symbol| !is_invisible(symbol));
    visible
        .map(|symbol| {
            if symbol == '\t' {
                symbol
            } else {
                plain(symbol)
            }
        })
        .collect()
}

/// Byte-order marks, zero-width characters, and the end-of-file marks of old systems.
fn is_invisible(symbol: char) -> bool {
    matches!(
        symbol,
        '\u{feff}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{fe0f}' | '\x1a' | '\x04'
    )
}

/// How many dots an editor merged into `symbol`.
pub(super) fn merged_dots(symbol: char) -> Option<usize> {
    match symbol {
        '…' | '⋯' => Some(3),
        '‥' => Some(2),
        _ => None,
    }
}

/// `#`, `*` and the block characters.
pub(super) fn is_usual_wall(symbol: char) -> bool {
    matches!(
        symbol,
        '#' | '*' | '\u{2580}'..='\u{259f}' | '■' | '◼' | '⬛' | '🧱'
    )
}
