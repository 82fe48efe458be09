//! Letters as pixels. The font has the Latin, Greek and Cyrillic alphabets among others, and shows
//! an empty box for what it lacks.

use std::sync::Arc;

use ab_glyph::{Font as _, FontRef, ScaleFont, point};
use rustc_hash::FxHashMap;

use crate::draw::shape::Font;

/// How far down its line a letter stands, so that a capital is in the middle.
const BASELINE: f32 = 0.765;

/// For each pixel of a character's box, row by row, how much of it is inked.
pub(super) type Covers = Arc<[u8]>;

/// Draws each character once.
#[derive(Default)]
pub(super) struct Glyphs(FxHashMap<(char, Font), Covers>);

impl Glyphs {
    pub(super) fn covers(&mut self, symbol: char, font: Font) -> Covers {
        let entry = self.0.entry((symbol, font));
        entry.or_insert_with(|| drawn(symbol, font).into()).clone()
    }
}

fn drawn(symbol: char, font: Font) -> Vec<u8> {
    let file = match font.is_bold() {
        true => dejavu::sans_mono::bold(),
        false => dejavu::sans_mono::regular(),
    };
    let face = FontRef::try_from_slice(file).expect("the font is built in");
    let [width, height] = font.size().map(|pixels| pixels as f32);
    let scale = width / face.as_scaled(1.0).h_advance(face.glyph_id('0'));
    let origin = point(0.0, (BASELINE * height).round());
    let glyph = face.glyph_id(symbol).with_scale_and_position(scale, origin);
    let mut covers = vec![0; (width * height) as usize];
    if let Some(outline) = face.outline_glyph(glyph) {
        let corner = outline.px_bounds().min;
        outline.draw(|across, down, cover| {
            let [x, y] = [corner.x + across as f32, corner.y + down as f32];
            if (0.0..width).contains(&x) && (0.0..height).contains(&y) {
                covers[(y * width + x) as usize] = (cover * 255.0) as u8;
            }
        });
    }
    covers
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn letters_of_other_alphabets_have_shapes_of_their_own() {
        let mut shapes: Vec<Vec<u8>> = "? 迷ЖщλñL"
            .chars()
            .map(|symbol| drawn(symbol, Font::LargeBold))
            .collect();
        shapes.sort();
        shapes.dedup();
        assert_eq!(shapes.len(), 8);
    }
}
