//! Which of a picture's two colours is the wall: the one that makes a maze.

use super::body::unboxed;
use super::colour::Palette;
use super::decode::Pixels;
use super::enclosure::{Enclosure, walled_frame};
use super::ends::{self, Candidate};
use super::field::field_of_squares;
use super::ink::{Inks, Tones};
use super::marks::{Colours, Drawing};
use super::mask::{Frame, Mask};
use super::ruling::Ruling;
use super::units::square_side;
use crate::read::{Diagnostic, Hints, Remedy, Units};

/// Light lines on a dark ground take up less of a picture than this.
const THIN_SHARE: f32 = 0.35;
/// No walls take up more than this, unless they are dark.
const MOST_LIGHT_WALL_SHARE: f32 = 0.6;
/// With more pixels than this of neither colour, a picture is a photograph, or very blurred.
const PHOTOGRAPH_SHARE: f32 = 0.4;
/// With fewer, it is a flat one, whose marks can be trusted without a wall round them.
const FLAT_SHARE: f32 = 0.1;
/// In a maze, no larger share of the ink and of the floor, together, lies deep within either.
const MOST_DEEP_SHARE: f32 = 0.25;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Shade {
    Dark,
    Light,
}

impl Shade {
    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Dark => "dark",
            Self::Light => "light",
        }
    }

    pub(super) fn other(self) -> Self {
        match self {
            Self::Dark => Self::Light,
            Self::Light => Self::Dark,
        }
    }

    fn named(hints: &Hints) -> Result<Option<Self>, Diagnostic> {
        let Some(name) = &hints.wall else {
            return Ok(None);
        };
        let shade = [Self::Dark, Self::Light]
            .into_iter()
            .find(|shade| name.eq_ignore_ascii_case(shade.name()));
        shade
            .map(Some)
            .ok_or_else(|| Diagnostic::new("the walls of a picture are `dark` or `light`"))
    }
}

/// A picture, seen with one shade for the walls.
pub(super) struct Survey {
    pub(super) wall: Shade,
    pub(super) enclosure: Enclosure,
    pub(super) candidates: Vec<Candidate>,
    /// What is left of the picture without a blank margin, and the side of the squares that tile it.
    pub(super) trimmed: Frame,
    pub(super) side: usize,
    pub(super) has_coloured_walls: bool,
    pub(super) ruling: Ruling,
    /// Whether the edge of its cells stands in for an outer wall.
    is_field: bool,
}

/// How much a survey looks like a maze.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Likelihood {
    Unwalled,
    Walled,
    FieldWithEnds,
    WalledWithEnds,
}

fn no_maze(why: &str) -> Diagnostic {
    Diagnostic::new(format!("the picture is no maze: {why}"))
}

impl Survey {
    pub(super) fn of(pixels: Pixels, is_lossy: bool, hints: &Hints) -> Result<Self, Diagnostic> {
        let named = Shade::named(hints)?;
        match pixels {
            Pixels::TwoTone(dark) => {
                let light_share = 1.0 - dark.count() as f32 / dark.frame().area() as f32;
                let drawing = |wall| {
                    Drawing::of_ink(if wall == Shade::Dark {
                        dark.clone()
                    } else {
                        dark.clone().inverted()
                    })
                };
                Self::likelier(named, light_share, hints, |wall| {
                    Self::new(wall, drawing(wall), true, hints)
                })
            }
            Pixels::Whole(raster) => {
                let Some(palette) = Palette::of(&raster.pixels) else {
                    let blank = Mask::new(raster.rows(), raster.columns);
                    return Self::of(Pixels::TwoTone(blank), is_lossy, hints);
                };
                // A route in the picture's own pixels should touch no wall that a viewer shows.
                // In squares, a wall ends at mid-grey, on which the number of steps depends.
                let counts_soft_edges = hints.units == Units::Pixels;
                let survey = Self::likelier(named, palette.light_share, hints, |wall| {
                    let inks = match wall {
                        Shade::Dark => Inks {
                            paper: palette.light,
                            ink: palette.dark,
                        },
                        Shade::Light => Inks {
                            paper: palette.dark,
                            ink: palette.light,
                        },
                    };
                    Self::new(
                        wall,
                        Drawing::new(Tones::new(&raster, inks, counts_soft_edges), is_lossy),
                        palette.other_share < FLAT_SHARE,
                        hints,
                    )
                })?;
                let is_vouched_for = named.is_some() || hints.from.is_some();
                if is_vouched_for || survey.is_drawn(palette.other_share) {
                    return Ok(survey);
                }
                Err(
                    no_maze("it has no two colours for walls and floor").with_remedy(
                        "if it is a blurred one, name the shade of its walls",
                        Remedy::Walls,
                    ),
                )
            }
        }
    }

