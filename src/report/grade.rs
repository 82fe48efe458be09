//! What a grade adds to a report.

use serde::Serialize;

use super::finding::Cost;
use super::reason::ReasonReport;
use crate::Answer;
use crate::grade::{Grade, Verdict};

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify), tsify(missing_as_null))]
pub(super) struct GradeReport {
    pub(super) verdict: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    step: Option<u64>,
    least: Option<Cost>,
    /// What is known of the best, in words.
    #[serde(skip)]
    pub(super) best: Option<String>,
}

impl GradeReport {
    pub(super) const UNDECIDED: Self = Self {
        verdict: "unknown",
        step: None,
        least: None,
        best: None,
    };
}

impl From<&Grade> for GradeReport {
    fn from(grade: &Grade) -> Self {
        Self {
            verdict: grade.verdict.kind(),
            step: match grade.verdict {
                Verdict::Illegal { step, .. } => Some(step),
                _ => None,
            },
            least: grade.least().map(Cost),
            best: match (&grade.verdict, &grade.best) {
                (Verdict::Optimal | Verdict::Unknown(_), _) => None,
                (_, Answer::Found(best)) => Some(Cost(best.cost()).to_string()),
                (_, Answer::Impossible(reason)) => Some(format!("none, since {reason}")),
                (_, Answer::Unknown { cause, .. }) => Some(cause.to_string()),
            },
        }
    }
}

/// The rule that the path breaks, or else what its verdict says.
pub(super) fn fault_of(grade: &Grade) -> ReasonReport {
    ReasonReport {
        kind: match &grade.verdict {
            Verdict::Illegal { violation, .. } | Verdict::Unfinished(violation) => violation.kind(),
            other => other.kind(),
        },
        message: grade.to_string(),
    }
}
