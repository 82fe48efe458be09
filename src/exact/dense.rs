//! Counts paths across open ground, where nearly every state of a frontier occurs and hashing
//! them is waste (after H. Iwashita and others, "Efficient computation of the number of paths in a
//! grid graph with minimal perfect hash functions", 2013).
//!
//! The start lies on one side of the region and the exit on the opposite side. Row by row, the
//! frontier is a word with one symbol an edge: `.` unused, or `(` and `)` for the two ends of a
//! piece; the piece from the start is one extra `)`. The counts lie in one array, in dictionary
//! order. Words that agree up to the two edges at a cell then form one block of the array, so the
//! cell is a few additions of whole blocks, in place:
//!
//! ```text
//!   ..  →  ..  or  ()         .x  x.  →  .x  or  x.         )(  ((  ))  →  ..
//! ```
//!
//! Joining `((` or `))` also turns the inner piece's far end round, and `()` would close a cycle.

use num_bigint::BigUint;

use super::limbs;
use super::region::{CellId, NONE, Region, START};
use crate::budget::Meter;
use crate::cpu::with_widest_vectors;
use crate::{Direction, GaveUp, Progress};

/// Narrower regions are quick anyway, and wider ones outgrow any memory.
const WIDTHS: std::ops::RangeInclusive<usize> = 4..=20;

/// A symbol's place in the dictionary is its number, and this is what it adds to the depth of brackets.
const DEPTH_CHANGE: [isize; 3] = [0, 1, -1];
const BLANK: u8 = 0;
const OPEN: u8 = 1;
const CLOSE: u8 = 2;

/// The words of one length that begin at depth 1, never go below 0, and end at 0.
struct Dictionary {
    /// For each number of symbols left and each depth, the ways to finish.
    endings: Vec<Vec<usize>>,
}

impl Dictionary {
    fn new(length: usize) -> Self {
        let mut dictionary = Self { endings: vec![vec![1]] };
        for left in 0..length {
            let ways = |depth: isize| DEPTH_CHANGE.iter().map(|change| dictionary.endings(left, depth + change)).sum();
            let row = (0..=left as isize + 1).map(ways).collect();
            dictionary.endings.push(row);
        }
        dictionary
    }

    fn endings(&self, left: usize, depth: isize) -> usize {
        self.endings[left].get(depth as usize).copied().unwrap_or(0)
    }

    /// How many endings of `left` symbols from `depth` come before those that begin with `symbols`.
    fn rank(&self, symbols: &[u8], left: usize, mut depth: isize) -> usize {
        let mut rank = 0;
        for (left, &symbol) in (0..left).rev().zip(symbols) {
            rank += DEPTH_CHANGE[..usize::from(symbol)]
                .iter()
                .map(|change| self.endings(left, depth + change))
                .sum::<usize>();
            depth += DEPTH_CHANGE[usize::from(symbol)];
        }
        rank
    }

    /// Calls `visit`, in order, on the first `length` symbols of such endings and the depth after them.
    fn each_prefix(
        &self,
        length: usize,
        (left, depth): (usize, isize),
        word: &mut Vec<u8>,
        visit: &mut impl FnMut(&mut [u8], isize) -> Result<(), GaveUp>,
    ) -> Result<(), GaveUp> {
        if self.endings(left, depth) == 0 {
            return Ok(());
        } else if word.len() == length {
            return visit(word, depth);
        }
        for symbol in [BLANK, OPEN, CLOSE] {
            word.push(symbol);
            self.each_prefix(length, (left - 1, depth + DEPTH_CHANGE[usize::from(symbol)]), word, visit)?;
            word.pop();
        }
        Ok(())
    }
}

/// The place of the first symbol that takes the depth, starting at 0, to `target`.
fn first_to_reach<'a>(target: isize, symbols: impl Iterator<Item = &'a u8>) -> Option<usize> {
    let mut depth = 0;
    symbols.into_iter().position(|&symbol| {
        depth += DEPTH_CHANGE[usize::from(symbol)];
        depth == target
    })
}

/// The words that share all symbols before a cell's two.
struct Prefix {
    first: u32,
    depth: u32,
    /// The first word of the prefix that joining `))` turns this one into.
    turned: u32,
}

/// The blocks within a prefix of one depth.
struct Blocks {
    /// For each pair of symbols, where its block begins and ends.
    spans: [[(usize, usize); 3]; 3],
    /// For each ending after `((`, the ending after `..` that joining them turns it into.
    turned: Vec<u32>,
}

struct Column {
    prefixes: Vec<Prefix>,
    blocks: Vec<Blocks>,
}

