//! `mazewise route`: the shortest way out, through stops, keys and doors.

use std::path::PathBuf;

use clap::Args;
use mazewise::ask::Sought;
use mazewise::route::Holding;

use super::inquiry::RouteFlags;
use super::queries::QueryFile;
use crate::terminal::exit::Outcome;
use crate::terminal::input::Input;

#[derive(Args)]
#[command(after_help = "Examples:
  mazewise route examples/dungeon.txt
  mazewise route maze.csv --from 1,1 --to 20,30 --via 5,5
  mazewise route heights.csv --costs --from 1,1 --to 20,30
  mazewise route city.map --queries city.map.scen")]
pub(crate) struct RouteCommand {
    /// Print one distance for each line `r1 c1 r2 c2` of this file, or each row of a .scen file; only limits that are given apply, to the whole batch
    #[arg(long, value_name = "FILE", conflicts_with_all = ["via", "any_order", "round_trip", "all_keys", "spend_keys", "from", "to", "show", "out"])]
    queries: Option<PathBuf>,

    /// After each distance of --queries, print a path: its moves, or its cells if it has a diagonal or a jump
    #[arg(long, requires = "queries")]
    paths: bool,

    /// The keys in hand for --queries on a maze with doors: letters, all or none. Any other door is a wall
    #[arg(long, value_name = "KEYS", requires = "queries")]
    holding: Option<Holding>,

    /// Answer a .scen file in straight moves; its own rule allows diagonal ones
    #[arg(long, conflicts_with_all = ["diagonal", "corners", "diagonal_cost"])]
    no_diagonal: bool,

    #[command(flatten)]
    flags: RouteFlags,
}

impl RouteCommand {
    pub(crate) fn run(&self) -> Outcome {
        let flags = &self.flags;
        let Some(path) = &self.queries else {
            return flags.answer(Sought::Route);
        };
        let queries = QueryFile {
            file: &flags.file,
            queries: Input(path),
            rules: &flags.rules,
            no_diagonal: self.no_diagonal,
            holding: self.holding,
            limits: &flags.limits,
            with_paths: self.paths,
            as_json: flags.show.format.json,
        };
        queries.answer()
    }
}
