//! What one cell of a file holds, before it has a meaning.

use std::cmp::Ordering;
use std::fmt;

use super::excerpt::clipped;
use super::numerals::Decimal;

/// A number that is compared by value. It is never NaN, and never minus zero.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Number(u64);

impl Number {
    pub(super) fn new(value: f64) -> Self {
        Self((value + 0.0).to_bits())
    }

    pub(super) fn value(self) -> f64 {
        f64::from_bits(self.0)
    }
}

/// Each symbol has one form, so `1`, `1.0` and `1e0` are all the character `1`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Symbol {
    Char(char),
    /// Any but the whole numbers from 0 to 9.
    Number(Number),
    Bool(bool),
    Word(Box<str>),
}

impl Symbol {
    /// An empty field, too.
    pub(super) const SPACE: Self = Self::Char(' ');

    /// A number that has two values, as `1,000` has, stays a word.
    pub(super) fn parse(word: &str) -> Self {
        Self::parse_with(word, Decimal::Unknown)
    }

    #[inline]
    pub(super) fn parse_with(word: &str, decimal: Decimal) -> Self {
        match *word.as_bytes() {
            [only] => Self::Char(only.into()),
            _ => Self::parse_slowly(word, decimal),
        }
    }

    fn parse_slowly(word: &str, decimal: Decimal) -> Self {
        let mut chars = word.chars();
        match (chars.next(), chars.next()) {
            (None, _) => Self::SPACE,
            (Some(only), None) => Self::Char(only),
            _ if word.eq_ignore_ascii_case("true") => Self::Bool(true),
            _ if word.eq_ignore_ascii_case("false") => Self::Bool(false),
            _ => match decimal.value_of(word) {
                Some(value) => Self::number(value),
                None => Self::Word(word.into()),
            },
        }
    }

    pub(super) fn number(value: f64) -> Self {
        if value.is_nan() {
            Self::Word("NaN".into())
        } else if value.fract() == 0.0 && (0.0..10.0).contains(&value) {
            Self::Char(char::from(b'0' + value as u8))
        } else {
            Self::Number(Number::new(value))
        }
    }

    pub(super) fn as_char(&self) -> Option<char> {
        match *self {
            Self::Char(symbol) => Some(symbol),
            _ => None,
        }
    }

    pub(super) fn as_number(&self) -> Option<f64> {
        match self {
            Self::Char(symbol) => symbol.to_digit(10).map(f64::from),
            Self::Number(number) => Some(number.value()),
            _ => None,
        }
    }

    /// The number, if it is one that things are counted by: 0, 1, 2 and so on.
    pub(super) fn as_count(&self) -> Option<u64> {
        let number = self.as_number()?;
        (number >= 0.0 && number.fract() == 0.0).then_some(number as u64)
    }

    pub(super) fn is_word(&self) -> bool {
        matches!(self, Self::Word(_))
    }

    /// Whether it has a byte that is no character in the file's encoding.
    pub(super) fn is_undecoded(&self) -> bool {
        match self {
            &Self::Char(character) => character == char::REPLACEMENT_CHARACTER,
            Self::Word(word) => word.contains(char::REPLACEMENT_CHARACTER),
            _ => false,
        }
    }

    /// The tile that this is, if it is the number of one with Tiled's flip bits set.
    pub(super) fn unflipped(&self) -> Option<Self> {
        const TILE_BITS: u32 = 0x0fff_ffff;
        const MOST_TILES: u32 = 1 << 20;
        let Self::Number(number) = self else {
            return None;
        };
        let bits = number.value() as i64;
        let is_whole = bits as f64 == number.value();
        let tile = bits as u32 & TILE_BITS;
        let is_flipped = (i32::MIN.into()..=u32::MAX.into()).contains(&bits) && bits as u32 != tile;
        (is_whole && is_flipped && tile < MOST_TILES).then(|| Self::number(tile.into()))
    }

    /// Characters by their code, then longer numbers by value, then the rest.
    pub(super) fn listing_order(&self, other: &Self) -> Ordering {
        match (self, other) {
            (Self::Char(one), Self::Char(other)) => one.cmp(other),
            (Self::Number(one), Self::Number(other)) => one.value().total_cmp(&other.value()),
            (Self::Bool(one), Self::Bool(other)) => one.cmp(other),
            (Self::Word(one), Self::Word(other)) => one.cmp(other),
            _ => self.rank().cmp(&other.rank()),
        }
    }

    fn rank(&self) -> u8 {
        match self {
            Self::Char(_) => 0,
            Self::Number(_) => 1,
            Self::Bool(_) => 2,
            Self::Word(_) => 3,
        }
    }

    /// As a legend names it.
    pub(super) fn name(&self) -> String {
        if *self == Self::SPACE {
            "space".into()
        } else {
            clipped(&self.to_string())
        }
    }
}

impl fmt::Display for Symbol {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Char(symbol) => symbol.fmt(f),
            // With one more digit, it cannot be taken for thousands.
            Self::Number(number) if Decimal::is_needed_for(&number.value().to_string()) => {
                write!(f, "{:.4}", number.value())
            }
            Self::Number(number) if number.value().abs() < 1e16 => number.value().fmt(f),
            Self::Number(number) => write!(f, "{:e}", number.value()),
            Self::Bool(value) => value.fmt(f),
            Self::Word(word) => word.fmt(f),
        }
    }
}
