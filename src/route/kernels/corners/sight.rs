//! The turns that a cell sees, found by scanning bits.
//!
//! A scan goes out along some rays and diagonals, and from each cell of a diagonal along its row and
//! its column. Each straight line ends at the first turn or wall. Most end at a wall, and the
//! [survey](super::survey) has marked the few cells from which one does not.

use super::metric::ShortCell;
use super::survey::{self, DIAGONALS, TileOutlook};
use crate::Direction::{self, Down, Left, Right, Up};
use crate::budget::bytes_of;
use crate::graph::Node;
use crate::model::tile::{self, SIDE, Tile};
use crate::{Cell, Grid};

const WORD: usize = u64::BITS as usize;
/// Corners are numbered along bands so many tiles high, so that near ones are near in memory.
const BAND: usize = 4;

/// For each of the [`DIAGONALS`] and each cell of a tile, the tile's cells from that one on.
static SLANTS: [[Tile; WORD]; 4] = {
    let mut slants = [[0; WORD]; 4];
    let mut index = 0;
    while index < 4 * WORD {
        let (diagonal, cell) = (index / WORD, index % WORD);
        let [upright, level] = DIAGONALS[diagonal];
        let mut next = 1 << cell;
        while next != 0 {
            slants[diagonal][cell] |= next;
            next = tile::moved(tile::moved(next)[upright as usize])[level as usize];
        }
        index += 1;
    }
    slants
};

/// A line of bits, with a clear one somewhere on both sides of each from which a scan begins.
struct BitLine(Vec<u64>);

impl BitLine {
    /// Its rows go `width` bits apart, which is whole words.
    #[inline(always)]
    fn put_tile(&mut self, first: usize, width: usize, cells: Tile) {
        for (line, byte) in cells.to_le_bytes().into_iter().enumerate() {
            self.0[first / WORD + line * (width / WORD)] |= u64::from(byte) << (first % WORD);
        }
    }

    /// How far the next clear bit is from `at`, upward if it `ascends`.
    #[inline(always)]
    fn gap(&self, at: usize, ascends: bool) -> usize {
        let mut index = at / WORD;
        if ascends {
            let mut word = !self.0[index] & !1 << (at % WORD);
            while word == 0 {
                index += 1;
                word = !self.0[index];
            }
            index * WORD + word.trailing_zeros() as usize - at
        } else {
            let mut word = !self.0[index] & !(!0 << (at % WORD));
            while word == 0 {
                index -= 1;
                word = !self.0[index];
            }
            at - (index * WORD + word.ilog2() as usize)
        }
    }
}

/// What a scan covers: a bit for each [`Direction`], and for the diagonal clockwise of each.
#[derive(Clone, Copy)]
pub(super) struct Fan {
    rays: u8,
    diagonals: u8,
}

impl Fan {
    pub(super) const ALL: Self = Self {
        rays: 0b1111,
        diagonals: 0b1111,
    };
}

/// A cell with how far it is clear in each [`Direction`], so that most lines to it fail at once.
#[derive(Clone, Copy)]
pub(super) struct SightTarget {
    pub(super) spot: ShortCell,
    clear: [i32; 4],
}

/// A turn that a scan has met.
#[derive(Clone, Copy)]
pub(super) struct SeenTurn {
    pub(super) corner: Node,
    pub(super) spot: ShortCell,
    /// That of the last move.
    pub(super) way: Direction,
}

#[derive(Clone, Copy, Default)]
struct TileCorners {
    cells: Tile,
    /// The number of the first.
    first: Node,
}

/// The bits keep the empty tiles round the grid, so no scan needs an edge case.
pub(super) struct Sight {
    stride: usize,
    /// The bits of a row, and of a column.
    width: usize,
    height: usize,
    /// For each [`Direction`], the floor that is no turn, in the order in which a line passes it.
    passes: [BitLine; 4],
    outlooks: Vec<TileOutlook>,
    corners: Vec<TileCorners>,
    /// Where each corner is.
    pub(super) spots: Vec<ShortCell>,
    /// For each corner, a bit for each of the [`DIAGONALS`] across which it has a tip.
    tips: Vec<u8>,
}

