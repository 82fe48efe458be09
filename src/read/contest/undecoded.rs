//! Bytes that are no characters: harmless in a title, and an error in a case.

use super::alphabet::Alphabet;
use crate::read::{Diagnostic, Place, Remedy};

/// Whether `symbol` stands for a byte that did not decode. A zero is half a character of UTF-16.
pub(super) fn is_undecoded(symbol: char) -> bool {
    matches!(symbol, char::REPLACEMENT_CHARACTER | '\0')
}

/// Whether `line` is a header or a row but for such bytes, as when its blanks or its dots are those
/// of another encoding. To skip it as a title would lose a case.
pub(super) fn is_garbled_data(line: &str, alphabet: &Alphabet) -> bool {
    if !line.contains(is_undecoded) {
        return false;
    }
    let line = line.replace('\0', "");
    let line = line.trim();
    let words: Vec<&str> = line
        .split(|symbol: char| is_undecoded(symbol) || symbol.is_whitespace())
        .filter(|word| !word.is_empty())
        .collect();
    let symbols = words.iter().flat_map(|word| word.chars());
    // The title of a problem may be a date or hold a letter or two, among many such bytes.
    let is_header = words.len() >= 3
        && symbols.clone().all(|symbol| symbol.is_ascii_digit())
        && !line.ends_with(is_undecoded);
    let is_row = symbols.clone().all(|symbol| alphabet.is_letter(symbol))
        && symbols.clone().any(|symbol| symbol.is_ascii_alphabetic())
        && symbols.count() >= line.matches(is_undecoded).count();
    is_header || is_row
}

/// `whole`, such as "case 2", has such a byte at `place`.
pub(super) fn fault(whole: &str, place: Place) -> Diagnostic {
    let label = "not text in this encoding".into();
    Diagnostic::new(format!("{whole} has a byte that is no character"))
        .at(Place { label, ..place })
        .with_remedy(
            "save the file as UTF-8, or name its encoding",
            Remedy::Encoding,
        )
}
