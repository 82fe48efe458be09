//! Many queries on one grid.

use std::sync::Arc;

use mazewise::read::{Draft, array};
use mazewise::route::{self, Rules, Spreading};
use mazewise::{Answer, Cell, GaveUp, Options, Path};
use numpy::ndarray::{Array2, Array3};
use numpy::{IntoPyArray, PyArray1, PyArray2, PyArray3, PyReadonlyArray1};
use pyo3::exceptions::{PyRuntimeError, PyTypeError};
use pyo3::prelude::*;

use crate::fault::{Fault, Outcome};
use crate::given::Given;
use crate::maze::Maze;
use crate::parts::{GivenParts, Pair, cell};
use crate::work;

/// Up to this size, a path or a field is found too soon to need Ctrl-C, or to repay starting a thread for it.
const MOST_CELLS_WITHOUT_THREAD: usize = 2048 * 2048;
const A_VALUE_A_CELL: &str = "the library gives a value for each cell";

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
        queries: PyReadonlyArray1<'py, usize>,
    ) -> PyResult<Bound<'py, PyArray1<f64>>> {
        let (queries, _) = queries.as_slice()?.as_chunks();
        let ends = |&[a, b, c, d]: &[usize; 4]| (Cell::new(a, b), Cell::new(c, d));
        let pairs: Vec<_> = queries.iter().map(ends).collect();
        let router = self.0.clone();
        let costs = work::run(py, move |interruption| {
            Ok(router.costs(&pairs, &interruption.as_only_limit()))
        })?;
        Ok(PyArray1::from_vec(py, costs.map_err(failure)?))
    }

    fn field<'py>(
        &self,
        py: Python<'py>,
        cells: Vec<Pair>,
        toward: bool,
        within: f64,
    ) -> PyResult<Bound<'py, PyArray2<f64>>> {
        let spreading = Spreading::default().toward(toward).within(within);
        let costs = self.spread(py, cells, move |router, cells, options| {
            Ok(router
                .field(cells, spreading, options)
                .map(|field| field.into_vec()))
        })?;
        let costs = Array2::from_shape_vec(self.shape(), costs.map_err(failure)?);
        Ok(costs.expect(A_VALUE_A_CELL).into_pyarray(py))
    }

    fn flow<'py>(
        &self,
        py: Python<'py>,
        cells: Vec<Pair>,
    ) -> PyResult<Bound<'py, PyArray3<isize>>> {
        let steps = self.spread(py, cells, |router, cells, options| {
            let step = |(at, next): (Cell, &Cell)| {
                [
                    next.row.wrapping_sub(at.row),
                    next.column.wrapping_sub(at.column),
                ]
                .map(|shift| shift as isize)
            };
            let steps = |flow: Vec<Cell>| router.grid().cells().zip(&flow).flat_map(step).collect();
            Ok(router.flow(cells, options)?.map(steps))
        })?;
        let steps = match steps {
            Answer::Found(steps) => steps,
            Answer::Unknown { cause, .. } => return Err(failure(cause)),
            Answer::Impossible(_) => return Err(failure(GaveUp::Defect)),
        };
        let (rows, columns) = self.shape();
        let steps = Array3::from_shape_vec((rows, columns, 2), steps);
        Ok(steps.expect(A_VALUE_A_CELL).into_pyarray(py))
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

    fn spread<T: Send + 'static>(
        &self,
        py: Python<'_>,
        cells: Vec<Pair>,
        search: impl FnOnce(&route::Router, &[Cell], &Options) -> Outcome<T> + Send + 'static,
    ) -> PyResult<T> {
        let router = self.0.clone();
        let search = move |interruption: &work::Interruption| {
            let cells: Vec<Cell> = cells.into_iter().map(cell).collect();
            for &cell in &cells {
                array::check_inside(router.grid(), "cell", cell)?;
            }
            search(&router, &cells, &interruption.as_only_limit())
        };
        let (rows, columns) = self.shape();
        if rows * columns <= MOST_CELLS_WITHOUT_THREAD {
            work::run_briefly(py, search)
        } else {
            work::run(py, search)
        }
    }

    fn check_ends(&self, start: Cell, end: Cell) -> Outcome<()> {
        array::check_inside(self.0.grid(), "start", start)?;
        Ok(array::check_inside(self.0.grid(), "end", end)?)
    }
}

fn failure(cause: GaveUp) -> PyErr {
    PyRuntimeError::new_err(cause.to_string())
}

fn cells_of(path: &Path) -> Array2<isize> {
    let row = |cell: Cell| [cell.row as isize, cell.column as isize];
    let mut rows = Vec::with_capacity(path.moves().len() + 1);
    rows.extend(path.cells().map(row));
    rows.into()
}
