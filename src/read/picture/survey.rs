//! The outline of the maze in a drawing, its cells, and the places that could be its ends.
//!
//! It is looked for at a few thresholds, and with and without what is drawn round it. The first
//! view that shows a wall with two ends is kept, or else the one that is most like a maze.

use std::rc::Rc;

use super::body::{on_the_paper, unboxed, without_dark_edge};
use super::cells::Tiling;
use super::drawing::Inking;
use super::enclosure::{Enclosure, walled_frame};
use super::ends::LikelyEnds;
use super::field::CellField;
use super::frame::Frame;
use super::gauge::Gauge;
use super::ink::SOLID;
use super::mask::Mask;
use super::parts::{Part, Touching, parts};
use super::ruling::Ruling;
use super::units::{Placement, square_side};
use crate::Cell;
use crate::read::Hints;

/// Above most noise, and below most walls.
const FIRST_THRESHOLD: u8 = 28;

#[derive(Clone)]
pub(super) struct Survey {
    pub(super) enclosure: Enclosure,
    pub(super) ends: LikelyEnds,
    /// Its largest equal squares, inside a blank margin.
    pub(super) placement: Placement,
    /// Other extents that a field of cells may have.
    pub(super) rivals: Vec<Placement>,
    pub(super) threshold: u8,
    pub(super) is_field: bool,
    /// Whether its placement is a ruling or a field, whose cells are rooms too.
    pub(super) has_ruled_rooms: bool,
    /// Ink that is no wall, such as a label in an opening.
    dismissed: Option<Mask>,
}

/// How much a survey looks like a maze.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Likelihood {
    Unwalled,
    Leaky,
    Walled,
    FieldWithEnds,
    WalledWithEnds,
}

impl Survey {
    pub(super) fn of(drawing: &Inking, hints: &Hints) -> Self {
        let thresholds = match (hints.threshold, drawing.faintest()) {
            (Some(threshold), _) => vec![threshold],
            (None, Some(faintest)) if faintest < FIRST_THRESHOLD => {
                vec![FIRST_THRESHOLD, faintest.max(FIRST_THRESHOLD / 2), SOLID]
            }
            (None, Some(faintest)) => vec![faintest, SOLID],
            (None, None) => vec![SOLID],
        };
        let mut best: Option<Self> = None;
        let mut seen = Vec::new();
        for threshold in thresholds {
            let ink = drawing.ink(threshold);
            if seen.contains(&ink.count()) {
                continue;
            }
            seen.push(ink.count());
            let survey = Self::at(drawing, ink, threshold, hints);
            if best
                .as_ref()
                .is_none_or(|best| survey.likelihood() > best.likelihood())
            {
                best = Some(survey);
            }
            if best
                .as_ref()
                .is_some_and(|best| best.likelihood() >= Likelihood::FieldWithEnds)
            {
                break;
            }
        }
        best.expect("the first threshold is always tried")
    }

    /// A box round a maze, or the edge of a screenshot, looks like an outer wall with no way in.
    fn at(drawing: &Inking, ink: Mask, threshold: u8, hints: &Hints) -> Self {
        if !ink.can_be_copied() {
            return Self::of_ink(drawing, ink, threshold, hints);
        }
        let of_ink = |ink: &Mask| Self::of_ink(drawing, ink.clone(), threshold, hints);
        let sheet = drawing
            .tones
            .as_ref()
            .is_some_and(|tones| !tones.is_clean)
            .then(|| Self::of_sheet(drawing, &ink, threshold, hints));
        let mut survey = sheet.flatten().unwrap_or_else(|| of_ink(&ink));
        let mut cleaned: Option<Mask> = None;
        for clean in [without_dark_edge, unboxed] {
            if survey.likelihood() < Likelihood::FieldWithEnds
                && let Some(rest) = clean(cleaned.as_ref().unwrap_or(&ink))
            {
                let other = of_ink(cleaned.insert(rest));
                if other.likelihood() == Likelihood::WalledWithEnds {
                    survey = other;
                }
            }
        }
        if let Some(lines) = survey
            .enclosure
            .lines
            .as_ref()
            .filter(|_| drawing.faintest().is_some())
        {
            survey.dismissed = Some(ink.without(lines).dilated(2).without(&lines.dilated(1)));
        }
        survey
    }

