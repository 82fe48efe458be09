//! The formats of a maze.

use std::fmt;

/// The formats that [`maze`](super::maze) tells apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// One character a cell.
    Letters,
    /// Numbers or booleans; usually 0 for floor and 1 for wall.
    Matrix,
    /// A drawing with `+--+` and `|` between the cells.
    ThinWalls,
    /// A Moving AI benchmark map.
    MovingAi,
    /// One case of a contest file.
    Contest,
    /// A layer of a map from the Tiled editor.
    Tiled,
    /// A layer of a level from the LDtk editor.
    Ldtk,
    /// A picture. PNG needs the feature `png`; JPEG, GIF, BMP, WebP, TIFF, PBM, PGM and PPM need
    /// `images`.
    Image,
}

impl Format {
    pub(super) fn is_picture(self) -> bool {
        self == Self::Image
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Letters => "letter grid",
            Self::Matrix => "matrix",
            Self::ThinWalls => "thin-wall drawing",
            Self::MovingAi => "Moving AI map",
            Self::Contest => "contest case",
            Self::Image => "picture",
            Self::Tiled => "Tiled map",
            Self::Ldtk => "LDtk level",
        })
    }
}
