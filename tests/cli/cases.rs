//! Files of several mazes, and limits that stop the reading.

use serde_json::{Value, json};

use crate::run;

/// The second has no way out.
const CASES: &str = "3\n2 3\nS#E\n...\n1 4\nS.#E\n1 4\nS..E\n";

#[test]
fn every_command_answers_the_cases_in_turn() {
    for (command, field, first, last) in [
        (&["route"][..], "steps", json!(4), json!(3)),
        (&["audit"], "verdict", json!("safe"), json!("safe")),
        (&["exact", "--cover"], "moves", json!("DRRU"), json!("RRR")),
        (&["longest"], "steps", json!(4), json!(3)),
        (&["lengths"], "lengths", json!([4]), json!([3])),
        (&["count"], "count", json!("1"), json!("1")),
    ] {
        let done = run(&[command, &["-", "--json"]].concat(), CASES);
        let answers = done.json();
        let cases: Vec<&Value> = answers.iter().map(|answer| &answer["case"]).collect();
        assert_eq!((done.code, json!(cases)), (0, json!([1, 2, 3])), "{done:?}");
        assert_eq!([&answers[0][field], &answers[2][field]], [&first, &last]);
        assert_eq!(answers[1]["status"], "none");
    }
    assert!(run(&["count", "-"], CASES).out.ends_with("\ncase 3: 1\n"));
}

#[test]
fn a_case_that_is_picked_is_answered_as_a_maze_alone() {
    for flags in [&["--json"][..], &[]] {
        let picked = run(&[&["route", "-", "--case", "2"], flags].concat(), CASES);
        let alone = run(&[&["route", "-"], flags].concat(), "S.#E\n");
        assert_eq!((picked.code, picked.out), (1, alone.out));
    }
}

#[test]
fn the_answers_before_a_fault_are_printed() {
    for (second, words) in [("S.?E", "<stdin>:6:3"), ("S...", "case 2")] {
        let done = run(&["lengths", "-"], CASES.replace("S.#E", second));
        assert_eq!((done.code, done.out.as_str()), (2, "case 1: 4\n"));
        assert!(done.err.contains(words), "{}", done.err);
    }
}

#[test]
fn a_case_that_is_unknown_does_not_stop_the_rest() {
    let field = format!("S{}E", ".".repeat(40 * 40 - 2));
    let rows: Vec<&str> = (0..40).map(|row| &field[row * 40..][..40]).collect();
    let cases = format!("2\n40 40\n{}\n1 3\nS.E\n", rows.join("\n"));
    let done = run(&["count", "-", "--json", "--time-limit", "0.3"], cases);
    let answers = done.json();
    assert_eq!((done.code, &answers[0]["status"]), (3, &json!("unknown")));
    assert_eq!(answers[1]["count"], "1");
}

#[test]
fn a_limit_that_is_given_stops_the_reading() {
    // Reading to the end would meet the unknown symbol.
    let maze = format!("S{}?\n", ".".repeat(3_000_000));
    for (command, field) in [
        (&["route"][..], "status"),
        (&["audit"], "verdict"),
        (&["exact", "--steps", "1"], "status"),
        (&["lengths"], "undecided"),
        (&["puzzle", "fill"], "unique"),
    ] {
        for (limit, kind) in [
            ("--time-limit=1e-9", "time-limit"),
            ("--memory-limit=64K", "memory-limit"),
        ] {
            let done = run(&[command, &["-", "--json", limit]].concat(), &maze);
            assert_eq!(done.code, 3, "{command:?}: {}", done.err);
            let answer = &done.json()[0];
            assert_eq!(answer["reason"]["kind"], kind);
            assert!(answer["status"] == "unknown" && answer.get(field).is_some());
        }
    }
}
