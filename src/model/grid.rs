//! The grid: one bit a cell, stored in 8x8 tiles.
//!
//! A row of empty tiles lies above and below the cells, and one empty tile ends each row of
//! tiles. Every tile that holds floor thus has four neighbours, and searches need no edge cases.

use std::fmt;

use super::tile::{self, SIDE, Tile};
use super::{Cell, Direction, MazeError};

/// A rectangle of floor and wall cells. It may also have thin walls, which lie between cells.
///
/// ```
/// use mazewise::{Cell, Direction, Grid};
///
/// let grid = Grid::from_fn(3, 3, |cell| cell != Cell::new(1, 1))?;
/// assert_eq!(grid.floor_count(), 8);
/// assert_eq!(grid.step(Cell::new(0, 1), Direction::Down), None);
/// # Ok::<(), mazewise::MazeError>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Grid {
    rows: usize,
    columns: usize,
    tiles: Vec<Tile>,
    thin_walls: Option<Box<ThinWalls>>,
}

/// Each wall is stored once, with the cell to its left or above it, in tiles like the floor's.
#[derive(Clone, PartialEq, Eq, Hash)]
struct ThinWalls {
    right: Vec<Tile>,
    below: Vec<Tile>,
}

impl Grid {
    /// The most cells that a grid can have: 2<sup>30</sup>.
    pub const MAX_CELLS: u64 = 1 << 30;

    /// A grid whose floor is where `is_floor` says so. Cells are asked about in reading order.
    ///
    /// # Errors
    ///
    /// If the grid would have no cells, or more than [`Grid::MAX_CELLS`].
    pub fn from_fn(
        rows: usize,
        columns: usize,
        mut is_floor: impl FnMut(Cell) -> bool,
    ) -> Result<Self, MazeError> {
        Self::check_size(rows as u64, columns as u64)?;
        let mut grid = Self::solid(rows, columns);
        for cell in grid.cells() {
            let index = grid.tile_index(cell);
            grid.tiles[index] |= tile::bit(cell) * Tile::from(is_floor(cell));
        }
        Ok(grid)
    }

    pub(crate) fn check_size(rows: u64, columns: u64) -> Result<(), MazeError> {
        match rows.saturating_mul(columns) {
            1..=Self::MAX_CELLS => Ok(()),
            _ => Err(MazeError::Size { rows, columns }),
        }
    }

    /// A grid of nothing but wall, of a size that the caller has checked.
    pub(crate) fn solid(rows: usize, columns: usize) -> Self {
        Self::from_tiles(rows, columns, vec![0; Self::tile_count(rows, columns)])
    }

    /// A grid of at most 8x8 cells, with no floor outside them.
    #[inline]
    pub(crate) fn of_one_tile(rows: usize, columns: usize, floor: Tile) -> Self {
        Self::from_tiles(rows, columns, vec![0, 0, floor, 0, 0, 0])
    }

    pub(super) fn from_tiles(rows: usize, columns: usize, tiles: Vec<Tile>) -> Self {
        debug_assert_eq!(tiles.len(), Self::tile_count(rows, columns));
        Self {
            rows,
            columns,
            tiles,
            thin_walls: None,
        }
    }

    pub(super) fn stride_for(columns: usize) -> usize {
        columns.div_ceil(SIDE) + 1
    }

    pub(super) fn tile_count(rows: usize, columns: usize) -> usize {
        (rows.div_ceil(SIDE) + 2) * Self::stride_for(columns)
    }

    /// The height, in cells.
    pub fn rows(&self) -> usize {
        self.rows
    }

    /// The width, in cells.
    pub fn columns(&self) -> usize {
        self.columns
    }

