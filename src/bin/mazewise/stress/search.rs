//! Feeds the program files until one fails.

use std::time::{Duration, Instant};

use indicatif::ProgressBar;
use mazewise::contest::{FILES_A_ROUND, Suite};
use mazewise::read::contest::Case;

use super::summary::Passes;
use super::trial::{Spelling, TestRun, Tester, TrialResult};
use crate::terminal::exit::Outcome;

pub(super) const PROGRESS_STEPS: u64 = 1000;
const SEARCH_TIME: Duration = Duration::from_secs(9);
const MOST_RUNS: u64 = 5000;
/// The file that ends the first two rounds, and catches a search without cuts that was lucky so far.
const SLOW_FILE: u64 = 2 * FILES_A_ROUND as u64 - 1;
/// A run that passes a limit up to this long is tried again.
const SHORT_LIMIT: Duration = Duration::from_secs(4);
const MESSY_SPELLINGS: [Spelling; 5] = [
    Spelling::Clean,
    Spelling::Crlf,
    Spelling::StraySpaces,
    Spelling::Clean,
    Spelling::Crlf,
];

#[derive(Clone, Copy)]
pub(crate) struct Campaign {
    /// How many files to try; otherwise as many as there is time for.
    pub(crate) runs: Option<u64>,
    pub(crate) is_messy: bool,
}

/// `None` if every file passed, or a signal came.
pub(super) fn first_failure(
    tester: &Tester,
    suite: &mut Suite,
    plan: Campaign,
    tally: &mut Passes,
    bar: &ProgressBar,
) -> Outcome<Option<TestRun>> {
    let began = Instant::now();
    let runs = plan.runs.unwrap_or(MOST_RUNS);
    for index in 0..runs {
        let time_used = if plan.runs.is_some() {
            0.0
        } else {
            began.elapsed().div_duration_f64(SEARCH_TIME)
        };
        if time_used >= 1.0 && index > SLOW_FILE {
            break;
        }
        // A file that is skipped is still made, so that a seed always gives the same files.
        let cases = if index == SLOW_FILE {
            suite.slow_without_cuts(10)?
        } else {
            suite.file(index as usize)?
        };
        // A slow program skips files, and so still meets every size in the time.
        if index < SLOW_FILE && (index + 1) as f64 <= time_used * SLOW_FILE as f64 {
            continue;
        }
        bar.set_position(
            (time_used.max(index as f64 / runs as f64) * PROGRESS_STEPS as f64) as u64,
        );
        bar.set_message(format!("{} cases", tally.cases()));
        let spelling = if plan.is_messy {
            MESSY_SPELLINGS[tally.runs as usize % MESSY_SPELLINGS.len()]
        } else {
            Spelling::Clean
        };
        match try_patiently(tester, cases, spelling)? {
            Some(trial) if trial.verdict == TrialResult::Passed => tally.add(&trial),
            failure_or_interruption => return Ok(failure_or_interruption),
        }
    }
    Ok(None)
}

/// A busy machine, or a first start from a cold disk, is not the program's fault.
fn try_patiently(
    tester: &Tester,
    cases: Vec<Case>,
    spelling: Spelling,
) -> Outcome<Option<TestRun>> {
    match tester.try_on(cases, spelling, None)? {
        Some(slow)
            if slow.verdict == TrialResult::TimeLimit && tester.time_limit <= SHORT_LIMIT =>
        {
            tester.try_on(slow.cases, spelling, None)
        }
        trial => Ok(trial),
    }
}
