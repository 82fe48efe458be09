//! What `stress` tells the user.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::time::Duration;

use mazewise::Options;
use mazewise::read::contest::Problem;
use serde_json::{Value, json};

use super::diagnose::Diagnosis;
use super::judge::{self, Spelling, Trial, Verdict};
use crate::outcome::{Failure, Outcome};
use crate::reply::counted;
use crate::{output, report, solve};

/// More than this is saved to a file, not shown.
const MOST_LINES: usize = 40;
const MOST_COLUMNS: usize = 100;
/// JSON holds this much of a flood.
const MOST_GOT_CHARACTERS: usize = 4000;

/// What has passed.
#[derive(Default)]
pub(super) struct Tally {
    pub(super) runs: u64,
    distinct: HashSet<u64>,
    yes: u64,
}

impl Tally {
    pub(super) fn add(&mut self, trial: &Trial) {
        use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
        self.runs += 1;
        for (case, answer) in trial.cases.iter().zip(trial.expected.lines()) {
            let is_new = self
                .distinct
                .insert(BuildHasherDefault::<DefaultHasher>::default().hash_one(case));
            self.yes += u64::from(is_new && answer == "YES");
        }
    }

    pub(super) fn cases(&self) -> u64 {
        self.distinct.len() as u64
    }
}

pub(super) struct Report {
    pub(super) problem: Problem,
    pub(super) seed: u64,
    pub(super) time_limit: Duration,
    pub(super) tally: Tally,
    pub(super) failure: Option<Trial>,
    pub(super) mistake: Option<Diagnosis>,
    /// The input's file, if it was saved.
    pub(super) saved: Option<PathBuf>,
}

fn is_large(text: &str) -> bool {
    text.lines().count() > MOST_LINES || text.lines().any(|line| line.len() > MOST_COLUMNS)
}

impl Report {
    /// Saves the failure into `folder`; or, if it is too large to show, into a new temporary one.
    pub(super) fn save(&mut self, folder: Option<&Path>, is_shown: bool) -> Outcome<()> {
        let Some(failure) = &self.failure else {
            return Ok(());
        };
        let folder = match folder {
            Some(folder) => folder.to_owned(),
            None if is_shown && is_large(&failure.input) => {
                let made = tempfile::Builder::new().prefix("mazewise-").tempdir();
                made.map_err(|error| {
                    Failure::new(format!("cannot make a temporary folder: {error}"))
                })?
                .keep()
            }
            None => return Ok(()),
        };
        let path = folder.join(format!("{}-{}.in", failure.verdict.name(), self.seed));
        output::write_text(&path, &failure.input)?;
        output::write_text(&path.with_extension("out"), &failure.expected)?;
        self.saved = Some(path);
        Ok(())
    }

    pub(super) fn as_json(&self) -> Value {
        let (failure, Tally { runs, yes, .. }) = (self.failure.as_ref(), &self.tally);
        let is_exact = self.problem == Problem::Exact;
        json!({
            "verdict": failure.map_or(Verdict::Passed, |failure| failure.verdict).name(),
            "input": failure.map(|failure| &failure.input),
            "expected": failure.map(|failure| &failure.expected),
            "got": failure.map(|failure| failure.got.chars().take(MOST_GOT_CHARACTERS).collect::<String>()),
            "cause": failure.and_then(|failure| failure.cause.as_ref()),
            "stderr": failure.map(|failure| &failure.error_tail),
            "mistake": self.mistake.map(|(kind, message)| json!({"kind": kind, "message": message})),
            "saved": self.saved.as_ref().map(|path| path.to_string_lossy()),
            "seed": self.seed,
            "runs": runs,
            "cases": self.tally.cases(),
            "yes": is_exact.then_some(yes),
            "no": is_exact.then(|| self.tally.cases() - yes),
        })
    }

    pub(super) fn as_text(&self) -> Outcome<String> {
        let (seed, Tally { runs, yes, .. }, cases) = (self.seed, &self.tally, self.tally.cases());
        let Some(failure) = &self.failure else {
            let split = if self.problem == Problem::Exact {
                format!(", {yes} YES and {} NO", cases - yes)
            } else {
                String::new()
            };
            return Ok(format!(
                "passed: {} in {}{split} (--seed {seed})\n",
                counted(cases, "distinct case"),
                counted(*runs, "run")
            ));
        };
        let what = match failure.verdict {
            Verdict::Format => {
                "the answers are right, but not written as the judge writes them".into()
            }
            Verdict::TimeLimit => format!(
                "the program was still running after {} s",
                self.time_limit.as_secs_f64()
            ),
            Verdict::Crash => format!(
                "the program ended with {}",
                failure.cause.as_deref().unwrap_or_default()
            ),
            Verdict::OutputLimit => "the program would not stop printing".into(),
            _ => "the program's output differs from the judge's".into(),
        };
        let mut text = format!("{}: {what} (--seed {seed})\n", failure.verdict.name());
        text += &match failure.spelling {
            _ if is_large(&failure.input) => {
                format!(
                    "\nThe input has {} lines, and is not shown.\n",
                    failure.input.lines().count()
                )
            }
            Spelling::Clean => section("input", &failure.input),
            Spelling::Crlf => section("input, with CRLF line ends", &failure.input),
            Spelling::StraySpaces => section("input, with spaces after some lines", &failure.input),
        };
        text += &(section("expected", &failure.expected) + &section("got", &failure.got));
        if failure.verdict == Verdict::Crash && !failure.error_tail.trim().is_empty() {
            text += &section("the end of its standard error", &failure.error_tail);
        }
        let mut got = judge::lines(&failure.got);
        let wrong = failure
            .expected
            .lines()
            .position(|expected| got.next() != Some(expected))
            .unwrap_or(0);
        if failure.verdict == Verdict::WrongAnswer && !is_large(&failure.input) {
            let (case, number) = (
                &failure.cases[wrong],
                if failure.cases.len() > 1 {
                    format!(" to case {}", wrong + 1)
                } else {
                    String::new()
                },
            );
            let picture =
                solve::illustration(case, &solve::answer_in_full(case, &Options::default())?);
            text += &format!(
                "\nthe right answer{number}:\n{}",
                picture
                    .lines()
                    .map(|line| format!("  {line}\n"))
                    .collect::<String>()
            );
        }
        text.extend(
            self.mistake
                .map(|(_, description)| format!("\nlikely mistake: {description}\n")),
        );
        text.extend(
            self.saved
                .as_ref()
                .map(|path| format!("\nsaved {} and its .out\n", output::name(path))),
        );
        Ok(text)
    }
}

/// The beginning of `body` under a heading, safe to print.
fn section(heading: &str, body: &str) -> String {
    let line = |line: &str| {
        format!(
            "  {}\n",
            report::inert(
                &line
                    .replace('\t', " ")
                    .chars()
                    .take(2 * MOST_COLUMNS)
                    .collect::<String>()
            )
        )
    };
    let shown: String = body.lines().take(MOST_LINES).map(line).collect();
    let note = if body.is_empty() {
        "  (nothing)\n"
    } else if body.lines().nth(MOST_LINES).is_some() {
        "  (and more)\n"
    } else {
        ""
    };
    format!("\n{heading}:\n{shown}{note}")
}
