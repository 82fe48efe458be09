//! The lattice of a maze that is drawn with thin walls between square rooms.
//!
//! Level walls lie on a few evenly spaced rows of pixels, and upright ones on such columns. The
//! rooms are between them, and two rooms are joined where the line between them has a clear stretch.

use std::ops::Range;

use super::cells::Tiling;
use super::frame::Frame;
use super::gauge::Gauge;
use super::mask::Mask;
use super::spacing::Spacing;
use crate::{Cell, Direction, Grid};

/// How far a line may be from its place, in pitches.
const MOST_DRIFT: f64 = 0.2;
/// The rooms at the two ends may hold a letter or a figure.
const MOST_LABELS: usize = 2;
/// Along so few, every other line may happen to hold no wall.
const FEW_ROOMS: usize = 3;

/// The pixels that each line of the lattice takes up, in each direction.
#[derive(Clone, Debug)]
pub(super) struct Lattice {
    rows: Vec<Range<usize>>,
    columns: Vec<Range<usize>>,
}

/// The bands of rows that hold level walls.
fn bands(lines: &Mask, gauge: Gauge) -> Vec<Range<usize>> {
    let least_length = gauge.wall + gauge.passage.div_ceil(2) + usize::from(gauge.passage > 2);
    let level_ink: Vec<usize> = (0..lines.rows())
        .map(|row| {
            lines
                .runs(row)
                .map(|run| run.len())
                .filter(|&length| length >= least_length)
                .sum()
        })
        .collect();
    let mut bands = Vec::new();
    let mut row = 0;
    for stretch in level_ink.chunk_by(|one, next| (*one > 0) == (*next > 0)) {
        if stretch[0] > 0 {
            bands.push(row..row + stretch.len());
        }
        row += stretch.len();
    }
    // A line with no wall along it still shows where the walls across it end.
    let has_ink = |row: usize, columns: &Range<usize>| {
        row < lines.rows()
            && columns
                .clone()
                .any(|column| lines.get(Cell::new(row, column)))
    };
    for row in 0..lines.rows() {
        let is_room_from = |band: &Range<usize>| {
            4 * row.abs_diff(row.clamp(band.start, band.end)) >= 3 * gauge.pitch()
        };
        if bands.is_empty() || !bands.iter().all(is_room_from) {
            continue;
        }
        let tip = lines.runs(row).find_map(|run| {
            let beside = run.start.saturating_sub(1)..lines.columns().min(run.end + 1);
            if !has_ink(row.wrapping_sub(1), &beside) {
                Some(row)
            } else {
                (!has_ink(row + 1, &beside)).then(|| (row + 1).saturating_sub(gauge.wall))
            }
        });
        bands.extend(tip.map(|start| start..start + gauge.wall));
    }
    bands.sort_by_key(|band| band.start);
    bands
}

/// `bands` with those added that happen to hold no wall. `None` if they are not evenly spaced.
fn evenly_spaced(bands: &[Range<usize>], gauge: Gauge) -> Option<Vec<Range<usize>>> {
    let middle = |band: &Range<usize>| (band.start + band.end) as f64 / 2.0;
    let middles: Vec<f64> = bands.iter().map(middle).collect();
    // Most lines hold a wall, so the usual gap is one room, give or take the rounding to pixels.
    let mut gaps: Vec<f64> = middles.windows(2).map(|pair| pair[1] - pair[0]).collect();
    gaps.sort_by(f64::total_cmp);
    let usual = *gaps.get(gaps.len() / 3)?;
    let Spacing { pitch, .. } = Spacing::through(&middles, usual - 0.5..=usual + 1.0)?;
    let mut lines = vec![bands[0].clone()];
    for pair in bands.windows(2) {
        let spacing = middle(&pair[1]) - middle(&pair[0]);
        let rooms = (spacing / pitch).round();
        if rooms < 1.0 || (spacing / pitch - rooms).abs() > MOST_DRIFT + 0.5 / pitch {
            return None;
        }
        for missing in 1..rooms as usize {
            let start = (middle(&pair[0]) + spacing * missing as f64 / rooms
                - gauge.wall as f64 / 2.0)
                .round() as usize;
            lines.push(start..start + gauge.wall);
        }
        lines.push(pair[1].clone());
    }
    let has_rooms_between = lines.windows(2).all(|pair| {
        pair[0].end < pair[1].start && 4 * (pair[1].start - pair[0].end) as u64 >= pitch as u64
    });
    (has_rooms_between && 2 * bands.len() > lines.len()).then_some(lines)
}

impl Lattice {
    /// The lattice and its grid. `None` if the maze is not drawn on one.
    /// `walls` has the `lines`, and all that lies outside the maze.
    pub(super) fn read(lines: &Mask, walls: &Mask, gauge: Gauge) -> Option<(Self, Grid)> {
        let lattice = Self {
            rows: evenly_spaced(&bands(lines, gauge), gauge)?,
            columns: evenly_spaced(&bands(&lines.transposed(), gauge), gauge)?,
        };
        if lattice.may_lack_lines() {
            return None;
        }
        let grid = lattice.grid(lines, walls)?;
        Some((lattice, grid))
    }

