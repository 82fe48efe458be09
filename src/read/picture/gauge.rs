//! How wide the passages and the walls of a drawing are. Every later test is in these measures, so
//! that the size of a picture makes no difference.

use std::ops::Range;

use super::mask::Mask;

/// Where passages are narrower than this, a pixel is a cell, and every speck is a wall.
pub(super) const LEAST_DRAWN_PASSAGE: usize = 5;

/// Lines across the picture, in each direction.
const MOST_LINES: usize = 200;
const GOLDEN_RATIO: f64 = 1.618_034;

/// At most `most` of the places below `length`. Evenly spaced ones could all fall on walls.
pub(super) fn scattered(length: usize, most: usize) -> impl Iterator<Item = usize> {
    (0..length.min(most)).map(move |line| match length <= most {
        true => line,
        false => ((line as f64 * GOLDEN_RATIO).fract() * length as f64) as usize,
    })
}

/// In pixels.
#[derive(Clone, Copy, Debug)]
pub(super) struct Gauge {
    pub(super) passage: usize,
    pub(super) wall: usize,
}

impl Gauge {
    /// For a picture that shows no other.
    pub(super) const PIXELS: Self = Self {
        passage: 1,
        wall: 1,
    };

    /// A line across the maze meets passages crosswise and lengthwise. The crosswise stretches are
    /// the short ones, and make up well over a fifth of its length. `None` if no floor lies between ink.
    pub(super) fn of(ink: &Mask) -> Option<Self> {
        let frame = ink.bounds()?;
        let mut passages = Vec::new();
        let mut walls = Vec::new();
        let lines = |span: &Range<usize>| {
            let first = span.start;
            scattered(span.len(), MOST_LINES).map(move |line| first + line)
        };
        // `last` is where the wall before it on its line ends.
        let mut add = |wall: Range<usize>, last: &mut Option<usize>| {
            passages.extend(last.replace(wall.end).map(|end| wall.start - end));
            walls.push(wall.len());
        };
        for row in lines(&frame.rows) {
            let mut last = None;
            ink.runs(row).for_each(|wall| add(wall, &mut last));
        }
        for column in lines(&frame.columns) {
            let mut last = None;
            ink.runs_down(column).for_each(|wall| add(wall, &mut last));
        }
        passages.sort_unstable();
        let third = walls.len() / 3;
        let mut left = passages.iter().sum::<usize>() / 6;
        let passage = passages.iter().find(|&&length| {
            left = left.saturating_sub(length);
            left == 0
        });
        let wall = *walls.select_nth_unstable(third).1;
        let narrowest = Self {
            passage: *passages.first()?,
            wall,
        };
        // A small maze may have few narrow places, but its lattice gives them away.
        if narrowest.measures(&passages) {
            return Some(narrowest);
        }
        Some(Self {
            passage: *passage?,
            wall,
        })
    }

    /// Whether its walls are thin, and each of the `passages` is a whole number of its rooms.
    fn measures(self, passages: &[usize]) -> bool {
        let is_whole = |length: &usize| (length + self.wall + 1) % self.pitch() <= 2;
        self.passage >= 4 * self.wall.max(LEAST_DRAWN_PASSAGE) && passages.iter().all(is_whole)
    }

    /// From one wall to the next.
    pub(super) fn pitch(self) -> usize {
        self.passage + self.wall
    }
}