    /// The maze on a sheet that lies on a desk. `None` if what was taken for the desk reaches into it.
    fn of_sheet(drawing: &Inking, ink: &Mask, threshold: u8, hints: &Hints) -> Option<Self> {
        let own = on_the_paper(ink)?;
        let (desk, most_stray) = (ink.clone().without(&own), own.count() / 50);
        let sheet = Self::of_ink(drawing, own, threshold, hints);
        let Enclosure {
            has_outer_wall,
            walls,
            ..
        } = &sheet.enclosure;
        (*has_outer_wall && desk.without(walls).count() <= most_stray).then_some(sheet)
    }

    fn of_ink(drawing: &Inking, ink: Mask, threshold: u8, hints: &Hints) -> Self {
        let field = match &drawing.ruling {
            Ruling::LeftCells(cells) => Some(CellField {
                cells: cells.clone(),
                rivals: Vec::new(),
            }),
            _ => CellField::of(&ink, drawing, hints.size),
        };
        let is_open = |field: &CellField| {
            drawing.marks.len() == 2
                || walled_frame(&ink.cropped(&field.cells.frame())).is_none()
                    && walled_frame(&ink).is_none()
        };
        let is_field = field.as_ref().is_some_and(is_open);
        let has_ruled_rooms = field.is_some();
        let (placement, rivals) = match field {
            Some(CellField { cells, rivals }) => (
                Placement::Ruled(cells),
                rivals.into_iter().map(Placement::Ruled).collect(),
            ),
            None => (squares(drawing, &ink, hints), Vec::new()),
        };
        let enclosure = match is_field {
            true => Enclosure::within(ink, &placement),
            false => Enclosure::of(ink, placement.is_coarse()),
        };
        let marks = if enclosure.has_outer_wall || drawing.is_clean() {
            &drawing.marks[..]
        } else {
            &[]
        };
        Self {
            ends: LikelyEnds::of(&enclosure, marks, !drawing.is_clean()),
            enclosure,
            placement,
            rivals,
            threshold,
            is_field,
            has_ruled_rooms,
            dismissed: None,
        }
    }

    pub(super) fn likelihood(&self) -> Likelihood {
        match (self.enclosure.has_outer_wall, self.ends.pairs.len()) {
            (false, _) => Likelihood::Unwalled,
            (true, 1) if self.is_field => Likelihood::FieldWithEnds,
            (true, 1) if self.enclosure.openings.len() <= 2 => Likelihood::WalledWithEnds,
            _ if self.enclosure.openings.len() > 2 || self.is_field => Likelihood::Leaky,
            _ => Likelihood::Walled,
        }
    }

    pub(super) fn is_of_cells(&self) -> bool {
        self.placement.is_of_cells(self.enclosure.gauge)
    }

    /// Forgets the outer wall, so that all that is not ink is floor.
    pub(super) fn open(&mut self, drawing: &Inking) {
        let ink = drawing.ink(self.threshold);
        self.dismissed = self.dismissed.take().map(|_| ink.blank_like());
        self.enclosure = Enclosure::unwalled(ink, self.enclosure.gauge);
    }

