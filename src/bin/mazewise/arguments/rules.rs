//! What a route must do, and how it may move.

use clap::{Args, ValueEnum};
use mazewise::route::{Corners, Rules};
use mazewise::{Cell, Direction};

use super::values::{cell, cost};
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

/// In the order of [`Direction::ALL`].
#[derive(Clone, Copy, ValueEnum)]
enum FacingName {
    Up,
    Right,
    Down,
    Left,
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

    #[command(flatten)]
    movement: MovementFlags,

    /// Each key cell gives one key, and opening a door uses one up
    #[arg(long, help_heading = MOVEMENT)]
    spend_keys: bool,
}

#[derive(Args)]
pub(crate) struct MovementFlags {
    /// Allow the four diagonal moves too
    #[arg(long, help_heading = MOVEMENT)]
    diagonal: bool,

    /// Which corners a diagonal move may cut [default: never]
    #[arg(long, help_heading = MOVEMENT)]
    corners: Option<CornersName>,

    /// What a diagonal move costs, times the cell's cost [default: the square root of 2]
    #[arg(long, value_name = "COST", help_heading = MOVEMENT)]
    diagonal_cost: Option<f64>,

    /// What turning costs for each right angle; a small cost gives the straightest shortest route
    #[arg(long, value_name = "COST", value_parser = cost, help_heading = MOVEMENT)]
    turn_cost: Option<f64>,

    /// The heading before the first move, which otherwise pays for no turn
    #[arg(long, requires = "turn_cost", help_heading = MOVEMENT)]
    facing: Option<FacingName>,
}

impl RuleFlags {
    pub(crate) fn rules(&self) -> Outcome<Rules> {
        self.rules_given(false)
    }

    /// The rules for a question that `has_diagonals` of its own.
    pub(crate) fn rules_given(&self, has_diagonals: bool) -> Outcome<Rules> {
        Ok((self.movement.rules_given(has_diagonals)?)
            .any_order(self.any_order)
            .round_trip(self.round_trip)
            .all_keys(self.all_keys)
            .spend_keys(self.spend_keys))
    }
}

impl MovementFlags {
    pub(crate) fn rules_given(&self, has_diagonals: bool) -> Outcome<Rules> {
        let diagonal = self.diagonal || has_diagonals;
        if !diagonal && (self.corners.is_some() || self.diagonal_cost.is_some()) {
            return Err(Failure::with_help(
                "--corners and --diagonal-cost are about diagonal moves",
                "allow those with --diagonal",
            ));
        }
        let rules = Rules::default()
            .diagonal(diagonal)
            .corners(match self.corners {
                None | Some(CornersName::Never) => Corners::Never,
                Some(CornersName::Touch) => Corners::Touch,
                Some(CornersName::Squeeze) => Corners::Squeeze,
            })
            .facing(self.facing.map(|name| Direction::ALL[name as usize]));
        let rules = self.turn_cost.into_iter().fold(rules, Rules::turn_cost);
        Ok((self.diagonal_cost.into_iter()).fold(rules, Rules::diagonal_cost))
    }
}
