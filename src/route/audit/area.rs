//! All that a player can roam before the next choice that matters.
//!
//! To take a key, to make a stop, or to open a door when there is a key for every door of its
//! letter, never makes a level harder to win. So to learn whether it can be won, a player
//! [takes all](Manner::TakesAll) of that at once, and only scarce keys and arrows leave a choice.
//!
//! To learn whether it can be lost, what the player skips counts as well, but only where an arrow
//! lies ahead: elsewhere they can always go back for it.

use super::regions::{RegionId, Regions};
use crate::GaveUp;
use crate::budget::{Meter, bytes_of};
use crate::route::game::{Deeds, Entry, Game, PlaceId, START};

/// The work of looking at a region or a place.
const TICKS_A_REGION: usize = 8;

/// A player who has just entered a region.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Situation {
    pub(super) region: RegionId,
    pub(super) deeds: Deeds,
}

impl Situation {
    pub(super) fn first(game: &Game) -> Self {
        Self {
            region: START as RegionId,
            deeds: game.at_start(),
        }
    }

    /// What it takes in a table that grows by doubling, and once more in a list.
    pub(super) fn bytes(&self) -> u64 {
        4 * bytes_of::<Self>(1) + 2 * self.deeds.bytes()
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Manner {
    TakesAll,
    /// Every new deed is a choice.
    TakesNothing,
}

#[derive(Clone)]
pub(super) struct Area {
    /// With all that was taken. Areas of one manner with the same state have the same future.
    pub(super) state: Situation,
    pub(super) regions: Vec<RegionId>,
    /// The regions next to it, each of which is a choice or is locked.
    pub(super) border: Vec<RegionId>,
    /// Whether the game can be won inside it.
    pub(super) wins: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Seen {
    Not,
    /// Only through a passage with no way back.
    Beyond,
    Waiting,
    Inside,
}

pub(super) struct Surveyor<'a> {
    pub(super) regions: &'a Regions,
    pub(super) game: &'a Game,
    /// All `Not` between surveys.
    seen: Vec<Seen>,
}

impl<'a> Surveyor<'a> {
    pub(super) fn new(regions: &'a Regions, game: &'a Game) -> Self {
        Self {
            regions,
            game,
            seen: vec![Seen::Not; regions.count()],
        }
    }

    fn place(&self, region: RegionId) -> Option<PlaceId> {
        Some(region as PlaceId).filter(|&place| place < self.game.places.len())
    }

    /// The manner that misses no way to lose from `region`.
    pub(super) fn careless(&self, region: RegionId) -> Manner {
        if self.regions.leads_one_way(region) {
            Manner::TakesNothing
        } else {
            Manner::TakesAll
        }
    }

    pub(super) fn entry(&self, deeds: &Deeds, region: RegionId) -> Entry {
        self.place(region)
            .map_or(Entry::Unchanged, |place| self.game.enter(deeds, place))
    }

    /// The player after entering `region`, unless it is locked.
    pub(super) fn enter(&self, deeds: &Deeds, region: RegionId) -> Option<Situation> {
        let deeds = match self.entry(deeds, region) {
            Entry::Barred => return None,
            Entry::Unchanged => deeds.clone(),
            Entry::Changed(deeds) => deeds,
        };
        Some(Situation { region, deeds })
    }

    pub(super) fn is_won(&self, deeds: &Deeds, region: RegionId) -> bool {
        self.place(region)
            .is_some_and(|place| self.game.is_won(deeds, place))
    }

    /// Enters `region` if that is no choice.
    fn admits(&self, deeds: &mut Deeds, region: RegionId, manner: Manner) -> bool {
        let is_dear = |place| self.game.needs_scarce_key(deeds, place);
        if self.place(region).is_some_and(is_dear) {
            return false;
        }
        match self.entry(deeds, region) {
            Entry::Unchanged => true,
            Entry::Changed(changed) if manner == Manner::TakesAll => {
                *deeds = changed;
                true
            }
            _ => false,
        }
    }

    pub(super) fn survey(
        &mut self,
        from: &Situation,
        manner: Manner,
        meter: &mut Meter,
    ) -> Result<Area, GaveUp> {
        let mut deeds = from.deeds.clone();
        let mut inside = Vec::with_capacity(self.regions.count().min(64));
        inside.push(from.region);
        self.seen[from.region as usize] = Seen::Inside;
        let mut waiting = Vec::new();
        let mut border = Vec::new();
        // One who takes all may have skipped a part of the task, and so may pass an exit.
        let stops_at_a_win = manner == Manner::TakesNothing || !self.game.has_task();
        let mut spread = 0;
        let mut outcome = Ok(());
        while outcome.is_ok() {
            let stage = deeds.stage;
            for &region in &inside[spread..] {
                if stops_at_a_win && self.is_won(&deeds, region) {
                    continue;
                }
                for passage in self.regions.passages(region) {
                    let seen = &mut self.seen[passage.to as usize];
                    if passage.has_way_back && matches!(seen, Seen::Not | Seen::Beyond) {
                        *seen = Seen::Waiting;
                        waiting.push(passage.to);
                    } else if *seen == Seen::Not {
                        *seen = Seen::Beyond;
                        border.push(passage.to);
                    }
                }
            }
            spread = inside.len();
            outcome = meter.tick(TICKS_A_REGION * (1 + waiting.len()));
            waiting.retain(|&region| {
                let is_admitted = self.admits(&mut deeds, region, manner);
                if is_admitted {
                    self.seen[region as usize] = Seen::Inside;
                    inside.push(region);
                }
                !is_admitted
            });
            if spread < inside.len() {
                continue;
            }
            // A stop or an exit that was passed too early may be due by now.
            if manner == Manner::TakesAll && stage < self.game.last_stage() {
                outcome = outcome.and(meter.tick(TICKS_A_REGION * inside.len()));
                for &region in &inside {
                    self.admits(&mut deeds, region, manner);
                }
            }
            if deeds.stage == stage {
                break;
            }
        }
        border.retain(|&region| self.seen[region as usize] == Seen::Beyond);
        border.append(&mut waiting);
        for &region in inside.iter().chain(&border) {
            self.seen[region as usize] = Seen::Not;
        }
        outcome?;

        let wins = inside.iter().any(|&region| self.is_won(&deeds, region));
        // Such an area is the same from wherever in it the player sets out.
        let region = match inside.iter().min() {
            Some(&least) if manner == Manner::TakesAll && !wins => least,
            _ => from.region,
        };
        Ok(Area {
            state: Situation { region, deeds },
            regions: inside,
            border,
            wins,
        })
    }
}
