//! How the cells of a line are set apart: each rule is a test, with the file that needs it.
//!
//! Blanks mean nothing in a file that has another symbol for floor. In one that has none they are
//! the floor, which [`blanks`](super::blanks) deals with.

use crate::read::Hints;
use crate::read::legend::{Meaning, is_usual_wall};
use crate::read::lines::Line;
use crate::read::symbol::Symbol;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Spacing {
    /// Fields of a CSV file.
    Fields { separator: u8 },
    /// Each word is a cell.
    Words,
    /// Each character is a cell, and blanks mean nothing.
    Characters,
    /// A space is floor.
    BlankFloor,
}

/// The lines that are not blank, and what the caller says about their symbols.
pub(super) struct Evidence<'a, 'b> {
    pub(super) lines: &'b [Line<'a>],
    pub(super) hints: &'b Hints,
}

impl<'a> Evidence<'a, '_> {
    pub(super) fn spacing(&self) -> Spacing {
        if let Some(separator) = self.separator() {
            Spacing::Fields { separator }
        } else if self.hints.may_be_wall(&Symbol::SPACE) || self.is_ragged_outline() {
            Spacing::BlankFloor
        } else if !self.has_inner_blanks() {
            if self.has_other_floor() || self.has_own_alphabet() {
                Spacing::Characters
            } else {
                Spacing::BlankFloor
            }
        } else if !self.has_other_floor() && !self.is_table_of_values() {
            Spacing::BlankFloor
        } else if self.has_grouped_bits() {
            Spacing::Characters
        } else if self.has_cell_words() {
            Spacing::Words
        } else {
            Spacing::BlankFloor
        }
    }

    fn words(&self) -> impl Iterator<Item = &'a str> + Clone {
        self.lines
            .iter()
            .flat_map(|line| line.text.split_ascii_whitespace())
    }

    fn has_inner_blanks(&self) -> bool {
        self.lines
            .iter()
            .any(|line| line.text.trim_start().contains(' '))
    }

    /// `FFH / HFF`: the caller had to name symbols, and none of them is a blank.
    fn has_own_alphabet(&self) -> bool {
        let is_told = self.hints.wall.is_some() || !self.hints.legend.is_empty();
        let is_unusual = |character: char| {
            !"SE".contains(character) && !self.hints.may_be_wall(&Symbol::Char(character))
        };
        is_told
            && self.lines.iter().all(|line| !line.untrimmed.contains(' '))
            && self.lines.iter().any(|line| line.text.contains(is_unusual))
    }

    fn has_even_words(&self) -> bool {
        let count = |line: &Line| line.text.split_ascii_whitespace().count();
        self.lines
            .iter()
            .all(|line| count(line) == count(&self.lines[0]))
    }

    fn occurrences(&self, character: char) -> impl Iterator {
        self.lines
            .iter()
            .flat_map(move |line| line.text.matches(character))
    }

    /// `0,1,0`: most lines have it, and not only as a tab that indents them.
    fn separator(&self) -> Option<u8> {
        [b';', b'\t', b','].into_iter().find(|&separator| {
            let character = char::from(separator);
            let lines_with = self
                .lines
                .iter()
                .filter(|line| line.untrimmed.contains(character))
                .count();
            let is_inside = || {
                self.lines
                    .iter()
                    .any(|line| line.text.trim_start().contains(character))
            };
            let parts_only_cells = || {
                self.lines
                    .iter()
                    .all(|line| line.text.trim_start().chars().count() == 1)
            };
            let has_commas_between_tabs =
                || character == '\t' && self.lines.iter().any(|line| line.text.contains(",\t"));
            2 * lines_with > self.lines.len()
                && !self.hints.names(&Symbol::Char(character))
                && (is_inside() || self.lines.len() > 1 && parts_only_cells())
                && !has_commas_between_tabs()
        })
    }

    /// Whether something other than a blank is floor: `.`, `0` among digits, `false`, or a symbol
    /// that the legend names.
    pub(super) fn has_other_floor(&self) -> bool {
        let has = |wanted: &[char]| self.lines.iter().any(|line| line.text.contains(wanted));
        let is_floor = |symbol: Symbol| {
            symbol == Symbol::Bool(false)
                || symbol != Symbol::SPACE
                    && self
                        .hints
                        .legend
                        .named(&symbol)
                        .is_some_and(Meaning::is_floor)
        };
        let has_floor_word = || {
            self.lines
                .iter()
                .flat_map(|line| line.words())
                .any(|word| is_floor(Symbol::parse(word)))
        };
        let has_floor_character = || {
            let mut characters = self.lines.iter().flat_map(|line| line.text.chars());
            !self.hints.legend.is_empty()
                && characters.any(|character| is_floor(Symbol::Char(character)))
        };
        has(&['.', '…'])
            || self.has_zeros() && !has(&['#', '*', 'X'])
            || has_floor_word()
            || has_floor_character()
    }

    /// Whether `0` is the floor, and not just the start, or a label of a table with empty fields.
    fn has_zeros(&self) -> bool {
        if self.lines.iter().any(|line| line.has_empty_field()) && self.separator().is_some() {
            let cells = self
                .lines
                .iter()
                .skip(usize::from(self.lines.len() > 1))
                .flat_map(|line| line.fields().skip(1));
            return cells
                .map(str::trim)
                .any(|cell| Symbol::parse(cell) == Symbol::Char('0'));
        }
        let is_all_digits = || self.lines.iter().all(|line| line.text.contains(['0', '1']));
        match self.occurrences('0').take(2).count() {
            0 => false,
            1 => is_all_digits() && !self.is_ones_and_blanks(),
            _ => true,
        }
    }

    /// `111 / 1 1`: no digit but 1 comes twice, and some 1s touch or some blanks do.
    fn is_ones_and_blanks(&self) -> bool {
        let repeats = |digit| self.occurrences(digit).nth(1).is_some();
        let has_run = self
            .lines
            .iter()
            .any(|line| line.text.contains("11") || line.text.trim_start().contains("  "));
        has_run && repeats('1') && !"023456789".chars().any(repeats)
    }

    /// `17 -1 17`, `inf 2 inf`, `wall grass wall`: most words are numbers, or whole words that the
    /// legend names or that read as words.
    fn is_table_of_values(&self) -> bool {
        let is_value = |word: &&str| match Symbol::parse(word) {
            Symbol::Char(character) => character.is_ascii_digit(),
            symbol @ Symbol::Word(_) => {
                self.hints.names(&symbol)
                    || word.len() > 2
                        && word
                            .bytes()
                            .all(|byte| byte.is_ascii_lowercase() && byte != b'x')
            }
            _ => true,
        };
        let has_wall_character = self
            .lines
            .iter()
            .any(|line| line.text.contains(is_usual_wall));
        let has_only_ones = self
            .words()
            .all(|word| word == "1" || !word.starts_with(|first: char| first.is_ascii_digit()))
            && self.words().any(|word| word == "1");
        let is_mostly_values = 2 * self.words().filter(is_value).count() > self.words().count();
        let is_spaced_ones = has_only_ones && self.words().all(|word| word.len() == 1);
        let has_blank_floor = has_wall_character || is_spaced_ones || self.is_ones_and_blanks();
        is_mostly_values && !has_blank_floor
    }

    /// `0101 0011`, or `0 1 01` where a blank was lost; but not the numbers `10 11` or `00 01`.
    fn has_grouped_bits(&self) -> bool {
        let is_bits = |word: &str| word.bytes().all(|byte| b"01SEGD".contains(&byte));
        let mut groups = self.words().filter(|word| word.len() > 1);
        let is_padded = self.words().all(|word| ["00", "01"].contains(&word));
        groups.clone().next().is_some()
            && groups.clone().all(is_bits)
            && !is_padded
            && (!self.has_even_words()
                || groups.any(|word| word.starts_with('0') || word.contains(char::is_alphabetic)))
    }

    /// `# . 12 #`: every word can be a cell; or most can, and all lines have as many, so that the
    /// rest are faults to report.
    fn has_cell_words(&self) -> bool {
        let has_lone_dot = self.words().any(|word| word == ".");
        let is_cell = |word: &&str| {
            let symbol = Symbol::parse(word);
            // Where dots are floor, `1.` and `.2` are two cells.
            let is_cut_short =
                word.len() > 1 && (word.starts_with('.') || word.ends_with('.')) && has_lone_dot;
            !symbol.is_word() && !is_cut_short || self.hints.names(&symbol)
        };
        let cells = self.words().filter(is_cell).count();
        let all = self.words().count();
        cells == all || self.has_even_words() && 2 * cells > all || self.is_table_of_values()
    }

    /// An outline that is no rectangle has spaces outside it, whatever its floor is.
    fn is_ragged_outline(&self) -> bool {
        let is_wall = |character: char| {
            !character.is_ascii_digit() && self.hints.may_be_wall(&Symbol::Char(character))
        };
        let varies = |measure: fn(&Line) -> usize, lines: &[Line]| {
            lines.iter().map(measure).min() != lines.iter().map(measure).max()
        };
        let is_walled = |line: &Line| {
            line.text.trim_start().starts_with(is_wall) && line.text.ends_with(is_wall)
        };
        // Pasting often loses the first line's indentation.
        let later_lines = self.lines.get(1..).unwrap_or_default();
        self.lines.iter().all(is_walled)
            && varies(|line| line.indentation(), later_lines)
            && varies(|line| line.text.trim_start().len(), self.lines)
    }
}
