//! `mazewise audit`: whether a player can get stuck for good.

use clap::Args;
use mazewise::report::{Report, Request};

use super::inquiry::Inquiry;
use crate::arguments::{Limits, MazeFile, RuleFlags, Show};
use crate::terminal::exit::Outcome;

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
        let rules = self.rules.rules()?;
        let inquiry = Inquiry {
            file: &self.file,
            hints: self.file.hints(&self.rules.via),
            limits: &self.limits,
            options: self.limits.options(),
            output: self.show.output(),
            unread: Report::unread_audit,
        };
        inquiry.answer(|_| Ok(Request::Audit(rules)))
    }
}
