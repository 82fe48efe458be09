//! `mazewise grade`: whether somebody else's path is legal, and how far it is from the best.

use std::path::PathBuf;

use clap::{ArgGroup, Args};
use mazewise::Path;
use mazewise::ask::{self, Question, Sought, Subject};
use mazewise::read::{self, Hints};
use mazewise::report::Report;

use super::exact::finish;
use super::inquiry::RouteFlags;
use crate::arguments::advice;
use crate::terminal::exit::{ExitCode, Failure, Outcome};
use crate::terminal::input::Input;
use crate::terminal::offers::UseOfEnds;
use crate::terminal::progress;

const OF_ROUTES: [&str; 9] = [
    "any_order",
    "round_trip",
    "all_keys",
    "spend_keys",
    "diagonal",
    "corners",
    "diagonal_cost",
    "turn_cost",
    "facing",
];
const EXACT: &str = "For a path that enters no cell twice";

#[derive(Args)]
#[command(
    group = ArgGroup::new("given").args(["moves", "cells"]).required(true),
    group = ArgGroup::new("length").args(["steps", "cover"]).conflicts_with_all(OF_ROUTES),
    after_help = "Examples:
  mazewise grade examples/garden.txt --moves 'right, down, down'
  mazewise grade level.txt --cells answer.csv --diagonal --json
  mazewise grade examples/garden.txt --steps 40 --moves RRDD --out graded.png

Exit codes: 0 optimal, 1 any other verdict, 3 undecided within the limits."
)]
pub(crate) struct GradeCommand {
    /// The path as letters, words or arrows, such as RRDD or 'up, left'
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    moves: Option<String>,

    /// The path as a file of rows and columns, counted from 1; - is standard input
    #[arg(long, value_name = "FILE")]
    cells: Option<PathBuf>,

    /// It must have exactly T steps
    #[arg(long, value_name = "T", help_heading = EXACT)]
    steps: Option<u64>,

    /// It must go through every floor cell
    #[arg(long, help_heading = EXACT)]
    cover: bool,

    /// It may end anywhere
    #[arg(long, requires = "length", conflicts_with = "to", help_heading = EXACT)]
    free_end: bool,

    /// It must close on the start
    #[arg(long = "loop", requires = "length", conflicts_with_all = ["free_end", "to"], help_heading = EXACT)]
    closes: bool,

    #[command(flatten)]
    flags: RouteFlags,
}

impl GradeCommand {
    pub(crate) fn run(&self) -> Outcome {
        let RouteFlags {
            show,
            rules,
            file,
            limits,
        } = &self.flags;
        let (input, output) = (file.input(), show.output());
        let question = self.question()?;
        self.check_files()?;
        let hints = ask::hints_for(&question, file.hints(&rules.via));
        let given = limits.only_given();
        let reading = read::maze_within(input.open()?, &hints, &given);
        let subject = match reading.and_then(|reading| file.subject(reading)) {
            Ok(subject) => subject,
            Err(fault) => {
                let cause = fault.gave_up().ok_or_else(|| output.refuse(fault, input))?;
                let report = Report::ungraded(cause, &given).advised(&given, advice);
                output.format.print(&report)?;
                return Ok(ExitCode::Undecided);
            }
        };
        let path = self.path(&subject, &question, &hints)?;
        let reply = progress::question(limits.options(), |options| {
            subject.grade(&question, &path, options, advice)
        })?;
        output.give(&subject, &reply)?;
        Ok(reply.report.status().into())
    }

    fn check_files(&self) -> Outcome<()> {
        let (maze, output) = (self.flags.file.input(), self.flags.show.output());
        output.check(maze)?;
        match self.cells.as_deref().map(Input) {
            Some(cells) if cells.is_stdin() && maze.is_stdin() => Err(Failure::new(
                "the maze and the cells cannot both be standard input",
            )),
            Some(cells) => output.check(cells),
            None => Ok(()),
        }
    }

    fn question(&self) -> Outcome<Question> {
        let is_exact = self.steps.is_some() || self.cover;
        Ok(Question {
            kind: if is_exact {
                Sought::Exact
            } else {
                Sought::Route
            },
            rules: self.flags.rules.rules()?,
            finish: finish(self.free_end, self.closes),
            steps: self.steps,
            cover: self.cover,
            ..Question::default()
        })
    }

    fn path(&self, subject: &Subject, question: &Question, hints: &Hints) -> Outcome<Path> {
        if let Some(cells) = self.cells.as_deref().map(Input) {
            let path = read::cells(cells.open()?, hints);
            return path.map_err(|fault| cells.refusal(fault, UseOfEnds::Unused));
        }
        let text = self.moves.as_deref().unwrap_or_default();
        read::moves(text, subject.maze.start(), question.rules).map_err(|fault| Failure::Input {
            name: "--moves".into(),
            fault,
            ends: UseOfEnds::Unused,
        })
    }
}
