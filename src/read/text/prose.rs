//! Words for people, as in a title or a remark.
//!
//! Letters are also keys, doors and terrain, so a run of them is prose only if it is spelt like a
//! word, and is not what the rows of this file are made of.

use std::ops::Range;

use rustc_hash::FxHashMap;

use crate::read::Hints;
use crate::read::characters::has_byte;
use crate::read::symbol::Symbol;

/// Of a long line, this many bytes at each end are looked at.
const ENDS: usize = 128;
/// A word or a letter that is on this many lines may be a cell.
const LINES_OF_A_CELL: usize = 3;
/// No letter of English is this large a share of a text.
const PERCENT_OF_A_CELL: usize = 15;

/// What opens and closes a grid that was pasted from code or Markdown.
const CODE_FENCES: [&str; 3] = ["```", "\"\"\"", "'''"];

pub(super) struct Prose<'a> {
    hints: &'a Hints,
    lines_with_word: FxHashMap<&'a str, usize>,
    cell_letters: Vec<char>,
}

impl<'a> Prose<'a> {
    pub(super) fn new(lines: impl Iterator<Item = &'a str>, hints: &'a Hints) -> Self {
        let mut lines_with_word = FxHashMap::default();
        // How often each letter occurs, and the lines that it is on.
        let mut letters: FxHashMap<char, (usize, Vec<usize>)> = FxHashMap::default();
        let mut length = 0;
        for (number, line) in lines.enumerate() {
            length += line.len().min(2 * ENDS);
            let mut words: Vec<&str> = runs_of_letters(line).collect();
            for letter in words.iter().flat_map(|word| word.chars()) {
                let (count, lines) = letters.entry(letter).or_default();
                *count += letter.len_utf8();
                if lines.last() != Some(&number) {
                    lines.push(number);
                }
            }
            words.sort_unstable();
            words.dedup();
            words
                .into_iter()
                .for_each(|word| *lines_with_word.entry(word).or_default() += 1);
        }
        letters.retain(|_, (count, lines)| {
            lines.len() >= LINES_OF_A_CELL && 100 * *count >= PERCENT_OF_A_CELL * length
        });
        Self {
            hints,
            lines_with_word,
            cell_letters: letters.into_keys().collect(),
        }
    }

    /// Where `text` has such words.
    pub(super) fn find(&self, text: &str) -> Vec<Range<usize>> {
        let line = text.trim();
        if CODE_FENCES
            .iter()
            .any(|fence| line.starts_with(fence) && !line.contains(['#', ' ']))
        {
            return Vec::from_iter(Some(0..text.len()));
        }
        let span = |word: &str| {
            let start = word.as_ptr().addr() - text.as_ptr().addr();
            start..start + word.len()
        };
        runs_of_letters(text)
            .filter(|word| self.is_word(word))
            .map(span)
            .collect()
    }

    fn is_word(&self, word: &str) -> bool {
        let is_cell_letter = |letter: char| {
            "SEGDKX".contains(letter.to_ascii_uppercase())
                || self.cell_letters.contains(&letter)
                || self.hints.spells(&Symbol::Char(letter))
        };
        let is_cell = || {
            let symbol = Symbol::parse(word);
            !symbol.is_word()
                || self.hints.spells(&symbol)
                || self
                    .lines_with_word
                    .get(word)
                    .is_some_and(|&lines| lines >= LINES_OF_A_CELL)
        };
        is_spelt_like_a_word(word) && !is_cell() && !word.chars().all(is_cell_letter)
    }
}

fn is_spelt_like_a_word(word: &str) -> bool {
    if !word.is_ascii() {
        return word.chars().nth(1).is_some();
    }
    let capitals = word.matches(char::is_uppercase).count();
    let has_plain_case = capitals == word.len() || 3 * capitals <= word.len();
    // Rows such as `ooowwo` and `owowo` say little, again and again.
    let letters = word.as_bytes();
    let repeats = letters
        .windows(3)
        .any(|run| run[0] == run[1] && run[1] == run[2])
        || word.len() > 3
            && letters
                .iter()
                .zip(&letters[2..])
                .all(|(one, other)| one == other);
    word.len() >= 3
        && has_plain_case
        && !repeats
        && word.contains(|letter: char| "aeiouy".contains(letter.to_ascii_lowercase()))
}

/// Bytes that are no characters count as letters, since a title in another encoding is made of them.
fn runs_of_letters(text: &str) -> impl Iterator<Item = &str> {
    let boundary = |at: usize| {
        (at..text.len())
            .find(|&at| text.is_char_boundary(at))
            .unwrap_or(text.len())
    };
    let ends = match text.len() > 2 * ENDS {
        true => [
            &text[..boundary(ENDS)],
            &text[boundary(text.len() - ENDS)..],
        ],
        false => [text, ""],
    };
    let is_letter = |symbol: char| symbol.is_alphabetic() || symbol == char::REPLACEMENT_CHARACTER;
    let may_have_letters = |end: &&str| {
        has_byte(end.as_bytes(), |byte| {
            byte.is_ascii_alphabetic() | !byte.is_ascii()
        })
    };
    let runs = ends
        .into_iter()
        .filter(may_have_letters)
        .flat_map(move |end| end.split(move |symbol| !is_letter(symbol)));
    runs.filter(|run| !run.is_empty())
}
