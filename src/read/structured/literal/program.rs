//! Finds the values in a program, and judges what stands on either side of each.

use std::mem::discriminant;
use std::ops::Range;

use super::beginning::KEYWORDS;
use super::changes::Changes;
use super::code::{Assignee, CodeToken, SourceCode};
use super::data::Parser;
use super::declared::{self, DeclaredLength};
use super::scalars;
use super::tokens::{Gap, Token, TokenKind};
use super::values::{Found, Preceding};
use crate::budget::bytes_of;
use crate::read::Diagnostic;
use crate::read::job::Job;
use crate::read::structured::document::{Item, Value};
use crate::read::structured::names::Name;
use crate::read::structured::touch::{Intrusion, Touch};

pub(super) struct Program<'a, 'j> {
    pub(super) parser: Parser<'a, 'j>,
    code: SourceCode<'a>,
    within_data: SourceCode<'a>,
    /// What the present statement assigns to.
    pub(super) assigned: Option<&'a str>,
    pub(super) values: Vec<Found>,
    /// Where each value stands, also those that are not kept.
    pub(super) spans: Vec<Range<usize>>,
}

impl<'a, 'j> Program<'a, 'j> {
    pub(super) fn new(parser: Parser<'a, 'j>) -> Self {
        Self {
            parser,
            code: SourceCode::default(),
            within_data: SourceCode::default(),
            assigned: None,
            values: Vec::new(),
            spans: Vec::new(),
        }
    }

    /// Outside a value, the stretches `drawn` are passed over.
    pub(super) fn scan(&mut self, mut drawn: &[Range<usize>]) -> Result<(), Diagnostic> {
        while self.parser.next.kind != TokenKind::End {
            let next = self.parser.next;
            self.parser.builder.spend(bytes_of::<CodeToken>(1))?;
            drawn = &drawn[drawn.partition_point(|rows| rows.end <= next.at)..];
            let is_outermost = self.code.expression_round(self.code.len()).is_none();
            if next.is(";") || next.begins_line() && is_outermost && !self.last(1).assigns() {
                self.assigned = None;
            }
            if let Some(rows) = drawn
                .first()
                .filter(|rows| rows.contains(&next.at) && is_outermost)
            {
                self.parser.tokens.at = rows.end;
                self.parser.take();
                self.code.push(Token {
                    kind: TokenKind::Sign,
                    text: ";",
                    ..next
                });
            } else if self.parser.is_at_value(self.last(1)) {
                self.value()?;
            } else {
                self.parser.take();
                self.note(next);
                self.code.push(next);
            }
        }
        Ok(())
    }

