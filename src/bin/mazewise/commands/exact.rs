//! `mazewise exact`, `longest`, `lengths` and `count`: paths that enter no cell twice.

use clap::Args;
use mazewise::Cell;
use mazewise::exact::{Counting, Finish, Paths};
use mazewise::report::{self, Report, Request, Subject};

use crate::arguments::{Format, Limits, MazeFile, Show, advice, cell};
use crate::terminal::exit::{Failure, Outcome};
use crate::terminal::{errors, progress};

// What the four commands share. A doc comment would replace their summaries in the help.
#[derive(Args)]
pub(crate) struct Search {
    /// End anywhere, after one step or more
    #[arg(long, conflicts_with = "to")]
    free_end: bool,

    /// Close on the start, after four steps or more; a loop counts once, whichever way round
    #[arg(long = "loop", conflicts_with_all = ["free_end", "to"])]
    closes: bool,

    /// A stop to pass, in place of the file's; several are passed in order
    #[arg(long, value_name = "ROW,COLUMN", value_parser = cell)]
    via: Vec<Cell>,

    /// Seeds the randomised searches; another seed may find another path, never another answer
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,

    #[command(flatten)]
    file: MazeFile,

    #[command(flatten)]
    limits: Limits,
}

impl Search {
    fn finish(&self) -> Finish {
        if self.closes {
            Finish::Start
        } else if self.free_end {
            Finish::Anywhere
        } else {
            Finish::Exit
        }
    }

    /// Reads the maze, which needs only the ends that the question does.
    fn load(&self, length: &Length) -> Outcome<Subject> {
        let hints = self.file.hints(&self.via);
        let hints = report::hints_for_paths(hints, self.finish(), length.cover);
        let subject = self.file.load_with(&hints)?;
        if let Some(doubt) = subject.doubt_about_paths() {
            errors::warning(&format!(
                "{doubt}; for one that leaves and comes back, use --loop"
            ));
        }
        Ok(subject)
    }

    fn steps(&self, length: &Length, subject: &Subject) -> Option<u64> {
        let paths = Paths::new(&subject.maze).finish(self.finish());
        length
            .steps
            .or(length.cover.then(|| paths.steps_to_cover()))
    }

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

#[derive(Args, Default)]
struct Length {
    /// The number of steps, T
    #[arg(long, value_name = "T")]
    steps: Option<u64>,

    /// Go through every floor cell, as in a one-stroke puzzle
    #[arg(long, conflicts_with = "steps")]
    cover: bool,
}

#[derive(Args)]
#[command(after_help = "Examples:
  mazewise exact examples/garden.txt --steps 40
  mazewise exact examples/exact.txt --case 2
  mazewise exact puzzle.txt --cover --free-end")]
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
        let subject = self.search.load(&self.length)?;
        let Some(steps) = self.search.steps(&self.length, &subject).or(subject.steps) else {
            return Err(Failure::with_help(
                "the number of steps is missing",
                "give it with --steps T, or use --cover",
            ));
        };
        let request = Request::Exact(self.search.finish(), steps);
        self.show
            .give(&subject, &self.search.ask(&subject, request)?)
    }
}

#[derive(Args)]
#[command(after_help = "Examples:
  mazewise longest examples/garden.txt
  mazewise longest trails.txt --arrows")]
pub(crate) struct Longest {
    #[command(flatten)]
    show: Show,

    #[command(flatten)]
    search: Search,
}

impl Longest {
    pub(crate) fn run(&self) -> Outcome {
        self.show.check(self.search.file.input())?;
        let subject = self.search.load(&Length::default())?;
        let request = Request::Longest(self.search.finish());
        self.show
            .give(&subject, &self.search.ask(&subject, request)?)
    }
}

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
        let subject = self.search.load(&Length::default())?;
        let request = Request::Lengths(self.search.finish());
        self.format.print(&self.search.ask(&subject, request)?)
    }
}

#[derive(Args)]
#[command(after_help = "Examples:
  mazewise count examples/garden.txt
  mazewise count puzzle.txt --cover --at-most 2
  mazewise count room.txt --cover --loop")]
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
        let subject = self.search.load(&self.length)?;
        let mut counting = Counting::default();
        if let Some(steps) = self.search.steps(&self.length, &subject) {
            counting = counting.steps(steps);
        }
        if let Some(most) = self.at_most {
            counting = counting.at_most(most);
        }
        let request = Request::Count(self.search.finish(), counting);
        self.format.print(&self.search.ask(&subject, request)?)
    }
}
