//! Holds each part of a file to the bounds and guarantees of its problem.

use super::layout::{Breach, LineReader, Word, shown};
use crate::contest::bounds::{EXACT_STEPS, KEY_CASES, sides};
use crate::read::contest::Problem;
use crate::route::Router;
use crate::words::counted;
use crate::{Cell, Grid};

/// Every breach of the rules, in order, as far as the file's structure can be followed.
pub fn breaches(bytes: &[u8], problem: Problem) -> Vec<Breach> {
    let mut lines = LineReader::new(bytes);
    let ended = if problem == Problem::Key {
        key_file(&mut lines)
    } else {
        exact_file(&mut lines)
    };
    if let Some(words) = ended.and_then(|()| lines.take()) {
        lines.note_here(words[0].column, "there is data after the end");
    }
    lines.breaches.sort();
    lines.breaches
}

/// A line of `N` words. Without one, the rest of the file cannot be followed.
fn header<'a, const N: usize>(lines: &mut LineReader<'a>, what: &str) -> Option<[Word<'a>; N]> {
    let Some(words) = lines.take() else {
        lines.note(
            lines.number + 1,
            1,
            format!("the file ends where {what} belongs"),
        );
        return None;
    };
    let column = words[N.min(words.len() - 1)].column;
    let count = counted(words.len() as u64, "word");
    words
        .try_into()
        .inspect_err(|_| {
            lines.note_here(column, format!("expected {what}, and the line has {count}"))
        })
        .ok()
}

/// Calls `check_row` on each row, up to the next header, and says whether there were as many as `rows`.
fn body(
    lines: &mut LineReader,
    rows: usize,
    is_header: fn(&[Word]) -> bool,
    mut check_row: impl FnMut(&mut LineReader, &[Word]),
) -> bool {
    let header_line = lines.number;
    let mut found = 0;
    let is_row = |words: &[Word]| !words.is_empty() && !is_header(words);
    while is_row(&lines.peek())
        && let Some(words) = lines.take()
    {
        check_row(lines, &words);
        found += 1;
    }
    if found != rows {
        lines.note(
            header_line,
            1,
            format!(
                "the header says {}, and the case has {found}",
                counted(rows as u64, "row")
            ),
        );
    }
    found == rows
}

fn key_file(lines: &mut LineReader) -> Option<()> {
    let [count] = header(lines, "the number of cases")?;
    let count = lines.number(count, "the number of cases", KEY_CASES)?;
    (1..=count).try_for_each(|case| key_case(lines, case))
}

fn key_case(lines: &mut LineReader, case: usize) -> Option<()> {
    const PLACES: [&str; 3] = ["start", "key", "exit"];
    let [size, positions @ ..] = header::<7>(
        lines,
        &format!("case {case}'s header `n si sj ki kj ei ej`"),
    )?;
    let side = lines.number(size, "n", sides(Problem::Key))?;
    let header_line = lines.number;
    let places = [0, 1, 2].map(|place| {
        let [row, column] = [(0, "row"), (1, "column")].map(|(axis, name)| {
            lines
                .number(
                    positions[2 * place + axis],
                    &format!("the {}'s {name}", PLACES[place]),
                    1..=side,
                )
                .filter(|at| (1..=side).contains(at))
        });
        Some(Cell::new(row? - 1, column? - 1))
    });
    let mut floor = Vec::new();
    let mut is_whole = true;
    let is_header = |words: &[Word]| {
        words.len() == 7
            && words[0].text.iter().all(u8::is_ascii_digit)
            && !matches!(words[0].text, b"0" | b"1")
    };
    let has_all_rows = body(lines, side, is_header, |lines, words| {
        if words.len() != side {
            lines.note_here(
                words[side.min(words.len() - 1)].column,
                format!(
                    "the row has {}, and n is {side}",
                    counted(words.len() as u64, "number")
                ),
            );
        }
        for word in words
            .iter()
            .filter(|word| !matches!(word.text, b"0" | b"1"))
        {
            lines.note_here(
                word.column,
                format!("a cell is `{}`, and must be 0 or 1", shown(word.text)),
            );
            is_whole = false;
        }
        is_whole &= words.len() == side;
        floor.extend(words.iter().map(|word| word.text == b"0"));
    });
    let grid = (is_whole && has_all_rows)
        .then(|| Grid::from_fn(side, side, |cell| floor[cell.row * side + cell.column]).ok())
        .flatten();
    for (index, cell) in places
        .into_iter()
        .enumerate()
        .filter_map(|(index, cell)| Some((index, cell?)))
    {
        let name = PLACES[index];
        let column = positions[2 * index].column;
        if let Some(earlier) = places[..index]
            .iter()
            .position(|&other| other == Some(cell))
        {
            lines.note(
                header_line,
                column,
                format!("the {name} and the {} are the same cell", PLACES[earlier]),
            );
        }
        let Some(grid) = &grid else { continue };
        let before = places[..index]
            .last()
            .copied()
            .flatten()
            .filter(|&before| grid.is_floor(before));
        if !grid.is_floor(cell) {
            lines.note(
                header_line,
                column,
                format!("the {name} at {cell} is in a wall"),
            );
        } else if before.is_some_and(|before| Router::new(grid).distance(before, cell).is_none()) {
            lines.note(
                header_line,
                column,
                format!(
                    "there is no way from the {} to the {name}",
                    PLACES[index - 1]
                ),
            );
        }
    }
    Some(())
}

