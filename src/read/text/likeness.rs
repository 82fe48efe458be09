//! What the rows of one file look like, to tell them from the lines around them.
//!
//! Letters are keys and digits are stops, so no line is prose or a size by its characters alone. It
//! must also be unlike the rows.

use rustc_hash::FxHashMap;

use super::size_line::Size;
use crate::read::Hints;
use crate::read::characters::merged_dots;
use crate::read::legend::is_usual_wall;
use crate::read::lines::Line;
use crate::read::sheet::commonest;
use crate::read::symbol::Symbol;

const SAMPLED_LINES: usize = 200;
/// Of each line, for the symbols that rows are made of.
const SAMPLED_SYMBOLS: usize = 200;

pub(super) struct Likeness<'a> {
    hints: &'a Hints,
    width: usize,
    words: usize,
    has_separators: bool,
    is_binary: bool,
    is_quoted: bool,
    /// The separators in a row of a table, and whether most rows have an empty field.
    separators: usize,
    has_empty_fields: bool,
    /// The length of most lines with their blanks, and the least indentation of any.
    padded_length: usize,
    indentation: usize,
    /// The width that most of all lines have, and how often each character is in those.
    common_width: usize,
    characters: FxHashMap<char, usize>,
    /// How often each word is in any line.
    vocabulary: FxHashMap<&'a str, usize>,
}

impl<'a> Likeness<'a> {
    pub(super) fn of(lines: &[Line<'a>], hints: &'a Hints) -> Self {
        let mut sample: Vec<Line> = lines
            .iter()
            .copied()
            .filter(|line| !line.is_blank())
            .take(SAMPLED_LINES)
            .collect();
        let common_width = commonest(sample.iter().map(|&line| width(line)));
        let mut characters = FxHashMap::default();
        let mut vocabulary = FxHashMap::default();
        for &line in &sample {
            for word in line.words().take(SAMPLED_SYMBOLS) {
                *vocabulary.entry(word).or_default() += 1;
            }
            if width(line) == common_width {
                for character in line.text.trim_start().chars().take(SAMPLED_SYMBOLS) {
                    *characters.entry(character).or_default() += 1;
                }
            }
        }
        let is_quoted = 2 * sample
            .iter()
            .filter(|line| line.unquoted().is_some())
            .count()
            > sample.len();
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
            hints,
            width: commonest(sample.iter().map(|&line| width(line))),
            words: commonest(sample.iter().map(|line| line.words().count())),
            has_separators: mostly(|text| text.contains([' ', '\t', ',', ';'])),
            is_binary: mostly(has_only_bits),
            is_quoted,
            separators: commonest(sample.iter().map(|line| line.fields().count() - 1)),
            has_empty_fields: 2 * sample.iter().filter(|line| line.has_empty_field()).count()
                > sample.len(),
            padded_length: commonest(sample.iter().map(|line| line.untrimmed.chars().count())),
            indentation: sample
                .iter()
                .map(|line| line.indentation())
                .min()
                .unwrap_or(0),
            common_width,
            characters,
            vocabulary,
        }
    }

    pub(super) fn is_row(&self, line: Line) -> bool {
        !line.is_blank() && !self.is_prose(line) && self.size(line).is_none()
    }

    fn is_prose(&self, line: Line) -> bool {
        let is_quoted_row = self.is_quoted
            && line.unquoted().is_some()
            && width(line).abs_diff(self.common_width) <= 1;
        if is_quoted_row
            || self.has_mostly_cell_fields(line)
            || self.is_made_of_cell_words(line)
            || self.is_made_of_cell_letters(line)
        {
            return false;
        }
        let is_legend = line
            .text
            .contains(|character| ":=".contains(character) && !self.is_named(character))
            && width(line) != self.width;
        let is_heading = (self.is_binary || line.text.contains([',', ';']))
            && line.words().next().is_some()
            && line
                .words()
                .all(|word| word.len() > 1 && word.starts_with(char::is_lowercase));
        self.is_punctuation(line.text.trim_start())
            || is_legend
            || is_heading
            || has_word(line) && !self.is_like_a_row(line)
    }

    /// `about 17,17,17`: a row with a bad field must be refused, not skipped.
    fn has_mostly_cell_fields(&self, line: Line) -> bool {
        let is_cell =
            |field: &&str| !field.trim().is_empty() && !Symbol::parse(field.trim()).is_word();
        let fields = line.fields().count();
        fields > 2
            && fields == self.separators + 1
            && 2 * line.fields().filter(is_cell).count() > fields
    }

    fn is_named(&self, character: char) -> bool {
        self.hints.names(&Symbol::Char(character))
    }

    /// `true false true`, `inf 1.0 inf`, `wall,grass,wall`: each word is a value, or comes again and
    /// again in the file.
    fn is_made_of_cell_words(&self, line: Line) -> bool {
        let is_cell = |word: &str| {
            let symbol = Symbol::parse(word);
            let is_common = self.vocabulary.get(word).is_some_and(|&count| count > 2);
            !symbol.is_word()
                || self.hints.names(&symbol)
                || is_common && word.chars().all(char::is_alphabetic)
        };
        line.words().nth(1).is_some()
            && line
                .words()
                .any(|word| word.len() > 1 && word.starts_with(char::is_alphabetic))
            && line.words().all(is_cell)
    }

