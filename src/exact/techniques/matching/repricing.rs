//! Changes what gadgets are worth, and keeps as much of the matching as still holds.

use super::gadgets::{GadgetId, TwinLink};
use super::{Matching, Use};
use crate::GaveUp;
use crate::budget::Meter;

const TICKS_A_CHANGE: usize = 50;
const TICKS_TO_LOWER_A_NODE: usize = 6;

impl Matching {
    /// Leaves the bound as it is, and lets costs change by half as much.
    pub(super) fn halve_unit(&mut self) {
        self.uses.costs_mut().double();
        self.blossoms.double_duals();
    }

    /// What the bound loses at least, in the unit of the costs, if `gadget` is skipped.
    pub(super) fn least_loss_without(&self, gadget: GadgetId) -> i64 {
        if self.uses.of(gadget) == Use::Forced {
            return i64::MAX;
        }
        let skipping = TwinLink::between_twins(gadget);
        self.uses.cost_of(skipping) - self.blossoms.duals_across(skipping)
    }

    /// Adds even amounts to the worth of gadgets. The duals stay feasible, and fit for
    /// [`Self::solve_all_at_once`].
    pub(super) fn reprice(
        &mut self,
        changes: impl IntoIterator<Item = (GadgetId, i64)>,
        meter: &mut Meter,
    ) -> Result<(), GaveUp> {
        for (gadget, change) in changes {
            self.uses.costs_mut().add(gadget, change);
            let skipping = TwinLink::between_twins(gadget);
            let lowered = match self.uses.of(gadget) {
                Use::Forced => 0,
                // The link now has slack, so it can be neither matched nor on a cycle.
                _ if change > 0 => self.blossoms.remove(skipping, &mut self.exposed),
                _ => {
                    let cost = self.uses.cost_of(skipping);
                    self.blossoms.make_room(skipping, cost, &mut self.exposed)
                }
            };
            meter.tick(TICKS_A_CHANGE + TICKS_TO_LOWER_A_NODE * lowered)?;
        }
        for &node in &self.exposed {
            self.blossoms.even_out(node);
        }
        Ok(())
    }
}
