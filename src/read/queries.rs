//! Pairs of cells: a Moving AI scenario, or lines of `r1 c1 r2 c2`.

use std::io::Read;

use super::characters::tidied;
use super::job::Job;
use super::lines::{Line, lines, read_text};
use super::{Diagnostic, Hints};
use crate::budget::{Budget, bytes_of};
use crate::{Cell, Grid, MazeError, Options};

/// The queries of a file, as far as it could be read.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Queries {
    /// From where to where, in order. The cells lie inside the grid, but may be walls.
    pub pairs: Vec<(Cell, Cell)>,
    /// Whether it is a Moving AI scenario, whose lengths are those of diagonals that cut no corner.
    pub is_scenario: bool,
    /// The guesses made while reading.
    pub warnings: Vec<Diagnostic>,
    /// What stopped the reading after the last of `pairs`.
    pub fault: Option<Diagnostic>,
}

impl Queries {
    /// Reads queries about `grid`: a Moving AI `.scen` file, or one `r1 c1 r2 c2` a line, counted from 1.
    ///
    /// ```
    /// use mazewise::{Cell, Grid, read::Queries};
    ///
    /// let queries = Queries::read("1 1 2 3\n".as_bytes(), &Grid::from_fn(2, 3, |_| true)?);
    /// assert_eq!((queries.pairs, queries.fault), (vec![(Cell::new(0, 0), Cell::new(1, 2))], None));
    /// # Ok::<(), mazewise::MazeError>(())
    /// ```
    pub fn read(input: impl Read, grid: &Grid) -> Self {
        Self::read_within(input, Some(grid), &Hints::default(), &Options::unlimited())
    }

    /// As [`Self::read`], in the encoding of `hints` and within the limits of `options`. At one of
    /// those, the fault says that it [gave up](Diagnostic::gave_up). With no `grid`, the cells
    /// may lie anywhere.
    pub fn read_within(
        input: impl Read,
        grid: Option<&Grid>,
        hints: &Hints,
        options: &Options,
    ) -> Self {
        let mut queries = Self::default();
        queries.fault = Job::new(hints, &Budget::new(options))
            .and_then(|job| queries.take_all(&tidied(&read_text(input, &job)?), grid, &job))
            .err();
        queries
    }

    fn take_all(&mut self, text: &str, grid: Option<&Grid>, job: &Job) -> Result<(), Diagnostic> {
        let mut title = None;
        for line in lines(text).filter(|line| !line.is_blank() && !line.text.starts_with("```")) {
            job.work(line.text.len())?;
            if self.pairs.len() == self.pairs.capacity() {
                let more = self.pairs.len().max(1);
                job.charge(bytes_of::<(Cell, Cell)>(more))?;
                self.pairs.reserve_exact(more);
            }
            if !self.is_scenario
                && let Some(numbers) = bare_numbers(line.text)
            {
                self.pairs.push(counted_from_one(line, grid, numbers)?);
                continue;
            }
            let first = line.words().next().unwrap_or_default().to_lowercase();
            let words = line.words().count();
            let numbers = line
                .words()
                .filter(|word| word.parse::<f64>().is_ok())
                .count();
            let is_comment = first == "#" || first.starts_with('#') && numbers < 3;
            let is_heading = words == 4 && numbers == 0;
            let names_a_column = first.contains('x') || first.starts_with('c');
            if is_comment {
                continue;
            } else if self.pairs.is_empty() && first == "version" {
                self.is_scenario = true;
            } else if self.pairs.is_empty() && is_heading && names_a_column {
                let message = "the heading puts a column first, and a query is `r1 c1 r2 c2`";
                return Err(Diagnostic::new(message).at(line.place("another order")));
            } else if self.pairs.is_empty() && numbers < words.clamp(2, 3) {
                title = title.or(Some(line));
            } else if self.is_scenario {
                self.pairs.push(scenario_row(line, grid)?);
            } else {
                self.pairs.push(plain_row(line, grid)?);
            }
        }
        match title {
            Some(line) if self.pairs.is_empty() => return Err(malformed(line)),
            Some(line) => self.warnings.push(
                Diagnostic::new("the text before the first query is taken for a title")
                    .at(line.place("skipped")),
            ),
            None if self.pairs.is_empty() => self
                .warnings
                .push(Diagnostic::new("the file has no queries")),
            None => {}
        }
        Ok(())
    }
}

fn malformed(line: Line) -> Diagnostic {
    Diagnostic::new("this line is not a query")
        .at(line.place("expected four whole numbers"))
        .with_help("a query is `r1 c1 r2 c2`, counted from 1; a Moving AI scenario begins with the line `version 1`")
}

fn numbers<'a, const N: usize>(words: impl Iterator<Item = &'a str>) -> Option<[usize; N]> {
    let whole = |word: &str| {
        word.parse::<f64>()
            .ok()
            .filter(|number| number.fract() == 0.0 && *number >= 0.0)
    };
    words
        .take(N + 1)
        .map(|word| whole(word).map(|number| number as usize))
        .collect::<Option<Vec<usize>>>()?
        .try_into()
        .ok()
}

fn plain_row(line: Line, grid: Option<&Grid>) -> Result<(Cell, Cell), Diagnostic> {
    let numbers = numbers(line.words()).ok_or_else(|| malformed(line))?;
    counted_from_one(line, grid, numbers)
}

