//! Lower bounds on the cost that is left, with every door taken to be open. None of them takes a
//! move to be one that can be undone.
//!
//! The goals are the game's, and the keys without which it cannot be won. The largest of these counts:
//!
//! - the way through the remaining ordered stops to the end;
//! - the way to the end through the one goal that makes it dearest;
//! - the way to the nearest goal, a tree that spans the goals, and the way from one to the end.

use super::field::Field;
use super::game::{Game, Goal, Progress, START};
use super::graph::{Backward, Dijkstra, Flow, Graph, Node, flood};
use crate::budget::{Meter, Reservation, bytes_of};
use crate::{GaveUp, Letter};

/// Each goal has a table, so more keys of a letter than this stay one goal.
const MOST_KEYS_APART: usize = 32;

pub(super) struct Bound {
    goals: Vec<Goal>,
    /// For each goal, the cost to it from each node.
    to_goal: Vec<Vec<f64>>,
    /// For each stage, the cost to the end from each node.
    to_end: Vec<Vec<f64>>,
    /// For each goal, the cost from it to the end.
    after: Vec<f64>,
    /// The cost between two goals, whichever way is cheaper.
    apart: Vec<Vec<f64>>,
    _memory: Reservation,
}

/// The part of a bound that is the same wherever the player stands.
pub(super) struct Remainder {
    stage: usize,
    goals: Vec<usize>,
    /// The least cost from the first of those goals to the end.
    after_first: f64,
}

impl Remainder {
    pub(super) fn bytes(&self) -> u64 {
        bytes_of::<Self>(1) + bytes_of::<usize>(self.goals.len())
    }
}

fn least(costs: impl Iterator<Item = f64>) -> f64 {
    costs.fold(f64::INFINITY, f64::min)
}

impl Bound {
    pub(super) fn new(field: &impl Field, game: &Game, meter: &mut Meter) -> Result<Self, GaveUp> {
        let mut goals = game.goals.clone();
        goals.extend(needed_keys(field, game, meter)?);
        let tables = (goals.len() + game.last_stage() + 1) as u64;
        let memory = meter.budget.reserve(
            bytes_of::<f64>(field.node_count()).saturating_mul(tables) + Dijkstra::bytes(field),
        )?;
        let mut search = Dijkstra::new(field);
        let mut costs_to = |seeds: &mut dyn Iterator<Item = (usize, f64)>| {
            search.run(
                &Backward(field),
                seeds.map(|(place, cost)| (field.node_of(place), cost)),
                meter,
                |_, _| Flow::GoesOn,
            )?;
            Ok::<_, GaveUp>(search.costs().to_vec())
        };

        // Each stage rests on the next, so they are built from the last to the first.
        let places = || 0..game.places.len();
        let mut to_end = vec![costs_to(
            &mut places()
                .filter(|&place| game.is_end(place))
                .map(|end| (end, 0.0)),
        )?];
        for stage in (0..game.last_stage()).rev() {
            let next = &to_end[to_end.len() - 1];
            let with_rest = |place: usize| (place, next[field.node_of(place) as usize]);
            let table = match game.stops.get(stage) {
                Some(&stop) => costs_to(&mut std::iter::once(with_rest(stop)))?,
                None => costs_to(
                    &mut places()
                        .filter(|&place| game.places[place].is_exit)
                        .map(with_rest),
                )?,
            };
            to_end.push(table);
        }
        to_end.reverse();

        let mut to_goal = Vec::new();
        for goal in &goals {
            to_goal.push(costs_to(
                &mut goal.places.iter().map(|&place| (place, 0.0)),
            )?);
        }
        let from_goal = |goal: &Goal, table: &[f64]| {
            least(
                goal.places
                    .iter()
                    .map(|&place| table[field.node_of(place) as usize]),
            )
        };
        let between = |one: usize, other: usize| {
            from_goal(&goals[one], &to_goal[other]).min(from_goal(&goals[other], &to_goal[one]))
        };
        let apart = (0..goals.len())
            .map(|one| (0..goals.len()).map(|other| between(one, other)).collect())
            .collect();
        let after = goals
            .iter()
            .map(|goal| from_goal(goal, &to_end[game.stops.len()]))
            .collect();
        Ok(Self {
            goals,
            to_goal,
            to_end,
            after,
            apart,
            _memory: memory,
        })
    }

    pub(super) fn goal_count(&self) -> usize {
        self.goals.len()
    }

    pub(super) fn remainder(&self, progress: &Progress) -> Remainder {
        let goals: Vec<usize> = (0..self.goals.len())
            .filter(|&goal| !self.goals[goal].is_met(progress))
            .collect();
        let after_first =
            self.spanning_tree(&goals) + least(goals.iter().map(|&goal| self.after[goal]));
        Remainder {
            stage: progress.stage,
            goals,
            after_first,
        }
    }

