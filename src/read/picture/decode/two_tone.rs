//! A PNG of two colours, or a huge one, read row by row into one bit a pixel.

use png::{BitDepth, ColorType, InterlaceInfo, Transformations};

use super::MOST_PIXELS_WHOLE;
use super::orientation::Orientation;
use super::png::{damaged, open};
use super::samples::{WHITE, laid_on};
use crate::read::Diagnostic;
use crate::read::picture::colour::brightness;
use crate::read::picture::mask::Mask;

const MID_GREY: u8 = 128;

/// The two values that the pixels of a picture have had so far.
#[derive(Default)]
struct TwoValues {
    first: Option<[u8; 4]>,
    second: Option<[u8; 4]>,
    has_third: bool,
}

impl TwoValues {
    /// Adds a row to `mask`, set where it is not the first tone; or if `splits_at_grey`, where it is dark.
    fn take<const N: usize>(
        &mut self,
        samples: &[u8],
        mask: &mut Mask,
        splits_at_grey: bool,
        widen: impl Fn([u8; N]) -> [u8; 4],
    ) {
        let pixels = samples.as_chunks::<N>().0;
        if splits_at_grey {
            return mask.push_row(pixels, |pixel| match pixel[..] {
                [grey] => grey < MID_GREY,
                _ => brightness(laid_on(WHITE, widen(pixel))) < MID_GREY,
            });
        }
        let first = *self.first.get_or_insert(widen(pixels[0]));
        self.second = self.second.or_else(|| {
            pixels
                .iter()
                .map(|&pixel| widen(pixel))
                .find(|&pixel| pixel != first)
        });
        let second = self.second.unwrap_or(first);
        self.has_third = pixels.iter().fold(self.has_third, |so_far, &pixel| {
            so_far | (widen(pixel) != first) & (widen(pixel) != second)
        });
        mask.push_row(pixels, |pixel| widen(pixel) != first);
    }

    /// Whether the first tone is the darker. A transparent one is paper, whatever lies on it.
    fn is_first_dark(&self) -> bool {
        let lightness = |tone: [u8; 4]| (brightness(laid_on(WHITE, tone)), !tone[3]);
        self.first
            .zip(self.second)
            .is_some_and(|(first, second)| lightness(first) < lightness(second))
    }
}

/// The dark pixels. `None` if the picture has more than two colours, and can be decoded whole.
pub(super) fn dark_pixels(bytes: &[u8]) -> Result<Option<Mask>, Diagnostic> {
    let mut reader = open(bytes, Transformations::STRIP_16)?;
    let orientation = Orientation::of(reader.info());
    let (width, height) = reader.info().size();
    let is_huge = u64::from(width) * u64::from(height) > MOST_PIXELS_WHOLE;
    // Its contrast may lie in the low bits, which are stripped here.
    let is_deep = reader.info().bit_depth == BitDepth::Sixteen;
    if (reader.info().interlaced || is_deep) && !is_huge {
        return Ok(None);
    }
    let colour = reader.output_color_type().0;
    let mut tones = TwoValues::default();
    let mut mask = Mask::new(0, width as usize);
    let mut interlaced = Interlaced::new(width as usize, height as usize);
    while let Some(row) = reader.next_interlaced_row().map_err(damaged)? {
        let mut pass = Mask::new(0, row.data().len() / colour.samples());
        let target = if matches!(row.interlace(), InterlaceInfo::Adam7(_)) {
            &mut pass
        } else {
            &mut mask
        };
        match colour {
            ColorType::GrayscaleAlpha => {
                tones.take(row.data(), target, is_huge, |[grey, alpha]| {
                    [grey, grey, grey, alpha]
                })
            }
            ColorType::Rgb => tones.take(row.data(), target, is_huge, |[red, green, blue]| {
                [red, green, blue, u8::MAX]
            }),
            ColorType::Rgba => tones.take(row.data(), target, is_huge, |pixel| pixel),
            _ => tones.take(row.data(), target, is_huge, |[grey]| {
                [grey, grey, grey, u8::MAX]
            }),
        }
        if tones.has_third {
            return Ok(None);
        }
        if let InterlaceInfo::Adam7(info) = row.interlace() {
            interlaced.add(&pass, info);
        }
    }
    interlaced.finish(&mut mask);
    if mask.rows() != height as usize {
        return Err(Diagnostic::new(
            "the PNG image is damaged: its rows are not as many as its header says",
        ));
    }
    if tones.is_first_dark() {
        mask = mask.inverted();
    }
    Ok(Some(orientation.upright_mask(mask)))
}

/// The passes of an interlaced PNG, gathered at one bit a pixel in the PNG's own order of bits.
struct Interlaced {
    columns: usize,
    rows: usize,
    bytes: Vec<u8>,
}

impl Interlaced {
    fn new(columns: usize, rows: usize) -> Self {
        Self {
            columns,
            rows,
            bytes: Vec::new(),
        }
    }

    fn add(&mut self, pass: &Mask, info: &png::Adam7Info) {
        let stride = self.columns.div_ceil(8);
        self.bytes.resize(self.rows * stride, 0);
        let row: Vec<u8> = pass
            .row(0)
            .iter()
            .flat_map(|word| word.reverse_bits().to_be_bytes())
            .collect();
        png::expand_interlaced_row(
            &mut self.bytes,
            stride,
            &row[..pass.columns().div_ceil(8)],
            info,
            1,
        );
    }

    fn finish(self, mask: &mut Mask) {
        let columns: Vec<usize> = (0..if self.bytes.is_empty() {
            0
        } else {
            self.columns
        })
            .collect();
        for row in self.bytes.chunks_exact(self.columns.div_ceil(8)) {
            mask.push_row(&columns, |column| {
                row[column / 8] << (column % 8) & 0x80 != 0
            });
        }
    }
}
