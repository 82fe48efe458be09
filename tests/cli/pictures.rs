use std::fs;

use crate::run;

#[test]
fn piped_output_has_a_picture_only_when_asked_and_no_colour() {
    assert!(!run(&["route", "-"], "S.E").out.contains('→'));
    assert!(
        run(&["route", "-", "--show"], "A.B")
            .out
            .ends_with("\nA → B\n")
    );
    assert_eq!(run(&["solve", "--show"], "1 3 2 S.D").out, "YES\nS → D\n\n");
}

#[test]
fn a_picture_is_never_written_over_the_input_or_in_part() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name).to_str().unwrap().to_owned();
    fs::write(path("maze.svg"), "S.E").unwrap();
    fs::create_dir(path("folder.png")).unwrap();
    for target in ["./maze.svg", "missing/out.png", "out.gif", "folder.png"] {
        assert_eq!(
            run(&["route", &path("maze.svg"), "--out", &path(target)], "").code,
            2,
            "{target}"
        );
    }
    assert_eq!(
        (
            fs::read_to_string(path("maze.svg")).unwrap().as_str(),
            fs::read_dir(folder.path()).unwrap().count()
        ),
        ("S.E", 2)
    );
}

#[test]
fn the_picture_in_the_readme_is_what_the_tool_draws() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("dungeon.svg");
    run(
        &[
            "route",
            "examples/dungeon.txt",
            "--out",
            path.to_str().unwrap(),
        ],
        "",
    );
    assert!(
        fs::read(path).unwrap() == fs::read("docs/dungeon.svg").unwrap(),
        "draw docs/dungeon.svg afresh with --out"
    );
}

/// What `--show` adds to the answer.
fn shown(arguments: &[&str], maze: &str) -> String {
    let done = run(&[arguments, &["-", "--show"]].concat(), maze);
    done.out.split_once("\n\n").unwrap().1.to_owned()
}

#[test]
fn a_route_is_drawn_with_its_rules() {
    assert_eq!(
        shown(&["route", "--legend", "X=portal ~=cost:2.5"], "S~X#X.E"),
        "S →▅X»██X«→ E\n·▁▂▃▄▅ costs 1 to 2.5\n»  a jump, which lands at «\n"
    );
    assert_eq!(
        shown(&["route", "--arrows"], "S.<.E"),
        "S ░░◄!· E\n░░ can be reached\n!  bars the way\n"
    );
    assert_eq!(
        shown(&["route", "--spend-keys"], "@aAA^"),
        "@ a A A!^\n!  no key is left\n"
    );
}

#[test]
fn an_audit_is_drawn_with_its_losing_move() {
    assert_eq!(
        shown(&["audit", "--spend-keys"], ".A.@aA^"),
        "· A!⇐ @ a A?^\n⇐  the losing move\n!  wastes a key\n?  stays shut\n"
    );
    assert_eq!(
        shown(&["audit", "--arrows"], "KS>.E"),
        "K?S⇒►!· E\n⇒  the losing move\n!  no way back\n?  left behind\n"
    );
    assert_eq!(shown(&["audit"], "S.E"), "S → E\n");
}

#[test]
fn a_refused_picture_is_drawn_with_its_candidates() {
    let folder = tempfile::tempdir().unwrap();
    let out = folder.path().join("doubt.svg");
    let three_gaps = "P1 7 5 1011101 1000001 1010101 1000001 1110111\n";
    let refused = run(&["route", "-", "--out", out.to_str().unwrap()], three_gaps);
    assert_eq!(refused.code, 2);
    assert!(
        refused.err.contains("try: --from 1,2 --to 5,4"),
        "{}",
        refused.err
    );
    assert!(fs::read_to_string(out).unwrap().contains(">3</text>"));
}
