//! Users' text, made safe to show in a message.

/// Characters of a line that an excerpt keeps on each side of the fault, and of the fault itself.
pub(super) const CONTEXT: usize = 40;

/// The beginning of `text`, safe to show on a terminal.
pub(crate) fn clipped(text: &str) -> String {
    let mut shown = String::new();
    push_escaped(&mut shown, text.chars().take(CONTEXT));
    if text.chars().nth(CONTEXT).is_some() {
        shown.push('…');
    }
    shown
}

/// Control characters, and those that reorder the text round them.
pub(crate) fn steers_a_terminal(symbol: char) -> bool {
    symbol.is_control() || matches!(symbol, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

pub(super) fn push_escaped(shown: &mut String, text: impl Iterator<Item = char>) {
    for symbol in text {
        match symbol {
            '\t' => shown.push(' '),
            _ if steers_a_terminal(symbol) => shown.extend(symbol.escape_default()),
            _ => shown.push(symbol),
        }
    }
}
