//! Files as people save them, and files with faults.

use std::io::Read;

use proptest::prelude::*;

use super::{Case, Problem, Reader};
use crate::generate::{Kind, walls::lay_out};
use crate::random::Random;
use crate::read::{Diagnostic, Remedy};
use crate::testing::{any_cell, repeatable};
use crate::{Cell, Grid};

/// The cases, the number of warnings and the error.
type Reading = (Vec<Case>, usize, Option<Diagnostic>);

fn read_all<R: Read>(mut reader: Reader<R>) -> Reading {
    let (mut cases, mut fault) = (Vec::new(), None);
    while let Some(item) = reader.next_arrived().map(Ok).or_else(|| reader.next()) {
        item.map_or_else(|error| fault = Some(error), |case| cases.push(case));
    }
    (
        cases,
        reader.take_warnings().len() + reader.finish().iter().count(),
        fault,
    )
}

fn read(bytes: impl AsRef<[u8]>) -> Reading {
    read_all(Reader::new(bytes.as_ref()))
}

/// Hands out a few bytes at a time, like a slow pipe.
struct Trickle<'a>(&'a [u8], Random);

impl Read for Trickle<'_> {
    fn read(&mut self, out: &mut [u8]) -> std::io::Result<usize> {
        self.0.read(&mut out[..self.1.between(1, 90)])
    }
}

fn any_file(random: &mut Random) -> (Problem, Vec<Case>) {
    let problem = random.pick(&[Problem::Key, Problem::Exact]);
    let cases = (0..random.between(1, 4)).map(|_| {
        let rows = random.pick(&[2, 2, 3, 5, 10, 11, 33]);
        let columns = if problem == Problem::Key {
            rows
        } else {
            random.between(1, 12)
        };
        let mut grid = lay_out(
            Kind::RandomWalls(random.pick(&[0, 30, 70])),
            rows,
            columns,
            random,
        );
        let [start, key, mut exit] = [(); 3].map(|()| any_cell(random, &grid));
        exit.row = if exit == start {
            (exit.row + 1) % rows
        } else {
            exit.row
        };
        [start, key, exit]
            .into_iter()
            .for_each(|cell| grid.set_floor(cell, true));
        match problem {
            Problem::Key => Case::key(grid, start, key, exit).unwrap(),
            Problem::Exact => Case::exact(grid, start, exit, random.below(50) as u64).unwrap(),
        }
    });
    (problem, cases.collect())
}

/// Each way of saving `text`, with the number of warnings that it earns.
fn spellings(problem: Problem, text: &str) -> Vec<(Vec<u8>, usize)> {
    let utf16 =
        |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect();
    let legacy = |text: String, encoding: &'static encoding_rs::Encoding| {
        encoding.encode(&text).0.into_owned()
    };
    let bare = if problem == Problem::Key {
        text.split_once('\n').unwrap().1
    } else {
        &text[..text.len() - 6]
    };
    let mut texts = vec![
        text.to_owned(),
        text.to_lowercase(),
        text.trim_end().into(),
        format!("\u{feff}{text}\x1a"),
    ];
    texts.extend(
        ["\r\n", "\r", "\r\r\n", " \n\t", "\n\n", " "].map(|ending| text.replace('\n', ending)),
    );
    texts.extend(["\t", "\u{a0}", "\u{3000}", ",", "  "].map(|space| text.replace(' ', space)));
    texts.extend([
        bare.into(),
        bare.replace('\n', " "),
        text.replace("...", "…"),
        text.replace('.', ". "),
    ]);
    let mut all: Vec<_> = texts
        .into_iter()
        .map(|text| (text.into_bytes(), 0))
        .collect();
    all.extend([
        (utf16(&format!("\u{feff}{text}"), u16::to_le_bytes), 0),
        (utf16(&format!("\u{feff}{text}"), u16::to_be_bytes), 0),
        (legacy(format!("样例输入1：\n{text}"), encoding_rs::GBK), 1),
        (legacy(format!("2024年1月1日\n{text}"), encoding_rs::GBK), 1),
        (legacy(format!("{bare}样例输出\n"), encoding_rs::GBK), 1),
        // The last byte would begin a character of three in UTF-8.
        (
            legacy(format!("Café\n{text}"), encoding_rs::WINDOWS_1252),
            1,
        ),
        (
            format!("1010 Tempter of the Bone\nSample Input 1\n{text}").into(),
            1,
        ),
        (format!("{text}Sample Output\nYES\n8\n").into(), 1),
        (format!("{bare}Sample Output\nNO\n8\n").into(), 1),
    ]);
    all
}

