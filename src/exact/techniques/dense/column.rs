//! The block additions that move the frontier past a cell of one column.
//!
//! A word is a prefix, the cell's two symbols, and an ending. Before the cell the two are its left
//! and upper edges; after it, its lower and right ones. Within one prefix the words with the same
//! two symbols form a block, and blocks that leave the same depth have the same endings in the
//! same order. So each move adds one block to another, entry by entry:
//!
//! ```text
//!   before    after       the path
//!   ..        ..          skips the cell, if it may
//!   ..        ()          begins a piece, down and right
//!   .x  x.    .x  x.      goes on, right or down
//!   )(        ..          joins two pieces, whose far ends already match
//!   ((        ..          joins two; the inner one's `)`, in the ending, becomes `(`
//!   ))        ..          joins two; the inner one's `(`, in the prefix, becomes `)`
//!   ()                    would close a cycle, and is overwritten
//! ```
//!
//! The counts change in place, so each block is read before anything is added to it.

use std::ops::Range;

use super::dictionary::{BLANK, CLOSE, Dictionary, OPEN, Rest, SYMBOLS, depth_change};
use super::field::Ways;
use crate::GaveUp;
use crate::budget::Meter;
use crate::exact::techniques::limbs;

/// The limbs that are cleared between looks at the meter.
const LIMBS_AT_ONCE: usize = 1 << 16;
const LIMBS_A_TICK: usize = 4;

