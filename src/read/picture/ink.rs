//! Which pixels are ink.
//!
//! A pixel's *tone* is how far its colour lies from the paper's toward the ink's. From half way on
//! it is ink, so soft edges thicken no wall. But a thin line that was shrunk or blurred may be faint
//! all over, and must not be walked through, while a watermark as faint must. The line is told by
//! its shape:
//!
//! ```text
//!   tone across   a faint line: ink   a wall's soft edge: paper   a watermark: paper
//!                      _.^._              ####^._                   _.-----._
//! ```

use super::colour::{Colour, Shift, brightness, chroma, hue, is_vivid};
use super::decode::Raster;
use super::gauge::Gauge;
use super::mask::Mask;
use super::units::square_side;
use crate::Cell;

/// Tones are counted in hundredths.
const FULL: f32 = 100.0;
const HALF: u8 = 50;
/// A patch of this tone is a wall, unless it is the edge of a darker one.
const PATCH: u8 = 36;
/// A line is one if it stands this far above both of its sides.
const RIDGE: u8 = 16;
/// A broader line, of up to twice this many pixels, must stand out more, as no watermark does.
const BROAD_REACH: isize = 5;
const BROAD_RIDGE: u8 = 25;
/// An edge fades over this many pixels at most.
const WIDEST_BLUR: isize = 16;
/// A passage of this many pixels can spare one on each side.
const ROOMY_PASSAGE: usize = 10;
/// How far a colour must lie from all mixtures of paper and ink to be a third.
const LEAST_DEPARTURE: f32 = 56.0;
/// JPEG shifts the colour of a thin line, but by less than these degrees of hue.
const SAME_HUE: f32 = 35.0;

#[derive(Clone, Copy)]
pub(super) struct Inks {
    pub(super) paper: Colour,
    pub(super) ink: Colour,
}

impl Inks {
    fn axis(self) -> Shift {
        Shift::between(self.paper, self.ink)
    }

    /// Whether `colour` is neither paper nor ink, nor any mixture of them.
    fn is_third_colour(self, colour: Colour) -> bool {
        let has_hue_of = |known: Colour| {
            let apart = (hue(known) - hue(colour)).abs();
            chroma(known) > chroma(colour) / 2 && apart.min(360.0 - apart) < SAME_HUE
        };
        is_vivid(colour)
            && Shift::between(self.paper, colour)
                .across(self.axis())
                .length()
                >= LEAST_DEPARTURE
            && !has_hue_of(self.ink)
            && !has_hue_of(self.paper)
    }

    /// The tone from which a pixel is ink. Where mid-grey is about half way, it is that: then a
    /// picture in black and white has the same walls whatever its exact black.
    fn threshold(self) -> u8 {
        let [paper, ink] = [self.paper, self.ink].map(|colour| f32::from(brightness(colour)));
        let mid_grey = FULL * (paper - 127.5) / (paper - ink);
        if (40.0..=60.0).contains(&mid_grey) {
            mid_grey.round() as u8
        } else {
            HALF
        }
    }
}

/// The tone of every pixel.
pub(super) struct Tones<'a> {
    raster: &'a Raster,
    inks: Inks,
    tones: Vec<u8>,
    counts_soft_edges: bool,
}

impl<'a> Tones<'a> {
    /// With `counts_soft_edges`, the blurred edge of a wall is ink too, where there is room for it.
    pub(super) fn new(raster: &'a Raster, inks: Inks, counts_soft_edges: bool) -> Self {
        let axis = inks.axis();
        let scale = FULL / axis.dot(axis);
        let tone = |&colour: &Colour| (Shift::between(inks.paper, colour).dot(axis) * scale) as u8;
        Self {
            raster,
            inks,
            tones: raster.pixels.iter().map(tone).collect(),
            counts_soft_edges,
        }
    }

    pub(super) fn third_colours(&self) -> Mask {
        let mut mask = Mask::new(0, self.raster.columns);
        for row in self.raster.pixels.chunks_exact(self.raster.columns) {
            mask.push_row(row, |colour| {
                is_vivid(colour) && self.inks.is_third_colour(colour)
            });
        }
        mask
    }

    /// Everything outside is paper.
    pub(super) fn at(&self, pixel: Cell) -> u8 {
        let Cell { row, column } = pixel;
        if row < self.raster.rows() && column < self.raster.columns {
            self.tones[row * self.raster.columns + column]
        } else {
            0
        }
    }

    pub(super) fn colour(&self, pixel: Cell) -> Colour {
        self.raster.at(pixel)
    }

