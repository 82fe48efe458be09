//! A route cut into legs, each of which ends at a key or a stop.

use rustc_hash::FxHashSet;

use super::palette::{self, Colour};
use super::stretch::{Hop, Stretch, hops, stretches};
use crate::model::{Rules, Waypoint, waypoints};
use crate::words::counted;
use crate::{Cell, Direction, Mark, Maze, Move, Path};

#[derive(Clone, Debug)]
pub(super) struct Leg {
    pub(super) path: Path,
    pub(super) label: String,
    pub(super) colour: Colour,
}

impl Leg {
    pub(super) fn stretches(&self) -> impl Iterator<Item = Stretch<'_>> {
        stretches(&self.path)
    }

    /// Each cell that is left by a step, with that step.
    pub(super) fn steps(&self) -> impl Iterator<Item = (Cell, Move)> + '_ {
        let all = self.path.cells().zip(self.path.moves().iter().copied());
        all.filter(|&(_, way)| way != Move::Jump)
    }

    pub(super) fn jumps(&self) -> impl Iterator<Item = Hop> + '_ {
        let count = self.path.landings().len();
        hops(&self.path)
            .filter(|hop| hop.way == Move::Jump)
            .take(count)
    }
}

/// Where a leg ends.
struct LegEnd {
    step: u64,
    /// Such as "to key a".
    words: String,
}

pub(super) fn of_path(maze: &Maze, rules: Rules, path: &Path) -> Vec<Leg> {
    let waypoints = waypoints(maze, rules, path);
    let mut goals = goals(maze, rules, &waypoints, path.cells());
    goals.push(LegEnd {
        step: path.steps(),
        words: ending(maze, rules, path.start(), path.end()),
    });
    cut(path.start(), as_drawn(maze, path), goals)
}

/// The moves of `path`. Portals may touch across a wall or a corner, and a move between those is
/// drawn as a jump.
pub(super) fn as_drawn(maze: &Maze, path: &Path) -> impl Iterator<Item = Hop> {
    let portals: FxHashSet<Cell> = maze
        .marks()
        .filter_map(|(cell, mark)| matches!(mark, Mark::Portal(_)).then_some(cell))
        .collect();
    hops(path).map(move |hop @ Hop { from, to, .. }| {
        let is_jump =
            portals.contains(&from) && portals.contains(&to) && !is_open_between(maze, from, to);
        let way = if is_jump { Move::Jump } else { hop.way };
        Hop { way, ..hop }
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
) -> Vec<LegEnd> {
    let goal = |waypoint: &Waypoint| LegEnd {
        step: waypoint.step,
        words: format!("to {}", name(maze, waypoint)),
    };
    let mut goals: Vec<LegEnd> = waypoints.iter().map(goal).collect();
    if rules.round_trip {
        let exits: FxHashSet<Cell> = maze.exits().collect();
        let ready = goals.last().map_or(0, |last| last.step);
        let mut later = (0..).zip(cells).skip(ready as usize);
        if let Some((step, _)) = later.find(|(_, cell)| exits.contains(cell)) {
            let words = "to the exit".into();
            goals.push(LegEnd { step, words });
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

fn cut(mut from: Cell, mut moves: impl Iterator<Item = Hop>, goals: Vec<LegEnd>) -> Vec<Leg> {
    let mut legs = Vec::new();
    let mut done = 0;
    for goal in goals {
        let steps = goal.step - done;
        if steps == 0 {
            continue;
        }
        let own = moves.by_ref().take(steps as usize);
        let path = Path::of_moves(from, own.map(|hop| (hop.way, hop.to)));
        from = path.end();
        done = goal.step;
        legs.push(Leg {
            path,
            label: format!("{} {}", counted(steps, "step"), goal.words),
            colour: palette::of_leg(legs.len()),
        });
    }
    legs
}
