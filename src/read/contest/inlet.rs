//! The input as text, in whole characters, as far as it has arrived.
//!
//! The decoder reads in pieces of its own, so what it hands out says nothing of whether the next
//! read would wait for someone at a keyboard. That is noted underneath it.

use std::io::{self, Read};
use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use crate::read::Encoding;
use crate::read::encoding::{Decoded, decoded};

/// Small enough that what the kernel copies in is still in the cache when it is parsed.
pub(super) const CHUNK: usize = 128 << 10;
/// With less room than this, the decoder may have kept a character back.
const LEAST_ROOM: usize = 8;
pub(super) const LONGEST_CHARACTER: usize = 4;
const LONGEST_MARK: usize = 3;

pub(super) struct Inlet<R> {
    text: Decoded<Bytes<R>>,
    bytes_at_hand: Arc<AtomicBool>,
    /// The beginning of a character whose rest has not come.
    unfinished: Vec<u8>,
    at_end: bool,
    /// More can be had without waiting, as from a file.
    pub(super) gushing: bool,
    /// What ended the input early.
    pub(super) failure: Option<io::Error>,
}

impl<R: Read> Inlet<R> {
    pub(super) fn new(input: R, encoding: Option<Encoding>) -> Self {
        let bytes_at_hand = Arc::new(AtomicBool::new(false));
        let bytes = Bytes {
            input,
            chunk: vec![0; CHUNK],
            unread: 0..0,
            last_count: None,
            pauses: false,
            at_hand: Arc::clone(&bytes_at_hand),
        };
        Self {
            text: decoded(bytes, encoding),
            bytes_at_hand,
            unfinished: Vec::new(),
            at_end: false,
            gushing: false,
            failure: None,
        }
    }

    /// Fills the front of `out`, waiting only for its first character. 0 is the end of the input.
    pub(super) fn fill(&mut self, out: &mut [u8]) -> usize {
        let mut count = self.unfinished.len();
        out[..count].copy_from_slice(&self.unfinished);
        self.unfinished.clear();
        while !self.at_end {
            let more = self.text.read(&mut out[count..]).unwrap_or_else(|error| {
                self.failure = Some(error);
                0
            });
            count += more;
            self.at_end = more == 0;
            let is_full = out.len() - count < LEAST_ROOM;
            self.gushing = is_full || self.bytes_at_hand.load(Relaxed);
            let whole = whole_characters(&out[..count]);
            if !self.at_end && whole > 0 && (is_full || !self.gushing) {
                self.unfinished.extend(&out[whole..count]);
                return whole;
            }
        }
        count
    }
}

/// The length of `bytes` without a last character that is cut short.
fn whole_characters(bytes: &[u8]) -> usize {
    let is_cut_short = |&start: &usize| {
        str::from_utf8(&bytes[start..])
            .is_err_and(|error| error.valid_up_to() == 0 && error.error_len().is_none())
    };
    (bytes.len().saturating_sub(LONGEST_CHARACTER - 1)..bytes.len())
        .find(is_cut_short)
        .unwrap_or(bytes.len())
}

/// The undecoded input. It is always asked for a whole chunk, which only a file can fill.
struct Bytes<R> {
    input: R,
    chunk: Vec<u8>,
    unread: Range<usize>,
    /// What the last read of `input` gave.
    last_count: Option<usize>,
    /// The decoder's look for a byte-order mark is to be ended by an empty read.
    pauses: bool,
    at_hand: Arc<AtomicBool>,
}

impl<R: Read> Read for Bytes<R> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        let count = if !self.unread.is_empty() {
            self.hand_out(out)
        } else if self.last_count == Some(0) || std::mem::take(&mut self.pauses) {
            0
        } else if out.len() >= CHUNK {
            *self.last_count.insert(patiently(&mut self.input, out)?)
        } else {
            let count = patiently(&mut self.input, &mut self.chunk)?;
            // A typed `0` and its line end are a whole file, and no mark begins with a digit.
            self.pauses =
                self.last_count.is_none() && count < LONGEST_MARK && self.chunk[0].is_ascii_digit();
            self.last_count = Some(count);
            self.unread = 0..count;
            self.hand_out(out)
        };
        let is_file = self.last_count >= Some(CHUNK);
        self.at_hand
            .store(is_file || !self.unread.is_empty(), Relaxed);
        Ok(count)
    }
}

impl<R> Bytes<R> {
    fn hand_out(&mut self, out: &mut [u8]) -> usize {
        let count = out.len().min(self.unread.len());
        out[..count].copy_from_slice(&self.chunk[self.unread.start..][..count]);
        self.unread.start += count;
        count
    }
}

/// One read, which a signal does not fail.
fn patiently(input: &mut impl Read, out: &mut [u8]) -> io::Result<usize> {
    loop {
        match input.read(out) {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            outcome => return outcome,
        }
    }
}
