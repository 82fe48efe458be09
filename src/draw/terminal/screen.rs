//! A rectangle of coloured characters.

use std::fmt::Write;

use crate::draw::palette::{Colour, FLOOR, WALL};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Glyph {
    pub(super) symbol: char,
    pub(super) ink: Colour,
    pub(super) ground: Colour,
}

impl Glyph {
    pub(super) fn new(symbol: char, ink: Colour, ground: Colour) -> Self {
        Self {
            symbol,
            ink,
            ground,
        }
    }

    /// The ground stays.
    pub(super) fn write(&mut self, symbol: char, ink: Colour) {
        self.symbol = symbol;
        self.ink = ink;
    }
}

pub(super) struct Screen {
    width: usize,
    glyphs: Vec<Glyph>,
}

impl Screen {
    pub(super) fn new(width: usize, height: usize) -> Self {
        let glyphs = vec![Glyph::new(' ', WALL, FLOOR); width * height];
        Self { width, glyphs }
    }

    /// From there to the end of the line.
    pub(super) fn at(&mut self, line: usize, column: usize) -> &mut [Glyph] {
        &mut self.glyphs[line * self.width..][column..self.width]
    }

    pub(super) fn plain(&self) -> String {
        let mut text = String::new();
        for line in self.glyphs.chunks(self.width) {
            text.extend(line.iter().map(|glyph| glyph.symbol));
            text.truncate(text.trim_end_matches(' ').len());
            text.push('\n');
        }
        text
    }

    pub(super) fn coloured(&self) -> String {
        let mut text = String::new();
        for line in self.glyphs.chunks(self.width) {
            for run in line.chunk_by(|one, next| one.ink == next.ink && one.ground == next.ground) {
                let ink = run[0].ink.ansi();
                let ground = run[0].ground.ansi();
                let _ = write!(text, "\x1b[38;5;{ink};48;5;{ground}m");
                text.extend(run.iter().map(|glyph| glyph.symbol));
            }
            text += "\x1b[0m\n";
        }
        text
    }
}
