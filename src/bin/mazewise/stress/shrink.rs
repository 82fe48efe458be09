//! Makes a failing input small, keeping it legal and failing the same way.

use std::time::{Duration, Instant};

use mazewise::contest::shrink::{Candidates, simpler, smaller};
use mazewise::contest::{self, Suite};
use mazewise::read::contest::{Case, Statement};

use super::trial::{Spelling, TestRun, Tester, TrialResult};
use crate::terminal::exit::Outcome;
use crate::terminal::signals;

/// How many new inputs are tried at each smaller size, and for how long at most.
const FRESH_TRIES: usize = 200;
const FRESH_TIME: Duration = Duration::from_millis(900);

/// The smallest failure like `failure` that is found before `deadline`.
pub(super) fn shrunk<'a>(
    tester: &Tester<'a>,
    suite: &mut Suite<'a>,
    failure: TestRun,
    deadline: Instant,
) -> Outcome<TestRun> {
    Shrinker {
        tester,
        suite,
        deadline,
        failure,
    }
    .run()
}

struct Shrinker<'a, 'b> {
    tester: &'b Tester<'a>,
    suite: &'b mut Suite<'a>,
    deadline: Instant,
    failure: TestRun,
}

impl Shrinker<'_, '_> {
    fn run(mut self) -> Outcome<TestRun> {
        if self.failure.spelling != Spelling::Clean {
            self.attempt(self.failure.cases.clone(), Spelling::Clean)?;
        }
        self.drop_cases()?;
        // Each success costs a whole time limit, so a time-out skips the small steps.
        let is_slow = self.failure.verdict == TrialResult::TimeLimit;
        while !is_slow && self.change_each(smaller)? {}
        self.search_afresh()?;
        while self.change_each(smaller)? || !is_slow && self.change_each(simpler)? {}
        self.drop_cases()?;
        Ok(self.failure)
    }

    fn has_time(&self) -> bool {
        let needed = if self.failure.verdict == TrialResult::TimeLimit {
            self.tester.time_limit
        } else {
            Duration::ZERO
        };
        self.deadline.saturating_duration_since(Instant::now()) > needed
            && !signals::is_interrupted()
    }

    /// Takes `cases` for the failure if they are legal and fail the same way.
    fn attempt(&mut self, cases: Vec<Case>, spelling: Spelling) -> Outcome<bool> {
        let problem = self.tester.statement;
        if !self.has_time()
            || !contest::breaches(problem.file(&cases).as_bytes(), problem).is_empty()
        {
            return Ok(false);
        }
        let trial = self.tester.try_on(cases, spelling, Some(self.deadline))?;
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
        variants: for<'a> fn(&'a Statement, &'a Case) -> Candidates<'a>,
    ) -> Outcome<bool> {
        let (cases, statement) = (self.failure.cases.clone(), self.tester.statement);
        for (index, variant) in cases.iter().enumerate().flat_map(|(index, case)| {
            variants(statement, case).map(move |variant| (index, variant))
        }) {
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
        let largest = self.failure.cases.iter().map(side).max().unwrap_or(0);
        let is_alone = self.failure.cases.len() == 1;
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

fn cells(trial: &TestRun) -> usize {
    trial
        .cases
        .iter()
        .map(|case| case.maze.grid().rows() * case.maze.grid().columns())
        .sum()
}
