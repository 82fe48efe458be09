//! How much each pixel is ink.
//!
//! A pixel's *tone* is how far its colour is from the paper near it, in hundredths of how far the
//! walls are. So walls of any colour have a tone, and shadow and grain have next to none.

use std::rc::Rc;

use super::colour::{Mix, Rgb8, Shade, Shift, brightness, chroma, hue};
use super::decode::Raster;
use super::grain;
use super::mask::Mask;
use super::paper::Paper;
use super::strokes::{self, Ridge};
use crate::Cell;

/// From this tone on, a pixel is ink beyond doubt.
pub(super) const SOLID: u8 = 50;
/// Below these tones nothing is ink: in an exact picture, and after a lossy compression.
const FAINTEST: [u8; 2] = [6, 12];
/// Noise reaches this many deviations too seldom to bar a passage.
const DEVIATIONS: f32 = 3.0;
/// How far a colour must lie from all mixtures of paper and ink to be a third.
const LEAST_DEPARTURE: f32 = 30.0;
/// JPEG shifts the colour of a thin line, but by less than these degrees of hue.
const SAME_HUE: f32 = 35.0;

/// The tone of every pixel.
pub(super) struct Tones {
    /// On even paper, in even light.
    raster: Rc<Raster>,
    paper: Rgb8,
    ink: Rgb8,
    tones: Vec<u8>,
    /// The lowest tone that noise does not reach.
    pub(super) faintest: u8,
    /// Whether it has neither noise nor shadow.
    pub(super) is_clean: bool,
}

/// How much darker than `paper` a colour is. Its brightness and its darkest channel count alike,
/// since yellow is hardly darker than white, and yet is plainly ink.
#[inline]
fn depth(paper: Rgb8, colour: Rgb8) -> u8 {
    let lost = |channel: usize| paper[channel].saturating_sub(colour[channel]);
    let lost @ [red, green, blue] = [lost(0), lost(1), lost(2)];
    brightness(lost).midpoint(red.max(green).max(blue))
}

/// The depth of each pixel, times `scale` over 256. Both passes are plain enough for vectors.
fn tones(pixels: &[Rgb8], paper: Rgb8, shade: Shade, scale: u32) -> Vec<u8> {
    let [flip, ..] = shade.as_dark([0; 3]);
    crate::cpu::with_widest_vectors(
        #[inline(always)]
        move || {
            let mut tones = vec![0; pixels.len()];
            for (tone, &[red, green, blue]) in tones.iter_mut().zip(pixels) {
                *tone = depth(paper, [red ^ flip, green ^ flip, blue ^ flip]);
            }
            for tone in &mut tones {
                *tone = ((u32::from(*tone) * scale) >> 8).min(255) as u8;
            }
            tones
        },
    )
}

impl Tones {
    /// `None` if nothing stands out from the paper toward `shade`.
    pub(super) fn of(raster: &Rc<Raster>, shade: Shade, is_lossy: bool) -> Option<Self> {
        let is_noisy = grain::noise(raster) > 0.0;
        let paper = Paper::of(raster, shade, is_noisy, is_lossy);
        let raster = paper
            .evened(raster, shade)
            .map_or_else(|| raster.clone(), Rc::new);
        let depth = |colour| depth(paper.colour, shade.as_dark(colour));
        let ink = wall_colour(&raster, depth)?;
        let full = f32::from(depth(ink).max(1));
        let scale = (100.0 * 256.0 / full).ceil() as u32;
        let tones = tones(&raster.pixels, paper.colour, shade, scale);
        let noise = (100.0 * DEVIATIONS * grain::noise(&raster) / full) as u8;
        Some(Self {
            is_clean: noise < FAINTEST[0] / 2 && paper.is_evenly_lit(),
            raster,
            paper: shade.as_dark(paper.colour),
            ink,
            tones,
            faintest: noise.clamp(FAINTEST[usize::from(is_lossy)], SOLID),
        })
    }

    fn axis(&self) -> Shift {
        Shift::between(self.paper, self.ink)
    }

    /// Whether `colour` is neither paper nor ink, nor any mixture of them.
    pub(super) fn is_third_colour(&self, colour: Rgb8) -> bool {
        let has_hue_of = |known: Rgb8| {
            let apart = || (hue(known) - hue(colour)).abs();
            chroma(known) > chroma(colour) / 2
                && chroma(colour) > chroma(known) / 4
                && apart().min(360.0 - apart()) < SAME_HUE
        };
        Shift::between(self.paper, colour)
            .across(self.axis())
            .length()
            >= LEAST_DEPARTURE
            && !has_hue_of(self.ink)
            && !has_hue_of(self.paper)
    }

