//! What it costs to keep or to drop the blank lines and columns of a text.

use super::{MEANT_BLANK, POINTLESS, RAGGED, STRAY_BLANK, Scales, when};
use crate::read::legend::Bits;
use crate::read::text::cut::Cut;
use crate::read::text::layout::{BlankRows, Margin, spells_cells};
use crate::read::text::page::RowWrapping;

impl Scales<'_> {
    pub(super) fn bits_of_blank_lines(&self) -> Bits {
        let Self { page, layout, .. } = self;
        let widest = self
            .extents()
            .map(|extent| extent.filled)
            .max()
            .unwrap_or(0);
        let is_whole_row = |index: usize| {
            let line = page.lines[index];
            page.is_blank(index)
                && !self.has_floor
                && spells_cells(line, layout.cut)
                && layout.extent(line).all >= widest
        };
        let blanks = || layout.lines.clone().filter(|&index| page.is_blank(index));
        let is_empty = |index: usize| page.is_blank(index) && !is_whole_row(index);
        let is_double_spaced = layout.lines.len() > 3
            && layout
                .lines
                .clone()
                .skip(1)
                .all(|index| is_empty(index - 1) || is_empty(index));
        let inside = match layout.blank_rows {
            _ if blanks().next().is_none() => 0,
            // A corridor from side to side breaks the outer wall, so this must outweigh that wall.
            BlankRows::None if blanks().any(is_whole_row) => 2 * RAGGED,
            BlankRows::All if page.enclosure == RowWrapping::Listed => 0,
            BlankRows::All if is_double_spaced => POINTLESS,
            _ if page.enclosure == RowWrapping::Listed && blanks().any(is_empty) => MEANT_BLANK,
            _ => when(blanks().any(is_empty) && !is_double_spaced, STRAY_BLANK),
        };
        // Between a title and the rows, a blank line is to be expected.
        let beside = |beyond: &mut dyn Iterator<Item = usize>| {
            let mut beyond = beyond.peekable();
            let mut is_skipped = false;
            while let Some(index) = beyond.next_if(|&index| page.is_blank(index)) {
                is_skipped |= is_whole_row(index);
            }
            match beyond.next() {
                Some(_) if layout.has_neighbour => when(is_skipped, RAGGED),
                Some(index) if page.has_prose(index) => when(is_skipped, STRAY_BLANK),
                _ => when(is_skipped, MEANT_BLANK),
            }
        };
        inside
            + beside(&mut (0..layout.lines.start).rev())
            + beside(&mut (layout.lines.end..page.lines.len()))
    }

    pub(super) fn bits_of_blank_columns(&self) -> Bits {
        let Self { page, layout, .. } = self;
        let drops_right = self
            .extents()
            .any(|extent| extent.all > layout.width && extent.filled <= layout.width);
        let drops_left = page.hints.origin.is_none()
            && matches!(layout.margin, Margin::Columns(1..) | Margin::Indent(_));
        let is_rectangle = self
            .extents()
            .all(|extent| extent.all == self.specimen.rows[0].1.all);
        let are_meant = page.are_blanks_meant() && !self.has_floor && layout.cut == Cut::Characters;
        let dropped = match layout.cut {
            _ if are_meant && is_rectangle && page.enclosure != RowWrapping::Loose => {
                [2 * RAGGED; 2]
            }
            _ if are_meant => [MEANT_BLANK; 2],
            Cut::Fields(_) => [STRAY_BLANK; 2],
            _ => [0, STRAY_BLANK + 2],
        };
        let kept = if matches!(layout.cut, Cut::Fields(_)) {
            0
        } else {
            2
        };
        when(drops_left, dropped[0])
            + when(drops_right, dropped[1])
            + self
                .blank_sides()
                .into_iter()
                .map(|is_blank| when(is_blank, kept))
                .sum::<Bits>()
    }
}
