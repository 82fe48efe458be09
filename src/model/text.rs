//! A grid as text, with labels in its cells.

use std::fmt;

use super::{Cell, Direction, Grid};

impl Grid {
    /// Writes rows of cells, or a drawing if there are thin walls. Each cell is right-aligned in
    /// `width` characters, and shows whether it is floor or wall unless it has a label.
    pub(crate) fn write_text<'l>(
        &self,
        out: &mut impl fmt::Write,
        width: usize,
        is_spaced: bool,
        label: impl Fn(Cell) -> Option<&'l str>,
    ) -> fmt::Result {
        let text = |cell: Cell| match label(cell) {
            Some(label) => label,
            None if !self.is_floor(cell) => "#",
            None if self.has_thin_walls() => "",
            None => ".",
        };
        if self.has_thin_walls() {
            return self.write_fenced(out, width, text);
        }
        for cell in self.cells() {
            let after = match cell.column + 1 == self.columns() {
                true => "\n",
                false if is_spaced => " ",
                false => "",
            };
            match width {
                1 => out.write_str(text(cell))?,
                _ => write!(out, "{:>width$}", text(cell))?,
            }
            out.write_str(after)?;
        }
        Ok(())
    }

    fn write_fenced<'l>(
        &self,
        out: &mut impl fmt::Write,
        width: usize,
        text: impl Fn(Cell) -> &'l str,
    ) -> fmt::Result {
        for row in 0..=self.rows() {
            let cells = (0..self.columns()).map(|column| Cell::new(row, column));
            let is_outer = row == 0 || row == self.rows();
            for cell in cells.clone() {
                let is_wall = is_outer || self.has_thin_wall(cell, Direction::Up);
                let line = if is_wall { "-" } else { " " };
                write!(out, "+{}", line.repeat(width + 2))?;
            }
            out.write_str("+\n")?;
            if row < self.rows() {
                for cell in cells {
                    let is_wall = cell.column == 0 || self.has_thin_wall(cell, Direction::Left);
                    let side = if is_wall { '|' } else { ' ' };
                    write!(out, "{side} {:>width$} ", text(cell))?;
                }
                out.write_str("|\n")?;
            }
        }
        Ok(())
    }
}
