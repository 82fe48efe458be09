//! What JSON and the literals of Python and C have in common: lists, names, strings and numbers.
//!
//! Both parsers tell a [`Builder`](super::builder::Builder) what they meet, and everything after
//! that is shared. A list of nothing but cells is kept as a row of one sheet, so a large matrix takes
//! a byte or so a cell.

use std::borrow::Cow;

use super::touch::{Intrusion, Touch};
use crate::read::characters::tidied;
use crate::read::lines::Line;
use crate::read::sheet::Sheet;
use crate::read::symbol::Symbol;
use crate::read::{Diagnostic, Place};

/// Nesting is limited so that walking a document cannot overflow the stack.
pub(super) const MOST_DEPTH: usize = 64;

pub(super) enum Value {
    /// A number, a boolean, a bare word, or an unnamed string of at most one character.
    Cell(Symbol),
    /// As the file has it, not tidied.
    Text(Box<str>),
    /// A list of unnamed cells: this row of [`Document::cells`].
    Cells(usize),
    /// Any other list, or an object.
    Group(Vec<Item>),
}

pub(super) struct Item {
    pub(super) name: Option<Box<str>>,
    /// A byte of the input on the line where it begins.
    pub(super) at: usize,
    pub(super) value: Value,
    pub(super) touch: Option<Touch>,
}

impl Item {
    pub(super) fn new(name: Option<Box<str>>, at: usize, value: Value) -> Self {
        Self {
            name,
            at,
            value,
            touch: None,
        }
    }

    pub(super) fn name(&self) -> &str {
        self.name.as_deref().unwrap_or("")
    }

    /// What it holds, if it is a group.
    pub(super) fn items(&self) -> &[Item] {
        match &self.value {
            Value::Group(items) => items,
            _ => &[],
        }
    }

    pub(super) fn field(&self, name: &str) -> Option<&Item> {
        self.items().iter().find(|item| item.name() == name)
    }

    /// What its field `name` holds, if that is a group.
    pub(super) fn list(&self, name: &str) -> &[Item] {
        self.field(name).map_or(&[], Item::items)
    }

    /// Its value as one cell, if it is no list.
    pub(super) fn symbol(&self) -> Option<Symbol> {
        match &self.value {
            Value::Cell(symbol) => Some(symbol.clone()),
            Value::Text(text) => Some(Symbol::parse(tidied(text).trim())),
            _ => None,
        }
    }

    /// Its value as a whole number, unless code computes it.
    pub(super) fn count(&self) -> Option<u64> {
        self.symbol().filter(|_| self.touch.is_none())?.as_count()
    }

    /// Its value as a string, if it is no list.
    pub(super) fn text(&self) -> Option<Cow<'_, str>> {
        match &self.value {
            Value::Cell(symbol) => Some(symbol.to_string().into()),
            Value::Text(text) => Some(Cow::Borrowed(text)),
            _ => None,
        }
    }

    /// Its value as the characters of cells. It is empty for a list.
    pub(super) fn tidy_text(&self) -> Cow<'_, str> {
        match &self.value {
            Value::Text(text) => tidied(text),
            _ => self.text().unwrap_or_default(),
        }
    }

    /// Whether it is a string of several lines, or a list of more than cells.
    pub(super) fn has_rows(&self) -> bool {
        self.tidy_text().trim_end_matches('\n').contains('\n')
            || self
                .items()
                .iter()
                .any(|item| !matches!(item.value, Value::Cell(_)))
    }

    /// The first touch on it, or on anything in it.
    pub(super) fn touch_within(&self) -> Option<Touch> {
        self.touch
            .or_else(|| self.items().iter().find_map(Self::touch_within))
    }
}

/// The input, for finding the line of a byte.
#[derive(Clone, Copy)]
pub(super) struct DocumentText<'a> {
    pub(super) text: &'a str,
    /// The lines of `text`, of which there is at least one.
    pub(super) lines: &'a [Line<'a>],
}

impl<'a> DocumentText<'a> {
    pub(super) fn line(self, at: usize) -> Line<'a> {
        let address = self.text.as_ptr().addr() + at;
        let begun = |line: &Line| line.untrimmed.as_ptr().addr() <= address;
        self.lines[self.lines.partition_point(begun).saturating_sub(1)]
    }

    /// Where `part`, a slice of the text, begins.
    pub(super) fn offset(self, part: &str) -> usize {
        part.as_ptr().addr() - self.text.as_ptr().addr()
    }

    /// An error that points at the character at byte `at`.
    pub(super) fn fault(self, at: usize, message: impl std::fmt::Display) -> Diagnostic {
        Diagnostic::new(message).at(self.place(at))
    }

    pub(super) fn place(self, at: usize) -> Place {
        let rest = self.text.get(at..).unwrap_or("");
        let character = &rest[..rest.chars().next().map_or(0, char::len_utf8)];
        self.line(at).place_of(character, "here")
    }
}

pub(super) struct Document<'a> {
    pub(super) source: DocumentText<'a>,
    pub(super) cells: Sheet<'a>,
    /// A group of all that stands outside any bracket.
    pub(super) root: Item,
}

impl Document<'_> {
    /// The two numbers of a list such as `[3, 4]`.
    pub(super) fn pair(&self, item: &Item) -> Option<[u64; 2]> {
        let Value::Cells(row) = item.value else {
            return None;
        };
        let mut numbers = self.cells.row_symbols(row).map(|cell| cell.as_count());
        let pair = [numbers.next()??, numbers.next()??];
        numbers.next().is_none().then_some(pair)
    }
}

impl Touch {
    pub(super) fn fault(self, source: DocumentText) -> Diagnostic {
        let message = match self.cause {
            Intrusion::Code => "this is code that touches the table",
            Intrusion::Call => "this call may change the table",
            Intrusion::Comprehension => "the table is made by a loop",
            Intrusion::Conditional => "a condition decides what is in the table",
            Intrusion::Octal => "this number begins with 0, so C reads it as octal",
            Intrusion::Cast => "this type changes some cells of the table",
            Intrusion::Unfilled => "the table may not have the size that is declared here",
            Intrusion::Elision => "`...` stands for cells that were left out",
            Intrusion::Apart => {
                "this row stands apart from those above, and may begin another grid"
            }
            Intrusion::Statement => "this may change the table, or make another maze of it",
            Intrusion::Redefinition => "the table is replaced here",
        };
        source.fault(self.at, message).with_help(match self.cause {
            Intrusion::Elision => "save the whole array, as numpy's `save` or `tolist` do",
            Intrusion::Apart => "keep one grid in the file, or put brackets round each",
            _ => "code is not run: put the finished table in a file of its own",
        })
    }
}
