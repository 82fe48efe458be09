//! What goes beside the judge's line for a contest case.

use super::reason::{Advice, undecided};
use crate::contest::Judgement;
use crate::{Mark, Options, Reason};

/// Why the line for case `number` is not one that the contest expects, if it is not.
pub fn case_warning(
    number: u64,
    judgement: &Judgement,
    options: &Options,
    advice: Advice,
) -> Option<String> {
    match judgement {
        Judgement::Steps(_) | Judgement::Yes | Judgement::No => None,
        Judgement::NoWayOut(reason) => {
            let leg = match reason {
                Reason::Unreachable {
                    mark: Mark::Exit, ..
                } => "from the key to the exit",
                _ => "from the start to the key",
            };
            Some(format!("case {number} has no way {leg}: {reason}"))
        }
        Judgement::Unknown(cause) => Some(format!(
            "case {number} is {}",
            undecided(*cause, options, advice)
        )),
    }
}
