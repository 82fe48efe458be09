//! What the statements of a program do to its variables.
//!
//! Scopes are not followed, so a name is one variable throughout.

use rustc_hash::FxHashMap;

use super::calls::CONVERSIONS;
use super::code::SourceCode;
use super::mention::{Change, LONGEST_CHAIN, change};
use super::tokens::TokenKind;
use super::wrapper::Wrapper;
use crate::read::Diagnostic;
use crate::read::job::Job;
use crate::read::structured::document::{Item, Value};
use crate::read::structured::names::Name;
use crate::read::structured::touch::{Intrusion, Touch};

#[derive(Default)]
pub(super) struct Changes<'a> {
    /// Where each is first made.
    firsts: FxHashMap<(&'a str, Change), usize>,
    /// In the order of the file.
    assigned: FxHashMap<&'a str, Vec<Touch>>,
}

/// `name` stands for `original`, or for a row of it.
struct Alias<'a> {
    name: &'a str,
    original: &'a str,
    is_whole: bool,
}

impl<'a> Changes<'a> {
    /// `within_data` is the code that stands in lists, such as the methods of an object.
    pub(super) fn of(
        code: &SourceCode<'a>,
        within_data: &SourceCode<'a>,
        job: &Job,
    ) -> Result<Self, Diagnostic> {
        let mut changes = Self::scan(code, false, job)?;
        for (change, at) in Self::scan(within_data, true, job)?.firsts {
            changes.firsts.entry(change).or_insert(at);
        }
        Ok(changes)
    }

    /// Where code `makes_lists`, what it makes of each row is another table.
    fn scan(code: &SourceCode<'a>, makes_lists: bool, job: &Job) -> Result<Self, Diagnostic> {
        let mut changes = Self::default();
        let mut aliases = Vec::new();
        for index in 0..code.len() {
            job.work(LONGEST_CHAIN)?;
            let token = code.get(index);
            if token.kind == TokenKind::Word
                && let Some(change) = change(code, index)
            {
                changes
                    .firsts
                    .entry((token.text, change))
                    .or_insert(token.at);
            }
            aliases.extend(changes.note_binding(code, index));
        }
        // A comprehension names its inner loop first, and statements their outer one.
        if !makes_lists {
            aliases.reverse();
        }
        // A solution is drawn on a copy.
        aliases.retain(|alias| !alias.is_whole || !Name::new(alias.name).says_no_maze());
        for alias in aliases {
            for change in [Change::Written, Change::Transformed, Change::Updated] {
                let carries = change == Change::Written || alias.is_whole || makes_lists;
                if let Some(&at) = changes
                    .firsts
                    .get(&(alias.name, change))
                    .filter(|_| carries)
                {
                    changes.firsts.entry((alias.original, change)).or_insert(at);
                }
            }
        }
        Ok(changes)
    }

    /// Touches `variable`, and the fields within it, if a statement may change them.
    pub(super) fn apply(&self, variable: &mut Item) {
        let later = self
            .assigned
            .get(variable.name())
            .and_then(|all| all.get(all.partition_point(|touch| touch.at < variable.at)));
        self.apply_to_fields(variable);
        variable.touch = variable.touch.or(later.copied());
    }

    fn apply_to_fields(&self, item: &mut Item) {
        let is_table = !matches!(item.value, Value::Cell(_));
        let first = |change| self.firsts.get(&(item.name(), change)).copied();
        let transformed = first(Change::Transformed).filter(|_| is_table);
        if let Some(at) = first(Change::Written)
            .or(first(Change::Updated))
            .or(transformed)
        {
            item.touch.get_or_insert(Touch {
                at,
                cause: Intrusion::Statement,
            });
        }
        if let Value::Group(items) = &mut item.value {
            items.iter_mut().for_each(|item| self.apply_to_fields(item));
        }
    }

    /// Notes `name = ...`, unless it gives an old value a new name, as `for name in ...` does too.
    fn note_binding(&mut self, code: &SourceCode<'a>, index: usize) -> Option<Alias<'a>> {
        let (sign, left) = (code.get(index), code.before(index, 1));
        let is_in_for = code
            .outer(index)
            .is_some_and(|open| code.before(open, 1).is("for"));
        if sign.is_any(&["in", "of"]) || sign.is(":") && is_in_for {
            let is_counted = code.get(index + 1).is_any(&["enumerate", "ipairs"]);
            let (original, _) = same_value(code, index + if is_counted { 3 } else { 1 })?;
            return Some(Alias {
                name: left.text,
                original,
                is_whole: false,
            });
        }
        if !sign.assigns() || code.expression_round(index).is_some() {
            return None;
        }
        let name = code.target(index, true)?.name;
        let alias = same_value(code, index + 1).map(|(original, is_whole)| Alias {
            name,
            original,
            is_whole,
        });
        if !alias
            .as_ref()
            .is_some_and(|alias| alias.original == name && alias.is_whole)
        {
            let cause = match code.get(index + 1).kind {
                TokenKind::Data => Intrusion::Redefinition,
                _ => Intrusion::Statement,
            };
            self.assigned
                .entry(name)
                .or_default()
                .push(Touch { at: sign.at, cause });
        }
        alias
    }
}

/// The variable that the expression at `index` merely is or wraps, and whether that is all of it.
fn same_value<'a>(code: &SourceCode<'a>, mut index: usize) -> Option<(&'a str, bool)> {
    let (mut name, mut is_whole) = (None, true);
    for _ in 0..LONGEST_CHAIN {
        let token = code.get(index);
        let is_called = code.get(index + 1).is("(");
        let is_conversion = token.is_any(CONVERSIONS) || token.is_any(&["split", "strip", "trim"]);
        index = match token.kind {
            _ if name.is_some() && token.begins_line() && token.kind != TokenKind::Sign => break,
            TokenKind::Word if is_called && Wrapper::named(token.text).is_some() => index + 2,
            TokenKind::Word if is_called && is_conversion => code.past(index + 1),
            TokenKind::Word if name.is_none() || code.before(index, 1).is_any(&[".", "("]) => {
                name = Some(token.text);
                index + 1
            }
            TokenKind::Open if token.is("[") => {
                is_whole = false;
                code.past(index)
            }
            _ if token.is_any(&[".", ")"]) => index + 1,
            _ if token.is_any(&[";", ":", "{", "}", "]", "do", "for", "if"]) => break,
            _ if token.is(",") && code.get(index + 1).is("dtype") => code.past(code.outer(index)?),
            _ => return None,
        };
    }
    Some((name?, is_whole))
}
