//! A maze that is too wide for the terminal, as coloured dots: two a character, one above the other.

use super::screen::{Glyph, Screen};
use crate::draw::palette::{self, Colour, INK, PAPER};
use crate::draw::{Picture, symbols};
use crate::{Cell, Mark};

/// The mean of some colours.
#[derive(Clone, Copy, Default)]
struct Blend {
    sums: [usize; 3],
    count: usize,
}

impl Blend {
    fn add(&mut self, colour: Colour) {
        for (sum, value) in self.sums.iter_mut().zip(colour.0) {
            *sum += usize::from(value);
        }
        self.count += 1;
    }

    fn colour(self) -> Colour {
        match self.count {
            0 => PAPER,
            count => Colour(self.sums.map(|sum| (sum / count) as u8)),
        }
    }
}

/// Each dot stands for a square of `scale` by `scale` cells.
pub(super) fn draw(picture: &Picture, scale: usize) -> Screen {
    let grid = picture.maze.grid();
    let width = grid.columns().div_ceil(scale);
    let height = grid.rows().div_ceil(2 * scale);
    let dot = |cell: Cell| cell.row / scale * width + cell.column / scale;
    let mut blends = vec![Blend::default(); 2 * height * width];
    for cell in grid.cells() {
        blends[dot(cell)].add(picture.ground(cell));
    }
    let mut dots: Vec<Colour> = blends.into_iter().map(Blend::colour).collect();
    for leg in &picture.legs {
        for (cell, _) in leg.steps() {
            dots[dot(cell)] = leg.colour;
        }
    }
    for (cell, role) in picture.rings() {
        dots[dot(cell)] = palette::of_ring(role);
    }

    let mut screen = Screen::new(width, height);
    for (line, pair) in dots.chunks(2 * width).enumerate() {
        for (column, glyph) in screen.at(line, 0).iter_mut().enumerate() {
            *glyph = Glyph::new('▀', pair[column], pair[width + column]);
        }
    }
    let mut put = |cell: Cell, symbol: char, ground: Colour| {
        screen.at(cell.row / (2 * scale), cell.column / scale)[0] =
            Glyph::new(symbol, PAPER, ground);
    };
    for (cell, mark, symbol) in symbols(picture.maze, picture.ends[1]) {
        let symbol = match mark {
            Mark::Arrow(way) => super::ONE_WAY_ARROWS[way as usize],
            _ => symbol.chars().last().unwrap_or(' '),
        };
        put(cell, symbol, INK);
    }
    if let Some(start) = picture.start {
        put(start, picture.ends[0], INK);
    }
    if let Some(losing) = picture.losing_move {
        put(losing.to, '!', palette::ALERT);
    }
    screen
}
