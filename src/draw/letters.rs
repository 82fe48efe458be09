//! A maze as a letter grid, which `read` takes back.

use crate::{Cell, Mark, Maze};

/// The symbols for the start and the exit. Where letters are keys and doors, they are no letters.
pub(super) fn ends(maze: &Maze) -> [char; 2] {
    if maze
        .marks()
        .any(|(_, mark)| matches!(mark, Mark::Key(_) | Mark::Door(_)))
    {
        ['@', '^']
    } else {
        ['S', 'E']
    }
}

/// The maze as a letter grid that reads back as the same maze. `None` if letters cannot say it: it
/// has thin walls, costs, arrows, portals, marks that share a cell, over nine stops, or an exit key
/// beside lettered keys.
pub fn letters(maze: &Maze) -> Option<String> {
    let grid = maze.grid();
    let [start, exit] = ends(maze);
    if grid.has_thin_walls()
        || !crate::route::rules::is_plain(maze, Default::default())
        || start == '@' && maze.cells_marked(Mark::ExitKey).next().is_some()
    {
        return None;
    }
    let symbol = |cell: Cell| {
        if cell.column == grid.columns() {
            b'\n'
        } else if grid.is_floor(cell) {
            b'.'
        } else {
            b'#'
        }
    };
    let mut text: Vec<u8> = (0..grid.rows())
        .flat_map(|row| (0..=grid.columns()).map(move |column| Cell::new(row, column)))
        .map(symbol)
        .collect();
    for (cell, symbol) in super::symbols(maze, exit)
        .map(|(cell, _, symbol)| (cell, symbol))
        .chain([(maze.start(), start.into())])
    {
        let (&[symbol], place @ &mut b'.') = (
            symbol.as_bytes(),
            &mut text[cell.row * (grid.columns() + 1) + cell.column],
        ) else {
            return None;
        };
        *place = symbol;
    }
    String::from_utf8(text).ok()
}
