//! Counts paths across open ground, where nearly every state of a frontier occurs and hashing
//! them is waste (after H. Iwashita and others, "Efficient computation of the number of paths in a
//! grid graph with minimal perfect hash functions", 2013).
//!
//! The start lies on one side of the region and the exit on the opposite side. Row by row, the
//! frontier is a word with a symbol for the next cell of each column: `.` if no piece arrives there,
//! or `(` and `)` for the two ends of a piece; the piece from the start is one extra `)`.
//!
//! ```text
//!   # # # a y e      # is passed. The cell at a is next, and y is beside it;
//!   p p p            the p are the word's prefix, and e is its ending
//! ```
//!
//! Only at `a` can two pieces arrive, from the left and from above. They are joined at once, and the
//! cell is then *full*. Such a word is written without it, and so is one symbol shorter.
//!
//! The counts lie in one array: the whole words in dictionary order, and then the short ones. Words
//! that agree up to `y` form one block, so a cell is a few additions of whole blocks, in place.

mod column;
mod counts;
mod dictionary;
mod field;
mod moves;

use num_bigint::BigUint;

use self::column::Column;
use self::counts::Counts;
use self::dictionary::{BLANK, CLOSE, Dictionary};
pub(crate) use self::field::{UprightRegion, Visiting};
use crate::budget::Meter;
use crate::cpu::with_widest_vectors;
use crate::{GaveUp, Progress};

/// On open ground a count gains more than half a bit with each cell.
const CELLS_A_LIMB: usize = 128;

impl UprightRegion {
    pub(crate) fn count(&self, meter: &mut Meter) -> Result<BigUint, GaveUp> {
        let dictionary = Dictionary::new(self.width);
        let whole_words = dictionary.endings(dictionary.whole_words());
        let short_words = dictionary.endings(dictionary.whole_words().shortened());
        let mut counts = Counts::new(
            whole_words + short_words,
            lone_piece(&dictionary, self.entry),
            self.cells.len() / CELLS_A_LIMB + 1,
            meter,
        )?;
        let columns = (0..self.width)
            .map(|column| Column::new(&dictionary, column, meter))
            .collect::<Result<Vec<_>, _>>()?;
        for cells in self.cells.chunks(self.width) {
            meter.budget.report(Progress::default(), &|| None);
            for (column, &cell) in columns.iter().zip(cells) {
                // No edge leads to a wall, so passing it changes no word that has a count.
                let Some(cell) = cell else { continue };
                // The common sizes are compiled apart, so that their additions unroll.
                with_widest_vectors(
                    #[inline(always)]
                    || match counts.limbs {
                        1 => column.pass(counts.sized::<1>(), cell, meter),
                        2 => column.pass(counts.sized::<2>(), cell, meter),
                        3 => column.pass(counts.sized::<3>(), cell, meter),
                        4 => column.pass(counts.sized::<4>(), cell, meter),
                        _ => column.pass(counts.sized::<0>(), cell, meter),
                    },
                )?;
                counts.carry(meter)?;
            }
        }
        Ok(counts.number(lone_piece(&dictionary, self.exit)))
    }
}

/// The place of the word in which only the start's piece crosses, at `column`.
fn lone_piece(dictionary: &Dictionary, column: usize) -> usize {
    let mut word = vec![BLANK; dictionary.word_length()];
    word[column] = CLOSE;
    dictionary.rank(&word, dictionary.whole_words())
}
