//! One maze in many conventions, and the files that must be refused.

use super::{Format, Hints, maze};
use crate::route::{self, Rules};
use crate::{Cell, Grid, Maze, Options};

const PLAIN: &str = "#######\n#S..#.#\n#.#...#\n#...#E#\n#######\n";

fn read(bytes: impl AsRef<[u8]>, hints: &Hints) -> (Maze, usize) {
    let shown = String::from_utf8_lossy(bytes.as_ref()).into_owned();
    let reading = maze(bytes.as_ref(), hints).unwrap_or_else(|fault| panic!("{fault} in\n{shown}"));
    let warnings = reading.warnings().len();
    (
        reading
            .into_maze()
            .unwrap_or_else(|fault| panic!("{fault} in\n{shown}")),
        warnings,
    )
}

fn steps(text: &str) -> Option<u64> {
    route::steps(
        &text.parse().unwrap(),
        Rules::default(),
        &Options::default(),
    )
    .unwrap()
    .found()
}

fn each_row(text: &str, change: impl Fn(&str) -> String) -> String {
    text.lines().map(|row| change(row) + "\n").collect()
}

fn joined(text: &str, separator: &str) -> String {
    each_row(text, |row| {
        row.chars()
            .map(String::from)
            .collect::<Vec<_>>()
            .join(separator)
    })
}

#[test]
fn every_spelling_of_a_letter_grid_is_the_same_maze() {
    let expected = read(PLAIN, &Hints::default()).0;
    let spaces = PLAIN.replace('.', " ");
    let quoted = each_row(PLAIN, |row| format!("  \"{row}\","));
    let characters = each_row(PLAIN, |row| {
        format!("{:?},", row.chars().collect::<Vec<_>>())
    });
    let mut texts = vec![
        (PLAIN.replace('#', "X").to_lowercase(), 0),
        (PLAIN.replace("...", "…"), 0),
        (format!("[\n{quoted}]"), 0),
        (format!("{{\"maze\": [\n{quoted}], \"name\": \"one\"}}"), 0),
        (format!("char maze[5][8] = {{ // the level\n{quoted}}};"), 0),
        (format!("maze = [  # rows\n{characters}]"), 0),
        (
            each_row(PLAIN, |row| format!("\t{row}"))
                .trim_start()
                .into(),
            0,
        ),
        (joined(PLAIN, ",").replace('.', ""), 0),
        (quoted, 0),
    ];
    for text in [PLAIN, &spaces] {
        texts.extend(["\r\n", "\r", "\n\n", "  \n"].map(|ending| (text.replace('\n', ending), 0)));
        texts.extend(["*", "█", "X", "＃"].map(|wall| (text.replace('#', wall), 0)));
        texts.extend([" ", "\u{a0}", ",", ";", "\t"].map(|separator| (joined(text, separator), 0)));
        texts.extend(
            ["5 7\n", "7x5\n", "5\n7\n", "\u{feff}\n\n"].map(|size| (format!("{size}{text}"), 0)),
        );
        texts.extend(
            [
                "Level 3",
                "# My maze",
                "Level 3\n=======\n",
                "迷宫一",
                "```",
            ]
            .map(|title| (format!("{title}\n{text}"), 1)),
        );
        texts.extend([
            (format!("{text}\nS = start\n"), 1),
            (each_row(text, |row| format!("   {row}")), 0),
        ]);
        texts.extend(
            [('@', '^'), ('A', 'B'), ('0', 'G'), ('S', 'D')].map(|(start, exit)| {
                (
                    text.replace('S', &start.to_string())
                        .replace('E', &exit.to_string()),
                    0,
                )
            }),
        );
    }
    for (text, warnings) in texts {
        assert_eq!(
            read(&text, &Hints::default()),
            (expected.clone(), warnings),
            "{text}"
        );
    }
}

