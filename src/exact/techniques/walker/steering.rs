//! Where the walker heads while it looks for every length.
//!
//! Going to the two ends of the open lengths passes through most of them, and the rest are sought
//! singly. A heading is kept until it has brought nothing for a while:
//!
//! ```text
//!    Longest ──► Shortest ──► Nearest
//!       ▲────────────────────────┘
//! ```

use std::ops::RangeInclusive;

use crate::exact::schedule::findings::Findings;

/// Passes that may bring nothing before the heading changes, besides a quarter of a round.
const IDLE_PASSES: u64 = 8;

/// Which of the open lengths to head for.
#[derive(Clone, Copy)]
enum Bias {
    Longest,
    Shortest,
    Nearest,
}

impl Bias {
    fn next(self) -> Self {
        match self {
            Self::Longest => Self::Shortest,
            Self::Shortest => Self::Nearest,
            Self::Nearest => Self::Longest,
        }
    }
}

/// How a heading is getting on.
struct Approach {
    /// The fewest steps by which the path has missed its length.
    least_distance: u32,
    /// The passes since it came that near.
    idle_passes: u64,
}

impl Approach {
    const FRESH: Self = Self {
        least_distance: u32::MAX,
        idle_passes: 0,
    };

    fn note(&mut self, distance: u32) {
        if distance < self.least_distance || distance == 0 {
            self.least_distance = distance;
            self.idle_passes = 0;
        } else {
            self.idle_passes += 1;
        }
    }
}

pub(super) struct Steering {
    heading: Bias,
    approach: Approach,
}

impl Steering {
    pub(super) fn new() -> Self {
        Self {
            heading: Bias::Longest,
            approach: Approach::FRESH,
        }
    }

    /// A heading that meets new lengths is worth keeping, however far it is from its own.
    pub(super) fn note_new_length(&mut self) {
        self.approach = Approach::FRESH;
    }

    /// The length that a path of `steps` is to head for in the next pass.
    pub(super) fn steer(
        &mut self,
        steps: u32,
        findings: &Findings,
        open: RangeInclusive<u32>,
        passes_a_round: u64,
    ) -> u32 {
        let wanted = match self.heading {
            Bias::Longest => *open.end(),
            Bias::Shortest => *open.start(),
            Bias::Nearest => findings.open_near(steps),
        };
        // Longer rounds cool more slowly, so they are given more time to bring something.
        let is_stuck = self.approach.idle_passes > IDLE_PASSES + passes_a_round / 4;
        if is_stuck {
            self.heading = self.heading.next();
            self.approach = Approach::FRESH;
        } else {
            self.approach.note(steps.abs_diff(wanted));
        }
        wanted
    }
}
