//! The replay: one HTML page with its style, its script and the traces inside.

use serde::Serialize;

use super::lesson::{Lesson, MethodRow};
use super::quest;
use super::trace::{CUT_NAMES, MOST_KEY_SETS, Trace, Viewport, WaitingCells};
use crate::{Cell, Direction, Grid, Mark, Maze, Path};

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
    /// The index of each cell that does not cost 1, and what it costs.
    costs: Vec<(usize, f64)>,
    cut_names: &'a [&'a str],
    table: Vec<[String; 4]>,
    remarks: &'a [String],
    methods: Vec<MethodReplay<'a>>,
}

#[derive(Serialize)]
struct MethodReplay<'a> {
    name: &'a str,
    answer: Option<&'a str>,
    agenda: WaitingCells,
    /// The first sets of keys that it held, in words, each with its visits.
    keys: Vec<(String, u64)>,
    shortened: bool,
    events: &'a [usize],
    route: Option<ReplayedPath>,
    /// Given only if the events stop short of the end.
    totals: Option<Totals<'a>>,
}

/// The state at the end of a search, under the names that `replay.js` gives to any state.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Totals<'a> {
    visits: u64,
    cuts: &'a [u64],
    /// The visits to each cell of the window.
    seen: Vec<u32>,
    /// The index of each cell whose latest visit was cut, and the rule's number.
    cut_at: Vec<(usize, usize)>,
}

#[derive(Serialize)]
struct ReplayedPath {
    steps: u64,
    /// Each part that lies in the window: its first cell's index, and its moves.
    stretches: Vec<(usize, String)>,
}

impl<'a> MethodReplay<'a> {
    fn of(row: &'a MethodRow, window: &Viewport) -> Option<Self> {
        let trace = row.trace.as_ref()?;
        Some(Self {
            name: row.method,
            answer: row.answer.as_deref(),
            agenda: trace.agenda,
            keys: trace
                .key_sets
                .iter()
                .take(MOST_KEY_SETS)
                .map(|&(keys, visits)| (quest::in_words(keys), visits))
                .collect(),
            shortened: trace.is_shortened,
            events: &trace.events,
            route: row
                .route
                .as_ref()
                .map(|path| ReplayedPath::of(path, window)),
            totals: trace.is_shortened.then(|| Totals::of(trace)),
        })
    }
}

impl<'a> Totals<'a> {
    fn of(trace: &'a Trace) -> Self {
        let tallies = trace.tallies.iter();
        Self {
            visits: trace.visits,
            cuts: &trace.cuts,
            seen: tallies.clone().map(|tally| tally.visits).collect(),
            cut_at: tallies
                .enumerate()
                .filter_map(|(index, tally)| Some((index, tally.cut? as usize)))
                .collect(),
        }
    }
}

impl ReplayedPath {
    fn of(path: &Path, window: &Viewport) -> Self {
        let mut stretches = Vec::new();
        let mut current: Option<(usize, String)> = None;
        for (cell, direction) in path.cells().zip(path.directions()) {
            match (window.index(cell), window.index(cell.neighbour(direction))) {
                (Some(index), Some(_)) => {
                    let (_, moves) = current.get_or_insert((index, String::new()));
                    moves.push(direction.letter());
                }
                _ => stretches.extend(current.take()),
            }
        }
        stretches.extend(current);
        Self {
            steps: path.steps(),
            stretches,
        }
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
        let window = Viewport::of(maze);
        let has_letters = maze
            .marks()
            .any(|(_, mark)| matches!(mark, Mark::Key(_) | Mark::Door(_)));
        let [start, exit] = if has_letters { ['@', '^'] } else { ['S', 'D'] };
        let letter = |mark| match mark {
            Mark::Exit => exit,
            Mark::Key(letter) => letter.key(),
            Mark::Door(letter) => letter.door(),
            _ => 'K',
        };
        let marks = maze.marks().map(|(cell, mark)| (cell, letter(mark)));
        let marks = marks.chain([(maze.start(), start)]);
        let costs = window
            .cells()
            .map(|cell| maze.costs().map_or(1.0, |costs| costs.of(cell)));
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
            costs: costs.enumerate().filter(|&(_, cost)| cost != 1.0).collect(),
            cut_names: &CUT_NAMES,
            table: self.rows.iter().map(MethodRow::cells).collect(),
            remarks: &self.remarks,
            methods: self
                .rows
                .iter()
                .filter_map(|row| MethodReplay::of(row, &window))
                .collect(),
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