proptest! {
    #![proptest_config(repeatable(300))]

    #[test]
    fn every_spelling_gives_the_same_cases(seed: u64) {
        let (problem, cases) = any_file(&mut Random::new(seed));
        for (bytes, warnings) in spellings(problem, &problem.file(&cases)) {
            let (expected, shown) = ((cases.clone(), warnings, None), String::from_utf8_lossy(&bytes));
            prop_assert_eq!(&read(&bytes), &expected, "{}", shown);
            prop_assert_eq!(&read_all(Reader::new(Trickle(&bytes, Random::new(seed)))), &expected, "{}", shown);
        }
    }

    #[test]
    fn a_lost_or_extra_cell_is_never_read_past(seed: u64) {
        let random = &mut Random::new(seed);
        let (problem, cases) = any_file(random);
        let mut lines: Vec<String> = problem.file(&cases).lines().map(String::from).collect();
        let victim = random.below(cases.len());
        let header = usize::from(problem == Problem::Key) + cases[..victim].iter().map(|case| case.maze.grid().rows() + 1).sum::<usize>();
        let line = header + 1 + random.below(cases[victim].maze.grid().rows());
        if random.one_in(2) {
            lines[line].pop();
        } else {
            lines[line] += if problem == Problem::Key { " 0" } else { "." };
        }
        let (read, _, fault) = read(lines.join("\n"));
        prop_assert_eq!(&read[..], &cases[..victim], "{}", lines.join("\n"));
        prop_assert!(fault.is_some());
    }

    #[test]
    fn the_fast_path_agrees_with_the_tolerant_one_on_damaged_files(seed: u64) {
        let random = &mut Random::new(seed);
        let (problem, cases) = any_file(random);
        let mut bytes = problem.file(&cases).into_bytes();
        for _ in 0..20 {
            let mut damaged = bytes.clone();
            damaged[random.below(bytes.len())] = random.pick(b"0129 \n\r.XSDs?\xa0\xe2");
            prop_assert_eq!(read(&damaged), read_all(Reader::new(&damaged[..]).without_fast_path()));
            bytes = if random.one_in(8) { damaged } else { bytes };
        }
    }
}

#[test]
fn cases_across_many_reads_are_read_as_from_a_slow_pipe() {
    let random = &mut Random::new(1);
    let corner = Cell::new(0, 0);
    // The largest is more than the window remembers.
    let cases = [100, 300, 9, 1500, 100, 257].map(|side| {
        let grid = Grid::from_fn(side, side, |cell| cell == corner || random.one_in(2)).unwrap();
        Case::key(grid, corner, corner, corner).unwrap()
    });
    let text = Problem::Key.file(&cases);
    assert!(read(&text) == (cases.to_vec(), 0, None));
    assert!(read(&text[..text.len() - 200_000]).0 == cases[..3]);

    let text = Problem::Key.file(&cases[..3]);
    for at in (128 << 10) - 2..(128 << 10) + 2 {
        let mut bytes = text.clone().into_bytes();
        bytes[at] = b'?';
        let [file, pipe] = [
            read(&bytes),
            read_all(Reader::new(Trickle(&bytes, Random::new(1)))),
        ]
        .map(|(cases, _, fault)| (cases, fault.unwrap().message().to_owned()));
        assert!(file == pipe && file.0 == cases[..1]);
    }
}

#[test]
fn another_encoding_is_read_once_it_is_named() {
    let exact = "1 5 4\nS...D\n2 2 2\nS.\n.D\n0 0 0\n";
    let key = "2 1 1 1 2 2 2\n0 0\n1 0\n";
    let in_both = |text: &str| text.replace(' ', "\u{a0}").replace("...", "…");
    let western = |text: &str| encoding_rs::WINDOWS_1252.encode(text).0.into_owned();
    let wide = |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let chinese = |text: &str| {
        let text = text.replace(' ', "\u{3000}");
        encoding_rs::GBK.encode(&text).0.into_owned()
    };
    for (text, bytes, name, line) in [
        (exact, western(&exact.replace("...", "…")), "latin1", 2),
        (exact, western(&in_both(exact)), "latin1", 1),
        (exact, chinese(&exact.replace("\n2", "\n 2")[..]), "gbk", 1),
        (
            exact,
            western(&exact.replace("2 2", "2\u{a0}2")),
            "latin1",
            3,
        ),
        (
            exact,
            western(&exact.replace("\n2", "\n\u{a0}2")),
            "latin1",
            3,
        ),
        (exact, wide(exact), "utf-16le", 1),
        (key, chinese(key), "gbk", 1),
        (key, wide(key), "utf-16le", 1),
    ] {
        let fault = read(&bytes).2.unwrap();
        let found = (fault.remedy(), fault.places()[0].line);
        assert_eq!(found, (Some(&Remedy::Encoding), line), "{bytes:?}");
        let pipe = Trickle(&bytes, Random::new(1));
        let named = Reader::with_encoding(pipe, name.parse().ok());
        assert_eq!(read_all(named), read(text), "{bytes:?}");
    }
}

