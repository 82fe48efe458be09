//! What the outer wall encloses, and the openings in it.
//!
//! Roll a disc three passages wide round the walls. It is too large to get in, so all that it
//! touches is the outside, whatever the maze's shape:
//!
//! ```text
//!        ( )  outside
//!    ####   ####__      an opening: the floor meets the outside, and leads on
//!    #        #   \     a pocket: the disc misses it, but it leads nowhere
//!    #  ####  #####
//! ```

use std::collections::BTreeMap;
use std::ops::Range;

use super::body::Body;
use super::frame::Frame;
use super::gauge::{Gauge, LEAST_DRAWN_PASSAGE};
use super::mask::Mask;
use super::parts::{Part, Touching, parts};
use super::rooms::Lattice;
use super::units::Placement;
use crate::{Cell, Grid};

/// The floor behind an opening is at least this part of all floor, if there are more than two.
const MINOR_FLOOR_SHARE: usize = 30;
/// Round fewer rooms than this, the disc misses bays that are no part of a maze.
const LEAST_ROOMS_ACROSS: usize = 7;

#[derive(Clone, Debug)]
pub(super) struct Opening {
    pub(super) frame: Frame,
    pub(super) middle: Cell,
}

#[derive(Clone)]
pub(super) struct Enclosure {
    /// The ink of the maze, and everything outside it.
    pub(super) walls: Mask,
    /// The ink of the maze alone, if it is drawn with lines.
    pub(super) lines: Option<Mask>,
    /// In reading order.
    pub(super) openings: Vec<Opening>,
    /// The loose pieces of ink near the openings, such as arrows.
    pub(super) labels: Vec<Part>,
    pub(super) has_outer_wall: bool,
    /// Whether lines like its own lie just outside, so that it may be only a part of the maze.
    pub(super) is_partial: bool,
    pub(super) gauge: Gauge,
}

/// The smallest rectangle round the ink, if the ink makes a border of it with floor inside.
pub(super) fn walled_frame(ink: &Mask) -> Option<Frame> {
    let frame = ink.bounds()?;
    let inked = frame.edge().filter(|&pixel| ink.get(pixel)).count();
    let corners = frame
        .edge()
        .filter(|pixel| is_corner(&frame, *pixel) && ink.get(*pixel))
        .count();
    let has_inside = frame.pixels().any(|pixel| !ink.get(pixel));
    (has_inside && 4 * (inked + corners) >= 3 * 2 * (frame.rows.len() + frame.columns.len()))
        .then_some(frame)
}

fn is_corner(frame: &Frame, pixel: Cell) -> bool {
    [frame.rows.start, frame.rows.end - 1].contains(&pixel.row)
        && [frame.columns.start, frame.columns.end - 1].contains(&pixel.column)
}

/// Whether `gap` is only a notch in the outer wall, or a corner that blurring has taken off.
fn is_blind(gap: &Opening, ink: &Mask, frame: &Frame, gauge: Gauge) -> bool {
    let is_drawn = gauge.passage >= LEAST_DRAWN_PASSAGE;
    let depth = if is_drawn {
        gauge.wall.min(gauge.passage).div_ceil(2)
    } else {
        1
    };
    let inner = |span: &Range<usize>| span.start + depth..span.end.saturating_sub(depth);
    let (rows, columns) = (inner(&frame.rows), inner(&frame.columns));
    let near = gap.frame.grown(depth, frame);
    let mut inside = near
        .pixels()
        .filter(|pixel| rows.contains(&pixel.row) && columns.contains(&pixel.column));
    (is_drawn || gap.frame.pixels().any(|pixel| is_corner(frame, pixel)))
        && inside.all(|pixel| ink.get(pixel))
}

/// The runs of floor along the edge of `frame`.
fn gaps(ink: &Mask, frame: &Frame) -> Vec<Opening> {
    let mut edge: Vec<Cell> = frame.edge().collect();
    let first_wall = edge.iter().position(|&pixel| ink.get(pixel)).unwrap_or(0);
    edge.rotate_left(first_wall);
    let runs = edge
        .chunk_by_mut(|one, next| ink.get(*one) == ink.get(*next))
        .filter(|run| !ink.get(run[0]));
    let opening = |run: &mut [Cell]| {
        if run[0] > run[run.len() - 1] {
            run.reverse();
        }
        let frame = run.iter().fold(Frame::from(run[0]), |frame, &pixel| {
            frame.joined(&pixel.into())
        });
        Opening {
            frame,
            middle: run[run.len() / 2],
        }
    };
    let mut gaps: Vec<Opening> = runs.map(opening).collect();
    gaps.sort_by_key(|gap| gap.frame.corner());
    gaps
}

