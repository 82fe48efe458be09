//! Runs the methods on one maze, and says what made the difference.

use std::time::{Duration, Instant};

use mazewise::route::{self, Router, Rules};
use mazewise::{Answer, Cell, Maze, Options, exact};

use super::pruning::{self, LEVELS};
use super::shortest::{self, Search};
use super::trace::{GaveUp, Trace, Window};
use crate::outcome::Outcome;
use crate::reply::counted;

/// One line of the table.
pub(super) struct Row {
    pub(super) method: &'static str,
    /// `None` if it gave up.
    pub(super) answer: Option<String>,
    /// `None` for mazewise, which does not go cell by cell.
    pub(super) trace: Option<Trace>,
    pub(super) time: Duration,
}

pub(super) struct Lesson {
    pub(super) question: String,
    pub(super) rows: Vec<Row>,
    pub(super) remarks: Vec<String>,
}

impl Row {
    fn of_textbook(
        method: &'static str,
        window: &Window,
        run: impl FnOnce(&mut Trace) -> Result<String, GaveUp>,
    ) -> Self {
        let (mut trace, began) = (Trace::new(window.clone()), Instant::now());
        Self {
            method,
            answer: run(&mut trace).ok(),
            time: began.elapsed(),
            trace: Some(trace),
        }
    }

    fn of_mazewise(answer: Option<String>, began: Instant) -> Self {
        Self {
            method: "mazewise",
            answer,
            trace: None,
            time: began.elapsed(),
        }
    }

    fn visits(&self) -> u64 {
        self.trace.as_ref().map_or(0, |trace| trace.visits)
    }

    /// The method, the answer, the cells visited and the time, as the table shows them.
    pub(super) fn cells(&self) -> [String; 4] {
        let visits = match (&self.trace, &self.answer) {
            (None, _) => "-".into(),
            (_, None) => format!("gave up after {}", grouped(self.visits())),
            _ => grouped(self.visits()),
        };
        let time = format!("{:.3} ms", self.time.as_secs_f64() * 1e3);
        [
            self.method.into(),
            self.answer.clone().unwrap_or_else(|| "unknown".into()),
            visits,
            time,
        ]
    }

