//! Lower bounds on the cost that is left, with every door taken to be open.
//!
//! The goals are the game's, and the [keys](needed) without which it cannot be won. The largest of
//! four bounds counts:
//!
//! - the way through the remaining ordered stops to the end;
//! - the way to the end through the one goal that makes it dearest;
//! - a [`tree_walk`], which is exact in a maze without loops;
//! - a [`spanning_tree`], which is close in open ground.
//!
//! The last two need one figure between two goals, whichever way it is gone. The two ways differ
//! mostly by the cost of the last cell. So that is [set aside](Atlas), and the cheaper rest is taken.

mod atlas;
mod needed;
mod spanning_tree;
mod tree_walk;

use self::atlas::{Atlas, GoalSet, members};
use self::spanning_tree::SpanningTree;
use self::tree_walk::TreeWalk;
use super::deeds::Deeds;
use super::field::Field;
use super::play::{Game, Goal, PlaceId, START};
use super::reach::Reach;
use crate::budget::{Meter, Reservation, bytes_of};
use crate::graph::{Backward, Dijkstra, Flow, Graph, Node};
use crate::model::Rules;
use crate::{GaveUp, Maze};

/// Costs that are not added exactly must differ by this part to be different.
const ROUNDING: f64 = 1e-12;

pub(super) struct Bound {
    goals: Vec<Goal>,
    /// For each node in turn, the cost to each goal.
    to_goals: Vec<f64>,
    /// For each stage, the cost to the end from each node.
    to_end: Vec<Vec<f64>>,
    atlas: Atlas,
    walk: TreeWalk,
    /// It is dear, so it is kept only if it beats the other bounds at the start.
    span: Option<SpanningTree>,
    /// So many parts of 1 make every cost a whole number, if any few do. Sums are then exact.
    parts: Option<f64>,
    _memory: Reservation,
}

/// The part of a bound that is the same wherever the player stands.
pub(super) struct Remainder {
    /// A [`GoalSet`] in halves, since that would be padded.
    left: [u64; 2],
    stage: usize,
    /// What the spanning tree says, but for the way into it.
    inside: f64,
}

impl Bound {
    pub(super) fn new(
        field: &Field,
        maze: &Maze,
        game: &Game,
        reach: &Reach,
        meter: &mut Meter,
    ) -> Result<Self, GaveUp> {
        let at_start = game.at_start();
        let mut goals = game.goals.clone();
        goals.extend(needed::keys(field, game, meter)?);
        goals.retain(|goal| !goal.is_met(&at_start));
        // Fewer goals make a bound weaker, and no less true.
        goals.truncate(GoalSet::BITS as usize);
        for goal in &mut goals {
            goal.places.retain(|&place| reach.has(place));
        }

        let tables = (goals.len() + game.last_stage() + 1) as u64;
        let bytes = bytes_of::<f64>(field.node_count()).saturating_mul(tables);
        let memory = meter.budget.reserve(bytes)?;
        let _buffers = meter.budget.reserve(Dijkstra::bytes(field))?;
        let mut search = Dijkstra::new(field.node_count());
        let to_end = costs_to_end(field, game, &mut search, meter)?;
        let mut to_goals = vec![0.0; field.node_count() * goals.len()];
        for (index, goal) in goals.iter().enumerate() {
            let nodes = goal.places.iter().flat_map(|&place| field.nodes_of(place));
            let seeds = nodes.map(|node| (node, 0.0));
            search.run(&Backward(field), seeds, meter, |_, _| Flow::GoesOn)?;
            for (row, &cost) in to_goals.chunks_exact_mut(goals.len()).zip(search.costs()) {
                row[index] = cost;
            }
        }

        // A bound may suppose the best heading at each goal.
        let least = |place, cost: &dyn Fn(usize) -> f64| {
            let costs = field.nodes_of(place).map(|node| cost(node as usize));
            costs.fold(f64::INFINITY, f64::min)
        };
        let to_goal =
            |place, goal: usize| least(place, &|node| to_goals[node * goals.len() + goal]);
        let after_goals = |place| least(place, &|node| to_end[game.stops.len()][node]);
        let atlas = Atlas::new(maze, game, &goals, to_goal, after_goals);
        let mut bound = Self {
            walk: TreeWalk::new(&atlas, &goals, game.places.len()),
            span: None,
            parts: exact_parts(maze, game.rules),
            goals,
            to_goals,
            to_end,
            atlas,
            _memory: memory,
        };
        let start = field.start();
        let others = bound.cost_left(start, Some(START), &bound.remainder(&at_start));
        bound.span = SpanningTree::above(others, &bound.atlas);
        Ok(bound)
    }

