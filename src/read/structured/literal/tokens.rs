//! The words, strings and signs of a program in any of the usual languages.
//!
//! Outside strings every character counts as its [plain] form, so that a literal may be pasted with
//! no-break spaces or full-width commas. Inside a string it is itself.

use crate::read::characters::plain;
use crate::read::structured::document::DocumentText;

const SIGNS: &str = r"!#$%&()*+,-./:;<=>?@[\]^{|}~";
const STRING_PREFIXES: [&str; 8] = ["r", "R", "b", "u", "f", "L", "u8", "rb"];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum TokenKind {
    Word,
    Number,
    /// A string with its prefix and its quotes.
    Text,
    /// A string that is never closed.
    Unclosed,
    Open,
    Close,
    Sign,
    /// The rest of a line after `#define`.
    Define,
    /// `#if` and its like.
    Conditional,
    /// A whole value. Only the scan of a program makes these.
    Data,
    End,
}

/// What parts a token from the one before.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Gap {
    None,
    Blank,
    Line,
    BlankLine,
}

#[derive(Clone, Copy)]
pub(super) struct Token<'a> {
    pub(super) kind: TokenKind,
    pub(super) text: &'a str,
    pub(super) at: usize,
    pub(super) gap: Gap,
}

impl Token<'_> {
    pub(super) fn is(&self, text: &str) -> bool {
        self.text == text
    }

    pub(super) fn is_any(&self, texts: &[&str]) -> bool {
        texts.contains(&self.text)
    }

    pub(super) fn begins_line(&self) -> bool {
        self.gap >= Gap::Line
    }

    /// Whether it makes a new value of what stands beside it.
    pub(super) fn is_operator(&self) -> bool {
        self.is_any(&[
            "+", "-", "*", "/", "%", "**", "//", "@", "^", "|", "&", "~", "?", "||", "&&", "??",
        ])
    }

    pub(super) fn assigns(&self) -> bool {
        self.is_any(&["=", ":=", "<-"])
    }
}

#[derive(Clone, Copy)]
pub(super) struct Tokens<'a> {
    text: &'a str,
    /// Where the last token ended.
    pub(super) at: usize,
    /// In Python, `//` divides.
    slashes_open_comments: bool,
    /// In Python, `#if` is a comment.
    has_conditionals: bool,
}

impl<'a> Tokens<'a> {
    pub(super) fn new(source: DocumentText<'a>) -> Self {
        let mut lines = source.lines.iter().map(|line| line.text.trim_start());
        let is_no_python = |line: &str| {
            let before_slashes = line.split_once("//").map(|(before, _)| before.trim_end());
            let declarations = ["const ", "let ", "var "];
            before_slashes
                .is_some_and(|code| code.is_empty() || code.ends_with([',', '[', '{', ';']))
                || line.ends_with(';') && !line.starts_with('#')
                || declarations.iter().any(|word| line.starts_with(word))
        };
        Self {
            text: source.text,
            at: 0,
            slashes_open_comments: source.text.starts_with('{') || lines.clone().any(is_no_python),
            has_conditionals: lines.any(|line| directive(line) == Some("endif")),
        }
    }

    pub(super) fn take(&mut self) -> Token<'a> {
        let gap = self.skip_gap();
        let at = self.at;
        let rest = &self.text[at..];
        let (kind, length) = measure(rest, &self.text[..at]);
        self.at += length;
        let mut text = &rest[..length];
        if !text.is_ascii()
            && let Ok(character) = text.parse()
            && let Some(index) = SIGNS.find(plain_sign(character))
        {
            text = &SIGNS[index..=index];
        }
        Token {
            kind,
            text,
            at,
            gap,
        }
    }

    fn skip_gap(&mut self) -> Gap {
        let mut gap = if self.at == 0 { Gap::Line } else { Gap::None };
        let mut is_line_blank = false;
        loop {
            let rest = &self.text[self.at..];
            let Some(first) = rest.chars().next() else {
                return gap.max(Gap::Line);
            };
            let (length, kind) = match plain(first) {
                '\n' if std::mem::replace(&mut is_line_blank, true) => {
                    (first.len_utf8(), Gap::BlankLine)
                }
                '\n' => (first.len_utf8(), Gap::Line),
                ' ' => (first.len_utf8(), Gap::Blank),
                _ => match self.comment_length(rest, gap) {
                    Some(length) => {
                        is_line_blank = false;
                        (length, Gap::Blank)
                    }
                    None => return gap,
                },
            };
            self.at += length;
            gap = gap.max(kind);
        }
    }

    fn comment_length(&self, rest: &str, gap: Gap) -> Option<usize> {
        let is_to_line_end = match rest.as_bytes() {
            [b'/', b'*', ..] => {
                return Some(rest[2..].find("*/").map_or(rest.len(), |end| end + 4));
            }
            [b'\\', b'\n', ..] => return Some(2),
            [b'/', b'/', ..] => self.slashes_open_comments,
            [b'-', b'-', b' ' | b'-', ..] => gap > Gap::None,
            // The fence of Markdown.
            [b'`', b'`', b'`', ..] => true,
            [b'#', ..] => match directive(rest) {
                Some("define") => !rest.starts_with("#define"),
                Some("if" | "ifdef" | "ifndef" | "elif" | "else" | "endif") => {
                    !self.has_conditionals
                }
                _ => true,
            },
            _ => rest.starts_with('＃'),
        };
        is_to_line_end.then(|| line_length(rest))
    }
}

