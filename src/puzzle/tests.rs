//! The solver and the generator against brute force.

use std::collections::BTreeSet;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use super::plain_faults::plain_fault;
use super::search::{Halt, Solver};
use super::solve::{NEVER, with_clues};
use super::*;
use crate::budget::Budget;
use crate::random::Random;
use crate::testing::{any_cell, distances, neighbours};
use crate::verify::Violation;
use crate::{Answer, Cell, Direction, Grid, Options, Reason};

const KINDS: [Kind; 4] = [Kind::Fill, Kind::Loop, Kind::Zip, Kind::Numbrix];

type Line = Vec<Cell>;

fn open(rows: usize, columns: usize) -> Grid {
    Grid::from_fn(rows, columns, |_| true).unwrap()
}

/// A loop is told from its lowest cell, towards the lower of its neighbours.
fn line_of(path: &Path) -> Line {
    let mut line: Line = path.cells().collect();
    if line.len() > 1 && path.start() == path.end() {
        line.pop();
        let lowest = (0..line.len()).min_by_key(|&place| line[place]).unwrap();
        line.rotate_left(lowest);
        if line[1] > line[line.len() - 1] {
            line[1..].reverse();
        }
    }
    line
}

fn brute_force(puzzle: &Puzzle) -> BTreeSet<Line> {
    fn extend(puzzle: &Puzzle, line: &mut Line, found: &mut BTreeSet<Line>) {
        let end = line[line.len() - 1];
        let in_turn = |(cell, number): (Cell, u64)| match puzzle.kind() {
            Kind::Zip => {
                cell != end || number == 1 || line.contains(&puzzle.numbers[number as usize - 2].0)
            }
            _ => (cell == end) == (number == line.len() as u64),
        };
        if !puzzle.numbers().all(in_turn) {
            return;
        }
        let onward: Line = neighbours(puzzle.grid(), end).collect();
        let ends_well = match puzzle.kind() {
            Kind::Loop => line.len() > 2 && onward.contains(&line[0]) && line[1] < end,
            _ => puzzle.exit().is_none_or(|exit| exit == end),
        };
        if ends_well && line.len() as u64 == puzzle.grid().floor_count() {
            found.insert(line.clone());
        }
        for next in onward {
            if !line.contains(&next) {
                line.push(next);
                extend(puzzle, line, found);
                line.pop();
            }
        }
    }
    let floor = puzzle
        .grid()
        .cells()
        .filter(|&cell| puzzle.grid().is_floor(cell));
    let starts = floor.filter(|&cell| puzzle.start().is_none_or(|start| start == cell));
    let mut found = BTreeSet::new();
    for start in starts.take(if puzzle.kind() == Kind::Loop {
        1
    } else {
        usize::MAX
    }) {
        extend(puzzle, &mut vec![start], &mut found);
    }
    found
}

/// Its clues mostly lie along a line, so that no plain fault gives it away.
fn any_puzzle(kind: Kind, random: &mut Random) -> Option<Puzzle> {
    let rows = random.between(1, 4);
    let columns = random.between(1, if kind == Kind::Loop { 5 } else { 4 });
    let odds = random.pick(&[6, 15, 1000]);
    let mut grid = Grid::from_fn(rows, columns, |_| !random.one_in(odds)).unwrap();
    for _ in 0..random.pick(&[0, 0, 1, 3]) {
        grid.add_thin_wall(any_cell(random, &grid), random.pick(&Direction::ALL));
    }
    if kind == Kind::Loop {
        return Puzzle::closed_loop(grid).ok();
    }
    let fill = Puzzle::fill(grid.clone(), any_cell(random, &grid), None).ok()?;
    let lines = Vec::from_iter(brute_force(&fill));
    let mut line = match lines.len() {
        0 => grid.floor_cells().collect(),
        count => lines[random.below(count)].clone(),
    };
    let cells = line.len();
    let mut places: Vec<usize> = (0..cells).filter(|_| random.one_in(4)).collect();
    if kind == Kind::Zip {
        places = BTreeSet::from_iter(places.into_iter().chain([0, cells - 1]))
            .into_iter()
            .collect();
    }
    if random.one_in(2) {
        let moved = places
            .get(random.below(places.len() + 1))
            .map_or(cells - 1, |&place| place);
        line.swap(moved, random.below(cells));
    }
    let clues = places.iter().map(|&place| line[place]);
    match kind {
        Kind::Zip => Puzzle::zip(grid, clues.zip(1..)),
        Kind::Numbrix => Puzzle::numbrix(
            grid,
            clues.zip(places.iter().map(|&place| place as u64 + 1)),
        ),
        _ => Puzzle::fill(
            grid,
            fill.start()?,
            random.one_in(2).then_some(line[cells - 1]),
        ),
    }
    .ok()
}

