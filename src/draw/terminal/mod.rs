//! Text for a terminal. A cell is two characters wide, which makes it square. The second is for
//! what would not fit otherwise: its cost, the arrow of a route that doubles back, a jump or a ring.

mod fence;
mod scaled;
mod screen;

use self::fence::{CHARACTERS_A_CELL, LINES_A_CELL};
use self::screen::{Glyph, Screen};
use super::palette::{self, ALERT, INK, PAPER, PORTAL, WALL};
use super::rings::RingRole;
use super::shading::DARKEST;
use super::stretch::Hop;
use super::{Picture, symbols};
use crate::{Cell, Mark};

/// No picture takes more characters than this, and none that is scaled down more lines.
const MOST_CHARACTERS: usize = 1 << 22;
const MOST_SCALED_LINES: usize = 100;
/// Scaled down further than this, a maze is a blur.
const MOST_CELLS_A_DOT: usize = 16;

// These three are in the order of the moves.
const STEPS: [char; 8] = ['↑', '→', '↓', '←', '↗', '↘', '↙', '↖'];
const LOSING_STEPS: [char; 8] = ['⇑', '⇒', '⇓', '⇐', '⇗', '⇘', '⇙', '⇖'];
const ONE_WAY_ARROWS: [char; 4] = ['▲', '►', '▼', '◄'];
const TAKE_OFF: char = '»';
const LANDING: char = '«';
const FREE_END: char = '●';
/// The shades above the least, where there is no colour. None is as tall as a wall.
const BARS: [char; 5] = ['▁', '▂', '▃', '▄', '▅'];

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

pub(super) fn draw(picture: &Picture, style: TextStyle) -> Option<String> {
    let grid = picture.maze.grid();
    let is_fenced = grid.has_thin_walls();
    let [width, height] = if is_fenced {
        [
            CHARACTERS_A_CELL * grid.columns() + 1,
            LINES_A_CELL * grid.rows() + 1,
        ]
    } else {
        [2 * grid.columns(), grid.rows()]
    };
    let is_too_wide = style.width.is_some_and(|room| width > room);
    if is_too_wide || width.saturating_mul(height) > MOST_CHARACTERS {
        return scaled_down(picture, style);
    }
    let mut board = TextCanvas {
        picture,
        screen: Screen::new(width, height),
        has_colour: style.colour,
        is_fenced,
    };
    board.draw_ground();
    board.draw_steps();
    board.draw_marks();
    board.draw_jumps();
    board.draw_evidence();
    let text = if style.colour {
        board.screen.coloured()
    } else {
        board.screen.plain()
    };
    Some(text + &legend(picture, style.colour))
}

fn scaled_down(picture: &Picture, style: TextStyle) -> Option<String> {
    let grid = picture.maze.grid();
    let room = style.width.filter(|&width| width > 0)?;
    let scale = usize::max(
        grid.columns().div_ceil(room),
        grid.rows().div_ceil(2 * MOST_SCALED_LINES),
    );
    let can_scale = style.colour && !grid.has_thin_walls() && scale <= MOST_CELLS_A_DOT;
    can_scale.then(|| scaled::draw(picture, scale).coloured())
}

/// A picture at full size, while it is being drawn.
struct TextCanvas<'a> {
    picture: &'a Picture<'a>,
    screen: Screen,
    has_colour: bool,
    is_fenced: bool,
}

