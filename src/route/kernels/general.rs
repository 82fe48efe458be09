//! Any rules at all: Dijkstra's search on the moves as they are defined.

use std::sync::Arc;

use crate::budget::Meter;
use crate::graph::{Dijkstra, Flow, Graph};
use crate::route::moves::Moves;
use crate::{Cell, GaveUp};

#[derive(Clone)]
pub(crate) struct GeneralSearch {
    moves: Arc<Moves>,
    dijkstra: Dijkstra,
}

impl GeneralSearch {
    pub(super) fn new(moves: Moves) -> Self {
        Self {
            dijkstra: Dijkstra::new(moves.node_count()),
            moves: Arc::new(moves),
        }
    }

    /// The least cost between two floor cells.
    pub(super) fn search(
        &mut self,
        from: Cell,
        to: Cell,
        meter: &mut Meter,
    ) -> Result<Option<f64>, GaveUp> {
        let seed = (self.moves.node(from), 0.0);
        let target = self.moves.node(to);
        let mut found = None;
        self.dijkstra
            .run(&*self.moves, [seed], meter, |node, cost| {
                if node != target {
                    return Flow::GoesOn;
                }
                found = Some(cost);
                Flow::Ends
            })?;
        Ok(found)
    }

    /// The cells after the start on the way last found, which led to `to`.
    pub(super) fn way(&self, to: Cell) -> Vec<Cell> {
        let nodes = self.dijkstra.way_to(self.moves.node(to)).into_iter();
        nodes.filter_map(|node| self.moves.cell(node)).collect()
    }
}