fn is_true(reason: &Reason, puzzle: &Puzzle) -> bool {
    let grid = puzzle.grid();
    let are_given = |clues: &[(Cell, u64)]| clues.iter().all(|clue| puzzle.numbers.contains(clue));
    let steps = |clues: &[(Cell, u64); 2]| distances(grid, clues[0].0)[&clues[1].0];
    match reason {
        Reason::SplitFloor { cell, other } => {
            grid.is_floor(*cell)
                && grid.is_floor(*other)
                && !distances(grid, *cell).contains_key(other)
        }
        Reason::DeadEnds { cells } => {
            let given: Line = puzzle.start().into_iter().chain(puzzle.exit()).collect();
            let ends = if puzzle.kind() == Kind::Loop { 0 } else { 2 };
            let is_dead_end =
                |cell: &Cell| neighbours(grid, *cell).count() < 2 && !given.contains(cell);
            cells.iter().all(is_dead_end) && cells.len() + given.len() == ends + 1
        }
        Reason::ColourBalance { dark, light, cell } => {
            let counted = grid.floor_cells().filter(|cell| cell.is_dark()).count() as u64;
            let is_uneven = dark.abs_diff(*light) > u64::from(puzzle.kind() != Kind::Loop);
            let is_clue = |cell| {
                [puzzle.start(), puzzle.exit()].contains(&Some(cell))
                    || puzzle.numbers().any(|clue| clue.0 == cell)
            };
            *dark == counted
                && dark + light == grid.floor_count()
                && cell.map_or(is_uneven, is_clue)
        }
        Reason::CluesTooFar { clues, shortest } => {
            are_given(clues) && steps(clues) == *shortest && clues[0].1 + shortest > clues[1].1
        }
        Reason::CluesParity { clues } => {
            are_given(clues) && (clues[1].1 - clues[0].1 + steps(clues)) % 2 == 1
        }
        Reason::CluesCross { clues } => {
            let cells = clues.map(|clue| clue.0);
            let passes_in_order =
                |line: &Line| line.iter().filter(|cell| cells.contains(cell)).eq(&cells);
            let any_line = Puzzle::numbrix(grid.clone(), []).unwrap();
            are_given(clues) && !brute_force(&any_line).iter().any(passes_in_order)
        }
        Reason::CluesClash { clues } => {
            are_given(clues) && brute_force(&with_clues(puzzle, clues.clone())).is_empty()
        }
        other => *other == Reason::NoSolution,
    }
}

/// Every solution, by excluding each in turn: far more is learned than in finding two.
fn searched(puzzle: &Puzzle) -> BTreeSet<Line> {
    let options = Options::unlimited();
    let budget = Budget::new(&options);
    let meter = &mut budget.meter();
    let mut found = BTreeSet::new();
    let mut list = || -> Result<(), Halt> {
        let mut search = Solver::new(puzzle, meter)?;
        loop {
            let path = search.next(meter, NEVER)?;
            assert_eq!(puzzle.check(&path), Ok(()), "{puzzle:?}");
            assert!(found.insert(line_of(&path)), "{puzzle:?}");
            search.exclude(&path)?;
        }
    };
    assert_eq!(list(), Err(Halt::Exhausted));
    found
}

