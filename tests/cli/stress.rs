use std::fs::File;
use std::path::Path;
use std::process::Command;
use std::sync::LazyLock;

use serde_json::Value;

use crate::run;

pub(crate) static SOLUTION: LazyLock<String> = LazyLock::new(|| {
    let binary = format!(
        "{}/solution{}",
        env!("CARGO_TARGET_TMPDIR"),
        std::env::consts::EXE_SUFFIX
    );
    let compiler = std::env::var("RUSTC").unwrap_or("rustc".into());
    assert!(
        Command::new(compiler)
            .args([
                "--edition=2024",
                "-O",
                "tests/cli/solution.rs",
                "-o",
                &binary
            ])
            .status()
            .unwrap()
            .success()
    );
    binary
});

const NAMED: [(&str, &str, &str); 9] = [
    ("exact", "never-unmarks", "never-unmarks"),
    ("exact", "at-most", "at-most-t"),
    ("exact", "bfs", "plain-bfs"),
    ("exact", "start-not-marked", "start-not-marked"),
    ("exact", "swapped", "rows-and-columns-swapped"),
    ("exact", "stale", "state-left-over"),
    ("key", "key-ignored", "key-ignored"),
    ("key", "exit-as-wall", "exit-as-wall"),
    ("key", "swapped", "rows-and-columns-swapped"),
];

/// The report on the solution with `fault`. A failing input must be legal, and its answers right.
fn stress(problem: &str, fault: &[&str], flags: &[&str]) -> Value {
    let patient: &[&str] = if flags.contains(&"--time-limit") {
        &[]
    } else {
        &["--time-limit", "60"]
    };
    let options = [
        &["stress", "--json", "--seed", "1", "--problem", problem],
        flags,
        patient,
        &["--", &SOLUTION, problem],
        fault,
    ];
    let done = run(&options.concat(), "");
    let report = done.json().remove(0);
    assert_eq!(
        done.code,
        i32::from(report["verdict"] != "passed"),
        "{done:?}"
    );
    if let Some(input) = report["input"].as_str() {
        assert_eq!(
            run(&["check", "-"], input).code,
            i32::from(flags.contains(&"--messy")),
            "{input}"
        );
        assert_eq!(run(&["solve"], input).out, report["expected"]);
    }
    report
}

fn lines(report: &Value) -> usize {
    report["input"].as_str().unwrap().lines().count()
}

#[test]
fn a_right_solution_passes_on_balanced_cases() {
    assert_eq!(
        stress("key", &["none"], &["--runs", "48", "--messy"])["verdict"],
        "passed"
    );
    let report = stress("exact", &["none"], &["--runs", "120"]);
    let [yes, cases] = ["yes", "cases"].map(|field| report[field].as_u64().unwrap());
    assert!(
        cases > 300 && (cases * 4..cases * 6).contains(&(yes * 10)),
        "{report}"
    );
}

#[test]
fn a_known_mistake_is_shrunk_and_named() {
    for (problem, fault, name) in NAMED {
        let report = stress(problem, &[fault], &[]);
        assert_eq!(
            (&report["verdict"], &report["mistake"]["kind"]),
            (&"wrong-answer".into(), &name.into()),
            "{report}"
        );
        assert!(
            lines(&report) <= if fault == "stale" { 7 } else { 5 },
            "{report}"
        );
    }
}

#[test]
fn an_unknown_mistake_is_shrunk_and_not_guessed_at() {
    for (problem, fault, most_lines) in [("exact", "long-path", 7), ("key", "short-queue", 6)] {
        let report = stress(problem, &[fault], &[]);
        assert!(
            report["verdict"] == "wrong-answer"
                && report["mistake"].is_null()
                && lines(&report) <= most_lines,
            "{report}"
        );
    }
}

