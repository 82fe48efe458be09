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

/// The numbers of the bits that are set, lowest first.
pub(crate) fn members(mut cells: Tile) -> impl Iterator<Item = usize> {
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
