//! What the rows of one file look like, to tell them from the lines around them.
//!
//! Letters are keys and digits are stops, so no line is prose or a size by its characters alone. It
//! must also be unlike the rows.

use super::Hints;
use super::legend::is_usual_wall;
use super::sheet::commonest;
use crate::read::decode::merged_dots;
use crate::read::text::Line;

const SAMPLED_LINES: usize = 200;

pub(super) struct Likeness<'a> {
    width: usize,
    words: usize,
    walls: &'a str,
    has_separators: bool,
    is_binary: bool,
}

impl<'a> Likeness<'a> {
    pub(super) fn of(lines: &[Line], hints: &'a Hints) -> Self {
        let mut sample: Vec<Line> = lines
            .iter()
            .copied()
            .filter(|line| !line.is_blank())
            .take(SAMPLED_LINES)
            .collect();
        if sample.iter().any(|&line| !has_word(line)) {
            sample.retain(|&line| !has_word(line));
        }
        let mostly = |holds: fn(&str) -> bool| {
            2 * sample
                .iter()
                .filter(|line| holds(line.text.trim_start()))
                .count()
                > sample.len()
        };
        Self {
            width: commonest(sample.iter().map(|&line| width(line))),
            words: commonest(sample.iter().map(|line| line.words().count())),
            walls: hints.wall.as_deref().unwrap_or(""),
            has_separators: mostly(|text| text.contains([' ', '\t', ',', ';'])),
            is_binary: mostly(has_only_bits),
        }
    }

    pub(super) fn is_prose(&self, line: Line) -> bool {
        let is_legend = line.text.contains([':', '='])
            && !self.walls.contains([':', '='])
            && width(line) != self.width;
        let is_heading = (self.is_binary || line.text.contains([',', ';']))
            && line
                .words()
                .all(|word| word.len() > 1 && word.starts_with(char::is_lowercase));
        self.is_punctuation(line.text.trim_start())
            || is_legend
            || is_heading
            || has_word(line) && !self.is_like_a_row(line)
    }

    /// A code fence, an underline, a closing bracket, or a spreadsheet's note of its separator.
    fn is_punctuation(&self, text: &str) -> bool {
        let is_made_of = |symbols: &str| {
            text.chars()
                .all(|symbol| symbols.contains(symbol) && !self.walls.contains(symbol))
        };
        ["```", "sep="]
            .iter()
            .any(|opening| text.starts_with(opening))
            || ["\"\"\"", "'''"]
                .iter()
                .any(|quotes| text.ends_with(quotes))
            || text.len() > 2 && (is_made_of("=") || is_made_of("-"))
            || is_made_of("{}[]();")
    }

    /// Whether a line is a row although some of its letters read as a word.
    fn is_like_a_row(&self, line: Line) -> bool {
        let (text, is_as_wide) = (line.text.trim_start(), width(line) == self.width);
        let is_wall = |symbol: char| {
            "@^|+X".contains(symbol) || is_usual_wall(symbol) || self.walls.contains(symbol)
        };
        let has_cells = text.contains(|symbol| symbol == '.' || is_wall(symbol))
            && (self.has_separators || !text.contains(' '));
        let is_walled = self.has_separators
            && text.starts_with(is_wall)
            && text.ends_with(is_wall)
            && !has_long_word(line);
        let is_capitalised = text.starts_with(char::is_uppercase)
            && (!text.chars().skip(1).any(char::is_uppercase)
                || !text.contains(char::is_lowercase));
        let is_all_keys =
            text.chars().all(|symbol| symbol.is_ascii_alphanumeric()) && !is_capitalised;
        // Such a row must be refused, not skipped.
        let has_one_bad_field = self.words > 2
            && line.words().count() == self.words
            && line.words().filter(|word| word.len() > 1).count() == 1;
        is_as_wide && (has_cells || is_all_keys) || is_walled || has_one_bad_field
    }

    /// The numbers of a line such as `11 17` or `11x17`, unless it is a row of digits.
    pub(super) fn size(&self, line: Line) -> Option<Vec<u64>> {
        let words = line
            .words()
            .flat_map(|word| word.split(['x', 'X']))
            .filter(|word| !word.is_empty());
        let numbers: Vec<u64> = words
            .take(4)
            .map(|word| word.parse().ok())
            .collect::<Option<_>>()?;
        let (text, is_as_wide) = (
            line.text.trim_start().trim_end_matches([',', ';']),
            width(line) == self.width,
        );
        let all_below = |bound| numbers.iter().all(|&number| number < bound);
        let is_row = match (self.is_binary, &numbers[..]) {
            (true, [_]) => {
                is_as_wide && all_below(10) || has_only_bits(text) && (is_as_wide || text.len() > 2)
            }
            // Above two columns, a size line is as wide as the rows.
            (true, [2, _] | [_, 2]) => false,
            (true, _) => is_as_wide && all_below(10) || has_only_bits(text) && all_below(2),
            (false, [_]) => is_as_wide,
            (false, _) => is_as_wide && self.has_separators && all_below(10),
        };
        let is_size = (1..=3).contains(&numbers.len())
            && text.starts_with(|first: char| first.is_ascii_digit());
        (is_size && !is_row).then_some(numbers)
    }
}

fn width(line: Line) -> usize {
    line.text
        .trim_start()
        .chars()
        .map(|symbol| merged_dots(symbol).unwrap_or(1))
        .sum()
}

fn has_only_bits(text: &str) -> bool {
    text.chars().all(|symbol| "01 \t,;".contains(symbol))
}

/// The words of letters, without the digits and punctuation that end them.
fn words(line: Line<'_>) -> impl Iterator<Item = &str> {
    let bare = line
        .words()
        .map(|word| word.trim_matches(['(', ')', '[', ']', '\'']));
    let letters = bare.map(|word| {
        word.trim_end_matches(|symbol: char| symbol.is_ascii_digit() || ":!?_-".contains(symbol))
    });
    letters.filter(|word| {
        word.chars()
            .all(|symbol| symbol.is_alphabetic() || "'_-".contains(symbol))
    })
}

fn has_word(line: Line) -> bool {
    let reads_as_word = |word: &str| {
        let letters = word
            .split(['-', '_'])
            .map(|part| part.chars().count())
            .max()
            .unwrap_or(0);
        let is_wall_row = word.contains("XX")
            || word.contains("xx")
            || word.chars().all(|symbol| "XSDEGKxsd".contains(symbol));
        let is_jumbled =
            word.contains(char::is_lowercase) && word.matches(char::is_uppercase).count() > 2;
        letters >= 3 && !is_wall_row && !is_jumbled || letters >= 2 && !word.is_ascii()
    };
    words(line).any(reads_as_word)
}

fn has_long_word(line: Line) -> bool {
    words(line).any(|word| word.len() > 3 && word.chars().skip(1).all(char::is_lowercase))
}
