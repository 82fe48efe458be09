//! Tiles in base64, which may be packed.

use std::io::{BufRead, BufReader, Read};

use base64::Engine;
use flate2::read::{GzDecoder, ZlibDecoder};

use crate::read::Diagnostic;
use crate::read::excerpt::clipped;
use crate::read::structured::editor::layer::TileNumbers;

/// The tiles of `text`, each unpacked only when it is asked for.
pub(super) fn unpacked(text: &str, compression: &str) -> Result<TileNumbers<'static>, Diagnostic> {
    let text: String = text.split_ascii_whitespace().collect();
    let packed = base64::engine::general_purpose::STANDARD
        .decode(text)
        .map_err(|error| Diagnostic::new(format!("its base64 is broken: {error}")))?;
    let packed = std::io::Cursor::new(packed);
    let unpacked: Box<dyn Read> = match compression {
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
