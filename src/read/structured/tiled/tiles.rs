//! The tiles of one layer, unpacked as far as its header allows and no further.

use std::io::{BufRead, BufReader, Read};

use base64::Engine;
use flate2::read::{GzDecoder, ZlibDecoder};

use crate::Grid;
use crate::read::Diagnostic;
use crate::read::diagnostic::clipped;
use crate::read::sheet::Sheet;
use crate::read::symbol::Symbol;
use crate::words::counted;

/// The four bits above these say how a tile is flipped or turned.
const TILE_BITS: u32 = 0x0fff_ffff;

/// A row costs far more memory than a cell, and a small packed file could claim 2^30 of them.
const MOST_ROWS: u64 = 1 << 20;

type Numbers<'a> = Box<dyn Iterator<Item = Result<u32, Diagnostic>> + 'a>;

pub(super) enum Data<'a> {
    Listed(Numbers<'a>),
    Base64 {
        text: String,
        compression: String,
    },
    /// What is wrong with it, which matters only if the layer is chosen.
    Faulty(String),
}

pub(super) fn number(word: &str) -> Result<u32, Diagnostic> {
    let word = word.trim();
    word.parse().map_err(|_| no_tile(word))
}

pub(super) fn no_tile(word: &str) -> Diagnostic {
    Diagnostic::new(format!("`{}` is not the number of a tile", clipped(word)))
}

pub(super) fn sheet(
    data: Data,
    height: Option<u64>,
    width: Option<u64>,
) -> Result<Sheet<'static>, Diagnostic> {
    let (Some(height), Some(width)) = (height, width) else {
        return Err(Diagnostic::new(
            "its width or height is missing, or is no whole number",
        ));
    };
    Grid::check_size(height, width)?;
    if height > MOST_ROWS {
        return Err(Diagnostic::new(format!(
            "it has {height} rows, and the limit is {MOST_ROWS}"
        )));
    }
    let misfit = |found: String| {
        Diagnostic::new(format!(
            "it has {found}, but its header says {width} wide and {height} high"
        ))
    };
    let mut sheet = Sheet::default();
    let mut count = 0;
    for tile in numbers(data)? {
        let tile = tile?;
        if count == height * width {
            return Err(misfit(format!("more than {}", counted(count, "tile"))));
        }
        sheet.push(Symbol::number((tile & TILE_BITS).into()));
        count += 1;
        if count.is_multiple_of(width) {
            sheet.end_row(None);
        }
    }
    if count < height * width {
        return Err(misfit(counted(count, "tile")));
    }
    Ok(sheet)
}

fn numbers(data: Data<'_>) -> Result<Numbers<'_>, Diagnostic> {
    let (mut text, compression) = match data {
        Data::Listed(numbers) => return Ok(numbers),
        Data::Faulty(cause) => return Err(Diagnostic::new(cause)),
        Data::Base64 { text, compression } => (text, compression),
    };
    text.retain(|character| !character.is_ascii_whitespace());
    let packed = base64::engine::general_purpose::STANDARD
        .decode(text)
        .map_err(|error| Diagnostic::new(format!("its base64 is broken: {error}")))?;
    let packed = std::io::Cursor::new(packed);
    let unpacked: Box<dyn Read> = match compression.as_str() {
        "" => Box::new(packed),
        "zlib" => Box::new(ZlibDecoder::new(packed)),
        "gzip" => Box::new(GzDecoder::new(packed)),
        other => {
            return Err(Diagnostic::new(format!(
                "it is packed with {}; save it as CSV, or with zlib or gzip",
                clipped(other)
            )));
        }
    };
    let mut unpacked = BufReader::new(unpacked);
    let mut next = move || -> std::io::Result<Option<u32>> {
        if unpacked.fill_buf()?.is_empty() {
            return Ok(None);
        }
        let mut bytes = [0; 4];
        unpacked.read_exact(&mut bytes)?;
        Ok(Some(u32::from_le_bytes(bytes)))
    };
    let broken = |error| Diagnostic::new(format!("its tiles cannot be unpacked: {error}"));
    Ok(Box::new(std::iter::from_fn(move || {
        next().map_err(broken).transpose()
    })))
}
