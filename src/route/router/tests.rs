use std::time::Duration;

use super::*;
use crate::generate::{Kind, walls::lay_out};
use crate::model::BadHolding;
use crate::random::Random;
use crate::testing::{any_cell, distances};
use crate::{Letter, Maze};

fn router(kind: Kind) -> Router {
    Router::new(&lay_out(kind, 61, 61, &mut Random::new(1)))
}

fn cancelled() -> Options {
    Options::default().cancel_on(Arc::new(true.into()))
}

#[test]
fn threads_get_right_answers_while_it_prepares() {
    for kind in [Kind::Loops, Kind::RandomWalls(30)] {
        let router = &router(kind);
        let grid = router.grid();
        let ask = move |seed| {
            let random = &mut Random::new(seed);
            let from = grid.floor_nearest_to(any_cell(random, grid)).unwrap();
            let expected = distances(grid, from);
            for _ in 0..200 {
                let to = any_cell(random, grid);
                let steps = router.path(from, to).map(|path| path.steps());
                assert_eq!(steps, expected.get(&to).copied());
            }
        };
        std::thread::scope(|scope| {
            for seed in 0..3 {
                scope.spawn(move || ask(seed));
            }
        });
        assert!((1..=3).contains(&router.pool.edition()));
    }
}

#[test]
fn batches_of_any_size_get_the_costs_of_single_queries() {
    let random = &mut Random::new(1);
    for kind in [Kind::Loops, Kind::RandomWalls(30)] {
        let router = router(kind);
        let (grid, alone) = (router.grid(), router.clone().memory_limit(0));
        for count in [3000, 0, 50, 1500] {
            let pairs: Vec<_> = (0..count)
                .map(|_| (any_cell(random, grid), any_cell(random, grid)))
                .collect();
            let cost = |&(from, to): &_| alone.cost(from, to).unwrap_or(f64::INFINITY);
            let expected = pairs.iter().map(cost).collect();
            assert_eq!(router.costs(&pairs, &Options::default()), Ok(expected));
        }
        let pairs = [(Cell::new(1, 1), Cell::new(9, 9)); 2000];
        assert_eq!(router.costs(&pairs, &cancelled()), Err(GaveUp::Cancelled));
    }
}

#[test]
fn preparing_that_was_cancelled_is_tried_again() {
    let router = router(Kind::Rooms);
    router.foresee(1000, cancelled);
    assert_eq!(router.pool.edition(), 0);
    router.foresee(1, Options::default);
    assert_eq!(router.pool.edition(), 1);
}

#[test]
fn preparing_stops_when_told_and_leaves_a_working_router() {
    let router = Router::new(&Grid::from_fn(40, 40, |_| true).unwrap());
    let late = Options::default().time_limit(Duration::ZERO);
    assert_eq!(router.prepare_within(1000, &late), Err(GaveUp::TimeLimit));
    assert_eq!(
        router.prepare_within(1000, &cancelled()),
        Err(GaveUp::Cancelled)
    );
    assert_eq!(router.distance(Cell::new(0, 0), Cell::new(9, 9)), Some(18));
}

#[test]
fn a_rejected_path_is_searched_for_again() {
    let (from, to) = (Cell::new(2, 0), Cell::new(2, 2));
    for (has_gap, expected) in [(true, Some("UURRDD")), (false, None)] {
        let grid = Grid::from_fn(3, 3, |cell| cell.column != 1 || cell.row == 0 && has_gap);
        let router = Router::new(&grid.unwrap());
        // A bug: its search does not see the walls.
        let open = Router::new(&Grid::from_fn(3, 3, |_| true).unwrap());
        *router.pool.main.lock().unwrap() = Some(Kernel::general(&open.board));
        let path = router.path(from, to).map(|path| path.to_string());
        assert_eq!(path.as_deref(), expected);
    }
}

#[test]
fn a_door_opens_only_to_a_key_that_is_held() {
    // The key on the way is not picked up.
    let maze: Maze = "@aA.B.^".parse().unwrap();
    for rules in [Rules::default(), Rules::default().diagonal(true)] {
        let costs = |held| {
            let router = Router::with_rules(maze.grid().clone(), None, maze.marks(), rules, held)?;
            Ok([3, 6].map(|column| router.cost(maze.start(), Cell::new(0, column))))
        };
        let door = Cell::new(0, 2);
        assert_eq!(costs(None), Err(MazeError::KeysUnstated { door }));
        for (keys, expected) in [
            ("none", [None, None]),
            ("b", [None, None]),
            ("a", [Some(3.0), None]),
            ("B, a", [Some(3.0), Some(6.0)]),
            ("all", [Some(3.0), Some(6.0)]),
        ] {
            assert_eq!(costs(keys.parse().ok()), Ok(expected), "{keys}");
        }
    }
    assert_eq!("a1".parse::<Holding>(), Err(BadHolding));
}

#[test]
fn a_portal_behind_a_shut_door_leads_nowhere() {
    let grid = Grid::from_fn(1, 4, |cell| cell.column != 1).unwrap();
    let [near, far, end] = [0, 2, 3].map(|column| Cell::new(0, column));
    let door = Mark::Door(Letter::nth(0));
    let marks = [(near, Mark::Portal(1)), (far, Mark::Portal(1)), (far, door)];
    for (held, expected) in [(Holding::ALL, Some(2.0)), (Holding::NONE, None)] {
        let router = Router::with_rules(grid.clone(), None, marks, Rules::default(), Some(held));
        assert_eq!(router.unwrap().cost(near, end), expected);
    }
}

#[test]
fn a_short_query_on_a_large_grid_makes_no_kernel() {
    let grid = Grid::from_fn(600, 600, |_| true).unwrap();
    let costs = Costs::from_fn(&grid, |cell| (1 + cell.column % 3) as f64).unwrap();
    let (from, to) = (Cell::new(300, 300), Cell::new(305, 303));
    for (costs, expected) in [(Some(costs), 11.0), (None, 8.0)] {
        let router = Router::with_rules(grid.clone(), costs, [], Rules::default(), None).unwrap();
        assert_eq!(
            router.path(from, to).map(|path| path.cost()),
            Some(expected)
        );
        assert!(router.pool.is_bare());
    }
}
