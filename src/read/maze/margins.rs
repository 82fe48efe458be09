//! What surrounds the rows of a text maze: titles, a size line, and notes below.

use super::legend::is_usual_wall;
use super::rows::Spacing;
use super::sheet::commonest;
use super::{Hints, Reading, rows, thin_walls};
use crate::read::Diagnostic;
use crate::read::text::Line;

/// What the rows of this file look like, to tell them from the lines around them.
struct Shape<'a> {
    width: usize,
    words: usize,
    walls: &'a str,
    mostly_has_spaces: bool,
    is_binary: bool,
}

/// Reads the rows among `lines`, which are not all blank.
pub(super) fn read(lines: &[Line], hints: &Hints) -> Result<Reading, Diagnostic> {
    let shape = Shape::of(lines, hints);
    let is_row = |line: &Line| !line.is_blank() && !shape.is_prose(*line) && shape.size(*line).is_none();
    let (Some(first), Some(last)) = (lines.iter().position(is_row), lines.iter().rposition(is_row)) else {
        let places = lines.iter().find(|line| !line.is_blank()).map(|line| line.place("no row of cells"));
        return Err(places.into_iter().fold(Diagnostic::new("the input is not a maze"), Diagnostic::at));
    };
    let spacing = Spacing::of(&lines[first..=last], hints);
    let is_floor = |line: &&Line| line.is_blank() && spacing.is_floor_row(**line);
    let (first, last) = (
        first - lines[..first].iter().rev().take_while(is_floor).count(),
        last + lines[last + 1..].iter().take_while(is_floor).count(),
    );
    let body = &lines[first..=last];
    let mut reading = thin_walls::read(body, hints).unwrap_or_else(|| rows::read(body, spacing, hints))?;
    let is_like_a_row = |word: &&str| {
        let is_cell = |symbol: char| is_usual_wall(symbol) || ".X@^SEDGK".contains(symbol);
        word.chars().count() == reading.grid.columns() && word.chars().all(is_cell) && word.contains(['.', '#'])
    };
    for line in [first.wrapping_sub(1), last + 1].into_iter().filter_map(|beside| lines.get(beside)) {
        if let Some(row) =
            line.words().map(|word| word.trim_matches('\'')).find(is_like_a_row).filter(|row| row.len() > 2)
        {
            return Err(Diagnostic::new("this line has a row of the maze, and other text too")
                .at(line.place_of(row, "a row"))
                .with_help("put the other text on a line of its own"));
        }
    }

    let (rows, columns) = (reading.grid.rows() as u64, reading.grid.columns() as u64);
    let mut title = None;
    for &line in lines[..first].iter().filter(|line| !line.is_blank()) {
        match shape.size(line).as_deref() {
            Some(&[side]) if side == rows || side == columns => {}
            Some(&[one, other, ..]) if [(rows, columns), (columns, rows)].contains(&(one, other)) => {}
            Some(&[one, other]) if lines[line.number as usize..first].iter().all(|next| next.is_blank()) => {
                let message =
                    format!("the maze has {rows} rows and {columns} columns, but its size line says {one} by {other}");
                return Err(Diagnostic::new(message).at(line.place("the size")).with_help("is a row missing?"));
            }
            _ => title = title.or(Some(line)),
        }
    }
    let below = lines[last + 1..].iter().copied().find(|line| !line.is_blank());
    for (line, message) in
        [(title, "the text above the maze is taken for a title"), (below, "the text below the maze is ignored")]
    {
        reading.warnings.extend(line.map(|line| Diagnostic::new(message).at(line.place("skipped"))));
    }
    Ok(reading)
}

fn width(line: Line) -> usize {
    line.text.trim_start().chars().map(|symbol| crate::read::decode::merged_dots(symbol).unwrap_or(1)).sum()
}

impl<'a> Shape<'a> {
    fn of(lines: &[Line], hints: &'a Hints) -> Self {
        const SAMPLE: usize = 200;
        let mut filled: Vec<Line> = lines.iter().copied().filter(|line| !line.is_blank()).take(SAMPLE).collect();
        if filled.iter().any(|&line| !has_word(line)) {
            filled.retain(|&line| !has_word(line));
        }
        let mostly = |holds: fn(&str) -> bool| {
            2 * filled.iter().filter(|line| holds(line.text.trim_start())).count() > filled.len()
        };
        Self {
            width: commonest(filled.iter().map(|&line| width(line))),
            words: commonest(filled.iter().map(|line| line.words().count())),
            walls: hints.wall.as_deref().unwrap_or(""),
            mostly_has_spaces: mostly(|text| text.contains([' ', '\t', ',', ';'])),
            is_binary: mostly(|text| text.chars().all(|symbol| "01 \t,;".contains(symbol))),
        }
    }

