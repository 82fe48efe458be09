//! The keys in hand for queries between two cells, on which no key is picked up.

use std::borrow::Cow;
use std::str::FromStr;

use crate::{Cell, Grid, Letter, Mark, MazeError};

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

    /// Whether the key of `letter` is among them.
    pub fn has(self, letter: Letter) -> bool {
        self.0 >> letter.index() & 1 == 1
    }
}

impl FromIterator<Letter> for Holding {
    fn from_iter<Letters: IntoIterator<Item = Letter>>(letters: Letters) -> Self {
        let bits = letters.into_iter().map(|letter| 1 << letter.index());
        Self(bits.fold(0, |held, bit| held | bit))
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

/// `grid` with a wall for each door among `marks` that stays shut. If there are doors, the caller
/// must have said what is held.
pub(crate) fn with_doors_shut<'a>(
    mut grid: Cow<'a, Grid>,
    marks: impl Iterator<Item = (Cell, Mark)>,
    holding: Option<Holding>,
) -> Result<Cow<'a, Grid>, MazeError> {
    for (cell, mark) in marks {
        if let Mark::Door(letter) = mark {
            let holding = holding.ok_or(MazeError::KeysUnstated { door: cell })?;
            if !holding.has(letter) {
                grid.to_mut().set_floor(cell, false);
            }
        }
    }
    Ok(grid)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Maze;
    use crate::route::{Navigator, Rules};

    #[test]
    fn a_door_opens_only_to_a_key_that_is_held() {
        // The key on the way is not picked up.
        let maze: Maze = "@aA.B.^".parse().unwrap();
        for rules in [Rules::default(), Rules::default().diagonal(true)] {
            let costs = |holding| {
                let grid = maze.grid().clone();
                let mut navigator = Navigator::holding(grid, None, maze.marks(), rules, holding)?;
                Ok([3, 6].map(|column| navigator.cost(maze.start(), Cell::new(0, column))))
            };
            let door = Cell::new(0, 2);
            assert_eq!(costs(None), Err(MazeError::KeysUnstated { door }));
            for (keys, expected) in [
                ("none", [None, None]),
                ("b", [None, None]),
                ("a", [Some(3.0), None]),
                ("B, a", [Some(3.0), Some(6.0)]),
                ("all", [Some(3.0), Some(6.0)]),
            ] {
                assert_eq!(costs(keys.parse().ok()), Ok(expected), "{keys}");
            }
        }
        assert_eq!("a1".parse::<Holding>(), Err(BadHolding));
    }

    #[test]
    fn a_portal_behind_a_shut_door_leads_nowhere() {
        let grid = Grid::from_fn(1, 4, |cell| cell.column != 1).unwrap();
        let [near, far, end] = [0, 2, 3].map(|column| Cell::new(0, column));
        let door = Mark::Door(Letter::nth(0));
        let marks = [(near, Mark::Portal(1)), (far, Mark::Portal(1)), (far, door)];
        for (holding, expected) in [(Holding::ALL, Some(2.0)), (Holding::NONE, None)] {
            let navigator =
                Navigator::holding(grid.clone(), None, marks, Rules::default(), Some(holding));
            assert_eq!(navigator.unwrap().cost(near, end), expected);
        }
    }
}