    /// A cost is lower than another only if it is below this part of it.
    pub(super) fn improvement(&self) -> f64 {
        self.parts.map_or(1.0 - ROUNDING, |_| 1.0)
    }

    /// The work of a [`Self::remainder`] and a [`Self::cost_left`], at most.
    pub(super) fn ticks(&self) -> usize {
        const PAIRS_A_TICK: usize = 4;
        let goals = self.goals.len();
        match self.span {
            Some(_) => goals * (goals / PAIRS_A_TICK + 1),
            None => goals,
        }
    }

    /// From each node, the cost through the ordered stops that `deeds` leave, to the end.
    pub(super) fn to_end(&self, deeds: &Deeds) -> &[f64] {
        &self.to_end[deeds.stage]
    }

    pub(super) fn remainder(&self, deeds: &Deeds) -> Remainder {
        let mut left: GoalSet = 0;
        for (index, goal) in self.goals.iter().enumerate() {
            left |= GoalSet::from(!goal.is_met(deeds)) << index;
        }
        let inside = |span: &SpanningTree| span.inside(&self.atlas, left);
        Remainder {
            left: [left as u64, (left >> u64::BITS) as u64],
            stage: deeds.stage,
            inside: self.span.as_ref().map_or(0.0, inside),
        }
    }

    /// No route from `node`, where `place` is, to the end costs less. It is infinite if there can be
    /// none.
    #[inline]
    pub(super) fn cost_left(&self, node: Node, place: Option<PlaceId>, rest: &Remainder) -> f64 {
        let mut bound = self.to_end[rest.stage][node as usize];
        let left = GoalSet::from(rest.left[0]) | GoalSet::from(rest.left[1]) << u64::BITS;
        if left == 0 {
            return bound;
        }
        let from_here = &self.to_goals[node as usize * self.goals.len()..][..self.goals.len()];
        let mut raise = |other: f64| bound = if other > bound { other } else { bound };
        members(left).for_each(|goal| raise(from_here[goal] + self.atlas.after[goal]));
        raise(self.walk.bound(&self.atlas, place, left, from_here));
        if let Some(span) = &self.span {
            let cost = span.way_in(&self.atlas, left, from_here) + rest.inside;
            raise(
                self.parts
                    .map_or(cost, |parts| (cost * parts).ceil() / parts),
            );
        }
        bound
    }
}

/// For each stage, the cost from each node to the end.
fn costs_to_end(
    field: &Field,
    game: &Game,
    search: &mut Dijkstra,
    meter: &mut Meter,
) -> Result<Vec<Vec<f64>>, GaveUp> {
    // Each stage rests on the next, so they are built from the last to the first.
    let mut stages: Vec<Vec<f64>> = Vec::new();
    for stage in (0..=game.last_stage()).rev() {
        let targets: Vec<PlaceId> = match game.stops.get(stage) {
            Some(&stop) => vec![stop],
            None if stage < game.last_stage() => game.exits().collect(),
            None => (0..game.places.len())
                .filter(|&id| game.is_end(id))
                .collect(),
        };
        let nodes = targets.into_iter().flat_map(|place| {
            let start = (place == START).then(|| field.start());
            field.nodes_of(place).chain(start)
        });
        let seeds = nodes.map(|node| (node, stages.last().map_or(0.0, |next| next[node as usize])));
        search.run(&Backward(field), seeds, meter, |_, _| Flow::GoesOn)?;
        stages.push(search.costs().to_vec());
    }
    stages.reverse();
    Ok(stages)
}

/// The fewest parts of 1 in which every move costs a whole number, and one that is small enough for
/// all sums to be exact.
fn exact_parts(maze: &Maze, rules: Rules) -> Option<f64> {
    const MOST_FOR_A_LEG: f64 = (1_u64 << 32) as f64;
    let grid = maze.grid();
    let most = MOST_FOR_A_LEG / grid.floor_count() as f64;
    let lengths = [
        1.0,
        if rules.diagonal {
            rules.diagonal_length()
        } else {
            1.0
        },
    ];
    let is_whole = |cost: f64| cost <= most && cost as u64 as f64 == cost;
    [1.0, 2.0, 4.0].into_iter().find(|parts| {
        let suits = |entry: f64| {
            lengths
                .iter()
                .all(|length| is_whole(parts * length * entry))
        };
        let least_turn = rules.right_angle().unwrap_or(0.0) / 2.0;
        match maze.costs() {
            _ if !is_whole(parts * least_turn) => false,
            Some(costs) => grid.cells().all(|cell| suits(costs.of(cell))),
            None => suits(1.0),
        }
    })
}
