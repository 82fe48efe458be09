//! Somebody else's path, as its moves or as its cells.

use std::io::Read;

use super::job::Job;
use super::lines::{Line, lines, read_text};
use super::{Diagnostic, Hints};
use crate::budget::Budget;
use crate::model::Rules;
use crate::{Cell, Move, Options, Path};

const MOVES: &str =
    "a move is one of U D L R, of N S E W or of ^ v < >, or a word such as up, north or upleft";
const CELLS: &str = "a cell is a row and a column, counted from 1, such as 3,12";

/// Each move, with its words and its arrows.
const NAMES: [(Move, [&str; 2], &str); 8] = [
    (Move::Up, ["up", "north"], "^↑"),
    (Move::Right, ["right", "east"], ">→"),
    (Move::Down, ["down", "south"], "vV↓"),
    (Move::Left, ["left", "west"], "<←"),
    (Move::UpRight, ["upright", "northeast"], "↗"),
    (Move::DownRight, ["downright", "southeast"], "↘"),
    (Move::DownLeft, ["downleft", "southwest"], "↙"),
    (Move::UpLeft, ["upleft", "northwest"], "↖"),
];
/// The first four of those, as letters.
const ALPHABETS: [&str; 2] = ["urdl", "nesw"];
const FILLERS: [&str; 3] = ["and", "then", "moves"];

/// The path that makes the moves in `text` from `start`: letters, words or arrows, in any case and
/// with any separators. It is not checked against any maze.
///
/// # Errors
///
/// If a word is no move; or if `rules` have diagonals, and two moves could be meant for one.
pub fn moves(text: &str, start: Cell, rules: Rules) -> Result<Path, Diagnostic> {
    // Between words, an arrow means only "then".
    let is_of_arrows =
        !text.contains(|symbol: char| symbol.is_alphanumeric() && arrow(symbol).is_none());
    let mut moves = Vec::new();
    let mut alphabet = None;
    for line in lines(text) {
        if is_of_arrows {
            moves.extend(line.text.chars().filter_map(arrow));
            continue;
        }
        for phrase in line
            .text
            .split(|symbol: char| !symbol.is_alphanumeric() && !"-_".contains(symbol))
        {
            let before = moves.len();
            for word in phrase.split(['-', '_']).filter(|word| !word.is_empty()) {
                moves.extend(of_word(word, &mut alphabet).map_err(|why| fault(line, word, why))?);
            }
            if let [one, other] = moves[before..]
                && rules.diagonal
                && is_corner(one, other)
            {
                let why = "this may be one diagonal move, or two straight ones";
                let help =
                    "write a diagonal as one word, such as upleft, and part two moves by a blank";
                return Err(fault(line, phrase, why).with_help(help));
            }
        }
    }
    let is_said = |line: &Line| {
        line.text
            .contains(|symbol: char| !" \t[]()\"'".contains(symbol))
    };
    if let Some(line) = lines(text).find(is_said).filter(|_| moves.is_empty()) {
        return Err(fault(line, line.text, "there is no move in this"));
    }
    let cells = moves.into_iter().scan(start, |cell, next| {
        *cell = next.leads_from(*cell);
        Some(*cell)
    });
    Ok(Path::through(start, cells))
}

fn fault(line: Line, part: &str, why: &str) -> Diagnostic {
    let place = line.place_of(part, "here");
    Diagnostic::new(why).at(place).with_help(MOVES)
}

fn arrow(symbol: char) -> Option<Move> {
    let named = NAMES.iter().find(|(.., arrows)| arrows.contains(symbol));
    named.map(|&(next, ..)| next)
}

fn is_corner(one: Move, other: Move) -> bool {
    let directions = one.direction().zip(other.direction());
    directions.is_some_and(|(one, other)| one != other && one != other.opposite())
}

