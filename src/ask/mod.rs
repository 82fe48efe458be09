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
mod case;
mod pictures;
mod puzzle;
mod reply;
mod subject;

pub use self::batch::{Batch, Detail};
pub use self::case::{CaseReply, validate};
pub use self::pictures::puzzle_picture;
pub use self::puzzle::PuzzleReply;
pub use self::reply::Reply;
pub use self::subject::{Subject, hints_for};
pub use crate::model::{Question, Sought};
