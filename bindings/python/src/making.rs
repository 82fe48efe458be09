//! Generated mazes, one or many.

use mazewise::generate::{Ends, Kind, Recipe};
use mazewise::read::Draft;
use mazewise::route::{Holding, Router, Rules, Spreading};
use mazewise::{Cell, GaveUp, Maze, Options, route};
use numpy::{IntoPyArray, PyArray1};
use pyo3::prelude::*;

use crate::fault::{Fault, Outcome, choice};
use crate::parts::{Pair, Parts};
use crate::work;

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub(crate) struct GivenRecipe {
    kind: String,
    size: Pair,
    wall_percent: u8,
    keys: usize,
    ends: String,
    min_steps: u64,
    thin: bool,
}

impl GivenRecipe {
    fn checked(&self) -> Outcome<Recipe> {
        let kinds = [
            ("loops", Kind::Loops),
            ("perfect", Kind::Perfect),
            ("random", Kind::RandomWalls(self.wall_percent)),
            ("rooms", Kind::Rooms),
            ("uniform", Kind::Uniform),
        ];
        let ends = [
            ("corners", Ends::Corners),
            ("random", Ends::Random),
            ("farthest", Ends::Farthest),
        ];
        let recipe = Recipe::new(
            choice("kind", &self.kind, &kinds)?,
            self.size.0,
            self.size.1,
        );
        let recipe = recipe
            .ends(choice("ends", &self.ends, &ends)?)
            .keys(self.keys);
        Ok(recipe.min_steps(self.min_steps).thin(self.thin))
    }
}

#[pyfunction]
pub(crate) fn generate_maze(py: Python<'_>, recipe: GivenRecipe, seed: u64) -> PyResult<Parts> {
    work::run(py, move |_| {
        Parts::of(&Draft::from(&recipe.checked()?.maze(seed)?))
    })
}

/// The arrays of a batch, flat, with one maze after another.
#[derive(Default)]
struct FlatBatch {
    walls: Vec<bool>,
    thin_walls: Vec<bool>,
    steps: Vec<i32>,
    /// The row and the column of each cell of each path.
    paths: Vec<i32>,
    fields: Vec<f32>,
}

impl FlatBatch {
    fn add(
        &mut self,
        maze: &Maze,
        is_thin: bool,
        with_field: bool,
        options: &Options,
    ) -> Outcome<()> {
        let grid = maze.grid();
        self.walls
            .extend(grid.cells().map(|cell| !grid.is_floor(cell)));
        if is_thin {
            self.thin_walls
                .extend(grid.cells().flat_map(|cell| grid.thin_walls_after(cell)));
        }
        let path = route::shortest(maze, Rules::default(), options)?.found();
        let path = path.ok_or_else(|| Fault::new(GaveUp::Cancelled))?;
        self.steps.push(path.steps() as i32);
        self.paths.extend(
            path.cells()
                .flat_map(|cell: Cell| [cell.row as i32, cell.column as i32]),
        );
        if with_field {
            let router =
                Router::with_rules(grid.clone(), None, [], Rules::default(), Some(Holding::ALL))?;
            let field = router
                .field(&[path.end()], Spreading::default(), options)
                .map_err(Fault::new)?;
            self.fields
                .extend(field.into_vec().into_iter().map(|steps| steps as f32));
        }
        Ok(())
    }
}

type Flat<'py, T> = Bound<'py, PyArray1<T>>;
type FlatArrays<'py> = (
    Flat<'py, bool>,
    Flat<'py, bool>,
    Flat<'py, i32>,
    Flat<'py, i32>,
    Flat<'py, f32>,
);

#[pyfunction]
pub(crate) fn generate_batch(
    py: Python<'_>,
    recipe: GivenRecipe,
    count: usize,
    with_fields: bool,
    seed: u64,
) -> PyResult<FlatArrays<'_>> {
    let batch = work::run(py, move |interruption| {
        let (mut batch, options) = (FlatBatch::default(), interruption.as_only_limit());
        let mazes = recipe.checked()?.mazes(seed).take(count);
        for maze in mazes.take_while(|_| !interruption.has_come()) {
            batch.add(&maze?, recipe.thin, with_fields, &options)?;
        }
        Ok(batch)
    })?;
    Ok((
        batch.walls.into_pyarray(py),
        batch.thin_walls.into_pyarray(py),
        batch.steps.into_pyarray(py),
        batch.paths.into_pyarray(py),
        batch.fields.into_pyarray(py),
    ))
}
