//! The grammar of data.
//!
//! ```text
//! value = (list | string | sign? scalar | wrapper "(" value dtype? ")" | "new" type list) method*
//! list  = open (name? value) apart by commas, or all by blanks, close
//! ```
//!
//! Anything else is a [`Touch`] on the nearest value that has a name. It is passed over, since that
//! value may be no part of the maze.

use rustc_hash::FxHashMap;

use super::scalars;
use super::tokens::{Gap, Token, TokenKind, Tokens};
use super::wrapper::Wrapper;
use crate::read::Diagnostic;
use crate::read::structured::builder::Builder;
use crate::read::structured::document::{DocumentText, Item};
use crate::read::structured::touch::{Intrusion, Touch};
use crate::read::symbol::Symbol;

/// A value that a method may still change.
pub(super) enum Pending {
    Cell(Symbol),
    Text(String),
    /// The builder has it.
    List,
    Nothing,
}

pub(super) struct Parser<'a, 'j> {
    pub(super) source: DocumentText<'a>,
    pub(super) builder: Builder<'a, 'j>,
    /// Those after `next`.
    pub(super) tokens: Tokens<'a>,
    pub(super) next: Token<'a>,
    /// Where the last token that was taken ends.
    pub(super) end: usize,
    /// The names of whole numbers, by which a size may be declared.
    pub(super) constants: FxHashMap<&'a str, u64>,
    /// The first on the value that is being read.
    touch: Option<Touch>,
    /// Where the last number stood that an integer cannot hold, and the last that a boolean cannot.
    pub(super) last_fraction: Option<usize>,
    pub(super) last_non_bit: Option<usize>,
    pub(super) calls_open: usize,
}

impl<'a, 'j> Parser<'a, 'j> {
    pub(super) fn new(source: DocumentText<'a>, builder: Builder<'a, 'j>) -> Self {
        let mut tokens = Tokens::new(source);
        Self {
            source,
            builder,
            next: tokens.take(),
            tokens,
            end: 0,
            constants: FxHashMap::default(),
            touch: None,
            last_fraction: None,
            last_non_bit: None,
            calls_open: 0,
        }
    }

