//! What a route does on its way.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Cell, Mark, Maze, Path, Rules};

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
/// Where keys are spent, each one taken is listed, and not only the first of a kind.
pub fn waypoints(maze: &Maze, rules: Rules, path: &Path) -> Vec<Waypoint> {
    let mut unclaimed: FxHashMap<Cell, Vec<Mark>> = FxHashMap::default();
    for (cell, mark) in maze.marks() {
        if matches!(mark, Mark::Key(_)) || rules.is_errand(mark) {
            unclaimed.entry(cell).or_default().push(mark);
        }
    }
    let mut in_turn = maze
        .cells_marked(Mark::Stop)
        .filter(|_| !rules.any_order)
        .peekable();
    let mut held = FxHashSet::default();
    let mut waypoints = Vec::new();
    for (step, cell) in (0..).zip(path.cells()) {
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
