//! Makes a [`Document`] of the values that a parser meets.

use super::document::{Document, DocumentText, Item, MOST_DEPTH, Value};
use super::touch::Touch;
use crate::budget::bytes_of;
use crate::read::Diagnostic;
use crate::read::characters::tidied;
use crate::read::job::Job;
use crate::read::sheet::Sheet;
use crate::read::symbol::Symbol;

/// The limits are consulted once for this many bytes.
const BATCH_BYTES: u64 = 1 << 14;

/// A [`Job`], without the lifetime that every parser would else have to name.
pub(super) trait JobLimits {
    fn spend(&self, bytes: u64) -> Result<(), Diagnostic>;
}

impl JobLimits for Job<'_> {
    fn spend(&self, bytes: u64) -> Result<(), Diagnostic> {
        self.work(bytes as usize)?;
        self.charge(bytes)
    }
}

/// A bracket that is still open.
#[derive(Default)]
struct OpenBracket {
    name: Option<Box<str>>,
    at: usize,
    items: Vec<Item>,
    /// It holds only cells so far, and they are in the unfinished row of the sheet.
    is_filling_row: bool,
}

pub(super) struct Builder<'a, 'j> {
    source: DocumentText<'a>,
    limits: &'j dyn JobLimits,
    uncharged_bytes: u64,
    cells: Sheet<'a>,
    outer: Vec<OpenBracket>,
    inner: OpenBracket,
    next_name: Option<Box<str>>,
}

impl<'a, 'j> Builder<'a, 'j> {
    pub(super) fn new(source: DocumentText<'a>, limits: &'j dyn JobLimits) -> Self {
        Self {
            source,
            limits,
            uncharged_bytes: 0,
            cells: Sheet::default(),
            outer: Vec::new(),
            inner: OpenBracket::default(),
            next_name: None,
        }
    }

    /// Counts `bytes` as memory, and as work.
    pub(super) fn spend(&mut self, bytes: u64) -> Result<(), Diagnostic> {
        self.uncharged_bytes += bytes;
        if self.uncharged_bytes >= BATCH_BYTES {
            self.limits
                .spend(std::mem::take(&mut self.uncharged_bytes))?;
        }
        Ok(())
    }

    /// Names the next value.
    pub(super) fn name(&mut self, name: &str) {
        self.uncharged_bytes += name.len() as u64;
        self.next_name = Some(name.into());
    }

    pub(super) fn cell(&mut self, symbol: Symbol, at: usize) -> Result<(), Diagnostic> {
        if self.next_name.is_some() || !self.inner.items.is_empty() || self.outer.is_empty() {
            return self.add(Value::Cell(symbol), at);
        }
        self.inner.is_filling_row = true;
        self.cells.push(symbol);
        self.spend(bytes_of::<u32>(1))
    }

    /// A string whose escapes are resolved.
    pub(super) fn text(&mut self, text: &str, at: usize) -> Result<(), Diagnostic> {
        let tidy = tidied(text);
        if self.next_name.is_none() && tidy.chars().nth(1).is_none() {
            return self.cell(Symbol::parse(&tidy), at);
        }
        self.spend(text.len() as u64)?;
        self.add(Value::Text(text.into()), at)
    }

    pub(super) fn open(&mut self, at: usize) -> Result<(), Diagnostic> {
        if self.outer.len() == MOST_DEPTH {
            let message = format!("the lists are nested more than {MOST_DEPTH} deep");
            return Err(self.source.fault(at, message));
        }
        self.give_up_row()?;
        let opened = OpenBracket {
            name: self.next_name.take(),
            at,
            ..OpenBracket::default()
        };
        self.outer.push(std::mem::replace(&mut self.inner, opened));
        Ok(())
    }

    /// Closes the innermost bracket.
    pub(super) fn close(&mut self) -> Result<(), Diagnostic> {
        let closed = std::mem::replace(&mut self.inner, self.outer.pop().unwrap_or_default());
        let value = if closed.is_filling_row {
            self.cells.end_row(None);
            Value::Cells(self.cells.height() - 1)
        } else {
            Value::Group(closed.items)
        };
        self.next_name = closed.name;
        self.add(value, closed.at)
    }

    /// Ends the value that was named last, which `touch` is on.
    pub(super) fn end_field(&mut self, touch: Option<Touch>, at: usize) -> Result<(), Diagnostic> {
        if self.next_name.is_some() {
            self.cell(Symbol::SPACE, at)?;
        }
        if let Some(field) = self
            .inner
            .items
            .iter_mut()
            .rfind(|item| item.name.is_some())
        {
            field.touch = touch;
        }
        Ok(())
    }

    pub(super) fn cells(&self) -> &Sheet<'a> {
        &self.cells
    }

    /// The list that was closed last, and the sheet that has its cells.
    pub(super) fn last(&mut self) -> Option<(&mut Item, &Sheet<'a>)> {
        Some((self.inner.items.last_mut()?, &self.cells))
    }

    /// Takes the value that was just built outside any bracket.
    pub(super) fn take_outermost(&mut self) -> Option<Item> {
        self.inner.items.pop()
    }

    pub(super) fn finish(mut self) -> Document<'a> {
        let items = std::mem::take(&mut self.inner.items);
        self.finish_with(items)
    }

    /// The document whose outermost values are `items`.
    pub(super) fn finish_with(self, items: Vec<Item>) -> Document<'a> {
        Document {
            source: self.source,
            cells: self.cells,
            root: Item::new(None, 0, Value::Group(items)),
        }
    }

    fn add(&mut self, value: Value, at: usize) -> Result<(), Diagnostic> {
        self.give_up_row()?;
        self.inner
            .items
            .push(Item::new(self.next_name.take(), at, value));
        self.spend(bytes_of::<Item>(2))
    }

    /// The open list holds more than cells after all, so those it has become items.
    fn give_up_row(&mut self) -> Result<(), Diagnostic> {
        if std::mem::take(&mut self.inner.is_filling_row) {
            self.cells.end_row(None);
            let (row, at) = (self.cells.height() - 1, self.inner.at);
            self.spend(bytes_of::<Item>(self.cells.row(row).count()))?;
            let cells = self.cells.row_symbols(row);
            self.inner
                .items
                .extend(cells.map(|symbol| Item::new(None, at, Value::Cell(symbol))));
        }
        Ok(())
    }
}
