//! Makes a puzzle that needs the rules of one difficulty, and no harder ones.

use super::Maker;
use crate::GaveUp;
use crate::puzzle::pencil::rating;
use crate::puzzle::{Difficulty, Generated, Kind};

/// If none of so many has the difficulty, the size is too small for it.
const MOST_DRAFTS: usize = 400;

impl Maker<'_> {
    pub(super) fn rated(&mut self, wanted: Difficulty) -> Result<Option<Generated>, GaveUp> {
        let mut best: Option<Generated> = None;
        for _ in 0..MOST_DRAFTS {
            if best.is_some() && self.meter.ticks() >= self.polishing_ticks() {
                break;
            }
            let draft = match (self.kind, wanted) {
                (Kind::Fill | Kind::Loop, _) => self.grown(wanted)?,
                // These are not polished again once that work is done.
                (_, Difficulty::Hard) => self.with_numbers()?,
                _ => self.thinned(wanted)?,
            };
            let needed = rating(&draft.puzzle, &draft.solution, wanted, &mut self.meter)?;
            let is_better = best.as_ref().is_none_or(|best| clues(&draft) < clues(best));
            if needed.unwrap_or(Difficulty::Hard) == wanted && is_better {
                best = Some(draft);
            }
        }
        Ok(best)
    }
}

/// Its numbers and its walls.
fn clues(made: &Generated) -> u64 {
    let grid = made.puzzle.grid();
    (made.puzzle.numbers().len() + grid.rows() * grid.columns()) as u64 - grid.floor_count()
}
