//! The characters that stand for the marks. They are ASCII, which every format can show.

use std::collections::BTreeMap;

use crate::{Cell, Mark, Maze};

/// For portals whose own symbol cannot be shown.
const SPARE_PORTAL_SYMBOLS: &str = "OPQRTUVWXYZ*%&+=$";

/// Each mark with its cell and the few characters that stand for it.
pub(super) fn symbols(maze: &Maze, exit: char) -> impl Iterator<Item = (Cell, Mark, String)> + '_ {
    let portals = portal_symbols(maze);
    let mut stops = 0;
    maze.marks().map(move |(cell, mark)| {
        stops += usize::from(mark == Mark::Stop);
        let symbol = match mark {
            Mark::Exit => exit.into(),
            Mark::Stop => stops.to_string(),
            Mark::ExitKey => "K".into(),
            Mark::Key(letter) => letter.key().into(),
            Mark::Door(letter) => letter.door().into(),
            Mark::Arrow(way) => ["^", ">", "v", "<"][way as usize].into(),
            Mark::Portal(number) => portals[&number].into(),
        };
        (cell, mark, symbol)
    })
}

/// A portal that was read from a file has the code of its character as its number.
fn portal_symbols(maze: &Maze) -> BTreeMap<u32, char> {
    let mut own = BTreeMap::new();
    for (_, mark) in maze.marks() {
        if let Mark::Portal(number) = mark {
            own.insert(
                number,
                char::from_u32(number).filter(char::is_ascii_graphic),
            );
        }
    }
    let mut spare = SPARE_PORTAL_SYMBOLS
        .chars()
        .filter(|&symbol| !own.contains_key(&symbol.into()));
    own.iter()
        .map(|(&number, symbol)| (number, symbol.or_else(|| spare.next()).unwrap_or('?')))
        .collect()
}
