//! `mazewise exact`, `longest`, `lengths` and `count`: paths that enter no cell twice.

use clap::Args;
use mazewise::exact::{self, Counting};
use mazewise::route::Rules;
use mazewise::{Answer, Maze, MazeError, Options, Path};
use serde_json::Value;

use crate::arguments::Limits;
use crate::maze_file::MazeFile;
use crate::outcome::{Failure, Outcome};
use crate::reply::{self, Reply, counted};
use crate::show::Show;
use crate::{json, watch};

/// What the four commands share.
#[derive(Args)]
pub(crate) struct Search {
    /// Seeds the randomised searches; another seed may find another path, never another answer
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,

    #[command(flatten)]
    file: MazeFile,

    #[command(flatten)]
    limits: Limits,
}

impl Search {
    fn ask<T>(
        &self,
        ask: impl FnOnce(&Options) -> Result<Answer<T>, MazeError>,
    ) -> Outcome<Answer<T>> {
        watch::question(
            self.limits
                .options()
                .threads(self.limits.threads())
                .seed(self.seed),
            ask,
        )
        .map_err(|error| match error {
            MazeError::NotPlain { .. } => Failure::with_help(
                error,
                "`mazewise route` answers mazes with keys, doors and stops",
            ),
            _ => Failure::with_help(error, "choose the exit with --to ROW,COLUMN"),
        })
    }
}

#[derive(Args)]
struct Length {
    /// The number of steps, T
    #[arg(long, value_name = "T")]
    steps: Option<u64>,

    /// Go through every floor cell, as in a one-stroke puzzle
    #[arg(long, conflicts_with = "steps")]
    cover: bool,
}

impl Length {
    fn of(&self, maze: &Maze) -> Option<u64> {
        self.steps
            .or(self.cover.then(|| maze.grid().floor_count() - 1))
    }
}

/// Find a way out of exactly T steps that enters no cell twice, or prove that there is none
#[derive(Args)]
#[command(after_help = "Examples:
  mazewise exact examples/garden.txt --steps 40
  mazewise exact examples/exact.txt --case 2
  mazewise exact puzzle.txt --cover")]
pub(crate) struct Exact {
    #[command(flatten)]
    show: Show,

    #[command(flatten)]
    length: Length,

    #[command(flatten)]
    reply: Reply,

    #[command(flatten)]
    search: Search,
}

impl Exact {
    pub(crate) fn run(&self) -> Outcome {
        self.show.check(self.search.file.input())?;
        let loaded = self.search.file.load(&[])?;
        let missing = || {
            Failure::with_help(
                "the number of steps is missing",
                "give it with --steps T, or use --cover",
            )
        };
        let steps = self
            .length
            .of(&loaded.maze)
            .or(loaded.steps)
            .ok_or_else(missing)?;
        let answer = self
            .search
            .ask(|options| exact::path(&loaded.maze, steps, options))?;
        let fields = |path: Option<&Path>| path.map(json::path).unwrap_or_default();
        let status = self
            .reply
            .give(&answer, &self.search.limits, fields, reply::path_in_words)?;
        self.show.draw(self.reply.json, || {
            loaded.picture(&answer, Rules::default())
        })?;
        Ok(status)
    }
}

/// Find the longest way out that enters no cell twice
#[derive(Args)]
#[command(after_help = "Example:\n  mazewise longest examples/garden.txt")]
pub(crate) struct Longest {
    #[command(flatten)]
    show: Show,

    #[command(flatten)]
    reply: Reply,

    #[command(flatten)]
    search: Search,
}

impl Longest {
    pub(crate) fn run(&self) -> Outcome {
        self.show.check(self.search.file.input())?;
        let loaded = self.search.file.load(&[])?;
        let answer = self
            .search
            .ask(|options| exact::longest(&loaded.maze, options))?;
        let fields = |longest: Option<&exact::Longest>| {
            let fields = longest.map(|longest| {
                json::path(&longest.path)
                    .into_iter()
                    .chain(json::object([("upper_bound", longest.upper_bound.into())]))
            });
            fields.into_iter().flatten().collect()
        };
        let words = |longest: &exact::Longest| {
            let bound = if longest.upper_bound == longest.path.steps() {
                "no path is longer".into()
            } else {
                format!(
                    "no path has more than {}",
                    counted(longest.upper_bound, "step")
                )
            };
            format!("{}\n{bound}", reply::path_in_words(&longest.path))
        };
        let status = self
            .reply
            .give(&answer, &self.search.limits, fields, words)?;
        self.show.draw(self.reply.json, || {
            loaded.picture(&answer.map(|longest| longest.path), Rules::default())
        })?;
        Ok(status)
    }
}

