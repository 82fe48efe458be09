//! Drawings of thin walls that leave out the posts:
//!
//! ```text
//!  - - -       _____
//! |S|. .|     | |  _|
//!    -        |_ _ _|
//! |. . E|
//!  - - -
//! ```
//!
//! Taken for cells, their corners would be floor. So they are drawn again with posts, and read as
//! any other drawing.

use std::ops::Range;

use super::thin_walls::{is_bar, is_dash, is_post};
use crate::model::greatest_common_divisor;
use crate::read::Diagnostic;
use crate::read::lines::Line;

/// Bars that are further apart than this under one long underline are too few to show the cells.
const WIDEST_CELL: usize = 4;

/// What stands in for some lines: each new one has the number of the line that it shows.
pub(super) struct Redrawn {
    pub(super) replaces: Range<usize>,
    pub(super) lines: Vec<(u64, String)>,
}

/// `None` if `lines` hold no such drawing.
pub(super) fn redraw(lines: &[Line]) -> Option<Result<Redrawn, Diagnostic>> {
    let has_bar = |line: &Line| line.text.contains(is_bar);
    let top = lines.iter().position(has_bar)?.checked_sub(1)?;
    let is_level = |line: &Line, is_stroke: fn(char) -> bool| {
        line.text.contains(is_stroke) && line.text.chars().all(|at| at == ' ' || is_stroke(at))
    };
    let end = lines.iter().rposition(has_bar)? + 1;
    let is_underlined = is_level(&lines[top], |symbol| symbol == '_');
    let is_dashed = is_level(&lines[top], is_dash) && is_level(lines.get(end)?, is_dash);
    if !is_underlined && !is_dashed {
        return None;
    }
    let replaces = top..end + usize::from(is_dashed);
    let sketch = Sketch::of(&lines[replaces.clone()])?;
    let lines = match is_underlined {
        true => sketch.underlines_as_fences()?,
        false => Ok(sketch.dashes_as_fences()?),
    };
    Some(lines.map(|lines| Redrawn { replaces, lines }))
}

struct Sketch<'l, 'a> {
    lines: &'l [Line<'a>],
    /// The columns from the leftmost bar to the rightmost.
    columns: Range<usize>,
    /// The characters from one post to the next.
    across: usize,
}

fn common_step(positions: impl Iterator<Item = usize>) -> usize {
    let positions = positions.map(|position| position as u64);
    positions.fold(0, greatest_common_divisor) as usize
}

impl<'l, 'a> Sketch<'l, 'a> {
    fn of(lines: &'l [Line<'a>]) -> Option<Self> {
        let symbols = || lines.iter().flat_map(|line| line.text.chars().enumerate());
        let bars = || symbols().filter(|&(_, symbol)| is_bar(symbol));
        let columns = bars().map(|(at, _)| at).min()?..bars().map(|(at, _)| at).max()? + 1;
        let is_stray = |(at, symbol): (usize, char)| {
            symbol != 'o' && is_post(symbol) || symbol != ' ' && !columns.contains(&at)
        };
        // Each stretch of the top wall begins just after a post.
        let top: Vec<char> = lines[0].text.chars().collect();
        let before_strokes =
            (columns.start..top.len() - 1).filter(|&at| top[at] == ' ' && top[at + 1] != ' ');
        let posts = bars().map(|(at, _)| at).chain(before_strokes);
        let across = common_step(posts.map(|at| at - columns.start));
        (across > 1 && !symbols().any(is_stray)).then_some(Self {
            lines,
            columns,
            across,
        })
    }

    /// The characters of `line`, each with whether a post belongs in its column.
    fn symbols(&self, line: &Line<'a>) -> impl Iterator<Item = (bool, char)> {
        let padded = line.text.chars().chain(std::iter::repeat(' '));
        let symbols = padded.take(self.columns.end).skip(self.columns.start);
        (0..self.across).map(|at| at == 0).cycle().zip(symbols)
    }

    fn redrawn(&self, line: &Line<'a>, change: impl Fn((bool, char)) -> char) -> (u64, String) {
        (line.number, self.symbols(line).map(change).collect())
    }

    /// `None` if a dash is where a post would be, as in a wall whose every character is a cell.
    fn dashes_as_fences(&self) -> Option<Vec<(u64, String)>> {
        let redrawn = |line: &Line<'a>| {
            let is_fence = !line.text.contains(is_bar);
            let is_solid = self
                .symbols(line)
                .any(|(is_post, at)| is_post && is_dash(at));
            let with_post = |(is_post, symbol)| match symbol {
                ' ' if is_post && is_fence => '+',
                other => other,
            };
            (!is_solid).then(|| self.redrawn(line, with_post))
        };
        self.lines.iter().map(redrawn).collect()
    }

    /// `None` if the underlines are too few to show how high a cell is.
    fn underlines_as_fences(&self) -> Option<Result<Vec<(u64, String)>, Diagnostic>> {
        let last = self.lines.len() - 1;
        let underlined = (0..=last).filter(|&index| self.lines[index].text.contains('_'));
        let along = if self.across == 2 {
            1
        } else {
            common_step(underlined.chain([last]))
        };
        if self.across > WIDEST_CELL || along > 2 || along == last && along > 1 {
            return None;
        }
        let mut redrawn = Vec::new();
        for (index, line) in self.lines.iter().enumerate() {
            if index > 0 {
                redrawn.push(self.redrawn(line, |(_, at)| if at == '_' { ' ' } else { at }));
            }
            if !index.is_multiple_of(along) {
                continue;
            }
            let symbols: Vec<char> = self.symbols(line).map(|(_, symbol)| symbol).collect();
            let is_covered = |cell: &[char]| !cell[1..].iter().any(|at| "_ ".contains(*at));
            if index < last && symbols.chunks_exact(self.across).any(is_covered) {
                let fault = Diagnostic::new("a mark hides whether there is a wall below its cell");
                let help = "draw the `_` or the blank there, and give the ends by their cells";
                return Some(Err(fault.at(line.place("in this row")).with_help(help)));
            }
            redrawn.push(self.redrawn(line, |symbol| match symbol {
                (true, _) => '+',
                (false, ' ') => ' ',
                // In the bottom wall, a mark that covers its cell leaves no opening.
                (false, at) if at == '_' || index == last => '-',
                (false, _) => ' ',
            }));
        }
        Some(Ok(redrawn))
    }
}
