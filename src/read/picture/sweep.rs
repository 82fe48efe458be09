//! Whether the way between two ends is the same whatever is taken for ink.
//!
//! The threshold is swept from the faintest ink to the walls' own. The route only ever gets shorter.
//! Faint specks and shadows soon stop mattering, and its length then rests on a plateau. A route that
//! leaks through walls has none, since each step opens more of them.

use super::doubt::{Instability, PictureDoubt};
use super::gauge::Gauge;
use super::ink::SOLID;
use super::parts::{Touching, parts};
use super::trial::Trial;
use crate::Cell;
use crate::read::Diagnostic;
use crate::read::job::Job;

/// From one threshold to the next, in quarters.
const STEP: usize = 5;
/// A plateau is one if it takes this many steps.
const PLATEAU: usize = 2;
/// A route that needs even this threshold goes through a wall.
const BROKEN: u8 = 62;
/// A place with less than this part of the floor is a pocket, such as the inside of an arrow.
const POCKET_SHARE: usize = 500;

pub(super) enum Steadiness {
    /// The walls at this threshold give the route.
    Joined(u8),
    /// No threshold gives one.
    Apart,
    Unstable(PictureDoubt),
}

/// The length of the route at each threshold, from the strictest to [`SOLID`].
struct ThresholdSweep<'a> {
    trial: &'a Trial<'a>,
    thresholds: Vec<u8>,
    lengths: Vec<Option<u64>>,
}

pub(super) fn judge(trial: &Trial, job: &Job) -> Result<Steadiness, Diagnostic> {
    let drawing = &trial.view.drawing;
    let is_plain = drawing.tones.is_none() || trial.view.survey.is_of_cells() && drawing.is_exact();
    if is_plain && !trial.view.survey.enclosure.is_leaky() {
        return Ok(Steadiness::Joined(trial.view.survey.threshold));
    }
    let pixels = trial.view.survey.enclosure.walls.frame().area();
    let length = |threshold| {
        job.work(pixels)
            .map(|()| trial.length(&trial.walls(threshold)))
    };
    let Some(laxest) = length(SOLID)? else {
        return Ok(without_a_way(trial).map_or(Steadiness::Apart, Steadiness::Unstable));
    };
    let Some(faintest) = drawing.faintest() else {
        return Ok(Steadiness::Joined(SOLID));
    };
    let next = |&threshold: &u8| {
        (threshold < SOLID).then(|| ((usize::from(threshold) * STEP).div_ceil(4) as u8).min(SOLID))
    };
    let thresholds: Vec<u8> = std::iter::successors(Some(faintest), next).collect();
    // Lengths never rise, so those after one like the laxest need no search.
    let mut lengths: Vec<Option<u64>> = Vec::new();
    for &threshold in &thresholds {
        let is_settled = lengths
            .last()
            .is_some_and(|&last| trial.is_same(last, laxest));
        lengths.push(if is_settled || threshold == SOLID {
            Some(laxest)
        } else {
            length(threshold)?
        });
    }
    let sweep = ThresholdSweep {
        trial,
        thresholds,
        lengths,
    };
    Ok(sweep.verdict(job.hints.from.is_some()))
}

impl ThresholdSweep<'_> {
    fn last(&self) -> usize {
        self.thresholds.len() - 1
    }

    fn end_of_plateau(&self, first: usize) -> usize {
        let is_same = |&at: &usize| {
            self.lengths[at].is_some_and(|length| self.trial.is_same(self.lengths[first], length))
        };
        (first..=self.last())
            .take_while(is_same)
            .last()
            .unwrap_or(first)
    }

    fn is_plateau(&self, first: usize) -> bool {
        let trial = self.trial;
        match self.last() - first {
            // With no threshold left to agree, the walls must hold even where their ink thins.
            0 => trial
                .length(&trial.walls(BROKEN))
                .is_some_and(|broken| trial.is_same(self.lengths[first], broken + broken / 10)),
            left => self.end_of_plateau(first) >= first + PLATEAU.min(left),
        }
    }

    /// Just above the noise, specks may still bar a short cut, and a little higher they lengthen the
    /// way a little. So a plateau that lasts to the end may begin that much after the ends have `joined`.
    fn clear_of_specks(&self, joined: usize) -> usize {
        let is_near = |later: usize| {
            self.lengths[joined] <= self.lengths[later].map(|length| length + length / 8)
        };
        let is_lasting = |&later: &usize| {
            (later == joined + 1 || is_near(later))
                && self.end_of_plateau(later) == self.last()
                && self.is_plateau(later)
        };
        let later = || (joined + 1..=self.last().min(joined + 2)).find(is_lasting);
        if self.is_plateau(joined) {
            joined
        } else {
            later().unwrap_or(joined)
        }
    }

    fn verdict(&self, are_ends_given: bool) -> Steadiness {
        let Self {
            trial, thresholds, ..
        } = self;
        let (drawing, last) = (&trial.view.drawing, self.last());
        let doubt = |cause, thresholds: [u8; 2], crossings: &[Vec<Cell>]| {
            Steadiness::Unstable(PictureDoubt::new(cause, &thresholds, middles(crossings)))
        };
        let joined = self
            .lengths
            .iter()
            .position(Option::is_some)
            .unwrap_or(last);
        let first = self.clear_of_specks(joined);
        let threshold = thresholds[first];
        let gets_shorter = self.end_of_plateau(first) < last;
        let beyond = thresholds[last.min(self.end_of_plateau(first) + 1)];
        if !self.is_plateau(first) {
            let crossings = crossings(trial, threshold, beyond.max(threshold + 1));
            return doubt(Instability::FaintWalls, [threshold, SOLID], &crossings);
        }
        if gets_shorter {
            let crossings = crossings(trial, threshold, SOLID);
            if has_third_tone(trial, &crossings) {
                return doubt(Instability::ThirdTone, [threshold, SOLID], &crossings);
            }
        }
        if let Some(&strict) = thresholds[..joined].last() {
            let crossings = crossings(trial, strict, threshold);
            if are_ends_given && has_third_tone(trial, &crossings) {
                return doubt(Instability::ThirdTone, [threshold, strict], &crossings);
            }
            // A watermark is a small part of the ink, and a second kind of wall is not.
            let is_common = || 4 * drawing.ink(strict).count() > 5 * drawing.ink(threshold).count();
            if drawing.is_clean() && (gets_shorter || is_common())
                || !has_inner_walls(trial, beyond)
            {
                return doubt(Instability::FaintWalls, [threshold, strict], &crossings);
            }
        }
        Steadiness::Joined(threshold)
    }
}