impl Sight {
    pub(super) fn new(grid: &Grid) -> Self {
        let (stride, tiles) = (grid.stride(), grid.tiles());
        let tile_rows = tiles.len() / stride;
        let [width, height] =
            [stride, tile_rows].map(|tiles| (tiles * SIDE).next_multiple_of(WORD));
        let mut passes = [
            height * stride,
            width * tile_rows,
            height * stride,
            width * tile_rows,
        ]
        .map(|bits| BitLine(vec![0; bits * SIDE / WORD]));
        let mut corners = vec![TileCorners::default(); tiles.len()];
        let outlooks = survey::outlooks(grid, |index, turns| {
            if tiles[index] == 0 {
                return;
            }
            let [top, left] = [index / stride * SIDE, index % stride * SIDE];
            for way in [Right, Left].map(|way| way as usize) {
                passes[way].put_tile(top * width + left, width, tiles[index] & !turns[way]);
            }
            for way in [Up, Down].map(|way| way as usize) {
                let cells = transposed(tiles[index] & !turns[way]);
                passes[way].put_tile(left * height + top, height, cells);
            }
            corners[index].cells = turns[Right as usize] | turns[Left as usize];
        });
        let mut sight = Self {
            stride,
            width,
            height,
            passes,
            outlooks,
            corners,
            spots: Vec::new(),
            tips: Vec::new(),
        };
        for top in (1..tile_rows).step_by(BAND) {
            for column in 0..stride {
                for row in top..tile_rows.min(top + BAND) {
                    sight.number_corners(grid, row, column);
                }
            }
        }
        sight
    }

    fn number_corners(&mut self, grid: &Grid, tile_row: usize, tile_column: usize) {
        let index = tile_row * self.stride + tile_column;
        let corners = &mut self.corners[index];
        if corners.cells == 0 {
            return;
        }
        corners.first = self.spots.len() as Node;
        let [_, tips] = survey::diagonals_in(grid, index);
        for bit in tile::members(corners.cells) {
            self.spots.push(ShortCell {
                row: ((tile_row - 1) * SIDE + bit / SIDE) as i32,
                column: (tile_column * SIDE + bit % SIDE) as i32,
            });
            let has_tip = |diagonal: usize| ((tips[diagonal] >> bit & 1) as u8) << diagonal;
            self.tips.push((0..4).map(has_tip).sum());
        }
    }

    pub(super) fn bytes(&self) -> u64 {
        bytes_of::<(TileOutlook, TileCorners)>(self.outlooks.len())
            + self
                .passes
                .iter()
                .map(|line| bytes_of::<u64>(line.0.len()))
                .sum::<u64>()
            + bytes_of::<(ShortCell, u8)>(self.spots.len())
    }

    /// The index of the tile that `spot` is in, and its bit there.
    #[inline(always)]
    fn locate(&self, spot: ShortCell) -> (usize, usize) {
        let Cell { row, column } = spot.cell();
        let index = (row / SIDE + 1) * self.stride + column / SIDE;
        (index, row % SIDE * SIDE + column % SIDE)
    }

    /// The moves to the next wall or turn.
    #[inline(always)]
    fn gap(&self, from: ShortCell, way: Direction) -> i32 {
        let (row, column) = (from.row as usize + SIDE, from.column as usize);
        let at = match way {
            Up | Down => column * self.height + row,
            Left | Right => row * self.width + column,
        };
        self.passes[way as usize].gap(at, matches!(way, Right | Down)) as i32
    }

    #[inline(always)]
    fn sees_turn(&self, from: ShortCell, way: Direction) -> bool {
        let (index, bit) = self.locate(from);
        self.outlooks[index].sees_turn[way as usize] >> bit & 1 == 1
    }

    #[inline(always)]
    pub(super) fn target(&self, spot: ShortCell) -> SightTarget {
        SightTarget {
            spot,
            clear: [
                self.clear(spot, Up),
                self.clear(spot, Right),
                self.clear(spot, Down),
                self.clear(spot, Left),
            ],
        }
    }

    /// The moves that can be made from `spot` that `way`.
    #[inline(always)]
    fn clear(&self, spot: ShortCell, way: Direction) -> i32 {
        let mut moves = 0;
        loop {
            let from = spot.moved(way, moves);
            moves += self.gap(from, way);
            if !self.sees_turn(from, way) {
                return moves - 1;
            }
        }
    }