/// The fast path: four short runs of digits, with one separator between each two.
fn bare_numbers(text: &str) -> Option<[usize; 4]> {
    const MOST_DIGITS: usize = 9;
    let mut words = text
        .as_bytes()
        .split(|byte| matches!(byte, b' ' | b'\t' | b','));
    let mut numbers = [0; 4];
    for number in &mut numbers {
        let word = words
            .next()
            .filter(|word| (1..=MOST_DIGITS).contains(&word.len()))?;
        for &byte in word {
            *number = *number * 10 + char::from(byte).to_digit(10)? as usize;
        }
    }
    words.next().is_none().then_some(numbers)
}

fn counted_from_one(
    line: Line,
    grid: Option<&Grid>,
    numbers: [usize; 4],
) -> Result<(Cell, Cell), Diagnostic> {
    let [r1, c1, r2, c2] = numbers.map(|number| number.wrapping_sub(1));
    inside(line, grid, Cell::new(r1, c1), Cell::new(r2, c2))
}

fn scenario_row(line: Line, grid: Option<&Grid>) -> Result<(Cell, Cell), Diagnostic> {
    // The map's name may hold spaces, so the columns are counted from the end.
    let Some([y2, x2, y1, x1, height, width]) =
        numbers(line.text.split_whitespace().rev().skip(1).take(6))
    else {
        return Err(Diagnostic::new("this line is not a row of a scenario")
            .at(line.place("expected nine columns"))
            .with_help(
                "they are bucket, map, width, height, start x, start y, goal x, goal y, length",
            ));
    };
    if let Some(grid) = grid
        && (height, width) != (grid.rows(), grid.columns())
    {
        let rows = grid.rows();
        let columns = grid.columns();
        let message = format!(
            "the scenario is for a map of {height}x{width} cells, and this one has {rows}x{columns}"
        );
        return Err(Diagnostic::new(message).at(line.place("another map's query")));
    }
    inside(line, grid, Cell::new(y1, x1), Cell::new(y2, x2))
}

fn inside(
    line: Line,
    grid: Option<&Grid>,
    from: Cell,
    to: Cell,
) -> Result<(Cell, Cell), Diagnostic> {
    let Some(grid) = grid else {
        // A position of 0 has wrapped round.
        let is_in_no_grid = |cell: Cell| cell.row.max(cell.column) == usize::MAX;
        return match is_in_no_grid(from) || is_in_no_grid(to) {
            true => Err(malformed(line)),
            false => Ok((from, to)),
        };
    };
    for (what, cell) in [("start", from), ("goal", to)] {
        if let Err(error @ MazeError::Outside { .. }) = grid.check_floor(what, cell) {
            return Err(Diagnostic::misplaced(error, grid, cell).at(line.place("this query")));
        }
    }
    Ok((from, to))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> Queries {
        Queries::read(text.as_bytes(), &Grid::from_fn(2, 5, |_| true).unwrap())
    }

    #[test]
    fn both_forms_give_the_same_pairs() {
        for text in [
            "1 5 2 1\n",
            "```\n# from, to\n1.0 5e0 2 1\n```",
            "\u{feff}r1,c1,r2,c2\r\n1,5,2,1\r\n,,,\r\n",
            "version 1\n0\tmy maps/a.map\t5\t2\t4\t0\t0\t1\t4.41\n",
            "version 1.0\n0 a.map 5 2 4 0 0 1 4.41",
        ] {
            let queries = read(text);
            assert_eq!(
                (queries.pairs, queries.fault),
                (vec![(Cell::new(0, 4), Cell::new(1, 0))], None),
                "{text}"
            );
        }
    }

    #[test]
    fn the_fast_path_reads_a_line_as_the_slow_one_does() {
        let random = &mut crate::random::Random::new(1);
        let words = [
            "0",
            "7",
            "042",
            "999999999",
            "99999999999999999999",
            "1.0",
            "-1",
            "x",
            "",
        ];
        let mut taken = 0;
        for _ in 0..5000 {
            let mut text = String::new();
            for _ in 0..random.between(3, 5) {
                let choices = if random.one_in(4) { words.len() } else { 4 };
                text += random.pick(&words[..choices]);
                text += random.pick(&[" ", " ", "\t", ",", ";"]);
            }
            let line = Line::new(1, &text);
            if let Some(fast) = bare_numbers(line.text) {
                assert_eq!(Some(fast), numbers(line.words()), "{text}");
                taken += 1;
            }
        }
        assert!(taken > 100);
    }

    #[test]
    fn a_first_line_that_may_be_a_query_is_no_title() {
        assert!(
            ["1 1\n1 1 1 1\n", "x1,y1,x2,y2\n1,1,1,1\n"]
                .iter()
                .all(|text| read(text).fault.is_some())
        );
    }

    #[test]
    fn a_fault_keeps_the_queries_before_it() {
        for (text, words) in [
            ("1 1 1 1\n1 1 1\n", "not a query"),
            ("1,1,1,1\n#DIV/0!,1,1,1\n", "not a query"),
            ("1 1 1 1\n5 1 1 1\n", "the start at 5,1 is outside"),
            (
                "version 1\n0 a 5 2 0 0 0 0 0\n0 b 6 2 0 0 0 0 0\n",
                "for a map of 2x6",
            ),
        ] {
            let queries = read(text);
            assert!(
                queries.pairs.len() == 1 && queries.fault.unwrap().message().contains(words),
                "{text}"
            );
        }
    }
}
