//! Any rules at all: Dijkstra's search on the moves as they are defined, drawn toward the target.

use std::sync::Arc;

use crate::budget::Meter;
use crate::graph::{Dijkstra, Flow, Graph, Node};
use crate::route::poses::Poses;
use crate::{Cell, GaveUp};

#[derive(Clone)]
pub(crate) struct GeneralSearch {
    poses: Arc<Poses>,
    dijkstra: Dijkstra,
    /// Where the last search met its target.
    end: Node,
}

/// The same moves, each cheaper by as much as it nears the target as the crow flies. That changes all
/// ways to the target alike, and makes Dijkstra's search an A\*.
struct Downhill<'a> {
    poses: &'a Poses,
    target: Cell,
}

impl Graph for Downhill<'_> {
    fn node_count(&self) -> usize {
        self.poses.node_count()
    }

    #[inline]
    fn moves_from(&self, pose: Node, mut visit: impl FnMut(Node, f64)) {
        let moves = &self.poses.moves;
        let height = |pose| moves.steps_apart(self.poses.node(pose), self.target);
        let here = height(pose);
        self.poses.moves_from(pose, |next, cost| {
            let climb = (height(next) - here) * moves.prices().cheapest;
            visit(next, (cost + climb).max(0.0));
        });
    }
}

impl GeneralSearch {
    pub(super) fn new(poses: Poses) -> Self {
        Self {
            dijkstra: Dijkstra::new(poses.node_count()),
            poses: Arc::new(poses),
            end: 0,
        }
    }

    /// What its buffers take.
    pub(super) fn bytes(&self) -> u64 {
        Dijkstra::bytes(&*self.poses)
    }

    /// The least cost between two floor cells.
    pub(super) fn search(
        &mut self,
        from: Cell,
        to: Cell,
        meter: &mut Meter,
    ) -> Result<Option<f64>, GaveUp> {
        let poses = &*self.poses;
        let seeds = poses.starts(from).map(|pose| (pose, 0.0));
        let targets = poses.at(to);
        let mut found = None;
        let graph = Downhill { poses, target: to };
        self.dijkstra.run(&graph, seeds, meter, |pose, _| {
            if !targets.contains(&pose) {
                return Flow::GoesOn;
            }
            found = Some(pose);
            Flow::Ends
        })?;
        Ok(found.map(|end| {
            self.end = end;
            self.dijkstra.cost_in(poses, end)
        }))
    }

    /// The cells after the start on the way last found.
    pub(super) fn way(&self) -> Vec<Cell> {
        let poses = self.dijkstra.way_to(self.end).into_iter();
        poses.filter_map(|pose| self.poses.cell(pose)).collect()
    }
}