    /// Every cell, floor or wall, in reading order.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let columns = self.columns;
        (0..self.rows).flat_map(move |row| (0..columns).map(move |column| Cell::new(row, column)))
    }

    /// Whether `cell` lies inside the grid.
    pub fn contains(&self, cell: Cell) -> bool {
        cell.row < self.rows && cell.column < self.columns
    }

    /// Whether `cell` is floor. Everything outside the grid is wall.
    #[inline]
    pub fn is_floor(&self, cell: Cell) -> bool {
        self.is_set(&self.tiles, cell)
    }

    /// How many cells are floor.
    #[inline]
    pub fn floor_count(&self) -> u64 {
        self.tiles
            .iter()
            .map(|tile| u64::from(tile.count_ones()))
            .sum()
    }

    /// Makes `cell` floor or wall. A cell outside the grid is left as it is.
    pub fn set_floor(&mut self, cell: Cell, is_floor: bool) {
        if self.contains(cell) {
            let index = self.tile_index(cell);
            self.tiles[index] =
                self.tiles[index] & !tile::bit(cell) | (tile::bit(cell) * Tile::from(is_floor));
        }
    }

    /// Makes `cell` floor, and says whether it was not. It is for a grid that records a flood.
    pub(crate) fn claim(&mut self, cell: Cell) -> bool {
        let is_new = !self.is_floor(cell);
        self.set_floor(cell, true);
        is_new
    }

    /// Puts a thin wall on one side of `cell`. The outside of the grid needs none.
    pub fn add_thin_wall(&mut self, cell: Cell, side: Direction) {
        let other = cell.neighbour(side);
        let owner = cell.min(other);
        let is_inside = self.contains(cell) && self.contains(other);
        let index = is_inside.then(|| self.tile_index(owner));
        let walls = self.thin_walls.get_or_insert_with(|| {
            Box::new(ThinWalls {
                right: vec![0; self.tiles.len()],
                below: vec![0; self.tiles.len()],
            })
        });
        if let Some(index) = index {
            match side {
                Direction::Left | Direction::Right => walls.right[index] |= tile::bit(owner),
                Direction::Up | Direction::Down => walls.below[index] |= tile::bit(owner),
            }
        }
    }

    /// The sides of `cell` that lie on the grid's border.
    pub(crate) fn outer_sides(&self, cell: Cell) -> impl Iterator<Item = Direction> {
        let sides = Direction::ALL.into_iter();
        sides.filter(move |&side| !self.contains(cell.neighbour(side)))
    }

    /// Whether this grid is one of thin walls.
    pub fn has_thin_walls(&self) -> bool {
        self.thin_walls.is_some()
    }

    /// Where one move from `cell` leads, unless a wall of either kind is in the way.
    #[inline(always)]
    pub fn step(&self, cell: Cell, direction: Direction) -> Option<Cell> {
        let next = cell.neighbour(direction);
        (self.is_floor(next) && !self.has_thin_wall(cell, direction)).then_some(next)
    }

    /// The cells that one move from `cell` leads to.
    #[inline]
    pub(crate) fn neighbours(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        Direction::ALL
            .into_iter()
            .filter_map(move |way| self.step(cell, way))
    }

    #[inline(always)]
    pub(crate) fn has_thin_wall(&self, cell: Cell, side: Direction) -> bool {
        self.has_thin_walls() && self.look_up_thin_wall(cell, side)
    }

    /// Out of line, so that loops over the four moves stay small enough to unroll.
    #[inline(never)]
    fn look_up_thin_wall(&self, cell: Cell, side: Direction) -> bool {
        match side {
            Direction::Up => self.has_thin_wall_below(cell.neighbour(side)),
            Direction::Right => self.has_thin_wall_right_of(cell),
            Direction::Down => self.has_thin_wall_below(cell),
            Direction::Left => self.has_thin_wall_right_of(cell.neighbour(side)),
        }
    }

    /// Whether a thin wall stands on the right of `cell`, and whether one stands below it. This is
    /// [only for the fronts](crate#the-feature-fronts).
    #[cfg(feature = "fronts")]
    pub fn thin_walls_after(&self, cell: Cell) -> [bool; 2] {
        [
            self.has_thin_wall_right_of(cell),
            self.has_thin_wall_below(cell),
        ]
    }

    pub(crate) fn has_thin_wall_right_of(&self, cell: Cell) -> bool {
        let walls = self.thin_walls.as_ref();
        walls.is_some_and(|walls| self.is_set(&walls.right, cell))
    }

    pub(crate) fn has_thin_wall_below(&self, cell: Cell) -> bool {
        let walls = self.thin_walls.as_ref();
        walls.is_some_and(|walls| self.is_set(&walls.below, cell))
    }

    /// Whether `cell` is inside the grid, and has its bit set in `layer`.
    #[inline(always)]
    fn is_set(&self, layer: &[Tile], cell: Cell) -> bool {
        self.contains(cell) && layer[self.tile_index(cell)] & tile::bit(cell) != 0
    }

    /// The floor cells, tile by tile.
    pub(crate) fn floor_cells(&self) -> impl Iterator<Item = Cell> + '_ {
        let tiles = self.tiles().iter().enumerate();
        tiles.flat_map(move |(index, &cells)| {
            tile::members(cells).map(move |bit| self.cell_of(index, bit))
        })
    }

    /// The floor cell that is nearest to `goal` as the crow flies.
    pub(crate) fn floor_nearest_to(&self, goal: Cell) -> Option<Cell> {
        if self.is_floor(goal) {
            return Some(goal);
        }
        self.floor_cells()
            .min_by_key(|&cell| (cell.manhattan(goal), cell))
    }

    /// Checks that `cell`, which a message would call `what`, is floor.
    pub(crate) fn check_floor(&self, what: &'static str, cell: Cell) -> Result<(), MazeError> {
        if !self.contains(cell) {
            Err(MazeError::Outside {
                what,
                cell,
                rows: self.rows,
                columns: self.columns,
            })
        } else if !self.is_floor(cell) {
            Err(MazeError::InWall { what, cell })
        } else {
            Ok(())
        }
    }

    pub(crate) fn tiles(&self) -> &[Tile] {
        &self.tiles
    }

    /// The cells with a thin wall on their right, and those with one below them.
    pub(crate) fn thin_wall_tiles(&self) -> Option<[&[Tile]; 2]> {
        let walls = self.thin_walls.as_ref()?;
        Some([&walls.right, &walls.below])
    }

    /// The bytes that the cells take, without any thin walls.
    pub(crate) fn bytes(&self) -> u64 {
        size_of_val(self.tiles()) as u64
    }

    pub(crate) fn tiles_mut(&mut self) -> &mut [Tile] {
        &mut self.tiles
    }

    /// How far apart a tile and the one below it are.
    pub(crate) fn stride(&self) -> usize {
        Self::stride_for(self.columns)
    }

    /// The cell that is bit number `bit` of the tile at `index`.
    pub(crate) fn cell_of(&self, index: usize, bit: usize) -> Cell {
        Cell::new(
            (index / self.stride() - 1) * SIDE + bit / SIDE,
            index % self.stride() * SIDE + bit % SIDE,
        )
    }

    #[inline]
    pub(crate) fn tile_index(&self, cell: Cell) -> usize {
        (cell.row / SIDE + 1) * self.stride() + cell.column / SIDE
    }
}

impl fmt::Debug for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const SHOWN: usize = 64;
        write!(f, "Grid {}x{}", self.rows, self.columns)?;
        for row in 0..self.rows.min(SHOWN) {
            let symbol = |column| {
                if self.is_floor(Cell::new(row, column)) {
                    '.'
                } else {
                    '#'
                }
            };
            write!(
                f,
                "\n{}",
                (0..self.columns.min(SHOWN)).map(symbol).collect::<String>()
            )?;
        }
        Ok(())
    }
}
