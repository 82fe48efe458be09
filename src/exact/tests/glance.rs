//! The rules about stops and arrows, each alone against brute force.

use std::ops::ControlFlow::Continue;

use super::courses::{brute_force, whole_graph};
use super::*;
use crate::exact::reduce::faces::Faces;
use crate::exact::reduce::rims;
use crate::exact::reduce::ways::OpenWays;
use crate::exact::techniques::backtrack::Backtrack;

/// Small mazes, most of whose cells lie on the outer face, with several stops or arrows.
fn guided(count: u64) -> impl Iterator<Item = Maze> {
    seeds(count).filter_map(|mut random| {
        let (rows, walls) = (random.between(3, 4), random.pick(&[0, 8, 15]));
        let grid = lay_out(Kind::RandomWalls(walls), rows, 18 / rows, &mut random);
        let mut floor: Vec<Cell> = grid.floor_cells().collect();
        random.shuffle(&mut floor);
        let mut maze = Maze::new(grid, floor.pop()?)
            .ok()?
            .with(floor.pop()?, Mark::Exit)
            .ok()?;
        let (stops, arrows) = random.pick(&[(2, 0), (3, 0), (4, 1), (0, 1), (0, 3), (0, 8)]);
        for _ in 0..stops {
            maze = maze.with(floor.pop()?, Mark::Stop).ok()?;
        }
        for _ in 0..arrows {
            let way = random.pick(&Direction::ALL);
            maze = maze.with(floor.pop()?, Mark::Arrow(way)).ok()?;
        }
        Some(maze)
    })
}

fn open_room(side: usize, start: (usize, usize), marks: &[((usize, usize), Mark)]) -> Maze {
    let grid = Grid::from_fn(side, side, |_| true).unwrap();
    let with =
        |maze: Maze, &((row, column), mark)| maze.with(Cell::new(row, column), mark).unwrap();
    marks
        .iter()
        .fold(Maze::new(grid, Cell::new(start.0, start.1)).unwrap(), with)
}

#[test]
fn no_path_crosses_itself_or_walks_a_way_that_is_closed() {
    let options = Options::default();
    let budget = Budget::new(&options);
    let meter = &mut budget.meter();
    let (mut crossings, mut wrong_ways) = (0, 0);
    for maze in guided(1500) {
        let Some(graph) = &whole_graph(&maze, Finish::Exit) else {
            continue;
        };
        let faces = Faces::new(graph, meter).unwrap();
        let (ways, wrong) = (
            OpenWays::new(graph, &faces),
            rims::wrong_ways(graph, &faces),
        );
        let mut paths = 0;
        let check = |trail: Trail| {
            paths += 1;
            for hop in graph.follow(&trail.edges).hops {
                assert!(!wrong.contains(&(hop.edge, hop.from)), "{maze:?}");
                assert!(
                    ways.iter()
                        .all(|ways| ways.is_open(graph, hop.edge, hop.from)),
                    "{maze:?}"
                );
            }
            // Decisions that this path keeps to close none of its edges.
            let is_used = |edge| trail.edges.contains(&edge);
            let is_decided = |edge: u32| !(edge + paths).is_multiple_of(3);
            let closed = ways.iter().flat_map(|ways| {
                ways.closed_edges(
                    graph,
                    |edge| is_decided(edge) && !is_used(edge),
                    |edge| is_decided(edge) && is_used(edge),
                )
            });
            assert_eq!(closed.filter(|&edge| is_used(edge)).count(), 0, "{maze:?}");
            Continue(())
        };
        Backtrack::new(graph, meter)
            .unwrap()
            .list(1..=u32::MAX - 1, meter, check)
            .unwrap();
        assert_eq!(
            u64::from(paths),
            brute_force(&maze, Finish::Exit).values().sum::<u64>()
        );
        if rims::legs_cross(graph, &faces) {
            assert_eq!(paths, 0, "{maze:?}");
            crossings += 1;
        }
        wrong_ways += usize::from(paths > 0 && !wrong.is_empty());
    }
    assert!(
        crossings > 20 && wrong_ways > 100,
        "{crossings} {wrong_ways}"
    );
}

#[test]
fn arrows_that_point_apart_round_the_start_s_face_cannot_both_be_passed() {
    let marks = [
        ((8, 1), Mark::Exit),
        ((0, 13), Mark::Arrow(Direction::Left)),
        ((2, 15), Mark::Arrow(Direction::Down)),
    ];
    let maze = open_room(16, (0, 3), &marks);
    let graph = &whole_graph(&maze, Finish::Exit).unwrap();
    let found = alone(
        graph,
        SearchGoal::Exactly(254),
        Method::Branch(Pursuit::Highest),
        10_000_000,
    );
    assert!(found.open().is_none() && found.witness.is_none());
}

#[test]
fn the_mender_alone_passes_stops_in_turn_and_arrows_their_way() {
    let marks = [
        ((4, 3), Mark::Exit),
        ((2, 8), Mark::Stop),
        ((2, 3), Mark::Stop),
        ((7, 0), Mark::Stop),
        ((9, 6), Mark::Arrow(Direction::Up)),
    ];
    let maze = open_room(12, (4, 2), &marks);
    let graph = &whole_graph(&maze, Finish::Exit).unwrap();
    let found = alone(graph, SearchGoal::Longest, Method::Mender, 200_000_000);
    assert!(crate::exact::Paths::new(&maze).include(&graph.path(&found.longest), 143));
}

#[test]
fn the_glance_alone_rules_out_no_length_that_a_path_has() {
    let mut settled = 0;
    for maze in guided(1500) {
        let Some(graph) = &whole_graph(&maze, Finish::Exit) else {
            continue;
        };
        let longest = brute_force(&maze, Finish::Exit)
            .into_keys()
            .last()
            .unwrap_or(0) as u32;
        let found = alone(graph, SearchGoal::Longest, Method::Glance, u64::MAX);
        assert!(
            found.longest.steps <= longest && longest <= found.ceiling(),
            "{maze:?}"
        );
        if found.open().is_none() {
            assert_eq!(found.longest.steps, longest, "{maze:?}");
            settled += usize::from(longest > 0);
        }
    }
    assert!(settled > 20, "{settled}");
}

#[test]
fn legs_that_cross_an_open_room_are_refuted_at_once() {
    let marks = [
        ((39, 39), Mark::Stop),
        ((0, 39), Mark::Stop),
        ((39, 0), Mark::Exit),
    ];
    let maze = open_room(40, (0, 0), &marks);
    let paths = crate::exact::Paths::new(&maze);
    let options = &Options::default();
    assert!(paths.longest(options).unwrap().reason().is_some());
    assert!(
        paths
            .count(Default::default(), options)
            .unwrap()
            .reason()
            .is_some()
    );
}
