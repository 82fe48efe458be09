//! The floor plans.

use std::ops::Range;

use super::corridors::{self, Carving};
use crate::random::Random;
use crate::{Cell, Direction, Grid, MazeError};

/// Besides a tree of doorways, one in so many of the other walls between rooms has one.
const EXTRA_DOORWAY_ODDS: usize = 6;
/// A smaller grid of corridors has no border.
const LEAST_SIDE_WITH_BORDER: usize = 7;
/// The sides of a room. The last of a row or a column also takes what is left over.
const LEAST_ROOM_SIDE: usize = 3;
const MOST_ROOM_SIDE: usize = 7;

/// A way to lay out walls.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Kind {
    /// Each cell is a wall with this chance in a hundred.
    RandomWalls(u8),
    /// Rectangular rooms joined by doorways, of which there are few enough to need detours.
    Rooms,
    /// Corridors with exactly one way between any two cells.
    Perfect,
    /// Corridors with loops.
    Loops,
    /// As [`Self::Perfect`], with every such maze equally likely. Its dead ends are many and short.
    Uniform,
}

impl Kind {
    /// `None` unless it is of corridors.
    pub(super) fn growth(self) -> Option<Carving> {
        match self {
            Self::Perfect => Some(Carving::Winding),
            Self::Loops => Some(Carving::WindingWithLoops),
            Self::Uniform => Some(Carving::Uniform),
            Self::RandomWalls(_) | Self::Rooms => None,
        }
    }
}

/// A grid of one kind.
///
/// ```
/// use mazewise::generate::{self, Kind};
///
/// let grid = generate::grid(Kind::Perfect, 21, 21, 7)?;
/// assert_eq!(grid, generate::grid(Kind::Perfect, 21, 21, 7)?);
/// # Ok::<(), mazewise::MazeError>(())
/// ```
///
/// # Errors
///
/// If the size is not one that a [`Grid`] can have.
pub fn grid(kind: Kind, rows: usize, columns: usize, seed: u64) -> Result<Grid, MazeError> {
    Grid::check_size(rows as u64, columns as u64)?;
    Ok(lay_out(kind, rows, columns, &mut Random::new(seed)))
}

/// The size must be one that a [`Grid`] can have.
pub(crate) fn lay_out(kind: Kind, rows: usize, columns: usize, random: &mut Random) -> Grid {
    let mut grid = Grid::solid(rows, columns);
    match (kind, kind.growth()) {
        (_, Some(growth)) => {
            let border = usize::from(rows.min(columns) >= LEAST_SIDE_WITH_BORDER);
            corridors::dig(&mut grid, border, growth, random);
        }
        (Kind::RandomWalls(percent), _) => {
            for cell in grid.cells() {
                grid.set_floor(cell, random.below(100) >= usize::from(percent));
            }
        }
        _ => rooms(&mut grid, random),
    }
    grid
}

/// Rooms of uneven sizes, joined as those of a small maze of corridors are, and a little more.
fn rooms(grid: &mut Grid, random: &mut Random) {
    let bands = room_spans(grid.rows(), random);
    let stacks = room_spans(grid.columns(), random);
    let mut plan = Grid::solid(2 * bands.len() - 1, 2 * stacks.len() - 1);
    corridors::dig(&mut plan, 0, Carving::Winding, random);
    for (band, rows) in bands.iter().enumerate() {
        for (stack, columns) in stacks.iter().enumerate() {
            for row in rows.clone() {
                for column in columns.clone() {
                    grid.set_floor(Cell::new(row, column), true);
                }
            }
            let row = random.between(rows.start, rows.end - 1);
            let column = random.between(columns.start, columns.end - 1);
            for (way, doorway) in [
                (Direction::Right, Cell::new(row, columns.end)),
                (Direction::Down, Cell::new(rows.end, column)),
            ] {
                let is_planned = plan.is_floor(Cell::new(2 * band, 2 * stack).neighbour(way));
                grid.set_floor(doorway, is_planned || random.one_in(EXTRA_DOORWAY_ODDS));
            }
        }
    }
}

/// Where the rooms lie along a side of `length` cells, with a wall between each two.
fn room_spans(length: usize, random: &mut Random) -> Vec<Range<usize>> {
    let mut spans = Vec::new();
    let mut first = 0;
    while first < length {
        let mut end = first + random.between(LEAST_ROOM_SIDE, MOST_ROOM_SIDE);
        if end + LEAST_ROOM_SIDE > length {
            end = length;
        }
        spans.push(first..end);
        first = end + 1;
    }
    spans
}
