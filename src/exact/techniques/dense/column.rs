//! Moves the frontier past a cell of one column, by making the [`WordMoves`] for each head.
//!
//! A head is at most half of a word. So there are few heads and few moves, and in the later columns
//! the words of one head fit the cache.
//!
//! The counts change in place, so each is read before anything is added to it.

use super::counts::Numbers;
use super::dictionary::{CLOSE, Dictionary, Rest, open_bracket};
use super::field::Permits;
use super::moves::{Blocks, WordMoves};
use crate::GaveUp;
use crate::budget::{Meter, Reservation, bytes_of};

/// The words that begin alike.
struct Prefix {
    /// The place of the first whole word.
    whole: u32,
    depth: u32,
    /// Where its part of [`Column::shorts`] begins.
    shorts: u32,
}

pub(super) struct Column {
    heads: Vec<Prefix>,
    /// For each head, the place of its first short word; and then of the first short word of each
    /// head that turning one of its open brackets makes, from the innermost.
    shorts: Vec<u32>,
    /// By the depth of the head.
    moves: Vec<WordMoves>,
    _memory: Reservation,
}

impl Column {
    pub(super) fn new(
        dictionary: &Dictionary,
        column: usize,
        meter: &mut Meter,
    ) -> Result<Self, GaveUp> {
        let whole = dictionary.whole_words();
        let length = column.min(whole.symbols / 2);
        let first_short = |head: &[u8]| {
            (dictionary.endings(whole) + dictionary.rank(head, whole.shortened())) as u32
        };
        let mut heads = Vec::new();
        let mut shorts = Vec::new();
        dictionary.each_prefix(length, whole, |head, rest| {
            heads.push(Prefix {
                whole: dictionary.rank(head, whole) as u32,
                depth: rest.depth as u32,
                shorts: shorts.len() as u32,
            });
            shorts.push(first_short(head));
            for partner in (0..).map_while(|inner| open_bracket(head, inner)) {
                let mut turned = head.to_vec();
                turned[partner] = CLOSE;
                shorts.push(first_short(&turned));
            }
            meter.tick(whole.symbols * (1 + rest.depth as usize))
        })?;
        let symbols = whole.symbols - length;
        let moves = (0..=length as isize + 1)
            .map(|depth| {
                WordMoves::new(dictionary, Rest { symbols, depth }, column - length, meter)
            })
            .collect::<Result<Vec<_>, _>>()?;
        let bytes = bytes_of::<Prefix>(heads.capacity())
            + bytes_of::<u32>(shorts.capacity())
            + moves.iter().map(WordMoves::bytes).sum::<u64>();
        Ok(Self {
            heads,
            shorts,
            moves,
            _memory: meter.budget.reserve(bytes)?,
        })
    }

    #[inline(always)]
    pub(super) fn pass(
        &self,
        mut numbers: Numbers,
        cell: Permits,
        meter: &mut Meter,
    ) -> Result<(), GaveUp> {
        // Backward, so that what `))` adds to a later head arrives after that has had its turn.
        for head in self.heads.iter().rev() {
            let moves = &self.moves[head.depth as usize];
            let shorts = &self.shorts[head.shorts as usize..];
            let whole = head.whole as usize;
            let short = shorts[0] as usize;
            for blocks in &moves.beside_blank {
                meter.tick(blocks.len as usize * numbers.limbs)?;
                for place in places(blocks, whole, short) {
                    pass_beside_blank(&mut numbers, place, cell);
                }
            }
            for blocks in &moves.beside_piece {
                meter.tick(blocks.len as usize * numbers.limbs)?;
                for place in places(blocks, whole, short) {
                    pass_beside_piece(&mut numbers, place, cell);
                }
            }
            if cell.right {
                for (joins, &short) in moves.joins.iter().zip(shorts) {
                    for join in joins {
                        let from = whole + join.from as usize;
                        let to = (short + join.to) as usize;
                        for ending in 0..join.len as usize {
                            numbers.add(to + ending, from + ending);
                        }
                    }
                }
            }
            if !cell.down {
                for word in moves.arrivals.iter().cloned().flatten() {
                    numbers.clear(whole + word as usize);
                }
            }
        }
        Ok(())
    }
}

/// One word of each of some [`Blocks`].
#[derive(Clone, Copy)]
struct BlockWord {
    vacant: usize,
    full: usize,
    used: usize,
}

#[inline(always)]
fn places(blocks: &Blocks, whole: usize, short: usize) -> impl Iterator<Item = BlockWord> {
    let vacant = whole + blocks.vacant as usize;
    let full = short + blocks.full as usize;
    let used = whole + blocks.used as usize;
    (0..blocks.len as usize).map(move |ending| BlockWord {
        vacant: vacant + ending,
        full: full + ending,
        used: used + ending,
    })
}

#[inline(always)]
fn pass_beside_blank(numbers: &mut Numbers, place: BlockWord, cell: Permits) {
    if cell.right && cell.down {
        numbers.add(place.used, place.vacant);
    }
    if !cell.may_skip {
        numbers.clear(place.vacant);
    }
    numbers.add(place.vacant, place.full);
    numbers.clear(place.full);
}

#[inline(always)]
fn pass_beside_piece(numbers: &mut Numbers, place: BlockWord, cell: Permits) {
    // A full cell leaves the one below vacant, and a piece that begins fills the one on the right.
    numbers.swap(place.vacant, place.full);
    if cell.may_skip {
        numbers.add(place.vacant, place.full);
    }
    if cell.right {
        numbers.add(place.vacant, place.used);
    }
    if !(cell.right && cell.down) {
        numbers.clear(place.full);
    }
}
