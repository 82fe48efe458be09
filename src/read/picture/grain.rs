//! The noise of a picture, and the smoothing that it asks for.

use super::colour::{Rgb8, brightness};
use super::decode::Raster;

const SAMPLED_ROWS: usize = 64;
/// Noise below this, in levels of grey, hides no wall and makes none.
const HARMLESS: f32 = 4.0;
/// Nor does noise below this part of the contrast.
const HARMLESS_SHARE: f32 = 16.0;
/// Each pass widens a line by a pixel on either side.
const MOST_PASSES: usize = 3;

/// The standard deviation of the paper's brightness. Most pixels lie on no edge, so it shows in the
/// lower half of the differences between pixels that are a little apart.
pub(super) fn noise(raster: &Raster) -> f32 {
    // Neighbours share their noise in a picture that was compressed or enlarged.
    const APART: usize = 2;
    /// A third of the differences of two normal values are below this many deviations.
    const LOWEST_THIRD: f32 = 0.61;
    let mut counts = [0_usize; 256];
    let rows = raster.pixels.chunks_exact(raster.columns);
    for row in rows.step_by(raster.rows().div_ceil(SAMPLED_ROWS)) {
        for (one, other) in row.iter().zip(&row[APART.min(row.len())..]) {
            counts[usize::from(brightness(*one).abs_diff(brightness(*other)))] += 1;
        }
    }
    // Noise has small differences too. Without them, these are the edges of a fine maze.
    if counts[1..4] == [0; 3] {
        return 0.0;
    }
    let mut left = counts.iter().sum::<usize>() / 3;
    let difference = counts.iter().position(|&count| {
        left = left.saturating_sub(count);
        left == 0
    });
    difference.unwrap_or(0) as f32 / LOWEST_THIRD
}

/// `raster` with its noise made harmless, if it is not. A fine maze that looks like noise has only
/// two colours, and is left alone.
pub(super) fn smoothed(raster: &Raster) -> Option<Raster> {
    // Smoothing would only wipe out the fine walls of a picture whose ink is far above its noise.
    let first = noise(raster);
    if first < HARMLESS || HARMLESS_SHARE * first < contrast(raster) {
        return None;
    }
    let mut smooth: Option<Raster> = None;
    for _ in 0..MOST_PASSES {
        let last = smooth.as_ref().unwrap_or(raster);
        let noise = noise(last);
        if noise < HARMLESS || noise > f32::from(u8::MAX / 4) || last.rows().min(last.columns) < 3 {
            break;
        }
        smooth = Some(blurred(last));
    }
    smooth
}

/// From the darkest twentieth of the pixels to the brightest.
fn contrast(raster: &Raster) -> f32 {
    let rows = raster
        .pixels
        .chunks_exact(raster.columns)
        .step_by(raster.rows().div_ceil(SAMPLED_ROWS));
    let mut levels: Vec<u8> = rows.flatten().map(|&colour| brightness(colour)).collect();
    levels.sort_unstable();
    f32::from(levels[levels.len() - 1 - levels.len() / 20] - levels[levels.len() / 20])
}

/// By the weights 1, 2, 1 in each direction.
fn blurred(raster: &Raster) -> Raster {
    let row = |at: usize| {
        raster.pixels[at.min(raster.rows() - 1) * raster.columns..][..raster.columns].as_flattened()
    };
    let mut pixels: Vec<Rgb8> = vec![[0; 3]; raster.pixels.len()];
    let mut sums = vec![0_u16; 3 * (raster.columns + 2)];
    for (at, out) in pixels.chunks_exact_mut(raster.columns).enumerate() {
        let columns = row(at.saturating_sub(1))
            .iter()
            .zip(row(at))
            .zip(row(at + 1));
        for (sum, ((&above, &own), &below)) in sums[3..].iter_mut().zip(columns) {
            *sum = u16::from(above) + 2 * u16::from(own) + u16::from(below);
        }
        let end = sums.len() - 3;
        sums.copy_within(3..6, 0);
        sums.copy_within(end - 3..end, end);
        let beside = sums.iter().zip(&sums[3..]).zip(&sums[6..]);
        for (value, ((left, own), right)) in out.as_flattened_mut().iter_mut().zip(beside) {
            *value = ((left + 2 * own + right + 8) / 16) as u8;
        }
    }
    Raster {
        columns: raster.columns,
        pixels,
    }
}
