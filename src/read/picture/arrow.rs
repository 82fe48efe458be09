//! Which way an arrow points.

use super::parts::Part;
use crate::Direction;

/// Smaller shapes have too few pixels to show a point.
const LEAST_LENGTH: usize = 6;

/// The way that `shape` points, if it is an arrow or a triangle that lies along an axis. Its breadth
/// grows steadily from its point to its barbs, and then drops at once; and its two sides are alike.
pub(super) fn direction(shape: &Part) -> Option<Direction> {
    let corner = shape.frame.corner();
    let along = |is_upright: bool| {
        let length = if is_upright {
            shape.frame.rows.len()
        } else {
            shape.frame.columns.len()
        };
        // The first and the last pixel of each slice across it.
        let mut slices = vec![(usize::MAX, 0); length];
        for pixel in shape.pixels() {
            let (row, column) = (pixel.row - corner.row, pixel.column - corner.column);
            let (slice, place) = if is_upright {
                (row, column)
            } else {
                (column, row)
            };
            slices[slice] = (slices[slice].0.min(place), slices[slice].1.max(place));
        }
        points_forward(&slices)
    };
    match (along(true), along(false)) {
        (Some(true), None) => Some(Direction::Down),
        (Some(false), None) => Some(Direction::Up),
        (None, Some(true)) => Some(Direction::Right),
        (None, Some(false)) => Some(Direction::Left),
        _ => None,
    }
}

fn points_forward(slices: &[(usize, usize)]) -> Option<bool> {
    let breadths: Vec<usize> = slices
        .iter()
        .map(|&(first, last)| (last + 1).saturating_sub(first))
        .collect();
    let widest = *breadths
        .iter()
        .max()
        .filter(|&&widest| widest.min(slices.len()) >= LEAST_LENGTH)?;
    let is_centred =
        |&&(first, last): &&(usize, usize)| 4 * (first + last + 1).abs_diff(widest) <= widest + 4;
    if 10 * slices.iter().filter(is_centred).count() < 9 * slices.len() {
        return None;
    }
    let barbs = [
        breadths.iter().position(|&breadth| breadth == widest)?,
        breadths.iter().rposition(|&breadth| breadth == widest)?,
    ];
    // The number of different breadths on the way to an end, if that is a point.
    let taper = |side: &mut dyn Iterator<Item = &usize>| {
        let mut steps: Vec<usize> = side.copied().collect();
        steps.dedup();
        let is_point = steps.is_sorted_by(|wider, next| wider >= next)
            && steps.last().is_some_and(|&tip| 3 * tip <= widest);
        if is_point { steps.len() } else { 0 }
    };
    let (back, forward) = (
        taper(&mut breadths[..=barbs[0]].iter().rev()),
        taper(&mut breadths[barbs[1]..].iter()),
    );
    (back.max(forward) >= 3 && 3 * back.min(forward) <= 2 * back.max(forward))
        .then_some(forward > back)
}
