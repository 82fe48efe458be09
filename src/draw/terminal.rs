//! Text for a terminal. A cell is two characters wide, which makes it square and leaves room for a
//! second arrow where a route doubles back.

use std::fmt::Write;

use super::palette::{self, ALERT, Colour, FLOOR, INK, PAPER, TINT, WALL};
use super::{Picture, symbols};
use crate::{Cell, Direction, Mark};

/// No picture takes more characters than this, and none that is scaled down more lines.
const MOST_CHARACTERS: usize = 1 << 22;
const MOST_SCALED_LINES: usize = 100;
/// Scaled down further than this, a maze is a blur.
const MOST_CELLS_A_DOT: usize = 16;

/// What a terminal can show. The default is any width, without colour.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct TextStyle {
    width: Option<usize>,
    colour: bool,
}

impl TextStyle {
    /// The most characters in a line. A wider maze is scaled down if there is colour.
    #[must_use]
    pub fn width(self, characters: usize) -> Self {
        Self {
            width: Some(characters),
            ..self
        }
    }

    /// Whether to use ANSI colours.
    #[must_use]
    pub fn colour(self, colour: bool) -> Self {
        Self { colour, ..self }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
struct Glyph {
    symbol: char,
    ink: Colour,
    ground: Colour,
}

struct Screen {
    width: usize,
    glyphs: Vec<Glyph>,
}

impl Screen {
    fn new(width: usize, height: usize) -> Self {
        Self {
            width,
            glyphs: vec![
                Glyph {
                    symbol: ' ',
                    ink: WALL,
                    ground: FLOOR
                };
                width * height
            ],
        }
    }

    fn at(&mut self, [line, column]: [usize; 2]) -> &mut [Glyph] {
        &mut self.glyphs[line * self.width..][column..self.width]
    }

    fn print(&self, colour: bool) -> String {
        let mut text = String::new();
        for line in self.glyphs.chunks(self.width) {
            for run in line.chunk_by(|one, next| (one.ink, one.ground) == (next.ink, next.ground)) {
                if colour {
                    let _ = write!(
                        text,
                        "\x1b[38;5;{};48;5;{}m",
                        run[0].ink.ansi(),
                        run[0].ground.ansi()
                    );
                }
                text.extend(run.iter().map(|glyph| glyph.symbol));
            }
            text.truncate(if colour {
                text.len()
            } else {
                text.trim_end_matches(' ').len()
            });
            text += if colour { "\x1b[0m\n" } else { "\n" };
        }
        text
    }
}

pub(super) fn draw(picture: &Picture, style: TextStyle) -> Option<String> {
    let (grid, room) = (picture.maze.grid(), style.width.unwrap_or(usize::MAX));
    let (rows, columns, is_thin) = (grid.rows(), grid.columns(), grid.has_thin_walls());
    let (width, height) = if is_thin {
        (4 * columns + 1, 2 * rows + 1)
    } else {
        (2 * columns, rows)
    };
    if width > room || width.saturating_mul(height) > MOST_CHARACTERS {
        let scale = columns
            .div_ceil(room.max(1))
            .max(rows.div_ceil(2 * MOST_SCALED_LINES));
        let can_scale = style.colour
            && style.width.is_some_and(|width| width > 0)
            && !is_thin
            && scale <= MOST_CELLS_A_DOT;
        return can_scale.then(|| scaled(picture, scale).print(true));
    }
    let mut screen = Screen::new(width, height);
    let place = |cell: Cell| {
        if is_thin {
            [2 * cell.row + 1, 4 * cell.column + 2]
        } else {
            [cell.row, 2 * cell.column]
        }
    };
    for cell in grid.cells() {
        let (symbol, ground) = match (grid.is_floor(cell), picture.is_tinted(cell), style.colour) {
            (false, ..) => ('█', WALL),
            (_, true, true) => (' ', TINT),
            (_, true, false) => ('░', FLOOR),
            _ => (' ', FLOOR),
        };
        let [line, column] = place(cell);
        screen.at([line, column - usize::from(is_thin)])[..2 + usize::from(is_thin)].fill(Glyph {
            symbol,
            ink: WALL,
            ground,
        });
    }
    if !is_thin && !style.colour {
        // Without colour or a fence, only a dot shows where the floor is.
        screen
            .glyphs
            .iter_mut()
            .step_by(2)
            .filter(|glyph| glyph.symbol == ' ')
            .for_each(|glyph| glyph.symbol = '·');
    }
    if is_thin {
        fence(picture, &mut screen);
    }
    for (cell, way, leg) in picture.moves() {
        let slots = screen.at(place(cell));
        let slot = usize::from(slots[0].ink != WALL);
        slots[slot] = Glyph {
            symbol: ['↑', '→', '↓', '←'][way as usize],
            ink: palette::of_leg(leg),
            ..slots[slot]
        };
    }
    let start = (picture.maze.start(), None, picture.ends[0].to_string());
    for (cell, mark, symbol) in symbols(picture.maze, picture.ends[1])
        .map(|(cell, mark, symbol)| (cell, Some(mark), symbol))
        .chain([start])
    {
        let (ink, ground) = mark
            .filter(|&mark| mark != Mark::Exit)
            .map_or((PAPER, INK), |mark| (INK, palette::of_mark(mark)));
        screen
            .at(place(cell))
            .iter_mut()
            .zip(symbol.chars().chain([' ']).take(2))
            .for_each(|(glyph, symbol)| {
                *glyph = Glyph {
                    symbol,
                    ink,
                    ground,
                }
            });
    }
    for &cell in picture.evidence.ringed.iter().flat_map(|(cells, _)| cells) {
        let slots = &mut screen.at(place(cell))[..2];
        slots[1].symbol = '!';
        slots
            .iter_mut()
            .for_each(|glyph| (glyph.ink, glyph.ground) = (PAPER, ALERT));
    }
    let tint = picture
        .evidence
        .tint
        .as_ref()
        .map(|(_, label)| format!("{} {label}\n", if style.colour { "blue:" } else { "░░" }));
    let ring = picture
        .evidence
        .ringed
        .as_ref()
        .map(|(_, label)| format!("!  {label}\n"));
    Some(screen.print(style.colour) + &tint.unwrap_or_default() + &ring.unwrap_or_default())
}

fn fence(picture: &Picture, screen: &mut Screen) {
    // By the walls that meet at a post: up, right, down and left are bits 0 to 3.
    const POSTS: [char; 16] = [
        ' ', '╵', '╶', '└', '╷', '│', '┌', '├', '╴', '┘', '─', '┴', '┐', '┤', '┬', '┼',
    ];
    let grid = picture.maze.grid();
    let (rows, columns) = (grid.rows(), grid.columns());
    let level = |row, column| {
        column < columns
            && (row % rows == 0 || grid.has_thin_wall(Cell::new(row, column), Direction::Up))
    };
    let upright = |row, column| {
        row < rows
            && (column % columns == 0
                || grid.has_thin_wall(Cell::new(row, column), Direction::Left))
    };
    for (row, column) in (0..=rows).flat_map(|row| (0..=columns).map(move |column| (row, column))) {
        let arms = [
            upright(row.wrapping_sub(1), column),
            level(row, column),
            upright(row, column),
            level(row, column.wrapping_sub(1)),
        ];
        let line = screen.at([2 * row, 4 * column]);
        line[0].symbol = POSTS[arms
            .iter()
            .rfold(0, |bits, &arm| 2 * bits + usize::from(arm))];
        line[1..]
            .iter_mut()
            .take(3 * usize::from(arms[1]))
            .for_each(|glyph| glyph.symbol = '─');
        if arms[2] {
            screen.at([2 * row + 1, 4 * column])[0].symbol = '│';
        }
    }
}

/// Two dots a character, each for a square of `scale` by `scale` cells.
fn scaled(picture: &Picture, scale: usize) -> Screen {
    let grid = picture.maze.grid();
    let (width, height) = (
        grid.columns().div_ceil(scale),
        grid.rows().div_ceil(2 * scale),
    );
    let dot = |cell: Cell| cell.row / scale * width + cell.column / scale;
    let mut sums = vec![([0; 3], 0); 2 * height * width];
    for cell in grid.cells() {
        let colour = if !grid.is_floor(cell) {
            WALL
        } else if picture.is_tinted(cell) {
            TINT
        } else {
            FLOOR
        };
        let (sum, count) = &mut sums[dot(cell)];
        sum.iter_mut()
            .zip(colour.0)
            .for_each(|(sum, value)| *sum += usize::from(value));
        *count += 1;
    }
    let mut dots: Vec<Colour> = sums
        .into_iter()
        .map(|(sum, count)| Colour(sum.map(|sum| sum.checked_div(count).unwrap_or(255) as u8)))
        .collect();
    picture
        .moves()
        .for_each(|(cell, _, leg)| dots[dot(cell)] = palette::of_leg(leg));
    picture
        .evidence
        .ringed
        .iter()
        .flat_map(|(cells, _)| cells)
        .for_each(|&cell| dots[dot(cell)] = ALERT);
    let mut screen = Screen::new(width, height);
    for (glyphs, pair) in screen.glyphs.chunks_mut(width).zip(dots.chunks(2 * width)) {
        (0..width).for_each(|column| {
            glyphs[column] = Glyph {
                symbol: '▀',
                ink: pair[column],
                ground: pair[width + column],
            }
        });
    }
    let start = (picture.maze.start(), picture.ends[0].to_string());
    for (cell, symbol) in symbols(picture.maze, picture.ends[1])
        .map(|(cell, _, symbol)| (cell, symbol))
        .chain([start])
    {
        let symbol = symbol.chars().last().unwrap_or(' ');
        screen.at([cell.row / (2 * scale), cell.column / scale])[0] = Glyph {
            symbol,
            ink: PAPER,
            ground: INK,
        };
    }
    screen
}
