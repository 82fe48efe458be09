//! `mazewise solve`: a contest file in, the judge's output out.

use std::io::{self, Read, Write};
use std::path::PathBuf;
use std::sync::mpsc;
use std::time::Duration;

use clap::Args;
use mazewise::ask::{CaseReply, Sought};
use mazewise::contest::{self, Judgement};
use mazewise::read::contest::{Case, Reader, Statement};
use mazewise::read::{Diagnostic, Encoding};
use mazewise::report;
use mazewise::{MazeError, Options};

use crate::arguments::{Limits, OTHER_LAYOUTS, PROBLEM_VALUE, advice, statement};
use crate::pipeline;
use crate::terminal::exit::{ExitCode, Failure, Outcome};
use crate::terminal::head::Head;
use crate::terminal::input::Input;
use crate::terminal::{errors, pictures, print};

/// A batch closes at this many cells, with each case counting for a few more than it has.
const BATCH_CELLS: usize = 600_000;
const CELLS_A_CASE: usize = 2000;
/// A case of up to this many cells is decided at once, and so is a route with up to so many marks.
const SMALL_CASE: usize = 64;
const FEW_MARKS: usize = 16;
/// How long to wait, after the last case, to see whether an input that is still open has more.
const GRACE: Duration = Duration::from_millis(200);

#[derive(Args)]
#[command(
    after_help = "Examples:\n  mazewise solve examples/key.txt\n  mazewise solve --json < examples/exact.txt\n  mazewise solve --problem mine.toml tests.txt"
)]
pub(crate) struct Solve {
    /// The contest file, or - for standard input
    #[arg(default_value = "-")]
    file: PathBuf,

    /// Which problem the file is: key, exact or a problem file [default: told from its content]
    #[arg(long, value_name = PROBLEM_VALUE)]
    problem: Option<PathBuf>,

    /// How the text is encoded, such as gbk, shift_jis or windows-1252 [default: UTF-8, or what a byte-order mark says]
    #[arg(long, value_name = "NAME")]
    encoding: Option<Encoding>,

    /// Print one JSON object a case, with its path or the reason why there is none
    #[arg(long)]
    json: bool,

    /// Draw each case under its answer, with its path or the reason why there is none
    #[arg(long, conflicts_with = "json")]
    show: bool,

    #[command(flatten)]
    limits: Limits,
}

#[derive(Default)]
struct CaseBundle {
    first_number: u64,
    cases: Vec<Case>,
    guesses: Vec<Diagnostic>,
    fault: Option<Diagnostic>,
}

#[derive(Default)]
struct CaseLines {
    text: String,
    guesses: Vec<Diagnostic>,
    warnings: Vec<String>,
    any_undecided: bool,
    failure: Option<Failure>,
}

impl Solve {
    pub(crate) fn run(&self) -> Outcome {
        let input = Input(&self.file);
        let given = self.problem.as_deref().map(statement).transpose()?;
        let given = given.as_ref();
        let head = Head::default();
        let mut reader =
            Reader::with_encoding(head.copy_from(input.open()?), self.encoding).statement(given);
        let options = self.limits.options();
        let mut code = ExitCode::Success;
        let mut has_answered = false;
        let deliver = |answers: CaseLines| {
            has_answered |= !answers.text.is_empty();
            if !has_answered
                && given.is_none()
                && let Some(failure) = answers.failure
            {
                refuse_a_maze(&head, input)?;
                input.warn(&answers.guesses);
                return Err(failure.with_more_help(OTHER_LAYOUTS));
            } else if !has_answered
                && answers.failure.is_some()
                && given.is_some_and(Statement::is_built_in)
            {
                refuse_a_maze(&head, input)?;
            }
            input.warn(&answers.guesses);
            io::stdout().write_all(answers.text.as_bytes())?;
            for warning in &answers.warnings {
                errors::warning(warning);
            }
            if answers.any_undecided {
                code = ExitCode::Undecided;
            }
            answers.failure.map_or(Ok(()), Err)
        };
        let worker = || |batch| self.answer_batch(batch, given, &options);
        pipeline::run(
            self.limits.threads(),
            Batches::new(&mut reader, given),
            worker,
            deliver,
        );

        let leftover = data_after_last_case(reader);
        if !has_answered && leftover.is_some() {
            refuse_a_maze(&head, input)?;
        }
        input.warn(leftover.as_slice());
        Ok(code)
    }

