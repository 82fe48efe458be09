//! Whether the way between two ends is the same whatever is taken for ink.
//!
//! The threshold is swept from the faintest ink to the walls' own. The route only ever gets shorter.
//! Faint specks and shadows soon stop mattering, and its length then rests on a plateau. A route that
//! leaks through walls has none, since each step opens more of them.

use super::drawing::Drawing;
use super::enclosure::Enclosure;
use super::gauge::Gauge;
use super::ink::SOLID;
use super::mask::Mask;
use super::parts::{Touching, parts};
use super::survey::Survey;
use crate::route::Router;
use crate::{Cell, Direction, Grid};

/// From one threshold to the next, in quarters.
const STEP: usize = 5;
/// A plateau is one if it takes this many steps.
const PLATEAU: usize = 2;
/// A route that needs even this threshold goes through a wall.
const BROKEN: u8 = 62;
/// Specks and ragged edges change a length by less than this part of it.
const SAME_LENGTH: u64 = 40;
/// With more than these, what was found is hardly the outer wall.
const MOST_OPENINGS: usize = 8;
/// A place with less than this part of the floor is a pocket, such as the inside of an arrow.
const POCKET_SHARE: usize = 500;

pub(super) enum Verdict {
    /// The walls at this threshold give the answer, be that a route or none.
    Stable(u8),
    Unstable(Doubt),
}

pub(super) struct Doubt {
    pub(super) cause: Cause,
    /// The thresholds that give different answers, the likeliest first.
    pub(super) thresholds: Vec<u8>,
    /// Where the laxer route crosses ink.
    pub(super) crossings: Vec<Cell>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Cause {
    FaintWalls,
    /// A broad patch that is neither paper nor wall, as the unexplored part of a robot's map is.
    ThirdTone,
    /// There is no way, but an end is shut into a place too small for a part of a maze.
    Pocket,
    /// There is no way, but the picture is too rough for that to be a proof.
    Rough,
    /// The picture is rough, and its outer wall is not found whole, so a way may run round the maze.
    Outline,
}

struct Sweep<'a> {
    drawing: &'a Drawing<'a>,
    survey: &'a Survey,
    ends: [Cell; 2],
    are_ends_given: bool,
}

pub(super) fn judge(
    drawing: &Drawing,
    survey: &Survey,
    ends: [Cell; 2],
    are_ends_given: bool,
) -> Verdict {
    let sweep = Sweep {
        drawing,
        survey,
        ends,
        are_ends_given,
    };
    let Some(faintest) = drawing.faintest() else {
        return Verdict::Stable(SOLID);
    };
    // Where all ink is solid, every threshold gives the same walls.
    let is_plain = survey.is_of_cells()
        && sweep.is_clean()
        && !drawing.is_soft
        && drawing.ink(faintest).count() == drawing.ink(SOLID).count();
    if is_plain {
        return Verdict::Stable(SOLID);
    }
    let next = |&threshold: &u8| {
        (threshold < SOLID).then(|| ((usize::from(threshold) * STEP).div_ceil(4) as u8).min(SOLID))
    };
    let thresholds: Vec<u8> = std::iter::successors(Some(faintest), next).collect();
    let Some(laxest) = sweep.length(SOLID) else {
        return sweep.without_a_way();
    };
    let Enclosure {
        has_outer_wall,
        openings,
        ..
    } = &survey.enclosure;
    if !sweep.is_clean()
        && !survey.is_of_cells()
        && (!has_outer_wall || openings.len() > MOST_OPENINGS)
    {
        return sweep.doubt(Cause::Outline, &[survey.threshold], &[]);
    }
    // Lengths never rise, so those after one like the laxest need no search.
    let mut lengths: Vec<Option<u64>> = Vec::new();
    for &threshold in &thresholds {
        let is_settled = lengths
            .last()
            .is_some_and(|&last| sweep.is_same(last, laxest));
        lengths.push(if is_settled || threshold == SOLID {
            Some(laxest)
        } else {
            sweep.length(threshold)
        });
    }
    sweep.verdict(&thresholds, &lengths)
}

