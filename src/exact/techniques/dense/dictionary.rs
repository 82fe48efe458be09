//! The place of each frontier word in dictionary order.
//!
//! Pieces of a path cannot cross in the plane, so their ends nest like brackets, and the brackets
//! alone say which end goes with which. How a word can go on depends only on how many symbols are
//! left and how many brackets are open. A table of those numbers gives each word its place, with
//! no gaps and no clashes: the place is the number of words that turn off earlier.

use crate::GaveUp;

/// The symbols, numbered in dictionary order.
pub(super) const BLANK: u8 = 0;
pub(super) const OPEN: u8 = 1;
pub(super) const CLOSE: u8 = 2;
pub(super) const SYMBOLS: [u8; 3] = [BLANK, OPEN, CLOSE];

/// What a symbol adds to the depth of brackets.
pub(super) fn depth_change(symbol: u8) -> isize {
    [0, 1, -1][usize::from(symbol)]
}

/// The part of a word that is still to come.
#[derive(Clone, Copy)]
pub(super) struct Rest {
    pub(super) symbols: usize,
    /// The brackets that it must close.
    pub(super) depth: isize,
}

impl Rest {
    pub(super) fn after(self, symbol: u8) -> Self {
        Self {
            symbols: self.symbols - 1,
            depth: self.depth + depth_change(symbol),
        }
    }
}

/// The words of one length that begin at depth 1, never go below 0, and end at 0.
pub(super) struct Dictionary {
    /// For each number of symbols left and each depth, the ways to finish.
    endings: Vec<Vec<usize>>,
}

impl Dictionary {
    pub(super) fn new(length: usize) -> Self {
        let mut dictionary = Self {
            endings: vec![vec![1]],
        };
        for symbols in 1..=length {
            let ways = |depth| dictionary.endings_by(&SYMBOLS, Rest { symbols, depth });
            let row = (0..=symbols as isize).map(ways).collect();
            dictionary.endings.push(row);
        }
        dictionary
    }

    pub(super) fn word_length(&self) -> usize {
        self.endings.len() - 1
    }

    /// What is to come before the first symbol. The start's piece is open already.
    pub(super) fn whole_words(&self) -> Rest {
        Rest {
            symbols: self.word_length(),
            depth: 1,
        }
    }

    pub(super) fn len(&self) -> usize {
        self.endings(self.whole_words())
    }

    /// The ways to finish a word.
    pub(super) fn endings(&self, rest: Rest) -> usize {
        // A negative depth wraps round to beyond the table, where there is no way either.
        self.endings[rest.symbols]
            .get(rest.depth as usize)
            .copied()
            .unwrap_or(0)
    }

    /// The ways to finish that begin with one of `firsts`.
    fn endings_by(&self, firsts: &[u8], rest: Rest) -> usize {
        firsts
            .iter()
            .map(|&first| self.endings(rest.after(first)))
            .sum()
    }

    /// How many ways to finish come before those that begin with `symbols`.
    pub(super) fn rank(&self, symbols: &[u8], mut rest: Rest) -> usize {
        let mut rank = 0;
        for &symbol in symbols {
            rank += self.endings_by(&SYMBOLS[..usize::from(symbol)], rest);
            rest = rest.after(symbol);
        }
        rank
    }

    /// Calls `visit`, in order, on the first `length` symbols of the ways to finish, and on what is
    /// left after them. `word` is scratch space, empty at first. It nests `length` deep.
    pub(super) fn each_prefix(
        &self,
        length: usize,
        rest: Rest,
        word: &mut Vec<u8>,
        visit: &mut impl FnMut(&mut [u8], Rest) -> Result<(), GaveUp>,
    ) -> Result<(), GaveUp> {
        if self.endings(rest) == 0 {
            return Ok(());
        }
        if word.len() == length {
            return visit(word, rest);
        }
        for symbol in SYMBOLS {
            word.push(symbol);
            self.each_prefix(length, rest.after(symbol), word, visit)?;
            word.pop();
        }
        Ok(())
    }
}
