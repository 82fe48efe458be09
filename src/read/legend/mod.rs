//! What the symbols of a sheet mean. Every format gets its walls, marks and clues here.
//!
//! A symbol has the first of these meanings that applies: what the caller's [`Legend`] says of it;
//! wall, if the caller named it as one; its [`usual`] meaning; and floor, if the caller named the
//! walls. With none of them, or with a usual meaning that the file itself puts in [`doubt`], the
//! file is refused, and the likeliest [`guesses`] are offered.

mod apply;
mod doubt;
mod given;
mod guesses;
mod lore;
mod usual;

pub(super) use self::apply::interpret;
pub use self::given::Legend;
pub(super) use self::given::{Meaning, written};
pub(super) use self::lore::{Bits, is_usual_wall, meaning_of_word};
pub(super) use self::usual::{Alphabet, Basis, Conventions, Gloss};
