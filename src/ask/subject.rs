//! A maze as its file gave it, and the questions that can be put to it.

use std::ops::ControlFlow;
use std::sync::Arc;

use super::pictures::explained;
use super::reply::{Reply, Shown, counting_of};
use crate::draw::Picture;
use crate::exact::Paths;
use crate::model::{Finish, Question, Safety, Sought};
use crate::read::{Diagnostic, Hints, Reading};
use crate::report::{Advice, Report};
use crate::route::{DistanceField, Holding, Router, Rules, Spreading};
use crate::{Answer, Maze, MazeError, Options, Path, Progress};

/// `hints` for a maze that needs only the ends that `question` does. A loop through all the floor
/// needs no start.
pub fn hints_for(question: &Question, hints: Hints) -> Hints {
    if !question.is_about_paths() {
        return hints;
    }
    let hints = hints.for_plain_steps();
    match question.finish {
        Finish::Exit => hints,
        Finish::Start if question.cover => hints.with_any_start(),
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
        let steps = reading.question().and_then(|asked| asked.steps());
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

    /// Why `question` may not be the one that was meant.
    pub fn doubt_about(&self, question: &Question) -> Option<&'static str> {
        let ends_at_once = question.is_about_paths() && self.maze.exits().eq([self.maze.start()]);
        ends_at_once.then_some("the start is also the exit, so the only path has no steps")
    }

    /// Answers `question`. An exact path has the steps of the contest case, unless others are given.
    /// `advice` is the front's way past a limit of `options`.
    ///
    /// # Errors
    ///
    /// If the maze does not suit the question.
    pub fn ask(
        &self,
        question: &Question,
        options: &Options,
        advice: Advice,
    ) -> Result<Reply, MazeError> {
        let own_steps = self.steps.filter(|_| question.kind == Sought::Exact);
        let steps = question.steps.or(own_steps);
        let mut reply = Reply::to(&Question { steps, ..*question }, &self.maze, options)?;
        reply.report = reply.report.advised(options, advice);
        Ok(reply)
    }

    /// Hands `visit` each path that `question` would count, or else a `sample` of so many. The report says
    /// why there is none, or why they stopped short.
    ///
    /// # Errors
    ///
    /// As [`Self::ask`].
    pub fn list(
        &self,
        question: &Question,
        sample: Option<u64>,
        options: &Options,
        advice: Advice,
        visit: &mut dyn FnMut(Path) -> ControlFlow<()>,
    ) -> Result<Option<Report>, MazeError> {
        let (paths, counting) = (
            Paths::new(&self.maze).finish(question.finish),
            counting_of(question, &self.maze),
        );
        let listed = match sample {
            Some(draws) => paths.sample(counting, draws, options, visit),
            None => paths.each(counting, options, visit),
        };
        let shortfall = match listed? {
            Answer::Found(_) => return Ok(None),
            Answer::Impossible(reason) => Answer::Impossible(reason),
            Answer::Unknown { cause, .. } => Answer::gave_up(cause),
        };
        Ok(Some(
            Report::of_path(&shortfall, options).advised(options, advice),
        ))
    }

    /// Grades `path` as an answer to `question`, which is for a route or an exact path. On a contest
    /// case that has steps, a question with no rules of its own is that case's.
    ///
    /// # Errors
    ///
    /// As [`Self::ask`].
    pub fn grade(
        &self,
        question: &Question,
        path: &Path,
        options: &Options,
        advice: Advice,
    ) -> Result<Reply, MazeError> {
        let mut question = *question;
        if self.steps.is_some() && question == Question::default() {
            (question.kind, question.steps) = (Sought::Exact, self.steps);
        }
        let mut reply = Reply::grading(path, &question, &self.maze, options)?;
        reply.report = reply.report.advised(options, advice);
        Ok(reply)
    }

    /// `options` for [`Self::ask`], with which `listener` hears of progress, and can have the reply
    /// as it would be if the search were cancelled now. It is for a front that can only end a search
    /// by force.
    pub fn heard_by(
        self: Arc<Self>,
        question: Question,
        options: Options,
        listener: impl Fn(Progress, &dyn Fn() -> Option<Reply>) + Send + Sync + 'static,
    ) -> Options {
        options.on_progress_with_path(move |progress, best| {
            listener(progress, &|| {
                Reply::if_cancelled(&question, &self.maze, best()?, progress.bound?)
            });
        })
    }

    /// The maze, with the path of `reply` or the reason why there is none.
    pub fn picture(&self, reply: &Reply) -> Picture<'_> {
        let (picture, rules) = (self.unanswered_picture(), reply.rules);
        let (picture, reason) = match &reply.shown {
            Shown::Path(answer) => (picture.answer(answer, rules), answer.reason()),
            Shown::Audit(audit) => match audit.safety() {
                Safety::Unwinnable { reason } => (picture.audit(audit, rules), Some(reason)),
                _ => (picture.audit(audit, rules), None),
            },
            Shown::Grade(grade) => (picture.grade(grade, rules), None),
            Shown::Nothing => (picture, None),
        };
        explained(picture, &self.maze, rules, reason)
    }

    /// The distances from the start under `rules`, with every door open.
    ///
    /// # Errors
    ///
    /// As [`Router::with_rules`].
    pub fn field(
        &self,
        rules: Rules,
        options: &Options,
    ) -> Result<Answer<DistanceField>, MazeError> {
        let (grid, costs) = (self.maze.grid().clone(), self.maze.costs().cloned());
        let router = Router::with_rules(grid, costs, self.maze.marks(), rules, Some(Holding::ALL))?;
        let field = router.field(&[self.maze.start()], Spreading::default(), options);
        Ok(field.map_or_else(Answer::gave_up, Answer::Found))
    }

    /// The maze, shaded by `field`.
    pub fn heat_map(&self, field: &DistanceField) -> Picture<'_> {
        self.unanswered_picture().field(field)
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
