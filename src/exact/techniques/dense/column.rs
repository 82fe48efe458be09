//! The block additions that move the frontier past a cell of one column.

use super::dictionary::{BLANK, CLOSE, DEPTH_CHANGE, Dictionary, OPEN};
use crate::GaveUp;
use crate::budget::Meter;
use crate::exact::techniques::limbs;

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

pub(super) struct Column {
    prefixes: Vec<Prefix>,
    blocks: Vec<Blocks>,
}

impl Column {
    pub(super) fn new(
        dictionary: &Dictionary,
        column: usize,
        meter: &mut Meter,
    ) -> Result<Self, GaveUp> {
        let length = dictionary.word_length();
        let (mut prefixes, mut first, left) = (Vec::new(), 0, length - column);
        dictionary.each_prefix(column, (length, 1), &mut Vec::new(), &mut |word, depth| {
            let partner = first_to_reach(1, word.iter().rev())
                .filter(|_| depth >= 2)
                .map(|back| column - 1 - back);
            let turned = partner.map_or(0, |partner| {
                word[partner] = CLOSE;
                let rank = dictionary.rank(word, length, 1);
                word[partner] = OPEN;
                rank
            });
            prefixes.push(Prefix {
                first,
                depth: depth as u32,
                turned: turned as u32,
            });
            first += dictionary.endings(left, depth) as u32;
            meter.tick(length)
        })?;
        let blocks = (0..=left.min(column + 1) as isize).map(|depth| {
            let span = |pair: [u8; 2]| {
                let [middle, after] = [
                    depth + DEPTH_CHANGE[usize::from(pair[0])],
                    pair.iter()
                        .map(|&symbol| DEPTH_CHANGE[usize::from(symbol)])
                        .sum(),
                ];
                if middle < 0 {
                    return (0, 0);
                }
                let first = dictionary.rank(&pair, left, depth);
                (first, first + dictionary.endings(left - 2, depth + after))
            };
            let mut turned = Vec::new();
            dictionary.each_prefix(
                left - 2,
                (left - 2, depth + 2),
                &mut Vec::new(),
                &mut |word, _| {
                    let partner = first_to_reach(-1, word.iter()).unwrap_or(0);
                    word[partner] = OPEN;
                    turned.push(dictionary.rank(word, left - 2, depth) as u32);
                    word[partner] = CLOSE;
                    meter.tick(length)
                },
            )?;
            Ok(Blocks {
                spans: [BLANK, OPEN, CLOSE]
                    .map(|one| [BLANK, OPEN, CLOSE].map(|other| span([one, other]))),
                turned,
            })
        });
        Ok(Self {
            prefixes,
            blocks: blocks.collect::<Result<_, _>>()?,
        })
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
            for (first, end) in self.blocks[prefix.depth as usize]
                .spans
                .map(|spans| spans[usize::from(BLANK)])
            {
                meter.tick(limbs)?;
                let from = (prefix.first as usize + first) * limbs;
                counts.copy_within(from..from + (end - first) * limbs, moved);
                moved += (end - first) * limbs;
            }
        }
        for stretch in counts[moved..].chunks_mut(1 << 16) {
            meter.tick(stretch.len() / 4)?;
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
        let (blank, open, close) = (usize::from(BLANK), usize::from(OPEN), usize::from(CLOSE));
        // Backward, so that what `))` adds to a later prefix arrives after that has had its turn.
        for prefix in self.prefixes.iter().rev() {
            let Blocks { spans, turned } = &self.blocks[prefix.depth as usize];
            let (here, later) = counts[prefix.first as usize * limbs..].split_at_mut(
                spans
                    .as_flattened()
                    .iter()
                    .fold(0, |end, span| span.1.max(end))
                    * limbs,
            );
            meter.tick(4 + here.len() / 4)?;
            let block =
                |one: usize, other: usize| spans[one][other].0 * limbs..spans[one][other].1 * limbs;
            let passed = here.len();
            let (blanks, rest) = here.split_at_mut(block(blank, blank).end);
            let in_rest = |one, other| {
                let (block, skipped) = (block(one, other), blanks.len());
                block.start.saturating_sub(skipped)..block.end.saturating_sub(skipped)
            };
            let [pairs, opens, closes, facing] = [
                in_rest(open, close),
                in_rest(open, open),
                in_rest(close, close),
                in_rest(close, open),
            ];
            for symbol in [open, close] {
                let (right, down) = (in_rest(blank, symbol), in_rest(symbol, blank));
                let (low, high) = rest.split_at_mut(down.start.max(right.end));
                for (right, down) in low[right]
                    .chunks_exact_mut(limbs)
                    .zip(high.chunks_exact_mut(limbs))
                {
                    limbs::add(right, down);
                    for (right, down) in right.iter_mut().zip(down) {
                        (*right, *down) = (
                            *right * u64::from(cell.right),
                            *right * u64::from(cell.down),
                        );
                    }
                }
            }
            for (pair, blank) in rest[pairs].iter_mut().zip(blanks.iter_mut()) {
                (*pair, *blank) = (
                    *blank * u64::from(cell.right && cell.down),
                    *blank * u64::from(cell.may_skip),
                );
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
                let sums = later[(prefix.turned - prefix.first) as usize * limbs - passed..]
                    .chunks_exact_mut(limbs);
                sums.zip(rest[closes].chunks_exact_mut(limbs))
                    .for_each(|(sum, number)| take(sum, number));
            }
        }
        Ok(())
    }
}

/// What a path may do at one cell.
#[derive(Clone, Copy)]
pub(super) struct Ways {
    pub(super) right: bool,
    pub(super) down: bool,
    pub(super) may_skip: bool,
}
