//! `mazewise route`: the shortest way out, through stops, keys and doors.

use std::path::PathBuf;

use clap::Args;

use mazewise::report::Request;

use super::queries;
use crate::arguments::{Limits, MazeFile, RuleFlags, Show, advice};
use crate::terminal::exit::{Failure, Outcome};
use crate::terminal::input::Input;
use crate::terminal::{errors, progress};

#[derive(Args)]
#[command(after_help = "Examples:
  mazewise route examples/dungeon.txt
  mazewise route maze.csv --from 1,1 --to 20,30 --via 5,5
  mazewise route heights.csv --costs --from 1,1 --to 20,30
  mazewise route city.map --queries city.map.scen --diagonal")]
pub(crate) struct Route {
    /// Print one distance for each line `r1 c1 r2 c2` of this file, or each row of a .scen file; only limits that are given apply, to the whole batch
    #[arg(long, value_name = "FILE", conflicts_with_all = ["via", "any_order", "round_trip", "all_keys", "spend_keys", "from", "to", "show", "out"])]
    queries: Option<PathBuf>,

    #[command(flatten)]
    show: Show,

    #[command(flatten)]
    rules: RuleFlags,

    #[command(flatten)]
    file: MazeFile,

    #[command(flatten)]
    limits: Limits,
}

impl Route {
    pub(crate) fn run(&self) -> Outcome {
        if let Some(path) = &self.queries {
            if Input(path).is_stdin() && self.file.input().is_stdin() {
                return Err(Failure::new(
                    "the maze and the queries cannot both be standard input",
                ));
            }
            return queries::answer(
                &self.file.read_grid()?,
                self.rules.rules(),
                Input(path),
                &self.limits,
                self.show.format.json,
            );
        }
        self.show.check(self.file.input())?;
        let subject = self.file.load(&self.rules.via)?;
        if let Some(steps) = subject.steps {
            errors::warning(&format!(
                "this contest case asks for exactly {steps} steps, which `mazewise solve` answers; \
                 this is its shortest way"
            ));
        }
        let rules = self.rules.rules();
        let options = self.limits.options();
        let report = progress::question(options.clone(), |options| {
            subject.ask(Request::Route(rules), options)
        })?;
        self.show.give(&subject, &report.advised(&options, advice))
    }
}
