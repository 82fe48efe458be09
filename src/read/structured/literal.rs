//! The literals of Python and C, and JSON that has comments or trailing commas.
//!
//! The languages differ mostly in what is passed over here: the kind of bracket, commas, types and
//! comments. Nothing is evaluated. A word or string before `=` or `:` names the next value.

use super::scalars::{self, string_length, unescaped};
use crate::read::Diagnostic;
use crate::read::structured::document::{Builder, Document, Source};
use crate::read::symbol::Symbol;

/// Subscripts and the arguments of a cast or a `reshape` are no longer than this.
const LONGEST_ARGUMENTS: usize = 48;

pub(super) fn parse(source: Source<'_>) -> Result<Document<'_>, Diagnostic> {
    let mut parser = Parser {
        source,
        at: 0,
        builder: Builder::new(source),
        open: Vec::new(),
        shape: None,
    };
    while let Some(first) = parser.rest().chars().next() {
        parser.token(first)?;
    }
    match parser.open.last() {
        Some(open) => Err(source.fault(open.at, "the input is cut off: a list is never closed")),
        None => Ok(parser.builder.finish()),
    }
}

struct Bracket {
    at: usize,
    closer: char,
    is_call: bool,
    /// The rows and columns that were declared for it.
    shape: Option<[Symbol; 2]>,
}

struct Parser<'a> {
    source: Source<'a>,
    at: usize,
    builder: Builder<'a>,
    open: Vec<Bracket>,
    /// What `maze[3][4] =` has declared of the next bracket.
    shape: Option<[Symbol; 2]>,
}

