//! Mazes, as the page holds them.

use js_sys::Float64Array;
use mazewise::generate::{self, Kind};
use mazewise::read::Draft;
use mazewise::{Costs, Letter};
use serde::{Deserialize, Serialize};
use wasm_bindgen::{JsCast, JsValue};

use crate::cell::Cell;
use crate::fault::{Fault, Outcome};
use crate::grid::{Grid, check_length};
use crate::{Request, host};

const USUAL_WALL_PERCENT: u8 = 25;

#[derive(Serialize)]
pub(crate) struct Maze {
    #[serde(flatten)]
    grid: Grid,
    start: Option<Cell>,
    marks: Vec<Mark>,
    #[serde(with = "serde_wasm_bindgen::preserve")]
    costs: JsValue,
}

#[derive(Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
enum Mark {
    Exit {
        cell: Cell,
    },
    Stop {
        cell: Cell,
    },
    Collect {
        cell: Cell,
    },
    Key {
        cell: Cell,
        letter: char,
    },
    Door {
        cell: Cell,
        letter: char,
    },
    Arrow {
        cell: Cell,
        #[serde(with = "Direction")]
        direction: mazewise::Direction,
    },
    Portal {
        cell: Cell,
        number: u32,
    },
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "mazewise::Direction", rename_all = "lowercase")]
enum Direction {
    Up,
    Right,
    Down,
    Left,
}

impl Maze {
    pub(crate) fn of(draft: &Draft) -> Outcome<Self> {
        let grid = Grid::of(&draft.grid)?;
        let costs = draft.costs.as_ref().map_or(JsValue::NULL, |costs| {
            let all: Vec<f64> = draft.grid.cells().map(|cell| costs.of(cell)).collect();
            Float64Array::from(&all[..]).into()
        });
        Ok(Self {
            grid,
            start: draft.start.map(Cell::from),
            marks: draft.marks.iter().map(Mark::of).collect::<Outcome<_>>()?,
            costs,
        })
    }
}

/// The field `maze` of `request`.
pub(crate) fn given_in(request: &Request) -> Outcome<Draft> {
    let maze = request.field("maze");
    let grid = maze.parse::<Grid>()?.build()?;
    let start: Option<Cell> = maze.field("start").parse()?;
    let marks: Vec<Mark> = maze.field("marks").parse()?;
    Ok(Draft {
        start: start.map(Into::into),
        marks: marks.iter().map(Mark::build).collect::<Outcome<_>>()?,
        costs: costs(&maze.field("costs").0, &grid)?,
        grid,
    })
}

fn costs(given: &JsValue, grid: &mazewise::Grid) -> Outcome<Option<Costs>> {
    if given.is_null() || given.is_undefined() {
        return Ok(None);
    }
    let costs = given.dyn_ref::<Float64Array>();
    let costs = costs.ok_or_else(|| Fault::new("costs must be a Float64Array"))?;
    let costs = costs.to_vec();
    check_length("costs", costs.len(), grid.rows() * grid.columns())?;
    let cost = |cell: mazewise::Cell| costs[cell.row * grid.columns() + cell.column];
    Ok(Some(Costs::from_fn(grid, cost)?))
}

impl Mark {
    fn of(&(cell, mark): &(mazewise::Cell, mazewise::Mark)) -> Outcome<Self> {
        let cell = cell.into();
        Ok(match mark {
            mazewise::Mark::Exit => Self::Exit { cell },
            mazewise::Mark::Stop => Self::Stop { cell },
            mazewise::Mark::ExitKey => Self::Collect { cell },
            mazewise::Mark::Key(letter) => Self::Key {
                cell,
                letter: letter.key(),
            },
            mazewise::Mark::Door(letter) => Self::Door {
                cell,
                letter: letter.key(),
            },
            mazewise::Mark::Arrow(direction) => Self::Arrow { cell, direction },
            mazewise::Mark::Portal(number) => Self::Portal { cell, number },
            _ => return Err(Fault::new(format!("this page knows no mark {mark:?}"))),
        })
    }

    fn build(&self) -> Outcome<(mazewise::Cell, mazewise::Mark)> {
        let named = |letter| {
            Letter::new(letter)
                .ok_or_else(|| Fault::new(format!("`{letter}` is no letter of a key")))
        };
        let (cell, mark) = match *self {
            Self::Exit { cell } => (cell, mazewise::Mark::Exit),
            Self::Stop { cell } => (cell, mazewise::Mark::Stop),
            Self::Collect { cell } => (cell, mazewise::Mark::ExitKey),
            Self::Key { cell, letter } => (cell, mazewise::Mark::Key(named(letter)?)),
            Self::Door { cell, letter } => (cell, mazewise::Mark::Door(named(letter)?)),
            Self::Arrow { cell, direction } => (cell, mazewise::Mark::Arrow(direction)),
            Self::Portal { cell, number } => (cell, mazewise::Mark::Portal(number)),
        };
        Ok((cell.into(), mark))
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct MazeRecipe {
    kind: WallKind,
    rows: usize,
    columns: usize,
    seed: u64,
    keys: Option<usize>,
    wall_percent: Option<u8>,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum WallKind {
    Random,
    Rooms,
    Perfect,
    Loops,
    Uniform,
}

pub(crate) fn generate(request: &Request) -> Outcome<Maze> {
    let recipe: MazeRecipe = request.parse()?;
    host::check_cells(recipe.rows, recipe.columns)?;
    let kind = match recipe.kind {
        WallKind::Random => Kind::RandomWalls(recipe.wall_percent.unwrap_or(USUAL_WALL_PERCENT)),
        WallKind::Rooms => Kind::Rooms,
        WallKind::Perfect => Kind::Perfect,
        WallKind::Loops => Kind::Loops,
        WallKind::Uniform => Kind::Uniform,
    };
    let keys = recipe.keys.unwrap_or(0);
    let maze = generate::maze(kind, recipe.rows, recipe.columns, keys, recipe.seed)?;
    Maze::of(&Draft::from(&maze))
}
