//! What a line across a picture meets: strokes that stand out from the ground on both their sides.

use super::colour::{Rgb8, Shade, brightness};
use super::decode::Raster;
use super::gauge::scattered;
use crate::Cell;

/// Lines across the picture, in each direction.
const LINES: usize = 48;
/// A change of fewer levels than this is no stroke.
const LEAST_CONTRAST: u8 = 20;

pub(super) struct Ridge {
    /// Where it stands out most.
    pub(super) colour: Rgb8,
    pub(super) height: u8,
    /// At half of its height.
    pub(super) width: usize,
}

impl Ridge {
    pub(super) fn weight(&self) -> usize {
        usize::from(self.height).pow(2)
    }
}

/// The strokes on some rows and columns, where `height` says how much a colour stands out.
pub(super) fn strokes(raster: &Raster, height: impl Fn(Rgb8) -> u8) -> Vec<Ridge> {
    let rows = scattered(raster.rows(), LINES)
        .map(|row| raster.pixels[row * raster.columns..][..raster.columns].to_vec());
    let column = |column| {
        (0..raster.rows())
            .map(|row| raster.at(Cell::new(row, column)))
            .collect()
    };
    let mut strokes = Vec::new();
    for line in rows.chain(scattered(raster.columns, LINES).map(column)) {
        let heights: Vec<u8> = line.iter().map(|&colour| height(colour)).collect();
        for (peak, ground) in peaks(&heights) {
            let is_high = |height: &&u8| **height > heights[peak].midpoint(ground);
            let width = heights[..peak].iter().rev().take_while(is_high).count()
                + heights[peak..].iter().take_while(is_high).count();
            strokes.push(Ridge {
                colour: line[peak],
                height: heights[peak] - ground,
                width,
            });
        }
    }
    strokes
}

/// Each peak that rises clearly and falls again, with the higher of its two valleys.
fn peaks(heights: &[u8]) -> Vec<(usize, u8)> {
    let mut peaks: Vec<(usize, u8)> = Vec::new();
    let mut valley = heights[0];
    let mut peak: Option<usize> = None;
    for (at, &height) in heights.iter().enumerate() {
        match peak {
            Some(top) if height > heights[top] => peak = Some(at),
            // A dip within a stroke is shallow beside the stroke itself.
            Some(top)
                if heights[top] - height >= LEAST_CONTRAST.max((heights[top] - valley) / 2) =>
            {
                peaks.push((top, valley));
                (peak, valley) = (None, height);
            }
            Some(_) => {}
            None if height.saturating_sub(valley) >= LEAST_CONTRAST => peak = Some(at),
            None => valley = valley.min(height),
        }
    }
    peaks
}

/// The stroke in the middle by `measure`, where each counts by the square of its height. So it is a
/// wall, and neither one of many faint lines nor one of a few dark letters.
pub(super) fn typical(strokes: &mut [Ridge], measure: impl Fn(&Ridge) -> usize) -> Option<&Ridge> {
    strokes.sort_unstable_by_key(measure);
    let mut left = strokes.iter().map(Ridge::weight).sum::<usize>() / 2;
    strokes.iter().find(|stroke| {
        left = left.saturating_sub(stroke.weight());
        left == 0
    })
}

/// Walls are dark, unless the light strokes are far the thinner.
pub(super) fn likelier_shade(raster: &Raster) -> Shade {
    let width = |shade: Shade| {
        let mut strokes = strokes(raster, |colour| !brightness(shade.as_dark(colour)));
        typical(&mut strokes, |stroke| stroke.width).map(|stroke| stroke.width)
    };
    match (width(Shade::Dark), width(Shade::Light)) {
        (Some(dark), Some(light)) if 3 * light < 2 * dark => Shade::Light,
        _ => Shade::Dark,
    }
}
