//! The calls and methods that leave a table as it is written, such as `np.array` and `.split()`.

use super::data::{Parser, Pending};
use super::declared::{self, DeclaredLength};
use super::scalars;
use super::tokens::{Gap, Token, TokenKind};
use super::wrapper::Wrapper;
use crate::read::Diagnostic;
use crate::read::structured::document::MOST_DEPTH;
use crate::read::structured::touch::Intrusion;

/// A type is no more tokens than this.
const LONGEST_TYPE: usize = 24;

/// Methods with no arguments that only change how a value is stored.
pub(super) const CONVERSIONS: &[&str] = &[
    "clone",
    "copy",
    "into",
    "lines",
    "splitlines",
    "toCharArray",
    "to_owned",
    "to_string",
    "to_vec",
    "tolist",
];

impl<'a> Parser<'a, '_> {
    /// The rest of `new int[][] {...}` or `new Uint8Array([...])`.
    pub(super) fn constructed(&mut self, new: Token<'a>) -> Result<Pending, Diagnostic> {
        let is_of_type = |token: &Token| {
            matches!(token.kind, TokenKind::Word | TokenKind::Number)
                || token.is_any(&["[", "]", ",", ".", "<", ">", ">>", ">>>"])
        };
        let mut tokens = std::iter::once(self.next)
            .chain(self.ahead())
            .take(LONGEST_TYPE)
            .enumerate();
        match tokens.find(|(_, token)| !is_of_type(token)) {
            Some((length, open)) if open.is("{") => {
                for _ in 0..=length {
                    self.take();
                }
                self.list(open)
            }
            Some((1, open)) if open.is("(") => {
                let class = self.take();
                self.call(new.at, Wrapper::named(class.text))
            }
            _ => {
                self.touch(new.at, Intrusion::Code);
                Ok(Pending::Nothing)
            }
        }
    }

    /// The arguments of the call that begins at `at`.
    pub(super) fn call(
        &mut self,
        at: usize,
        wrapper: Option<Wrapper>,
    ) -> Result<Pending, Diagnostic> {
        let open = self.take();
        let has_argument = !matches!(self.next.kind, TokenKind::Close | TokenKind::End);
        let wrapper = match wrapper {
            Some(Wrapper::ListOf) => return self.list(open),
            Some(wrapper) if has_argument && self.calls_open < MOST_DEPTH => wrapper,
            _ => {
                self.touch(at, Intrusion::Call);
                return self.list(open);
            }
        };
        self.calls_open += 1;
        let first = self.take();
        let argument = self.pending(first)?;
        self.calls_open -= 1;
        let options = self.arguments(open)?;
        Ok(self.wrapped(wrapper, argument, &options, at))
    }

    /// Takes all up to the bracket that closes `open`, and gives the first few tokens of it.
    fn arguments(&mut self, open: Token) -> Result<Vec<Token<'a>>, Diagnostic> {
        let mut arguments = Vec::new();
        let mut depth = 0_usize;
        loop {
            let token = self.take();
            self.builder.spend(1)?;
            match token.kind {
                TokenKind::Open => depth += 1,
                TokenKind::Close if depth > 0 => depth -= 1,
                TokenKind::Close | TokenKind::End => {
                    return self.check_closes(open, token).map(|()| arguments);
                }
                _ => {}
            }
            if arguments.len() < LONGEST_TYPE {
                arguments.push(token);
            }
        }
    }

    fn wrapped(
        &mut self,
        wrapper: Wrapper,
        argument: Pending,
        options: &[Token],
        at: usize,
    ) -> Pending {
        let is_of_type = |token: &Token| {
            matches!(token.kind, TokenKind::Word | TokenKind::Text) || token.is(".")
        };
        match options {
            [] => {}
            [comma] if comma.is(",") => {}
            [_, name, _, kind @ ..]
                if name.is("dtype")
                    && kind.iter().all(|token| is_of_type(token) || token.is(",")) =>
            {
                kind.iter()
                    .for_each(|token| self.cast(token.text, token.at, at));
            }
            [first, ..] => self.touch(first.at, Intrusion::Code),
        }
        match (wrapper, argument) {
            (Wrapper::Float | Wrapper::Integer, Pending::Text(text)) => {
                Pending::Cell(scalars::symbol(&text))
            }
            (Wrapper::Dedent, Pending::Text(text)) => Pending::Text(dedented(&text)),
            (Wrapper::Integer, argument) => {
                self.cast("int", at, at);
                argument
            }
            (_, argument) => argument,
        }
    }

    /// The type `kind`, named at `at`, is given to the cells from `start` on.
    fn cast(&mut self, kind: &str, at: usize, start: usize) {
        if kind.contains("int") && self.last_fraction > Some(start)
            || kind.contains("bool") && self.last_non_bit > Some(start)
        {
            self.touch(at, Intrusion::Cast);
        }
    }

    /// Applies the methods that follow `value`, which begins at `start`.
    pub(super) fn methods(
        &mut self,
        mut value: Pending,
        start: usize,
    ) -> Result<Pending, Diagnostic> {
        while self.next.is(".") && matches!(value, Pending::Text(_) | Pending::List) {
            let mut ahead = self.ahead();
            let Some((method, open)) = ahead.next().zip(ahead.next()) else {
                break;
            };
            if method.kind != TokenKind::Word || method.gap > Gap::None || !open.is("(") {
                break;
            }
            for _ in 0..3 {
                self.take();
            }
            let arguments = self.arguments(open)?;
            let is_of_lines = matches!(arguments[..], [only] if only.kind == TokenKind::Text && scalars::string(only.text) == "\n");
            match (method.text, &mut value, &arguments[..]) {
                (name, _, []) if CONVERSIONS.contains(&name) => {}
                ("split", Pending::Text(_), _) if is_of_lines => {}
                ("split", Pending::Text(text), []) => {
                    self.builder.open(start)?;
                    for piece in text.split_whitespace() {
                        self.builder.text(piece, start)?;
                    }
                    self.builder.close()?;
                    value = Pending::List;
                }
                ("strip" | "trim", Pending::Text(text), []) => *text = text.trim().into(),
                ("strip", Pending::Text(text), _) if is_of_lines => {
                    *text = text.trim_matches('\n').into()
                }
                ("trimIndent", Pending::Text(text), []) => *text = dedented(text),
                ("astype", Pending::List, [.., kind]) => self.cast(kind.text, kind.at, start),
                ("reshape", Pending::List, _) => self.reshape(method, &arguments),
                _ => self.touch(method.at, Intrusion::Call),
            }
        }
        Ok(value)
    }

    fn reshape(&mut self, method: Token, arguments: &[Token]) {
        let bare = arguments
            .iter()
            .filter(|token| !matches!(token.kind, TokenKind::Open | TokenKind::Close));
        let bare: Vec<Token> = bare.copied().collect();
        let extent = |tokens: &[Token]| match tokens {
            [minus, one] if minus.is("-") && one.is("1") => DeclaredLength::Open,
            _ => match DeclaredLength::of(tokens, &self.constants) {
                DeclaredLength::Open => DeclaredLength::Computed,
                extent => extent,
            },
        };
        let extents: Vec<DeclaredLength> = bare.split(|token| token.is(",")).map(extent).collect();
        let fits = match self.builder.last() {
            Some((list, cells)) => extents.len() == 2 && declared::impose(&extents, list, cells),
            None => false,
        };
        if !fits {
            self.touch(method.at, Intrusion::Call);
        }
    }
}

fn dedented(text: &str) -> String {
    let indentation = |line: &str| line.len() - line.trim_start_matches([' ', '\t']).len();
    let filled = text.lines().filter(|line| !line.trim().is_empty());
    let common = filled.map(indentation).min().unwrap_or(0);
    let lines = text.lines().map(|line| line.get(common..).unwrap_or(""));
    lines.collect::<Vec<_>>().join("\n")
}
