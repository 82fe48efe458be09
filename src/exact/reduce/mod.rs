//! Shrinks a maze to what a path can use.

pub(super) mod bottlenecks;
pub(super) mod bounds;
pub(super) mod faces;
pub(super) mod graph;
pub(super) mod region;
pub(super) mod strays;
