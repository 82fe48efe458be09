//! Runs the methods on one maze, and says what made the difference.

use std::time::Duration;

use web_time::Instant;

use super::pruning::{self, LEVELS};
use super::routes;
use super::trace::{OverBudget, Trace, Viewport};
use crate::route::Router;
use crate::words::counted;
use crate::{Answer, Cell, Mark, Maze, MazeError, Options, Path, exact};

/// A cut that saves less than this factor is not worth a remark.
const NOTABLE_SAVING: f64 = 1.2;
/// The reason for a NO is looked for only if the NO itself came this quickly.
const QUICK_ANSWER: Duration = Duration::from_secs(1);

/// Why a maze cannot be explained.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ExplainError {
    /// The textbook searches for a route do not know all its marks.
    #[error(
        "the textbook searches need an exit, and know no stops, arrows or portals, nor over six things to collect"
    )]
    NoTextbookRoute,
    /// It is more than the exact-time problem has.
    #[error(
        "a path of exactly T steps is explained only with one exit, and no costs or other marks"
    )]
    NotAContestMaze,
    /// It does not suit the question.
    #[error(transparent)]
    Maze(#[from] MazeError),
}

/// One line of the table.
#[derive(Debug)]
pub(crate) struct MethodRow {
    pub(crate) method: &'static str,
    /// `None` if it gave up.
    pub(crate) answer: Option<String>,
    /// `None` for mazewise, which does not go cell by cell.
    pub(crate) trace: Option<Trace>,
    /// The route that a textbook method answered with.
    pub(super) route: Option<Path>,
    pub(crate) time: Duration,
}

/// What each method did on one maze. [`LessonReport`](crate::report::LessonReport) tells it.
#[derive(Debug)]
pub struct Lesson {
    pub(crate) question: String,
    pub(crate) rows: Vec<MethodRow>,
    pub(crate) remarks: Vec<String>,
}

impl MethodRow {
    /// `words` gives the answer for the route found, or for no route.
    pub(super) fn of_textbook(
        method: &'static str,
        mut trace: Trace,
        words: impl FnOnce(Option<&Path>) -> String,
        run: impl FnOnce(&mut Trace) -> Result<Option<Path>, OverBudget>,
    ) -> Self {
        let began = Instant::now();
        let found = run(&mut trace).ok();
        Self {
            method,
            answer: found.as_ref().map(|route| words(route.as_ref())),
            route: found.flatten(),
            time: began.elapsed(),
            trace: Some(trace),
        }
    }

    pub(super) fn of_mazewise(answer: Option<String>, began: Instant) -> Self {
        Self {
            method: "mazewise",
            answer,
            trace: None,
            route: None,
            time: began.elapsed(),
        }
    }

    pub(super) fn visits(&self) -> u64 {
        self.trace.as_ref().map_or(0, |trace| trace.visits)
    }

    /// The method, the answer, the cells visited and the time, as the table shows them.
    pub(crate) fn cells(&self) -> [String; 4] {
        let visits = match (&self.trace, &self.answer) {
            (None, _) => "-".into(),
            (_, None) => format!("gave up after {}", grouped(self.visits())),
            _ => grouped(self.visits()),
        };
        let answer = self.answer.as_deref().unwrap_or("unknown");
        let time = format!("{:.3} ms", self.time.as_secs_f64() * 1e3);
        [self.method.into(), answer.into(), visits, time]
    }

    pub(super) fn visits_in_words(&self) -> String {
        let over = if self.answer.is_none() { "over " } else { "" };
        format!("{over}{}", grouped(self.visits()))
    }
}

/// `1234567` as `1,234,567`.
pub(super) fn grouped(number: u64) -> String {
    if number < 1000 {
        number.to_string()
    } else {
        format!("{},{:03}", grouped(number / 1000), number % 1000)
    }
}

impl Lesson {
    /// Runs the methods for a path of exactly `steps` steps, or without them for the shortest way.
    /// The limits of `options` are for mazewise itself, and cancelling stops every method.
    ///
    /// # Errors
    ///
    /// If the maze has what the methods do not know.
    pub fn new(maze: &Maze, steps: Option<u64>, options: &Options) -> Result<Self, ExplainError> {
        let blank = Trace::new(Viewport::of(maze), options);
        let marks: Vec<(Cell, Mark)> = maze.marks().take(2).collect();
        let mut lesson = match (steps, &marks[..], maze.costs()) {
            (None, ..) => routes::lesson(maze, &blank, options)?,
            (Some(steps), &[(exit, Mark::Exit)], None) => {
                Self::of_exact(maze, exit, steps, &blank, options)?
            }
            _ => return Err(ExplainError::NotAContestMaze),
        };
        // Methods that were stopped show nothing about each other.
        if blank.is_cancelled() {
            lesson.remarks.clear();
        }
        Ok(lesson)
    }

    fn of_exact(
        maze: &Maze,
        door: Cell,
        steps: u64,
        blank: &Trace,
        options: &Options,
    ) -> Result<Self, MazeError> {
        let words = |exists: bool| String::from(if exists { "YES" } else { "NO" });
        let began = Instant::now();
        let exists = exact::exists(maze, steps, options)?.decided();
        let own = MethodRow::of_mazewise(exists.ok().map(words), began);
        let mut rows = Vec::new();
        for level in &LEVELS {
            let run = |trace: &mut Trace| pruning::path(maze, door, steps, level.level, trace);
            let answer = |found: Option<&Path>| words(found.is_some());
            rows.push(MethodRow::of_textbook(
                level.name,
                blank.clone(),
                answer,
                run,
            ));
        }

        let mut remarks = vec![best_cut(&rows)];
        if exists == Ok(false)
            && own.time < QUICK_ANSWER
            && let Answer::Impossible(reason) = exact::path(maze, steps, options)?
        {
            remarks.push(format!("Why it is NO: {reason}."));
        }
        if let Ok(exists) = exists
            && let Some(shortest) = Router::new(maze.grid()).distance(maze.start(), door)
            && shortest < steps
        {
            remarks.push(why_not_bfs(shortest, exists));
        }
        rows.push(own);
        Ok(Self {
            question: format!(
                "a way to the door in exactly T = {}",
                counted(steps, "step")
            ),
            rows,
            remarks,
        })
    }
}

/// Which cut saved the most. `rows` has one for each of [`LEVELS`].
fn best_cut(rows: &[MethodRow]) -> String {
    let saving =
        |index: usize| (rows[index - 1].visits() + 1) as f64 / (rows[index].visits() + 1) as f64;
    let finished = (1..rows.len()).filter(|&index| rows[index].answer.is_some());
    match finished.max_by(|&one, &other| saving(one).total_cmp(&saving(other))) {
        Some(index) if saving(index) >= NOTABLE_SAVING => format!(
            "The {} made the most difference, from {} visits to {}: {}.",
            LEVELS[index].name.trim_start_matches("+ "),
            rows[index - 1].visits_in_words(),
            rows[index].visits_in_words(),
            LEVELS[index].effect,
        ),
        Some(_) => "No cut makes much difference here: plain backtracking has little to try.".into(),
        None => "No cut is enough here: the paths multiply with every step, and a cut removes only some.".into(),
    }
}

fn why_not_bfs(shortest: u64, exists: bool) -> String {
    let slip = if exists {
        "Asking whether that is T would say NO"
    } else {
        "Asking whether that is within T would say YES"
    };
    format!(
        "BFS cannot answer this problem: it reaches each cell once, the door after {}, and learns \
         nothing of longer paths. {slip}, which is wrong.",
        counted(shortest, "step")
    )
}
