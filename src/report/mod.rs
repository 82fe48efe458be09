//! Every answer as a serde type and as words, so that all fronts say the same.
//!
//! This module is [only for the fronts](crate#the-feature-fronts).

mod answer;
mod audit;
mod case;
mod distance;
mod field;
mod finding;
mod grade;
mod lesson;
mod made;
mod puzzle;
mod reading;
mod reason;
mod validation;

pub use self::answer::{Report, Status};
pub use self::case::case_warning;
pub use self::distance::{Barriers, Distance, Length};
pub use self::field::FieldReport;
pub use self::lesson::LessonReport;
pub use self::made::MadeMaze;
pub use self::puzzle::{HintReport, PuzzleReport, UnreadPuzzle};
pub use self::reading::describe;
pub use self::reason::{Advice, undecided};
pub use self::validation::Validation;
pub use crate::model::numbering::counting_from_zero;
use crate::read::excerpt::steers_a_terminal;
pub use crate::words::{cost as cost_in_words, counted};

/// `text` with its control characters escaped, so that it cannot steer a terminal.
pub fn inert(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for symbol in text.chars() {
        if steers_a_terminal(symbol) {
            shown.extend(symbol.escape_default());
        } else {
            shown.push(symbol);
        }
    }
    shown
}
