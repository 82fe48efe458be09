//! Why there is no result: a proof, or a limit.

use serde::Serialize;

use crate::{GaveUp, Options, Reason};

const MEBIBYTE: f64 = (1 << 20) as f64;

/// A front's own way past a limit, such as "raise the time limit in the menu".
pub type Advice = fn(GaveUp) -> Option<&'static str>;

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(tsify::Tsify))]
pub(super) struct ReasonReport {
    pub(super) kind: &'static str,
    pub(super) message: String,
}

impl From<&Reason> for ReasonReport {
    fn from(reason: &Reason) -> Self {
        Self {
            kind: reason.kind(),
            message: reason.to_string(),
        }
    }
}

impl ReasonReport {
    pub(super) fn gave_up(cause: GaveUp, options: &Options, advice: Advice) -> Self {
        Self {
            kind: cause.kind(),
            message: undecided(cause, options, advice),
        }
    }
}

/// Why a search within `options` stopped, and what to do about it.
pub fn undecided(cause: GaveUp, options: &Options, advice: Advice) -> String {
    let what = match cause {
        GaveUp::TimeLimit => format!("undecided after {} s", options.time_limit.as_secs_f64()),
        GaveUp::MemoryLimit => format!(
            "undecided within {} MiB",
            options.memory_limit as f64 / MEBIBYTE
        ),
        other => other.to_string(),
    };
    match advice(cause) {
        Some(advice) => format!("{what}; {advice}"),
        None => what,
    }
}