/// The place of the first symbol that takes the depth, starting at 0, to `target`.
fn first_to_reach<'a>(target: isize, mut symbols: impl Iterator<Item = &'a u8>) -> Option<usize> {
    let mut depth = 0;
    symbols.position(|&symbol| {
        depth += depth_change(symbol);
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

impl Prefix {
    /// All prefixes of `length` symbols, in order.
    fn all(dictionary: &Dictionary, length: usize, meter: &mut Meter) -> Result<Vec<Self>, GaveUp> {
        let whole = dictionary.whole_words();
        let mut prefixes = Vec::new();
        let mut first = 0;
        dictionary.each_prefix(length, whole, &mut Vec::new(), &mut |word, rest| {
            // `))` can follow only where two brackets are open.
            let mut turned = 0;
            if rest.depth >= 2
                && let Some(back) = first_to_reach(1, word.iter().rev())
            {
                let partner = length - 1 - back;
                word[partner] = CLOSE;
                turned = dictionary.rank(word, whole) as u32;
                word[partner] = OPEN;
            }
            prefixes.push(Self {
                first,
                depth: rest.depth as u32,
                turned,
            });
            first += dictionary.endings(rest) as u32;
            meter.tick(dictionary.word_length())
        })?;
        Ok(prefixes)
    }
}

/// The blocks within a prefix of one depth.
struct Blocks {
    /// For each pair of symbols, the words of its block, counted from the prefix's first.
    spans: [[Range<usize>; 3]; 3],
    /// The words of all blocks together.
    words: usize,
    /// For each ending after `((`, the ending after `..` that joining them turns it into.
    turned: Vec<u32>,
}

impl Blocks {
    fn new(dictionary: &Dictionary, rest: Rest, meter: &mut Meter) -> Result<Self, GaveUp> {
        let span = |one: u8, other: u8| {
            if rest.after(one).depth < 0 {
                return 0..0;
            }
            let first = dictionary.rank(&[one, other], rest);
            first..first + dictionary.endings(rest.after(one).after(other))
        };
        let after_opens = rest.after(OPEN).after(OPEN);
        let after_blanks = rest.after(BLANK).after(BLANK);
        let mut turned = Vec::new();
        dictionary.each_prefix(
            after_opens.symbols,
            after_opens,
            &mut Vec::new(),
            &mut |ending, _| {
                // The ending has two more brackets to close than it opens, so there is a partner.
                let partner = first_to_reach(-1, ending.iter()).ok_or(GaveUp::Defect)?;
                ending[partner] = OPEN;
                turned.push(dictionary.rank(ending, after_blanks) as u32);
                ending[partner] = CLOSE;
                meter.tick(dictionary.word_length())
            },
        )?;
        Ok(Self {
            spans: SYMBOLS.map(|one| SYMBOLS.map(|other| span(one, other))),
            words: dictionary.endings(rest),
            turned,
        })
    }

    /// Where a block lies among the limbs of its prefix.
    #[inline(always)]
    fn limbs_of(&self, one: u8, other: u8, limbs: usize) -> Range<usize> {
        let span = &self.spans[usize::from(one)][usize::from(other)];
        span.start * limbs..span.end * limbs
    }
}

pub(super) struct Column {
    prefixes: Vec<Prefix>,
    /// By the depth of the prefix.
    blocks: Vec<Blocks>,
}

impl Column {
    pub(super) fn new(
        dictionary: &Dictionary,
        column: usize,
        meter: &mut Meter,
    ) -> Result<Self, GaveUp> {
        let prefixes = Prefix::all(dictionary, column, meter)?;
        let symbols = dictionary.word_length() - column;
        // No more brackets are open than the prefix can open, or the rest can close.
        let deepest = symbols.min(column + 1) as isize;
        let blocks = (0..=deepest)
            .map(|depth| Blocks::new(dictionary, Rest { symbols, depth }, meter))
            .collect::<Result<_, _>>()?;
        Ok(Self { prefixes, blocks })
    }

    /// After the last column each word ends in a blank, which now moves to its front. Such words
    /// come first in the dictionary, in the same order.
    pub(super) fn begin_next_row(
        &self,
        counts: &mut [u64],
        limbs: usize,
        meter: &mut Meter,
    ) -> Result<(), GaveUp> {
        let mut moved = 0;
        for prefix in &self.prefixes {
            let first = prefix.first as usize * limbs;
            for symbol in SYMBOLS {
                meter.tick(limbs)?;
                let block = self.blocks[prefix.depth as usize].limbs_of(symbol, BLANK, limbs);
                counts.copy_within(first + block.start..first + block.end, moved);
                moved += block.len();
            }
        }
        for stretch in counts[moved..].chunks_mut(LIMBS_AT_ONCE) {
            meter.tick(stretch.len() / LIMBS_A_TICK)?;
            stretch.fill(0);
        }
        Ok(())
    }

    /// Moves the frontier past one cell. `LIMBS` is 0 for numbers whose size is only in `limbs`.
    #[inline(always)]
    pub(super) fn pass<const LIMBS: usize>(
        &self,
        counts: &mut [u64],
        limbs: usize,
        cell: Ways,
        meter: &mut Meter,
    ) -> Result<(), GaveUp> {
        let limbs = if LIMBS == 0 { limbs } else { LIMBS };
        // Multiplying by 0 or 1 keeps branches out of the loops.
        let may_go_right = u64::from(cell.right);
        let may_go_down = u64::from(cell.down);
        let may_begin = u64::from(cell.right && cell.down);
        let may_skip = u64::from(cell.may_skip);
        // Backward, so that what `))` adds to a later prefix arrives after that has had its turn.
        for prefix in self.prefixes.iter().rev() {
            let blocks = &self.blocks[prefix.depth as usize];
            let size = blocks.words * limbs;
            let (here, later) = counts[prefix.first as usize * limbs..].split_at_mut(size);
            meter.tick(4 + size / LIMBS_A_TICK)?;
            // `..` is the first block, and is split off so that others can be added to it.
            let blanks_size = blocks.limbs_of(BLANK, BLANK, limbs).end;
            let (blanks, others) = here.split_at_mut(blanks_size);
            let block = |one, other| {
                let block = blocks.limbs_of(one, other, limbs);
                block.start.saturating_sub(blanks_size)..block.end.saturating_sub(blanks_size)
            };

            // Go on: what came from the left or from above may leave either way.
            for symbol in [OPEN, CLOSE] {
                let rights = block(BLANK, symbol);
                let downs = block(symbol, BLANK);
                let (low, high) = others.split_at_mut(downs.start.max(rights.end));
                let rights = low[rights].chunks_exact_mut(limbs);
                for (right, down) in rights.zip(high.chunks_exact_mut(limbs)) {
                    limbs::add(right, down);
                    for (right, down) in right.iter_mut().zip(down) {
                        let sum = *right;
                        *right = sum * may_go_right;
                        *down = sum * may_go_down;
                    }
                }
            }

            // Begin or skip.
            for (pair, blank) in others[block(OPEN, CLOSE)].iter_mut().zip(blanks.iter_mut()) {
                *pair = *blank * may_begin;
                *blank *= may_skip;
            }

            // Join.
            move_all(blanks, &mut others[block(CLOSE, OPEN)], limbs);
            let opens = others[block(OPEN, OPEN)].chunks_exact_mut(limbs);
            for (&to, number) in blocks.turned.iter().zip(opens) {
                move_one(&mut blanks[to as usize * limbs..][..limbs], number);
            }
            let closes = block(CLOSE, CLOSE);
            if !closes.is_empty() {
                let turned = (prefix.turned - prefix.first) as usize * limbs - size;
                move_all(&mut later[turned..], &mut others[closes], limbs);
            }
        }
        Ok(())
    }
}

/// Adds `number` to `sum`, and clears it.
#[inline(always)]
fn move_one(sum: &mut [u64], number: &mut [u64]) {
    limbs::add(sum, number);
    number.fill(0);
}

#[inline(always)]
fn move_all(sums: &mut [u64], numbers: &mut [u64], limbs: usize) {
    for (sum, number) in sums
        .chunks_exact_mut(limbs)
        .zip(numbers.chunks_exact_mut(limbs))
    {
        move_one(sum, number);
    }
}
