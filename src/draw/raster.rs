//! PNG, painted and written one row of pixels at a time.

use std::io::{self, Write};
use std::ops::Range;

use noto_sans_mono_bitmap::{FontWeight, RasterHeight, get_raster};

use super::Picture;
use super::layout::{Font, Layout, Point, Shape};
use super::palette::{self, Colour, FLOOR, PAPER, RULE, TINT, WALL};
use crate::read::Raster;
use crate::{Cell, Direction, Grid};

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

pub(super) fn paint_shapes(raster: &mut Raster, shapes: &[(Shape, Colour)]) {
    for piece in shapes
        .iter()
        .flat_map(|(shape, colour)| Piece::of(shape, *colour, 0))
    {
        let rows = raster.pixels.chunks_exact_mut(raster.columns).enumerate();
        for (y, row) in rows.take(piece.spans[1].end).skip(piece.spans[1].start) {
            piece.paint(y, row);
        }
    }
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
    let [width, height] = layout.size;
    let mut writer = begin(out, layout.size, MOST_PIXELS_PACKED_WELL)?;
    let mut stream = writer.stream_writer_with_size(1 << 16)?;

    let mut pieces: Vec<Piece> = layout
        .shapes
        .iter()
        .enumerate()
        .flat_map(|(depth, (shape, colour))| Piece::of(shape, *colour, depth))
        .collect();
    pieces.sort_by_key(|piece| std::cmp::Reverse(piece.spans[1].start));
    let (cells, mut active, mut row) = (
        Cells::new(picture, layout),
        Vec::<Piece>::new(),
        vec![PAPER.0; width],
    );
    for y in 0..height {
        active.retain(|piece| piece.spans[1].end > y);
        active.extend(std::iter::from_fn(|| {
            pieces.pop_if(|piece| piece.spans[1].start <= y)
        }));
        active.sort_by_key(|piece| piece.depth);
        row.fill(PAPER.0);
        cells.paint(y, &mut row);
        active.iter().for_each(|piece| piece.paint(y, &mut row));
        stream.write_all(row.as_flattened())?;
    }
    stream.finish()?;
    Ok(writer.finish()?)
}

struct Cells<'a> {
    picture: &'a Picture<'a>,
    layout: &'a Layout,
    /// For each colour of leg, its cells, where those are too small for lines.
    legs: Vec<Grid>,
}

impl<'a> Cells<'a> {
    fn new(picture: &'a Picture, layout: &'a Layout) -> Self {
        let (grid, colours) = (
            picture.maze.grid(),
            if layout.has_lines() {
                0
            } else {
                picture.legs.len().min(palette::LEGS.len())
            },
        );
        let mut legs = vec![Grid::solid(grid.rows(), grid.columns()); colours];
        picture
            .moves()
            .filter(|_| colours > 0)
            .for_each(|(cell, _, leg)| legs[leg % colours].set_floor(cell, true));
        Self {
            picture,
            layout,
            legs,
        }
    }

    fn paint(&self, y: usize, pixels: &mut [[u8; 3]]) {
        let (grid, side, [left, top]) = (
            self.picture.maze.grid(),
            self.layout.cell,
            self.layout.origin,
        );
        let Some(y) = y.checked_sub(top).filter(|&y| y / side < grid.rows()) else {
            return;
        };
        for (column, pixels) in pixels[left..]
            .chunks_exact_mut(side)
            .take(grid.columns())
            .enumerate()
        {
            let cell = Cell::new(y / side, column);
            let colour = match self.legs.iter().rposition(|cells| cells.is_floor(cell)) {
                Some(leg) => palette::of_leg(leg),
                None if !grid.is_floor(cell) => WALL,
                None if self.picture.is_tinted(cell) => TINT,
                None => FLOOR,
            };
            pixels.fill(colour.0);
            if self.layout.is_ruled() && colour != WALL {
                pixels[..if y % side == 0 { side } else { 1 }].fill(RULE.0);
            }
        }
        if grid.has_thin_walls() {
            // A wall straddles the top or left edge of its cell, and overhangs its ends as much.
            let width = self.layout.thin_wall_width();
            let (rows, before) = (
                [y + width / 2, y.saturating_sub(width.div_ceil(2))].map(|y| y / side),
                left - width / 2,
            );
            for column in 0..grid.columns() {
                let is_level = (y + width / 2) % side < width
                    && grid.has_thin_wall(Cell::new(rows[0], column), Direction::Up);
                let is_upright = rows
                    .iter()
                    .any(|&row| grid.has_thin_wall(Cell::new(row, column), Direction::Left));
                pixels[before + column * side..][..if is_level {
                    side + width
                } else {
                    width * usize::from(is_upright)
                }]
                    .fill(WALL.0);
            }
        }
    }
}

