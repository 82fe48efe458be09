//! The kernels against a plain breadth-first search.

use proptest::prelude::*;

use super::leg::queue::Queue;
use super::{Router, Rules};
use crate::cpu::on_every_back_end;
use crate::random::Random;
use crate::testing::{any_cell, any_grid, distances, neighbours, repeatable};
use crate::{Answer, Cell, Grid, Letter, Mark, Maze, Options, Path, Reason};

/// Breadth-first search over every cell with every set of things done.
fn fewest_steps(maze: &Maze, rules: Rules) -> Option<u64> {
    let marks: Vec<(Cell, Mark)> = maze.marks().collect();
    let (stops, has_exit): (Vec<Cell>, _) = (
        maze.cells_marked(Mark::Stop).collect(),
        maze.exits().next().is_some(),
    );
    let holds = |seen: u32, mark: Mark| {
        (0..marks.len()).any(|index| marks[index].1 == mark && seen >> index & 1 == 1)
    };
    let is_ready = |seen: u32, turn: usize| {
        marks
            .iter()
            .enumerate()
            .all(|(index, &(_, mark))| match mark {
                Mark::Stop if !rules.any_order => turn == stops.len(),
                Mark::Stop | Mark::ExitKey => seen >> index & 1 == 1,
                Mark::Key(_) => holds(seen, mark) || has_exit && !rules.all_keys,
                _ => true,
            })
    };
    let enter = |cell: Cell, (_, mut seen, mut turn, has_left): (Cell, u32, usize, bool)| {
        let is_item = |index: &usize| {
            marks[*index].0 == cell && !matches!(marks[*index].1, Mark::Door(_) | Mark::Exit)
        };
        seen |= (0..marks.len())
            .filter(is_item)
            .map(|index| 1 << index)
            .sum::<u32>();
        turn += stops[turn..]
            .iter()
            .take_while(|&&stop| stop == cell)
            .count();
        (
            cell,
            seen,
            turn,
            has_left || is_ready(seen, turn) && (!has_exit || marks.contains(&(cell, Mark::Exit))),
        )
    };
    let is_locked = |cell: Cell, seen: u32| {
        let locks = |&(at, mark): &(Cell, Mark)| {
            at == cell && matches!(mark, Mark::Door(letter) if !holds(seen, Mark::Key(letter)))
        };
        cell != maze.start() && marks.iter().any(locks)
    };
    let next = |&state: &(Cell, u32, usize, bool)| {
        neighbours(maze.grid(), state.0)
            .filter(move |&cell| !is_locked(cell, state.1))
            .map(move |cell| enter(cell, state))
    };
    let first = enter(maze.start(), (maze.start(), 0, 0, false));
    let states = pathfinding::prelude::bfs(&first, next, |state| {
        state.3 && (!rules.round_trip || state.0 == maze.start())
    })?;
    Some(states.len() as u64 - 1)
}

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
        on_every_back_end(|| {
            let random = &mut Random::new(seed);
            let (grid, from) = grid_with_floor(random);
            let expected = distances(&grid, from);
            let mut router = Router::new(&grid);
            router.prepare(random.pick(&[0, 100, 5000, usize::MAX]));
            for _ in 0..20 {
                let to = any_cell(random, &grid);
                let steps = expected.get(&to).copied();
                assert_eq!(router.distance(from, to), steps);
                let path = router.checked_path(to, from).unwrap();
                assert_eq!(path.map(|path| path.steps()), steps);
            }
        });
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

#[test]
fn any_task_takes_as_many_steps_as_plain_search_says() {
    for seed in 0..2500 {
        let random = &mut Random::new(seed);
        let (rows, columns) = (random.between(1, 9), random.between(3, 11));
        let grid = any_grid(random, rows, columns);
        let floor: Vec<Cell> = grid.floor_cells().collect();
        let Some(Ok(mut maze)) = (!floor.is_empty()).then(|| Maze::new(grid, random.pick(&floor)))
        else {
            continue;
        };
        for _ in 0..random.between(1, 11) {
            let letter = Letter::nth(random.below(4));
            let (key, door) = (Mark::Key(letter), Mark::Door(letter));
            let mark = random.pick(&[
                Mark::Exit,
                Mark::Stop,
                Mark::Stop,
                Mark::ExitKey,
                key,
                key,
                key,
                door,
                door,
                door,
            ]);
            maze = maze.with(random.pick(&floor), mark).unwrap();
        }
        let rules = Rules::default()
            .any_order(random.one_in(2))
            .round_trip(random.one_in(3))
            .all_keys(random.one_in(3));
        let Ok(answer) = super::shortest(&maze, rules, &Options::default()) else {
            continue;
        };
        match &answer {
            Answer::Impossible(Reason::Unreachable { goal, .. }) => {
                assert!(!distances(maze.grid(), maze.start()).contains_key(goal))
            }
            Answer::Impossible(Reason::MissingKey { letter, .. }) => {
                assert_eq!(maze.cells_marked(Mark::Key(*letter)).next(), None)
            }
            other => assert!(
                !matches!(other, Answer::Unknown { .. }),
                "{maze:?} {rules:?}"
            ),
        }
        assert_eq!(
            answer.found().map(|path| path.steps()),
            fewest_steps(&maze, rules),
            "{maze:?} {rules:?}"
        );
    }
}

#[test]
fn landmarks_hold_where_distances_outgrow_their_tables() {
    let is_gap = |cell: Cell| cell.column == if cell.row % 6 == 2 { 699 } else { 0 };
    let snake = Grid::from_fn(600, 700, |cell| cell.row % 3 != 2 || is_gap(cell)).unwrap();
    let (mut plain, mut prepared, random) = (
        Router::new(&snake),
        Router::new(&snake),
        &mut Random::new(1),
    );
    prepared.prepare(usize::MAX);
    assert!(plain.distance(Cell::new(0, 0), Cell::new(598, 0)) > Some(1 << 17));
    for _ in 0..100 {
        let (from, to) = (any_cell(random, &snake), any_cell(random, &snake));
        assert_eq!(prepared.distance(from, to), plain.distance(from, to));
    }
}