    /// The cost of the cheapest tree that joins `goals`, by Prim's method.
    fn spanning_tree(&self, goals: &[usize]) -> f64 {
        let Some((&first, rest)) = goals.split_first() else {
            return 0.0;
        };
        let mut outside: Vec<(usize, f64)> = rest
            .iter()
            .map(|&goal| (goal, self.apart[first][goal]))
            .collect();
        let mut total = 0.0;
        while let Some(nearest) =
            (0..outside.len()).min_by(|&one, &other| outside[one].1.total_cmp(&outside[other].1))
        {
            let (joined, cost) = outside.swap_remove(nearest);
            total += cost;
            for (goal, cost) in &mut outside {
                *cost = cost.min(self.apart[joined][*goal]);
            }
        }
        total
    }

    /// No route from `node` to the end costs less. It is infinite if there can be none.
    #[inline]
    pub(super) fn cost_left(&self, node: Node, remainder: &Remainder) -> f64 {
        let mut bound = self.to_end[remainder.stage][node as usize];
        let mut nearest = f64::INFINITY;
        for &goal in &remainder.goals {
            let cost = self.to_goal[goal][node as usize];
            nearest = nearest.min(cost);
            bound = bound.max(cost + self.after[goal]);
        }
        if remainder.goals.is_empty() {
            bound
        } else {
            bound.max(nearest + remainder.after_first)
        }
    }
}

/// The keys that are no goal of the game, but whose doors stand before every exit, or before a
/// stop or a goal. On a round trip, a key that only the way back needs is not among them. Where the
/// way out spends all the keys of a letter, each is a goal of its own.
fn needed_keys(field: &impl Field, game: &Game, meter: &mut Meter) -> Result<Vec<Goal>, GaveUp> {
    let mut letters: Vec<Letter> = game
        .places
        .iter()
        .flat_map(|place| &place.doors)
        .map(|door| door.letter)
        .collect();
    letters.sort_unstable();
    letters.dedup();
    let mut needed = Vec::new();
    for letter in letters {
        let Some(key) = game
            .key_goal(letter)
            .filter(|key| game.goals.iter().all(|goal| goal.deeds != key.deeds))
        else {
            continue;
        };
        meter.tick(field.node_count())?;
        let is_open = |node| {
            field.place_at(node).is_none_or(|place| {
                game.places[place]
                    .doors
                    .iter()
                    .all(|door| door.letter != letter)
            })
        };
        let reached = flood(field, field.node_of(START), is_open);
        let is_reached = |&place: &usize| reached[field.node_of(place) as usize];
        let finds_exit = !game.has_exit
            || (0..game.places.len()).any(|place| game.places[place].is_exit && is_reached(&place));
        if !(finds_exit
            && game.stops.iter().all(is_reached)
            && game
                .goals
                .iter()
                .all(|goal| goal.places.iter().any(is_reached)))
        {
            let is_each_needed = (2..=MOST_KEYS_APART).contains(&key.deeds.len())
                && fewest_doors(field, game, letter, meter)? >= key.deeds.len() as f64;
            if is_each_needed {
                needed.extend(
                    key.deeds
                        .iter()
                        .zip(&key.places)
                        .map(|(&deed, &place)| Goal {
                            deeds: vec![deed],
                            places: vec![place],
                        }),
                );
            } else {
                needed.push(key);
            }
        }
    }
    Ok(needed)
}

/// A field on which only the doors of one letter cost anything.
struct Tolls<'a, F> {
    field: &'a F,
    game: &'a Game,
    letter: Letter,
}

impl<F: Field> Tolls<'_, F> {
    fn at(&self, node: Node) -> f64 {
        let has_door = |place: usize| {
            let mut doors = self.game.places[place].doors.iter();
            doors.any(|door| door.letter == self.letter)
        };
        f64::from(self.field.place_at(node).is_some_and(has_door))
    }
}

impl<F: Field> Graph for Tolls<'_, F> {
    fn node_count(&self) -> usize {
        self.field.node_count()
    }

    fn moves_from(&self, node: Node, mut visit: impl FnMut(Node, f64)) {
        self.field.moves_from(node, |to, _| visit(to, self.at(to)));
    }

    fn moves_into(&self, node: Node, mut visit: impl FnMut(Node, f64)) {
        self.field
            .moves_into(node, |from, _| visit(from, self.at(node)));
    }
}

/// The fewest doors of `letter` on any way to an exit, or 0 if there is no such way.
fn fewest_doors(
    field: &impl Field,
    game: &Game,
    letter: Letter,
    meter: &mut Meter,
) -> Result<f64, GaveUp> {
    let _memory = meter.budget.reserve(Dijkstra::bytes(field))?;
    let tolls = Tolls {
        field,
        game,
        letter,
    };
    let mut fewest = 0.0;
    Dijkstra::new(field).run(
        &tolls,
        [(field.node_of(START), 0.0)],
        meter,
        |node, doors| {
            if field
                .place_at(node)
                .is_some_and(|place| game.places[place].is_exit)
            {
                fewest = doors;
                return Flow::Ends;
            }
            Flow::GoesOn
        },
    )?;
    Ok(fewest)
}
