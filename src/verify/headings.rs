//! What a path pays for turning.
//!
//! A move between neighbouring portals may be a step, which turns the player, or a jump, which does
//! not. A path does not say which, so every heading that it can have is kept, each at its least cost.

use crate::model::{Cell, Direction};

/// The rows and columns of a move, clockwise from up.
const COMPASS: [[isize; 2]; 8] = [
    [-1, 0],
    [-1, 1],
    [0, 1],
    [1, 1],
    [1, 0],
    [1, -1],
    [0, -1],
    [-1, -1],
];

pub(super) struct Headings {
    right_angle: f64,
    /// For each point of the compass, the cost so far.
    costs: [f64; COMPASS.len()],
}

impl Headings {
    pub(super) fn new(right_angle: f64, facing: Option<Direction>) -> Self {
        let cost = |point| match facing {
            Some(way) if point != 2 * way as usize => f64::INFINITY,
            _ => 0.0,
        };
        let costs = std::array::from_fn(cost);
        Self { right_angle, costs }
    }

    /// Makes a move, which costs so much as a `step` and as a `jump`, if it can be those.
    pub(super) fn go(&mut self, from: Cell, to: Cell, step: Option<f64>, jump: Option<f64>) {
        let before = self.costs;
        self.costs = before.map(|cost| cost + jump.unwrap_or(f64::INFINITY));
        let shift = [[from.row, to.row], [from.column, to.column]];
        let shift = shift.map(|[from, to]| to.wrapping_sub(from) as isize);
        let onward = COMPASS.iter().position(|&point| point == shift);
        let Some((step, onward)) = step.zip(onward) else {
            return;
        };
        for (point, spent) in before.into_iter().enumerate() {
            let one_way_round = point.abs_diff(onward);
            let half_angles = one_way_round.min(COMPASS.len() - one_way_round) as f64;
            let cost = spent + (step + half_angles / 2.0 * self.right_angle);
            self.costs[onward] = self.costs[onward].min(cost);
        }
    }

    pub(super) fn least(&self) -> f64 {
        self.costs.into_iter().fold(f64::INFINITY, f64::min)
    }
}
