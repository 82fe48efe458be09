//! Pictures as bytes.

use mazewise::draw::{Picture, PuzzlePicture, TextStyle};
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

impl PictureFormat {
    pub(crate) fn of_maze(self, picture: &Picture) -> Outcome<Vec<u8>> {
        let mut bytes = Vec::new();
        let written = match self {
            Self::Svg => picture.write_svg(&mut bytes),
            Self::Png => picture.write_png(&mut bytes),
            Self::Jpeg => picture.write_jpeg(&mut bytes),
            Self::Text => {
                let too_large = || Fault::new("the maze is too large to sketch; save a picture");
                let text = picture.text(TextStyle::default());
                return text.map(String::into_bytes).ok_or_else(too_large);
            }
        };
        written.map(|()| bytes).map_err(Fault::new)
    }

    pub(crate) fn of_puzzle(self, page: &PuzzlePicture) -> Outcome<Vec<u8>> {
        let mut bytes = Vec::new();
        let written = match self {
            Self::Svg => page.write_svg(&mut bytes),
            Self::Png => page.write_png(&mut bytes),
            Self::Jpeg => page.write_jpeg(&mut bytes),
            Self::Text => return Ok(page.text().into_bytes()),
        };
        written.map(|()| bytes).map_err(Fault::new)
    }
}
