//! Which ink is the maze's.
//!
//! The walls of a maze are in several pieces, if only because it has two openings. The largest
//! piece is the maze's. So is each long piece that lies mostly within the outline of those found so
//! far, or runs close along it. Titles, page numbers and arrows do neither.

use std::ops::Range;

use super::frame::Frame;
use super::gauge::Gauge;
use super::mask::Mask;
use super::parts::{Part, Run, Touching, parts};
use crate::{Cell, Direction};

/// A piece outside the outline is a wall only if it is this part of the maze's size, or more.
const LONG_WALL_SHARE: usize = 4;

pub(super) struct Body {
    /// The pieces that are longer than a room, or part of the outer wall.
    pub(super) walls: Mask,
    /// The shorter ones: posts and stubs, but also letters and specks.
    pub(super) bits: Vec<Part>,
    /// The long pieces that are not the maze's.
    pub(super) others: Vec<Part>,
    pub(super) gauge: Gauge,
}

/// A convex outline: for each row of the picture, the columns within it.
struct Hull(Vec<Range<usize>>);

impl Hull {
    /// `spans` has the columns from the first ink to the last in each row.
    fn around(spans: &[Option<Range<usize>>]) -> Self {
        let left = Self::lowest(spans, |span| span.start as f64);
        let right = Self::lowest(spans, |span| -(span.end as f64));
        Self(
            left.into_iter()
                .zip(right)
                .map(|(left, right)| left.floor() as usize..(-right).ceil() as usize)
                .collect(),
        )
    }

    /// The highest convex line that is nowhere above `value` of a span; 0 outside the spans' rows.
    fn lowest(spans: &[Option<Range<usize>>], value: impl Fn(&Range<usize>) -> f64) -> Vec<f64> {
        let slope = |from: (usize, f64), to: (usize, f64)| (to.1 - from.1) / (to.0 - from.0) as f64;
        let mut corners: Vec<(usize, f64)> = Vec::new();
        for (row, span) in spans.iter().enumerate() {
            let Some(span) = span else { continue };
            let point = (row, value(span));
            while matches!(corners[..], [.., before, last] if slope(before, last) >= slope(last, point))
            {
                corners.pop();
            }
            corners.push(point);
        }
        let mut line = vec![0.0; spans.len()];
        for side in corners.windows(2) {
            for (rise, value) in line[side[0].0..=side[1].0].iter_mut().enumerate() {
                *value = side[0].1 + slope(side[0], side[1]) * rise as f64;
            }
        }
        line
    }

    /// The pixels of `part` that lie within the outline, or within `slack` of it.
    fn holds(&self, part: &Part, slack: usize) -> usize {
        let held = part.runs.iter().map(|run| {
            let rows = [run.row.saturating_sub(slack), run.row, run.row + slack];
            let spans = rows
                .into_iter()
                .filter_map(|row| self.0.get(row))
                .filter(|span| !span.is_empty());
            let overlap = |span: &Range<usize>| {
                (span.end + slack)
                    .min(run.columns.end)
                    .saturating_sub(span.start.saturating_sub(slack).max(run.columns.start))
            };
            spans.map(overlap).max().unwrap_or(0)
        });
        held.sum()
    }
}

impl Body {
    /// `None` if there is no ink with floor between it.
    pub(super) fn of(ink: &Mask) -> Option<Self> {
        let mut pieces = parts(ink, Touching::Corners);
        let largest = pieces.swap_remove(largest(&pieces)?);
        let gauge = Gauge::of(&ink.cropped(&largest.frame)).or_else(|| Gauge::of(ink))?;
        let is_long = |piece: &Part| 2 * piece.frame.extent() > 3 * gauge.pitch();

        let mut walls = ink.blank_like();
        let mut spans: Vec<Option<Range<usize>>> = vec![None; ink.rows()];
        let mut frame = largest.frame.clone();
        let mut joining = vec![largest];
        while !joining.is_empty() {
            for piece in joining {
                piece.paint(&mut walls, true);
                frame = frame.joined(&piece.frame);
                for run in piece.runs {
                    let span = spans[run.row].get_or_insert(run.columns.clone());
                    *span = span.start.min(run.columns.start)..span.end.max(run.columns.end);
                }
            }
            let hull = Hull::around(&spans);
            joining = pieces
                .extract_if(.., |piece| {
                    closes_border(piece, &frame, gauge)
                        || is_long(piece)
                            && belongs(piece, &hull, &frame, gauge)
                            && !is_edge_of_scan(piece, &hull, &ink.frame(), gauge)
                })
                .collect();
        }
        let (long, bits) = pieces.into_iter().partition(is_long);
        Some(Self {
            walls,
            bits,
            others: long,
            gauge,
        })
    }
}

