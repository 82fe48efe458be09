//! The kernels against a plain breadth-first search.

use std::collections::BTreeSet;

use pathfinding::prelude::{bfs, bfs_reach};
use proptest::prelude::*;

use super::kernels::StepSearch;
use super::{Router, Rules, reachable};
use crate::cpu::on_every_back_end;
use crate::random::Random;
use crate::testing::{any_cell, any_grid, distances, grid_with_floor, neighbours, repeatable};
use crate::{Answer, Cell, Grid, Letter, Mark, Maze, Options, Path, Reason};

/// A player's position and past.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Player {
    cell: Cell,
    /// One bit for each key and stop that was stepped on, by its place among the marks.
    seen: u32,
    /// The stops made in their turn.
    turn: usize,
    has_left: bool,
}

/// A maze played one step at a time, for searches over every cell with every set of things done.
struct Game<'a> {
    maze: &'a Maze,
    rules: Rules,
}

impl Game<'_> {
    fn has_exit(&self) -> bool {
        self.maze.exits().next().is_some()
    }

    fn holds(&self, player: Player, key: Mark) -> bool {
        let mut marks = self.maze.marks().enumerate();
        marks.any(|(index, (_, mark))| mark == key && player.seen >> index & 1 == 1)
    }

    fn may_leave(&self, player: Player) -> bool {
        let stops = self.maze.cells_marked(Mark::Stop).count();
        let is_settled = |(index, (_, mark))| match mark {
            Mark::Stop if !self.rules.any_order => player.turn == stops,
            Mark::Stop | Mark::ExitKey => player.seen >> index & 1 == 1_u32,
            Mark::Key(_) => self.holds(player, mark) || self.has_exit() && !self.rules.all_keys,
            _ => true,
        };
        let is_at_exit = self.maze.exits().any(|exit| exit == player.cell);
        (is_at_exit || !self.has_exit()) && self.maze.marks().enumerate().all(is_settled)
    }

    fn enter(&self, mut player: Player, cell: Cell) -> Player {
        player.cell = cell;
        for (index, (at, mark)) in self.maze.marks().enumerate() {
            if at == cell && !matches!(mark, Mark::Door(_) | Mark::Exit) {
                player.seen |= 1 << index;
            }
        }
        let stops_left = self.maze.cells_marked(Mark::Stop).skip(player.turn);
        player.turn += stops_left.take_while(|&stop| stop == cell).count();
        player.has_left |= self.may_leave(player);
        player
    }

    fn first(&self) -> Player {
        let player = Player {
            cell: self.maze.start(),
            seen: 0,
            turn: 0,
            has_left: false,
        };
        self.enter(player, player.cell)
    }

    fn next(&self, player: Player) -> Vec<Player> {
        let lacks_key =
            |mark| matches!(mark, Mark::Door(letter) if !self.holds(player, Mark::Key(letter)));
        let is_locked = |cell| {
            self.maze
                .marks()
                .any(|(at, mark)| at == cell && lacks_key(mark))
        };
        neighbours(self.maze.grid(), player.cell)
            .filter(|&cell| cell == self.maze.start() || !is_locked(cell))
            .map(|cell| self.enter(player, cell))
            .collect()
    }

    fn fewest_steps(&self) -> Option<u64> {
        let has_won = |player: &Player| {
            player.has_left && (!self.rules.round_trip || player.cell == self.maze.start())
        };
        let states = bfs(&self.first(), |&player| self.next(player), has_won)?;
        Some(states.len() as u64 - 1)
    }

    fn reachable(&self) -> BTreeSet<Cell> {
        let players = bfs_reach(self.first(), |&player| self.next(player));
        players.map(|player| player.cell).collect()
    }
}

