//! The answer to one question.

use std::fmt;

use serde::Serialize;

use super::audit::AuditReport;
use super::finding::Finding;
use super::reason::{Advice, ReasonReport};
use crate::route::{Audit, Rules};
use crate::{Answer, GaveUp, Options, Walk};

/// What a picture shows, and the rules under which it was found.
#[derive(Clone, Debug)]
pub(super) enum Drawn {
    Path(Answer, Rules),
    Walk(Answer<Walk>, Rules),
    Audit(Audit, Rules),
}

/// How a question ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    /// What was asked for was found.
    Found,
    /// There is provably none.
    None,
    /// The search stopped before it could tell.
    Unknown,
}

/// The answer to one question: JSON through serde, and words through `Display`. A precision, as in
/// `{:.240}`, is the most moves to spell out.
#[derive(Clone, Debug, Serialize)]
pub struct Report {
    #[serde(skip_serializing_if = "Option::is_none")]
    case: Option<u64>,
    pub(super) status: Status,
    #[serde(flatten)]
    pub(super) audit: Option<AuditReport>,
    /// The result, or the best so far.
    #[serde(flatten)]
    pub(super) finding: Option<Finding>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) reason: Option<ReasonReport>,
    #[serde(skip)]
    gave_up: Option<GaveUp>,
    /// What a picture shows, if the question has one.
    #[serde(skip)]
    pub(super) drawn: Option<Drawn>,
}

impl Report {
    pub(super) fn new<T>(
        answer: &Answer<T>,
        options: &Options,
        finding: impl FnOnce(&T) -> Finding,
    ) -> Self {
        let (status, reason, gave_up) = match answer {
            Answer::Found(_) => (Status::Found, None, None),
            Answer::Impossible(reason) => (Status::None, Some(reason.into()), None),
            Answer::Unknown { cause, .. } => {
                let reason = ReasonReport::gave_up(*cause, options, |_| None);
                (Status::Unknown, Some(reason), Some(*cause))
            }
        };
        Self {
            case: None,
            status,
            audit: None,
            finding: answer.best().map(finding),
            reason,
            gave_up,
            drawn: None,
        }
    }

    /// The answer to case `number` of a contest file.
    pub fn of_case(number: u64, answer: &Answer, options: &Options) -> Self {
        Self::new(answer, options, Finding::path).in_case(Some(number))
    }

    /// The answer to a question whose maze was not read within `options`.
    pub fn unread(cause: GaveUp, options: &Options) -> Self {
        Self::new(&Answer::gave_up(cause), options, Finding::path)
    }

    /// As [`Self::unread`], with the fields that every answer about lengths has.
    pub fn unread_lengths(cause: GaveUp, options: &Options) -> Self {
        Self {
            finding: Some(Finding::NO_LENGTHS),
            ..Self::unread(cause, options)
        }
    }

    /// The same, as the answer to this `case` of several.
    #[must_use]
    pub fn in_case(self, case: Option<u64>) -> Self {
        Self { case, ..self }
    }

    /// Adds to the reason why there is no route that a looser rule for corners gives one.
    pub(super) fn note_squeeze(&mut self) {
        if let Some(reason) = &mut self.reason {
            reason.message += "; with corners set to squeeze, there is a route";
        }
    }

    /// Adds the front's way past the limit, if one of `options` was reached.
    #[must_use]
    pub fn advised(mut self, options: &Options, advice: Advice) -> Self {
        if let Some(cause) = self.gave_up {
            self.reason = Some(ReasonReport::gave_up(cause, options, advice));
        }
        self
    }

    /// How the question ended.
    pub fn status(&self) -> Status {
        self.status
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(case) = self.case {
            write!(f, "case {case}: ")?;
        }
        let reason = self.reason.as_ref().map_or("", |reason| &reason.message);
        if let Some(audit) = &self.audit {
            return audit.write(f, self, reason);
        }
        match (self.status, &self.finding) {
            (Status::Found, Some(finding)) => finding.fmt(f),
            (Status::None, _) => write!(f, "none: {reason}"),
            (_, Some(best)) if !best.is_empty() => {
                write!(f, "unknown: {reason}\nso far: ")?;
                best.fmt(f)
            }
            _ => write!(f, "unknown: {reason}"),
        }
    }
}
