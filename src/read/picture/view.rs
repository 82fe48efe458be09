//! Which shade of a picture is its walls: the one that makes a maze.

use super::colour::Shade;
use super::decode::Pixels;
use super::drawing::Drawing;
use super::gauge::Gauge;
use super::mask::Mask;
use super::ruling::Ruling;
use super::strokes;
use super::survey::{Likelihood, Survey};
use super::units::Placement;
use crate::Cell;
use crate::read::job::Job;
use crate::read::{Diagnostic, Hints, Units};

/// With more marks than this, they are specks of a shade that is no wall.
const MOST_MARKS: usize = 12;

/// A picture, seen with one shade for its walls.
pub(super) struct View<'a> {
    pub(super) drawing: Drawing<'a>,
    pub(super) survey: Survey,
}

impl<'a> View<'a> {
    /// The likelier shade is tried first, and the other is taken only if it makes more of a maze.
    pub(super) fn of(pixels: &'a Pixels, is_lossy: bool, job: &Job) -> Result<Self, Diagnostic> {
        let hints = job.hints;
        let named = named_shade(hints)?;
        let usual = named.unwrap_or_else(|| match pixels {
            Pixels::TwoTone(dark) => likelier_shade(dark),
            Pixels::Whole(raster) => strokes::likelier_shade(raster),
        });
        let view = |wall: Shade| {
            job.work(pixels.count() as usize)?;
            let drawing = match pixels {
                Pixels::TwoTone(dark) if wall == Shade::Dark => {
                    Some(Drawing::of_ink(wall, dark.clone()))
                }
                Pixels::TwoTone(dark) => Some(Drawing::of_ink(wall, dark.clone().inverted())),
                Pixels::Whole(raster) => Drawing::of(raster, wall, is_lossy),
            };
            Ok::<_, Diagnostic>(drawing.map(|drawing| Self {
                survey: Survey::of(&drawing, hints),
                drawing,
            }))
        };
        let mut best = view(usual)?;
        if named.is_none() && !best.as_ref().is_some_and(|best| best.is_settled(hints)) {
            let rank = |view: &Option<Self>| view.as_ref().map(|view| view.rank(hints));
            let other = view(usual.other())?;
            if rank(&other) > rank(&best) {
                best = other;
            }
        }
        let is_blank = |view: &Self| view.survey.enclosure.walls.bounds().is_none();
        match best {
            Some(view) if view.drawing.ruling == Ruling::Doubtful => Err(Diagnostic::new(
                "the picture is ruled into closed cells, and its walls cannot be told from those lines",
            )),
            Some(view) if !is_blank(&view) || hints.from.is_some() => Ok(view),
            None if hints.from.is_some() => {
                let drawing = Drawing::of_ink(
                    usual,
                    Mask::new(pixels.frame().rows.len(), pixels.frame().columns.len()),
                );
                Ok(Self {
                    survey: Survey::of(&drawing, hints),
                    drawing,
                })
            }
            _ => Err(Diagnostic::new("the picture is no maze: it is blank")),
        }
    }

    fn is_settled(&self, hints: &Hints) -> bool {
        let is_dark = self.drawing.wall == Shade::Dark;
        match self.rank(hints) {
            (has_floor, Likelihood::WalledWithEnds, is_usual) => has_floor && is_usual,
            (has_floor, Likelihood::FieldWithEnds, _) => has_floor && is_dark,
            (has_floor, Likelihood::Walled, _) => has_floor && is_dark && hints.from.is_some(),
            _ => false,
        }
    }

    /// Whether the ends that were given are clear of its ink; how like a maze it is; and, since dark
    /// walls are the rule, whether its walls are dark or else thin lines.
    fn rank(&self, hints: &Hints) -> (bool, Likelihood, bool) {
        let Survey {
            enclosure,
            has_ruled_rooms,
            ..
        } = &self.survey;
        let Gauge { passage, wall } = enclosure.gauge;
        let ink = enclosure.lines.as_ref().unwrap_or(&enclosure.walls);
        let is_near_floor = |pixel| ink.nearest_clear(pixel, wall.min(passage / 4)).is_some();
        let is_clear = |(_, cell): (_, Cell)| match (hints.units, &self.survey.placement) {
            (Units::Pixels, _) => is_near_floor(cell),
            (Units::Squares, squares @ Placement::Squares { .. }) if ink.frame().contains(cell) => {
                is_near_floor(squares.pixels_of(cell).centre())
            }
            _ => true,
        };
        let is_usual =
            self.drawing.wall == Shade::Dark || enclosure.has_outer_wall && passage >= 2 * wall;
        // Paper runs round everything that is drawn on it, so it makes an outer wall of any picture.
        let is_paper =
            !is_usual && (3 * passage < 2 * wall || self.drawing.marks.len() > MOST_MARKS);
        let likelihood = match self.survey.likelihood() {
            Likelihood::Leaky if !is_usual => Likelihood::Unwalled,
            likelihood
                if !is_usual && self.survey.ends.candidates.is_empty() && hints.from.is_none() =>
            {
                likelihood.min(Likelihood::Leaky)
            }
            likelihood if is_paper => likelihood.min(Likelihood::Leaky),
            likelihood if !is_usual && !has_ruled_rooms && enclosure.openings.is_empty() => {
                likelihood.min(Likelihood::Walled)
            }
            likelihood => likelihood,
        };
        (hints.given_cells().all(is_clear), likelihood, is_usual)
    }
}

fn named_shade(hints: &Hints) -> Result<Option<Shade>, Diagnostic> {
    let Some(name) = &hints.wall else {
        return Ok(None);
    };
    let shade = [Shade::Dark, Shade::Light]
        .into_iter()
        .find(|shade| name.eq_ignore_ascii_case(shade.name()));
    shade
        .map(Some)
        .ok_or_else(|| Diagnostic::new("the walls of a picture are `dark` or `light`"))
}

/// Walls are dark, unless the light parts are far the thinner.
fn likelier_shade(dark: &Mask) -> Shade {
    match Gauge::of(dark) {
        Some(gauge) if 3 * gauge.passage < 2 * gauge.wall => Shade::Light,
        _ => Shade::Dark,
    }
}
