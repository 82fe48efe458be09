//! Many queries on one grid.

use std::sync::Arc;
use std::time::Duration;

use mazewise::read::{Draft, array};
use mazewise::route::{Navigator, SharedNavigator};
use mazewise::{Cell, Options, Walk};
use numpy::ndarray::Array2;
use numpy::{IntoPyArray, PyArray1, PyArray2};
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;

use crate::fault::{Fault, Outcome};
use crate::maze::Maze;
use crate::parts::{GivenParts, Pair, cell};
use crate::question::Rules;
use crate::work;

/// Up to this size, a path is found too soon to need Ctrl-C, or to repay starting a thread for it.
const MOST_CELLS_WITHOUT_THREAD: usize = 2048 * 2048;
/// Four little-endian numbers of 32 bits.
const QUERY_BYTES: usize = 16;

#[derive(FromPyObject)]
enum Source<'py> {
    Maze(Bound<'py, Maze>),
    Parts(GivenParts),
}

#[pyclass(frozen, module = "mazewise._engine")]
pub(crate) struct Router {
    shared: Arc<SharedNavigator>,
    /// The limits on preparing.
    options: Options,
}

#[pymethods]
impl Router {
    #[new]
    fn new(
        py: Python<'_>,
        source: Source<'_>,
        rules: Rules,
        memory_limit: u64,
        holding: Option<&str>,
    ) -> Outcome<Self> {
        let holding = holding.map(str::parse).transpose().map_err(Fault::new)?;
        let rules = rules.build()?;
        let draft: Draft = match source {
            Source::Maze(maze) => maze.get().draft(),
            Source::Parts(parts) => py.detach(|| parts.build())?,
        };
        let navigator =
            py.detach(|| Navigator::holding(draft.grid, draft.costs, draft.marks, rules, holding))?;
        Ok(Self {
            shared: Arc::new(SharedNavigator::new(navigator)),
            options: Options::default()
                .time_limit(Duration::MAX)
                .memory_limit(memory_limit),
        })
    }

    fn shape(&self) -> Pair {
        let grid = self.shared.grid();
        (grid.rows(), grid.columns())
    }

    fn floor_count(&self) -> u64 {
        self.shared.grid().floor_count()
    }

    fn path<'py>(
        &self,
        py: Python<'py>,
        start: Pair,
        end: Pair,
    ) -> PyResult<Option<Bound<'py, PyArray2<isize>>>> {
        let walk = self.ask(py, start, end, Navigator::walk)?;
        let walk = walk.map_err(|defect| PyRuntimeError::new_err(defect.to_string()))?;
        Ok(walk.map(|walk| cells_of(&walk).into_pyarray(py)))
    }

    fn distance(&self, py: Python<'_>, start: Pair, end: Pair) -> PyResult<f64> {
        let cost = self.ask(py, start, end, Navigator::cost)?;
        Ok(cost.unwrap_or(f64::INFINITY))
    }

    /// Python has checked that every cell is inside the grid.
    fn distances<'py>(
        &self,
        py: Python<'py>,
        queries: PyBackedBytes,
    ) -> PyResult<Bound<'py, PyArray1<f64>>> {
        let shared = self.shared.clone();
        let options = self.options.clone();
        let costs = work::run(py, move |interruption| {
            let (queries, _) = queries.as_chunks::<QUERY_BYTES>();
            let pairs: Vec<_> = queries.iter().map(ends_of).collect();
            Ok(shared.costs(&pairs, &interruption.cancels(options)))
        })?;
        let costs = costs.map_err(|cause| PyRuntimeError::new_err(cause.to_string()))?;
        Ok(PyArray1::from_vec(py, costs))
    }
}

impl Router {
    fn ask<T: Send + 'static>(
        &self,
        py: Python<'_>,
        start: Pair,
        end: Pair,
        query: fn(&mut Navigator, Cell, Cell) -> T,
    ) -> PyResult<T> {
        let [start, end] = [start, end].map(cell);
        self.check_ends(start, end)?;
        let query = move |navigator: &mut Navigator| query(navigator, start, end);
        let (rows, columns) = self.shape();
        if rows * columns <= MOST_CELLS_WITHOUT_THREAD {
            return Ok(py.detach(|| self.shared.lend(1, &self.options, query)));
        }
        let shared = self.shared.clone();
        let options = self.options.clone();
        work::run(py, move |interruption| {
            Ok(shared.lend(1, &interruption.cancels(options), query))
        })
    }

    fn check_ends(&self, start: Cell, end: Cell) -> Outcome<()> {
        array::check_inside(self.shared.grid(), "start", start)?;
        Ok(array::check_inside(self.shared.grid(), "end", end)?)
    }
}

fn ends_of(query: &[u8; QUERY_BYTES]) -> (Cell, Cell) {
    let (numbers, _) = query.as_chunks();
    let number = |index: usize| u32::from_le_bytes(numbers[index]) as usize;
    [0, 2]
        .map(|row| Cell::new(number(row), number(row + 1)))
        .into()
}

fn cells_of(walk: &Walk) -> Array2<isize> {
    let row = |cell: &Cell| [cell.row as isize, cell.column as isize];
    walk.cells().iter().map(row).collect::<Vec<_>>().into()
}
