//! What a player has done, and what stepping on a mark changes.
//!
//! Every cell where something happens is a *place*. Everything that can be done once is a *deed*:
//! taking a key, opening a door with a spent one, running an errand. With keys that are kept, all
//! keys of a letter share one deed, and doors need none.

use std::borrow::Cow;

use rustc_hash::FxHashMap;

use crate::verify::Rules;
use crate::{Cell, Letter, Mark, Maze};

pub(crate) type PlaceId = usize;
pub(crate) type Deed = usize;

/// The place of the start.
pub(crate) const START: PlaceId = 0;
const LETTERS: usize = Letter::COUNT;

/// All that matters of how the player got where they are.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Progress {
    /// A bit for each deed.
    deeds: Box<[u64]>,
    /// The ordered stops made, and one more once a round trip has passed the exit.
    pub(crate) stage: usize,
}

impl Progress {
    pub(crate) fn has_done(&self, deed: Deed) -> bool {
        self.deeds[deed / 64] >> (deed % 64) & 1 == 1
    }

    fn add(&mut self, deed: Deed) {
        self.deeds[deed / 64] |= 1 << (deed % 64);
    }

    /// How many of the deeds whose bits are set in `among` are done.
    fn count(&self, among: &[u64]) -> usize {
        let words = self.deeds.iter().zip(among);
        words
            .map(|(done, among)| (done & among).count_ones() as usize)
            .sum()
    }

