//! A maze in a picture.
//!
//! ```text
//!   bytes ─► pixels ─► ink and marks ─► outline, cells and ends ─► the walls that are stable
//!        decode    paper, ink, marks     survey                  sweep
//! ```
//!
//! `view` does the middle steps for each shade that may be the wall, and keeps the likelier.

mod arrow;
mod backdrop;
mod body;
mod cells;
mod colour;
mod decode;
mod drawing;
mod enclosure;
mod ends;
mod field;
mod gauge;
mod given;
mod grain;
mod ink;
mod marks;
mod mask;
mod notes;
mod paper;
mod parts;
mod rooms;
mod ruling;
mod spots;
mod strokes;
mod survey;
mod sweep;
#[cfg(test)]
mod tests;
mod units;
mod view;

pub use self::backdrop::Backdrop;
use self::decode::Pixels;
pub(crate) use self::decode::Raster;
use self::enclosure::Enclosure;
use self::ends::Candidate;
use self::mask::Mask;
use self::rooms::Lattice;
pub use self::spots::Spots;
use self::survey::Survey;
use self::sweep::Verdict;
use self::units::Placement;
use self::view::View;
use super::hints::NeededEnds;
use super::job::Job;
use super::{Diagnostic, Format, Hints, Offer, Reading, Remedy, Setting, Units};
use crate::route::Router;
use crate::{Cell, Grid, Mark};

/// A picture that is decoded, and can be read with any hints.
pub(super) struct Picture {
    /// The file, unless it is too large to be drawn on.
    bytes: Option<std::sync::Arc<Vec<u8>>>,
    format: Format,
    pixels: Pixels,
}

impl Picture {
    pub(super) fn decode(bytes: Vec<u8>, format: Format, job: &Job) -> Result<Self, Diagnostic> {
        let mut pixels = decode::pixels(&bytes, format, job)?;
        if let Pixels::Whole(raster) = &mut pixels
            && let Some(smooth) = grain::smoothed(raster)
        {
            *raster = smooth;
        }
        let is_drawable = pixels.count() <= decode::MOST_PIXELS_WHOLE;
        Ok(Self {
            bytes: is_drawable.then(|| bytes.into()),
            format,
            pixels,
        })
    }

    /// The reading, and the hints of `job` with each end that is just off the floor moved onto it.
    pub(super) fn read(&self, job: &Job) -> Result<(Reading, Hints), Diagnostic> {
        let hints = job.hints;
        if !hints.legend.is_empty() || hints.origin.is_some() {
            return Err(Diagnostic::new(
                "a picture has no symbols, and no lines of text",
            ));
        }
        let mut view = View::of(&self.pixels, self.format != Format::Png, job)?;
        let (placement, mut grid) = cells(&view.survey, hints.units)?;
        given::check_units(hints, &view.survey, &placement, &grid)?;
        let pixel_of = |&cell: &Cell| {
            grid.contains(cell)
                .then(|| given::pixel_of(cell, &view.survey, &placement))
        };
        let given = [
            hints.from.as_ref().and_then(pixel_of),
            hints.to.first().and_then(pixel_of),
        ];
        let chosen = choose_ends(&view.survey, given, hints);

        let passage = view.survey.enclosure.gauge.passage;
        let backdrop = self
            .bytes
            .clone()
            .map(|bytes| Backdrop::new(bytes, self.format, placement.clone(), passage, &grid));
        let spots = |pixels: Vec<Cell>| {
            let backdrop = backdrop.clone().filter(|_| !pixels.is_empty())?;
            Some(Spots { backdrop, pixels })
        };

        let found = chosen.as_ref().map_or([None, None], |ends| {
            ends.each_ref().map(|end| Some(end.as_ref()?.pixel))
        });
        if let [Some(start), Some(exit)] = [given[0].or(found[0]), given[1].or(found[1])] {
            doubt_extent(&view, [start, exit], job)?;
            let threshold = stable_threshold(&view, [start, exit], job, spots)?;
            if threshold != view.survey.threshold && hints.units != Units::Rooms {
                view.survey.settle(&view.drawing, threshold);
                grid = placement.grid(&view.survey.enclosure.walls);
            }
        }
        let mut reading = Reading::new(self.format, grid);
        notes::describe(&mut reading, &view, &placement, hints);
        let floor_at = |pixel: Cell, grid: &Grid| {
            let cell = placement.cell_at(pixel);
            if grid.is_floor(cell) {
                cell
            } else {
                grid.floor_nearest_to(cell).unwrap_or(cell)
            }
        };
        match chosen {
            Ok(ends) => place_ends(&mut reading, ends, floor_at),
            Err(candidates) => {
                let doubt = doubt_about_ends(&view, &candidates, hints, |pixel| {
                    floor_at(pixel, &reading.grid)
                });
                let pixels = candidates.iter().map(|candidate| candidate.pixel);
                reading.doubt_about_ends = Some(doubt.with_spots(spots(pixels.collect())));
            }
        }
        let floor_for = |cell| placement.cell_at(given::pixel_of(cell, &view.survey, &placement));
        let hints = given::moved(hints, &mut reading, floor_for);
        reading.backdrop = backdrop;
        Ok((reading, hints))
    }
}

