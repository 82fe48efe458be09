//! `mazewise audit`: whether a player can get stuck for good.

use clap::Args;
use mazewise::report::Request;

use crate::arguments::{Limits, MazeFile, RuleFlags, Show, advice};
use crate::terminal::exit::Outcome;
use crate::terminal::{errors, progress};

const MOST_WARNINGS: usize = 20;

#[derive(Args)]
#[command(after_help = "Examples:
  mazewise audit examples/trap.txt --spend-keys
  mazewise audit level.txt --arrows --out loss.png
  mazewise audit level.txt --arrows --json

Exit codes: 0 safe, 1 losable or unwinnable, 3 undecided within the limits.")]
pub(crate) struct Audit {
    #[command(flatten)]
    show: Show,

    #[command(flatten)]
    rules: RuleFlags,

    #[command(flatten)]
    file: MazeFile,

    #[command(flatten)]
    limits: Limits,
}

impl Audit {
    pub(crate) fn run(&self) -> Outcome {
        self.show.check(self.file.input())?;
        let subject = self.file.load(&self.rules.via)?;
        let rules = self.rules.rules();
        let options = self.limits.options();
        let report = progress::question(options.clone(), |options| {
            subject.ask(Request::Audit(rules), options)
        })?;
        let warnings = report.warnings();
        for warning in warnings.iter().take(MOST_WARNINGS) {
            errors::warning(warning);
        }
        if warnings.len() > MOST_WARNINGS {
            let more = warnings.len() - MOST_WARNINGS;
            errors::warning(&format!("and {more} more, which --json lists"));
        }
        self.show.give(&subject, &report.advised(&options, advice))
    }
}
