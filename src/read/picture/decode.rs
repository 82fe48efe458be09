//! Bytes to pixels.
//!
//! A PNG of two colours goes straight into one bit a pixel, row by row, which is what lets the
//! largest mazes fit in memory. Any other picture is decoded whole.

use std::io::Cursor;

use png::{ColorType, Decoder, InterlaceInfo, Transformations};

use super::colour::{Colour, brightness};
use super::mask::Mask;
use crate::read::{Diagnostic, Format};
use crate::{Cell, Grid};

/// The most pixels that are decoded whole, at up to four bytes each.
pub(super) const MOST_PIXELS_WHOLE: u64 = 1 << 27;
const WHITE: Colour = [u8::MAX; 3];
const MID_GREY: u8 = 128;

/// A picture as an image viewer shows it: upright, and with nothing transparent.
#[derive(Clone, Debug)]
pub(crate) struct Raster {
    pub(crate) columns: usize,
    /// Row by row.
    pub(crate) pixels: Vec<Colour>,
}

impl Raster {
    pub(crate) fn rows(&self) -> usize {
        self.pixels.len() / self.columns
    }

    pub(super) fn at(&self, pixel: Cell) -> Colour {
        self.pixels[pixel.row * self.columns + pixel.column]
    }

    /// Lays the picture on white; or on black, if it has nothing that would show on white.
    fn of_transparent(columns: usize, samples: &[u8]) -> Self {
        let samples = samples.as_chunks::<4>().0;
        let shows_on_white = samples
            .iter()
            .any(|&pixel| brightness(laid_on(WHITE, pixel)) < 224);
        let paper = if shows_on_white { WHITE } else { [0; 3] };
        Self {
            columns,
            pixels: samples.iter().map(|&pixel| laid_on(paper, pixel)).collect(),
        }
    }
}

fn laid_on(paper: Colour, [red, green, blue, alpha]: [u8; 4]) -> Colour {
    let mix = |own: u8, under: u8| {
        ((u32::from(own) * u32::from(alpha) + u32::from(under) * u32::from(!alpha)) / 255) as u8
    };
    [
        mix(red, paper[0]),
        mix(green, paper[1]),
        mix(blue, paper[2]),
    ]
}

pub(super) enum Pixels {
    /// Set where the picture is dark.
    TwoTone(Mask),
    Whole(Raster),
}

impl Pixels {
    pub(super) fn count(&self) -> u64 {
        match self {
            Self::TwoTone(mask) => mask.frame().area() as u64,
            Self::Whole(raster) => raster.pixels.len() as u64,
        }
    }
}

pub(super) fn pixels(bytes: &[u8], format: Format) -> Result<Pixels, Diagnostic> {
    if format == Format::Png
        && let Some(dark) = two_tone_png(bytes)?
    {
        return Ok(Pixels::TwoTone(dark));
    }
    raster(bytes, format).map(Pixels::Whole)
}

pub(super) fn raster(bytes: &[u8], format: Format) -> Result<Raster, Diagnostic> {
    match format {
        Format::Png => whole_png(bytes),
        _ => other_format(bytes),
    }
}

fn damaged(error: png::DecodingError) -> Diagnostic {
    Diagnostic::new(format!("the PNG image is damaged or cut off: {error}"))
}

fn open_png(
    bytes: &[u8],
    transformations: Transformations,
) -> Result<png::Reader<Cursor<&[u8]>>, Diagnostic> {
    let mut decoder = Decoder::new(Cursor::new(bytes));
    decoder.set_transformations(Transformations::normalize_to_color8() | transformations);
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);
    let (width, height) = decoder.read_header_info().map_err(damaged)?.size();
    Grid::check_size(height.into(), width.into())
        .map_err(|error| Diagnostic::new(format!("the PNG image is too large: {error}")))?;
    decoder.read_info().map_err(damaged)
}

