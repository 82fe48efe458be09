//! Where a player can get to at all.

use rustc_hash::FxHashSet;

use super::area::{Manner, Situation, Surveyor};
use super::regions::{RegionId, Regions};
use crate::budget::Meter;
use crate::graph::TICKS_A_NODE;
use crate::model::Rules;
use crate::route::game::Game;
use crate::route::moves::Moves;
use crate::{Cell, GaveUp, Mark, Maze};

/// The work that a search for unreachable marks may take beyond one flood: they are only warnings.
const MOST_TICKS: u64 = 1 << 22;

/// Whether each region is entered by some play from `from`. A player who takes all may get further
/// than a real one, who could not have passed an exit.
///
/// It is `None` if `is_enough`, which sees each area's regions, ends the search early.
pub(super) fn entered(
    surveyor: &mut Surveyor,
    from: Situation,
    manner: Manner,
    meter: &mut Meter,
    mut is_enough: impl FnMut(&[RegionId], &Meter) -> bool,
) -> Result<Option<Vec<bool>>, GaveUp> {
    let mut is_entered = vec![false; surveyor.regions.count()];
    let mut memory = meter.budget.reserve(0)?;
    let mut met = FxHashSet::default();
    let mut waiting = vec![from];
    while let Some(state) = waiting.pop() {
        let area = surveyor.survey(&state, manner, meter)?;
        if is_enough(&area.regions, meter) {
            return Ok(None);
        }
        for &region in &area.regions {
            is_entered[region as usize] = true;
        }
        if met.insert(area.state.clone()) {
            memory
                .resize((met.len() + waiting.len() + area.border.len()) as u64 * state.bytes())?;
            meter.tick(area.border.len() * state.bytes() as usize / 8)?;
            let enter = |&region| surveyor.enter(&area.state.deeds, region);
            waiting.extend(area.border.iter().filter_map(enter));
        }
    }
    Ok(Some(is_entered))
}

/// The keys, doors and stops that are proved to be out of reach.
pub(super) fn unreachable_marks(
    maze: &Maze,
    rules: Rules,
    moves: &Moves,
    regions: &Regions,
    meter: &mut Meter,
) -> Vec<(Cell, Mark)> {
    let region_of = |cell| regions.of(moves.node(cell));
    let is_listed = |mark| {
        matches!(
            mark,
            Mark::Key(_) | Mark::ExitKey | Mark::Door(_) | Mark::Stop
        )
    };
    let mut marks: Vec<(Cell, Mark)> = maze.marks().filter(|&(_, mark)| is_listed(mark)).collect();
    let mut in_reach: FxHashSet<RegionId> = marks
        .iter()
        .filter_map(|&(cell, _)| region_of(cell))
        .collect();

    // Each search is stricter than the one before, and may have many more states.
    for (rules, manner) in [
        (rules.spend_keys(false), Manner::TakesAll),
        (rules, Manner::TakesAll),
        (rules, Manner::TakesNothing),
    ] {
        let game = Game::new(maze, rules);
        let mut unseen = in_reach.clone();
        let last_tick = meter.ticks() + MOST_TICKS + (TICKS_A_NODE * regions.count()) as u64;
        let is_enough = |area: &[RegionId], meter: &Meter| {
            area.iter().for_each(|region| _ = unseen.remove(region));
            unseen.is_empty() || meter.ticks() > last_tick
        };
        let surveyor = &mut Surveyor::new(regions, &game);
        // A search that meets a limit proves nothing, and the verdict may still fit the limit.
        if let Ok(Some(is_entered)) =
            entered(surveyor, Situation::first(&game), manner, meter, is_enough)
        {
            in_reach.retain(|&region| is_entered[region as usize]);
        }
    }
    marks.retain(|&(cell, _)| region_of(cell).is_none_or(|region| !in_reach.contains(&region)));
    marks.sort_by_key(|&(cell, _)| cell);
    marks
}