#[test]
fn each_kind_of_failure_has_its_verdict() {
    assert_eq!(stress("exact", &["case"], &[])["verdict"], "format");
    assert_eq!(stress("exact", &["floods"], &[])["verdict"], "output-limit");
    assert_eq!(
        stress("exact", &["single-characters"], &["--messy"])["mistake"]["kind"],
        "whitespace"
    );
    let crash = stress("exact", &["huge-t"], &[]);
    assert!(
        crash["verdict"] == "crash"
            && crash["stderr"]
                .as_str()
                .unwrap()
                .contains("beyond the table"),
        "{crash}"
    );
    assert!(
        crash["input"].as_str().unwrap().starts_with("2 2 41\n"),
        "{crash}"
    );
    let missing = run(
        &["stress", "--problem", "key", "--", "./no-such-program"],
        "",
    );
    assert!(
        missing.code == 2 && missing.err.contains("cannot start ./no-such-program"),
        "{missing:?}"
    );
}

#[test]
fn a_time_out_ends_the_children_too_and_is_saved() {
    let folder = tempfile::tempdir().unwrap();
    let lock = folder.path().join("lock");
    let out = folder.path().to_str().unwrap();
    let report = stress(
        "key",
        &["spawns", lock.to_str().unwrap()],
        &["--time-limit", "0.5", "--out", out],
    );
    assert_eq!(report["verdict"], "time-limit");
    assert_eq!(
        std::fs::read_to_string(report["saved"].as_str().unwrap()).unwrap(),
        report["input"]
    );
    let is_released = |_| {
        std::thread::sleep(std::time::Duration::from_millis(20));
        File::open(&lock).unwrap().try_lock().is_ok()
    };
    assert!((0..500).any(is_released));
}

#[test]
fn a_test_pack_is_legal_and_catches_every_named_mistake() {
    for problem in ["key", "exact"] {
        let folder = tempfile::tempdir().unwrap();
        assert_eq!(
            run(
                &[
                    "gen",
                    problem,
                    "--seed",
                    "2",
                    "--out",
                    folder.path().to_str().unwrap()
                ],
                ""
            )
            .code,
            0
        );
        let inputs: Vec<_> = (1..)
            .map(|number| folder.path().join(format!("{number:02}.in")))
            .take_while(|path| path.exists())
            .collect();
        let passes = |fault: &str, input: &Path| {
            let output = Command::new(&*SOLUTION)
                .args([problem, fault])
                .stdin(File::open(input).unwrap())
                .output()
                .unwrap();
            output.stdout == std::fs::read(input.with_extension("out")).unwrap()
        };
        assert!(inputs.iter().all(
            |input| run(&["check", input.to_str().unwrap()], "").code == 0 && passes("none", input)
        ));
        for (_, fault, _) in NAMED.into_iter().filter(|named| named.0 == problem) {
            assert!(inputs.iter().any(|input| !passes(fault, input)), "{fault}");
        }
    }
}

#[test]
fn what_gen_prints_is_legal_and_repeats() {
    for (problem, seed) in ["key", "exact"]
        .into_iter()
        .flat_map(|problem| ["1", "2", "3"].map(|seed| (problem, seed)))
    {
        let cases = if problem == "key" { "10" } else { "1000" };
        let file = run(&["gen", problem, "--seed", seed, "--cases", cases], "").out;
        assert_eq!(run(&["check", "-"], &file).code, 0);
        assert_eq!(
            run(&["gen", problem, "--seed", seed, "--cases", cases], "").out,
            file
        );
    }
    let level = run(&["gen", "maze", "--keys", "5", "--seed", "1"], "").out;
    assert_eq!(
        run(&["route", "-", "--json"], level).json()[0]["keys"]
            .as_array()
            .unwrap()
            .len(),
        5
    );
}

#[test]
fn slow_endless_output_is_named() {
    let report = stress("exact", &["drips"], &["--time-limit", "0.5"]);
    assert_eq!(report["verdict"], "time-limit");
    assert_eq!(report["mistake"]["kind"], "surplus-output");
}