impl<'a> Parser<'a> {
    fn rest(&self) -> &'a str {
        &self.source.text[self.at..]
    }

    fn token(&mut self, first: char) -> Result<(), Diagnostic> {
        let rest = self.rest();
        match first {
            '[' => self.open_bracket(']', false)?,
            '{' => self.open_bracket('}', false)?,
            '(' => self.open_bracket(')', false)?,
            ']' | '}' | ')' => self.close_bracket(first)?,
            '"' | '\'' => self.string(false)?,
            '#' => self.directive(),
            '/' if rest.starts_with("//") => self.at += rest.find('\n').unwrap_or(rest.len()),
            '/' if rest.starts_with("/*") => {
                self.at += rest.find("*/").map_or(rest.len(), |end| end + 2);
            }
            _ if is_in_word(first) => self.word()?,
            _ => self.at += first.len_utf8(),
        }
        Ok(())
    }

    fn open_bracket(&mut self, closer: char, is_call: bool) -> Result<(), Diagnostic> {
        self.builder.open(self.at)?;
        self.open.push(Bracket {
            at: self.at,
            closer,
            is_call,
            shape: self.shape.take(),
        });
        self.at += 1;
        Ok(())
    }

    fn close_bracket(&mut self, closer: char) -> Result<(), Diagnostic> {
        let Some(bracket) = self.open.pop() else {
            return Err(self.source.fault(self.at, "this bracket closes nothing"));
        };
        if bracket.closer != closer {
            let message = format!("`{closer}` stands where `{}` should", bracket.closer);
            return Err(self.source.fault(self.at, message));
        }
        if bracket.is_call {
            self.builder.close_call();
        } else {
            self.builder.close();
        }
        if let Some([rows, columns]) = bracket.shape {
            self.builder.shape_last(rows, columns);
        }
        self.at += 1;
        Ok(())
    }

    /// A comment of Python, or a line for C's preprocessor, of which `#define WIDTH 9` matters.
    fn directive(&mut self) {
        let line = self.rest().lines().next().unwrap_or("");
        let words: Vec<&str> = line.split_whitespace().take(3).collect();
        if let ["#define", name, value] = words[..]
            && self.open.is_empty()
        {
            self.builder.name(name);
            self.builder.cell(scalars::symbol(value), self.at);
        }
        self.at += line.len();
    }

    fn string(&mut self, is_raw: bool) -> Result<(), Diagnostic> {
        let start = self.at;
        let rest = self.rest();
        let is_triple = rest.starts_with("\"\"\"") || rest.starts_with("'''");
        let (quote, rest) = rest.split_at(if is_triple { 3 } else { 1 });
        let Some(length) = string_length(rest, quote) else {
            return Err(self.source.fault(start, "this string is never closed"));
        };
        self.at += length + 2 * quote.len();
        let inside = &rest[..length];
        let text = if is_raw {
            inside.into()
        } else {
            unescaped(inside)
        };
        if self.rest().trim_start_matches(' ').starts_with(':') {
            self.builder.name(&text);
        } else {
            self.builder.text(&text, start);
        }
        Ok(())
    }

    fn word(&mut self) -> Result<(), Diagnostic> {
        let start = self.at;
        let rest = self.rest();
        let word = &rest[..rest.find(|next| !is_in_word(next)).unwrap_or(rest.len())];
        self.at += word.len();
        let rest = self.rest();
        if rest.starts_with(['"', '\'']) && ["r", "b", "u", "f", "L", "u8"].contains(&word) {
            return self.string(word == "r");
        }
        if rest.starts_with('(') {
            return self.call(word);
        }
        if word == "..." && !self.open.is_empty() {
            let fault = self
                .source
                .fault(start, "`...` stands for cells that were left out");
            return Err(
                fault.with_help("save the whole array, as numpy's `tolist` or `savetxt` do")
            );
        }
        let is_identifier = word.starts_with(|first: char| first.is_alphabetic() || first == '_');
        let subscripts = if is_identifier {
            self.subscripts()
        } else {
            Vec::new()
        };
        let rest = self.rest().trim_start_matches([' ', '\t']);
        let is_type = !subscripts.is_empty() || word == "new" || rest.starts_with("![");
        if rest.starts_with('=') && !rest.starts_with("==") {
            self.builder.name(word);
            self.shape = match subscripts[..] {
                [rows, columns] => Some([rows, columns].map(scalars::symbol)),
                _ => None,
            };
        } else if rest.starts_with(':') {
            self.builder.name(word);
            self.skip_annotation();
        } else if !is_type {
            self.shape = None;
            self.builder.cell(scalars::symbol(word), start);
        }
        Ok(())
    }

    /// Passes over the type in `maze: list[list[int]] = ...`.
    fn skip_annotation(&mut self) {
        if self.open.is_empty()
            && let Some(annotation) = short_prefix(self.rest(), '=')
            && !annotation.contains(['"', '\'', '{'])
        {
            self.at += annotation.len();
        }
    }

    /// Takes the `[3][4]` after a name.
    fn subscripts(&mut self) -> Vec<&'a str> {
        let mut subscripts = Vec::new();
        loop {
            let rest = self.rest().trim_start_matches(' ');
            let is_apart = rest.len() < self.rest().len();
            let inside = rest
                .strip_prefix('[')
                .and_then(|rest| short_prefix(rest, ']'));
            let Some(inside) = inside.filter(|inside| {
                !(inside.contains(['[', '(', '{'])
                    || is_apart && inside.contains([',', ' ', '"', '\'']))
            }) else {
                return subscripts;
            };
            self.at += self.rest().len() - rest.len() + inside.len() + 2;
            subscripts.push(inside.trim());
        }
    }

    /// Takes the opening of a call, or the whole of `float("inf")` or `.reshape(3, 4)`.
    fn call(&mut self, function: &str) -> Result<(), Diagnostic> {
        let Some(inside) = short_prefix(&self.rest()[1..], ')') else {
            return self.open_bracket(')', true);
        };
        if function == ".reshape" {
            let numbers = inside
                .split(',')
                .map(|number| number.trim_matches(['(', '[', ']', ' ']));
            let numbers: Vec<Symbol> = numbers.map(scalars::symbol).collect();
            let Ok([rows, columns]) = <[Symbol; 2]>::try_from(numbers) else {
                return Err(self
                    .source
                    .fault(self.at, "only rows and columns are read of a shape"));
            };
            self.builder.shape_last(rows, columns);
            return self.open_bracket(')', false);
        }
        let name = function.trim_start_matches('-');
        let is_cast = [
            "float", "np.float", "np.int", "np.uint", "np.bool", "np.str",
        ]
        .iter()
        .any(|cast| name.starts_with(cast));
        if !is_cast || inside.contains(['(', '[', ',']) {
            return self.open_bracket(')', true);
        }
        let sign = &function[..function.len() - name.len()];
        let value = format!("{sign}{}", inside.trim_matches(['"', '\'']));
        self.builder.cell(scalars::symbol(&value), self.at);
        self.at += inside.len() + 2;
        Ok(())
    }
}

/// What stands before `end`, if that comes soon and on this line.
fn short_prefix(rest: &str, end: char) -> Option<&str> {
    let mut near = rest.char_indices().take(LONGEST_ARGUMENTS);
    let (at, found) = near.find(|&(_, next)| next == end || next == '\n')?;
    (found == end).then(|| &rest[..at])
}

fn is_in_word(character: char) -> bool {
    character.is_alphanumeric() || "._-+".contains(character)
}
