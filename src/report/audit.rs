//! What an audit adds to a report: the verdict, and the marks that are out of reach.

use std::fmt;

use serde::Serialize;

use super::answer::Report;
use super::finding::{Finding, Position};
use crate::model::{Audit, Rules, Safety};
use crate::{Answer, Cell, GaveUp, Mark, Maze, Options};

#[derive(Clone, Debug, Serialize)]
pub(super) struct AuditReport {
    verdict: &'static str,
    unreachable: Vec<OutOfReach>,
}

#[derive(Clone, Debug, Serialize)]
struct OutOfReach {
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

impl Report {
    pub(crate) fn of_audit(maze: &Maze, rules: Rules, audit: &Audit, options: &Options) -> Self {
        let finding = |path: &_| Finding::route(maze, rules, path);
        let answer = match audit.safety() {
            Safety::Safe { route: Ok(route) } => Answer::Found(route.clone()),
            Safety::Losable { reason, .. } | Safety::Unwinnable { reason } => {
                Answer::Impossible(reason.clone())
            }
            Safety::Safe { route: Err(cause) } | Safety::Unknown { cause } => {
                Answer::gave_up(*cause)
            }
        };
        let mut report = Self::new(&answer, options, finding);
        match audit.safety() {
            Safety::Safe { .. } => report.status = super::Status::Found,
            Safety::Losable { way, .. } => report.finding = Some(finding(way)),
            _ => {}
        }
        report.audit = Some(AuditReport {
            verdict: audit.safety().kind(),
            unreachable: audit.unreachable().iter().map(Into::into).collect(),
        });
        report
    }

    /// What a front shows beside the answer, a sentence each.
    pub fn warnings(&self) -> Vec<String> {
        let marks = self.audit.iter().flat_map(|audit| &audit.unreachable);
        marks.map(ToString::to_string).collect()
    }
}

impl AuditReport {
    pub(super) fn undecided(cause: GaveUp) -> Self {
        Self {
            verdict: Safety::Unknown { cause }.kind(),
            unreachable: Vec::new(),
        }
    }

    /// The words for `report`, whose reason is `reason`.
    pub(super) fn write(
        &self,
        f: &mut fmt::Formatter<'_>,
        report: &Report,
        reason: &str,
    ) -> fmt::Result {
        let is_safe = report.status() == super::Status::Found;
        write!(f, "{}: ", self.verdict)?;
        if is_safe {
            f.write_str("whatever the player does, the level can still be won\nbest route: ")?;
        }
        f.write_str(reason)?;
        let Some(finding) = &report.finding else {
            return Ok(());
        };
        if !is_safe {
            f.write_str("\na way to lose: ")?;
        }
        fmt::Display::fmt(finding, f)
    }
}
