//! The rules by name, and what each finds, in words.

use std::fmt;

use crate::Cell;

/// Which rules a player needs.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize,
)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub enum Difficulty {
    /// Only rules that look at a cell or a number, and at its neighbours.
    Easy,
    /// Those, and supposing one thing at a time.
    Medium,
    /// More than that.
    Hard,
}

impl fmt::Display for Difficulty {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Easy => "easy",
            Self::Medium => "medium",
            Self::Hard => "hard",
        })
    }
}

/// What a step says.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Assertion {
    Number(u64, Cell),
    Join([Cell; 2]),
    /// The line's free end is there.
    End(Cell),
}

/// Why it is so.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum PencilRule {
    OneCellLeft,
    OneNumberLeft,
    /// The first cell has only as many ways as it needs.
    WaysLeft {
        needs: u64,
    },
    OneEnd,
    EarlyLoop,
    EarlyFinish,
    NumberOrder([u64; 2]),
    Supposition,
    Search,
}

/// One thing that holds in every solution. It is displayed with its reason.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ForcedStep {
    pub(super) claim: Assertion,
    pub(super) is_so: bool,
    pub(super) rule: PencilRule,
}

impl ForcedStep {
    /// The rule's name for programs, such as `one-cell-left`, which stays the same in later versions.
    pub fn rule(&self) -> &'static str {
        match self.rule {
            PencilRule::OneCellLeft => "one-cell-left",
            PencilRule::OneNumberLeft => "one-number-left",
            PencilRule::WaysLeft { .. } => "ways-left",
            PencilRule::OneEnd => "one-end",
            PencilRule::EarlyLoop => "early-loop",
            PencilRule::EarlyFinish => "early-finish",
            PencilRule::NumberOrder(_) => "number-order",
            PencilRule::Supposition => "supposition",
            PencilRule::Search => "search",
        }
    }

    /// The two cells that the line may join; or the one that it may end in, or that may have the
    /// [number](Self::number).
    pub fn cells(&self) -> &[Cell] {
        match &self.claim {
            Assertion::Join(cells) => cells,
            Assertion::Number(_, cell) | Assertion::End(cell) => std::slice::from_ref(cell),
        }
    }

    /// The number, in a Numbrix.
    pub fn number(&self) -> Option<u64> {
        match self.claim {
            Assertion::Number(number, _) => Some(number),
            _ => None,
        }
    }

    /// Whether that is so, and not ruled out.
    pub fn holds(&self) -> bool {
        self.is_so
    }
}

impl fmt::Display for ForcedStep {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.claim, self.is_so) {
            (Assertion::Number(number, cell), true) => write!(f, "{number} goes at {cell}"),
            (Assertion::Number(number, cell), false) => write!(f, "{number} does not go at {cell}"),
            (Assertion::Join([one, other]), true) => write!(f, "the line joins {one} and {other}"),
            (Assertion::Join([one, other]), false) => {
                write!(f, "the line does not join {one} and {other}")
            }
            (Assertion::End(cell), true) => write!(f, "the line ends at {cell}"),
            (Assertion::End(cell), false) => write!(f, "the line does not end at {cell}"),
        }?;
        let cell = self.cells()[0];
        match self.rule {
            PencilRule::OneCellLeft => f.write_str(": a number lies beside the one before and the one after, which leaves it only this cell"),
            PencilRule::OneNumberLeft => f.write_str(": every cell has a number, and no other can get here"),
            PencilRule::WaysLeft { .. } if matches!(self.claim, Assertion::End(_)) => f.write_str(": that is a dead end"),
            PencilRule::WaysLeft { needs: 1 } => write!(f, ": {cell} is an end of the line, and has only this way left"),
            PencilRule::WaysLeft { .. } => write!(f, ": it must enter and leave {cell}, which has only two ways left"),
            PencilRule::OneEnd => f.write_str(": it can end nowhere else"),
            PencilRule::EarlyLoop => f.write_str(": that would close a loop too soon"),
            PencilRule::EarlyFinish => f.write_str(": that would finish it with cells left over"),
            PencilRule::NumberOrder([one, other]) => write!(f, ": it would go from {one} to {other} with no number between"),
            PencilRule::Supposition => f.write_str(": suppose otherwise, and the easy rules lead to a contradiction"),
            PencilRule::Search => f.write_str(": no one supposition shows it, but a search of all the choices does"),
        }
    }
}
