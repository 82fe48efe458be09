//! A question and a maze in, a report out: what every front calls.
//!
//! A front reads a [`Subject`], asks it a [`Question`], and shows the [`Reply`]:
//!
//! ```
//! use mazewise::ask::{Question, Subject};
//! use mazewise::read::{self, Hints};
//!
//! let question: Question = serde_json::from_str(r#"{"kind": "longest"}"#)?;
//! let subject = Subject::new(read::maze("S.E".as_bytes(), &Hints::default())?, "a corridor")?;
//! let reply = subject.ask(&question, &Default::default(), |_| None)?;
//! assert_eq!(reply.report.to_string(), "2 steps from 1,1 to 1,3\nmoves: RR\nno path is longer");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! This module is [only for the fronts](crate#the-feature-fronts).

mod batch;
mod pictures;
mod reply;
mod subject;

pub use self::batch::{Batch, Detail};
pub use self::pictures::{case_picture, puzzle_picture};
pub use self::reply::Reply;
pub use self::subject::{Subject, hints_for};
use crate::contest;
pub use crate::model::{Question, Sought};
use crate::read::contest::Problem;
use crate::report::Validation;

/// Checks `bytes`, the content of the test file called `file`. Without a `problem`, the content tells
/// which it is.
pub fn validate(file: &str, bytes: &[u8], problem: Option<Problem>) -> Validation {
    let problem = problem.unwrap_or_else(|| contest::likeliest_problem(bytes));
    Validation::new(file, problem, contest::breaches(bytes, problem))
}
