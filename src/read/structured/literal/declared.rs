//! The size that code gives a list: `int maze[3][4]`, or `.reshape(3, 4)`.

use rustc_hash::FxHashMap;

use super::scalars;
use super::tokens::{Token, TokenKind};
use crate::read::sheet::Sheet;
use crate::read::structured::document::{Item, Value};
use crate::read::symbol::Symbol;

/// What is declared of the rows or the columns.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum DeclaredLength {
    /// Nothing, or a name that the file does not define.
    Open,
    Count(u64),
    Computed,
}

impl DeclaredLength {
    pub(super) fn of(tokens: &[Token], constants: &FxHashMap<&str, u64>) -> Self {
        let count = match tokens {
            [] => None,
            [only] if only.kind == TokenKind::Number => scalars::symbol(only.text).as_count(),
            [only] => constants.get(only.text).copied(),
            _ => return Self::Computed,
        };
        count.map_or(Self::Open, Self::Count)
    }

    fn admits(self, length: usize) -> bool {
        self == Self::Open || self == Self::Count(length as u64)
    }
}

/// Whether `list` has these extents. A flat list that is given two is put in a group with them, to
/// be folded like any list with a size beside it.
pub(super) fn impose(extents: &[DeclaredLength], list: &mut Item, cells: &Sheet) -> bool {
    let length = |item: &Item| match &item.value {
        Value::Cells(row) => Some(cells.row(*row).count()),
        Value::Group(items) => Some(items.len()),
        // A string may end before its array does.
        Value::Text(_) | Value::Cell(_) => None,
    };
    match (extents, &list.value) {
        (&[rows, columns], Value::Cells(_)) => {
            let field = |name: &str, extent| match extent {
                DeclaredLength::Count(count) => Some(Item::new(
                    Some(name.into()),
                    list.at,
                    Value::Cell(Symbol::number(count as f64)),
                )),
                _ => None,
            };
            let mut items = Vec::from_iter(
                [field("rows", rows), field("columns", columns)]
                    .into_iter()
                    .flatten(),
            );
            let flat = std::mem::replace(&mut list.value, Value::Cells(0));
            items.push(Item::new(None, list.at, flat));
            list.value = Value::Group(items);
            !extents.contains(&DeclaredLength::Computed)
        }
        // `maze[WIDTH * HEIGHT]` is checked when it is folded.
        ([DeclaredLength::Computed], Value::Cells(_)) => true,
        _ => fill(extents, std::slice::from_ref(list), &length),
    }
}

/// Whether each of `lists` has these extents.
fn fill(
    extents: &[DeclaredLength],
    lists: &[Item],
    length: &impl Fn(&Item) -> Option<usize>,
) -> bool {
    let [outer, inner @ ..] = extents else {
        return true;
    };
    lists.iter().all(|list| {
        length(list).is_none_or(|length| outer.admits(length)) && fill(inner, list.items(), length)
    })
}
