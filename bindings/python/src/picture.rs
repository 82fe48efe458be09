//! Pictures as bytes.

use mazewise::draw::{BookPage, Picture, PuzzlePicture, TextStyle};
use pyo3::prelude::*;

use crate::fault::{Fault, Outcome, choice};

#[derive(Clone, Copy)]
pub(crate) enum PictureFormat {
    Svg,
    Png,
    Jpeg,
    Text,
}

impl FromPyObject<'_, '_> for PictureFormat {
    type Error = PyErr;

    fn extract(name: Borrowed<'_, '_, PyAny>) -> PyResult<Self> {
        let names = [
            ("svg", Self::Svg),
            ("png", Self::Png),
            ("jpeg", Self::Jpeg),
            ("text", Self::Text),
        ];
        Ok(choice("the encoding", &name.extract::<String>()?, &names)?)
    }
}

/// Each kind of picture has the same three ways to be written, and its own text.
macro_rules! bytes_of {
    ($picture:expr, $format:expr, $text:expr) => {{
        let mut bytes = Vec::new();
        let written = match $format {
            PictureFormat::Svg => $picture.write_svg(&mut bytes),
            PictureFormat::Png => $picture.write_png(&mut bytes),
            PictureFormat::Jpeg => $picture.write_jpeg(&mut bytes),
            PictureFormat::Text => return Ok($text.into_bytes()),
        };
        written.map(|()| bytes).map_err(Fault::new)
    }};
}

impl PictureFormat {
    pub(crate) fn of_maze(self, picture: &Picture) -> Outcome<Vec<u8>> {
        let too_large = || Fault::new("the maze is too large to sketch; save a picture");
        bytes_of!(
            picture,
            self,
            picture.text(TextStyle::default()).ok_or_else(too_large)?
        )
    }

    pub(crate) fn of_puzzle(self, page: &PuzzlePicture) -> Outcome<Vec<u8>> {
        bytes_of!(page, self, page.text())
    }

    pub(crate) fn of_page(self, page: &BookPage) -> Outcome<Vec<u8>> {
        bytes_of!(page, self, page.text())
    }
}
