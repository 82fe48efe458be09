//! A PNG's header, and its pixels whole.

use std::io::Cursor;

use png::{BitDepth, Decoder, Transformations};

use super::Raster;
use super::claim::DeclaredSize;
use super::orientation::Orientation;
use crate::Grid;
use crate::read::Diagnostic;

/// Deflate packs at most this many bytes into one.
const BEST_PACKING: u64 = 1032;

pub(super) fn damaged(error: png::DecodingError) -> Diagnostic {
    Diagnostic::new(format!("the PNG image is damaged or cut off: {error}"))
}

pub(super) fn open(
    bytes: &[u8],
    transformations: Transformations,
) -> Result<png::Reader<Cursor<&[u8]>>, Diagnostic> {
    let mut decoder = Decoder::new(Cursor::new(bytes));
    decoder.set_transformations(Transformations::EXPAND | transformations);
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);
    let (width, height) = decoder.read_header_info().map_err(damaged)?.size();
    Grid::check_size(height.into(), width.into())
        .map_err(|error| Diagnostic::new(format!("the PNG image is too large: {error}")))?;
    decoder.read_info().map_err(damaged)
}

pub(super) fn claim(bytes: &[u8]) -> Result<DeclaredSize, Diagnostic> {
    let reader = open(bytes, Transformations::ALPHA)?;
    let info = reader.info();
    let (colour, depth) = reader.output_color_type();
    // Without a control of its own, the still picture is not counted among the frames.
    let is_still_apart = info.frame_control.is_none();
    Ok(DeclaredSize {
        width: info.width,
        height: info.height,
        bytes_per_pixel: colour.samples() as u64 * depth as u64 / 8,
        most_pixels_per_byte: (8 * BEST_PACKING).div_ceil(info.bits_per_pixel() as u64),
        is_animated: info
            .animation_control
            .is_some_and(|animation| animation.num_frames > 1 || is_still_apart),
    })
}

pub(super) fn raster(bytes: &[u8]) -> Result<Raster, Diagnostic> {
    let mut reader = open(bytes, Transformations::ALPHA)?;
    let orientation = Orientation::of(reader.info());
    let mut samples = vec![0; reader.output_buffer_size().unwrap_or(0)];
    let frame = reader.next_frame(&mut samples).map_err(damaged)?;
    samples.truncate(frame.buffer_size());
    let columns = frame.width as usize;
    let channels = frame.color_type.samples();
    let raster = if frame.bit_depth == BitDepth::Sixteen {
        let samples = samples
            .as_chunks()
            .0
            .iter()
            .copied()
            .map(u16::from_be_bytes);
        Raster::of_deep_samples(columns, channels, samples)
    } else {
        Raster::of_samples(columns, channels, &samples)
    };
    drop(samples);
    Ok(orientation.upright_raster(raster))
}
