//! What goes beside the judge's output for a contest case.

use super::reason::{Advice, undecided};
use crate::Options;
use crate::contest::{Judgement, missing_way};
use crate::read::contest::Statement;

/// Why the output for case `number` is not one that the problem expects, if it is not.
#[inline]
pub fn case_warning(
    statement: &Statement,
    number: u64,
    judgement: &Judgement,
    options: &Options,
    advice: Advice,
) -> Option<String> {
    match judgement {
        Judgement::NoWay(reason) if statement.bounds.always_found => {
            let why = reason
                .as_ref()
                .map_or(String::new(), |reason| format!(": {reason}"));
            Some(format!(
                "case {number} has {}{why}",
                missing_way(statement, reason.as_ref())
            ))
        }
        Judgement::Found(_) | Judgement::NoWay(_) => None,
        Judgement::Unknown(cause) => Some(format!(
            "case {number} is {}",
            undecided(*cause, options, advice)
        )),
    }
}