proptest! {
    #![proptest_config(repeatable(400))]

    #[test]
    fn a_reused_router_agrees_with_plain_search(seed: u64) {
        on_every_back_end(|| {
            let random = &mut Random::new(seed);
            let (grid, from) = grid_with_floor(random);
            let expected = distances(&grid, from);
            let router = Router::new(&grid);
            let queries = random.pick(&[0, 100, 5000, usize::MAX]);
            router.prepare_within(queries, &Options::unlimited()).unwrap();
            for _ in 0..20 {
                let to = any_cell(random, &grid);
                let steps = expected.get(&to).copied();
                assert_eq!(router.distance(from, to), steps);
                let path = router.path(to, from);
                assert_eq!(path.map(|path| path.steps()), steps);
            }
        });
    }

    #[test]
    fn the_nearest_of_several_targets_is_reached(seed: u64) {
        let random = &mut Random::new(seed);
        let (grid, from) = grid_with_floor(random);
        let expected = distances(&grid, from);
        let floor: Vec<Cell> = grid.floor_cells().collect();
        let targets: Vec<Cell> = (0..random.between(1, 6)).map(|_| random.pick(&floor)).collect();
        let mut moves = Vec::new();
        let path = StepSearch::new(&grid).extend_to_nearest(&grid, from, &targets, &mut moves).map(|()| Path::new(from, moves));
        prop_assert_eq!(path.as_ref().map(Path::steps), targets.iter().filter_map(|to| expected.get(to).copied()).min());
        prop_assert!(path.is_none_or(|path| targets.contains(&path.end())));
    }

    #[test]
    fn the_key_maze_is_two_legs(seed: u64) {
        let random = &mut Random::new(seed);
        let (grid, key) = grid_with_floor(random);
        let from_key = distances(&grid, key);
        let floor: Vec<Cell> = grid.floor_cells().collect();
        let start = random.pick(&floor);
        let exit = random.pick(&floor);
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
        let rows = random.between(1, 9);
        let columns = random.between(3, 11);
        let grid = any_grid(random, rows, columns);
        let floor: Vec<Cell> = grid.floor_cells().collect();
        let Some(Ok(mut maze)) = (!floor.is_empty()).then(|| Maze::new(grid, random.pick(&floor)))
        else {
            continue;
        };
        for _ in 0..random.between(1, 11) {
            let letter = Letter::nth(random.below(4));
            let key = Mark::Key(letter);
            let door = Mark::Door(letter);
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
        let game = Game { maze: &maze, rules };
        let in_reach = game.reachable();
        assert_eq!(
            BTreeSet::from_iter(reachable(&maze, rules).floor_cells()),
            in_reach,
            "{maze:?}"
        );
        match &answer {
            Answer::Impossible(Reason::Unreachable { goal, nearest, .. }) => {
                assert!(!distances(maze.grid(), maze.start()).contains_key(goal));
                let expected = in_reach.iter().min_by_key(|cell| cell.manhattan(*goal));
                assert_eq!(Some(nearest), expected, "{maze:?}");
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
            game.fewest_steps(),
            "{maze:?} {rules:?}"
        );
    }
}

#[test]
fn landmarks_hold_where_distances_outgrow_their_tables() {
    let is_gap = |cell: Cell| cell.column == if cell.row % 6 == 2 { 699 } else { 0 };
    let snake = Grid::from_fn(600, 700, |cell| cell.row % 3 != 2 || is_gap(cell)).unwrap();
    let mut plain = StepSearch::new(&snake);
    let mut steps = |from, to| {
        let are_floor = snake.is_floor(from) && snake.is_floor(to);
        are_floor
            .then(|| plain.distance(&snake, from, to))
            .flatten()
    };
    assert!(steps(Cell::new(0, 0), Cell::new(598, 0)) > Some(1 << 17));
    on_every_back_end(|| {
        let random = &mut Random::new(1);
        let prepared = Router::new(&snake);
        prepared
            .prepare_within(usize::MAX, &Options::unlimited())
            .unwrap();
        for _ in 0..100 {
            let from = any_cell(random, &snake);
            let to = any_cell(random, &snake);
            assert_eq!(prepared.distance(from, to), steps(from, to));
        }
    });
}

#[test]
fn the_nearest_cell_is_not_behind_a_locked_door() {
    for (text, nearest) in [("@.A..#^", "1,2"), ("@aA..#^", "1,5"), ("@aA.Bb#^", "1,4")] {
        let maze: Maze = text.parse().unwrap();
        let answer = super::shortest(&maze, Rules::default(), &Options::default()).unwrap();
        assert_eq!(
            answer.reason().unwrap().to_string(),
            format!("the exit is walled off; the nearest you get is {nearest}")
        );
    }
}
