//! Puzzles as plain data, and their answers.

use mazewise::puzzle::{self, PuzzleError};
use mazewise::report::{self, Status};
use serde::{Deserialize, Serialize};
use tsify::Tsify;

use super::contents::Contents;
use super::fault::{Fault, Outcome};
use super::host;
use super::json;
use super::source::FileWithHints;
use crate::given::Request;
use crate::grid::GridData;
use mazewise::Cell;

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "lowercase")]
enum PuzzleKind {
    Fill,
    Loop,
    Zip,
    Numbrix,
}

#[derive(Serialize, Tsify)]
pub(super) struct PuzzleData {
    #[serde(flatten)]
    grid: GridData,
    #[serde(flatten)]
    clues: Clues,
}

#[derive(Serialize, Deserialize, Tsify)]
#[tsify(missing_as_null)]
struct Clues {
    kind: PuzzleKind,
    /// Only a fill has a start or an exit.
    start: Option<Cell>,
    exit: Option<Cell>,
    /// Only a Zip or a Numbrix has these.
    numbers: Vec<Clue>,
}

#[derive(Serialize, Deserialize, Tsify)]
struct Clue {
    cell: Cell,
    number: u64,
}

impl From<PuzzleKind> for puzzle::Kind {
    fn from(kind: PuzzleKind) -> Self {
        match kind {
            PuzzleKind::Fill => Self::Fill,
            PuzzleKind::Loop => Self::Loop,
            PuzzleKind::Zip => Self::Zip,
            PuzzleKind::Numbrix => Self::Numbrix,
        }
    }
}

impl PuzzleData {
    fn of(kind: PuzzleKind, puzzle: &puzzle::Puzzle) -> Outcome<Self> {
        host::check_cells(puzzle.grid().rows(), puzzle.grid().columns())?;
        let end = |cell: Option<Cell>| cell.filter(|_| kind == PuzzleKind::Fill);
        let numbers = puzzle.numbers().map(|(cell, number)| Clue { cell, number });
        Ok(Self {
            grid: GridData::of(puzzle.grid()),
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
pub(super) fn given_in(request: &Request) -> Outcome<puzzle::Puzzle> {
    let given = request.field("puzzle");
    let grid = given.parse::<GridData>()?.build()?;
    let clues: Clues = given.parse()?;
    let numbers = clues.numbers.iter().map(|clue| (clue.cell, clue.number));
    Ok(match clues.kind {
        PuzzleKind::Fill => {
            let start = clues
                .start
                .ok_or_else(|| Fault::new("a fill needs a start"))?;
            puzzle::Puzzle::fill(grid, start, clues.exit)
        }
        PuzzleKind::Loop => puzzle::Puzzle::closed_loop(grid),
        PuzzleKind::Zip => puzzle::Puzzle::zip(grid, numbers),
        PuzzleKind::Numbrix => puzzle::Puzzle::numbrix(grid, numbers),
    }?)
}

#[derive(Serialize, Tsify)]
pub(super) struct PuzzleReading {
    puzzle: PuzzleData,
    description: String,
    contents: Contents,
    warnings: Vec<Fault>,
}

pub(super) fn read(request: &Request) -> Outcome<PuzzleReading> {
    let kind: PuzzleKind = request.field("kind").parse()?;
    let source = FileWithHints::given_in(request)?;
    let parsed = puzzle::Puzzle::read(kind.into(), &source.bytes[..], &source.hints)?;
    Ok(PuzzleReading {
        puzzle: PuzzleData::of(kind, &parsed.puzzle)?,
        description: report::describe(&parsed.reading),
        contents: parsed.reading.contents().into(),
        warnings: Fault::all(parsed.reading.warnings()),
    })
}

#[derive(Serialize, Tsify)]
#[tsify(missing_as_null)]
#[serde(rename_all = "camelCase")]
pub(super) struct SolutionData {
    status: Status,
    json: String,
    words: String,
    /// One line: that it is unique, how a second solution differs, or why there is none.
    verdict: String,
    /// `null` if there is no solution, or if the search for a second gave up.
    unique: Option<bool>,
    /// Every cell in order, or none. A loop ends on its first cell.
    solution: Vec<Cell>,
    second: Vec<Cell>,
    /// Where the two differ.
    differs: Vec<Cell>,
    /// The cells that the reason for a "none" names.
    at_fault: Vec<Cell>,
}

pub(super) fn solve(request: &Request) -> Outcome<SolutionData> {
    let puzzle = given_in(request)?;
    let options = host::options(request)?;
    let reply = mazewise::ask::PuzzleReply::to(&puzzle, &options);
    let report = reply.report(&puzzle, &options, host::advice);
    let line =
        |path: Option<&mazewise::Path>| path.map_or(Vec::new(), |path| path.cells().collect());
    let (second, differs) = report.second().unzip();
    Ok(SolutionData {
        status: report.status(),
        json: json(&report),
        words: report.to_string(),
        verdict: report.verdict(),
        unique: report.is_unique(),
        solution: line(report.solution()),
        second: line(second),
        differs: differs.unwrap_or_default(),
        at_fault: report.cells_at_fault(),
    })
}

pub(super) fn hints(request: &Request) -> Outcome<String> {
    let (puzzle, options) = (given_in(request)?, host::options(request)?);
    let reply = mazewise::ask::PuzzleReply::to(&puzzle, &options);
    Ok(json(&reply.hints(
        &puzzle,
        request.field("count").parse()?,
        &options,
        host::advice,
    )))
}

pub(super) fn generate(request: &Request) -> Outcome<PuzzleData> {
    let kind: PuzzleKind = request.field("kind").parse()?;
    let (rows, columns) = request.field("size").parse()?;
    let difficulty = request.field("difficulty").parse()?;
    let seed = request.field("seed").parse()?;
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
        made => PuzzleData::of(kind, &made?.puzzle),
    }
}
