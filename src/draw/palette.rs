//! The colours. The hues are M. Okabe and K. Ito's, which colour-blind readers can tell apart; and
//! nothing is told by colour alone.

use std::fmt;

use super::rings::RingRole;
use super::shading::DARKEST;
use crate::Mark;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Colour(pub(super) [u8; 3]);

const fn rgb(code: u32) -> Colour {
    let [_, red, green, blue] = code.to_be_bytes();
    Colour([red, green, blue])
}

pub(super) const PAPER: Colour = rgb(0xffffff);
pub(super) const FLOOR: Colour = rgb(0xf7f5f0);
pub(super) const WALL: Colour = rgb(0x39414d);
pub(super) const RULE: Colour = rgb(0xe2dfd6);
pub(super) const INK: Colour = rgb(0x14181f);
pub(super) const TINT: Colour = rgb(0xb9ddf3);
pub(super) const ALERT: Colour = rgb(0xd55e00);
pub(super) const PORTAL: Colour = rgb(0x6a3d9a);
/// On a page to print: the lines between cells, and a solution, which stays lighter than its clues.
pub(super) const GRID_LINE: Colour = rgb(0x8a8f98);
pub(super) const PENCIL: Colour = rgb(0x56a0d8);
/// The dearest floor. Shades differ in lightness, and are all far lighter than a wall.
const DEAR: Colour = rgb(0xb08d4f);
const DEAR_TINT: Colour = rgb(0x5f93b8);

pub(super) const LEGS: [Colour; 4] = [rgb(0x0072b2), ALERT, rgb(0x009e73), rgb(0xcc79a7)];
const KEYS: [Colour; 6] = [
    rgb(0xe69f00),
    rgb(0x56b4e9),
    rgb(0xf0e442),
    rgb(0xcc79a7),
    rgb(0x009e73),
    ALERT,
];

pub(super) fn of_leg(number: usize) -> Colour {
    LEGS[number % LEGS.len()]
}

/// The colour of alarm is kept for the losing move.
pub(super) fn of_leg_before_loss(number: usize) -> Colour {
    let calm = LEGS.into_iter().filter(|&colour| colour != ALERT);
    calm.cycle().nth(number % (LEGS.len() - 1)).unwrap_or(INK)
}

pub(super) fn of_ring(role: RingRole) -> Colour {
    match role {
        RingRole::Cause => ALERT,
        RingRole::Loss => KEYS[1],
    }
}

#[inline]
pub(super) fn of_floor(shade: u8, is_tinted: bool) -> Colour {
    /// The first shade is this many shades from the plain floor, so that it can be seen.
    const LEAD: u8 = 2;
    let (cheap, dear) = if is_tinted {
        (TINT, DEAR_TINT)
    } else {
        (FLOOR, DEAR)
    };
    if shade == 0 {
        return cheap;
    }
    let share = f64::from(shade + LEAD) / f64::from(DARKEST + LEAD);
    cheap.mixed(dear, share)
}

pub(super) fn of_mark(mark: Mark) -> Colour {
    match mark {
        Mark::Key(letter) | Mark::Door(letter) => KEYS[letter.index() % KEYS.len()],
        Mark::ExitKey => KEYS[0],
        Mark::Exit | Mark::Stop | Mark::Arrow(_) | Mark::Portal(_) => PAPER,
    }
}

impl Colour {
    /// With `share` of `other` in it, from 0 to 1.
    #[inline]
    pub(super) fn mixed(self, other: Self, share: f64) -> Self {
        Self([0, 1, 2].map(|part| {
            let own = f64::from(self.0[part]);
            (own + (f64::from(other.0[part]) - own) * share + 0.5) as u8
        }))
    }

    /// The nearest of a terminal's 256 colours.
    pub(super) fn ansi(self) -> u8 {
        let most = self.0.into_iter().max().unwrap_or(0);
        let least = self.0.into_iter().min().unwrap_or(0);
        if most - least < 24 {
            return 232 + (self.0[1].saturating_sub(3) / 10).min(23);
        }
        self.0
            .into_iter()
            .fold(0, |code, value| code * 6 + value.saturating_sub(35) / 40)
            + 16
    }
}

impl fmt::Display for Colour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "#{:02x}{:02x}{:02x}", self.0[0], self.0[1], self.0[2])
    }
}
