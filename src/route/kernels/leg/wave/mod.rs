//! Breadth-first search on all cells of a small grid at once.
//!
//! After any number of steps, a walker stands on one colour of the chessboard. So a row of up to 128
//! cells needs only one word, for its even or its odd columns, and a step of the whole wave is a
//! few operations a row, with no branch on the walls:
//!
//! ```text
//!   next[row] = (wave[row - 1] | wave[row] | wave[row] shifted | wave[row + 1]) & floor[row]
//! ```
//!
//! The rows are dealt into four strips, one for each lane of a vector. On the contest's 100x100
//! that is 26 vectors a step. The time grows with the length of the way, so winding mazes are declined.

#[cfg(test)]
mod tests;

use crate::cpu::with_widest_vectors;
use crate::model::tile::{self, LEFT_COLUMN, SIDE};
use crate::{Cell, Grid};

const MOST_SIDE: usize = 128;
const MOST_BANDS: usize = MOST_SIDE / SIDE;
const STRIPS: usize = 4;
/// The most pairs of rows in a strip.
const MOST_HEIGHT: usize = MOST_SIDE / (2 * STRIPS) + 1;
/// With fewer loops than one for so many floor cells, ways are long.
const FLOOR_A_LOOP: u64 = 128;
/// On a smaller grid, or with fewer walls than one in so many cells, the search by detours is faster.
const LEAST_AREA: u64 = 32 * 32;
const CELLS_A_WALL: u64 = 7;
/// A round is two steps. After so many the wave is counted, to see whether it has stopped spreading.
const ROUNDS_A_COUNT: u64 = 16;

/// Where the words of a [`Plane`] begin. Before and after them is room for one of each strip.
const FIRST: usize = STRIPS;
const WORDS: usize = FIRST + MOST_HEIGHT * STRIPS + STRIPS;

/// Cells of one colour: those of the even rows, and those of the odd rows. The strips take turns,
/// so the next pair of rows is [`STRIPS`] words on.
#[derive(Clone, Copy)]
#[repr(align(32))]
struct Plane(Halves);
type Halves = [[u64; WORDS]; 2];

impl Plane {
    const EMPTY: Self = Self([[0; WORDS]; 2]);

    #[inline(always)]
    fn cell_count(&self, words: usize) -> u64 {
        let mut count = 0;
        for half in &self.0 {
            for cells in &half[FIRST..][..words] {
                count += u64::from(cells.count_ones());
            }
        }
        count
    }

    /// Makes each strip go on where the one before it ends, if `words` are in use. The first
    /// follows the last, which is one instruction, and harmless as the last ends in a row of wall.
    #[inline(always)]
    fn join_strips(&mut self, words: usize) {
        let [upper, lower] = &mut self.0;
        let [first, second, third, fourth] = upper.as_chunks().0[1];
        upper.as_chunks_mut().0[words / STRIPS + 1] = [second, third, fourth, first];
        let [first, second, third, fourth] = lower.as_chunks().0[words / STRIPS];
        lower.as_chunks_mut().0[0] = [fourth, first, second, third];
    }
}

/// The steps from `source` to each of `targets`, all of which must be floor. `None` if the grid
/// does not suit this search, or the wave is still spreading after many steps.
pub(crate) fn distances<const N: usize>(
    grid: &Grid,
    source: Cell,
    targets: [Cell; N],
) -> Option<[Option<u64>; N]> {
    let area = (grid.rows() * grid.columns()) as u64;
    if grid.rows().max(grid.columns()) > MOST_SIDE || area < LEAST_AREA || grid.has_thin_walls() {
        return None;
    }
    let most_steps = 2 * (grid.rows() + grid.columns()) as u64;
    with_widest_vectors(
        #[inline(always)]
        || {
            let cells = grid.floor_count();
            if area - cells < area / CELLS_A_WALL {
                return None;
            }
            let mut floor = Floor::empty(grid);
            floor.fill(grid);
            // A forest has fewer edges than cells, and each loop adds an edge.
            if floor.edge_count() < cells + cells / FLOOR_A_LOOP {
                return None;
            }
            floor.search(source, targets, most_steps)
        },
    )
}

struct Floor {
    /// Colour 0 is that of the top left corner.
    by_colour: [Plane; 2],
    /// The pairs of rows in a strip.
    height: usize,
}

/// Where a cell is kept.
#[derive(Clone, Copy)]
struct BitAddress {
    colour: usize,
    row_parity: usize,
    word: usize,
    bit: u64,
}

impl Floor {
    #[inline(always)]
    fn empty(grid: &Grid) -> Self {
        Self {
            by_colour: [Plane::EMPTY; 2],
            height: grid.rows() / (2 * STRIPS) + 1,
        }
    }

    #[inline(always)]
    fn words(&self) -> usize {
        // The bound changes nothing, and spares the loops their bounds checks.
        self.height.min(MOST_HEIGHT) * STRIPS
    }

    #[inline(always)]
    fn fill(&mut self, grid: &Grid) {
        let rows = rows_by_parity(grid);
        let words = self.words();
        let [Plane(dark), Plane(light)] = &mut self.by_colour;
        let mut pairs = 0..grid.rows().div_ceil(2);
        for strip in 0..STRIPS {
            for (word, pair) in (0..words / STRIPS).zip(&mut pairs) {
                let at = FIRST + word * STRIPS + strip;
                let [upper, lower] = [0, 1].map(|row| &rows[2 * pair % SIDE + row]);
                let band = 2 * pair / SIDE % MOST_BANDS;
                dark[0][at] = upper[0][band];
                dark[1][at] = lower[1][band];
                light[0][at] = upper[1][band];
                light[1][at] = lower[0][band];
            }
        }
        for plane in &mut self.by_colour {
            plane.join_strips(words);
        }
    }

