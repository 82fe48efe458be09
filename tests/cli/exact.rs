use serde_json::json;

use crate::run;

const RING: &str = ".SD\n.X.\n...";

#[test]
fn each_command_has_its_fields() {
    let ask = |arguments: &[&str], maze| {
        run(&[arguments, &["-", "--json"]].concat(), maze)
            .json()
            .remove(0)
    };
    assert_eq!(
        ask(&["lengths"], RING),
        json!({"status": "found", "lengths": [1, 7], "undecided": []})
    );
    assert_eq!(ask(&["longest"], RING)["upper_bound"], 7);
    assert_eq!(
        ask(&["count", "--at-most", "2"], RING),
        json!({"status": "found", "count": "2", "at_least": true})
    );
    assert_eq!(
        ask(&["count", "--cover", "--at-most", "2"], RING),
        json!({"status": "found", "count": "1", "at_least": false})
    );
    assert_eq!(ask(&["exact", "--cover"], RING)["moves"], "LDDRRUU");
    assert_eq!(
        (
            &ask(&["lengths"], "SXD")["lengths"],
            &ask(&["count"], "SXD")["count"]
        ),
        (&json!([]), &json!("0"))
    );
}

#[test]
fn a_contest_case_brings_its_own_steps() {
    assert_eq!(
        ["1", "2"].map(|case| run(&["exact", "examples/exact.txt", "--case", case], "").code),
        [0, 1]
    );
    assert!(run(&["exact", "-"], RING).err.contains("--steps"));
}

#[test]
fn doors_and_their_keys_are_refused() {
    for (command, maze) in [("longest", "@a^"), ("lengths", "@aA^"), ("count", "@.A^")] {
        let done = run(&[command, "-"], maze);
        assert!(
            done.code == 2 && done.err.contains("mazewise route"),
            "{done:?}"
        );
    }
}

#[test]
fn at_a_limit_the_best_path_and_a_bound_are_given() {
    let maze = run(
        &[
            "gen", "maze", "--kind", "random", "--size", "200", "--seed", "1",
        ],
        "",
    )
    .out;
    for limit in [["--time-limit", "0.05"], ["--memory-limit", "100K"]] {
        let done = run(&["longest", "-", "--json", limit[0], limit[1]], &maze);
        let answer = &done.json()[0];
        assert_eq!(
            (done.code, answer["reason"]["kind"].as_str()),
            (3, Some(&limit[0][2..]))
        );
        assert!(answer["steps"].as_u64().unwrap() < answer["upper_bound"].as_u64().unwrap());
    }
}
