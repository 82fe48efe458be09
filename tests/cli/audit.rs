//! `mazewise audit`.

use serde_json::json;

use crate::run;

#[test]
fn each_verdict_has_its_status_exit_code_and_path() {
    for (level, verdict, status, code, moves) in [
        ("@aA^", "safe", "found", 0, json!("RRR")),
        (".A@aA^", "losable", "none", 1, json!("RLL")),
        ("@aAA^", "unwinnable", "none", 1, json!(null)),
    ] {
        let done = run(&["audit", "-", "--spend-keys", "--json"], level);
        let answer = &done.json()[0];
        assert_eq!(answer["verdict"], verdict);
        assert_eq!(answer["status"], status);
        assert_eq!(answer["moves"], moves);
        assert_eq!(done.code, code);
        let words = run(&["audit", "-", "--spend-keys"], level).out;
        assert!(words.starts_with(&format!("{verdict}: ")), "{words}");
    }
}

#[test]
fn an_arrow_is_blamed_with_what_it_cuts_off() {
    for (level, ending) in [
        (".<.S.E", "1,2 leads into a part with no way back\n"),
        ("aS.>.AE", "no way back to key a at 1,1\n"),
        ("KS.>.E", "no way back to the key at 1,1\n"),
    ] {
        let done = run(&["audit", "-", "--arrows"], level);
        assert!(done.out.contains(ending), "{done:?}");
    }
}

#[test]
fn a_trap_behind_the_exit_counts_only_while_the_task_is_undone() {
    for (level, code) in [("S.E>.", 0), ("SKE>.", 0), ("KSE>.", 1)] {
        assert_eq!(
            run(&["audit", "-", "--arrows"], level).code,
            code,
            "{level}"
        );
    }
}

#[test]
fn marks_out_of_reach_are_warned_of_and_fail_nothing() {
    let done = run(&["audit", "-", "--json"], "bB@.^a");
    assert_eq!(done.code, 0);
    assert_eq!(
        done.json()[0]["unreachable"],
        json!([
            {"mark": "key", "letter": "b", "cell": [1, 1]},
            {"mark": "door", "letter": "B", "cell": [1, 2]},
            {"mark": "key", "letter": "a", "cell": [1, 6]},
        ])
    );
    assert!(
        done.err.contains("door B at 1,2 can never be opened"),
        "{done:?}"
    );
}

#[test]
fn a_limit_leaves_the_verdict_unknown() {
    let level = format!(
        "#{}###\n#{}###\n@a{}.AA^\n",
        "#a".repeat(40),
        "#A".repeat(40),
        "..".repeat(39)
    );
    let done = run(
        &[
            "audit",
            "-",
            "--spend-keys",
            "--json",
            "--time-limit",
            "0.01",
        ],
        level,
    );
    assert_eq!(done.code, 3, "{done:?}");
    assert_eq!(done.json()[0]["verdict"], "unknown");
    assert_eq!(done.json()[0]["reason"]["kind"], "time-limit");
}
