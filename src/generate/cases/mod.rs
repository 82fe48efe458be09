//! Contest cases that aim at where solutions go wrong.
//!
//! A case is built up in stages, each of which does what its problem's legend allows: walls, places,
//! obstacles, costs, and last the number in its header.

mod costs;
mod limits;
mod obstacles;
mod places;

use super::walls::{Kind, lay_out};
use crate::judge::Judgement;
use crate::random::Random;
use crate::read::contest::alphabet::CellKind;
use crate::read::contest::parts::CaseParts;
use crate::read::contest::{Case, Problem, Statement};
use crate::{Cell, Grid, MazeError, Options};

/// The tries at a case take time in proportion to this, whatever its size.
const CELLS_TRIED: usize = 50_000;
const LEAST_TRIES: usize = 60;

/// A case of `problem` with this many rows and columns. It keeps the contest's guarantees, and its
/// bounds if the size does. About half of the exact-time cases are YES.
///
/// ```
/// use mazewise::{generate, read::contest::Problem};
///
/// let case = generate::case(Problem::Exact, 4, 6, 1)?;
/// assert!(Problem::Exact.file(&[case]).starts_with("4 6 "));
/// # Ok::<(), mazewise::MazeError>(())
/// ```
///
/// # Errors
///
/// As [`case_of`].
pub fn case(problem: Problem, rows: usize, columns: usize, seed: u64) -> Result<Case, MazeError> {
    case_of(problem.statement(), rows, columns, seed)
}

/// As [`case`], for any problem.
///
/// # Errors
///
/// If the size is not one that a [`Grid`] can have, is not square where it must be, or leaves no room
/// for what the problem needs.
pub fn case_of(
    statement: &Statement,
    rows: usize,
    columns: usize,
    seed: u64,
) -> Result<Case, MazeError> {
    Grid::check_size(rows as u64, columns as u64)?;
    if statement.layout.is_square() && rows != columns {
        return Err(MazeError::NotSquare { rows, columns });
    }
    let random = &mut Random::new(seed);
    let wants_way = statement.bounds.always_found || limits::wants_way(statement, random);
    for _ in 0..LEAST_TRIES.max(CELLS_TRIED / (rows * columns + 16)) {
        let plan = floor_plan(rows, columns, random)?;
        let case = CaseSketch::case(statement, &plan, wants_way, random);
        let has_way = |case: &Case| {
            Judgement::of(statement, case, &Options::default()).is_ok_and(|it| it.is_found())
        };
        if let Some(case) = case.filter(|case| !statement.bounds.always_found || has_way(case)) {
            return Ok(case);
        }
    }
    Err(MazeError::NoCase { rows, columns })
}

/// A case in the making.
struct CaseSketch<'a> {
    statement: &'a Statement,
    random: &'a mut Random,
    wants_way: bool,
    parts: CaseParts,
    /// The floor that the start reaches, and that nothing stands on yet.
    free: Grid,
}

impl<'a> CaseSketch<'a> {
    /// `None` if `plan` leaves no room.
    fn case(
        statement: &'a Statement,
        plan: &Grid,
        wants_way: bool,
        random: &'a mut Random,
    ) -> Option<Case> {
        let has_walls = statement.layout.alphabet.has(CellKind::Wall);
        let grid = match has_walls {
            true => plan.clone(),
            false => Grid::from_fn(plan.rows(), plan.columns(), |_| true).ok()?,
        };
        let mut sketch = Self {
            statement,
            random,
            wants_way,
            free: grid.clone(),
            parts: CaseParts {
                grid,
                start: Cell::new(0, 0),
                marks: Vec::new(),
                costs: None,
                limit: None,
            },
        };
        sketch.place_ends_and_stops()?;
        sketch.add_obstacles()?;
        sketch.add_costs()?;
        sketch.add_limit()?;
        sketch.parts.into_case(&statement.layout)
    }

    fn has_walls(&self) -> bool {
        self.statement.layout.alphabet.has(CellKind::Wall)
    }

    /// Makes `cell` a wall, unless something stands on it.
    fn wall_up(&mut self, cell: Cell) {
        if self.has_walls() && self.parts.places().all(|place| place != cell) {
            self.parts.grid.set_floor(cell, false);
            self.free.set_floor(cell, false);
        }
    }
}

/// One corridor that winds through the whole grid.
fn serpentine(rows: usize, columns: usize, random: &mut Random) -> Result<Grid, MazeError> {
    let is_upright = random.one_in(2);
    Grid::from_fn(rows, columns, |cell| {
        let (line, along, length) = if is_upright {
            (cell.column, cell.row, rows)
        } else {
            (cell.row, cell.column, columns)
        };
        line % 2 == 0 || along == if line % 4 == 1 { length - 1 } else { 0 }
    })
}

fn floor_plan(rows: usize, columns: usize, random: &mut Random) -> Result<Grid, MazeError> {
    let kind = match random.below(12) {
        0 => return serpentine(rows, columns, random),
        1 | 2 => random.pick(&[Kind::Perfect, Kind::Loops, Kind::Rooms]),
        _ => Kind::RandomWalls(random.pick(&[0, 0, 8, 12, 16, 20, 25, 30, 35])),
    };
    Ok(lay_out(kind, rows, columns, random))
}
