//! Which shade of a picture is its walls: the one that makes a maze.

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

use super::colour::Shade;
use super::decode::Pixels;
use super::drawing::Inking;
use super::enclosure::walled_frame;
use super::ends::LikelyEnds;
use super::frame::Frame;
use super::gauge::Gauge;
use super::marks::Patch;
use super::mask::Mask;
use super::ruling::Ruling;
use super::strokes;
use super::survey::{Likelihood, Survey, View};
use super::trial::Trial;
use super::units::Placement;
use crate::Cell;
use crate::read::job::Job;
use crate::read::{Diagnostic, Hints, Units};

/// With more marks than this, they are specks of a shade that is no wall.
const MOST_MARKS: usize = 12;

/// All that a survey depends on: the shade, and the threshold and the size that the caller gave.
type Viewpoint = (Shade, Option<u8>, Option<[usize; 2]>);

/// The views of a picture. Each is made once, since trying the offers of a refusal asks for them again.
pub(super) struct Views {
    pixels: Pixels,
    is_lossy: bool,
    /// By shade. `None` if it is blank.
    drawings: [OnceCell<Option<Rc<Inking>>>; 2],
    surveys: RefCell<Vec<(Viewpoint, Rc<Survey>)>>,
}

/// How much a view is like a maze. Each field counts only where those before it are equal.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    has_given_ends_on_floor: bool,
    is_closed_field_with_a_way: bool,
    likelihood: Likelihood,
    /// Whether its walls are dark, which is the rule, or else thin lines or few cells.
    is_usual: bool,
}

impl Views {
    pub(super) fn new(pixels: Pixels, is_lossy: bool) -> Self {
        Self {
            pixels,
            is_lossy,
            drawings: Default::default(),
            surveys: RefCell::default(),
        }
    }

    /// `None` if nothing of that shade is drawn.
    pub(super) fn with_walls(&self, wall: Shade, job: &Job) -> Result<Option<View>, Diagnostic> {
        job.work(self.pixels.count() as usize)?;
        let draw = || match &self.pixels {
            Pixels::TwoTone(dark) if wall == Shade::Dark => {
                Some(Inking::of_ink(wall, dark.clone()))
            }
            Pixels::TwoTone(dark) => Some(Inking::of_ink(wall, dark.clone().inverted())),
            Pixels::Whole(raster) => Inking::of(raster, wall, self.is_lossy),
        };
        let Some(drawing) = self.drawings[wall as usize]
            .get_or_init(|| draw().map(Rc::new))
            .clone()
        else {
            return Ok(None);
        };
        job.work(self.pixels.count() as usize)?;
        let viewpoint = (wall, job.hints.threshold, job.hints.size);
        let mut surveys = self.surveys.borrow_mut();
        let known = surveys.iter().position(|(known, _)| *known == viewpoint);
        let index = known.unwrap_or_else(|| {
            surveys.push((viewpoint, Survey::of(&drawing, job.hints).into()));
            surveys.len() - 1
        });
        let survey = surveys[index].1.clone();
        Ok(Some(View { drawing, survey }))
    }

    /// The likelier shade is tried first, and the other is taken only if it makes more of a maze.
    pub(super) fn likeliest(&self, job: &Job) -> Result<View, Diagnostic> {
        let hints = job.hints;
        let named = named_shade(hints)?;
        let usual = named.unwrap_or_else(|| match &self.pixels {
            Pixels::TwoTone(dark) => likelier_shade(dark),
            Pixels::Whole(raster) => strokes::likelier_shade(raster),
        });
        let mut best = self.with_walls(usual, job)?;
        if named.is_none() && !best.as_ref().is_some_and(|best| best.is_settled(hints)) {
            let rank = |view: &Option<View>| view.as_ref().map(|view| view.rank(hints));
            let other = self.with_walls(usual.other(), job)?;
            if rank(&other) > rank(&best) {
                best = other;
            }
        }
        let is_blank = |view: &View| view.survey.enclosure.walls.bounds().is_none();
        match best {
            Some(view) if view.drawing.ruling == Ruling::Doubtful => Err(Diagnostic::new(
                "the picture is ruled into closed cells, and its walls cannot be told from those lines",
            )),
            Some(view) if !is_blank(&view) || hints.from.is_some() => Ok(view),
            None if hints.from.is_some() => {
                let frame = self.pixels.frame();
                let drawing =
                    Inking::of_ink(usual, Mask::new(frame.rows.len(), frame.columns.len()));
                Ok(View {
                    survey: Survey::of(&drawing, hints).into(),
                    drawing: drawing.into(),
                })
            }
            _ => Err(Diagnostic::new("the picture is no maze: it is blank")),
        }
    }
}

impl View {
    /// Whether its walls leave a way between these pixels.
    pub(super) fn joins(&self, ends: [Cell; 2]) -> bool {
        Trial::new(self, &self.survey.placement, ends)
            .length(&self.survey.enclosure.walls)
            .is_some()
    }

