//! The judge's output for a contest file.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use mazewise::contest::Judgement;
use mazewise::read::contest::Reader;
use mazewise::report;
use serde::Serialize;

use crate::Request;
use crate::fault::{Fault, Outcome};
use crate::host::{self, Progress};
use crate::source::FileWithHints;

#[derive(Default, Serialize)]
pub(crate) struct Judged {
    output: String,
    warnings: Vec<Fault>,
    fault: Option<Fault>,
}

/// The lines that the page has not been sent yet. A search sends them too, so that none waits
/// behind a hard case.
#[derive(Clone, Default)]
struct Unsent(Arc<Mutex<String>>);

impl Unsent {
    fn lines(&self) -> MutexGuard<'_, String> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn send_if_due(&self) {
        let mut lines = self.lines();
        let progress: Progress = Progress {
            lines: Some(&lines),
            ..Progress::default()
        };
        if host::report(&progress) {
            lines.clear();
        }
    }
}

pub(crate) fn judge(request: &Request) -> Outcome<Judged> {
    let source = FileWithHints::given_in(request)?;
    let unsent = Unsent::default();
    let options = host::limits(request)?.on_progress({
        let unsent = unsent.clone();
        move |_| unsent.send_if_due()
    });
    let mut reader =
        Reader::with_encoding(&source.bytes[..], source.encoding).problem(source.problem);
    let mut judged = Judged::default();
    for (number, case) in (1..).zip(&mut reader) {
        match case.and_then(|case| Ok(Judgement::of(&case, &options)?)) {
            Ok(judgement) => {
                judgement.write_line(&mut judged.output);
                judgement.write_line(&mut unsent.lines());
                unsent.send_if_due();
                let warning = report::case_warning(number, &judgement, &options, host::advice);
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
