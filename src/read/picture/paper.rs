//! The colour of the paper near each pixel, so that a shadow or a tint is no ink.
//!
//! The picture is cut into blocks, and each takes a bright colour of its own. A grey closing then
//! wipes out the lines, and leaves regions whose colour changes only gently. A region with lines
//! on it is paper. A bare one is a thick wall, a desk or a patch of some other kind, and is measured
//! against the paper beside it.

use crate::graph::{Node, components, flood};

use super::colour::{Mix, Rgb8, Shade, brightness};
use super::decode::Raster;
use crate::Cell;

/// Blocks along the longer side.
const BLOCKS: usize = 96;
const LEAST_BLOCK: usize = 4;
const SAMPLES_A_SIDE: usize = 5;
/// The closing wipes out lines of up to twice this many blocks.
const CLOSING: usize = 2;
/// The share by which light may change from a block to the next: in a drawing, and in a photograph.
const GENTLE: [f32; 2] = [0.13, 0.22];
/// A region is paper if it has this part of the lines and of the size of the most lined one.
const LINED_SHARE: usize = 5;
/// So many levels darker than its paper, a sample is on a line.
const LINE_DEPTH: u8 = 24;

/// In a picture whose walls are dark.
pub(super) struct Paper {
    side: usize,
    rows: usize,
    columns: usize,
    blocks: Vec<Rgb8>,
    /// The colour that it has in good light.
    pub(super) colour: Rgb8,
}

/// Blocks whose colour changes only gently from each to the next.
#[derive(Clone, Copy, Default)]
struct EvenArea {
    blocks: usize,
    /// Those with a line on them.
    lined: usize,
    /// The sum of the squares of their brightness.
    light: usize,
}

impl Paper {
    pub(super) fn of(raster: &Raster, shade: Shade, is_noisy: bool, is_lossy: bool) -> Self {
        let side = raster
            .rows()
            .max(raster.columns)
            .div_ceil(BLOCKS)
            .max(LEAST_BLOCK);
        let (rows, columns) = (raster.rows().div_ceil(side), raster.columns.div_ceil(side));
        let mut paper = Self {
            side,
            rows,
            columns,
            blocks: Vec::new(),
            colour: [0; 3],
        };
        let (bright, dark): (Vec<Rgb8>, Vec<Rgb8>) = (0..rows * columns)
            .map(|block| paper.extremes(raster, shade, block))
            .unzip();
        paper.blocks = bright;
        paper.filter(CLOSING, brighter);
        paper.filter(CLOSING, darker);
        let is_paper =
            paper.lined_regions(&dark, GENTLE[usize::from(is_noisy)], !is_noisy && !is_lossy);
        paper.fill_in(is_paper);
        paper
    }

    /// A bright colour of `block`, though not so bright as the halo of a line; and its darkest.
    fn extremes(&self, raster: &Raster, shade: Shade, block: usize) -> (Rgb8, Rgb8) {
        let at = |block: usize, sample: usize, length: usize| {
            (block * self.side + (2 * sample + 1) * self.side / (2 * SAMPLES_A_SIDE))
                .min(length - 1)
        };
        let mut samples: [u32; SAMPLES_A_SIDE * SAMPLES_A_SIDE] = std::array::from_fn(|sample| {
            let row = at(block / self.columns, sample / SAMPLES_A_SIDE, raster.rows());
            let column = at(
                block % self.columns,
                sample % SAMPLES_A_SIDE,
                raster.columns,
            );
            let colour @ [red, green, blue] = shade.as_dark(raster.at(Cell::new(row, column)));
            u32::from_le_bytes([red, green, blue, brightness(colour)])
        });
        let colour = |sample: u32| {
            let [red, green, blue, _] = sample.to_le_bytes();
            [red, green, blue]
        };
        let darkest = samples.iter().copied().min().unwrap_or(0);
        let bright = *samples.select_nth_unstable(3 * SAMPLES_A_SIDE.pow(2) / 4).1;
        (colour(bright), colour(darkest))
    }

