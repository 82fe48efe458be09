//! Plain mazes that brute force can answer.

use super::*;

fn check_reason(maze: &Maze, counts: &BTreeMap<u64, u64>, reason: &Reason) {
    let shortest = counts.keys().next().copied();
    let longest = counts.keys().last().copied();
    let holds = match reason {
        Reason::Unreachable { .. } => counts.is_empty(),
        Reason::TooShort {
            shortest: claimed, ..
        } => shortest == Some(*claimed),
        Reason::Parity { steps } => counts.keys().all(|length| length % 2 != steps % 2),
        Reason::TooFewCells { cells, .. } => {
            distances(maze.grid(), maze.start()).len() as u64 == *cells
        }
        Reason::Bottleneck { cells, .. } => longest < Some(*cells),
        Reason::ColourCount {
            steps,
            needed,
            usable,
            ..
        } => longest < Some(*steps) && needed > usable,
        Reason::TooLong {
            bound, attained, ..
        } => longest == Some(*bound) || !attained && longest < Some(*bound),
        Reason::Period {
            shortest, period, ..
        } => counts
            .keys()
            .all(|length| (length - shortest) % period == 0),
        Reason::Gap { nearby, .. } => counts
            .range(nearby[0]..=nearby[nearby.len() - 1])
            .map(|(steps, _)| steps)
            .eq(nearby),
        // Mazes this small always get a plainer reason.
        _ => false,
    };
    assert!(holds, "{reason} in {maze:?}");
}

#[test]
fn every_question_is_answered_like_brute_force() {
    let options = Options::unlimited();
    for maze in small_mazes(150) {
        let counts = path_counts(&maze);
        let count = |counting| {
            exact::count(&maze, counting, &options)
                .unwrap()
                .found()
                .map_or(0, |count| count.to_u128().unwrap() as u64)
        };
        for steps in 0..=maze.grid().floor_count() + 1 {
            let expected = counts.get(&steps).copied().unwrap_or(0);
            let answer = exact::path(&maze, steps, &options).unwrap();
            answer
                .reason()
                .inspect(|reason| check_reason(&maze, &counts, reason));
            assert_eq!(
                (answer.reason().is_some(), answer.found().is_some()),
                (expected == 0, expected > 0),
                "{maze:?} {steps}"
            );
            assert_eq!(
                exact::exists(&maze, steps, &options).unwrap().decided(),
                Ok(expected > 0),
                "{maze:?} {steps}"
            );
            let counting = Counting::default().steps(steps);
            assert_eq!(
                [counting, counting.at_most(3)].map(count),
                [expected, expected.min(3)],
                "{maze:?} {steps}"
            );
        }
        let total: u64 = counts.values().sum();
        assert_eq!(
            [Counting::default(), Counting::default().at_most(9)].map(count),
            [total, total.min(9)],
            "{maze:?}"
        );
        let longest = exact::longest(&maze, &options).unwrap().found();
        assert_eq!(
            longest.map(|longest| longest.path.steps()),
            counts.keys().last().copied(),
            "{maze:?}"
        );
        let lengths = exact::lengths(&maze, &options).unwrap().found();
        assert!(
            lengths
                .iter()
                .flat_map(|lengths| lengths.possible())
                .eq(counts.keys().copied()),
            "{maze:?}"
        );
    }
}

#[test]
fn the_bounds_and_the_bitboard_refute_no_length_that_exists() {
    for maze in small_mazes(1000) {
        let counts = path_counts(&maze);
        for steps in 1..=maze.grid().floor_count() {
            match bitboard::search_within(maze.grid(), maze.start(), exit(&maze), steps, u32::MAX) {
                Attempt::Found(path) => assert!(is_sound(&maze, &path, steps)),
                Attempt::NoPath => assert!(!counts.contains_key(&steps), "{maze:?} {steps}"),
                Attempt::Undecided => {}
            }
            let Some(graph) = graph_for(&maze, steps).filter(|_| counts.contains_key(&steps))
            else {
                continue;
            };
            assert_eq!(
                bounds::too_few_cells(&graph.region, steps),
                None,
                "{maze:?}"
            );
            assert!(
                steps as u32 <= bounds::colour_ceiling(&graph.region),
                "{maze:?} {steps}"
            );
            assert!(
                (steps as u32 - graph.region.fewest_steps()).is_multiple_of(period(&graph)),
                "{maze:?} {steps}"
            );
        }
    }
}

#[test]
fn each_technique_alone_agrees_with_brute_force() {
    for maze in small_mazes(300) {
        let (Some(graph), counts) = (graph_for(&maze, u64::MAX), path_counts(&maze)) else {
            continue;
        };
        let walked = alone(&graph, SearchGoal::Lengths, Method::Walker, 20_000);
        assert!(
            possible(&walked)
                .iter()
                .all(|steps| counts.contains_key(steps)),
            "{maze:?}"
        );
        assert!(is_sound(
            &maze,
            &graph.path(&walked.longest),
            walked.longest.steps.into()
        ));
        let lengths: Vec<u64> = counts.keys().copied().collect();
        let is_a_path = |trail: &Trail| is_sound(&maze, &graph.path(trail), trail.steps.into());
        check_bounding(&graph, &lengths, is_a_path, &format!("{maze:?}"));
        for method in COMPLETE {
            let longest = alone(&graph, SearchGoal::Longest, method, u64::MAX);
            assert!(
                is_sound(
                    &maze,
                    &graph.path(&longest.longest),
                    *counts.keys().last().unwrap()
                ),
                "{maze:?}"
            );
            assert_eq!(longest.open(), None, "{maze:?}");
            for steps in (graph.region.fewest_steps()..graph.region.len() as u32).step_by(2) {
                let expected = counts.get(&steps.into()).copied().unwrap_or(0);
                let found = alone(&graph, SearchGoal::Exactly(steps), method, u64::MAX);
                assert_eq!(
                    (found.open(), found.witness.is_some()),
                    (None, expected > 0),
                    "{maze:?} {steps}"
                );
                assert!(found.witness.is_none_or(|trail| is_sound(
                    &maze,
                    &graph.path(&trail),
                    steps.into()
                )));
                if counts
                    .range(u64::from(steps)..)
                    .map(|(_, paths)| paths)
                    .sum::<u64>()
                    < 100
                {
                    let counted = count_alone(&graph, Some(steps), Some(1000), method);
                    assert_eq!(counted, expected.into(), "{maze:?} {steps}");
                }
            }
        }
        for method in [Method::Backtrack, Method::Sweep] {
            assert!(
                possible(&alone(&graph, SearchGoal::Lengths, method, u64::MAX))
                    .iter()
                    .eq(counts.keys()),
                "{maze:?}"
            );
            let total: u64 = counts.values().sum();
            assert_eq!(
                count_alone(&graph, None, None, method),
                total.into(),
                "{maze:?}"
            );
        }
    }
}