    pub(super) fn take(&mut self) -> Token<'a> {
        self.end = self.tokens.at;
        std::mem::replace(&mut self.next, self.tokens.take())
    }

    pub(super) fn take_if(&mut self, text: &str) -> bool {
        let is_next = self.next.is(text);
        if is_next {
            self.take();
        }
        is_next
    }

    /// The tokens after `next`.
    pub(super) fn ahead(&self) -> impl Iterator<Item = Token<'a>> + use<'a> {
        let mut tokens = self.tokens;
        std::iter::repeat_with(move || tokens.take())
    }

    pub(super) fn touch(&mut self, at: usize, cause: Intrusion) {
        match &mut self.touch {
            // In `[0] * 5 for ...`, the loop says more than the operator.
            Some(touch) if cause == Intrusion::Comprehension => *touch = Touch { at, cause },
            Some(_) => {}
            None => self.touch = Some(Touch { at, cause }),
        }
    }

    /// Reads a value that stands in no list.
    pub(super) fn item(&mut self) -> Result<Option<Item>, Diagnostic> {
        let first = self.take();
        self.value(first)?;
        let touch = self.touch.take();
        Ok(self
            .builder
            .take_outermost()
            .map(|item| Item { touch, ..item }))
    }

    fn value(&mut self, first: Token<'a>) -> Result<(), Diagnostic> {
        match self.pending(first)? {
            Pending::Cell(symbol) => self.builder.cell(symbol, first.at),
            Pending::Text(text) => self.builder.text(&text, first.at),
            Pending::List | Pending::Nothing => Ok(()),
        }
    }

    pub(super) fn pending(&mut self, mut first: Token<'a>) -> Result<Pending, Diagnostic> {
        if first.is("&") && self.next.is("[") {
            first = self.take();
        }
        let is_signed = first.is_any(&["-", "+"])
            && self.next.gap == Gap::None
            && matches!(self.next.kind, TokenKind::Number | TokenKind::Word);
        let sign = is_signed.then(|| std::mem::replace(&mut first, self.take()));
        let mut value = match first.kind {
            TokenKind::Open => self.list(first)?,
            TokenKind::Text => Pending::Text(self.string(first)),
            TokenKind::Number => Pending::Cell(self.number(first)),
            TokenKind::Word => self.word(first)?,
            TokenKind::Unclosed => {
                return Err(self.source.fault(first.at, "this string is never closed"));
            }
            _ => self.sign(first),
        };
        if let Some(sign) = sign {
            let number = match &value {
                Pending::Cell(symbol) => symbol.as_number(),
                _ => None,
            };
            match number {
                Some(number) if sign.is("-") => value = Pending::Cell(Symbol::number(-number)),
                Some(_) => {}
                None => self.touch(sign.at, Intrusion::Code),
            }
        }
        self.methods(value, first.at)
    }

    pub(super) fn list(&mut self, open: Token<'a>) -> Result<Pending, Diagnostic> {
        self.builder.open(open.at)?;
        // While a named value is read, this holds the touch on what is round it.
        let mut outer_touch = None;
        let (mut has_commas, mut first_without_comma) = (false, None);
        let mut follows_value = false;
        loop {
            let token = self.take();
            let name = self.name(token);
            let is_separator = token.is_any(&[",", ";"]);
            if (is_separator || name.is_some() || token.kind == TokenKind::Close)
                && let Some(outer) = outer_touch.take()
            {
                let own = std::mem::replace(&mut self.touch, outer);
                self.builder.end_field(own, token.at)?;
            }
            if let Some(name) = name {
                self.builder.name(&name);
                outer_touch = Some(self.touch.take());
                follows_value = false;
            } else if is_separator {
                has_commas |= token.is(",");
                // In JavaScript, `[0, , 1]` has three cells.
                if !std::mem::take(&mut follows_value) && token.is(",") {
                    self.touch(token.at, Intrusion::Code);
                }
            } else if matches!(token.kind, TokenKind::Close | TokenKind::End) {
                self.check_closes(open, token)?;
                break;
            } else {
                if follows_value && (token.gap == Gap::None || outer_touch.is_some()) {
                    self.touch(token.at, Intrusion::Code);
                } else if follows_value {
                    first_without_comma.get_or_insert(token.at);
                }
                self.value(token)?;
                follows_value |= token.kind != TokenKind::Conditional;
            }
        }
        if let Some(at) = first_without_comma.filter(|_| has_commas) {
            self.touch(at, Intrusion::Code);
        }
        self.builder.close()?;
        Ok(Pending::List)
    }

    pub(super) fn check_closes(&self, open: Token, close: Token) -> Result<(), Diagnostic> {
        let wanted = match open.text {
            "[" => "]",
            "{" => "}",
            _ => ")",
        };
        match close.kind {
            _ if close.is(wanted) => Ok(()),
            TokenKind::End => Err(self
                .source
                .fault(open.at, "the input is cut off: a list is never closed")),
            _ => Err(self.source.fault(
                close.at,
                format!("`{}` stands where `{wanted}` should", close.text),
            )),
        }
    }

    /// Takes the rest of `name:`, `name =`, C's `.name =` or Lua's `["name"] =`, if `first` begins one.
    fn name(&mut self, first: Token<'a>) -> Option<String> {
        let (name, more) = match first.kind {
            TokenKind::Word | TokenKind::Number | TokenKind::Text
                if self.next.is_any(&[":", "="]) =>
            {
                (first, 1)
            }
            TokenKind::Sign
                if first.is(".")
                    && self.next.kind == TokenKind::Word
                    && self.ahead().next()?.is("=") =>
            {
                (self.next, 2)
            }
            TokenKind::Open
                if self.next.kind == TokenKind::Text
                    && self.ahead().take(2).map(|token| token.text).eq(["]", "="]) =>
            {
                (self.next, 3)
            }
            _ => return None,
        };
        for _ in 0..more {
            self.take();
        }
        Some(scalars::name(name))
    }

    /// Strings that end their lines are joined, with or without a `+`.
    fn string(&mut self, mut token: Token<'a>) -> String {
        let mut text = String::new();
        loop {
            if scalars::is_interpolated(token.text) {
                self.touch(token.at, Intrusion::Code);
            }
            text += &scalars::string(token.text);
            let is_added = self.next.is("+")
                && self
                    .ahead()
                    .take(1)
                    .all(|next| next.kind == TokenKind::Text);
            let is_beside = self.next.kind == TokenKind::Text && token.text.ends_with("\\n\"");
            if !text.ends_with('\n') || !is_added && !is_beside {
                return text;
            }
            self.take_if("+");
            token = self.take();
        }
    }

    fn number(&mut self, token: Token) -> Symbol {
        if scalars::is_octal(token.text) {
            self.touch(token.at, Intrusion::Octal);
        }
        let symbol = scalars::symbol(token.text);
        if !matches!(symbol, Symbol::Char('0' | '1')) {
            self.last_non_bit = Some(token.at);
        }
        if symbol.as_count().is_none() {
            self.last_fraction = Some(token.at);
        }
        symbol
    }

    /// A sign that stands alone is a cell, as in `[S, ., *]`.
    fn sign(&mut self, token: Token) -> Pending {
        let is_alone = self.next.is(",") || self.next.kind == TokenKind::Close;
        let is_dot = token.is(".") && self.next.gap > Gap::None;
        let cause = match token.kind {
            TokenKind::Conditional => Intrusion::Conditional,
            _ if token.is_any(&["...", "…"]) && (is_alone || self.next.gap > Gap::None) => {
                Intrusion::Elision
            }
            TokenKind::Sign if is_alone || is_dot => {
                return Pending::Cell(scalars::symbol(token.text));
            }
            _ => Intrusion::Code,
        };
        self.touch(token.at, cause);
        Pending::Nothing
    }

    fn word(&mut self, first: Token<'a>) -> Result<Pending, Diagnostic> {
        let keyword = match first.text {
            "for" => Some(Intrusion::Comprehension),
            "if" | "else" => Some(Intrusion::Conditional),
            "and" | "or" | "not" | "in" => Some(Intrusion::Code),
            "new" => return self.constructed(first),
            _ => None,
        };
        if let Some(cause) = keyword {
            self.touch(first.at, cause);
            return Ok(Pending::Nothing);
        }
        let mut last = first;
        while self.next.is_any(&[".", "::"])
            && self.next.gap == Gap::None
            && self
                .ahead()
                .take(1)
                .all(|next| next.kind == TokenKind::Word)
        {
            self.take();
            last = self.take();
        }
        let path = &self.source.text[first.at..self.end];
        if last.is("vec") && self.take_if("!") && self.next.kind == TokenKind::Open {
            let open = self.take();
            return self.list(open);
        }
        if self.next.is("(") && self.next.gap == Gap::None {
            return self.call(first.at, Wrapper::named(last.text));
        }
        Ok(Pending::Cell(scalars::symbol(path)))
    }
}
