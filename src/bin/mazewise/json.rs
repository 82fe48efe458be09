//! The objects that `--json` prints.

use mazewise::{Answer, Cell, Path};
use serde_json::{Map, Value, json};

use crate::arguments::Limits;

pub(crate) type Object = Map<String, Value>;

pub(crate) fn object<const N: usize>(fields: [(&str, Value); N]) -> Object {
    fields.into_iter().map(|(name, value)| (name.to_owned(), value)).collect()
}

pub(crate) fn cell(cell: Cell) -> Value {
    json!([cell.row + 1, cell.column + 1])
}

pub(crate) fn path(path: &Path) -> Object {
    object([
        ("steps", path.steps().into()),
        ("start", cell(path.start())),
        ("end", cell(path.end())),
        ("moves", path.to_string().into()),
    ])
}

/// The status, the fields of the result or of the best so far, and the reason if there is one.
pub(crate) fn answer<T>(answer: &Answer<T>, limits: &Limits, fields: impl FnOnce(&T) -> Object) -> Object {
    let (status, reason) = match answer {
        Answer::Found(_) => ("found", None),
        Answer::Impossible(reason) => ("none", Some((reason.kind(), reason.to_string()))),
        Answer::Unknown { cause, .. } => ("unknown", Some((cause.kind(), limits.explain(*cause)))),
    };
    let mut all = object([("status", status.into())]);
    all.extend(answer.best().map(fields).unwrap_or_default());
    all.extend(reason.map(|(kind, message)| ("reason".to_owned(), json!({"kind": kind, "message": message}))));
    all
}
