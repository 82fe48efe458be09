//! The textbook ways to find the fewest steps from one cell to another.

use std::collections::VecDeque;

use super::trace::{OverBudget, Trace};
use crate::{Cell, Direction, Grid};

/// The fewest steps, or `None` if there is no way. `open` loses the cells that are taken.
pub(super) type Search =
    fn(open: &mut Grid, from: Cell, to: Cell, &mut Trace) -> Result<Option<u64>, OverBudget>;

/// A cell of the path being tried, and the moves from it that are still to try.
pub(super) struct Frame {
    pub(super) cell: Cell,
    untried: std::array::IntoIter<Direction, 4>,
}

impl Frame {
    pub(super) fn new(cell: Cell) -> Self {
        Self {
            cell,
            untried: Direction::ALL.into_iter(),
        }
    }

    pub(super) fn next_cell(&mut self, open: &Grid) -> Option<Cell> {
        self.untried
            .find_map(|direction| open.step(self.cell, direction))
    }
}

/// Tries every path, and keeps the shortest. A cell is freed on the way back, so it is entered
/// again by each path that leads to it.
pub(super) fn backtracking(
    open: &mut Grid,
    from: Cell,
    to: Cell,
    trace: &mut Trace,
) -> Result<Option<u64>, OverBudget> {
    let mut path: Vec<Frame> = Vec::new();
    let mut fewest: Option<u64> = None;
    let mut entering = Some(from);
    loop {
        if let Some(cell) = entering {
            trace.enter(cell)?;
            if cell == to {
                let steps = path.len() as u64;
                fewest = Some(fewest.map_or(steps, |fewest| fewest.min(steps)));
                trace.arrive(to);
                trace.leave(to);
            } else {
                open.set_floor(cell, false);
                path.push(Frame::new(cell));
            }
        } else if let Some(done) = path.pop() {
            open.set_floor(done.cell, true);
            trace.leave(done.cell);
        }
        let Some(last) = path.last_mut() else {
            return Ok(fewest);
        };
        entering = last.next_cell(open);
    }
}

/// Takes cells in order of their distance. The first way to a cell is a shortest one, so no cell
/// is ever freed.
pub(super) fn breadth_first(
    open: &mut Grid,
    from: Cell,
    to: Cell,
    trace: &mut Trace,
) -> Result<Option<u64>, OverBudget> {
    let mut queue = VecDeque::from([(from, 0)]);
    open.set_floor(from, false);
    trace.enqueue(from)?;
    while let Some((cell, steps)) = queue.pop_front() {
        trace.dequeue(cell);
        if cell == to {
            trace.arrive(to);
            return Ok(Some(steps));
        }
        for direction in Direction::ALL {
            if let Some(next) = open.step(cell, direction) {
                open.set_floor(next, false);
                trace.enqueue(next)?;
                queue.push_back((next, steps + 1));
            }
        }
    }
    Ok(None)
}

/// The steps through `places` in order, one leg after the other.
pub(super) fn through(
    grid: &Grid,
    places: &[Cell],
    search: Search,
    trace: &mut Trace,
) -> Result<Option<u64>, OverBudget> {
    let mut total = 0;
    for leg in places.windows(2) {
        trace.begin_leg(leg[0]);
        let Some(steps) = search(&mut grid.clone(), leg[0], leg[1], trace)? else {
            return Ok(None);
        };
        total += steps;
    }
    Ok(Some(total))
}
