//! Makes a Zip or a Numbrix: plants a line, adds a clue against each rival to it, and drops every
//! clue that is not needed. Then it trades clues for others, as long as that costs none.

use std::collections::{BTreeMap, BTreeSet};

use super::{Maker, unless_exhausted};
use crate::puzzle::pencil::rating;
use crate::puzzle::solve::{Solutions, with_clues};
use crate::puzzle::{Difficulty, Generated, Kind, Puzzle};
use crate::{Cell, Direction, GaveUp, Grid, Path};

/// The random changes that shuffle a line, for each of its cells.
const SHUFFLES_PER_CELL: usize = 40;
/// One cell in this many begins as a clue, since sparse puzzles are the slow ones.
const FIRST_SPACING: usize = 4;
const TRADED_AT_ONCE: usize = 2;
/// A medium puzzle does without one in this many of an easy one's clues.
const MEDIUM_SHARE: usize = 4;

/// A planted line, and the places along it, from 0, that are clues.
#[derive(Clone)]
struct PlantedLine {
    grid: Grid,
    line: Path,
    cells: Vec<Cell>,
    clues: BTreeSet<usize>,
}

impl PlantedLine {
    fn puzzle(&self, kind: Kind) -> Puzzle {
        let numbers = self.clues.iter().zip(1..).map(|(&place, turn)| {
            let number = if kind == Kind::Zip {
                turn
            } else {
                place as u64 + 1
            };
            (self.cells[place], number)
        });
        Puzzle::numbered(kind, self.grid.clone(), numbers.collect())
    }

    /// The places where a clue would count against `rival`.
    fn places_against(&self, rival: &Path, kind: Kind) -> Vec<usize> {
        let all_places = 0..self.cells.len();
        let rival: Vec<Cell> = rival.cells().collect();
        if kind == Kind::Zip {
            // One clue is enough on a cell that the rival passes between other numbers.
            let stages = |cells: &[Cell]| -> BTreeMap<Cell, usize> {
                let clues: BTreeSet<Cell> =
                    self.clues.iter().map(|&place| self.cells[place]).collect();
                let mut passed = 0;
                let stage = |&cell: &Cell| {
                    passed += usize::from(clues.contains(&cell));
                    (cell, passed)
                };
                cells.iter().map(stage).collect()
            };
            let [ours, theirs] = [&self.cells, &rival].map(|cells| stages(cells));
            let differs = |&place: &usize| ours[&self.cells[place]] != theirs[&self.cells[place]];
            let places: Vec<usize> = all_places.clone().filter(differs).collect();
            if !places.is_empty() {
                return places;
            }
        }
        all_places
            .filter(|&place| self.cells[place] != rival[place])
            .collect()
    }
}

