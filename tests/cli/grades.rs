//! `grade`.

use crate::{Run, run};

const MAZE: &str = "S..\n.#.\n..E\n";

fn grade(flags: &[&str]) -> Run {
    run(&[&["grade", "-", "--json"], flags].concat(), MAZE)
}

#[test]
fn each_verdict_has_its_exit_code_and_the_best_cost() {
    for (flags, verdict, code) in [
        (&["--moves", "Right, right; DOWN down"][..], "optimal", 0),
        (&["--moves", "DURRDD"], "longer", 1),
        (&["--moves", "RR"], "unfinished", 1),
        (&["--moves", "RD"], "illegal", 1),
        (&["--moves", "RRDD", "--steps", "4"], "optimal", 0),
    ] {
        let done = grade(flags);
        let answer = &done.json()[0];
        assert_eq!((&answer["verdict"], done.code), (&verdict.into(), code));
        assert_eq!(answer["least"], 4, "{answer}");
    }
    let short = &grade(&["--moves", "RRDD", "--steps", "6"]).json()[0];
    assert_eq!(short["verdict"], "wrong-length");
}

#[test]
fn an_illegal_path_is_told_its_step_and_its_rule() {
    for (flags, step, kind) in [
        (&["--moves", "RDRD"][..], 2, "hits-wall"),
        (&["--moves", "U"], 1, "hits-wall"),
        (&["--moves", "RLDDRR", "--steps", "6"], 2, "revisits"),
    ] {
        let answer = &grade(flags).json()[0];
        assert_eq!(answer["step"], step, "{answer}");
        assert_eq!(answer["reason"]["kind"], kind, "{answer}");
    }
}

#[test]
fn cells_come_from_a_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("cells.json");
    std::fs::write(&path, "[[1, 1], [2, 1], [3, 1], [3, 2], [3, 3]]").unwrap();
    let done = grade(&["--cells", path.to_str().unwrap()]);
    assert_eq!(done.json()[0]["verdict"], "optimal");
}

#[test]
fn text_that_is_no_path_is_an_error_with_its_place() {
    let done = grade(&["--moves", "right, jump"]);
    assert_eq!((done.code, done.out.as_str()), (2, ""));
    assert!(done.err.contains("--moves:1:8"), "{done:?}");
}
