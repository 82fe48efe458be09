//! A rectangle of pixels.

use std::ops::Range;

use crate::Cell;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Frame {
    pub(super) rows: Range<usize>,
    pub(super) columns: Range<usize>,
}

impl Frame {
    pub(super) fn corner(&self) -> Cell {
        Cell::new(self.rows.start, self.columns.start)
    }

    pub(super) fn centre(&self) -> Cell {
        Cell::new(
            self.rows.start.midpoint(self.rows.end - 1),
            self.columns.start.midpoint(self.columns.end - 1),
        )
    }

    /// The longer side.
    pub(super) fn extent(&self) -> usize {
        self.rows.len().max(self.columns.len())
    }

    pub(super) fn area(&self) -> usize {
        self.rows.len() * self.columns.len()
    }

    pub(super) fn contains(&self, pixel: Cell) -> bool {
        self.rows.contains(&pixel.row) && self.columns.contains(&pixel.column)
    }

    pub(super) fn holds(&self, other: &Self) -> bool {
        self.joined(other) == *self
    }

    /// Whether it touches no side of `bounds`, which holds it.
    pub(super) fn is_clear_within(&self, bounds: &Self) -> bool {
        let is_clear =
            |own: &Range<usize>, most: &Range<usize>| most.start < own.start && own.end < most.end;
        is_clear(&self.rows, &bounds.rows) && is_clear(&self.columns, &bounds.columns)
    }

    /// Where `pixel`, which it contains, lies in a picture that is cropped to it.
    pub(super) fn within(&self, pixel: Cell) -> Cell {
        Cell::new(
            pixel.row - self.rows.start,
            pixel.column - self.columns.start,
        )
    }

    /// The reverse of [`Self::within`].
    pub(super) fn beyond(&self, pixel: Cell) -> Cell {
        Cell::new(
            pixel.row + self.rows.start,
            pixel.column + self.columns.start,
        )
    }

    pub(super) fn joined(&self, other: &Self) -> Self {
        let join = |one: &Range<usize>, other: &Range<usize>| {
            one.start.min(other.start)..one.end.max(other.end)
        };
        Self {
            rows: join(&self.rows, &other.rows),
            columns: join(&self.columns, &other.columns),
        }
    }

    /// The pixels between the two along the axis on which they are further apart.
    pub(super) fn gap_to(&self, other: &Self) -> usize {
        let gap = |one: &Range<usize>, other: &Range<usize>| {
            one.start
                .max(other.start)
                .saturating_sub(one.end.min(other.end))
        };
        gap(&self.rows, &other.rows).max(gap(&self.columns, &other.columns))
    }

    /// With `margin` more on each side, as far as `bounds` allows.
    pub(super) fn grown(&self, margin: usize, bounds: &Self) -> Self {
        let grow = |own: &Range<usize>, most: &Range<usize>| {
            own.start.saturating_sub(margin).max(most.start)..(own.end + margin).min(most.end)
        };
        Self {
            rows: grow(&self.rows, &bounds.rows),
            columns: grow(&self.columns, &bounds.columns),
        }
    }

    pub(super) fn pixels(&self) -> impl Iterator<Item = Cell> + use<> {
        let columns = self.columns.clone();
        self.rows
            .clone()
            .flat_map(move |row| columns.clone().map(move |column| Cell::new(row, column)))
    }

    /// The pixels along the edge, clockwise from the top left corner.
    pub(super) fn edge(&self) -> impl Iterator<Item = Cell> + Clone + use<> {
        let Cell {
            row: top,
            column: left,
        } = self.corner();
        let bottom = self.rows.end - 1;
        let right = self.columns.end - 1;
        (left..right)
            .map(move |column| Cell::new(top, column))
            .chain((top..bottom).map(move |row| Cell::new(row, right)))
            .chain(
                (left + 1..=right)
                    .rev()
                    .map(move |column| Cell::new(bottom, column)),
            )
            .chain(
                (top + 1..=bottom)
                    .rev()
                    .map(move |row| Cell::new(row, left)),
            )
    }
}

impl From<Cell> for Frame {
    fn from(pixel: Cell) -> Self {
        Self {
            rows: pixel.row..pixel.row + 1,
            columns: pixel.column..pixel.column + 1,
        }
    }
}
