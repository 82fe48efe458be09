//! A picture embedded in an SVG, in tiles: librsvg refuses an attribute of more than 10 MB.

use std::io::{self, Write};

use base64::prelude::{BASE64_STANDARD, Engine};

use crate::draw::raster;
use crate::read::Raster;

/// In pixels. Even a tile of pure noise is well under the limit.
const SIDE: usize = 1024;
/// Each tile runs on under the next. Edges that only met would show as seams when they are scaled.
const OVERLAP: usize = 16;
/// The same limit holds for the buffer of librsvg's parser, libxml2. That is emptied only when a
/// read of 4,000 bytes ends outside a tag, so each tile is followed by more blanks than that.
const BLANKS: usize = 8192;

pub(super) fn write(picture: &Raster, out: &mut impl Write) -> io::Result<()> {
    let spans = |length: usize| {
        let starts = (0..length).step_by(SIDE);
        starts.map(move |start| start..length.min(start + SIDE + OVERLAP))
    };
    let is_tiled = picture.columns.max(picture.rows()) > SIDE;
    let blanks = " ".repeat(if is_tiled { BLANKS } else { 0 });
    for rows in spans(picture.rows()) {
        for columns in spans(picture.columns) {
            let mut pixels = Vec::with_capacity(rows.len() * columns.len());
            for row in rows.clone() {
                pixels.extend_from_slice(&picture.pixels[row * picture.columns..][columns.clone()]);
            }
            let [x, y, width, height] = [columns.start, rows.start, columns.len(), rows.len()];
            let mut png = Vec::new();
            raster::write_whole(
                &Raster {
                    columns: width,
                    pixels,
                },
                &mut png,
            )?;
            let data = BASE64_STANDARD.encode(png);
            let place = format!(r#"x="{x}" y="{y}" width="{width}" height="{height}""#);
            writeln!(
                out,
                r#"<image {place} href="data:image/png;base64,{data}"/>{blanks}"#
            )?;
        }
    }
    Ok(())
}
