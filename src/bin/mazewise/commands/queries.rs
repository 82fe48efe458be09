//! `mazewise route --queries`: many distances on one grid.

use std::fmt::Write as _;
use std::sync::Mutex;
use std::time::Instant;

use mazewise::ask::{Batch, Detail, Sought};
use mazewise::read::{self, Diagnostic, Hints, Queries};
use mazewise::report::{self, Barriers, Distance, Length, Report};
use mazewise::route::Holding;
use mazewise::{Cell, GaveUp, Grid, Options};

use crate::arguments::{Limits, MazeFile, RuleFlags, advice};
use crate::pipeline;
use crate::terminal::exit::{ExitCode, Failure, Outcome};
use crate::terminal::input::Input;
use crate::terminal::offers::UseOfEnds;
use crate::terminal::signals::{self, Interruptible};
use crate::terminal::{errors, print, progress};

/// A share of the queries has about this many cells to search, so that progress shows on a large grid too.
const CELLS_A_SHARE: usize = 1 << 26;
const MOST_QUERIES_A_SHARE: usize = 4096;
/// With several shares for each thread, none is left to finish alone.
const SHARES_A_THREAD: usize = 4;

/// What all threads share.
struct QueryWork<'a> {
    barriers: Option<Barriers<'a>>,
    options: Options,
    deadline: Option<Instant>,
    detail: Detail,
    as_json: bool,
}

#[derive(Default)]
struct QueryLines {
    text: String,
    count: usize,
    gave_up: Option<GaveUp>,
}

