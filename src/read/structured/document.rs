//! What JSON and the literals of Python and C have in common: lists, names, strings and numbers.
//!
//! Both parsers tell a [`Builder`] what they meet, and everything after that is shared. A list of
//! nothing but cells is kept as a row of one sheet, so a large matrix takes a byte or so a cell.

use crate::read::Diagnostic;
use crate::read::characters::tidied;
use crate::read::lines::Line;
use crate::read::sheet::Sheet;
use crate::read::symbol::Symbol;

/// Nesting is limited so that walking a document cannot overflow the stack.
pub(super) const MOST_DEPTH: usize = 64;

pub(super) enum Value {
    /// A number, a boolean, a bare word, or a string of at most one character.
    Cell(Symbol),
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
}

impl Item {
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

    /// Its value as one cell, if it is no list.
    pub(super) fn symbol(&self) -> Option<Symbol> {
        match &self.value {
            Value::Cell(symbol) => Some(symbol.clone()),
            Value::Text(text) => Some(Symbol::parse(text.trim())),
            _ => None,
        }
    }

    pub(super) fn count(&self) -> Option<u64> {
        self.symbol()?.as_count()
    }

    /// Its value as a string, if it is no list.
    pub(super) fn text(&self) -> Option<String> {
        match &self.value {
            Value::Cell(symbol) => Some(symbol.to_string()),
            Value::Text(text) => Some(text.to_string()),
            _ => None,
        }
    }
}

/// The input, for finding the line of a byte.
#[derive(Clone, Copy)]
pub(in crate::read) struct Source<'a> {
    pub(in crate::read) text: &'a str,
    /// The lines of `text`, of which there is at least one.
    pub(in crate::read) lines: &'a [Line<'a>],
}

impl<'a> Source<'a> {
    pub(super) fn line(self, at: usize) -> Line<'a> {
        let address = self.text.as_ptr().addr() + at;
        let begun = |line: &Line| line.untrimmed.as_ptr().addr() <= address;
        self.lines[self.lines.partition_point(begun).saturating_sub(1)]
    }

    /// An error that points at the character at byte `at`.
    pub(super) fn fault(self, at: usize, message: impl std::fmt::Display) -> Diagnostic {
        let rest = self.text.get(at..).unwrap_or("");
        let character = &rest[..rest.chars().next().map_or(0, char::len_utf8)];
        Diagnostic::new(message).at(self.line(at).place_of(character, "here"))
    }
}

pub(super) struct Document<'a> {
    pub(super) source: Source<'a>,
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

/// A bracket that is still open.
#[derive(Default)]
struct Open {
    name: Option<Box<str>>,
    at: usize,
    items: Vec<Item>,
    /// It holds only cells so far, and they are in the unfinished row of the sheet.
    is_filling_row: bool,
}

pub(super) struct Builder<'a> {
    source: Source<'a>,
    cells: Sheet<'a>,
    outer: Vec<Open>,
    inner: Open,
    next_name: Option<Box<str>>,
}

impl<'a> Builder<'a> {
    pub(super) fn new(source: Source<'a>) -> Self {
        Self {
            source,
            cells: Sheet::default(),
            outer: Vec::new(),
            inner: Open::default(),
            next_name: None,
        }
    }

    /// Names the next value.
    pub(super) fn name(&mut self, name: &str) {
        self.next_name = Some(name.into());
    }

    pub(super) fn cell(&mut self, symbol: Symbol, at: usize) {
        if self.next_name.is_none() && self.inner.items.is_empty() && !self.outer.is_empty() {
            self.inner.is_filling_row = true;
            self.cells.push(symbol);
        } else {
            self.add(Value::Cell(symbol), at);
        }
    }

    /// A string whose escapes are resolved. What they stood for is tidied as the input itself was.
    pub(super) fn text(&mut self, text: &str, at: usize) {
        let tidy;
        let text = if text.bytes().all(|byte| matches!(byte, b' '..=b'~' | b'\n')) {
            text
        } else {
            tidy = tidied(text);
            &tidy
        };
        match text.chars().nth(1) {
            None => self.cell(Symbol::parse(text), at),
            Some(_) => self.add(Value::Text(text.into()), at),
        }
    }

    pub(super) fn open(&mut self, at: usize) -> Result<(), Diagnostic> {
        if self.outer.len() == MOST_DEPTH {
            let message = format!("the lists are nested more than {MOST_DEPTH} deep");
            return Err(self.source.fault(at, message));
        }
        self.give_up_row();
        let opened = Open {
            name: self.next_name.take(),
            at,
            ..Open::default()
        };
        self.outer.push(std::mem::replace(&mut self.inner, opened));
        Ok(())
    }

    /// Closes the innermost bracket, if one is open.
    pub(super) fn close(&mut self) {
        let Some(outer) = self.outer.pop() else {
            return;
        };
        let closed = std::mem::replace(&mut self.inner, outer);
        let value = if closed.is_filling_row {
            self.cells.end_row(None);
            Value::Cells(self.cells.height() - 1)
        } else {
            Value::Group(closed.items)
        };
        self.next_name = closed.name;
        self.add(value, closed.at);
    }

    /// Closes the bracket of a call. `np.array([...], dtype=int)` stands for its one plain argument.
    pub(super) fn close_call(&mut self) {
        let items = &mut self.inner.items;
        let has_one_argument = items.first().is_some_and(|first| first.name.is_none())
            && items[1..].iter().all(|item| item.name.is_some());
        if !has_one_argument {
            return self.close();
        }
        let argument = items.swap_remove(0);
        self.close();
        if let Some(call) = self.inner.items.last_mut() {
            call.value = argument.value;
        }
    }

    /// Says that the last value has these rows and columns, as `.reshape(3, 4)` does.
    pub(super) fn shape_last(&mut self, rows: Symbol, columns: Symbol) {
        let Some(last) = self.inner.items.last_mut() else {
            return;
        };
        let at = last.at;
        let field = |name: Option<&str>, value| Item {
            name: name.map(Box::from),
            at,
            value,
        };
        let flat = std::mem::replace(&mut last.value, Value::Group(Vec::new()));
        last.value = match flat {
            Value::Cells(_) => Value::Group(vec![
                field(None, flat),
                field(Some("rows"), Value::Cell(rows)),
                field(Some("columns"), Value::Cell(columns)),
            ]),
            nested => nested,
        };
    }

    pub(super) fn finish(self) -> Document<'a> {
        Document {
            source: self.source,
            cells: self.cells,
            root: Item {
                name: None,
                at: 0,
                value: Value::Group(self.inner.items),
            },
        }
    }

    fn add(&mut self, value: Value, at: usize) {
        self.give_up_row();
        let name = self.next_name.take();
        self.inner.items.push(Item { name, at, value });
    }

    /// The open list holds more than cells after all, so those it has become items.
    fn give_up_row(&mut self) {
        if std::mem::take(&mut self.inner.is_filling_row) {
            self.cells.end_row(None);
            let at = self.inner.at;
            let cells = self.cells.row_symbols(self.cells.height() - 1);
            self.inner.items.extend(cells.map(|symbol| Item {
                name: None,
                at,
                value: Value::Cell(symbol),
            }));
        }
    }
}
