//! A maze in a picture.
//!
//! ```text
//!   bytes ─► pixels ─► ink and marks ─► outline, cells and ends ─► the walls that are stable
//!        decode    paper, ink, marks     survey                  sweep, scrutiny
//! ```
//!
//! `view` does the middle steps for each shade that may be the wall, and keeps the likelier.

mod arrow;
mod backdrop;
mod body;
mod cells;
mod choice;
mod colour;
mod decode;
mod doubt;
mod drawing;
mod enclosure;
mod ends;
mod field;
mod frame;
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
mod scrutiny;
mod spacing;
mod strokes;
mod survey;
mod sweep;
#[cfg(test)]
mod tests;
mod trial;
mod units;
mod view;

use std::rc::Rc;

use self::colour::Shade;
use self::decode::Pixels;
pub(crate) use self::decode::Raster;
use self::doubt::{Instability, PictureDoubt};
use self::mask::Mask;
use self::survey::{Survey, View};
use self::sweep::Steadiness;
use self::trial::Trial;
use self::units::Placement;
use self::view::Views;
use super::job::Job;
use super::signature::is_png;
use super::{Backdrop, Diagnostic, Format, Hints, Offer, Reading, Remedy, Setting, Spots, Units};
use crate::route::Router;
use crate::{Cell, Grid};

/// A picture that is decoded, and can be read with any hints.
pub(super) struct DecodedPicture {
    /// The file, unless it is too large to be drawn on.
    bytes: Option<std::sync::Arc<Vec<u8>>>,
    views: Views,
}

/// Between which walls the answer is stable.
enum Stability {
    AsSurveyed,
    Between(Mask),
    Doubtful(PictureDoubt),
}

