//! Which way up a PNG is shown. The crate `image` knows this too, but a PNG is read without it.

use super::Raster;
use crate::Cell;
use crate::read::picture::mask::Mask;

/// What is done to the stored picture, in this order.
#[derive(Clone, Copy)]
pub(super) struct Orientation {
    transposes: bool,
    reverses_rows: bool,
    reverses_columns: bool,
}

impl Orientation {
    /// Damaged data turns nothing, as in a viewer.
    pub(super) fn of(info: &png::Info) -> Self {
        let exif = info.exif_metadata.as_deref();
        let code = exif.and_then(code_in).unwrap_or(1);
        Self {
            transposes: matches!(code, 5..=8),
            reverses_rows: matches!(code, 3 | 4 | 7 | 8),
            reverses_columns: matches!(code, 2 | 3 | 6 | 7),
        }
    }

    pub(super) fn upright_raster(self, mut raster: Raster) -> Raster {
        if self.transposes {
            let rows = raster.rows();
            let mut pixels = Vec::with_capacity(raster.pixels.len());
            for column in 0..raster.columns {
                pixels.extend((0..rows).map(|row| raster.at(Cell::new(row, column))));
            }
            raster = Raster {
                columns: rows,
                pixels,
            };
        }
        // This reverses the columns too.
        if self.reverses_rows {
            raster.pixels.reverse();
        }
        if self.reverses_columns != self.reverses_rows {
            for row in raster.pixels.chunks_exact_mut(raster.columns) {
                row.reverse();
            }
        }
        raster
    }

    pub(super) fn upright_mask(self, mut mask: Mask) -> Mask {
        if self.transposes {
            mask = mask.transposed();
        }
        if !self.reverses_rows && !self.reverses_columns {
            return mask;
        }
        let [rows, columns] = [mask.rows(), mask.columns()];
        let mut upright = Mask::new(rows, columns);
        for row in 0..rows {
            let stored = if self.reverses_rows {
                rows - 1 - row
            } else {
                row
            };
            for run in mask.runs(stored) {
                let run = match self.reverses_columns {
                    true => columns - run.end..columns - run.start,
                    false => run,
                };
                upright.fill(row, run, true);
            }
        }
        upright
    }
}

/// The orientation, from 1 to 8, in the first directory of `exif`.
fn code_in(exif: &[u8]) -> Option<usize> {
    const TAG: usize = 0x112;
    const ENTRY_BYTES: usize = 12;

    // Some programs copy the prefix that it has in a JPEG.
    let exif = exif.strip_prefix(b"Exif\0\0").unwrap_or(exif);
    let number = |at: usize, length: usize| {
        let bytes = exif.get(at..)?.get(..length)?.iter();
        let push = |number: usize, &byte: &u8| number << 8 | usize::from(byte);
        match exif {
            [b'M', b'M', ..] => Some(bytes.fold(0, push)),
            [b'I', b'I', ..] => Some(bytes.rfold(0, push)),
            _ => None,
        }
    };
    let directory = number(4, 4)?;
    let mut entries = (0..number(directory, 2)?).map(|entry| directory + 2 + entry * ENTRY_BYTES);
    number(entries.find(|&at| number(at, 2) == Some(TAG))? + 8, 2)
}
