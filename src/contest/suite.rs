//! Test files within the contest's bounds, from tiny to the largest.

use super::bounds::{KEY_CASES, sides};
use crate::random::Random;
use crate::read::contest::{Case, Problem};
use crate::{Cell, Grid, MazeError, generate};

/// The largest side of each file in one round.
const KEY_ROUND: [usize; FILES_A_ROUND] = [
    2, 2, 3, 3, 3, 4, 4, 4, 5, 5, 6, 6, 7, 7, 8, 9, 10, 12, 16, 24, 40, 70, 100, 100,
];
const EXACT_ROUND: [usize; FILES_A_ROUND] = [
    2, 2, 2, 3, 3, 3, 3, 3, 4, 4, 4, 4, 4, 5, 5, 5, 5, 5, 6, 6, 6, 6, 6, 6,
];
/// The files that it takes to go from the smallest cases to the largest.
pub const FILES_A_ROUND: usize = 24;
/// Most of the open 6x6, so that a search without cuts tries nearly every path.
const LONG_PATH: u64 = 32;

/// An endless, seeded supply of cases of one problem.
#[derive(Clone, Debug)]
pub struct Suite {
    problem: Problem,
    random: Random,
}

impl Suite {
    /// The same seed gives the same cases.
    pub fn new(problem: Problem, seed: u64) -> Self {
        Self {
            problem,
            random: Random::new(seed),
        }
    }

    /// The problem of its cases.
    pub fn problem(&self) -> Problem {
        self.problem
    }

    /// By remainder, unlike [`Random::between`]: the files that a seed gives depend on it.
    fn between(&mut self, least: usize, most: usize) -> usize {
        least + (self.random.word() % (most - least + 1) as u64) as usize
    }

    /// A case of these rows and columns, or of any size within the contest's bounds.
    pub fn case(&mut self, size: Option<(usize, usize)>) -> Result<Case, MazeError> {
        match size {
            Some((rows, columns)) => {
                generate::case(self.problem, rows, columns, self.random.word())
            }
            None => self.case_up_to(*sides(self.problem).end()),
        }
    }

    /// A case with sides up to `most`, and often of just that.
    pub fn case_up_to(&mut self, most: usize) -> Result<Case, MazeError> {
        let mut side = || self.between(2, most + most / 2).min(most);
        let rows = side();
        let columns = side();
        self.case(Some((
            rows,
            if self.problem == Problem::Key {
                rows
            } else {
                columns
            },
        )))
    }

    /// Several cases with sides up to `most`.
    pub fn batch(&mut self, cases: usize, most: usize) -> Result<Vec<Case>, MazeError> {
        (0..cases).map(|_| self.case_up_to(most)).collect()
    }

    /// File number `index` of an endless run of rounds. Every other file has one case, and the next
    /// round has them the other way about.
    pub fn file(&mut self, index: usize) -> Result<Vec<Case>, MazeError> {
        let round = match self.problem {
            Problem::Key => KEY_ROUND,
            Problem::Exact => EXACT_ROUND,
        };
        let is_single = (index + index / FILES_A_ROUND).is_multiple_of(2);
        // Drawing past the most makes a full file common.
        let cases = if is_single {
            1
        } else {
            self.between(2, 14).min(*KEY_CASES.end())
        };
        self.batch(cases, round[index % FILES_A_ROUND])
    }

    /// Cases that a search without the usual cuts cannot finish, and one with them can.
    pub fn slow_without_cuts(&mut self, cases: usize) -> Result<Vec<Case>, MazeError> {
        let side = *sides(self.problem).end();
        let last = side - 1;
        let open = Grid::from_fn(side, side, |_| true)?;
        let one = |_| {
            let start = Cell::new(self.between(0, 1), 0);
            let far = Cell::new(last, last - self.between(0, 1));
            match self.problem {
                Problem::Key => Case::key(open.clone(), start, far, Cell::new(0, last)),
                // The parity is wrong, which only a search of every path finds out otherwise.
                Problem::Exact => Case::exact(
                    open.clone(),
                    start,
                    far,
                    LONG_PATH + (start.manhattan(far) + 1) % 2,
                ),
            }
        };
        (0..cases).map(one).collect()
    }
}
