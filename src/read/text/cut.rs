//! The ways to cut a line into cells. A blank cell is the empty string.

use crate::model::greatest_common_divisor;
use crate::read::characters::merged_dots;
use crate::read::lines::Line;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Cut {
    /// CSV with this separator.
    Fields(u8),
    /// Blanks set the cells apart.
    Words,
    /// Each character is a cell, a blank too.
    Characters,
    /// Each character is a cell, and blanks mean nothing.
    Joined,
    /// Blanks set the cells apart, and are the floor too.
    Spaced(ColumnStops),
}

/// How many cells a line has.
#[derive(Clone, Copy, Default)]
pub(super) struct Extent {
    /// The blank ones that it begins with.
    pub(super) lead: usize,
    /// Up to the last that is not blank.
    pub(super) filled: usize,
    pub(super) all: usize,
}

impl Cut {
    pub(super) fn has_blank_cells(self) -> bool {
        matches!(self, Self::Fields(_) | Self::Characters | Self::Spaced(_))
    }

    pub(super) fn is_by_character(self) -> bool {
        matches!(self, Self::Characters | Self::Joined)
    }

    pub(super) fn each_cell(self, line: Line, mut take: impl FnMut(&str)) {
        let words = || line.text.split_ascii_whitespace();
        match self {
            Self::Fields(separator) => each_field(line.untrimmed, separator, take),
            Self::Words => words().for_each(take),
            Self::Characters => each_character(line.untrimmed, &mut take),
            Self::Joined => words().for_each(|word| each_character(word, &mut take)),
            Self::Spaced(lattice) => lattice.each_cell(line, take),
        }
    }

    pub(super) fn extent(self, line: Line) -> Extent {
        if self == Self::Characters && line.untrimmed.is_ascii() {
            let all = line.untrimmed.len();
            let lead = if line.text.is_empty() {
                all
            } else {
                line.indentation()
            };
            return Extent {
                lead,
                filled: line.text.len(),
                all,
            };
        }
        let mut extent = Extent::default();
        self.each_cell(line, |cell| {
            extent.all += 1;
            if !cell.trim_ascii().is_empty() {
                extent.filled = extent.all;
            } else if extent.filled == 0 {
                extent.lead += 1;
            }
        });
        extent
    }
}

fn each_character(text: &str, take: &mut impl FnMut(&str)) {
    if text.is_ascii() {
        let cell = |(at, byte)| if byte == b' ' { "" } else { &text[at..=at] };
        return text.bytes().enumerate().map(cell).for_each(take);
    }
    for (at, character) in text.char_indices() {
        match (character, merged_dots(character)) {
            (' ', _) => take(""),
            (_, Some(dots)) => (0..dots).for_each(|_| take(".")),
            _ => take(&text[at..at + character.len_utf8()]),
        }
    }
}

fn each_field(text: &str, separator: u8, mut take: impl FnMut(&str)) {
    // CSV does not know quotation marks after a blank, nor single ones.
    let mut take = |field: &str| {
        let field = field.trim();
        let inside = |mark| field.strip_prefix(mark)?.strip_suffix(mark);
        take(inside('"').or(inside('\'')).unwrap_or(field).trim());
    };
    if !text.contains('"') {
        return text.split(char::from(separator)).for_each(take);
    }
    let mut reader = csv::ReaderBuilder::new()
        .delimiter(separator)
        .has_headers(false)
        .from_reader(text.as_bytes());
    // Valid text is a valid record, whatever its quotation marks.
    reader
        .records()
        .flatten()
        .for_each(|record| record.iter().for_each(&mut take));
}

/// The columns that spaced cells stand in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct ColumnStops {
    alignment: Alignment,
    first: usize,
    pitch: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Alignment {
    Right,
    Left,
    /// One blank follows each cell, so a long number pushes the rest of its line along.
    Pushed,
}

impl Alignment {
    /// Each piece of `line` between blanks, with the column by which it is aligned. The last piece
    /// is empty if the line ends in a blank.
    fn anchors<'a>(
        self,
        line: Line<'a>,
    ) -> impl Iterator<Item = (usize, &'a str)> + Clone + use<'a> {
        let mut column = 0;
        line.untrimmed.split(' ').map(move |piece| {
            let length = piece.chars().count();
            let anchor = if self == Self::Right {
                column + length.saturating_sub(1)
            } else {
                column
            };
            column += 1 + if self == Self::Pushed {
                length.min(1)
            } else {
                length
            };
            (anchor, piece)
        })
    }
}

impl ColumnStops {
    /// The lattices that every word of `lines` stands on, if each can be a cell.
    pub(super) fn all<'a>(lines: impl Iterator<Item = Line<'a>> + Clone) -> Vec<Self> {
        let mut longest = 0;
        for word in lines.clone().flat_map(|line| line.text.split(' ')) {
            let length = word.chars().count();
            // Walls that are 1s touch, and make no number.
            if word == "\t"
                || length > 1 && (word.parse::<u64>().is_err() || word.starts_with("11"))
            {
                return Vec::new();
            }
            longest = longest.max(length);
        }
        let fit = |alignment: Alignment| {
            let words = lines.clone().flat_map(|line| alignment.anchors(line));
            let anchors = words
                .filter(|(_, word)| !word.is_empty())
                .map(|(anchor, _)| anchor);
            let first = anchors.clone().min()?;
            let pitch = anchors.fold(0, |pitch, anchor| {
                greatest_common_divisor(pitch, (anchor - first) as u64)
            }) as usize;
            let pitch = match alignment {
                Alignment::Pushed => (pitch > 0 && pitch.is_multiple_of(2)).then_some(2),
                _ => (pitch > longest).then_some(pitch),
            };
            Some(Self {
                alignment,
                first,
                pitch: pitch?,
            })
        };
        let mut lattices: Vec<Self> = [Alignment::Right, Alignment::Left, Alignment::Pushed]
            .into_iter()
            .filter_map(fit)
            .collect();
        // Single characters are aligned in every way.
        lattices.dedup_by(|one, other| longest == 1 && one.pitch == other.pitch);
        lattices
    }

    /// The same with the blank cells that there is room for at the left, if any.
    pub(super) fn widened(self) -> Option<Self> {
        (self.first >= self.pitch).then_some(Self {
            first: self.first % self.pitch,
            ..self
        })
    }

    fn each_cell(self, line: Line, mut take: impl FnMut(&str)) {
        let mut next = self.first;
        for (anchor, word) in self.alignment.anchors(line) {
            while next < anchor {
                take("");
                next += self.pitch;
            }
            if !word.is_empty() {
                take(word);
                next += self.pitch;
            }
        }
    }
}
