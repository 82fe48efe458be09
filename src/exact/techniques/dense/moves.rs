//! The blocks that passing a cell adds to one another, among the words with one head.
//!
//! With `x` for either bracket, `?` for any symbol, and `*` for a full cell, these are the moves.
//! Before the cell, the two symbols are the cell's and its right neighbour's. After it, the first is
//! for the cell below.
//!
//! ```text
//!   before   after    the path
//!   .?       .?       skips the cell, if it may
//!   *?       .?       has passed it already
//!   ..       ()       begins a piece, down and right
//!   .x       x*       begins one, which joins the piece on the right
//!   x?       x?       goes on, down
//!   x.       .x       goes on, right
//!   )(       .*       goes right and joins two pieces, whose far ends already match
//!   ((       .*       joins two; the inner one's `)`, in the ending, becomes `(`
//!   ))       .*       joins two; the inner one's `(`, in the prefix, becomes `)`
//!   ()                would close a cycle by going right
//! ```
//!
//! A word is cut into a *head* and a *tail* that has the cell in it. The tails depend only on how many
//! brackets the head leaves open, so their moves are listed once for each such depth.

use std::ops::Range;

use super::dictionary::{BLANK, CLOSE, Dictionary, OPEN, Rest, open_bracket};
use crate::GaveUp;
use crate::budget::{Meter, bytes_of};

const TICKS_A_BLOCK: usize = 100;

/// Blocks with the same endings. Each is given by its first word, counted from the head's first.
pub(super) struct Blocks {
    /// The whole words in which no piece arrives at the cell.
    pub(super) vacant: u32,
    /// The short words with the same symbols elsewhere.
    pub(super) full: u32,
    /// The whole words that a piece at the cell sets apart from the vacant ones: `()` from `..`, and
    /// `x.` from `.x`.
    pub(super) used: u32,
    pub(super) len: u32,
}

/// A block of whole words that is added to one of short words.
pub(super) struct BlockSum {
    pub(super) from: u32,
    pub(super) to: u32,
    pub(super) len: u32,
}

#[derive(Default)]
pub(super) struct WordMoves {
    /// For `..`, or for `.` in the last column.
    pub(super) beside_blank: Vec<Blocks>,
    /// For `.x`.
    pub(super) beside_piece: Vec<Blocks>,
    /// First those that leave the head as it is. Then those that turn its innermost open bracket,
    /// and so on outward.
    pub(super) joins: Vec<Vec<BlockSum>>,
    /// The blocks `x?`.
    pub(super) arrivals: Vec<Range<u32>>,
}

impl WordMoves {
    /// For the tails that are the ways to finish `tail`, with `gap` symbols before the cell's.
    pub(super) fn new(
        dictionary: &Dictionary,
        tail: Rest,
        gap: usize,
        meter: &mut Meter,
    ) -> Result<Self, GaveUp> {
        let mut moves = Self::default();
        dictionary.each_prefix(gap, tail, |before, rest| {
            let words = Words {
                dictionary,
                tail,
                before,
            };
            let end = words.whole(&[]) + words.len(&[]);
            moves.arrivals.push(words.whole(&[OPEN])..end);
            if rest.symbols == 1 {
                moves.beside_blank.extend(words.blocks(&[BLANK], &[BLANK]));
                return meter.tick(TICKS_A_BLOCK);
            }
            let blanks = words.blocks(&[BLANK, BLANK], &[OPEN, CLOSE]);
            moves.beside_blank.extend(blanks);
            for piece in [OPEN, CLOSE] {
                let blocks = words.blocks(&[BLANK, piece], &[piece, BLANK]);
                moves.beside_piece.extend(blocks);
            }
            moves.add_join(0, words.join(&[CLOSE, OPEN], &[BLANK]));
            moves.join_closes(&words, rest);
            moves.join_opens(&words, rest, meter)?;
            meter.tick(5 * TICKS_A_BLOCK)
        })?;
        Ok(moves)
    }

    pub(super) fn bytes(&self) -> u64 {
        let joins = self.joins.iter().map(Vec::capacity).sum();
        bytes_of::<Blocks>(self.beside_blank.capacity() + self.beside_piece.capacity())
            + bytes_of::<BlockSum>(joins)
            + bytes_of::<[u32; 2]>(self.arrivals.capacity())
    }

    fn add_join(&mut self, turn: usize, join: BlockSum) {
        if join.len > 0 {
            let turns = self.joins.len().max(turn + 1);
            self.joins.resize_with(turns, Vec::new);
            self.joins[turn].push(join);
        }
    }

    /// `((`, with a block for each stretch that can lie between it and the inner piece's far end.
    fn join_opens(&mut self, words: &Words, rest: Rest, meter: &mut Meter) -> Result<(), GaveUp> {
        // Beside the stretch, the word must hold the two and close every bracket.
        for symbols in 0..rest.symbols.saturating_sub(rest.depth as usize + 3) {
            let balanced = Rest { symbols, depth: 0 };
            words
                .dictionary
                .each_prefix(symbols, balanced, |inner, _| {
                    let from = [&[OPEN, OPEN], inner, &[CLOSE]].concat();
                    let to = [&[BLANK], inner, &[OPEN]].concat();
                    self.add_join(0, words.join(&from, &to));
                    meter.tick(TICKS_A_BLOCK)
                })?;
        }
        Ok(())
    }

    /// `))`, whose inner piece has its far end in the tail, or else in the head.
    fn join_closes(&mut self, words: &Words, rest: Rest) {
        if rest.depth < 2 {
            return;
        }
        let mut turned = [words.before, &[BLANK]].concat();
        let mut tail = words.tail.shortened();
        let mut turn = 0;
        if let Some(partner) = open_bracket(words.before, 0) {
            turned[partner] = CLOSE;
        } else {
            // The tail has closed the head's innermost brackets, and the partner is the next.
            turn = (tail.depth - rest.depth) as usize + 1;
            tail.depth -= 2;
        }
        let join = BlockSum {
            from: words.whole(&[CLOSE, CLOSE]),
            to: words.dictionary.rank(&turned, tail) as u32,
            len: words.len(&[CLOSE, CLOSE]),
        };
        self.add_join(turn, join);
    }
}

/// The tails that have the same symbols before the cell's.
struct Words<'a> {
    dictionary: &'a Dictionary,
    tail: Rest,
    before: &'a [u8],
}

impl Words<'_> {
    /// The first whole word that goes on with `symbols`.
    fn whole(&self, symbols: &[u8]) -> u32 {
        let word = [self.before, symbols].concat();
        self.dictionary.rank(&word, self.tail) as u32
    }

    fn short(&self, symbols: &[u8]) -> u32 {
        let word = [self.before, symbols].concat();
        self.dictionary.rank(&word, self.tail.shortened()) as u32
    }

    fn len(&self, symbols: &[u8]) -> u32 {
        let word = [self.before, symbols].concat();
        self.dictionary.endings_after(&word, self.tail) as u32
    }

    fn blocks(&self, vacant: &[u8], used: &[u8]) -> Option<Blocks> {
        let len = self.len(vacant);
        (len > 0).then(|| Blocks {
            vacant: self.whole(vacant),
            full: self.short(&vacant[1..]),
            used: self.whole(used),
            len,
        })
    }

    fn join(&self, from: &[u8], to: &[u8]) -> BlockSum {
        BlockSum {
            from: self.whole(from),
            to: self.short(to),
            len: self.len(from),
        }
    }
}
