//! `mazewise route`: the shortest way out, through stops, keys and doors.

use std::path::PathBuf;

use clap::Args;
use mazewise::route::{self, Rules, Waypoint};
use mazewise::{Cell, Mark, Path};
use serde_json::{Value, json};

use crate::arguments::{Limits, cell};
use crate::input::Input;
use crate::maze_file::MazeFile;
use crate::outcome::{Failure, Outcome};
use crate::reply::{self, Reply};
use crate::show::Show;
use crate::{json, queries, report, watch};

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

    /// Print one distance for each line `r1 c1 r2 c2` of this file, or each row of a .scen file
    #[arg(long, value_name = "FILE", conflicts_with_all = ["via", "any_order", "round_trip", "all_keys", "from", "to", "show", "out"])]
    queries: Option<PathBuf>,

    #[command(flatten)]
    reply: Reply,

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
                self.limits.threads(),
                self.reply.json,
            );
        }
        self.show.check(self.file.input())?;
        let loaded = self.file.load(&self.via)?;
        if let Some(steps) = loaded.steps {
            report::warning(&format!(
                "this contest case asks for exactly {steps} steps, which `mazewise solve` answers; this is its shortest way"
            ));
        }
        let maze = &loaded.maze;
        let rules = Rules::default()
            .any_order(self.any_order)
            .round_trip(self.round_trip)
            .all_keys(self.all_keys);
        let answer = watch::question(self.limits.options(), |options| {
            route::shortest(maze, rules, options)
        })?;
        let waypoints = answer
            .best()
            .map(|path| route::waypoints(maze, rules, path))
            .unwrap_or_default();
        let (stops, keys): (Vec<Waypoint>, _) = waypoints
            .iter()
            .partition(|waypoint| waypoint.mark == Mark::Stop);
        let fields = |path: &Path| {
            let key = |key: &Waypoint| json!({"key": key_name(key), "cell": json::cell(key.cell), "step": key.step});
            let stop = |stop: &Waypoint| json!({"cell": json::cell(stop.cell), "step": stop.step});
            let mut fields = json::path(path);
            fields.extend(json::object([
                ("keys", keys.iter().map(key).collect::<Value>()),
                ("stops", stops.iter().map(stop).collect()),
            ]));
            fields
        };
        let words = |path: &Path| {
            let keys = keys
                .iter()
                .map(|key| format!("{} at {}", key_name(key), key.cell));
            let lists = [
                ("keys", keys.collect::<Vec<_>>()),
                (
                    "stops",
                    stops.iter().map(|stop| stop.cell.to_string()).collect(),
                ),
            ];
            let lists = lists
                .iter()
                .filter(|(_, list)| !list.is_empty())
                .map(|(name, list)| format!("\n{name}: {}", list.join(", then ")));
            reply::path_in_words(path) + &lists.collect::<String>()
        };
        let status = self.reply.give(
            &answer,
            &self.limits,
            |path| path.map(fields).unwrap_or_default(),
            words,
        )?;
        self.show
            .draw(self.reply.json, || loaded.picture(&answer, rules))?;
        Ok(status)
    }
}

fn key_name(key: &Waypoint) -> char {
    if let Mark::Key(letter) = key.mark {
        letter.key()
    } else {
        'K'
    }
}
