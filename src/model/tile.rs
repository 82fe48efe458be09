//! Eight by eight cells in a word: bit `8 * row + column`, so a byte is a row.

use super::Cell;

/// One bit for each cell of an 8x8 square.
pub(crate) type Tile = u64;

pub(crate) const SIDE: usize = 8;
pub(crate) const LEFT_COLUMN: Tile = 0x0101_0101_0101_0101;
pub(crate) const RIGHT_COLUMN: Tile = LEFT_COLUMN << 7;
/// The cells of the chessboard colour of the top left corner, in a tile and so in the grid.
pub(crate) const DARK: Tile = 0xaa55_aa55_aa55_aa55;

/// The bit of `cell` within its tile.
pub(crate) const fn bit(cell: Cell) -> Tile {
    1 << (cell.row % SIDE * SIDE + cell.column % SIDE)
}

/// For each direction, clockwise from up, the cells that one move leads to within the tile.
pub(crate) const fn moved(cells: Tile) -> [Tile; 4] {
    [
        cells >> SIDE,
        (cells & !RIGHT_COLUMN) << 1,
        cells << SIDE,
        (cells & !LEFT_COLUMN) >> 1,
    ]
}

/// For each direction, clockwise from up, the cells that one move leads to in the next tile.
pub(crate) const fn spilled(cells: Tile) -> [Tile; 4] {
    [
        cells << 56,
        (cells & RIGHT_COLUMN) >> 7,
        cells >> 56,
        (cells & LEFT_COLUMN) << 7,
    ]
}

/// The cells of the tile that are next to one of `cells`.
pub(crate) const fn around(cells: Tile) -> Tile {
    let [up, right, down, left] = moved(cells);
    up | right | down | left
}

/// The part of `floor` that is connected to `seeds` within the tile.
pub(crate) const fn flood(seeds: Tile, floor: Tile) -> Tile {
    let mut reached = seeds & floor;
    loop {
        let grown = reached | around(reached) & floor;
        if grown == reached {
            return reached;
        }
        reached = grown;
    }
}

/// For each move, the cells from which it is allowed. None may cross the tile's left or right edge.
#[derive(Clone, Copy)]
pub(crate) struct Slopes {
    pub(crate) right: Tile,
    pub(crate) left: Tile,
    pub(crate) down: Tile,
    pub(crate) up: Tile,
}

impl Slopes {
    /// The cells that one of these moves leads to from `cells`, within the tile.
    #[inline(always)]
    pub(crate) fn moved(self, cells: Tile) -> Tile {
        (cells & self.right) << 1
            | (cells & self.left) >> 1
            | (cells & self.down) << SIDE
            | (cells & self.up) >> SIDE
    }
}

/// The part of `floor` that the moves of `slopes` lead to from `seeds`, within the tile.
#[inline(always)]
pub(crate) fn flood_down(seeds: Tile, floor: Tile, slopes: Slopes) -> Tile {
    let advance = |cells: Tile| cells | slopes.moved(cells) & floor;
    let mut reached = seeds & floor;
    // Two moves a round halve the tests for the end.
    loop {
        let once = advance(reached);
        reached = advance(once);
        if reached == once {
            return reached;
        }
    }
}

/// One stage of transposing a matrix of bits. Of every `2 * half` bits, the upper half in each word
/// of `early` changes places with the lower half in that word of `late`.
#[inline(always)]
pub(crate) fn swap_blocks(early: &mut [u64], late: &mut [u64], half: usize) {
    let lower = u64::MAX / ((1 << half) + 1);
    for (early, late) in early.iter_mut().zip(late) {
        let difference = (*early >> half ^ *late) & lower;
        *early ^= difference << half;
        *late ^= difference;
    }
}

/// The numbers of the bits that are set, lowest first.
pub(crate) fn members(mut cells: Tile) -> impl Iterator<Item = usize> + Clone {
    std::iter::from_fn(move || {
        let lowest = (cells != 0).then(|| cells.trailing_zeros() as usize);
        cells &= cells.wrapping_sub(1);
        lowest
    })
}

/// The row of a tile whose cells are these bytes, each 0 or 1.
#[inline(always)]
pub(crate) const fn gather(cells: [u8; SIDE]) -> Tile {
    Tile::from_le_bytes(cells).wrapping_mul(0x0102_0408_1020_4080) >> 56
}

/// A table from each row of a tile to its cells: `set` for a bit that is set, and `clear` otherwise.
pub(crate) const fn spread_rows<T: Copy>(clear: T, set: T) -> [[T; SIDE]; 256] {
    let mut rows = [[clear; SIDE]; 256];
    let mut index = 0;
    while index < 256 * SIDE {
        let row = index / SIDE;
        let column = index % SIDE;
        if row >> column & 1 == 1 {
            rows[row][column] = set;
        }
        index += 1;
    }
    rows
}