    pub(super) fn third_colours(&self) -> Mask {
        /// Colours are judged in cubes of this many bits a side.
        const BITS: usize = 5;
        let index = |colour: Rgb8| {
            colour.iter().fold(0, |index, &value| {
                index << BITS | usize::from(value) >> (8 - BITS)
            })
        };
        /// The channels of a grey differ by at most this.
        const GREY: u8 = 8;
        let is_grey = chroma(self.paper).max(chroma(self.ink)) <= GREY / 2;
        let verdicts = vec![std::cell::Cell::new(None); 1 << (3 * BITS)];
        let is_third = |colour: Rgb8| {
            let verdict = &verdicts[index(colour)];
            verdict.get().unwrap_or_else(|| {
                let is_third = self.is_third_colour(colour);
                verdict.set(Some(is_third));
                is_third
            })
        };
        let mut mask = Mask::new(0, self.raster.columns);
        for row in self.raster.pixels.chunks_exact(self.raster.columns) {
            // Most rows of most mazes are grey, and that is far quicker to see.
            let most_chroma = || {
                crate::cpu::with_widest_vectors(
                    #[inline(always)]
                    || row.iter().fold(0, |most, &colour| chroma(colour).max(most)),
                )
            };
            match is_grey && most_chroma() <= GREY {
                true => mask.push_row(row, |_| false),
                false => mask.push_row(row, is_third),
            }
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

    pub(super) fn colour(&self, pixel: Cell) -> Rgb8 {
        self.raster.at(pixel)
    }

    /// Takes `paint` out of `pixel`, so that only the ink under or beside it counts. That leaves a
    /// faint ring round the paint, which is no line.
    pub(super) fn wash(&mut self, pixel: Cell, paint: Rgb8) {
        let shift = Shift::between(self.paper, self.colour(pixel));
        if shift.across(self.axis()).length() < LEAST_DEPARTURE / 8.0 {
            return;
        }
        let ink_alone = self.axis().across(Shift::between(self.paper, paint));
        let tone = (100.0 * shift.along(ink_alone)) as u8;
        let old = &mut self.tones[pixel.row * self.raster.columns + pixel.column];
        *old = if tone < SOLID { 0 } else { tone.min(*old) };
    }

    pub(super) fn erase(&mut self, pixel: Cell) {
        self.tones[pixel.row * self.raster.columns + pixel.column] = 0;
    }

    pub(super) fn at_least(&self, least: u8) -> Mask {
        let mut mask = Mask::new(0, self.raster.columns);
        for row in self.tones.chunks_exact(self.raster.columns) {
            mask.push_row(row, |tone| tone >= least);
        }
        mask
    }
}

/// The commonest colour among the strokes that are about as deep as the typical one.
fn wall_colour(raster: &Raster, depth: impl Fn(Rgb8) -> u8 + Copy) -> Option<Rgb8> {
    let mut strokes = strokes::strokes(raster, depth);
    let Some(typical) = strokes::typical(&mut strokes, |stroke| depth(stroke.colour).into()) else {
        // A few blocks at the edge make no stroke.
        return raster
            .pixels
            .iter()
            .copied()
            .max_by_key(|&colour| depth(colour))
            .filter(|&colour| depth(colour) > 24);
    };
    let usual = depth(typical.colour);
    // Between two kinds of stroke, the one in the middle may be a rare one, such as a mark.
    let is_within = |stroke: &Ridge, slack: u8| depth(stroke.colour).abs_diff(usual) <= slack;
    let near: usize = strokes
        .iter()
        .filter(|stroke| is_within(stroke, usual / 8))
        .map(Ridge::weight)
        .sum();
    let is_rare = 10 * near < strokes.iter().map(Ridge::weight).sum();
    strokes.retain(|stroke| is_within(stroke, usual / if is_rare { 2 } else { 8 }));
    let cube = |stroke: &Ridge| stroke.colour.map(|value| value / 64);
    strokes.sort_unstable_by_key(cube);
    let commonest = strokes
        .chunk_by(|one, other| cube(one) == cube(other))
        .max_by_key(|alike| alike.len())?;
    let mut mix = Mix::default();
    commonest.iter().for_each(|stroke| mix.add(stroke.colour));
    Some(mix.mean())
}
