//! The engine against brute force.

use proptest::prelude::*;

use crate::random::Random;
use crate::testing::{all_mazes, path_counts, repeatable, small_maze};
use crate::{Answer, Maze, Options};

fn check_every_length(maze: &Maze) {
    let (counts, options) = (path_counts(maze), Options::default());
    for steps in 0..=maze.grid().floor_count() + 1 {
        let expected = counts.contains_key(&steps);
        let answer = super::path(maze, steps, &options).unwrap();
        assert!(
            matches!((&answer, expected), (Answer::Found(_), true) | (Answer::Impossible(_), false)),
            "{maze:?} {steps}: {answer:?}"
        );
        assert_eq!(super::exists(maze, steps, &options), Ok(Ok(expected)), "{maze:?} {steps}");
    }
}

#[test]
fn every_tiny_maze_is_decided_like_brute_force() {
    all_mazes(3, 3).chain(all_mazes(2, 4)).for_each(|maze| check_every_length(&maze));
}

proptest! {
    #![proptest_config(repeatable(500))]

    #[test]
    fn small_mazes_are_decided_like_brute_force(seed: u64) {
        check_every_length(&small_maze(&mut Random::new(seed)));
    }
}
