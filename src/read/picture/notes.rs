//! How a picture was read, in words.

use super::frame::Frame;
use super::ruling::Ruling;
use super::survey::{Survey, View};
use super::units::Placement;
use crate::read::{Diagnostic, Hints, Reading, Remedy, Units};

/// An error lists this many candidates for the ends.
const MOST_LISTED: usize = 12;

pub(super) fn describe(reading: &mut Reading, view: &View, placement: &Placement, hints: &Hints) {
    let View { drawing, survey } = view;
    reading.explain(drawing.wall.name(), "wall");
    reading.explain(drawing.wall.other().name(), "floor");
    if hints.wall.is_none() {
        reading.guess(
            "wall-shade",
            format!(
                "the picture is more like a maze with {} walls",
                drawing.wall.name()
            ),
        );
    }
    if survey.enclosure.has_outer_wall {
        reading.guess(
            "outer-wall",
            "a wall runs round the maze, and all outside it is wall",
        );
    }
    match placement {
        Placement::Rooms(_) => reading.explain("a room of the lattice", "one cell"),
        Placement::Ruled(_) => reading.explain("a square of the picture", "one cell"),
        Placement::Squares { frame, side } => {
            reading.explain(format!("{side}x{side} pixels"), "one cell");
            if *frame != survey.enclosure.walls.frame() {
                reading.explain(
                    format!("pixel {}", frame.corner()),
                    "the first cell, inside a margin",
                );
                let has_positions = hints.from.is_some() || !hints.to.is_empty();
                if has_positions && *side == 1 && survey.enclosure.gauge.passage > 1 {
                    reading.warnings.push(note_on_margin(frame));
                }
            }
        }
    }
    if drawing.ruling != Ruling::Absent {
        reading.warnings.push(Diagnostic::new(
            "the picture is ruled into equal cells, and those lines are not taken for walls",
        ));
    }
    if survey.enclosure.walls.bounds().is_none() {
        reading.warnings.push(Diagnostic::new(
            "the picture is blank, so the maze has no walls",
        ));
    } else if let (Units::Squares, &Placement::Squares { side, .. }) = (hints.units, placement) {
        reading.warnings.extend(note_on_units(survey, side));
    }
}

/// Positions that someone reads off an image viewer would be shifted.
fn note_on_margin(frame: &Frame) -> Diagnostic {
    let corner = frame.corner();
    Diagnostic::new(format!(
        "positions count from inside the margin, which ends at pixel {corner}"
    ))
    .with_remedy(
        "count them as an image viewer does",
        Remedy::Units(Units::Pixels),
    )
}

/// What a step is, where that may not be what the user would count.
fn note_on_units(survey: &Survey, side: usize) -> Option<Diagnostic> {
    let gauge = survey.enclosure.gauge;
    let has_thin_walls = gauge.passage > gauge.wall && gauge.passage > side;
    match has_thin_walls.then(|| survey.enclosure.rooms()).flatten() {
        Some((_, rooms)) => {
            let unit = if side == 1 {
                "pixels".into()
            } else {
                format!("squares of {} pixels", side)
            };
            let message = format!(
                "steps count {unit}, but the maze is drawn as {} by {} rooms",
                rooms.rows(),
                rooms.columns()
            );
            Some(
                Diagnostic::new(message)
                    .with_remedy("count those instead", Remedy::Units(Units::Rooms)),
            )
        }
        None if side == 1 => Some(Diagnostic::new(
            "steps count pixels, as the picture shows no larger cell size",
        )),
        None => None,
    }
}

/// The refusal of a picture whose ends could be any of `names`.
pub(super) fn doubt_about_ends(view: &View, names: &[String], needs_start: bool) -> Diagnostic {
    let numbered = (1..)
        .zip(names)
        .take(MOST_LISTED)
        .map(|(number, name)| format!("({number}) {name}"));
    let listed = numbered.collect::<Vec<_>>().join(", ");
    let message = match names.len() {
        0 if !view.survey.enclosure.has_outer_wall => {
            "the picture shows no maze with a wall round it".into()
        }
        0 => "the maze has no opening in its outer wall, and no coloured mark".into(),
        1 => format!("the maze has only one end: {}", names[0]),
        count @ ..=MOST_LISTED => format!("{count} places could be the ends: {listed}"),
        count => format!(
            "{count} places could be the ends: {listed} and {} more",
            count - MOST_LISTED
        ),
    };
    let walls = format!(
        "the {} parts are taken for walls; if that is right,",
        view.drawing.wall.name()
    );
    match needs_start {
        true => {
            Diagnostic::new(message).with_remedy(format!("{walls} give the ends"), Remedy::Ends)
        }
        false => {
            Diagnostic::new(message).with_remedy(format!("{walls} give the exit"), Remedy::Exit)
        }
    }
}
