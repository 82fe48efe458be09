//! The beginning of a stream, kept so that it can be looked at again after a failure.

use std::io::{self, Read};
use std::sync::{Arc, OnceLock};

const MOST_BYTES: usize = 1 << 16;

#[derive(Clone, Default)]
pub(crate) struct Head(Arc<OnceLock<Vec<u8>>>);

/// A reader that leaves its first bytes in a [`Head`].
pub(crate) struct Copying<R> {
    reader: R,
    head: Head,
}

impl<R: Read> Read for Copying<R> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        let count = self.reader.read(out)?;
        self.head
            .0
            .get_or_init(|| out[..count.min(MOST_BYTES)].to_vec());
        Ok(count)
    }
}

impl Head {
    pub(crate) fn copy_from<R>(&self, reader: R) -> Copying<R> {
        Copying {
            reader,
            head: self.clone(),
        }
    }

    /// The first bytes, without a last line that was cut short.
    pub(crate) fn whole_lines(&self) -> &[u8] {
        let bytes = self.0.get().map_or(&[][..], Vec::as_slice);
        if bytes.len() < MOST_BYTES {
            return bytes;
        }
        &bytes[..bytes.iter().rposition(|&byte| byte == b'\n').unwrap_or(0)]
    }
}
