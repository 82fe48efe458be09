//! The floor plans.

use crate::random::Random;
use crate::{Cell, Direction, Grid, MazeError};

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
        Kind::RandomWalls(percent) => grid
            .cells()
            .for_each(|cell| grid.set_floor(cell, random.below(100) >= usize::from(percent))),
        Kind::Rooms => rooms(&mut grid, random),
        Kind::Perfect => corridors(&mut grid, random, None),
        Kind::Loops => corridors(&mut grid, random, Some(7)),
    }
    grid
}

/// A depth-first maze on every other row and column, inside a border if there is room for one.
/// Each wall left between two corridors then opens with the odds of one in `loop_odds`.
fn corridors(grid: &mut Grid, random: &mut Random, loop_odds: Option<usize>) {
    let border = usize::from(grid.rows().min(grid.columns()) >= 7);
    let (rows, columns) = (
        border..grid.rows() - border,
        border..grid.columns() - border,
    );
    let two_on = |cell: Cell, direction| {
        Some(cell.neighbour(direction).neighbour(direction))
            .filter(|far| rows.contains(&far.row) && columns.contains(&far.column))
    };
    let (mut cell, mut trail) = (Cell::new(border, border), Vec::new());
    grid.set_floor(cell, true);
    loop {
        let mut ways = Direction::ALL;
        random.shuffle(&mut ways);
        if let Some((way, far)) = ways.into_iter().find_map(|way| {
            two_on(cell, way)
                .filter(|&far| !grid.is_floor(far))
                .map(|far| (way, far))
        }) {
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
    for cell in rows.clone().step_by(2).flat_map(|row| {
        columns
            .clone()
            .step_by(2)
            .map(move |column| Cell::new(row, column))
    }) {
        for way in [Direction::Right, Direction::Down] {
            if two_on(cell, way).is_some() && random.one_in(odds) {
                grid.set_floor(cell.neighbour(way), true);
            }
        }
    }
}

/// Rooms of uneven sizes, with one doorway or two in each wall between neighbours.
fn rooms(grid: &mut Grid, random: &mut Random) {
    let mut spans = |length: usize| {
        let (mut spans, mut first) = (Vec::new(), 0);
        while first < length {
            let end = first + random.between(3, 7);
            let end = if end + 3 > length { length } else { end };
            spans.push(first..end);
            first = end + 1;
        }
        spans
    };
    let (bands, stacks) = (spans(grid.rows()), spans(grid.columns()));
    for (rows, columns) in bands
        .iter()
        .flat_map(|rows| stacks.iter().map(move |columns| (rows, columns)))
    {
        for row in rows.clone() {
            columns
                .clone()
                .for_each(|column| grid.set_floor(Cell::new(row, column), true));
        }
        for _ in 0..1 + usize::from(random.one_in(3)) {
            grid.set_floor(
                Cell::new(random.between(rows.start, rows.end - 1), columns.end),
                true,
            );
            grid.set_floor(
                Cell::new(rows.end, random.between(columns.start, columns.end - 1)),
                true,
            );
        }
    }
}
