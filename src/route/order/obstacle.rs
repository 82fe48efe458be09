//! Why a task cannot be done, as a level designer needs to hear it.
//!
//! From a goal that is out of reach, follow the way with the fewest locked doors to its first
//! one, and ask the same about that door's key. This ends at a key that is missing or walled off,
//! or comes round to a key already asked about.

use std::collections::VecDeque;

use super::network::{FAR, Network, Reach};
use super::task::{Items, START, Task, members};
use crate::route::walled_off::walled_off;
use crate::{Cell, GaveUp, Grid, Letter, Mark, Reason};

/// The way to a place that passes the fewest locked doors.
#[derive(Clone, Copy)]
struct Way {
    locked_doors: usize,
    /// The place of the first of them.
    first_door: Option<usize>,
}

/// The task must not be winnable.
pub(super) fn find(
    task: &Task,
    network: &Network,
    reachable: impl FnOnce() -> Grid,
) -> Result<Reason, GaveUp> {
    let reach = network.explore(task, 0);
    let ways = easiest_ways(task, network, reach.held);
    let Some(mut goal) = goal_out_of_reach(task, network, &reach, &ways) else {
        let exits: Vec<Cell> = task.maze.exits().collect();
        return walled_off(task.maze, &reachable(), &exits, Mark::Exit);
    };
    let mut keys: Vec<(Letter, Cell)> = Vec::new();
    loop {
        let Some(way) = ways[goal] else {
            let cell = task.places[goal].cell;
            return walled_off(task.maze, &reachable(), &[cell], goal_mark(task, cell));
        };
        // A goal that is out of reach, though not walled off, lies behind a locked door.
        let door = &task.places[way.first_door.ok_or(GaveUp::Defect)?];
        let item = (door.needs & !reach.held).trailing_zeros() as usize;
        let letter = Letter::nth(item);
        let door = door.cell;
        if let Some(first) = keys.iter().position(|&(seen, _)| seen == letter) {
            let keys = keys.split_off(first);
            return Ok(Reason::LockedKeys { keys, door });
        }
        let Some(key) = easiest(&ways, task.holders(item)) else {
            return Ok(Reason::MissingKey { letter, door });
        };
        keys.push((letter, task.places[key].cell));
        goal = key;
    }
}

/// The place of a stop or an item that cannot be had, or else one from which an exit is in
/// reach. `None` if walls cut off every exit.
fn goal_out_of_reach(
    task: &Task,
    network: &Network,
    reach: &Reach,
    ways: &[Option<Way>],
) -> Option<usize> {
    if let Some(&stop) = task.stops.iter().find(|&&stop| !reach.places[stop]) {
        return Some(stop);
    }
    if let Some(item) = members(task.wanted & !reach.held).next() {
        return easiest(ways, task.holders(item));
    }
    let leads_out = |&place: &usize| network.to_exit[place] < FAR && ways[place].is_some();
    easiest(ways, (0..task.places.len()).filter(leads_out))
}

/// The one of `places` that lies behind the fewest locked doors.
fn easiest(ways: &[Option<Way>], places: impl Iterator<Item = usize>) -> Option<usize> {
    places.min_by_key(|&place| ways[place].map_or(usize::MAX, |way| way.locked_doors))
}

/// What makes `cell` worth going to.
fn goal_mark(task: &Task, cell: Cell) -> Mark {
    task.maze
        .marks()
        .find(|&(at, mark)| at == cell && mark.is_goal())
        .map_or(Mark::Stop, |(_, mark)| mark)
}

/// The way to each place that walls do not cut off. Places behind a locked door wait at the back
/// of the queue, so each is first met by way of the fewest.
fn easiest_ways(task: &Task, network: &Network, held: Items) -> Vec<Option<Way>> {
    let free = Way {
        locked_doors: 0,
        first_door: None,
    };
    let mut ways = vec![None; task.places.len()];
    ways[START] = Some(free);
    let mut waiting = VecDeque::from([(START, free)]);
    while let Some((place, way)) = waiting.pop_front() {
        for link in &network.links[place] {
            if ways[link.to].is_some() {
                continue;
            }
            if task.places[link.to].opens_with(held) {
                ways[link.to] = Some(way);
                waiting.push_front((link.to, way));
            } else {
                let way = Way {
                    locked_doors: way.locked_doors + 1,
                    first_door: way.first_door.or(Some(link.to)),
                };
                ways[link.to] = Some(way);
                waiting.push_back((link.to, way));
            }
        }
    }
    ways
}