#[test]
fn every_answer_agrees_with_brute_force() {
    let rounds: u64 = std::env::var("MAZEWISE_ROUNDS").map_or(1, |rounds| rounds.parse().unwrap());
    let options = Options::unlimited();
    let mut reasons = BTreeSet::new();
    for kind in KINDS {
        let mut outcomes = BTreeSet::new();
        for seed in 0..500 * rounds {
            let Some(puzzle) = any_puzzle(kind, &mut Random::new(seed)) else {
                continue;
            };
            let lines = brute_force(&puzzle);
            outcomes.insert(lines.len().min(2));
            let agrees = match solve(&puzzle, &options) {
                Answer::Found(Solution { path, uniqueness }) => {
                    lines.contains(&line_of(&path))
                        && match uniqueness {
                            Uniqueness::Other(other) => {
                                lines.contains(&line_of(&other))
                                    && line_of(&other) != line_of(&path)
                            }
                            other => other == Uniqueness::Unique && lines.len() == 1,
                        }
                }
                Answer::Impossible(reason) => {
                    reasons.insert(reason.kind());
                    lines.is_empty() && is_true(&reason, &puzzle)
                }
                Answer::Unknown { .. } => false,
            };
            assert!(agrees, "{kind} {seed}: {:?}", solve(&puzzle, &options));
            let has_a_clue = kind != Kind::Numbrix || puzzle.numbers().len() > 0;
            if has_a_clue && plain_fault(&puzzle, &mut Budget::new(&options).meter()) == Ok(None) {
                assert_eq!(searched(&puzzle), lines, "{kind} {seed}");
            }
        }
        assert_eq!(outcomes.len(), 3, "{kind} must meet none, one and many");
    }
    assert_eq!(reasons.len(), 8, "every reason must be met: {reasons:?}");
}

#[test]
fn a_long_search_loses_no_solution() {
    // OEIS A003763 and A145157.
    assert_eq!(
        searched(&Puzzle::closed_loop(open(6, 6)).unwrap()).len(),
        1072
    );
    let from_corner = Puzzle::fill(open(5, 5), Cell::new(0, 0), None).unwrap();
    assert_eq!(searched(&from_corner).len(), 824);

    // On a grid too large for brute force, the numbers must pick the right ones of a fill's lines.
    let fill = Puzzle::fill(open(6, 6), Cell::new(0, 0), Some(Cell::new(3, 2))).unwrap();
    let lines = Vec::from_iter(searched(&fill));
    let mut random = Random::new(0);
    for _ in 0..12 {
        let line = &lines[random.below(lines.len())];
        let places = [0, random.between(1, 17), random.between(18, 34), 35];
        let clues = places.map(|place| line[place]);
        let numbrix = Puzzle::numbrix(
            open(6, 6),
            places.map(|place| (line[place], place as u64 + 1)),
        );
        let is_placed = |other: &&Line| places.map(|place| other[place]) == clues;
        assert!(
            searched(&numbrix.unwrap())
                .iter()
                .eq(lines.iter().filter(is_placed))
        );

        let clues: Line = (0..36)
            .filter(|place| place % 7 == 0)
            .map(|place| line[place])
            .collect();
        let zip = Puzzle::zip(open(6, 6), clues.iter().copied().zip(1..));
        let is_in_order =
            |other: &&Line| other.iter().filter(|cell| clues.contains(cell)).eq(&clues);
        assert!(
            searched(&zip.unwrap())
                .iter()
                .eq(lines.iter().filter(is_in_order))
        );
    }
}

/// The puzzles that differ from `puzzle` by one clue, one wall, or two walls side by side.
fn eased(puzzle: &Puzzle) -> Vec<Puzzle> {
    let mut eased = Vec::new();
    for index in 0..puzzle.numbers.len() {
        let mut fewer = puzzle.numbers.clone();
        fewer.remove(index);
        if puzzle.kind() == Kind::Numbrix || fewer.len() > 1 {
            eased.push(with_clues(puzzle, fewer));
        }
    }
    let is_wall = |&cell: &Cell| puzzle.grid.contains(cell) && !puzzle.grid.is_floor(cell);
    for cell in puzzle.grid.cells().filter(is_wall) {
        let partners = [
            cell,
            cell.neighbour(Direction::Right),
            cell.neighbour(Direction::Down),
        ];
        for partner in partners.into_iter().filter(is_wall) {
            let mut opened = puzzle.clone();
            opened.grid.set_floor(cell, true);
            opened.grid.set_floor(partner, true);
            eased.push(opened);
        }
    }
    eased
}

#[test]
fn what_is_made_has_one_solution_and_nothing_to_spare() {
    for kind in KINDS {
        for (seed, (rows, columns)) in (0..).zip([(2, 2), (2, 5), (3, 3), (5, 4)]) {
            let made = generate(kind, rows, columns, seed, &Options::unlimited()).unwrap();
            assert_eq!(brute_force(&made.puzzle), [line_of(&made.solution)].into());
            for easier in eased(&made.puzzle) {
                assert_ne!(brute_force(&easier).len(), 1, "{easier:?}");
            }
        }
    }
}

