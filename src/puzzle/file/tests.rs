use crate::draw::PuzzlePicture;
use crate::puzzle::{Kind, Puzzle};
use crate::random::Random;
use crate::read::{Diagnostic, Hints};
use crate::{Cell, Direction, Grid, Path};

fn read_with(kind: Kind, text: &str, hints: &Hints) -> Result<Puzzle, Diagnostic> {
    Ok(Puzzle::read(kind, text.as_bytes(), hints)?.puzzle)
}

fn read(kind: Kind, text: &str) -> Result<Puzzle, Diagnostic> {
    read_with(kind, text, &Hints::default())
}

#[track_caller]
fn assert_all_read_as(kind: Kind, expected: &str, files: &[&str]) {
    for file in files {
        let shown = read(kind, file).map(|puzzle| puzzle.to_string());
        assert_eq!(shown.as_deref(), Ok(expected), "{file}");
    }
}

#[track_caller]
fn assert_all_refused(kind: Kind, files: &[(&str, &str)]) {
    for (file, beginning) in files {
        let fault = read(kind, file).expect_err(file).to_string();
        assert!(fault.starts_with(beginning), "{file}\n{fault}");
    }
}

#[test]
fn numbers_are_read_however_they_are_written() {
    assert_all_read_as(
        Kind::Numbrix,
        " 1  .  .  .\n .  #  .  .\n .  .  . 11\n",
        &[
            "1 . . .\n. # . .\n. . . 11",
            "01 00 00 00\n00 XX 00 00\n00 00 00 11\n\n",
            "3 4\n 1 -- -- --\n--  x -- --\n-- -- -- 11",
            "4x3\n\n1 _ _ _\n\n_ # _ _\n\n_ _ _ 11",
            "Monday's puzzle\n1,,,\n,#,,\n,,,11\nGood luck",
            "+----------+\n| 1 . .  . |\n| . # .  . |\n| . . . 11 |\n+----------+",
            "1;0;0;0;\n0;X;0;0;\n0;0;0;11;",
            "1\t\t\t\n\t#\t\t\n\t\t\t11",
            "\t1 . . .\n\t. # . .\n\t. . . 11",
            ",0,1,2,3\n0,1.0,,,\n1,,#,,\n2,,,,11.0",
            "A,B,C,D\n1,0,0,0\n0,#,0,0\n0,0,0,11",
            r##"[[1, null, null, null], [null, "#", null, null], [null, null, null, 11]]"##,
            r##"{"grid": [["1", "", "", ""], ["", "#", "", ""], ["", "", "", "11"]]}"##,
            r##"{"width": 4, "height": 3, "cells": [1, 0, 0, 0, 0, "#", 0, 0, 0, 0, 0, 11]}"##,
            r#"["1 . . .", ". # . .", ". . . 11"]"#,
            "board = [\n  [1, 0, 0, 0],\n  [0, '#', 0, 0],\n  [0, 0, 0, 11],\n]",
            "| 1 | - | - | - |\n|---|---|---|---|\n| - | # | - | - |\n| - | - | - | 11 |",
            "+--+--+--+--+\n| 1|  |  |  |\n+--+--+--+--+\n|  |##|  |  |\n+--+--+--+--+\n|  |  |  |11|\n+--+--+--+--+",
            "┌──┬──┬──┬──┐\n│ 1│  │  │  │\n│  │ #│  │  │\n│  │  │  │11│\n└──┴──┴──┴──┘",
        ],
    );
}

#[test]
fn a_character_is_a_cell_where_nothing_sets_cells_apart() {
    let files = [
        "12.\n...\n..3",
        "3\n120\n000\n003",
        "\"12_\",\n\"___\",\n\"__3\"",
    ];
    assert_all_read_as(Kind::Zip, "1 2 .\n. . .\n. . 3\n", &files);
}

#[test]
fn a_first_row_that_counts_up_or_looks_like_a_size_is_a_row() {
    assert_all_read_as(
        Kind::Numbrix,
        "1 2 3\n. . .\n. . .\n",
        &["1,2,3\n,,\n,,", "1,2,3\n,,\n,NaN,", "1 2 3\n\n. . .\n. . ."],
    );
    assert_all_read_as(
        Kind::Numbrix,
        "3 . .\n. . .\n. . .\n",
        &["3,,\n,,\n,,", "3,3,\n3,,\n,,\n,,"],
    );
    assert_all_read_as(Kind::Numbrix, "1 2\n4 3\n", &["1 2\n4 3", "2 2\n1 2\n4 3"]);
}

#[test]
fn a_drawing_has_walls_and_numbers_of_two_digits() {
    let drawing =
        "+--+--+--+--+--+\n|01 02 03 04 05|\n+  +--+  +  +  +\n|10  9 8 |7   6|\n+--+--+--+--+--+";
    let puzzle = read(Kind::Zip, drawing).unwrap();
    assert_eq!(puzzle.exit(), Some(Cell::new(1, 0)));
    let is_open = |row, column, way| puzzle.grid().step(Cell::new(row, column), way).is_some();
    assert!(!is_open(0, 1, Direction::Down) && !is_open(1, 2, Direction::Right));
    assert!(is_open(0, 0, Direction::Down) && is_open(1, 1, Direction::Right));
}

