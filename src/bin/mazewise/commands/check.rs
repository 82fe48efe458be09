//! `mazewise check`: the strict validator, for problem setters.

use std::io::Read;
use std::path::PathBuf;

use clap::Args;

use crate::arguments::{PROBLEM_VALUE, statement};
use crate::terminal::exit::{ExitCode, Failure, Outcome};
use crate::terminal::input::Input;
use crate::terminal::print;

/// Far more than any contest file.
const MOST_BYTES: u64 = 256 << 20;

#[derive(Args)]
#[command(
    after_help = "Example:\n  mazewise check examples/key.txt\n\nIt exits with 1 if it finds a violation."
)]
pub(crate) struct Check {
    /// The contest file, or several; - is standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,

    /// Which problem the file is: key, exact or a problem file [default: told from its content]
    #[arg(long, value_name = PROBLEM_VALUE)]
    problem: Option<PathBuf>,

    /// Print the result as one JSON object a file
    #[arg(long)]
    json: bool,
}

impl Check {
    pub(crate) fn run(&self) -> Outcome {
        let problem = self.problem.as_deref().map(statement).transpose()?;
        let mut code = ExitCode::Success;
        for file in &self.files {
            let input = Input(file);
            let validation =
                mazewise::ask::validate(&input.name(), &read_whole(input)?, problem.as_ref());
            print::report(&validation, self.json)?;
            if !validation.is_valid() {
                code = ExitCode::Negative;
            }
        }
        Ok(code)
    }
}

fn read_whole(input: Input) -> Outcome<Vec<u8>> {
    let name = input.name();
    let mut bytes = Vec::new();
    match input.open()?.take(MOST_BYTES + 1).read_to_end(&mut bytes) {
        Ok(count) if count as u64 <= MOST_BYTES => Ok(bytes),
        Ok(_) => Err(Failure::new(format!(
            "{name} is too large to check; the limit is 256 MiB"
        ))),
        Err(error) => Err(Failure::new(format!("cannot read {name}: {error}"))),
    }
}
