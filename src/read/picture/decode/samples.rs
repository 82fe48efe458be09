//! Samples of any depth, with or without alpha, to the colours of a [`Raster`].
//!
//! An array that is saved as a picture often holds 0 and 1, or 0 to 255 in sixteen bits. A viewer
//! shows it black. Such a picture is scaled so that its brightest sample is full.

use super::Raster;
use crate::read::picture::colour::{Rgb8, brightness};

pub(super) const WHITE: Rgb8 = [u8::MAX; 3];
/// A picture is dim if no sample reaches one part in this many of the range.
const DIM: u8 = 4;

impl Raster {
    /// A pixel has 1 to 4 `channels`: grey or red, green and blue, and then perhaps alpha.
    pub(super) fn of_samples(columns: usize, channels: usize, samples: &[u8]) -> Self {
        let pixels = match channels {
            1 => samples.iter().map(|&grey| [grey; 3]).collect(),
            2 => on_paper(samples, |[grey, alpha]| [grey, grey, grey, alpha]),
            3 => samples.as_chunks().0.to_vec(),
            _ => on_paper(samples, |pixel| pixel),
        };
        Self { columns, pixels }
    }

    /// The same for sixteen bits, which are scaled before the low ones are lost.
    pub(super) fn of_deep_samples(
        columns: usize,
        channels: usize,
        samples: impl Iterator<Item = u16> + Clone,
    ) -> Self {
        let is_alpha = |at: usize| matches!((channels, at % channels), (2, 1) | (4, 3));
        // What is transparent will be paper, and so is bright.
        let light = |(at, sample): (usize, u16)| match is_alpha(at) {
            true if sample == u16::MAX => 0,
            true => u16::MAX,
            false => sample,
        };
        let brightest = samples.clone().enumerate().map(light).max().unwrap_or(0);
        let is_dim = (1..=u16::MAX / u16::from(DIM)).contains(&brightest);
        let narrow = |(at, sample): (usize, u16)| match is_dim && !is_alpha(at) {
            true => (u32::from(sample) * 255 / u32::from(brightest)) as u8,
            false => (sample >> 8) as u8,
        };
        let samples: Vec<u8> = samples.enumerate().map(narrow).collect();
        Self::of_samples(columns, channels, &samples)
    }

    pub(super) fn brightened(mut self) -> Self {
        let samples = self.pixels.as_flattened_mut();
        if samples.iter().all(|&sample| sample <= u8::MAX / DIM) {
            let brightest = samples.iter().copied().fold(1, u8::max);
            for sample in samples {
                *sample = (u16::from(*sample) * 255 / u16::from(brightest)) as u8;
            }
        }
        self
    }
}

/// Lays the picture on white; or on black, if it has nothing that would show on white.
fn on_paper<const N: usize>(samples: &[u8], widen: impl Fn([u8; N]) -> [u8; 4]) -> Vec<Rgb8> {
    let pixels = samples.as_chunks().0.iter().map(|&pixel| widen(pixel));
    let shows_on_white = pixels
        .clone()
        .any(|pixel| brightness(laid_on(WHITE, pixel)) < 224);
    let paper = if shows_on_white { WHITE } else { [0; 3] };
    pixels.map(|pixel| laid_on(paper, pixel)).collect()
}

pub(super) fn laid_on(paper: Rgb8, [red, green, blue, alpha]: [u8; 4]) -> Rgb8 {
    let mix = |own: u8, under: u8| {
        ((u32::from(own) * u32::from(alpha) + u32::from(under) * u32::from(!alpha)) / 255) as u8
    };
    [
        mix(red, paper[0]),
        mix(green, paper[1]),
        mix(blue, paper[2]),
    ]
}
