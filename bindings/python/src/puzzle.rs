//! Puzzles, and their answers.

use std::sync::Arc;

use mazewise::ask::PuzzleReply;
use mazewise::draw::PuzzlePicture;
use mazewise::puzzle::{self, Difficulty, Kind, PuzzleError};
use mazewise::{GaveUp, Options, Path, report};
use pyo3::exceptions::{PyMemoryError, PyRuntimeError, PyTimeoutError};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;

use crate::fault::{self, Fault, Outcome, choice};
use crate::given::Given;
use crate::parts::{GivenParts, Pair, Parts, cell, pair};
use crate::picture::PictureFormat;
use crate::work::{self, Limits, advice};
use mazewise::read::Hints;

fn kind(name: &str) -> Outcome<Kind> {
    let kinds = [Kind::Fill, Kind::Loop, Kind::Zip, Kind::Numbrix];
    choice("kind", name, &kinds.map(|kind| (kind.name(), kind)))
}

#[derive(FromPyObject, IntoPyObject)]
#[pyo3(from_item_all)]
pub(crate) struct Clues {
    start: Option<Pair>,
    exit: Option<Pair>,
    numbers: Vec<(Pair, u64)>,
}

impl Clues {
    fn of(puzzle: &puzzle::Puzzle) -> Self {
        let numbers = puzzle.numbers().map(|(at, number)| (pair(at), number));
        Self {
            start: puzzle.start().map(pair),
            exit: puzzle.exit().map(pair),
            numbers: numbers.collect(),
        }
    }

    fn on(&self, parts: &GivenParts, kind: Kind) -> Outcome<puzzle::Puzzle> {
        let grid = parts.build()?.grid;
        let numbers = self.numbers.iter().map(|&(at, number)| (cell(at), number));
        Ok(match (kind, self.start) {
            (Kind::Zip, _) => puzzle::Puzzle::zip(grid, numbers),
            (Kind::Numbrix, _) => puzzle::Puzzle::numbrix(grid, numbers),
            (Kind::Loop, _) => puzzle::Puzzle::closed_loop(grid),
            (_, Some(start)) => puzzle::Puzzle::fill(grid, cell(start), self.exit.map(cell)),
            (_, None) => return Err(Fault::new("a fill needs start=(row, column)")),
        }?)
    }
}

#[derive(FromPyObject)]
enum PuzzleSource {
    File(PyBackedBytes),
    Parts(GivenParts, Clues),
}

#[pyclass(frozen, module = "mazewise._engine")]
pub(crate) struct Puzzle {
    puzzle: Arc<puzzle::Puzzle>,
    #[pyo3(get)]
    warnings: Vec<String>,
}

#[pymethods]
impl Puzzle {
    #[new]
    fn new(
        py: Python<'_>,
        kind: &str,
        source: PuzzleSource,
        hints: Given<Hints>,
        legend: String,
        name: String,
    ) -> PyResult<Self> {
        let kind = self::kind(kind)?;
        let (puzzle, warnings) = work::run(py, move |interruption| match source {
            PuzzleSource::Parts(parts, clues) => Ok((clues.on(&parts, kind)?, Vec::new())),
            PuzzleSource::File(bytes) => {
                let limits = interruption.as_only_limit();
                let parsed = puzzle::Puzzle::read_within(kind, &bytes[..], &hints.0, &limits)
                    .map_err(|fault| Fault::refusal(&name, &fault, &legend))?;
                let warnings = fault::warnings(&name, parsed.reading.warnings());
                Ok((parsed.puzzle, warnings))
            }
        })?;
        let puzzle = Arc::new(puzzle);
        Ok(Self { puzzle, warnings })
    }

    fn parts(&self) -> (Parts, Clues) {
        (Parts::of_grid(self.puzzle.grid()), Clues::of(&self.puzzle))
    }

    fn solve(&self, py: Python<'_>, limits: Limits) -> PyResult<PuzzleReport> {
        let puzzle = self.puzzle.clone();
        work::run(py, move |interruption| {
            let options = limits.options(interruption);
            let solved = Arc::new(Solved {
                reply: PuzzleReply::to(&puzzle, &options),
                puzzle,
                options,
            });
            let report = solved.report();
            Ok(PuzzleReport {
                json: crate::json(&report),
                words: report.to_string(),
                solved,
            })
        })
    }

    fn hints(&self, py: Python<'_>, count: usize, limits: Limits) -> PyResult<String> {
        let puzzle = self.puzzle.clone();
        work::run(py, move |interruption| {
            let options = &limits.options(interruption);
            Ok(crate::json(
                &PuzzleReply::to(&puzzle, options).hints(&puzzle, count, options, advice),
            ))
        })
    }

    /// The page, with the line through `cells` if there are any.
    fn draw(
        &self,
        py: Python<'_>,
        encoding: PictureFormat,
        cells: Vec<Pair>,
        caption: String,
    ) -> PyResult<Vec<u8>> {
        let puzzle = self.puzzle.clone();
        work::run(py, move |_| {
            let mut cells = cells.into_iter().map(cell);
            let line = cells.next().map(|start| Path::through(start, cells));
            let mut page = PuzzlePicture::new(&puzzle).caption(&caption);
            if let Some(line) = &line {
                page = page.solution(line);
            }
            encoding.of_puzzle(&page)
        })
    }
}

struct Solved {
    puzzle: Arc<puzzle::Puzzle>,
    reply: PuzzleReply,
    options: Options,
}

impl Solved {
    fn report(&self) -> report::PuzzleReport<'_> {
        self.reply.report(&self.puzzle, &self.options, advice)
    }
}

#[pyclass(frozen, module = "mazewise._engine")]
pub(crate) struct PuzzleReport {
    #[pyo3(get)]
    json: String,
    #[pyo3(get)]
    words: String,
    solved: Arc<Solved>,
}

#[pymethods]
impl PuzzleReport {
    fn draw(&self, py: Python<'_>, encoding: PictureFormat) -> PyResult<Vec<u8>> {
        let solved = self.solved.clone();
        work::run(py, move |_| {
            encoding.of_puzzle(&mazewise::ask::puzzle_picture(&solved.report()))
        })
    }
}

#[pyfunction]
pub(crate) fn generate_puzzle(
    py: Python<'_>,
    kind: &str,
    size: Pair,
    difficulty: Given<Option<Difficulty>>,
    seed: u64,
    limits: Limits,
) -> PyResult<(Parts, Clues)> {
    let kind = self::kind(kind)?;
    let (rows, columns) = size;
    let (made, options) = work::run(py, move |interruption| {
        let options = limits.options(interruption);
        let made = match difficulty.0 {
            Some(difficulty) => {
                puzzle::generate_rated(kind, difficulty, rows, columns, seed, &options)
            }
            None => puzzle::generate(kind, rows, columns, seed, &options),
        };
        Ok((made, options))
    })?;
    match made {
        Ok(made) => Ok((Parts::of_grid(made.puzzle.grid()), Clues::of(&made.puzzle))),
        Err(PuzzleError::GaveUp(cause)) => {
            let why = report::undecided(cause, &options, advice);
            let message = format!("no puzzle was made: {why}");
            Err(match cause {
                GaveUp::TimeLimit => PyTimeoutError::new_err(message),
                GaveUp::MemoryLimit => PyMemoryError::new_err(message),
                _ => PyRuntimeError::new_err(message),
            })
        }
        Err(error) => Err(Fault::from(error).into()),
    }
}