impl QueryWork<'_> {
    /// Answers `pairs`, each with the next of `lengths`.
    fn write(
        &self,
        pairs: &[(Cell, Cell)],
        lengths: impl Iterator<Item = Result<Option<Length>, GaveUp>>,
    ) -> QueryLines {
        let mut answers = QueryLines {
            count: pairs.len(),
            ..QueryLines::default()
        };
        for (&(from, to), length) in pairs.iter().zip(lengths) {
            answers.gave_up = answers.gave_up.or(length.as_ref().err().copied());
            let distance = Distance {
                barriers: self.barriers,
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

    fn search(&self, batch: &Result<Batch, GaveUp>, pairs: &[(Cell, Cell)]) -> QueryLines {
        let is_late = || {
            self.deadline
                .is_some_and(|deadline| Instant::now() >= deadline)
        };
        let lengths = pairs.iter().map(|&(from, to)| match batch {
            Err(cause) => Err(*cause),
            Ok(_) if signals::is_interrupted() => Err(GaveUp::Cancelled),
            Ok(_) if is_late() => Err(GaveUp::TimeLimit),
            Ok(batch) => Ok(batch.length(from, to, self.detail)),
        });
        self.write(pairs, lengths)
    }

    /// Searches for each pair, and delivers the answers in order as they are found.
    fn search_each(
        &self,
        batch: &Batch,
        pairs: &[(Cell, Cell)],
        deliver: impl FnMut(QueryLines) -> Outcome<()> + Send,
    ) -> Outcome<()> {
        let team: Vec<_> = match batch.team(pairs.len(), &self.options) {
            Ok(team) => team.into_iter().map(Ok).collect(),
            Err(cause) => vec![Err(cause)],
        };
        let threads = team.len();
        let team = Mutex::new(team);
        let worker = || {
            let own = pipeline::lock(&team).pop();
            let own = own.expect("there is a clone for each thread");
            move |pairs| self.search(&own, pairs)
        };
        let grid = batch.grid();
        let share = (CELLS_A_SHARE / (grid.rows() * grid.columns()))
            .min(pairs.len() / (SHARES_A_THREAD * threads))
            .clamp(1, MOST_QUERIES_A_SHARE);
        pipeline::run(threads, pairs.chunks(share), worker, deliver);
        Ok(())
    }
}

/// The queries of a file, and all that the command says about them.
pub(super) struct QueryFile<'a> {
    pub(super) file: &'a MazeFile,
    pub(super) queries: Input<'a>,
    pub(super) rules: &'a RuleFlags,
    pub(super) no_diagonal: bool,
    pub(super) holding: Option<Holding>,
    pub(super) limits: &'a Limits,
    pub(super) with_paths: bool,
    pub(super) as_json: bool,
}

impl QueryFile<'_> {
    pub(super) fn answer(&self) -> Outcome {
        let maze = self.file.input();
        if maze.is_stdin() && self.queries.is_stdin() {
            return Err(Failure::new(
                "the maze and the queries cannot both be standard input",
            ));
        }
        let hints = self.file.hints(&[]);
        let reading = match read::maze_within(maze.open()?, &hints, &self.limits.only_given()) {
            Ok(reading) => reading,
            Err(fault) => {
                let cause = fault.gave_up();
                let cause = cause.ok_or_else(|| maze.refusal(fault, UseOfEnds::Unused))?;
                return self.answer_none(cause, &hints);
            }
        };
        self.file.tell_of(&reading);
        let queries = self.read_queries(Some(reading.grid()), &hints)?;
        if queries.pairs.is_empty()
            && let Some(fault) = queries.fault
        {
            return self.stop_at(fault);
        }
        let has_diagonals = queries.is_scenario && !self.no_diagonal;
        let rules = self.rules.rules_given(has_diagonals)?;
        let batch = Batch::new(&reading, rules, self.holding)?;
        let code = self.answer_pairs(&batch, &queries.pairs)?;
        queries.fault.map_or(Ok(code), |fault| self.stop_at(fault))
    }

    fn read_queries(&self, grid: Option<&Grid>, hints: &Hints) -> Outcome<Queries> {
        let limits = self.limits.only_given();
        let queries = Queries::read_within(self.queries.open()?, grid, hints, &limits);
        self.queries.warn(&queries.warnings);
        Ok(queries)
    }

    /// A limit stopped the reading of the maze. Each query still gets its line.
    fn answer_none(&self, cause: GaveUp, hints: &Hints) -> Outcome {
        let queries = self.read_queries(None, hints)?;
        let job = QueryWork {
            barriers: None,
            options: self.limits.only_given(),
            deadline: None,
            detail: Detail::Cost,
            as_json: self.as_json,
        };
        for pairs in queries.pairs.chunks(MOST_QUERIES_A_SHARE) {
            let answers = job.write(pairs, std::iter::repeat(Err(cause)));
            print::lines(&answers.text)?;
        }
        self.warn_of_unread(self.file.input(), cause);
        queries
            .fault
            .map_or(Ok(ExitCode::Undecided), |fault| self.stop_at(fault))
    }

    /// Ends on what stopped the reading of the queries. After a limit, one line stands for all
    /// those that were not read.
    fn stop_at(&self, fault: Diagnostic) -> Outcome {
        let cause = fault.gave_up().ok_or_else(|| self.queries.fault(fault))?;
        if self.as_json {
            let limits = self.limits.only_given();
            let report = Report::unread(Sought::Route, cause, &limits).advised(&limits, advice);
            print::report(&report, true)?;
        } else {
            print::lines(&format!("{}\n", Distance::UNKNOWN))?;
        }
        self.warn_of_unread(self.queries, cause);
        Ok(ExitCode::Undecided)
    }

    fn warn_of_unread(&self, input: Input, cause: GaveUp) {
        let why = report::undecided(cause, &self.limits.only_given(), advice);
        errors::warning(&format!("{} was not read to its end: {why}", input.name()));
    }

    fn answer_pairs(&self, batch: &Batch, pairs: &[(Cell, Cell)]) -> Outcome {
        let limits = self.limits;
        let interruptible = Interruptible::begin();
        let threads = limits.threads().min(pairs.len());
        let job = QueryWork {
            barriers: Some(batch.barriers()),
            options: interruptible.cancels(limits.only_given().threads(threads)),
            deadline: limits
                .time_limit
                .and_then(|limit| Instant::now().checked_add(limit)),
            detail: match (self.with_paths, self.as_json) {
                (true, _) => Detail::Path,
                (false, true) => Detail::Steps,
                (false, false) => Detail::Cost,
            },
            as_json: self.as_json,
        };
        let bar = progress::bar(pairs.len() as u64);
        let mut gave_up = None;
        let mut print = |answers: QueryLines| {
            gave_up = gave_up.or(answers.gave_up);
            Ok(bar.suspend(|| print::lines(&answers.text))?)
        };
        let on_settled = |count| bar.set_position(count as u64);
        if let Some(lengths) = batch.all_at_once(pairs, job.detail, &job.options, on_settled) {
            let mut lengths = lengths.into_iter();
            for pairs in pairs.chunks(MOST_QUERIES_A_SHARE) {
                print(job.write(pairs, lengths.by_ref()))?;
            }
        } else {
            job.search_each(batch, pairs, |answers| {
                bar.inc(answers.count as u64);
                print(answers)
            })?;
        }
        bar.finish_and_clear();

        let Some(cause) = gave_up else {
            return Ok(ExitCode::Success);
        };
        let why = report::undecided(cause, &job.options, advice);
        errors::warning(&format!("some queries are {why}"));
        Ok(ExitCode::Undecided)
    }
}