    /// The letter, ring or tag that covers `pixel` or shuts it in: ink that is smaller than a passage
    /// and touches no wall.
    pub(super) fn sign_at(&self, pixel: Cell) -> Option<Frame> {
        let Enclosure { walls, gauge, .. } = &self.enclosure;
        if self.is_of_cells() || !walls.frame().contains(pixel) {
            return None;
        }
        let near = Frame::from(pixel).grown(gauge.passage, &walls.frame());
        let (ink, own) = (walls.cropped(&near), near.within(pixel));
        let is_enclosed = |part: &Part| part.frame.is_clear_within(&ink.frame());
        let floors = parts(&ink.clone().inverted(), Touching::Sides);
        if floors
            .iter()
            .any(|floor| floor.holds(own) && !is_enclosed(floor))
        {
            return None;
        }
        let is_sign = |piece: &Part| {
            is_enclosed(piece) && piece.frame.contains(own) && piece.frame.extent() <= gauge.passage
        };
        let signs = parts(&ink, Touching::Corners).into_iter().filter(is_sign);
        let sign = signs.max_by_key(|sign| sign.frame.area())?.frame;
        let last = Cell::new(sign.rows.end - 1, sign.columns.end - 1);
        Some(Frame::from(near.beyond(sign.corner())).joined(&near.beyond(last).into()))
    }

    /// Takes what lies in `frame` for no wall, at any threshold.
    pub(super) fn dismiss(&mut self, frame: &Frame) {
        let Enclosure { walls, lines, .. } = &mut self.enclosure;
        lines
            .iter_mut()
            .chain([walls])
            .for_each(|ink| ink.fill_frame(frame, false));
        self.dismissed
            .iter_mut()
            .for_each(|ink| ink.fill_frame(frame, true));
    }

    /// The ink of `drawing` from `threshold` on, and all that lies outside the maze.
    pub(super) fn walls(&self, drawing: &Inking, threshold: u8) -> Mask {
        let Enclosure {
            walls,
            lines,
            gauge,
            ..
        } = &self.enclosure;
        let (Some(lines), Some(dismissed)) = (lines, &self.dismissed) else {
            return walls.clone();
        };
        if threshold == self.threshold {
            return walls.clone();
        }
        // As the outer wall gets thinner, no way may open between it and the outside.
        let outside = walls.clone().without(lines);
        let rim = outside.dilated(2 + gauge.wall / 2).and(walls);
        let ink = drawing.ink(threshold);
        let mut dismissed = dismissed.clone();
        for label in self
            .enclosure
            .labels
            .iter()
            .filter(|label| is_joined(label, &ink, lines, gauge.passage))
        {
            dismissed.fill_frame(&label.frame.grown(2, &ink.frame()), false);
        }
        ink.without(&dismissed).or(&rim)
    }
}

/// Whether `ink` joins `label` to `lines` within `reach`. It is then a piece of a faint wall.
fn is_joined(label: &Part, ink: &Mask, lines: &Mask, reach: usize) -> bool {
    let near = label.frame.grown(reach, &ink.frame());
    let own = near.within(label.nearest_to(label.frame.centre()));
    let lines = lines.cropped(&near);
    let pieces = parts(&ink.cropped(&near), Touching::Corners);
    pieces
        .iter()
        .any(|piece| piece.holds(own) && piece.pixels().any(|pixel| lines.get(pixel)))
}

/// Soft edges fall on the same pixel only by chance, so there the squares are fitted.
fn squares(drawing: &Inking, ink: &Mask, hints: &Hints) -> Placement {
    let frame = walled_frame(ink).unwrap_or(ink.frame());
    if !drawing.is_soft || hints.waives_doubts {
        return Placement::Squares {
            side: square_side(ink, &frame),
            frame,
        };
    }
    let is_even = |gauge: &Gauge| gauge.passage.abs_diff(gauge.wall) <= 2 + gauge.pitch() / 6;
    let fitted = Gauge::of(ink)
        .filter(is_even)
        .and_then(|gauge| Tiling::fitted(ink, &frame, gauge.pitch() as f64 / 2.0));
    fitted.map_or(Placement::Squares { frame, side: 1 }, Placement::Ruled)
}

/// A picture, seen with one shade for its walls.
pub(super) struct View {
    pub(super) drawing: Rc<Inking>,
    pub(super) survey: Rc<Survey>,
}