fn whole_png(bytes: &[u8]) -> Result<Raster, Diagnostic> {
    let mut reader = open_png(bytes, Transformations::ALPHA)?;
    let mut samples = vec![0; reader.output_buffer_size().unwrap_or(0)];
    let frame = reader.next_frame(&mut samples).map_err(damaged)?;
    samples.truncate(frame.buffer_size());
    if frame.color_type == ColorType::GrayscaleAlpha {
        samples = samples
            .as_chunks()
            .0
            .iter()
            .flat_map(|&[grey, alpha]| [grey, grey, grey, alpha])
            .collect();
    }
    Ok(Raster::of_transparent(frame.width as usize, &samples))
}

/// The two values that the pixels of a picture have had so far.
#[derive(Default)]
struct Tones {
    first: Option<[u8; 4]>,
    second: Option<[u8; 4]>,
    has_third: bool,
}

impl Tones {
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
fn two_tone_png(bytes: &[u8]) -> Result<Option<Mask>, Diagnostic> {
    let mut reader = open_png(bytes, Transformations::IDENTITY)?;
    let (width, height) = reader.info().size();
    let is_huge = u64::from(width) * u64::from(height) > MOST_PIXELS_WHOLE;
    if reader.info().interlaced && !is_huge {
        return Ok(None);
    }
    let colour = reader.output_color_type().0;
    let mut tones = Tones::default();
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
    Ok(Some(if tones.is_first_dark() {
        mask.inverted()
    } else {
        mask
    }))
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

#[cfg(not(feature = "images"))]
fn other_format(_bytes: &[u8]) -> Result<Raster, Diagnostic> {
    Err(Diagnostic::new(
        "reading a JPEG, GIF, BMP or WebP image needs the feature `images`",
    ))
}

#[cfg(feature = "images")]
fn other_format(bytes: &[u8]) -> Result<Raster, Diagnostic> {
    use image::{DynamicImage, ImageDecoder, ImageReader};

    let damaged = |error: image::ImageError| {
        Diagnostic::new(format!("the image is damaged or cut off: {error}"))
    };
    let reader = ImageReader::new(Cursor::new(bytes))
        .with_guessed_format()
        .map_err(Diagnostic::unreadable)?;
    let mut decoder = reader.into_decoder().map_err(damaged)?;
    let (width, height) = decoder.dimensions();
    if !(1..=MOST_PIXELS_WHOLE).contains(&(u64::from(width) * u64::from(height))) {
        let message = format!("the image has {width}x{height} pixels, and the limit is 2^27");
        return Err(Diagnostic::new(message).with_help("as a PNG it may have 2^30"));
    }
    if is_cut_jpeg(bytes) {
        return Err(Diagnostic::new("the JPEG image is cut off before its end"));
    }
    let orientation = decoder.orientation().map_err(damaged)?;
    let mut image = DynamicImage::from_decoder(decoder).map_err(damaged)?;
    image.apply_orientation(orientation);
    let columns = image.width() as usize;
    Ok(if image.has_alpha() {
        Raster::of_transparent(columns, &image.into_rgba8())
    } else {
        Raster {
            columns,
            pixels: image.into_rgb8().as_chunks().0.to_vec(),
        }
    })
}

/// Whether `bytes` are a JPEG whose pixels never end. The decoder would paint the rest grey.
#[cfg(feature = "images")]
fn is_cut_jpeg(bytes: &[u8]) -> bool {
    const START: [u8; 2] = [0xff, 0xd8];
    const END: [u8; 2] = [0xff, 0xd9];
    const PIXELS: u8 = 0xda;

    let Some(mut rest) = bytes.strip_prefix(&START) else {
        return false;
    };
    // The segments before the pixels may hold a thumbnail, with an end of its own.
    while let [0xff, kind, high, low, ..] = *rest
        && kind != PIXELS
    {
        let length = 2 + usize::from(u16::from_be_bytes([high, low]));
        rest = rest
            .get(if kind == 0xff { 1 } else { length }..)
            .unwrap_or_default();
    }
    !rest.windows(2).any(|pair| pair == END)
}
