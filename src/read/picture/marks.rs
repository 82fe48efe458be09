//! Patches of a third colour. A compact one is a mark, and floor. A long one is a wall if it joins
//! the walls; otherwise it is a line that someone drew, and floor.

use super::colour::{Mix, hue};
use super::gauge::Gauge;
use super::ink::Tones;
use super::mask::{Frame, Mask};
use super::parts::{Part, Touching, parts};
use crate::Cell;

/// How far the colour of a patch bleeds, in pixels.
const BLEED: usize = 2;
const LOSSY_BLEED: usize = 3;
/// A smaller patch is a speck of a lossy compression.
const LEAST_LOSSY_AREA: usize = 8;
/// With more patches than this, they are no marks.
const MOST_MARKS: usize = 500;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Hue {
    Red,
    Green,
    Blue,
    Other,
}

impl Hue {
    fn of(degrees: f32) -> Self {
        match degrees {
            ..22.0 | 335.0.. => Self::Red,
            75.0..170.0 => Self::Green,
            190.0..270.0 => Self::Blue,
            _ => Self::Other,
        }
    }

    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Red => "red",
            Self::Green => "green",
            Self::Blue => "blue",
            Self::Other => "coloured",
        }
    }
}

#[derive(Clone, Debug)]
pub(super) struct Patch {
    pub(super) hue: Hue,
    pub(super) frame: Frame,
    /// One of its pixels, near its middle.
    pub(super) middle: Cell,
}

/// The ink of a picture, and its marks.
pub(super) struct Drawing {
    pub(super) ink: Mask,
    pub(super) marks: Vec<Patch>,
    /// Whether lines of a third colour were taken for walls.
    pub(super) has_coloured_walls: bool,
}

impl Drawing {
    pub(super) fn of_ink(ink: Mask) -> Self {
        Self {
            ink,
            marks: Vec::new(),
            has_coloured_walls: false,
        }
    }

    pub(super) fn new(mut tones: Tones, is_lossy: bool) -> Self {
        let coloured = tones.third_colours();
        let mut patches = parts(&coloured, Touching::Corners);
        patches.retain(|patch| !is_lossy || patch.area >= LEAST_LOSSY_AREA);
        if patches.is_empty() {
            return Self::of_ink(tones.ink());
        }
        let plain_ink = tones.solid_ink().without(&coloured);
        let passage = Gauge::of(&plain_ink).map_or(1, |gauge| gauge.passage);
        // The dark rim of a patch is no wall for it to join.
        let beside_walls = plain_ink.without(&coloured.dilated(1)).dilated(2);

        let mut marks = Vec::new();
        let mut walls = coloured.blank_like();
        for patch in &patches {
            let mut mix = Mix::default();
            patch
                .pixels()
                .for_each(|pixel| mix.add(tones.colour(pixel)));
            let colour = mix.mean();
            let is_mark =
                is_compact(patch, passage, &coloured.frame()) && patches.len() <= MOST_MARKS;
            let joins_walls = || patch.pixels().any(|pixel| beside_walls.get(pixel));
            let is_thin = patch.area < patch.runs.len() * passage.max(2) * 2;
            if !is_mark && joins_walls() && (tones.may_be_wall(colour) || is_thin) {
                patch.paint(&mut walls, true);
                continue;
            }
            for pixel in surroundings(
                patch,
                if is_lossy { LOSSY_BLEED } else { BLEED },
                &coloured.frame(),
            ) {
                tones.wash(pixel, colour, is_lossy);
            }
            if is_mark {
                let middle = patch.nearest_to(patch.frame.centre());
                add_mark(
                    &mut marks,
                    Patch {
                        hue: Hue::of(hue(colour)),
                        frame: patch.frame.clone(),
                        middle,
                    },
                    passage,
                );
            }
        }
        Self {
            has_coloured_walls: walls.count() > 0,
            ink: tones.ink().or(&walls),
            marks,
        }
    }
}

/// From a dot to an arrow, or to the large room in the middle of a round maze.
fn is_compact(patch: &Part, passage: usize, picture: &Frame) -> bool {
    let extent = patch.frame.extent();
    let is_solid = 5 * patch.area >= 3 * extent * extent;
    2 * extent <= 7 * passage || is_solid && 3 * extent <= picture.extent()
}

/// The pixels of `patch` and those within `reach` of it.
fn surroundings(patch: &Part, reach: usize, picture: &Frame) -> Vec<Cell> {
    let frame = patch.frame.grown(reach, picture);
    let corner = frame.corner();
    let mut own = Mask::new(frame.rows.len(), frame.columns.len());
    for pixel in patch.pixels() {
        own.set(
            Cell::new(pixel.row - corner.row, pixel.column - corner.column),
            true,
        );
    }
    let own = own.dilated(reach);
    let near = (0..own.rows()).flat_map(|row| {
        own.runs(row)
            .flatten()
            .map(move |column| Cell::new(corner.row + row, corner.column + column))
    });
    near.collect()
}

/// The letters of a word, or the pieces of a dot that a line crosses, are one mark.
fn add_mark(marks: &mut Vec<Patch>, mut new: Patch, passage: usize) {
    let is_beside = |old: &Patch, new: &Patch| {
        old.hue == new.hue && 2 * old.frame.gap_to(&new.frame) < passage.max(new.frame.rows.len())
    };
    while let Some(index) = marks.iter().position(|old| is_beside(old, &new)) {
        let old = marks.remove(index);
        new.frame = new.frame.joined(&old.frame);
        if old.middle.manhattan(new.frame.centre()) <= new.middle.manhattan(new.frame.centre()) {
            new.middle = old.middle;
        }
    }
    marks.push(new);
}
