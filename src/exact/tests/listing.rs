//! Lists, samples and counts by length, against brute force.

use std::collections::{BTreeMap, HashMap};
use std::ops::ControlFlow::Continue;

use super::courses::{brute_force, small_courses};
use crate::exact::{Counting, Paths};
use crate::{Answer, Cell, Grid, Mark, Maze, Options, Path};

/// How often each path is handed over: all of them, or a `sample`.
fn tally(paths: Paths, counting: Counting, sample: Option<u64>) -> HashMap<String, u64> {
    let mut tally = HashMap::new();
    let visit = |path: Path| {
        *tally.entry(path.to_string()).or_default() += 1;
        Continue(())
    };
    let answer = match sample {
        Some(draws) => paths.sample(counting, draws, &Options::default(), visit),
        None => paths.each(counting, &Options::default(), visit),
    };
    match answer.unwrap() {
        Answer::Found(count) => assert_eq!(count, tally.values().sum::<u64>()),
        answer => assert!(
            answer.reason().is_some() && tally.is_empty(),
            "{answer:?} {paths:?}"
        ),
    }
    tally
}

#[test]
fn each_path_is_listed_once_counted_by_its_length_and_drawn_fairly() {
    for (maze, finish) in small_courses(250) {
        let (paths, counts) = (Paths::new(&maze).finish(finish), brute_force(&maze, finish));
        let by_length = paths
            .count_by_length(&Options::default())
            .unwrap()
            .found()
            .unwrap_or_default();
        let by_length = by_length
            .iter()
            .map(|(steps, count)| (*steps, count.to_u128().unwrap() as u64));
        assert_eq!(
            by_length.collect::<BTreeMap<_, _>>(),
            counts,
            "{maze:?} {finish:?}"
        );

        let lengths = counts
            .iter()
            .map(|(&steps, &count)| (Counting::default().steps(steps), count));
        let absent = (
            Counting::default().steps(counts.keys().last().map_or(5, |most| most + 2)),
            0,
        );
        for (counting, count) in lengths
            .take(3)
            .chain([absent, (Counting::default(), counts.values().sum())])
        {
            let listed = tally(paths, counting, None);
            assert!(
                listed.len() as u64 == count && listed.values().all(|&times| times == 1),
                "{maze:?}"
            );
            if count <= 12 {
                // Each is due 100 times, and this is over five deviations either way.
                let drawn = tally(paths, counting, Some(100 * count.max(1)));
                assert!(
                    drawn.len() as u64 == count
                        && drawn.values().all(|times| (45..=160).contains(times)),
                    "{drawn:?}"
                );
            }
        }
    }
}

#[test]
fn a_room_too_wide_to_sweep_still_has_its_shortest_paths_drawn_and_listed() {
    let grid = Grid::from_fn(60, 60, |_| true).unwrap();
    let room = Maze::new(grid, Cell::new(0, 0))
        .unwrap()
        .with(Cell::new(59, 59), Mark::Exit)
        .unwrap();
    let shortest = Counting::default().steps(118);
    assert_eq!(tally(Paths::new(&room), shortest, Some(50)).len(), 50);
    assert_eq!(tally(Paths::new(&room), shortest.at_most(7), None).len(), 7);
}
