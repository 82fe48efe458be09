//! Runs a user's program on generated tests: finds a failure, shrinks it, and names the mistake.

mod diagnose;
mod program;
mod search;
mod shrink;
mod summary;
mod trial;

use std::time::{Duration, Instant};

use mazewise::contest::Suite;

pub(crate) use self::search::Campaign;
pub(crate) use self::summary::Summary;
pub(crate) use self::trial::Tester;
use crate::terminal::exit::Outcome;
use crate::terminal::progress;

const SHRINKING_TIME: Duration = Duration::from_secs(14);

pub(crate) fn run<'a>(tester: &Tester<'a>, plan: Campaign, seed: u64) -> Outcome<Summary<'a>> {
    let bar = progress::bar(search::PROGRESS_STEPS);
    let mut suite = Suite::new(tester.statement, seed);
    let mut summary = Summary::new(tester, seed);
    let mut work = || {
        if let Some(failure) =
            search::first_failure(tester, &mut suite, plan, &mut summary.tally, &bar)?
        {
            bar.set_message(format!("{}; shrinking", failure.verdict.name()));
            let failure =
                shrink::shrunk(tester, &mut suite, failure, Instant::now() + SHRINKING_TIME)?;
            bar.set_message("looking for the mistake");
            summary.mistake = diagnose::diagnose(tester, &mut suite, &failure)?;
            summary.failure = Some(failure);
        }
        Outcome::Ok(())
    };
    let worked = work();
    bar.finish_and_clear();
    worked.map(|()| summary)
}