    fn visits_in_words(&self) -> String {
        format!(
            "{}{}",
            if self.answer.is_none() { "over " } else { "" },
            grouped(self.visits())
        )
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

/// The fewest steps through `places`, which are the start, the key if there is one, and the exit.
pub(super) fn of_route(
    maze: &Maze,
    places: &[Cell],
    window: &Window,
    options: &Options,
) -> Outcome<Lesson> {
    let words = |steps: Option<u64>| steps.map_or("no way".into(), |steps| steps.to_string());
    let methods: [(_, Search); 2] = [
        ("backtracking DFS", shortest::backtracking),
        ("BFS, leg by leg", shortest::breadth_first),
    ];
    let run = |(name, search)| {
        Row::of_textbook(name, window, |trace| {
            shortest::through(maze.grid(), places, search, trace).map(words)
        })
    };
    let [depth_first, breadth_first] = methods.map(run);
    let began = Instant::now();
    let own = Row::of_mazewise(
        Some(words(
            route::steps(maze, Rules::default(), options)?.found(),
        )),
        began,
    );
    let (many, few) = (
        depth_first.visits_in_words(),
        breadth_first.visits_in_words(),
    );
    let remark = if depth_first.answer.is_none()
        || depth_first.visits() > 2 * breadth_first.visits()
    {
        format!(
            "Backtracking frees each cell on the way back, so it enters it again by every path that leads there: {many} visits. BFS takes each cell once a leg, because the first way to it is a shortest one: {few}."
        )
    } else {
        format!(
            "This maze has so few paths that backtracking ({many} visits) keeps up with BFS ({few}). Each loop added would multiply the work of backtracking, and hardly change that of BFS."
        )
    };
    let own_way =
        "mazewise searches 64 cells at a time, or corridors with a queue that never branches.";
    Ok(Lesson {
        question: "the fewest steps to the exit".to_owned()
            + if places.len() > 2 {
                ", by way of the key"
            } else {
                ""
            },
        rows: vec![depth_first, breadth_first, own],
        remarks: vec![remark, own_way.into()],
    })
}

pub(super) fn of_exact(
    maze: &Maze,
    ends: [Cell; 2],
    steps: u64,
    window: &Window,
    options: &Options,
) -> Outcome<Lesson> {
    let words = |exists: bool| String::from(if exists { "YES" } else { "NO" });
    let began = Instant::now();
    let exists = exact::exists(maze, steps, options)?.decided().ok();
    let own = Row::of_mazewise(exists.map(words), began);
    let run = |(level, name, _)| {
        Row::of_textbook(name, window, |trace| {
            pruning::exists(maze.grid(), ends, steps, level, trace).map(words)
        })
    };
    let mut rows = Vec::from(LEVELS.map(run));

    let saving =
        |index: usize| (rows[index - 1].visits() + 1) as f64 / (rows[index].visits() + 1) as f64;
    let best = (1..rows.len())
        .filter(|&index| rows[index].answer.is_some())
        .max_by(|&one, &other| saving(one).total_cmp(&saving(other)));
    let mut remarks = vec![match best {
        Some(index) if saving(index) >= 1.2 => {
            let (name, why, before) = (&LEVELS[index].1[2..], LEVELS[index].2, rows[index - 1].visits_in_words());
            format!(
                "The {name} made the most difference, from {before} visits to {}: {why}.",
                rows[index].visits_in_words()
            )
        }
        Some(_) => "No cut makes much difference here: plain backtracking has little to try.".into(),
        None => "No cut is enough here: the paths multiply with every step, and a cut removes only some.".into(),
    }];
    if let Some(false) = exists.filter(|_| own.time < Duration::from_secs(1))
        && let Answer::Impossible(reason) = exact::path(maze, steps, options)?
    {
        remarks.push(format!("Why it is NO: {reason}."));
    }
    let shortest = Router::new(maze.grid())
        .distance(ends[0], ends[1])
        .filter(|&shortest| shortest < steps);
    remarks.extend(shortest.zip(exists).map(|(shortest, exists)| {
        let slip = if exists { "Asking whether that is T would say NO" } else { "Asking whether that is within T would say YES" };
        format!("BFS cannot answer this problem: it reaches each cell once, the door after {}, and learns nothing of longer paths. {slip}, which is wrong.", counted(shortest, "step"))
    }));
    rows.push(own);
    Ok(Lesson {
        question: format!("a way to the door in exactly {}", counted(steps, "step")),
        rows,
        remarks,
    })
}

#[cfg(test)]
mod tests {
    use mazewise::generate;
    use mazewise::read::contest::{Problem, Question};

    use super::*;

    #[test]
    fn every_method_agrees_with_the_engine() {
        for seed in 0..300 {
            let problem = if seed % 3 == 0 {
                Problem::Key
            } else {
                Problem::Exact
            };
            let case = generate::case(problem, 4, 4, seed).unwrap();
            let places: Vec<Cell> = [case.maze.start()]
                .into_iter()
                .chain(case.maze.marks().map(|mark| mark.0))
                .collect();
            let (window, options) = (Window::around(places[0], 4, 4), Options::default());
            let lesson = match case.question {
                Question::Key => of_route(&case.maze, &places, &window, &options),
                Question::Exact { steps } => {
                    of_exact(&case.maze, [places[0], places[1]], steps, &window, &options)
                }
            };
            let rows = lesson.unwrap().rows;
            assert!(
                rows.iter()
                    .all(|row| row.answer.is_some() && row.answer == rows[0].answer),
                "{case}"
            );
        }
    }
}
