//! The textbook ways to find a route. They differ in little but which state they look at next.

use std::cmp::Reverse;
use std::collections::hash_map::Entry;
use std::collections::{BinaryHeap, VecDeque};

use rustc_hash::{FxHashMap, FxHashSet};

use super::quest::{Quest, QuestState};
use super::trace::{OverBudget, Trace};
use crate::{Direction, Path};

/// A route, or `None` if there is no way.
pub(super) type Found = Result<Option<Path>, OverBudget>;

/// Tries every path, and keeps the cheapest. A state is freed on the way back, so it is entered again
/// by each path that leads to it.
pub(super) fn backtracking(quest: &Quest, trace: &mut Trace) -> Found {
    go_deep(quest, trace, true)
}

/// Never frees a state, so it is quick. But it stops at the first way that it stumbles on.
pub(super) fn depth_first(quest: &Quest, trace: &mut Trace) -> Found {
    go_deep(quest, trace, false)
}

fn go_deep(quest: &Quest, trace: &mut Trace, tries_all: bool) -> Found {
    let mut visited = FxHashSet::default();
    // Each state of the path so far, with the moves from it that are not yet tried.
    let mut stack = Vec::new();
    let mut best: Option<Path> = None;
    let mut entering = Some(quest.start());
    loop {
        if let Some(at) = entering {
            trace.enter(at)?;
            visited.insert(at);
            let is_goal = quest.is_goal(at);
            stack.push((
                at,
                Direction::ALL.into_iter().take(if is_goal { 0 } else { 4 }),
            ));
            if is_goal {
                trace.arrive(at);
                trace.look_over(stack.len());
                let path = quest.path(&stack[1..].iter().map(|&(at, _)| at).collect::<Vec<_>>());
                if !tries_all {
                    return Ok(Some(path));
                } else if best.as_ref().is_none_or(|best| path.cost() < best.cost()) {
                    best = Some(path);
                }
            }
        } else if let Some((done, _)) = stack.pop() {
            trace.leave(done);
            if tries_all {
                visited.remove(&done);
            }
        }
        let Some((at, ways)) = stack.last_mut() else {
            return Ok(best);
        };
        entering = ways
            .filter_map(|way| quest.step(*at, way))
            .find(|next| !visited.contains(next));
    }
}

/// Takes states in the order in which they were found, so the first way to each has the fewest steps.
pub(super) fn breadth_first(quest: &Quest, trace: &mut Trace) -> Found {
    let mut came_from = FxHashMap::from_iter([(quest.start(), quest.start())]);
    let mut queue = VecDeque::from([quest.start()]);
    trace.enqueue(quest.start())?;
    while let Some(at) = queue.pop_front() {
        trace.dequeue(at);
        if quest.is_goal(at) {
            trace.arrive(at);
            return Ok(Some(way_back(quest, at, |at| came_from[&at])));
        }
        for next in quest.around(at) {
            if let Entry::Vacant(unseen) = came_from.entry(next) {
                unseen.insert(at);
                trace.enqueue(next)?;
                queue.push_back(next);
            }
        }
    }
    Ok(None)
}

/// Takes the state that has cost the least so far.
pub(super) fn dijkstra(quest: &Quest, trace: &mut Trace) -> Found {
    best_first(quest, trace, |spent, _| spent)
}

/// Takes the state that looks nearest to the goal, whatever it has cost.
pub(super) fn greedy(quest: &Quest, trace: &mut Trace) -> Found {
    best_first(quest, trace, |_, guess| guess)
}

/// Takes the state for which both together are the least.
pub(super) fn a_star(quest: &Quest, trace: &mut Trace) -> Found {
    best_first(quest, trace, |spent, guess| spent + guess)
}

/// The next state is the one with the least `rank`, and of equals the nearest to the goal. A state is
/// queued again if a cheaper way to it turns up before it is taken.
fn best_first(quest: &Quest, trace: &mut Trace, rank: fn(f64, f64) -> f64) -> Found {
    let mut best_way = FxHashMap::from_iter([(quest.start(), (0.0, quest.start()))]);
    let mut taken = FxHashSet::default();
    let mut queue = BinaryHeap::from([Reverse(([0, 0], quest.start()))]);
    trace.enqueue(quest.start())?;
    while let Some(Reverse((_, at))) = queue.pop() {
        trace.dequeue(at);
        if quest.is_goal(at) {
            trace.arrive(at);
            return Ok(Some(way_back(quest, at, |at| best_way[&at].1)));
        } else if !taken.insert(at) {
            continue;
        }
        for next in quest.around(at).filter(|next| !taken.contains(next)) {
            let (spent, guess) = (best_way[&at].0 + quest.cost(next), quest.guess(next));
            if best_way.get(&next).is_none_or(|&(known, _)| spent < known) {
                best_way.insert(next, (spent, at));
                trace.enqueue(next)?;
                // Numbers from 0 up are in the same order as their bits.
                queue.push(Reverse((
                    [rank(spent, guess), guess].map(f64::to_bits),
                    next,
                )));
            }
        }
    }
    Ok(None)
}

/// Follows each state to the one `before` it, back to the start.
fn way_back(quest: &Quest, mut at: QuestState, before: impl Fn(QuestState) -> QuestState) -> Path {
    let mut later = Vec::new();
    while at != quest.start() {
        later.push(at);
        at = before(at);
    }
    later.reverse();
    quest.path(&later)
}
