//! Test files within the contest's bounds, from tiny to the largest, with their right answers.

use std::hash::{BuildHasher, RandomState};
use std::io::{IsTerminal, Write};

use mazewise::read::contest::{Case, Problem, Question};
use mazewise::route::{self, Rules};
use mazewise::{Answer, Cell, Grid, Options, exact, generate};
use rand_pcg::Pcg64Mcg;
use rand_pcg::rand_core::{Rng, SeedableRng};

use crate::check::{EXACT_SIDES, KEY_CASES, KEY_SIDES};
use crate::outcome::{Failure, Outcome};

/// The largest side of each file in one round. Every other file has one case.
const KEY_ROUND: [usize; 24] = [
    2, 2, 3, 3, 3, 4, 4, 4, 5, 5, 6, 6, 7, 7, 8, 9, 10, 12, 16, 24, 40, 70, 100, 100,
];
const EXACT_ROUND: [usize; 24] = [
    2, 2, 2, 3, 3, 3, 3, 3, 4, 4, 4, 4, 4, 5, 5, 5, 5, 5, 6, 6, 6, 6, 6, 6,
];
pub(crate) const FILES_A_ROUND: usize = KEY_ROUND.len();

/// `seed`, or else a new one, which someone at a terminal is told if `announce`.
pub(crate) fn seed_or_new(seed: Option<u64>, announce: bool) -> u64 {
    seed.unwrap_or_else(|| {
        let seed = RandomState::new().hash_one(0) % 1_000_000_000;
        if announce && std::io::stderr().is_terminal() {
            let _ = writeln!(std::io::stderr(), "--seed {seed} repeats this");
        }
        seed
    })
}

pub(crate) struct Suite {
    pub(crate) problem: Problem,
    random: Pcg64Mcg,
}

impl Suite {
    pub(crate) fn new(problem: Problem, seed: u64) -> Self {
        Self {
            problem,
            random: Pcg64Mcg::seed_from_u64(seed),
        }
    }

    pub(crate) fn between(&mut self, least: usize, most: usize) -> usize {
        least + (self.random.next_u64() % (most - least + 1) as u64) as usize
    }

    pub(crate) fn largest_side(&self) -> usize {
        *if self.problem == Problem::Key {
            KEY_SIDES
        } else {
            EXACT_SIDES
        }
        .end()
    }

    pub(crate) fn case(&mut self, rows: usize, columns: usize) -> Outcome<Case> {
        Ok(generate::case(
            self.problem,
            rows,
            columns,
            self.random.next_u64(),
        )?)
    }

    /// A case with sides up to `most`, and often of just that.
    pub(crate) fn case_up_to(&mut self, most: usize) -> Outcome<Case> {
        let [rows, columns] = [(); 2].map(|()| self.between(2, most + most / 2).min(most));
        self.case(
            rows,
            if self.problem == Problem::Key {
                rows
            } else {
                columns
            },
        )
    }

    pub(crate) fn batch(&mut self, cases: usize, most: usize) -> Outcome<Vec<Case>> {
        (0..cases).map(|_| self.case_up_to(most)).collect()
    }

    /// File number `index` of an endless run of rounds.
    pub(crate) fn file(&mut self, index: usize) -> Outcome<Vec<Case>> {
        let most = if self.problem == Problem::Key {
            KEY_ROUND
        } else {
            EXACT_ROUND
        }[index % FILES_A_ROUND];
        let cases = if (index + index / FILES_A_ROUND).is_multiple_of(2) {
            1
        } else {
            self.between(2, 14).min(*KEY_CASES.end())
        };
        self.batch(cases, most)
    }

    /// Cases that a search without the usual cuts cannot finish, and one with them can.
    pub(crate) fn slow_without_cuts(&mut self, cases: usize) -> Outcome<Vec<Case>> {
        let side = self.largest_side();
        let (open, last) = (Grid::from_fn(side, side, |_| true)?, side - 1);
        let one = |_| {
            let (start, far) = (
                Cell::new(self.between(0, 1), 0),
                Cell::new(last, last - self.between(0, 1)),
            );
            Ok(match self.problem {
                Problem::Key => Case::key(open.clone(), start, far, Cell::new(0, last))?,
                // The parity is wrong, which only a search of every path finds out otherwise.
                Problem::Exact => Case::exact(
                    open.clone(),
                    start,
                    far,
                    32 + (start.manhattan(far) + 1) % 2,
                )?,
            })
        };
        (0..cases).map(one).collect()
    }
}

/// The judge's line for `case`.
pub(crate) fn answer(case: &Case) -> Outcome<String> {
    let options = Options::default();
    let line = match case.question {
        Question::Key => match route::steps(&case.maze, Rules::default(), &options)? {
            Answer::Found(steps) => Ok(steps.to_string()),
            Answer::Impossible(_) => Ok("-1".into()),
            Answer::Unknown { cause, .. } => Err(cause),
        },
        Question::Exact { steps } => exact::exists(&case.maze, steps, &options)?
            .decided()
            .map(|exists| if exists { "YES" } else { "NO" }.into()),
    };
    line.map_err(|cause| {
        Failure::with_help(
            format!("a generated case is {cause}"),
            "use a smaller --size",
        )
    })
}

/// The judge's output for `cases`.
pub(crate) fn answers(cases: &[Case]) -> Outcome<String> {
    cases.iter().map(|case| Ok(answer(case)? + "\n")).collect()
}
