//! Why a task cannot be done, as a level designer needs to hear it.
//!
//! From a goal that is out of reach, follow the way with the fewest locked doors to its first
//! one, and ask the same about that door's key. This ends at a key that is missing or walled off,
//! or comes round to a key already asked about.

use std::collections::VecDeque;

use super::network::{FAR, Network};
use super::task::{Items, Task, members};
use crate::{Cell, Letter, Mark, Reason};

/// The task must not be winnable.
pub(super) fn find(task: &Task, network: &Network) -> Reason {
    let (reached, held) = network.explore(task, 0);
    let (grid, start) = (task.maze.grid(), task.maze.start());
    let ways = first_locked_doors(task, network, held);
    let places = || 0..task.places.len();
    let holders =
        |item: usize| places().filter(move |&place| task.places[place].gives >> item & 1 == 1);
    let easiest = |goals: &mut dyn Iterator<Item = usize>| {
        goals.min_by_key(|&place| ways[place].map_or(usize::MAX, |way| way.0))
    };

    let stop = task.stops.iter().copied().find(|&stop| !reached[stop]);
    let item = members(task.wanted & !held)
        .next()
        .and_then(|item| easiest(&mut holders(item)));
    let walled_off = |place: usize| {
        let cell = task.places[place].cell;
        let mark = task
            .maze
            .marks()
            .find(|&(at, mark)| at == cell && !matches!(mark, Mark::Door(_)));
        Reason::unreachable(grid, start, cell, mark.map_or(Mark::Stop, |(_, mark)| mark))
    };
    let beside_exit = || {
        easiest(
            &mut places().filter(|&place| network.to_exit[place] < FAR && ways[place].is_some()),
        )
    };
    let Some(mut goal) = stop.or(item).or_else(beside_exit) else {
        return Reason::unreachable(
            grid,
            start,
            task.maze.exits().next().unwrap_or(start),
            Mark::Exit,
        );
    };
    let mut keys: Vec<(Letter, Cell)> = Vec::new();
    loop {
        let Some((_, Some(door))) = ways[goal] else {
            return walled_off(goal);
        };
        let (item, door) = (
            (task.places[door].needs & !held).trailing_zeros() as usize,
            task.places[door].cell,
        );
        let letter = Letter::nth(item);
        if let Some(first) = keys.iter().position(|&(seen, _)| seen == letter) {
            return Reason::LockedKeys {
                keys: keys.split_off(first),
                door,
            };
        }
        let Some(key) = easiest(&mut holders(item)) else {
            return Reason::MissingKey { letter, door };
        };
        keys.push((letter, task.places[key].cell));
        goal = key;
    }
}

/// For each place that walls do not cut off: the fewest locked doors on a way to it, and the first of them.
fn first_locked_doors(
    task: &Task,
    network: &Network,
    held: Items,
) -> Vec<Option<(usize, Option<usize>)>> {
    let (mut ways, mut waiting) = (
        vec![None; task.places.len()],
        VecDeque::from([(0, 0, None)]),
    );
    ways[0] = Some((0, None));
    while let Some((place, doors, first)) = waiting.pop_front() {
        for &(next, _) in &network.links[place] {
            if ways[next].is_some() {
                continue;
            }
            if task.places[next].needs & !held == 0 {
                ways[next] = Some((doors, first));
                waiting.push_front((next, doors, first));
            } else {
                ways[next] = Some((doors + 1, first.or(Some(next))));
                waiting.push_back((next, doors + 1, first.or(Some(next))));
            }
        }
    }
    ways
}