/// The word after the `#` that `text` begins with.
fn directive(text: &str) -> Option<&str> {
    let rest = text.strip_prefix('#')?.trim_start_matches(' ');
    rest.split(|next: char| !next.is_ascii_alphabetic()).next()
}

fn line_length(rest: &str) -> usize {
    rest.find('\n').unwrap_or(rest.len())
}

fn plain_sign(character: char) -> char {
    if character == '−' {
        '-'
    } else {
        plain(character)
    }
}

fn is_in_word(character: char) -> bool {
    plain(character).is_alphanumeric() || character == '_'
}

/// The kind and the length of the token that `rest` begins with.
fn measure(rest: &str, before: &str) -> (TokenKind, usize) {
    let mut characters = rest.chars();
    let Some(first) = characters.next() else {
        return (TokenKind::End, 0);
    };
    let is_digit_next = characters.next().is_some_and(|next| next.is_ascii_digit());
    match plain(first) {
        '[' | '{' | '(' => (TokenKind::Open, first.len_utf8()),
        ']' | '}' | ')' => (TokenKind::Close, first.len_utf8()),
        // A lifetime of Rust.
        '\'' if before.ends_with('&') => (TokenKind::Sign, first.len_utf8()),
        '"' | '\'' | '`' => measure_string(rest, 0),
        '#' if rest.starts_with("#define") => (TokenKind::Define, line_length(rest)),
        '#' => (TokenKind::Conditional, line_length(rest)),
        '0'..='9' => (TokenKind::Number, number_length(rest)),
        '.' if is_digit_next => (TokenKind::Number, number_length(rest)),
        _ if is_in_word(first) => {
            let length = rest.find(|next| !is_in_word(next)).unwrap_or(rest.len());
            let (word, after) = rest.split_at(length);
            if after.starts_with(['"', '\'']) && STRING_PREFIXES.contains(&word) {
                measure_string(rest, length)
            } else {
                (TokenKind::Word, length)
            }
        }
        ',' | ';' => (TokenKind::Sign, first.len_utf8()),
        _ if ["=>", "->", "<-"].iter().any(|sign| rest.starts_with(sign)) => (TokenKind::Sign, 2),
        _ => {
            let after = rest.trim_start_matches(first);
            let after = after.strip_prefix('=').unwrap_or(after);
            (TokenKind::Sign, rest.len() - after.len())
        }
    }
}

/// The quotation mark that `quoted` begins with, of one character or three.
pub(super) fn quote_of(quoted: &str) -> &str {
    let is_triple = quoted.starts_with("\"\"\"") || quoted.starts_with("'''");
    let single = quoted.chars().next().map_or(0, char::len_utf8);
    &quoted[..if is_triple { 3 } else { single }]
}

fn measure_string(rest: &str, prefix: usize) -> (TokenKind, usize) {
    let quote = quote_of(&rest[prefix..]);
    let opening = prefix + quote.len();
    match string_length(&rest[opening..], quote) {
        Ok(length) => (TokenKind::Text, opening + length + quote.len()),
        Err(length) => (TokenKind::Unclosed, opening + length),
    }
}

fn number_length(rest: &str) -> usize {
    let mut previous = ' ';
    let is_past = |next: char| {
        let is_of_exponent =
            "+-".contains(next) && "eE".contains(previous) && !rest.starts_with("0x");
        previous = next;
        !(is_in_word(next) || plain(next) == '.' || is_of_exponent)
    };
    rest.find(is_past).unwrap_or(rest.len())
}

/// The length of the inside of a string that `rest` goes on with; or, if `quote` never closes it,
/// how far it could have gone.
fn string_length(rest: &str, quote: &str) -> Result<usize, usize> {
    let bytes = rest.as_bytes();
    let mut at = 0;
    while at < bytes.len() {
        match bytes[at] {
            _ if bytes[at..].starts_with(quote.as_bytes()) => return Ok(at),
            b'\n' if quote == "\"" || quote == "'" => return Err(at),
            b'\\' => at += 2,
            _ => at += 1,
        }
    }
    Err(bytes.len())
}
