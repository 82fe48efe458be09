//! Cells in one long list, and the fields that say how to fold it into rows.

use crate::Grid;
use crate::read::structured::document::{Document, Item};
use crate::read::structured::names::{Measure, Name};
use crate::read::{Diagnostic, Offer, Setting};
use crate::words::counted;

/// What the fields round a list say of its size.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct StatedSize {
    rows: Option<u64>,
    columns: Option<u64>,
}

impl From<[usize; 2]> for StatedSize {
    fn from([rows, columns]: [usize; 2]) -> Self {
        Self {
            rows: Some(rows as u64),
            columns: Some(columns as u64),
        }
    }
}

impl StatedSize {
    /// What `items` say, or else a group among them such as `"size": {...}` or `"meta": {...}`.
    pub(super) fn among(items: &[Item], document: &Document) -> Option<Self> {
        let describes = |item: &&Item| {
            let name = Name::new(item.name());
            name.measure().is_some() || name.describes()
        };
        Self::stated(items, document).or_else(|| {
            let groups = items.iter().filter(|item| !item.items().is_empty());
            groups
                .filter(describes)
                .find_map(|group| Self::stated(group.items(), document))
        })
    }

    fn stated(items: &[Item], document: &Document) -> Option<Self> {
        let mut size = Self::default();
        let mut side = None;
        for item in items
            .iter()
            .filter(|item| item.name.is_some() && item.touch.is_none())
        {
            match (Name::new(item.name()).measure(), document.pair(item)) {
                (Some(Measure::Width), None) => size.columns = item.count().or(size.columns),
                (Some(Measure::Height), None) => size.rows = item.count().or(size.rows),
                (Some(Measure::Size), None) => side = item.count(),
                (Some(Measure::Size), Some([one, other])) if one == other => side = Some(one),
                (Some(Measure::Shape), Some([rows, columns])) => {
                    size.rows = Some(rows);
                    size.columns = Some(columns);
                }
                _ => {}
            }
        }
        if size == Self::default() {
            size.rows = side;
            size.columns = side;
        }
        (size != Self::default()).then_some(size)
    }

    /// The length of a row, if `cells` make a grid of this size.
    pub(super) fn width_for(self, cells: usize) -> Result<usize, Diagnostic> {
        let cells = cells as u64;
        let other_side = |side: Option<u64>| cells.checked_div(side?);
        let rows = self.rows.or(other_side(self.columns)).unwrap_or(0);
        let columns = self.columns.or(other_side(self.rows)).unwrap_or(0);
        if rows.checked_mul(columns) != Some(cells) {
            let said = [(self.rows, "row"), (self.columns, "column")];
            let said = said
                .iter()
                .filter_map(|&(count, noun)| Some(counted(count?, noun)));
            return Err(Diagnostic::new(format!(
                "the list has {}, which cannot be the {} given as its size",
                counted(cells, "cell"),
                said.collect::<Vec<_>>().join(" by ")
            )));
        }
        Grid::check_size(rows, columns)?;
        Ok(columns as usize)
    }
}

/// The width at which `cells` that have no size are folded: that of one row, if no other is possible.
pub(super) fn only_width(cells: usize) -> Result<usize, Diagnostic> {
    let Some(side) = (2..=cells.isqrt()).rfind(|side| cells.is_multiple_of(*side)) else {
        return Ok(cells);
    };
    let offer = |(rows, columns): (usize, usize)| {
        Offer::new(
            [Setting::Size { rows, columns }],
            format!("{} of {columns} cells", counted(rows as u64, "row")),
        )
    };
    Err(Diagnostic::new(format!(
        "nothing says how these {cells} cells are cut into rows"
    ))
    .with_help("add `width` and `height`, or make each row a list")
    .offering([(side, cells / side), (cells / side, side), (1, cells)].map(offer)))
}