impl Column {
    fn new(dictionary: &Dictionary, column: usize, meter: &mut Meter) -> Result<Self, GaveUp> {
        let length = dictionary.endings.len() - 1;
        let (mut prefixes, mut first, left) = (Vec::new(), 0, length - column);
        dictionary.each_prefix(column, (length, 1), &mut Vec::new(), &mut |word, depth| {
            let partner = first_to_reach(1, word.iter().rev()).filter(|_| depth >= 2).map(|back| column - 1 - back);
            let turned = partner.map_or(0, |partner| {
                word[partner] = CLOSE;
                let rank = dictionary.rank(word, length, 1);
                word[partner] = OPEN;
                rank
            });
            prefixes.push(Prefix { first, depth: depth as u32, turned: turned as u32 });
            first += dictionary.endings(left, depth) as u32;
            meter.tick(length)
        })?;
        let blocks = (0..=left.min(column + 1) as isize).map(|depth| {
            let span = |pair: [u8; 2]| {
                let [middle, after] = [
                    depth + DEPTH_CHANGE[usize::from(pair[0])],
                    pair.iter().map(|&symbol| DEPTH_CHANGE[usize::from(symbol)]).sum(),
                ];
                if middle < 0 {
                    return (0, 0);
                }
                let first = dictionary.rank(&pair, left, depth);
                (first, first + dictionary.endings(left - 2, depth + after))
            };
            let mut turned = Vec::new();
            dictionary.each_prefix(left - 2, (left - 2, depth + 2), &mut Vec::new(), &mut |word, _| {
                let partner = first_to_reach(-1, word.iter()).unwrap_or(0);
                word[partner] = OPEN;
                turned.push(dictionary.rank(word, left - 2, depth) as u32);
                word[partner] = CLOSE;
                meter.tick(length)
            })?;
            Ok(Blocks {
                spans: [BLANK, OPEN, CLOSE].map(|one| [BLANK, OPEN, CLOSE].map(|other| span([one, other]))),
                turned,
            })
        });
        Ok(Self { prefixes, blocks: blocks.collect::<Result<_, _>>()? })
    }

    /// Moves the frontier past one cell. `LIMBS` is 0 for numbers whose size is only in `limbs`.
    #[inline(always)]
    fn pass<const LIMBS: usize>(
        &self,
        counts: &mut [u64],
        limbs: usize,
        cell: Ways,
        meter: &mut Meter,
    ) -> Result<(), GaveUp> {
        let limbs = if LIMBS == 0 { limbs } else { LIMBS };
        let (blank, open, close) = (usize::from(BLANK), usize::from(OPEN), usize::from(CLOSE));
        // Backward, so that what `))` adds to a later prefix arrives after that has had its turn.
        for prefix in self.prefixes.iter().rev() {
            let Blocks { spans, turned } = &self.blocks[prefix.depth as usize];
            let (here, later) = counts[prefix.first as usize * limbs..]
                .split_at_mut(spans.as_flattened().iter().fold(0, |end, span| span.1.max(end)) * limbs);
            meter.tick(4 + here.len() / 4)?;
            let block = |one: usize, other: usize| spans[one][other].0 * limbs..spans[one][other].1 * limbs;
            let passed = here.len();
            let (blanks, rest) = here.split_at_mut(block(blank, blank).end);
            let in_rest = |one, other| {
                let (block, skipped) = (block(one, other), blanks.len());
                block.start.saturating_sub(skipped)..block.end.saturating_sub(skipped)
            };
            let [pairs, opens, closes, facing] =
                [in_rest(open, close), in_rest(open, open), in_rest(close, close), in_rest(close, open)];
            for symbol in [open, close] {
                let (right, down) = (in_rest(blank, symbol), in_rest(symbol, blank));
                let (low, high) = rest.split_at_mut(down.start.max(right.end));
                for (right, down) in low[right].chunks_exact_mut(limbs).zip(high.chunks_exact_mut(limbs)) {
                    limbs::add(right, down);
                    for (right, down) in right.iter_mut().zip(down) {
                        (*right, *down) = (*right * u64::from(cell.right), *right * u64::from(cell.down));
                    }
                }
            }
            for (pair, blank) in rest[pairs].iter_mut().zip(blanks.iter_mut()) {
                (*pair, *blank) = (*blank * u64::from(cell.right && cell.down), *blank * u64::from(cell.may_skip));
            }
            let take = |sum: &mut [u64], number: &mut [u64]| {
                limbs::add(sum, number);
                number.fill(0);
            };
            blanks
                .chunks_exact_mut(limbs)
                .zip(rest[facing].chunks_exact_mut(limbs))
                .for_each(|(sum, number)| take(sum, number));
            for (&to, number) in turned.iter().zip(rest[opens].chunks_exact_mut(limbs)) {
                take(&mut blanks[to as usize * limbs..][..limbs], number);
            }
            if !closes.is_empty() {
                let sums = later[(prefix.turned - prefix.first) as usize * limbs - passed..].chunks_exact_mut(limbs);
                sums.zip(rest[closes].chunks_exact_mut(limbs)).for_each(|(sum, number)| take(sum, number));
            }
        }
        Ok(())
    }
}

/// What a path may do at one cell.
#[derive(Clone, Copy)]
struct Ways {
    right: bool,
    down: bool,
    may_skip: bool,
}

