//! Wrong solutions to the exact-time problem.

use super::Attempt;
use crate::judge::Judgement;
use crate::route::Router;
use crate::{Cell, Direction, Grid};

/// A model gives up on a case after this many moves.
const MOST_MOVES: u32 = 200_000;

/// The answer of a solution that looks only at how many steps T is above the shortest path.
pub(super) fn by_spare_steps(attempt: &Attempt, accepts: fn(u64) -> bool) -> Option<Judgement> {
    let parts = &attempt.parts;
    let shortest = Router::new(&parts.grid).distance(parts.start, parts.exit()?);
    let spare = shortest.and_then(|shortest| attempt.steps().checked_sub(shortest));
    Some(attempt.existence(spare.is_some_and(accepts)))
}

/// The cells are read into M rows of N.
pub(super) fn read_into_swapped_shape(mut attempt: Attempt) -> Option<Judgement> {
    let parts = &mut attempt.parts;
    let (rows, columns) = (parts.grid.rows(), parts.grid.columns());
    let rewrapped = |cell: Cell, old_width: usize, new_width: usize| {
        let index = cell.row * old_width + cell.column;
        Cell::new(index / new_width, index % new_width)
    };
    let is_floor = |cell| parts.grid.is_floor(rewrapped(cell, rows, columns));
    parts.grid = Grid::from_fn(columns, rows, is_floor).ok()?;
    for place in parts
        .marks
        .iter_mut()
        .map(|(cell, _)| cell)
        .chain([&mut parts.start])
    {
        *place = rewrapped(*place, columns, rows);
    }
    attempt.solved()
}

/// The test for the edge has rows and columns the wrong way round. A YES within the part that it
/// allows stands; what else happens depends on what lies outside the array.
pub(super) fn with_swapped_edge_test(mut attempt: Attempt) -> Option<Judgement> {
    let parts = &mut attempt.parts;
    let is_square = parts.grid.rows() == parts.grid.columns();
    let side = parts.grid.rows().min(parts.grid.columns());
    for cell in parts.grid.cells() {
        if cell != parts.start && cell.row.max(cell.column) >= side {
            parts.grid.set_floor(cell, false);
        }
    }
    if !parts.grid.is_floor(parts.exit()?) {
        return Some(attempt.existence(false));
    }
    attempt
        .solved()
        .filter(|answer| answer.is_found() || is_square)
}

/// The answer if a path may step onto the start again: once if it is marked then, or else freely.
pub(super) fn with_returns_to_start(attempt: Attempt, form: usize) -> Option<Judgement> {
    let (start, door, steps) = (attempt.parts.start, attempt.parts.exit()?, attempt.steps());
    let mut search = Returning {
        open: attempt.parts.grid.clone(),
        start,
        door,
        moves_left: MOST_MOVES,
    };
    let exists =
        start.manhattan(door) % 2 == steps % 2 && search.extend(start, steps, [1, 4][form]).ok()?;
    Some(attempt.existence(exists))
}

struct Returning {
    open: Grid,
    start: Cell,
    door: Cell,
    moves_left: u32,
}

struct OutOfMoves;

impl Returning {
    fn extend(&mut self, cell: Cell, steps_left: u64, returns: u32) -> Result<bool, OutOfMoves> {
        self.moves_left = self.moves_left.checked_sub(1).ok_or(OutOfMoves)?;
        if cell == self.door || cell.manhattan(self.door) > steps_left {
            return Ok(cell == self.door && steps_left == 0);
        }
        let is_start = cell == self.start;
        self.open.set_floor(cell, is_start && returns > 0);
        let returns = returns.saturating_sub(u32::from(is_start));
        for direction in Direction::ALL {
            if let Some(next) = self.open.step(cell, direction)
                && self.extend(next, steps_left - 1, returns)?
            {
                return Ok(true);
            }
        }
        self.open.set_floor(cell, true);
        Ok(false)
    }
}
