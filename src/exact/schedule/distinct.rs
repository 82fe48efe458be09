//! The different paths that a count with a cap has met.
//!
//! Several techniques offer paths, and may offer one path many times. A trail is its set of edges,
//! so sorted edges tell paths apart exactly: no hash stands in for a path, and the number here is
//! never more than the true one.

use rustc_hash::FxHashSet;

use crate::budget::bytes_of;
use crate::exact::reduce::graph::EdgeId;

/// What a path takes beyond its edges: the vector, its place in the set, and the allocator's share.
const BYTES_A_PATH: u64 = 80;

pub(super) struct DistinctPaths {
    pub(super) cap: u64,
    paths: FxHashSet<Vec<EdgeId>>,
    pub(super) bytes: u64,
}

impl DistinctPaths {
    pub(super) fn up_to(cap: u64) -> Self {
        Self {
            cap,
            paths: FxHashSet::default(),
            bytes: 0,
        }
    }

    pub(super) fn count(&self) -> u64 {
        self.paths.len() as u64
    }

    /// Adds the path with these edges.
    pub(super) fn insert(&mut self, mut edges: Vec<EdgeId>) {
        let bytes = bytes_of::<EdgeId>(edges.len()) + BYTES_A_PATH;
        edges.sort_unstable();
        if self.paths.insert(edges) {
            self.bytes += bytes;
        }
    }
}
