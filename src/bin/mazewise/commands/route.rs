//! `mazewise route`: the shortest way out, through stops, keys and doors.

use std::path::PathBuf;

use clap::Args;
use mazewise::Cell;
use mazewise::report::Request;
use mazewise::route::Rules;

use super::queries;
use crate::arguments::{Limits, MazeFile, Show, advice, cell};
use crate::terminal::exit::{Failure, Outcome};
use crate::terminal::input::Input;
use crate::terminal::{errors, progress};

/// Find the shortest way out of a maze, through stops, keys and doors
#[derive(Args)]
#[command(after_help = "Examples:
  mazewise route examples/dungeon.txt
  mazewise route maze.csv --from 1,1 --to 20,30 --via 5,5
  mazewise route city.map --queries city.map.scen")]
pub(crate) struct Route {
    /// A stop on the way, in place of the file's digits; repeat it for more
    #[arg(long, value_name = "ROW,COLUMN", value_parser = cell)]
    via: Vec<Cell>,

    /// Visit the stops in the best order, not in the order given
    #[arg(long)]
    any_order: bool,

    /// Return to the start after all else
    #[arg(long)]
    round_trip: bool,

    /// Collect every kind of key, even though there is an exit
    #[arg(long)]
    all_keys: bool,

    /// Print one distance for each line `r1 c1 r2 c2` of this file, or each row of a .scen file; only limits that are given apply, to the whole batch
    #[arg(long, value_name = "FILE", conflicts_with_all = ["via", "any_order", "round_trip", "all_keys", "from", "to", "show", "out"])]
    queries: Option<PathBuf>,

    #[command(flatten)]
    show: Show,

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
                &self.file.read(&[])?,
                Input(path),
                &self.limits,
                self.show.format.json,
            );
        }
        self.show.check(self.file.input())?;
        let subject = self.file.load(&self.via)?;
        if let Some(steps) = subject.steps {
            errors::warning(&format!(
                "this contest case asks for exactly {steps} steps, which `mazewise solve` answers; \
                 this is its shortest way"
            ));
        }
        let rules = Rules::default()
            .any_order(self.any_order)
            .round_trip(self.round_trip)
            .all_keys(self.all_keys);
        let options = self.limits.options();
        let report = progress::question(options.clone(), |options| {
            subject.ask(Request::Route(rules), options)
        })?;
        self.show.give(&subject, &report.advised(&options, advice))
    }
}
