//! The picture that a maze was read from, kept so that the answer can be drawn on it.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use super::decode::{self, Raster};
use super::units::Placement;
use crate::read::Diagnostic;
use crate::{Cell, Grid};

/// The picture that a maze was read from, and where in it each cell lies. It is cheap to clone.
#[derive(Clone)]
pub struct Backdrop {
    /// The file, which is far smaller than its pixels.
    bytes: Arc<Vec<u8>>,
    placement: Arc<Placement>,
    passage: usize,
    /// The rows and columns of the grid.
    size: [usize; 2],
}

impl Backdrop {
    pub(super) fn new(
        bytes: Arc<Vec<u8>>,
        placement: Placement,
        passage: usize,
        grid: &Grid,
    ) -> Self {
        Self {
            bytes,
            placement: Arc::new(placement),
            passage,
            size: [grid.rows(), grid.columns()],
        }
    }

    /// The cell that `pixel` of the picture lies in, or for a pixel in the margin, may lie in.
    pub fn cell_at(&self, pixel: Cell) -> Cell {
        self.placement.cell_at(pixel)
    }

    /// Decodes the picture again.
    pub(crate) fn raster(&self) -> Result<Raster, Diagnostic> {
        decode::raster(&self.bytes)
    }

    /// The middle of `cell`, which lies in the grid: across and down from the picture's top left corner.
    pub(crate) fn centre(&self, cell: Cell) -> [f64; 2] {
        self.pixels(cell)
            .map(|span| (span.start + span.end) as f64 / 2.0)
    }

    /// The columns and the rows of pixels that `cell` takes up.
    pub(crate) fn pixels(&self, cell: Cell) -> [Range<usize>; 2] {
        let frame = self.placement.pixels_of(cell);
        [frame.columns, frame.rows]
    }

    /// The shorter side of `cell`, in pixels.
    pub(crate) fn side(&self, cell: Cell) -> usize {
        let [columns, rows] = self.pixels(cell);
        columns.len().min(rows.len())
    }

    /// Whether the cells are equal squares, so that one scale maps the grid onto the picture.
    pub(crate) fn has_equal_squares(&self) -> bool {
        matches!(*self.placement, Placement::Squares { .. })
    }

    /// Whether the cells of `grid` are equal squares, and a passage is several of them wide.
    pub(crate) fn has_wide_passages(&self, grid: &Grid) -> bool {
        self.has_equal_squares()
            && !grid.has_thin_walls()
            && self.passage > self.side(Cell::new(0, 0))
    }

    /// Whether each cell of `grid` has a place in the picture.
    pub(crate) fn fits(&self, grid: &Grid) -> bool {
        self.size == [grid.rows(), grid.columns()]
    }

    /// The usual width of a passage, in pixels.
    pub(crate) fn passage(&self) -> usize {
        self.passage
    }
}

/// What a front needs to show the picture, and to draw on it. It is
/// [only for the fronts](crate#the-feature-fronts).
#[cfg(feature = "fronts")]
impl Backdrop {
    /// The width of the picture, and the red, green and blue of each pixel in reading order.
    ///
    /// # Errors
    ///
    /// If the picture cannot be decoded whole.
    pub fn decode(&self) -> Result<(usize, Vec<[u8; 3]>), Diagnostic> {
        let raster = self.raster()?;
        Ok((raster.columns, raster.pixels))
    }

    /// The columns of pixels that each column of cells takes up, and the same for rows.
    pub fn spans(&self) -> [Vec<Range<usize>>; 2] {
        let [rows, columns] = self.size;
        let frame = |row, column| self.placement.pixels_of(Cell::new(row, column));
        [
            (0..columns).map(|at| frame(0, at).columns).collect(),
            (0..rows).map(|at| frame(at, 0).rows).collect(),
        ]
    }

    /// The usual width of a passage, in pixels.
    pub fn passage_width(&self) -> usize {
        self.passage
    }
}

impl fmt::Debug for Backdrop {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Backdrop").finish_non_exhaustive()
    }
}
