//! A maze as plain data.

use js_sys::{Array, Float64Array, Uint8Array};
use mazewise::read::{Draft, array};
use mazewise::{Cell, Costs, Grid, Letter, Mark};
use wasm_bindgen::{JsCast, JsValue};
#[cfg(feature = "solver")]
use {serde::Serialize, tsify::Tsify};

use crate::given::{BadData, Checked, Request};
use crate::grid::{GridData, check_length};

/// A maze that can be cloned and edited. It may lack its ends.
#[cfg(feature = "solver")]
#[derive(Serialize, Tsify)]
#[tsify(missing_as_null)]
pub(crate) struct MazeData {
    #[serde(flatten)]
    grid: GridData,
    start: Option<Cell>,
    marks: Vec<MarkData>,
    /// For each cell, the cost of entering it; `null` if the maze has no costs.
    #[serde(with = "serde_wasm_bindgen::preserve")]
    #[tsify(type = "Float64Array | null")]
    costs: JsValue,
}

/// Something on a floor cell. Marks may share a cell. Stops are visited in their list's order.
#[cfg(feature = "solver")]
#[derive(Serialize, Tsify)]
#[serde(tag = "kind", rename_all = "lowercase")]
enum MarkData {
    Exit {
        cell: Cell,
    },
    Stop {
        cell: Cell,
    },
    /// A key that opens no door, and must be fetched before leaving.
    Collect {
        cell: Cell,
    },
    /// `letter` is from `a` to `z`, for a door too.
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
        direction: mazewise::Direction,
    },
    /// Portals of one number are neighbours. It is the code point of their symbol, if they have one.
    Portal {
        cell: Cell,
        number: u32,
    },
}

#[cfg(feature = "solver")]
impl MazeData {
    pub(crate) fn of(draft: &Draft) -> Checked<Self> {
        let costs = draft.costs.as_ref().map_or(JsValue::NULL, |costs| {
            let all: Vec<f64> = draft.grid.cells().map(|cell| costs.of(cell)).collect();
            Float64Array::from(&all[..]).into()
        });
        Ok(Self {
            grid: GridData::of(&draft.grid),
            start: draft.start,
            marks: draft
                .marks
                .iter()
                .map(MarkData::of)
                .collect::<Checked<_>>()?,
            costs,
        })
    }
}

pub(crate) fn draft(maze: &Request) -> Checked<Draft> {
    let grid = maze.parse::<GridData>()?.build()?;
    let marks = Array::from(&maze.field("marks").0);
    Ok(Draft {
        start: maze.field("start").parse()?,
        marks: marks
            .iter()
            .map(|given| mark(&Request(given)))
            .collect::<Checked<_>>()?,
        costs: costs(&maze.field("costs").0, &grid)?,
        grid,
    })
}

fn costs(given: &JsValue, grid: &Grid) -> Checked<Option<Costs>> {
    if given.is_null_or_undefined() {
        return Ok(None);
    }
    let costs = given.dyn_ref::<Float64Array>();
    let costs = costs.ok_or_else(|| BadData("costs must be a Float64Array".into()))?;
    check_length(
        "costs",
        costs.length() as usize,
        grid.rows() * grid.columns(),
    )?;
    let (buffer, offset) = (costs.buffer(), costs.byte_offset());
    let bytes = Uint8Array::new_with_byte_offset_and_length(&buffer, offset, costs.byte_length());
    Ok(Some(array::costs(grid, &bytes.to_vec())?))
}

#[cfg(feature = "solver")]
impl MarkData {
    fn of(&(cell, mark): &(Cell, Mark)) -> Checked<Self> {
        Ok(match mark {
            Mark::Exit => Self::Exit { cell },
            Mark::Stop => Self::Stop { cell },
            Mark::ExitKey => Self::Collect { cell },
            Mark::Key(letter) => Self::Key {
                cell,
                letter: letter.key(),
            },
            Mark::Door(letter) => Self::Door {
                cell,
                letter: letter.key(),
            },
            Mark::Arrow(direction) => Self::Arrow { cell, direction },
            Mark::Portal(number) => Self::Portal { cell, number },
            _ => return Err(BadData(format!("JavaScript has no name for {mark:?}"))),
        })
    }
}

/// It goes field by field, since serde's way with a tagged enum would make the router a tenth larger.
fn mark(given: &Request) -> Checked<(Cell, Mark)> {
    let letter = || {
        let letter = given.field("letter").0.as_string().unwrap_or_default();
        let named = letter.parse().ok().and_then(Letter::new);
        named.ok_or_else(|| BadData(format!("`{letter}` is no letter of a key")))
    };
    let mark = match &given.field("kind").0.as_string().unwrap_or_default()[..] {
        "exit" => Mark::Exit,
        "stop" => Mark::Stop,
        "collect" => Mark::ExitKey,
        "key" => Mark::Key(letter()?),
        "door" => Mark::Door(letter()?),
        "arrow" => Mark::Arrow(given.field("direction").parse()?),
        "portal" => Mark::Portal(given.field("number").parse()?),
        other => return Err(BadData(format!("there is no mark `{other}`"))),
    };
    Ok((given.field("cell").parse()?, mark))
}
