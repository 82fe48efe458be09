//! Where in a program a value begins: a bracket may also be a subscript, a call, a block or a type.

use super::data::Parser;
use super::scalars;
use super::tokens::{Gap, Token, TokenKind};
use super::wrapper::Wrapper;

/// After one of these a bracket is no subscript and no call.
pub(super) const KEYWORDS: &[&str] = &[
    "and", "default", "else", "if", "in", "not", "of", "or", "return",
];
/// How far to look for the first cell of a value.
const MOST_OPENERS: usize = 8;

impl Parser<'_, '_> {
    /// Whether a value is next, after the token `last` of code.
    pub(super) fn is_at_value(&self, last: Token) -> bool {
        let next = self.next;
        let is_given = last.assigns() || last.is("return");
        let follows_operand = !next.begins_line()
            && (matches!(last.kind, TokenKind::Word | TokenKind::Close) && !last.is_any(KEYWORDS)
                || last.kind == TokenKind::Data && next.gap == Gap::None);
        let mut ahead = self.ahead().take(MOST_OPENERS);
        match next.kind {
            TokenKind::Number => last.assigns() || last.is(":") && !next.begins_line(),
            TokenKind::Text => last.assigns() || !ahead.take(1).all(|colon| colon.is(":")),
            TokenKind::Word => !last.is_any(&[".", "::"]) && self.is_at_wrapper(),
            TokenKind::Open if next.is("{") => {
                is_given || last.is_any(&["", "(", ","]) || !last.is(")") && opens_on_data(ahead)
            }
            // A title, as in `Level 3 [[0, 1], ...]`.
            TokenKind::Open if follows_operand => {
                next.is("[")
                    && next.gap > Gap::None
                    && ahead.next().is_some_and(|second| second.is("["))
            }
            TokenKind::Open if next.is("(") => opens_on_data(ahead),
            TokenKind::Open => {
                // The type of Go's `[3][4]int{...}`.
                let mut close = self
                    .ahead()
                    .take(3)
                    .skip_while(|token| !token.is("]"))
                    .skip(1);
                let is_type = close.next().is_some_and(|after| {
                    after.gap == Gap::None && (after.is("[") || after.kind == TokenKind::Word)
                });
                !is_type && (is_given || next.begins_line() || opens_on_data(ahead))
            }
            _ => last.assigns() && (next.is("&") || next.is("-")) && opens_on_data(ahead),
        }
    }

    /// Whether `np.array(`, `vec![` or `new Uint8Array(` is next, and data after it.
    fn is_at_wrapper(&self) -> bool {
        let mut name = self.next;
        let mut ahead = self.ahead().take(2 * MOST_OPENERS);
        if name.is("new") {
            name = ahead.next().unwrap_or(name);
        }
        loop {
            match ahead.next() {
                Some(dot) if dot.is_any(&[".", "::"]) => name = ahead.next().unwrap_or(dot),
                Some(bang) if bang.is("!") => return name.is("vec"),
                Some(open) if open.is("(") && Wrapper::named(name.text).is_some() => {
                    return opens_on_data(ahead);
                }
                _ => return false,
            }
        }
    }
}

/// Whether `tokens`, which follow a bracket, come to a cell before they come to code.
fn opens_on_data<'a>(mut tokens: impl Iterator<Item = Token<'a>>) -> bool {
    let leads_on = |token: &Token| {
        matches!(token.kind, TokenKind::Open | TokenKind::Conditional)
            || token.is_any(&["-", "new", "np", "numpy", "textwrap", "."])
            || token.kind == TokenKind::Word && Wrapper::named(token.text).is_some()
    };
    tokens.find(|token| !leads_on(token)).is_some_and(|token| {
        let is_constant = || {
            token.text.len() == 1 && token.text.starts_with(char::is_uppercase)
                || !scalars::symbol(token.text).is_word() && token.text.len() > 1
        };
        matches!(token.kind, TokenKind::Number | TokenKind::Text)
            || token.kind == TokenKind::Word && is_constant()
    })
}
