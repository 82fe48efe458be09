//! Where to cut: along the row or column that separates the most queries for the least work.

use super::region::CutRegion;
use crate::cpu::with_widest_vectors;
use crate::model::tile::{self, LEFT_COLUMN, SIDE, Tile};
use crate::{Cell, Direction, Grid};

/// How many queries are looked at, to see which lines separate them.
const SAMPLES: usize = 512;
/// A gap in a line is walked round or leapt, which costs about so many steps of the source.
const STEPS_A_GAP: u32 = 5;
/// Choosing a cut and splitting the region cost about so many steps.
const STEPS_TO_SPLIT: u32 = 30;
/// A query that is separated is longer than most, and the others get smaller regions to search.
const SAVED_FOR_ONE_SEPARATED: f64 = 1.5;

pub(super) struct CutLine {
    /// The cells of the cut, and those that lead round its short gaps, in order.
    pub(super) tour: Vec<Cell>,
    /// The predicted cost.
    pub(super) visits: u64,
    /// How much of the cost of searching for each query it is predicted to save.
    pub(super) share_saved: f64,
}

/// Lines run along rows, and part each from the one below it; or along columns.
#[derive(Clone, Copy)]
enum Axis {
    Rows,
    Columns,
}

impl Axis {
    fn line_of(self, cell: Cell) -> usize {
        match self {
            Self::Rows => cell.row,
            Self::Columns => cell.column,
        }
    }

    fn cell(self, line: usize, along: usize) -> Cell {
        match self {
            Self::Rows => Cell::new(line, along),
            Self::Columns => Cell::new(along, line),
        }
    }

    fn line_count(self, grid: &Grid) -> usize {
        self.line_of(Cell::new(grid.rows(), grid.columns()))
    }

    /// The floor of a tile from which a step leads to the next line.
    #[inline(always)]
    fn crossings(self, grid: &Grid, index: usize) -> Tile {
        let (back, next) = match self {
            Self::Rows => (0, index + grid.stride()),
            Self::Columns => (3, index + 1),
        };
        let floor = grid.tiles()[index];
        floor & (tile::moved(floor)[back] | tile::spilled(grid.tiles()[next])[back])
    }

    /// For each line, about how many steps of the source it takes to visit its crossings.
    #[inline(always)]
    fn steps(self, grid: &Grid) -> Vec<u32> {
        let (onward, previous, first_line, next_line) = match self {
            Self::Rows => (1, 1, 0xff, SIDE),
            Self::Columns => (2, grid.stride(), LEFT_COLUMN, 1),
        };
        let mut steps = vec![STEPS_TO_SPLIT; self.line_count(grid)];
        for index in (0..grid.tiles().len()).filter(|&index| grid.tiles()[index] != 0) {
            let cells = self.crossings(grid, index);
            let before = self.crossings(grid, index - previous);
            let after_gaps = cells & !(tile::moved(cells)[onward] | tile::spilled(before)[onward]);
            let lines = &mut steps[self.line_of(grid.cell_of(index, 0))..];
            for (offset, steps) in lines.iter_mut().take(SIDE).enumerate() {
                let line: Tile = first_line << (offset * next_line);
                *steps +=
                    (cells & line).count_ones() + STEPS_A_GAP * (after_gaps & line).count_ones();
            }
        }
        steps
    }

    /// For each line, the share of `pairs` that it separates.
    fn separated(self, grid: &Grid, pairs: &[[Cell; 2]]) -> impl Iterator<Item = f64> {
        let mut changes = vec![0; self.line_count(grid)];
        for pair in pairs {
            let [one, other] = pair.map(|end| self.line_of(end));
            changes[one.min(other)] += 1;
            changes[one.max(other)] -= 1;
        }
        changes.into_iter().scan(0, |count, change| {
            *count += change;
            Some(f64::from(*count) / pairs.len() as f64)
        })
    }

