//! What a batch takes for granted: a scenario's own rule, and no key that it was not given.

use crate::{Run, run};

fn batch(maze: &str, queries: &str, flags: &[&str]) -> Run {
    let folder = tempfile::tempdir().unwrap();
    let map = folder.path().join("map.txt");
    std::fs::write(&map, maze).unwrap();
    let command = ["route", map.to_str().unwrap(), "--queries", "-"];
    run(&[&command, flags].concat(), queries)
}

#[test]
fn a_scenario_is_answered_by_its_own_rule() {
    let map = "type octile\nheight 2\nwidth 3\nmap\n...\n..@\n";
    let scenario = "version 1\n0 a 3 2 0 0 1 1 1.41421356\n0 a 3 2 2 0 1 1 2\n";
    for (flags, out) in [
        (&[][..], "1.41421356\n2\n"),
        (&["--diagonal"], "1.41421356\n2\n"),
        (&["--no-diagonal"], "2\n2\n"),
        (&["--corners", "touch", "--diagonal-cost", "1"], "1\n1\n"),
    ] {
        assert_eq!(batch(map, scenario, flags).out, out, "{flags:?}");
    }
    assert_eq!(batch(map, "1 1 2 2\n", &[]).out, "2\n");
    let idle = batch(map, "1 1 2 2\n", &["--corners", "touch"]);
    assert!(
        idle.code == 2 && idle.err.contains("--diagonal"),
        "{idle:?}"
    );
}

#[test]
fn doors_need_the_keys_to_be_said() {
    let (maze, queries) = ("@aA.B.^\n", "1 1 1 4\n1 1 1 7\n1 5 1 7\n");
    let unsaid = batch(maze, queries, &[]);
    assert_eq!((unsaid.code, unsaid.out.as_str()), (2, ""));
    assert!(unsaid.err.contains("--holding"), "{unsaid:?}");
    for (keys, out) in [
        ("none", "-1\n-1\n-1\n"),
        ("a", "3\n-1\n-1\n"),
        ("ab", "3\n6\n2\n"),
        ("all", "3\n6\n2\n"),
    ] {
        for rule in ["--no-diagonal", "--diagonal"] {
            assert_eq!(batch(maze, queries, &["--holding", keys, rule]).out, out);
        }
    }
    let answers = batch(maze, queries, &["--holding", "a", "--json"]).json();
    let why = |query: usize| answers[query]["reason"]["message"].as_str().unwrap();
    assert_eq!(why(1), "walls or shut doors bar every way from 1,1 to 1,7");
    assert_eq!(why(2), "1,5 is in a door whose key is not held");
}

#[test]
fn a_limit_stops_the_reading_of_queries() {
    let queries = "1 1 1 3\n".repeat(300_000);
    for limit in [["--time-limit", "1e-9"], ["--memory-limit", "64K"]] {
        let done = batch("S.E\n", &queries, &limit);
        assert_eq!((done.code, done.out.as_str()), (3, "UNKNOWN\n"));
        assert!(done.err.contains(limit[0]), "{done:?}");
    }
}

#[test]
fn a_batch_prints_its_paths_and_pays_for_turns() {
    let (maze, queries) = ("S..\n..#\n", "1 1 2 2\n1 1 2 3\n");
    let flags = ["--paths", "--turn-cost", "5", "--facing", "down"];
    assert_eq!(batch(maze, queries, &flags).out, "7 DR\n-1\n");
    let answers = batch(maze, queries, &[&flags[..], &["--json"]].concat()).json();
    assert_eq!(answers[0]["moves"], "DR");
}
