//! `mazewise solve`: a contest file in, the judge's output out.

use std::fmt::Write as _;
use std::io::{self, Read, Write as _};
use std::path::PathBuf;
use std::sync::mpsc;
use std::time::Duration;

use clap::Args;
use mazewise::draw::Picture;
use mazewise::read::Diagnostic;
use mazewise::read::contest::{Case, Question, Reader};
use mazewise::route::{self, Rules};
use mazewise::{Answer, Mark, Options, Reason, exact};
use serde_json::Value;

use crate::arguments::{Limits, ProblemName};
use crate::head::Head;
use crate::input::Input;
use crate::outcome::{Failure, Outcome, Status};
use crate::{json, pipeline, report, show};

/// A batch closes at this many cells, with each case counting for a few more than it has.
const BATCH_CELLS: usize = 60_000;
const CELLS_A_CASE: usize = 200;
/// How long to wait, after the last case, to see whether an input that is still open has more.
const GRACE: Duration = Duration::from_millis(200);

/// Answer a contest file of either problem, with exactly the judge's output
#[derive(Args)]
#[command(
    after_help = "Examples:\n  mazewise solve examples/key.txt\n  mazewise solve --json < examples/exact.txt"
)]
pub(crate) struct Solve {
    /// The contest file, or - for standard input
    #[arg(default_value = "-")]
    file: PathBuf,

    /// Which problem the file is [default: told from its content]
    #[arg(long)]
    problem: Option<ProblemName>,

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
struct Batch {
    first_number: u64,
    cases: Vec<Case>,
    guesses: Vec<Diagnostic>,
    fault: Option<Diagnostic>,
}

#[derive(Default)]
struct Answers {
    text: String,
    guesses: Vec<Diagnostic>,
    warnings: Vec<String>,
    any_undecided: bool,
    failure: Option<Failure>,
}

impl Solve {
    pub(crate) fn run(&self) -> Outcome {
        let input = Input(&self.file);
        let head = Head::default();
        let mut reader =
            Reader::new(head.copy_from(input.open()?)).problem(self.problem.map(Into::into));
        let (options, mut status) = (self.limits.options(), Status::Success);
        let mut has_answered = false;
        let deliver = |answers: Answers| {
            has_answered |= !answers.text.is_empty();
            if !has_answered && answers.failure.is_some() {
                head.refuse_a_maze(input)?;
            }
            input.warn(&answers.guesses);
            let mut out = io::stdout().lock();
            out.write_all(answers.text.as_bytes())
                .and_then(|()| out.flush())?;
            answers
                .warnings
                .iter()
                .for_each(|warning| report::warning(warning));
            status = status.max(if answers.any_undecided {
                Status::Undecided
            } else {
                Status::Success
            });
            answers.failure.map_or(Ok(()), Err)
        };
        pipeline::run(
            self.limits.threads(),
            batches(&mut reader),
            || |batch| self.answer_batch(batch, &options),
            deliver,
        );

        let (sender, receiver) = mpsc::channel();
        drop(std::thread::Builder::new().spawn(move || sender.send(reader.finish())));
        let leftover = receiver.recv_timeout(GRACE).ok().flatten();
        if !has_answered && leftover.is_some() {
            head.refuse_a_maze(input)?;
        }
        input.warn(leftover.as_slice());
        Ok(status)
    }

    fn answer_batch(&self, batch: Batch, options: &Options) -> Answers {
        let mut answers = Answers {
            guesses: batch.guesses,
            ..Answers::default()
        };
        let answered = (batch.first_number..)
            .zip(&batch.cases)
            .try_for_each(|(number, case)| self.answer_case(number, case, options, &mut answers));
        answers.failure = answered
            .err()
            .or(batch.fault.map(|fault| Input(&self.file).fault(fault)));
        answers
    }

