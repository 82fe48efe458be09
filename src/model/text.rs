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
            return self.write_fenced(out, width, text, |_, _| None);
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

    /// Writes a drawing. `gap` has the letter for each side of a cell at which the border is open.
    pub(crate) fn write_fenced<'l>(
        &self,
        out: &mut impl fmt::Write,
        width: usize,
        text: impl Fn(Cell) -> &'l str,
        gap: impl Fn(Cell, Direction) -> Option<char>,
    ) -> fmt::Result {
        let is_wall = |cell: Cell, side| {
            !self.contains(cell.neighbour(side)) || self.has_thin_wall(cell, side)
        };
        let cells = |row| (0..self.columns()).map(move |column| Cell::new(row, column));
        let upright =
            |cell, side| gap(cell, side).unwrap_or(if is_wall(cell, side) { '|' } else { ' ' });
        let level = |row, side| {
            let piece = |cell| match gap(cell, side) {
                Some(letter) => format!("+ {letter:>width$} "),
                None => format!(
                    "+{}",
                    if is_wall(cell, side) { "-" } else { " " }.repeat(width + 2)
                ),
            };
            cells(row).map(piece).collect::<String>() + "+\n"
        };
        out.write_str(&level(0, Direction::Up))?;
        for row in 0..self.rows() {
            out.write_char(upright(Cell::new(row, 0), Direction::Left))?;
            for cell in cells(row) {
                write!(
                    out,
                    " {:>width$} {}",
                    text(cell),
                    upright(cell, Direction::Right)
                )?;
            }
            write!(out, "\n{}", level(row, Direction::Down))?;
        }
        Ok(())
    }
}
