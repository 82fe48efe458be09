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

use super::colour::Shade;
use super::decode::Raster;
use super::enclosure::LEAST_DRAWN_PASSAGE;
use super::gauge::Gauge;
use super::ink::{SOLID, Tones};
use super::marks::{self, Patch};
use super::mask::Mask;
use super::ruling::Ruling;

/// An edge fades over this many pixels at most.
const WIDEST_EDGE: usize = 8;
/// The lines of a ruling that are paler than this are no walls at any threshold that is tried first.
const RULED: u8 = 16;
/// Beside a thin line, a pixel of this tone is part of the line, and no route scrapes through it.
const RIM: u8 = 16;

pub(super) struct Drawing<'a> {
    pub(super) wall: Shade,
    /// `None` if its ink is the same at every threshold.
    pub(super) tones: Option<Tones<'a>>,
    solid: Mask,
    pub(super) marks: Vec<Patch>,
    pub(super) ruling: Ruling,
    /// How far the soft edge of a wall may reach, and all that lies so near solid ink.
    edge: Option<(usize, Mask)>,
    /// Whether its edges are soft, so that they show its squares only roughly.
    pub(super) is_soft: bool,
}

impl<'a> Drawing<'a> {
    pub(super) fn of_ink(wall: Shade, mut ink: Mask) -> Self {
        let ruling = Ruling::remove(&mut ink, None);
        Self {
            wall,
            tones: None,
            solid: ink,
            marks: Vec::new(),
            ruling,
            edge: None,
            is_soft: false,
        }
    }

    /// `None` if it is blank.
    pub(super) fn of(raster: &'a Raster, wall: Shade, is_lossy: bool) -> Option<Self> {
        let mut tones = Tones::of(raster, wall, is_lossy)?;
        let marks = marks::lift(&mut tones, is_lossy);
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
