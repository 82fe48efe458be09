//! The fast path: rows in the contest's own layout, from bytes to bits.
//!
//! A key-maze row is pairs of a digit and a space. As little-endian 16-bit numbers those are
//! `0x2030` and `0x2031`, so one comparison checks many cells, and their lowest bits are the
//! walls. Whatever is not exactly that is declined, and the tolerant reader takes the row.

use crate::Cell;
use crate::model::GridBuilder;
use crate::model::tile::{self, SIDE, Tile};

/// A `1` and a space, as a little-endian number.
const WALL_PAIR: u64 = 0x2031;

/// Up to eight lines of spaced digits, which make one row of tiles.
#[derive(Clone, Copy)]
struct DigitBand<'a> {
    bytes: &'a [u8],
    /// The length of each line.
    pitch: usize,
    rows: usize,
    /// The cells of a row that a space follows: all but the last.
    pairs: usize,
}

impl<'a> DigitBand<'a> {
    /// The bytes of 32 cells of one row. Past the row's end they are whatever follows.
    #[inline]
    fn block(self, row: usize, block: usize) -> &'a [u8; 64] {
        self.bytes[row * self.pitch + 64 * block..]
            .first_chunk()
            .unwrap_or(&[0; 64])
    }
}

/// Turns a band into the walls of its tiles, four at a time, and says whether it is well-formed.
type BandKernel = fn(DigitBand, walls: &mut [[Tile; 4]]) -> bool;

#[derive(Clone, Copy)]
pub(super) struct CleanRows {
    band: BandKernel,
}

/// The bytes that nearly all cells are.
#[derive(Clone, Copy)]
pub(super) struct PlainBytes {
    pub(super) wall: u8,
    pub(super) floor: u8,
}

pub(super) struct SmallCase {
    pub(super) floor: Tile,
    pub(super) start: Cell,
    pub(super) exit: Cell,
    /// The length of each line.
    pub(super) length: usize,
}

impl CleanRows {
    /// The fastest back end that this processor has.
    pub(super) fn detect() -> Self {
        #[cfg(target_arch = "x86_64")]
        if let Some(band) = avx2::kernel() {
            return Self { band };
        }
        Self {
            band: portable_band,
        }
    }

    /// With this many bytes ahead, no row of `columns` is declined for want of more.
    pub(super) fn bytes_needed(columns: usize) -> usize {
        2 * columns + 64
    }

    /// Adds lines of spaced digits to `grid`, up to the end of a row of tiles. It returns how many,
    /// and the length of each.
    #[inline]
    pub(super) fn digits(
        self,
        bytes: &[u8],
        is_one_wall: bool,
        grid: &mut GridBuilder,
        walls: &mut Vec<[Tile; 4]>,
    ) -> Option<(usize, usize)> {
        let blocks = grid.columns().div_ceil(32);
        let pairs = grid.columns() - 1;
        let pitch = line_length(bytes, 2 * pairs + 1)?;
        // Every line must end as the first does, but for the value of its last digit.
        let ending_bits = u32::MAX >> (8 * (2 * pairs + 4 - pitch)) & !1;
        let ending = |row: usize| {
            let four = bytes.get(row * pitch + 2 * pairs..)?.first_chunk()?;
            Some(u32::from_le_bytes(*four) & ending_bits)
        };
        let first = ending(0).filter(|&ending| ending as u8 == b'0')?;
        let ends_well =
            |&row: &usize| row * pitch + 64 * blocks <= bytes.len() && ending(row) == Some(first);
        let most = (0..grid.rows_left_in_band()).take_while(ends_well).count();
        walls.resize(blocks, [0; 4]);
        let rows = [most, 1].into_iter().find(|&rows| {
            most > 0
                && (self.band)(
                    DigitBand {
                        bytes,
                        pitch,
                        rows,
                        pairs,
                    },
                    walls,
                )
        })?;
        let flip = if is_one_wall { Tile::MAX } else { 0 };
        grid.push_band(walls.as_flattened().iter().map(|ones| ones ^ flip), rows);
        Some((rows, pitch))
    }