    /// Gives each block the colour that `pick` prefers among those within `reach`.
    fn filter(&mut self, reach: usize, pick: fn(Rgb8, Rgb8) -> Rgb8) {
        for (stride, length) in [(1, self.columns), (self.columns, self.rows)] {
            let old = self.blocks.clone();
            for (block, colour) in self.blocks.iter_mut().enumerate() {
                let at = block / stride % length;
                let near = at.saturating_sub(reach)..length.min(at + reach + 1);
                *colour = near
                    .map(|other| old[block - at * stride + other * stride])
                    .fold(*colour, pick);
            }
        }
    }

    fn neighbours(&self, block: usize) -> impl Iterator<Item = usize> + use<> {
        let (row, column) = (block / self.columns, block % self.columns);
        let sides = [
            (row > 0, block.wrapping_sub(self.columns)),
            (row + 1 < self.rows, block + self.columns),
            (column > 0, block.wrapping_sub(1)),
            (column + 1 < self.columns, block + 1),
        ];
        sides
            .into_iter()
            .filter(|&(exists, _)| exists)
            .map(|(_, other)| other)
    }

    /// Which blocks are paper. An exact picture has one paper, and any darker ground is a tone on it.
    fn lined_regions(&self, darkest: &[Rgb8], gentle: f32, is_exact: bool) -> Vec<bool> {
        let is_gentle = |one: usize, other: usize| {
            let [one, other] = [self.blocks[one], self.blocks[other]];
            let step = (0..3)
                .map(|channel| one[channel].abs_diff(other[channel]))
                .max()
                .unwrap_or(0);
            f32::from(step) <= gentle * f32::from(brightness(one).max(brightness(other))) + 1.0
        };
        let gently_beside = |block: Node| {
            let block = block as usize;
            let others = self
                .neighbours(block)
                .filter(move |&other| is_gentle(block, other));
            others.map(|other| other as Node)
        };
        let (region_of, sizes) = components::connected(self.blocks.len(), &gently_beside);
        let mut regions = vec![EvenArea::default(); sizes.len()];
        for (block, &number) in region_of.iter().enumerate() {
            let own = brightness(self.blocks[block]);
            let is_inner = || self.neighbours(block).all(|other| is_gentle(block, other));
            let region = &mut regions[number as usize];
            region.blocks += 1;
            region.lined += usize::from(
                own.saturating_sub(brightness(darkest[block])) >= LINE_DEPTH && is_inner(),
            );
            region.light += usize::from(own).pow(2);
        }
        let most_lined = regions
            .iter()
            .copied()
            .max_by_key(|region| region.lined)
            .unwrap_or_default();
        // A picture of whole cells has next to no lines, and its paper is what is bright.
        let has_lines = 50 * most_lined.lined >= self.blocks.len();
        let brightest = (0..regions.len()).max_by_key(|&region| regions[region].light);
        let is_like_it = |region: EvenArea| {
            LINED_SHARE * region.lined >= most_lined.lined
                && LINED_SHARE * region.blocks >= most_lined.blocks
        };
        let lined = (0..regions.len()).filter(|&region| is_like_it(regions[region]));
        let lightest = lined.max_by_key(|&region| regions[region].light / regions[region].blocks);
        let is_paper = |region: usize| match has_lines {
            true if is_exact => Some(region) == lightest,
            true => is_like_it(regions[region]),
            false => Some(region) == brightest,
        };
        let regions_of_blocks = region_of.into_iter();
        regions_of_blocks
            .map(|region| is_paper(region as usize))
            .collect()
    }

