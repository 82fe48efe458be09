//! What each recipe promises.

use std::collections::HashMap;

use super::{Ends, Kind, Recipe, grid, maze};
use crate::route::{self, Router, Rules};
use crate::{Cell, Direction, Grid, Letter, Mark, Maze, MazeError, Options};

fn steps(maze: &Maze) -> u64 {
    route::steps(maze, Rules::default(), &Options::default())
        .unwrap()
        .found()
        .unwrap()
}

#[test]
fn a_level_can_be_won_and_needs_every_key() {
    for seed in 0..350 {
        let kind = [
            Kind::RandomWalls(0),
            Kind::RandomWalls(10),
            Kind::Rooms,
            Kind::Perfect,
            Kind::Loops,
        ][seed % 5];
        let level = maze(kind, 3 + seed % 13, 34, seed % 7, seed as u64).unwrap();
        let solve = |maze: &Maze| {
            route::shortest(maze, Rules::default(), &Options::default())
                .unwrap()
                .found()
        };
        assert!(solve(&level).is_some());
        for lost in (0..seed % 7).map(|index| Mark::Key(Letter::nth(index))) {
            let mut others = level.marks().filter(|&(_, mark)| mark != lost);
            let bare = Maze::new(level.grid().clone(), level.start()).unwrap();
            assert_eq!(
                solve(
                    &others
                        .try_fold(bare, |maze, (cell, mark)| maze.with(cell, mark))
                        .unwrap()
                ),
                None
            );
        }
    }
    assert_eq!(
        maze(Kind::Perfect, 3, 3, 5, 0),
        Err(MazeError::NoRoom { keys: 5 })
    );
}

#[test]
fn every_uniform_maze_is_as_likely() {
    // Three by three rooms have 192 trees. A fair sample passes this bound all but once in 10,000 times.
    let mut counts: HashMap<Grid, f64> = HashMap::new();
    for seed in 0..9600 {
        *counts
            .entry(grid(Kind::Uniform, 7, 7, seed).unwrap())
            .or_default() += 1.0;
    }
    let chi_squared: f64 = counts
        .values()
        .map(|count| (count - 50.0).powi(2) / 50.0)
        .sum();
    assert!(counts.len() == 192 && chi_squared < 273.0, "{chi_squared}");
}

#[test]
fn corridors_of_any_size_are_a_tree_with_no_doubled_wall() {
    for (rows, columns) in (2..13).flat_map(|rows| (2..13).map(move |columns| (rows, columns))) {
        for kind in [Kind::Perfect, Kind::Uniform] {
            let grid = grid(kind, rows, columns, 1).unwrap();
            let joins = |cell| [Direction::Right, Direction::Down].map(|way| grid.step(cell, way));
            let joins = grid.floor_cells().flat_map(joins).flatten().count() as u64;
            assert_eq!(crate::graph::tiles::largest_part(&grid), grid);
            assert_eq!(joins + 1, grid.floor_count(), "{grid:?}");
            let has_row = |row| grid.floor_cells().any(|cell| cell.row == row);
            let has_column = |column| grid.floor_cells().any(|cell| cell.column == column);
            assert!(
                (1..rows - 1).all(has_row) && (1..columns - 1).all(has_column),
                "{grid:?}"
            );
        }
    }
}

#[test]
fn most_mazes_of_rooms_need_a_detour() {
    let mazes = Recipe::new(Kind::Rooms, 21, 21)
        .mazes(1)
        .take(100)
        .map(Result::unwrap);
    assert!(mazes.filter(|maze| steps(maze) > 40).count() > 60);
}

#[test]
fn the_farthest_ends_are_so() {
    for seed in 0..60 {
        let kind = [Kind::Loops, Kind::RandomWalls(30), Kind::Uniform][seed as usize % 3];
        let is_thin = seed % 6 == 0;
        let maze = Recipe::new(kind, 7, 9)
            .thin(is_thin)
            .ends(Ends::Farthest)
            .maze(seed)
            .unwrap();
        let router = Router::new(maze.grid());
        let may_be_end = |&cell: &Cell| {
            router.distance(maze.start(), cell).is_some()
                && (!is_thin || maze.grid().outer_sides(cell).next().is_some())
        };
        let cells: Vec<Cell> = maze.grid().floor_cells().filter(may_be_end).collect();
        let pairs = cells
            .iter()
            .flat_map(|&one| cells.iter().map(move |&other| (one, other)));
        assert_eq!(
            pairs
                .filter_map(|(one, other)| router.distance(one, other))
                .max(),
            Some(steps(&maze))
        );
    }
}

#[test]
fn a_batch_has_no_repeat_and_no_short_route_and_says_when_it_runs_out() {
    let recipe = Recipe::new(Kind::Uniform, 9, 9)
        .ends(Ends::Random)
        .min_steps(15);
    assert!(
        recipe
            .mazes(1)
            .take(200)
            .all(|maze| steps(&maze.unwrap()) >= 15)
    );
    let all: Vec<_> = Recipe::new(Kind::Uniform, 3, 3).mazes(1).collect();
    assert_eq!(
        all[4..],
        [Err(MazeError::NoMoreMazes {
            made: 4,
            min_steps: 0
        })]
    );
}

#[cfg(feature = "png")]
#[test]
fn a_book_page_reads_back_as_the_same_maze() {
    use crate::read::{self, Hints, Units};
    // In small ones, the ends are often side by side, and a line of the lattice may have no wall.
    for seed in 0..40 {
        let kind = [Kind::Uniform, Kind::Perfect, Kind::Loops][seed as usize % 3];
        let ends = [Ends::Corners, Ends::Random, Ends::Farthest, Ends::Random][seed as usize % 4];
        let maze = Recipe::new(kind, 3 + seed as usize % 7, 5)
            .thin(true)
            .ends(ends)
            .maze(seed)
            .unwrap();
        let page = crate::draw::BookPage::new(&maze)
            .unwrap()
            .caption("9x9, seed 1");
        let mut png = Vec::new();
        page.write_png(&mut png).unwrap();
        for (file, hints) in [
            (page.text().into_bytes(), Hints::default()),
            (png, Hints::default().units(Units::Rooms)),
        ] {
            let read = read::maze(&file[..], &hints).and_then(|reading| reading.into_maze());
            assert_eq!(read.as_ref(), Ok(&maze), "seed {seed}\n{}", page.text());
        }
    }
}
