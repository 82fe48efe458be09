//! The header row and the index column that tables are saved with, and rulers round a maze:
//!
//! ```text
//!   ,0,1,2        a,b,c          01234
//!   0,1,0,0       1,0,0        0 #####
//!   1,1,0,1       1,0,1        1 #S E#
//! ```

use crate::read::characters::has_byte;
use crate::read::lines::Line;

/// A header is looked at this far.
const MOST_LABELS: usize = 64;

/// How a header names its columns.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Header {
    /// By numbers that count up from this one.
    Numbers(u64),
    Letters,
}

/// The first of `numbers`, if they are 0, 1, 2, ... or 1, 2, 3, ..., perhaps only by their last digit.
fn counts_from(numbers: impl Iterator<Item = Option<u64>>) -> Option<u64> {
    let mut numbers = numbers.peekable();
    let first = (*numbers.peek()?).filter(|&first| first <= 1)?;
    let is_next = |(expected, number)| number == Some(expected) || number == Some(expected % 10);
    (first..).zip(numbers).all(is_next).then_some(first)
}

/// The kind of header that `line` is, and its number of labels. One that stands over an index may
/// begin with that column's name.
pub(super) fn header(line: Line, has_index: bool) -> Option<(Header, usize)> {
    let is_name = |word: &&str| has_index && word.len() > 1 && word.parse::<u64>().is_err();
    let words = line.words().skip_while(is_name);
    // Most lines are rows of the maze, which have no first label at all.
    if !has_byte(line.text.as_bytes(), |byte| {
        matches!(byte, b'0' | b'1' | b'a' | b'A')
    }) {
        return None;
    }
    let (labels, count): (Vec<&str>, usize) = match words.clone().count() {
        1 => {
            let ruler = words
                .last()
                .filter(|ruler| ruler.starts_with(['0', '1', 'a', 'A']))?;
            (
                ruler.split_inclusive(|_| true).take(MOST_LABELS).collect(),
                ruler.len(),
            )
        }
        count => (words.take(MOST_LABELS).collect(), count),
    };
    let mut letters = labels.iter().zip(b'a'..=b'z');
    let header = match counts_from(labels.iter().map(|label| label.parse().ok())) {
        Some(first) => Header::Numbers(first),
        None if letters.all(|(label, letter)| label.as_bytes().eq_ignore_ascii_case(&[letter])) => {
            Header::Letters
        }
        None => return None,
    };
    (count > 1).then_some((header, count))
}

/// The bytes up to the end of the number that begins `line`, with a `:` or `|` after it.
pub(super) fn end_of_number(line: Line) -> usize {
    let rest = line
        .text
        .trim_start()
        .trim_start_matches(|symbol: char| symbol.is_ascii_digit());
    line.text.len() - rest.strip_prefix([':', '|']).unwrap_or(rest).len()
}

/// The first number of an index, if each of `rows` begins with its own and has more after it.
pub(super) fn index<'a>(rows: impl Iterator<Item = Line<'a>>) -> Option<u64> {
    let number = |line: Line| {
        let (label, _) = line
            .untrimmed
            .trim_start_matches(' ')
            .split_once([' ', '\t', ',', ';'])?;
        label.trim_matches(['"', ':', '|']).parse().ok()
    };
    counts_from(rows.map(number))
}