    /// Gives every other block the colour of the nearest paper.
    fn fill_in(&mut self, mut is_paper: Vec<bool>) {
        let paper: Vec<usize> = (0..is_paper.len())
            .filter(|&block| is_paper[block])
            .collect();
        let mut colours: Vec<Rgb8> = paper.iter().map(|&block| self.blocks[block]).collect();
        colours.sort_unstable_by_key(|&colour| brightness(colour));
        let mut lit = Mix::default();
        let usual = colours[3 * colours.len() / 4];
        colours
            .iter()
            .filter(|&&colour| brightness(colour) == brightness(usual))
            .for_each(|&colour| lit.add(colour));
        self.colour = lit.mean();
        let mut blocks = std::mem::take(&mut self.blocks);
        flood(paper, &|block| self.neighbours(block), |block, other| {
            let is_new = !std::mem::replace(&mut is_paper[other], true);
            if is_new {
                blocks[other] = blocks[block];
            }
            is_new
        });
        self.blocks = blocks;
        // Where two papers meet, the edge of the darker must not be ink against the lighter.
        self.filter(1, darker);
    }

    /// The blocks that differ by more than `levels` from its colour in good light.
    fn uneven_blocks(&self, levels: u8) -> usize {
        let is_uneven = |block: &&Rgb8| {
            (0..3).any(|channel| block[channel].abs_diff(self.colour[channel]) > levels)
        };
        self.blocks.iter().filter(is_uneven).count()
    }

    /// Whether it has no shadow. Lossy compression alone shifts it a little, and more beside a mark.
    pub(super) fn is_evenly_lit(&self) -> bool {
        30 * self.uneven_blocks(8) <= self.blocks.len()
    }

    /// `raster` as it would be on even paper in even light. `None` if it is so already.
    pub(super) fn evened(&self, raster: &Raster, shade: Shade) -> Option<Raster> {
        /// A gain of 1.
        const UNIT: f32 = 256.0;
        if self.uneven_blocks(2) == 0 {
            return None;
        }
        // A channel that the paper lacks says little, and is not blown up.
        let gain = |block: Rgb8| -> [f32; 3] {
            let least = f32::from(brightness(block)).max(16.0) / 4.0;
            std::array::from_fn(|channel| {
                UNIT * f32::from(self.colour[channel]) / f32::from(block[channel]).max(least)
            })
        };
        let gains: Vec<[f32; 3]> = self.blocks.iter().map(|&block| gain(block)).collect();
        let between = |pixel: usize, blocks: usize| {
            let at =
                ((pixel as f32 + 0.5) / self.side as f32 - 0.5).clamp(0.0, (blocks - 1) as f32);
            (at as usize, (at as usize + 1).min(blocks - 1), at.fract())
        };
        // The gains along each row of blocks, for every channel of every pixel.
        let along = |blocks: &[[f32; 3]]| -> Vec<u16> {
            let gains = (0..raster.columns).flat_map(|column| {
                let (left, right, share) = between(column, self.columns);
                (0..3).map(move |channel| {
                    (blocks[left][channel] * (1.0 - share) + blocks[right][channel] * share) as u16
                })
            });
            gains.collect()
        };
        let rows: Vec<Vec<u16>> = gains.chunks_exact(self.columns).map(along).collect();
        let flip = shade.as_dark([0; 3])[0];
        let mut even = raster.clone();
        for (row, pixels) in even.pixels.chunks_exact_mut(raster.columns).enumerate() {
            let (above, below, share) = between(row, self.rows);
            let share = (share * 16.0) as u32;
            for ((value, &above), &below) in pixels
                .as_flattened_mut()
                .iter_mut()
                .zip(&rows[above])
                .zip(&rows[below])
            {
                let gain = u32::from(above) * (16 - share) + u32::from(below) * share;
                *value = ((u32::from(*value ^ flip) * gain) >> 12).min(255) as u8 ^ flip;
            }
        }
        Some(even)
    }
}

fn brighter(one: Rgb8, other: Rgb8) -> Rgb8 {
    std::cmp::max_by_key(one, other, |&colour| brightness(colour))
}

fn darker(one: Rgb8, other: Rgb8) -> Rgb8 {
    std::cmp::min_by_key(one, other, |&colour| brightness(colour))
}
