//! Plain backtracking, for small puzzles.

use super::{Generated, Kind, Puzzle, PuzzleError, Solution, Uniqueness};
use crate::budget::Budget;
use crate::random::Random;
use crate::{Answer, Cell, Direction, GaveUp, Grid, Options, Path, Reason};

/// Solves `puzzle`, and decides whether the solution is the only one.
pub fn solve(puzzle: &Puzzle, options: &Options) -> Answer<Solution> {
    let mut found = Vec::new();
    let outcome = search(puzzle, &Budget::new(options), &mut found);
    let mut found = found.into_iter();
    let Some(path) = found.next() else {
        return outcome.map_or_else(Answer::gave_up, |()| Answer::Impossible(Reason::NoSolution));
    };
    let uniqueness = match (found.next(), outcome) {
        (Some(other), _) => Uniqueness::Other(other),
        (None, Ok(())) => Uniqueness::Unique,
        (None, Err(cause)) => Uniqueness::Undecided(cause),
    };
    Answer::Found(Solution { path, uniqueness })
}

fn search(puzzle: &Puzzle, budget: &Budget, found: &mut Vec<Path>) -> Result<(), GaveUp> {
    let mut meter = budget.meter();
    let is_loop = puzzle.kind == Kind::Loop;
    let starts = puzzle
        .grid
        .floor_cells()
        .filter(|&cell| puzzle.start.is_none_or(|start| start == cell));
    for start in starts.take(if is_loop { 1 } else { usize::MAX }) {
        let mut waiting = vec![Path::new(start, Vec::new())];
        while let Some(path) = waiting.pop() {
            meter.tick(path.moves().len())?;
            let cells: Vec<Cell> = path.cells().collect();
            let (&end, before) = cells.split_last().unwrap_or((&start, &[]));
            if puzzle.check(&path).is_ok() && (!is_loop || cells[1] < cells[cells.len() - 2]) {
                found.push(path.clone());
                if found.len() == 2 {
                    return Ok(());
                }
            }
            let is_early =
                |&(cell, number): &(Cell, u64)| (cell == end) != (number == cells.len() as u64);
            if before.contains(&end)
                || puzzle.kind == Kind::Numbrix && puzzle.numbers.iter().any(is_early)
            {
                continue;
            }
            for way in Direction::ALL
                .into_iter()
                .filter(|&way| puzzle.grid.step(end, way).is_some())
            {
                waiting.push(Path::new(start, [path.moves(), &[way]].concat()));
            }
        }
    }
    Ok(())
}

/// Makes a puzzle with exactly one solution, by trying random ones.
///
/// # Errors
///
/// The size is impossible, or a limit was reached.
pub fn generate(
    kind: Kind,
    rows: usize,
    columns: usize,
    seed: u64,
    options: &Options,
) -> Result<Generated, PuzzleError> {
    let budget = Budget::new(options);
    let mut random = Random::new(seed);
    loop {
        budget.check().map_err(PuzzleError::GaveUp)?;
        let has_numbers = matches!(kind, Kind::Zip | Kind::Numbrix);
        let why = "it is empty or too large";
        let grid =
            Grid::from_fn(rows, columns, |_| has_numbers || !random.one_in(4)).map_err(|_| {
                PuzzleError::Size {
                    kind,
                    rows,
                    columns,
                    why,
                }
            })?;
        let mut cells: Vec<Cell> = grid.floor_cells().collect();
        random.shuffle(&mut cells);
        let puzzle = match kind {
            Kind::Fill => Puzzle::fill(grid, Cell::new(0, 0), None),
            Kind::Loop => Puzzle::closed_loop(grid),
            Kind::Zip => Puzzle::zip(grid, cells.into_iter().zip(1..=rows as u64 + 2)),
            Kind::Numbrix => Puzzle::numbrix(
                grid,
                cells.into_iter().zip((1..).step_by(columns)).take(rows),
            ),
        };
        if let Ok(puzzle) = puzzle
            && let Answer::Found(Solution {
                path: solution,
                uniqueness: Uniqueness::Unique,
            }) = solve(&puzzle, options)
        {
            return Ok(Generated { puzzle, solution });
        }
    }
}
