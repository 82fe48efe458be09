//! Random mazes, written in every plain form and read back: the same maze or a refusal, never
//! another maze.

use crate::random::Random;
use crate::read::{self, Hints};
use crate::{Cell, Grid, Mark, Maze};

/// How a file spells its cells, and what its reader is told.
struct Alphabet {
    wall: &'static str,
    floor: &'static str,
    /// Without these, the ends are given as hints.
    ends: Option<[&'static str; 2]>,
    stop: Option<&'static str>,
    legend: &'static str,
    named_walls: Option<&'static str>,
}

const fn alphabet(wall: &'static str, floor: &'static str) -> Alphabet {
    Alphabet {
        wall,
        floor,
        ends: None,
        stop: None,
        legend: "",
        named_walls: None,
    }
}

const MARKED: Option<[&str; 2]> = Some(["S", "E"]);

const ALPHABETS: [Alphabet; 20] = [
    Alphabet {
        ends: MARKED,
        ..alphabet("#", ".")
    },
    Alphabet {
        ends: MARKED,
        ..alphabet("#", " ")
    },
    Alphabet {
        ends: MARKED,
        ..alphabet("█", " ")
    },
    Alphabet {
        ends: MARKED,
        stop: Some("1"),
        ..alphabet("#", " ")
    },
    Alphabet {
        ends: MARKED,
        stop: Some("12"),
        ..alphabet("#", ".")
    },
    Alphabet {
        ends: MARKED,
        stop: Some("12"),
        ..alphabet("#", " ")
    },
    Alphabet {
        ends: Some(["@", "^"]),
        ..alphabet("X", ".")
    },
    Alphabet {
        ends: MARKED,
        ..alphabet("1", "0")
    },
    alphabet("1", "0"),
    alphabet("1.0", "0.0"),
    alphabet("1", " "),
    alphabet("True", "False"),
    Alphabet {
        named_walls: Some("0"),
        ..alphabet("0", "255")
    },
    Alphabet {
        named_walls: Some("H"),
        ..alphabet("H", "F")
    },
    Alphabet {
        ends: MARKED,
        named_walls: Some("="),
        ..alphabet("=", "-")
    },
    Alphabet {
        ends: Some(["S", "G"]),
        legend: "H=wall F=floor",
        ..alphabet("H", "F")
    },
    Alphabet {
        legend: "17=wall -1=floor",
        ..alphabet("17", "-1")
    },
    Alphabet {
        legend: "inf=wall 1=floor",
        ..alphabet("inf", "1")
    },
    Alphabet {
        ends: Some(["2", "3"]),
        legend: "9=wall 2=start 3=exit other=floor",
        ..alphabet("9", "5")
    },
    Alphabet {
        legend: "rock=wall grass=floor",
        ..alphabet("rock", "grass")
    },
];

#[derive(Clone, Copy)]
enum Layout {
    Joined(&'static str),
    Aligned,
    /// With a header and an index, or either alone.
    Labelled {
        header: Option<fn(usize) -> String>,
        index: bool,
    },
    Quoted,
}

const NUMBER: fn(usize) -> String = |column| column.to_string();
const LETTER: fn(usize) -> String = |column| char::from(b'a' + column as u8).into();

const LAYOUTS: [Layout; 14] = [
    Layout::Joined(""),
    Layout::Joined(""),
    Layout::Joined(""),
    Layout::Joined(" "),
    Layout::Joined(","),
    Layout::Joined("; "),
    Layout::Joined("\t"),
    Layout::Aligned,
    Layout::Labelled {
        header: Some(NUMBER),
        index: true,
    },
    Layout::Labelled {
        header: Some(NUMBER),
        index: false,
    },
    Layout::Labelled {
        header: Some(LETTER),
        index: false,
    },
    Layout::Labelled {
        header: None,
        index: true,
    },
    Layout::Quoted,
    Layout::Quoted,
];

/// A maze of 3 to 9 a side with a wall and a floor cell to spare, and often a wall round it.
fn any_maze(random: &mut Random, has_stop: bool) -> (Maze, bool) {
    let is_walled = random.one_in(2);
    let border = usize::from(is_walled);
    let rows = random.between(3, 7) + 2 * border;
    let columns = random.between(3, 7) + 2 * border;
    let is_inside = |cell: &Cell| {
        (border..rows - border).contains(&cell.row)
            && (border..columns - border).contains(&cell.column)
    };
    let mut grid =
        Grid::from_fn(rows, columns, |cell| is_inside(&cell) && !random.one_in(4)).unwrap();
    let mut cells: Vec<Cell> = grid.cells().filter(is_inside).collect();
    random.shuffle(&mut cells);
    for (index, &cell) in cells[..7].iter().enumerate() {
        grid.set_floor(cell, index < 5);
    }
    let mut maze = Maze::new(grid, cells[0])
        .unwrap()
        .with(cells[1], Mark::Exit)
        .unwrap();
    if has_stop {
        maze = maze.with(cells[2], Mark::Stop).unwrap();
    }
    (maze, is_walled)
}

fn write(maze: &Maze, alphabet: &Alphabet, layout: Layout) -> Option<Vec<String>> {
    let grid = maze.grid();
    let symbol = |cell: Cell| match (alphabet.ends, alphabet.stop) {
        (Some([start, _]), _) if cell == maze.start() => start,
        (Some([_, exit]), _) if maze.exits().any(|other| other == cell) => exit,
        (_, Some(stop)) if maze.cells_marked(Mark::Stop).any(|other| other == cell) => stop,
        _ if grid.is_floor(cell) => alphabet.floor,
        _ => alphabet.wall,
    };
    let longest = grid
        .cells()
        .map(|cell| symbol(cell).chars().count())
        .max()?;
    if longest > 1 && matches!(layout, Layout::Joined("") | Layout::Quoted) {
        return None;
    }
    let mut lines = Vec::new();
    if let Layout::Labelled {
        header: Some(label),
        index,
    } = layout
    {
        let labels: Vec<String> = (0..grid.columns()).map(label).collect();
        lines.push(if index { "," } else { "" }.to_owned() + &labels.join(","));
    }
    for row in 0..grid.rows() {
        let cells: Vec<&str> = (0..grid.columns())
            .map(|column| symbol(Cell::new(row, column)))
            .collect();
        let fields = || cells.iter().map(|cell| cell.trim()).collect::<Vec<_>>();
        lines.push(match layout {
            Layout::Joined(separator @ ("" | " ")) => cells.join(separator),
            Layout::Joined(separator) => fields().join(separator),
            Layout::Aligned => cells
                .iter()
                .map(|cell| format!(" {cell:>longest$}"))
                .collect(),
            Layout::Labelled { index: true, .. } => format!("{row},{}", fields().join(",")),
            Layout::Labelled { .. } => fields().join(","),
            Layout::Quoted => format!("\"{}\",", cells.concat()),
        });
    }
    Some(lines)
}

/// A line that may stand above the rows.
fn heading(random: &mut Random, grid: &Grid, layout: Layout) -> Option<String> {
    let is_unspaced = matches!(layout, Layout::Joined(""));
    match random.below(8) {
        0 | 1 if !matches!(layout, Layout::Labelled { .. }) => {
            Some(format!("{} {}", grid.rows(), grid.columns()))
        }
        2 => Some("Level 3".into()),
        3 if is_unspaced => Some("#1".into()),
        4 if is_unspaced => Some("123456789"[..grid.columns()].into()),
        _ => None,
    }
}

fn hints(maze: &Maze, alphabet: &Alphabet) -> Hints {
    let mut hints = Hints::default().legend(alphabet.legend.parse().unwrap());
    if let Some(walls) = alphabet.named_walls {
        hints = hints.wall(walls);
    }
    if alphabet.ends.is_none() {
        hints = hints.from(maze.start()).to(maze.exits().next().unwrap());
    }
    hints
}

fn marks(maze: &Maze) -> Vec<(Cell, Mark)> {
    let mut marks: Vec<_> = maze.marks().collect();
    marks.sort();
    marks
}

/// Whether a row or a column at the edge is all blank, so that nothing in the text need show it.
fn has_unseen_edge(maze: &Maze, alphabet: &Alphabet) -> bool {
    let grid = maze.grid();
    let is_marked = |cell| {
        alphabet.ends.is_some() && (cell == maze.start() || maze.marks().any(|mark| mark.0 == cell))
    };
    let is_blank = |on_edge: &dyn Fn(&Cell) -> bool| {
        grid.cells()
            .filter(on_edge)
            .all(|cell| grid.is_floor(cell) && !is_marked(cell))
    };
    alphabet.floor == " "
        && (is_blank(&|cell| cell.row == 0)
            || is_blank(&|cell| cell.row + 1 == grid.rows())
            || is_blank(&|cell| cell.column == 0)
            || is_blank(&|cell| cell.column + 1 == grid.columns()))
}

#[test]
fn a_maze_is_read_back_or_refused() {
    let mut faults = Vec::new();
    for seed in 0..20_000 {
        let random = &mut Random::new(seed);
        let alphabet = &ALPHABETS[random.below(ALPHABETS.len())];
        let layout = random.pick(&LAYOUTS);
        let (maze, is_walled) = any_maze(random, alphabet.stop.is_some());
        let Some(mut lines) = write(&maze, alphabet, layout) else {
            continue;
        };
        let heading = heading(random, maze.grid(), layout);
        lines.splice(..0, heading.clone());
        let text = lines.join(random.pick(&["\n", "\r\n"])) + "\n";

        let reading = read::maze(text.as_bytes(), &hints(&maze, alphabet));
        let is_warned = reading.as_ref().is_ok_and(|reading| {
            reading
                .warnings()
                .iter()
                .any(|warning| warning.message().contains("layout"))
        });
        match reading.and_then(read::Reading::into_maze) {
            Ok(read)
                if read.grid() == maze.grid()
                    && read.start() == maze.start()
                    && marks(&read) == marks(&maze) => {}
            // Blanks at an edge that open no shorter way are dropped with a warning.
            Ok(_) if is_warned && has_unseen_edge(&maze, alphabet) => {}
            Ok(read) => faults.push(format!("{text}is read as {read:?}")),
            // With a wall round it and nothing odd above it, no maze is in doubt.
            Err(fault) if is_walled && heading.is_none() => {
                faults.push(format!("{text}is refused: {fault}"))
            }
            Err(_) => {}
        }
    }
    faults.sort_by_key(String::len);
    let shown: Vec<&str> = faults
        .iter()
        .step_by(1 + faults.len() / 25)
        .map(String::as_str)
        .collect();
    assert!(
        faults.is_empty(),
        "{} faults, such as:\n\n{}",
        faults.len(),
        shown.join("\n\n")
    );
}
