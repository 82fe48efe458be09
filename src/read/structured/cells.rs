//! Which values of a document are cells, and which are rows.

use super::document::{Document, Item, Value};
use super::keyed;
use crate::read::Hints;
use crate::read::hints::Genre;
use crate::read::symbol::Symbol;

/// The cells of a list, a labelled object, or a string.
pub(super) fn cells<'d>(
    item: &'d Item,
    document: &'d Document,
) -> Box<dyn Iterator<Item = Symbol> + 'd> {
    match &item.value {
        Value::Cell(symbol) => Box::new(std::iter::once(symbol.clone())),
        Value::Text(_) => Box::new(
            Vec::from_iter(item.tidy_text().chars())
                .into_iter()
                .map(Symbol::Char),
        ),
        Value::Cells(row) => Box::new(document.cells.row_symbols(*row)),
        Value::Group(items) => match keyed::in_order(items) {
            Some((_, items)) => Box::new(items.into_iter().filter_map(Item::symbol)),
            None => Box::new(items.iter().filter_map(Item::symbol)),
        },
    }
}

/// Whether `item` is one cell, as `"wall"` and `"-1"` are, and not a row as `"0110"` is.
pub(super) fn is_cell(item: &Item, hints: &Hints) -> bool {
    let Value::Text(_) = &item.value else {
        return matches!(item.value, Value::Cell(_));
    };
    let text = item.tidy_text();
    let symbol = Symbol::parse(text.trim());
    let is_all = |allowed: &str| text.chars().all(|next| allowed.contains(next));
    match symbol {
        _ if text.chars().nth(1).is_none() => true,
        _ if hints.genre == Genre::Clues
            && (is_all("0123456789 ") && symbol.as_count().is_some()
                || [".", "-", "_", "#", " "].into_iter().any(is_all)) =>
        {
            true
        }
        _ if hints.names(&symbol) && symbol.to_string() == text => true,
        Symbol::Bool(_) => true,
        Symbol::Word(word) => {
            let known = [
                "wall", "floor", "open", "empty", "path", "start", "end", "exit", "goal",
            ];
            known.iter().any(|known| known.eq_ignore_ascii_case(&word))
        }
        _ if text.bytes().all(|byte| byte.is_ascii_digit()) => {
            text.len() <= 3 && !text.starts_with('0') && text.bytes().any(|digit| digit > b'1')
        }
        // `"1.0"` and `"-1"` are numbers, but `"1.."` and `".1"` are rows.
        _ => {
            symbol.as_number().is_some()
                && !text.starts_with('.')
                && !text.ends_with('.')
                && !text.contains([' ', 'E'])
        }
    }
}

/// The string that `entry` is, or is a list of, if that is one line.
pub(super) fn row_string(entry: &Item) -> Option<&Item> {
    match (&entry.value, entry.items()) {
        (Value::Text(_), _) => (!entry.has_rows()).then_some(entry),
        (Value::Cell(Symbol::Char(_)), _) => Some(entry),
        (_, [only]) if only.name.is_none() && matches!(only.value, Value::Text(_)) => {
            row_string(only)
        }
        _ => None,
    }
}
