//! One question, put to the maze of a file or to each of its cases in turn.

use mazewise::read::{self, Hints, Mazes, Reading};
use mazewise::report::{Report, Request, Status, Subject};
use mazewise::{GaveUp, Options};

use crate::arguments::{Limits, MazeFile, Output, advice};
use crate::terminal::exit::{ExitCode, Outcome};
use crate::terminal::{errors, progress, signals};

const MOST_WARNINGS: usize = 20;

pub(super) struct Inquiry<'a> {
    pub(super) file: &'a MazeFile,
    pub(super) hints: Hints,
    pub(super) limits: &'a Limits,
    /// For each case.
    pub(super) options: Options,
    pub(super) output: Output<'a>,
    /// The answer when a limit stops the reading.
    pub(super) unread: fn(GaveUp, &Options) -> Report,
}

impl Inquiry<'_> {
    /// Asks each maze its `request`, and prints the answers as they come.
    pub(super) fn answer(&self, request: impl Fn(&Subject) -> Outcome<Request>) -> Outcome {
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
                None => self.answer_one(reading, None, &request)?.into(),
                Some(case) => match self.answer_one(reading, last_case, &request) {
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
        let report = (self.unread)(cause, &limits).advised(&limits, advice);
        let report = report.in_case(last_case.map(|case| case + 1));
        self.output.format.print(&report)?;
        Ok(ExitCode::Undecided)
    }

    fn read(&self, limits: &Options) -> Outcome<Mazes> {
        let input = self.file.input().open()?;
        if !self.output.takes_one_maze() {
            return Ok(read::mazes(input, &self.hints, limits));
        }
        let mut mazes = Mazes::default();
        match read::maze_within(input, &self.hints, limits) {
            Ok(reading) => mazes.readings.push(reading),
            Err(fault) => mazes.fault = Some(fault),
        }
        Ok(mazes)
    }

    /// `case` is its number among several that are answered.
    fn answer_one(
        &self,
        reading: Reading,
        case: Option<u64>,
        request: impl Fn(&Subject) -> Outcome<Request>,
    ) -> Outcome<Status> {
        let subject = self
            .file
            .subject(reading)
            .map_err(|fault| self.output.refuse(fault, self.file.input()))?;
        let request = request(&subject)?;
        let report = progress::question(self.options.clone(), |options| {
            subject.ask(request, options)
        })?;
        let report = report.advised(&self.options, advice).in_case(case);
        warn(&report.warnings());
        self.output.give(&subject, &report)?;
        Ok(report.status())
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
