//! What a refusal offers is followed as a user follows it: pasted after the command, in a shell.

use std::process::Command;

use serde_json::Value;

/// The `try:` lines of the command, each with the answer that it leads to.
fn followed(file: &str, arguments: &str) -> Vec<(String, Value)> {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("maze"), file).unwrap();
    std::fs::write(folder.path().join("queries"), "1 1 1 3\n").unwrap();
    let shell = |more: &str| {
        let script = format!("\"$0\" {arguments} --json {more}");
        Command::new("sh")
            .args(["-c", &script, env!("CARGO_BIN_EXE_mazewise")])
            .current_dir(folder.path())
            .output()
            .unwrap()
    };
    let refusal = shell("");
    let complaint = String::from_utf8(refusal.stderr).unwrap();
    assert_eq!(refusal.status.code(), Some(2), "{file}");
    let follow = |line: &str| {
        let done = shell(line);
        assert!(
            matches!(done.status.code(), Some(0 | 1)),
            "{line}: {done:?}"
        );
        (line.into(), serde_json::from_slice(&done.stdout).unwrap())
    };
    let lines = complaint.lines();
    let offers = lines.filter_map(|line| line.strip_prefix("  try: "));
    let answers: Vec<_> = offers.map(follow).collect();
    assert!((1..=3).contains(&answers.len()), "{file}\n{complaint}");
    answers
}

#[test]
fn every_offer_leads_to_an_answer_and_one_to_that_which_was_meant() {
    let over = "route maze --from 1,1 --to 1,3";
    let cases = "2\n2 3\nS#E\n...\n1 4\nS..E\n";
    let tables = r#"{"-it's $x": [[0,1,0],[0,0,0]], "a `b` #c": [[0,0,0],[0,0,0]]}"#;
    for (file, arguments, length) in [
        ("S.x.E\n.###.\n.....\n", "route maze", 8),
        ("S.*.E\n.###.\n.....\n", "route maze", 4),
        ("S.'.E\n.###.\n.....\n", "route maze", 8),
        ("S.?.E\n.!!!.\n.....\n", "route maze --legend '!=wall'", 8),
        ("S.x.E\n.###.\n.....\n", "longest maze", 8),
        ("191\n191\n111\n", over, 6),
        ("1 0 1\n1 0 1\n1 1 1\n", over, 6),
        ("0 -1 0\n0 -1 0\n0 0 0\n", over, 6),
        ("0 -1 0\n0 -1 0\n0 0 0\n", "route maze --queries queries", 6),
        ("floor,stone wall,floor\nfloor,floor,floor\n", over, 4),
        (tables, over, 4),
        (cases, "route maze --out maze.svg", 3),
    ] {
        let answers = followed(file, arguments);
        let is_meant =
            |(_, answer): &(_, Value)| *answer.get("cost").unwrap_or(&answer["steps"]) == length;
        assert!(answers.iter().any(is_meant), "{file}\n{answers:?}");
    }
}

#[test]
fn a_question_of_plain_steps_is_offered_no_costs() {
    for command in ["longest", "lengths", "count", "exact --steps 6", "paths"] {
        let arguments = format!("{command} maze --from 1,1 --to 1,3");
        for (line, _) in followed("191\n191\n111\n", &arguments) {
            assert!(!line.contains("--costs"), "{command}: {line}");
        }
    }
}

#[test]
fn a_reading_that_lacks_its_ends_is_only_help() {
    let done = crate::run(&["route", "-"], "191\n191\n111\n");
    assert!(!done.err.contains("try: "), "{}", done.err);
    let help = "help: --costs --from ROW,COLUMN --to ROW,COLUMN";
    assert!(done.err.contains(help), "{}", done.err);
}

#[test]
fn a_flag_that_is_added_overrides_its_namesake() {
    let flags = "--wall . --wall -o --origin 2,1 --origin 1,1 --size 9x9 --size 2x3 \
                 --case 2 --case 1 --arrows --arrows";
    let arguments: Vec<_> = ["route", "-"].into_iter().chain(flags.split(' ')).collect();
    let done = crate::run(&arguments, "S-E\n...\n");
    assert!(done.out.starts_with("4 steps"), "{done:?}");
}
