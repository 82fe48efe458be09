//! `mazewise problem`: problem files to start from.

use std::io::{self, Write};

use clap::Args;
use mazewise::read::contest::Statement;

use crate::arguments::no_such_problem;
use crate::terminal::exit::{ExitCode, Outcome};

#[derive(Args)]
#[command(after_help = "Examples:
  mazewise problem
  mazewise problem doors > mine.toml")]
pub(crate) struct ProblemCommand {
    /// Which to print [default: list them all]
    name: Option<String>,
}

impl ProblemCommand {
    pub(crate) fn run(&self) -> Outcome {
        let text = match &self.name {
            Some(wanted) => {
                let sample = Statement::samples().find(|(name, _)| name == wanted);
                sample.ok_or_else(|| no_such_problem(wanted))?.1.into()
            }
            None => Statement::samples().map(summary).collect::<String>(),
        };
        io::stdout().write_all(text.as_bytes())?;
        Ok(ExitCode::Success)
    }
}

/// Each sample opens with a comment that says what it is.
fn summary((name, text): (&str, &str)) -> String {
    let comment = text.lines().next().unwrap_or_default();
    format!("{name:10} {}\n", comment.trim_start_matches("# "))
}
