//! What the symbols of a sheet mean. Every format gets its walls, marks and clues here.
//!
//! A symbol has the first of these meanings that applies: what the caller's [`Legend`](super::Legend) says of it;
//! wall, if the caller named it as one; its [`usual`] meaning; and floor, if the caller named the
//! walls. With none of them, or with a usual meaning that the file itself puts in [`doubt`], the
//! file is refused, and the likeliest [`guesses`] are offered.

mod apply;
mod doubt;
mod guesses;
mod listing;
mod lore;
mod usual;

pub(super) use self::apply::interpret;
pub(super) use self::lore::{Bits, meaning_of_word};
pub(super) use self::usual::{Basis, Conventions, Gloss, UsualSymbols};
