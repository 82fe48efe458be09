//! One case of a contest file, as a maze.

use super::cases;
use crate::read::contest::layout::Position;
use crate::read::contest::{Case, Problem, Reader};
use crate::read::lines::Line;
use crate::read::{Diagnostic, Format, Hints, Reading};

/// `None` if the text is not a contest file.
pub(super) fn read(
    text: &str,
    lines: &[Line],
    hints: &Hints,
) -> Option<Result<Reading, Diagnostic>> {
    (hints.problem.is_some() || hints.legend.is_empty() && has_header(lines))
        .then(|| read_case(text, hints))
}

/// Whether the first numbers are a header, rather than a size line or a row of cells.
fn has_header(lines: &[Line]) -> bool {
    let is_number = |word: &str| word.bytes().all(|byte| byte.is_ascii_digit());
    let is_data = |line: &Line| {
        let words = line.words().take(3);
        words.clone().next().is_some()
            && words
                .clone()
                .all(|word| word.starts_with(|first: char| first.is_ascii_digit()))
    };
    let is_row = |line: &Line| {
        line.text.contains(['#', '[', '{', '|']) && !line.text.contains(char::is_lowercase)
    };
    let Some(first) = lines.iter().position(|line| is_data(line) || is_row(line)) else {
        return false;
    };
    let words = lines[first..]
        .iter()
        .flat_map(|line| line.words().map(|word| (line.number, word)));
    let numbers: Vec<_> = words
        .clone()
        .take(9)
        .take_while(|(_, word)| is_number(word))
        .collect();
    let on_line = |index: usize| {
        numbers
            .iter()
            .filter(|(line, _)| *line == numbers[index].0)
            .count()
    };
    let is_size = |index: usize| {
        numbers[index].1.parse().is_ok_and(|size: u64| size > 1)
            && !numbers[index].1.starts_with('0')
    };
    // A line of numbers is a row if the next are as long, which a header is only above 7 columns.
    let is_key_header = |index: usize| {
        let mut filled = lines[first..]
            .iter()
            .filter(|line| line.number >= numbers[index].0 && !line.is_blank());
        let lengths = [(); 3].map(|()| filled.next().map(|line| line.words().count()));
        let is_even_table =
            lengths[0] == lengths[1] && lengths[2].is_none_or(|third| Some(third) == lengths[0]);
        !is_even_table || lengths[0] == Some(7) && numbers[index].1 == "7"
    };
    match numbers.len() {
        // A first row of nothing but `.` would also suit a letter grid under a size line.
        3 | 4 if on_line(numbers.len() - 1) >= 3 => {
            let rest = words.skip(numbers.len()).map(|(_, word)| word);
            let is_row = |word: &&str| word.chars().all(|symbol| ".XxSsDd".contains(symbol));
            let mut first_case = rest
                .clone()
                .take_while(|word| !is_number(word))
                .flat_map(str::chars);
            // The first case may be the faulty one, so a door in a later case will do.
            let mut doors = rest
                .clone()
                .take_while(|word| !is_number(word))
                .chain(rest.clone().filter(is_row));
            !first_case.any(|symbol| {
                "@^EG".contains(symbol) || crate::read::characters::is_usual_wall(symbol)
            }) && doors.any(|word| word.contains(['D', 'd']))
        }
        9 => (0..2).any(|index| is_size(index) && on_line(index) >= 7 && is_key_header(index)),
        _ => false,
    }
}

fn read_case(text: &str, hints: &Hints) -> Result<Reading, Diagnostic> {
    hints.refuse_wall(Format::Contest)?;
    let mut reader = Reader::new(text.as_bytes()).statement(hints.problem.as_ref());
    let wanted = hints.case.unwrap_or(1);
    let mut read = 0;
    let Case { maze, question } = loop {
        let case = reader
            .next()
            .ok_or_else(|| cases::missing(wanted, read))??;
        read += 1;
        if read == wanted {
            break case;
        }
    };
    if hints.case.is_none() && reader.next().transpose()?.is_some() {
        let count = 2 + reader.count() as u64;
        return Err(cases::choice(
            format!("this is a contest file of {count} cases"),
            count,
        ));
    }
    let mut reading = Reading::new(Format::Contest, maze.grid().clone());
    reading.start = Ok(maze.start());
    reading.marks = maze.marks().collect();
    reading.question = Some(question);
    reading.warnings = reader.take_warnings();
    reading.warnings.extend(reader.finish());
    reading.costs = maze.costs().cloned();
    let told = || question.problem().map(Problem::statement);
    if let Some(statement) = hints.problem.as_ref().or_else(told) {
        let layout = &statement.layout;
        for (symbol, meaning) in layout.alphabet.meanings() {
            reading.define(symbol, meaning);
        }
        let given = layout
            .places
            .iter()
            .filter(|(_, at)| matches!(at, Position::InHeader(_)));
        let nouns: Vec<_> = given.map(|&(role, _)| layout.noun(role)).collect();
        match &nouns[..] {
            [] => {}
            [only] => reading.explain("the header", only),
            [others @ .., last] => {
                reading.explain("the header", format!("{} and {last}", others.join(", ")))
            }
        }
    }
    Ok(reading)
}
