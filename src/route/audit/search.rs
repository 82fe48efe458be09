//! The two searches over areas: for a win, and for a state from which there is none.

use std::collections::VecDeque;
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::area::{Area, Manner, Situation, Surveyor};
use super::regions::RegionId;
use crate::GaveUp;
use crate::budget::{Meter, Reservation, bytes_of};
use crate::route::game::Deeds;

/// Areas are tried nearest first up to this many, and then furthest first: a loss that takes sixteen
/// wasted keys lies behind every way to waste fifteen.
const MOST_AREAS_IN_ORDER: usize = 1 << 12;

/// What the player has done by the end of one way to win, if there is any.
pub(super) type Win = Option<Rc<Deeds>>;

/// Tells whether a state can be won, and remembers what it learns on the way.
pub(super) struct Oracle<'a> {
    pub(super) surveyor: Surveyor<'a>,
    known: FxHashMap<Situation, Win>,
    memory: Reservation,
}

impl<'a> Oracle<'a> {
    pub(super) fn new(surveyor: Surveyor<'a>, meter: &Meter) -> Result<Self, GaveUp> {
        Ok(Self {
            surveyor,
            known: FxHashMap::default(),
            memory: meter.budget.reserve(0)?,
        })
    }

    pub(super) fn win_from(&mut self, state: &Situation, meter: &mut Meter) -> Result<Win, GaveUp> {
        let area = self.surveyor.survey(state, Manner::TakesAll, meter)?;
        self.win_in(area, meter)
    }

    /// The area must be that of a player who takes all.
    fn win_in(&mut self, area: Area, meter: &mut Meter) -> Result<Win, GaveUp> {
        let mut next = Some(area);
        let mut tried = FxHashSet::default();
        // Depth first: the areas on the way, each with the choices that it has left.
        let mut trail: Vec<Area> = Vec::new();
        loop {
            if let Some(mut area) = next.take() {
                let known = match area.wins {
                    true => Some(Some(Rc::new(area.state.deeds.clone()))),
                    false => self.known.get(&area.state).cloned(),
                };
                match known {
                    Some(Some(win)) => {
                        let won = trail
                            .into_iter()
                            .map(|area| (area.state, Some(win.clone())));
                        self.known.extend(won);
                        return Ok(Some(win));
                    }
                    None if tried.insert(area.state.clone()) => {
                        area.regions = Vec::new();
                        let states = (self.known.len() + tried.len()) as u64;
                        let borders = bytes_of::<RegionId>(trail.len() * area.border.capacity());
                        self.memory.resize(states * area.state.bytes() + borders)?;
                        trail.push(area);
                    }
                    _ => {}
                }
            }
            let Some(area) = trail.last_mut() else {
                self.known
                    .extend(tried.into_iter().map(|lost| (lost, None)));
                return Ok(None);
            };
            let Some(region) = area.border.pop() else {
                trail.pop();
                continue;
            };
            if let Some(state) = self.surveyor.enter(&area.state.deeds, region) {
                next = Some(self.surveyor.survey(&state, Manner::TakesAll, meter)?);
            }
        }
    }
}

/// The choice that led to an area.
struct Fork {
    entered: RegionId,
    /// The number of the choice before it.
    after: Option<usize>,
}

/// A few choices that lose a level which can be won, as the regions that they enter.
pub(super) fn first_loss(
    oracle: &mut Oracle,
    meter: &mut Meter,
) -> Result<Option<Vec<RegionId>>, GaveUp> {
    let first = Situation::first(oracle.surveyor.game);
    let mut choices: Vec<Fork> = Vec::new();
    let mut met = FxHashSet::default();
    let mut opened = FxHashSet::default();
    let mut bytes = 0;
    let mut memory = meter.budget.reserve(bytes)?;
    let mut queue = VecDeque::new();
    let area = oracle
        .surveyor
        .survey(&first, oracle.surveyor.careless(first.region), meter)?;
    queue.push_back((area, None));

    while let Some((area, after)) = match met.len() {
        ..MOST_AREAS_IN_ORDER => queue.pop_front(),
        _ => queue.pop_back(),
    } {
        // With a win in reach and no arrow ahead, nothing can take it away.
        let is_two_way = oracle.surveyor.careless(area.state.region) == Manner::TakesAll;
        if area.wins && is_two_way {
            continue;
        }
        for &entered in &area.border {
            let Some(state) = oracle.surveyor.enter(&area.state.deeds, entered) else {
                continue;
            };
            // The same doors in another order: with no arrow ahead, it is no matter which was last.
            let region = area.state.region;
            let deeds = state.deeds.clone();
            if is_two_way && !opened.insert(Situation { region, deeds }) {
                continue;
            }
            bytes += state.bytes();
            memory.resize(bytes)?;
            let manner = oracle.surveyor.careless(entered);
            let mut next = oracle.surveyor.survey(&state, manner, meter)?;
            if met.contains(&next.state) {
                continue;
            }
            choices.push(Fork { entered, after });
            next.regions = Vec::new();
            let win = match manner {
                Manner::TakesAll => oracle.win_in(next.clone(), meter)?,
                Manner::TakesNothing => oracle.win_from(&state, meter)?,
            };
            if win.is_none() {
                let trail = std::iter::successors(choices.last(), |choice| {
                    choice.after.map(|number| &choices[number])
                });
                let mut regions: Vec<RegionId> = trail.map(|choice| choice.entered).collect();
                regions.reverse();
                return Ok(Some(regions));
            }
            bytes += state.bytes()
                + 2 * bytes_of::<(Fork, Area)>(1)
                + bytes_of::<RegionId>(next.border.capacity());
            met.insert(next.state.clone());
            queue.push_back((next, Some(choices.len() - 1)));
        }
    }
    Ok(None)
}
