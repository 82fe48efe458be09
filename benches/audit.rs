//! Audits of 100x100 dungeons with 16 keys and 16 doors, where keys are spent.

use std::time::{Duration, Instant};

use mazewise::generate::{self, Kind};
use mazewise::route::{self, Rules, Safety};
use mazewise::{Cell, Direction, Grid, Letter, Mark, Maze, Options};
use pathfinding::prelude::{bfs, bfs_reach};
use rand_pcg::Pcg64Mcg;
use rand_pcg::rand_core::{Rng, SeedableRng};

const SIDE: usize = 100;
const DOORS: usize = 16;
const SEEDS: u64 = 5;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Plan {
    /// Every key can be had before any door is opened, so the level is safe.
    KeysFirst,
    /// Each key lies anywhere before its door. The level can be won, and is safe if no two doors
    /// share a letter.
    Scattered,
    /// As `Scattered`, with one more door that takes the last door's key, so the level is losable.
    Decoy,
    /// The doors stand in a row before the exit, and every key must be fetched. The level is safe.
    Gauntlet,
}

fn around(grid: &Grid, cell: Cell) -> impl Iterator<Item = Cell> + use<'_> {
    Direction::ALL
        .into_iter()
        .filter_map(move |way| grid.step(cell, way))
}

/// The cells that can be reached from `start` past no wall and none of `doors`, nearest first.
fn reach(grid: &Grid, start: Cell, doors: &[Cell]) -> Vec<Cell> {
    let next = |&cell: &Cell| around(grid, cell).filter(|next| !doors.contains(next));
    bfs_reach(start, next).collect()
}

fn pick(cells: &[Cell], random: &mut Pcg64Mcg) -> Cell {
    cells[random.next_u32() as usize % cells.len()]
}

fn letter(number: usize) -> Letter {
    Letter::new((b'a' + number as u8) as char).unwrap()
}

/// The last door is on the exit. Half of them are on the shortest way there, and the others in any
/// narrow place.
fn dungeon(kind: Kind, letters: usize, plan: Plan, seed: u64) -> Maze {
    let random = &mut Pcg64Mcg::seed_from_u64(seed);
    let mut grid = generate::grid(kind, SIDE, SIDE, seed).unwrap();
    let middle = Cell::new(SIDE / 2, 0);
    let mut floor = grid.cells().filter(|&cell| grid.is_floor(cell));
    let start = floor.find(|&cell| cell >= middle).unwrap();
    let by_distance = reach(&grid, start, &[]);
    let exit = by_distance[by_distance.len() - 1];
    let way_out = bfs(&start, |&cell| around(&grid, cell), |&cell| cell == exit).unwrap();
    let is_narrow = |cell: Cell| around(&grid, cell).count() == 2;

    let mut doors = vec![exit];
    while doors.len() < DOORS {
        let among = [&way_out, &by_distance][usize::from(doors.len() >= DOORS / 2)];
        let cell = pick(&among[among.len() / 8..among.len() - 1], random);
        if is_narrow(cell) && !doors.contains(&cell) {
            doors.push(cell);
        }
    }
    doors.sort_by_key(|door| by_distance.iter().position(|cell| cell == door));

    let mut marks = vec![(exit, Mark::Exit)];
    for (number, &door) in doors.iter().enumerate() {
        let first_shut = if plan == Plan::KeysFirst { 0 } else { number };
        let key = pick(&reach(&grid, start, &doors[first_shut..]), random);
        let letter = letter(number % letters);
        marks.extend([(door, Mark::Door(letter)), (key, Mark::Key(letter))]);
    }
    if plan == Plan::Decoy {
        let right_of = |cell: &Cell| Cell::new(cell.row, cell.column + 1);
        let mut beside = by_distance.iter().map(right_of);
        let alcove = beside
            .find(|&cell| grid.contains(cell) && !grid.is_floor(cell))
            .unwrap();
        grid = Grid::from_fn(SIDE, SIDE, |cell| cell == alcove || grid.is_floor(cell)).unwrap();
        marks.push((alcove, Mark::Door(letter((DOORS - 1) % letters))));
    }
    let mut maze = Maze::new(grid, start).unwrap();
    for (cell, mark) in marks {
        maze = maze.with(cell, mark).unwrap();
    }
    maze
}

/// The exit and the doors are in a corridor along the bottom, reached down the left side.
fn gauntlet(kind: Kind, letters: usize, seed: u64) -> Maze {
    let random = &mut Pcg64Mcg::seed_from_u64(seed);
    let rooms = generate::grid(kind, SIDE, SIDE, seed).unwrap();
    let is_floor = |cell: Cell| match SIDE - cell.row {
        1 => true,
        2 => cell.column == 0,
        _ => cell.column == 0 || rooms.is_floor(cell),
    };
    let grid = Grid::from_fn(SIDE, SIDE, is_floor).unwrap();
    let start = Cell::new(0, 0);
    let in_corridor = |number| Cell::new(SIDE - 1, number + 1);
    let before_the_doors = reach(&grid, start, &[in_corridor(0)]);
    let mut maze = Maze::new(grid, start).unwrap();
    let mut keys = Vec::new();
    while keys.len() < DOORS {
        let key = pick(&before_the_doors, random);
        if !keys.contains(&key) {
            let letter = letter(keys.len() % letters);
            maze = maze
                .with(in_corridor(keys.len()), Mark::Door(letter))
                .unwrap();
            maze = maze.with(key, Mark::Key(letter)).unwrap();
            keys.push(key);
        }
    }
    maze.with(in_corridor(DOORS), Mark::Exit).unwrap()
}

/// How long the audit takes, the best route of a safe level included.
fn time(kind: Kind, letters: usize, plan: Plan, seed: u64) -> Duration {
    let maze = match plan {
        Plan::Gauntlet => gauntlet(kind, letters, seed),
        _ => dungeon(kind, letters, plan, seed),
    };
    let began = Instant::now();
    let audit = route::audit(
        &maze,
        Rules::default().spend_keys(true),
        &Options::default(),
    )
    .unwrap();
    let time = began.elapsed();
    let is_expected = match audit.safety() {
        Safety::Safe { route, .. } => route.is_ok() && plan != Plan::Decoy,
        Safety::Losable { .. } => plan == Plan::Decoy || plan == Plan::Scattered && letters < DOORS,
        _ => false,
    };
    assert!(is_expected, "{kind:?} {letters} {plan:?} {seed}: {audit:?}");
    time
}

fn main() {
    for kind in [Kind::Rooms, Kind::Loops, Kind::Perfect] {
        for letters in [1, 4, DOORS] {
            for plan in [
                Plan::KeysFirst,
                Plan::Scattered,
                Plan::Decoy,
                Plan::Gauntlet,
            ] {
                let times = (0..SEEDS).map(|seed| time(kind, letters, plan, seed));
                let mut times: Vec<Duration> = times.collect();
                times.sort();
                println!(
                    "{kind:?}, {letters} letters, {plan:?}: median {:.1?}, slowest {:.1?}",
                    times[times.len() / 2],
                    times[times.len() - 1]
                );
            }
        }
    }
}
