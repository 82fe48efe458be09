//! The textbook ways to find the fewest steps from one cell to another.

use std::collections::VecDeque;

use super::trace::{OverBudget, Trace};
use crate::{Cell, Direction, Grid, Path};

/// A shortest path, or `None` if there is no way. `open` loses the cells that are taken.
pub(super) type Search =
    fn(open: &mut Grid, from: Cell, to: Cell, &mut Trace) -> Result<Option<Path>, OverBudget>;

/// A cell of the path being tried, and how many of the moves from it have been tried.
pub(super) struct TriedCell {
    pub(super) cell: Cell,
    tried: usize,
}

impl TriedCell {
    pub(super) fn new(cell: Cell) -> Self {
        Self { cell, tried: 0 }
    }

    pub(super) fn next_cell(&mut self, open: &Grid) -> Option<Cell> {
        while let Some(&direction) = Direction::ALL.get(self.tried) {
            self.tried += 1;
            if let Some(next) = open.step(self.cell, direction) {
                return Some(next);
            }
        }
        None
    }
}

/// The path from `start` that makes the latest move of each frame.
pub(super) fn path_of(start: Cell, frames: &[TriedCell]) -> Path {
    let moves = frames.iter().map(|frame| Direction::ALL[frame.tried - 1]);
    Path::new(start, moves.collect())
}

/// Tries every path, and keeps the shortest. A cell is freed on the way back, so it is entered
/// again by each path that leads to it.
pub(super) fn backtracking(
    open: &mut Grid,
    from: Cell,
    to: Cell,
    trace: &mut Trace,
) -> Result<Option<Path>, OverBudget> {
    let mut path: Vec<TriedCell> = Vec::new();
    let mut best: Option<Path> = None;
    let mut entering = Some(from);
    loop {
        if let Some(cell) = entering {
            trace.enter(cell)?;
            if cell == to {
                let steps = path.len() as u64;
                if best.as_ref().is_none_or(|best| steps < best.steps()) {
                    best = Some(path_of(from, &path));
                }
                trace.arrive(to);
                trace.leave(to);
            } else {
                open.set_floor(cell, false);
                path.push(TriedCell::new(cell));
            }
        } else if let Some(done) = path.pop() {
            open.set_floor(done.cell, true);
            trace.leave(done.cell);
        }
        let Some(last) = path.last_mut() else {
            return Ok(best);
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
) -> Result<Option<Path>, OverBudget> {
    let mut links: Vec<FirstMove> = Vec::new();
    let mut queue = VecDeque::from([(from, None)]);
    open.set_floor(from, false);
    trace.enqueue(from)?;
    while let Some((cell, link)) = queue.pop_front() {
        trace.dequeue(cell);
        if cell == to {
            trace.arrive(to);
            return Ok(Some(Path::new(from, moves_up_to(link, &links))));
        }
        for direction in Direction::ALL {
            if let Some(next) = open.step(cell, direction) {
                open.set_floor(next, false);
                trace.enqueue(next)?;
                queue.push_back((next, Some(links.len() as u32)));
                links.push(FirstMove {
                    direction,
                    previous: link,
                });
            }
        }
    }
    Ok(None)
}

/// The move that first reached a cell.
struct FirstMove {
    direction: Direction,
    /// The index of the move before it. The budget of visits keeps it within 32 bits.
    previous: Option<u32>,
}

fn moves_up_to(mut last: Option<u32>, links: &[FirstMove]) -> Vec<Direction> {
    let mut moves = Vec::new();
    while let Some(index) = last {
        let link = &links[index as usize];
        moves.push(link.direction);
        last = link.previous;
    }
    moves.reverse();
    moves
}

/// The route through `places` in order, one leg after the other.
pub(super) fn through(
    grid: &Grid,
    places: &[Cell],
    search: Search,
    trace: &mut Trace,
) -> Result<Option<Path>, OverBudget> {
    let mut moves = Vec::new();
    for leg in places.windows(2) {
        trace.begin_leg(leg[0]);
        let Some(path) = search(&mut grid.clone(), leg[0], leg[1], trace)? else {
            return Ok(None);
        };
        moves.extend(path.directions());
    }
    Ok(Some(Path::new(places[0], moves)))
}
