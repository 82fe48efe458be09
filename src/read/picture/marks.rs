//! Patches of a third colour. A blob about as wide as a passage is a mark, and floor. So is a tint
//! that fills the passages. Anything else, from a sliver to a long line, stays ink.

use super::colour::{Colour, Mix, chroma, hue};
use super::gauge::Gauge;
use super::ink::{SOLID, Tones};
use super::mask::{Frame, Mask};
use super::parts::{Part, Touching, parts};
use crate::Cell;

/// How far the colour of a patch bleeds, in pixels.
const BLEED: usize = 2;
const LOSSY_BLEED: usize = 3;
/// A smaller patch is a speck of a lossy compression.
const LEAST_LOSSY_AREA: usize = 8;
/// Of more patches than this, the thin ones are walls.
const MOST_THIN_MARKS: usize = 8;
/// With less difference between its channels, a colour has no hue to speak of.
const LEAST_CHROMA: u8 = 32;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Hue {
    Red,
    Green,
    Blue,
    Other,
}

impl Hue {
    fn of(colour: Colour) -> Self {
        match hue(colour) {
            _ if chroma(colour) < LEAST_CHROMA => Self::Other,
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

#[derive(Clone)]
pub(super) struct Patch {
    pub(super) hue: Hue,
    pub(super) frame: Frame,
    /// One of its pixels, near its middle.
    pub(super) middle: Cell,
    /// Its largest piece.
    pub(super) shape: Part,
    /// Whether it is as faint as a watermark.
    pub(super) is_pale: bool,
}

/// The marks of a picture, which are taken out of its `tones`.
pub(super) fn lift(tones: &mut Tones, is_lossy: bool) -> Vec<Patch> {
    let coloured = tones.third_colours();
    let mut patches = parts(&coloured, Touching::Corners);
    patches.retain(|patch| !is_lossy || patch.area >= LEAST_LOSSY_AREA);
    if patches.is_empty() {
        return Vec::new();
    }
    let patches: Vec<Part> = patches
        .into_iter()
        .flat_map(|patch| by_hue(patch, tones))
        .collect();
    let setting = Setting::new(tones, coloured);
    let picture = setting.coloured.frame();
    let paint_of = |patch: &Part, tones: &Tones| {
        let mut paint = Mix::default();
        patch
            .pixels()
            .for_each(|pixel| paint.add(tones.colour(pixel)));
        paint.mean()
    };
    let (lifted, left): (Vec<Part>, Vec<Part>) = patches
        .into_iter()
        .partition(|patch| setting.is_mark(patch) || setting.is_tint(patch));
    let mut ink_by_hue = [0; 4];
    for patch in &left {
        ink_by_hue[Hue::of(paint_of(patch, tones)) as usize] += patch.area;
    }
    let are_many = lifted.len() > MOST_THIN_MARKS;
    let mut marks = Vec::new();
    for patch in lifted {
        let (is_mark, paint) = (setting.is_mark(&patch), paint_of(&patch, tones));
        // Where walls have this hue, a thin patch of it is a stub of wall.
        let is_wall_hue = 20 * ink_by_hue[Hue::of(paint) as usize] >= setting.ink_area;
        // So is one among many, far thinner than a passage: the walls then change their colour.
        let Gauge { passage, wall } = setting.gauge;
        let is_thin = |most: usize| thickness(&patch) <= most;
        if is_wall_hue && is_thin(wall + 2) || are_many && is_thin((2 * wall).min(passage / 2)) {
            continue;
        }
        let middle = patch.nearest_to(patch.frame.centre());
        let is_pale = tones.at(middle) < SOLID / 2;
        for pixel in surroundings(&patch, if is_lossy { LOSSY_BLEED } else { BLEED }, &picture) {
            tones.wash(pixel, paint);
        }
        patch.pixels().for_each(|pixel| tones.erase(pixel));
        if is_mark {
            let mark = Patch {
                hue: Hue::of(paint),
                frame: patch.frame.clone(),
                middle,
                shape: patch,
                is_pale,
            };
            add_mark(&mut marks, mark, setting.gauge.passage);
        }
    }
    marks
}

/// `patch`, or its two halves if it is two marks that touch.
fn by_hue(patch: Part, tones: &Tones) -> Vec<Part> {
    let hues = [Hue::Red, Hue::Green, Hue::Blue];
    let hue_at = |pixel| Hue::of(tones.colour(pixel));
    let halves = hues
        .into_iter()
        .filter_map(|hue| patch.only(|pixel| hue_at(pixel) == hue));
    let halves: Vec<Part> = halves
        .filter(|half| 5 * half.area >= 2 * patch.area)
        .collect();
    if halves.len() == 2 {
        halves
    } else {
        vec![patch]
    }
}

/// What lies round the patches.
struct Setting {
    coloured: Mask,
    beside_walls: Mask,
    ink_area: usize,
    gauge: Gauge,
}

impl Setting {
    fn new(tones: &Tones, coloured: Mask) -> Self {
        let solid = tones.at_least(SOLID);
        // The dark rim of a patch is no wall.
        let plain = solid.clone().without(&coloured);
        let gauge = Gauge::of(&plain)
            .filter(|_| plain.count() > coloured.count())
            .or_else(|| Gauge::of(&solid));
        let gauge = gauge.unwrap_or(Gauge::PIXELS);
        let beside_walls = match gauge.passage > 2 * BLEED {
            true => plain.without(&coloured.dilated(1)).dilated(2),
            false => plain,
        };
        Self {
            coloured,
            beside_walls,
            ink_area: solid.count().max(1),
            gauge,
        }
    }

    /// From a dot or a letter to an arrow, or to the large room in the middle of a round maze.
    fn is_mark(&self, patch: &Part) -> bool {
        let Gauge { passage, wall } = self.gauge;
        let extent = patch.frame.extent();
        let breadth = patch.frame.rows.len().min(patch.frame.columns.len());
        let is_solid = 5 * patch.area >= 3 * extent * extent;
        let is_sliver = 6 * breadth < passage.min(6 * extent / 2) || 8 * extent < passage;
        // A piece of wall is as long as a room, and nowhere thicker than the walls.
        let is_like_wall = extent > passage && !is_solid && thickness(patch) <= wall + 2;
        let is_compact =
            2 * extent <= 7 * passage || is_solid && 3 * extent <= self.coloured.frame().extent();
        is_compact && !is_sliver && !is_like_wall
    }

    /// Whether walls run along most of its rim, as along a floor or a route that was painted in.
    fn is_tint(&self, patch: &Part) -> bool {
        if 2 * thickness(patch) < self.gauge.passage {
            return false;
        }
        let mut rim = surroundings(patch, 1, &self.coloured.frame());
        rim.retain(|&pixel| !self.coloured.get(pixel));
        2 * rim
            .iter()
            .filter(|&&pixel| self.beside_walls.get(pixel))
            .count()
            > rim.len()
    }
}

/// The side of the largest square that fits into `patch`.
fn thickness(patch: &Part) -> usize {
    let Frame { rows, columns } = &patch.frame;
    // For each column, the side of the largest square that ends there: in the row above, and in this one.
    let mut above = vec![0; columns.len() + 1];
    let mut thickest = 0;
    let mut runs = patch.runs.iter().peekable();
    for row in rows.clone() {
        let mut own = vec![0; columns.len() + 1];
        while let Some(run) = runs.next_if(|run| run.row == row) {
            for at in run.columns.clone().map(|column| column - columns.start + 1) {
                own[at] = 1 + own[at - 1].min(above[at]).min(above[at - 1]);
                thickest = thickest.max(own[at]);
            }
        }
        above = own;
    }
    thickest
}

/// A line that is drawn closely round a mark, and touches no wall, does not shut it in.
pub(super) fn erase_outlines(ink: &mut Mask, marks: &[Patch], mut erase: impl FnMut(Cell)) {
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
            let in_picture =
                |pixel: Cell| Cell::new(corner.row + pixel.row, corner.column + pixel.column);
            surroundings(&outline, 1, &cropped.frame())
                .into_iter()
                .map(in_picture)
                .for_each(&mut erase);
            outline
                .pixels()
                .for_each(|pixel| ink.set(in_picture(pixel), false));
        }
    }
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
        if old.shape.area > new.shape.area {
            new.shape = old.shape;
        }
    }
    marks.push(new);
}
