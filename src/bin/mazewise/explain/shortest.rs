//! The textbook ways to find the fewest steps from one cell to another.

use std::collections::VecDeque;

use mazewise::{Cell, Direction, Grid};

use super::trace::{GaveUp, Trace};

/// The fewest steps, or `None` if there is no way. `open` loses the cells that are taken.
pub(super) type Search =
    fn(open: &mut Grid, from: Cell, to: Cell, &mut Trace) -> Result<Option<u64>, GaveUp>;

/// Tries every path, and keeps the shortest. A cell is freed on the way back, so it is entered
/// again by each path that leads to it.
pub(super) fn backtracking(
    open: &mut Grid,
    from: Cell,
    to: Cell,
    trace: &mut Trace,
) -> Result<Option<u64>, GaveUp> {
    trace.enter(from)?;
    let mut fewest = None;
    if from == to {
        trace.arrive(to);
        fewest = Some(0);
    } else {
        open.set_floor(from, false);
        for direction in Direction::ALL {
            if let Some(next) = open.step(from, direction)
                && let Some(rest) = backtracking(open, next, to, trace)?
                && fewest.is_none_or(|fewest| 1 + rest < fewest)
            {
                fewest = Some(1 + rest);
            }
        }
        open.set_floor(from, true);
    }
    trace.leave(from);
    Ok(fewest)
}

/// Takes cells in order of their distance. The first way to a cell is a shortest one, so no cell
/// is ever freed.
pub(super) fn breadth_first(
    open: &mut Grid,
    from: Cell,
    to: Cell,
    trace: &mut Trace,
) -> Result<Option<u64>, GaveUp> {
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
) -> Result<Option<u64>, GaveUp> {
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
