//! The lines of squared paper or of a spreadsheet, which part cells but are no walls.
//!
//! Such lines cut the floor into equal boxes. Pale ones cut the walls so too, and a path could slip
//! through the cracks. No maze is like either. So the boxes give the [`Tiling`] away, and each cell is
//! painted anew, whole:
//!
//! ```text
//!    ┌──┬──┬──┐
//!    │  │██│  │           ███
//!    ├──┼──┼──┤     →     ███
//!    │  │██│██│           ██████
//!    └──┴──┴──┘
//! ```

use super::cells::{LEAST_SIDE, Tiling};
use super::frame::Frame;
use super::gauge::Gauge;
use super::ink::Tones;
use super::mask::MOST_PIXELS_WHOLE;
use super::mask::Mask;
use super::parts::{Touching, parts};
use crate::Cell;

/// In hundredths of the ink's tone: the palest line that shows, and one that noise does not hide.
const PALEST_LINE: u8 = 5;
const CLEAR_LINE: u8 = 14;
/// A line that is paler than this cuts a wall.
const WHOLE_INK: u8 = 75;
/// Along a ruling that is paler than this, a thin wall stands out, by so much more.
const DARK_RULING: u8 = 40;
const WALL_OVER_RULING: u8 = 25;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Ruling {
    Absent,
    /// It is gone from the ink.
    Removed,
    /// It is gone, and has left these cells, each all wall or all floor.
    LeftCells(Tiling),
    /// It cannot be told from the walls.
    Doubtful,
}

impl Ruling {
    /// Takes any ruling out of `ink`. A picture in black and white has no `tones`.
    pub(super) fn remove(ink: &mut Mask, tones: Option<&Tones>) -> Self {
        let picture = ink.frame();
        let may_have_boxes = picture.area() as u64 <= MOST_PIXELS_WHOLE
            && Gauge::of(ink).is_some_and(|gauge| gauge.pitch() > LEAST_SIDE);
        if !may_have_boxes {
            return Self::Absent;
        }
        let sheet = RuledSheet { ink, tones };
        let Some((cells, is_whole)) = sheet.cells() else {
            return Self::Absent;
        };
        let filled: Vec<Frame> = cells.all().filter(|cell| sheet.is_filled(cell)).collect();
        let lines = sheet.tones_of_lines(&cells);
        // Even where all rooms have walls, more than a quarter of their sides are open.
        let ruling = lines.get(lines.len() / 4).copied().unwrap_or(0);
        let wall = ruling.saturating_add(WALL_OVER_RULING);
        let has_thin_walls = ruling < DARK_RULING && lines.last() >= Some(&wall);
        if has_thin_walls {
            *ink = sheet.at_least(wall).and(ink);
        } else if filled.is_empty() {
            return Self::Doubtful;
        } else {
            ink.fill_frame(&cells.frame().grown(cells.half_line(), &picture), false);
        }
        for cell in &filled {
            ink.fill_frame(&cell.grown(0, &picture), true);
        }
        if is_whole && !has_thin_walls {
            Self::LeftCells(cells.within(&picture))
        } else {
            Self::Removed
        }
    }
}

struct RuledSheet<'a> {
    ink: &'a Mask,
    tones: Option<&'a Tones>,
}

impl RuledSheet<'_> {
    fn at_least(&self, tone: u8) -> Mask {
        self.tones
            .map_or_else(|| self.ink.clone(), |tones| tones.at_least(tone))
    }

    fn tone(&self, pixel: Cell) -> u8 {
        match self.tones {
            Some(tones) => tones.at(pixel),
            None => u8::from(self.ink.get(pixel)) * WHOLE_INK,
        }
    }

    fn is_filled(&self, cell: &Frame) -> bool {
        2 * cell.pixels().filter(|&pixel| self.ink.get(pixel)).count() > cell.area()
    }

    /// The cells, and whether the lines show all of them.
    fn cells(&self) -> Option<(Tiling, bool)> {
        // All that the lines hold together.
        let mut web = self.ink.frame();
        // In black and white, every tone shows the same lines.
        let tries = if self.tones.is_some() { 2 } else { 1 };
        for palest in [CLEAR_LINE, PALEST_LINE].into_iter().take(tries) {
            let lines = self.at_least(palest).or(self.ink);
            web = parts(&lines, Touching::Corners)
                .into_iter()
                .max_by_key(|part| part.area)?
                .frame;
            if let Some(cells) = Tiling::of(&parts(&lines.inverted(), Touching::Sides), &web) {
                return Some((cells, true));
            }
        }
        let walls = parts(&self.at_least(WHOLE_INK), Touching::Corners);
        let cells = Tiling::of(&walls, &web)?;
        let picture = self.ink.frame();
        let reach = cells.frame().grown(cells.half_line(), &picture);
        if reach.rows == picture.rows || reach.columns == picture.columns {
            // With no margin, the cells fill the picture.
            return Some((Tiling::of(&walls, &picture)?, true));
        }
        let is_whole = web.area() >= cells.frame().area() / 2;
        Some((cells, is_whole))
    }

    /// The tone of each stretch of line that has floor on both sides, in rising order.
    fn tones_of_lines(&self, cells: &Tiling) -> Vec<u8> {
        let darkest_between = |[one, other]: [Frame; 2]| {
            let way = Frame::from(one.centre()).joined(&other.centre().into());
            // The middle of a cell may hold a letter.
            let third = way.area() / 3;
            let crossing = way.pixels().skip(third).take(third + 1);
            crossing.map(|pixel| self.tone(pixel)).max()
        };
        let is_floor = |pair: &[Frame; 2]| !pair.iter().any(|cell| self.is_filled(cell));
        let mut tones: Vec<u8> = cells
            .pairs()
            .filter(is_floor)
            .filter_map(darkest_between)
            .collect();
        tones.sort_unstable();
        tones
    }
}
