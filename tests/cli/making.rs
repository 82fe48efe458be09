//! `gen maze`, difficulties and hints, `paths`, and `count --by-length`.

use std::collections::BTreeSet;

use serde_json::json;

use crate::{Run, run};

const ROOM: &str = "S..\n...\n..E\n";

fn words(command: &str, input: &str) -> Run {
    run(&command.split(' ').collect::<Vec<_>>(), input)
}

#[test]
fn a_batch_is_a_file_of_cases_or_json_lines_with_their_ways_out() {
    for thin in ["", " --thin"] {
        let flags =
            format!("gen maze --kind uniform --size 9 --ends random --count 20 --seed 1{thin}");
        let made = words(&format!("{flags} --json"), "").json();
        assert_eq!(
            made.iter()
                .map(|maze| maze["rows"].to_string())
                .collect::<BTreeSet<_>>()
                .len(),
            20
        );
        let solved = words("route - --json", &words(&flags, "").out);
        assert_eq!(solved.json().len(), 20, "{solved:?}");
        assert!(
            made.iter()
                .zip(solved.json())
                .all(|(maze, answer)| maze["moves"] == answer["moves"])
        );
    }
}

#[test]
fn a_tiny_page_whose_lines_hold_no_wall_is_not_misread() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("page.png");
    let path = path.to_str().unwrap();
    for (size, seed) in [("4x2", 72), ("2x2", 245), ("2x2", 1), ("3x2", 5)] {
        let flags =
            format!("gen maze --kind loops --size {size} --thin --ends farthest --seed {seed}");
        let text = words("route - --json", &words(&flags, "").out);
        let make: Vec<&str> = flags.split(' ').chain(["--out", path]).collect();
        assert_eq!(run(&make, "").code, 0);
        let picture = run(&["route", path, "--rooms", "--json"], "");
        assert!(
            picture.code == 2 || picture.json()[0]["steps"] == text.json()[0]["steps"],
            "{flags}: {picture:?}"
        );
    }
}

#[test]
fn a_batch_that_runs_out_keeps_its_mazes_and_says_so() {
    let done = words("gen maze --kind uniform --size 3 --count 9 --json", "");
    assert_eq!((done.code, done.json().len()), (2, 4));
    assert!(done.err.contains("only 4 different"), "{done:?}");
}

#[test]
fn an_ending_that_is_not_known_is_an_error_and_writes_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("out.pdf");
    for command in [
        "gen maze",
        "gen maze --thin",
        "gen maze --json",
        "gen puzzle zip",
        "route -",
        "field -",
        "explain -",
    ] {
        let arguments: Vec<&str> = command
            .split(' ')
            .chain(["--out", path.to_str().unwrap()])
            .collect();
        let done = run(&arguments, ROOM);
        assert!(
            done.code == 2 && done.err.contains("must end in") && !path.exists(),
            "{command}: {done:?}"
        );
    }
}

#[test]
fn a_hint_gives_one_step_and_not_the_solution() {
    let puzzle = words("gen puzzle zip --size 5 --difficulty easy --seed 1", "").out;
    assert_eq!(
        words("puzzle zip - --json", &puzzle).json()[0]["difficulty"],
        "easy"
    );
    for (flag, count) in [("--hint", 1), ("--hint=3", 3)] {
        let answer = &words(&format!("puzzle zip - --json {flag}"), &puzzle).json()[0];
        assert!(
            answer["hints"].as_array().unwrap().len() == count && answer["moves"].is_null(),
            "{answer}"
        );
    }
    assert_eq!(words("puzzle numbrix - --hint", "1 3 .\n").code, 1);
}

#[test]
fn paths_takes_the_flags_of_count() {
    for flags in [
        "",
        " --steps 6",
        " --cover",
        " --loop",
        " --free-end --at-most 5",
        " --via 1,3",
    ] {
        let count = &words(&format!("count - --json{flags}"), ROOM).json()[0]["count"];
        let listed = words(&format!("paths -{flags}"), ROOM).out;
        assert_eq!(
            *count,
            listed.lines().collect::<BTreeSet<_>>().len().to_string(),
            "{flags}"
        );
    }
    let none = words("paths - --steps 5", ROOM);
    assert!(
        (none.code, &*none.out) == (1, "") && none.err.contains("even"),
        "{none:?}"
    );
    assert_eq!(words("paths - --sample 30", ROOM).out.lines().count(), 30);
    let by_length = &words("count - --by-length --json", ROOM).json()[0]["by_length"];
    assert_eq!(*by_length, json!({"4": "6", "6": "4", "8": "2"}));
}
