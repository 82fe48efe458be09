//! A maze of filled squares that has no wall round it, such as a plot of a matrix.

use std::cmp::Reverse;
use std::ops::Range;

use super::enclosure::Enclosure;
use super::gauge::Gauge;
use super::marks::Colours;
use super::mask::{Frame, Mask};
use super::parts::{Touching, parts};

/// Rescaling changes the side of a square by no more than this part of it.
const SIDE_TO_SLACK: usize = 6;

/// The extent of the maze, if its walls are squares that make no outer wall, and two more squares are
/// marks.
pub(super) fn field_of_squares(colours: &Colours, ink: &Mask) -> Option<Frame> {
    let [one, other] = &colours.marks[..] else {
        return None;
    };
    let walls = ink.bounds()?;
    let side = Gauge::of(ink)?.wall;
    let slack = side / SIDE_TO_SLACK;
    let is_about = |span: &Range<usize>, length: usize| span.len().abs_diff(length) <= slack;
    let is_square = |frame: &Frame| is_about(&frame.rows, side) && is_about(&frame.columns, side);
    if !is_square(&one.frame) || !is_square(&other.frame) {
        return None;
    }
    if is_about(&walls.rows, ink.rows()) || is_about(&walls.columns, ink.columns()) {
        return Some(ink.frame());
    }
    // Inside a margin, the walls may be those of a maze that is no rectangle.
    let is_walled = || {
        let enclosure = Enclosure::of(ink.clone(), false);
        enclosure.has_outer_wall
            && enclosure.openings.len() <= 2
            && spans_in_two_pieces(ink, &walls)
    };
    (side > 1 && !is_walled()).then(|| walls.joined(&one.frame).joined(&other.frame))
}

/// Whether two pieces of `ink` reach all its `bounds`, as an outer wall with two openings does.
fn spans_in_two_pieces(ink: &Mask, bounds: &Frame) -> bool {
    let mut pieces = parts(ink, Touching::Corners);
    pieces.sort_by_key(|piece| Reverse(piece.frame.area()));
    let frames = pieces.into_iter().take(2).map(|piece| piece.frame);
    frames.reduce(|one, other| one.joined(&other)).as_ref() == Some(bounds)
}
