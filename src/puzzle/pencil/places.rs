//! A Numbrix, as the cells that each number may still have.
//!
//! - A number lies beside a place of the one before, and beside one of the one after.
//! - A number with one cell left takes that cell from all the others.
//! - A cell with one number left has that number.
//!
//! A player supposes only about a number that has few places left.

use super::slate::Slate;
use super::step::{Assertion, ForcedStep, PencilRule};
use super::{Jottings, Snag};
use crate::budget::{Meter, Reservation, bytes_of};
use crate::model::tile::members;
use crate::puzzle::Puzzle;
use crate::{Cell, Direction, Path};

const MOST_PLACES_SUPPOSED: u32 = 4;

/// A set of cells is a bit for each, in reading order.
pub(super) struct Places {
    /// A set for each number from 0, and then for each whether it has been placed.
    slate: Slate,
    numbers: usize,
    words: usize,
    columns: usize,
    floor: Vec<u64>,
    /// The cells that can be left to the right, and downward.
    open: [Vec<u64>; 2],
    /// The numbers whose places have shrunk since their neighbours were looked at.
    shrunk: Vec<usize>,
    is_shrunk: Vec<bool>,
    scratch: Vec<u64>,
    _memory: Reservation,
}

#[derive(Clone, Copy)]
pub(super) struct PlaceGuess {
    number: usize,
    cell: usize,
    /// It is guessed that the number is there, and not that it is elsewhere.
    is_there: bool,
}

/// Word `at` of `set`, moved up by `shift` bits, or down if that is negative.
#[inline]
fn shifted(set: impl Fn(usize) -> u64, at: usize, shift: isize) -> u64 {
    let first = (at as isize + (-shift >> 6)) as usize;
    ((u128::from(set(first.wrapping_add(1))) << 64 | u128::from(set(first))) >> (-shift & 63))
        as u64
}

impl Places {
    pub(super) fn new(puzzle: &Puzzle, meter: &mut Meter) -> Result<Self, Snag> {
        let grid = puzzle.grid();
        let (numbers, columns) = (grid.floor_count() as usize, grid.columns());
        let words = (grid.rows() * columns).div_ceil(64);
        let memory = meter
            .budget
            .reserve(bytes_of::<u64>(numbers).saturating_mul(2 * words as u64 + 2))?;
        let set_of = |has: &dyn Fn(Cell) -> bool| {
            let mut set = vec![0; words];
            for (index, cell) in grid.cells().enumerate() {
                set[index / 64] |= u64::from(grid.is_floor(cell) && has(cell)) << (index % 64);
            }
            set
        };
        let floor = set_of(&|_| true);
        let mut sets = floor.repeat(numbers);
        sets.resize(numbers * (words + 1), 0);
        let mut places = Self {
            slate: Slate::new(sets),
            numbers,
            words,
            columns,
            floor,
            open: [Direction::Right, Direction::Down]
                .map(|way| set_of(&|cell| grid.step(cell, way).is_some())),
            shrunk: Vec::new(),
            is_shrunk: vec![false; numbers],
            scratch: vec![0; 2 * words],
            _memory: memory,
        };
        for (cell, number) in puzzle.numbers() {
            meter.tick(numbers)?;
            places.place(number as usize - 1, cell.row * columns + cell.column, None)?;
        }
        Ok(places)
    }

    fn set(&self, number: usize) -> &[u64] {
        &self.slate.words()[number * self.words..][..self.words]
    }

    fn cells(&self, number: usize) -> impl Iterator<Item = usize> {
        let words = self.set(number).iter().enumerate();
        words.flat_map(|(at, &word)| members(word).map(move |bit| 64 * at + bit))
    }

    fn count(&self, number: usize) -> u32 {
        self.set(number).iter().map(|word| word.count_ones()).sum()
    }

    fn is_placed(&self, number: usize) -> bool {
        self.slate.words()[self.numbers * self.words + number] == 1
    }

    fn cell(&self, index: usize) -> Cell {
        Cell::new(index / self.columns, index % self.columns)
    }

    #[inline]
    fn keep(&mut self, number: usize, at: usize, kept: u64) {
        let word = self.set(number)[at];
        if word & !kept != 0 {
            self.slate.set(number * self.words + at, word & kept);
            if !std::mem::replace(&mut self.is_shrunk[number], true) {
                self.shrunk.push(number);
            }
        }
    }

    fn place(&mut self, number: usize, cell: usize, rule: Option<PencilRule>) -> Result<(), Snag> {
        let (at, bit) = (cell / 64, 1 << (cell % 64));
        if self.set(number)[at] & bit == 0 {
            return Err(Snag::Contradiction);
        }
        for word in 0..self.words {
            self.keep(number, word, if word == at { bit } else { 0 });
        }
        for other in (0..self.numbers).filter(|&other| other != number) {
            self.keep(other, at, !bit);
        }
        self.slate.set(self.numbers * self.words + number, 1);
        if let Some(rule) = rule {
            let claim = Assertion::Number(number as u64 + 1, self.cell(cell));
            self.slate.note(|| ForcedStep {
                claim,
                is_so: true,
                rule,
            });
        }
        Ok(())
    }

