//! How much the walker may lose by a flip: much when it is hot, and little when it has cooled.
//!
//! A path that only ever comes nearer to its length soon jams. So the passes come in rounds, each
//! of which begins hot and cools evenly. No speed of cooling suits every maze, so each round is
//! half as long again as the one before:
//!
//! ```text
//!    heat  │╲  │╲_   │╲__
//!          │ ╲ │  ╲_ │   ╲___
//!          └──────────────────  passes
//! ```
//!
//! All of it is in whole numbers, so that a seed gives the same path on every platform.

use crate::random::Random;

/// Fractions are counted in 256ths.
const ONE: u64 = 256;
/// The heat at the two ends of a round, as fractions of a typical face's perimeter.
const HOTTEST: u64 = 56;
const COLDEST: u64 = 12;
const PASSES_OF_FIRST_ROUND: u64 = 16;

/// A loss that is borne about every other time, in 256ths of a step.
#[derive(Clone, Copy)]
pub(super) struct Heat(u64);

/// How to go over the faces once.
pub(super) struct Round {
    pub(super) heat: Heat,
    /// Every other pass is, so that changes spread both ways alike.
    pub(super) is_backward: bool,
}

pub(super) struct Annealing {
    /// The passes done in this round.
    done: u64,
    /// The passes that this round takes to cool.
    passes: u64,
    /// A flip wins or loses steps in proportion to its face, so this is the scale of the heat.
    typical_perimeter: u64,
}

impl Annealing {
    pub(super) fn new(perimeters: impl ExactSizeIterator<Item = u32>) -> Self {
        // The mean is taken of the square roots, so that a few huge faces count for little.
        let faces = perimeters.len().max(1) as u64;
        let roots = perimeters.map(|steps| (ONE * u64::from(steps)).isqrt());
        let mean_root = roots.sum::<u64>() / faces;
        Self {
            done: 0,
            passes: PASSES_OF_FIRST_ROUND,
            typical_perimeter: mean_root.pow(2) / ONE,
        }
    }

    pub(super) fn passes_a_round(&self) -> u64 {
        self.passes
    }

    /// Goes to the last quarter of the round.
    pub(super) fn cool_down(&mut self) {
        self.done = self.first_cool_pass();
    }

    pub(super) fn is_cool(&self) -> bool {
        self.done >= self.first_cool_pass()
    }

    fn first_cool_pass(&self) -> u64 {
        self.passes * 3 / 4
    }

    pub(super) fn next_pass(&mut self) -> Round {
        let left = self.passes - self.done;
        let fraction = COLDEST + (HOTTEST - COLDEST) * left / self.passes;
        let pass = Round {
            heat: Heat(self.typical_perimeter * fraction),
            is_backward: self.done % 2 == 1,
        };
        if left > 0 {
            self.done += 1;
        } else {
            self.done = 0;
            self.passes += self.passes / 2;
        }
        pass
    }
}

/// One random word, whose bits settle all that is left to chance about a flip.
#[derive(Clone, Copy)]
pub(super) struct Luck(u64);

impl Luck {
    const SIT_OUT_BITS: u64 = 0b0000_0011;
    const HALF_HEAT_BIT: u64 = 0b0000_0100;
    const LEAP_BITS: u64 = 0b1111_0000;

    pub(super) fn draw(random: &mut Random) -> Self {
        Self(random.word())
    }

    /// One flip in four is left out, or those that lose nothing would go back and forth in step.
    pub(super) fn sits_out(self) -> bool {
        self.0 & Self::SIT_OUT_BITS == 0
    }

    /// One flip in sixteen may leap over a length that is still sought.
    pub(super) fn allows_leap(self) -> bool {
        self.0 & Self::LEAP_BITS == 0
    }

    /// Whether a flip may take the path `loss` steps further from its length.
    pub(super) fn bears(self, loss: u32, heat: Heat) -> bool {
        // Leading zeros are geometric, which stands in for the exponential of annealing. One more
        // bit fills in the halves between them.
        let half = u64::from(self.0 & Self::HALF_HEAT_BIT != 0);
        let halves = 2 * u64::from(self.0.leading_zeros()) + half;
        u64::from(loss) * ONE <= heat.0 * halves / 2
    }
}
