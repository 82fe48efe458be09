//! Shrinks a maze to what a path can use, and draws the conclusions that need no search.
//!
//! ```text
//!   grid ──► region ──► graph ──► faces ──► strays ──► crossings
//!              │          │
//!              └─ bounds ─┘
//! ```
//!
//! The [`region`] drops only cells that no path in question enters, and the [`graph`] contracts
//! only corridors that a path must walk whole. So the graph's trails and the maze's paths are the
//! same, one for one and length for length, and whatever is proved of the first holds of the
//! second. What else a path must do is its [`course`], which the vertices carry.

pub(super) mod bottlenecks;
pub(super) mod bounds;
pub(super) mod course;
pub(super) mod crossings;
pub(super) mod faces;
pub(super) mod graph;
pub(super) mod period;
pub(super) mod region;
pub(super) mod rims;
pub(super) mod strays;
pub(super) mod trail;
pub(super) mod ways;

/// In place of the number of a cell, a vertex or an edge: there is none.
pub(super) const NONE: u32 = u32::MAX;
/// The start is always the first cell of a region, and the first vertex of a graph.
pub(super) const START: u32 = 0;
