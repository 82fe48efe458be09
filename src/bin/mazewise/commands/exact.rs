//! `mazewise exact`, `longest`, `lengths` and `count`: paths that enter no cell twice.

use clap::Args;
use mazewise::Cell;
use mazewise::ask::{Question, Sought};
use mazewise::exact::Finish;

use super::inquiry::Inquiry;
use crate::arguments::{JsonFlag, Limits, MazeFile, Output, Show, cell};
use crate::terminal::exit::Outcome;

// What these commands share. A doc comment would replace their summaries in the help.
#[derive(Args)]
pub(crate) struct PathFlags {
    /// End anywhere, after one step or more
    #[arg(long, conflicts_with = "to")]
    free_end: bool,

    /// Close on the start, after four steps or more; a loop counts once, whichever way round
    #[arg(long = "loop", conflicts_with_all = ["free_end", "to"])]
    closes: bool,

    /// A stop to pass, in place of the file's; several are passed in order
    #[arg(long, value_name = "ROW,COLUMN", value_parser = cell)]
    pub(super) via: Vec<Cell>,

    /// Seeds the randomised searches; another seed may find another path, never another answer
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub(super) seed: u64,

    #[command(flatten)]
    pub(super) file: MazeFile,

    #[command(flatten)]
    pub(super) limits: Limits,
}

/// Where the flags `--free-end` and `--loop` say that a path ends.
pub(super) fn finish(free_end: bool, closes: bool) -> Finish {
    if closes {
        Finish::Start
    } else if free_end {
        Finish::Anywhere
    } else {
        Finish::Exit
    }
}

impl PathFlags {
    pub(super) fn finish(&self) -> Finish {
        finish(self.free_end, self.closes)
    }

    fn answer(&self, question: Question, output: Output) -> Outcome {
        let options = self.limits.options().threads(self.limits.threads());
        let finish = self.finish();
        let inquiry = Inquiry {
            file: &self.file,
            question: Question { finish, ..question },
            stops: &self.via,
            limits: &self.limits,
            options: options.seed(self.seed),
            output,
        };
        inquiry.answer()
    }
}

#[derive(Args, Default)]
pub(super) struct LengthFlags {
    /// The number of steps, T
    #[arg(long, value_name = "T")]
    steps: Option<u64>,

    /// Go through every floor cell, as in a one-stroke puzzle
    #[arg(long, conflicts_with = "steps")]
    cover: bool,
}

impl LengthFlags {
    pub(super) fn question(&self, kind: Sought) -> Question {
        Question {
            kind,
            steps: self.steps,
            cover: self.cover,
            ..Question::default()
        }
    }
}

#[derive(Args)]
#[command(after_help = "Examples:
  mazewise exact examples/garden.txt --steps 40
  mazewise exact examples/exact.txt --case 2
  mazewise exact puzzle.txt --cover --free-end")]
pub(crate) struct ExactCommand {
    #[command(flatten)]
    length: LengthFlags,

    #[command(flatten)]
    show: Show,

    #[command(flatten)]
    search: PathFlags,
}

impl ExactCommand {
    pub(crate) fn run(&self) -> Outcome {
        let question = self.length.question(Sought::Exact);
        self.search.answer(question, self.show.output())
    }
}

#[derive(Args)]
#[command(after_help = "Examples:
  mazewise longest examples/garden.txt
  mazewise longest trails.txt --arrows")]
pub(crate) struct LongestCommand {
    #[command(flatten)]
    show: Show,

    #[command(flatten)]
    search: PathFlags,
}

impl LongestCommand {
    pub(crate) fn run(&self) -> Outcome {
        let question = LengthFlags::default().question(Sought::Longest);
        self.search.answer(question, self.show.output())
    }
}

#[derive(Args)]
#[command(after_help = "Example:\n  mazewise lengths examples/garden.txt")]
pub(crate) struct LengthsCommand {
    #[command(flatten)]
    format: JsonFlag,

    #[command(flatten)]
    search: PathFlags,
}

impl LengthsCommand {
    pub(crate) fn run(&self) -> Outcome {
        let question = LengthFlags::default().question(Sought::Lengths);
        self.search.answer(question, self.format.output())
    }
}

#[derive(Args)]
#[command(after_help = "Examples:
  mazewise count examples/garden.txt
  mazewise count puzzle.txt --cover --at-most 2
  mazewise count room.txt --cover --loop")]
pub(crate) struct CountCommand {
    #[command(flatten)]
    length: LengthFlags,

    /// Stop at this many paths, and say "at least"; 2 tells whether a solution is unique
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    at_most: Option<u64>,

    /// Also say how many there are of each number of steps
    #[arg(long, conflicts_with_all = ["steps", "cover", "at_most"])]
    by_length: bool,

    #[command(flatten)]
    format: JsonFlag,

    #[command(flatten)]
    search: PathFlags,
}

impl CountCommand {
    pub(crate) fn run(&self) -> Outcome {
        let question = Question {
            at_most: self.at_most,
            by_length: self.by_length,
            ..self.length.question(Sought::Count)
        };
        self.search.answer(question, self.format.output())
    }
}