/// The piece with the most strokes. A logo, a banner or a frame may have more ink, but is plainer.
fn largest(pieces: &[Part]) -> Option<usize> {
    (0..pieces.len()).max_by_key(|&index| pieces[index].runs.len())
}

/// `ink` without what is drawn round the maze, such as the axes of a plot or a patterned border.
/// `None` if there is no such thing.
pub(super) fn unboxed(ink: &Mask) -> Option<Mask> {
    let mut pieces = parts(ink, Touching::Corners);
    // A border has next to nothing in the middle of its own frame.
    let is_hollow = |piece: &Part| {
        let inner = |span: &Range<usize>| span.start + span.len() / 5..span.end - span.len() / 5;
        let (rows, columns) = (inner(&piece.frame.rows), inner(&piece.frame.columns));
        let is_inner = |run: &&Run| {
            rows.contains(&run.row)
                && run.columns.start < columns.end
                && columns.start < run.columns.end
        };
        50 * piece.runs.iter().filter(is_inner).count() <= piece.runs.len()
    };
    let borders: Vec<Part> = pieces
        .extract_if(.., |piece| {
            2 * piece.frame.extent() >= ink.frame().extent() && is_hollow(piece)
        })
        .collect();
    let maze = &pieces[largest(&pieces)?].frame;
    let mut rest = None;
    for border in borders.iter().filter(|border| border.frame.holds(maze)) {
        border.paint(rest.get_or_insert_with(|| ink.clone()), false);
    }
    rest
}

/// The ink on a sheet of paper, if that lies on a desk which is dark enough to be ink too.
pub(super) fn on_the_paper(ink: &Mask) -> Option<Mask> {
    let picture = ink.frame();
    // A desk has more ink than any maze, and so this is seldom worth a search.
    if 4 * ink.count() < picture.area() {
        return None;
    }
    let is_inner = |part: &Part| part.frame.is_clear_within(&picture);
    let paper = parts(&ink.clone().inverted(), Touching::Sides)
        .into_iter()
        .filter(is_inner)
        .max_by_key(|floor| floor.frame.area())?;
    let mut pieces = parts(ink, Touching::Corners);
    let desk = pieces
        .iter()
        .find(|piece| !is_inner(piece) && piece.frame.holds(&paper.frame))?
        .area;
    pieces.retain(|piece| is_inner(piece) && paper.frame.holds(&piece.frame));
    let mut rest = ink.blank_like();
    pieces.iter().for_each(|piece| piece.paint(&mut rest, true));
    let fills_the_paper = 4 * rest.bounds()?.area() >= paper.frame.area();
    (fills_the_paper && desk >= 3 * rest.count() && 3 * paper.frame.area() <= 2 * picture.area())
        .then_some(rest)
}

