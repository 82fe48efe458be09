use super::*;
use crate::cpu::on_every_back_end;
use crate::generate::{Kind, walls::lay_out};
use crate::random::Random;
use crate::testing::{self, any_cell};

#[test]
fn distances_are_those_of_a_plain_search() {
    on_every_back_end(|| {
        let random = &mut Random::new(1);
        for round in 0..2 * MOST_SIDE {
            let mut sides = [1 + round / 2, random.between(1, MOST_SIDE)];
            sides.rotate_left(round % 2);
            let walls = random.below(45);
            let grid = Grid::from_fn(sides[0], sides[1], |_| random.below(100) >= walls).unwrap();
            let mut any_floor = || grid.floor_nearest_to(any_cell(random, &grid));
            let Some(source) = any_floor() else { continue };
            let expected = testing::distances(&grid, source);
            let mut floor = Floor::empty(&grid);
            floor.fill(&grid);
            for _ in 0..4 {
                let targets = [any_floor().unwrap(), any_floor().unwrap()];
                let both = Some(targets.map(|target| expected.get(&target).copied()));
                let enough = expected.values().max().unwrap() + 4 * ROUNDS_A_COUNT + 4;
                assert_eq!(floor.search(source, targets, enough), both, "{grid:?}");
                let chosen = distances(&grid, source, targets);
                assert!(chosen.is_none() || chosen == both, "{grid:?}");
            }
        }
    });
}

#[test]
fn only_small_mazes_with_walls_and_loops_are_taken() {
    for (kind, side, is_taken) in [
        (Kind::RandomWalls(0), 128, false),
        (Kind::RandomWalls(25), 128, true),
        (Kind::RandomWalls(25), 129, false),
        (Kind::Loops, 99, true),
        (Kind::Perfect, 99, false),
    ] {
        let grid = lay_out(kind, side, side, &mut Random::new(1));
        let cell = grid.floor_cells().next().unwrap();
        assert_eq!(
            distances(&grid, cell, [cell]),
            is_taken.then_some([Some(0)])
        );
    }
}