    fn is_prose(&self, line: Line) -> bool {
        let text = line.text.trim_start();
        let is_structure =
            |symbol: char| ".@^|+X".contains(symbol) || is_usual_wall(symbol) || self.walls.contains(symbol);
        let is_fence =
            text.starts_with("```") || text.ends_with("\"\"\"") || text.ends_with("'''") || text.starts_with("sep=");
        let is_rule = text.len() > 2
            && ["=", "-"]
                .iter()
                .any(|rule| !self.walls.contains(rule) && text.trim_matches(|symbol| rule.contains(symbol)).is_empty());
        let is_walled = |end: Option<char>| end.is_some_and(|end| is_structure(end) && end != '.');
        let fits =
            width(line) == self.width && text.contains(is_structure) && (self.mostly_has_spaces || !text.contains(' '))
                || self.mostly_has_spaces
                    && is_walled(text.chars().next())
                    && is_walled(text.chars().last())
                    && !has_long_word(line);
        let is_capitalised = text.starts_with(char::is_uppercase)
            && (text.chars().skip(1).all(|symbol| !symbol.is_uppercase()) || !text.contains(char::is_lowercase));
        let is_keys =
            width(line) == self.width && text.chars().all(|symbol| symbol.is_ascii_alphanumeric()) && !is_capitalised;
        let is_legend = text.contains([':', '=']) && !self.walls.contains([':', '=']) && width(line) != self.width;
        // A row of a table with one bad field must be refused, not skipped.
        let singles = || line.words().filter(|word| word.len() == 1).count();
        let is_table_row = self.words > 2 && line.words().count() == self.words && singles() + 1 == self.words;
        let is_bracket = text.chars().all(|symbol| "{}[]();".contains(symbol) && !self.walls.contains(symbol));
        let is_heading = (self.is_binary || line.text.contains([',', ';']))
            && line.words().all(|word| word.len() > 1 && word.starts_with(char::is_lowercase));
        is_fence
            || is_rule
            || is_bracket
            || is_heading
            || is_legend
            || has_word(line) && !fits && !is_keys && !is_table_row
    }

    /// The numbers of a line such as `11 17` or `11x17`, unless it is a row of digits.
    fn size(&self, line: Line) -> Option<Vec<u64>> {
        let words = line.words().flat_map(|word| word.split(['x', 'X'])).filter(|word| !word.is_empty());
        let numbers: Vec<u64> = words.take(4).map(|word| word.parse().ok()).collect::<Option<_>>()?;
        let text = line.text.trim_start().trim_end_matches([',', ';']);
        let is_spaced = numbers.len() > 1;
        let is_row = if self.is_binary {
            let only_bits = text.chars().all(|symbol| "01 \t,;".contains(symbol));
            let fits = width(line) == self.width
                && numbers.iter().all(|&cell| cell < 10)
                && !(numbers.len() == 2 && numbers.contains(&2));
            fits || only_bits
                && if is_spaced {
                    numbers.iter().all(|&cell| cell < 2)
                } else {
                    width(line) == self.width || text.len() > 2
                }
        } else {
            width(line) == self.width && (!is_spaced || self.mostly_has_spaces && numbers.iter().all(|&cell| cell < 10))
        };
        let is_size = (1..=3).contains(&numbers.len()) && text.starts_with(|first: char| first.is_ascii_digit());
        (is_size && !is_row).then_some(numbers)
    }
}

/// The words of letters, without the digits and punctuation that end them.
fn words(line: Line<'_>) -> impl Iterator<Item = &str> {
    let bare = line.words().map(|word| word.trim_matches(['(', ')', '[', ']', '\'']));
    let letters =
        bare.map(|word| word.trim_end_matches(|symbol: char| symbol.is_ascii_digit() || ":!?_-".contains(symbol)));
    letters.filter(|word| word.chars().all(|symbol| symbol.is_alphabetic() || "'_-".contains(symbol)))
}

fn has_word(line: Line) -> bool {
    let reads_as_word = |word: &str| {
        let letters = word.split(['-', '_']).map(|part| part.chars().count()).max().unwrap_or(0);
        let is_wall_row =
            word.contains("XX") || word.contains("xx") || word.chars().all(|symbol| "XSDEGKxsd".contains(symbol));
        let is_jumbled = word.contains(char::is_lowercase) && word.matches(char::is_uppercase).count() > 2;
        letters >= 3 && !is_wall_row && !is_jumbled || letters >= 2 && !word.is_ascii()
    };
    words(line).any(reads_as_word)
}

fn has_long_word(line: Line) -> bool {
    words(line).any(|word| word.len() > 3 && word.chars().skip(1).all(char::is_lowercase))
}
