//! A maze as its file gave it, and the questions that can be put to it.

use std::sync::Arc;

use web_time::Instant;

use super::answer::{Drawn, Report, Status};
use super::finding::Finding;
use crate::draw::Picture;
use crate::exact::{Counting, Finish, Paths};
use crate::read::contest::Question;
use crate::read::{Diagnostic, Hints, Reading};
use crate::route::{self, Rules, Safety};
use crate::{Answer, GaveUp, Maze, MazeError, Options, Path, Progress, verify};

/// A question about one maze.
#[derive(Clone, Copy, Debug)]
pub enum Request {
    /// [`route::shortest`]
    Route(Rules),
    /// [`route::audit`]
    Audit(Rules),
    /// [`Paths::path`], of so many steps
    Exact(Finish, u64),
    /// [`Paths::longest`]
    Longest(Finish),
    /// [`Paths::lengths`]
    Lengths(Finish),
    /// [`Paths::count`]
    Count(Finish, Counting),
}

/// `hints` for a maze that needs only the ends that its paths do. A loop that `covers` all the
/// floor needs no start. Such paths take only plain steps.
pub fn hints_for_paths(hints: Hints, finish: Finish, covers: bool) -> Hints {
    let hints = hints.for_plain_steps();
    match finish {
        Finish::Exit => hints,
        Finish::Start if covers => hints.with_any_start(),
        _ => hints.without_exit(),
    }
}

/// A maze, and what its file says besides.
#[derive(Clone, Debug)]
pub struct Subject {
    /// The maze.
    pub maze: Maze,
    /// The T of a contest case.
    pub steps: Option<u64>,
    /// What a picture calls it.
    pub title: String,
    /// The file's symbols for the start and the exit, which a picture uses too.
    end_symbols: Option<(char, char)>,
    has_start: bool,
    #[cfg(feature = "png")]
    backdrop: Option<crate::read::Backdrop>,
}

impl Subject {
    /// The maze of `reading`.
    ///
    /// # Errors
    ///
    /// As [`Reading::into_maze`].
    pub fn new(reading: Reading, title: &str) -> Result<Self, Diagnostic> {
        let end_symbols = reading.end_symbols();
        let steps = reading.question().and_then(Question::steps);
        Ok(Self {
            #[cfg(feature = "png")]
            backdrop: reading.backdrop().cloned(),
            maze: reading.into_maze()?,
            steps,
            title: title.into(),
            end_symbols,
            has_start: true,
        })
    }

    /// The maze of `reading` with whatever ends it has. It is to be drawn, and not asked about.
    ///
    /// # Errors
    ///
    /// If it has no floor.
    pub fn unfinished(reading: &Reading, title: &str) -> Result<Self, Diagnostic> {
        let mut reading = reading.clone();
        let has_start = reading.make_do_with_its_ends()?;
        Ok(Self {
            has_start,
            ..Self::new(reading, title)?
        })
    }

    /// The same, with its answers drawn on `backdrop`.
    #[cfg(feature = "png")]
    #[must_use]
    pub fn on(mut self, backdrop: crate::read::Backdrop) -> Self {
        self.backdrop = Some(backdrop);
        self
    }

