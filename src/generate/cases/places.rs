//! The start, the stops and the exit of a case.

use super::CaseSketch;
use crate::graph::tiles;
use crate::random::Random;
use crate::read::contest::layout::{HeaderName, Position, Role};
use crate::route::Router;
use crate::{Cell, Grid, Mark};

/// Any more, and the best order takes long to find.
const MOST_ERRANDS: u64 = 16;

impl CaseSketch<'_> {
    pub(super) fn place_ends_and_stops(&mut self) -> Option<()> {
        let layout = &*self.statement.layout;
        let mut bound = Vec::new();
        for &(role, position) in &layout.places {
            bound.push((role, self.bound_cell(role, position)));
        }
        let drawn = [Role::Start, Role::Exit].into_iter();
        let drawn = drawn.filter(|&role| layout.has(role) && !layout.is_placed(role));
        bound.extend(drawn.map(|role| (role, None)));

        let cells = || bound.iter().filter_map(|&(_, cell)| cell);
        for cell in cells() {
            self.parts.grid.contains(cell).then_some(())?;
            self.dig_out(cell);
        }
        self.free = tiles::largest_part(&self.parts.grid);
        cells().for_each(|cell| self.free.set_floor(cell, false));
        for &(role, cell) in &bound {
            let cell = cell.or_else(|| self.take_place())?;
            match layout.mark_of(role) {
                Some(mark) => self.parts.marks.push((cell, mark)),
                None => self.parts.start = cell,
            }
        }
        for mark in [Mark::Stop, Mark::ExitKey] {
            for _ in 0..self.how_many(mark) {
                let cell = self.take_place()?;
                self.parts.marks.push((cell, mark));
            }
        }
        if bound.contains(&(Role::Exit, None)) && self.random.one_in(4) {
            self.move_exit_before_a_stop();
        }
        Some(())
    }

    pub(super) fn take_place(&mut self) -> Option<Cell> {
        take_place(&mut self.free, self.random)
    }

    /// The cell of a place that is fixed, or whose position has bounds.
    fn bound_cell(&mut self, role: Role, position: Position) -> Option<Cell> {
        let (rows, columns) = (self.parts.grid.rows(), self.parts.grid.columns());
        let names = [HeaderName::Row(role), HeaderName::Column(role)];
        let spans = names.map(|name| self.statement.bounds.of(name));
        if spans == [None, None] {
            return position.fixed_in(rows, columns);
        }
        let first = self.statement.layout.first;
        let [row, column] = [(spans[0], rows), (spans[1], columns)].map(|(span, length)| {
            let from_zero = |at: u64| at.saturating_sub(first).min(length as u64) as usize;
            let [least, most] = span.map_or([0, length], |span| {
                [*span.start(), *span.end()].map(from_zero)
            });
            self.random.between(least, most.min(length - 1).max(least))
        });
        Some(Cell::new(row, column))
    }

    /// Makes `cell` floor. Mostly it is also joined to the main part of the floor; the other times it
    /// may have no way, or only a diagonal one.
    fn dig_out(&mut self, mut cell: Cell) {
        let grid = &mut self.parts.grid;
        let nearest = tiles::largest_part(grid).floor_nearest_to(cell);
        grid.set_floor(cell, true);
        let Some(goal) = nearest.filter(|_| !self.random.one_in(4)) else {
            return;
        };
        let toward = |at: usize, goal: usize| if at < goal { at + 1 } else { at - 1 };
        while cell != goal {
            match cell.row == goal.row {
                true => cell.column = toward(cell.column, goal.column),
                false => cell.row = toward(cell.row, goal.row),
            }
            grid.set_floor(cell, true);
        }
    }

    /// How many cells get a symbol of `mark`: one for each symbol, unless the bounds say otherwise.
    fn how_many(&mut self, mark: Mark) -> usize {
        let symbols = self
            .statement
            .layout
            .alphabet
            .marks()
            .filter(|&own| own == mark);
        let Some(span) = self.statement.bounds.of_mark(mark) else {
            return symbols.count();
        };
        let room = (self.free.floor_count() / 2).min(MOST_ERRANDS);
        let least = (*span.start()).min(self.free.floor_count() + 1);
        // With no exit, there must be something to go to.
        let least = least.max(u64::from(self.parts.marks.is_empty()));
        self.random
            .between(least as usize, room.min(*span.end()).max(least) as usize)
    }

    /// There it can be passed too early.
    fn move_exit_before_a_stop(&mut self) -> Option<()> {
        let marks = &mut self.parts.marks;
        let &(stop, _) = marks.iter().find(|&&(_, mark)| mark != Mark::Exit)?;
        let way = Router::new(&self.parts.grid).path(self.parts.start, stop)?;
        let way: Vec<Cell> = way
            .cells()
            .filter(|&cell| self.free.is_floor(cell))
            .collect();
        let cell = *way.get(self.random.below(way.len()))?;
        self.free.set_floor(cell, false);
        marks.iter_mut().find(|(_, mark)| *mark == Mark::Exit)?.0 = cell;
        Some(())
    }
}

/// Takes a cell from `free`, often the first or last, or one of the last row or column.
fn take_place(free: &mut Grid, random: &mut Random) -> Option<Cell> {
    let any = free
        .floor_cells()
        .nth(random.below(free.floor_count() as usize));
    let rows = free.rows();
    let columns = free.columns();
    let cell = match random.below(8) {
        0 => free.floor_cells().min(),
        1 => free.floor_cells().max(),
        2 => any.and_then(|any| free.floor_nearest_to(Cell::new(rows - 1, any.column))),
        3 => any.and_then(|any| free.floor_nearest_to(Cell::new(any.row, columns - 1))),
        _ => any,
    }?;
    free.set_floor(cell, false);
    Some(cell)
}
