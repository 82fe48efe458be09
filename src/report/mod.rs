//! Every answer as a serde type and as words, so that all fronts say the same.
//!
//! A front reads a [`Subject`], asks it a [`Request`], and shows the [`Report`]:
//!
//! ```
//! use mazewise::read::{self, Hints};
//! use mazewise::report::{Request, Subject};
//!
//! let subject = Subject::new(read::maze("S.E".as_bytes(), &Hints::default())?, "a corridor")?;
//! let report = subject.ask(Request::Longest(Default::default()), &Default::default())?;
//! assert_eq!(report.to_string(), "2 steps from 1,1 to 1,3\nmoves: RR\nno path is longer");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! This module is [only for the fronts](crate#the-feature-fronts).

mod answer;
mod audit;
mod case;
mod distance;
mod finding;
mod lesson;
mod maze_text;
mod puzzle;
mod reading;
mod reason;
mod subject;
mod validation;

pub use self::answer::{Report, Status};
pub use self::case::{case_picture, case_warning};
pub use self::distance::{Distance, Ground, Length, Surveyor};
pub use self::lesson::LessonReport;
pub use self::maze_text::{MazeText, TextHints, Unwritable};
pub use self::puzzle::{PuzzleReport, UnreadPuzzle};
pub use self::reading::describe;
pub use self::reason::{Advice, undecided};
pub use self::subject::{Request, Subject, hints_for_paths};
pub use self::validation::Validation;
pub use crate::grid::numbering::counting_from_zero;
use crate::read::diagnostic::steers_a_terminal;
pub use crate::words::counted;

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
