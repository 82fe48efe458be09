//! What the cells of a case cost.

use super::{CaseSketch, floor_plan};
use crate::read::contest::alphabet::{Alphabet, CellKind};
use crate::read::contest::statement::Span;

const USUAL_COSTS: Span = 1..=9;
/// Of a wider range, so many costs are used in one case.
const MOST_COSTS: u64 = 64;

impl CaseSketch<'_> {
    /// The costs are either drawn for each cell, or the least along a floor plan and the most beside
    /// it, so that the cheapest route has detours.
    pub(super) fn add_costs(&mut self) -> Option<()> {
        let alphabet = &self.statement.layout.alphabet;
        if !alphabet.has_costs {
            return Some(());
        }
        let palette = self.palette(alphabet);
        let (&least, &most) = palette.first().zip(palette.last())?;
        let grid = &self.parts.grid;
        let plan = floor_plan(grid.rows(), grid.columns(), self.random).ok()?;
        let noise = self.random.pick(&[1, 1, 5, usize::MAX]);
        let cost = |cell| match (self.random.one_in(noise), plan.is_floor(cell)) {
            (true, _) => self.random.pick(&palette),
            (_, true) => least,
            (_, false) => most,
        };
        self.parts.costs = Some(grid.cells().map(cost).collect());
        Some(())
    }

    /// Costs that can be written, from the least up.
    fn palette(&mut self, alphabet: &Alphabet) -> Vec<f64> {
        let mut kinds: Vec<CellKind> = alphabet.named.iter().map(|&(_, kind)| kind).collect();
        if alphabet.numbers_are_costs() {
            let (least, most) = self
                .statement
                .bounds
                .costs
                .clone()
                .unwrap_or(USUAL_COSTS)
                .into_inner();
            let most = most.min(if alphabet.is_spaced {
                u32::MAX.into()
            } else {
                9
            });
            let any =
                (0..MOST_COSTS).map(|_| self.random.word() % (most.saturating_sub(least) + 1));
            let numbers = any.map(|more| least + more).chain([least, most]);
            let numbers = numbers.filter(|number| (least..=most).contains(number));
            kinds.extend(numbers.filter_map(|number| alphabet.of_word(&number.to_string())));
        }
        let cost = |kind| match kind {
            CellKind::Floor(cost) => Some(cost),
            _ => None,
        };
        let mut costs: Vec<f64> = kinds.into_iter().filter_map(cost).collect();
        costs.sort_by(f64::total_cmp);
        costs.dedup();
        costs
    }
}
