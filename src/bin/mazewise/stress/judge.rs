//! One input, one run, one verdict.

use std::ffi::OsString;
use std::time::{Duration, Instant};

use mazewise::read::contest::{Case, Problem};

use super::program::{self, End};
use crate::outcome::Outcome;
use crate::suite;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Verdict {
    Passed,
    WrongAnswer,
    Format,
    TimeLimit,
    Crash,
    OutputLimit,
}

impl Verdict {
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
pub(super) struct Trial {
    pub(super) cases: Vec<Case>,
    pub(super) spelling: Spelling,
    pub(super) input: String,
    pub(super) expected: String,
    pub(super) got: String,
    pub(super) verdict: Verdict,
    /// For a crash, how the program ended.
    pub(super) cause: Option<String>,
    pub(super) error_tail: String,
}

pub(super) struct Judge<'a> {
    pub(super) problem: Problem,
    pub(super) command: &'a [OsString],
    pub(super) time_limit: Duration,
}

impl Judge<'_> {
    /// `None` if Ctrl-C or `deadline` came before a verdict.
    pub(super) fn try_on(
        &self,
        cases: Vec<Case>,
        spelling: Spelling,
        deadline: Option<Instant>,
    ) -> Outcome<Option<Trial>> {
        let limit = deadline.map_or(self.time_limit, |deadline| {
            self.time_limit
                .min(deadline.saturating_duration_since(Instant::now()))
        });
        if limit.is_zero() {
            return Ok(None);
        }
        let (clean, expected) = (self.problem.file(&cases), suite::answers(&cases)?);
        let input = match spelling {
            Spelling::Clean => clean,
            Spelling::Crlf => clean.replace('\n', "\r\n"),
            Spelling::StraySpaces => clean
                .lines()
                .zip([" \n", "\n", "  \n"].iter().cycle())
                .flat_map(|(line, &end)| [line, end])
                .collect(),
        };
        let run = program::run(self.command, &input, limit)?;
        let (verdict, cause) = match run.end {
            End::Interrupted => return Ok(None),
            End::TimedOut if limit < self.time_limit => return Ok(None),
            End::TimedOut => (Verdict::TimeLimit, None),
            End::Flooded => (Verdict::OutputLimit, None),
            End::Exited(status) if status.success() => (compare(&expected, &run.output), None),
            End::Exited(status) => (Verdict::Crash, Some(program::cause(status))),
        };
        Ok(Some(Trial {
            cases,
            spelling,
            input,
            expected,
            got: run.output,
            verdict,
            cause,
            error_tail: run.error_tail,
        }))
    }
}

pub(super) fn lines(output: &str) -> impl Iterator<Item = &str> {
    output.trim_end().lines().map(str::trim_end)
}

fn compare(expected: &str, got: &str) -> Verdict {
    let same_word = |got: &str, expected: &str| {
        let synonyms = if expected == "YES" {
            ["true", "1"]
        } else {
            ["false", "0"]
        };
        let got = got.trim_matches(['.', '!', '"', '\u{feff}']);
        got.eq_ignore_ascii_case(expected)
            || expected.parse::<i64>().is_err() && synonyms.contains(&&*got.to_lowercase())
    };
    let says_the_same = |words: Vec<&str>| {
        words.len() == expected.lines().count()
            && words
                .iter()
                .zip(expected.lines())
                .all(|(got, expected)| same_word(got, expected))
    };
    let last_words = got.lines().filter_map(|line| {
        line.split([' ', '\t', ':', '='])
            .rfind(|word| !word.is_empty())
    });
    if lines(got).eq(expected.lines()) {
        Verdict::Passed
    } else if says_the_same(got.split_whitespace().collect())
        || says_the_same(last_words.collect())
        || expected.lines().count() > 1 && got.trim() == expected.replace('\n', "")
    {
        Verdict::Format
    } else {
        Verdict::WrongAnswer
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_spelling_of_right_answers_is_a_matter_of_format() {
        for (verdict, outputs) in [
            (Verdict::Passed, &["YES\nNO", "YES \r\nNO\r\n\r\n"][..]),
            (
                Verdict::Format,
                &[
                    "Yes\nNo\n",
                    "YES NO",
                    "YESNO",
                    "YES\n\nNO\n",
                    "Case 1: YES\nCase 2: NO\n",
                    "true\nfalse\n",
                ],
            ),
            (
                Verdict::WrongAnswer,
                &["", "YES\n", "NO\nNO\n", "YES\nNO\nNO\n", "yes\nyes\n"],
            ),
        ] {
            assert!(
                outputs
                    .iter()
                    .all(|got| compare("YES\nNO\n", got) == verdict),
                "{outputs:?}"
            );
        }
    }
}
