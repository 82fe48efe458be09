//! The sweep's shortcuts: early joins, the cells that a state still needs, and searched orders.

use super::courses::{brute_force, small_courses, whole_graph};
use super::*;
use crate::exact::techniques::sweep::count_in_order;

/// A shuffled order shares slots and leaves ends apart in ways that a good one seldom does.
fn assert_counts_in_any_order(
    graph: &CorridorGraph,
    counts: &BTreeMap<u64, u64>,
    random: &mut Random,
    case: &str,
) {
    let options = Options::unlimited();
    let budget = Budget::new(&options);
    let meter = &mut budget.meter();
    let mut order: Vec<u32> = (0..graph.vertices.len() as u32).collect();
    for _ in 0..2 {
        let Some(total) = count_in_order(graph, &order, None, meter) else {
            return;
        };
        assert_eq!(
            total,
            counts.values().sum::<u64>().into(),
            "{order:?} {case}"
        );
        for steps in 1..=graph.region.len() as u32 - graph.region.cells_over_steps() {
            let expected = counts.get(&steps.into()).copied().unwrap_or(0);
            let counted = count_in_order(graph, &order, Some(steps), meter);
            assert_eq!(counted, Some(expected.into()), "{steps} {order:?} {case}");
        }
        random.shuffle(&mut order);
    }
}

#[test]
fn every_length_is_counted_like_brute_force_in_any_order() {
    let random = &mut Random::new(0);
    for (maze, finish) in small_courses(300) {
        let Ok(plain) = Maze::new(maze.grid().clone(), maze.start())
            .and_then(|plain| plain.with(exit(&maze), Mark::Exit))
        else {
            continue;
        };
        for maze in [maze, plain] {
            if let Some(graph) = whole_graph(&maze, finish) {
                let case = format!("{finish:?} {maze:?}");
                assert_counts_in_any_order(&graph, &brute_force(&maze, finish), random, &case);
            }
        }
    }
}

#[test]
fn beyond_brute_force_the_counts_of_all_lengths_add_up() {
    let mut compared = 0;
    for mut random in seeds(12) {
        let grid = lay_out(Kind::RandomWalls(15), 8, 8, &mut random);
        let maze = with_ends(&mut random, grid);
        let finish = random.pick(&[Finish::Exit, Finish::Exit, Finish::Start]);
        let Some(graph) = &whole_graph(&maze, finish) else {
            continue;
        };
        let by_length: BigUint = (graph.region.fewest_steps()..=graph.region.len() as u32)
            .map(|steps| count_alone(graph, Some(steps), None, Method::Sweep))
            .sum();
        let total = count_alone(graph, None, None, Method::Sweep);
        assert_eq!(by_length, total, "{finish:?} {maze:?}");
        compared += u32::from(total > BigUint::from(1000_u32));
    }
    assert!(compared >= 4);
}

#[test]
fn a_wide_maze_with_walls_is_counted_alike_both_ways_in_little_memory() {
    let maze = crate::generate::maze(Kind::RandomWalls(25), 22, 22, 0, 1).unwrap();
    let count = |maze: &Maze| {
        let options = Options::unlimited().threads(1).memory_limit(4 << 20);
        let options = options.time_limit(std::time::Duration::from_secs(120));
        let answer = exact::count(maze, Counting::default(), &options).unwrap();
        answer.found().unwrap()
    };
    let backward = Maze::new(maze.grid().clone(), exit(&maze)).unwrap();
    let backward = backward.with(maze.start(), Mark::Exit).unwrap();
    assert_eq!(count(&maze), count(&backward));
}
