//! `mazewise route --queries`: many distances on one grid.

use std::fmt::Write as _;
use std::io::{self, Write};
use std::sync::Mutex;
use std::time::Instant;

use mazewise::read::{Queries, Reading};
use mazewise::report::{self, Distance, Surveyor};
use mazewise::route::Rules;
use mazewise::{Cell, GaveUp, Mark, Options};

use crate::arguments::{Limits, advice};
use crate::pipeline;
use crate::terminal::exit::{ExitCode, Outcome};
use crate::terminal::input::Input;
use crate::terminal::{errors, print, progress};

/// A batch has about this many cells to search, so that progress shows on a large grid too.
const BATCH_CELLS: usize = 1 << 26;
const MOST_QUERIES_A_BATCH: usize = 4096;
/// With several batches for each thread, none is left to finish alone.
const BATCHES_A_THREAD: usize = 4;

/// What all threads share.
struct Job<'a> {
    reading: &'a Reading,
    options: Options,
    deadline: Option<Instant>,
    as_json: bool,
}

#[derive(Default)]
struct Answers {
    text: String,
    count: usize,
    gave_up: Option<GaveUp>,
}

impl Job<'_> {
    fn answer(&self, surveyor: &mut Result<Surveyor, GaveUp>, pairs: &[(Cell, Cell)]) -> Answers {
        let mut answers = Answers {
            count: pairs.len(),
            ..Answers::default()
        };
        for &(from, to) in pairs {
            let length = match surveyor {
                Err(cause) => Err(*cause),
                Ok(_)
                    if self
                        .deadline
                        .is_some_and(|deadline| Instant::now() >= deadline) =>
                {
                    Err(GaveUp::TimeLimit)
                }
                Ok(surveyor) => surveyor.length(from, to, self.as_json),
            };
            answers.gave_up = answers.gave_up.or(length.err());
            let distance = Distance {
                reading: self.reading,
                from,
                to,
                length,
                options: &self.options,
                advice,
            };
            if self.as_json {
                print::push_json(&mut answers.text, &distance);
            } else {
                // Writing to a string cannot fail.
                let _ = writeln!(answers.text, "{distance}");
            }
        }
        answers
    }
}

pub(super) fn answer(
    reading: &Reading,
    rules: Rules,
    input: Input,
    limits: &Limits,
    as_json: bool,
) -> Outcome {
    let grid = reading.grid();
    if let Some((door, _)) = reading
        .marks()
        .find(|(_, mark)| matches!(mark, Mark::Door(_)))
    {
        errors::warning(&format!(
            "--queries takes every door to be open, such as that at {door}"
        ));
    }
    let Queries {
        pairs,
        warnings,
        fault,
        ..
    } = Queries::read(input.open()?, grid);
    input.warn(&warnings);

    let job = Job {
        reading,
        options: limits
            .batch_options()
            .threads(limits.threads().min(pairs.len())),
        deadline: limits
            .time_limit
            .and_then(|limit| Instant::now().checked_add(limit)),
        as_json,
    };
    let surveyors: Vec<_> = match Surveyor::team(reading, rules, pairs.len(), &job.options)? {
        Ok(surveyors) => surveyors.into_iter().map(Ok).collect(),
        Err(cause) => vec![Err(cause)],
    };
    let threads = surveyors.len();
    let surveyors = Mutex::new(surveyors);
    let worker = || {
        let mut surveyor = pipeline::lock(&surveyors)
            .pop()
            .expect("there is a surveyor for each thread");
        let job = &job;
        move |batch| job.answer(&mut surveyor, batch)
    };

    let bar = progress::bar(pairs.len() as u64);
    let mut gave_up = None;
    let deliver = |answers: Answers| {
        gave_up = gave_up.or(answers.gave_up);
        bar.inc(answers.count as u64);
        Ok(bar.suspend(|| io::stdout().write_all(answers.text.as_bytes()))?)
    };
    let batch = (BATCH_CELLS / (grid.rows() * grid.columns()))
        .min(pairs.len() / (BATCHES_A_THREAD * threads))
        .clamp(1, MOST_QUERIES_A_BATCH);
    pipeline::run(threads, pairs.chunks(batch), worker, deliver);
    bar.finish_and_clear();

    if let Some(cause) = gave_up {
        errors::warning(&format!(
            "some queries are {}",
            report::undecided(cause, &job.options, advice)
        ));
    }
    match (fault, gave_up) {
        (Some(fault), _) => Err(input.fault(fault)),
        (None, Some(_)) => Ok(ExitCode::Undecided),
        (None, None) => Ok(ExitCode::Success),
    }
}
