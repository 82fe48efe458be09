//! What goes beside the judge's line for a contest case.

use super::reason::{Advice, undecided};
use crate::contest::Judgement;
use crate::draw::Picture;
use crate::read::contest::{Case, Problem};
use crate::route::Rules;
use crate::{Answer, Mark, Options, Reason};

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

/// The case in its problem's own letters, with its path or the reason why there is none.
pub fn case_picture<'a>(case: &'a Case, answer: &Answer) -> Picture<'a> {
    let exit = match case.question.problem() {
        Problem::Key => 'E',
        Problem::Exact => 'D',
    };
    Picture::new(&case.maze)
        .ends('S', exit)
        .answer(answer, Rules::default())
}