    pub(crate) fn bytes(&self) -> u64 {
        (size_of::<Self>() + size_of_val(&*self.deeds)) as u64
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Door {
    pub(crate) letter: Letter,
    /// Opening it, if that spends a key.
    pub(crate) opening: Option<Deed>,
}

pub(crate) struct Place {
    pub(crate) cell: Cell,
    pub(crate) doors: Vec<Door>,
    pub(crate) keys: Vec<(Letter, Deed)>,
    pub(crate) errand: Option<Deed>,
    pub(crate) is_exit: bool,
}

/// Something that must be done before leaving: any one of some deeds.
#[derive(Clone)]
pub(crate) struct Goal {
    pub(crate) deeds: Vec<Deed>,
    pub(crate) places: Vec<PlaceId>,
}

impl Goal {
    pub(crate) fn is_met(&self, progress: &Progress) -> bool {
        self.deeds.iter().any(|&deed| progress.has_done(deed))
    }
}

/// The keys and the doors of one letter.
#[derive(Clone, Default)]
struct Locks {
    keys: Vec<Deed>,
    key_places: Vec<PlaceId>,
    openings: Vec<Deed>,
    /// The same keys and openings, as the bits that a [`Progress`] has for them.
    key_bits: Vec<u64>,
    opening_bits: Vec<u64>,
}

fn bits_of(deeds: &[Deed]) -> Vec<u64> {
    let mut bits = vec![0; deeds.iter().max().map_or(0, |last| last / 64 + 1)];
    for deed in deeds {
        bits[deed / 64] |= 1 << (deed % 64);
    }
    bits
}

/// What stepping on a place does.
pub(crate) enum Entry {
    Barred,
    Unchanged,
    Changed(Progress),
}

pub(crate) struct Game {
    pub(crate) places: Vec<Place>,
    /// The places of the stops that have a fixed order.
    pub(crate) stops: Vec<PlaceId>,
    pub(crate) goals: Vec<Goal>,
    pub(crate) has_exit: bool,
    pub(crate) round_trip: bool,
    locks: Vec<Locks>,
    deed_count: usize,
    spends_keys: bool,
}

impl Game {
    pub(crate) fn new(maze: &Maze, rules: Rules) -> Self {
        let mut game = Self {
            places: Vec::new(),
            stops: Vec::new(),
            goals: Vec::new(),
            has_exit: maze.exits().next().is_some(),
            round_trip: rules.round_trip,
            locks: vec![Locks::default(); LETTERS],
            deed_count: 0,
            spends_keys: rules.spend_keys,
        };
        let wants_keys = rules.all_keys || !game.has_exit;
        let mut has_door = [false; LETTERS];
        for (_, mark) in maze.marks() {
            if let Mark::Door(letter) = mark {
                has_door[letter.index()] = true;
            }
        }
        let mut place_at = FxHashMap::default();
        game.place(maze.start(), &mut place_at);
        for (cell, mark) in maze.marks() {
            let matters = match mark {
                Mark::Key(letter) => wants_keys || has_door[letter.index()],
                Mark::Door(_) => cell != maze.start(),
                Mark::Exit | Mark::Stop | Mark::ExitKey => true,
                Mark::Arrow(_) | Mark::Portal(_) => false,
            };
            if matters {
                let place = game.place(cell, &mut place_at);
                game.add(place, mark, rules);
            }
        }
        for locks in &mut game.locks {
            locks.key_bits = bits_of(&locks.keys);
            locks.opening_bits = bits_of(&locks.openings);
        }
        if wants_keys {
            let keys: Vec<Goal> = (0..LETTERS)
                .filter_map(|index| game.key_goal(Letter::nth(index)))
                .collect();
            game.goals.extend(keys);
        }
        game
    }

    fn place(&mut self, cell: Cell, place_at: &mut FxHashMap<Cell, PlaceId>) -> PlaceId {
        *place_at.entry(cell).or_insert_with(|| {
            self.places.push(Place {
                cell,
                doors: Vec::new(),
                keys: Vec::new(),
                errand: None,
                is_exit: false,
            });
            self.places.len() - 1
        })
    }

    fn add(&mut self, id: PlaceId, mark: Mark, rules: Rules) {
        let place = &mut self.places[id];
        let mut new_deed = || {
            self.deed_count += 1;
            self.deed_count - 1
        };
        match mark {
            Mark::Exit => place.is_exit = true,
            Mark::Stop if !rules.any_order => self.stops.push(id),
            Mark::Stop | Mark::ExitKey if place.errand.is_none() => {
                let deed = *place.errand.insert(new_deed());
                self.goals.push(Goal {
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

    /// To take a key of `letter`, if there is any that matters.
    pub(crate) fn key_goal(&self, letter: Letter) -> Option<Goal> {
        let locks = &self.locks[letter.index()];
        (!locks.keys.is_empty()).then(|| Goal {
            deeds: locks.keys.clone(),
            places: locks.key_places.clone(),
        })
    }

    /// How many values of [`Progress`] there are, at most.
    pub(crate) fn most_layers(&self) -> u64 {
        let sets = 1_u64
            .checked_shl(self.deed_count.min(64) as u32)
            .unwrap_or(u64::MAX);
        sets.saturating_mul(self.last_stage() as u64 + 1)
    }

    pub(crate) fn last_stage(&self) -> usize {
        self.stops.len() + usize::from(self.has_exit && self.round_trip)
    }

    pub(crate) fn at_start(&self) -> Progress {
        let nothing = Progress {
            deeds: vec![0; self.deed_count.div_ceil(64)].into(),
            stage: 0,
        };
        match self.enter(&nothing, START) {
            Entry::Changed(progress) => progress,
            _ => nothing,
        }
    }

    /// The keys of `letter` that the player holds.
    pub(crate) fn keys_held(&self, progress: &Progress, letter: Letter) -> usize {
        let locks = &self.locks[letter.index()];
        progress.count(&locks.key_bits) - progress.count(&locks.opening_bits)
    }

    /// Whether the place `id` has a shut door whose key might be missed at another.
    pub(crate) fn needs_scarce_key(&self, progress: &Progress, id: PlaceId) -> bool {
        self.places[id].doors.iter().any(|door| {
            let locks = &self.locks[door.letter.index()];
            door.opening.is_some_and(|deed| !progress.has_done(deed))
                && progress.count(&locks.key_bits) < locks.openings.len()
        })
    }

    /// Whether winning takes more than getting to an end.
    pub(crate) fn has_task(&self) -> bool {
        self.last_stage() > 0 || !self.goals.is_empty()
    }

    pub(crate) fn enter(&self, before: &Progress, id: PlaceId) -> Entry {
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
            if self.spends_keys && after.count(&locks.key_bits) >= locks.openings.len() {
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
            && self.round_trip
            && after.stage == self.stops.len()
            && self.has_met_goals(&after)
        {
            after.to_mut().stage += 1;
        }
        match after {
            Cow::Borrowed(_) => Entry::Unchanged,
            Cow::Owned(progress) => Entry::Changed(progress),
        }
    }

    fn has_met_goals(&self, progress: &Progress) -> bool {
        self.goals.iter().all(|goal| goal.is_met(progress))
    }

    /// Whether the route may end at the place `id`, once all else is done.
    pub(crate) fn is_end(&self, id: PlaceId) -> bool {
        if self.round_trip {
            id == START
        } else {
            !self.has_exit || self.places[id].is_exit
        }
    }

    /// Whether a player who has just entered the place `id` has won.
    pub(crate) fn is_won(&self, progress: &Progress, id: PlaceId) -> bool {
        self.is_end(id) && progress.stage == self.last_stage() && self.has_met_goals(progress)
    }
}
