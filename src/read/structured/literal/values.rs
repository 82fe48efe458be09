//! The values of a program as one group, in which rows that have no brackets round them are gathered.

use super::changes::Changes;
use super::tokens::Gap;
use crate::read::structured::document::{Item, Value};
use crate::read::structured::touch::{Intrusion, Touch};

pub(super) struct Found {
    pub(super) item: Item,
    pub(super) standing: Preceding,
}

/// What stands before a value.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Preceding {
    /// `maze =`
    Assigned,
    /// `maze:`
    Labelled,
    /// An operator, or the bracket of a call.
    InCode,
    /// Another value of its kind, and this gap.
    Following(Gap),
    Alone,
}

pub(super) fn gathered(values: Vec<Found>, changes: &Changes) -> Vec<Item> {
    let mut items = Vec::new();
    let mut has_loose_rows = false;
    let mut values = values.into_iter().peekable();
    while let Some(Found { mut item, standing }) = values.next() {
        let mut rows = Vec::new();
        let mut first_gap = None;
        while let Some(&Found {
            standing: Preceding::Following(gap),
            ..
        }) = values.peek()
            && let Some(Found { item: mut row, .. }) = values.next()
        {
            let is_spaced = gap == Gap::BlankLine;
            if *first_gap.get_or_insert(is_spaced) != is_spaced {
                set_apart(&mut row);
            }
            rows.push(row);
        }
        if item.name.is_none() {
            let is_row = matches!(item.value, Value::Cells(_)) || !rows.is_empty();
            if is_row && std::mem::replace(&mut has_loose_rows, true) {
                set_apart(&mut item);
            }
            items.push(item);
            items.append(&mut rows);
            continue;
        }
        if !rows.is_empty() {
            let (name, at) = (item.name.take(), item.at);
            rows.insert(0, item);
            item = Item::new(name, at, Value::Group(rows));
        }
        if standing == Preceding::Assigned {
            changes.apply(&mut item);
        }
        items.push(item);
    }
    items
}

fn set_apart(row: &mut Item) {
    if !row.has_rows() {
        row.touch.get_or_insert(Touch {
            at: row.at,
            cause: Intrusion::Apart,
        });
    }
}
