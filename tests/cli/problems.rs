//! Problem files, through `problem`, `solve`, `gen`, `check` and `stress`.

use crate::run;

const STORED: &str = "tests/released/stored/problem-1.toml";

#[test]
fn a_stored_problem_file_keeps_its_meaning() {
    let cases = "1 4 4\nr@R$\n1 4 3\nr@R$\n";
    assert_eq!(run(&["solve", "--problem", STORED], cases).out, "4\n-1\n");
    let answers = run(&["solve", "--problem", STORED, "--json"], cases).json();
    assert_eq!(answers[0]["moves"], "LRRR");
    assert_eq!(answers[1]["reason"]["kind"], "over-limit");
}

#[test]
fn each_sample_is_printed_made_checked_and_solved() {
    let folder = tempfile::tempdir().unwrap();
    let listed = run(&["problem"], "").out;
    assert!(listed.lines().count() >= 6);
    for name in listed.lines().map(|line| line.split(' ').next().unwrap()) {
        let path = folder.path().join("mine.toml");
        std::fs::write(&path, run(&["problem", name], "").out).unwrap();
        let file = path.to_str().unwrap();
        let cases = run(&["gen", "problem", file, "--size", "4", "--seed", "1"], "").out;
        assert_eq!(
            run(&["check", "--problem", file, "-"], &cases).code,
            0,
            "{name}"
        );
        assert_eq!(
            run(
                &["check", "--problem", file, "-"],
                cases.replace('\n', " \n")
            )
            .code,
            1
        );
        let [own, sample] =
            [file, name].map(|problem| run(&["solve", "--problem", problem], &cases));
        assert!(
            own.code == 0 && !own.out.is_empty() && own.out == sample.out,
            "{own:?}"
        );
        assert_eq!(run(&["solve", "--problem", file, "--show"], &cases).code, 0);
    }
}

#[test]
fn an_unknown_layout_points_to_problem_files() {
    let done = run(&["solve"], "2\n3 3\nA..\n...\n..B\n");
    assert!(
        done.code == 2 && done.err.contains("--problem FILE"),
        "{done:?}"
    );
}

#[test]
fn a_fault_in_a_problem_file_has_its_place() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("mine.toml");
    std::fs::write(
        &path,
        run(&["problem", "moves"], "")
            .out
            .replace("{steps}", "{step}"),
    )
    .unwrap();
    let done = run(&["solve", "--problem", path.to_str().unwrap()], "");
    assert!(
        done.code == 2 && done.err.contains("mine.toml:11:10"),
        "{done:?}"
    );
    let missing = run(&["solve", "--problem", "nowhere.toml"], "");
    assert!(
        missing.code == 2 && missing.err.contains("key, exact, moves"),
        "{missing:?}"
    );
}

/// The command itself is the solution, told another problem than the one that is judged.
#[test]
fn stress_names_the_mistake_of_solving_another_problem() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("other.toml");
    for (name, old, new, mistake) in [
        ("moves", "", "", None),
        ("doors", "at-most", "fewer-than", Some("less-for-at-most")),
        (
            "doors",
            "R=door:r G=door:g B=door:b",
            "R=floor G=floor B=floor",
            Some("doors-ignored"),
        ),
        ("positions", "squeeze", "never", Some("corners-misjudged")),
        (
            "costs",
            "{cost-with-start}",
            "{cost}",
            Some("start-miscounted"),
        ),
    ] {
        std::fs::write(&path, run(&["problem", name], "").out.replace(old, new)).unwrap();
        let solution = [
            env!("CARGO_BIN_EXE_mazewise"),
            "solve",
            "--problem",
            path.to_str().unwrap(),
        ];
        let stress = [
            "stress",
            "--problem",
            name,
            "--json",
            "--seed",
            "1",
            "--runs",
            "20",
            "--",
        ];
        let found = &run(&[&stress[..], &solution].concat(), "").json()[0];
        assert_eq!(found["mistake"]["kind"].as_str(), mistake, "{found}");
        assert_eq!(found["verdict"] == "passed", mistake.is_none());
        assert!(
            found["input"].as_str().unwrap_or_default().len() < 50,
            "{found}"
        );
    }
}
