//! What a route must do, and how it may move.

use clap::{Args, ValueEnum};
use mazewise::Cell;
use mazewise::route::{Corners, Rules};

use super::values::cell;
use crate::terminal::exit::{Failure, Outcome};

const MOVEMENT: &str = "Rules of movement";

#[derive(Clone, Copy, ValueEnum)]
enum CornersName {
    /// Both cells beside the move must be clear
    Never,
    /// One of them must be
    Touch,
    /// Neither need be
    Squeeze,
}

#[derive(Args)]
pub(crate) struct RuleFlags {
    /// A stop on the way, in place of the file's digits; repeat it for more
    #[arg(long, value_name = "ROW,COLUMN", value_parser = cell)]
    pub(crate) via: Vec<Cell>,

    /// Visit the stops in the best order, not in the order given
    #[arg(long)]
    any_order: bool,

    /// Return to the start after all else
    #[arg(long)]
    round_trip: bool,

    /// Collect every kind of key, even though there is an exit
    #[arg(long)]
    all_keys: bool,

    /// Allow the four diagonal moves too
    #[arg(long, help_heading = MOVEMENT)]
    diagonal: bool,

    /// Which corners a diagonal move may cut [default: never]
    #[arg(long, help_heading = MOVEMENT)]
    corners: Option<CornersName>,

    /// What a diagonal move costs, times the cell's cost [default: the square root of 2]
    #[arg(long, value_name = "COST", help_heading = MOVEMENT)]
    diagonal_cost: Option<f64>,

    /// Each key cell gives one key, and opening a door uses one up
    #[arg(long, help_heading = MOVEMENT)]
    spend_keys: bool,
}

impl RuleFlags {
    pub(crate) fn rules(&self) -> Outcome<Rules> {
        self.rules_given(false)
    }

    /// The rules for a question that `has_diagonals` of its own.
    pub(crate) fn rules_given(&self, has_diagonals: bool) -> Outcome<Rules> {
        let diagonal = self.diagonal || has_diagonals;
        if !diagonal && (self.corners.is_some() || self.diagonal_cost.is_some()) {
            return Err(Failure::with_help(
                "--corners and --diagonal-cost are about diagonal moves",
                "allow those with --diagonal",
            ));
        }
        let rules = Rules::default()
            .any_order(self.any_order)
            .round_trip(self.round_trip)
            .all_keys(self.all_keys)
            .spend_keys(self.spend_keys)
            .diagonal(diagonal)
            .corners(match self.corners {
                None | Some(CornersName::Never) => Corners::Never,
                Some(CornersName::Touch) => Corners::Touch,
                Some(CornersName::Squeeze) => Corners::Squeeze,
            });
        Ok(self
            .diagonal_cost
            .map_or(rules, |cost| rules.diagonal_cost(cost)))
    }
}
