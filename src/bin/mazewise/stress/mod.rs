//! `mazewise stress`: from "wrong answer" to the smallest maze that shows the bug.

mod diagnose;
mod judge;
mod program;
mod shrink;
mod verdict;

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use clap::Args;

use self::judge::{Judge, Spelling, Trial, Verdict};
use self::shrink::Shrinker;
use self::verdict::{Report, Tally};
use crate::arguments::{ProblemName, seconds};
use crate::outcome::{Outcome, Status};
use crate::suite::{self, FILES_A_ROUND, Suite};
use crate::{output, report, watch};

/// Without `--runs`, the search ends after this long, but not before two whole rounds.
const SEARCH_TIME: Duration = Duration::from_secs(9);
const MOST_RUNS: u64 = 5000;
const SHRINKING_TIME: Duration = Duration::from_secs(14);
const DIAGNOSIS_TIME: Duration = Duration::from_secs(4);

/// Run your solution on generated tests, and shrink a failure to a tiny maze
#[derive(Args)]
#[command(after_help = "Examples:
  mazewise stress --problem exact -- python3 examples/wrong_solution.py
  mazewise stress --problem key --messy --out failures -- ./solution

It exits with 1 if it finds a failure.")]
pub(crate) struct Stress {
    /// Which problem the program solves
    #[arg(long)]
    problem: ProblemName,

    /// How long one run of the program may take
    #[arg(long, value_name = "SECONDS", default_value = "1", value_parser = seconds)]
    time_limit: Duration,

    /// The same seed gives the same inputs [default: a new one]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    /// Run the program this many times [default: for about 10 seconds]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    runs: Option<u64>,

    /// Also feed it CRLF and stray spaces, which break solutions that read single characters
    #[arg(long)]
    messy: bool,

    /// Save a failure into this folder, as an .in and an .out file
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,

    /// Print the verdict as one JSON object
    #[arg(long)]
    json: bool,

    /// The program and its arguments; it is started directly, not through a shell
    #[arg(last = true, required = true, value_name = "PROGRAM")]
    command: Vec<OsString>,
}

impl Stress {
    pub(crate) fn run(&self) -> Outcome {
        self.out
            .iter()
            .try_for_each(|folder| output::make_folder(folder))?;
        // The program has a process group of its own, so Ctrl-C reaches it only through this one.
        let _interruptible = watch::Interruptible::begin();
        let (problem, seed, time_limit) = (
            self.problem.into(),
            suite::seed_or_new(self.seed, false),
            self.time_limit,
        );
        let (judge, mut suite) = (
            Judge {
                problem,
                command: &self.command,
                time_limit,
            },
            Suite::new(problem, seed),
        );
        let mut report = Report {
            problem,
            seed,
            time_limit,
            tally: Tally::default(),
            failure: None,
            mistake: None,
            saved: None,
        };
        let bar = watch::bar(1000);
        let found = self
            .search(&judge, &mut suite, &mut report.tally, &bar)
            .and_then(|failure| {
                let Some(failure) = failure else {
                    return Ok(());
                };
                bar.set_message(format!("{}; shrinking", failure.verdict.name()));
                let failure = Shrinker {
                    judge: &judge,
                    suite: &mut suite,
                    deadline: Instant::now() + SHRINKING_TIME,
                    failure,
                }
                .run()?;
                report.mistake = diagnose::diagnose(
                    &judge,
                    &mut suite,
                    &failure,
                    Instant::now() + DIAGNOSIS_TIME,
                )?;
                report.failure = Some(failure);
                Ok(())
            });
        bar.finish_and_clear();
        found?;
        if report.failure.is_none() && watch::is_interrupted() {
            report::warning(&format!(
                "interrupted, with no failure in {} cases so far",
                report.tally.cases()
            ));
            return Ok(Status::Undecided);
        }
        let saving = report.save(self.out.as_deref(), !self.json);
        let text = if self.json {
            format!("{}\n", report.as_json())
        } else {
            report.as_text()?
        };
        anstream::AutoStream::auto(io::stdout()).write_all(text.as_bytes())?;
        saving.map(|()| {
            if report.failure.is_some() {
                Status::Negative
            } else {
                Status::Success
            }
        })
    }

    /// The first failure, if there is one.
    fn search(
        &self,
        judge: &Judge,
        suite: &mut Suite,
        tally: &mut Tally,
        bar: &indicatif::ProgressBar,
    ) -> Outcome<Option<Trial>> {
        let (began, runs) = (Instant::now(), self.runs.unwrap_or(MOST_RUNS));
        for index in 0..runs as usize {
            let by_time = self
                .runs
                .map_or(began.elapsed().div_duration_f64(SEARCH_TIME), |_| 0.0);
            if by_time >= 1.0 && index >= 2 * FILES_A_ROUND {
                break;
            }
            bar.set_position((by_time.max(index as f64 / runs as f64) * 1000.0) as u64);
            bar.set_message(format!("{} cases", tally.cases()));
            // A lucky search without cuts may have got through the first two rounds.
            let cases = if index == 2 * FILES_A_ROUND - 1 {
                suite.slow_without_cuts(10)?
            } else {
                suite.file(index)?
            };
            let spelling = [Spelling::Clean, Spelling::Crlf, Spelling::StraySpaces]
                [if self.messy { index % 5 % 3 } else { 0 }];
            let mut trial = judge.try_on(cases, spelling, None)?;
            // A busy machine, or a first start from a cold disk, is not the program's fault.
            if let Some(slow) = trial.take_if(|trial| {
                trial.verdict == Verdict::TimeLimit && self.time_limit <= DIAGNOSIS_TIME
            }) {
                trial = judge.try_on(slow.cases, spelling, None)?;
            }
            match trial {
                Some(trial) if trial.verdict == Verdict::Passed => tally.add(&trial),
                failure_or_interruption => return Ok(failure_or_interruption),
            }
        }
        Ok(None)
    }
}
