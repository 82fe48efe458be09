//! A case taken apart, so that it can be built up or changed.

use super::Case;
use super::layout::{InputLayout, Role};
use crate::{Cell, Costs, Grid, Mark, Maze};

#[derive(Clone)]
pub(crate) struct CaseParts {
    pub(crate) grid: Grid,
    pub(crate) start: Cell,
    pub(crate) marks: Vec<(Cell, Mark)>,
    /// In reading order.
    pub(crate) costs: Option<Vec<f64>>,
    /// The header's number of steps, or its limit on them.
    pub(crate) limit: Option<u64>,
}

impl CaseParts {
    #[cfg(feature = "fronts")]
    pub(crate) fn of(case: &Case) -> Self {
        let grid = case.maze.grid();
        let costs = |costs: &Costs| grid.cells().map(|cell| costs.of(cell)).collect();
        Self {
            grid: grid.clone(),
            start: case.maze.start(),
            marks: case.maze.marks().collect(),
            costs: case.maze.costs().map(costs),
            limit: case.question.limit(),
        }
    }

    pub(crate) fn exit(&self) -> Option<Cell> {
        let mut marks = self.marks.iter();
        marks.find_map(|&(cell, mark)| (mark == Mark::Exit).then_some(cell))
    }

    /// The start, and each cell with a mark.
    pub(crate) fn places(&self) -> impl Iterator<Item = Cell> {
        let marked = self.marks.iter().map(|&(cell, _)| cell);
        std::iter::once(self.start).chain(marked)
    }

    pub(crate) fn index(&self, cell: Cell) -> usize {
        cell.row * self.grid.columns() + cell.column
    }

    /// `None` if a place is in a wall.
    pub(crate) fn to_maze(&self) -> Option<Maze> {
        let mut maze = Maze::new(self.grid.clone(), self.start).ok()?;
        for &(cell, mark) in &self.marks {
            maze = maze.with(cell, mark).ok()?;
        }
        if let Some(costs) = &self.costs {
            let costs = Costs::from_fn(&self.grid, |cell| costs[self.index(cell)]);
            maze = maze.with_costs(costs.ok()?);
        }
        Some(maze)
    }

    /// The case that is read back when these are written in `layout`. `None` if a place is in a wall,
    /// or two share a cell.
    pub(crate) fn into_case(mut self, layout: &InputLayout) -> Option<Case> {
        let (rows, columns) = (self.grid.rows(), self.grid.columns());
        let (mut placed, mut drawn) = (Vec::new(), std::mem::take(&mut self.marks));
        for &(role, position) in &layout.places {
            let fixed = position.fixed_in(rows, columns);
            match layout.mark_of(role) {
                None => self.start = fixed.unwrap_or(self.start),
                Some(mark) => {
                    let (cell, _) = drawn.remove(drawn.iter().position(|&(_, own)| own == mark)?);
                    placed.push((fixed.unwrap_or(cell), mark));
                }
            }
        }
        // The stops come first. Those that share the last symbol are in reading order, as all else is.
        drawn.sort_by_key(|&(_, mark)| mark != Mark::Stop);
        let stops = drawn
            .iter()
            .filter(|&&(_, mark)| mark == Mark::Stop)
            .count();
        let in_turn = stops.min(layout.alphabet.stops().len().saturating_sub(1));
        drawn[in_turn..].sort_by_key(|&(cell, mark)| (mark != Mark::Stop, cell));

        let start = (!layout.is_placed(Role::Start)).then_some(self.start);
        for cell in drawn.iter().map(|&(cell, _)| cell).chain(start) {
            let index = self.index(cell);
            if let Some(cost) = self.costs.as_mut().and_then(|costs| costs.get_mut(index)) {
                *cost = 1.0;
            }
        }
        self.marks = [drawn, placed].concat();
        let mut places: Vec<Cell> = self.places().collect();
        places.sort_unstable();
        places
            .windows(2)
            .all(|two| two[0] != two[1])
            .then_some(())?;
        Some(Case {
            maze: self.to_maze()?,
            question: layout.question(self.limit),
        })
    }
}