fn outside_of(frame: &Frame, like: &Mask) -> Mask {
    let mut inside = like.blank_like();
    inside.fill_frame(frame, true);
    inside.inverted()
}

impl Enclosure {
    /// `is_cells` says that the picture is made of equal squares.
    pub(super) fn of(ink: Mask, is_cells: bool) -> Self {
        let gauge = Gauge::of(&ink).unwrap_or(Gauge::PIXELS);
        if let Some(frame) =
            walled_frame(&ink).filter(|_| is_cells || gauge.passage < LEAST_DRAWN_PASSAGE)
        {
            let mut openings = gaps(&ink, &frame);
            openings.retain(|gap| !is_blind(gap, &ink, &frame, gauge));
            if gauge.passage > 2 && (!is_cells || openings.len() == 2) {
                join_halves(&mut openings, &outside_of(&frame, &ink).or(&ink), gauge);
            }
            if openings.len() <= 2
                || openings
                    .iter()
                    .all(|gap| gap.frame.extent() <= 2 * gauge.pitch())
            {
                let lines = ink.can_be_copied().then(|| ink.clone());
                let walls = if frame == ink.frame() {
                    ink
                } else {
                    outside_of(&frame, &ink).or(&ink)
                };
                return Self {
                    walls,
                    lines,
                    openings,
                    labels: Vec::new(),
                    has_outer_wall: true,
                    is_partial: false,
                    gauge,
                };
            }
        }
        let enclosed = ink
            .can_be_copied()
            .then(|| Body::of(&ink))
            .flatten()
            .and_then(Self::of_body);
        enclosed.unwrap_or_else(|| Self::unwalled(ink, gauge))
    }

    /// Whether its outer wall is so ragged that it may be none: it has many gaps, or is hardly larger
    /// than the disc that found it.
    pub(super) fn is_leaky(&self) -> bool {
        let is_small = |maze: Frame| maze.extent() < LEAST_ROOMS_ACROSS * self.gauge.pitch();
        self.lines.as_ref().is_some_and(|lines| {
            let has_gaps = match self.openings.len() {
                0 => false,
                1 | 2 => lines.bounds().is_some_and(is_small),
                _ => true,
            };
            has_gaps && walled_frame(lines).is_none()
        })
    }

    /// The rooms between its lines and their grid, if it is drawn on a lattice.
    pub(super) fn rooms(&self) -> Option<(Lattice, Grid)> {
        Lattice::read(self.lines.as_ref()?, &self.walls, self.gauge)
    }

    /// All that is not `ink`.
    pub(super) fn unwalled(ink: Mask, gauge: Gauge) -> Self {
        Self {
            lines: ink.can_be_copied().then(|| ink.clone()),
            walls: ink,
            openings: Vec::new(),
            labels: Vec::new(),
            has_outer_wall: false,
            is_partial: false,
            gauge,
        }
    }

    /// All of `field`, whose edge stands in for an outer wall.
    pub(super) fn within(ink: Mask, field: &Placement) -> Self {
        let walls = outside_of(&field.frame(), &ink).or(&ink);
        let mut gauge = Gauge::of(&walls).unwrap_or(Gauge::PIXELS);
        gauge.passage = gauge.passage.min(field.pixels_of(Cell::new(0, 0)).extent());
        Self {
            gauge,
            walls,
            lines: Some(ink),
            openings: Vec::new(),
            labels: Vec::new(),
            has_outer_wall: true,
            is_partial: false,
        }
    }

