//! A window on the decoded input that knows its line, can step back within a case, and can be
//! told not to wait for more.

use std::borrow::Cow;
use std::io::Read;
use std::sync::Arc;

use super::inlet::{CHUNK, Inlet, LONGEST_CHARACTER};
use super::layout::InputLayout;
use crate::read::characters::plain;
use crate::read::{Encoding, Place};

/// How far back a position stays in the window.
pub(super) const MEMORY: usize = 4 << 20;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct BytePosition {
    pub(super) offset: u64,
    /// Line breaks passed.
    breaks: u64,
    line_start: u64,
    after_carriage_return: bool,
}

impl BytePosition {
    pub(super) fn line(self) -> u64 {
        self.breaks + 1
    }
}

pub(super) struct Source<R> {
    pub(super) inlet: Inlet<R>,
    /// It says which characters are cells.
    pub(super) layout: Arc<InputLayout>,
    window: Vec<u8>,
    /// The offset of the window's first byte, and how many of its bytes are input.
    base: u64,
    filled: usize,
    at: BytePosition,
    keep_from: u64,
    at_end: bool,
    /// When false, the end of what has arrived looks like the end of the input, and sets `starved`.
    pub(super) may_wait: bool,
    pub(super) starved: bool,
}

impl<R: Read> Source<R> {
    pub(super) fn new(input: R, encoding: Option<Encoding>, layout: Arc<InputLayout>) -> Self {
        Self {
            layout,
            inlet: Inlet::new(input, encoding),
            window: Vec::new(),
            base: 0,
            filled: 0,
            at: BytePosition::default(),
            keep_from: 0,
            at_end: false,
            may_wait: true,
            starved: false,
        }
    }

    pub(super) fn position(&self) -> BytePosition {
        self.at
    }

    /// The current position, which [`Self::rewind`] can return to for the next [`MEMORY`] bytes.
    pub(super) fn checkpoint(&mut self) -> BytePosition {
        self.keep_from = self.at.offset.saturating_sub(256).max(self.at.line_start);
        self.at
    }

    pub(super) fn rewind(&mut self, position: BytePosition) {
        if position.offset >= self.base {
            self.at = position;
        }
    }

    /// The input that has arrived and is not yet consumed.
    #[inline]
    pub(super) fn ahead(&self) -> &[u8] {
        &self.window[(self.at.offset - self.base) as usize..self.filled]
    }

    /// The bytes from the checkpoint to the end of the window.
    fn since_checkpoint(&self) -> usize {
        (self.base + self.filled as u64 - self.keep_from) as usize
    }

    /// Whether more can be read without waiting, and without losing the checkpoint.
    fn has_more_at_hand(&self) -> bool {
        self.inlet.gushing && self.since_checkpoint() <= MEMORY
    }

    /// Reads on if fewer than `bytes` are ahead and more are at hand, and says whether it did.
    pub(super) fn top_up(&mut self, bytes: usize) -> bool {
        self.ahead().len() < bytes && self.has_more_at_hand() && self.refill()
    }

    #[cold]
    fn refill(&mut self) -> bool {
        if self.at_end || !(self.may_wait || self.has_more_at_hand()) {
            self.starved |= !self.at_end;
            return false;
        }
        let wanted = self.since_checkpoint();
        let kept = if wanted <= MEMORY { wanted } else { 256 }.min(self.filled);
        if kept < self.filled {
            self.window.copy_within(self.filled - kept..self.filled, 0);
            self.base += (self.filled - kept) as u64;
        }
        if self.window.len() < kept + CHUNK {
            self.window.resize(kept + CHUNK, 0);
        }
        let count = self.inlet.fill(&mut self.window[kept..kept + CHUNK]);
        self.filled = kept + count;
        self.at_end = count == 0;
        count > 0
    }

    /// The next character in its [`plain`] form, with a comma or the like counting as a blank.
    #[inline(always)]
    pub(super) fn peek(&mut self) -> Option<char> {
        if self.ahead().is_empty() && !self.refill() {
            return None;
        }
        match self.ahead()[0] {
            byte @ (b' ' | b'\n' | b'#'..=b'+' | b'-'..=b'9' | b'<'..=b'~') => {
                Some(char::from(byte))
            }
            b'\r' => Some('\n'),
            _ => Some(self.peek_unusual()),
        }
    }

    #[inline(never)]
    fn peek_unusual(&self) -> char {
        let text = String::from_utf8_lossy(&self.ahead()[..self.next_width()]);
        match plain(text.chars().next().unwrap_or(char::REPLACEMENT_CHARACTER)) {
            mark @ (',' | ';' | '"') if !self.layout.alphabet.names(mark) => ' ',
            symbol => symbol,
        }
    }

    /// Like [`Self::peek`], but `None` where that would keep someone at a keyboard waiting.
    #[inline]
    pub(super) fn peek_arrived(&mut self) -> Option<char> {
        if self.ahead().is_empty() && !self.inlet.gushing {
            None
        } else {
            self.peek()
        }
    }