fn cells(survey: &Survey, units: Units) -> Result<(Placement, Grid), Diagnostic> {
    let walls = &survey.enclosure.walls;
    let placement = match (units, &survey.placement) {
        (Units::Pixels, _) => Placement::Squares {
            frame: walls.frame(),
            side: 1,
        },
        (Units::Rooms, Placement::Ruled(_)) if survey.has_ruled_rooms => survey.placement.clone(),
        (Units::Rooms, _) => {
            let (lattice, grid) = Lattice::read(&survey.enclosure).ok_or_else(|| {
                let offer = Offer::new([Setting::Pixels], "steps count pixels");
                Diagnostic::new("the walls of this picture lie on no lattice of square rooms")
                    .with_remedy(
                        "any picture can be measured in its pixels",
                        Remedy::Units(Units::Pixels),
                    )
                    .offering([offer])
            })?;
            return Ok((Placement::Rooms(lattice), grid));
        }
        (Units::Squares, placement) => placement.clone(),
    };
    let grid = placement.grid(walls);
    Ok((placement, grid))
}

/// The start and the exit that are not `given`; or else the candidates, if those are in doubt.
fn choose_ends(
    survey: &Survey,
    given: [Option<Cell>; 2],
    hints: &Hints,
) -> Result<[Option<Candidate>; 2], Vec<Candidate>> {
    let all = &survey.ends.candidates;
    let is_free = |candidate: &&Candidate| {
        let is_apart =
            |&pixel: &Cell| candidate.frame.gap_to(&pixel.into()) >= survey.enclosure.gauge.passage;
        given.iter().flatten().all(is_apart)
    };
    let likely: Vec<&Candidate> = match survey.ends.pairs[..] {
        [pair] => pair.iter().map(|&at| &all[at]).filter(is_free).collect(),
        _ => all.iter().filter(is_free).collect(),
    };
    let needs_start = hints.from.is_none();
    let needs_exit = hints.to.is_empty() && (needs_start || hints.via.is_empty());
    let ends = match (needs_start, needs_exit, &likely[..]) {
        (false, false, _) => [None, None],
        (true, true, &[start, exit]) if survey.ends.pairs.len() == 1 => [Some(start), Some(exit)],
        (true, false, &[only]) => [Some(only), None],
        (true, true, &[only]) if hints.needed_ends != NeededEnds::Both => [Some(only), None],
        (false, true, &[only]) => [None, Some(only)],
        _ => return Err(likely.into_iter().cloned().collect()),
    };
    Ok(ends.map(Option::<&Candidate>::cloned))
}

fn place_ends(
    reading: &mut Reading,
    [start, exit]: [Option<Candidate>; 2],
    floor_at: impl Fn(Cell, &Grid) -> Cell,
) {
    if start.is_some() || exit.is_some() {
        reading.guess(
            "ends",
            "the picture has one likely opening or mark for each end that is not given",
        );
    }
    if let Some(start) = start {
        let cell = floor_at(start.pixel, &reading.grid);
        reading.explain(format!("{} at {cell}", start.name()), "start");
        reading.start = Ok(cell);
    }
    if let Some(exit) = exit {
        let cell = floor_at(exit.pixel, &reading.grid);
        reading.explain(format!("{} at {cell}", exit.name()), "exit");
        reading.marks.push((cell, Mark::Exit));
    }
}