#[test]
fn every_spelling_of_a_matrix_is_the_same_maze() {
    let hints = Hints::default().from(Cell::new(1, 1)).to(Cell::new(3, 5));
    let expected = read(PLAIN, &hints).0;
    let bits = PLAIN.replace('#', "1").replace(['.', 'S', 'E'], "0");
    let lists = each_row(&joined(&bits, ", "), |row| format!("[{row}],"));
    let mut texts = [" ", ",", "; ", "\t", "", "   ", ".0,", ". "]
        .map(|separator| joined(&bits, separator))
        .to_vec();
    texts.extend([
        format!("[{lists}]"),
        format!("5 7\n{bits}"),
        format!("5 7\n{}", joined(&bits, " ")),
    ]);
    texts.push(format!(
        "int maze[5][7] = {{{}}};",
        lists.replace('[', "{").replace(']', "}")
    ));
    texts.extend([
        format!("np.array([{}])", lists.replace(',', "")),
        each_row(&joined(&bits, "\",\""), |row| format!("\"{row}\"")),
    ]);
    texts.extend([
        format!(
            "type octile\nheight 5\nwidth 7\nmap\n{}",
            PLAIN.replace('#', "T").replace('E', "G")
        ),
        lists,
    ]);
    for text in texts {
        assert_eq!(read(&text, &hints), (expected.clone(), 0), "{text}");
    }
    assert_eq!(
        read(bits.replace('0', "2").replace('1', "0"), &hints.wall("0")),
        (expected, 0)
    );
}

#[test]
fn thin_walls_count_cells() {
    for text in [
        "+--+--+\n|S |E |\n+  +  +\n|     |\n+--+--+",
        "o---o---o\n| S | G |\no   o   o\n|       |\no---o---o\n",
        "+ + +\n| | |\n+ + +\n|   |\n+-+-+",
        "  ┌───┬───┐\n  │ S │ E │\n  │   ╵   │\n  │       │\n  └───────┘",
    ] {
        assert_eq!(steps(text), Some(3), "{text}");
        assert_eq!(
            maze(text.as_bytes(), &Hints::default()).unwrap().format(),
            Format::ThinWalls
        );
    }
}

