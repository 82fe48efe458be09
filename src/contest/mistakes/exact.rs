//! Wrong solutions to the exact-time problem.

use crate::contest::judge::{Judgement, expected_line};
use crate::contest::parts::Parts;
use crate::route::Router;
use crate::{Cell, Direction, Grid};

/// A model gives up on a case after this many moves.
const MOST_MOVES: u32 = 200_000;

/// The answer of a solution that looks only at how many steps T is above the shortest path.
pub(super) fn by_spare_steps(case: &Parts, accepts: fn(u64) -> bool) -> Option<Judgement> {
    let shortest = Router::new(&case.grid).distance(case.start, case.exit);
    let spare = shortest.and_then(|shortest| case.steps().checked_sub(shortest));
    Some(Judgement::of_existence(spare.is_some_and(accepts)))
}

/// The cells are read into M rows of N.
pub(super) fn read_into_swapped_shape(mut case: Parts) -> Option<Judgement> {
    let rows = case.grid.rows();
    let columns = case.grid.columns();
    let rewrapped = |cell: Cell, old_width: usize, new_width: usize| {
        let index = cell.row * old_width + cell.column;
        Cell::new(index / new_width, index % new_width)
    };
    case.grid = Grid::from_fn(columns, rows, |cell| {
        case.grid.is_floor(rewrapped(cell, rows, columns))
    })
    .ok()?;
    expected_line(
        &case
            .with_places_moved(|cell| rewrapped(cell, columns, rows))
            .into_case()?,
    )
    .ok()
}

/// The test for the edge has rows and columns the wrong way round. A YES within the part that it
/// allows stands; what else happens depends on what lies outside the array.
pub(super) fn with_swapped_edge_test(mut case: Parts) -> Option<Judgement> {
    let is_square = case.grid.rows() == case.grid.columns();
    let side = case.grid.rows().min(case.grid.columns());
    for cell in case
        .grid
        .cells()
        .filter(|&cell| cell != case.start && cell.row.max(cell.column) >= side)
    {
        case.grid.set_floor(cell, false);
    }
    let Some(cropped) = case.into_case() else {
        return Some(Judgement::No);
    };
    expected_line(&cropped)
        .ok()
        .filter(|answer| *answer == Judgement::Yes || is_square)
}

/// The answer if a path may step onto the start again, up to `returns` times.
pub(super) fn with_returns_to_start(case: Parts, returns: u32) -> Option<Judgement> {
    let steps = case.steps();
    if case.start.manhattan(case.exit) % 2 != steps % 2 {
        return Some(Judgement::No);
    }
    let mut search = Returning {
        open: case.grid,
        start: case.start,
        door: case.exit,
        moves_left: MOST_MOVES,
    };
    search
        .extend(case.start, steps, returns)
        .ok()
        .map(Judgement::of_existence)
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
