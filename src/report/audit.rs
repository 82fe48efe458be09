//! What an audit adds to a report: the verdict, and the marks that are out of reach.

use std::fmt;

use serde::Serialize;

use super::finding::Position;
use crate::model::{Audit, Safety};
use crate::{Cell, GaveUp, Mark};

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub(super) struct AuditReport {
    pub(super) verdict: &'static str,
    pub(super) unreachable: Vec<OutOfReach>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify), tsify(missing_as_null))]
pub(super) struct OutOfReach {
    mark: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    letter: Option<char>,
    cell: Position,
}

impl From<&(Cell, Mark)> for OutOfReach {
    fn from(&(cell, mark): &(Cell, Mark)) -> Self {
        let (mark, letter) = match mark {
            Mark::Key(letter) => ("key", Some(letter.key())),
            Mark::Door(letter) => ("door", Some(letter.door())),
            Mark::ExitKey => ("key", Some('K')),
            _ => ("stop", None),
        };
        Self {
            mark,
            letter,
            cell: Position(cell),
        }
    }
}

impl fmt::Display for OutOfReach {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.letter {
            Some(letter) => write!(f, "{} {letter}", self.mark)?,
            None => write!(f, "the {}", self.mark)?,
        }
        let done = if self.mark == "door" {
            "opened"
        } else {
            "reached"
        };
        write!(f, " at {} can never be {done}", self.cell.0)
    }
}

impl From<&Audit> for AuditReport {
    fn from(audit: &Audit) -> Self {
        Self {
            verdict: audit.safety().kind(),
            unreachable: audit.unreachable().iter().map(Into::into).collect(),
        }
    }
}

impl AuditReport {
    pub(super) fn undecided(cause: GaveUp) -> Self {
        Self {
            verdict: Safety::Unknown { cause }.kind(),
            unreachable: Vec::new(),
        }
    }
}
