//! Mazes of corridors: a tree over *rooms*, which stand on every other row and column.

use std::ops::Range;

use crate::random::Random;
use crate::{Cell, Direction, Grid};

/// With loops, one in so many of the walls between rooms is opened.
const LOOP_ODDS: usize = 7;

/// How the tree is grown.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Carving {
    /// Depth first, which makes long winding corridors.
    Winding,
    /// The same, and then some more walls are opened.
    WindingWithLoops,
    /// Every tree is equally likely.
    Uniform,
}

/// The rows and columns that rooms may lie in.
struct CorridorLattice {
    rows: Range<usize>,
    columns: Range<usize>,
}

impl CorridorLattice {
    fn first(&self) -> Cell {
        Cell::new(self.rows.start, self.columns.start)
    }

    fn rooms(&self) -> impl Iterator<Item = Cell> + use<> {
        let columns = self.columns.clone().step_by(2);
        let row = move |row| columns.clone().map(move |column| Cell::new(row, column));
        self.rows.clone().step_by(2).flat_map(row)
    }

    fn beside(&self, room: Cell, way: Direction) -> Option<Cell> {
        let far = room.neighbour(way).neighbour(way);
        (self.rows.contains(&far.row) && self.columns.contains(&far.column)).then_some(far)
    }
}

/// Digs corridors into a solid `grid`, inside a `border` of 0 or 1 cells.
pub(super) fn dig(grid: &mut Grid, border: usize, growth: Carving, random: &mut Random) {
    let lattice = CorridorLattice {
        rows: border..grid.rows() - border,
        columns: border..grid.columns() - border,
    };
    grid.set_floor(lattice.first(), true);
    match growth {
        Carving::Uniform => by_erased_walks(grid, &lattice, random),
        _ => depth_first(grid, &lattice, random),
    }
    if growth == Carving::WindingWithLoops {
        for room in lattice.rooms() {
            for way in [Direction::Right, Direction::Down] {
                if lattice.beside(room, way).is_some() && random.one_in(LOOP_ODDS) {
                    grid.set_floor(room.neighbour(way), true);
                }
            }
        }
    }
    fill_spare_lines(grid, &lattice, random);
}

fn depth_first(grid: &mut Grid, lattice: &CorridorLattice, random: &mut Random) {
    let mut room = lattice.first();
    let mut trail = Vec::new();
    loop {
        let mut ways = Direction::ALL;
        random.shuffle(&mut ways);
        let onward = ways.into_iter().find_map(|way| {
            let far = lattice.beside(room, way)?;
            (!grid.is_floor(far)).then_some((way, far))
        });
        if let Some((way, far)) = onward {
            grid.set_floor(room.neighbour(way), true);
            grid.set_floor(far, true);
            trail.push(way);
            room = far;
        } else if let Some(way) = trail.pop() {
            room = room.neighbour(way.opposite()).neighbour(way.opposite());
        } else {
            break;
        }
    }
}

/// From each room, a random walk goes on until it meets the tree, and joins it without its loops
/// (D. Wilson, 1996). Each room remembers only the way that it was last left, which erases them.
fn by_erased_walks(grid: &mut Grid, lattice: &CorridorLattice, random: &mut Random) {
    let across = grid.columns().div_ceil(2);
    let index = |room: Cell| room.row / 2 * across + room.column / 2;
    let mut left_by = vec![Direction::Up; grid.rows().div_ceil(2) * across];
    for first in lattice.rooms() {
        let mut room = first;
        while !grid.is_floor(room) {
            let way = random.pick(&Direction::ALL);
            left_by[index(room)] = way;
            room = lattice.beside(room, way).unwrap_or(room);
        }
        room = first;
        while !grid.is_floor(room) {
            let way = left_by[index(room)];
            grid.set_floor(room, true);
            grid.set_floor(room.neighbour(way), true);
            room = room.neighbour(way).neighbour(way);
        }
    }
}

/// An even side has a line to spare, which would double a wall. The last rooms stretch into it, and
/// the passages between them lie in either half.
fn fill_spare_lines(grid: &mut Grid, lattice: &CorridorLattice, random: &mut Random) {
    for (outward, along, lines) in [
        (Direction::Down, Direction::Right, &lattice.rows),
        (Direction::Right, Direction::Down, &lattice.columns),
    ] {
        if lines.len() % 2 == 1 {
            continue;
        }
        for room in lattice
            .rooms()
            .filter(|&room| lattice.beside(room, outward).is_none())
        {
            grid.set_floor(room.neighbour(outward), true);
            let passage = room.neighbour(along);
            if lattice.beside(room, along).is_some() && grid.is_floor(passage) && random.one_in(2) {
                grid.set_floor(passage, false);
                grid.set_floor(passage.neighbour(outward), true);
            }
        }
    }
}

/// Corridors with walls between their cells. `None` if a [`Grid`] cannot be twice as large each way.
pub(super) fn with_thin_walls(
    rows: usize,
    columns: usize,
    growth: Carving,
    random: &mut Random,
) -> Option<Grid> {
    Grid::check_size(2 * rows as u64 - 1, 2 * columns as u64 - 1).ok()?;
    let mut blocks = Grid::solid(2 * rows - 1, 2 * columns - 1);
    dig(&mut blocks, 0, growth, random);
    let mut grid = Grid::from_fn(rows, columns, |_| true).ok()?;
    for cell in grid.cells() {
        let room = Cell::new(2 * cell.row, 2 * cell.column);
        for side in [Direction::Right, Direction::Down] {
            if grid.contains(cell.neighbour(side)) && !blocks.is_floor(room.neighbour(side)) {
                grid.add_thin_wall(cell, side);
            }
        }
    }
    Some(grid)
}
