//! The kernels against a plain breadth-first search.

use proptest::prelude::*;

use super::queue::Queue;
use super::{Router, Rules};
use crate::random::Random;
use crate::testing::{any_cell, any_grid, distances, repeatable};
use crate::{Cell, Grid, Mark, Maze, Options, Path};

fn grid_with_floor(random: &mut Random) -> (Grid, Cell) {
    let (rows, columns) = (random.between(1, 70), random.between(1, 70));
    let mut grid = any_grid(random, rows, columns);
    let from = any_cell(random, &grid);
    grid.set_floor(from, true);
    (grid, from)
}

proptest! {
    #![proptest_config(repeatable(400))]

    #[test]
    fn a_reused_router_agrees_with_plain_search(seed: u64) {
        let random = &mut Random::new(seed);
        let (grid, from) = grid_with_floor(random);
        let (expected, mut router) = (distances(&grid, from), Router::new(&grid));
        for _ in 0..20 {
            let to = any_cell(random, &grid);
            prop_assert_eq!(router.distance(from, to), expected.get(&to).copied());
            prop_assert_eq!(router.path(to, from).map(|path| path.steps()), expected.get(&to).copied());
        }
    }

    #[test]
    fn the_queue_agrees_with_plain_search_on_any_grid(seed: u64) {
        let random = &mut Random::new(seed);
        let (grid, from) = grid_with_floor(random);
        prop_assume!(!grid.has_thin_walls());
        let (expected, floor, mut queue) = (distances(&grid, from), grid.floor_cells().collect::<Vec<_>>(), Queue::new(&grid));
        for _ in 0..5 {
            let targets = [random.pick(&floor), random.pick(&floor)];
            prop_assert_eq!(queue.distances(&grid, from, targets), targets.map(|to| expected.get(&to).copied()));
        }
    }

    #[test]
    fn the_nearest_of_several_targets_is_reached(seed: u64) {
        let random = &mut Random::new(seed);
        let (grid, from) = grid_with_floor(random);
        let (expected, floor) = (distances(&grid, from), grid.floor_cells().collect::<Vec<_>>());
        let targets: Vec<Cell> = (0..random.between(1, 6)).map(|_| random.pick(&floor)).collect();
        let mut moves = Vec::new();
        let path = Router::new(&grid).extend_to_nearest(from, &targets, &mut moves).map(|()| Path::new(from, moves));
        prop_assert_eq!(path.as_ref().map(Path::steps), targets.iter().filter_map(|to| expected.get(to).copied()).min());
        prop_assert!(path.is_none_or(|path| targets.contains(&path.end())));
    }

    #[test]
    fn the_key_maze_is_two_legs(seed: u64) {
        let random = &mut Random::new(seed);
        let (grid, key) = grid_with_floor(random);
        let (from_key, floor) = (distances(&grid, key), grid.floor_cells().collect::<Vec<_>>());
        let (start, exit) = (random.pick(&floor), random.pick(&floor));
        let maze = Maze::new(grid, start)?.with(key, Mark::ExitKey)?.with(exit, Mark::Exit)?;
        let expected = from_key.get(&start).zip(from_key.get(&exit)).map(|(first, second)| first + second);
        prop_assert_eq!(super::steps(&maze, Rules::default(), &Options::default())?.found(), expected);
        prop_assert_eq!(super::shortest(&maze, Rules::default(), &Options::default())?.found().map(|path| path.steps()), expected);
    }
}