/// List every number of steps that a way out can have without entering a cell twice
#[derive(Args)]
#[command(after_help = "Example:\n  mazewise lengths examples/garden.txt")]
pub(crate) struct Lengths {
    #[command(flatten)]
    reply: Reply,

    #[command(flatten)]
    search: Search,
}

impl Lengths {
    pub(crate) fn run(&self) -> Outcome {
        let loaded = self.search.file.load(&[])?;
        let answer = self
            .search
            .ask(|options| exact::lengths(&loaded.maze, options))?;
        let fields = |lengths: Option<&exact::Lengths>| {
            let possible: Value = lengths
                .into_iter()
                .flat_map(exact::Lengths::possible)
                .collect();
            json::object([
                ("lengths", possible),
                (
                    "undecided",
                    lengths
                        .into_iter()
                        .flat_map(exact::Lengths::undecided)
                        .collect(),
                ),
            ])
        };
        let words = |lengths: &exact::Lengths| {
            let undecided =
                Some(as_ranges(lengths.undecided())).filter(|ranges| !ranges.is_empty());
            as_ranges(lengths.possible())
                + &undecided.map_or(String::new(), |ranges| format!("\nundecided: {ranges}"))
        };
        self.reply.give(&answer, &self.search.limits, fields, words)
    }
}

/// Rising numbers, with each run of four or more written as `8 to 20 by 4`.
fn as_ranges(numbers: impl Iterator<Item = u64> + Clone) -> String {
    let (mut rest, mut parts) = (numbers, Vec::new());
    while let Some(first) = rest.next() {
        let stride = rest.clone().next().map_or(0, |second| second - first);
        let more = rest
            .clone()
            .zip(1..)
            .take_while(|&(number, place)| number == first + place * stride)
            .count();
        if more < 3 {
            parts.push(first.to_string());
        } else if let Some(last) = rest.nth(more - 1) {
            parts.push(format!("{first} to {last} by {stride}"));
        }
    }
    parts.join(", ")
}

/// Count the ways out that enter no cell twice
#[derive(Args)]
#[command(after_help = "Examples:
  mazewise count examples/garden.txt
  mazewise count puzzle.txt --cover --at-most 2")]
pub(crate) struct Count {
    #[command(flatten)]
    length: Length,

    /// Stop at this many paths, and say "at least"; 2 tells whether a solution is unique
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    at_most: Option<u64>,

    #[command(flatten)]
    reply: Reply,

    #[command(flatten)]
    search: Search,
}

impl Count {
    pub(crate) fn run(&self) -> Outcome {
        let loaded = self.search.file.load(&[])?;
        let counting = self
            .length
            .of(&loaded.maze)
            .into_iter()
            .fold(Counting::default(), Counting::steps);
        let answer = self.search.ask(|options| {
            exact::count(
                &loaded.maze,
                self.at_most.into_iter().fold(counting, Counting::at_most),
                options,
            )
        })?;
        let fields = |count: Option<&exact::Count>| match count {
            Some(count) => json::object([
                ("count", count.to_string().into()),
                ("at_least", count.is_at_least().into()),
            ]),
            None if answer.reason().is_some() => {
                json::object([("count", "0".into()), ("at_least", false.into())])
            }
            None => json::Object::new(),
        };
        let words = |count: &exact::Count| {
            format!(
                "{}{count}",
                if count.is_at_least() { "at least " } else { "" }
            )
        };
        self.reply.give(&answer, &self.search.limits, fields, words)
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn long_runs_become_ranges() {
        assert_eq!(
            super::as_ranges([3, 7, 9, 11, 13, 17, 21].into_iter()),
            "3, 7 to 13 by 2, 17, 21"
        );
    }
}
