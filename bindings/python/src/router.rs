//! Many queries on one grid.

use std::sync::Arc;

use mazewise::read::{Draft, array};
use mazewise::route::{self, Rules};
use mazewise::{Cell, Path};
use numpy::ndarray::Array2;
use numpy::{IntoPyArray, PyArray1, PyArray2};
use pyo3::exceptions::{PyRuntimeError, PyTypeError};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;

use crate::fault::{Fault, Outcome};
use crate::given::Given;
use crate::maze::Maze;
use crate::parts::{GivenParts, Pair, cell};
use crate::work;

/// Up to this size, a path is found too soon to need Ctrl-C, or to repay starting a thread for it.
const MOST_CELLS_WITHOUT_THREAD: usize = 2048 * 2048;
/// Four little-endian numbers of 32 bits.
const QUERY_BYTES: usize = 16;

#[derive(FromPyObject)]
enum RouterSource<'py> {
    Maze(Bound<'py, Maze>),
    Parts(GivenParts),
}

#[pyclass(frozen, module = "mazewise._engine")]
pub(crate) struct Router(Arc<route::Router>);

#[pymethods]
impl Router {
    #[new]
    fn new(
        py: Python<'_>,
        source: RouterSource<'_>,
        rules: Given<Rules>,
        memory_limit: u64,
        holding: Option<&str>,
    ) -> PyResult<Self> {
        let holding = holding.map(str::parse).transpose().map_err(Fault::new)?;
        let Given(rules) = rules;
        if rules.set_a_task() {
            return Err(PyTypeError::new_err(
                "a router takes only the rules of movement",
            ));
        }
        let draft: Draft = match source {
            RouterSource::Maze(maze) => maze.get().draft(),
            RouterSource::Parts(parts) => py.detach(|| parts.build())?,
        };
        let Draft {
            grid, costs, marks, ..
        } = draft;
        let router = py.detach(|| route::Router::with_rules(grid, costs, marks, rules, holding));
        let router = router.map_err(Fault::from)?.memory_limit(memory_limit);
        Ok(Self(Arc::new(router)))
    }

    fn shape(&self) -> Pair {
        let grid = self.0.grid();
        (grid.rows(), grid.columns())
    }

    fn floor_count(&self) -> u64 {
        self.0.grid().floor_count()
    }

    fn path<'py>(
        &self,
        py: Python<'py>,
        start: Pair,
        end: Pair,
    ) -> PyResult<Option<Bound<'py, PyArray2<isize>>>> {
        let path = self.ask(py, start, end, route::Router::path)?;
        Ok(path.map(|path| cells_of(&path).into_pyarray(py)))
    }

    fn distance(&self, py: Python<'_>, start: Pair, end: Pair) -> PyResult<f64> {
        let cost = self.ask(py, start, end, route::Router::cost)?;
        Ok(cost.unwrap_or(f64::INFINITY))
    }

    /// Python has checked that every cell is inside the grid.
    fn distances<'py>(
        &self,
        py: Python<'py>,
        queries: PyBackedBytes,
    ) -> PyResult<Bound<'py, PyArray1<f64>>> {
        let router = self.0.clone();
        let costs = work::run(py, move |interruption| {
            let (queries, _) = queries.as_chunks::<QUERY_BYTES>();
            let pairs: Vec<_> = queries.iter().map(ends_of).collect();
            Ok(router.costs(&pairs, &interruption.as_only_limit()))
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
        query: fn(&route::Router, Cell, Cell) -> T,
    ) -> PyResult<T> {
        let [start, end] = [start, end].map(cell);
        self.check_ends(start, end)?;
        let (rows, columns) = self.shape();
        if rows * columns <= MOST_CELLS_WITHOUT_THREAD {
            return Ok(py.detach(|| query(&self.0, start, end)));
        }
        let router = self.0.clone();
        work::run(py, move |_| Ok(query(&router, start, end)))
    }

    fn check_ends(&self, start: Cell, end: Cell) -> Outcome<()> {
        array::check_inside(self.0.grid(), "start", start)?;
        Ok(array::check_inside(self.0.grid(), "end", end)?)
    }
}

fn ends_of(query: &[u8; QUERY_BYTES]) -> (Cell, Cell) {
    let (numbers, _) = query.as_chunks();
    let number = |index: usize| u32::from_le_bytes(numbers[index]) as usize;
    [0, 2]
        .map(|row| Cell::new(number(row), number(row + 1)))
        .into()
}

fn cells_of(path: &Path) -> Array2<isize> {
    let row = |cell: Cell| [cell.row as isize, cell.column as isize];
    let mut rows = Vec::with_capacity(path.moves().len() + 1);
    rows.extend(path.cells().map(row));
    rows.into()
}