impl DecodedPicture {
    pub(super) fn decode(bytes: Vec<u8>, job: &Job) -> Result<Self, Diagnostic> {
        let mut pixels = decode::pixels(&bytes, job)?;
        if let Pixels::Whole(raster) = &mut pixels
            && let Some(smooth) = grain::smoothed(raster)
        {
            *raster = smooth.into();
        }
        let is_lossy = !is_png(&bytes);
        let is_drawable = pixels.count() <= mask::MOST_PIXELS_WHOLE;
        Ok(Self {
            bytes: is_drawable.then(|| bytes.into()),
            views: Views::new(pixels, is_lossy),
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
        let mut view = self.views.likeliest(job)?;
        let (placement, mut grid) = cells(&view.survey, hints.units)?;
        given::check_units(hints, &view.survey, &placement, &grid)?;
        if hints.units != Units::Rooms && given::make_room(&mut view, &placement, &grid, hints) {
            grid = placement.grid(&view.survey.enclosure.walls);
        }
        let pixel_of = |&cell: &Cell| {
            grid.contains(cell)
                .then(|| given::pixel_of(cell, &view.survey, &placement))
        };
        let given = [
            hints.from.as_ref().and_then(pixel_of),
            hints.to.first().and_then(pixel_of),
        ];
        let chosen = choice::ends(&view.survey, given, hints);

        let passage = view.survey.enclosure.gauge.passage;
        let backdrop = self
            .bytes
            .clone()
            .map(|bytes| Backdrop::new(bytes, &placement, passage, &grid));
        let spots = |pixels: Vec<Cell>| {
            let backdrop = backdrop.clone().filter(|_| !pixels.is_empty())?;
            Some(Spots { backdrop, pixels })
        };

        let found = chosen.as_ref().map_or([None, None], |ends| {
            ends.each_ref().map(|end| Some(end.as_ref()?.pixel))
        });
        if let [Some(start), Some(exit)] = [given[0].or(found[0]), given[1].or(found[1])] {
            doubt_extent(&view, [start, exit], job)?;
            // Rooms are fitted to the walls, and so cannot show what another threshold does to those.
            let cells = if hints.units == Units::Rooms {
                &view.survey.placement
            } else {
                &placement
            };
            let trial = Trial::new(&view, cells, [start, exit]);
            let walls = match self.stable_walls(&trial, job)? {
                Stability::AsSurveyed => None,
                Stability::Between(walls) => Some(walls),
                Stability::Doubtful(doubt) => {
                    job.doubt(doubt.refusal().with_spots(spots(doubt.places)))?;
                    Some(trial.walls(ink::SOLID))
                }
            };
            if let Some(walls) = walls.filter(|_| hints.units != Units::Rooms) {
                grid = placement.grid(&walls);
                Rc::make_mut(&mut view.survey).enclosure.walls = walls;
            }
        }
        let mut reading = Reading::new(Format::Image, grid);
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
            Ok(ends) => choice::place(&mut reading, ends, floor_at),
            Err(candidates) => {
                let doubt = choice::doubt(&view, &candidates, hints, |pixel| {
                    floor_at(pixel, &reading.grid)
                });
                // A front that lets its user place the exit can begin from the one end that there is.
                if let ([only], None) = (&candidates[..], hints.from) {
                    reading.start = Ok(floor_at(only.pixel, &reading.grid));
                }
                let pixels = candidates.iter().map(|candidate| candidate.pixel);
                reading.doubt_about_ends = Some(doubt.with_spots(spots(pixels.collect())));
            }
        }
        let floor_for = |cell| placement.cell_at(given::pixel_of(cell, &view.survey, &placement));
        let hints = given::moved(hints, &mut reading, floor_for);
        reading.backdrop = backdrop;
        Ok((reading, hints))
    }

    fn stable_walls(&self, trial: &Trial, job: &Job) -> Result<Stability, Diagnostic> {
        let survey = &trial.view.survey;
        let doubt = |cause, thresholds: &[u8], places| {
            Ok(Stability::Doubtful(PictureDoubt::new(
                cause, thresholds, places,
            )))
        };
        if job.hints.threshold.is_some() {
            return Ok(Stability::AsSurveyed);
        }
        let mut outside = trial.ends.to_vec();
        outside.retain(|&end| given::is_outside(end, survey));
        if !outside.is_empty() {
            return doubt(Instability::Outside, &[survey.threshold], outside);
        }
        if job.hints.wall.is_none() && trial.view.could_have_either_shade() {
            return doubt(Instability::Shade, &[], Vec::new());
        }
        let (threshold, repaired) = match sweep::judge(trial, job)? {
            Steadiness::Unstable(doubt) => return Ok(Stability::Doubtful(doubt)),
            Steadiness::Apart if self.has_a_way_between_dark_walls(trial, job)? => {
                return doubt(Instability::Shade, &[], Vec::new());
            }
            Steadiness::Apart => (ink::SOLID, Ok(None)),
            Steadiness::Joined(threshold) => (threshold, scrutiny::repaired(trial, threshold)),
        };
        Ok(match repaired {
            Err(doubt) => Stability::Doubtful(doubt),
            Ok(Some(walls)) => Stability::Between(walls),
            Ok(None) if threshold == survey.threshold => Stability::AsSurveyed,
            Ok(None) => Stability::Between(trial.walls(threshold)),
        })
    }

    /// Light walls are the exception, so they need a route or a whole outer wall to speak for them.
    fn has_a_way_between_dark_walls(&self, trial: &Trial, job: &Job) -> Result<bool, Diagnostic> {
        let View { drawing, survey } = trial.view;
        let is_walled = survey.enclosure.has_outer_wall && survey.enclosure.openings.len() <= 2;
        if drawing.wall == Shade::Dark || job.hints.wall.is_some() || is_walled {
            return Ok(false);
        }
        Ok(self
            .views
            .with_walls(Shade::Dark, job)?
            .is_some_and(|view| view.joins(trial.ends)))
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
            let (lattice, grid) = survey.enclosure.rooms().ok_or_else(|| {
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

/// Refuses a field of cells whose route hangs on where its blank margin begins.
fn doubt_extent(view: &View, ends: [Cell; 2], job: &Job) -> Result<(), Diagnostic> {
    let Survey {
        placement,
        rivals,
        enclosure,
        ..
    } = &*view.survey;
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