/// `ink` without the thin line that a screenshot may have along a whole side, wherever no wall
/// lies behind it. `None` if there is no such line.
pub(super) fn without_dark_edge(ink: &Mask) -> Option<Mask> {
    const THICKEST: usize = 3;
    let [rows, columns] = [ink.rows(), ink.columns()];
    let mut rest = None;
    for side in Direction::ALL {
        let (length, depths) = if matches!(side, Direction::Up | Direction::Down) {
            (columns, rows)
        } else {
            (rows, columns)
        };
        let pixel = |along: usize, depth: usize| match side {
            Direction::Up => Cell::new(depth, along),
            Direction::Down => Cell::new(rows - 1 - depth, along),
            Direction::Left => Cell::new(along, depth),
            Direction::Right => Cell::new(along, columns - 1 - depth),
        };
        let is_full = |&depth: &usize| (0..length).all(|along| ink.get(pixel(along, depth)));
        let thickness = (0..depths.min(THICKEST + 1)).take_while(is_full).count();
        if (1..=THICKEST.min(depths / 8)).contains(&thickness) {
            let rest = rest.get_or_insert_with(|| ink.clone());
            for along in (0..length).filter(|&along| !ink.get(pixel(along, thickness))) {
                (0..thickness).for_each(|depth| rest.set(pixel(along, depth), false));
            }
        }
    }
    rest
}

/// Whether `piece` is a line along the edge of the picture: outside the outline, but too close to it
/// for a passage between them.
fn is_edge_of_scan(piece: &Part, hull: &Hull, picture: &Frame, gauge: Gauge) -> bool {
    let is_mostly_within = |slack| 2 * hull.holds(piece, slack) >= piece.area;
    let is_at_edge = |run: &Run| {
        !run.frame()
            .grown(gauge.passage / 8, picture)
            .is_clear_within(picture)
    };
    piece.runs.iter().all(is_at_edge)
        && !is_mostly_within(gauge.wall + 2)
        && is_mostly_within(gauge.passage / 4)
}

/// Whether `piece` lies in line with a side of the `maze` and is drawn with its pen, as is the outer
/// wall beyond an opening.
fn closes_border(piece: &Part, maze: &Frame, gauge: Gauge) -> bool {
    let Frame { rows, columns } = &piece.frame;
    let is_flush = |span: &Range<usize>, side: &Range<usize>| {
        span.start.abs_diff(side.start) <= 1 || span.end.abs_diff(side.end) <= 1
    };
    let is_drawn_as_wall = || {
        let is_stroke = |run: &Run| {
            let length = run.columns.len();
            length.abs_diff(gauge.wall) <= 1 || length >= gauge.passage
        };
        rows.len() + 1 >= gauge.wall && piece.runs.iter().all(is_stroke)
    };
    let is_near = [0, gauge.passage]
        .iter()
        .any(|gap| piece.frame.gap_to(maze).abs_diff(*gap) <= 1);
    4 * gauge.wall <= gauge.passage
        && gauge.wall > 1
        && is_near
        && (is_flush(rows, &maze.rows) || is_flush(columns, &maze.columns))
        && is_drawn_as_wall()
}

fn belongs(piece: &Part, hull: &Hull, maze: &Frame, gauge: Gauge) -> bool {
    let is_within = 2 * hull.holds(piece, gauge.wall + 2) >= piece.area;
    let is_long = LONG_WALL_SHARE * piece.frame.extent() >= maze.extent()
        && piece.frame.extent() >= 3 * gauge.pitch();
    // An underline or an arrow is long too, but has no corners.
    let is_straight = piece.frame.rows.len().min(piece.frame.columns.len()) < gauge.passage;
    let alongside = hull.holds(piece, gauge.pitch() + gauge.wall + gauge.passage / 4);
    let is_parallel_wall = is_straight
        && 10 * alongside >= 9 * piece.area
        && 2 * piece.frame.extent() >= maze.extent()
        && piece.frame.gap_to(maze) <= gauge.pitch();
    // A frame round the page holds the maze, and touches it nowhere.
    let is_page_frame = piece.frame.joined(maze) == piece.frame
        && 2 * alongside < piece.area
        && hull.holds(piece, gauge.wall + 2) == 0;
    let is_banner = !is_straight && 4 * piece.area >= 3 * piece.frame.area();
    is_within
        || is_long
            && !is_page_frame
            && !is_banner
            && (is_parallel_wall && hull.holds(piece, gauge.wall + 2) > 0
                || !is_straight && alongside > 0)
}
