//! The floor plans.

use std::ops::Range;

use crate::random::Random;
use crate::{Cell, Direction, Grid, MazeError};

/// In [`Kind::Loops`], one in so many of the walls between corridors is opened.
const LOOP_ODDS: usize = 7;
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
    /// Rectangular rooms joined by doorways.
    Rooms,
    /// Corridors with exactly one way between any two cells.
    Perfect,
    /// Corridors with loops.
    Loops,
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
    match kind {
        Kind::RandomWalls(percent) => {
            for cell in grid.cells() {
                grid.set_floor(cell, random.below(100) >= usize::from(percent));
            }
        }
        Kind::Rooms => rooms(&mut grid, random),
        Kind::Perfect => corridors(&mut grid, random, None),
        Kind::Loops => corridors(&mut grid, random, Some(LOOP_ODDS)),
    }
    grid
}

/// A depth-first maze on every other row and column, inside a border if there is room for one.
/// Each wall left between two corridors then opens with the odds of one in `loop_odds`.
fn corridors(grid: &mut Grid, random: &mut Random, loop_odds: Option<usize>) {
    let border = usize::from(grid.rows().min(grid.columns()) >= LEAST_SIDE_WITH_BORDER);
    let rows = border..grid.rows() - border;
    let columns = border..grid.columns() - border;
    let two_on = |cell: Cell, direction| {
        Some(cell.neighbour(direction).neighbour(direction))
            .filter(|far| rows.contains(&far.row) && columns.contains(&far.column))
    };
    let mut cell = Cell::new(border, border);
    let mut trail = Vec::new();
    grid.set_floor(cell, true);
    loop {
        let mut ways = Direction::ALL;
        random.shuffle(&mut ways);
        let onward = ways.into_iter().find_map(|way| {
            let far = two_on(cell, way)?;
            (!grid.is_floor(far)).then_some((way, far))
        });
        if let Some((way, far)) = onward {
            grid.set_floor(cell.neighbour(way), true);
            grid.set_floor(far, true);
            trail.push(way);
            cell = far;
        } else if let Some(way) = trail.pop() {
            cell = cell.neighbour(way.opposite()).neighbour(way.opposite());
        } else {
            break;
        }
    }
    let Some(odds) = loop_odds else { return };
    for row in rows.clone().step_by(2) {
        for column in columns.clone().step_by(2) {
            let cell = Cell::new(row, column);
            for way in [Direction::Right, Direction::Down] {
                if two_on(cell, way).is_some() && random.one_in(odds) {
                    grid.set_floor(cell.neighbour(way), true);
                }
            }
        }
    }
}

/// Rooms of uneven sizes, with one doorway or two in each wall between neighbours.
fn rooms(grid: &mut Grid, random: &mut Random) {
    let bands = room_spans(grid.rows(), random);
    let stacks = room_spans(grid.columns(), random);
    for rows in &bands {
        for columns in &stacks {
            for row in rows.clone() {
                for column in columns.clone() {
                    grid.set_floor(Cell::new(row, column), true);
                }
            }
            let doorways = if random.one_in(3) { 2 } else { 1 };
            for _ in 0..doorways {
                let row = random.between(rows.start, rows.end - 1);
                grid.set_floor(Cell::new(row, columns.end), true);
                let column = random.between(columns.start, columns.end - 1);
                grid.set_floor(Cell::new(rows.end, column), true);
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
