//! What `stress` tells the user.

use std::collections::HashSet;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::path::{Path, PathBuf};
use std::time::Duration;

use mazewise::Options;
use mazewise::ask::{CaseReply, Sought};
use mazewise::read::contest::Statement;
use mazewise::report::{counted, inert};
use serde::Serialize;

use super::diagnose::Diagnosis;
use super::trial::{Spelling, TestRun, Tester, TrialResult};
use crate::terminal::exit::{Failure, Outcome};
use crate::terminal::{out_file, pictures};

/// More than this is saved to a file, not shown.
const MOST_LINES: usize = 40;
const MOST_COLUMNS: usize = 100;
/// JSON holds this much of a flood.
const MOST_GOT_CHARACTERS: usize = 4000;

/// What has passed.
#[derive(Default)]
pub(super) struct Passes {
    pub(super) runs: u64,
    distinct: HashSet<u64>,
    yes: u64,
}

impl Passes {
    pub(super) fn add(&mut self, trial: &TestRun) {
        self.runs += 1;
        for (case, answer) in trial.cases.iter().zip(&trial.expected.judgements) {
            let is_new = self
                .distinct
                .insert(BuildHasherDefault::<DefaultHasher>::default().hash_one(case));
            self.yes += u64::from(is_new && answer.is_found());
        }
    }

    pub(super) fn cases(&self) -> u64 {
        self.distinct.len() as u64
    }
}

pub(crate) struct Summary<'a> {
    statement: &'a Statement,
    seed: u64,
    time_limit: Duration,
    pub(super) tally: Passes,
    pub(super) failure: Option<TestRun>,
    pub(super) mistake: Option<Diagnosis>,
    /// The input's file, if it was saved.
    saved: Option<PathBuf>,
}

#[derive(Serialize)]
struct SummaryJson<'a> {
    verdict: &'static str,
    input: Option<&'a str>,
    expected: Option<&'a str>,
    got: Option<String>,
    cause: Option<&'a str>,
    stderr: Option<&'a str>,
    mistake: Option<Diagnosis>,
    saved: Option<String>,
    seed: u64,
    runs: u64,
    cases: u64,
    yes: Option<u64>,
    no: Option<u64>,
}

fn is_large(text: &str) -> bool {
    text.lines().count() > MOST_LINES || text.lines().any(|line| line.len() > MOST_COLUMNS)
}

impl<'a> Summary<'a> {
    pub(super) fn new(tester: &Tester<'a>, seed: u64) -> Self {
        Self {
            statement: tester.statement,
            seed,
            time_limit: tester.time_limit,
            tally: Passes::default(),
            failure: None,
            mistake: None,
            saved: None,
        }
    }

    pub(crate) fn has_failure(&self) -> bool {
        self.failure.is_some()
    }

    pub(crate) fn cases_passed(&self) -> u64 {
        self.tally.cases()
    }

    /// Saves the failure into `folder`; or, if it is too large to show, into a new temporary one.
    pub(crate) fn save(&mut self, folder: Option<&Path>, is_shown: bool) -> Outcome<()> {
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
        out_file::write_texts([
            (path.clone(), failure.input.as_str()),
            (path.with_extension("out"), failure.expected.text.as_str()),
        ])?;
        self.saved = Some(path);
        Ok(())
    }

    pub(crate) fn fields(&self) -> impl Serialize {
        let failure = self.failure.as_ref();
        let yes = self.asks_yes_or_no().then_some(self.tally.yes);
        SummaryJson {
            verdict: failure
                .map_or(TrialResult::Passed, |failure| failure.verdict)
                .name(),
            input: failure.map(|failure| &*failure.input),
            expected: failure.map(|failure| &*failure.expected.text),
            got: failure.map(|failure| failure.got.chars().take(MOST_GOT_CHARACTERS).collect()),
            cause: failure.and_then(|failure| failure.cause.as_deref()),
            stderr: failure.map(|failure| &*failure.error_tail),
            mistake: self.mistake,
            saved: self
                .saved
                .as_ref()
                .map(|path| path.to_string_lossy().into()),
            seed: self.seed,
            runs: self.tally.runs,
            cases: self.tally.cases(),
            yes,
            no: yes.map(|yes| self.tally.cases() - yes),
        }
    }

