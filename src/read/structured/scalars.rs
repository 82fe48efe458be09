//! How Python, numpy and C spell numbers and strings.

use crate::read::symbol::Symbol;

/// The cell that a bare word stands for: `-1`, `0xff`, `1.0f`, `1_000`, `True`, `np.inf`.
pub(super) fn symbol(word: &str) -> Symbol {
    let symbol = Symbol::parse(word);
    if !symbol.is_word() {
        return symbol;
    }
    let unsigned = word.trim_start_matches(['-', '+']);
    let sign = if word.starts_with('-') { -1.0 } else { 1.0 };
    if let Some(number) = number(unsigned) {
        return Symbol::number(sign * number);
    }
    // `math.inf`, `np.True_`, `Double.POSITIVE_INFINITY`.
    let member = unsigned.rsplit('.').next().unwrap_or(unsigned);
    match member.trim_end_matches('_').to_ascii_lowercase().as_str() {
        "inf" | "infinity" | "positive_infinity" => Symbol::number(sign * f64::INFINITY),
        "true" => Symbol::Bool(true),
        "false" => Symbol::Bool(false),
        _ => symbol,
    }
}

fn number(word: &str) -> Option<f64> {
    if !word.starts_with(|first: char| first.is_ascii_digit() || first == '.') {
        return None;
    }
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
    digits
        .unwrap_or(word.trim_end_matches(['u', 'l', 'f', 'd', 'n']))
        .parse()
        .ok()
}

/// The length of the inside of a string that `rest` goes on with, if `quote` ever closes it.
pub(super) fn string_length(rest: &str, quote: &str) -> Option<usize> {
    let bytes = rest.as_bytes();
    let mut at = 0;
    while !bytes.get(at..)?.starts_with(quote.as_bytes()) {
        match bytes.get(at)? {
            b'\n' if quote.len() == 1 => return None,
            b'\\' => at += 2,
            _ => at += 1,
        }
    }
    Some(at)
}

/// The inside of a string with its escapes resolved. One that is unknown stays, as in Python.
pub(super) fn unescaped(mut rest: &str) -> String {
    let mut text = String::new();
    while let Some((before, after)) = rest.split_once('\\') {
        text += before;
        if let Some(joined) = after.strip_prefix('\n').or(after.strip_prefix("\r\n")) {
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
