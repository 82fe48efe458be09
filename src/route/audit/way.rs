//! Turns the choices that lose into moves.
//!
//! The search took every key in reach. This player fetches one only when a door on the way asks for
//! it, which keeps the way short and to the point.

use super::area::{Situation, Surveyor};
use super::regions::RegionId;
use crate::budget::Meter;
use crate::graph::{Dijkstra, Flow, Graph, Node};
use crate::route::game::Cells;
use crate::route::game::{Entry, START};
use crate::{Cell, GaveUp, Letter, Path};

pub(super) struct Loss {
    pub(super) way: Path,
    /// The player before its last move, and after it.
    pub(super) before: Situation,
    pub(super) after: Situation,
}

struct Errand {
    nodes: Vec<Node>,
    cost: f64,
}

struct Loser<'a> {
    cells: &'a Cells,
    search: Dijkstra,
    node: Node,
    state: Situation,
    before: Situation,
    later_cells: Vec<Cell>,
    cost: f64,
    /// The regions that the player may walk through until the next choice.
    is_inside: Vec<bool>,
}

pub(super) fn play(
    cells: &Cells,
    surveyor: &mut Surveyor,
    choices: &[RegionId],
    meter: &mut Meter,
) -> Result<Loss, GaveUp> {
    let _memory = meter.budget.reserve(Dijkstra::bytes(cells))?;
    let first = Situation::first(surveyor.game);
    let mut player = Loser {
        cells,
        search: Dijkstra::new(cells.node_count()),
        node: cells.node_of(START),
        before: first.clone(),
        state: first,
        later_cells: Vec::new(),
        cost: 0.0,
        is_inside: vec![false; surveyor.regions.count()],
    };
    for &choice in choices {
        let area = surveyor.survey(&player.state, surveyor.careless(player.state.region), meter)?;
        player.is_inside.fill(false);
        for region in area.regions {
            player.is_inside[region as usize] = !surveyor.is_won(&area.state.deeds, region);
        }
        while player.state.region != choice {
            let leg = player.next_leg(surveyor, choice, meter)?;
            player.walk(surveyor, leg)?;
        }
    }
    Ok(Loss {
        way: Path::through(surveyor.game.places[START].cell, player.later_cells)
            .costing(player.cost),
        before: player.before,
        after: player.state,
    })
}

impl Loser<'_> {
    /// The way to `choice`, or to a key that it needs first, or to a key that that needs.
    fn next_leg(
        &mut self,
        surveyor: &Surveyor,
        choice: RegionId,
        meter: &mut Meter,
    ) -> Result<Errand, GaveUp> {
        let deeds = self.state.deeds.clone();
        let mut sought = Vec::new();
        let mut leg = self.nearest(surveyor, meter, |region, _| region == choice)?;
        while let Some(way) = leg {
            let Some(letter) = self.missing_key(surveyor, &way) else {
                return Ok(way);
            };
            if sought.contains(&letter) {
                break;
            }
            sought.push(letter);
            leg = self.nearest(surveyor, meter, |region, is_inside| {
                let place = surveyor.game.places.get(region as usize);
                let mut keys = place.into_iter().flat_map(|place| &place.keys);
                is_inside && keys.any(|&(kind, deed)| kind == letter && !deeds.has_done(deed))
            })?;
        }

        // The nearest keys lie behind each other's doors. Any gain leads on, as it did in the survey.
        let is_inside = self.is_inside.clone();
        for (region, is_inside) in (0..).zip(&mut self.is_inside) {
            *is_inside &= !matches!(surveyor.entry(&deeds, region), Entry::Barred);
        }
        let leg = self.nearest(surveyor, meter, |region, is_inside| {
            match surveyor.entry(&deeds, region) {
                Entry::Barred => false,
                Entry::Unchanged => region == choice,
                Entry::Changed(_) => is_inside || region == choice,
            }
        })?;
        self.is_inside = is_inside;
        leg.ok_or(GaveUp::Defect)
    }

    /// The cheapest way through the area to a region that `is_wanted`, were its doors open. That is
    /// told whether the region is inside the area.
    fn nearest(
        &mut self,
        surveyor: &Surveyor,
        meter: &mut Meter,
        is_wanted: impl Fn(RegionId, bool) -> bool,
    ) -> Result<Option<Errand>, GaveUp> {
        let mut found = None;
        self.search
            .run(self.cells, [(self.node, 0.0)], meter, |node, cost| {
                let Some(region) = surveyor.regions.of(node) else {
                    return Flow::Stops;
                };
                let is_inside = self.is_inside[region as usize];
                if is_wanted(region, is_inside) {
                    found = Some((node, cost));
                    Flow::Ends
                } else if is_inside {
                    Flow::GoesOn
                } else {
                    Flow::Stops
                }
            })?;
        Ok(found.map(|(node, cost)| Errand {
            nodes: self.search.way_to(node),
            cost,
        }))
    }

    /// The letter of the first door on `leg` that would stay shut.
    fn missing_key(&self, surveyor: &Surveyor, leg: &Errand) -> Option<Letter> {
        let game = surveyor.game;
        let mut deeds = self.state.deeds.clone();
        for place in leg
            .nodes
            .iter()
            .filter_map(|&node| self.cells.place_at(node))
        {
            match game.enter(&deeds, place) {
                Entry::Unchanged => {}
                Entry::Changed(changed) => deeds = changed,
                Entry::Barred => {
                    let letters = game.places[place].doors.iter().map(|door| door.letter);
                    return letters.min_by_key(|&letter| game.keys_held(&deeds, letter));
                }
            }
        }
        None
    }

    fn walk(&mut self, surveyor: &Surveyor, leg: Errand) -> Result<(), GaveUp> {
        for node in leg.nodes {
            let Some(cell) = self.cells.cell(node) else {
                continue;
            };
            let region = surveyor.regions.of(node).ok_or(GaveUp::Defect)?;
            let next = surveyor.enter(&self.state.deeds, region);
            self.before = std::mem::replace(&mut self.state, next.ok_or(GaveUp::Defect)?);
            self.node = node;
            self.later_cells.push(cell);
        }
        self.cost += leg.cost;
        Ok(())
    }
}
