//! The answer to one question.

use std::fmt;

use serde::Serialize;

use super::audit::AuditReport;
use super::finding::Finding;
use super::grade::{self, GradeReport};
use super::reason::{Advice, ReasonReport};
use crate::grade::{Grade, Verdict};
use crate::model::{Audit, Rules, Safety, Sought};
use crate::{Answer, GaveUp, Maze, Options, exact};

/// How a question ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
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
#[cfg_attr(feature = "typescript", derive(tsify::Tsify), tsify(missing_as_null))]
pub struct Report {
    #[serde(skip_serializing_if = "Option::is_none")]
    case: Option<u64>,
    pub(super) status: Status,
    #[serde(flatten)]
    pub(super) audit: Option<AuditReport>,
    #[serde(flatten)]
    grade: Option<GradeReport>,
    /// The result, or the best so far.
    #[serde(flatten)]
    pub(super) finding: Option<Finding>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) reason: Option<ReasonReport>,
    #[serde(skip)]
    gave_up: Option<GaveUp>,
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
            grade: None,
            finding: answer.best().map(finding),
            reason,
            gave_up,
        }
    }

    /// The answer to a question about one path, such as a case of a contest file.
    pub fn of_path(answer: &Answer, options: &Options) -> Self {
        Self::new(answer, options, Finding::path)
    }

    pub(crate) fn of_route(maze: &Maze, rules: Rules, answer: &Answer, options: &Options) -> Self {
        Self::new(answer, options, |path| Finding::route(maze, rules, path))
    }

    pub(crate) fn of_longest(answer: &Answer<exact::Longest>, options: &Options) -> Self {
        Self::new(answer, options, Finding::longest)
    }

    pub(crate) fn of_lengths(answer: &Answer<exact::Lengths>, options: &Options) -> Self {
        let mut report = Self::new(answer, options, Finding::lengths);
        report.finding.get_or_insert(Finding::NO_LENGTHS);
        report
    }

    pub(crate) fn of_count(answer: &Answer<exact::Count>, options: &Options) -> Self {
        let mut report = Self::new(answer, options, Finding::count);
        if report.status == Status::None {
            report.finding = Some(Finding::no_paths());
        }
        report
    }

    pub(crate) fn of_count_by_length(
        answer: &Answer<Vec<(u64, exact::Count)>>,
        options: &Options,
    ) -> Self {
        let mut report = Self::new(answer, options, |counts| Finding::count_by_length(counts));
        if report.status == Status::None {
            report.finding = Some(Finding::count_by_length(&[]));
        }
        report
    }

    /// The answer to a question whose maze was not read within `options`. It has the fields that
    /// every answer of its `kind` has.
    pub fn unread(kind: Sought, cause: GaveUp, options: &Options) -> Self {
        match kind {
            Sought::Lengths => Self::of_lengths(&Answer::gave_up(cause), options),
            _ => Self {
                audit: (kind == Sought::Audit).then(|| AuditReport::undecided(cause)),
                ..Self::of_path(&Answer::gave_up(cause), options)
            },
        }
    }

    /// The same, as the answer to this `case` of several.
    #[must_use]
    pub fn in_case(self, case: Option<u64>) -> Self {
        Self { case, ..self }
    }

    /// Adds to the reason why there is no route that a looser rule for corners gives one.
    pub(crate) fn note_squeeze(&mut self) {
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

    /// The limit that was reached, if one was.
    pub fn gave_up(&self) -> Option<GaveUp> {
        self.gave_up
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
            return self.write_audit(f, audit, reason);
        }
        if let Some(grade) = &self.grade {
            return self.write_grade(f, grade, reason);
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
            Safety::Safe { .. } => report.status = Status::Found,
            Safety::Losable { way, .. } => report.finding = Some(finding(way)),
            _ => {}
        }
        report.audit = Some(audit.into());
        report
    }

    /// What a front shows beside the answer, a sentence each.
    pub fn warnings(&self) -> Vec<String> {
        let marks = self.audit.iter().flat_map(|audit| &audit.unreachable);
        marks.map(ToString::to_string).collect()
    }

    /// The words for an audit, whose reason is `reason`.
    fn write_audit(
        &self,
        f: &mut fmt::Formatter<'_>,
        audit: &AuditReport,
        reason: &str,
    ) -> fmt::Result {
        let is_safe = self.status == Status::Found;
        write!(f, "{}: ", audit.verdict)?;
        if is_safe {
            f.write_str("whatever the player does, the level can still be won\nbest route: ")?;
        }
        f.write_str(reason)?;
        let Some(finding) = &self.finding else {
            return Ok(());
        };
        if !is_safe {
            f.write_str("\na way to lose: ")?;
        }
        fmt::Display::fmt(finding, f)
    }
}

impl Report {
    pub(crate) fn of_grade(maze: &Maze, rules: Rules, grade: &Grade, options: &Options) -> Self {
        let mut report = match grade.verdict {
            Verdict::Unknown(cause) => Self::ungraded(cause, options),
            _ => Self::of_path(&Answer::Found(grade.played.clone()), options),
        };
        if !matches!(grade.verdict, Verdict::Optimal | Verdict::Unknown(_)) {
            report.status = Status::None;
            report.reason = Some(grade::fault_of(grade));
        }
        report.finding = Some(Finding::graded(maze, rules, &grade.played));
        report.grade = Some(grade.into());
        report
    }

    /// The grade of a path whose maze was not read within `options`.
    pub fn ungraded(cause: GaveUp, options: &Options) -> Self {
        Self {
            grade: Some(GradeReport::UNDECIDED),
            ..Self::of_path(&Answer::gave_up(cause), options)
        }
    }

    /// The words for a grade, whose reason is `reason`.
    fn write_grade(
        &self,
        f: &mut fmt::Formatter<'_>,
        grade: &GradeReport,
        reason: &str,
    ) -> fmt::Result {
        write!(f, "{}: ", grade.verdict)?;
        f.write_str(reason)?;
        if let Some(finding) = &self.finding {
            f.write_str(if reason.is_empty() { "" } else { "\nlegal: " })?;
            fmt::Display::fmt(finding, f)?;
        }
        let best = grade.best.as_ref();
        best.map_or(Ok(()), |best| write!(f, "\nleast cost: {best}"))
    }
}
