//! A maze that was handed in where a contest file belongs.

use crate::read::{self, Format, Hints};

/// The format of `bytes` if they are beyond doubt one maze, and no contest file.
pub fn maze_in_place_of_cases(bytes: &[u8]) -> Option<Format> {
    if let Some(format) = Format::of_picture(bytes) {
        return Some(format);
    }
    let reading = read::maze(bytes, &Hints::default()).ok()?;
    let format = reading.format();
    let is_doubtful =
        !reading.warnings().is_empty() || format == Format::Letters && reading.into_maze().is_err();
    (format != Format::Contest && !is_doubtful).then_some(format)
}
