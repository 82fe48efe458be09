//! What a header says of its picture. A few bytes can claim gigabytes, so it is checked first.

use crate::read::Diagnostic;
use crate::read::job::Job;

/// So few pixels cost little, and the decoder can say better what is wrong with them.
pub(super) const FEW_PIXELS: u64 = 1 << 22;
const RASTER_BYTES_PER_PIXEL: u64 = 3;
/// For finding the walls, once the decoder's buffers are gone.
const WORK_BYTES_PER_PIXEL: u64 = 8;

pub(super) struct DeclaredSize {
    pub(super) width: u32,
    pub(super) height: u32,
    /// As the decoder delivers it.
    pub(super) bytes_per_pixel: u64,
    /// The best that the format's compression can do with a maze.
    pub(super) most_pixels_per_byte: u64,
    pub(super) is_animated: bool,
}

impl DeclaredSize {
    pub(super) fn pixels(&self) -> u64 {
        u64::from(self.width) * u64::from(self.height)
    }

    /// Refuses a file of `length` bytes that cannot hold the picture, or that holds several.
    pub(super) fn check(&self, length: usize, job: &Job) -> Result<(), Diagnostic> {
        let most = self.most_pixels_per_byte.saturating_mul(length as u64);
        if self.pixels() > most.max(FEW_PIXELS) {
            return Err(Diagnostic::new(format!(
                "the image is damaged or cut off: {length} bytes are too few for a maze of {}x{} pixels",
                self.width, self.height
            )));
        }
        if self.is_animated {
            // No frame is safe. The first may be half built, and the last painted over by a solver.
            job.doubt(
                Diagnostic::new(
                    "the picture is an animation, and its first frame may be unfinished",
                )
                .with_help("save the frame that shows the whole maze as a picture of its own"),
            )?;
        }
        Ok(())
    }

    /// A mask, and a copy of it.
    pub(super) fn bytes_in_two_tones(&self) -> u64 {
        2 * u64::from(self.height) * u64::from(self.width).next_multiple_of(64) / 8
    }

    /// The most that is held at once. Decoding, converting or turning keeps the samples twice.
    pub(super) fn bytes_whole(&self) -> u64 {
        let passing = WORK_BYTES_PER_PIXEL.max(2 * self.bytes_per_pixel);
        self.pixels() * (RASTER_BYTES_PER_PIXEL + passing)
    }
}