    fn answer_case(
        &self,
        number: u64,
        case: &Case,
        options: &Options,
        answers: &mut Answers,
    ) -> Outcome<()> {
        let Case { maze, question, .. } = case;
        let in_full = (self.json || self.show)
            .then(|| answer_in_full(case, options))
            .transpose()?;
        let verdict = match (*question, &in_full) {
            (Question::Key, None) => {
                Verdict::of_route(route::steps(maze, Rules::default(), options)?)
            }
            (Question::Key, Some(answer)) => {
                Verdict::of_route(answer.clone().map(|path| path.steps()))
            }
            (Question::Exact { steps }, None) => exact::exists(maze, steps, options)?
                .decided()
                .map_or_else(Verdict::Unknown, Verdict::Exists),
            (_, Some(Answer::Unknown { cause, .. })) => Verdict::Unknown(*cause),
            (_, Some(answer)) => Verdict::Exists(answer.best().is_some()),
        };
        let line_begins = answers.text.len();
        match verdict {
            Verdict::Steps(steps) => drop(writeln!(answers.text, "{steps}")),
            Verdict::Exists(exists) => answers.text += if exists { "YES\n" } else { "NO\n" },
            Verdict::NoWayOut(reason) => {
                let cut_off = match reason {
                    Reason::Unreachable {
                        mark: Mark::Exit, ..
                    } => "from the key to the exit",
                    _ => "from the start to the key",
                };
                answers.text += "-1\n";
                answers
                    .warnings
                    .push(format!("case {number} has no way {cut_off}: {reason}"));
            }
            Verdict::Unknown(cause) => {
                answers.text += "UNKNOWN\n";
                answers
                    .warnings
                    .push(format!("case {number} is {}", self.limits.explain(cause)));
                answers.any_undecided = true;
            }
        }
        match in_full {
            Some(answer) if self.json => {
                let mut object = json::object([("case", number.into())]);
                object.extend(json::answer(&answer, &self.limits, |path| {
                    path.map(json::path).unwrap_or_default()
                }));
                answers
                    .text
                    .replace_range(line_begins.., &format!("{}\n", Value::from(object)));
            }
            Some(answer) => answers.text += &(illustration(case, &answer) + "\n"),
            None => {}
        }
        Ok(())
    }
}

/// What the judge's output says about a case.
enum Verdict {
    Steps(u64),
    NoWayOut(Reason),
    Exists(bool),
    Unknown(mazewise::GaveUp),
}

impl Verdict {
    fn of_route(answer: Answer<u64>) -> Self {
        match answer {
            Answer::Found(steps) => Self::Steps(steps),
            Answer::Impossible(reason) => Self::NoWayOut(reason),
            Answer::Unknown { cause, .. } => Self::Unknown(cause),
        }
    }
}

/// The path that answers a case, or the reason why there is none.
pub(crate) fn answer_in_full(case: &Case, options: &Options) -> Outcome<Answer> {
    Ok(match case.question {
        Question::Key => route::shortest(&case.maze, Rules::default(), options)?,
        Question::Exact { steps } => exact::path(&case.maze, steps, options)?,
    })
}

/// The reason for an answer if it has one, and its picture.
pub(crate) fn illustration(case: &Case, answer: &Answer) -> String {
    let reason = answer
        .reason()
        .map_or(String::new(), |reason| format!("{reason}\n"));
    let picture = Picture::new(&case.maze).ends(
        'S',
        if case.question == Question::Key {
            'E'
        } else {
            'D'
        },
    );
    reason + &show::as_text(&picture.answer(answer, Rules::default()))
}

/// The cases in batches of those that have already arrived. A case that may take long has a batch
/// to itself, so that no finished answer waits for it.
fn batches<R: Read>(reader: &mut Reader<R>) -> impl Iterator<Item = Batch> {
    let cells = |case: &Case| case.maze.grid().rows() * case.maze.grid().columns();
    let may_take_long = move |case: &Case| case.question != Question::Key && cells(case) > 64;
    let (mut next_number, mut held_back) = (1, None);
    std::iter::from_fn(move || {
        let mut batch = Batch {
            first_number: next_number,
            ..Batch::default()
        };
        let mut case = held_back
            .take()
            .map(Ok)
            .or_else(|| reader.next())
            .transpose()
            .unwrap_or_else(|fault| {
                batch.fault = Some(fault);
                None
            });
        let mut room = BATCH_CELLS;
        while let Some(next) = case.take() {
            if may_take_long(&next) && !batch.cases.is_empty() {
                held_back = Some(next);
                break;
            }
            room = if may_take_long(&next) {
                0
            } else {
                room.saturating_sub(cells(&next) + CELLS_A_CASE)
            };
            batch.cases.push(next);
            case = (room > 0).then(|| reader.next_arrived()).flatten();
        }
        next_number += batch.cases.len() as u64;
        batch.guesses = reader.take_warnings();
        (!batch.cases.is_empty() || !batch.guesses.is_empty() || batch.fault.is_some())
            .then_some(batch)
    })
}