    /// Why a question about self-avoiding paths may not be the one that was meant.
    pub fn doubt_about_paths(&self) -> Option<&'static str> {
        let ends_at_once = self.maze.exits().eq([self.maze.start()]);
        ends_at_once.then_some("the start is also the exit, so the only path has no steps")
    }

    /// Answers `request`.
    ///
    /// # Errors
    ///
    /// If the maze does not suit the question.
    pub fn ask(&self, request: Request, options: &Options) -> Result<Report, MazeError> {
        let maze = &self.maze;
        let paths = |finish| Paths::new(maze).finish(finish);
        let began = Instant::now();
        let needs_squeeze = |rules| {
            let time_left = options.time_limit.saturating_sub(began.elapsed());
            route::needs_squeeze(maze, rules, &options.clone().time_limit(time_left))
        };
        let mut report;
        match request {
            Request::Route(rules) if !route::rules::is_plain(maze, rules) => {
                let answer = route::cheapest(maze, rules, options)?;
                report = Report::new(&answer, options, |walk| Finding::walk(maze, rules, walk));
                if report.status() == Status::None && needs_squeeze(rules) {
                    report.note_squeeze();
                }
                report.drawn = Some(Drawn::Walk(answer, rules));
            }
            Request::Route(rules) => {
                let answer = route::shortest(maze, rules, options)?;
                report = Report::new(&answer, options, |path| Finding::route(maze, rules, path));
                report.drawn = Some(Drawn::Path(answer, rules));
            }
            Request::Audit(rules) => {
                let audit = route::audit(maze, rules, options)?;
                report = Report::of_audit(maze, rules, &audit, options);
                if matches!(audit.safety(), Safety::Unwinnable { .. }) && needs_squeeze(rules) {
                    report.note_squeeze();
                }
                report.drawn = Some(Drawn::Audit(audit, rules));
            }
            Request::Exact(finish, steps) => {
                let answer = paths(finish).path(steps, options)?;
                report = Report::new(&answer, options, Finding::path);
                report.drawn = Some(Drawn::Path(answer, Rules::default()));
            }
            Request::Longest(finish) => {
                let answer = paths(finish).longest(options)?;
                report = Report::new(&answer, options, Finding::longest);
                report.drawn = Some(Drawn::Path(
                    answer.map(|longest| longest.path),
                    Rules::default(),
                ));
            }
            Request::Lengths(finish) => {
                report = Report::new(&paths(finish).lengths(options)?, options, Finding::lengths);
                report.finding.get_or_insert(Finding::NO_LENGTHS);
            }
            Request::Count(finish, counting) => {
                report = Report::new(
                    &paths(finish).count(counting, options)?,
                    options,
                    Finding::count,
                );
                if report.status() == Status::None {
                    report.finding = Some(Finding::no_paths());
                }
            }
        }
        Ok(report)
    }

    /// `options` for [`Self::ask`], with which `listener` hears of progress, and can have the answer
    /// as it would be if the search were cancelled now. It is for a front that can only end a search
    /// by force.
    pub fn heard_by(
        self: Arc<Self>,
        request: Request,
        options: Options,
        listener: impl Fn(Progress, &dyn Fn() -> Option<Report>) + Send + Sync + 'static,
    ) -> Options {
        options.on_progress_with_path(move |progress, best| {
            listener(progress, &|| {
                self.cancelled_at(request, best()?, progress.bound?)
            });
        })
    }

    fn cancelled_at(&self, request: Request, path: Path, bound: u64) -> Option<Report> {
        let (maze, options) = (&self.maze, &Options::default());
        let answer = Answer::Unknown {
            cause: GaveUp::Cancelled,
            best: Some(path),
        };
        let path = answer.best()?;
        let (mut report, rules) = match request {
            Request::Route(rules) if verify::route(maze, rules, path).is_ok() => (
                Report::new(&answer, options, |path| Finding::route(maze, rules, path)),
                rules,
            ),
            Request::Longest(finish)
                if Paths::new(maze).finish(finish).include(path, path.steps()) =>
            {
                let finding = |path: &Path| Finding::Longest {
                    path: path.into(),
                    upper_bound: bound,
                };
                (Report::new(&answer, options, finding), Rules::default())
            }
            _ => return None,
        };
        report.drawn = Some(Drawn::Path(answer, rules));
        Some(report)
    }

    /// The maze, with the path of `report` or the reason why there is none.
    pub fn picture(&self, report: &Report) -> Picture<'_> {
        let picture = self.unanswered_picture();
        match &report.drawn {
            Some(Drawn::Path(answer, rules)) => picture.answer(answer, *rules),
            Some(Drawn::Walk(answer, rules)) => picture.walk_answer(answer, *rules),
            Some(Drawn::Audit(audit, rules)) => picture.audit(audit, *rules),
            None => picture,
        }
    }

    /// The maze alone.
    pub fn unanswered_picture(&self) -> Picture<'_> {
        let mut picture = Picture::new(&self.maze).title(&self.title);
        if !self.has_start {
            picture = picture.without_start();
        }
        if let Some((start, exit)) = self.end_symbols {
            picture = picture.ends(start, exit);
        }
        #[cfg(feature = "png")]
        if let Some(backdrop) = &self.backdrop {
            picture = picture.on(backdrop);
        }
        picture
    }
}
