//! The tokens of a program that are no data, with their brackets paired.

use super::tokens::{Gap, Token, TokenKind};

/// No more tokens than this are looked at on the left of an assignment.
const LONGEST_TARGET: usize = 24;
/// These lead a statement, and are no part of it.
const LEADS: &[&str] = &[
    "case", "default", "do", "elif", "else", "for", "if", "private", "public", "then", "try",
    "while", "with",
];
const NOTHING: Token = Token {
    kind: TokenKind::End,
    text: "",
    at: 0,
    gap: Gap::Line,
};

#[derive(Clone, Copy)]
pub(super) struct CodeToken<'a> {
    token: Token<'a>,
    /// The bracket that it stands in, or closes.
    outer: Option<usize>,
    /// For a bracket: the one that closes it, and whether a colon stands in it.
    close: Option<usize>,
    has_colon: bool,
}

#[derive(Default)]
pub(super) struct SourceCode<'a> {
    steps: Vec<CodeToken<'a>>,
    innermost: Option<usize>,
}

/// What an assignment gives its value to.
pub(super) struct Assignee<'a> {
    pub(super) name: &'a str,
    /// The brackets after the name, as in `int maze[3][4]`.
    pub(super) subscripts: Vec<usize>,
    /// It is a part of a variable, or one of several.
    pub(super) is_partial: bool,
}

impl<'a> SourceCode<'a> {
    pub(super) fn push(&mut self, token: Token<'a>) {
        let (index, outer) = (self.steps.len(), self.innermost);
        self.steps.push(CodeToken {
            token,
            outer,
            close: None,
            has_colon: false,
        });
        match (token.kind, outer.map(|outer| &mut self.steps[outer])) {
            (TokenKind::Open, _) => self.innermost = Some(index),
            (TokenKind::Close, Some(open)) => {
                open.close = Some(index);
                self.innermost = open.outer;
            }
            (_, Some(open)) => open.has_colon |= token.is_any(&[":", "::"]),
            _ => {}
        }
    }

    pub(super) fn len(&self) -> usize {
        self.steps.len()
    }

    /// Past either end there is an [end](Kind::End).
    pub(super) fn get(&self, index: usize) -> Token<'a> {
        self.steps.get(index).map_or(NOTHING, |step| step.token)
    }

    /// The token that stands `count` before `index`.
    pub(super) fn before(&self, index: usize, count: usize) -> Token<'a> {
        self.get(index.wrapping_sub(count))
    }

    /// The bracket that `index` stands in or closes. It may be the index of the token to come.
    pub(super) fn outer(&self, index: usize) -> Option<usize> {
        self.steps
            .get(index)
            .map_or(self.innermost, |step| step.outer)
    }

    /// The parenthesis or square bracket that `index` stands in. A brace holds statements.
    pub(super) fn expression_round(&self, index: usize) -> Option<usize> {
        self.outer(index).filter(|&open| !self.get(open).is("{"))
    }

    /// The index after the bracket that closes `open`.
    pub(super) fn past(&self, open: usize) -> usize {
        let close = self.steps.get(open).and_then(|step| step.close);
        close.map_or(self.len(), |close| close + 1)
    }

    /// The first few tokens in the bracket at `open`.
    pub(super) fn inside(&self, open: usize) -> Vec<Token<'a>> {
        (open + 1..self.past(open) - 1)
            .take(LONGEST_TARGET)
            .map(|index| self.get(index))
            .collect()
    }

    /// Whether the subscript at `open` takes a part, which `[:]` does not.
    pub(super) fn is_slice(&self, open: usize) -> bool {
        self.steps[open].has_colon && self.past(open) > open + 3
    }

    /// The tokens of a statement that stand before `end`, with a square bracket for all that it holds.
    pub(super) fn statement_before(&self, end: usize) -> Vec<usize> {
        let mut indices = Vec::new();
        let mut index = end;
        while index > 0 && indices.len() < LONGEST_TARGET {
            index -= 1;
            let token = self.get(index);
            match (token.kind, self.outer(index)) {
                (TokenKind::Close, Some(open)) if token.is("]") => index = open,
                (TokenKind::Word | TokenKind::Number | TokenKind::Sign, _)
                    if !token.is_any(&[",", ";"]) && !token.assigns() => {}
                _ => break,
            }
            indices.push(index);
            if self.get(index).begins_line() {
                break;
            }
        }
        indices.reverse();
        indices
    }

    /// The left side of the assignment at `sign`. `has_braces` is about its value.
    pub(super) fn target(&self, sign: usize, has_braces: bool) -> Option<Assignee<'a>> {
        let statement = self.statement_before(sign);
        let token = |index: &usize| self.get(*index);
        let is_led = token(statement.first()?).is_any(LEADS);
        let left = match statement.iter().position(|index| token(index).is(":")) {
            Some(colon) if is_led || colon == 0 => &statement[colon + 1..],
            // What follows is a type.
            Some(colon) => &statement[..colon],
            None => &statement[usize::from(is_led)..],
        };
        // In `int maze[3][4] PROGMEM` the name is not the last word, but in `int[][] maze` it is.
        let is_sized =
            |index: &usize| token(index).is("[") && !self.get(index + 1).is_any(&["]", ","]);
        let last_sized = left.iter().rposition(is_sized);
        let last_word = |within: &[usize]| {
            within
                .iter()
                .rposition(|index| token(index).kind == TokenKind::Word)
        };
        let position = last_word(&left[..last_sized.unwrap_or(left.len())])?;
        let subscripts = left[position + 1..]
            .iter()
            .take_while(|index| token(index).is("["));
        let subscripts: Vec<usize> = subscripts.copied().collect();

        let name = left[position];
        let is_declared = position > 0 && !self.before(name, 1).is_any(&[".", "->"]);
        let follows_comma = self.before(name, 1).is(",");
        let is_unpacked = follows_comma
            && self.before(name, 2).kind == TokenKind::Word
            && self.expression_round(name).is_none()
            && self.statement_before(name - 1).len() == 1;
        let is_element = !(subscripts.is_empty() || is_declared || follows_comma && has_braces);
        Some(Assignee {
            name: self.get(name).text,
            subscripts,
            is_partial: is_element || is_unpacked,
        })
    }
}
