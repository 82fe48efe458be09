//! What programs rely on stays as it was released: flags, JSON fields, exit codes and stored files.
//!
//! Each line of `tests/released/runs.jsonl` is a run of a released version, and `stored/` holds files
//! that one wrote. Lines are added at a release, and changed only to correct a wrong result. What a
//! seed gives is promised only within a version, and so is left out.

use serde_json::Value;

use crate::run;

/// Whether `actual` has all that `released` had. It may have more fields, and `*` stands for any
/// value that is meant for people or differs from run to run.
fn keeps(actual: &Value, released: &Value) -> bool {
    match (actual, released) {
        (_, Value::String(any)) if any == "*" => !actual.is_null(),
        (Value::Object(actual), Value::Object(released)) => released
            .iter()
            .all(|(name, value)| actual.get(name).is_some_and(|actual| keeps(actual, value))),
        (Value::Array(actual), Value::Array(released)) => {
            actual.len() == released.len()
                && actual
                    .iter()
                    .zip(released)
                    .all(|(actual, value)| keeps(actual, value))
        }
        _ => actual == released,
    }
}

#[test]
fn every_released_run_gives_the_same_output_and_exit_code() {
    for line in include_str!("../released/runs.jsonl").lines() {
        let released: Value = serde_json::from_str(line).unwrap();
        let command = released["command"].as_str().unwrap();
        let arguments: Vec<&str> = command
            .split(' ')
            .map(|word| {
                if word == "MAZEWISE" {
                    env!("CARGO_BIN_EXE_mazewise")
                } else {
                    word
                }
            })
            .collect();
        let done = run(&arguments, released["input"].as_str().unwrap_or_default());
        assert_eq!(done.code, released["code"], "{command}: {done:?}");
        match released["text"].as_str() {
            Some(text) => assert_eq!(done.out, text, "{command}"),
            None => assert!(
                keeps(&done.json().into(), &released["json"]),
                "{command}: {done:?}"
            ),
        }
    }
}
