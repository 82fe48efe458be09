//! A picture that was refused, with a numbered ring round each place that is in doubt.

use std::io::{self, Write};

use super::Overlay;
use crate::draw::palette::{ALERT, PAPER};
use crate::draw::raster;
use crate::draw::shape::{Font, Plate, Shape};
use crate::read::Spots;

/// More would hide the picture.
const MOST_DRAWN: usize = 99;

/// A picture that was refused, with a numbered ring round each place that is in doubt. It needs the
/// feature `png`.
pub struct SpotPicture<'a>(&'a Spots);

impl<'a> SpotPicture<'a> {
    /// The picture of [a refusal's spots](crate::read::Diagnostic::spots).
    pub fn new(spots: &'a Spots) -> Self {
        Self(spots)
    }

    /// Writes the picture as SVG.
    ///
    /// # Errors
    ///
    /// If writing fails.
    pub fn write_svg(&self, out: impl Write) -> io::Result<()> {
        self.overlay()?.write_svg(out)
    }

    /// Writes the picture as PNG.
    ///
    /// # Errors
    ///
    /// If writing fails.
    pub fn write_png(&self, out: impl Write) -> io::Result<()> {
        raster::write_whole(&self.overlay()?.painted(), out)
    }

    /// Writes the picture as JPEG. It needs the feature `images`.
    ///
    /// # Errors
    ///
    /// If writing fails, or a side has more than 65,535 pixels.
    #[cfg(feature = "images")]
    pub fn write_jpeg(&self, out: impl Write) -> io::Result<()> {
        let mut png = Vec::new();
        self.write_png(&mut png)?;
        raster::write_as_jpeg(&png, out)
    }

    fn overlay(&self) -> io::Result<Overlay> {
        let raster = self.0.backdrop.raster().map_err(io::Error::other)?;
        let (width, height) = (raster.columns as f64, raster.rows() as f64);
        let font = match width.max(height) {
            ..700.0 => Font::SmallBold,
            ..1600.0 => Font::LargeBold,
            _ => Font::HugeBold,
        };
        let [advance, line] = font.size();
        let radius = 0.6 * line;
        let mut marks = Vec::new();
        for (number, pixel) in (1..=MOST_DRAWN).zip(&self.0.pixels) {
            let [x, y] = [pixel.column, pixel.row].map(|at| at as f64 + 0.5);
            marks.push((Plate::disc([x, y], radius).rim(radius / 4.0).into(), ALERT));
            // The number stands toward the middle, where the picture has room for it.
            let beside = x + (2.0 * radius).copysign(width / 2.0 - x);
            let level = y.max(radius).min(height - radius);
            marks.push((Plate::disc([beside, level], radius).into(), ALERT));
            let text = number.to_string();
            let at = [beside - advance * text.len() as f64 / 2.0, level];
            marks.push((Shape::Text { at, text, font }, PAPER));
        }
        Ok(Overlay {
            raster,
            strokes: Vec::new(),
            marks,
        })
    }
}