/// A part of a shape, with the pixels across and down that it may touch.
struct Piece {
    form: Form,
    colour: Colour,
    depth: usize,
    spans: [Range<usize>; 2],
}

enum Form {
    Box {
        centre: Point,
        half: Point,
        radius: f64,
        rim: Option<f64>,
    },
    Triangle([Point; 3]),
    Glyph(&'static [u8]),
}

impl Piece {
    fn of(shape: &Shape, colour: Colour, depth: usize) -> Vec<Self> {
        let around = |form, centre: Point, half: Point| {
            let spans = [0, 1].map(|axis| {
                (centre[axis] - half[axis] - 1.0) as usize
                    ..(centre[axis] + half[axis] + 2.0) as usize
            });
            Self {
                form,
                colour,
                depth,
                spans,
            }
        };
        match shape {
            &Shape::Box {
                centre,
                half,
                radius,
                rim,
            } => {
                vec![around(
                    Form::Box {
                        centre,
                        half,
                        radius,
                        rim,
                    },
                    centre,
                    half,
                )]
            }
            Shape::Line { points, width } => {
                let stroke = |ends: &[Point]| {
                    let centre = [0, 1].map(|axis| ends[0][axis].midpoint(ends[1][axis]));
                    let half =
                        [0, 1].map(|axis| ((ends[0][axis] - ends[1][axis]).abs() + width) / 2.0);
                    around(
                        Form::Box {
                            centre,
                            half,
                            radius: width / 2.0,
                            rim: None,
                        },
                        centre,
                        half,
                    )
                };
                points.windows(2).map(stroke).collect()
            }
            &Shape::Triangle(corners @ [tip, left, _]) => {
                vec![around(
                    Form::Triangle(corners),
                    tip,
                    [(tip[0] - left[0]).abs().max((tip[1] - left[1]).abs()); 2],
                )]
            }
            Shape::Text { at, text, font } => {
                let weight = if *font == Font::Small {
                    FontWeight::Regular
                } else {
                    FontWeight::Bold
                };
                let size = if *font == Font::LargeBold {
                    RasterHeight::Size24
                } else {
                    RasterHeight::Size16
                };
                let ([width, height], left) = (
                    font.size().map(|pixels| pixels as usize),
                    at[0].round() as usize,
                );
                let top = (at[1] as usize).saturating_sub(height / 2);
                let glyphs = text.chars().filter_map(|symbol| {
                    get_raster(symbol, weight, size).or(get_raster('?', weight, size))
                });
                let spans = |index: usize| {
                    [
                        left + index * width..left + (index + 1) * width,
                        top..top + height,
                    ]
                };
                glyphs
                    .enumerate()
                    .map(|(index, glyph)| Self {
                        form: Form::Glyph(glyph.pixels()),
                        colour,
                        depth,
                        spans: spans(index),
                    })
                    .collect()
            }
        }
    }

    fn paint(&self, y: usize, pixels: &mut [[u8; 3]]) {
        let (mut x, end) = (self.spans[0].start, self.spans[0].end.min(pixels.len()));
        while x < end {
            let (cover, clear_for) = self.cover(x, y);
            for (value, paint) in pixels[x].iter_mut().zip(self.colour.0) {
                *value = (f64::from(*value)
                    + (f64::from(paint) - f64::from(*value)) * cover.clamp(0.0, 1.0)
                    + 0.5) as u8;
            }
            x += clear_for.max(1);
        }
    }

    /// How much of the pixel is covered, and for how many pixels from it nothing is.
    fn cover(&self, x: usize, y: usize) -> (f64, usize) {
        let point = [x as f64 + 0.5, y as f64 + 0.5];
        let outside_by = match self.form {
            Form::Glyph(pixels) => {
                let index =
                    (y - self.spans[1].start) * self.spans[0].len() + x - self.spans[0].start;
                return (
                    f64::from(pixels.get(index).copied().unwrap_or(0)) / 255.0,
                    0,
                );
            }
            Form::Box {
                centre,
                half,
                radius,
                rim,
            } => {
                let [across, down] =
                    [0, 1].map(|axis| (point[axis] - centre[axis]).abs() - half[axis] + radius);
                let filled = (across.max(0.0).powi(2) + down.max(0.0).powi(2)).sqrt()
                    + across.max(down).min(0.0)
                    - radius;
                rim.map_or(filled, |rim| filled.max(-filled - rim))
            }
            Form::Triangle(corners) => {
                let beyond = |side: usize| {
                    let (from, to) = (corners[side], corners[(side + 1) % 3]);
                    let [across, down] = [to[0] - from[0], to[1] - from[1]];
                    (down * (point[0] - from[0]) - across * (point[1] - from[1]))
                        / across.hypot(down)
                };
                beyond(0).max(beyond(1)).max(beyond(2))
            }
        };
        (0.5 - outside_by, outside_by as usize)
    }
}
