//! The ends that a caller gives, who points at a picture with a finger rather than a needle.

use std::rc::Rc;

use super::enclosure::Enclosure;
use super::survey::{Survey, View};
use super::units::Placement;
use crate::read::{Diagnostic, Hints, Offer, Reading, Remedy, Setting, Units};
use crate::{Cell, Grid};

/// Where a passage is fewer cells wide than this, a wall is meant as a wall.
const LEAST_WIDE_PASSAGE: usize = 3;

/// Refuses a cell that is no floor, but would be if it were counted as an image viewer does.
pub(super) fn check_units(
    hints: &Hints,
    survey: &Survey,
    placement: &Placement,
    grid: &Grid,
) -> Result<(), Diagnostic> {
    let walls = &survey.enclosure.walls;
    let is_near_floor = |pixel: Cell| {
        walls.frame().contains(pixel)
            && walls
                .nearest_clear(pixel, survey.enclosure.gauge.pitch())
                .is_some()
    };
    let is_floor = |pixel: Cell| walls.frame().contains(pixel) && !walls.get(pixel);
    let is_likelier_a_pixel = |cell: Cell| match grid.contains(cell) {
        true => !grid.is_floor(cell) && is_floor(cell) && !placement.is_coarse(),
        false => is_near_floor(cell),
    };
    let mut given = hints.given_cells();
    match given.find(|&(_, cell)| hints.units != Units::Pixels && is_likelier_a_pixel(cell)) {
        Some((what, cell))
            if hints.given_cells().all(|(_, cell)| is_near_floor(cell)) && !hints.waives_doubts =>
        {
            let fault = grid
                .check_floor(what, cell)
                .map_or_else(Diagnostic::new, |()| Diagnostic::new(what));
            let offer = Offer::new(
                [Setting::Pixels],
                "positions are pixels, as in an image viewer",
            );
            let help = "positions count the maze's own cells, from inside its margin; if yours are pixels, say so";
            Err(fault
                .with_remedy(help, Remedy::Units(Units::Pixels))
                .offering([offer]))
        }
        _ => Ok(()),
    }
}

/// The pixel that is meant by `cell`: its own, the opening that it is just outside of, or the
/// floor that it is just beside.
pub(super) fn pixel_of(cell: Cell, survey: &Survey, placement: &Placement) -> Cell {
    let enclosure = &survey.enclosure;
    let frame = placement.pixels_of(cell);
    let pixel = frame.centre();
    if !enclosure.walls.get(pixel) {
        return pixel;
    }
    let is_beyond_wall = enclosure
        .lines
        .as_ref()
        .is_some_and(|lines| !lines.get(pixel));
    let openings = enclosure
        .openings
        .iter()
        .map(|opening| (opening.frame.gap_to(&frame), opening.middle));
    // Where the wall has many gaps, an end outside it may well be meant.
    let reach = if enclosure.openings.len() <= 2 && !enclosure.is_partial {
        2 * enclosure.gauge.pitch()
    } else {
        enclosure.gauge.passage / 2
    };
    match openings.min() {
        Some((gap, middle)) if is_beyond_wall && gap <= reach => middle,
        // The nearest floor would be behind a wall.
        _ if is_outside(pixel, survey) => pixel,
        _ if enclosure.gauge.passage < LEAST_WIDE_PASSAGE * frame.extent() => pixel,
        _ => enclosure
            .walls
            .nearest_clear(pixel, enclosure.gauge.pitch())
            .unwrap_or(pixel),
    }
}

/// Changes `view` where the given ends ask for it, and says whether it did. What an end points at is
/// a sign and no wall. A caller who gives a threshold takes the picture as it is, even if an end lies
/// outside the outer wall.
pub(super) fn make_room(
    view: &mut View,
    placement: &Placement,
    grid: &Grid,
    hints: &Hints,
) -> bool {
    let mut has_changed = false;
    for (_, cell) in hints.given_cells().filter(|&(_, cell)| grid.contains(cell)) {
        if hints.threshold.is_some()
            && is_outside(pixel_of(cell, &view.survey, placement), &view.survey)
        {
            Rc::make_mut(&mut view.survey).open(&view.drawing);
            has_changed = true;
        }
        if let Some(sign) = view.survey.sign_at(placement.pixels_of(cell).centre()) {
            Rc::make_mut(&mut view.survey).dismiss(&sign);
            has_changed = true;
        }
    }
    has_changed
}

/// Whether `pixel` lies beyond the outer wall.
pub(super) fn is_outside(pixel: Cell, survey: &Survey) -> bool {
    let Enclosure { walls, lines, .. } = &survey.enclosure;
    !survey.is_of_cells()
        && walls.get(pixel)
        && lines.as_ref().is_some_and(|lines| !lines.get(pixel))
}

/// `hints` with each end where `floor_for` puts it. The reading warns of those that move.
pub(super) fn moved(
    hints: &Hints,
    reading: &mut Reading,
    floor_for: impl Fn(Cell) -> Cell,
) -> Hints {
    let mut hints = hints.clone();
    for cell in hints
        .from
        .iter_mut()
        .chain(&mut hints.to)
        .chain(&mut hints.via)
    {
        if reading.grid.contains(*cell)
            && !reading.grid.is_floor(*cell)
            && reading.grid.is_floor(floor_for(*cell))
        {
            let floor = floor_for(*cell);
            reading.warnings.push(Diagnostic::new(format!(
                "{cell} is just off the floor, so {floor} is taken for it"
            )));
            *cell = floor;
        }
    }
    hints
}
