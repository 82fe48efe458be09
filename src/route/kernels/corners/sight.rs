//! Where a way may turn, found by scanning rows and columns of bits.
//!
//! A straight move has a *turn* where it has just passed the tip of a wall on one side. A scan goes out
//! along some rays and diagonals, and from each cell of a diagonal along its row and its column. Each
//! straight line ends at the first turn or wall. Most end at a wall, so the few cells of a diagonal from
//! which one does not are marked beforehand, a word at a time.

use crate::Direction::{self, Down, Left, Right, Up};
use crate::budget::bytes_of;
use crate::graph::Node;
use crate::model::tile::{self, SIDE, Tile};
use crate::{Cell, Grid};

const WORD: usize = u64::BITS as usize;

/// A line of bits, with a set one somewhere on both sides of each from which a scan begins.
#[derive(Default)]
struct BitLine(Vec<u64>);

impl BitLine {
    #[inline]
    fn has(&self, at: usize) -> bool {
        self.0[at / WORD] >> (at % WORD) & 1 == 1
    }

    #[inline]
    fn with(&self, other: &Self, combine: impl Fn(u64, u64) -> u64) -> Self {
        Self(
            self.0
                .iter()
                .zip(&other.0)
                .map(|(&one, &other)| combine(one, other))
                .collect(),
        )
    }

    /// Its rows go `width` bits apart.
    #[inline]
    fn put_tile(&mut self, first: usize, width: usize, cells: Tile) {
        if cells == 0 {
            return;
        }
        for (line, byte) in cells.to_le_bytes().into_iter().enumerate() {
            let at = first + line * width;
            self.0[at / WORD] |= u64::from(byte) << (at % WORD);
        }
    }

    /// How far the next set bit is from `at`, upward if `sign` is positive.
    #[inline(always)]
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

    #[inline(always)]
    fn moved(self, way: Direction, moves: i32) -> Self {
        let [down, right] = [[-1, 0], [0, 1], [1, 0], [0, -1]][way as usize];
        Self {
            row: self.row + down * moves,
            column: self.column + right * moves,
        }
    }

    /// The next cell on the way to `goal` that makes its diagonal moves first.
    pub(super) fn toward(self, goal: Self) -> Self {
        Self {
            row: self.row + (goal.row - self.row).signum(),
            column: self.column + (goal.column - self.column).signum(),
        }
    }
}

/// Each lies clockwise of the [`Direction`] with its index, and has its upright half first.
const DIAGONALS: [[Direction; 2]; 4] = [[Up, Right], [Down, Right], [Down, Left], [Up, Left]];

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

/// A cell's place among the bits in reading order, and among those that go column after column.
#[derive(Clone, Copy)]
struct Bits {
    at: usize,
    turned: usize,
}

/// The bits keep the empty tiles round the grid, so no scan needs an edge case.
pub(super) struct Sight {
    width: usize,
    height: usize,
    floor: BitLine,
    corners: BitLine,
    /// For each [`Direction`], the walls and its turns, in the order in which it passes them.
    stops: [BitLine; 4],
    /// For each of the [`DIAGONALS`], the cells where it ends, or from which a turn is seen.
    halts: [BitLine; 4],
    /// How many corners come before each word of `corners`.
    ranks: Vec<Node>,
    /// Where each corner is, in reading order.
    pub(super) spots: Vec<ShortCell>,
}

impl Sight {
    pub(super) fn new(grid: &Grid) -> Self {
        let stride = grid.stride();
        let tiles = grid.tiles();
        let [width, height] = [
            (stride * SIDE).next_multiple_of(WORD),
            tiles.len() / stride * SIDE,
        ];
        let empty = || BitLine(vec![0; width / WORD * height]);
        let mut turns: [BitLine; 4] = std::array::from_fn(|_| empty());
        let mut sight = Self {
            width,
            height,
            floor: empty(),
            corners: empty(),
            stops: std::array::from_fn(|_| empty()),
            halts: Default::default(),
            ranks: Vec::new(),
            spots: Vec::new(),
        };
        for (index, &floor) in tiles.iter().enumerate() {
            let its_turns = turns_in(tiles, index, stride);
            let [top, left] = [index / stride * SIDE, index % stride * SIDE];
            let (at, turned) = (top * width + left, left * height + top);
            sight.floor.put_tile(at, width, floor);
            for (all, cells) in turns.iter_mut().zip(its_turns) {
                all.put_tile(at, width, cells);
            }
            for way in [Up, Down] {
                let stops = transposed(!floor | its_turns[way as usize]);
                sight.stops[way as usize].put_tile(turned, height, stops);
            }
        }
        let [right, left] = [Right, Left].map(|way| &turns[way as usize]);
        sight.corners = right.with(left, |right, left| right | left);
        sight.stops[Right as usize] = sight.floor.with(right, |floor, turns| !floor | turns);
        sight.stops[Left as usize] = sight.floor.with(left, |floor, turns| !floor | turns);
        let seers = Direction::ALL.map(|way| sight.seers(&turns[way as usize], way));
        sight.halts = DIAGONALS.map(|[upright, level]| {
            let beyond = sight.ahead(&sight.floor, level);
            let sides = beyond.with(&sight.floor, |beyond, floor| beyond & floor);
            let goes_on = sight
                .ahead(&sides, upright)
                .with(&beyond, |one, other| one & other);
            let sees =
                seers[upright as usize].with(&seers[level as usize], |one, other| one | other);
            goes_on.with(&sees, |goes_on, sees| !goes_on | sees)
        });
        for (index, &word) in sight.corners.0.iter().enumerate() {
            sight.ranks.push(sight.spots.len() as Node);
            for at in tile::members(word).map(|bit| index * WORD + bit) {
                let cell = Cell::new(at / sight.width - SIDE, at % sight.width);
                sight.spots.push(ShortCell::of(cell));
            }
        }
        sight
    }

