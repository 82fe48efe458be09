//! The beginning of a stream, kept so that `solve` can tell when it was given a maze.

use std::io::{self, Read};
use std::sync::{Arc, OnceLock};

use mazewise::read::{self, Format, Hints};

use crate::input::Input;
use crate::outcome::{Failure, Outcome};

const MOST_BYTES: usize = 1 << 16;

#[derive(Clone, Default)]
pub(crate) struct Head(Arc<OnceLock<Vec<u8>>>);

/// A reader that leaves its first bytes in a [`Head`].
pub(crate) struct Copying<R>(R, Head);

impl<R: Read> Read for Copying<R> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        let count = self.0.read(out)?;
        self.1
            .0
            .get_or_init(|| out[..count.min(MOST_BYTES)].to_vec());
        Ok(count)
    }
}

impl Head {
    pub(crate) fn copy_from<R>(&self, reader: R) -> Copying<R> {
        Copying(reader, self.clone())
    }

    /// Fails if the input, which is no contest file, is beyond doubt a maze.
    pub(crate) fn refuse_a_maze(&self, input: Input) -> Outcome<()> {
        let mut bytes = self.0.get().map_or(&[][..], Vec::as_slice);
        if bytes.len() == MOST_BYTES {
            bytes = &bytes[..bytes.iter().rposition(|&byte| byte == b'\n').unwrap_or(0)];
        }
        let Ok(reading) = read::maze(bytes, &Hints::default()) else {
            return Ok(());
        };
        let format = reading.format();
        if format == Format::Contest
            || !reading.warnings().is_empty()
            || format == Format::Letters && reading.into_maze().is_err()
        {
            return Ok(());
        }
        let help = "`mazewise route` finds its shortest way out, and `mazewise exact` a way of exactly T steps";
        Err(Failure::with_help(
            format!("{} is a {format}, not a contest file", input.name()),
            help,
        ))
    }
}
