//! The place of each frontier word in dictionary order.

use crate::GaveUp;

/// A symbol's place in the dictionary is its number, and this is what it adds to the depth of brackets.
pub(super) const DEPTH_CHANGE: [isize; 3] = [0, 1, -1];
pub(super) const BLANK: u8 = 0;
pub(super) const OPEN: u8 = 1;
pub(super) const CLOSE: u8 = 2;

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
        for left in 0..length {
            let ways = |depth: isize| {
                DEPTH_CHANGE
                    .iter()
                    .map(|change| dictionary.endings(left, depth + change))
                    .sum()
            };
            let row = (0..=left as isize + 1).map(ways).collect();
            dictionary.endings.push(row);
        }
        dictionary
    }

    pub(super) fn word_length(&self) -> usize {
        self.endings.len() - 1
    }

    pub(super) fn endings(&self, left: usize, depth: isize) -> usize {
        self.endings[left].get(depth as usize).copied().unwrap_or(0)
    }

    /// How many endings of `left` symbols from `depth` come before those that begin with `symbols`.
    pub(super) fn rank(&self, symbols: &[u8], left: usize, mut depth: isize) -> usize {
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
    pub(super) fn each_prefix(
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
            self.each_prefix(
                length,
                (left - 1, depth + DEPTH_CHANGE[usize::from(symbol)]),
                word,
                visit,
            )?;
            word.pop();
        }
        Ok(())
    }
}
