//! Many queries on one grid. Cells go in and out as their rows and columns in turn.

use std::time::Duration;

use js_sys::{Float64Array, Int32Array, Uint32Array};
use mazewise::route::{self, Rules, Spreading};
use mazewise::{Answer, Cell, GaveUp, MazeError, Options};
use wasm_bindgen::prelude::{JsValue, wasm_bindgen};

use crate::given::{BadData, Request, from_zero};
use crate::maze;

/// The package frees it when others need the room, and asks it only about cells inside the grid.
#[wasm_bindgen]
pub struct RouterHandle(route::Router);

#[wasm_bindgen]
impl RouterHandle {
    #[wasm_bindgen(constructor)]
    pub fn new(
        maze: JsValue,
        rules: JsValue,
        holding: Option<String>,
        memory_limit: f64,
    ) -> Result<Self, JsValue> {
        from_zero(|| {
            let rules: Rules = Request(rules).parse()?;
            if rules.set_a_task() {
                return Err(BadData("a router takes only the rules of movement".into()));
            }
            let holding = holding.as_deref().map(str::parse).transpose();
            let holding = holding.map_err(|error| BadData(format!("{error}")))?;
            let draft = maze::draft(&Request(maze))?;
            match route::Router::with_rules(draft.grid, draft.costs, draft.marks, rules, holding) {
                Ok(router) => Ok(Self(router.memory_limit(memory_limit as u64))),
                Err(error @ MazeError::KeysUnstated { .. }) => Err(BadData(format!(
                    r#"{error}; give holding: "ab", "all" or "none""#
                ))),
                Err(error) => Err(error.into()),
            }
        })
    }

    /// It is empty if there is no way.
    pub fn path(&self, row: usize, column: usize, to_row: usize, to_column: usize) -> Uint32Array {
        let mut numbers = Vec::new();
        let [from, to] = [Cell::new(row, column), Cell::new(to_row, to_column)];
        if let Some(path) = self.0.path(from, to) {
            numbers.reserve(path.moves().len() + 1);
            numbers.extend(path.cells().map(|at| [at.row as u32, at.column as u32]));
        }
        numbers.as_flattened().into()
    }

    pub fn distance(&self, row: usize, column: usize, to_row: usize, to_column: usize) -> f64 {
        let [from, to] = [Cell::new(row, column), Cell::new(to_row, to_column)];
        self.0.cost(from, to).unwrap_or(f64::INFINITY)
    }

    pub fn distances(&self, ends: &[usize]) -> Result<Float64Array, JsValue> {
        from_zero(|| {
            let ends = cells_of(ends);
            let pairs: Vec<_> = ends.chunks_exact(2).map(|two| (two[0], two[1])).collect();
            let costs = self.0.costs(&pairs, &no_limits());
            Ok(costs.map_err(failure)?[..].into())
        })
    }

    pub fn field(
        &self,
        cells: &[usize],
        toward: bool,
        within: f64,
    ) -> Result<Float64Array, JsValue> {
        from_zero(|| {
            let (cells, options) = (cells_of(cells), no_limits());
            let spreading = Spreading::default().toward(toward).within(within);
            let field = self.0.field(&cells, spreading, &options);
            Ok(field.map_err(failure)?.into_vec()[..].into())
        })
    }

    pub fn flow(&self, cells: &[usize]) -> Result<Int32Array, JsValue> {
        from_zero(|| {
            let flow = match self.0.flow(&cells_of(cells), &no_limits())? {
                Answer::Found(flow) => flow,
                Answer::Unknown { cause, .. } => return Err(failure(cause)),
                Answer::Impossible(_) => return Err(failure(GaveUp::Defect)),
            };
            let step = |(at, next): (Cell, Cell)| {
                [
                    next.row as i32 - at.row as i32,
                    next.column as i32 - at.column as i32,
                ]
            };
            let steps: Vec<_> = self.0.grid().cells().zip(flow).map(step).collect();
            Ok(steps.as_flattened().into())
        })
    }
}

fn cells_of(numbers: &[usize]) -> Vec<Cell> {
    let cell = |&[row, column]: &[usize; 2]| Cell::new(row, column);
    numbers.as_chunks().0.iter().map(cell).collect()
}

fn failure(cause: GaveUp) -> BadData {
    BadData(cause.to_string())
}

fn no_limits() -> Options {
    Options::default()
        .time_limit(Duration::MAX)
        .memory_limit(u64::MAX)
}
