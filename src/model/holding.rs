//! The keys in hand for queries between two cells, on which no key is picked up.

use std::str::FromStr;

use super::Letter;

/// A set of keys. A door whose key is held is floor, and any other door is a wall.
///
/// It is parsed from letters, such as `ab` or `a,b`, or from `all` or `none`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Holding(u32);

/// Text that is no [`Holding`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the keys that are held are letters, such as `ab`, or `all` or `none`")]
#[non_exhaustive]
pub struct BadHolding;

impl Holding {
    /// Every door stands open.
    pub const ALL: Self = Self((1 << Letter::COUNT) - 1);
    /// Every door is shut.
    pub const NONE: Self = Self(0);

    pub(crate) fn and(self, letter: Letter) -> Self {
        Self(self.0 | 1 << letter.index())
    }

    /// Whether the key of `letter` is among them.
    pub fn has(self, letter: Letter) -> bool {
        self.0 >> letter.index() & 1 == 1
    }
}

impl FromIterator<Letter> for Holding {
    fn from_iter<Letters: IntoIterator<Item = Letter>>(letters: Letters) -> Self {
        letters.into_iter().fold(Self::NONE, Self::and)
    }
}

impl FromStr for Holding {
    type Err = BadHolding;

    fn from_str(text: &str) -> Result<Self, BadHolding> {
        match text.trim().to_ascii_lowercase().as_str() {
            "all" => Ok(Self::ALL),
            "none" => Ok(Self::NONE),
            letters => letters
                .chars()
                .filter(|symbol| !matches!(symbol, ',' | ' '))
                .map(|symbol| Letter::new(symbol).ok_or(BadHolding))
                .collect(),
        }
    }
}
