//! The picture that a maze was read from, kept so that the answer can be drawn on it.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use crate::{Cell, Grid};

/// The picture that a maze was read from, and where in it each cell lies. It is cheap to clone.
#[derive(Clone)]
pub struct Backdrop {
    /// The file, which is far smaller than its pixels.
    pub(super) bytes: Arc<Vec<u8>>,
    /// The columns of pixels that each column of cells takes up, and the same for rows.
    pub(super) spans: Arc<[Vec<Range<usize>>; 2]>,
    pub(super) has_equal_squares: bool,
    pub(super) passage: usize,
}

impl Backdrop {
    /// The cell that `pixel` of the picture lies in, or else the nearest.
    pub fn cell_at(&self, pixel: Cell) -> Cell {
        // A line between two cells is shared out between them.
        let place = |spans: &[Range<usize>], at: usize| {
            let after = spans.partition_point(|span| span.start <= at).max(1);
            let is_nearer = |next: &Range<usize>| at >= spans[after - 1].end.midpoint(next.start);
            after - usize::from(!spans.get(after).is_some_and(is_nearer))
        };
        let [columns, rows] = &*self.spans;
        Cell::new(place(rows, pixel.row), place(columns, pixel.column))
    }

    /// The middle of `cell`, which lies in the grid: across and down from the picture's top left corner.
    pub(crate) fn centre(&self, cell: Cell) -> [f64; 2] {
        self.pixels(cell)
            .map(|span| (span.start + span.end) as f64 / 2.0)
    }

    /// The columns and the rows of pixels that `cell` takes up.
    pub(crate) fn pixels(&self, cell: Cell) -> [Range<usize>; 2] {
        let [columns, rows] = &*self.spans;
        [columns[cell.column].clone(), rows[cell.row].clone()]
    }

    /// The shorter side of `cell`, in pixels.
    pub(crate) fn side(&self, cell: Cell) -> usize {
        let [columns, rows] = self.pixels(cell);
        columns.len().min(rows.len())
    }

    /// Whether the cells are equal squares, so that one scale maps the grid onto the picture.
    pub(crate) fn has_equal_squares(&self) -> bool {
        self.has_equal_squares
    }

    /// Whether the cells of `grid` are equal squares, and a passage is several of them wide.
    pub(crate) fn has_wide_passages(&self, grid: &Grid) -> bool {
        self.has_equal_squares()
            && !grid.has_thin_walls()
            && self.passage > self.side(Cell::new(0, 0))
    }

    /// Whether each cell of `grid` has a place in the picture.
    pub(crate) fn fits(&self, grid: &Grid) -> bool {
        self.spans.each_ref().map(Vec::len) == [grid.columns(), grid.rows()]
    }

    /// The usual width of a passage, in pixels.
    pub fn passage(&self) -> usize {
        self.passage
    }
}

/// What a front needs to show the picture, and to draw on it. It is
/// [only for the fronts](crate#the-feature-fronts).
#[cfg(feature = "fronts")]
impl Backdrop {
    /// The columns of pixels that each column of cells takes up, and the same for rows.
    pub fn spans(&self) -> [Vec<Range<usize>>; 2] {
        (*self.spans).clone()
    }
}

impl fmt::Debug for Backdrop {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Backdrop").finish_non_exhaustive()
    }
}

/// The places in a picture that a refusal speaks of: the candidates for the ends in the order of
/// their numbers, or where the walls are in doubt. [`SpotPicture`](crate::draw::SpotPicture) draws them.
#[derive(Clone, Debug)]
pub struct Spots {
    pub(crate) backdrop: Backdrop,
    pub(crate) pixels: Vec<Cell>,
}

impl PartialEq for Spots {
    fn eq(&self, other: &Self) -> bool {
        self.pixels == other.pixels
    }
}

impl Eq for Spots {}