    #[inline(always)]
    fn edge_count(&self) -> u64 {
        let [Plane([dark_upper, dark_lower]), Plane(light)] = &self.by_colour;
        let mut edges = 0_u32;
        for at in FIRST..FIRST + self.words() {
            let [beside_upper, beside_lower] = neighbours::<0>(light, at);
            for side in 0..4 {
                edges += (dark_upper[at] & beside_upper[side]).count_ones();
                edges += (dark_lower[at] & beside_lower[side]).count_ones();
            }
        }
        edges.into()
    }

    #[inline(always)]
    fn place(&self, cell: Cell) -> BitAddress {
        let pair = cell.row / 2;
        BitAddress {
            colour: (cell.row + cell.column) % 2,
            row_parity: cell.row % 2,
            word: FIRST + pair % self.height * STRIPS + pair / self.height,
            bit: 1 << (cell.column / 2),
        }
    }

    #[inline(always)]
    fn search<const N: usize>(
        &self,
        source: Cell,
        targets: [Cell; N],
        most_steps: u64,
    ) -> Option<[Option<u64>; N]> {
        let source = self.place(source);
        let targets = targets.map(|target| self.place(target));
        // The cells on which a walk so long can end. It may go to and fro, so none is left behind.
        let mut waves = [Plane::EMPTY; 2];
        waves[source.colour].0[source.row_parity][source.word] = source.bit;
        let mut found = [None; N];
        let mut counted = 0;
        for round in 0..most_steps / 2 {
            let [dark, light] = &mut waves;
            // A source of colour 1 joins halfway through the first round.
            if round > 0 || source.colour == 0 {
                self.advance::<1>(dark, light);
            }
            for (found, target) in found.iter_mut().zip(targets) {
                if waves[target.colour].0[target.row_parity][target.word] & target.bit != 0 {
                    found.get_or_insert(2 * round + target.colour as u64 - source.colour as u64);
                }
            }
            if found.iter().all(Option::is_some) {
                return Some(found);
            }
            if round % ROUNDS_A_COUNT == ROUNDS_A_COUNT - 1 {
                let cells = waves[0].cell_count(self.words());
                if cells == std::mem::replace(&mut counted, cells) {
                    return Some(found);
                }
            }
            let [dark, light] = &mut waves;
            self.advance::<0>(light, dark);
        }
        None
    }

    /// Sets `next` to the floor of that `COLOUR` which is one step from `wave`.
    #[inline(always)]
    fn advance<const COLOUR: usize>(&self, wave: &mut Plane, next: &mut Plane) {
        wave.join_strips(self.words());
        let Plane([upper_floor, lower_floor]) = &self.by_colour[COLOUR];
        let any = |[left, right, up, down]: [u64; 4]| left | right | up | down;
        for at in FIRST..FIRST + self.words() {
            let [upper, lower] = neighbours::<COLOUR>(&wave.0, at);
            next.0[0][at] = any(upper) & upper_floor[at];
            next.0[1][at] = any(lower) & lower_floor[at];
        }
    }
}

/// For the two rows of that `COLOUR` at a word, the cells of `other` on each of their four sides.
#[inline(always)]
fn neighbours<const COLOUR: usize>(other: &Halves, at: usize) -> [[u64; 4]; 2] {
    let upper = other[0][at];
    let lower = other[1][at];
    // An even column has an odd one in its own bit, and in the bit below.
    let [beside_upper, beside_lower] = match COLOUR {
        0 => [upper << 1, lower >> 1],
        _ => [upper >> 1, lower << 1],
    };
    [
        [upper, lower, beside_upper, other[1][at - STRIPS]],
        [upper, lower, beside_lower, other[0][at + STRIPS]],
    ]
}

/// For each of the eight rows of a band of tiles, its even columns and its odd ones, in each band.
/// The bands come last, so that the work on them is done by vectors.
#[inline(always)]
fn rows_by_parity(grid: &Grid) -> [[[u64; MOST_BANDS]; 2]; SIDE] {
    // At first each word is a tile, and each two are neighbours.
    let mut words = [[[0; MOST_BANDS]; 2]; SIDE];
    let bands = grid.tiles().chunks_exact(grid.stride()).skip(1);
    for (band, tiles) in (0..MOST_BANDS).zip(bands) {
        for (column, &cells) in words.as_flattened_mut().iter_mut().zip(tiles) {
            column[band] = cells;
        }
    }
    for cells in words.as_flattened_mut().as_flattened_mut() {
        // The even columns go to the low half of each byte, and the odd ones to the high half.
        for (shift, moved) in [(1, 0x22 * LEFT_COLUMN), (2, 0x0c * LEFT_COLUMN)] {
            let difference = (*cells >> shift ^ *cells) & moved;
            *cells ^= difference | difference << shift;
        }
    }
    for [left, right] in &mut words {
        tile::swap_blocks(left, right, SIDE / 2);
    }
    // Now a word holds a byte of each row, and should hold the bytes of one.
    let flat = words.as_flattened_mut().as_flattened_mut();
    swap_bytes::<4>(flat);
    swap_bytes::<2>(flat);
    swap_bytes::<1>(flat);
    words
}

#[inline(always)]
fn swap_bytes<const BYTES: usize>(words: &mut [u64]) {
    let half = BYTES * 2 * MOST_BANDS;
    for block in words.chunks_exact_mut(2 * half) {
        let (early, late) = block.split_at_mut(half);
        tile::swap_blocks(early, late, BYTES * SIDE);
    }
}