    /// For each cell, the bit of the next one that `way`.
    fn ahead(&self, cells: &BitLine, way: Direction) -> BitLine {
        let word = |index: usize| cells.0.get(index).copied().unwrap_or(0);
        let (indices, row) = (0..cells.0.len(), self.width / WORD);
        BitLine(match way {
            Up => indices.map(|index| word(index.wrapping_sub(row))).collect(),
            Down => indices.map(|index| word(index + row)).collect(),
            Right => indices
                .map(|index| word(index) >> 1 | word(index + 1) << (WORD - 1))
                .collect(),
            Left => indices
                .map(|index| word(index) << 1 | word(index.wrapping_sub(1)) >> (WORD - 1))
                .collect(),
        })
    }

    /// The floor from which a line that `way` meets one of the `turns`.
    fn seers(&self, turns: &BitLine, way: Direction) -> BitLine {
        let (floor, row) = (&self.floor.0, self.width / WORD);
        let mut seers = self.ahead(turns, way);
        let inner = row..floor.len() - row;
        // Adding carries a bit up through its run of floor.
        let upward =
            |seeds: u64, floor: u64| (floor.wrapping_add(seeds & floor) ^ floor | seeds) & floor;
        let words = &mut seers.0;
        match way {
            Up => inner.for_each(|at| words[at] = (words[at] | words[at - row]) & floor[at]),
            Down => inner
                .rev()
                .for_each(|at| words[at] = (words[at] | words[at + row]) & floor[at]),
            Left => inner.for_each(|at| {
                words[at] = upward(words[at] | words[at - 1] >> (WORD - 1), floor[at])
            }),
            Right => inner.rev().for_each(|at| {
                let seeds = words[at] | words[at + 1] << (WORD - 1);
                words[at] = upward(seeds.reverse_bits(), floor[at].reverse_bits()).reverse_bits();
            }),
        }
        seers
    }

    pub(super) fn bytes(&self) -> u64 {
        bytes_of::<([u64; 10], Node)>(self.ranks.len()) + bytes_of::<ShortCell>(self.spots.len())
    }

    #[inline]
    fn bits(&self, spot: ShortCell) -> Bits {
        let (row, column) = (spot.row as usize + SIDE, spot.column as usize);
        Bits {
            at: row * self.width + column,
            turned: column * self.height + row,
        }
    }

    /// What a move adds to a place in reading order.
    #[inline(always)]
    fn offset(&self, way: Direction) -> isize {
        [-(self.width as isize), 1, self.width as isize, -1][way as usize]
    }

    #[inline(always)]
    fn is_floor(&self, at: usize, offset: isize) -> bool {
        self.floor.has(at.wrapping_add_signed(offset))
    }

    /// Whether the move that adds both offsets cuts no corner and ends on the floor.
    #[inline(always)]
    fn can_move(&self, at: usize, one: isize, other: isize) -> bool {
        self.is_floor(at, one) & self.is_floor(at, other) & self.is_floor(at, one + other)
    }