    /// Calls `visit` for each tile of a `diagonal` from `from` to its end, with a cell in that tile and
    /// all its cells there, until that returns false. Returns how many cells there were.
    #[inline(always)]
    fn slide(
        &self,
        from: ShortCell,
        diagonal: usize,
        mut visit: impl FnMut(&TileOutlook, ShortCell, Tile) -> bool,
    ) -> i32 {
        let [upright, level] = DIAGONALS[diagonal];
        let mut passed = 0;
        loop {
            let at = from.moved(upright, passed).moved(level, passed);
            let (index, bit) = self.locate(at);
            let (outlook, slant) = (&self.outlooks[index], SLANTS[diagonal][bit]);
            let ends = slant & !outlook.goes_on[diagonal];
            if ends != 0 {
                let up_to_the_end = match upright {
                    Down => ends ^ (ends - 1),
                    _ => !0 << ends.ilog2(),
                };
                visit(outlook, at, slant & up_to_the_end);
                return passed + (slant & up_to_the_end).count_ones() as i32;
            }
            passed += slant.count_ones() as i32;
            if !visit(outlook, at, slant) {
                return passed;
            }
        }
    }

    /// Whether the way that makes its diagonal moves first is free.
    #[inline(always)]
    pub(super) fn is_free(&self, from: ShortCell, to: &SightTarget) -> bool {
        let (down, right) = (to.spot.row - from.row, to.spot.column - from.column);
        let backs = [
            [Right, Left][usize::from(right > 0)],
            [Down, Up][usize::from(down > 0)],
        ];
        let back = backs[usize::from(down.abs() > right.abs())];
        if (down.abs() - right.abs()).abs() > to.clear[back as usize] {
            return false;
        }
        let diagonal = [[3, 0], [2, 1]][usize::from(down > 0)][usize::from(right > 0)];
        let moves = down.abs().min(right.abs());
        self.slide(from, diagonal, |_, at, _| (at.row - from.row).abs() < moves) > moves
    }

    /// How a shortest way may go on from a corner that it came to by moving `way`: ahead, or round a tip.
    #[inline]
    pub(super) fn fan(&self, corner: Node, way: Direction) -> Fan {
        let turned = |quarters: usize| 1 << ((way as usize + quarters) % 4);
        let mut fan = Fan {
            rays: turned(0),
            diagonals: 0,
        };
        // To the right and to the left: the diagonal behind, the side, and the diagonal before.
        for [behind, side, before] in [[1, 1, 0], [2, 3, 3]] {
            if self.tips[corner as usize] & turned(behind) != 0 {
                fan.rays |= turned(side);
                fan.diagonals |= turned(before);
            }
        }
        fan
    }

    /// Calls `see` with each turn in `fan`, and returns the cells from which it scanned.
    #[inline(always)]
    pub(super) fn look(&self, from: ShortCell, fan: Fan, mut see: impl FnMut(SeenTurn)) -> usize {
        for way in Direction::ALL {
            if fan.rays >> way as u8 & 1 == 1 && self.sees_turn(from, way) {
                see(self.next_turn(from, way));
            }
        }
        let mut scans = 1;
        for diagonal in tile::members(fan.diagonals.into()) {
            // The lines from the first cell are the rays.
            let mut skipped = 1 << self.locate(from).1;
            let last_of_tile = SIDE as i32 - 1;
            scans += self.slide(
                from,
                diagonal,
                #[inline(always)]
                |outlook, at, cells| {
                    let cells = cells & !std::mem::take(&mut skipped);
                    let [upright, level] = DIAGONALS[diagonal];
                    for way in [upright, level] {
                        for bit in tile::members(cells & outlook.sees_turn[way as usize]) {
                            let seer = ShortCell {
                                row: at.row & !last_of_tile | (bit / SIDE) as i32,
                                column: at.column & !last_of_tile | (bit % SIDE) as i32,
                            };
                            see(self.next_turn(seer, way));
                        }
                    }
                    true
                },
            );
        }
        scans as usize
    }

    /// The one that `from` sees.
    #[inline(always)]
    fn next_turn(&self, from: ShortCell, way: Direction) -> SeenTurn {
        let spot = from.moved(way, self.gap(from, way));
        let (index, bit) = self.locate(spot);
        let TileCorners { cells, first } = self.corners[index];
        let corner = first + (cells & !(!0 << bit)).count_ones();
        SeenTurn { corner, spot, way }
    }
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
