//! `mazewise audit`: whether a player can get stuck for good.

use clap::Args;
use mazewise::ask::Sought;

use super::inquiry::RouteFlags;
use crate::terminal::exit::Outcome;

#[derive(Args)]
#[command(after_help = "Examples:
  mazewise audit examples/trap.txt --spend-keys
  mazewise audit level.txt --arrows --out loss.png
  mazewise audit level.txt --arrows --json

Exit codes: 0 safe, 1 losable or unwinnable, 3 undecided within the limits.")]
pub(crate) struct AuditCommand {
    #[command(flatten)]
    flags: RouteFlags,
}

impl AuditCommand {
    pub(crate) fn run(&self) -> Outcome {
        self.flags.answer(Sought::Audit)
    }
}