    /// Whether it is a field with no wall round it, and rather more dark cells than light ones. Few
    /// cells are the likelier walls, and so are dark ones.
    pub(super) fn could_have_either_shade(&self) -> bool {
        if !self.survey.is_field {
            return false;
        }
        let cells = self.ink().cropped(&self.survey.placement.frame());
        let (ink, all) = (cells.count(), cells.frame().area());
        let dark = if self.drawing.wall == Shade::Dark {
            ink
        } else {
            all - ink
        };
        (11 * all / 20..2 * all / 3).contains(&dark) && walled_frame(&cells).is_none()
    }

    /// Whether the other shade need not be tried.
    fn is_settled(&self, hints: &Hints) -> bool {
        let is_dark = self.drawing.wall == Shade::Dark;
        self.has_given_ends_on_floor(hints)
            && !self.drawing.has_squares_outside()
            && match self.likelihood(hints) {
                Likelihood::WalledWithEnds => self.is_usual(),
                Likelihood::FieldWithEnds => is_dark,
                Likelihood::Walled => is_dark && hints.from.is_some(),
                _ => false,
            }
    }

    fn rank(&self, hints: &Hints) -> Rank {
        Rank {
            has_given_ends_on_floor: self.has_given_ends_on_floor(hints),
            likelihood: self.likelihood(hints),
            is_closed_field_with_a_way: self.is_closed_field_with_a_way(),
            is_usual: self.is_usual(),
        }
    }

    fn ink(&self) -> &Mask {
        let enclosure = &self.survey.enclosure;
        enclosure.lines.as_ref().unwrap_or(&enclosure.walls)
    }

    /// A sign or a patch of colour counts as floor, since that is what a caller points at.
    fn has_given_ends_on_floor(&self, hints: &Hints) -> bool {
        let Gauge { passage, wall } = self.survey.enclosure.gauge;
        let picture = self.ink().frame();
        let is_floor = |pixel| {
            let tones = self
                .drawing
                .tones
                .as_ref()
                .filter(|_| picture.contains(pixel));
            self.ink()
                .nearest_clear(pixel, wall.min(passage / 4))
                .is_some()
                || tones.is_some_and(|tones| tones.is_third_colour(tones.colour(pixel)))
                || self.survey.sign_at(pixel).is_some()
        };
        hints
            .given_cells()
            .all(|(_, cell)| match (hints.units, &self.survey.placement) {
                (Units::Pixels, _) => is_floor(cell),
                (Units::Squares, squares @ Placement::Squares { .. }) if picture.contains(cell) => {
                    is_floor(squares.pixels_of(cell).centre())
                }
                _ => true,
            })
    }

    fn is_usual(&self) -> bool {
        let Survey {
            enclosure,
            placement,
            is_field,
            ..
        } = &*self.survey;
        let Gauge { passage, wall } = enclosure.gauge;
        let frame = if *is_field {
            Some(placement.frame())
        } else {
            self.ink().bounds()
        };
        let is_sparse = |frame: Frame| 5 * self.ink().cropped(&frame).count() <= 2 * frame.area();
        self.drawing.wall == Shade::Dark
            || (*is_field || enclosure.has_outer_wall && passage >= 2 * wall)
                && frame.is_some_and(is_sparse)
    }

    /// That of the survey, less what unusual walls make doubtful. Paper runs round everything that is
    /// drawn on it, so it makes an outer wall of any picture.
    fn likelihood(&self, hints: &Hints) -> Likelihood {
        let survey = &self.survey;
        let Gauge { passage, wall } = survey.enclosure.gauge;
        let is_paper = 3 * passage <= 2 * wall
            || self.drawing.marks.len() > MOST_MARKS
            || !self.drawing.is_clean();
        let lacks_ends = survey.ends.candidates.is_empty() && hints.from.is_none();
        let lacks_openings = !survey.has_ruled_rooms && survey.enclosure.openings.is_empty();
        match survey.likelihood() {
            likelihood if self.is_usual() => likelihood,
            Likelihood::Leaky => Likelihood::Unwalled,
            likelihood if is_paper || lacks_ends => likelihood.min(Likelihood::Leaky),
            likelihood if lacks_openings => likelihood.min(Likelihood::Walled),
            Likelihood::WalledWithEnds if !self.joins_its_own_ends() => Likelihood::Leaky,
            likelihood => likelihood,
        }
    }

    fn joins_its_own_ends(&self) -> bool {
        let LikelyEnds { candidates, pairs } = &self.survey.ends;
        matches!(pairs[..], [pair] if self.joins(pair.map(|at| candidates[at].pixel)))
    }

    /// Either shade makes a field of cells, but seldom one with a wall round it and a way between its
    /// marks. A margin would be such a wall too, so a light one must have the marks in it.
    fn is_closed_field_with_a_way(&self) -> bool {
        let survey = &self.survey;
        let field = survey.placement.frame();
        let is_in_rim = |mark: &Patch| !mark.frame.is_clear_within(&field);
        let is_rim_sure =
            self.drawing.wall == Shade::Dark || self.drawing.marks.iter().all(is_in_rim);
        if !survey.is_field || !is_rim_sure {
            return false;
        }
        let cells = self.ink().cropped(&field);
        walled_frame(&cells) == Some(cells.frame()) && self.joins_its_own_ends()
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
