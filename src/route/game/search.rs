//! A* over where the player is and what they have done. The states of one set of deeds are a *layer*.
//!
//! On links, a *leap* goes to the next place where something changes, through any that change nothing:
//!
//! ```text
//!   b . @ . a . A . c     from @ the leaps are to a and to b;
//!                         from a they are to b, through @, and to c, through the door
//! ```
//!
//! On cells there may be thousands of such places, and where keys are spent each would make a layer
//! that is seldom needed. There the search goes a move at a time.
//!
//! States are expanded in the order of their cost so far plus a [`Bound`] that is never too high.
//! Once that sum reaches the cost of the best whole route, no state can beat it; and if no state is
//! left and there is no route, the game cannot be won. Now and then a greedy *dive* finishes the most
//! promising route, which gives an answer to fall back on and a cost that no other state need reach.

use rustc_hash::FxHashMap;

use super::bound::{Bound, Remainder};
use super::deeds::Deeds;
use super::field::Field;
use super::play::{Entry, Game};
use super::reach::Reach;
use crate::budget::{Meter, bytes_of, hash_table_bytes};
use crate::graph::{AStar, Dijkstra, Flow, Graph, Node, TICKS_A_NODE};
use crate::model::Rules;
use crate::verify::Board;
use crate::{GaveUp, Maze, Path, Progress};

const EXPANSIONS_BETWEEN_DIVES: usize = 2048;
/// A dive on cells may flood them several times, so it waits for this many expansions for each.
const EXPANSIONS_A_CELL: usize = 4;
/// A dive weighs the cost of a leap above the bound after it. Favouring near leaps keeps it from
/// leaving goals behind.
const LEAP_WEIGHT: f64 = 4.0;
const BOUND_WEIGHT: f64 = 3.0;
/// What a hasty search weighs the bound by.
const HASTE: f64 = 8.0;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Aim {
    Cheapest,
    /// Any route, found quickly.
    Any,
}

/// The best route that was found, not yet verified, and the limit that cut the search short, if one
/// did. With neither, the game cannot be won.
pub(super) type Searched = (Option<Path>, Result<(), GaveUp>);

/// Some route, found quickly and not yet verified.
pub(crate) fn any_route(
    maze: &Maze,
    rules: Rules,
    meter: &mut Meter,
) -> Result<Option<Path>, GaveUp> {
    let (route, ending) = best_route(maze, rules, Aim::Any, meter);
    ending.map(|()| route)
}

pub(super) fn best_route(maze: &Maze, rules: Rules, aim: Aim, meter: &mut Meter) -> Searched {
    let game = Game::new(maze, rules);
    Field::new(maze, &game, meter)
        .and_then(|field| best_route_on(&field, maze, &game, aim, meter))
        .unwrap_or_else(|cause| (None, Err(cause)))
}

pub(super) fn best_route_on(
    field: &Field,
    maze: &Maze,
    game: &Game,
    aim: Aim,
    meter: &mut Meter,
) -> Result<Searched, GaveUp> {
    let reach = Reach::of(field, game, None);
    if reach.shortfall().is_some() {
        return Ok((None, Ok(())));
    }
    let bound = Bound::new(field, maze, game, &reach, meter)?;
    let _memory = meter.budget.reserve(Dijkstra::bytes(field))?;
    let mut search = GameSearch {
        maze,
        game,
        field,
        bound: &bound,
        layers: Layers::default(),
        leaper: None,
        next: Vec::new(),
        best: None,
    };
    let ending = search.run(aim, meter);
    let is_proved = aim == Aim::Cheapest && ending.is_ok();
    Ok((search.best_path(is_proved)?, ending))
}

type LayerId = u32;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Standing {
    node: Node,
    layer: LayerId,
}

#[derive(Default)]
struct Layers {
    all: Vec<(Deeds, Remainder)>,
    ids: FxHashMap<Deeds, LayerId>,
}

impl Layers {
    fn id(&mut self, deeds: Deeds, bound: &Bound) -> LayerId {
        *self.ids.entry(deeds).or_insert_with_key(|deeds| {
            self.all.push((deeds.clone(), bound.remainder(deeds)));
            (self.all.len() - 1) as LayerId
        })
    }

    fn deeds(&self, state: Standing) -> &Deeds {
        &self.all[state.layer as usize].0
    }

    /// With room for the table to grow once more.
    fn bytes(&self) -> u64 {
        let spilt = self
            .all
            .first()
            .map_or(0, |(deeds, _)| deeds.bytes() - bytes_of::<Deeds>(1));
        bytes_of::<(Deeds, Remainder)>(self.all.capacity())
            + hash_table_bytes::<(Deeds, LayerId)>(2 * self.ids.capacity())
            + 2 * spilt * self.all.len() as u64
    }
}

