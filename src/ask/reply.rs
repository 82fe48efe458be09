//! Puts a question to its solver.

use web_time::Instant;

use crate::exact::{Counting, Paths};
use crate::grade::{self, Grade};
use crate::model::{Audit, Question, Rules, Safety, Sought};
use crate::report::{Report, Status};
use crate::{Answer, GaveUp, Maze, MazeError, Options, Path, route, verify};

/// The answer to a question, as a report and as what a picture shows.
#[derive(Clone, Debug)]
pub struct Reply {
    /// The answer as JSON and as words.
    pub report: Report,
    pub(super) shown: Shown,
    pub(super) rules: Rules,
}

#[derive(Clone, Debug)]
pub(super) enum Shown {
    Path(Answer),
    Audit(Audit),
    Grade(Box<Grade>),
    Nothing,
}

impl Reply {
    pub(super) fn to(
        question: &Question,
        maze: &Maze,
        options: &Options,
    ) -> Result<Self, MazeError> {
        let began = Instant::now();
        let rules = rules_of(question);
        let paths = Paths::new(maze).finish(question.finish);
        let steps = steps_of(question, maze);
        let (mut report, shown) = match question.kind {
            Sought::Route => {
                let answer = route::shortest(maze, rules, options)?;
                (
                    Report::of_route(maze, rules, &answer, options),
                    Shown::Path(answer),
                )
            }
            Sought::Audit => {
                let audit = route::audit(maze, rules, options)?;
                (
                    Report::of_audit(maze, rules, &audit, options),
                    Shown::Audit(audit),
                )
            }
            Sought::Exact => {
                let answer = paths.path(steps.ok_or(MazeError::StepsUnstated)?, options)?;
                (Report::of_path(&answer, options), Shown::Path(answer))
            }
            Sought::Longest => {
                let answer = paths.longest(options)?;
                let report = Report::of_longest(&answer, options);
                (report, Shown::Path(answer.map(|longest| longest.path)))
            }
            Sought::Lengths => (
                Report::of_lengths(&paths.lengths(options)?, options),
                Shown::Nothing,
            ),
            Sought::Count if question.by_length => {
                let counts = paths.count_by_length(options)?;
                (Report::of_count_by_length(&counts, options), Shown::Nothing)
            }
            Sought::Count => {
                let count = paths.count(counting_of(question, maze), options)?;
                (Report::of_count(&count, options), Shown::Nothing)
            }
        };
        let can_be_won = match &shown {
            Shown::Audit(audit) => !matches!(audit.safety(), Safety::Unwinnable { .. }),
            _ => report.status() != Status::None,
        };
        let time_left = options.time_limit.saturating_sub(began.elapsed());
        if !can_be_won && route::needs_squeeze(maze, rules, &options.clone().time_limit(time_left))
        {
            report.note_squeeze();
        }
        Ok(Self {
            report,
            shown,
            rules,
        })
    }

    pub(super) fn grading(
        path: &Path,
        question: &Question,
        maze: &Maze,
        options: &Options,
    ) -> Result<Self, MazeError> {
        let rules = rules_of(question);
        let grade = if question.is_about_paths() {
            let steps = steps_of(question, maze).ok_or(MazeError::StepsUnstated)?;
            grade::exact(maze, question.finish, steps, path, options)?
        } else {
            grade::route(maze, rules, path, options)?
        };
        Ok(Self {
            report: Report::of_grade(maze, rules, &grade, options),
            shown: Shown::Grade(Box::new(grade)),
            rules,
        })
    }

    /// What would be replied if a search were cancelled with this best `path`, unless that is unsound.
    pub(super) fn if_cancelled(
        question: &Question,
        maze: &Maze,
        path: Path,
        bound: f64,
    ) -> Option<Self> {
        let (rules, options) = (rules_of(question), &Options::default());
        let is_sound = match question.kind {
            Sought::Route => verify::route(maze, rules, &path).is_ok(),
            Sought::Longest => verify::self_avoiding_to(maze, question.finish, &path).is_ok(),
            _ => false,
        };
        let answer = Answer::Unknown {
            cause: GaveUp::Cancelled,
            best: Some(is_sound.then_some(path)?),
        };
        let report = if question.kind == Sought::Route {
            Report::of_route(maze, rules, &answer, options)
        } else {
            let upper_bound = bound as u64;
            let longest = |path| crate::exact::Longest { path, upper_bound };
            Report::of_longest(&answer.clone().map(longest), options)
        };
        let shown = Shown::Path(answer);
        Some(Self {
            report,
            shown,
            rules,
        })
    }
}

fn steps_of(question: &Question, maze: &Maze) -> Option<u64> {
    let to_cover = || Paths::new(maze).finish(question.finish).steps_to_cover();
    question.cover.then(to_cover).or(question.steps)
}

pub(super) fn counting_of(question: &Question, maze: &Maze) -> Counting {
    let counting = steps_of(question, maze)
        .into_iter()
        .fold(Counting::default(), Counting::steps);
    question
        .at_most
        .into_iter()
        .fold(counting, Counting::at_most)
}

fn rules_of(question: &Question) -> Rules {
    if question.is_about_paths() {
        Rules::default()
    } else {
        question.rules
    }
}