    pub(super) fn changes(&self, job: &Job) -> Result<Changes<'a>, Diagnostic> {
        Changes::of(&self.code, &self.within_data, job)
    }

    /// The token of code that stands `count` before the next.
    fn last(&self, count: usize) -> Token<'a> {
        self.code.before(self.code.len(), count)
    }

    fn note(&mut self, token: Token<'a>) {
        if token.assigns() {
            self.assigned = self
                .code
                .target(self.code.len(), false)
                .map(|target| target.name);
        }
        let mut words = token.text.split_whitespace().skip(1);
        if token.kind == TokenKind::Define
            && let (Some(name), Some(value)) = (words.next(), words.next())
            && words
                .next()
                .is_none_or(|comment| comment.starts_with("//") || comment.starts_with("/*"))
        {
            let symbol = scalars::symbol(value);
            self.parser
                .constants
                .extend(symbol.as_count().map(|count| (name, count)));
            let item = Item::new(Some(name.into()), token.at, Value::Cell(symbol));
            self.values.push(Found {
                item,
                standing: Preceding::Labelled,
            });
        }
    }

    fn value(&mut self) -> Result<(), Diagnostic> {
        let first = self.parser.next;
        let mut tokens = self.parser.tokens;
        let item = self.parser.item()?;
        self.spans.push(first.at..self.parser.end);
        if let Some(mut item) = item {
            if item.touch_within().is_some() {
                self.within_data.push(first);
                while tokens.at < self.parser.end {
                    self.parser.builder.spend(bytes_of::<CodeToken>(1))?;
                    self.within_data.push(tokens.take());
                }
            }
            let standing = self.judge_left(first, &mut item);
            self.judge_right(standing, &mut item);
            if let (Preceding::Assigned, Some(name), Some(count)) =
                (standing, self.assigned, item.count())
            {
                self.parser.constants.insert(name, count);
            }
            let is_message = matches!(item.value, Value::Text(_))
                && !self.parser.source.text[first.at..self.parser.end].contains(['\n', '#']);
            // A message or a point in the midst of code is nothing to choose from.
            if standing != Preceding::InCode
                || item.has_rows() && !is_message
                || Name::new(item.name()).says_maze()
            {
                self.values.push(Found { item, standing });
            }
        }
        self.code.push(Token {
            kind: TokenKind::Data,
            text: "data",
            ..first
        });
        Ok(())
    }

    /// Names `item`, which begins with `first`.
    fn judge_left(&mut self, first: Token, item: &mut Item) -> Preceding {
        let here = self.code.len();
        let is_bullet = self.last(1).is("-") && self.last(1).begins_line() && first.gap > Gap::None;
        let lead = if is_bullet { self.last(1) } else { first };
        let before = |count| self.code.before(here, count + usize::from(is_bullet));
        let (last, second_last) = (before(1), before(2));

        // A type may stand before braces, as in `= new int[][] {` or `vector<int> maze {`.
        let has_braces = first.is("{");
        let typed = Some(self.code.statement_before(here))
            .filter(|_| {
                has_braces && !last.is(":") && !last.is_operator() && !last.is_any(KEYWORDS)
            })
            .unwrap_or_default();
        let sign = typed.first().unwrap_or(&here).wrapping_sub(1);
        let is_declaration = typed.len() > 1 && !lead.begins_line();
        if self.code.get(sign).assigns() || is_declaration {
            let end = if self.code.get(sign).assigns() {
                sign
            } else {
                here
            };
            if let Some(mut target) = self.code.target(end, has_braces) {
                if end == sign {
                    target
                        .subscripts
                        .extend(typed.iter().filter(|&&index| self.code.get(index).is("[")));
                }
                self.assign(target, item, self.code.get(sign).at);
                return Preceding::Assigned;
            }
        }

        let round = self.code.expression_round(here);
        let is_chosen = last.is(":")
            && self
                .code
                .statement_before(here)
                .iter()
                .any(|&index| self.code.get(index).is("?"));
        let is_operand = last.is_operator()
            || last.is_any(KEYWORDS) && !last.is_any(&["return", "default"]) && !lead.begins_line()
            || last.kind == TokenKind::Sign && last.text.len() == 2 && last.text.ends_with('=')
            || last.is(",") && second_last.kind != TokenKind::Data && !lead.begins_line();
        if round.is_some() || is_operand || is_chosen {
            let (culprit, cause) = match round.map(|open| self.code.before(open, 1)) {
                Some(callee) if !is_operand && callee.kind != TokenKind::End => {
                    (callee, Intrusion::Call)
                }
                _ => (last, Intrusion::Code),
            };
            item.touch = Some(Touch {
                at: culprit.at,
                cause,
            });
            let name = self.assigned.filter(|name| Name::new(name).says_maze());
            item.name = Some(name.unwrap_or("code").into());
            return Preceding::InCode;
        }
        if last.is(":")
            && matches!(
                second_last.kind,
                TokenKind::Word | TokenKind::Number | TokenKind::Text
            )
        {
            item.name = Some(scalars::name(second_last).into());
            return Preceding::Labelled;
        }
        let has_comma = last.is(",") && second_last.kind == TokenKind::Data;
        let previous = self
            .values
            .last()
            .filter(|_| has_comma || last.kind == TokenKind::Data);
        match previous {
            Some(previous)
                if (has_comma || previous.standing != Preceding::Assigned)
                    && discriminant(&previous.item.value) == discriminant(&item.value) =>
            {
                Preceding::Following(lead.gap)
            }
            _ => Preceding::Alone,
        }
    }

    fn assign(&mut self, target: Assignee<'a>, item: &mut Item, at: usize) {
        self.assigned = Some(target.name);
        item.name = Some(target.name.into());
        let extents = target.subscripts.iter().flat_map(|&open| {
            let inside = self.code.inside(open);
            let extents = inside
                .split(|token| token.is(","))
                .map(|tokens| DeclaredLength::of(tokens, &self.parser.constants));
            extents.collect::<Vec<_>>()
        });
        let extents: Vec<DeclaredLength> = extents.collect();
        if target.is_partial {
            item.touch.get_or_insert(Touch {
                at,
                cause: Intrusion::Statement,
            });
        } else if !declared::impose(&extents, item, self.parser.builder.cells()) {
            let at = target
                .subscripts
                .first()
                .map_or(at, |&open| self.code.get(open).at);
            item.touch.get_or_insert(Touch {
                at,
                cause: Intrusion::Unfilled,
            });
        }
    }

    /// Touches `item` unless its statement, or its row, ends with it.
    fn judge_right(&self, standing: Preceding, item: &mut Item) {
        let next = self.parser.next;
        let second = self.parser.ahead().next().unwrap_or(next);
        let is_row = standing != Preceding::Assigned;
        let goes_on = next.is_operator() && !next.is_any(&["-", "@"])
            || next.is(".") && second.kind == TokenKind::Word;
        let ends = next.is_any(&[";", ","])
            || next.kind == TokenKind::Close
            || next.begins_line() && !goes_on
            || next.is("as") && second.is("const")
            || is_row && next.is(".") && second.begins_line()
            || is_row
                && next.gap > Gap::None
                && matches!(next.kind, TokenKind::Open | TokenKind::Text);
        if !ends {
            let cause = if next.is("if") {
                Intrusion::Conditional
            } else {
                Intrusion::Code
            };
            item.touch.get_or_insert(Touch { at: next.at, cause });
        }
    }
}
