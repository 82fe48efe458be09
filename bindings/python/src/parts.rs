//! A maze as plain data, to and from Python.

use mazewise::read::{Draft, array};
use mazewise::{Cell, Costs, Direction, Grid, Letter, Mark};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;

use crate::fault::{Fault, Outcome, choice};

const DIRECTIONS: [(&str, Direction); 4] = [
    ("up", Direction::Up),
    ("right", Direction::Right),
    ("down", Direction::Down),
    ("left", Direction::Left),
];

pub(crate) type Pair = (usize, usize);

/// A cell, the kind of its mark, and the mark's letter, direction or number.
type PlainMark = (Pair, String, String);

pub(crate) fn cell((row, column): Pair) -> Cell {
    Cell::new(row, column)
}

pub(crate) fn pair(cell: Cell) -> Pair {
    (cell.row, cell.column)
}

#[pyfunction]
pub(crate) fn check_size(rows: u64, columns: u64) -> Outcome<()> {
    Ok(array::check_size(rows, columns)?)
}

/// The parts that Python gives.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub(crate) struct GivenParts {
    columns: usize,
    walls: PyBackedBytes,
    thin_walls: Option<PyBackedBytes>,
    costs: Option<PyBackedBytes>,
    start: Option<Pair>,
    marks: Vec<PlainMark>,
}

/// The parts that Python is given.
#[derive(IntoPyObject)]
pub(crate) struct Parts {
    columns: usize,
    walls: Vec<u8>,
    thin_walls: Option<Vec<u8>>,
    costs: Option<Vec<u8>>,
    start: Option<Pair>,
    marks: Vec<PlainMark>,
}

impl GivenParts {
    pub(crate) fn build(&self) -> Outcome<Draft> {
        let mut grid = array::grid(self.columns, &self.walls)?;
        let (sides, _) = self
            .thin_walls
            .as_deref()
            .unwrap_or_default()
            .as_chunks::<2>();
        for (cell, sides) in grid.cells().zip(sides) {
            for (&is_wall, side) in sides.iter().zip([Direction::Right, Direction::Down]) {
                if is_wall != 0 {
                    grid.add_thin_wall(cell, side);
                }
            }
        }
        Ok(Draft {
            start: self.start.map(cell),
            marks: self.marks.iter().map(mark).collect::<Outcome<_>>()?,
            costs: match &self.costs {
                Some(bytes) => Some(array::costs(&grid, bytes)?),
                None => None,
            },
            grid,
        })
    }
}

fn mark((at, kind, label): &PlainMark) -> Outcome<(Cell, Mark)> {
    let letter = || {
        let letter = label.parse().ok().and_then(Letter::new);
        letter.ok_or_else(|| Fault::new(format!("a {kind} has a letter a to z, not {label:?}")))
    };
    let mark = match kind.as_str() {
        "exit" => Mark::Exit,
        "stop" => Mark::Stop,
        "collect" => Mark::ExitKey,
        "key" => Mark::Key(letter()?),
        "door" => Mark::Door(letter()?),
        "arrow" => Mark::Arrow(choice("an arrow", label, &DIRECTIONS)?),
        "portal" => Mark::Portal(label.parse().map_err(Fault::new)?),
        _ => return Err(Fault::new(format!("there is no mark {kind:?}"))),
    };
    Ok((cell(*at), mark))
}

fn plain_mark(&(cell, mark): &(Cell, Mark)) -> Outcome<PlainMark> {
    let (kind, label) = match mark {
        Mark::Exit => ("exit", String::new()),
        Mark::Stop => ("stop", String::new()),
        Mark::ExitKey => ("collect", String::new()),
        Mark::Key(letter) => ("key", letter.to_string()),
        Mark::Door(letter) => ("door", letter.to_string()),
        Mark::Arrow(direction) => ("arrow", DIRECTIONS[direction as usize].0.into()),
        Mark::Portal(number) => ("portal", number.to_string()),
        _ => return Err(Fault::new(format!("Python has no name for {mark:?}"))),
    };
    Ok((pair(cell), kind.into(), label))
}

impl Parts {
    pub(crate) fn of(draft: &Draft) -> Outcome<Self> {
        let grid = &draft.grid;
        let costs = |costs: &Costs| {
            let cost = |cell| match grid.is_floor(cell) {
                true => costs.of(cell),
                false => f64::INFINITY,
            };
            grid.cells().map(cost).flat_map(f64::to_le_bytes).collect()
        };
        Ok(Self {
            costs: draft.costs.as_ref().map(costs),
            start: draft.start.map(pair),
            marks: draft.marks.iter().map(plain_mark).collect::<Outcome<_>>()?,
            ..Self::of_grid(grid)
        })
    }

    pub(crate) fn of_grid(grid: &Grid) -> Self {
        let row_bytes = grid.columns().div_ceil(8);
        let mut walls = vec![0; grid.rows() * row_bytes];
        grid.cells().for_each(|cell| {
            let bit = u8::from(!grid.is_floor(cell)) << (cell.column % 8);
            walls[cell.row * row_bytes + cell.column / 8] |= bit;
        });
        let thin_walls = || {
            let sides = grid.cells().flat_map(|cell| grid.thin_walls_after(cell));
            sides.map(u8::from).collect()
        };
        Self {
            columns: grid.columns(),
            walls,
            thin_walls: grid.has_thin_walls().then(thin_walls),
            costs: None,
            start: None,
            marks: Vec::new(),
        }
    }
}
