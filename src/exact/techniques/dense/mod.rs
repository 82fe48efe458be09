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

mod column;
mod dictionary;
mod field;

use num_bigint::BigUint;

use self::column::Column;
use self::dictionary::{BLANK, CLOSE, Dictionary};
pub(crate) use self::field::{Field, Visiting};
use super::limbs;
use crate::budget::{Meter, bytes_of};
use crate::cpu::with_widest_vectors;
use crate::{GaveUp, Progress};

/// What the tables of all columns take together, for each word of the dictionary.
const TABLE_BYTES_A_WORD: u64 = 14;

impl Field {
    pub(crate) fn count(&self, meter: &mut Meter) -> Result<BigUint, GaveUp> {
        // The frontier has an edge below each column, and one between two cells of a row.
        let dictionary = Dictionary::new(self.width + 1);
        let words = dictionary.len();
        let most_limbs = self.limbs_for(self.cells.len() / self.width - 1);
        let bytes_a_word = bytes_of::<u64>(most_limbs) + TABLE_BYTES_A_WORD;
        let _memory = meter
            .budget
            .reserve(bytes_a_word.saturating_mul(words as u64))?;
        let columns = (0..self.width)
            .map(|column| Column::new(&dictionary, column, meter))
            .collect::<Result<Vec<_>, _>>()?;

        let mut counts = vec![0; words * most_limbs];
        let mut limbs = 1;
        counts[lone_piece(&dictionary, self.entry)] = 1;
        for (row, cells) in self.cells.chunks(self.width).enumerate() {
            meter.budget.report(Progress::default());
            if limbs < self.limbs_for(row) {
                add_a_limb(&mut counts, words, limbs, meter)?;
                limbs += 1;
            }
            for (column, &cell) in columns.iter().zip(cells) {
                // No edge leads to a wall, so passing it changes no word that has a count.
                let Some(cell) = cell else { continue };
                // The common sizes are compiled apart, so that their additions unroll.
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
            columns[self.width - 1].begin_next_row(&mut counts[..words * limbs], limbs, meter)?;
        }
        let finished = lone_piece(&dictionary, self.exit);
        Ok(limbs::to_number(&counts[finished * limbs..][..limbs]))
    }

    /// The limbs that a count can need in `row`. The pieces behind one word differ by a set of
    /// squares, so there are at most two to the power of the squares passed.
    fn limbs_for(&self, row: usize) -> usize {
        row * (self.width - 1) / 64 + 1
    }
}

/// The place of the word, between two rows, in which only the start's piece crosses, at `column`.
fn lone_piece(dictionary: &Dictionary, column: usize) -> usize {
    let mut word = vec![BLANK; dictionary.word_length()];
    // The first symbol is the edge to the left of the row.
    word[column + 1] = CLOSE;
    dictionary.rank(&word, dictionary.whole_words())
}

/// Spreads the counts out in place, from the last, so that each has one more limb.
fn add_a_limb(
    counts: &mut [u64],
    words: usize,
    limbs: usize,
    meter: &mut Meter,
) -> Result<(), GaveUp> {
    for word in (0..words).rev() {
        meter.tick(limbs)?;
        let wider = word * (limbs + 1);
        counts.copy_within(word * limbs..(word + 1) * limbs, wider);
        counts[wider + limbs] = 0;
    }
    Ok(())
}