    /// Whether a patch of `colour` is dark enough to be a wall.
    pub(super) fn may_be_wall(&self, colour: Colour) -> bool {
        FULL * Shift::between(self.inks.paper, colour).along(self.inks.axis())
            >= f32::from(RIDGE + PATCH) / 2.0
    }

    /// Takes `paint` out of `pixel`, so that only the ink under or beside it counts. After a lossy
    /// compression that leaves a faint ring round the paint, which is no line.
    pub(super) fn wash(&mut self, pixel: Cell, paint: Colour, is_lossy: bool) {
        let ink_alone = self
            .inks
            .axis()
            .across(Shift::between(self.inks.paper, paint));
        let tone =
            (FULL * Shift::between(self.inks.paper, self.colour(pixel)).along(ink_alone)) as u8;
        let old = &mut self.tones[pixel.row * self.raster.columns + pixel.column];
        *old = if is_lossy && tone < HALF {
            0
        } else {
            tone.min(*old)
        };
    }

    pub(super) fn at_least(&self, least: u8) -> Mask {
        let mut mask = Mask::new(0, self.raster.columns);
        for row in self.tones.chunks_exact(self.raster.columns) {
            mask.push_row(row, |tone| tone >= least);
        }
        mask
    }

    pub(super) fn solid_ink(&self) -> Mask {
        self.at_least(self.inks.threshold())
    }

    pub(super) fn ink(&self) -> Mask {
        let solid = self.solid_ink();
        let tinged = self.at_least(RIDGE).without(&solid);
        // Whole squares with soft edges have no thin lines.
        let is_squares = square_side(&solid, &solid.frame()) > 1;
        if is_squares && tinged.clone().without(&solid.dilated(1)).count() == 0 {
            return solid;
        }
        let mut faint = solid.blank_like();
        for row in 0..tinged.rows() {
            for column in tinged.runs(row).flatten() {
                let pixel = Cell::new(row, column);
                if [[0, 1], [1, 0]]
                    .into_iter()
                    .any(|across| self.is_faint_line(pixel, across))
                {
                    faint.set(pixel, true);
                }
            }
        }
        // Where a faint line meets another or a wall, its sides are dark too.
        let mut near_lines = faint.dilated(2);
        let is_roomy = || Gauge::of(&solid).is_some_and(|gauge| gauge.passage >= ROOMY_PASSAGE);
        if self.counts_soft_edges && is_roomy() {
            near_lines = near_lines.or(&solid.stepped());
        }
        near_lines.and(&tinged).or(&solid)
    }

    /// Whether `pixel` is on a faint line that the step `across` crosses.
    fn is_faint_line(&self, pixel: Cell, across: [isize; 2]) -> bool {
        // So many steps along the line, and so many across it.
        let tone_at = |along: isize, aside: isize| {
            let down = along * across[1] + aside * across[0];
            let right = along * across[0] + aside * across[1];
            let row = pixel.row.wrapping_add_signed(down);
            let column = pixel.column.wrapping_add_signed(right);
            self.at(Cell::new(row, column))
        };
        let tone = |steps| tone_at(0, steps);
        let is_edge_of_wall = || [-1, 1].into_iter().any(|way| tone_at(way, 0) >= HALF);
        // The blurred end of a wall looks like a line too, but fades steadily from ink to paper.
        let is_end_of_wall = || {
            [-1, 1].into_iter().any(|way| {
                let falls =
                    |&steps: &isize| tone_at(steps * way, 0) < tone_at((steps - 1) * way, 0);
                let is_ink = |steps: isize| tone_at((steps - 1) * way, 0) >= HALF;
                let is_paper =
                    |steps: isize| (-1..=1).all(|aside| tone_at(steps * way, aside) < RIDGE);
                (-WIDEST_BLUR..=0).rev().take_while(falls).any(is_ink)
                    && (1..=WIDEST_BLUR).take_while(falls).any(is_paper)
            })
        };
        let own = tone(0);
        let beside = tone(-1).max(tone(1));
        let is_ridge = || own >= beside && own.saturating_sub(tone(-2).max(tone(2))) >= RIDGE;
        let is_patch = || {
            own >= PATCH
                && (-3..=3).all(|steps| tone(steps) < HALF)
                && tone(-1).min(tone(1)) >= PATCH
                && !is_edge_of_wall()
        };
        let is_broad_ridge = || {
            own.saturating_sub(tone(-BROAD_REACH).max(tone(BROAD_REACH))) >= BROAD_RIDGE
                && (-BROAD_REACH..=BROAD_REACH).all(|steps| tone(steps) < HALF)
                && !is_edge_of_wall()
        };
        (is_ridge() || is_patch() || is_broad_ridge()) && !is_end_of_wall()
    }
}