/// Someone who types these pieces, and then waits for an answer.
struct Keyboard<'a>(std::slice::Chunks<'a, u8>);

impl Read for Keyboard<'_> {
    fn read(&mut self, out: &mut [u8]) -> std::io::Result<usize> {
        self.0.next().expect("the reader waits for more").read(out)
    }
}

#[test]
fn a_case_is_yielded_as_soon_as_it_is_typed() {
    let text = "1\u{3000}5 4\nS…D";
    let marked = format!("\u{feff}{text}");
    let wide: Vec<u8> = marked.encode_utf16().flat_map(u16::to_be_bytes).collect();
    let chinese = encoding_rs::GBK.encode(text).0;
    for (bytes, encoding) in [
        (text.as_bytes(), None),
        (marked.as_bytes(), None),
        (&wide, None),
        (&chinese, "gbk".parse().ok()),
    ] {
        for size in 1..=bytes.len() {
            let case = Reader::with_encoding(Keyboard(bytes.chunks(size)), encoding).next();
            assert_eq!(case, read(text).0.pop().map(Ok), "{bytes:?} by {size}");
        }
    }
    assert_eq!(Reader::new(Keyboard(b"0\n".chunks(2))).next(), None);
}

#[test]
fn a_character_may_lie_across_two_reads_of_a_file() {
    let case = "1 5 4\nS…D\n";
    for blanks in 0..case.len() {
        let text = " ".repeat(blanks) + &case.repeat(25_000);
        let (cases, warnings, fault) = read(text);
        assert_eq!((cases.len(), warnings, fault), (25_000, 0, None));
    }
}

#[test]
fn rows_may_be_unspaced_or_broken_elsewhere() {
    let expected = read("1\n3 1 1 1 3 3 1\n0 1 0\n0 0 0\n0 1 1\n").0;
    for (text, warnings) in [
        ("1\n3 1 1 1 3 3 1\n010\n000\n011\n", 0),
        ("3 1 1 1 3 3 1 010000011", 0),
        ("1\n3 1 1 1 3 3 1\n0 1 0 0\n0 0 0\n1 1\n", 1),
        ("1 3 1 1 1 3 3 1 0 1\n0 0 0 0 0 1 1\n", 1),
    ] {
        assert_eq!(read(text), (expected.clone(), warnings, None), "{text}");
    }
}

#[test]
fn a_fault_names_its_case_line_and_cause() {
    for (text, line, message) in [
        (
            "2 2 2\nS.\n.D\n2 2 2\nS?\n.D\n",
            5,
            "case 2 has the unknown character `?`",
        ),
        ("2 2 2\r\nS.\r\n..\r\n0 0 0", 1, "case 1 has no door `D`"),
        (
            "2 2 2\rS.\rSD\r",
            3,
            "case 1 has two starts; the first is at 1,1",
        ),
        (
            "2 3 3\nS.\n..D\n0 0 0\n",
            2,
            "case 1 has a row of 2 cells, but its header says 3",
        ),
        (
            "2 2 3\nS..\n.D\n0 0 0\n",
            2,
            "case 1 has a row of 3 cells, but its header says 2",
        ),
        (
            "2 2 3\nS.\n.D\n..\n0 0 0\n",
            4,
            "case 1 has more than the 2 rows that its header says",
        ),
        (
            "3 2 3\nS.\n.D\n",
            3,
            "case 1 is cut off after 2 rows, but its header says 3 rows",
        ),
        (
            "2 2 2\nS.\n.D\nCase 2\n2 2 2\nS.\n.D\n",
            4,
            "case 2 does not begin with its header",
        ),
        (
            "2 2 -2\nS.\n.D\n",
            1,
            "case 1 has something else where its number of steps belongs",
        ),
        ("S.\n.D\n0 0 0\n", 1, "case 1 has no header"),
        (
            "1\n2 1 1 0 2 2 2\n0 0\n0 0\n",
            2,
            "in case 1, the key at 0,2 is outside the maze, which has 2 rows and 2 columns",
        ),
        (
            "1\n2 1 1 1 2 2 2\n0 0\n0 1\n",
            2,
            "in case 1, the exit at 2,2 is in a wall",
        ),
        (
            "1\n2 1 1 1 2 2 2\n0 2\n0 0\n",
            3,
            "case 1 has the unknown character `2`",
        ),
        (
            "1000000000000000000\n2 1 1 1 2 2 2\n0 0\n0 0\n",
            4,
            "the file is cut off before case 2, but says that it has 1000000000000000000 cases",
        ),
        (
            "1\n900000 1 1 1 2 2 2\n",
            2,
            "case 1 has an impossible size: a maze of 900000x900000 cells is beyond the limit of 2^30 cells",
        ),
    ] {
        let fault = read(text).2.unwrap();
        assert_eq!(
            (fault.message(), fault.places()[0].line),
            (message, line),
            "{text}"
        );
    }
}
