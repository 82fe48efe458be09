//! A request to stop ends every command with exit code 3, and leaves nothing behind.

use std::fs::{self, File};
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use crate::start;
use crate::stress::SOLUTION;

fn wait_until(mut holds: impl FnMut() -> bool) {
    for _ in 0..60_000 {
        if holds() {
            return;
        }
        std::thread::sleep(Duration::from_millis(1));
    }
    panic!("it never happened");
}

/// Sends `signal` once the command has taken over the signals, of which SIGINT is one of the last.
fn send(child: &Child, signal: &str) {
    const SIGINT_BIT: u64 = 1 << 1;
    wait_until(|| {
        let status = fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
        let caught = status
            .lines()
            .find_map(|line| line.strip_prefix("SigCgt:"))
            .unwrap();
        u64::from_str_radix(caught.trim(), 16).unwrap() & SIGINT_BIT != 0
    });
    let kill = format!("kill -{signal} {}", child.id());
    assert!(
        Command::new("sh")
            .args(["-c", &kill])
            .status()
            .unwrap()
            .success()
    );
}

fn code_after(mut child: Child, signal: &str) -> Option<i32> {
    let _still_open = child.stdin.take();
    send(&child, signal);
    child.wait().unwrap().code()
}

fn first_answer(child: &mut Child) -> String {
    child
        .stdin
        .as_mut()
        .unwrap()
        .write_all(b"2 2 2\nS.\n.D\n")
        .unwrap();
    let mut line = String::new();
    BufReader::new(child.stdout.as_mut().unwrap())
        .read_line(&mut line)
        .unwrap();
    line
}

#[test]
fn a_command_that_waits_for_input_is_interrupted() {
    let mut solve = start(&["solve"]);
    assert_eq!(first_answer(&mut solve), "YES\n");
    assert_eq!(code_after(solve, "INT"), Some(3));
    for arguments in [
        &["route", "examples/dungeon.txt", "--queries", "-"][..],
        &["explain", "-"],
    ] {
        assert_eq!(
            code_after(start(arguments), "INT"),
            Some(3),
            "{arguments:?}"
        );
    }
}

#[test]
fn an_interrupted_batch_keeps_its_answers_and_a_line_for_each_query() {
    // Their answers are far more than a pipe holds, so the batch cannot end before the signal.
    const QUERIES: usize = 500_000;
    // On a small map, one field would answer them all at once.
    let map = tempfile::NamedTempFile::new().unwrap();
    fs::write(&map, format!("#{}\n", ".".repeat(499)).repeat(500)).unwrap();
    let mut child = start(&[
        "route",
        map.path().to_str().unwrap(),
        "--queries",
        "-",
        "--diagonal",
        "--threads",
        "1",
    ]);
    let mut queries = child.stdin.take().unwrap();
    queries.write_all(&b"2 2 2 3\n".repeat(QUERIES)).unwrap();
    drop(queries);
    let mut answers = BufReader::new(child.stdout.take().unwrap())
        .lines()
        .map(Result::unwrap);
    assert_eq!(answers.next().unwrap(), "1");

    send(&child, "INT");
    let mut rest = Vec::new();
    while rest.last().is_none_or(|last| last != "UNKNOWN") {
        // Reading slowly leaves the command time to notice the signal.
        std::thread::sleep(Duration::from_millis(10));
        rest.extend(answers.by_ref().take(1000));
        assert!(rest.len() < QUERIES - 1, "it never stopped");
    }
    assert_eq!(1 + rest.len() + answers.count(), QUERIES);
    assert_eq!(child.wait().unwrap().code(), Some(3));
}

#[test]
fn a_hang_up_is_ignored_under_nohup() {
    let mut nohup = Command::new("nohup");
    nohup.args([env!("CARGO_BIN_EXE_mazewise"), "solve"]);
    let mut child = nohup
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    assert_eq!(first_answer(&mut child), "YES\n");
    send(&child, "HUP");
    std::thread::sleep(Duration::from_millis(100));
    assert_eq!(first_answer(&mut child), "YES\n");
    drop(child.stdin.take());
    assert!(child.wait().unwrap().success());
}

#[test]
fn an_interrupted_picture_leaves_no_file() {
    let folder = tempfile::tempdir().unwrap();
    let picture = folder.path().join("maze.svg");
    let child = start(&[
        "gen",
        "maze",
        "--kind",
        "random",
        "--size",
        "6000",
        "--out",
        picture.to_str().unwrap(),
    ]);
    let files = || fs::read_dir(&folder).unwrap().count();
    wait_until(|| files() == 1);
    assert_eq!(code_after(child, "INT"), Some(3));
    assert_eq!(files(), 0);
}

#[test]
fn every_request_to_stop_ends_the_program_under_stress() {
    for signal in ["INT", "TERM", "QUIT"] {
        let lock = tempfile::NamedTempFile::new().unwrap();
        let path = lock.path().to_str().unwrap();
        let child = start(&[
            "stress",
            "--problem",
            "key",
            "--time-limit",
            "600",
            "--",
            &SOLUTION,
            "key",
            "spawns",
            path,
        ]);
        let is_free = || File::open(path).unwrap().try_lock().is_ok();
        wait_until(|| !is_free());
        assert_eq!(code_after(child, signal), Some(3));
        wait_until(is_free);
    }
}
