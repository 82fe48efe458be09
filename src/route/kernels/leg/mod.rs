//! The searches for one leg, from a cell to a cell, that need no tables.

pub(super) mod detours;
pub(super) mod lattice;
pub(super) mod queue;
pub(super) mod wave;