    fn tour(self, grid: &Grid, line: usize) -> Vec<Cell> {
        let length = grid.rows() + grid.columns() - self.line_count(grid);
        let mut tour: Vec<Cell> = Vec::new();
        for along in 0..length {
            let cell = self.cell(line, along);
            if grid.is_floor(cell) && grid.is_floor(self.cell(line + 1, along)) {
                if let Some(&last) = tour.last().filter(|last| last.manhattan(cell) > 1) {
                    tour.extend(way_round(grid, last, cell).unwrap_or_default());
                }
                tour.push(cell);
            }
        }
        tour
    }
}

/// The cells between `from` and `to` on a way that fits a tile round them, if there is one.
fn way_round(grid: &Grid, from: Cell, to: Cell) -> Option<Vec<Cell>> {
    const MOST_STEPS: usize = 10;
    if from.manhattan(to) >= SIDE as u64 {
        return None;
    }
    let centred = |one: usize, other: usize| (one + other + 1).saturating_sub(SIDE - 1) / 2;
    let corner = Cell::new(centred(from.row, to.row), centred(from.column, to.column));
    let cell_at = |bit: usize| Cell::new(corner.row + bit / SIDE, corner.column + bit % SIDE);
    let bit_of = |cell: Cell| {
        let row = cell.row.wrapping_sub(corner.row);
        let column = cell.column.wrapping_sub(corner.column);
        Tile::from(row < SIDE && column < SIDE) * tile::bit(Cell::new(row, column))
    };
    let floor: Tile = (0..SIDE * SIDE)
        .map(|bit| Tile::from(grid.is_floor(cell_at(bit))) << bit)
        .sum();
    // Within no steps of `to`, within one, and so on.
    let mut within = vec![bit_of(to)];
    while tile::around(*within.last()?) & bit_of(from) == 0 {
        let near = *within.last().filter(|_| within.len() < MOST_STEPS)?;
        within.push(near | tile::around(near) & floor);
    }
    let mut at = from;
    let nearer = within[1..].iter().rev().map(|near| {
        let mut neighbours = Direction::ALL.into_iter().map(|way| at.neighbour(way));
        at = neighbours.find(|&next| near & bit_of(next) != 0)?;
        Some(at)
    });
    nearer.collect()
}

/// The best cut of `region`, in which an average search costs `one_search` visits.
pub(super) fn cheapest_cut(region: &CutRegion, one_search: u64) -> Option<CutLine> {
    let CutRegion { grid, queries } = region;
    let samples = queries.iter().step_by(queries.len().div_ceil(SAMPLES));
    let pairs: Vec<_> = samples.map(|query| region.cells(query)).collect();
    let mut best = None;
    let mut best_yield = 0.0;
    for axis in [Axis::Rows, Axis::Columns] {
        let steps = with_widest_vectors(
            #[inline(always)]
            || axis.steps(grid),
        );
        for (line, (share, steps)) in axis.separated(grid, &pairs).zip(steps).enumerate() {
            if share / f64::from(steps) > best_yield {
                best_yield = share / f64::from(steps);
                best = Some((axis, line, share));
            }
        }
    }
    let (axis, line, share) = best?;
    let tour = axis.tour(grid, line);

    // Where searches wind, floods come back to a tile more often.
    let tiles = grid.tiles().iter().filter(|&&cells| cells != 0).count() as u64;
    let queries = queries.len() as u64;
    let flood = (3 * tiles).max(4 * one_search);
    let leap = flood + queries / 2;
    let step = flood / 6 + grid.tiles().len() as u64 / 16 + queries / 32;
    let leaps = tour.chunk_by(|one, next| one.manhattan(*next) == 1).count() as u64;
    let steps = tour.len() as u64 - leaps + u64::from(STEPS_TO_SPLIT);
    Some(CutLine {
        tour,
        visits: leaps * leap + steps * step,
        share_saved: (share * SAVED_FOR_ONE_SEPARATED).min(1.0),
    })
}
