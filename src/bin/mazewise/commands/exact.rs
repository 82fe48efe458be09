//! `mazewise exact`, `longest`, `lengths` and `count`: paths that enter no cell twice.

use clap::Args;
use mazewise::Cell;
use mazewise::exact::{Counting, Finish, Paths};
use mazewise::report::{self, Report, Request, Subject};

use super::inquiry::Inquiry;
use crate::arguments::{Format, Limits, MazeFile, Output, Show, cell};
use crate::terminal::errors;
use crate::terminal::exit::{Failure, Outcome};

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

    /// The maze needs only the ends that the question does.
    fn inquiry<'a>(&'a self, length: &Length, output: Output<'a>) -> Inquiry<'a> {
        let hints = self.file.hints(&self.via);
        let options = self.limits.options().threads(self.limits.threads());
        Inquiry {
            file: &self.file,
            hints: report::hints_for_paths(hints, self.finish(), length.cover),
            limits: &self.limits,
            options: options.seed(self.seed),
            output,
            unread: Report::unread,
        }
    }

    fn steps(&self, length: &Length, subject: &Subject) -> Option<u64> {
        let paths = Paths::new(&subject.maze).finish(self.finish());
        length
            .steps
            .or(length.cover.then(|| paths.steps_to_cover()))
    }
}

fn answer(inquiry: &Inquiry, request: impl Fn(&Subject) -> Outcome<Request>) -> Outcome {
    inquiry.answer(|subject| {
        if let Some(doubt) = subject.doubt_about_paths() {
            errors::warning(&format!(
                "{doubt}; for one that leaves and comes back, use --loop"
            ));
        }
        request(subject)
    })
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
        let search = &self.search;
        let inquiry = search.inquiry(&self.length, self.show.output());
        answer(&inquiry, |subject| {
            match search.steps(&self.length, subject).or(subject.steps) {
                Some(steps) => Ok(Request::Exact(search.finish(), steps)),
                None => Err(Failure::with_help(
                    "the number of steps is missing",
                    "give it with --steps T, or use --cover",
                )),
            }
        })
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
        let inquiry = self.search.inquiry(&Length::default(), self.show.output());
        answer(&inquiry, |_| Ok(Request::Longest(self.search.finish())))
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
        let inquiry = Inquiry {
            unread: Report::unread_lengths,
            ..self
                .search
                .inquiry(&Length::default(), self.format.output())
        };
        answer(&inquiry, |_| Ok(Request::Lengths(self.search.finish())))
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
        let inquiry = self.search.inquiry(&self.length, self.format.output());
        answer(&inquiry, |subject| {
            let mut counting = Counting::default();
            if let Some(steps) = self.search.steps(&self.length, subject) {
                counting = counting.steps(steps);
            }
            if let Some(most) = self.at_most {
                counting = counting.at_most(most);
            }
            Ok(Request::Count(self.search.finish(), counting))
        })
    }
}