    fn answer_batch(
        &self,
        batch: CaseBundle,
        given: Option<&Statement>,
        options: &Options,
    ) -> CaseLines {
        let mut answers = CaseLines {
            guesses: batch.guesses,
            failure: batch.fault.map(|fault| Input(&self.file).fault(fault)),
            ..CaseLines::default()
        };
        for (number, case) in (batch.first_number..).zip(&batch.cases) {
            let statement = Statement::of(case, given);
            match self.answer_case(statement, number, case, options, &mut answers.text) {
                Ok(judgement) => {
                    answers.any_undecided |= matches!(judgement, Judgement::Unknown(_));
                    answers.warnings.extend(report::case_warning(
                        statement, number, &judgement, options, advice,
                    ));
                }
                Err(error) => {
                    answers.failure = Some(Failure::new(error).in_case(number));
                    break;
                }
            }
        }
        answers
    }

    /// Adds what is printed for `case` to `text`.
    fn answer_case(
        &self,
        statement: &Statement,
        number: u64,
        case: &Case,
        options: &Options,
        text: &mut String,
    ) -> Result<Judgement, MazeError> {
        if !self.json && !self.show {
            let judgement = Judgement::of(statement, case, options)?;
            judgement.write(statement, number, text);
            return Ok(judgement);
        }
        let reply = CaseReply::to(statement, case, options)?;
        let judgement = reply.judgement();
        if self.json {
            let report = reply.report(options).in_case(Some(number));
            print::push_json(text, &report.advised(options, advice));
        } else {
            judgement.write(statement, number, text);
            *text += &(pictures::illustration(&reply) + "\n");
        }
        Ok(judgement)
    }
}

/// Fails if the input, which is no contest file, is beyond doubt a maze.
fn refuse_a_maze(head: &Head, input: Input) -> Outcome<()> {
    match contest::maze_in_place_of_cases(head.whole_lines()) {
        Some(format) => Err(Failure::with_help(
            format!("{} is a {format}, not a contest file", input.name()),
            "`mazewise route` finds its shortest way out, and `mazewise exact` a way of exactly T steps",
        )),
        None => Ok(()),
    }
}

/// The warning about more input, unless that would mean waiting for someone at a keyboard.
fn data_after_last_case<R: Read + Send + 'static>(reader: Reader<R>) -> Option<Diagnostic> {
    let (sender, receiver) = mpsc::channel();
    std::thread::Builder::new()
        .spawn(move || sender.send(reader.finish()))
        .ok()?;
    receiver.recv_timeout(GRACE).ok()?
}

/// The cases in batches of those that have already arrived. A case that may take long has a batch
/// to itself, so that no finished answer waits for it.
struct Batches<'a, R> {
    reader: &'a mut Reader<R>,
    given: Option<&'a Statement>,
    next_number: u64,
    held_back: Option<Case>,
}

impl<'a, R: Read> Batches<'a, R> {
    fn new(reader: &'a mut Reader<R>, given: Option<&'a Statement>) -> Self {
        Self {
            reader,
            given,
            next_number: 1,
            held_back: None,
        }
    }

    fn gather(&mut self, first: Case) -> Vec<Case> {
        let mut cases = Vec::new();
        let mut room = BATCH_CELLS;
        let mut next = Some(first);
        while let Some(case) = next {
            let cells = case.maze.grid().rows() * case.maze.grid().columns();
            let may_take_long = cells > SMALL_CASE
                && (Statement::of(&case, self.given).question().kind != Sought::Route
                    || case.maze.marks().count() > FEW_MARKS);
            if may_take_long && !cases.is_empty() {
                self.held_back = Some(case);
                break;
            }
            cases.push(case);
            room = room.saturating_sub(cells + CELLS_A_CASE);
            next = if may_take_long || room == 0 {
                None
            } else {
                self.reader.next_arrived()
            };
        }
        cases
    }
}

impl<R: Read> Iterator for Batches<'_, R> {
    type Item = CaseBundle;

    fn next(&mut self) -> Option<CaseBundle> {
        let mut batch = CaseBundle {
            first_number: self.next_number,
            ..CaseBundle::default()
        };
        match self.held_back.take().map(Ok).or_else(|| self.reader.next()) {
            Some(Ok(first)) => batch.cases = self.gather(first),
            Some(Err(fault)) => batch.fault = Some(fault),
            None => {}
        }
        self.next_number += batch.cases.len() as u64;
        batch.guesses = self.reader.take_warnings();
        let is_empty = batch.cases.is_empty() && batch.guesses.is_empty() && batch.fault.is_none();
        (!is_empty).then_some(batch)
    }
}
