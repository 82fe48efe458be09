//! A picture as ink and marks, and its walls at each threshold.
//!
//! A stricter threshold takes fainter ink for wall. It must not also thicken every wall by its soft
//! edge, or the route would change with the threshold though nothing else did. So the faint ink
//! beside solid ink is peeled off again, as far as that opens no way:
//!
//! ```text
//!    ####+      ####+++++####        +++++      # solid   + faint
//!    ####   →   ####+++++####   →    +++++
//!    an edge goes    a bridge stays   a faint wall stays
//! ```

use std::cmp::Ordering;
use std::rc::Rc;

use super::colour::Shade;
use super::decode::Raster;
use super::enclosure::walled_frame;
use super::frame::Frame;
use super::gauge::{Gauge, LEAST_DRAWN_PASSAGE};
use super::ink::{SOLID, Tones};
use super::marks::{self, Patch};
use super::mask::Mask;
use super::parts::Part;
use super::ruling::Ruling;

/// An edge fades over this many pixels at most.
const WIDEST_EDGE: usize = 8;
/// The lines of a ruling that are paler than this are no walls at any threshold that is tried first.
const RULED: u8 = 16;
/// Beside a thin line, a pixel of this tone is part of the line, and no route scrapes through it.
const RIM: u8 = 16;

pub(super) struct Inking {
    pub(super) wall: Shade,
    /// `None` if its ink is the same at every threshold.
    pub(super) tones: Option<Tones>,
    solid: Mask,
    pub(super) marks: Vec<Patch>,
    /// The strong patches of colour that were taken for floor, marks included.
    pub(super) paint: Vec<Part>,
    pub(super) ruling: Ruling,
    /// How far the soft edge of a wall may reach, and all that lies so near solid ink.
    edge: Option<(usize, Mask)>,
    /// Whether its edges are soft, so that they show its squares only roughly.
    pub(super) is_soft: bool,
}

impl Inking {
    pub(super) fn of_ink(wall: Shade, mut ink: Mask) -> Self {
        let ruling = Ruling::remove(&mut ink, None);
        Self {
            wall,
            tones: None,
            solid: ink,
            marks: Vec::new(),
            paint: Vec::new(),
            ruling,
            edge: None,
            is_soft: false,
        }
    }

    /// `None` if it is blank.
    pub(super) fn of(raster: &Rc<Raster>, wall: Shade, is_lossy: bool) -> Option<Self> {
        let mut tones = Tones::of(raster, wall, is_lossy)?;
        let (marks, paint) = marks::lift(&mut tones, is_lossy);
        let mut solid = tones.at_least(SOLID);
        marks::erase_outlines(&mut solid, &marks, |pixel| tones.erase(pixel));
        let Gauge {
            passage,
            wall: thickness,
        } = Gauge::of(&solid).unwrap_or(Gauge::PIXELS);
        let rim = tones.at_least(RIM).and(&solid.dilated(1));
        let is_soft = rim.count() > solid.count();
        if passage >= LEAST_DRAWN_PASSAGE.max(2 * thickness) {
            solid = solid.or(&rim);
        }
        let reach = (passage / 4).clamp(1, WIDEST_EDGE);
        let mut drawing = Self {
            wall,
            edge: Some((reach, solid.dilated(reach))),
            is_soft,
            solid,
            tones: Some(tones),
            marks,
            paint,
            ruling: Ruling::Absent,
        };
        let mut ink = drawing.ink(RULED);
        drawing.ruling = Ruling::remove(&mut ink, drawing.tones.as_ref());
        if drawing.ruling != Ruling::Absent {
            drawing.solid = ink;
            drawing.edge = None;
        }
        Some(drawing)
    }

    /// Whether it is no photograph: its edges are sharp, or it has neither noise nor shadow.
    pub(super) fn is_clean(&self) -> bool {
        !self.is_soft || self.tones.as_ref().is_none_or(|tones| tones.is_clean)
    }

    /// Whether every threshold gives the same ink.
    pub(super) fn is_exact(&self) -> bool {
        let is_all_solid =
            |faintest| !self.is_soft && self.ink(faintest).count() == self.solid.count();
        self.is_clean() && self.faintest().is_none_or(is_all_solid)
    }

    /// Whether it has two square marks, as a field of cells has, but a wall runs round all its ink and
    /// leaves them out.
    pub(super) fn has_squares_outside(&self) -> bool {
        let [one, other] = &self.marks[..] else {
            return false;
        };
        let is_outside = |frame: Frame| {
            [one, other]
                .iter()
                .all(|mark| mark.is_square() && !frame.contains(mark.middle))
        };
        self.solid.bounds().is_some_and(is_outside) && walled_frame(&self.solid).is_some()
    }

    /// The lowest threshold worth trying, if the threshold matters.
    pub(super) fn faintest(&self) -> Option<u8> {
        self.edge
            .as_ref()
            .and(self.tones.as_ref())
            .map(|tones| tones.faintest)
    }

    /// What is ink from the tone `threshold` on.
    pub(super) fn ink(&self, threshold: u8) -> Mask {
        let (Some(tones), Some((reach, edge))) = (&self.tones, &self.edge) else {
            return self.solid.clone();
        };
        let ink = tones.at_least(threshold);
        match threshold.cmp(&SOLID) {
            Ordering::Greater => return ink,
            Ordering::Equal => return self.solid.clone(),
            Ordering::Less => {}
        }
        let ink = ink.or(&self.solid);
        let faint = ink.clone().without(edge);
        let kept = match faint.bounds() {
            Some(_) => faint.dilated(1).or(&self.solid),
            None => self.solid.clone(),
        };
        ink.peeled(&kept, *reach)
    }
}
