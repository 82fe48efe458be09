//! The textbook breadth-first search, for when the verifier rejects the path of a faster one.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use crate::{Cell, Direction, Grid, Path};

/// A shortest path between two floor cells.
pub(crate) fn path(grid: &Grid, from: Cell, to: Cell) -> Option<Path> {
    // The search runs backward, so that each cell learns its move toward `to`.
    let mut onward: FxHashMap<Cell, Direction> = FxHashMap::default();
    let mut waiting = VecDeque::from([to]);
    while let Some(cell) = waiting.pop_front() {
        for direction in Direction::ALL {
            if let Some(next) = grid.step(cell, direction)
                && !onward.contains_key(&next)
            {
                onward.insert(next, direction.opposite());
                waiting.push_back(next);
            }
        }
    }
    let mut moves = Vec::new();
    let mut cell = from;
    while cell != to {
        let direction = *onward.get(&cell)?;
        moves.push(direction);
        cell = cell.neighbour(direction);
    }
    Some(Path::new(from, moves))
}