    /// Reads all rows of a case that fits one tile and has no marks but its two `ends`, if the next
    /// header follows at once.
    #[inline]
    pub(super) fn small_case(
        self,
        bytes: &[u8],
        [rows, columns]: [usize; 2],
        plain: PlainBytes,
        ends: [u8; 2],
    ) -> Option<SmallCase> {
        let length = line_length(bytes, columns)?;
        let bytes = bytes
            .get(..rows * length + SIDE)
            .filter(|bytes| bytes[rows * length].is_ascii_digit())?;
        let wanted = u8::MAX >> (SIDE - columns);
        let mut floor = 0;
        let mut marks = 0;
        for row in 0..rows {
            let line = &bytes[row * length..];
            let word = u64::from_le_bytes(
                *line
                    .first_chunk()
                    .filter(|_| line_length(line, columns) == Some(length))?,
            );
            let open = !equal_bytes(word, plain.wall) & wanted;
            floor |= Tile::from(open) << (SIDE * row);
            marks |= Tile::from(open & !equal_bytes(word, plain.floor)) << (SIDE * row);
        }
        let cell = |bit: u32| Cell::new(bit as usize / SIDE, bit as usize % SIDE);
        let [first, last] = (marks.count_ones() == 2)
            .then(|| [cell(marks.trailing_zeros()), cell(marks.ilog2())])?;
        let [start, exit] = match [first, last].map(|mark| bytes[mark.row * length + mark.column]) {
            found if found == ends => [first, last],
            [one, other] if [other, one] == ends => [last, first],
            _ => return None,
        };
        Some(SmallCase {
            floor,
            start,
            exit,
            length,
        })
    }

    /// Reads a line of `columns` one-byte cells, joined or spaced, and returns its length. `floor` gets
    /// a bit for each that is not the plain wall, and `others` those that are not plain.
    #[inline]
    pub(super) fn letters(
        self,
        bytes: &[u8],
        columns: usize,
        plain: PlainBytes,
        floor: &mut Vec<u8>,
        others: &mut Vec<(usize, u8)>,
    ) -> Option<usize> {
        let is_spaced = is_spaced(bytes, columns);
        let end = if is_spaced { 2 * columns - 1 } else { columns };
        let length = line_length(bytes, end)?;
        let words = bytes.as_chunks::<8>().0;
        floor.resize(columns.div_ceil(8), 0);
        others.clear();
        let words = words.get(..floor.len() << u8::from(is_spaced))?;
        let mut take = |index: usize, word: u64, cells: usize| {
            let wanted = u64::MAX >> (8 * (8 - cells.min(8)));
            plain.floor_of(word, wanted).unwrap_or_else(|| {
                let floor = !equal_bytes(word, plain.wall);
                let unusual =
                    floor & !equal_bytes(word, plain.floor) & u8::MAX >> (8 - cells.min(8));
                let other = |at: usize| (8 * index + at, word.to_le_bytes()[at]);
                others.extend(tile::members(unusual.into()).map(other));
                floor
            })
        };
        if is_spaced {
            for (index, (floor, halves)) in floor.iter_mut().zip(words.as_chunks().0).enumerate() {
                let halves: [u64; 2] = halves.map(u64::from_le_bytes);
                let between = equal_bytes(even_bytes(halves.map(|half| half >> 8)), b' ');
                let needed = (0xff_u32 >> (8 * index + 9).saturating_sub(columns)) as u8;
                (between & needed == needed).then_some(())?;
                *floor = take(index, even_bytes(halves), columns - 8 * index);
            }
        } else {
            let (last, whole) = floor.split_last_mut()?;
            for (index, (floor, &word)) in whole.iter_mut().zip(words).enumerate() {
                *floor = take(index, u64::from_le_bytes(word), 8);
            }
            let index = whole.len();
            *last = take(index, u64::from_le_bytes(words[index]), columns - 8 * index);
        }
        Some(length)
    }
}

impl PlainBytes {
    /// A bit for each byte of `word` that is floor, if all the `wanted` ones are plain. One bit in which
    /// the two differ tells them apart, and the word is then made again from those bits.
    #[inline(always)]
    fn floor_of(self, word: u64, wanted: u64) -> Option<u8> {
        const EACH_BYTE: u64 = u64::MAX / 0xff;
        let difference = self.wall ^ self.floor;
        let from_wall = word ^ (EACH_BYTE * u64::from(self.wall));
        let is_floor = from_wall >> difference.trailing_zeros() & EACH_BYTE;
        let is_plain = (from_wall ^ (is_floor * u64::from(difference))) & wanted == 0;
        is_plain.then(|| tile::gather(is_floor.to_le_bytes()) as u8)
    }
}

#[inline]
pub(super) fn is_spaced(row: &[u8], columns: usize) -> bool {
    columns > 1 && row.get(1) == Some(&b' ')
}

/// The first, the third and so on, of sixteen.
#[inline]
fn even_bytes(halves: [u64; 2]) -> u64 {
    let [low, high] = halves.map(|half| {
        let pairs = half & 0x00ff_00ff_00ff_00ff;
        let fours = (pairs | pairs >> 8) & 0x0000_ffff_0000_ffff;
        (fours | fours >> 16) & 0xffff_ffff
    });
    low | high << 32
}

