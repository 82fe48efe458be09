//! `mazewise route --queries`: many distances on one grid.

use std::fmt::Write as _;
use std::io::{self, Write};
use std::sync::Mutex;
use std::time::Instant;

use mazewise::read::{Queries, Reading};
use mazewise::report::{self, Distance, Length, Surveyor};
use mazewise::route::Rules;
use mazewise::{Cell, GaveUp, Mark, Options};

use crate::arguments::{Limits, advice};
use crate::pipeline;
use crate::terminal::exit::{ExitCode, Outcome};
use crate::terminal::input::Input;
use crate::terminal::signals::{self, Interruptible};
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
    /// Answers `pairs`, each with the next of `lengths`.
    fn write(
        &self,
        pairs: &[(Cell, Cell)],
        lengths: impl Iterator<Item = Result<Option<Length>, GaveUp>>,
    ) -> Answers {
        let mut answers = Answers {
            count: pairs.len(),
            ..Answers::default()
        };
        for (&(from, to), length) in pairs.iter().zip(lengths) {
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

    fn search(&self, surveyor: &mut Result<Surveyor, GaveUp>, pairs: &[(Cell, Cell)]) -> Answers {
        let is_late = || {
            self.deadline
                .is_some_and(|deadline| Instant::now() >= deadline)
        };
        let lengths = pairs.iter().map(|&(from, to)| match surveyor {
            Err(cause) => Err(*cause),
            Ok(_) if signals::is_interrupted() => Err(GaveUp::Cancelled),
            Ok(_) if is_late() => Err(GaveUp::TimeLimit),
            Ok(surveyor) => surveyor.length(from, to, self.as_json),
        });
        self.write(pairs, lengths)
    }

    /// Searches for each pair, and delivers the answers in order as they are found.
    fn search_each(
        &self,
        rules: Rules,
        pairs: &[(Cell, Cell)],
        deliver: impl FnMut(Answers) -> Outcome<()> + Send,
    ) -> Outcome<()> {
        let team = Surveyor::team(self.reading, rules, pairs.len(), &self.options)?;
        let surveyors: Vec<_> = match team {
            Ok(surveyors) => surveyors.into_iter().map(Ok).collect(),
            Err(cause) => vec![Err(cause)],
        };
        let threads = surveyors.len();
        let surveyors = Mutex::new(surveyors);
        let worker = || {
            let mut surveyor = pipeline::lock(&surveyors)
                .pop()
                .expect("there is a surveyor for each thread");
            move |batch| self.search(&mut surveyor, batch)
        };
        let grid = self.reading.grid();
        let batch = (BATCH_CELLS / (grid.rows() * grid.columns()))
            .min(pairs.len() / (BATCHES_A_THREAD * threads))
            .clamp(1, MOST_QUERIES_A_BATCH);
        pipeline::run(threads, pairs.chunks(batch), worker, deliver);
        Ok(())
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

    let interruptible = Interruptible::begin();
    let threads = limits.threads().min(pairs.len());
    let job = Job {
        reading,
        options: interruptible.cancels(limits.batch_options().threads(threads)),
        deadline: limits
            .time_limit
            .and_then(|limit| Instant::now().checked_add(limit)),
        as_json,
    };
    let bar = progress::bar(pairs.len() as u64);
    let mut gave_up = None;
    let mut print = |answers: Answers| {
        gave_up = gave_up.or(answers.gave_up);
        Ok(bar.suspend(|| io::stdout().write_all(answers.text.as_bytes()))?)
    };
    let on_settled = |count| bar.set_position(count as u64);
    if let Some(steps) = Surveyor::all_at_once(reading, rules, &pairs, &job.options, on_settled) {
        let batches = steps.chunks(MOST_QUERIES_A_BATCH);
        for (pairs, steps) in pairs.chunks(MOST_QUERIES_A_BATCH).zip(batches) {
            let lengths = steps.iter().map(|&steps| Ok(steps?.map(Length::Steps)));
            print(job.write(pairs, lengths))?;
        }
    } else {
        job.search_each(rules, &pairs, |answers| {
            bar.inc(answers.count as u64);
            print(answers)
        })?;
    }
    bar.finish_and_clear();

    if let Some(cause) = gave_up {
        let why = report::undecided(cause, &job.options, advice);
        errors::warning(&format!("some queries are {why}"));
    }
    match (fault, gave_up) {
        (Some(fault), _) => Err(input.fault(fault)),
        (None, Some(_)) => Ok(ExitCode::Undecided),
        (None, None) => Ok(ExitCode::Success),
    }
}
