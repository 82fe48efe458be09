//! What a route does on its way.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::verify::Rules;
use crate::{Cell, Mark, Maze, Path, Walk};

/// A key that is taken or a stop that is made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Waypoint {
    /// The steps made before it.
    pub step: u64,
    /// Where it is.
    pub cell: Cell,
    /// The key or the stop.
    pub mark: Mark,
}

/// The keys in the order in which `path` takes them, and among them the stops as it makes them.
pub fn waypoints(maze: &Maze, rules: Rules, path: &Path) -> Vec<Waypoint> {
    along(maze, rules, path.cells())
}

/// As [`waypoints`]. Where keys are spent, each one taken is listed, and not only the first of a kind.
pub fn waypoints_of_walk(maze: &Maze, rules: Rules, walk: &Walk) -> Vec<Waypoint> {
    along(maze, rules, walk.cells().iter().copied())
}

fn along(maze: &Maze, rules: Rules, cells: impl Iterator<Item = Cell>) -> Vec<Waypoint> {
    let mut unclaimed: FxHashMap<Cell, Vec<Mark>> = FxHashMap::default();
    for (cell, mark) in maze.marks() {
        if matches!(mark, Mark::Key(_) | Mark::ExitKey) || mark == Mark::Stop && rules.any_order {
            unclaimed.entry(cell).or_default().push(mark);
        }
    }
    let mut in_turn = maze
        .cells_marked(Mark::Stop)
        .filter(|_| !rules.any_order)
        .peekable();
    let mut held = FxHashSet::default();
    let mut waypoints = Vec::new();
    for (step, cell) in (0..).zip(cells) {
        if unclaimed.is_empty() && in_turn.peek().is_none() {
            break;
        }
        let found = unclaimed
            .remove(&cell)
            .into_iter()
            .flatten()
            .filter(|&mark| !matches!(mark, Mark::Key(_)) || rules.spend_keys || held.insert(mark));
        let due = std::iter::from_fn(|| in_turn.next_if_eq(&cell).map(|_| Mark::Stop));
        waypoints.extend(found.chain(due).map(|mark| Waypoint { step, cell, mark }));
    }
    waypoints
}