/// The length of a line whose last cell ends at `end`, if no more than a space follows it.
#[inline]
pub(super) fn line_length(bytes: &[u8], end: usize) -> Option<usize> {
    match bytes.get(end..)? {
        [b'\n', ..] => Some(end + 1),
        [b'\r' | b' ', b'\n', ..] => Some(end + 2),
        [b' ', b'\r', b'\n', ..] => Some(end + 3),
        _ => None,
    }
}

/// One bit for each byte of `word` that is `letter`.
#[inline]
fn equal_bytes(word: u64, letter: u8) -> u8 {
    const LOW_SEVEN: u64 = 0x7f7f_7f7f_7f7f_7f7f;
    let difference = word ^ u64::from_le_bytes([letter; 8]);
    let top_bit_if_equal =
        !((difference & LOW_SEVEN).wrapping_add(LOW_SEVEN) | difference | LOW_SEVEN);
    tile::gather((top_bit_if_equal >> 7).to_le_bytes()) as u8
}

fn portable_band(band: DigitBand, walls: &mut [[Tile; 4]]) -> bool {
    const LOWEST_BITS: u64 = 0x0001_0001_0001_0001;
    let mut is_clean = true;
    for (index, tile) in walls.as_flattened_mut().iter_mut().enumerate() {
        let mut stray = [0; 2];
        let mut cells = 0;
        for row in 0..band.rows {
            let fours = band.block(row, index / 4).as_chunks::<8>().0;
            let [low, high] = [0, 1].map(|half| u64::from_le_bytes(fours[index % 4 * 2 + half]));
            stray[0] |= (low | LOWEST_BITS) ^ (WALL_PAIR * LOWEST_BITS);
            stray[1] |= (high | LOWEST_BITS) ^ (WALL_PAIR * LOWEST_BITS);
            let eight = (low & LOWEST_BITS | (high & LOWEST_BITS) << 4)
                .wrapping_mul(0x0001_0002_0004_0008)
                >> 48;
            cells |= (eight & 0xff) << (SIDE * row);
        }
        let first_stray =
            (u128::from(stray[0]) | u128::from(stray[1]) << 64).trailing_zeros() as usize / 16;
        is_clean &= first_stray >= band.pairs.saturating_sub(SIDE * index).min(SIDE);
        *tile = cells;
    }
    is_clean
}

/// Written by hand because the compiler does not vectorise [`portable_band`]. By callgrind, a band
/// of 8 rows of 100 cells takes 1,200 instructions here and 5,400 there, with or without AVX2.
#[cfg(target_arch = "x86_64")]
#[allow(
    unsafe_code,
    reason = "parsing is the serial part of `solve`; `cargo bench --bench contest` times it"
)]
mod avx2 {
    use std::arch::x86_64::*;

    use super::{BandKernel, DigitBand, SIDE, Tile, WALL_PAIR};

    pub(super) fn kernel() -> Option<BandKernel> {
        // SAFETY: the closure is handed out only on a processor that has AVX2.
        is_x86_feature_detected!("avx2").then_some(|lines, walls| unsafe { band(lines, walls) })
    }