#[test]
fn marks_follow_the_conventions() {
    for (text, expected) in [
        ("K.S.E", Some(6)),
        ("2.S.1", Some(6)),
        ("E...S.E", Some(2)),
        ("e.S.E.G", Some(8)),
        ("s.@.S.^", Some(8)),
        ("@.A.a.^", None),
        ("Sx\n.D", Some(2)),
        ("S,X,E\n,X,\n,,\n", Some(6)),
        (";;\nS;X;E\n;X;\nX;X;X\n", Some(4)),
        ("S\tX\tE\n\tX\t\n\t\t\nX\tX\tX\n", Some(6)),
        ("3 3\nS#E\n   \n###\n", Some(4)),
        ("S  \n   \n  E\n", Some(4)),
        (r#"["S#E", " # ", "   "]"#, Some(6)),
        (
            "  #####\n  #S#E#\n###.#.###\n#.......#\n#########\n",
            Some(6),
        ),
        ("int m[3][3] = {\n1,0,1,\n1,0,1,\n1,0,1\n};", Some(2)),
        ("c1,c2,c3\nS,1,E\n0,0,0", Some(4)),
        (
            "+ S+--+--+\n|  |     |\n+  +  +  +\n|     |  |\n+--+--+ E+\n",
            Some(5),
        ),
        (
            "+--+--+--+\nS  |     |\n+  +  +  +\n|     |  E\n+--+--+--+\n",
            Some(5),
        ),
        ("#.###\n#...#\n###.#", Some(4)),
        ("#####\n#S...\n#####", Some(3)),
        ("3 3 9\nS..\n.X.\n..D\n0 0 0\n", Some(4)),
        ("1\n2 1 1 1 2 2 2\n0 0\n1 0\n", Some(2)),
    ] {
        assert_eq!(steps(text), expected, "{text}");
    }
    assert_eq!(
        read("AAabb\n.#c^.\n@...c", &Hints::default())
            .0
            .grid()
            .rows(),
        3
    );
    assert_eq!(
        read("  ###\n###S#\n#E  #\n#####\n", &Hints::default())
            .0
            .grid()
            .floor_count(),
        4
    );
}

#[test]
fn a_doubtful_file_is_refused_with_the_remedy_that_settles_it() {
    let deep = "[".repeat(2_000_000);
    for (text, words) in [
        ("..#\n..E", "Some(Start)"),
        ("S.#\n...", "Some(Exit)"),
        ("S.S\n..E", "Some(Start)"),
        ("S.~\n..E", "Some(Legend)"),
        ("SaAbBcCdDeE", "could be the exit, or a door"),
        ("S#1\n1.E", "in 2 places"),
        ("0 0 2\n0 1 0\n0 1 0", "`2` at 1,3 is neither"),
        ("2 2 2\nS.\n.D\n2 2 2\nS.\n.D\n", "Some(Case)"),
        ("S..\n..\n..E", "row 2 has 2 cells"),
        ("4 3\nS..\n...\n..E", "size line"),
        ("[[0, 1], [0]]", "row 2 has 1 cell"),
        ("[[0, 1], [0, 10]]", "`10` at 2,2 is neither"),
        ("[[0, 1], [0, 1]", "cut off"),
        ("0,NaN,0\nS,0,1\n1,0,E", "`NaN` at 1,2 is neither"),
        ("+--+--+\n|S  E |\n", "cut off"),
        ("+--+--+\n|S  E |\n+-+---+", "do not line up"),
        (" S\n+  +--+\n|   E |\n+--+--+", "outside the drawing"),
        (".....   S = start\n.###.\nS#..E\n", "row 1 has"),
        ("type octile\nheight 900000\nwidth 900000\nmap\n", "limit"),
        ("type octile\nheight 2\nwidth 2\nmap\n..\n", "header says 2"),
        (
            "PK\x03\x04\x14\x06\x01\0\x01\x02\x03\x04\x05\x06",
            "neither text nor",
        ),
        (" \n\n", "empty"),
        (&deep, "nested"),
    ] {
        let fault = text.parse::<Maze>().unwrap_err();
        assert!(
            format!("{fault:?} {:?}", fault.remedy()).contains(words),
            "{text:.99}: {fault}"
        );
    }
    let swapped = maze(PLAIN.as_bytes(), &Hints::default().to(Cell::new(5, 3))).unwrap_err();
    assert!(swapped.help().unwrap().contains("swapped"));
}

fn png(
    grid: &Grid,
    scale: usize,
    margin: usize,
    colour: png::ColorType,
    depth: png::BitDepth,
) -> Vec<u8> {
    let [rows, columns] = [grid.rows(), grid.columns()].map(|cells| cells * scale + 2 * margin);
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, columns as u32, rows as u32);
    encoder.set_color(colour);
    encoder.set_depth(depth);
    if colour == png::ColorType::Indexed {
        encoder.set_palette([vec![10; 3], vec![240; 3 * ((1 << depth as usize) - 1)]].concat());
    }
    let mut data = Vec::new();
    let has_alpha = colour.samples().is_multiple_of(2);
    for row in 0..rows {
        let samples = (0..columns).flat_map(|column| {
            let cell = Cell::new(
                row.wrapping_sub(margin) / scale,
                column.wrapping_sub(margin) / scale,
            );
            let is_floor = !grid.contains(cell) || grid.is_floor(cell);
            (1..=colour.samples()).map(move |sample| {
                if has_alpha {
                    sample == colour.samples() && !is_floor
                } else {
                    is_floor
                }
            })
        });
        let bits: Vec<bool> = samples
            .flat_map(|is_full| vec![is_full; depth as usize])
            .collect();
        data.extend(bits.chunks(8).map(|eight| {
            (0..)
                .zip(eight)
                .map(|(at, &bit)| u8::from(bit) << (7 - at))
                .sum::<u8>()
        }));
    }
    encoder
        .write_header()
        .unwrap()
        .write_image_data(&data)
        .unwrap();
    bytes
}

#[test]
fn a_png_of_any_kind_is_the_same_maze() {
    use png::BitDepth::{Eight, Four, One, Sixteen, Two};
    use png::ColorType::{Grayscale, GrayscaleAlpha, Indexed, Rgb, Rgba};
    let expected: Maze = "#.#####\n#...#.#\n#.#...#\n#####.#".parse().unwrap();
    let kinds = [
        (Grayscale, One),
        (Grayscale, Sixteen),
        (Indexed, Two),
        (Indexed, Four),
        (GrayscaleAlpha, Eight),
        (Rgb, Sixteen),
        (Rgba, Eight),
    ];
    for (colour, depth) in kinds {
        for (scale, margin) in [(1, 0), (1, 3), (5, 0), (4, 7)] {
            let bytes = png(expected.grid(), scale, margin, colour, depth);
            assert_eq!(
                read(&bytes, &Hints::default()),
                (expected.clone(), usize::from(scale == 1))
            );
            assert!(
                maze(&bytes[..bytes.len() - 24], &Hints::default())
                    .unwrap_err()
                    .message()
                    .contains("PNG")
            );
        }
    }
}
