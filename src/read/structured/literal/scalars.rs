//! How Python, numpy and C spell numbers and strings.

use super::tokens::{Token, TokenKind, quote_of};
use crate::read::characters::tidied;
use crate::read::symbol::Symbol;

/// The cell that a bare word stands for: `-1`, `0xff`, `1.0f`, `1_000`, `True`, `np.inf`. A number
/// that is too large or too small to hold stays a word, so that it never becomes a wall.
pub(in crate::read::structured) fn symbol(word: &str) -> Symbol {
    let word = &*tidied(word);
    if word.len() == 1 {
        return Symbol::parse(word);
    }
    let unsigned = word.trim_start_matches(['-', '+']);
    let sign = if word.starts_with('-') { -1.0 } else { 1.0 };
    if unsigned.starts_with(|first: char| first.is_ascii_digit() || first == '.') {
        return number(unsigned).map_or_else(
            || Symbol::Word(word.into()),
            |number| Symbol::number(sign * number),
        );
    }
    // `math.inf`, `np.True_`, `Double.POSITIVE_INFINITY`.
    let member = unsigned.rsplit(['.', ':']).next().unwrap_or(unsigned);
    match member.trim_end_matches('_').to_ascii_lowercase().as_str() {
        "inf" | "infinity" | "positive_infinity" => Symbol::number(sign * f64::INFINITY),
        "true" => Symbol::Bool(true),
        "false" => Symbol::Bool(false),
        _ => Symbol::parse(word),
    }
}

/// Whether C reads `word` as another number than Python's `int` does.
pub(super) fn is_octal(word: &str) -> bool {
    let digits = word.trim_end_matches(['u', 'U', 'l', 'L']);
    digits.starts_with('0') && u64::from_str_radix(digits, 8).is_ok_and(|value| value > 7)
}

fn number(word: &str) -> Option<f64> {
    let word = word.replace('_', "").to_ascii_lowercase();
    for (prefix, radix) in [("0x", 16), ("0o", 8), ("0b", 2)] {
        if let Some(digits) = word.strip_prefix(prefix) {
            let whole = u64::from_str_radix(digits.trim_end_matches(['u', 'l']), radix);
            return Some(whole.ok()? as f64);
        }
    }
    let typed = [
        "u8", "i8", "u16", "i16", "u32", "i32", "u64", "i64", "f32", "f64",
    ];
    let digits = typed.iter().find_map(|suffix| word.strip_suffix(suffix));
    let digits = digits.unwrap_or(word.trim_end_matches(['u', 'l', 'f', 'd', 'n']));
    let number: f64 = digits.parse().ok()?;
    let is_zero = || {
        digits
            .bytes()
            .take_while(|&digit| digit != b'e')
            .all(|digit| b"0.".contains(&digit))
    };
    (number.is_finite() && (number != 0.0 || is_zero())).then_some(number)
}

/// What a string token holds.
pub(super) fn string(token: &str) -> String {
    let quoted = token.trim_start_matches(|prefix: char| prefix.is_ascii_alphanumeric());
    let quote = quote_of(quoted).len();
    let inside = &quoted[quote..quoted.len() - quote];
    if token.starts_with(['r', 'R']) {
        inside.into()
    } else {
        unescaped(inside)
    }
}

/// Whether a string token has a part that is computed.
pub(super) fn is_interpolated(token: &str) -> bool {
    token.starts_with('f') && token.contains('{') || token.starts_with('`') && token.contains("${")
}

/// A word, a number or a string as the name of a value.
pub(super) fn name(token: Token) -> String {
    match token.kind {
        TokenKind::Text => string(token.text),
        _ => token.text.into(),
    }
}

/// The inside of a string with its escapes resolved. One that is unknown stays, as in Python.
fn unescaped(mut rest: &str) -> String {
    let mut text = String::new();
    while let Some((before, after)) = rest.split_once('\\') {
        text += before;
        if let Some(joined) = after.strip_prefix('\n') {
            rest = joined;
            continue;
        }
        let (character, length) = escape(after).unwrap_or(('\\', 0));
        text.push(character);
        rest = &after[length..];
    }
    text + rest
}

/// The character that an escape stands for, and its length without the backslash.
fn escape(after: &str) -> Option<(char, usize)> {
    let hex = |at: usize, digits: usize| u32::from_str_radix(after.get(at..at + digits)?, 16).ok();
    let coded = |digits: usize| Some((char::from_u32(hex(1, digits)?)?, 1 + digits));
    match after.chars().next()? {
        'n' => Some(('\n', 1)),
        'r' => Some(('\r', 1)),
        't' => Some(('\t', 1)),
        'x' => coded(2),
        'U' => coded(8),
        'u' => coded(4).or_else(|| {
            // A surrogate pair, `\ud83e\uddf1`.
            let low = after
                .get(5..7)
                .filter(|&next| next == "\\u")
                .and(hex(7, 4))?;
            let character = char::decode_utf16([hex(1, 4)? as u16, low as u16]).next()?;
            Some((character.ok()?, 11))
        }),
        same @ ('\\' | '\'' | '"' | '/') => Some((same, 1)),
        _ => None,
    }
}