#[test]
fn a_fault_has_its_line_and_column() {
    assert_all_refused(
        Kind::Numbrix,
        &[
            ("1 . .\n. 5 .\n. . 5", "line 3, column 5: 5 is given twice"),
            (
                "1 . .\n. 10 .\n. . .",
                "line 2, column 3: 10 at 2,2 is beyond",
            ),
            ("|1|  |\n| |14|", "line 2, column 4: 14 at 2,2 is beyond"),
            ("1 . .\n. .\n. . .", "line 2, column 1: row 2 has 2 cells"),
            (
                "1 two .\n. . .\n. . .",
                "line 1, column 3: `two` at 1,2 is no",
            ),
            ("1,2.5\n0,0", "line 1, column 3: `2.5` at 1,2 is no"),
            ("3 3\n1 . .\n. . .", "line 1, column 1: the grid has 2 rows"),
            (
                "1 .\n. .\n\n. 3\n. .",
                "line 4, column 1: a blank line parts",
            ),
            ("", "the input is empty"),
        ],
    );
}

#[test]
fn two_readings_are_refused() {
    assert_all_refused(
        Kind::Numbrix,
        &[
            (
                "__ 1 .\n__ __ __",
                "line 1, column 1: `__` at 1,1 could be an empty cell like `.`",
            ),
            (
                "3 2\n. .\n. .\n. 1",
                "line 1, column 1: this line could be a row",
            ),
            (
                "0,1,2\n0,0,0\n0,9,0\n0,0,0",
                "line 1, column 1: this line could be a row",
            ),
            ("1,,\n,4,", "line 1, column 1: the blank column"),
            (".12.\n..13", "line 2, column 3: 1 is given twice"),
            ("1   6   5\n  2 3 4", "line 1, column 1: the blanks between"),
            (
                "|  |  |\n|---|---|\n| 1 |  |",
                "line 1, column 1: this line could be a row",
            ),
            (
                "│1│ │ │\n│ ┃ │ │",
                "line 2, column 1: the lines between the cells",
            ),
            (
                r#"{"grid": [[1, 0], [0, 0]], "walls": [[0, 0], [0, 1]]}"#,
                "line 1, column 1: `walls` may change the maze",
            ),
        ],
    );
    assert_all_refused(
        Kind::Fill,
        &[
            ("S.-\n...", "line 1, column 3: `-` at 1,3 could be"),
            ("S..\n. .\n...", "line 2, column 2: `space` at 2,2 could be"),
        ],
    );
}

#[test]
fn hints_settle_a_doubt() {
    let shown = |text, hints| read_with(Kind::Numbrix, text, &hints).unwrap().to_string();
    let legend = |text: &str| Hints::default().legend(text.parse().unwrap());
    assert_eq!(
        shown("__ 1 .\n__ __ __", legend(".=wall")),
        ". 1 #\n. . .\n"
    );
    assert_eq!(
        shown("0 1\n0 -1", Hints::default().wall("-1")),
        ". 1\n. #\n"
    );
    assert_eq!(shown("2 1\n.\n1", Hints::default().origin(2, 1)), ".\n1\n");
    assert_eq!(
        shown("3 2\n. .\n. .\n. 1", Hints::default().origin(1, 1))
            .lines()
            .count(),
        4
    );
}

#[test]
fn a_fill_is_a_maze_with_more_symbols() {
    assert_all_read_as(
        Kind::Fill,
        "S..\n.#.\n..E\n",
        &[
            "3\nS--\n-x-\n--E",
            "3x3\ns__\n_#_\n__e",
            "S 0 0\n0 X 0\n0 0 E",
            "S .. ..\n.. ## ..\n.. .. E",
            "+---+\n|S..|\n|.#.|\n|..E|\n+---+",
            "S,,\n,#,\n,,E",
            r##"["S..", ".#.", "..E"]"##,
            "+-+-+-+\n|S| | |\n+-+-+-+\n| |x| |\n+-+-+-+\n| | |E|\n+-+-+-+",
        ],
    );
    let hints = Hints::default().from(Cell::new(0, 0));
    let matrix = read_with(Kind::Fill, "0 0 0\n0 1 0", &hints).unwrap();
    assert_eq!(matrix.to_string(), "S..\n.#.\n");
    assert_all_refused(
        Kind::Fill,
        &[
            ("S.a\n...", "line 1, column 3: `a`"),
            ("S.E\n..E", "a fill has at most one exit"),
            ("...\n...", "the maze has no start"),
        ],
    );
}