fn exact_file(lines: &mut LineReader) -> Option<()> {
    loop {
        let [rows, columns, steps] = header(lines, "a header `N M T` or the terminator `0 0 0`")?;
        if [rows, columns, steps].iter().all(|word| word.text == b"0") {
            return Some(());
        }
        let size = [(rows, "N"), (columns, "M")]
            .map(|(word, name)| lines.number(word, name, sides(Problem::Exact)));
        lines.number(steps, "T", EXACT_STEPS);
        exact_body(lines, size[0]?, size[1]?);
    }
}

fn exact_body(lines: &mut LineReader, rows: usize, columns: usize) {
    let header_line = lines.number;
    // Each mark's letter and name, and whether it has been seen.
    let mut marks = [(b'S', "start", false), (b'D', "door", false)];
    body(
        lines,
        rows,
        |words| words.len() == 3 && words[0].text[0].is_ascii_digit(),
        |lines, words| {
            if let Some(second) = words.get(1) {
                lines.note_here(second.column - 1, "a row has no blanks in it");
            }
            let cells: Vec<(usize, u8)> = words
                .iter()
                .flat_map(|word| (word.column..).zip(word.text.iter().copied()))
                .collect();
            if cells.len() != columns {
                let column = cells[columns.min(cells.len() - 1)].0;
                lines.note_here(
                    column,
                    format!(
                        "the row has {}, and M is {columns}",
                        counted(cells.len() as u64, "cell")
                    ),
                );
            }
            for (column, letter) in cells
                .into_iter()
                .filter(|(_, letter)| !b".X".contains(letter))
            {
                match marks.iter_mut().find(|mark| mark.0 == letter) {
                    Some((_, name, true)) => lines.note_here(column, format!("a second {name}")),
                    Some((_, _, is_seen)) => *is_seen = true,
                    None => lines.note_here(
                        column,
                        format!(
                            "a cell is `{}`, and must be one of `.XSD`",
                            shown(&[letter])
                        ),
                    ),
                }
            }
        },
    );
    for (letter, name, _) in marks.into_iter().filter(|mark| !mark.2) {
        lines.note(
            header_line,
            1,
            format!("the case has no {name} `{}`", char::from(letter)),
        );
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn check(problem: Problem, text: &str, expected: &[(usize, usize, &str)]) {
        let found = breaches(text.as_bytes(), problem);
        let is_expected = |(found, &(line, column, words)): (&Breach, &(usize, usize, &str))| {
            (found.line, found.column) == (line, column) && found.message.contains(words)
        };
        assert!(
            found.len() == expected.len() && found.iter().zip(expected).all(is_expected),
            "{text}: {found:?}"
        );
    }

    #[test]
    fn the_largest_size_is_only_out_of_bounds() {
        let most = usize::MAX;
        for (problem, text) in [
            (Problem::Key, format!("1\n{most} 1 1 1 2 2 2\n0 0\n")),
            (Problem::Exact, format!("{most} {most} 2\nS.D\n0 0 0\n")),
        ] {
            let found = breaches(text.as_bytes(), problem);
            assert!(found[0].message.contains("must be from 2"), "{found:?}");
        }
    }

    #[test]
    fn a_key_file_is_held_to_each_rule() {
        let check = |text, expected: &[_]| check(Problem::Key, text, expected);
        check("1\n2 1 1 1 2 2 2\n0 0\n1 0\n", &[]);
        check(
            "1\r\n2 1 1  1 2 2 2\r\n0 0 \r\n\r\n1 0",
            &[
                (1, 2, "CRLF"),
                (2, 6, "single"),
                (3, 4, "ends the line"),
                (4, 1, "blank"),
                (5, 4, "line feed"),
            ],
        );
        check(
            "1\n2 1 1 1 1 2 1\n0 0\n1 0\n",
            &[(2, 7, "same cell"), (2, 11, "in a wall")],
        );
        check(
            "1\n3 1 1 1 2 3 3\n0 0 0\n1 1 1\n0 0 0\n",
            &[(2, 11, "no way from the key")],
        );
        check(
            "2\n2 1 1 1 3 2 2\n0 2\n",
            &[
                (2, 1, "has 1"),
                (2, 9, "from 1 to 2"),
                (3, 3, "0 or 1"),
                (4, 1, "file ends"),
            ],
        );
        check(
            "0\n2 1 1 1 2 2 2\n",
            &[(1, 1, "from 1 to 10"), (2, 1, "after the end")],
        );
    }

    #[test]
    fn an_exact_file_is_held_to_each_rule() {
        let check = |text, expected: &[_]| check(Problem::Exact, text, expected);
        check("2 2 2\nS.\n.D\n0 0 0\n", &[]);
        check("2 2 2\nS.\n.D\n", &[(4, 1, "terminator")]);
        check(
            "1 2 50\nSD\n0 0 0\n\n",
            &[(1, 1, "N is 1"), (1, 5, "T is 50"), (4, 1, "blank")],
        );
        check(
            "2 2 02\nSS\n.x.\n0 0 0\n",
            &[
                (1, 1, "no door"),
                (1, 5, "leading zero"),
                (2, 2, "second start"),
                (3, 2, "`x`"),
                (3, 3, "3 cells"),
            ],
        );
    }
}