    /// `None` if the walls make no outer wall.
    fn of_body(body: Body) -> Option<Self> {
        let Body {
            walls: mut lines,
            bits,
            mut others,
            gauge,
        } = body;
        let rectangle = walled_frame(&lines).map(|frame| {
            let mut gaps = gaps(&lines, &frame);
            gaps.retain(|gap| !is_blind(gap, &lines, &frame, gauge));
            (gaps, frame)
        });
        let is_doorway = |gap: &Opening| {
            (gauge.passage / 2..=3 * gauge.pitch()).contains(&gap.frame.extent())
                && gap.frame.area() == gap.frame.extent()
        };
        let (outside, mut openings) = match rectangle {
            Some((gaps, frame)) if gaps.len() <= 2 && gaps.iter().all(is_doorway) => {
                (outside_of(&frame, &lines), gaps)
            }
            _ => roll_disc(&lines, gauge)?,
        };
        openings.sort_by_key(|opening| opening.frame.corner());
        join_halves(&mut openings, &outside.clone().or(&lines), gauge);

        for bit in bits {
            let is_label = gauge.passage >= LEAST_DRAWN_PASSAGE
                && openings
                    .iter()
                    .any(|opening| opening.frame.gap_to(&bit.frame) < gauge.pitch())
                && !is_stub(&bit, gauge)
                && !is_post(&bit, gauge)
                && !is_island(&bit, &openings, gauge);
            if !is_label && bit.pixels().any(|pixel| !outside.get(pixel)) {
                bit.paint(&mut lines, true);
            } else {
                others.push(bit);
            }
        }
        let is_partial = lines
            .bounds()
            .is_some_and(|maze| goes_on(&maze, &others, gauge));
        let is_near = |piece: &Part| {
            openings
                .iter()
                .any(|opening| opening.frame.gap_to(&piece.frame) <= 2 * gauge.pitch())
        };
        let labels = others.into_iter().filter(is_near).collect();
        Some(Self {
            walls: outside.or(&lines),
            lines: Some(lines),
            openings,
            labels,
            has_outer_wall: true,
            is_partial,
            gauge,
        })
    }
}

/// Makes one of two openings that lead straight into each other, as on either side of an arrow.
fn join_halves(openings: &mut Vec<Opening>, walls: &Mask, gauge: Gauge) {
    let are_halves = |one: &Opening, other: &Opening| {
        if one.frame.gap_to(&other.frame) > 2 * gauge.pitch() {
            return false;
        }
        let near = one
            .frame
            .joined(&other.frame)
            .grown(gauge.passage, &walls.frame());
        let floors = parts(&walls.cropped(&near).inverted(), Touching::Sides);
        let holds = |floor: &Part, opening: &Opening| floor.holds(near.within(opening.middle));
        floors
            .iter()
            .any(|floor| holds(floor, one) && holds(floor, other))
    };
    // Two openings that are all there is are two ends, unless they are too narrow for that.
    if let [one, other] = &openings[..]
        && one.frame.joined(&other.frame).extent() > gauge.pitch()
    {
        return;
    }
    let mut whole: Vec<Opening> = Vec::new();
    for opening in openings.drain(..) {
        match whole.iter_mut().find(|half| are_halves(half, &opening)) {
            Some(half) => {
                if opening.frame.extent() > half.frame.extent() {
                    half.middle = opening.middle;
                }
                half.frame = half.frame.joined(&opening.frame);
            }
            None => whole.push(opening),
        }
    }
    *openings = whole;
}

/// Whether the `others` have much of what could be wall just outside `maze`: thin lines that are no
/// frame round it.
fn goes_on(maze: &Frame, others: &[Part], gauge: Gauge) -> bool {
    let girth = |frame: &Frame| frame.rows.len() + frame.columns.len();
    let is_like_wall = |piece: &&Part| {
        piece.frame.gap_to(maze) <= 2 * gauge.pitch()
            && !piece.frame.holds(maze)
            && piece.area <= 3 * girth(&piece.frame) * (gauge.wall + 1)
            && 4 * piece.frame.extent() >= maze.extent()
    };
    let lines = others.iter().filter(is_like_wall);
    4 * lines.map(|piece| girth(&piece.frame)).sum::<usize>() >= 3 * girth(maze)
}

/// Whether `bit` is as long as a room and clear of the openings: a loose corner of wall, say.
fn is_island(bit: &Part, openings: &[Opening], gauge: Gauge) -> bool {
    let is_clear = |opening: &Opening| 2 * opening.frame.gap_to(&bit.frame) >= gauge.passage;
    bit.frame.extent() >= gauge.pitch() && openings.iter().all(is_clear)
}

/// Whether `bit` is a solid square, as thick as a wall: a corner of four rooms that are all joined.
fn is_post(bit: &Part, gauge: Gauge) -> bool {
    let is_thick_as_wall = |side: usize| side.abs_diff(gauge.wall) <= 1;
    is_thick_as_wall(bit.frame.rows.len())
        && is_thick_as_wall(bit.frame.columns.len())
        && 4 * bit.area >= 3 * bit.frame.area()
}

