//! `field`.

use serde_json::json;

use crate::run;

fn field(maze: &str, flags: &[&str]) -> crate::Run {
    run(&[&["field", "-"], flags].concat(), maze)
}

#[test]
fn a_field_runs_from_the_start_or_between_the_given_cells() {
    let hills = "[[1, 2, 3], [0, 0, 4]]";
    for (flags, out) in [
        (&["--from", "1,1"][..], "0,2,5\ninf,inf,9\n"),
        (&["--to", "1,1"], "0,1,3\ninf,inf,6\n"),
        (&["--from", "1,1", "--from", "2,3"], "0,2,3\ninf,inf,0\n"),
        (
            &["--from", "1,1", "--within", "4"],
            "0,2,inf\ninf,inf,inf\n",
        ),
    ] {
        let done = field(hills, &[&["--costs"], flags].concat());
        assert_eq!(done.out, out, "{flags:?} {done:?}");
    }
    let answer = &field("S.#.\n", &["--json"]).json()[0];
    assert_eq!(answer["distances"], json!([[0, 1, null, null]]));
}

#[test]
fn a_field_refuses_what_it_cannot_mean() {
    for (maze, flags, cause) in [
        ("S..\n", &["--from", "2,1"][..], "outside"),
        ("S..\n", &["--from", "1,1", "--to", "1,2"], "--to"),
        ("S..\n", &["--out", "field.txt"], ".npy"),
        ("@aA.^\n", &[], "--holding"),
    ] {
        let done = field(maze, flags);
        assert!(done.code == 2 && done.err.contains(cause), "{done:?}");
    }
    let twice = run(&["route", "-", "--from", "1,1", "--from", "1,2"], "S.E\n");
    assert_eq!(twice.code, 2, "only a field has several sources");
}

#[test]
fn a_field_is_written_in_the_format_that_its_name_asks_for() {
    let folder = tempfile::tempdir().unwrap();
    for (name, opening) in [
        ("a.csv", &b"0,1,2\n"[..]),
        ("a.npy", b"\x93NUMPY"),
        ("a.png", b"\x89PNG"),
    ] {
        let path = folder.path().join(name);
        let done = field("S..\n", &["--out", path.to_str().unwrap()]);
        assert_eq!((done.code, done.out.as_str()), (0, ""), "{done:?}");
        assert!(std::fs::read(path).unwrap().starts_with(opening), "{name}");
    }
}
