//! Runs the user's program once, and leaves nothing of it behind.
//!
//! Its three streams are temporary files, not pipes, so no size or order of reading and writing
//! can deadlock.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::process::{Command, ExitStatus};
use std::time::{Duration, Instant};

use mazewise::report::inert;
use process_wrap::std::{ChildWrapper, CommandWrap};

use crate::terminal::exit::{Failure, Outcome};
use crate::terminal::signals;

const MOST_OUTPUT: u64 = 1 << 20;
/// Debugging prints are allowed much more room.
const MOST_ERROR_OUTPUT: u64 = 64 << 20;
const ERROR_TAIL: u64 = 1200;
const LONGEST_NAP: Duration = Duration::from_millis(2);

pub(super) enum Termination {
    Exited(ExitStatus),
    TimedOut,
    Flooded,
    Interrupted,
}

pub(super) struct Execution {
    pub(super) end: Termination,
    pub(super) output: String,
    pub(super) error_tail: String,
}

/// Kills the whole group when dropped, on whichever way out.
struct Group(Box<dyn ChildWrapper>);

impl Drop for Group {
    fn drop(&mut self) {
        // Both fail only if the group is gone already.
        let _ = self.0.start_kill();
        let _ = self.0.wait();
    }
}

pub(super) fn run(command: &[OsString], input: &str, limit: Duration) -> Outcome<Execution> {
    let no_files = |error: io::Error| Failure::new(format!("cannot use a temporary file: {error}"));
    let streams = Streams::new(input).map_err(no_files)?;
    let group = start(command, streams.for_child().map_err(no_files)?)?;
    streams.watch(group, limit).map_err(no_files)
}

fn start(words: &[OsString], [input, output, errors]: [File; 3]) -> Outcome<Group> {
    let mut command = Command::new(&words[0]);
    command
        .args(&words[1..])
        .stdin(input)
        .stdout(output)
        .stderr(errors);
    let mut command = CommandWrap::from(command);
    #[cfg(unix)]
    command.wrap(process_wrap::std::ProcessGroup::leader());
    #[cfg(windows)]
    command.wrap(process_wrap::std::JobObject);
    command.spawn().map(Group).map_err(|error| {
        let message = format!(
            "cannot start {}: {error}",
            inert(&words[0].to_string_lossy())
        );
        Failure::with_help(
            message,
            "it is started without a shell; write `-- ./solution` or `-- python3 solution.py`",
        )
    })
}

struct Streams([File; 3]);

impl Streams {
    fn new(text: &str) -> io::Result<Self> {
        let mut input = tempfile::tempfile()?;
        input.write_all(text.as_bytes())?;
        input.rewind()?;
        Ok(Self([input, tempfile::tempfile()?, tempfile::tempfile()?]))
    }

    fn for_child(&self) -> io::Result<[File; 3]> {
        Ok([
            self.0[0].try_clone()?,
            self.0[1].try_clone()?,
            self.0[2].try_clone()?,
        ])
    }

    fn watch(self, mut group: Group, limit: Duration) -> io::Result<Execution> {
        let began = Instant::now();
        let [_, mut output, mut errors] = self.0;
        let end = loop {
            // Only the program itself is waited for. Where its orphans become our children, as under
            // PID 1, waiting for the group would lose its status among theirs.
            let status = group.0.inner_mut().try_wait()?;
            if output.metadata()?.len() > MOST_OUTPUT
                || errors.metadata()?.len() > MOST_ERROR_OUTPUT
            {
                break Termination::Flooded;
            } else if signals::is_interrupted() {
                break Termination::Interrupted;
            } else if let Some(status) = status {
                break Termination::Exited(status);
            } else if began.elapsed() >= limit {
                break Termination::TimedOut;
            }
            std::thread::sleep((began.elapsed() / 8).clamp(LONGEST_NAP / 20, LONGEST_NAP));
        };
        drop(group);
        let read = |file: &mut File, from: u64, most: u64| {
            let mut bytes = Vec::new();
            file.seek(SeekFrom::Start(from))?;
            file.take(most)
                .read_to_end(&mut bytes)
                .map(|_| String::from_utf8_lossy(&bytes).into_owned())
        };
        let tail = errors.metadata()?.len().saturating_sub(ERROR_TAIL);
        Ok(Execution {
            end,
            output: read(&mut output, 0, MOST_OUTPUT)?,
            error_tail: read(&mut errors, tail, ERROR_TAIL)?,
        })
    }
}

/// How a program ended that did not end well, such as `signal: 11 (SIGSEGV)`.
pub(super) fn cause(status: ExitStatus) -> String {
    status
        .code()
        .map_or_else(|| status.to_string(), |code| format!("exit code {code}"))
}