    #[target_feature(enable = "avx2")]
    fn band(band: DigitBand, walls: &mut [[Tile; 4]]) -> bool {
        let lowest_bit = _mm256_set1_epi16(1);
        let wall_pair = _mm256_set1_epi16(WALL_PAIR as i16);
        // Packing interleaves its operands, so the bytes of the result are those of tiles 0, 2, 1, 3.
        let signs = |low, high| _mm256_movemask_epi8(_mm256_packs_epi16(low, high));
        // A short band repeats its last line, so that the loop over the rows has a fixed length.
        let mut lines: [&[[u8; 64]]; SIDE] = [&[]; SIDE];
        for (row, line) in lines.iter_mut().enumerate() {
            let from = row.min(band.rows - 1) * band.pitch;
            *line = &band.bytes[from..].as_chunks().0[..walls.len()];
        }
        let mut is_clean = true;
        for (index, tiles) in walls.iter_mut().enumerate() {
            let mut stray_low = _mm256_setzero_si256();
            let mut stray_high = _mm256_setzero_si256();
            let mut rows = [0; SIDE];
            for (cells, line) in rows.iter_mut().zip(&lines) {
                // SAFETY: any 64 bytes are two valid vectors.
                let [low, high]: [__m256i; 2] = unsafe { std::mem::transmute(line[index]) };
                stray_low = _mm256_or_si256(stray_low, _mm256_xor_si256(low, wall_pair));
                stray_high = _mm256_or_si256(stray_high, _mm256_xor_si256(high, wall_pair));
                *cells = signs(_mm256_slli_epi16::<15>(low), _mm256_slli_epi16::<15>(high));
            }
            let is_pair =
                |stray| _mm256_cmpeq_epi16(_mm256_or_si256(stray, lowest_bit), lowest_bit);
            let [first, third, second, fourth] =
                signs(is_pair(stray_low), is_pair(stray_high)).to_le_bytes();
            is_clean &= u32::from_le_bytes([first, second, third, fourth]).trailing_ones() as usize
                >= (band.pairs - 32 * index).min(32);

            let rows = _mm256_setr_epi32(
                rows[0], rows[1], rows[2], rows[3], rows[4], rows[5], rows[6], rows[7],
            );
            let by_tile = _mm256_broadcastsi128_si256(_mm_setr_epi8(
                0, 4, 8, 12, 2, 6, 10, 14, 1, 5, 9, 13, 3, 7, 11, 15,
            ));
            let halves = _mm256_shuffle_epi8(rows, by_tile);
            let whole =
                _mm256_permutevar8x32_epi32(halves, _mm256_setr_epi32(0, 4, 1, 5, 2, 6, 3, 7));
            // SAFETY: any 32 bytes are four valid tiles.
            *tiles = unsafe { std::mem::transmute::<__m256i, [Tile; 4]>(whole) };
        }
        is_clean
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Grid;
    use crate::random::Random;

    /// Half the time, one byte of `text` is spoilt. Random padding follows it.
    fn spoilt(random: &mut Random, text: &str) -> Vec<u8> {
        let mut bytes = text.as_bytes().to_vec();
        if random.one_in(2) {
            bytes[random.below(text.len() - 1)] = random.between(b' '.into(), 255) as u8;
        }
        bytes.extend((0..64).map(|_| random.below(256) as u8));
        bytes
    }

    #[test]
    fn every_back_end_reads_digits_like_a_plain_loop() {
        for clean in [
            CleanRows::detect(),
            CleanRows {
                band: portable_band,
            },
        ] {
            let random = &mut Random::new(1);
            for round in 0..4000 {
                let rows = random.between(1, 20);
                let columns = 1 + round % 140;
                let mut line = || {
                    (0..columns)
                        .map(|_| random.pick(&["0", "1"]))
                        .collect::<Vec<_>>()
                        .join(" ")
                        + "\n"
                };
                let text: String = (0..rows).map(|_| line()).collect();
                let bytes = spoilt(random, &text);
                let is_stray = |at: usize| {
                    if at.is_multiple_of(2) {
                        !b"01".contains(&bytes[at])
                    } else {
                        bytes[at] != text.as_bytes()[at]
                    }
                };
                let clean_rows = (0..text.len())
                    .find(|&at| is_stray(at))
                    .map_or(rows, |at| at / (2 * columns));

                let mut grid = GridBuilder::new(rows, columns);
                while clean
                    .digits(
                        &bytes[grid.rows_done() * 2 * columns..],
                        true,
                        &mut grid,
                        &mut Vec::new(),
                    )
                    .is_some()
                {}
                assert_eq!(grid.rows_done(), clean_rows);
                let is_floor = |cell: Cell| {
                    cell.row < clean_rows && bytes[2 * (cell.row * columns + cell.column)] == b'0'
                };
                assert_eq!(Ok(grid.finish()), Grid::from_fn(rows, columns, is_floor));
            }
        }
    }

    #[test]
    fn letters_are_read_like_a_plain_loop() {
        let mut random = Random::new(2);
        let (mut floor, mut others) = (Vec::new(), Vec::new());
        let plain = PlainBytes {
            wall: b'X',
            floor: b'.',
        };
        for round in 0..20_000 {
            let (columns, pitch) = (1 + round % 30, 1 + round / 30 % 2);
            let cells = (0..columns).map(|_| random.pick(&["S", ".", ".", ".", "X", "X"]));
            let text = cells.collect::<Vec<_>>().join(&" ".repeat(pitch - 1)) + "\n";
            let bytes = spoilt(&mut random, &text);
            let length =
                CleanRows::detect().letters(&bytes, columns, plain, &mut floor, &mut others);
            assert!(length == Some(text.len()) || !bytes.starts_with(text.as_bytes()));
            let Some(length) = length else { continue };
            let pitch = if is_spaced(&bytes, columns) { 2 } else { 1 };
            let cells: Vec<_> = bytes
                .iter()
                .copied()
                .step_by(pitch)
                .take(columns)
                .enumerate()
                .collect();
            assert!(pitch == 1 || (1..columns).all(|column| bytes[2 * column - 1] == b' '));
            assert_eq!(bytes[length - 1], b'\n');
            assert!(
                cells
                    .iter()
                    .all(|&(at, cell)| (floor[at / 8] >> (at % 8) & 1 == 1) == (cell != b'X'))
            );
            assert!(
                cells
                    .iter()
                    .filter(|(_, cell)| !b".X".contains(cell))
                    .eq(&others)
            );
        }
    }
}