#[test]
fn a_seed_decides_what_is_made() {
    let make = |seed| generate(Kind::Zip, 4, 4, seed, &Options::unlimited().seed(seed)).unwrap();
    assert_eq!(
        generate(Kind::Zip, 4, 4, 1, &Options::unlimited()),
        Ok(make(1))
    );
    assert_ne!(make(1), make(2));
}

#[test]
fn impossible_sizes_are_refused() {
    let make = |kind, rows, columns| generate(kind, rows, columns, 0, &Options::default());
    for (kind, rows, columns) in [
        (Kind::Loop, 1, 9),
        (Kind::Zip, 1, 1),
        (Kind::Fill, 0, 3),
        (Kind::Numbrix, usize::MAX, 2),
    ] {
        assert!(matches!(
            make(kind, rows, columns),
            Err(PuzzleError::Size { .. })
        ));
    }
    for kind in [Kind::Fill, Kind::Numbrix] {
        assert_eq!(make(kind, 1, 1).unwrap().solution.steps(), 0);
    }
}

#[test]
fn a_limit_is_never_an_answer() {
    let puzzle = Puzzle::numbrix(open(40, 40), [(Cell::new(9, 9), 701)]).unwrap();
    let unlimited = Options::unlimited;
    for (options, cause) in [
        (unlimited().time_limit(Duration::ZERO), GaveUp::TimeLimit),
        (unlimited().memory_limit(100_000), GaveUp::MemoryLimit),
        (
            unlimited().cancel_on(Arc::new(AtomicBool::new(true))),
            GaveUp::Cancelled,
        ),
    ] {
        assert_eq!(solve(&puzzle, &options), Answer::gave_up(cause));
        for kind in KINDS {
            assert_eq!(
                generate(kind, 40, 40, 0, &options),
                Err(PuzzleError::GaveUp(cause))
            );
        }
    }
}

#[test]
fn bad_numbers_are_named_with_their_cell() {
    let mut grid = open(2, 3);
    grid.set_floor(Cell::new(1, 2), false);
    for (cell, number, message) in [
        (Cell::new(0, 1), 1, "1 is given twice, at 1,1 and at 1,2"),
        (Cell::new(0, 1), 6, "6 at 1,2 is beyond the grid"),
        (Cell::new(0, 1), 3, "there is a 3 at 1,2, but no 2"),
        (Cell::new(0, 0), 2, "the cell at 1,1 has two numbers"),
        (Cell::new(1, 2), 2, "the number at 2,3 is in a wall"),
        (Cell::new(2, 0), 2, "the number at 3,1 is outside"),
    ] {
        let error = Puzzle::zip(grid.clone(), [(Cell::new(0, 0), 1), (cell, number)]).unwrap_err();
        assert!(error.to_string().starts_with(message), "{error}");
        assert_eq!(error.cell(), Some(cell));
    }
}

#[test]
fn the_verifier_rejects_each_broken_rule() {
    use Direction::{Down, Left, Right, Up};
    let [first, second, third, fourth] =
        [(0, 0), (0, 1), (1, 1), (1, 0)].map(|(row, column)| Cell::new(row, column));
    let fill = Puzzle::fill(open(2, 2), first, Some(fourth)).unwrap();
    let ring = Puzzle::closed_loop(open(2, 2)).unwrap();
    let zip = |cells: &[Cell]| Puzzle::zip(open(2, 2), cells.iter().copied().zip(1..)).unwrap();
    let numbrix = Puzzle::numbrix(open(2, 2), [(third, 2)]).unwrap();
    let round = [Right, Down, Left];
    for (puzzle, moves, violation) in [
        (&fill, &[Down][..], Violation::LeavesOut(second)),
        (&fill, &[Down, Right, Up], Violation::WrongEnd(second)),
        (&fill, &[Right, Left], Violation::Revisits(first)),
        (&ring, &round, Violation::WrongEnd(fourth)),
        (&ring, &[Right, Left], Violation::WrongEnd(first)),
        (
            &zip(&[first, third, second]),
            &round,
            Violation::OutOfTurn(second),
        ),
        (&zip(&[first, third]), &round, Violation::WrongEnd(fourth)),
        (
            &zip(&[second, fourth]),
            &round,
            Violation::WrongStart(first),
        ),
        (&numbrix, &round, Violation::OutOfTurn(third)),
    ] {
        assert_eq!(
            puzzle.check(&Path::new(first, moves.to_vec())),
            Err(violation)
        );
    }
}

