//! Bytes to pixels.
//!
//! A PNG of two colours goes straight into one bit a pixel, row by row, which is what lets the
//! largest mazes fit in memory. Any other picture is decoded whole. Either way, what its header
//! claims is checked and paid for first.

mod claim;
mod orientation;
#[cfg(feature = "images")]
mod other;
mod png;
mod samples;
mod two_tone;

use std::rc::Rc;

use super::colour::Rgb8;
use super::frame::Frame;
use super::mask::MOST_PIXELS_WHOLE;
use super::mask::Mask;
use crate::Cell;
use crate::read::Diagnostic;
use crate::read::job::Job;
use crate::read::signature::is_png;

/// A picture as an image viewer shows it: upright, and with nothing transparent.
#[derive(Clone, Debug)]
pub(crate) struct Raster {
    pub(crate) columns: usize,
    /// Row by row.
    pub(crate) pixels: Vec<Rgb8>,
}

impl Raster {
    pub(crate) fn rows(&self) -> usize {
        self.pixels.len() / self.columns
    }

    pub(super) fn at(&self, pixel: Cell) -> Rgb8 {
        self.pixels[pixel.row * self.columns + pixel.column]
    }
}

pub(super) enum Pixels {
    /// Set where the picture is dark.
    TwoTone(Mask),
    Whole(Rc<Raster>),
}

impl Pixels {
    pub(super) fn frame(&self) -> Frame {
        match self {
            Self::TwoTone(mask) => mask.frame(),
            Self::Whole(raster) => Frame {
                rows: 0..raster.rows(),
                columns: 0..raster.columns,
            },
        }
    }

    pub(super) fn count(&self) -> u64 {
        self.frame().area() as u64
    }
}

/// Charges `job` for the pixels, and for the work that is to be done on them, before it makes any.
pub(super) fn pixels(bytes: &[u8], job: &Job) -> Result<Pixels, Diagnostic> {
    let claim = match is_png(bytes) {
        true => png::claim(bytes)?,
        false => other::claim(bytes)?,
    };
    claim.check(bytes.len(), job)?;
    if is_png(bytes) {
        job.charge(claim.bytes_in_two_tones())?;
        if let Some(dark) = two_tone::dark_pixels(bytes)? {
            return Ok(Pixels::TwoTone(dark));
        }
    }
    job.charge(claim.bytes_whole())?;
    raster(bytes).map(|raster| Pixels::Whole(raster.into()))
}

/// `bytes` must have passed [`pixels`], which checks their size.
pub(super) fn raster(bytes: &[u8]) -> Result<Raster, Diagnostic> {
    let raster = match is_png(bytes) {
        true => png::raster(bytes)?,
        false => other::raster(bytes)?,
    };
    Ok(raster.brightened())
}

#[cfg(not(feature = "images"))]
mod other {
    use super::claim::Claim;
    use super::{Diagnostic, Raster};

    const MISSING: &str = "reading a picture that is no PNG needs the feature `images`";

    pub(super) fn claim(_: &[u8]) -> Result<Claim, Diagnostic> {
        Err(Diagnostic::new(MISSING))
    }

    pub(super) fn raster(_: &[u8]) -> Result<Raster, Diagnostic> {
        Err(Diagnostic::new(MISSING))
    }
}
