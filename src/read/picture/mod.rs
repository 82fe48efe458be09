//! A maze in a picture.
//!
//! ```text
//!   bytes ─► pixels ─► ink and marks ─► what the outer wall encloses ─► cells and ends
//!        decode     colour, ink, marks      body, enclosure         units, rooms, ends
//! ```
//!
//! `survey` does the middle steps for each shade that may be the wall, and keeps the likelier.

mod backdrop;
mod body;
mod cells;
mod colour;
mod decode;
mod enclosure;
mod ends;
mod field;
mod gauge;
mod ink;
mod marks;
mod mask;
mod parts;
mod rooms;
mod ruling;
mod survey;
#[cfg(test)]
mod tests;
mod units;

use std::io::Read;

pub use self::backdrop::Backdrop;
pub(crate) use self::decode::Raster;
use self::ends::Candidate;
use self::mask::Frame;
use self::rooms::Lattice;
use self::ruling::Ruling;
use self::survey::Survey;
use self::units::Placement;
use super::hints::NeededEnds;
use super::job::Job;
use super::{Diagnostic, Format, Hints, Reading, Remedy, Units};
use crate::{Grid, Mark};

/// An error lists this many candidates for the ends.
const MOST_LISTED: usize = 12;

/// The reading, and `hints` with an end that lies just outside an opening moved into it.
pub(super) fn read(
    mut input: impl Read,
    format: Format,
    job: &Job,
) -> Result<(Reading, Hints), Diagnostic> {
    let hints = job.hints;
    if !hints.legend.is_empty() || hints.origin.is_some() {
        return Err(Diagnostic::new(
            "a picture has no symbols, and no lines of text",
        ));
    }
    let mut bytes = Vec::new();
    input
        .read_to_end(&mut bytes)
        .map_err(Diagnostic::unreadable)?;
    let pixels = decode::pixels(&bytes, format, job)?;
    // The largest pictures cannot be drawn on, and need the memory.
    let is_drawable = pixels.count() <= decode::MOST_PIXELS_WHOLE;
    let bytes = is_drawable.then_some(bytes);
    let survey = Survey::of(pixels, format != Format::Png, hints)?;

    let (placement, grid) = cells(&survey, hints.units)?;
    let mut reading = Reading::new(format, grid);
    reading.warnings.extend(job.take_waived());
    describe(&mut reading, &survey, &placement, hints);
    let hints = moved_inside(hints, &survey, &placement, &mut reading);
    place_ends(&mut reading, &survey, &placement, &hints);
    reading.backdrop = bytes.map(|bytes| {
        Backdrop::new(
            bytes,
            format,
            placement,
            survey.enclosure.gauge.passage,
            &reading.grid,
        )
    });
    Ok((reading, hints))
}

fn cells(survey: &Survey, units: Units) -> Result<(Placement, Grid), Diagnostic> {
    let walls = &survey.enclosure.walls;
    if let Ruling::LeftCells(cells) = &survey.ruling
        && units != Units::Pixels
    {
        return Ok((Placement::Ruled(cells.clone()), cells.grid(walls)));
    }
    let (frame, side) = match units {
        Units::Squares => (survey.trimmed.clone(), survey.side),
        Units::Pixels => (walls.frame(), 1),
        Units::Rooms => {
            let (lattice, grid) = Lattice::read(&survey.enclosure).ok_or_else(|| {
                Diagnostic::new("the walls of this picture lie on no lattice of square rooms")
                    .with_remedy(
                        "any picture can be measured in its pixels",
                        Remedy::Units(Units::Pixels),
                    )
            })?;
            return Ok((Placement::Rooms(lattice), grid));
        }
    };
    let grid = units::squares(walls, &frame, side);
    Ok((Placement::Squares { frame, side }, grid))
}

