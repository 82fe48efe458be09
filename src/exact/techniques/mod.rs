//! The ways to find a path or to prove that there is none: a file or a folder each.
//!
//! | Technique | Best at | Its NO rests on |
//! |---|---|---|
//! | [`bitboard`] | Mazes that fit one word | Trying every branch that its cuts leave |
//! | [`backtrack`] | Lengths near the shortest | The same |
//! | [`sweep`] | Narrow mazes, and counting | Keeping every way to cross a frontier |
//! | [`dense`] | Counting on open ground | The same, in an array |
//! | [`branch`] | Lengths near the longest | The bound of a [`matching`] in every branch |
//! | [`matching::TollKeeper`] | The bound in large mazes with many narrow places | A matching in which strays pay, and paths do not |
//! | [`assembly`] | The longest path among dense walls | Keeping the best way through each part, for every way to cross its rim |
//! | [`glance`] | Legs that must cross, and arrows that leave no cycle | The plane, and the longest walk |
//! | [`mender`] | Paths near the longest in large mazes, and among a few stops or arrows | Nothing: it never says NO |
//! | [`walker`] | Finding paths of most lengths | Nothing: it never says NO |
//! | [`weaver`] | Finding a first path through stops | Nothing: it never says NO |
//!
//! The questions call the bitboard and the dense count directly, and only for a plain maze. The
//! others take turns, and [`roster`] says which do.

pub(super) mod assembly;
pub(super) mod backtrack;
pub(super) mod bitboard;
pub(super) mod branch;
pub(super) mod dense;
mod glance;
mod limbs;
pub(super) mod matching;
pub(super) mod mender;
pub(super) mod roster;
mod shares;
pub(super) mod sweep;
pub(super) mod walker;
pub(super) mod weaver;
