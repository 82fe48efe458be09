//! Makes a picture's backdrop, and decodes it again.

use std::sync::Arc;

use super::decode::{self, Raster};
use super::units::Placement;
use crate::read::{Backdrop, Diagnostic};
use crate::{Cell, Grid};

impl Backdrop {
    pub(super) fn new(
        bytes: Arc<Vec<u8>>,
        placement: &Placement,
        passage: usize,
        grid: &Grid,
    ) -> Self {
        let frame = |row, column| placement.pixels_of(Cell::new(row, column));
        Self {
            bytes,
            spans: Arc::new([
                (0..grid.columns()).map(|at| frame(0, at).columns).collect(),
                (0..grid.rows()).map(|at| frame(at, 0).rows).collect(),
            ]),
            has_equal_squares: matches!(placement, Placement::Squares { .. }),
            passage,
        }
    }

    pub(crate) fn raster(&self) -> Result<Raster, Diagnostic> {
        decode::raster(&self.bytes)
    }

    /// The width of the picture, and the red, green and blue of each pixel in reading order. This
    /// is [only for the fronts](crate#the-feature-fronts).
    ///
    /// # Errors
    ///
    /// If the picture cannot be decoded whole.
    #[cfg(feature = "fronts")]
    pub fn decode(&self) -> Result<(usize, Vec<[u8; 3]>), Diagnostic> {
        let raster = self.raster()?;
        Ok((raster.columns, raster.pixels))
    }
}
