use serde_json::json;

use crate::run;

#[test]
fn the_keys_are_listed_in_the_order_taken() {
    let done = run(&["route", "-", "--json"], "bA.@a.B^");
    let keys =
        json!([{"key": "a", "cell": [1, 5], "step": 1}, {"key": "b", "cell": [1, 1], "step": 5}]);
    assert_eq!(
        (done.code, &done.json()[0]["steps"], &done.json()[0]["keys"]),
        (0, &json!(12), &keys)
    );
}

#[test]
fn no_way_out_is_exit_code_1_with_the_reason() {
    for (maze, reason) in [
        ("@.Aa^", "key a at 1,4 lies behind its own door A"),
        ("@.C.^", "door C has no key, and it bars the way at 1,3"),
        (
            "@..#^",
            "the exit is walled off; the nearest you get is 1,3",
        ),
        (
            "a#@A^",
            "key a at 1,1 is walled off; the nearest you get is 1,3",
        ),
        (
            "aB@Ab^",
            "key a at 1,1 lies behind door B, and key b at 1,5 lies behind door A",
        ),
    ] {
        let done = run(&["route", "-"], maze);
        assert_eq!((done.code, done.out), (1, format!("none: {reason}\n")));
    }
}

#[test]
fn at_a_limit_the_best_route_so_far_is_given() {
    let stops = (0..90).flat_map(|stop| {
        [
            "--via".to_owned(),
            format!("{},{}", 1 + stop * 37 % 60, 1 + stop * stop % 59),
        ]
    });
    let stops: Vec<String> = stops.collect();
    let mut arguments = vec![
        "route",
        "-",
        "--json",
        "--from",
        "1,1",
        "--any-order",
        "--memory-limit",
        "1M",
    ];
    arguments.extend(stops.iter().map(String::as_str));
    let done = run(&arguments, format!("{}\n", ".".repeat(60)).repeat(60));
    let answer = &done.json()[0];
    assert_eq!(
        (
            done.code,
            &answer["reason"]["kind"],
            answer["stops"].as_array().unwrap().len()
        ),
        (3, &json!("memory-limit"), 90)
    );
}

#[test]
fn queries_are_answered_in_order_up_to_a_fault() {
    let queries = "2 2 2 4\n1 1 2 2\n2 2 4 2\n2 2 2 2\n".repeat(300) + "2 2 99 1\n";
    let done = run(
        &[
            "route",
            "examples/dungeon.txt",
            "--queries",
            "-",
            "--holding=all",
            "--threads",
            "3",
        ],
        queries,
    );
    assert_eq!((done.code, done.out), (2, "2\n-1\n2\n0\n".repeat(300)));
    assert!(done.err.contains("<stdin>:1201:1"), "{}", done.err);
}

#[test]
fn a_large_batch_has_the_answers_of_small_ones() {
    const SIDE: usize = 41;
    let folder = tempfile::tempdir().unwrap();
    let map = folder.path().join("map.txt");
    let maze = run(
        &[
            "gen", "maze", "--kind", "random", "--size", "41x41", "--seed", "1",
        ],
        "",
    );
    std::fs::write(&map, maze.out).unwrap();
    let cell = |index: usize| format!("{} {}", index / SIDE % SIDE + 1, index % SIDE + 1);
    let queries: Vec<_> = (0..5000)
        .map(|index| format!("{} {}\n", cell(index * 7), cell(index * index)))
        .collect();
    for flags in [&["--threads", "3"][..], &["--json"]] {
        let batch = [&["route", map.to_str().unwrap(), "--queries", "-"], flags].concat();
        let in_parts = queries
            .chunks(900)
            .map(|part| run(&batch, part.concat()).out);
        let done = run(&batch, queries.concat() + "oops\n");
        assert!(done.code == 2 && done.out == in_parts.collect::<String>());
        assert_eq!(done.out.lines().count(), queries.len());
    }
}

#[test]
fn the_reading_can_be_shown() {
    let done = run(&["route", "-", "--describe"], "S#\n.E");
    assert_eq!(
        done.err,
        "<stdin>: letter grid, 2 rows by 2 columns\n  #: wall\n  .: floor\n  E: exit\n  S: start\n"
    );
}

#[test]
fn a_batch_keeps_the_limits_that_are_given() {
    let folder = tempfile::tempdir().unwrap();
    let map = folder.path().join("map.txt");
    std::fs::write(&map, format!("{}\n", ".".repeat(1000)).repeat(1000)).unwrap();
    let batch = ["route", map.to_str().unwrap(), "--queries", "-"];
    let queries = "1 1 1000 1000\n".repeat(3);
    for (limit, value, kind) in [
        ("--time-limit", "1e-9", "time-limit"),
        ("--memory-limit", "64K", "memory-limit"),
    ] {
        let done = run(&[&batch[..], &[limit, value]].concat(), &queries);
        assert_eq!((done.code, done.out), (3, "UNKNOWN\n".repeat(3)));
        let done = run(&[&batch[..], &[limit, value, "--json"]].concat(), &queries);
        assert_eq!(done.json()[2]["reason"]["kind"], kind);
    }
    let done = run(
        &[&batch[..], &["--memory-limit", "2M", "--time-limit", "600"]].concat(),
        &queries,
    );
    assert_eq!((done.code, done.out), (0, "1998\n".repeat(3)));
}

#[test]
fn an_origin_does_not_silently_override_the_problem() {
    let both = run(
        &["route", "-", "--origin", "1,1", "--problem", "key"],
        "S.E",
    );
    assert_eq!(both.code, 2);
    assert!(both.err.contains("takes no origin"), "{both:?}");
}
