//! What it costs to take a line, or the first column, for something other than cells.

use super::{MEANT_BLANK, NEAR, ODD_SYMBOL, RAGGED, Scales, when};
use crate::read::hints::Genre;
use crate::read::legend::Bits;
use crate::read::lines::Line;
use crate::read::text::cut::Cut;
use crate::read::text::labels::{self, Header};
use crate::read::text::layout::TextLayout;
use crate::read::text::likeness::Likeness;
use crate::read::text::size_line::SizeLine;
use crate::read::text::specimen::SAMPLED_CELLS;

/// A line of numbers that is no size.
const STRAY_NUMBERS: Bits = 20;

/// What a line outside the rows is taken for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::read::text) enum Aside {
    Text,
    Size,
    Header,
    /// The `1` that counts a file's cases, or the zeros that end them.
    Count,
    /// Numbers that are not understood, and may say where the ends are.
    Numbers,
    /// Words among cells, as wide as a row.
    Mixture,
}

impl Aside {
    /// Whether to skip it is a guess, however well the rest is explained.
    pub(in crate::read::text) fn is_doubtful(self) -> bool {
        matches!(self, Self::Numbers | Self::Mixture)
    }
}

impl Scales<'_> {
    /// The sampled lines outside the rows, as far as a neighbouring grid or the caller's size.
    pub(super) fn asides(&self, likeness: &[Likeness]) -> (Vec<(usize, Aside)>, Bits) {
        let TextLayout {
            lines,
            has_neighbour,
            ..
        } = self.layout;
        let hints = self.page.hints;
        let is_cropped = hints.origin.is_some() && hints.size.is_some();
        let outside = likeness
            .iter()
            .filter(|line| !lines.contains(&line.index) && !is_cropped);
        let mut asides = Vec::new();
        let mut bits = 0;
        for line in outside {
            let between = if line.index < lines.start {
                line.index..lines.start
            } else {
                lines.end..line.index
            };
            if !*has_neighbour || !between.into_iter().any(|index| self.page.is_blank(index)) {
                let has_size = asides.iter().any(|&(_, aside)| aside == Aside::Size);
                let (aside, more) = self.aside(line, has_size);
                asides.push((line.index, aside));
                bits += more;
            }
        }
        (asides, bits)
    }

    fn aside(&self, likeness: &Likeness, has_size: bool) -> (Aside, Bits) {
        let line = self.page.lines[likeness.index];
        let is_above = likeness.index < self.layout.lines.start;
        let size = SizeLine::of(line)
            .filter(|size| size.0.len() < 3 || self.page.hints.genre != Genre::Clues);
        match &size {
            Some(size) if is_above && size.fits(self.size) && !(has_size && size.0.len() > 1) => {
                // Stops among blanks are padded or indented as a row is.
                let is_placed = self
                    .lines()
                    .all(|row| row.indentation() < line.indentation())
                    || line.untrimmed.len() > line.text.len()
                        && self.layout.extent(line).all == self.layout.width;
                let bits = if size.0.len() == 1 { 3 } else { -NEAR };
                return (Aside::Size, bits + when(is_placed, MEANT_BLANK));
            }
            Some(size) if size.0 == [1] && is_above && self.is_size_next(likeness.index) => {
                return (Aside::Count, 0);
            }
            Some(size) if has_size && size.is_end() => return (Aside::Count, 0),
            _ => {}
        }
        if let Some(bits) = self.bits_of_header(line, likeness) {
            return (Aside::Header, bits);
        }
        let numbers = line
            .text
            .split(|symbol: char| !symbol.is_ascii_digit())
            .filter(|run| !run.is_empty());
        let has_letters = line
            .text
            .contains(|symbol: char| symbol.is_alphabetic() && !"xX".contains(symbol));
        let is_heading = line
            .text
            .strip_prefix('#')
            .is_some_and(|number| number.parse::<u64>().is_ok());
        let is_bare = line
            .text
            .trim_start()
            .parse()
            .is_ok_and(|number: u64| number != 1);
        let is_short = self.layout.width > 2 && self.layout.extent(line).all < self.layout.width;
        let (aside, bits) = match (numbers.count(), size) {
            _ if has_letters || self.page.has_prose(likeness.index) => (Aside::Text, 0),
            (0, _) => (Aside::Text, 0),
            (1, _) if is_heading && is_short => return (Aside::Text, NEAR),
            // Bare, it may be a size that is wrong; `1` and `(3)` only count the maze.
            (1, _) => (Aside::Text, if is_bare { STRAY_NUMBERS - 2 } else { NEAR }),
            (2, Some(size)) if is_short => {
                let counts_the_rows = is_above && size.columns_beside(self.size[0]).is_some();
                return (
                    Aside::Numbers,
                    if counts_the_rows { NEAR } else { STRAY_NUMBERS },
                );
            }
            _ => (Aside::Numbers, STRAY_NUMBERS),
        };
        let is_mixture = aside == Aside::Text && likeness.could_be_a_row;
        (
            if is_mixture { Aside::Mixture } else { aside },
            bits.max(likeness.to_skip),
        )
    }

    fn is_size_next(&self, index: usize) -> bool {
        let next = self.page.lines[index + 1..self.layout.lines.start]
            .iter()
            .find(|line| !line.is_blank());
        next.and_then(|&line| SizeLine::of(line))
            .is_some_and(|size| size.fits(self.size))
    }

    /// The longer labels run on, the less they are cells; but they are never likelier than sound cells.
    fn bits_of_labels(&self, header: Header, count: usize) -> Bits {
        let hints = self.page.hints;
        let are_costs_likely = header == Header::Numbers(1)
            && hints.legend.numbers_are_costs
            && self.layout.cut == Cut::Words;
        let unlikely = if header == Header::Letters {
            9
        } else {
            14 + when(are_costs_likely, 6)
        };
        let are_clues_likely = header != Header::Letters && hints.genre == Genre::Clues;
        (unlikely - 3 * count.min(SAMPLED_CELLS) as Bits).max(when(are_clues_likely, ODD_SYMBOL))
    }

    fn bits_of_header(&self, line: Line, likeness: &Likeness) -> Option<Bits> {
        let has_index = self.layout.has_index();
        let width = self.layout.width.min(SAMPLED_CELLS);
        if likeness.names.is_some_and(|names| {
            width > 1 && (width..=width + usize::from(has_index)).contains(&names)
        }) {
            return Some(0);
        }
        let (header, count) =
            labels::header(line, has_index).filter(|&(_, count)| count == self.layout.width)?;
        match has_index {
            true => Some(0),
            false => (count > 2).then(|| self.bits_of_labels(header, count)),
        }
    }

    pub(super) fn bits_of_index(&self, has_header: bool) -> Bits {
        match labels::index(self.lines().take(2)).filter(|_| self.layout.has_index() && !has_header)
        {
            Some(first) if self.size[0] > 2 => {
                self.bits_of_labels(Header::Numbers(first), self.size[0])
            }
            Some(_) => RAGGED,
            None => 0,
        }
    }
}