/// A region turned so that the start is in its first row and the exit in its last.
pub(super) struct Field {
    width: usize,
    cells: Vec<Option<Ways>>,
    ends: [usize; 2],
}

impl Field {
    /// `None` if the region is not open ground with its ends on opposite sides. With `cover`, no cell may be skipped.
    pub(super) fn of(region: &Region, cover: bool) -> Option<Self> {
        let ids = 0..region.len() as CellId;
        let turned = [false, true].into_iter().filter_map(|is_turned| {
            let at = |id| {
                if is_turned {
                    [region.cell(id).column, region.cell(id).row]
                } else {
                    [region.cell(id).row, region.cell(id).column]
                }
            };
            let extent = |axis: usize| {
                Some((ids.clone().map(|id| at(id)[axis]).min()?, ids.clone().map(|id| at(id)[axis]).max()?))
            };
            let ((top, bottom), (left, right)) = (extent(0)?, extent(1)?);
            let (width, ends) = (right - left + 1, [at(START).min(at(region.exit)), at(START).max(at(region.exit))]);
            let is_open = WIDTHS.contains(&width)
                && width <= bottom - top + 2
                && 20 * region.len() >= 19 * width * (bottom - top + 1);
            if !is_open || [ends[0][0], ends[1][0]] != [top, bottom] {
                return None;
            }
            let mut cells = vec![None; width * (bottom - top + 1)];
            for id in ids.clone() {
                let [right, down] =
                    [Direction::Right, Direction::Down].map(|way| region.links[id as usize][way as usize] != NONE);
                let (right, down) = if is_turned { (down, right) } else { (right, down) };
                cells[(at(id)[0] - top) * width + at(id)[1] - left] =
                    Some(Ways { right, down: down || at(id) == ends[1], may_skip: !cover });
            }
            Some(Self { width, cells, ends: ends.map(|end| end[1] - left) })
        });
        turned.min_by_key(|field| field.width)
    }

    pub(super) fn count(&self, meter: &mut Meter) -> Result<BigUint, GaveUp> {
        let (length, rows) = (self.width + 1, self.cells.len() / self.width);
        let dictionary = Dictionary::new(length);
        let words = dictionary.endings(length, 1);
        // The pieces behind one word differ by a set of squares, so there are at most two to the
        // power of the squares passed.
        let limbs_for = |row: usize| row * (self.width - 1) / 64 + 1;
        let _memory = meter.budget.reserve(words.saturating_mul(8 * limbs_for(rows - 1) + 14))?;
        let columns =
            (0..self.width).map(|column| Column::new(&dictionary, column, meter)).collect::<Result<Vec<_>, _>>()?;
        let lone = |column: usize| {
            let word: Vec<u8> = (0..length).map(|at| if at == column + 1 { CLOSE } else { BLANK }).collect();
            dictionary.rank(&word, length, 1)
        };
        let (mut counts, mut limbs) = (vec![0; words * limbs_for(rows - 1)], 1);
        counts[lone(self.ends[0])] = 1;
        for (row, cells) in self.cells.chunks(self.width).enumerate() {
            meter.budget.report(Progress::default());
            if limbs < limbs_for(row) {
                for word in (0..words).rev() {
                    meter.tick(limbs)?;
                    counts.copy_within(word * limbs..(word + 1) * limbs, word * (limbs + 1));
                    counts[word * (limbs + 1) + limbs] = 0;
                }
                limbs += 1;
            }
            for (column, cell) in columns.iter().zip(cells).filter_map(|(column, cell)| Some((column, (*cell)?))) {
                with_widest_vectors(
                    #[inline(always)]
                    || match limbs {
                        1 => column.pass::<1>(&mut counts, limbs, cell, meter),
                        2 => column.pass::<2>(&mut counts, limbs, cell, meter),
                        3 => column.pass::<3>(&mut counts, limbs, cell, meter),
                        4 => column.pass::<4>(&mut counts, limbs, cell, meter),
                        _ => column.pass::<0>(&mut counts, limbs, cell, meter),
                    },
                )?;
            }
            // Each word ends in a blank, which now moves to its front. Those words come first, in the same order.
            let last = &columns[self.width - 1];
            let mut moved = 0;
            for prefix in &last.prefixes {
                for (first, end) in last.blocks[prefix.depth as usize].spans.map(|spans| spans[usize::from(BLANK)]) {
                    meter.tick(limbs)?;
                    let from = (prefix.first as usize + first) * limbs;
                    counts.copy_within(from..from + (end - first) * limbs, moved);
                    moved += (end - first) * limbs;
                }
            }
            for stretch in counts[moved..words * limbs].chunks_mut(1 << 16) {
                meter.tick(stretch.len() / 4)?;
                stretch.fill(0);
            }
        }
        Ok(limbs::to_number(&counts[lone(self.ends[1]) * limbs..][..limbs]))
    }
}
