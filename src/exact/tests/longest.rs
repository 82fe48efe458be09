//! The techniques for the longest path, on mazes large enough to have niches and windows.

use super::*;

/// Narrow enough for the sweep, which is the judge here.
fn walled_maze(random: &mut Random) -> Maze {
    let kind = random.pick(&[
        Kind::RandomWalls(20),
        Kind::RandomWalls(30),
        Kind::Loops,
        Kind::Rooms,
    ]);
    let rows = match kind {
        Kind::RandomWalls(30) | Kind::Loops => 13,
        _ => 8,
    };
    let grid =
        crate::graph::tiles::largest_part(&lay_out(kind, rows, random.between(9, 25), random));
    with_ends(random, grid)
}

#[test]
fn niches_and_assemblies_agree_with_the_sweep() {
    let options = Options::unlimited();
    let budget = Budget::new(&options);
    let mut niches = 0;
    for mut random in seeds(80) {
        let maze = walled_maze(&mut random);
        let Some(graph) = graph_for(&maze, u64::MAX) else {
            continue;
        };
        let meter = &mut budget.meter();
        niches += Niche::all(&graph, &Faces::new(&graph, meter).unwrap(), meter)
            .unwrap()
            .len();
        let lengths = possible(&alone(&graph, SearchGoal::Lengths, Method::Sweep, u64::MAX));
        let is_a_path = |trail: &Trail| is_sound(&maze, &graph.path(trail), trail.steps.into());
        check_bounding(&graph, &lengths, is_a_path, &format!("{maze:?}"));
    }
    assert!(niches > 100, "{niches}");
}

#[test]
fn tolls_come_between_the_matching_and_the_longest_path() {
    let [mut by_matching, mut by_tolls] = [0; 2];
    for seed in 0..12 {
        let maze = crate::generate::maze(Kind::Loops, 61, 61, 0, seed).unwrap();
        let graph = graph_for(&maze, u64::MAX).unwrap();
        let run = |method, ticks| alone(&graph, SearchGoal::Longest, method, ticks);
        let longest = run(Method::Assembly, u64::MAX).longest.steps;
        let over = |found: Findings| found.ceiling().checked_sub(longest).unwrap();
        // The mender's only bound is the matching's.
        by_matching += over(run(Method::Mender, 1_000_000));
        by_tolls += over(run(Method::Tolls, u64::MAX));
    }
    assert!(2 * by_tolls < by_matching, "{by_tolls} {by_matching}");
}

#[test]
fn the_mender_alone_comes_near_the_bound() {
    for kind in [Kind::RandomWalls(10), Kind::RandomWalls(30), Kind::Loops] {
        let maze = crate::generate::maze(kind, 61, 61, 0, 1).unwrap();
        let graph = graph_for(&maze, u64::MAX).unwrap();
        let found = alone(&graph, SearchGoal::Longest, Method::Mender, 10_000_000);
        let steps = found.longest.steps;
        assert!(is_sound(&maze, &graph.path(&found.longest), steps.into()));
        assert!(100 * steps >= 97 * found.ceiling(), "{kind:?}: {steps}");
    }
}

#[test]
fn dense_walls_are_assembled_where_no_sweep_fits() {
    let maze = crate::generate::maze(Kind::RandomWalls(39), 100, 100, 0, 2).unwrap();
    let graph = graph_for(&maze, u64::MAX).unwrap();
    let found = alone(&graph, SearchGoal::Longest, Method::Assembly, 200_000_000);
    let steps = found.longest.steps;
    assert_eq!(found.open(), None);
    assert!(is_sound(&maze, &graph.path(&found.longest), steps.into()));
    let other = alone(&graph, SearchGoal::Longest, Method::Mender, 10_000_000);
    assert!((other.longest.steps..=other.ceiling()).contains(&steps));
}

#[test]
fn a_length_is_found_after_the_mender_has_gone_past_it() {
    let maze = crate::generate::maze(Kind::Loops, 101, 101, 0, 1).unwrap();
    let graph = graph_for(&maze, u64::MAX).unwrap();
    let found = alone(&graph, SearchGoal::Longest, Method::Mender, 10_000_000);
    let options = Options::unlimited().threads(1);
    let budget = Budget::new(&options);
    for fewer in (2..10).map(|rungs| rungs * found.period) {
        let goal = SearchGoal::Exactly(found.longest.steps - fewer);
        let methods = [Method::Walker, Method::Mender];
        let ending = roster::run(&graph, goal, &methods, 100_000_000, &budget).unwrap();
        assert!(ending.findings.witness.is_some(), "{goal:?}");
    }
}

#[test]
fn the_short_lengths_of_a_wide_maze_are_met() {
    let maze = crate::generate::maze(Kind::RandomWalls(30), 65, 65, 0, 1).unwrap();
    let graph = graph_for(&maze, u64::MAX).unwrap();
    let found = alone(&graph, SearchGoal::Lengths, Method::Walker, 20_000_000);
    let near_the_shortest = found.statuses().skip(2).take(40);
    for (steps, status) in near_the_shortest {
        assert_eq!(status, LengthStatus::Possible, "{steps}");
    }
}