/// The stretches of the route at the threshold `lax` that are ink at `strict`.
fn crossings(trial: &Trial, strict: u8, lax: u8) -> Vec<Vec<Cell>> {
    let route = trial.route(&trial.walls(lax)).unwrap_or_default();
    let walls = trial.walls(strict);
    let stretches = route.chunk_by(|one, next| walls.get(*one) == walls.get(*next));
    stretches
        .filter(|stretch| walls.get(stretch[0]))
        .map(<[Cell]>::to_vec)
        .collect()
}

fn middles(stretches: &[Vec<Cell>]) -> Vec<Cell> {
    stretches
        .iter()
        .map(|stretch| stretch[stretch.len() / 2])
        .collect()
}

/// Whether one of the `crossings` is of a patch of one flat tone, and of no line.
fn has_third_tone(trial: &Trial, crossings: &[Vec<Cell>]) -> bool {
    let Some(tones) = trial
        .view
        .drawing
        .tones
        .as_ref()
        .filter(|tones| tones.is_clean)
    else {
        return false;
    };
    // A square of it, which is too broad for a line, lies on some side of the route.
    let Gauge { passage, wall } = trial.gauge();
    let steps = || 0..(wall + 2).min(passage.div_ceil(2)) as isize;
    let is_broad = |middle: Cell, (down, right): (isize, isize)| {
        let is_alike = |rise: isize, run: isize| {
            let row = middle.row.wrapping_add_signed(rise * down);
            let column = middle.column.wrapping_add_signed(run * right);
            tones.at(Cell::new(row, column)).abs_diff(tones.at(middle)) <= 1
        };
        steps().all(|rise| steps().all(|run| is_alike(rise, run)))
    };
    let sides = [(1, 1), (1, -1), (-1, 1), (-1, -1)];
    middles(crossings)
        .into_iter()
        .any(|middle| sides.into_iter().any(|side| is_broad(middle, side)))
}

/// Where all inner walls are equally faint, the route is stable once they are all gone.
fn has_inner_walls(trial: &Trial, threshold: u8) -> bool {
    let walls = trial.walls(threshold);
    let floor = walls.clone().inverted().bounds();
    let extent = floor.map_or(0, |frame| frame.rows.len().min(frame.columns.len()));
    Gauge::of(&walls).is_some_and(|gauge| 3 * gauge.passage <= extent)
}

/// The doubt, if any, about ends that are apart even where only solid ink is wall.
fn without_a_way(trial: &Trial) -> Option<PictureDoubt> {
    let drawing = &trial.view.drawing;
    // A hairline that straddles two pixels is hardly more than half as dark as it is elsewhere.
    let crossings = crossings(trial, SOLID, BROKEN);
    if !crossings.is_empty() && !drawing.is_clean() || has_third_tone(trial, &crossings) {
        return Some(PictureDoubt::new(
            Instability::FaintWalls,
            &[BROKEN, SOLID],
            middles(&crossings),
        ));
    }
    if !trial.is_of_cells()
        && let pockets @ [_, ..] = &ends_in_pockets(trial)[..]
    {
        return Some(PictureDoubt::new(
            Instability::Pocket,
            &[],
            pockets.to_vec(),
        ));
    }
    // Blur alone closes a passage that is only a few pixels wide.
    let is_fine = trial.is_of_cells() && !trial.placement.is_coarse() && trial.gauge().passage > 1;
    let is_rough = !drawing.is_clean() || drawing.is_soft && is_fine;
    let is_leaky = trial.view.survey.enclosure.is_leaky();
    let cause = is_rough
        .then_some(Instability::Rough)
        .or(is_leaky.then_some(Instability::Gaps))?;
    Some(PictureDoubt::new(cause, &[SOLID], Vec::new()))
}

fn ends_in_pockets(trial: &Trial) -> Vec<Cell> {
    let (walls, passage) = (trial.walls(SOLID), trial.gauge().passage);
    let floor = walls.clone().inverted();
    let least = (2 * passage.pow(2)).max(floor.count() / POCKET_SHARE);
    let mut rooms = parts(&floor, Touching::Sides);
    rooms.retain(|room| room.area >= least);
    let is_in_room = |end| rooms.iter().any(|room| room.holds(end));
    let is_in_pocket = |&end: &Cell| {
        !walls
            .nearest_clear(end, passage / 2)
            .is_some_and(is_in_room)
    };
    trial.ends.into_iter().filter(is_in_pocket).collect()
}
