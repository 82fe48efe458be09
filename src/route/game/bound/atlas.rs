//! How far the goals are from each other, from the start and from the end.

use crate::Maze;
use crate::model::tile;
use crate::route::game::play::{Game, Goal, PlaceId, START};

/// A bit for each goal.
pub(super) type GoalSet = u128;

/// The numbers of the bits that are set, lowest first.
#[inline]
pub(super) fn members(goals: GoalSet) -> impl Iterator<Item = usize> + Clone {
    let high = tile::members((goals >> u64::BITS) as u64);
    tile::members(goals as u64).chain(high.map(|bit| bit + u64::BITS as usize))
}

/// A goal with several places is as near as the nearest of them.
pub(super) struct Atlas {
    /// For each goal, the cost of entering its cell. The way to it from another goal costs at least
    /// that much more than they are [apart](Self::apart).
    pub(super) entry: Vec<f64>,
    /// For each goal in turn, how far it is from each other.
    apart: Vec<f64>,
    /// For each goal, the cost from the start, and to the end.
    pub(super) before: Vec<f64>,
    pub(super) after: Vec<f64>,
    /// Whether every way costs the same backward.
    pub(super) is_symmetric: bool,
}

impl Atlas {
    pub(super) fn new(
        maze: &Maze,
        game: &Game,
        goals: &[Goal],
        to_goal: impl Fn(PlaceId, usize) -> f64,
        to_end: impl Fn(PlaceId) -> f64,
    ) -> Self {
        let least = |goal: usize, cost: &dyn Fn(PlaceId) -> f64| {
            let costs = goals[goal].places.iter().map(|&place| cost(place));
            costs.fold(f64::INFINITY, f64::min)
        };
        let all = || 0..goals.len();
        let entry_at = |place: PlaceId| {
            let cell = game.places[place].cell;
            maze.costs().map_or(0.0, |costs| costs.of(cell))
        };
        let entry: Vec<f64> = all().map(|goal| least(goal, &entry_at)).collect();
        let one_way = |from, to: usize| least(from, &|place| to_goal(place, to)) - entry[to];
        let pairs = all().flat_map(|one| all().map(move |other| (one, other)));
        Self {
            apart: pairs
                .map(|(one, other)| one_way(one, other).min(one_way(other, one)))
                .collect(),
            before: all().map(|goal| to_goal(START, goal)).collect(),
            after: all().map(|goal| least(goal, &to_end)).collect(),
            entry,
            is_symmetric: maze.costs().is_none()
                && !maze.has_arrows()
                && game.rules.right_angle().is_none(),
        }
    }

    pub(super) fn goal_count(&self) -> usize {
        self.entry.len()
    }

    /// How far each goal is from `goal`.
    #[inline]
    pub(super) fn apart(&self, goal: usize) -> &[f64] {
        &self.apart[goal * self.goal_count()..][..self.goal_count()]
    }
}