    /// Walls are dark, or else thin. The other shade is taken only if it alone makes a maze.
    fn likelier(
        named: Option<Shade>,
        light_share: f32,
        hints: &Hints,
        survey: impl Fn(Shade) -> Self,
    ) -> Result<Self, Diagnostic> {
        let usual = if light_share < THIN_SHARE {
            Shade::Light
        } else {
            Shade::Dark
        };
        let mut best = survey(named.unwrap_or(usual));
        let is_settled = match best.likelihood() {
            Likelihood::WalledWithEnds => true,
            Likelihood::FieldWithEnds => usual == Shade::Dark,
            Likelihood::Walled => hints.from.is_some() && usual == Shade::Dark,
            Likelihood::Unwalled => false,
        };
        if named.is_none()
            && !is_settled
            && (usual == Shade::Light || light_share < MOST_LIGHT_WALL_SHARE)
        {
            let other = survey(usual.other());
            let is_tie_for_dark = other.likelihood() == best.likelihood()
                && usual == Shade::Light
                && !best.has_thin_lines()
                && !best.is_field;
            if other.likelihood() > best.likelihood() || is_tie_for_dark {
                best = other;
            }
        }
        if best.enclosure.walls.bounds().is_none() && hints.from.is_none() {
            return Err(no_maze("it is blank"));
        }
        if best.ruling == Ruling::Doubtful {
            return Err(Diagnostic::new(
                "the picture is ruled into closed cells, and its walls cannot be told from those lines",
            ));
        }
        Ok(best)
    }

    /// A box round a maze looks like an outer wall with no way in, so that is tried without it too.
    fn new(wall: Shade, drawing: Drawing, is_flat: bool, hints: &Hints) -> Self {
        let Drawing {
            ink,
            colours,
            ruling,
        } = drawing;
        let survey = |ink: Mask, field: Option<Frame>| Self {
            ruling: ruling.clone(),
            ..Self::of_drawing(wall, ink, field, &colours, is_flat)
        };
        let field = match &ruling {
            Ruling::LeftCells(cells) => Some(cells.frame()),
            _ => field_of_squares(&colours, &ink),
        };
        // A frame round the cells is no wall of theirs, but its gaps may be the ends.
        let field = field.filter(|field| {
            walled_frame(&ink.cropped(field)).is_none()
                && (colours.marks.len() == 2 || walled_frame(&ink).is_none())
        });
        let whole = survey(ink, field);
        if whole.candidates.len() == 2 || hints.from.is_some() {
            return whole;
        }
        let lines = whole.enclosure.lines.as_ref();
        lines
            .and_then(unboxed)
            .map(|ink| survey(ink, None))
            .filter(|inner| inner.likelihood() == Likelihood::WalledWithEnds)
            .unwrap_or(whole)
    }

    /// A `field` of cells is the whole maze, and needs no outer wall.
    fn of_drawing(
        wall: Shade,
        ink: Mask,
        field: Option<Frame>,
        colours: &Colours,
        is_flat: bool,
    ) -> Self {
        let trimmed = field
            .clone()
            .or_else(|| walled_frame(&ink))
            .unwrap_or(ink.frame());
        let side = square_side(&ink, &trimmed);
        let enclosure = match &field {
            Some(field) => Enclosure::within(ink, field),
            None => Enclosure::of(ink, side > 1),
        };
        let trusts_marks = enclosure.has_outer_wall || is_flat;
        let candidates =
            ends::candidates(&enclosure, if trusts_marks { &colours.marks } else { &[] });
        Self {
            wall,
            enclosure,
            candidates,
            trimmed,
            side,
            has_coloured_walls: colours.has_walls,
            ruling: Ruling::Absent,
            is_field: field.is_some(),
        }
    }

    /// Whether it is a drawing, though `other_share` of its pixels are neither wall nor floor.
    fn is_drawn(&self, other_share: f32) -> bool {
        if other_share < FLAT_SHARE || self.ruling != Ruling::Absent {
            return true;
        }
        self.is_even() && (other_share <= PHOTOGRAPH_SHARE || self.is_plainly_a_maze())
    }

    /// Whether its walls have about one width, and its passages too. The shadows in a photograph are
    /// of all sizes.
    fn is_even(&self) -> bool {
        let Enclosure {
            walls,
            lines,
            gauge,
            ..
        } = &self.enclosure;
        let lines = lines.as_ref().unwrap_or(walls);
        let deep_share = |mask: &Mask, other: &Mask, depth: usize| {
            mask.clone().without(&other.dilated(depth + 1)).count() as f32
                / mask.count().max(1) as f32
        };
        let in_ink = deep_share(lines, &lines.clone().inverted(), gauge.wall);
        let in_floor = deep_share(&walls.clone().inverted(), lines, gauge.passage);
        in_ink + in_floor <= MOST_DEEP_SHARE
    }

    /// Whether it has a straight outer wall with two openings. A small maze that was enlarged with
    /// smoothing has that, and a photograph has not.
    fn is_plainly_a_maze(&self) -> bool {
        let Enclosure {
            lines, openings, ..
        } = &self.enclosure;
        self.likelihood() == Likelihood::WalledWithEnds
            && openings.len() == 2
            && lines.as_ref().and_then(walled_frame).is_some()
    }

    /// Whether the walls are lines round an enclosure, far thinner than its passages.
    fn has_thin_lines(&self) -> bool {
        self.enclosure.has_outer_wall
            && self.enclosure.openings.len() <= 2
            && self.enclosure.gauge.passage >= 2 * self.enclosure.gauge.wall
    }

    fn likelihood(&self) -> Likelihood {
        if !self.enclosure.has_outer_wall || self.enclosure.openings.len() > 2 {
            Likelihood::Unwalled
        } else if self.candidates.len() == 2 && self.is_field {
            Likelihood::FieldWithEnds
        } else if self.candidates.len() == 2 {
            Likelihood::WalledWithEnds
        } else {
            Likelihood::Walled
        }
    }
}