impl Maker<'_> {
    pub(super) fn with_numbers(&mut self) -> Result<Generated, GaveUp> {
        let mut best = self.planted()?;
        while self.meter.ticks() < self.polishing_ticks() {
            // Some lines need fewer clues than others, so half of the work goes into trying them.
            let is_fresh = self.meter.ticks() < self.polishing_ticks() / 2;
            let draft = if is_fresh {
                self.planted()?
            } else {
                self.traded(best.clone())?
            };
            if draft.clues.len() <= best.clues.len() {
                best = draft;
            }
        }
        let made = Generated {
            puzzle: best.puzzle(self.kind),
            solution: best.line,
        };
        if self.kind == Kind::Zip {
            self.without_spare_ends(made)
        } else {
            Ok(made)
        }
    }

    fn planted(&mut self) -> Result<PlantedLine, GaveUp> {
        let cells = self.random_line()?;
        let mut clues: BTreeSet<usize> = (0..cells.len())
            .filter(|_| self.random.one_in(FIRST_SPACING))
            .collect();
        clues.extend([0, cells.len() - 1]);
        let mut draft = self.planted_with(cells, clues)?;
        self.settle(&mut draft)?;
        Ok(draft)
    }

    fn planted_with(
        &self,
        cells: Vec<Cell>,
        clues: BTreeSet<usize>,
    ) -> Result<PlantedLine, GaveUp> {
        Ok(PlantedLine {
            grid: Grid::from_fn(self.rows, self.columns, |_| true).map_err(|_| GaveUp::Defect)?,
            line: Path::through(cells[0], cells[1..].iter().copied()),
            cells,
            clues,
        })
    }

    /// Begins with every number given, and drops each that the easy rules can do without. For a medium
    /// puzzle, some more go that suppositions can do without.
    pub(super) fn thinned(&mut self, most: Difficulty) -> Result<Generated, GaveUp> {
        let cells = self.random_line()?;
        let all = (0..cells.len()).collect();
        let mut draft = self.planted_with(cells, all)?;
        for level in [Difficulty::Easy, Difficulty::Medium]
            .into_iter()
            .filter(|&level| level <= most)
        {
            let places = self.movable_clues(&draft);
            let mut to_drop = if level == Difficulty::Easy {
                places.len()
            } else {
                places.len().div_ceil(MEDIUM_SHARE)
            };
            for place in places {
                draft.clues.remove(&place);
                if to_drop > 0
                    && rating(
                        &draft.puzzle(self.kind),
                        &draft.line,
                        level,
                        &mut self.meter,
                    )?
                    .is_some()
                {
                    to_drop -= 1;
                } else {
                    draft.clues.insert(place);
                }
            }
        }
        Ok(Generated {
            puzzle: draft.puzzle(self.kind),
            solution: draft.line,
        })
    }

    /// Begins with a line that goes to and fro, and shuffles it by Mansfield's backbite: an end
    /// steps to a neighbour, and the loop that this makes is cut open there.
    fn random_line(&mut self) -> Result<Vec<Cell>, GaveUp> {
        let columns = self.columns;
        let to_and_fro = |place: usize| match place / columns {
            row if row % 2 == 0 => Cell::new(row, place % columns),
            row => Cell::new(row, columns - 1 - place % columns),
        };
        let mut cells: Vec<Cell> = (0..self.rows * columns).map(to_and_fro).collect();
        for _ in 0..SHUFFLES_PER_CELL * cells.len() {
            self.meter.tick(1 + cells.len() / 8)?;
            if self.random.one_in(8) {
                cells.reverse();
            }
            let bitten = cells[0].neighbour(self.random.pick(&Direction::ALL));
            if let Some(place) = cells.iter().position(|&cell| cell == bitten) {
                cells[..place].reverse();
            }
        }
        Ok(cells)
    }

    fn traded(&mut self, mut draft: PlantedLine) -> Result<PlantedLine, GaveUp> {
        for place in self.movable_clues(&draft).into_iter().take(TRADED_AT_ONCE) {
            draft.clues.remove(&place);
        }
        self.settle(&mut draft)?;
        Ok(draft)
    }

    /// Adds clues until there is no rival, and drops those that are not needed. Fewer clues only
    /// let in more rivals, so a clue that is needed once stays needed.
    fn settle(&mut self, draft: &mut PlantedLine) -> Result<(), GaveUp> {
        while let Some(rival) = self.rival(draft)? {
            let places = draft.places_against(&rival, self.kind);
            draft.clues.insert(self.random.pick(&places));
        }
        for place in self.movable_clues(draft) {
            draft.clues.remove(&place);
            if self.rival(draft)?.is_some() {
                draft.clues.insert(place);
            }
        }
        Ok(())
    }

    /// All but the ends of a Zip, shuffled.
    fn movable_clues(&mut self, draft: &PlantedLine) -> Vec<usize> {
        let is_end = |place: usize| place == 0 || place == draft.cells.len() - 1;
        let mut places: Vec<usize> = draft.clues.iter().copied().collect();
        places.retain(|&place| self.kind != Kind::Zip || !is_end(place));
        self.random.shuffle(&mut places);
        places
    }

    fn rival(&mut self, draft: &PlantedLine) -> Result<Option<Path>, GaveUp> {
        let puzzle = draft.puzzle(self.kind);
        let meter = &mut self.meter;
        let all = Solutions::of(&puzzle, meter);
        unless_exhausted(all.and_then(|mut all| all.other_than(&draft.line, meter)))
    }

    /// Without its first number or its last, a Zip is another puzzle, with another line. If that
    /// has one solution too, it is the better, and all its numbers are tried again.
    fn without_spare_ends(&mut self, mut made: Generated) -> Result<Generated, GaveUp> {
        let mut untried = vec![0, made.puzzle.numbers.len() - 1];
        while let Some(index) = untried.pop().filter(|_| made.puzzle.numbers.len() > 2) {
            let mut fewer = made.puzzle.numbers.clone();
            fewer.remove(index);
            if let Some(better) = self.if_unique(with_clues(&made.puzzle, fewer))? {
                made = better;
                untried = (0..made.puzzle.numbers.len()).collect();
            }
        }
        Ok(made)
    }
}