fn describe(reading: &mut Reading, survey: &Survey, placement: &Placement, hints: &Hints) {
    reading.explain(survey.wall.name(), "wall");
    reading.explain(survey.wall.other().name(), "floor");
    if hints.wall.is_none() {
        reading.guess(
            "wall-shade",
            format!(
                "the picture is more like a maze with {} walls",
                survey.wall.name()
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
        Placement::Ruled(_) => reading.explain("a box of the ruling", "one cell"),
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
    if survey.ruling != Ruling::Absent {
        reading.warnings.push(Diagnostic::new(
            "the picture is ruled into equal cells, and those lines are not taken for walls",
        ));
    }
    if survey.has_coloured_walls {
        reading.warnings.push(Diagnostic::new(
            "lines of another colour join the walls, and are taken for walls too",
        ));
    }
    if survey.enclosure.walls.bounds().is_none() {
        reading.warnings.push(Diagnostic::new(
            "the picture is blank, so the maze has no walls",
        ));
    } else if hints.units == Units::Squares && matches!(placement, Placement::Squares { .. }) {
        reading.warnings.extend(note_on_units(survey));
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
fn note_on_units(survey: &Survey) -> Option<Diagnostic> {
    let gauge = survey.enclosure.gauge;
    let has_thin_walls = gauge.passage > gauge.wall && gauge.passage > survey.side;
    match has_thin_walls
        .then(|| Lattice::read(&survey.enclosure))
        .flatten()
    {
        Some((_, rooms)) => {
            let unit = if survey.side == 1 {
                "pixels".into()
            } else {
                format!("squares of {} pixels", survey.side)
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
        None if survey.side == 1 => Some(Diagnostic::new(
            "steps count pixels, as the picture shows no larger cell size",
        )),
        None => None,
    }
}

/// Someone who points at an entrance often points just outside it.
fn moved_inside(
    hints: &Hints,
    survey: &Survey,
    placement: &Placement,
    reading: &mut Reading,
) -> Hints {
    let mut hints = hints.clone();
    let enclosure = &survey.enclosure;
    for cell in hints.from.iter_mut().chain(&mut hints.to) {
        if !reading.grid.contains(*cell) || reading.grid.is_floor(*cell) {
            continue;
        }
        let pixel = placement.pixels_of(*cell).centre();
        let is_outside = enclosure
            .lines
            .as_ref()
            .is_some_and(|lines| !lines.get(pixel));
        let gap = |opening: &&enclosure::Opening| opening.frame.gap_to(&pixel.into());
        let nearest = enclosure
            .openings
            .iter()
            .min_by_key(gap)
            .filter(|opening| is_outside && gap(opening) <= 2 * enclosure.gauge.pitch());
        if let Some(opening) = nearest {
            let inside = placement.cell_at(opening.middle);
            reading.warnings.push(Diagnostic::new(format!(
                "{cell} is outside the maze, so the opening at {inside} is taken for it"
            )));
            *cell = inside;
        }
    }
    hints
}

/// Gives `reading` the ends that `hints` do not. If they are in doubt, its start is the error.
fn place_ends(reading: &mut Reading, survey: &Survey, placement: &Placement, hints: &Hints) {
    let given = hints
        .from
        .iter()
        .chain(&hints.to)
        .filter(|&&cell| reading.grid.contains(cell));
    let given: Vec<Frame> = given.map(|&cell| placement.pixels_of(cell)).collect();
    let is_free = |candidate: &&Candidate| {
        given
            .iter()
            .all(|frame| frame.gap_to(&candidate.frame) >= survey.enclosure.gauge.passage)
    };
    let candidates: Vec<&Candidate> = survey.candidates.iter().filter(is_free).collect();
    let cell_of = |candidate: &Candidate, grid: &Grid| {
        let cell = placement.cell_at(candidate.pixel);
        if grid.is_floor(cell) {
            cell
        } else {
            grid.floor_nearest_to(cell).unwrap_or(cell)
        }
    };

    let needs_start = hints.from.is_none();
    let needs_exit = hints.to.is_empty() && (needs_start || hints.via.is_empty());
    let (start, exit) = match (needs_start, needs_exit, &candidates[..]) {
        (false, false, _) => return,
        (true, true, &[first, second]) if ends::starts_at_second(first, second) => {
            (Some(second), Some(first))
        }
        (true, true, &[first, second]) => (Some(first), Some(second)),
        (true, false, &[only]) => (Some(only), None),
        (true, true, &[only]) if hints.needed_ends != NeededEnds::Both => (Some(only), None),
        (false, true, &[only]) => (None, Some(only)),
        _ => {
            let name = |candidate: &&Candidate| {
                format!(
                    "{} at {}",
                    candidate.name(),
                    cell_of(candidate, &reading.grid)
                )
            };
            let names: Vec<String> = candidates.iter().take(MOST_LISTED).map(name).collect();
            reading.doubt_about_ends = Some(doubt_about_ends(
                survey,
                &names,
                candidates.len(),
                needs_start,
            ));
            return;
        }
    };
    reading.guess(
        "ends",
        "the picture has one opening or mark for each end that is not given",
    );
    if let Some(start) = start {
        let cell = cell_of(start, &reading.grid);
        reading.explain(format!("{} at {cell}", start.name()), "start");
        reading.start = Ok(cell);
    }
    if let Some(exit) = exit {
        let cell = cell_of(exit, &reading.grid);
        reading.explain(format!("{} at {cell}", exit.name()), "exit");
        reading.marks.push((cell, Mark::Exit));
    }
}

fn doubt_about_ends(
    survey: &Survey,
    names: &[String],
    count: usize,
    needs_start: bool,
) -> Diagnostic {
    let more = if count > names.len() {
        format!(" and {} more", count - names.len())
    } else {
        String::new()
    };
    let message = match count {
        0 if !survey.enclosure.has_outer_wall => {
            "the picture shows no maze with a wall round it".into()
        }
        0 => "the maze has no opening in its outer wall, and no coloured mark".into(),
        1 => format!("the maze has only one end: {}", names[0]),
        _ => format!(
            "{count} places could be the ends: {}{more}",
            names.join(", ")
        ),
    };
    let walls = format!(
        "the {} parts are taken for walls; if that is right,",
        survey.wall.name()
    );
    if needs_start {
        Diagnostic::new(message).with_remedy(format!("{walls} give the ends"), Remedy::Ends)
    } else {
        Diagnostic::new(message).with_remedy(format!("{walls} give the exit"), Remedy::Exit)
    }
}
