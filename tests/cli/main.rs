//! The `mazewise` command, run as a user runs it.

mod audit;
mod batches;
mod cases;
mod courses;
mod exact;
mod explain;
mod fields;
mod grades;
mod limits;
mod making;
#[cfg(unix)]
mod offers;
#[cfg(unix)]
mod out_files;
mod pictures;
mod problems;
mod puzzles;
mod released;
mod route;
mod rules;
#[cfg(target_os = "linux")]
mod signals;
mod solve;
mod stress;

use std::io::Write;
use std::process::{Child, Command, Stdio};

use serde_json::Value;

/// What a finished run printed, and its exit code.
#[derive(Debug)]
struct Run {
    code: i32,
    out: String,
    err: String,
}

impl Run {
    fn json(&self) -> Vec<Value> {
        self.out
            .lines()
            .map(|line| serde_json::from_str(line).unwrap())
            .collect()
    }
}

fn start(arguments: &[&str]) -> Child {
    let mut command = Command::new(env!("CARGO_BIN_EXE_mazewise"));
    command
        .args(arguments)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap()
}

fn run(arguments: &[&str], input: impl AsRef<[u8]>) -> Run {
    let mut child = start(arguments);
    let input = input.as_ref();
    let mut stdin = child.stdin.take().unwrap();
    let output = std::thread::scope(|scope| {
        // The command may rightly stop reading early.
        scope.spawn(move || stdin.write_all(input).ok());
        child.wait_with_output().unwrap()
    });
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run {
        code: output.status.code().unwrap(),
        out: text(output.stdout),
        err: text(output.stderr),
    }
}

#[test]
fn the_manual_shows_what_the_commands_print() {
    trycmd::TestCases::new().case("README.md").case("docs/*.md");
}
