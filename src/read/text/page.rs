//! The lines that a grid is looked for in, and the sample of them on which layouts are weighed.

use std::ops::Range;

use super::prose::Prose;
use crate::read::lines::Line;
use crate::read::symbol::Symbol;
use crate::read::{Diagnostic, Hints};

/// The sample has this many lines from the top and from the bottom.
const SAMPLED_LINES: [usize; 2] = [32, 16];

/// What stood round each row.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum RowWrapping {
    Loose,
    /// Quotation marks, so every blank is meant.
    Quoted,
    /// The same, in a list or a frame, so every line is a row too.
    Listed,
}

pub(super) struct Page<'l, 'a> {
    /// From the caller's origin on.
    pub(super) lines: &'l [Line<'a>],
    pub(super) enclosure: RowWrapping,
    pub(super) hints: &'l Hints,
    /// Some of the lines that are not blank, in order.
    pub(super) sample: Vec<Sampled>,
    pub(super) prose: Prose<'l>,
    has_comma_cells: bool,
}

pub(super) struct Sampled {
    pub(super) index: usize,
    /// The bytes of the line that are words for people.
    pub(super) prose: Vec<Range<usize>>,
}

impl Sampled {
    pub(super) fn has_prose(&self) -> bool {
        !self.prose.is_empty()
    }
}

impl<'l, 'a> Page<'l, 'a> {
    pub(super) fn new(
        lines: &'l [Line<'a>],
        enclosure: RowWrapping,
        hints: &'l Hints,
    ) -> Result<Self, Diagnostic> {
        let origin = hints.origin.map_or(0, |origin| origin.line as u64);
        let lines = &lines[lines.partition_point(|line| line.number <= origin)..];
        let has_comma_cells = ",;".chars().any(|comma| hints.spells(&Symbol::Char(comma)));
        let filled = (0..lines.len()).filter(|&index| !is_blank(lines[index], has_comma_cells));
        let [from_top, from_bottom] = SAMPLED_LINES;
        let mut indices: Vec<usize> = filled
            .clone()
            .take(from_top)
            .chain(filled.rev().take(from_bottom))
            .collect();
        indices.sort_unstable();
        indices.dedup();
        if indices.is_empty() {
            return Err(Diagnostic::new(match hints.origin {
                Some(_) => format!("the input has no grid from line {} on", origin + 1),
                None => "the grid has nothing but blanks".into(),
            }));
        }
        let prose = Prose::new(indices.iter().map(|&index| lines[index].untrimmed), hints);
        let sampled = |index: usize| Sampled {
            index,
            prose: prose.find(lines[index].untrimmed),
        };
        Ok(Self {
            sample: indices.into_iter().map(sampled).collect(),
            lines,
            enclosure,
            hints,
            prose,
            has_comma_cells,
        })
    }

    pub(super) fn is_blank(&self, index: usize) -> bool {
        is_blank(self.lines[index], self.has_comma_cells)
    }

    pub(super) fn has_prose(&self, index: usize) -> bool {
        let found = self
            .sample
            .binary_search_by_key(&index, |sampled| sampled.index);
        found.is_ok_and(|at| self.sample[at].has_prose())
    }

    pub(super) fn sampled_lines(&self) -> impl Iterator<Item = Line<'a>> + Clone {
        self.sample.iter().map(|sampled| self.lines[sampled.index])
    }

    /// Whether something says that the blanks of a row are cells.
    pub(super) fn are_blanks_meant(&self) -> bool {
        self.enclosure != RowWrapping::Loose || self.hints.spells(&Symbol::SPACE)
    }
}

fn is_blank(line: Line, has_comma_cells: bool) -> bool {
    line.text.is_empty() || line.is_blank() && !has_comma_cells
}