    #[inline]
    fn next_width(&self) -> usize {
        if self.ahead()[0].is_ascii() {
            1
        } else {
            first_width(self.ahead())
        }
    }

    /// Consumes `symbol`, which [`Self::peek`] has just returned.
    #[inline]
    pub(super) fn consume(&mut self, symbol: char) {
        let first = self.ahead()[0];
        let second_half =
            first == b'\n' && self.at.after_carriage_return && self.at.line_start == self.at.offset;
        self.at.offset += self.next_width() as u64;
        if symbol == '\n' {
            self.at.breaks += u64::from(!second_half);
            self.at.line_start = self.at.offset;
            self.at.after_carriage_return = first == b'\r';
        }
    }

    /// Consumes the line break that [`Self::peek`] has just returned, and both halves of a CRLF.
    pub(super) fn consume_line_break(&mut self) {
        self.consume('\n');
        if self.at.after_carriage_return && self.peek().is_some() && self.ahead()[0] == b'\n' {
            self.consume('\n');
        }
    }

    /// Consumes whole lines of `length` bytes each, line feed included, and returns where the last began.
    #[inline]
    pub(super) fn consume_lines(&mut self, count: usize, length: usize) -> BytePosition {
        let from = self.at;
        let after = |lines: usize| {
            let offset = from.offset + (lines * length) as u64;
            BytePosition {
                offset,
                breaks: from.breaks + lines as u64,
                line_start: offset,
                after_carriage_return: false,
            }
        };
        self.at = after(count);
        after(count - 1)
    }

    /// Consumes a short number that a blank or line end follows, and one space before it.
    #[inline]
    pub(super) fn consume_plain_number(&mut self) -> Option<(u64, BytePosition)> {
        let bytes = self.ahead().first_chunk::<8>()?;
        let first = usize::from(bytes[0] == b' ');
        let mut value = 0;
        let mut end = first;
        while let digit @ b'0'..=b'9' = *bytes.get(end)? {
            value = value * 10 + u64::from(digit - b'0');
            end += 1;
        }
        (end > first && matches!(bytes[end], b' ' | b'\n' | b'\r')).then(|| {
            let from = BytePosition {
                offset: self.at.offset + first as u64,
                ..self.at
            };
            self.at.offset += end as u64;
            (value, from)
        })
    }

    /// Consumes characters while `skip` holds, and returns the first for which it does not.
    #[inline]
    pub(super) fn skip_while(&mut self, mut skip: impl FnMut(char) -> bool) -> Option<char> {
        loop {
            match self.peek() {
                Some(symbol) if skip(symbol) => self.consume(symbol),
                other => return other,
            }
        }
    }

    #[inline]
    pub(super) fn skip_space(&mut self) -> Option<char> {
        self.skip_while(is_space)
    }

    /// What was consumed since `from`, as far as it is still in the window.
    pub(super) fn text_since(&self, from: BytePosition) -> Cow<'_, str> {
        let [start, end] = [from, self.at].map(|at| at.offset.saturating_sub(self.base) as usize);
        String::from_utf8_lossy(&self.window[start..end])
    }

    /// The input from `from` to the offset `to`, or to the end of that line if that comes first.
    pub(super) fn place(&self, from: BytePosition, to: u64, label: impl Into<String>) -> Place {
        let Some(start) = from
            .offset
            .checked_sub(self.base)
            .map(|start| start as usize)
        else {
            let column = from.offset - from.line_start + 1;
            return Place {
                column,
                ..Place::new(from.line(), "…", 0..3, label)
            };
        };
        let first = from.line_start.saturating_sub(self.base) as usize;
        let rest = &self.window[start..self.filled];
        let length = rest
            .iter()
            .position(|byte| matches!(byte, b'\n' | b'\r'))
            .unwrap_or(rest.len());
        let before = String::from_utf8_lossy(&self.window[first..start]);
        let before = before.trim_start_matches('\u{feff}');
        let text = format!("{before}{}", String::from_utf8_lossy(&rest[..length]));
        let meant = &rest[..to.saturating_sub(from.offset).min(length as u64) as usize];
        let width = String::from_utf8_lossy(meant).len();
        let mut place = Place::new(
            from.line(),
            &text,
            before.len()..before.len() + width,
            label,
        );
        place.column += self.base.saturating_sub(from.line_start);
        place
    }

    /// The next character.
    pub(super) fn place_here(&self, label: impl Into<String>) -> Place {
        let width = if self.ahead().is_empty() {
            0
        } else {
            self.next_width()
        };
        self.place(self.at, self.at.offset + width as u64, label)
    }
}

/// The bytes of the first character, or of what stands in its place. A stray byte must not take
/// the line end after it.
#[cold]
fn first_width(bytes: &[u8]) -> usize {
    let first = &bytes[..bytes.len().min(LONGEST_CHARACTER)];
    first.utf8_chunks().next().map_or(0, |chunk| {
        let symbol = chunk.valid().chars().next();
        symbol.map_or(chunk.invalid().len(), char::len_utf8)
    })
}

pub(super) fn is_space(symbol: char) -> bool {
    matches!(symbol, ' ' | '\n')
}