    /// Keeps the numbers on either side of `number` beside its places.
    fn narrow_neighbours(&mut self, number: usize) {
        let mut beside = std::mem::take(&mut self.scratch);
        let set = self.set(number);
        let word = |set: &[u64], at: usize| set.get(at).copied().unwrap_or(0);
        for (at, beside) in beside.iter_mut().enumerate().take(self.words) {
            *beside = 0;
            for (open, shift) in self.open.iter().zip([1, self.columns as isize]) {
                *beside |= shifted(|at| word(set, at) & word(open, at), at, shift);
                *beside |= shifted(|at| word(set, at), at, -shift) & open[at];
            }
        }
        for other in [number.wrapping_sub(1), number + 1] {
            for (at, &beside) in
                beside
                    .iter()
                    .enumerate()
                    .take(if other < self.numbers { self.words } else { 0 })
            {
                self.keep(other, at, beside);
            }
        }
        self.scratch = beside;
    }

    /// A cell that only one number can have, which is not yet placed there.
    fn lone_number(&mut self) -> Result<Option<(usize, usize)>, Snag> {
        let mut scratch = std::mem::take(&mut self.scratch);
        scratch.fill(0);
        let (once, twice) = scratch.split_at_mut(self.words);
        for number in 0..self.numbers {
            // The cell of a number that is placed counts twice, so as to be passed over.
            let placed = if self.is_placed(number) { u64::MAX } else { 0 };
            for ((once, twice), word) in once.iter_mut().zip(&mut *twice).zip(self.set(number)) {
                *twice |= (*once | placed) & word;
                *once |= word;
            }
        }
        let has_empty_cell = *once != *self.floor;
        let mut lone = once.iter().zip(&*twice).enumerate();
        let lone =
            lone.find_map(|(at, (once, twice))| Some(64 * at + members(once & !twice).next()?));
        self.scratch = scratch;
        if has_empty_cell {
            return Err(Snag::Contradiction);
        }
        let owner = |cell: usize| {
            (0..self.numbers).find(|&number| self.set(number)[cell / 64] >> (cell % 64) & 1 == 1)
        };
        Ok(lone.and_then(|cell| Some((owner(cell)?, cell))))
    }

    fn follow_until_stuck(&mut self, meter: &mut Meter) -> Result<(), Snag> {
        let mut next = 0;
        loop {
            while let Some(&number) = self.shrunk.get(next) {
                next += 1;
                self.is_shrunk[number] = false;
                meter.tick(4 + 6 * self.words)?;
                let first = self.cells(number).next();
                match (self.count(number), first) {
                    (_, None) => return Err(Snag::Contradiction),
                    (1, Some(cell)) if !self.is_placed(number) => {
                        meter.tick(self.numbers)?;
                        self.place(number, cell, Some(PencilRule::OneCellLeft))?;
                    }
                    _ => {}
                }
                self.narrow_neighbours(number);
            }
            meter.tick(self.numbers * self.words / 2)?;
            let Some((number, cell)) = self.lone_number()? else {
                return Ok(());
            };
            self.place(number, cell, Some(PencilRule::OneNumberLeft))?;
        }
    }

    fn index(&self, cell: Cell) -> usize {
        cell.row * self.columns + cell.column
    }
}

impl Jottings for Places {
    type Guess = PlaceGuess;

    fn slate(&mut self) -> &mut Slate {
        &mut self.slate
    }

    fn follow_rules(&mut self, meter: &mut Meter) -> Result<(), Snag> {
        let outcome = self.follow_until_stuck(meter);
        for number in self.shrunk.drain(..) {
            self.is_shrunk[number] = false;
        }
        outcome
    }

    fn line(&self) -> Option<Path> {
        (0..self.numbers)
            .all(|number| self.is_placed(number))
            .then_some(())?;
        let mut cells =
            (0..self.numbers).filter_map(|number| Some(self.cell(self.cells(number).next()?)));
        Some(Path::through(cells.next()?, cells))
    }

    fn false_guesses(&self, solution: &Path) -> Vec<PlaceGuess> {
        let mut guesses = Vec::new();
        for (number, right) in solution.cells().enumerate() {
            if self.count(number) <= MOST_PLACES_SUPPOSED {
                let wrong = self.cells(number).filter(|&cell| cell != self.index(right));
                guesses.extend(wrong.map(|cell| PlaceGuess {
                    number,
                    cell,
                    is_there: true,
                }));
            }
        }
        guesses.sort_by_key(|guess| self.count(guess.number));
        guesses
    }

    fn settle(
        &mut self,
        PlaceGuess {
            number,
            cell,
            is_there,
        }: PlaceGuess,
        is_so: bool,
    ) -> Result<bool, Snag> {
        let is_open =
            !self.is_placed(number) && self.set(number)[cell / 64] >> (cell % 64) & 1 == 1;
        match is_so == is_there {
            _ if !is_open => {}
            true => self.place(number, cell, None)?,
            false => self.keep(number, cell / 64, !(1 << (cell % 64))),
        }
        Ok(is_open)
    }

    fn step_against(&self, guess: PlaceGuess, is_searched: bool) -> ForcedStep {
        ForcedStep {
            claim: Assertion::Number(guess.number as u64 + 1, self.cell(guess.cell)),
            is_so: !guess.is_there,
            rule: if is_searched {
                PencilRule::Search
            } else {
                PencilRule::Supposition
            },
        }
    }

    fn revealing_guess(&self, solution: &Path) -> Option<PlaceGuess> {
        let open = solution
            .cells()
            .enumerate()
            .filter(|&(number, _)| !self.is_placed(number));
        let (number, cell) = open.min_by_key(|&(number, _)| self.count(number))?;
        let cell = self.index(cell);
        Some(PlaceGuess {
            number,
            cell,
            is_there: false,
        })
    }
}
