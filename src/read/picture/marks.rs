//! Patches of a third colour. A compact one is a mark, and floor. A long one is a wall if it joins
//! the walls and has floor beside it. Otherwise it is floor: a tint, or a line that someone drew.

use super::colour::{Colour, Mix, hue};
use super::gauge::Gauge;
use super::ink::Tones;
use super::mask::{Frame, Mask};
use super::parts::{Part, Touching, parts};
use super::ruling::Ruling;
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
    /// Whether it is as faint as a watermark.
    pub(super) is_pale: bool,
}

/// What the third colours of a picture turned out to be.
#[derive(Default)]
pub(super) struct Colours {
    pub(super) marks: Vec<Patch>,
    /// Whether lines of a third colour were taken for walls.
    pub(super) has_walls: bool,
}

pub(super) struct Drawing {
    pub(super) ink: Mask,
    pub(super) colours: Colours,
    pub(super) ruling: Ruling,
}

impl Drawing {
    pub(super) fn of_ink(mut ink: Mask) -> Self {
        Self {
            ruling: Ruling::remove(&mut ink, None),
            ink,
            colours: Colours::default(),
        }
    }

    pub(super) fn new(mut tones: Tones, is_lossy: bool) -> Self {
        let coloured = tones.third_colours();
        let picture = coloured.frame();
        let mut patches = parts(&coloured, Touching::Corners);
        patches.retain(|patch| !is_lossy || patch.area >= LEAST_LOSSY_AREA);
        if patches.is_empty() {
            let mut ink = tones.ink();
            return Self {
                ruling: Ruling::remove(&mut ink, Some(&tones)),
                ink,
                colours: Colours::default(),
            };
        }
        let setting = Setting::new(&tones, coloured);
        let passage = setting.passage;
        let paints: Vec<Colour> = patches
            .iter()
            .map(|patch| paint_of(patch, &tones))
            .collect();
        let mut wall_hues = Vec::new();
        for (patch, &paint) in patches.iter().zip(&paints) {
            let hue = Hue::of(hue(paint));
            if !wall_hues.contains(&hue)
                && !is_compact(patch, passage, &picture)
                && setting.is_wall(patch, tones.may_be_wall(paint))
            {
                wall_hues.push(hue);
            }
        }

        let mut marks = Vec::new();
        let mut walls = setting.coloured.blank_like();
        let bleed = if is_lossy { LOSSY_BLEED } else { BLEED };
        for (patch, &paint) in patches.iter().zip(&paints) {
            let hue = Hue::of(hue(paint));
            let is_mark = is_compact(patch, passage, &picture) && patches.len() <= MOST_MARKS;
            // Where walls have this colour, so have their short and their loose pieces.
            if wall_hues.contains(&hue) && !(is_mark && is_dot(patch, passage)) {
                patch.paint(&mut walls, true);
                continue;
            }
            for pixel in surroundings(patch, bleed, &picture) {
                tones.wash(pixel, paint, is_lossy);
            }
            if is_mark {
                let mark = Patch {
                    hue,
                    frame: patch.frame.clone(),
                    middle: patch.nearest_to(patch.frame.centre()),
                    is_pale: !tones.may_be_wall(paint),
                };
                add_mark(&mut marks, mark, passage);
            }
        }
        let mut ink = tones.ink().or(&walls);
        let ruling = Ruling::remove(&mut ink, Some(&tones));
        erase_outlines(&mut ink, &marks);
        Self {
            ink,
            ruling,
            colours: Colours {
                marks,
                has_walls: !wall_hues.is_empty(),
            },
        }
    }
}

/// What lies round the patches.
struct Setting {
    coloured: Mask,
    /// The ink of the walls' own colour.
    plain_ink: Mask,
    beside_walls: Mask,
    passage: usize,
}

impl Setting {
    fn new(tones: &Tones, coloured: Mask) -> Self {
        let plain_ink = tones.solid_ink().without(&coloured);
        Self {
            passage: Gauge::of(&plain_ink).map_or(1, |gauge| gauge.passage),
            // The dark rim of a patch is no wall for it to join.
            beside_walls: plain_ink.clone().without(&coloured.dilated(1)).dilated(2),
            plain_ink,
            coloured,
        }
    }

    /// Whether a long patch is a wall. One that is not dark must be thin to be one.
    fn is_wall(&self, patch: &Part, is_dark: bool) -> bool {
        if !patch.pixels().any(|pixel| self.beside_walls.get(pixel)) {
            return false;
        }
        let mut rim = surroundings(patch, 1, &self.coloured.frame());
        rim.retain(|&pixel| !self.coloured.get(pixel));
        let walled = rim
            .iter()
            .filter(|&&pixel| {
                self.plain_ink.get(pixel)
                    || self.beside_walls.get(pixel) && self.passage > 2 * BLEED
            })
            .count();
        let fills_passages = 2 * walled > rim.len();
        // A line has half of its rim on each side.
        let thickness = 2 * patch.area / rim.len().max(1);
        !fills_passages && (is_dark || 4 * thickness <= self.passage)
    }
}

fn paint_of(patch: &Part, tones: &Tones) -> Colour {
    let mut mix = Mix::default();
    patch
        .pixels()
        .for_each(|pixel| mix.add(tones.colour(pixel)));
    mix.mean()
}

/// Whether `patch` is too stout to be a piece of a line.
fn is_dot(patch: &Part, passage: usize) -> bool {
    let extent = patch.frame.extent();
    2 * patch.area >= extent * extent && 3 * extent >= passage
}

/// A line that is drawn closely round a mark, and touches no wall, does not shut it in.
fn erase_outlines(ink: &mut Mask, marks: &[Patch]) {
    for mark in marks {
        let near = mark
            .frame
            .grown(mark.frame.extent() / 3 + BLEED + 1, &ink.frame());
        let corner = near.corner();
        let cropped = ink.cropped(&near);
        let clear_of_edge = |piece: &Part| {
            piece.frame.grown(1, &cropped.frame()).area()
                == (piece.frame.rows.len() + 2) * (piece.frame.columns.len() + 2)
        };
        let outlines = parts(&cropped, Touching::Corners)
            .into_iter()
            .filter(|piece| {
                clear_of_edge(piece)
                    && piece.frame.rows.len() >= mark.frame.rows.len()
                    && piece.frame.columns.len() >= mark.frame.columns.len()
                    && mark.frame.extent() > 2 * BLEED
            });
        for outline in outlines {
            for pixel in outline.pixels() {
                ink.set(
                    Cell::new(corner.row + pixel.row, corner.column + pixel.column),
                    false,
                );
            }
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
