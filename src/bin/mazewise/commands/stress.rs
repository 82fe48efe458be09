//! `mazewise stress`: from "wrong answer" to the smallest maze that shows the bug.

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::PathBuf;
use std::time::Duration;

use clap::Args;

use crate::arguments::{PROBLEM_VALUE, new_seed, seconds, statement};
use crate::stress::{self, Campaign, Tester};
use crate::terminal::exit::{ExitCode, Outcome};
use crate::terminal::signals::{self, Interruptible};
use crate::terminal::{errors, out_file, print};

#[derive(Args)]
#[command(after_help = "Examples:
  mazewise stress --problem exact -- python3 examples/wrong_solution.py
  mazewise stress --problem key --messy --out failures -- ./solution

It exits with 1 if it finds a failure.")]
pub(crate) struct Stress {
    /// Which problem the program solves: key, exact or a problem file
    #[arg(long, value_name = PROBLEM_VALUE)]
    problem: PathBuf,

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
        let statement = &statement(&self.problem)?;
        if let Some(folder) = &self.out {
            out_file::make_folder(folder)?;
        }
        // The program has a process group of its own, so a signal reaches it only through this one.
        let _interruptible = Interruptible::begin();
        let tester = Tester {
            statement,
            command: &self.command,
            time_limit: self.time_limit,
        };
        let plan = Campaign {
            runs: self.runs,
            is_messy: self.messy,
        };
        let mut summary = stress::run(&tester, plan, self.seed.unwrap_or_else(new_seed))?;
        if !summary.has_failure() && signals::is_interrupted() {
            errors::warning(&format!(
                "interrupted, with no failure in {} cases so far",
                summary.cases_passed()
            ));
            return Ok(ExitCode::Undecided);
        }
        // A failure that cannot be saved is still shown.
        let saving = summary.save(self.out.as_deref(), !self.json);
        let mut text = String::new();
        if self.json {
            print::push_json(&mut text, &summary.fields());
        } else {
            text = summary.in_words()?;
        }
        anstream::AutoStream::auto(io::stdout()).write_all(text.as_bytes())?;
        saving?;
        Ok(if summary.has_failure() {
            ExitCode::Negative
        } else {
            ExitCode::Success
        })
    }
}
