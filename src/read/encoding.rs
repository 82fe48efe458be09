//! Bytes into text.

use std::io::Read;
use std::str::FromStr;

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

use super::Diagnostic;
use super::excerpt::clipped;

/// An encoding of text. It is parsed from any name that a web page could give it, such as `gbk`,
/// `shift_jis`, `windows-1252` or `utf-16le`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Encoding(&'static encoding_rs::Encoding);

impl FromStr for Encoding {
    type Err = Diagnostic;

    fn from_str(name: &str) -> Result<Self, Diagnostic> {
        match encoding_rs::Encoding::for_label_no_replacement(name.as_bytes()) {
            Some(encoding) => Ok(Self(encoding)),
            None => Err(Diagnostic::new(format!(
                "`{}` is no encoding; some are utf-8, utf-16le, windows-1252, gbk and shift_jis",
                clipped(name)
            ))),
        }
    }
}

pub(super) type Decoded<R> = DecodeReaderBytes<R, Vec<u8>>;

/// `input` as UTF-8. With no byte-order mark and no `encoding` its bytes pass as they are, so some
/// may be no characters.
pub(super) fn decoded<R: Read>(input: R, encoding: Option<Encoding>) -> Decoded<R> {
    DecodeReaderBytesBuilder::new()
        .encoding(encoding.map(|encoding| encoding.0))
        .bom_override(true)
        .strip_bom(true)
        .build(input)
}
