//! How wide the passages and the walls of a drawing are. Every later test is in these measures, so
//! that the size of a picture makes no difference.

use super::mask::Mask;
use crate::Cell;

/// Lines across the picture, in each direction.
const MOST_LINES: usize = 200;
const GOLDEN_RATIO: f64 = 1.618_034;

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
        let mut measure = |line: Vec<bool>| {
            let stretches: Vec<&[bool]> = line.chunk_by(|one, next| one == next).collect();
            for (index, stretch) in stretches.iter().enumerate() {
                if stretch[0] {
                    walls.push(stretch.len());
                } else if (1..stretches.len() - 1).contains(&index) {
                    passages.push(stretch.len());
                }
            }
        };
        // Evenly spaced lines could all fall on walls.
        let lines = |length: usize| {
            (0..length.min(MOST_LINES)).map(move |line| {
                if length <= MOST_LINES {
                    line
                } else {
                    ((line as f64 * GOLDEN_RATIO).fract() * length as f64) as usize
                }
            })
        };
        for row in lines(frame.rows.len()) {
            measure(
                frame
                    .columns
                    .clone()
                    .map(|column| ink.get(Cell::new(frame.rows.start + row, column)))
                    .collect(),
            );
        }
        for column in lines(frame.columns.len()) {
            measure(
                frame
                    .rows
                    .clone()
                    .map(|row| ink.get(Cell::new(row, frame.columns.start + column)))
                    .collect(),
            );
        }
        passages.sort_unstable();
        walls.sort_unstable();
        let mut left = passages.iter().sum::<usize>() / 6;
        let passage = passages.iter().find(|&&length| {
            left = left.saturating_sub(length);
            left == 0
        });
        Some(Self {
            passage: *passage?,
            wall: walls[walls.len() / 3],
        })
    }

    /// From one wall to the next.
    pub(super) fn pitch(self) -> usize {
        self.passage + self.wall
    }
}
