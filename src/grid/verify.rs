//! Replays a path against the rules. Every path that a solver hands out has passed here, and
//! nothing here is shared with a solver.
//!
//! ```
//! use mazewise::Direction::{Down, Right};
//! use mazewise::{Cell, Grid, Mark, Maze, Path, verify};
//!
//! let maze = Maze::new(Grid::from_fn(2, 2, |_| true)?, Cell::new(0, 0))?.with(Cell::new(1, 1), Mark::Exit)?;
//! assert!(verify::self_avoiding(&maze, &Path::new(maze.start(), vec![Down, Right])).is_ok());
//! assert!(verify::self_avoiding(&maze, &Path::new(maze.start(), vec![Down, Down])).is_err());
//! # Ok::<(), mazewise::MazeError>(())
//! ```

use std::collections::{BTreeMap, BTreeSet};

use super::{Cell, Grid, Mark, Maze, Path};

/// What a route must do besides reaching an exit. The default is: the stops in order, every
/// [`Mark::ExitKey`], then an exit; or every kind of key, if the maze has no exit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Rules {
    pub(crate) any_order: bool,
    pub(crate) round_trip: bool,
    pub(crate) all_keys: bool,
}

impl Rules {
    /// Whether the stops may be visited in any order.
    #[must_use]
    pub fn any_order(self, any_order: bool) -> Self {
        Self { any_order, ..self }
    }

    /// Whether the route returns to the start after all else, the exit included.
    #[must_use]
    pub fn round_trip(self, round_trip: bool) -> Self {
        Self { round_trip, ..self }
    }

    /// Whether every kind of key must be collected even though there is an exit.
    #[must_use]
    pub fn all_keys(self, all_keys: bool) -> Self {
        Self { all_keys, ..self }
    }
}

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
}

/// Calls `visit` on each cell of a path that keeps to the floor, and returns the last.
fn replay(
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
    for &direction in path.moves() {
        cell = grid
            .step(cell, direction)
            .ok_or(Violation::HitsWall(cell))?;
        visit(cell)?;
    }
    Ok(cell)
}

/// Checks that `path` leads over the floor from `from` to `to`.
///
/// # Errors
///
/// The first rule broken.
pub fn leg(grid: &Grid, from: Cell, to: Cell, path: &Path) -> Result<(), Violation> {
    let end = replay(grid, from, path, |_| Ok(()))?;
    if end == to {
        Ok(())
    } else {
        Err(Violation::WrongEnd(end))
    }
}

/// Checks that `path` leads from the start to an exit and enters no cell twice.
///
/// # Errors
///
/// The first rule broken.
pub fn self_avoiding(maze: &Maze, path: &Path) -> Result<(), Violation> {
    let grid = maze.grid();
    // Contest mazes come by the million, and their cells fit a word on the stack.
    let (mut small, mut large) = ([0_u64], Vec::new());
    let entered: &mut [u64] = match (grid.rows() * grid.columns()).div_ceil(64) {
        1 => &mut small,
        words => {
            large.resize(words, 0);
            &mut large
        }
    };
    let end = replay(grid, maze.start(), path, |cell| {
        let index = cell.row * grid.columns() + cell.column;
        let (word, bit) = (&mut entered[index / 64], 1 << (index % 64));
        *word ^= bit;
        if *word & bit == 0 {
            Err(Violation::Revisits(cell))
        } else {
            Ok(())
        }
    })?;
    if maze.exits().any(|exit| exit == end) {
        Ok(())
    } else {
        Err(Violation::WrongEnd(end))
    }
}

/// Checks that `path` opens doors only with their keys and does all that `rules` ask.
///
/// # Errors
///
/// The first rule broken.
pub fn route(maze: &Maze, rules: Rules, path: &Path) -> Result<(), Violation> {
    let mut marks: BTreeMap<Cell, Vec<Mark>> = BTreeMap::new();
    for (cell, mark) in maze.marks() {
        marks.entry(cell).or_default().push(mark);
    }
    let has_exit = maze.exits().next().is_some();
    let mut in_turn = maze
        .cells_marked(Mark::Stop)
        .filter(|_| !rules.any_order)
        .peekable();
    let mut places: BTreeSet<Cell> = maze
        .cells_marked(Mark::ExitKey)
        .chain(maze.cells_marked(Mark::Stop).filter(|_| rules.any_order))
        .collect();
    let mut wanted_keys: BTreeMap<Mark, Cell> = maze
        .marks()
        .filter(|(_, mark)| matches!(mark, Mark::Key(_)) && (rules.all_keys || !has_exit))
        .map(|(cell, mark)| (mark, cell))
        .collect();
    let mut held = BTreeSet::new();
    let mut left_by = BTreeSet::new();

    let end = replay(maze.grid(), maze.start(), path, |cell| {
        let Some(here) = marks.get(&cell) else {
            return Ok(());
        };
        if cell != maze.start()
            && here.iter().any(
                |mark| matches!(mark, Mark::Door(letter) if !held.contains(&Mark::Key(*letter))),
            )
        {
            return Err(Violation::LockedDoor(cell));
        }
        held.extend(here.iter().copied());
        wanted_keys.retain(|key, _| !held.contains(key));
        places.remove(&cell);
        while in_turn.next_if_eq(&cell).is_some() {}
        if here.contains(&Mark::Exit)
            && wanted_keys.is_empty()
            && places.is_empty()
            && in_turn.peek().is_none()
        {
            left_by.insert(cell);
        }
        Ok(())
    })?;

    if let Some(cell) = in_turn
        .chain(places)
        .chain(wanted_keys.into_values())
        .next()
    {
        return Err(Violation::Misses(cell));
    }
    let ends_well = match rules.round_trip {
        true => end == maze.start() && (!has_exit || !left_by.is_empty()),
        false => !has_exit || left_by.contains(&end),
    };
    if ends_well {
        Ok(())
    } else {
        Err(Violation::WrongEnd(end))
    }
}
