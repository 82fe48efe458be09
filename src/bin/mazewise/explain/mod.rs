//! `mazewise explain`: why one search method is slow and another fast.

mod lesson;
mod page;
mod pruning;
mod shortest;
mod trace;

use std::io::{self, Write};
use std::path::PathBuf;
use std::time::Duration;

use clap::Args;
use mazewise::{Cell, Mark, Maze, Options};
use serde_json::{Value, json};

use self::lesson::Lesson;
use self::trace::{MOST_DEPTH, Window};
use crate::arguments::seconds;
use crate::maze_file::{Loaded, MazeFile};
use crate::outcome::{Failure, Outcome, Status};
use crate::output;

/// The textbook methods recurse, as a student's would.
const STACK_BYTES: usize = MOST_DEPTH * 1024;

/// Run the textbook methods on a maze, and show why one is slow and another fast
#[derive(Args)]
#[command(after_help = "Examples:
  mazewise explain examples/key.txt --case 2
  mazewise explain examples/garden.txt --steps 41 --out replay.html")]
pub(crate) struct Explain {
    /// Explain the search for a path of exactly this many steps [default: what a contest case asks, else the shortest way]
    #[arg(long, value_name = "T")]
    steps: Option<u64>,

    /// Write a page that replays the methods side by side
    #[arg(long, value_name = "PATH")]
    out: Option<PathBuf>,

    /// Print the table as one JSON object
    #[arg(long)]
    json: bool,

    /// How long mazewise itself may take
    #[arg(long, value_name = "SECONDS", default_value = "1.5", value_parser = seconds)]
    time_limit: Duration,

    #[command(flatten)]
    file: MazeFile,
}

impl Explain {
    pub(crate) fn run(&self) -> Outcome {
        if let Some(path) = &self.out {
            if !["html", "htm"]
                .iter()
                .any(|extension| output::has_extension(path, extension))
            {
                return Err(Failure::new(format!(
                    "--out {} must end in .html",
                    output::name(path)
                )));
            }
            output::check(path, self.file.input())?;
        }
        let Loaded {
            maze, steps, title, ..
        } = self.file.load(&[])?;
        let steps = self.steps.or(steps);
        let (places, options) = (
            places(&maze)?,
            Options::default().time_limit(self.time_limit),
        );
        let window = Window::around(maze.start(), maze.grid().rows(), maze.grid().columns());
        let teach = || match steps {
            Some(steps) => lesson::of_exact(
                &maze,
                [places[0], places[places.len() - 1]],
                steps,
                &window,
                &options,
            ),
            None => lesson::of_route(&maze, &places, &window, &options),
        };
        let lesson = std::thread::scope(|scope| {
            let worker = std::thread::Builder::new()
                .stack_size(STACK_BYTES)
                .spawn_scoped(scope, teach);
            let worker =
                worker.map_err(|error| Failure::new(format!("cannot start a thread: {error}")))?;
            worker
                .join()
                .unwrap_or_else(|panic| std::panic::resume_unwind(panic))
        })?;
        writeln!(
            io::stdout(),
            "{}",
            if self.json {
                as_json(&lesson).to_string()
            } else {
                as_text(&lesson)
            }
        )?;
        self.out.iter().try_for_each(|path| {
            output::write_text(path, &page::html(&title, &maze, &window, &lesson))
        })?;
        Ok(Status::Success)
    }
}

/// The start, the key if there is one, and the exit.
fn places(maze: &Maze) -> Outcome<Vec<Cell>> {
    let (keys, exits): (Vec<Cell>, Vec<Cell>) = (
        maze.cells_marked(Mark::ExitKey).collect(),
        maze.exits().collect(),
    );
    if keys.len() > 1 || exits.len() != 1 || keys.len() + 1 != maze.marks().count() {
        let message = "explain covers the two contest problems: one exit, at most one key `K`, and no doors or stops";
        return Err(Failure::with_help(
            message,
            "`mazewise route` answers this maze",
        ));
    }
    Ok([vec![maze.start()], keys, exits].concat())
}

fn as_json(lesson: &Lesson) -> Value {
    let methods = lesson.rows.iter().map(|row| {
        let visited = row.trace.as_ref().map(|trace| trace.visits);
        json!({"method": row.method, "answer": row.answer, "visited": visited, "seconds": row.time.as_secs_f64()})
    });
    json!({"methods": methods.collect::<Value>(), "remarks": lesson.remarks})
}

fn as_text(lesson: &Lesson) -> String {
    const LINE_WIDTH: usize = 78;
    let heading = ["method", "answer", "cells visited", "time"].map(String::from);
    let rows: Vec<[String; 4]> = [heading]
        .into_iter()
        .chain(lesson.rows.iter().map(lesson::Row::cells))
        .collect();
    let [first, second, third, fourth] =
        [0, 1, 2, 3].map(|column| rows.iter().map(|row| row[column].len()).max().unwrap_or(0));
    let mut text = format!("Looking for {}:\n", lesson.question);
    for [method, answer, visits, time] in &rows {
        text += &format!("\n{method:first$}  {answer:second$}  {visits:>third$}  {time:>fourth$}");
    }
    for remark in &lesson.remarks {
        let mut column = LINE_WIDTH;
        text.push('\n');
        for word in remark.split(' ') {
            let fits = column + word.len() < LINE_WIDTH;
            column = word.len() + if fits { column + 1 } else { 0 };
            text.extend([if fits { " " } else { "\n" }, word]);
        }
    }
    text
}
