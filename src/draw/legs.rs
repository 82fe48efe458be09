//! A route cut into legs, each of which ends at a key or a stop.

use rustc_hash::FxHashSet;

use super::course::{Course, Heading, Move};
use super::palette::{self, Colour};
use crate::route::{Rules, Waypoint, waypoints, waypoints_of_walk};
use crate::words::counted;
use crate::{Cell, Direction, Mark, Maze, Path, Walk};

#[derive(Clone, Debug)]
pub(super) struct Leg {
    pub(super) course: Course,
    pub(super) label: String,
    pub(super) colour: Colour,
}

/// Where a leg ends.
struct Goal {
    step: u64,
    /// Such as "to key a".
    words: String,
}

pub(super) fn of_path(maze: &Maze, rules: Rules, path: &Path) -> Vec<Leg> {
    let waypoints = waypoints(maze, rules, path);
    let mut goals = goals(maze, rules, &waypoints, path.cells());
    goals.push(Goal {
        step: path.steps(),
        words: ending(maze, rules, path.start(), path.end()),
    });
    cut(path.start(), moves_of_path(path), goals)
}

pub(super) fn of_walk(maze: &Maze, rules: Rules, walk: &Walk) -> Vec<Leg> {
    let waypoints = waypoints_of_walk(maze, rules, walk);
    let mut goals = goals(maze, rules, &waypoints, walk.cells().iter().copied());
    goals.push(Goal {
        step: walk.steps(),
        words: ending(maze, rules, walk.start(), walk.end()),
    });
    cut(walk.start(), moves_of_walk(maze, walk), goals)
}

pub(super) fn moves_of_path(path: &Path) -> impl Iterator<Item = Move> + '_ {
    path.cells().zip(path.moves()).map(|(from, &way)| Move {
        from,
        to: from.neighbour(way),
        heading: Some(way.into()),
    })
}

pub(super) fn moves_of_walk(maze: &Maze, walk: &Walk) -> impl Iterator<Item = Move> {
    let portals: FxHashSet<Cell> = maze
        .marks()
        .filter_map(|(cell, mark)| matches!(mark, Mark::Portal(_)).then_some(cell))
        .collect();
    walk.cells().windows(2).map(move |pair| {
        let [from, to] = [pair[0], pair[1]];
        // Portals may touch across a wall or a corner, where no step leads.
        let is_jump =
            portals.contains(&from) && portals.contains(&to) && !is_open_between(maze, from, to);
        Move {
            from,
            to,
            heading: Heading::between(from, to).filter(|_| !is_jump),
        }
    })
}

/// Whether one straight step leads there, or two that turn a corner.
fn is_open_between(maze: &Maze, from: Cell, to: Cell) -> bool {
    let around = |cell| {
        let ways = Direction::ALL.into_iter();
        ways.filter_map(move |way| maze.grid().step(cell, way))
    };
    around(from).any(|next| next == to || around(next).any(|after| after == to))
}

/// The keys and stops, and after them the exit at which a round trip turns back.
fn goals(
    maze: &Maze,
    rules: Rules,
    waypoints: &[Waypoint],
    cells: impl Iterator<Item = Cell>,
) -> Vec<Goal> {
    let goal = |waypoint: &Waypoint| Goal {
        step: waypoint.step,
        words: format!("to {}", name(maze, waypoint)),
    };
    let mut goals: Vec<Goal> = waypoints.iter().map(goal).collect();
    if rules.round_trip {
        let exits: FxHashSet<Cell> = maze.exits().collect();
        let ready = goals.last().map_or(0, |last| last.step);
        let mut later = (0..).zip(cells).skip(ready as usize);
        if let Some((step, _)) = later.find(|(_, cell)| exits.contains(cell)) {
            let words = "to the exit".into();
            goals.push(Goal { step, words });
        }
    }
    goals
}

fn name(maze: &Maze, &Waypoint { cell, mark, .. }: &Waypoint) -> String {
    match mark {
        Mark::Key(letter) => format!("key {letter}"),
        Mark::Stop => {
            let before = maze.cells_marked(mark).take_while(|&stop| stop != cell);
            format!("stop {}", before.count() + 1)
        }
        _ => format!("the {}", mark.noun()),
    }
}

fn ending(maze: &Maze, rules: Rules, start: Cell, end: Cell) -> String {
    let is_home = end == maze.start();
    let is_out = maze.exits().any(|exit| exit == end);
    if is_home && (rules.round_trip || !is_out) {
        "to the start".into()
    } else if is_out {
        "to the exit".into()
    } else if end == start {
        "round a loop".into()
    } else {
        format!("to {end}")
    }
}

fn cut(mut from: Cell, mut moves: impl Iterator<Item = Move>, goals: Vec<Goal>) -> Vec<Leg> {
    let mut legs = Vec::new();
    let mut done = 0;
    for goal in goals {
        let steps = goal.step - done;
        if steps == 0 {
            continue;
        }
        let course = Course::new(from, moves.by_ref().take(steps as usize));
        from = course.end();
        done = goal.step;
        legs.push(Leg {
            course,
            label: format!("{} {}", counted(steps, "step"), goal.words),
            colour: palette::of_leg(legs.len()),
        });
    }
    legs
}
