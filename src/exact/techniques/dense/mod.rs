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

use num_bigint::BigUint;

use self::column::{Column, Ways};
use self::dictionary::{BLANK, CLOSE, Dictionary};
use super::limbs;
use crate::budget::Meter;
use crate::cpu::with_widest_vectors;
use crate::exact::reduce::region::{CellId, NONE, Region, START};
use crate::{Direction, GaveUp, Progress};

/// Narrower regions are quick anyway, and wider ones outgrow any memory.
const WIDTHS: std::ops::RangeInclusive<usize> = 4..=20;

/// A region turned so that the start is in its first row and the exit in its last.
pub(crate) struct Field {
    width: usize,
    cells: Vec<Option<Ways>>,
    ends: [usize; 2],
}

impl Field {
    /// `None` if the region is not open ground with its ends on opposite sides. With `cover`, no cell may be skipped.
    pub(crate) fn of(region: &Region, cover: bool) -> Option<Self> {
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
                Some((
                    ids.clone().map(|id| at(id)[axis]).min()?,
                    ids.clone().map(|id| at(id)[axis]).max()?,
                ))
            };
            let ((top, bottom), (left, right)) = (extent(0)?, extent(1)?);
            let (width, ends) = (
                right - left + 1,
                [
                    at(START).min(at(region.exit)),
                    at(START).max(at(region.exit)),
                ],
            );
            let is_open = WIDTHS.contains(&width)
                && width <= bottom - top + 2
                && 20 * region.len() >= 19 * width * (bottom - top + 1);
            if !is_open || [ends[0][0], ends[1][0]] != [top, bottom] {
                return None;
            }
            let mut cells = vec![None; width * (bottom - top + 1)];
            for id in ids.clone() {
                let [right, down] = [Direction::Right, Direction::Down]
                    .map(|way| region.links[id as usize][way as usize] != NONE);
                let (right, down) = if is_turned {
                    (down, right)
                } else {
                    (right, down)
                };
                cells[(at(id)[0] - top) * width + at(id)[1] - left] = Some(Ways {
                    right,
                    down: down || at(id) == ends[1],
                    may_skip: !cover,
                });
            }
            Some(Self {
                width,
                cells,
                ends: ends.map(|end| end[1] - left),
            })
        });
        turned.min_by_key(|field| field.width)
    }

    pub(crate) fn count(&self, meter: &mut Meter) -> Result<BigUint, GaveUp> {
        let (length, rows) = (self.width + 1, self.cells.len() / self.width);
        let dictionary = Dictionary::new(length);
        let words = dictionary.endings(length, 1);
        // The pieces behind one word differ by a set of squares, so there are at most two to the
        // power of the squares passed.
        let limbs_for = |row: usize| row * (self.width - 1) / 64 + 1;
        let _memory = meter
            .budget
            .reserve((words.saturating_mul(8 * limbs_for(rows - 1) + 14)) as u64)?;
        let columns = (0..self.width)
            .map(|column| Column::new(&dictionary, column, meter))
            .collect::<Result<Vec<_>, _>>()?;
        let lone = |column: usize| {
            let word: Vec<u8> = (0..length)
                .map(|at| if at == column + 1 { CLOSE } else { BLANK })
                .collect();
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
            for (column, cell) in columns
                .iter()
                .zip(cells)
                .filter_map(|(column, cell)| Some((column, (*cell)?)))
            {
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
        Ok(limbs::to_number(
            &counts[lone(self.ends[1]) * limbs..][..limbs],
        ))
    }
}