impl TextCanvas<'_> {
    /// All the characters of `cell`. Between thin walls there is one more, on the left.
    fn room(&mut self, cell: Cell) -> &mut [Glyph] {
        if self.is_fenced {
            let post = self
                .screen
                .at(LINES_A_CELL * cell.row + 1, CHARACTERS_A_CELL * cell.column);
            &mut post[1..CHARACTERS_A_CELL]
        } else {
            &mut self.screen.at(cell.row, 2 * cell.column)[..2]
        }
    }

    /// The two characters of `cell` that are written on.
    fn slots(&mut self, cell: Cell) -> &mut [Glyph] {
        let padding = usize::from(self.is_fenced);
        &mut self.room(cell)[padding..]
    }

    fn draw_ground(&mut self) {
        let picture = self.picture;
        let grid = picture.maze.grid();
        for cell in grid.cells() {
            let symbol = if !grid.is_floor(cell) {
                '█'
            } else if picture.is_tinted(cell) && !self.has_colour {
                '░'
            } else {
                ' '
            };
            self.room(cell)
                .fill(Glyph::new(symbol, WALL, picture.ground(cell)));
            if self.has_colour {
                continue;
            }
            // Without colour or a fence, only a dot shows where the floor is.
            if symbol == ' ' && !self.is_fenced {
                self.slots(cell)[0].symbol = '·';
            }
            if let Some(above_least) = picture.shade(cell).checked_sub(1) {
                let bar = usize::from(above_least) * BARS.len() / usize::from(DARKEST);
                self.slots(cell)[1].symbol = BARS[bar];
            }
        }
        if self.is_fenced {
            fence::draw(grid, &mut self.screen);
        }
    }

    fn draw_steps(&mut self) {
        for leg in &self.picture.legs {
            for (cell, heading) in leg.steps() {
                self.free_slot(cell)
                    .write(STEPS[heading as usize], leg.colour);
            }
        }
        for (cell, colour) in self.picture.free_ends() {
            self.free_slot(cell).write(FREE_END, colour);
        }
    }

    /// The first, unless a leg has written there.
    fn free_slot(&mut self, cell: Cell) -> &mut Glyph {
        let slots = self.slots(cell);
        let is_first_taken = slots[0].ink != WALL;
        &mut slots[usize::from(is_first_taken)]
    }

    fn draw_marks(&mut self) {
        let picture = self.picture;
        for (cell, mark, symbol) in symbols(picture.maze, picture.ends[1]) {
            let mut symbol = symbol.chars();
            let first = symbol.next().unwrap_or(' ');
            let glyph = match mark {
                Mark::Exit => Glyph::new(first, PAPER, INK),
                Mark::Portal(_) => Glyph::new(first, PAPER, PORTAL),
                Mark::Arrow(way) => {
                    Glyph::new(ONE_WAY_ARROWS[way as usize], INK, picture.ground(cell))
                }
                _ => Glyph::new(first, INK, palette::of_mark(mark)),
            };
            self.put(cell, glyph, symbol.next().unwrap_or(' '));
        }
        if let Some(start) = picture.start {
            self.put(start, Glyph::new(picture.ends[0], PAPER, INK), ' ');
        }
    }

    fn put(&mut self, cell: Cell, first: Glyph, second: char) {
        let second = Glyph {
            symbol: second,
            ..first
        };
        self.slots(cell).copy_from_slice(&[first, second]);
    }

    fn draw_jumps(&mut self) {
        for jump in jumps(self.picture) {
            self.slots(jump.from)[1].symbol = TAKE_OFF;
            self.slots(jump.to)[1].symbol = LANDING;
        }
    }

    fn draw_evidence(&mut self) {
        if let Some(losing) = self.picture.losing_move {
            let glyph = Glyph::new(losing_symbol(losing), PAPER, ALERT);
            let slots = self.slots(losing.from);
            let is_bare = matches!(slots[0].symbol, '·' | ' ');
            slots[usize::from(!is_bare)] = glyph;
        }
        for (cell, role) in self.picture.rings() {
            let symbol = self.slots(cell)[0].symbol;
            let ink = if role == RingRole::Cause { PAPER } else { INK };
            self.put(
                cell,
                Glyph::new(symbol, ink, palette::of_ring(role)),
                ring_symbol(role),
            );
        }
    }
}

fn jumps<'a>(picture: &'a Picture) -> impl Iterator<Item = Hop> + 'a {
    picture.legs.iter().flat_map(|leg| leg.jumps())
}

fn losing_symbol(losing: Hop) -> char {
    let step = LOSING_STEPS.get(losing.way as usize);
    step.copied().unwrap_or(TAKE_OFF)
}

fn ring_symbol(role: RingRole) -> char {
    match role {
        RingRole::Cause => '!',
        RingRole::Loss => '?',
    }
}

/// A line for each thing that does not explain itself.
fn legend(picture: &Picture, has_colour: bool) -> String {
    let mut lines = Vec::new();
    if let Some(shading) = &picture.shading {
        let sample = if has_colour {
            "pale to dark:".into()
        } else {
            format!("·{}", String::from_iter(BARS))
        };
        lines.push(format!("{sample} {}\n", shading.label));
    }
    if jumps(picture).next().is_some() {
        lines.push(format!("{TAKE_OFF}  a jump, which lands at {LANDING}\n"));
    }
    if let Some((_, label)) = &picture.tint {
        let sample = if has_colour { "blue:" } else { "░░" };
        lines.push(format!("{sample} {label}\n"));
    }
    if let Some(losing) = picture.losing_move {
        lines.push(format!("{}  the losing move\n", losing_symbol(losing)));
    }
    for ringed in &picture.ringed {
        lines.push(format!("{}  {}\n", ring_symbol(ringed.role), ringed.label));
    }
    lines.concat()
}
