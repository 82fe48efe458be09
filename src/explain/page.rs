//! The replay: one HTML page with its style, its script and the traces inside.

use serde::Serialize;

use super::lesson::{Lesson, Row};
use super::trace::{CUT_NAMES, Window};
use crate::{Cell, Direction, Grid, Mark, Maze};

/// What `replay.js` is given.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Replay<'a> {
    title: &'a str,
    question: &'a str,
    /// The row and column of the window's top left cell.
    corner: [usize; 2],
    columns: usize,
    cropped: bool,
    /// One [`wall_digit`] for each cell of the window.
    cells: String,
    /// Each mark's index in the window, and its letter.
    marks: Vec<(usize, char)>,
    cut_names: &'a [&'a str],
    table: Vec<[String; 4]>,
    remarks: &'a [String],
    methods: Vec<Method<'a>>,
}

#[derive(Serialize)]
struct Method<'a> {
    name: &'a str,
    answer: Option<&'a str>,
    visits: u64,
    cuts: u64,
    shortened: bool,
    events: &'a [usize],
}

impl<'a> Method<'a> {
    fn of(row: &'a Row) -> Option<Self> {
        let trace = row.trace.as_ref()?;
        Some(Self {
            name: row.method,
            answer: row.answer.as_deref(),
            visits: trace.visits,
            cuts: trace.cuts,
            shortened: trace.is_shortened,
            events: &trace.events,
        })
    }
}

/// 1 for a wall, plus 2 and 4 for thin walls on its right and below it.
fn wall_digit(grid: &Grid, cell: Cell) -> char {
    let is_fenced =
        |way| u8::from(grid.is_floor(cell.neighbour(way)) && grid.step(cell, way).is_none());
    char::from(
        b'0' + u8::from(!grid.is_floor(cell))
            + 2 * is_fenced(Direction::Right)
            + 4 * is_fenced(Direction::Down),
    )
}

impl Lesson {
    /// A page that replays the methods side by side. `maze` is the one that the lesson is about.
    pub fn page(&self, maze: &Maze, title: &str) -> String {
        let grid = maze.grid();
        let window = Window::of(maze);
        let marks = maze
            .marks()
            .map(|(cell, mark)| (cell, if mark == Mark::Exit { 'D' } else { 'K' }));
        let marks = marks.chain([(maze.start(), 'S')]);
        let replay = Replay {
            title,
            question: &self.question,
            corner: [window.rows.start, window.columns.start],
            columns: window.columns.len(),
            cropped: window.rows.len() < grid.rows() || window.columns.len() < grid.columns(),
            cells: window.cells().map(|cell| wall_digit(grid, cell)).collect(),
            marks: marks
                .filter_map(|(cell, letter)| Some((window.index(cell)?, letter)))
                .collect(),
            cut_names: &CUT_NAMES,
            table: self.rows.iter().map(Row::cells).collect(),
            remarks: &self.remarks,
            methods: self.rows.iter().filter_map(Method::of).collect(),
        };
        let data = serde_json::to_string(&replay).expect("strings and numbers always make JSON");
        // With `<` escaped, no title can end the element that holds the data. The data goes in
        // last, so that nothing in it is taken for a placeholder.
        include_str!("replay.html")
            .replace("/* style */", include_str!("replay.css"))
            .replace("/* script */", include_str!("replay.js"))
            .replace("/* data */", &data.replace('<', "\\u003c"))
    }
}
