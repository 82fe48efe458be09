//! A second look at a route that the thresholds agree on, since not every fault is one of tone.
//!
//! A route may slip through a crack where two strokes fail to meet, cross a coloured wall that was
//! taken for a mark, or run round the outside. Cracks and paint are treated as faint ink is: each is
//! made a wall, unless the ends would then be apart.

use std::ops::Range;

use super::doubt::{Instability, PictureDoubt};
use super::frame::Frame;
use super::ink::SOLID;
use super::mask::Mask;
use super::parts::Part;
use super::trial::Trial;
use crate::{Cell, Direction};

/// A gap of less than this part of a passage is a crack.
const CRACK_SHARE: usize = 5;
/// A route that is still changing after this many rounds of repairs leaks everywhere.
const MOST_ROUNDS: usize = 8;
/// Of the obstacles on one route, so many are tried one by one.
const MOST_OBSTACLES: usize = 12;
/// With more than these, what was found is hardly the outer wall.
const MOST_OPENINGS: usize = 8;
/// How far the colour of a soft patch has bled, in pixels.
const BLEED: usize = 3;

/// Pixels that may be wall.
type Obstacle = Vec<Frame>;

/// Walls, and the route between them.
#[derive(Clone)]
struct WalledRoute {
    walls: Mask,
    route: Vec<Cell>,
}

/// The walls at `threshold` with their cracks closed, if that changes the route.
pub(super) fn repaired(trial: &Trial, threshold: u8) -> Result<Option<Mask>, PictureDoubt> {
    let (drawing, survey) = (&trial.view.drawing, &trial.view.survey);
    let may_have_cracks = drawing.is_soft && !survey.is_of_cells();
    let is_photograph = !drawing.is_clean() && !survey.is_of_cells();
    let paint = paint(trial);
    if !may_have_cracks && paint.is_empty() {
        return Ok(None);
    }
    let outline = |places| PictureDoubt::new(Instability::Outline, &[threshold], places);
    let enclosure = &survey.enclosure;
    if is_photograph && (!enclosure.has_outer_wall || enclosure.openings.len() > MOST_OPENINGS) {
        return Err(outline(Vec::new()));
    }
    let walls = trial.walls(threshold);
    let Some(route) = trial.route(&walls) else {
        return Ok(None);
    };
    let mut course = WalledRoute { walls, route };
    let mut is_repaired = false;
    if may_have_cracks {
        // Fainter ink has specks, between which any passage is narrow.
        let solid = trial.walls(SOLID);
        let first = narrows(trial, &solid, &course.route)
            .first()
            .map(|&(pixel, _)| pixel);
        is_repaired = course.avoid(trial, |course| cracks(trial, &solid, &course.route));
        // With no outer wall it may be a map, whose doors are far narrower than its rooms.
        if is_repaired && !enclosure.has_outer_wall {
            return Err(PictureDoubt::new(
                Instability::Crack,
                &[threshold],
                Vec::from_iter(first),
            ));
        }
        // A crack as long as a room is the space between the outer wall and a line beside it.
        let is_long = |crack: &&Obstacle| crack.len() > trial.gauge().pitch();
        if let Some(lane) = cracks(trial, &solid, &course.route).iter().find(is_long) {
            return Err(outline(vec![lane[lane.len() / 2].centre()]));
        }
    }
    if may_have_cracks && strays(trial, &course.route) {
        return Err(outline(Vec::new()));
    }
    let crossed = |course: &WalledRoute| crossed(&paint, course);
    if course.clone().avoid(trial, crossed) {
        let places = crossed(&course)
            .into_iter()
            .map(|patch| patch[patch.len() / 2].centre());
        return Err(PictureDoubt::new(
            Instability::Paint,
            &[threshold],
            places.collect(),
        ));
    }
    Ok(is_repaired.then_some(course.walls))
}

impl WalledRoute {
    /// Makes a wall of each obstacle on the route that there is a way round. Whether the route is
    /// another one for that.
    fn avoid(&mut self, trial: &Trial, on_route: impl Fn(&Self) -> Vec<Obstacle>) -> bool {
        let length = self.route.len() as u64;
        for _ in 0..MOST_ROUNDS {
            let obstacles = on_route(self);
            let mut has_moved = !obstacles.is_empty() && self.block(trial, &obstacles);
            if !has_moved && obstacles.len() > 1 {
                for obstacle in obstacles.chunks(1).take(MOST_OBSTACLES) {
                    has_moved |= self.block(trial, obstacle);
                }
            }
            if !has_moved {
                break;
            }
        }
        !trial.is_same(Some(self.route.len() as u64), length)
    }

    /// Makes walls of `obstacles`, unless there would then be no route.
    fn block(&mut self, trial: &Trial, obstacles: &[Obstacle]) -> bool {
        let mut walls = self.walls.clone();
        for frame in obstacles.iter().flatten() {
            walls.fill_frame(frame, true);
        }
        let route = trial.route(&walls);
        route.map(|route| *self = Self { walls, route }).is_some()
    }
}

