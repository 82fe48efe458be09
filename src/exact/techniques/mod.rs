//! The ways to find or refute a path.

pub(super) mod backtrack;
pub(super) mod bitboard;
pub(super) mod branch;
pub(super) mod dense;
pub(super) mod limbs;
pub(super) mod matching;
pub(super) mod sweep;
pub(super) mod walker;