    pub(crate) fn in_words(&self) -> Outcome<String> {
        let Some(failure) = &self.failure else {
            return Ok(format!(
                "passed: {} (--seed {})\n",
                self.what_passed(),
                self.seed
            ));
        };
        let mut text = format!(
            "{}: {} (--seed {})\n",
            failure.verdict.name(),
            self.what_failed(failure),
            self.seed
        );
        text += &input_section(failure);
        text += &section("expected", &failure.expected.text);
        text += &section("got", &failure.got);
        if failure.verdict == TrialResult::Crash && !failure.error_tail.trim().is_empty() {
            text += &section("the end of its standard error", &failure.error_tail);
        }
        if failure.verdict == TrialResult::WrongAnswer && !is_large(&failure.input) {
            text += &right_answer(self.statement, failure)?;
        }
        if let Some(mistake) = self.mistake {
            text += &format!("\nlikely mistake: {}\n", mistake.message);
        }
        if let Some(path) = &self.saved {
            text += &format!("\nsaved {} and its .out\n", out_file::name(path));
        }
        Ok(text)
    }

    fn what_passed(&self) -> String {
        let Passes { runs, yes, .. } = self.tally;
        let cases = self.tally.cases();
        let passed = format!(
            "{} in {}",
            counted(cases, "distinct case"),
            counted(runs, "run")
        );
        match self.asks_yes_or_no() {
            true => format!("{passed}, {yes} YES and {} NO", cases - yes),
            false => passed,
        }
    }

    fn asks_yes_or_no(&self) -> bool {
        self.statement.question().kind == Sought::Exact
    }

    fn what_failed(&self, failure: &TestRun) -> String {
        match failure.verdict {
            TrialResult::Format => {
                "the answers are right, but not written as the judge writes them".into()
            }
            TrialResult::TimeLimit => format!(
                "the program was still running after {} s",
                self.time_limit.as_secs_f64()
            ),
            TrialResult::Crash => format!(
                "the program ended with {}",
                failure.cause.as_deref().unwrap_or_default()
            ),
            TrialResult::OutputLimit => "the program would not stop printing".into(),
            TrialResult::WrongAnswer | TrialResult::Passed => {
                "the program's output differs from the judge's".into()
            }
        }
    }
}

fn input_section(failure: &TestRun) -> String {
    if is_large(&failure.input) {
        return format!(
            "\nThe input has {} lines, and is not shown.\n",
            failure.input.lines().count()
        );
    }
    let heading = match failure.spelling {
        Spelling::Clean => "input",
        Spelling::Crlf => "input, with CRLF line ends",
        Spelling::StraySpaces => "input, with spaces after some lines",
    };
    section(heading, &failure.input)
}

/// A picture of the first case that the program got wrong.
fn right_answer(statement: &Statement, failure: &TestRun) -> Outcome<String> {
    let wrong = failure
        .expected
        .first_wrong(statement, &failure.cases, &failure.got);
    let wrong = wrong.unwrap_or(0);
    let which = if failure.cases.len() > 1 {
        format!(" to case {}", wrong + 1)
    } else {
        String::new()
    };
    let case = &failure.cases[wrong];
    let picture = pictures::illustration(&CaseReply::to(statement, case, &Options::default())?);
    let indented: String = picture.lines().map(|line| format!("  {line}\n")).collect();
    Ok(format!("\nthe right answer{which}:\n{indented}"))
}

/// The beginning of `body` under a heading, safe to print.
fn section(heading: &str, body: &str) -> String {
    let mut text = format!("\n{heading}:\n");
    for line in body.lines().take(MOST_LINES) {
        let beginning: String = line
            .replace('\t', " ")
            .chars()
            .take(2 * MOST_COLUMNS)
            .collect();
        text += &format!("  {}\n", inert(&beginning));
    }
    if body.is_empty() {
        text += "  (nothing)\n";
    } else if body.lines().nth(MOST_LINES).is_some() {
        text += "  (and more)\n";
    }
    text
}
