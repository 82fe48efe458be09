//! A maze of filled squares that needs no wall round it, such as a plot of a matrix.
//!
//! Nothing shows where its blank cells end and a blank margin begins. But a margin is as wide on
//! every side, so what one side has more of is cells.

use super::cells::Tiling;
use super::drawing::Inking;
use super::enclosure::walled_frame;
use super::frame::Frame;
use super::mask::Mask;
use super::units::square_side;

/// Rescaling changes the side of a square by no more than this part of it.
const SLACK: f64 = 1.0 / 6.0;

pub(super) struct CellField {
    pub(super) cells: Tiling,
    /// The other extents that its margins allow.
    pub(super) rivals: Vec<Tiling>,
}

impl CellField {
    /// `None` unless the ink is squares, and either two more are marks or it makes no outer wall.
    /// A `size` chooses among the extents.
    pub(super) fn of(ink: &Mask, drawing: &Inking, size: Option<[usize; 2]>) -> Option<Self> {
        let is_walled = |frame: &Frame| walled_frame(ink).as_ref() == Some(frame);
        let (filled, side) = match &drawing.marks[..] {
            [one, other] if drawing.is_clean() && !drawing.has_squares_outside() => {
                let side = one.frame.extent() as f64;
                let sides =
                    [&one.frame, &other.frame].map(|frame| [frame.rows.len(), frame.columns.len()]);
                let are_squares = sides
                    .as_flattened()
                    .iter()
                    .all(|&length| (length as f64 - side).abs() <= SLACK * side);
                let mut filled = (are_squares && one.is_square()).then(|| ink.clone())?;
                [one, other]
                    .iter()
                    .for_each(|mark| filled.fill_frame(&mark.frame, true));
                (Some(filled), side)
            }
            [] if !drawing.is_soft => {
                let bounds = ink.bounds().filter(|bounds| !is_walled(bounds))?;
                (
                    None,
                    Some(square_side(ink, &bounds)).filter(|&side| side > 2)? as f64,
                )
            }
            _ => return None,
        };
        let has_marks = filled.is_some();
        let filled = filled.as_ref().unwrap_or(ink);
        let bounds = filled.bounds()?;
        let least = Tiling::fitted(filled, &bounds, side)?;
        // Thin walls may lie on a lattice of tiny squares too, but are never lone ones.
        if !has_marks && !least.has_narrow_passages(ink) {
            return None;
        }
        let mut extents = match is_walled(&bounds) {
            true => vec![least],
            false => extents(&least, &ink.frame(), has_marks),
        };
        if let Some(chosen) = extents.iter().position(|cells| Some(cells.size()) == size) {
            extents = vec![extents.swap_remove(chosen)];
        }
        Some(Self {
            cells: extents.remove(0),
            rivals: extents,
        })
    }
}

/// The likely extents of a field whose filled cells span `least`, the likeliest first.
fn extents(least: &Tiling, picture: &Frame, has_marks: bool) -> Vec<Tiling> {
    let Frame { rows, columns } = least.frame();
    let margins = [
        rows.start,
        picture.rows.end - rows.end,
        columns.start,
        picture.columns.end - columns.end,
    ];
    let margins = margins.map(|pixels| pixels as f64 / least.pitch());
    let narrowest = margins.into_iter().fold(f64::INFINITY, f64::min);
    let whole =
        |cells: f64| ((cells - cells.round()).abs() <= SLACK).then_some(cells.round() as usize);
    let beyond = |margin: f64| {
        let counts = margins.map(|cells| whole(cells - margin));
        counts
            .iter()
            .all(Option::is_some)
            .then(|| least.grown(counts.map(Option::unwrap_or_default), picture))
    };
    let mut extents = match (beyond(0.0), beyond(narrowest)) {
        (Some(all), Some(inner)) if has_marks => vec![all, inner],
        (Some(cells), _) | (None, Some(cells)) => vec![cells],
        (None, None) => vec![
            least.clone(),
            least.grown(
                margins.map(|cells| usize::from(cells >= 1.0 - SLACK)),
                picture,
            ),
        ],
    };
    extents.dedup_by_key(|cells| cells.size());
    extents
}
