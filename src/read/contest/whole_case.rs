//! One case, from its header and its cells.

use std::io::Read;

use super::Case;
use super::alphabet::CellKind;
use super::body::{CaseBody, CaseFrame, CaseMarks, CaseScratch};
use super::header::PlacedNumber;
use super::layout::{InputLayout, Position, Role};
use super::source::Source;
use crate::read::excerpt::clipped;
use crate::read::{Diagnostic, Place};
use crate::{Cell, Costs, Grid, Mark, Maze, MazeError};

/// A case whose header has been read.
pub(super) struct CaseReader<'a, R> {
    pub(super) source: &'a mut Source<R>,
    pub(super) layout: &'a InputLayout,
    pub(super) header: &'a [PlacedNumber],
    pub(super) number: u64,
}

impl<R: Read> CaseReader<'_, R> {
    #[inline]
    pub(super) fn read(
        self,
        scratch: &mut CaseScratch,
        warnings: &mut Vec<Diagnostic>,
    ) -> Result<Case, Diagnostic> {
        let layout = self.layout;
        let [rows, columns] = layout.size_at.map(|at| self.header[at]);
        let question = layout.question(layout.limit.map(|(_, at)| self.header[at].value));
        if let Some(shortcuts) = scratch.shortcuts
            && let Some((grid, start, exit)) =
                shortcuts.take_small_case(self.source, [rows.value, columns.value])
        {
            let maze = Maze::new(grid, start)?.with(exit, Mark::Exit)?;
            return Ok(Case { maze, question });
        }
        let frame = CaseFrame {
            layout,
            case: self.number,
            rows,
            columns,
        };
        let (grid, marks) = CaseBody::read(self.source, scratch, frame, warnings)?;
        let maze = self.maze(grid, marks)?;
        Ok(Case { maze, question })
    }

    fn maze(&self, grid: Grid, mut marks: CaseMarks) -> Result<Maze, Diagnostic> {
        let layout = self.layout;
        let (rows, columns) = (grid.rows(), grid.columns());
        let cell_at = |position: Position| match position {
            Position::Fixed(_) => position.fixed_in(rows, columns).expect("it is fixed"),
            Position::InHeader(at) => {
                let from_zero = |at: usize| self.header[at].value.wrapping_sub(layout.first);
                let [row, column] =
                    at.map(|at| usize::try_from(from_zero(at)).unwrap_or(usize::MAX));
                Cell::new(row, column)
            }
        };
        let mut places = layout.places.iter().copied().peekable();
        let mut maze = match (
            places.next_if(|&(role, _)| role == Role::Start),
            marks.start,
        ) {
            (Some((_, at)), _) => {
                Maze::new(grid, cell_at(at)).map_err(|error| self.misplaced(at, error))?
            }
            (None, Some(start)) => Maze::new(grid, start)?,
            (None, None) => return Err(self.missing(Role::Start, CellKind::Start)),
        };
        if marks.exit.is_none() && layout.alphabet.has(CellKind::EXIT) {
            return Err(self.missing(Role::Exit, CellKind::EXIT));
        }
        marks.others.sort_by_key(|&(_, kind)| match kind {
            CellKind::Stop(rank) => rank,
            _ => u32::MAX,
        });
        for (cell, mark) in marks
            .others
            .iter()
            .filter_map(|&(cell, kind)| Some((cell, kind.mark()?)))
        {
            maze = maze.with(cell, mark)?;
        }
        for (mark, at) in places.filter_map(|(role, at)| Some((layout.mark_of(role)?, at))) {
            maze = maze
                .with(cell_at(at), mark)
                .map_err(|error| self.misplaced(at, error))?;
        }
        if layout.alphabet.has_costs {
            let costs = Costs::of_doubles(maze.grid(), marks.costs);
            maze = maze.with_costs(costs.map_err(|error| self.fault(error).at(self.beginning()))?);
        }
        Ok(maze)
    }

    fn fault(&self, error: MazeError) -> Diagnostic {
        Diagnostic::new(format!("in case {}, {error}", self.number))
    }

    fn beginning(&self) -> Place {
        let end = self.header.last().map_or(0, |last| last.to);
        self.source
            .place(self.header[0].from, end, "the case begins here")
    }

    #[cold]
    fn misplaced(&self, position: Position, error: MazeError) -> Diagnostic {
        let Position::InHeader([row, column]) = position else {
            return self.fault(error).at(self.beginning());
        };
        let [first, last] = [row.min(column), row.max(column)].map(|at| self.header[at]);
        self.fault(error)
            .at(self.source.place(first.from, last.to, "this position"))
            .with_help(self.layout.header_help())
    }

    #[cold]
    fn missing(&self, role: Role, kind: CellKind) -> Diagnostic {
        let symbol = clipped(
            self.layout
                .alphabet
                .symbols_of(kind)
                .next()
                .unwrap_or_default(),
        );
        let message = format!(
            "case {} has no {} `{symbol}`",
            self.number,
            self.layout.noun(role)
        );
        Diagnostic::new(message).at(self.beginning())
    }
}
