//! Reports on standard output.

use std::fmt::Display;
use std::io::{self, Write};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use serde::Serialize;

/// Beyond so much output, a write may have to wait for the reader half-way.
const PIPE_BYTES: usize = 1 << 14;

/// Adds `report` to `text` as a line of JSON.
pub(crate) fn push_json(text: &mut String, report: &impl Serialize) {
    *text += &serde_json::to_string(report).expect("a report is made of what JSON can hold");
    text.push('\n');
}

/// Prints `report` as a line of JSON, or in words.
pub(crate) fn report(report: &(impl Serialize + Display), as_json: bool) -> io::Result<()> {
    let mut text = String::new();
    if as_json {
        push_json(&mut text, report);
    } else {
        text = format!("{report}\n");
    }
    lines(&text)
}

/// Prints whole lines.
pub(crate) fn lines(text: &str) -> io::Result<()> {
    static BYTES_SO_FAR: AtomicUsize = AtomicUsize::new(0);
    if BYTES_SO_FAR.fetch_add(text.len(), Relaxed) + text.len() > PIPE_BYTES {
        super::signals::watch();
    }
    io::stdout().write_all(text.as_bytes())
}