/// The pixels of the route that lie in cracks, each with the line across its crack.
fn narrows(trial: &Trial, walls: &Mask, route: &[Cell]) -> Vec<(Cell, Frame)> {
    let passage = trial.gauge().passage;
    let widest = passage / CRACK_SHARE;
    let across = |pixel: Cell, way: Direction| {
        let last_floor = |way| {
            let line = std::iter::successors(Some(pixel), |at: &Cell| Some(at.neighbour(way)));
            line.take(widest).find(|at| walls.get(at.neighbour(way)))
        };
        let line = Frame::from(last_floor(way)?).joined(&last_floor(way.opposite())?.into());
        (line.extent() <= widest).then_some((pixel, line))
    };
    // An end may lie in a nook of its mark or its opening.
    let is_clear_of_ends = |pixel: &&Cell| {
        trial
            .ends
            .iter()
            .all(|end| 2 * end.manhattan(**pixel) as usize > passage)
    };
    let pixels = route.iter().filter(is_clear_of_ends);
    pixels
        .filter_map(|&pixel| {
            across(pixel, Direction::Up).or_else(|| across(pixel, Direction::Left))
        })
        .collect()
}

fn cracks(trial: &Trial, walls: &Mask, route: &[Cell]) -> Vec<Obstacle> {
    let narrows = narrows(trial, walls, route);
    let cracks = narrows.chunk_by(|(one, _), (next, _)| one.manhattan(*next) == 1);
    cracks
        .map(|crack| crack.iter().map(|(_, line)| line.clone()).collect())
        .collect()
}

/// The patches of colour that were taken for floor, but for those at the ends.
fn paint(trial: &Trial) -> Vec<Obstacle> {
    let drawing = &trial.view.drawing;
    let picture = trial.view.survey.enclosure.walls.frame();
    let is_apart = |patch: &&Part| {
        let is_beyond =
            |&end: &Cell| 2 * patch.nearest_to(end).manhattan(end) as usize > trial.gauge().passage;
        trial.ends.iter().all(is_beyond)
    };
    let bleed = if drawing.is_soft { BLEED } else { 0 };
    let obstacle = |patch: &Part| {
        let runs = patch.runs.iter();
        runs.map(|run| run.frame().grown(bleed, &picture)).collect()
    };
    drawing
        .paint
        .iter()
        .filter(is_apart)
        .map(obstacle)
        .collect()
}

fn crossed(obstacles: &[Obstacle], course: &WalledRoute) -> Vec<Obstacle> {
    let mut trodden = course.walls.blank_like();
    course
        .route
        .iter()
        .for_each(|&pixel| trodden.set(pixel, true));
    let is_trodden = |frame: &Frame| frame.pixels().any(|pixel| trodden.get(pixel));
    let is_crossed = |obstacle: &&Obstacle| obstacle.iter().any(is_trodden);
    obstacles.iter().filter(is_crossed).cloned().collect()
}

/// Whether most of the route has all of the maze on one side. In a photograph the edge of the paper
/// may lie on the other, and a route that lies mostly in the open is astray too.
fn strays(trial: &Trial, route: &[Cell]) -> bool {
    const SAMPLES: usize = 64;
    /// A line that meets this many walls has gone through the maze.
    const MANY_WALLS: usize = 8;
    let (ink, passage) = (trial.view.drawing.ink(SOLID), trial.gauge().passage);
    let is_photograph = !trial.view.drawing.is_clean();
    let wall = trial.gauge().wall;
    let is_wall = |ink: &Range<usize>| 3 * ink.len() >= wall;
    let is_astray = |&&pixel: &&Cell| {
        let lines: [Vec<Range<usize>>; 2] = [
            ink.runs(pixel.row).filter(is_wall).collect(),
            ink.runs_down(pixel.column).filter(is_wall).collect(),
        ];
        let sides = [(&lines[0], pixel.column), (&lines[1], pixel.row)].map(|(walls, at)| {
            let (before, after) = walls.split_at(walls.partition_point(|wall| wall.start < at));
            (before, after, at)
        });
        let is_open = sides.iter().all(|(before, after, at)| {
            let is_far = |wall: Option<&Range<usize>>| {
                wall.is_none_or(|wall| wall.start.abs_diff(*at) > 3 * passage)
            };
            is_far(before.last()) || is_far(after.first())
        });
        let is_outermost = sides.iter().any(|&(before, after, _)| {
            // The lane inside the outer wall is a passage like any other, between lines like any other.
            let is_passage = before.last().zip(after.first()).is_some_and(|(near, far)| {
                let width = far.start - near.end;
                4 * width.abs_diff(passage) <= passage && near.len().max(far.len()) <= 2 * wall
            });
            before.len().min(after.len()) <= usize::from(is_photograph && !is_passage)
                && before.len().max(after.len()) >= MANY_WALLS
        });
        is_open && is_photograph || is_outermost
    };
    let samples = route.iter().step_by(route.len().div_ceil(SAMPLES));
    5 * samples.clone().filter(is_astray).count() > 3 * samples.count()
}