/// Whether `bit` is a straight piece of wall, as long as a room.
fn is_stub(bit: &Part, gauge: Gauge) -> bool {
    let breadth = bit.frame.rows.len().min(bit.frame.columns.len());
    bit.frame.extent() >= gauge.pitch() && breadth <= gauge.wall + 2
}

/// All that a disc can touch from outside.
fn swept(lines: &Mask, radius: usize) -> Mask {
    let margin = 2 * radius + 4;
    let padded = lines.padded(margin);
    let centres = padded.dilated(radius).inverted();
    let mut reached = centres.blank_like();
    // The first part holds the corner of the margin.
    if let Some(outer) = parts(&centres, Touching::Sides).first() {
        outer.paint(&mut reached, true);
    }
    let inner = Frame {
        rows: margin..margin + lines.rows(),
        columns: margin..margin + lines.columns(),
    };
    // Two moves more press it against the walls that it touches, and leave no sliver along them.
    let swept = reached.dilated(radius);
    swept
        .stepped()
        .without(&padded)
        .stepped()
        .without(&padded)
        .cropped(&inner)
}

/// The outside with its pockets, and the openings. `None` if the disc meets more floor than wall.
fn roll_disc(lines: &Mask, gauge: Gauge) -> Option<(Mask, Vec<Opening>)> {
    let radius = (3 * gauge.passage)
        .div_ceil(2)
        .min(lines.frame().extent() / 2);
    let mut outside = swept(lines, radius);
    let mut beside_outside = outside.stepped().without(&outside);
    for pixel in lines.frame().edge().filter(|&pixel| !outside.get(pixel)) {
        beside_outside.set(pixel, true);
    }
    let floor = outside.clone().or(lines).inverted();
    let all_floor = floor.count();
    let mouths = beside_outside.and(&floor);

    let mut openings = Vec::new();
    let mut open_length = 0;
    // A mouth is known by its middle, since its ends may stray into slivers beside the walls.
    let mut all_mouths: BTreeMap<Cell, Part> = parts(&mouths, Touching::Corners)
        .into_iter()
        .map(|mouth| (mouth.nearest_to(mouth.frame.centre()), mouth))
        .collect();
    for area in parts(&floor, Touching::Sides) {
        let mut own = Vec::new();
        for run in &area.runs {
            let pixels = Cell::new(run.row, run.columns.start)..Cell::new(run.row, run.columns.end);
            while let Some((&middle, _)) = all_mouths.range(pixels.clone()).next() {
                own.extend(all_mouths.remove(&middle));
            }
        }
        let breadth: usize = own.iter().map(|mouth| mouth.frame.extent()).sum();
        let is_pocket = !own.is_empty()
            && (2 * area.area < breadth * gauge.passage || 3 * area.area < gauge.passage.pow(2));
        if is_pocket {
            area.paint(&mut outside, true);
            continue;
        }
        open_length += breadth;
        let opening = |mouth: Part| Opening {
            middle: mouth.nearest_to(mouth.frame.centre()),
            frame: mouth.frame,
        };
        openings.extend(own.into_iter().map(|mouth| (area.area, opening(mouth))));
    }

    // A crack in a stroke is no way in, where there are real ones.
    let is_wide = |opening: &Opening| 4 * opening.frame.extent() >= gauge.passage;
    if openings.iter().any(|(_, opening)| is_wide(opening)) {
        openings.retain(|(_, opening)| is_wide(opening));
    }
    // Notches in the outline are like openings into a single room. Where there are next to none, so
    // that the outline is whole, a lane beside the maze is known by leading into little of it.
    let is_whole = openings.len() <= 4;
    let least_floors = [
        is_whole.then_some(3 * all_floor / 4),
        Some(all_floor / MINOR_FLOOR_SHARE),
    ];
    for least_floor in least_floors.into_iter().flatten() {
        let leads_on = |(area, _): &(usize, Opening)| *area >= least_floor;
        if openings.iter().filter(|opening| leads_on(opening)).count() >= 2 {
            openings.retain(leads_on);
        }
    }
    let inside = outside.clone().inverted().bounds()?;
    let perimeter = 2 * (inside.rows.len() + inside.columns.len());
    let is_enclosed =
        3 * open_length <= perimeter && outside.clone().or(lines).count() < lines.frame().area();
    // What the disc cannot enter must be most of what the walls span.
    let is_most = 4 * (lines.frame().area() - outside.count()) >= lines.bounds()?.area();
    (is_enclosed && is_most).then(|| {
        (
            outside,
            openings.into_iter().map(|(_, opening)| opening).collect(),
        )
    })
}