/// Whether `step` is true of `line`.
fn is_true_of(step: &ForcedStep, line: &[Cell], kind: Kind) -> bool {
    let place = |cell: &Cell| line.iter().position(|own| own == cell).unwrap();
    let is_so = match (step.cells(), step.number()) {
        ([cell], Some(number)) => place(cell) as u64 + 1 == number,
        ([cell], None) => place(cell) + 1 == line.len(),
        (cells, _) => {
            let apart = place(&cells[0]).abs_diff(place(&cells[1]));
            apart == 1 || kind == Kind::Loop && apart + 1 == line.len()
        }
    };
    is_so == step.holds()
}

#[test]
fn every_hint_holds_in_every_solution() {
    let options = &Options::default();
    let mut rules = BTreeSet::new();
    for seed in 0..120 {
        let (kind, random) = (KINDS[seed as usize % 4], &mut Random::new(seed));
        let mut puzzle = generate(kind, 4, random.between(3, 5), seed, options)
            .unwrap()
            .puzzle;
        // Half of them get more solutions.
        if random.one_in(2) && puzzle.numbers.len() > 2 {
            let mut fewer = puzzle.numbers.clone();
            fewer.remove(1);
            puzzle = with_clues(&puzzle, fewer);
        } else if random.one_in(2) {
            puzzle.grid = open(4, puzzle.grid.columns());
        }
        let Some(solution) = solve(&puzzle, options).found() else {
            continue;
        };
        let lines = brute_force(&puzzle);
        for step in hints(&puzzle, &solution, usize::MAX, options).unwrap() {
            assert!(
                lines.iter().all(|line| is_true_of(&step, line, kind)),
                "{puzzle}{step}"
            );
            rules.insert(step.rule());
        }
        assert_eq!(
            difficulty(&puzzle, &solution, options).is_some(),
            lines.len() == 1
        );
    }
    assert!(rules.len() >= 7, "{rules:?}");
}

#[test]
fn a_puzzle_is_rated_as_it_was_made_and_its_hints_need_no_more() {
    let options = &Options::default();
    for kind in KINDS {
        for wanted in [Difficulty::Easy, Difficulty::Medium, Difficulty::Hard] {
            let side = if matches!(kind, Kind::Loop | Kind::Fill) && wanted == Difficulty::Hard {
                9
            } else {
                6
            };
            let puzzle = generate_rated(kind, wanted, side, side, 1, options)
                .unwrap()
                .puzzle;
            let solution = solve(&puzzle, options).found().unwrap();
            assert_eq!(
                difficulty(&puzzle, &solution, options),
                Some(wanted),
                "{puzzle}"
            );
            let steps = hints(&puzzle, &solution, usize::MAX, options).unwrap();
            let uses = |rule| steps.iter().any(|step| step.rule() == rule);
            assert_eq!(uses("search"), wanted == Difficulty::Hard, "{puzzle}");
            assert!(
                wanted == Difficulty::Hard || uses("supposition") == (wanted == Difficulty::Medium)
            );
        }
    }
}

#[test]
fn a_large_zip_with_few_numbers_has_two_solutions_found() {
    // Every ninth cell of a line that local search has drawn is numbered.
    let options = Options::default().seed(3);
    let grid = Grid::from_fn(20, 20, |_| true).unwrap();
    let mut room = crate::Maze::new(grid.clone(), Cell::new(3, 4)).unwrap();
    room = room.with(Cell::new(11, 9), crate::Mark::Exit).unwrap();
    let line = crate::exact::path(&room, 399, &options)
        .unwrap()
        .found()
        .unwrap();
    let clues = line.cells().step_by(9).chain([line.end()]).zip(1..);
    let puzzle = Puzzle::zip(grid, clues).unwrap();
    let solution = solve(&puzzle, &Options::unlimited()).found().unwrap();
    assert!(
        matches!(&solution.uniqueness, Uniqueness::Other(other) if *other != solution.path && puzzle.check(other).is_ok())
    );
}
