//! The colours. The hues are M. Okabe and K. Ito's, which colour-blind readers can tell apart; and
//! nothing is told by colour alone.

use std::fmt;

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

pub(super) fn of_mark(mark: Mark) -> Colour {
    match mark {
        Mark::Key(letter) | Mark::Door(letter) => KEYS[letter.index() % KEYS.len()],
        Mark::ExitKey => KEYS[0],
        Mark::Exit | Mark::Stop | Mark::Arrow(_) | Mark::Portal(_) => PAPER,
    }
}

impl Colour {
    /// The nearest of a terminal's 256 colours.
    pub(super) fn ansi(self) -> u8 {
        let (most, least) = (
            self.0.into_iter().max().unwrap_or(0),
            self.0.into_iter().min().unwrap_or(0),
        );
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