impl Sweep<'_> {
    fn walls(&self, threshold: u8) -> Mask {
        self.survey.walls(self.drawing, threshold)
    }

    /// The grid, and the ends on its floor if that is near.
    fn grid(&self, threshold: u8) -> Option<(Grid, [Cell; 2])> {
        let walls = self.walls(threshold);
        let placement = &self.survey.placement;
        let reach = if self.survey.is_of_cells() {
            0
        } else {
            self.gauge().passage / 2
        };
        let [start, exit] = self
            .ends
            .map(|end| Some(placement.cell_at(walls.nearest_clear(end, reach)?)));
        Some((placement.grid(&walls), [start?, exit?]))
    }

    fn gauge(&self) -> Gauge {
        self.survey.enclosure.gauge
    }

    fn length(&self, threshold: u8) -> Option<u64> {
        let (grid, [start, exit]) = self.grid(threshold)?;
        Router::new(&grid).distance(start, exit)
    }

    fn is_same(&self, longer: Option<u64>, shorter: u64) -> bool {
        let slack = if self.survey.is_of_cells() {
            0
        } else {
            shorter / SAME_LENGTH + self.gauge().passage as u64 / 2
        };
        longer.is_some_and(|longer| longer <= shorter + slack)
    }

    /// A pixel of each cell on the route at `threshold`.
    fn route(&self, threshold: u8) -> Vec<Cell> {
        let route = self
            .grid(threshold)
            .and_then(|(grid, [start, exit])| Router::new(&grid).path(start, exit));
        let cells = route.iter().flat_map(|path| path.cells());
        cells
            .map(|cell| self.survey.placement.pixels_of(cell).centre())
            .collect()
    }

    /// Whether much of the route lies in no passage, but in the open.
    fn strays(&self, threshold: u8) -> bool {
        const SAMPLES: usize = 64;
        let ink = self.drawing.ink(SOLID);
        let is_far_from_ink = |pixel: Cell, way: Direction| {
            let line = std::iter::successors(Some(pixel), |pixel| Some(pixel.neighbour(way)));
            line.take(3 * self.gauge().passage)
                .all(|pixel| !ink.get(pixel))
        };
        let is_open = |&&pixel: &&Cell| {
            let is_open_along = |way: Direction| {
                is_far_from_ink(pixel, way) || is_far_from_ink(pixel, way.opposite())
            };
            is_open_along(Direction::Up) && is_open_along(Direction::Left)
        };
        let route = self.route(threshold);
        let samples = route.iter().step_by(route.len().div_ceil(SAMPLES).max(1));
        5 * samples.clone().filter(is_open).count() > 3 * samples.count()
    }

    /// The stretches of the route at the threshold `lax` that are ink at `strict`.
    fn crossings(&self, strict: u8, lax: u8) -> Vec<Vec<Cell>> {
        let cells = self.route(lax);
        let walls = self.walls(strict);
        let stretches = cells.chunk_by(|one, next| walls.get(*one) == walls.get(*next));
        stretches
            .filter(|stretch| walls.get(stretch[0]))
            .map(<[Cell]>::to_vec)
            .collect()
    }

    /// Whether `stretch` crosses a patch of one flat tone, and no line.
    fn is_third_tone(&self, stretch: &[Cell]) -> bool {
        let Some(tones) = self.drawing.tones.as_ref().filter(|tones| tones.is_clean) else {
            return false;
        };
        let middle = stretch[stretch.len() / 2];
        let is_alike = |pixel: Cell| tones.at(pixel).abs_diff(tones.at(middle)) <= 1;
        // A square of it, which is too broad for a line, lies on some side of the route.
        let side = (self.gauge().wall + 2).min(self.gauge().passage.div_ceil(2));
        let is_broad = |down: isize, right: isize| {
            let steps = || 0..side as isize;
            let at = |rise, run| {
                Cell::new(
                    middle.row.wrapping_add_signed(rise * down),
                    middle.column.wrapping_add_signed(run * right),
                )
            };
            steps().all(|rise| steps().all(|run| is_alike(at(rise, run))))
        };
        [(1, 1), (1, -1), (-1, 1), (-1, -1)]
            .into_iter()
            .any(|(down, right)| is_broad(down, right))
    }

    fn doubt(&self, cause: Cause, thresholds: &[u8], crossings: &[Vec<Cell>]) -> Verdict {
        Verdict::Unstable(Doubt {
            cause,
            thresholds: thresholds.to_vec(),
            crossings: crossings
                .iter()
                .map(|stretch| stretch[stretch.len() / 2])
                .collect(),
        })
    }

    fn verdict(&self, thresholds: &[u8], lengths: &[Option<u64>]) -> Verdict {
        let last = thresholds.len() - 1;
        let end_of_plateau = |first: usize| {
            let same = (first..=last).take_while(|&at| {
                lengths[at].is_some_and(|length| self.is_same(lengths[first], length))
            });
            same.last().unwrap_or(first)
        };
        let is_plateau = |first: usize| match last - first {
            0 => {
                last == 0
                    || self
                        .length(BROKEN)
                        .is_some_and(|broken| self.is_same(lengths[first], broken + broken / 10))
            }
            left => end_of_plateau(first) >= first + PLATEAU.min(left),
        };
        let joined = lengths.iter().position(Option::is_some).unwrap_or(last);
        // Just above the noise, specks may still bar a short cut.
        let first = match is_plateau(joined) {
            false
                if joined < last
                    && end_of_plateau(joined + 1) == last
                    && is_plateau(joined + 1) =>
            {
                joined + 1
            }
            _ => joined,
        };
        let threshold = thresholds[first];
        let beyond = thresholds[last.min(end_of_plateau(first) + 1)];
        if !is_plateau(first) {
            let crossings = self.crossings(threshold, beyond.max(threshold + 1));
            return self.doubt(Cause::FaintWalls, &[threshold, SOLID], &crossings);
        }
        if end_of_plateau(first) < last {
            let crossings = self.crossings(threshold, SOLID);
            if crossings.iter().any(|stretch| self.is_third_tone(stretch)) {
                return self.doubt(Cause::ThirdTone, &[threshold, SOLID], &crossings);
            }
        }
        if joined > 0 {
            let strict = thresholds[joined - 1];
            let crossings = self.crossings(strict, threshold);
            if self.are_ends_given && crossings.iter().any(|stretch| self.is_third_tone(stretch)) {
                return self.doubt(Cause::ThirdTone, &[threshold, strict], &crossings);
            }
            // A watermark is a small part of the ink, and a second kind of wall is not.
            let is_common =
                || 4 * self.drawing.ink(strict).count() > 5 * self.drawing.ink(threshold).count();
            if self.is_clean() && (end_of_plateau(first) < last || is_common())
                || !self.has_inner_walls(beyond)
            {
                return self.doubt(Cause::FaintWalls, &[threshold, strict], &crossings);
            }
        }
        if !self.is_clean() && !self.survey.is_of_cells() && self.strays(threshold) {
            return self.doubt(Cause::Outline, &[threshold], &[]);
        }
        Verdict::Stable(threshold)
    }

    fn is_clean(&self) -> bool {
        self.drawing
            .tones
            .as_ref()
            .is_none_or(|tones| tones.is_clean)
    }

    /// Where all inner walls are equally faint, the route is stable once they are all gone.
    fn has_inner_walls(&self, threshold: u8) -> bool {
        let floor = self.walls(threshold).inverted();
        let extent = floor
            .bounds()
            .map_or(0, |frame| frame.rows.len().min(frame.columns.len()));
        Gauge::of(&floor.inverted()).is_some_and(|gauge| 3 * gauge.passage <= extent)
    }

    /// The ends are apart even where only solid ink is wall.
    fn without_a_way(&self) -> Verdict {
        // A hairline that straddles two pixels is hardly more than half as dark as it is elsewhere.
        let crossings = self.crossings(SOLID, BROKEN);
        if crossings
            .iter()
            .any(|stretch| !self.is_clean() || self.is_third_tone(stretch))
        {
            return self.doubt(Cause::FaintWalls, &[BROKEN, SOLID], &crossings);
        }
        let floor = self.walls(SOLID).inverted();
        let least = (2 * self.gauge().passage.pow(2)).max(floor.count() / POCKET_SHARE);
        let is_roomy = |end: &Cell| {
            let end = self
                .walls(SOLID)
                .nearest_clear(*end, self.gauge().passage / 2);
            parts(&floor, Touching::Sides)
                .iter()
                .any(|part| part.area >= least && end.is_some_and(|end| part.holds(end)))
        };
        let pockets: Vec<Vec<Cell>> = self
            .ends
            .iter()
            .filter(|end| !is_roomy(end))
            .map(|&end| vec![end])
            .collect();
        match (self.survey.is_of_cells(), &pockets[..]) {
            (false, [_, ..]) => self.doubt(Cause::Pocket, &[], &pockets),
            // Blur alone closes a passage that is only a few pixels wide.
            (true, _)
                if self.drawing.is_soft
                    && !self.survey.placement.is_coarse()
                    && self.gauge().passage > 1 =>
            {
                self.doubt(Cause::Rough, &[], &[])
            }
            (false, []) if !self.is_clean() => self.doubt(Cause::Rough, &[], &[]),
            _ => Verdict::Stable(SOLID),
        }
    }
}