/// Where a route can end with nothing more to do, and the cost of getting there.
type WayOut = Option<(Node, f64)>;

/// A whole route.
struct Tour {
    cost: f64,
    states: Vec<Standing>,
    /// So many of the first states are a single move apart, and the others a leap.
    by_moves: usize,
    end: Node,
}

struct GameSearch<'a> {
    maze: &'a Maze,
    game: &'a Game,
    field: &'a Field,
    bound: &'a Bound,
    layers: Layers,
    leaper: Option<Dijkstra>,
    /// What follows the state last expanded, each with the cost of getting there.
    next: Vec<(Standing, f64)>,
    best: Option<Tour>,
}

impl GameSearch<'_> {
    /// Searches until the best tour is all that `aim` asks for.
    fn run(&mut self, aim: Aim, meter: &mut Meter) -> Result<(), GaveUp> {
        let start = Standing {
            node: self.field.start(),
            layer: self.layers.id(self.game.at_start(), self.bound),
        };
        // A hasty search goes through no state again, and no route beats its first.
        let (weight, improvement) = match aim {
            Aim::Cheapest => (1.0, self.bound.improvement()),
            Aim::Any => (HASTE, 0.0),
        };
        let cost_to_beat = |search: &Self| {
            let best = search.best.as_ref();
            best.map_or(f64::INFINITY, |best| best.cost * improvement)
        };
        let is_by_moves = self.field.is_of_cells();
        let (between_dives, mut until_dive) = match is_by_moves {
            true => [EXPANSIONS_BETWEEN_DIVES + EXPANSIONS_A_CELL * self.field.node_count(); 2],
            false => [EXPANSIONS_BETWEEN_DIVES, 0],
        }
        .into();
        let mut memory = meter.budget.reserve(0)?;
        let mut tree = AStar::new(start, self.cost_left(start), improvement);
        while let Some((id, visit, least)) = tree.next()
            && least < cost_to_beat(self)
        {
            let by_moves = |trail: &[Standing]| if is_by_moves { trail.len() } else { 1 };
            if until_dive == 0 {
                until_dive = between_dives;
                let trail = tree.trail(id);
                self.dive(by_moves(&trail), trail, visit.cost, meter)?;
                if aim == Aim::Cheapest {
                    self.report(least, meter);
                }
            }
            until_dive -= 1;

            let way_out = match is_by_moves || self.game.rules.spend_keys {
                true => self.find_moves(visit.state),
                false => self.find_leaps(visit.state, visit.cost, meter)?,
            };
            meter.tick(self.ticks())?;
            if let Some((end, cost)) = self.if_better(visit.cost, way_out) {
                let states = tree.trail(id);
                let by_moves = by_moves(&states);
                self.best = Some(Tour {
                    cost,
                    states,
                    by_moves,
                    end,
                });
            }
            memory.resize(tree.bytes_with(self.next.len())? + self.layers.bytes())?;
            let cost_to_beat = cost_to_beat(self);
            for &(state, more) in &self.next {
                let cost = visit.cost + more;
                tree.offer(state, cost, id, || {
                    Some(cost + weight * self.cost_left(state)).filter(|&sum| sum < cost_to_beat)
                });
            }
        }
        Ok(())
    }

    /// Finishes `states`, which have cost so much, by always making the leap that looks best. With
    /// arrows or spent keys that may lead nowhere.
    fn dive(
        &mut self,
        by_moves: usize,
        mut states: Vec<Standing>,
        mut cost: f64,
        meter: &mut Meter,
    ) -> Result<(), GaveUp> {
        while let Some(&state) = states.last() {
            let way_out = self.find_leaps(state, cost, meter)?;
            meter.tick(self.ticks())?;
            if let Some((end, cost)) = self.if_better(cost, way_out) {
                let states = states.clone();
                self.best = Some(Tour {
                    cost,
                    states,
                    by_moves,
                    end,
                });
            }
            let weighed = self.next.iter().map(|&(state, more)| {
                let weight = LEAP_WEIGHT * more + BOUND_WEIGHT * self.cost_left(state);
                (weight, state, more)
            });
            let best = weighed.min_by(|one, other| one.0.total_cmp(&other.0));
            let Some((_, next, more)) = best.filter(|(weight, ..)| weight.is_finite()) else {
                break;
            };
            states.push(next);
            cost += more;
        }
        Ok(())
    }

    fn find_moves(&mut self, from: Standing) -> WayOut {
        let (game, field) = (self.game, self.field);
        self.next.clear();
        let is_won = |place| game.is_won(self.layers.deeds(from), place);
        if field.place_at(from.node).is_some_and(is_won) {
            return Some((from.node, 0.0));
        }
        field.moves_from(from.node, |node, cost| {
            let place = field.place_at(node);
            let enter = |place| game.enter(self.layers.deeds(from), place);
            let layer = match place.map_or(Entry::Unchanged, enter) {
                Entry::Barred => return,
                Entry::Unchanged => from.layer,
                Entry::Changed(deeds) => self.layers.id(deeds, self.bound),
            };
            self.next.push((Standing { node, layer }, cost));
        });
        None
    }

    /// `spent` is the cost so far. A leap that cannot be part of a better route is not found.
    fn find_leaps(
        &mut self,
        from: Standing,
        spent: f64,
        meter: &mut Meter,
    ) -> Result<WayOut, GaveUp> {
        let room = self
            .best
            .as_ref()
            .map_or(f64::INFINITY, |best| best.cost - spent);
        let (game, field) = (self.game, self.field);
        let deeds = self.layers.deeds(from).clone();
        let to_end = self.bound.to_end(&deeds);
        let is_done = game.is_done(&deeds);
        let mut way_out = None;
        self.next.clear();
        let leaper = self
            .leaper
            .get_or_insert_with(|| Dijkstra::new(field.node_count()));
        leaper.run(field, [(from.node, 0.0)], meter, |node, cost| {
            if cost + to_end[node as usize] >= room {
                return Flow::Stops;
            }
            let Some(place) = field.place_at(node) else {
                return Flow::GoesOn;
            };
            match game.enter(&deeds, place) {
                Entry::Barred => Flow::Stops,
                Entry::Changed(deeds) => {
                    let layer = self.layers.id(deeds, self.bound);
                    self.next.push((Standing { node, layer }, cost));
                    Flow::Stops
                }
                Entry::Unchanged if is_done && game.is_end(place) => {
                    way_out = Some((node, cost));
                    Flow::Ends
                }
                Entry::Unchanged => Flow::GoesOn,
            }
        })?;
        Ok(way_out)
    }

    /// `way_out` with the cost of the whole route, if that is the best so far.
    fn if_better(&self, spent: f64, way_out: WayOut) -> WayOut {
        let whole = way_out.map(|(end, more)| (end, spent + more));
        whole.filter(|&(_, cost)| self.best.as_ref().is_none_or(|best| cost < best.cost))
    }

    #[inline]
    fn cost_left(&self, state: Standing) -> f64 {
        let (_, remainder) = &self.layers.all[state.layer as usize];
        let place = self.field.place_at(state.node);
        self.bound.cost_left(state.node, place, remainder)
    }

    /// The work of weighing what follows the state last expanded.
    fn ticks(&self) -> usize {
        self.next.len() * (TICKS_A_NODE + self.bound.ticks())
    }

    fn report(&self, least: f64, meter: &Meter) {
        let best = self.best.as_ref().map(|best| best.cost);
        let bound = Some(best.map_or(least, |best| least.min(best)));
        let path = || self.best_path(false).ok()?;
        meter.budget.report(Progress { best, bound }, &path);
    }

    /// It is spelt out even after a limit has passed, which takes a search for each leap.
    fn best_path(&self, is_proved: bool) -> Result<Option<Path>, GaveUp> {
        let Some(tour) = &self.best else {
            return Ok(None);
        };
        let (moved, leapt) = tour.states.split_at(tour.by_moves);
        let origins = tour.states[tour.by_moves - 1..].iter();
        let goals = leapt.iter().map(|state| state.node).chain([tour.end]);
        let stages = (origins.zip(goals))
            .filter(|(origin, goal)| origin.node != *goal)
            .map(|(&origin, goal)| (self.layers.deeds(origin), goal));
        let first = moved[1..].iter().map(|state| state.node);
        let spell =
            |meter: &mut Meter| Ok(self.field.path(self.maze, self.game, first, stages, meter));
        let path = Meter::unlimited(spell)?;
        // The verifier adds the moves up again, so it sees if this is not what was proved cheapest. Any
        // other tour may have taken the dearer of a diagonal and a jump between the same two cells.
        let price = || Board::of(self.maze, self.game.rules).price(&path);
        let cost = if is_proved { Ok(tour.cost) } else { price() };
        Ok(Some(path.costing(cost.map_err(|_| GaveUp::Defect)?)))
    }
}
