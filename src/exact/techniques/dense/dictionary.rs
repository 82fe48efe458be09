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
const SYMBOLS: [u8; 3] = [BLANK, OPEN, CLOSE];

/// What a symbol adds to the depth of brackets.
fn depth_change(symbol: u8) -> isize {
    [0, 1, -1][usize::from(symbol)]
}

/// The place of the `(` in `symbols` that is open at their end, with `inner` others open inside it.
pub(super) fn open_bracket(symbols: &[u8], inner: usize) -> Option<usize> {
    let mut opened = 0;
    symbols.iter().rposition(|&symbol| {
        opened += depth_change(symbol);
        opened > inner as isize
    })
}

/// The part of a word that is still to come.
#[derive(Clone, Copy)]
pub(super) struct Rest {
    pub(super) symbols: usize,
    /// The brackets that it must close.
    pub(super) depth: isize,
}

impl Rest {
    /// The same for a word that leaves out a full cell.
    pub(super) fn shortened(self) -> Self {
        Self {
            symbols: self.symbols - 1,
            ..self
        }
    }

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

    /// How many ways to finish begin with `symbols`.
    pub(super) fn endings_after(&self, symbols: &[u8], mut rest: Rest) -> usize {
        for &symbol in symbols {
            rest = rest.after(symbol);
            if rest.depth < 0 {
                return 0;
            }
        }
        self.endings(rest)
    }

    /// Calls `visit`, in order, on the first `length` symbols of the ways to finish, and on what is
    /// left after them.
    pub(super) fn each_prefix(
        &self,
        length: usize,
        rest: Rest,
        mut visit: impl FnMut(&[u8], Rest) -> Result<(), GaveUp>,
    ) -> Result<(), GaveUp> {
        self.each_prefix_after(length, rest, &mut Vec::new(), &mut visit)
    }

    /// The same for those that begin with `word`. It nests `length` deep.
    fn each_prefix_after(
        &self,
        length: usize,
        rest: Rest,
        word: &mut Vec<u8>,
        visit: &mut impl FnMut(&[u8], Rest) -> Result<(), GaveUp>,
    ) -> Result<(), GaveUp> {
        if self.endings(rest) == 0 {
            return Ok(());
        }
        if word.len() == length {
            return visit(word, rest);
        }
        for symbol in SYMBOLS {
            word.push(symbol);
            self.each_prefix_after(length, rest.after(symbol), word, visit)?;
            word.pop();
        }
        Ok(())
    }
}
