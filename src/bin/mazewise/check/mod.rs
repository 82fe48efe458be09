//! `mazewise check`: the strict validator, for problem setters.

mod layout;
mod rules;

use std::io::{self, Read, Write};
use std::path::PathBuf;

use clap::Args;
use mazewise::read::contest::{Problem, Question, Reader};
use serde_json::{Value, json};

pub(crate) use self::rules::{EXACT_SIDES, KEY_CASES, KEY_SIDES, violations};
use crate::arguments::ProblemName;
use crate::input::Input;
use crate::outcome::{Failure, Outcome, Status};
use crate::reply::counted;

/// Far more than any contest file.
const MOST_BYTES: u64 = 256 << 20;

/// Check that a test file keeps the contest's exact layout, bounds and guarantees
#[derive(Args)]
#[command(
    after_help = "Example:\n  mazewise check examples/key.txt\n\nIt exits with 1 if it finds a violation."
)]
pub(crate) struct Check {
    /// The contest file, or several; - is standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,

    /// Which problem the file is [default: told from its content]
    #[arg(long)]
    problem: Option<ProblemName>,

    /// Print the result as one JSON object a file
    #[arg(long)]
    json: bool,
}

impl Check {
    pub(crate) fn run(&self) -> Outcome {
        self.files.iter().try_fold(Status::Success, |worst, file| {
            Ok(worst.max(self.check(Input(file))?))
        })
    }

    fn check(&self, input: Input) -> Outcome {
        let (name, mut bytes) = (input.name(), Vec::new());
        input
            .open()?
            .take(MOST_BYTES + 1)
            .read_to_end(&mut bytes)
            .map_err(|error| Failure::new(format!("cannot read {name}: {error}")))?;
        if bytes.len() as u64 > MOST_BYTES {
            return Err(Failure::new(format!(
                "{name} is too large to check; the limit is 256 MiB"
            )));
        }
        let problem = self
            .problem
            .map_or_else(|| guess_problem(&bytes), Into::into);
        let (violations, problem) = (violations(&bytes, problem), ProblemName::of(problem));
        let mut out = io::BufWriter::new(io::stdout().lock());
        if self.json {
            let list: Value = violations
                .iter()
                .map(|at| json!({"line": at.line, "column": at.column, "message": at.message}))
                .collect();
            writeln!(
                out,
                "{}",
                json!({"file": name, "valid": violations.is_empty(), "problem": problem, "violations": list})
            )?;
        } else if violations.is_empty() {
            writeln!(out, "{name}: a valid file of the {problem} problem")?;
        } else {
            violations.iter().try_for_each(|at| {
                writeln!(out, "{name}:{}:{}: {}", at.line, at.column, at.message)
            })?;
            writeln!(
                out,
                "{} of the {problem} problem's rules",
                counted(violations.len() as u64, "violation")
            )?;
        }
        out.flush()?;
        Ok(if violations.is_empty() {
            Status::Success
        } else {
            Status::Negative
        })
    }
}

fn guess_problem(bytes: &[u8]) -> Problem {
    let first_line = bytes
        .trim_ascii_start()
        .split(|&byte| byte == b'\n')
        .next()
        .unwrap_or_default();
    let numbers = first_line
        .split(u8::is_ascii_whitespace)
        .filter(|word| !word.is_empty())
        .count();
    match Reader::new(bytes).next() {
        Some(Ok(case)) if case.question == Question::Key => Problem::Key,
        Some(Ok(_)) => Problem::Exact,
        _ if numbers == 3 || bytes.contains(&b'S') && bytes.contains(&b'.') => Problem::Exact,
        _ => Problem::Key,
    }
}
