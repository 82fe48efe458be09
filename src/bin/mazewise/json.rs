//! The objects that `--json` prints.

use mazewise::{Answer, Cell, Grid, Path};
use serde_json::{Map, Value, json};

use crate::arguments::Limits;

pub(crate) type Object = Map<String, Value>;

pub(crate) fn object<const N: usize>(fields: [(&str, Value); N]) -> Object {
    fields
        .into_iter()
        .map(|(name, value)| (name.to_owned(), value))
        .collect()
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

/// The answer to one of many queries.
pub(crate) fn distance(grid: &Grid, from: Cell, to: Cell, steps: Option<u64>) -> Object {
    let ends = [("start", cell(from)), ("end", cell(to))];
    let [status, detail] = match (
        steps,
        [from, to].into_iter().find(|&end| !grid.is_floor(end)),
    ) {
        (Some(steps), _) => [("status", "found".into()), ("steps", steps.into())],
        (_, Some(end)) => [
            ("status", "none".into()),
            ("reason", reason("in-wall", format!("{end} is in a wall"))),
        ],
        _ => [
            ("status", "none".into()),
            (
                "reason",
                reason("unreachable", format!("{to} is walled off from {from}")),
            ),
        ],
    };
    object([status, detail])
        .into_iter()
        .chain(object(ends))
        .collect()
}

fn reason(kind: &str, message: String) -> Value {
    json!({"kind": kind, "message": message})
}

/// The status, the fields of the result or of the best so far, and the reason if there is one.
pub(crate) fn answer<T>(
    answer: &Answer<T>,
    limits: &Limits,
    fields: impl FnOnce(Option<&T>) -> Object,
) -> Object {
    let (status, why) = match answer {
        Answer::Found(_) => ("found", None),
        Answer::Impossible(reason) => ("none", Some((reason.kind(), reason.to_string()))),
        Answer::Unknown { cause, .. } => ("unknown", Some((cause.kind(), limits.explain(*cause)))),
    };
    let mut all = object([("status", status.into())]);
    all.extend(fields(answer.best()));
    all.extend(why.map(|(kind, message)| ("reason".to_owned(), reason(kind, message))));
    all
}
