//! A rectangle of a large board, for a question that cannot reach beyond it. Nothing is then built
//! for the rest.

use std::borrow::Cow;

use super::kernels::Kernel;
use super::moves::Moves;
use crate::budget::Meter;
use crate::verify::Board;
use crate::{Cell, Costs, Direction, Grid, Mark, Path};

#[derive(Clone, Copy, Debug)]
pub(super) struct Window {
    pub(super) first: Cell,
    pub(super) rows: usize,
    pub(super) columns: usize,
}

impl Window {
    pub(super) fn whole(grid: &Grid) -> Self {
        Self {
            first: Cell::new(0, 0),
            rows: grid.rows(),
            columns: grid.columns(),
        }
    }

    /// The cells of `grid` within `margin` of the rectangle that holds `cells`, if there are any.
    fn round(grid: &Grid, cells: &[Cell], margin: usize) -> Option<Self> {
        let span = |of: fn(&Cell) -> usize, size: usize| {
            let least = cells.iter().map(of).min()?.saturating_sub(margin);
            let most = cells.iter().map(of).max()?.saturating_add(margin);
            Some((least, most.min(size - 1) + 1 - least))
        };
        let (top, rows) = span(|cell| cell.row, grid.rows())?;
        let (left, columns) = span(|cell| cell.column, grid.columns())?;
        let first = Cell::new(top, left);
        Some(Self {
            first,
            rows,
            columns,
        })
    }

    /// One that no way from or to `cells` leaves for `cost` or less.
    pub(super) fn within(board: &Board, cells: &[Cell], cost: f64) -> Option<Self> {
        // One more move allows for rounding.
        let moves = cost / cheapest_step(board)? + 1.0;
        Self::round(board.grid(), cells, moves as usize)
    }

    pub(super) fn area(self) -> usize {
        self.rows * self.columns
    }

    /// Its cells, as the whole grid counts them.
    pub(super) fn cells(self) -> impl ExactSizeIterator<Item = Cell> {
        let cell = move |index| Cell::new(index / self.columns, index % self.columns);
        (0..self.area()).map(move |index| self.outer(cell(index)))
    }

    /// What the window calls `cell`, if it has it.
    #[inline]
    pub(super) fn inner(self, cell: Cell) -> Option<Cell> {
        let row = cell.row.wrapping_sub(self.first.row);
        let column = cell.column.wrapping_sub(self.first.column);
        (row < self.rows && column < self.columns).then_some(Cell::new(row, column))
    }

    #[inline]
    fn outer(self, cell: Cell) -> Cell {
        Cell::new(cell.row + self.first.row, cell.column + self.first.column)
    }

    /// What `board` has in it.
    pub(super) fn cut_from(self, board: &Board) -> Board<'static> {
        const IS_A_PART: &str = "a part of a board is as sound as the whole";
        let whole = board.grid();
        let is_floor = |cell| whole.is_floor(self.outer(cell));
        let mut grid = Grid::from_fn(self.rows, self.columns, is_floor).expect(IS_A_PART);
        if whole.has_thin_walls() {
            for cell in grid.cells() {
                for side in [Direction::Right, Direction::Down] {
                    if whole.has_thin_wall(self.outer(cell), side) {
                        grid.add_thin_wall(cell, side);
                    }
                }
            }
        }
        let costs = board.costs().map(|costs| {
            Costs::from_fn(&grid, |cell| costs.of(self.outer(cell))).expect(IS_A_PART)
        });
        let marks = board.marks();
        let marks = marks.filter_map(|(cell, mark)| Some((self.inner(cell)?, mark)));
        Board::new(Cow::Owned(grid), costs, marks, board.rules())
    }
}

/// The least that it costs to move by a row or a column, unless portals go further at once.
fn cheapest_step(board: &Board) -> Option<f64> {
    let mut marks = board.marks();
    let has_portals = marks.any(|(_, mark)| matches!(mark, Mark::Portal(_)));
    (!has_portals).then(|| Moves::prices_of(board.costs(), board.rules()).cheapest)
}

/// A cheapest path between two near floor cells, not yet verified, if the cells round them settle
/// that. `may_cut` is asked before each window, with its area.
pub(super) fn path_nearby(
    board: &Board,
    from: Cell,
    to: Cell,
    may_cut: impl Fn(usize) -> bool,
) -> Option<Path> {
    const FIRST_MARGIN: usize = 4;
    let grid = board.grid();
    let mut margin = FIRST_MARGIN;
    loop {
        let window = Window::round(grid, &[from, to], margin)?;
        may_cut(window.area()).then_some(())?;
        let step = cheapest_step(board)?;
        let part = window.cut_from(board);
        let (start, end) = (window.inner(from)?, window.inner(to)?);
        let search = |meter: &mut Meter| Kernel::new(&part).path(part.grid(), start, end, meter);
        let Some(path) = Meter::unlimited(search) else {
            margin = margin.saturating_mul(4);
            continue;
        };
        // A way that leaves the window goes further than the margin, and comes back.
        let direct = if board.rules().diagonal {
            0
        } else {
            from.manhattan(to)
        };
        let needed = ((path.cost() / step - direct as f64) / 2.0) as usize;
        if needed <= margin {
            let later = path.cells().skip(1).map(|cell| window.outer(cell));
            return Some(Path::through(from, later).costing(path.cost()));
        }
        margin = needed;
    }
}
