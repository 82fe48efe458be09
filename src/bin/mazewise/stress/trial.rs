//! One input, one run, one verdict.

use std::ffi::OsString;
use std::time::{Duration, Instant};

use mazewise::contest::{AnswerKey, Comparison};
use mazewise::read::contest::{Case, Statement};

use super::program::{self, Termination};
use crate::terminal::exit::Outcome;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum TrialResult {
    Passed,
    WrongAnswer,
    Format,
    TimeLimit,
    Crash,
    OutputLimit,
}

impl TrialResult {
    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Passed => "passed",
            Self::WrongAnswer => "wrong-answer",
            Self::Format => "format",
            Self::TimeLimit => "time-limit",
            Self::Crash => "crash",
            Self::OutputLimit => "output-limit",
        }
    }
}

/// How an input is written.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Spelling {
    Clean,
    Crlf,
    StraySpaces,
}

#[derive(Clone)]
pub(super) struct TestRun {
    pub(super) cases: Vec<Case>,
    pub(super) spelling: Spelling,
    pub(super) input: String,
    pub(super) expected: AnswerKey,
    pub(super) got: String,
    pub(super) verdict: TrialResult,
    /// For a crash, how the program ended.
    pub(super) cause: Option<String>,
    pub(super) error_tail: String,
    pub(super) time: Duration,
}

/// A user's program, and what it is held to.
pub(crate) struct Tester<'a> {
    pub(crate) statement: &'a Statement,
    pub(crate) command: &'a [OsString],
    pub(crate) time_limit: Duration,
}

impl Tester<'_> {
    /// `None` if Ctrl-C or `deadline` came before a verdict.
    pub(super) fn try_on(
        &self,
        cases: Vec<Case>,
        spelling: Spelling,
        deadline: Option<Instant>,
    ) -> Outcome<Option<TestRun>> {
        let limit = deadline.map_or(self.time_limit, |deadline| {
            self.time_limit
                .min(deadline.saturating_duration_since(Instant::now()))
        });
        if limit.is_zero() {
            return Ok(None);
        }
        let clean = self.statement.file(&cases);
        let expected = AnswerKey::new(self.statement, &cases)?;
        let input = match spelling {
            Spelling::Clean => clean,
            Spelling::Crlf => clean.replace('\n', "\r\n"),
            Spelling::StraySpaces => clean
                .lines()
                .zip([" \n", "\n", "  \n"].iter().cycle())
                .flat_map(|(line, &end)| [line, end])
                .collect(),
        };
        let began = Instant::now();
        let run = program::run(self.command, &input, limit)?;
        let time = began.elapsed();
        let (verdict, cause) = match run.end {
            Termination::Interrupted => return Ok(None),
            Termination::TimedOut if limit < self.time_limit => return Ok(None),
            Termination::TimedOut => (TrialResult::TimeLimit, None),
            Termination::Flooded => (TrialResult::OutputLimit, None),
            Termination::Exited(status) if status.success() => (
                expected.compare(self.statement, &cases, &run.output).into(),
                None,
            ),
            Termination::Exited(status) => (TrialResult::Crash, Some(program::cause(status))),
        };
        Ok(Some(TestRun {
            cases,
            spelling,
            input,
            expected,
            got: run.output,
            verdict,
            cause,
            error_tail: run.error_tail,
            time,
        }))
    }
}

impl From<Comparison> for TrialResult {
    fn from(comparison: Comparison) -> Self {
        match comparison {
            Comparison::Same => Self::Passed,
            Comparison::Misspelt => Self::Format,
            Comparison::Different => Self::WrongAnswer,
        }
    }
}
