//! Patches of a third colour. A blob about as wide as a passage is a mark, and floor. So is a tint
//! that fills the passages. Anything else, from a sliver to a long line, stays ink.

use super::colour::{Mix, Rgb8, Shift, chroma, hue};
use super::frame::Frame;
use super::gauge::Gauge;
use super::ink::{SOLID, Tones};
use super::mask::Mask;
use super::parts::{Part, Touching, parts};
use crate::Cell;

/// How far the colour of a patch bleeds, in pixels.
const BLEED: usize = 2;
const LOSSY_BLEED: usize = 3;
/// How far the line round a mark reaches from its colour.
const OUTLINE: usize = 3;
/// A smaller patch is a speck of a lossy compression.
const LEAST_LOSSY_AREA: usize = 8;
/// Of more patches than this, the thin ones are walls.
const MOST_THIN_MARKS: usize = 8;
/// Two colours that are nearer than this have no edge between them.
const LEAST_EDGE: f32 = 30.0;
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
    fn of(colour: Rgb8) -> Self {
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

impl Patch {
    /// Whether it fills its frame, as a cell does and a dot does not.
    pub(super) fn is_square(&self) -> bool {
        8 * self.shape.area >= 7 * self.frame.area()
    }
}

/// The marks of a picture, and all the strong patches that are taken out of its `tones`.
pub(super) fn lift(tones: &mut Tones, is_lossy: bool) -> (Vec<Patch>, Vec<Part>) {
    let coloured = tones.third_colours();
    let mut patches = parts(&coloured, Touching::Corners);
    patches.retain(|patch| !is_lossy || patch.area >= LEAST_LOSSY_AREA);
    if patches.is_empty() {
        return Default::default();
    }
    let patches: Vec<Part> = patches
        .into_iter()
        .flat_map(|patch| by_hue(patch, tones))
        .collect();
    let setting = Surround::new(tones, coloured);
    let picture = setting.coloured.frame();
    let paint_of = |patch: &Part, tones: &Tones| {
        let mut paint = Mix::default();
        patch
            .pixels()
            .for_each(|pixel| paint.add(tones.colour(pixel)));
        paint.mean()
    };
    let (mut lifted, mut left): (Vec<Part>, Vec<Part>) = patches
        .into_iter()
        .partition(|patch| setting.is_mark(patch) || setting.is_tint(patch));
    // Walls that change their colour break into many thin patches.
    if lifted.len() > 2 {
        let walls = setting.walls_apart_from(&lifted, tones);
        let are_many = lifted.len() > MOST_THIN_MARKS;
        let Gauge { passage, wall } = setting.gauge;
        left.extend(lifted.extract_if(.., |patch| {
            are_many && thickness(patch) <= (2 * wall).min(passage / 2)
                || fades_into(&walls, patch, paint_of(patch, tones), tones)
        }));
    }
    let mut ink_by_hue = [0; 4];
    for patch in &left {
        ink_by_hue[Hue::of(paint_of(patch, tones)) as usize] += patch.area;
    }
    let (mut marks, mut strong) = (Vec::new(), Vec::new());
    for patch in lifted {
        let (is_mark, paint) = (setting.is_mark(&patch), paint_of(&patch, tones));
        // Where walls have this hue, a thin patch of it is a stub of wall.
        let is_wall_hue = 20 * ink_by_hue[Hue::of(paint) as usize] >= setting.ink_area;
        if is_wall_hue && thickness(&patch) <= setting.gauge.wall + 2 {
            continue;
        }
        let middle = patch.nearest_to(patch.frame.centre());
        let is_pale = tones.at(middle) < SOLID / 2;
        for pixel in surroundings(&patch, if is_lossy { LOSSY_BLEED } else { BLEED }, &picture) {
            tones.wash(pixel, paint);
        }
        patch.pixels().for_each(|pixel| tones.erase(pixel));
        strong.extend((!is_pale).then(|| patch.clone()));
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
    // Patches that adjoin all across the picture are its floor or its walls.
    marks.retain(|mark| mark.frame.extent() <= mark.shape.frame.extent().max(picture.extent() / 2));
    (marks, strong)
}

/// Whether the `walls` beside `patch` have nearly its `paint`, so that no edge parts it from them.
fn fades_into(walls: &Mask, patch: &Part, paint: Rgb8, tones: &Tones) -> bool {
    let is_like_it = |&&pixel: &&Cell| {
        walls.get(pixel) && Shift::between(paint, tones.colour(pixel)).length() < LEAST_EDGE
    };
    let beside = surroundings(patch, 2 * LOSSY_BLEED, &walls.frame());
    beside.iter().filter(is_like_it).count() >= LOSSY_BLEED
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
struct Surround {
    coloured: Mask,
    beside_walls: Mask,
    ink_area: usize,
    gauge: Gauge,
}

impl Surround {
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
        let is_like_wall =
            extent > passage && !is_solid && thickness(patch) <= (wall + 2).min(extent / 2);
        let is_compact =
            2 * extent <= 7 * passage || is_solid && 3 * extent <= self.coloured.frame().extent();
        is_compact && !is_sliver && !is_like_wall
    }

    /// The pieces of solid ink that are longer than a room, once `patches` are gone.
    fn walls_apart_from(&self, patches: &[Part], tones: &Tones) -> Mask {
        let mut gone = self.coloured.blank_like();
        patches
            .iter()
            .for_each(|patch| patch.paint(&mut gone, true));
        let mut walls = tones.at_least(SOLID).without(&gone.dilated(1));
        for piece in parts(&walls, Touching::Corners) {
            piece.paint(&mut walls, piece.frame.extent() > self.gauge.pitch());
        }
        walls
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

/// A line that is drawn closely round a mark does not shut it in. It is known by touching no wall, or
/// by being far thinner than the walls.
pub(super) fn erase_outlines(ink: &mut Mask, marks: &[Patch], mut erase: impl FnMut(Cell)) {
    let has_thick_walls =
        !marks.is_empty() && Gauge::of(ink).is_some_and(|gauge| gauge.wall > 4 * OUTLINE);
    for mark in marks {
        if has_thick_walls && !mark.is_square() {
            for pixel in surroundings(&mark.shape, OUTLINE, &ink.frame()) {
                erase(pixel);
                ink.set(pixel, false);
            }
        }
        let near = mark
            .frame
            .grown(mark.frame.extent() / 3 + BLEED + 1, &ink.frame());
        let cropped = ink.cropped(&near);
        let outlines = parts(&cropped, Touching::Corners)
            .into_iter()
            .filter(|piece| {
                piece.frame.is_clear_within(&cropped.frame())
                    && piece.frame.rows.len() >= mark.frame.rows.len()
                    && piece.frame.columns.len() >= mark.frame.columns.len()
                    && mark.frame.extent() > 2 * BLEED
            });
        for outline in outlines {
            let in_picture = |pixel| near.beyond(pixel);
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
    let mut own = Mask::new(frame.rows.len(), frame.columns.len());
    patch
        .pixels()
        .for_each(|pixel| own.set(frame.within(pixel), true));
    let own = own.dilated(reach);
    let near = (0..own.rows()).flat_map(|row| {
        own.runs(row)
            .flatten()
            .map(move |column| Cell::new(row, column))
    });
    near.map(|pixel| frame.beyond(pixel)).collect()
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
