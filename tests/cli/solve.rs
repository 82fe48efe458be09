use std::io::{BufRead, BufReader, Write};

use serde_json::json;

use crate::{run, start};

const YES: &str = "2 2 2\nS.\n.D\n";
const NO: &str = "2 2 3\nS.\n.D\n";

#[test]
fn answers_stay_in_order_over_threads() {
    let is_yes = |number: usize| number.count_ones().is_multiple_of(2);
    let input: String = (0..30_000)
        .map(|number| if is_yes(number) { YES } else { NO })
        .collect();
    let expected: String = (0..30_000)
        .map(|number| if is_yes(number) { "YES\n" } else { "NO\n" })
        .collect();
    let done = run(&["solve", "--threads", "4"], input);
    assert!(done.code == 0 && done.out == expected && done.err.is_empty());
}

#[test]
fn a_case_is_answered_while_the_input_is_open() {
    for (first, cases) in [
        ("", [(YES, "YES"), (NO, "NO")]),
        ("2\n", [("2 1 1 1 2 2 2\n0 0\n1 0\n", "2"); 2]),
    ] {
        let mut child = start(&["solve"]);
        let mut stdin = child.stdin.take().unwrap();
        let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
        write!(stdin, "{first}").unwrap();
        for (case, answer) in cases {
            write!(stdin, "{case}").unwrap();
            assert_eq!(lines.next().unwrap().unwrap(), answer);
        }
        if first.is_empty() {
            writeln!(stdin, "0 0 0").unwrap();
        }
        assert!(child.wait().unwrap().success());
    }
}

#[test]
fn earlier_answers_come_before_an_error() {
    let done = run(&["solve"], format!("{}2 3 3\nS.\n..D\n", YES.repeat(1000)));
    assert_eq!((done.code, done.out), (2, "YES\n".repeat(1000)));
    assert!(
        done.err.contains("case 1001 has a row of 2 cells") && done.err.contains("<stdin>:3002:1"),
        "{}",
        done.err
    );
}

#[test]
fn a_key_maze_with_no_way_out_names_the_leg() {
    let done = run(
        &["solve"],
        "2\n2 1 1 2 2 2 2\n0 1\n1 0\n3 1 1 1 2 3 3\n0 0 0\n1 1 1\n0 0 0\n",
    );
    assert_eq!((done.code, &*done.out), (0, "-1\n-1\n"));
    assert!(
        done.err
            .contains("case 1 has no way from the start to the key"),
        "{}",
        done.err
    );
    assert!(
        done.err
            .contains("case 2 has no way from the key to the exit"),
        "{}",
        done.err
    );
}

#[test]
fn json_gives_the_path_or_the_reason() {
    let cases = [
        "1 3 2 S.D",
        "1 3 2 SXD",
        "1 4 1 S..D",
        "1 3 3 S.D",
        "1 3 4 S.D",
    ];
    let answers = run(&["solve", "--json"], cases.join("\n")).json();
    assert_eq!(
        answers[0],
        json!({"case": 1, "status": "found", "steps": 2, "start": [1, 1], "end": [1, 3], "moves": "RR"})
    );
    let kinds: Vec<_> = answers[1..]
        .iter()
        .map(|answer| answer["reason"]["kind"].as_str().unwrap())
        .collect();
    assert_eq!(
        kinds,
        ["unreachable", "too-short", "parity", "too-few-cells"]
    );
}

#[test]
fn an_undecided_case_is_unknown_and_the_rest_are_answered() {
    let large = format!("300 300 80000\nS{}D\n", ".".repeat(300 * 300 - 2));
    for limit in [["--time-limit", "0.000001"], ["--memory-limit", "64K"]] {
        let done = run(&["solve", limit[0], limit[1]], format!("{YES}{large}{NO}"));
        assert_eq!((done.code, &*done.out), (3, "YES\nUNKNOWN\nNO\n"));
        assert!(done.err.contains(limit[0]), "{}", done.err);
    }
}

#[test]
fn the_problem_can_be_forced() {
    assert_eq!(run(&["solve", "--problem", "key"], YES).code, 2);
    assert_eq!(run(&["solve", "--problem", "exact"], YES).out, "YES\n");
}

#[test]
fn a_picture_is_sent_to_route() {
    let refused = run(&["solve", "examples/round.png"], "");
    assert_eq!(refused.code, 2);
    assert!(refused.err.contains("not a contest file"), "{refused:?}");
    assert!(refused.err.contains("mazewise route"), "{refused:?}");
}

#[test]
fn another_encoding_is_harmless_in_a_title_and_must_be_named_for_a_case() {
    let titled = run(&["solve"], b"\xd1\xf9\xc0\xfd\n1 5 4\nS...D\n");
    assert_eq!((titled.code, titled.out.as_str()), (0, "YES\n"));
    let dotted = b"1 2 1\nSD\n1 5 4\nS\x85D\n";
    let refused = run(&["solve"], dotted);
    assert_eq!((refused.code, refused.out.as_str()), (2, "YES\n"));
    assert!(refused.err.contains("--encoding"), "{refused:?}");
    let named = run(&["solve", "--encoding", "windows-1252"], dotted);
    assert_eq!(named.out, "YES\nYES\n");
}
