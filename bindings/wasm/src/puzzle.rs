//! Puzzles, as the page holds them, and their answers.

use mazewise::puzzle::{self, PuzzleError};
use mazewise::report::{self, Status};
use serde::{Deserialize, Serialize};

use crate::cell::{Cell, cells};
use crate::contents::Contents;
use crate::fault::{Fault, Outcome};
use crate::grid::Grid;
use crate::source::FileWithHints;
use crate::{Request, host, json};

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Kind {
    Fill,
    Loop,
    Zip,
    Numbrix,
}

#[derive(Serialize)]
pub(crate) struct Puzzle {
    #[serde(flatten)]
    grid: Grid,
    #[serde(flatten)]
    clues: Clues,
}

#[derive(Serialize, Deserialize)]
struct Clues {
    kind: Kind,
    start: Option<Cell>,
    exit: Option<Cell>,
    numbers: Vec<Clue>,
}

#[derive(Serialize, Deserialize)]
struct Clue {
    cell: Cell,
    number: u64,
}

impl From<Kind> for puzzle::Kind {
    fn from(kind: Kind) -> Self {
        match kind {
            Kind::Fill => Self::Fill,
            Kind::Loop => Self::Loop,
            Kind::Zip => Self::Zip,
            Kind::Numbrix => Self::Numbrix,
        }
    }
}

impl Puzzle {
    fn of(kind: Kind, puzzle: &puzzle::Puzzle) -> Outcome<Self> {
        let end =
            |cell: Option<mazewise::Cell>| cell.filter(|_| kind == Kind::Fill).map(Cell::from);
        let numbers = puzzle.numbers().map(|(cell, number)| Clue {
            cell: cell.into(),
            number,
        });
        Ok(Self {
            grid: Grid::of(puzzle.grid())?,
            clues: Clues {
                kind,
                start: end(puzzle.start()),
                exit: end(puzzle.exit()),
                numbers: numbers.collect(),
            },
        })
    }
}

/// The field `puzzle` of `request`.
pub(crate) fn given_in(request: &Request) -> Outcome<puzzle::Puzzle> {
    let given = request.field("puzzle");
    let grid = given.parse::<Grid>()?.build()?;
    let clues: Clues = given.parse()?;
    let numbers = clues
        .numbers
        .iter()
        .map(|clue| (clue.cell.into(), clue.number));
    Ok(match clues.kind {
        Kind::Fill => {
            let start = clues
                .start
                .ok_or_else(|| Fault::new("a fill needs a start"))?;
            puzzle::Puzzle::fill(grid, start.into(), clues.exit.map(Into::into))
        }
        Kind::Loop => puzzle::Puzzle::closed_loop(grid),
        Kind::Zip => puzzle::Puzzle::zip(grid, numbers),
        Kind::Numbrix => puzzle::Puzzle::numbrix(grid, numbers),
    }?)
}

#[derive(Serialize)]
pub(crate) struct PuzzleReading {
    puzzle: Puzzle,
    description: String,
    contents: Contents,
    warnings: Vec<Fault>,
}

pub(crate) fn read(request: &Request) -> Outcome<PuzzleReading> {
    let kind: Kind = request.field("kind").parse()?;
    let source = FileWithHints::given_in(request)?;
    let parsed = puzzle::Puzzle::read(kind.into(), &source.bytes[..], &source.hints)?;
    Ok(PuzzleReading {
        puzzle: Puzzle::of(kind, &parsed.puzzle)?,
        description: report::describe(&parsed.reading),
        contents: parsed.reading.contents().into(),
        warnings: Fault::all(parsed.reading.warnings()),
    })
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct PuzzleAnswer {
    status: Status,
    json: String,
    verdict: String,
    unique: Option<bool>,
    solution: Vec<Cell>,
    second: Vec<Cell>,
    differs: Vec<Cell>,
    at_fault: Vec<Cell>,
}

pub(crate) fn solve(request: &Request) -> Outcome<PuzzleAnswer> {
    let puzzle = given_in(request)?;
    let options = host::options(request)?;
    let reply = mazewise::ask::PuzzleReply::to(&puzzle, &options);
    let report = reply.report(&puzzle, &options, host::advice);
    let line = |path: Option<&mazewise::Path>| path.map_or(Vec::new(), |path| cells(path.cells()));
    let (second, differs) = report.second().unzip();
    Ok(PuzzleAnswer {
        status: report.status(),
        json: json(&report),
        verdict: report.verdict(),
        unique: report.is_unique(),
        solution: line(report.solution()),
        second: line(second),
        differs: cells(differs.unwrap_or_default()),
        at_fault: cells(report.cells_at_fault()),
    })
}

#[derive(Deserialize)]
struct PuzzleRecipe {
    kind: Kind,
    rows: usize,
    columns: usize,
    difficulty: Option<puzzle::Difficulty>,
    seed: u64,
}

pub(crate) fn generate(request: &Request) -> Outcome<Puzzle> {
    let PuzzleRecipe {
        kind,
        rows,
        columns,
        difficulty,
        seed,
    } = request.parse()?;
    host::check_cells(rows, columns)?;
    let options = host::options(request)?;
    let made = match difficulty {
        Some(level) => puzzle::generate_rated(kind.into(), level, rows, columns, seed, &options),
        None => puzzle::generate(kind.into(), rows, columns, seed, &options),
    };
    match made {
        Err(PuzzleError::GaveUp(cause)) => {
            let why = report::undecided(cause, &options, host::advice);
            Err(Fault::new(format!("no puzzle was made: {why}")))
        }
        made => Puzzle::of(kind, &made?.puzzle),
    }
}
