//! PNG, painted and written one row of pixels at a time.

mod cells;
mod glyph;
mod piece;

use std::io::{self, Write};

use self::cells::CellPainter;
use self::piece::{Brush, Piece};
use super::Picture;
use super::layout::Layout;
use super::palette::{Colour, PAPER};
use super::shape::Shape;
use crate::read::Raster;

/// Larger pictures are compressed for speed rather than size.
const MOST_PIXELS_PACKED_WELL: usize = 1 << 23;

/// Someone's own picture has noise, on which more effort is slow and gains little.
const MOST_OWN_PIXELS_PACKED_WELL: usize = 1 << 19;

fn begin<W: Write>(
    out: W,
    [width, height]: [usize; 2],
    most_packed_well: usize,
) -> io::Result<png::Writer<W>> {
    let side = |pixels| {
        u32::try_from(pixels)
            .map_err(|_| io::Error::other("the maze is too large for a PNG picture"))
    };
    let mut encoder = png::Encoder::new(out, side(width)?, side(height)?);
    encoder.set_color(png::ColorType::Rgb);
    if width.saturating_mul(height) > most_packed_well {
        encoder.set_compression(png::Compression::Fast);
    }
    Ok(encoder.write_header()?)
}

pub(super) fn write_whole(raster: &Raster, out: impl Write) -> io::Result<()> {
    let mut writer = begin(
        out,
        [raster.columns, raster.rows()],
        MOST_OWN_PIXELS_PACKED_WELL,
    )?;
    writer.write_image_data(raster.pixels.as_flattened())?;
    Ok(writer.finish()?)
}

pub(super) fn paint_shapes(raster: &mut Raster, shapes: impl Iterator<Item = (Shape, Colour)>) {
    let rows = raster.rows();
    let mut brush = Brush::new(rows, raster.columns);
    for piece in Piece::all(shapes) {
        for y in piece.rows.start..piece.rows.end.min(rows) {
            brush.paint(&piece, y, y, &mut raster.pixels);
        }
    }
    brush.lift(&mut raster.pixels);
}

/// The picture of `png`, which this module wrote, as a JPEG.
#[cfg(feature = "images")]
pub(super) fn write_as_jpeg(png: &[u8], out: impl Write) -> io::Result<()> {
    const QUALITY: u8 = 92;
    let mut reader = png::Decoder::new(io::Cursor::new(png)).read_info()?;
    let mut samples = vec![0; reader.output_buffer_size().unwrap_or(0)];
    let frame = reader.next_frame(&mut samples)?;
    image::codecs::jpeg::JpegEncoder::new_with_quality(out, QUALITY)
        .encode(
            &samples,
            frame.width,
            frame.height,
            image::ExtendedColorType::Rgb8,
        )
        .map_err(io::Error::other)
}

pub(super) fn write(picture: &Picture, layout: &Layout, out: impl Write) -> io::Result<()> {
    let cells = CellPainter::new(picture, layout);
    write_page(layout.size, &layout.shapes, out, |y, row| {
        cells.paint(y, row)
    })
}

/// A sheet of paper, what `paint_ground` puts on each row of it, and `shapes` over that.
pub(super) fn write_page(
    [width, height]: [usize; 2],
    shapes: &[(Shape, Colour)],
    out: impl Write,
    paint_ground: impl Fn(usize, &mut [[u8; 3]]),
) -> io::Result<()> {
    let mut writer = begin(out, [width, height], MOST_PIXELS_PACKED_WELL)?;
    let mut stream = writer.stream_writer_with_size(1 << 16)?;

    let mut brush = Brush::new(1, width);
    let mut waiting: Vec<Piece> = Piece::all(shapes).collect();
    waiting.sort_by_key(|piece| std::cmp::Reverse(piece.rows.start));
    let mut active: Vec<Piece> = Vec::new();
    let mut row = vec![PAPER.0; width];
    for y in 0..height {
        active.retain(|piece| piece.rows.end > y);
        while let Some(piece) = waiting.pop_if(|piece| piece.rows.start <= y) {
            active.push(piece);
        }
        active.sort_by_key(|piece| piece.depth);
        row.fill(PAPER.0);
        paint_ground(y, &mut row);
        for piece in &active {
            brush.paint(piece, y, 0, &mut row);
        }
        brush.lift(&mut row);
        stream.write_all(row.as_flattened())?;
    }
    stream.finish()?;
    Ok(writer.finish()?)
}
