//! Random mazes, written in every plain form and read back: the same maze, or a refusal whose offers
//! work, and never another maze.

use crate::random::Random;
use crate::read::{self, Diagnostic, Hints, Legend, Offer, Setting};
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

fn is_same(read: &Maze, maze: &Maze) -> bool {
    read.grid() == maze.grid() && read.start() == maze.start() && marks(read) == marks(maze)
}

fn read_with(text: &str, hints: &Hints) -> Result<Maze, Diagnostic> {
    read::maze(text.as_bytes(), hints)?.into_maze()
}

/// The mazes that the offers of `refusal` lead to. Each must lead to one.
fn offered(refusal: &Diagnostic, text: &str, hints: &Hints) -> Vec<Maze> {
    let whole = refusal.offers().iter().filter(|offer| !offer.lacks_ends);
    let follow = |offer: &Offer| {
        let hints = offer.settings.iter().fold(hints.clone(), Hints::with);
        read_with(text, &hints)
            .unwrap_or_else(|fault| panic!("{offer:?} leads to {fault} in\n{text}"))
    };
    whole.map(follow).collect()
}

fn assert_no_faults(mut faults: Vec<String>) {
    faults.sort_by_key(String::len);
    let shown = faults.iter().step_by(1 + faults.len() / 25);
    let shown: Vec<&str> = shown.map(String::as_str).collect();
    assert!(
        faults.is_empty(),
        "{} faults, such as:\n\n{}",
        faults.len(),
        shown.join("\n\n")
    );
}

#[test]
fn a_maze_is_read_back_or_is_among_the_offers() {
    let mut faults = Vec::new();
    for seed in 0..10_000 {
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
        let hints = hints(&maze, alphabet);
        match read_with(&text, &hints) {
            Ok(read) if is_same(&read, &maze) => {}
            Ok(read) => faults.push(format!("{text}is read as {read:?}")),
            // With a wall round it, no maze is in doubt.
            Err(fault) if is_walled => faults.push(format!("{text}is refused: {fault}")),
            Err(fault) => {
                // Where blanks are the floor, a small maze has more likely readings than offers.
                let offered = offered(&fault, &text, &hints);
                if alphabet.floor != " " && !offered.iter().any(|read| is_same(read, &maze)) {
                    faults.push(format!(
                        "{text}is not offered: {fault} {:?}",
                        fault.offers()
                    ));
                }
            }
        }
    }
    assert_no_faults(faults);
}

#[test]
fn a_first_or_last_row_with_a_slip_or_a_remark_is_never_dropped() {
    let mut faults = Vec::new();
    for seed in 0..3000 {
        let random = &mut Random::new(seed);
        let (wall, floors, gap): (_, &[_], _) = random.pick(&[
            ("#", &["."][..], ""),
            ("#", &["."], " "),
            ("1", &["0"], ""),
            ("1", &["0"], " "),
            ("1", &["0"], ","),
            ("0", &["1", "9", "2.5", "12"], ","),
            ("0", &["1", "9", "2,5", "12"], ";"),
            ("0", &["1", "9", "2.5", "12"], " "),
        ]);
        let (height, width) = (random.between(4, 9), random.between(4, 9));
        let mut cell = || {
            if random.one_in(4) {
                wall.to_owned()
            } else {
                random.pick(floors).to_owned()
            }
        };
        let mut cells: Vec<Vec<String>> = (0..height)
            .map(|_| (0..width).map(|_| cell()).collect())
            .collect();
        let row = &mut cells[random.pick(&[0, height - 1])];
        if random.one_in(4) {
            row[width - 1] +=
                random.pick(&["  // the edge", "  <- gate here", "  # outer row", " !"]);
        } else {
            let doubled = [floors[0]; 2].join(gap);
            row[random.below(width)] = random
                .pick(&["", "o", "?", "n/a", "about", &doubled])
                .into();
        }
        let text: String = cells.iter().map(|row| row.join(gap) + "\n").collect();
        let hints = if floors.len() > 1 {
            Hints::default().costs()
        } else {
            Hints::default()
        };
        if let Ok(reading) = read::maze(text.as_bytes(), &hints)
            && (reading.grid().rows(), reading.grid().columns()) != (height, width)
        {
            faults.push(format!("{text}is read as {:?}", reading.grid()));
        }
    }
    assert_no_faults(faults);
}

#[test]
fn every_offer_for_an_unknown_alphabet_leads_to_a_maze() {
    let mut offers = 0;
    for seed in 0..2000 {
        let random = &mut Random::new(seed);
        let mut symbols: Vec<&str> =
            "# * . 0 1 2 9 -1 % S E P x v ^ e D @ inf rock 1,000 = \" other"
                .split(' ')
                .collect();
        random.shuffle(&mut symbols);
        let [wall, floor, start, exit, odd, ..] = symbols[..] else {
            unreachable!()
        };
        let alphabet = Alphabet {
            ends: Some([start, exit]),
            stop: Some(odd),
            ..alphabet(wall, floor)
        };
        let (maze, _) = any_maze(random, true);
        let layout = Layout::Joined(random.pick(&["", " ", ";"]));
        let Some(lines) = write(&maze, &alphabet, layout) else {
            continue;
        };
        let text = lines.join("\n");
        let hints = match random.one_in(2) {
            true => Hints::default()
                .from(maze.start())
                .to(maze.exits().next().unwrap()),
            false => Hints::default(),
        };
        let Err(refusal) = read_with(&text, &hints) else {
            continue;
        };
        offers += offered(&refusal, &text, &hints).len();
        assert!(refusal.offers().len() <= 3);
        // A front hands a legend over as text.
        for setting in refusal.offers().iter().flat_map(|offer| &offer.settings) {
            if let Setting::Legend(legend) = setting {
                assert_eq!(&legend.to_string().parse::<Legend>().unwrap(), legend);
            }
        }
    }
    assert!(offers > 2000, "{offers}");
}