#[test]
fn a_gap_in_the_border_is_no_exit() {
    assert_eq!(read(Kind::Fill, "####\n#S..\n####").unwrap().exit(), None);
}

fn random_puzzle(random: &mut Random) -> Option<Puzzle> {
    let rows = random.between(1, 12);
    let columns = random.between(1, 12);
    let odds_of_wall = random.pick(&[2, 5, 1000]);
    let mut grid = Grid::from_fn(rows, columns, |_| !random.one_in(odds_of_wall)).unwrap();
    if random.one_in(3) {
        // With every inner wall, the drawing would be a boxed table.
        for cell in grid.cells().skip(1) {
            if random.one_in(3) {
                grid.add_thin_wall(cell, random.pick(&[Direction::Right, Direction::Down]));
            }
        }
    }
    let mut floor: Vec<Cell> = grid.cells().filter(|&cell| grid.is_floor(cell)).collect();
    random.shuffle(&mut floor);
    let mut numbers: Vec<u64> = (1..=floor.len() as u64).collect();
    random.shuffle(&mut numbers);
    let clued = floor.iter().copied().take(random.below(floor.len() + 1));
    match random.below(4) {
        0 => Puzzle::fill(
            grid,
            *floor.first()?,
            floor.get(1).copied().filter(|_| random.one_in(2)),
        ),
        1 => Puzzle::closed_loop(grid),
        2 => Puzzle::zip(grid, clued.zip(1..)),
        _ => Puzzle::numbrix(grid, clued.zip(numbers)),
    }
    .ok()
}

#[test]
fn a_puzzle_reads_back_as_itself() {
    let mut random = Random::new(1);
    for puzzle in (0..1000).filter_map(|_| random_puzzle(&mut random)) {
        let text = puzzle.to_string();
        // Where no cell is a dot, a blank could be one.
        let line_end = if text.contains('.') { " \r\n" } else { "\r\n" };
        let windows = format!("\u{feff}{}", text.replace('\n', line_end));
        let grid = puzzle.grid();
        let sized = format!("{} {}\n{text}", grid.rows(), grid.columns());
        let has_room_for_size = grid.columns() > 2;
        for text in [text, windows]
            .into_iter()
            .chain(has_room_for_size.then_some(sized))
        {
            match read(puzzle.kind(), &text) {
                // A first row of two numbers may be the size of the rest by chance.
                Err(fault) if !has_room_for_size && fault.message().contains("size") => {}
                again => assert_eq!(again.as_ref(), Ok(&puzzle), "\n{text}"),
            }
        }
    }
}

#[test]
fn a_solved_numbrix_reads_back_with_every_number() {
    for (rows, columns) in [(3, 3), (9, 9), (10, 9), (11, 12)] {
        let mut moves = Vec::new();
        for way in [Direction::Right, Direction::Left]
            .into_iter()
            .cycle()
            .take(rows)
        {
            moves.extend(std::iter::repeat_n(way, columns - 1).chain([Direction::Down]));
        }
        moves.pop();
        let snake = Path::new(Cell::new(0, 0), moves);
        let grid = Grid::from_fn(rows, columns, |_| true).unwrap();
        let blank = Puzzle::numbrix(grid.clone(), []).unwrap();
        let text = PuzzlePicture::new(&blank).solution(&snake).text();
        let solved = Puzzle::numbrix(grid, snake.cells().zip(1..)).unwrap();
        assert_eq!(read(Kind::Numbrix, &text), Ok(solved));
    }
}

#[test]
fn a_damaged_file_is_refused_or_has_no_number_that_it_does_not_show() {
    let symbols: Vec<char> = "\n\n\t  ,;|+-=:.0129#xS\"[]│┼é".chars().collect();
    let files = [
        "2 3\n1 . .\n. . 2",
        "1,,\n,#,\n,,2",
        "[[1, 0], [0, 2]]",
        "| 1 | |\n|---|---|\n| | 2 |",
        "+--+--+\n|1 |  |\n+  +  +\n|    2|\n+--+--+",
        "+--+\n|1.|\n|.2|\n+--+",
    ];
    let mut random = Random::new(2);
    for _ in 0..5000 {
        let mut text: Vec<char> = random.pick(&files).chars().collect();
        for _ in 0..random.between(1, 4) {
            let at = random.below(text.len());
            let end = text.len().min(at + random.pick(&[0, 1, 1, 8]));
            text.splice(at..end, [random.pick(&symbols)]);
        }
        let text = String::from_iter(text);
        let origin = Hints::default().origin(random.between(1, 3), random.between(1, 3));
        let hints = if random.one_in(4) {
            origin
        } else {
            Hints::default()
        };
        let kind = random.pick(&[Kind::Loop, Kind::Numbrix]);
        for (_, number) in read_with(kind, &text, &hints)
            .iter()
            .flat_map(Puzzle::numbers)
        {
            assert!(text.contains(&number.to_string()), "{text}");
        }
    }
}
