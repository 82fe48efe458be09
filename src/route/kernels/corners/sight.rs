//! Which corners a cell sees, found by scanning rows and columns of bits.
//!
//! A cell *sees* a corner if every mix of the fewest straight and diagonal moves leads there, and
//! none passes another corner. The scan goes out along each diagonal, and from each of its cells
//! along the row and the column, never further than from the cell before.

use crate::budget::bytes_of;
use crate::graph::Node;
use crate::model::tile::{self, SIDE, Tile};
use crate::{Cell, Grid};

const WORD: usize = u64::BITS as usize;

/// A line of bits, with a set one somewhere on both sides of each from which a scan begins.
struct BitLine(Vec<u64>);

impl BitLine {
    #[inline]
    fn has(&self, at: usize) -> bool {
        self.0[at / WORD] >> (at % WORD) & 1 == 1
    }

    fn put_byte(&mut self, at: usize, byte: u8) {
        self.0[at / WORD] |= u64::from(byte) << (at % WORD);
    }

    /// How far the next set bit is from `at`, upward if `sign` is positive.
    #[inline]
    fn gap(&self, at: usize, sign: isize) -> usize {
        let mut index = at / WORD;
        if sign > 0 {
            let mut word = self.0[index] & !1 << (at % WORD);
            while word == 0 {
                index += 1;
                word = self.0[index];
            }
            index * WORD + word.trailing_zeros() as usize - at
        } else {
            let mut word = self.0[index] & !(!0 << (at % WORD));
            while word == 0 {
                index -= 1;
                word = self.0[index];
            }
            at - (index * WORD + word.ilog2() as usize)
        }
    }
}

/// A cell in few bytes.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct ShortCell {
    pub(super) row: i32,
    pub(super) column: i32,
}

impl ShortCell {
    pub(super) fn of(cell: Cell) -> Self {
        Self {
            row: cell.row as i32,
            column: cell.column as i32,
        }
    }

    pub(super) fn cell(self) -> Cell {
        Cell::new(self.row as usize, self.column as usize)
    }

    /// The next cell on the way to `goal` that makes its diagonal moves first.
    pub(super) fn toward(self, goal: Self) -> Self {
        Self {
            row: self.row + (goal.row - self.row).signum(),
            column: self.column + (goal.column - self.column).signum(),
        }
    }
}

/// The bits keep the empty tiles round the grid, so no scan needs an edge case.
pub(super) struct Sight {
    width: usize,
    height: usize,
    floor: BitLine,
    corners: BitLine,
    /// Walls and corners, which end a scan, in reading order.
    stops_by_row: BitLine,
    /// The same, column after column.
    stops_by_column: BitLine,
    /// How many corners come before each word of `corners`.
    ranks: Vec<Node>,
    /// Where each corner is, in reading order.
    pub(super) spots: Vec<ShortCell>,
}

impl Sight {
    pub(super) fn new(grid: &Grid) -> Self {
        let stride = grid.stride();
        let tiles = grid.tiles();
        let empty = || BitLine(vec![0; tiles.len()]);
        let mut sight = Self {
            width: stride * SIDE,
            height: tiles.len() / stride * SIDE,
            floor: empty(),
            corners: empty(),
            stops_by_row: empty(),
            stops_by_column: empty(),
            ranks: Vec::with_capacity(tiles.len()),
            spots: Vec::new(),
        };
        for (index, &floor) in tiles.iter().enumerate() {
            let corners = corners_in(tiles, index, stride);
            let stops = !floor | corners;
            let stops_turned = transposed(stops);
            let top = index / stride * SIDE;
            let left = index % stride * SIDE;
            for line in 0..SIDE {
                let byte = |cells: Tile| cells.to_le_bytes()[line];
                let at = (top + line) * sight.width + left;
                sight.floor.put_byte(at, byte(floor));
                sight.corners.put_byte(at, byte(corners));
                sight.stops_by_row.put_byte(at, byte(stops));
                let at = (left + line) * sight.height + top;
                sight.stops_by_column.put_byte(at, byte(stops_turned));
            }
        }
        for (index, &word) in sight.corners.0.iter().enumerate() {
            sight.ranks.push(sight.spots.len() as Node);
            for at in tile::members(word).map(|bit| index * WORD + bit) {
                let cell = Cell::new(at / sight.width - SIDE, at % sight.width);
                sight.spots.push(ShortCell::of(cell));
            }
        }
        sight
    }

    pub(super) fn bytes(&self) -> u64 {
        bytes_of::<([u64; 4], Node)>(self.ranks.len()) + bytes_of::<ShortCell>(self.spots.len())
    }

    fn index(&self, spot: ShortCell) -> usize {
        (spot.row as usize + SIDE) * self.width + spot.column as usize
    }

