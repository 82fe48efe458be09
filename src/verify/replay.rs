//! Stepping through a grid, by the verifier's own reckoning.

use crate::model::{Cell, Direction, Grid, Path};

/// The fewest steps of a loop: there and back again is none.
const SHORTEST_LOOP: u64 = 4;

/// The first rule that a path breaks.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Violation {
    /// The path begins at this cell, which is not the start.
    #[error("the path begins at {0}, which is not the start")]
    WrongStart(Cell),
    /// The move from this cell runs into a wall.
    #[error("the move from {0} runs into a wall")]
    HitsWall(Cell),
    /// The rules have no move from the one cell to the other.
    #[error("no move leads from {0} to {1}")]
    NoSuchMove(Cell, Cell),
    /// This cell is entered a second time.
    #[error("{0} is entered twice")]
    Revisits(Cell),
    /// The door at this cell is entered without its key.
    #[error("the door at {0} is entered without its key")]
    LockedDoor(Cell),
    /// The key or stop at this cell is never reached, or not in its turn.
    #[error("the key or stop at {0} is missed")]
    Misses(Cell),
    /// The path ends at this cell, and should not.
    #[error("the path ends at {0}, and should not")]
    WrongEnd(Cell),
    /// The arrow at this cell is left another way than it points.
    #[error("the move from {0} goes against its arrow")]
    AgainstArrow(Cell),
    /// The moves do not cost what the path says.
    #[error("the moves do not cost what is claimed")]
    WrongCost,
    /// This cell must be covered, and is not.
    #[error("{0} is left out")]
    LeavesOut(Cell),
    /// The number at this cell is reached too early or too late.
    #[error("the number at {0} is reached out of turn")]
    OutOfTurn(Cell),
}

impl Violation {
    /// A name for programs, such as `locked-door`, which stays the same in later versions.
    pub fn kind(&self) -> &'static str {
        match self {
            Self::WrongStart(_) => "wrong-start",
            Self::HitsWall(_) => "hits-wall",
            Self::NoSuchMove(..) => "no-such-move",
            Self::Revisits(_) => "revisits",
            Self::LockedDoor(_) => "locked-door",
            Self::Misses(_) => "misses",
            Self::WrongEnd(_) => "wrong-end",
            Self::AgainstArrow(_) => "against-arrow",
            Self::WrongCost => "wrong-cost",
            Self::LeavesOut(_) => "leaves-out",
            Self::OutOfTurn(_) => "out-of-turn",
        }
    }
}

/// Calls `visit` on each cell of a path that keeps to the floor by plain steps, and returns the last.
pub(super) fn replay(
    grid: &Grid,
    start: Cell,
    path: &Path,
    mut visit: impl FnMut(Cell) -> Result<(), Violation>,
) -> Result<Cell, Violation> {
    let mut cell = path.start();
    if cell != start || !grid.is_floor(cell) {
        return Err(Violation::WrongStart(cell));
    }
    visit(cell)?;
    for next in path.moves() {
        let to = next.direction().and_then(|way| step(grid, cell, way));
        cell = to.ok_or(Violation::HitsWall(cell))?;
        visit(cell)?;
    }
    Ok(cell)
}

/// Checks that `path` is a loop from `start`, and returns it without the move that closes it.
pub(super) fn opened_loop(grid: &Grid, start: Cell, path: &Path) -> Result<Path, Violation> {
    let end = replay(grid, start, path, |_| Ok(()))?;
    if end != start || path.steps() < SHORTEST_LOOP {
        return Err(Violation::WrongEnd(end));
    }
    let all_but_last = path.directions().take(path.moves().len() - 1);
    Ok(Path::new(start, all_but_last.collect()))
}

/// Where one move leads. The solvers have `Grid::step` and `Cell::neighbour` for this; a mistake
/// in those must not be repeated here, so this asks the grid only what it stores.
#[inline(always)]
pub(super) fn step(grid: &Grid, from: Cell, direction: Direction) -> Option<Cell> {
    // A move off the top or the left wraps round, to a cell that no grid contains.
    let mut to = from;
    match direction {
        Direction::Up => to.row = to.row.wrapping_sub(1),
        Direction::Down => to.row += 1,
        Direction::Left => to.column = to.column.wrapping_sub(1),
        Direction::Right => to.column += 1,
    }
    if !grid.is_floor(to) {
        return None;
    }
    let is_fenced = grid.has_thin_walls()
        && match direction {
            Direction::Up => grid.has_thin_wall_below(to),
            Direction::Down => grid.has_thin_wall_below(from),
            Direction::Left => grid.has_thin_wall_right_of(to),
            Direction::Right => grid.has_thin_wall_right_of(from),
        };
    (!is_fenced).then_some(to)
}
