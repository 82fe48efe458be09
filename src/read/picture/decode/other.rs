//! Every format but PNG, by way of the crate `image`.

use std::io::Cursor;

use image::codecs::webp::WebPDecoder;
use image::{DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader};

use super::claim::{DeclaredSize, FEW_PIXELS};
use super::{MOST_PIXELS_WHOLE, Raster};
use crate::read::Diagnostic;

fn damaged(error: impl std::fmt::Display) -> Diagnostic {
    Diagnostic::new(format!("the image is damaged or cut off: {error}"))
}

fn refusal(error: ImageError) -> Diagnostic {
    match error {
        ImageError::Unsupported(_) | ImageError::Limits(_) => {
            Diagnostic::new(format!("this kind of image cannot be read: {error}"))
                .with_help("save it as a PNG")
        }
        _ => damaged(error),
    }
}

fn open(bytes: &[u8]) -> Result<(ImageFormat, impl ImageDecoder), Diagnostic> {
    let format = image::guess_format(bytes).map_err(refusal)?;
    let reader = ImageReader::with_format(Cursor::new(bytes), format);
    Ok((format, reader.into_decoder().map_err(refusal)?))
}

pub(super) fn claim(bytes: &[u8]) -> Result<DeclaredSize, Diagnostic> {
    let (format, decoder) = open(bytes)?;
    let (width, height) = decoder.dimensions();
    let mut claim = DeclaredSize {
        width,
        height,
        bytes_per_pixel: decoder.color_type().bytes_per_pixel().into(),
        most_pixels_per_byte: most_pixels_per_byte(format),
        is_animated: false,
    };
    if !(1..=MOST_PIXELS_WHOLE).contains(&claim.pixels()) {
        let message = format!("the image has {width}x{height} pixels, and the limit is 2^27");
        return Err(Diagnostic::new(message).with_help("as a PNG it may have 2^30"));
    }
    match format {
        ImageFormat::Jpeg if is_cut_jpeg(bytes) => {
            return Err(Diagnostic::new("the JPEG image is cut off before its end"));
        }
        ImageFormat::Gif => check_frames(bytes, &mut claim)?,
        ImageFormat::WebP => {
            let decoder = WebPDecoder::new(Cursor::new(bytes)).map_err(refusal)?;
            claim.is_animated = decoder.has_animation();
        }
        _ => {}
    }
    Ok(claim)
}

fn most_pixels_per_byte(format: ImageFormat) -> u64 {
    match format {
        ImageFormat::Pnm => 8,
        // A run of 255 takes two bytes.
        ImageFormat::Bmp => 128,
        // A block of 64 takes a bit, and a little is allowed for odd samplings.
        ImageFormat::Jpeg => 1 << 10,
        // A code of twelve bits stands for at most 4,096.
        ImageFormat::Gif => 1 << 12,
        // WebP and TIFF have no bound, but only a blank picture packs better than this.
        _ => 1 << 16,
    }
}

/// Looks at the headers of a GIF's first two frames, and decodes neither.
fn check_frames(bytes: &[u8], claim: &mut DeclaredSize) -> Result<(), Diagnostic> {
    let mut options = gif::DecodeOptions::new();
    options.skip_frame_decoding(true);
    let mut decoder = options.read_info(bytes).map_err(damaged)?;
    let first = decoder.next_frame_info().map_err(damaged)?;
    let (width, height) = first.map_or((0, 0), |frame| (frame.width, frame.height));
    // Many a sound GIF lacks its last byte, so an error here is only the end.
    claim.is_animated = matches!(decoder.next_frame_info(), Ok(Some(_)));

    // The frame and the canvas each get a buffer, and the file's length vouches for only one.
    let frame = u64::from(width) * u64::from(height);
    let is_misfit = claim.pixels() > FEW_PIXELS.max(4 * frame) && !claim.is_animated
        || frame > FEW_PIXELS.max(claim.pixels());
    if is_misfit {
        return Err(Diagnostic::new(format!(
            "the GIF image claims {}x{} pixels, but its frame has {width}x{height}",
            claim.width, claim.height
        )));
    }
    Ok(())
}

pub(super) fn raster(bytes: &[u8]) -> Result<Raster, Diagnostic> {
    let (_, mut decoder) = open(bytes)?;
    let orientation = decoder.orientation().map_err(refusal)?;
    let mut image = DynamicImage::from_decoder(decoder).map_err(refusal)?;
    image.apply_orientation(orientation);
    let columns = image.width() as usize;
    let channels = image.color().channel_count().into();
    Ok(if let Some(flat) = image.as_flat_samples_u8() {
        Raster::of_samples(columns, channels, flat.samples)
    } else if let Some(flat) = image.as_flat_samples_u16() {
        Raster::of_deep_samples(columns, channels, flat.samples.iter().copied())
    } else {
        Raster::of_samples(columns, 4, &image.into_rgba8())
    })
}

/// Whether `bytes` are a JPEG whose pixels never end. The decoder would paint the rest grey.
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
