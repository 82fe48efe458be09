//! Rows and columns that are objects with labels for keys, as pandas writes them:
//!
//! ```text
//! [{"0": 1, "1": 0}, {"0": 0, "1": 0}]        records: each object is a row
//! {"a": {"0": 1, "1": 0}, "b": {...}}         columns: the numbers count the rows
//! {"0": {"0": 1, "1": 0}, "1": {...}}         columns, or index: nothing says which
//! ```

use crate::read::structured::document::Item;

/// Spreadsheets have no longer names for their columns.
const MOST_LETTERS: usize = 3;

/// What some labels have in common: the text before their numbers, or `None` for `a`, `b`, `c`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct LabelPattern<'d> {
    prefix: Option<&'d str>,
    first: u64,
}

/// What labels count.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Dimension {
    Rows,
    Columns,
}

impl LabelPattern<'_> {
    /// `None` for bare numbers, which could count either.
    pub(super) fn axis(self) -> Option<Dimension> {
        match self.prefix {
            Some("") => None,
            Some(prefix) if prefix.starts_with(['r', 'R', 'y', 'Y', 'l', 'L']) => {
                Some(Dimension::Rows)
            }
            _ => Some(Dimension::Columns),
        }
    }

    /// Whether they are words that say they count rows or columns, and not levels, say.
    pub(super) fn name_an_axis(self) -> bool {
        let prefix = self.prefix.unwrap_or("").trim_end_matches(['_', '-', ' ']);
        let known = ["r", "row", "line", "y", "c", "col", "column", "x"];
        known.iter().any(|word| word.eq_ignore_ascii_case(prefix))
    }
}

/// The items in the order of their labels, if those count up without a gap. An `index` is left out.
pub(super) fn in_order(items: &[Item]) -> Option<(LabelPattern<'_>, Vec<&Item>)> {
    let mut labelled = Vec::new();
    for item in items.iter().filter(|item| item.name() != "index") {
        labelled.push((label(item.name.as_deref()?)?, item));
    }
    labelled.sort_by_key(|(label, _)| label.first);
    let labels = labelled.first()?.0;
    let counts_up = labelled.iter().zip(0..).all(|((label, _), offset)| {
        label.prefix == labels.prefix && label.first - labels.first == offset
    });
    // `x` and `y` are coordinates.
    let starts_well = labels.prefix.is_some() || labels.first == 1;
    (counts_up && starts_well)
        .then(|| (labels, labelled.into_iter().map(|(_, item)| item).collect()))
}

fn label(name: &str) -> Option<LabelPattern<'_>> {
    let prefix = name.trim_end_matches(|last: char| last.is_ascii_digit());
    if let Ok(first) = name[prefix.len()..].parse() {
        return Some(LabelPattern {
            prefix: Some(prefix),
            first,
        });
    }
    let is_letters =
        name.len() <= MOST_LETTERS && name.bytes().all(|byte| byte.is_ascii_alphabetic());
    let places = name
        .bytes()
        .map(|letter| u64::from(letter.to_ascii_lowercase() - b'a') + 1);
    is_letters.then(|| LabelPattern {
        prefix: None,
        first: places.fold(0, |number, place| number * 26 + place),
    })
}