    /// Whether a few rooms are about twice as long as wide. They may as well be square ones, with no
    /// wall on the lines between.
    fn may_lack_lines(&self) -> bool {
        let [rows, columns] = [&self.rows, &self.columns].map(|lines| {
            let rooms = lines.len() - 1;
            (rooms, (lines[rooms].start - lines[0].start) / rooms)
        });
        [[rows, columns], [columns, rows]]
            .iter()
            .any(|&[(rooms, long), (_, wide)]| rooms <= FEW_ROOMS && 4 * long > 7 * wide)
    }

    /// The rooms, each up to the middles of its lines.
    pub(super) fn cells(&self) -> Tiling {
        let middles = |lines: &[Range<usize>]| {
            lines
                .iter()
                .map(|line| line.start.midpoint(line.end))
                .collect()
        };
        Tiling::between(middles(&self.rows), middles(&self.columns))
    }

    /// The pixels between the lines round `room`.
    pub(super) fn inside(&self, room: Cell) -> Frame {
        let between = |lines: &[Range<usize>], at: usize| lines[at].end..lines[at + 1].start;
        Frame {
            rows: between(&self.rows, room.row),
            columns: between(&self.columns, room.column),
        }
    }

    /// `None` if many rooms have ink in them, which a wall that keeps to the lattice never leaves.
    fn grid(&self, lines: &Mask, walls: &Mask) -> Option<Grid> {
        let mut cluttered = 0;
        let mut crossed = 0;
        let is_floor = |room: Cell| {
            let inside = self.inside(room);
            let sample = |range: &Range<usize>| {
                let margin = range.len() / 5;
                (range.start + margin..range.end - margin).step_by((range.len() / 24).max(1))
            };
            let pixels = || {
                sample(&inside.rows).flat_map(|row| {
                    sample(&inside.columns).map(move |column| Cell::new(row, column))
                })
            };
            let all = pixels().count();
            let inked = pixels().filter(|&pixel| lines.get(pixel)).count();
            let is_solid = 10 * inked >= 9 * all;
            cluttered += usize::from(!is_solid && 25 * inked > all);
            crossed += usize::from(!is_solid && is_crossed(&inside, lines));
            2 * pixels().filter(|&pixel| walls.get(pixel)).count() < all
        };
        let mut grid = Grid::from_fn(self.rows.len() - 1, self.columns.len() - 1, is_floor).ok()?;
        let rooms = grid.floor_count() as usize;
        if rooms < 2 || crossed > MOST_LABELS || cluttered > MOST_LABELS + rooms / 20 {
            return None;
        }
        // A wall on the outside changes nothing but the kind of grid.
        grid.add_thin_wall(Cell::new(0, 0), Direction::Up);
        for room in grid.cells() {
            let inside = self.inside(room);
            let is_open_above = has_doorway(inside.columns.clone(), |column| {
                self.rows[room.row]
                    .clone()
                    .any(|row| lines.get(Cell::new(row, column)))
            });
            let is_open_left = has_doorway(inside.rows.clone(), |row| {
                self.columns[room.column]
                    .clone()
                    .any(|column| lines.get(Cell::new(row, column)))
            });
            for (side, is_open) in [
                (Direction::Up, is_open_above),
                (Direction::Left, is_open_left),
            ] {
                if !is_open {
                    grid.add_thin_wall(room, side);
                }
            }
        }
        Some(grid)
    }
}

/// Whether a line runs through the room from side to side, as no wall of a lattice does.
fn is_crossed(inside: &Frame, lines: &Mask) -> bool {
    // The soft edge of a wall may reach a little way in.
    let inner = |span: &Range<usize>| {
        span.start + span.len().div_ceil(8)..span.end - span.len().div_ceil(8)
    };
    let [rows, columns] = [inner(&inside.rows), inner(&inside.columns)];
    let is_ink = |row, column| lines.get(Cell::new(row, column));
    rows.len().min(columns.len()) > 4
        && rows
            .clone()
            .all(|row| columns.clone().any(|column| is_ink(row, column)))
        && columns
            .clone()
            .all(|column| rows.clone().any(|row| is_ink(row, column)))
}

/// Whether a quarter of `span` in one stretch has no ink. A shorter gap is a fault of the drawing.
fn has_doorway(span: Range<usize>, has_ink: impl Fn(usize) -> bool) -> bool {
    let needed = span.len().div_ceil(4);
    let mut clear = 0;
    span.into_iter().any(|at| {
        clear = if has_ink(at) { 0 } else { clear + 1 };
        clear >= needed
    })
}
