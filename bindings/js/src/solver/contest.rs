//! The judge's output for a contest file.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use mazewise::contest::Judgement;
use mazewise::read::contest::{Reader, Statement};
use mazewise::report;
use serde::Serialize;
use tsify::Tsify;

use super::fault::{Fault, Outcome};
use super::host::{self, Progress};
use super::source::FileWithHints;
use crate::given::Request;

#[derive(Default, Serialize, Tsify)]
#[tsify(missing_as_null)]
pub(super) struct Judged {
    /// The judge's output: a text for each case before any fault.
    answers: Vec<String>,
    warnings: Vec<Fault>,
    /// What ended the reading early.
    fault: Option<Fault>,
}

/// The answers that the listener has not been sent yet. A search sends them too, so that none waits
/// behind a hard case.
#[derive(Clone, Default)]
struct Unsent(Arc<Mutex<Vec<String>>>);

impl Unsent {
    fn answers(&self) -> MutexGuard<'_, Vec<String>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn send_if_due(&self) {
        host::report(|| Progress {
            answers: Some(std::mem::take(&mut self.answers())),
            ..Progress::default()
        });
    }
}

pub(super) fn judge(request: &Request) -> Outcome<Judged> {
    let source = FileWithHints::given_in(request)?;
    let unsent = Unsent::default();
    let options = host::limits(request)?.on_progress({
        let unsent = unsent.clone();
        move |_| unsent.send_if_due()
    });
    let mut reader = Reader::with_encoding(&source.bytes[..], source.encoding)
        .statement(source.problem.as_ref());
    let mut judged = Judged::default();
    for (number, case) in (1..).zip(&mut reader) {
        let judgement = case.and_then(|case| {
            let statement = Statement::of(&case, source.problem.as_ref());
            Ok((statement, Judgement::of(statement, &case, &options)?))
        });
        match judgement {
            Ok((statement, judgement)) => {
                let answer = judgement.text(statement, number);
                unsent.answers().push(answer.clone());
                judged.answers.push(answer);
                unsent.send_if_due();
                let warning =
                    report::case_warning(statement, number, &judgement, &options, host::advice);
                judged.warnings.extend(warning.map(Fault::new));
            }
            Err(fault) => {
                judged.fault = Some(fault.into());
                break;
            }
        }
    }
    let guesses = Fault::all(&reader.take_warnings());
    judged.warnings.splice(..0, guesses);
    judged.warnings.extend(reader.finish().map(Fault::from));
    Ok(judged)
}
