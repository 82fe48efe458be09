//! What a player has done, and what stepping on a mark changes.
//!
//! Every cell where something happens is a *place*. Everything that can be done once is a *deed*:
//! taking a key, opening a door with a spent one, running an errand. With keys that are kept, all
//! keys of a letter share one deed, and doors need none.

use std::borrow::Cow;

use rustc_hash::FxHashMap;

use super::deeds::{Deed, Deeds};
use crate::model::Rules;
use crate::route::moves::Moves;
use crate::{Cell, Letter, Mark, Maze, MazeError};

pub(crate) type PlaceId = usize;

/// The place of the start.
pub(crate) const START: PlaceId = 0;
const LETTERS: usize = Letter::COUNT;
const MOST_ERRANDS: usize = 100;

/// Checks that there is a game to play: somewhere to go, not too many places to put in order, and
/// moves that make sense.
pub(crate) fn check(maze: &Maze, rules: Rules) -> Result<(), MazeError> {
    Moves::check(maze.grid(), maze.marks(), rules)?;
    let goals = maze.marks().filter(|&(_, mark)| rules.is_errand(mark));
    let (goals, limit) = (goals.count(), MOST_ERRANDS);
    if goals > limit {
        Err(MazeError::TooManyGoals { goals, limit })
    } else if maze.marks().any(|(_, mark)| mark.is_goal()) {
        Ok(())
    } else {
        Err(MazeError::NoGoal)
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Door {
    pub(crate) letter: Letter,
    /// Opening it, if that spends a key.
    pub(crate) opening: Option<Deed>,
}

pub(crate) struct MarkedPlace {
    pub(crate) cell: Cell,
    pub(crate) doors: Vec<Door>,
    pub(crate) keys: Vec<(Letter, Deed)>,
    pub(crate) errand: Option<Deed>,
    pub(crate) is_exit: bool,
    /// Whether it is one of the stops that have a fixed order.
    is_stop: bool,
    /// The deed after which nothing more happens here, if one is enough.
    settled_by: Option<Deed>,
}

/// Something that must be done before leaving: any one of some deeds.
#[derive(Clone)]
pub(crate) struct Goal {
    /// That of the key, if it is to take one.
    pub(crate) letter: Option<Letter>,
    pub(crate) deeds: Vec<Deed>,
    pub(crate) places: Vec<PlaceId>,
}

impl Goal {
    #[inline]
    pub(crate) fn is_met(&self, deeds: &Deeds) -> bool {
        self.deeds.iter().any(|&deed| deeds.has_done(deed))
    }
}

/// The keys and the doors of one letter.
#[derive(Clone, Default)]
struct Locks {
    keys: Vec<Deed>,
    key_places: Vec<PlaceId>,
    openings: Vec<Deed>,
    /// The same keys and openings, as sets.
    key_set: Deeds,
    opening_set: Deeds,
}

/// What stepping on a place does.
pub(crate) enum Entry {
    Barred,
    Unchanged,
    Changed(Deeds),
}

pub(crate) struct Game {
    pub(crate) places: Vec<MarkedPlace>,
    /// The places of the stops that have a fixed order.
    pub(crate) stops: Vec<PlaceId>,
    pub(crate) goals: Vec<Goal>,
    pub(crate) has_exit: bool,
    pub(crate) rules: Rules,
    place_at: FxHashMap<Cell, PlaceId>,
    locks: Vec<Locks>,
    deed_count: usize,
}

impl Game {
    pub(crate) fn new(maze: &Maze, rules: Rules) -> Self {
        let mut game = Self {
            places: Vec::new(),
            stops: Vec::new(),
            goals: Vec::new(),
            has_exit: maze.exits().next().is_some(),
            rules,
            place_at: FxHashMap::default(),
            locks: vec![Locks::default(); LETTERS],
            deed_count: 0,
        };
        let wants_keys = rules.all_keys || !game.has_exit;
        let mut has_door = [false; LETTERS];
        for (_, mark) in maze.marks() {
            if let Mark::Door(letter) = mark {
                has_door[letter.index()] = true;
            }
        }
        game.place(maze.start());
        for (cell, mark) in maze.marks() {
            let matters = match mark {
                Mark::Key(letter) => wants_keys || has_door[letter.index()],
                Mark::Door(_) => cell != maze.start(),
                Mark::Exit | Mark::Stop | Mark::ExitKey => true,
                Mark::Arrow(_) | Mark::Portal(_) => false,
            };
            if matters {
                let place = game.place(cell);
                game.add(place, mark);
            }
        }
        for locks in &mut game.locks {
            locks.key_set = Deeds::all_of(&locks.keys, game.deed_count);
            locks.opening_set = Deeds::all_of(&locks.openings, game.deed_count);
        }
        for id in 0..game.places.len() {
            game.places[id].settled_by = game.settling_deed(&game.places[id]);
        }
        if wants_keys {
            let keys: Vec<Goal> = (0..LETTERS)
                .filter_map(|index| game.key_goal(Letter::nth(index)))
                .collect();
            game.goals.extend(keys);
        }
        game
    }

    /// The place at `cell`, which must be one.
    pub(crate) fn place_at(&self, cell: Cell) -> PlaceId {
        self.place_at[&cell]
    }

    pub(crate) fn exits(&self) -> impl Iterator<Item = PlaceId> {
        (0..self.places.len()).filter(|&id| self.places[id].is_exit)
    }

    /// Whether the place `id` is an exit at which the route may end, and nothing else.
    pub(crate) fn is_bare_exit(&self, id: PlaceId) -> bool {
        let place = &self.places[id];
        let has_more = place.is_stop || place.errand.is_some() || id == START;
        let has_locks = !place.doors.is_empty() || !place.keys.is_empty();
        place.is_exit && !(self.rules.round_trip || has_more || has_locks)
    }

    /// The place at `cell`, which is added if it is new.
    fn place(&mut self, cell: Cell) -> PlaceId {
        *self.place_at.entry(cell).or_insert_with(|| {
            self.places.push(MarkedPlace {
                cell,
                doors: Vec::new(),
                keys: Vec::new(),
                errand: None,
                is_exit: false,
                is_stop: false,
                settled_by: None,
            });
            self.places.len() - 1
        })
    }

    fn add(&mut self, id: PlaceId, mark: Mark) {
        let rules = self.rules;
        let place = &mut self.places[id];
        let mut new_deed = || {
            self.deed_count += 1;
            self.deed_count - 1
        };
        match mark {
            Mark::Exit => place.is_exit = true,
            Mark::Stop if !rules.any_order => {
                place.is_stop = true;
                self.stops.push(id);
            }
            Mark::Stop | Mark::ExitKey if place.errand.is_none() => {
                let deed = *place.errand.insert(new_deed());
                self.goals.push(Goal {
                    letter: None,
                    deeds: vec![deed],
                    places: vec![id],
                });
            }
            Mark::Key(letter) => {
                let locks = &mut self.locks[letter.index()];
                if rules.spend_keys || locks.keys.is_empty() {
                    locks.keys.push(new_deed());
                }
                locks.key_places.push(id);
                place.keys.push((letter, locks.keys[locks.keys.len() - 1]));
            }
            Mark::Door(letter) => {
                let opening = rules.spend_keys.then(new_deed);
                self.locks[letter.index()].openings.extend(opening);
                place.doors.push(Door { letter, opening });
            }
            _ => {}
        }
    }

    fn settling_deed(&self, place: &MarkedPlace) -> Option<Deed> {
        let key_for = |door: Door| self.locks[door.letter.index()].keys.first().copied();
        match (&place.doors[..], &place.keys[..], place.errand) {
            _ if place.is_stop || place.is_exit => None,
            (&[door], [], None) => door.opening.or(key_for(door)),
            ([], &[(_, deed)], None) | ([], [], Some(deed)) => Some(deed),
            _ => None,
        }
    }

    /// To take a key of `letter`, if there is any that matters.
    pub(crate) fn key_goal(&self, letter: Letter) -> Option<Goal> {
        let locks = &self.locks[letter.index()];
        (!locks.keys.is_empty()).then(|| Goal {
            letter: Some(letter),
            deeds: locks.keys.clone(),
            places: locks.key_places.clone(),
        })
    }

    /// How many values of [`Deeds`] there are, at most.
    pub(crate) fn most_layers(&self) -> u64 {
        let sets = 1_u64
            .checked_shl(self.deed_count.min(64) as u32)
            .unwrap_or(u64::MAX);
        sets.saturating_mul(self.last_stage() as u64 + 1)
    }

    pub(crate) fn last_stage(&self) -> usize {
        self.stops.len() + usize::from(self.has_exit && self.rules.round_trip)
    }

    pub(crate) fn at_start(&self) -> Deeds {
        let nothing = Deeds::none_of(self.deed_count);
        match self.enter(&nothing, START) {
            Entry::Changed(deeds) => deeds,
            _ => nothing,
        }
    }

    /// The keys of `letter` that the player holds.
    #[inline]
    pub(crate) fn keys_held(&self, deeds: &Deeds, letter: Letter) -> usize {
        let locks = &self.locks[letter.index()];
        if !self.rules.spend_keys {
            return usize::from(locks.keys.first().is_some_and(|&key| deeds.has_done(key)));
        }
        deeds.count(&locks.key_set) - deeds.count(&locks.opening_set)
    }

    /// Whether the place `id` has a shut door whose key might be missed at another.
    pub(crate) fn needs_scarce_key(&self, deeds: &Deeds, id: PlaceId) -> bool {
        self.places[id].doors.iter().any(|door| {
            let locks = &self.locks[door.letter.index()];
            door.opening.is_some_and(|deed| !deeds.has_done(deed))
                && deeds.count(&locks.key_set) < locks.openings.len()
        })
    }

    /// Whether winning takes more than getting to an end.
    pub(crate) fn has_task(&self) -> bool {
        self.last_stage() > 0 || !self.goals.is_empty()
    }

    #[inline]
    pub(crate) fn enter(&self, before: &Deeds, id: PlaceId) -> Entry {
        // Most places that a search meets are done with, so those are told at once.
        match self.places[id].settled_by {
            Some(deed) if before.has_done(deed) => Entry::Unchanged,
            _ => self.enter_anew(before, id),
        }
    }

    fn enter_anew(&self, before: &Deeds, id: PlaceId) -> Entry {
        let place = &self.places[id];
        let mut after = Cow::Borrowed(before);
        // Doors come first: a key on the same cell lies behind them.
        for door in place
            .doors
            .iter()
            .filter(|door| door.opening.is_none_or(|deed| !before.has_done(deed)))
        {
            if self.keys_held(&after, door.letter) == 0 {
                return Entry::Barred;
            }
            if let Some(deed) = door.opening {
                after.to_mut().add(deed);
            }
        }
        for &(letter, deed) in place
            .keys
            .iter()
            .filter(|&&(_, deed)| !before.has_done(deed))
        {
            let after = after.to_mut();
            after.add(deed);
            // With a key for every door, which ones were taken no longer matters.
            let locks = &self.locks[letter.index()];
            if self.rules.spend_keys && after.count(&locks.key_set) >= locks.openings.len() {
                locks.keys.iter().for_each(|&key| after.add(key));
            }
        }
        if let Some(deed) = place.errand.filter(|&deed| !before.has_done(deed)) {
            after.to_mut().add(deed);
        }
        while self.stops.get(after.stage) == Some(&id) {
            after.to_mut().stage += 1;
        }
        if place.is_exit
            && self.rules.round_trip
            && after.stage == self.stops.len()
            && self.has_met_goals(&after)
        {
            after.to_mut().stage += 1;
        }
        match after {
            Cow::Borrowed(_) => Entry::Unchanged,
            Cow::Owned(deeds) => Entry::Changed(deeds),
        }
    }

    fn has_met_goals(&self, deeds: &Deeds) -> bool {
        self.goals.iter().all(|goal| goal.is_met(deeds))
    }

    /// Whether the route may end at the place `id`, once all else is done.
    pub(crate) fn is_end(&self, id: PlaceId) -> bool {
        if self.rules.round_trip {
            id == START
        } else {
            !self.has_exit || self.places[id].is_exit
        }
    }

    /// Whether nothing is left but to go to where the route ends.
    pub(crate) fn is_done(&self, deeds: &Deeds) -> bool {
        deeds.stage == self.last_stage() && self.has_met_goals(deeds)
    }

    /// Whether a player who has just entered the place `id` has won.
    pub(crate) fn is_won(&self, deeds: &Deeds, id: PlaceId) -> bool {
        self.is_end(id) && self.is_done(deeds)
    }
}