fn doubt_about_ends(
    view: &View,
    candidates: &[Candidate],
    hints: &Hints,
    floor_at: impl Fn(Cell) -> Cell,
) -> Diagnostic {
    let cell_of = |candidate: &Candidate| floor_at(candidate.pixel);
    let Enclosure { walls, lines, .. } = &view.survey.enclosure;
    let middle = lines
        .as_ref()
        .and_then(Mask::bounds)
        .unwrap_or(walls.frame())
        .centre();
    let names: Vec<String> = candidates
        .iter()
        .map(|candidate| format!("{} at {}", candidate.name(), cell_of(candidate)))
        .collect();
    let ends = &view.survey.ends;
    let pairs = ends.pairs.iter().map(|pair| {
        let [start, exit] = pair.map(|at| &ends.candidates[at]);
        let gist = format!(
            "from {} ({}) to {} ({})",
            start.name(),
            pair[0] + 1,
            exit.name(),
            pair[1] + 1
        );
        Offer::new(
            [Setting::From(cell_of(start)), Setting::To(cell_of(exit))],
            gist,
        )
    });
    let one = |candidate: &Candidate| match hints.from {
        None => Offer::new(
            [Setting::From(cell_of(candidate))],
            format!("from {}", candidate.name()),
        ),
        Some(_) => Offer::new(
            [Setting::To(cell_of(candidate))],
            format!("to {}", candidate.name()),
        ),
    };
    let to_the_middle = |start: Cell| {
        Offer::new(
            [Setting::From(start), Setting::To(floor_at(middle))],
            "to the middle of the maze",
        )
    };
    let offers: Vec<Offer> = match (hints.from.is_none() && hints.to.is_empty(), candidates) {
        (true, [only]) => vec![to_the_middle(cell_of(only))],
        (true, _) => pairs.collect(),
        (false, _) => candidates.iter().map(one).collect(),
    };
    notes::doubt_about_ends(view, &names, hints.from.is_none()).offering(offers)
}

/// Refuses a field of cells whose route hangs on where its blank margin begins.
fn doubt_extent(view: &View, ends: [Cell; 2], job: &Job) -> Result<(), Diagnostic> {
    let Survey {
        placement,
        rivals,
        enclosure,
        ..
    } = &view.survey;
    let Some(ink) = enclosure.lines.as_ref().filter(|_| !rivals.is_empty()) else {
        return Ok(());
    };
    let extents = || std::iter::once(placement).chain(rivals);
    let steps = |extent: &Placement| {
        Router::new(&extent.grid(ink)).distance(extent.cell_at(ends[0]), extent.cell_at(ends[1]))
    };
    if rivals.iter().all(|rival| steps(rival) == steps(placement)) {
        return Ok(());
    }
    let offer = |extent: &Placement| {
        let grid = extent.grid(ink);
        let (rows, columns) = (grid.rows(), grid.columns());
        Offer::new(
            [Setting::Size { rows, columns }],
            format!("{rows} rows of {columns} cells"),
        )
    };
    let refusal = Diagnostic::new(
        "the way hangs on the blank round the cells, which could be floor or a margin",
    );
    job.doubt(
        refusal
            .with_help("crop the picture to its cells, or give their number")
            .offering(extents().map(offer)),
    )
}

fn stable_threshold(
    view: &View,
    ends: [Cell; 2],
    job: &Job,
    spots: impl Fn(Vec<Cell>) -> Option<Spots>,
) -> Result<u8, Diagnostic> {
    if let Some(threshold) = job.hints.threshold {
        return Ok(threshold);
    }
    match sweep::judge(&view.drawing, &view.survey, ends, job.hints.from.is_some()) {
        Verdict::Stable(threshold) => Ok(threshold),
        Verdict::Unstable(doubt) => job
            .doubt(notes::doubt_about_walls(&doubt).with_spots(spots(doubt.crossings)))
            .map(|()| ink::SOLID),
    }
}