    #[inline]
    fn corner(&self, at: usize) -> Option<Node> {
        let before = || self.corners.0[at / WORD] & !(!0 << (at % WORD));
        self.corners
            .has(at)
            .then(|| self.ranks[at / WORD] + before().count_ones())
    }

    pub(super) fn corner_at(&self, spot: ShortCell) -> Option<Node> {
        self.corner(self.index(spot))
    }

    /// Whether the move that adds both offsets cuts no corner and ends on the floor.
    #[inline]
    fn can_move(&self, at: usize, vertical: isize, horizontal: isize) -> bool {
        [vertical, horizontal, vertical + horizontal]
            .into_iter()
            .all(|offset| self.floor.has(at.wrapping_add_signed(offset)))
    }

    /// Whether the way that makes its diagonal moves first is free.
    pub(super) fn is_free(&self, mut from: ShortCell, to: ShortCell) -> bool {
        while from != to {
            let next = from.toward(to);
            let vertical = (next.row - from.row) as isize * self.width as isize;
            let horizontal = (next.column - from.column) as isize;
            if !self.can_move(self.index(from), vertical, horizontal) {
                return false;
            }
            from = next;
        }
        true
    }

    /// Calls `see` with each corner that the floor cell `from` sees, and returns the cells from
    /// which it scanned, as a measure of the work.
    pub(super) fn look(&self, from: ShortCell, mut see: impl FnMut(Node)) -> usize {
        let origin = self.index(from);
        let turned_origin = from.column as usize * self.height + from.row as usize + SIDE;
        let mut see_at = |at: usize| self.corner(at).map(&mut see).is_some();
        let signs = [-1, 1];
        let width = self.width as isize;
        let beyond =
            |at: usize, step: isize, gap: usize| at.wrapping_add_signed(step * gap as isize);
        let row_gaps = signs.map(|sign| self.stops_by_row.gap(origin, sign));
        let column_gaps = signs.map(|sign| self.stops_by_column.gap(turned_origin, sign));
        for (side, sign) in signs.into_iter().enumerate() {
            see_at(beyond(origin, sign, row_gaps[side]));
            see_at(beyond(origin, sign * width, column_gaps[side]));
        }

        let mut scans = 1;
        for (down, first_column_gap) in signs.into_iter().zip(column_gaps) {
            for (right, mut row_gap) in signs.into_iter().zip(row_gaps) {
                let mut column_gap = first_column_gap;
                let mut at = origin;
                let mut turned_at = turned_origin;
                while self.can_move(at, down * width, right) {
                    at = at.wrapping_add_signed(down * width + right);
                    turned_at = turned_at.wrapping_add_signed(right * self.height as isize + down);
                    if see_at(at) {
                        break;
                    }
                    scans += 1;
                    let gap = self.stops_by_row.gap(at, right);
                    if gap < row_gap {
                        row_gap = gap;
                        see_at(beyond(at, right, gap));
                    }
                    let gap = self.stops_by_column.gap(turned_at, down);
                    if gap < column_gap {
                        column_gap = gap;
                        see_at(beyond(at, down * width, gap));
                    }
                }
            }
        }
        scans
    }
}

/// The floor cells of a tile that have a wall across a diagonal, and floor on both sides of that.
fn corners_in(tiles: &[Tile], index: usize, stride: usize) -> Tile {
    if tiles[index] == 0 {
        return 0;
    }
    // For a tile, the cells with floor to their left, and those with floor to their right.
    let flanked = |index: usize| {
        let [_, right, _, left] = tile::moved(tiles[index]);
        let [_, from_left, ..] = tile::spilled(index.checked_sub(1).map_or(0, |left| tiles[left]));
        let [.., from_right] = tile::spilled(tiles[index + 1]);
        [right | from_left, left | from_right]
    };
    let from_above = |here: Tile, above: Tile| here << SIDE | above >> (WORD - SIDE);
    let from_below = |here: Tile, below: Tile| here >> SIDE | below << (WORD - SIDE);
    let floor_above = from_above(tiles[index], tiles[index - stride]);
    let floor_below = from_below(tiles[index], tiles[index + stride]);
    let [above, here, below] = [index - stride, index, index + stride].map(flanked);
    let on_side = |side: usize| {
        here[side]
            & (floor_above & !from_above(here[side], above[side])
                | floor_below & !from_below(here[side], below[side]))
    };
    tiles[index] & (on_side(0) | on_side(1))
}

/// The tile with its rows as columns: blocks of one, two and four cells swap across the diagonal.
fn transposed(mut cells: Tile) -> Tile {
    for (distance, blocks) in [
        (7, 0x00aa_00aa_00aa_00aa),
        (14, 0x0000_cccc_0000_cccc),
        (28, 0x0000_0000_f0f0_f0f0),
    ] {
        let differing = (cells ^ cells >> distance) & blocks;
        cells ^= differing | differing << distance;
    }
    cells
}
