//! Runs the methods on one maze, and says what made the difference.

use std::time::Duration;

use web_time::Instant;

use super::pruning::{self, LEVELS};
use super::shortest::{self, Search};
use super::trace::{OverBudget, Trace, Viewport};
use crate::route::{self, Router, Rules};
use crate::words::counted;
use crate::{Answer, Cell, Mark, Maze, MazeError, Options, Path, exact};

/// A cut that saves less than this factor is not worth a remark.
const NOTABLE_SAVING: f64 = 1.2;
/// The reason for a NO is looked for only if the NO itself came this quickly.
const QUICK_ANSWER: Duration = Duration::from_secs(1);

/// Why a maze cannot be explained.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ExplainError {
    /// It is neither contest problem.
    #[error(
        "only the two contest problems can be explained: one exit, at most one key `K` (none for an exact number of steps), and no doors, stops, arrows or portals"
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
    /// `words` gives the answer for the steps of the route found, or for no route.
    fn of_textbook(
        method: &'static str,
        mut trace: Trace,
        words: impl FnOnce(Option<u64>) -> String,
        run: impl FnOnce(&mut Trace) -> Result<Option<Path>, OverBudget>,
    ) -> Self {
        let began = Instant::now();
        let found = run(&mut trace).ok();
        let steps = found.as_ref().map(|route| route.as_ref().map(Path::steps));
        Self {
            method,
            answer: steps.map(words),
            route: found.flatten(),
            time: began.elapsed(),
            trace: Some(trace),
        }
    }

    fn of_mazewise(answer: Option<String>, began: Instant) -> Self {
        Self {
            method: "mazewise",
            answer,
            trace: None,
            route: None,
            time: began.elapsed(),
        }
    }

    fn visits(&self) -> u64 {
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

    fn visits_in_words(&self) -> String {
        let over = if self.answer.is_none() { "over " } else { "" };
        format!("{over}{}", grouped(self.visits()))
    }
}

/// `1234567` as `1,234,567`.
fn grouped(number: u64) -> String {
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
    /// If the maze is of neither contest problem.
    pub fn new(maze: &Maze, steps: Option<u64>, options: &Options) -> Result<Self, ExplainError> {
        let keys: Vec<Cell> = maze.cells_marked(Mark::ExitKey).collect();
        let exits: Vec<Cell> = maze.exits().collect();
        let most_keys = usize::from(steps.is_none());
        if maze.costs().is_some() {
            let (rule, cell) = ("costs", None);
            return Err(MazeError::UnsupportedRule { rule, cell }.into());
        }
        if keys.len() > most_keys || exits.len() != 1 || keys.len() + 1 != maze.marks().count() {
            return Err(ExplainError::NotAContestMaze);
        }
        let blank = Trace::new(Viewport::of(maze), options);
        let mut lesson = match steps {
            Some(steps) => Self::of_exact(maze, exits[0], steps, &blank, options)?,
            None => Self::of_route(
                maze,
                &[vec![maze.start()], keys, exits].concat(),
                &blank,
                options,
            )?,
        };
        // Methods that were stopped show nothing about each other.
        if blank.is_cancelled() {
            lesson.remarks.clear();
        }
        Ok(lesson)
    }

    /// The fewest steps through `places`: the start, the key if there is one, and the exit.
    fn of_route(
        maze: &Maze,
        places: &[Cell],
        blank: &Trace,
        options: &Options,
    ) -> Result<Self, MazeError> {
        let words = |steps: Option<u64>| steps.map_or("no way".into(), |steps| steps.to_string());
        let run = |name, search: Search| {
            MethodRow::of_textbook(name, blank.clone(), words, |trace| {
                shortest::through(maze.grid(), places, search, trace)
            })
        };
        let depth_first = run("backtracking DFS", shortest::backtracking);
        let breadth_first = run("BFS, leg by leg", shortest::breadth_first);
        let began = Instant::now();
        let answer = match route::steps(maze, Rules::default(), options)? {
            Answer::Unknown { .. } => None,
            decided => Some(words(decided.found())),
        };
        let own = MethodRow::of_mazewise(answer, began);
        let by_way_of = if places.len() > 2 {
            ", by way of the key"
        } else {
            ""
        };
        Ok(Self {
            question: format!("the fewest steps to the exit{by_way_of}"),
            remarks: vec![
                backtracking_beside_bfs(&depth_first, &breadth_first),
                "mazewise searches 64 cells at a time, or corridors with a queue that never branches.".into(),
            ],
            rows: vec![depth_first, breadth_first, own],
        })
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
            let answer = |found: Option<u64>| words(found.is_some());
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

fn backtracking_beside_bfs(depth_first: &MethodRow, breadth_first: &MethodRow) -> String {
    let many = depth_first.visits_in_words();
    let few = breadth_first.visits_in_words();
    if depth_first.answer.is_none() || depth_first.visits() > 2 * breadth_first.visits() {
        format!(
            "Backtracking frees each cell on the way back, so it enters it again by every path \
             that leads there: {many} visits. BFS takes each cell once a leg, because the first \
             way to it is a shortest one: {few}."
        )
    } else {
        format!(
            "This maze has so few paths that backtracking ({many} visits) keeps up with BFS \
             ({few}). Each loop added would multiply the work of backtracking, and hardly change \
             that of BFS."
        )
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