/// A text keeps to one `alphabet`, since in another, such as WASD, the same letters are other moves.
fn of_word(word: &str, alphabet: &mut Option<&'static str>) -> Result<Vec<Move>, &'static str> {
    let word = word.to_lowercase();
    if FILLERS.contains(&&*word) {
        return Ok(Vec::new());
    }
    if let Some(&(next, ..)) = NAMES.iter().find(|(_, words, _)| words.contains(&&*word)) {
        return Ok(vec![next]);
    }
    let spells = |letters: &&str| word.chars().all(|letter| letters.contains(letter));
    let letters = ALPHABETS
        .into_iter()
        .find(spells)
        .ok_or("this is not a move")?;
    if *alphabet.get_or_insert(letters) != letters {
        return Err("letters of U D L R are mixed with letters of N S E W");
    }
    let places = word.chars().filter_map(|letter| letters.find(letter));
    Ok(places.map(|place| NAMES[place].0).collect())
}

/// The path through the cells in `input`: rows and columns counted from 1, with any brackets and
/// separators. Of `hints`, only the encoding counts. It is not checked against any maze.
///
/// ```
/// let path = mazewise::read::cells("[(1, 1), (1, 2)]".as_bytes(), &Default::default())?;
/// assert_eq!(path.to_string(), "R");
/// # Ok::<(), mazewise::read::Diagnostic>(())
/// ```
///
/// # Errors
///
/// If it holds no cell, or anything else.
pub fn cells(input: impl Read, hints: &Hints) -> Result<Path, Diagnostic> {
    let options = Options::unlimited();
    let text = read_text(input, &Job::new(hints, &Budget::new(&options))?)?;
    let fault = |line: Line, part, why| fault(line, part, why).with_help(CELLS);
    let is_in_word = |symbol: char| symbol.is_alphanumeric() || "-−.\u{fffd}".contains(symbol);
    // Indented JSON has one number on a line.
    let has_brackets = text.contains(['[', '(']);
    let mut numbers = Vec::new();
    let mut last = None;
    for line in lines(&text) {
        let words = line.text.split(|symbol| !is_in_word(symbol));
        let mut words: Vec<&str> = words.filter(|word| !["", "-"].contains(word)).collect();
        if numbers.is_empty() {
            words.drain(..heading(&words));
        }
        for word in &words {
            let number = word
                .parse::<f64>()
                .ok()
                .filter(|number| number.fract() == 0.0);
            numbers.push(match number {
                Some(number @ 1.0..=4e9) => number as usize - 1,
                Some(0.0) => return Err(fault(line, word, "rows and columns count from 1")),
                _ => return Err(fault(line, word, "this is not a row or a column")),
            });
            last = Some((line, *word));
        }
        // A third number could be an index or a cost, and a lone one may have lost its column. The
        // pairs would then be others.
        if words.len() % 2 == 1 && !(words.len() == 1 && has_brackets) {
            return Err(fault(
                line,
                line.text,
                "this line has an odd count of numbers",
            ));
        }
    }
    let (pairs, rest) = numbers.as_chunks();
    if let Some((line, word)) = last.filter(|_| !rest.is_empty()) {
        return Err(fault(line, word, "this row has no column"));
    }
    let mut cells = pairs.iter().map(|&[row, column]| Cell::new(row, column));
    let start = cells
        .next()
        .ok_or_else(|| Diagnostic::new("there is no cell in it").with_help(CELLS))?;
    Ok(Path::through(start, cells))
}

/// How many of `words` only say what follows.
fn heading(words: &[&str]) -> usize {
    let is = |index: usize, names: &[&str]| {
        let word = words.get(index);
        word.is_some_and(|word| names.iter().any(|name| word.eq_ignore_ascii_case(name)))
    };
    if is(0, &["row", "r"]) && is(1, &["column", "col", "c"]) {
        2
    } else {
        usize::from(is(0, &["cells", "path"]))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const START: Cell = Cell::new(4, 4);

    fn place_and_cause(fault: &Diagnostic) -> String {
        let place = &fault.places()[0];
        format!("{}:{} {}", place.line, place.column, fault.message())
    }

    #[test]
    fn moves_are_read_however_they_are_spelt() {
        for text in [
            "UURDL",
            "u, u; r\r\nd|l",
            "[\"Up\", 'UP', right, then down and Left.]",
            "moves: UU RD L",
            "U -> U -> R → D-L",
            "NNESW",
            "north north east south west",
            "^^>v<",
            "↑ ↑ → ↓ ←",
        ] {
            let path = moves(text, START, Rules::default()).unwrap();
            assert_eq!(path.to_string(), "UURDL", "{text}");
        }
        let diagonal = Rules::default().diagonal(true);
        let path = moves("upleft U L southeast", START, diagonal).unwrap();
        assert_eq!(path.to_string(), "5,5 4,4 3,4 3,3 4,4");
    }

    #[test]
    fn text_that_is_no_path_is_refused_with_its_place() {
        for (text, expected) in [
            ("up\nup, sideways", "2:5 this is not a move"),
            ("R3", "1:1 this is not a move"),
            ("wasd", "1:1 this is not a move"),
            (
                "ss dd",
                "1:4 letters of U D L R are mixed with letters of N S E W",
            ),
            ("???", "1:1 there is no move in this"),
            (
                "R up-left",
                "1:3 this may be one diagonal move, or two straight ones",
            ),
            (
                "N NE",
                "1:3 this may be one diagonal move, or two straight ones",
            ),
        ] {
            let fault = moves(text, START, Rules::default().diagonal(true)).unwrap_err();
            assert_eq!(place_and_cause(&fault), expected);
        }
    }

    #[test]
    fn cells_are_read_or_refused_with_their_place() {
        let read = |text: &str| cells(text.as_bytes(), &Hints::default());
        for text in [
            "1,1\n1,2\n2,2",
            "\u{feff}row;column\r\n1;1\r\n1;2\r\n2;2\r\n",
            "[[1, 1], [1.0, 2],\n [\n2,\n2\n]]",
            "cells: 1,1 1,2 2,2",
            "(1,1) -> (1,2) -> (2,2)",
        ] {
            assert_eq!(read(text).unwrap().to_string(), "RD", "{text}");
        }
        for (text, expected) in [
            ("1,1\n0,1", "2:1 rows and columns count from 1"),
            ("1,1\n1,-2", "2:3 this is not a row or a column"),
            ("x,y\n1,1", "1:1 this is not a row or a column"),
            ("1,1,1\n2,1,2", "1:1 this line has an odd count of numbers"),
            (
                "1,\n1,\n2,\n2,",
                "1:1 this line has an odd count of numbers",
            ),
            ("[1,1]\n[2]", "2:2 this row has no column"),
        ] {
            assert_eq!(place_and_cause(&read(text).unwrap_err()), expected);
        }
    }
}
