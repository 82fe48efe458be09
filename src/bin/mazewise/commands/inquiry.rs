//! One question, put to the maze of a file or to each of its cases in turn.

use clap::Args;
use mazewise::ask::{self, Question, Sought, Subject};
use mazewise::read::{self, Mazes, Reading};
use mazewise::report::{Report, Status};
use mazewise::{Cell, Options};

use crate::arguments::{Limits, MazeFile, Output, RuleFlags, Show, advice};
use crate::terminal::exit::{ExitCode, Outcome};
use crate::terminal::{errors, progress, signals};

const MOST_WARNINGS: usize = 20;

// What `route` and `audit` share. A doc comment would replace their summaries in the help.
#[derive(Args)]
pub(super) struct RouteFlags {
    #[command(flatten)]
    pub(super) show: Show,

    #[command(flatten)]
    pub(super) rules: RuleFlags,

    #[command(flatten)]
    pub(super) file: MazeFile,

    #[command(flatten)]
    pub(super) limits: Limits,
}

impl RouteFlags {
    pub(super) fn answer(&self, kind: Sought) -> Outcome {
        let rules = self.rules.rules()?;
        let inquiry = Inquiry {
            file: &self.file,
            question: Question {
                kind,
                rules,
                ..Question::default()
            },
            stops: &self.rules.via,
            limits: &self.limits,
            options: self.limits.options(),
            output: self.show.output(),
        };
        inquiry.answer()
    }
}

pub(super) struct Inquiry<'a> {
    pub(super) file: &'a MazeFile,
    pub(super) question: Question,
    pub(super) stops: &'a [Cell],
    pub(super) limits: &'a Limits,
    /// For each case.
    pub(super) options: Options,
    pub(super) output: Output<'a>,
}

impl Inquiry<'_> {
    /// Asks each maze, and prints the answers as they come.
    pub(super) fn answer(&self) -> Outcome {
        self.output.check(self.file.input())?;
        let limits = self.limits.only_given();
        let Mazes {
            readings, fault, ..
        } = self.read(&limits)?;
        let mut code = ExitCode::Success;
        let mut last_case = None;
        for reading in readings {
            last_case = reading.case().filter(|_| !self.file.picks_a_case());
            code = code.max(match last_case {
                None => self.answer_one(reading, None)?.into(),
                Some(case) => match self.answer_one(reading, last_case) {
                    Ok(Status::Found | Status::None) => ExitCode::Success,
                    Ok(Status::Unknown) => ExitCode::Undecided,
                    Err(failure) => return Err(failure.in_case(case)),
                },
            });
            if last_case.is_some() && signals::is_interrupted() {
                return Ok(ExitCode::Undecided);
            }
        }
        let Some(fault) = fault else {
            return Ok(code);
        };
        let Some(cause) = fault.gave_up() else {
            return Err(self.output.refuse(fault, self.file.input()));
        };
        let report = Report::unread(self.question.kind, cause, &limits).advised(&limits, advice);
        let report = report.in_case(last_case.map(|case| case + 1));
        self.output.format.print(&report)?;
        Ok(ExitCode::Undecided)
    }

    fn read(&self, limits: &Options) -> Outcome<Mazes> {
        let input = self.file.input().open()?;
        let hints = ask::hints_for(&self.question, self.file.hints(self.stops));
        if !self.output.takes_one_maze() {
            return Ok(read::mazes(input, &hints, limits));
        }
        let mut mazes = Mazes::default();
        match read::maze_within(input, &hints, limits) {
            Ok(reading) => mazes.readings.push(reading),
            Err(fault) => mazes.fault = Some(fault),
        }
        Ok(mazes)
    }

    /// `case` is its number among several that are answered.
    fn answer_one(&self, reading: Reading, case: Option<u64>) -> Outcome<Status> {
        let subject = self
            .file
            .subject(reading)
            .map_err(|fault| self.output.refuse(fault, self.file.input()))?;
        self.warn_of_doubts(&subject);
        let mut reply = progress::question(self.options.clone(), |options| {
            subject.ask(&self.question, options, advice)
        })?;
        reply.report = reply.report.in_case(case);
        warn(&reply.report.warnings());
        self.output.give(&subject, &reply)?;
        Ok(reply.report.status())
    }

    fn warn_of_doubts(&self, subject: &Subject) {
        if let Some(doubt) = subject.doubt_about(&self.question) {
            errors::warning(&format!(
                "{doubt}; for one that leaves and comes back, use --loop"
            ));
        }
        if let Some(steps) = subject
            .steps
            .filter(|_| self.question.kind == Sought::Route)
        {
            errors::warning(&format!(
                "this contest case asks for exactly {steps} steps, which `mazewise solve` \
                 answers; this is its shortest way"
            ));
        }
    }
}

fn warn(warnings: &[String]) {
    for warning in warnings.iter().take(MOST_WARNINGS) {
        errors::warning(warning);
    }
    if warnings.len() > MOST_WARNINGS {
        let more = warnings.len() - MOST_WARNINGS;
        errors::warning(&format!("and {more} more, which --json lists"));
    }
}