    /// `SFFH` above `FHFH`: it reads as a word, but is as wide as the rest and has their letters.
    fn is_made_of_cell_letters(&self, line: Line) -> bool {
        let text = line.text.trim_start();
        if width(line) != self.common_width || !text.chars().all(char::is_alphanumeric) {
            return false;
        }
        let own: Vec<char> = text.chars().take(SAMPLED_SYMBOLS).collect();
        let is_cell = |&&character: &&char| {
            let here = own.iter().filter(|&&other| other == character).count();
            let in_all = self.characters.get(&character).copied().unwrap_or(0);
            self.is_named(character) || in_all > here && in_all > 2
        };
        let has_named_wall = own
            .iter()
            .any(|&character| character.is_alphabetic() && self.is_named(character))
            && !text.contains(char::is_lowercase);
        has_named_wall || 2 * own.iter().filter(is_cell).count() >= own.len()
    }

    /// A code fence, an underline, a closing bracket, or a spreadsheet's note of its separator.
    fn is_punctuation(&self, text: &str) -> bool {
        let is_made_of = |symbols: &str| {
            text.chars()
                .all(|symbol| symbols.contains(symbol) && !self.is_named(symbol))
        };
        let is_underline = |symbol: char| {
            // A maze whose floor is `-` has it in other lines too.
            let is_cell = width(Line::new(0, text)) == self.common_width
                && self
                    .vocabulary
                    .keys()
                    .any(|word| word.len() == text.len() && word.contains(symbol) && *word != text);
            text.len() > 2 && is_made_of(symbol.encode_utf8(&mut [0; 4])) && !is_cell
        };
        ["```", "sep="]
            .iter()
            .any(|opening| text.starts_with(opening))
            || ["\"\"\"", "'''"]
                .iter()
                .any(|quotes| text.ends_with(quotes))
            || text.starts_with(['=', '-']) && (is_underline('=') || is_underline('-'))
            || is_made_of("{}[]();")
    }

    /// Whether a line is a row although some of its letters read as a word.
    fn is_like_a_row(&self, line: Line) -> bool {
        let text = line.text.trim_start();
        let is_wall = |symbol: char| {
            "@^|+X".contains(symbol)
                || is_usual_wall(symbol)
                || !symbol.is_alphanumeric() && self.is_named(symbol)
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
            && line
                .words()
                .filter(|word| Symbol::parse(word).is_word())
                .count()
                == 1;
        width(line) == self.width && (has_cells || is_all_keys) || is_walled || has_one_bad_field
    }

    /// The size that a line gives, unless it may be a row of numbers.
    pub(super) fn size(&self, line: Line) -> Option<Size> {
        let size = Size::of(line)?;
        let text = line.text.trim_start().trim_end_matches([',', ';']);
        let is_as_wide = width(line) == self.width;
        let all_below = |bound| size.0.iter().all(|&number| number < bound);
        let is_row = match (self.is_binary, &size.0[..]) {
            (true, [_]) => {
                is_as_wide && all_below(10) || has_only_bits(text) && (is_as_wide || text.len() > 2)
            }
            // Above two columns, a size line is as wide as the rows.
            (true, [2, _] | [_, 2]) => false,
            (true, _) => is_as_wide && all_below(10) || has_only_bits(text) && all_below(2),
            (false, [_]) => is_as_wide,
            (false, numbers) => {
                self.has_separators
                    && (is_as_wide && all_below(10) || self.is_table_of(numbers.len()))
            }
        };
        let has_rows_fields = self.separators > 0
            && line.fields().count() == self.separators + 1
            && (self.has_empty_fields || !line.has_empty_field());
        // Stops among blanks: a size is neither padded like the rows nor indented further.
        let has_rows_blanks = line.indentation() > self.indentation
            || line.untrimmed.len() > line.text.len() && line.untrimmed.len() == self.padded_length;
        let has_rows_numbers = size.0.len() == self.words
            && self.words > 1
            && size
                .0
                .iter()
                .all(|&number| self.hints.names(&Symbol::number(number as f64)));
        (!is_row && !has_rows_numbers && !has_rows_fields && !has_rows_blanks).then_some(size)
    }

    /// Whether the rows have this many words, and long numbers among them.
    fn is_table_of(&self, words: usize) -> bool {
        let is_number = |word: &&str| Symbol::parse(word).as_number().is_some();
        let numbers: usize = self
            .vocabulary
            .iter()
            .filter(|(word, _)| is_number(word))
            .map(|(_, count)| count)
            .sum();
        self.words == words && 2 * numbers > self.vocabulary.values().sum()
    }
}

fn width(line: Line) -> usize {
    let text = line.text.trim_start();
    if text.is_ascii() {
        text.len()
    } else {
        text.chars()
            .map(|symbol| merged_dots(symbol).unwrap_or(1))
            .sum()
    }
}

fn has_only_bits(text: &str) -> bool {
    text.chars().all(|symbol| "01 \t,;".contains(symbol))
}

/// The words of letters, without the digits and punctuation that end them.
fn words(line: Line<'_>) -> impl Iterator<Item = &str> {
    line.words()
        .map(|word| word.trim_matches(['(', ')', '[', ']', '\'']))
        .map(|word| {
            word.trim_end_matches(|symbol: char| {
                symbol.is_ascii_digit() || ":!?_-".contains(symbol)
            })
        })
        .filter(|word| {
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
        let is_long_enough =
            letters >= 3 && !is_wall_row && !is_jumbled || letters >= 2 && !word.is_ascii();
        is_long_enough && Symbol::parse(word).is_word()
    };
    words(line).any(reads_as_word)
}

fn has_long_word(line: Line) -> bool {
    words(line).any(|word| word.len() > 3 && word.chars().skip(1).all(char::is_lowercase))
}