    /// The moves to the next wall or turn.
    #[inline(always)]
    fn gap(&self, from: Bits, way: Direction) -> usize {
        let at = [from.turned, from.at][way as usize % 2];
        self.stops[way as usize].gap(at, self.offset(way))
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
            moves += self.gap(self.bits(spot.moved(way, moves)), way) as i32;
            if !self.is_floor(self.bits(spot).at, self.offset(way) * moves as isize) {
                return moves - 1;
            }
        }
    }

    /// Whether the way that makes its diagonal moves first is free.
    #[inline(always)]
    pub(super) fn is_free(&self, from: ShortCell, to: &SightTarget) -> bool {
        let (down, right) = (to.spot.row - from.row, to.spot.column - from.column);
        let back = match down.abs() > right.abs() {
            true => [Direction::Down, Direction::Up][usize::from(down > 0)],
            false => [Direction::Right, Direction::Left][usize::from(right > 0)],
        };
        if (down.abs() - right.abs()).abs() > to.clear[back as usize] {
            return false;
        }
        let vertical = down.signum() as isize * self.width as isize;
        let horizontal = right.signum() as isize;
        let halts = &self.halts[[[3, 0], [2, 1]][usize::from(down > 0)][usize::from(right > 0)]];
        let mut at = self.bits(from).at;
        for _ in 0..down.abs().min(right.abs()) {
            if halts.has(at) && !self.can_move(at, vertical, horizontal) {
                return false;
            }
            at = at.wrapping_add_signed(vertical + horizontal);
        }
        true
    }

    /// How a shortest way may go on from a turn that it came to by moving `way`: ahead, or round the tip.
    #[inline]
    pub(super) fn fan(&self, turn: ShortCell, way: Direction) -> Fan {
        let at = self.bits(turn).at;
        let mut fan = Fan {
            rays: 1 << way as u8,
            diagonals: 0,
        };
        for (quarters, first_of_diagonal) in [(1, 0), (3, 3)] {
            let side = Direction::ALL[(way as usize + quarters) % 4];
            let aside = self.offset(side);
            if self.is_floor(at, aside) && !self.is_floor(at, aside - self.offset(way)) {
                fan.rays |= 1 << side as u8;
                fan.diagonals |= 1 << ((way as usize + first_of_diagonal) % 4);
            }
        }
        fan
    }

    /// Calls `see` with each turn in `fan`, and returns the cells from which it scanned.
    #[inline(always)]
    pub(super) fn look(&self, from: ShortCell, fan: Fan, mut see: impl FnMut(SeenTurn)) -> usize {
        let origin = self.bits(from);
        let has = |bits: u8, way: Direction| bits >> way as u8 & 1 == 1;
        for way in Direction::ALL.into_iter().filter(|&way| has(fan.rays, way)) {
            self.look_along(origin, way, 0, &mut see);
        }
        let mut scans = 1;
        for diagonal in (0..4).filter(|diagonal| fan.diagonals >> diagonal & 1 == 1) {
            scans += self.look_between(origin, diagonal, &mut see);
        }
        scans
    }

    #[inline(always)]
    fn look_between(&self, origin: Bits, diagonal: usize, see: &mut impl FnMut(SeenTurn)) -> usize {
        let [upright, level] = DIAGONALS[diagonal];
        let (vertical, horizontal) = (self.offset(upright), self.offset(level));
        let turned_step = horizontal * self.height as isize + vertical.signum();
        let (halts, mut at, mut moves) = (&self.halts[diagonal], origin.at, 0);
        while self.can_move(at, vertical, horizontal) {
            loop {
                at = at.wrapping_add_signed(vertical + horizontal);
                moves += 1;
                if halts.has(at) {
                    break;
                }
            }
            let turned = origin.turned.wrapping_add_signed(moves * turned_step);
            for way in [upright, level] {
                self.look_along(Bits { at, turned }, way, moves as u32, see);
            }
        }
        moves as usize
    }

    #[inline(always)]
    fn look_along(
        &self,
        from: Bits,
        way: Direction,
        diagonals: u32,
        see: &mut impl FnMut(SeenTurn),
    ) {
        let gap = self.gap(from, way);
        let at = from.at.wrapping_add_signed(self.offset(way) * gap as isize);
        let corners = self.corners.0[at / WORD];
        if corners >> (at % WORD) & 1 == 1 {
            see(SeenTurn {
                corner: self.ranks[at / WORD] + (corners & !(!0 << (at % WORD))).count_ones(),
                way,
                diagonals,
                straights: gap as u32,
            });
        }
    }
}

/// A turn, and the moves that lead to it.
#[derive(Clone, Copy)]
pub(super) struct SeenTurn {
    pub(super) corner: Node,
    /// That of the last move.
    pub(super) way: Direction,
    pub(super) diagonals: u32,
    pub(super) straights: u32,
}

/// For each [`Direction`], the cells of a tile that are its turns.
fn turns_in(tiles: &[Tile], index: usize, stride: usize) -> [Tile; 4] {
    if tiles[index] == 0 {
        return [0; 4];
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
    // The cells with a wall across a diagonal, above and below, and floor on both sides of that.
    let tips = |side: usize| {
        [
            floor_above & !from_above(here[side], above[side]),
            floor_below & !from_below(here[side], below[side]),
        ]
        .map(|tips| tiles[index] & here[side] & tips)
    };
    let [[up_left, down_left], [up_right, down_right]] = [tips(0), tips(1)];
    [
        down_left | down_right,
        up_left | down_left,
        up_left | up_right,
        up_right | down_right,
    ]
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
