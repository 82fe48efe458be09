//! Makes a failing input small, keeping it legal and failing the same way.

use std::time::{Duration, Instant};

use mazewise::read::contest::{Case, Problem};
use mazewise::{Cell, Grid};

use super::judge::{Judge, Spelling, Trial, Verdict};
use crate::check;
use crate::mistakes::{places, steps};
use crate::outcome::Outcome;
use crate::suite::Suite;

/// How many new inputs are tried at each smaller size, and for how long at most.
const FRESH_TRIES: usize = 200;
const FRESH_TIME: Duration = Duration::from_millis(900);

pub(super) struct Shrinker<'a> {
    pub(super) judge: &'a Judge<'a>,
    pub(super) suite: &'a mut Suite,
    pub(super) deadline: Instant,
    pub(super) failure: Trial,
}

impl Shrinker<'_> {
    pub(super) fn run(mut self) -> Outcome<Trial> {
        if self.failure.spelling != Spelling::Clean {
            self.attempt(self.failure.cases.clone(), Spelling::Clean)?;
        }
        self.drop_cases()?;
        // Each success costs a whole time limit, so a time-out skips the small steps.
        let is_slow = self.failure.verdict == Verdict::TimeLimit;
        while !is_slow && self.change_each(smaller)? {}
        self.search_afresh()?;
        while self.change_each(smaller)? || !is_slow && self.change_each(simpler)? {}
        self.drop_cases()?;
        Ok(self.failure)
    }

    fn has_time(&self) -> bool {
        let needed = if self.failure.verdict == Verdict::TimeLimit {
            self.judge.time_limit
        } else {
            Duration::ZERO
        };
        self.deadline.saturating_duration_since(Instant::now()) > needed
            && !crate::watch::is_interrupted()
    }

    /// Takes `cases` for the failure if they are legal and fail the same way.
    fn attempt(&mut self, cases: Vec<Case>, spelling: Spelling) -> Outcome<bool> {
        let problem = self.judge.problem;
        if !self.has_time()
            || !check::violations(problem.file(&cases).as_bytes(), problem).is_empty()
        {
            return Ok(false);
        }
        let trial = self.judge.try_on(cases, spelling, Some(self.deadline))?;
        let same = trial.filter(|trial| {
            (trial.verdict, &trial.cause) == (self.failure.verdict, &self.failure.cause)
        });
        Ok(same.map(|trial| self.failure = trial).is_some())
    }

    fn drop_cases(&mut self) -> Outcome<()> {
        let mut at_once = self.failure.cases.len().div_ceil(2);
        while at_once > 0 {
            let mut first = 0;
            while first < self.failure.cases.len() && at_once < self.failure.cases.len() {
                let mut cases = self.failure.cases.clone();
                cases.drain(first..cases.len().min(first + at_once));
                if !self.attempt(cases, self.failure.spelling)? {
                    first += at_once;
                }
            }
            at_once /= 2;
        }
        Ok(())
    }

    /// Tries the variants of each case until one fails too, and says whether one did.
    fn change_each(
        &mut self,
        variants: fn(&Case) -> Box<dyn Iterator<Item = Case> + '_>,
    ) -> Outcome<bool> {
        let cases = self.failure.cases.clone();
        for (index, variant) in cases
            .iter()
            .enumerate()
            .flat_map(|(index, case)| variants(case).map(move |variant| (index, variant)))
        {
            let mut changed = cases.clone();
            changed[index] = variant;
            if !self.has_time() {
                break;
            } else if self.attempt(changed, self.failure.spelling)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// A bug that needs a long path survives no deleted row, but may show in another small maze.
    fn search_afresh(&mut self) -> Outcome<()> {
        let side = |case: &Case| case.maze.grid().rows().max(case.maze.grid().columns());
        let (largest, is_alone) = (
            self.failure.cases.iter().map(side).max().unwrap_or(0),
            self.failure.cases.len() == 1,
        );
        for most in std::iter::successors(Some(2), |most| Some(most + 1 + most / 6))
            .take_while(|&most| most < largest)
        {
            let began = Instant::now();
            for attempt in (0..FRESH_TRIES).take_while(|_| began.elapsed() < FRESH_TIME) {
                if !self.has_time() {
                    return Ok(());
                }
                let cases = self
                    .suite
                    .batch(if is_alone && attempt % 2 == 0 { 1 } else { 10 }, most)?;
                let kept = self.failure.clone();
                if self.attempt(cases, kept.spelling)? {
                    self.drop_cases()?;
                    if cells(&self.failure) < cells(&kept) {
                        return Ok(());
                    }
                    self.failure = kept;
                }
            }
        }
        Ok(())
    }
}

fn cells(trial: &Trial) -> usize {
    trial
        .cases
        .iter()
        .map(|case| case.maze.grid().rows() * case.maze.grid().columns())
        .sum()
}

fn problem(case: &Case) -> Problem {
    if steps(case) == 0 {
        Problem::Key
    } else {
        Problem::Exact
    }
}

fn rebuilt(case: &Case, grid: Grid, [start, key, exit]: [Cell; 3], steps: u64) -> Option<Case> {
    if problem(case) == Problem::Key {
        Case::key(grid, start, key, exit)
    } else {
        Case::exact(grid, start, exit, steps)
    }
    .ok()
}

/// `case` without `count` rows from one and as many columns from another. A mark in them moves to
/// the edge of the cut.
fn without(
    case: &Case,
    [row, column]: [Option<usize>; 2],
    count: usize,
    fewer_steps: u64,
) -> Option<Case> {
    let old = case.maze.grid();
    let length = |length: usize, cut: Option<usize>| {
        length
            .checked_sub(cut.map_or(0, |_| count))
            .filter(|&length| length > 0)
    };
    let (rows, columns) = (length(old.rows(), row)?, length(old.columns(), column)?);
    let before = |at: usize, cut: Option<usize>| {
        if cut.is_some_and(|cut| at >= cut) {
            at + count
        } else {
            at
        }
    };
    let after = |at: usize, cut: Option<usize>, length: usize| {
        cut.filter(|&cut| at >= cut)
            .map_or(at, |cut| at.saturating_sub(count).max(cut))
            .min(length - 1)
    };
    let mut grid = Grid::from_fn(rows, columns, |cell| {
        old.is_floor(Cell::new(
            before(cell.row, row),
            before(cell.column, column),
        ))
    })
    .ok()?;
    let moved = places(case).map(|cell| {
        Cell::new(
            after(cell.row, row, rows),
            after(cell.column, column, columns),
        )
    });
    moved.iter().for_each(|&cell| grid.set_floor(cell, true));
    rebuilt(case, grid, moved, steps(case).checked_sub(fewer_steps)?)
}

/// With fewer rows or columns, the largest cuts first.
fn smaller(case: &Case) -> Box<dyn Iterator<Item = Case> + '_> {
    let (rows, columns) = (case.maze.grid().rows(), case.maze.grid().columns());
    if problem(case) == Problem::Exact {
        let cuts = (0..rows)
            .map(|row| [Some(row), None])
            .chain((0..columns).map(|column| [None, Some(column)]));
        return Box::new((0..=4).flat_map(move |fewer| {
            cuts.clone()
                .filter_map(move |cut| without(case, cut, 1, fewer))
        }));
    }
    let counts = std::iter::successors(Some(rows / 2), |count| Some(count / 2))
        .take_while(|&count| count > 0);
    Box::new(counts.flat_map(move |count| {
        let firsts = (0..=rows - count).step_by(count.max(rows / 5));
        let cuts = firsts
            .clone()
            .flat_map(move |row| firsts.clone().map(move |column| [Some(row), Some(column)]));
        cuts.filter_map(move |cut| without(case, cut, count, 0))
    }))
}

/// With a smaller T, or fewer walls.
fn simpler(case: &Case) -> Box<dyn Iterator<Item = Case> + '_> {
    let grid = case.maze.grid();
    let sooner =
        (1..steps(case)).filter_map(|steps| rebuilt(case, grid.clone(), places(case), steps));
    let is_small = grid.rows() <= 12;
    Box::new(
        sooner.chain(
            grid.cells()
                .filter(move |&cell| is_small && !grid.is_floor(cell))
                .filter_map(|wall| {
                    let mut opened = grid.clone();
                    opened.set_floor(wall, true);
                    rebuilt(case, opened, places(case), steps(case))
                }),
        ),
    )
}
