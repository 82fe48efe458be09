//! Evenly spaced places along one axis: the lines of rooms, the boxes of a ruling, the edges of squares.
//!
//! Think of a wheel that goes round once a step. If the steps are right, it stands the same way at
//! every place. So of the numbers of steps that could make up the span, that one is taken at which the
//! places agree best.

use std::f64::consts::TAU;
use std::ops::RangeInclusive;

#[derive(Clone, Copy)]
pub(super) struct Spacing {
    first: f64,
    pub(super) pitch: f64,
    /// From the first place to the last.
    pub(super) steps: usize,
    /// It is 1 if every place lies on a step, and about 0 if they lie anywhere.
    pub(super) agreement: f64,
}

impl Spacing {
    /// The best steps over `span` whose length is about within `pitches`. Each place has a weight.
    pub(super) fn fitted(
        places: &[(f64, f64)],
        span: RangeInclusive<f64>,
        pitches: RangeInclusive<f64>,
    ) -> Option<Self> {
        let (first, last) = span.into_inner();
        let all: f64 = places.iter().map(|&(_, weight)| weight).sum();
        let with = |steps: usize| {
            let pitch = (last - first) / steps as f64;
            let vote = |&(at, weight): &(f64, f64)| weight * (TAU * (at - first) / pitch).cos();
            let agreement = places.iter().map(vote).sum::<f64>() / all;
            Self {
                first,
                pitch,
                steps,
                agreement,
            }
        };
        let [fewest, most] = [pitches.end(), pitches.start()]
            .map(|pitch| ((last - first) / pitch).round().max(1.0) as usize);
        let spacings = (fewest..=most).map(with).filter(|_| first < last);
        spacings.max_by(|one, other| one.agreement.total_cmp(&other.agreement))
    }

    /// As [`Self::fitted`], from the first of `places`, which are in order, to the last.
    pub(super) fn through(places: &[f64], pitches: RangeInclusive<f64>) -> Option<Self> {
        let weighed: Vec<(f64, f64)> = places.iter().map(|&at| (at, 1.0)).collect();
        Self::fitted(&weighed, *places.first()?..=*places.last()?, pitches)
    }

    /// How many steps `at` lies after the first place.
    pub(super) fn steps_to(self, at: f64) -> f64 {
        (at - self.first) / self.pitch
    }

    /// What lies so many `steps` after the first place.
    pub(super) fn at(self, steps: f64) -> f64 {
        self.first + steps * self.pitch
    }
}
