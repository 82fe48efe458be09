//! `mazewise exact`, `longest`, `lengths` and `count`: paths that enter no cell twice.

use clap::Args;
use mazewise::Maze;
use mazewise::exact::Counting;
use mazewise::report::{Report, Request, Subject};

use crate::arguments::{Format, Limits, MazeFile, Show, advice};
use crate::terminal::exit::{Failure, Outcome};
use crate::terminal::progress;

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
    fn ask(&self, subject: &Subject, request: Request) -> Outcome<Report> {
        let options = self
            .limits
            .options()
            .threads(self.limits.threads())
            .seed(self.seed);
        progress::question(options, |options| {
            Ok(subject.ask(request, options)?.advised(options, advice))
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
    length: Length,

    #[command(flatten)]
    show: Show,

    #[command(flatten)]
    search: Search,
}

impl Exact {
    pub(crate) fn run(&self) -> Outcome {
        self.show.check(self.search.file.input())?;
        let subject = self.search.file.load(&[])?;
        let Some(steps) = self.length.of(&subject.maze).or(subject.steps) else {
            return Err(Failure::with_help(
                "the number of steps is missing",
                "give it with --steps T, or use --cover",
            ));
        };
        let report = self.search.ask(&subject, Request::Exact { steps })?;
        self.show.give(&subject, &report)
    }
}

/// Find the longest way out that enters no cell twice
#[derive(Args)]
#[command(after_help = "Example:\n  mazewise longest examples/garden.txt")]
pub(crate) struct Longest {
    #[command(flatten)]
    show: Show,

    #[command(flatten)]
    search: Search,
}

impl Longest {
    pub(crate) fn run(&self) -> Outcome {
        self.show.check(self.search.file.input())?;
        let subject = self.search.file.load(&[])?;
        let report = self.search.ask(&subject, Request::Longest)?;
        self.show.give(&subject, &report)
    }
}

/// List every number of steps that a way out can have without entering a cell twice
#[derive(Args)]
#[command(after_help = "Example:\n  mazewise lengths examples/garden.txt")]
pub(crate) struct Lengths {
    #[command(flatten)]
    format: Format,

    #[command(flatten)]
    search: Search,
}

impl Lengths {
    pub(crate) fn run(&self) -> Outcome {
        let subject = self.search.file.load(&[])?;
        self.format
            .print(&self.search.ask(&subject, Request::Lengths)?)
    }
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
    format: Format,

    #[command(flatten)]
    search: Search,
}

impl Count {
    pub(crate) fn run(&self) -> Outcome {
        let subject = self.search.file.load(&[])?;
        let mut counting = Counting::default();
        if let Some(steps) = self.length.of(&subject.maze) {
            counting = counting.steps(steps);
        }
        if let Some(most) = self.at_most {
            counting = counting.at_most(most);
        }
        self.format
            .print(&self.search.ask(&subject, Request::Count(counting))?)
    }
}
