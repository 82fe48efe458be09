//! The lines that lead on from each corner, scanned when they are first needed.

use super::TICKS_A_SCAN;
use super::sight::Sight;
use crate::budget::{Meter, bytes_of};
use crate::graph::Node;
use crate::{Direction, GaveUp};

const WORDS_A_CELL: usize = 4;
const MOST_WORDS: usize = 1 << 26;

#[derive(Clone)]
pub(super) struct KeptLines {
    /// For each corner and heading, where its list begins; or 0, until it is scanned.
    starts: Vec<[u32; 4]>,
    /// A list has its length before it. A line is its corner, above two bits for the way of its last move.
    words: Vec<u32>,
    /// At so many words, all are forgotten.
    room: usize,
}

impl KeptLines {
    pub(super) fn new(corners: usize, cells: usize) -> Self {
        Self {
            starts: vec![[0; 4]; corners],
            words: Vec::new(),
            room: cells.saturating_mul(WORDS_A_CELL).min(MOST_WORDS),
        }
    }

    pub(super) fn most_bytes(&self) -> u64 {
        bytes_of::<u32>(4 * self.starts.len() + self.room)
    }

    /// The turns that follow `corner`, for a way that came to it in this `heading`.
    #[inline(always)]
    pub(super) fn from(
        &mut self,
        corner: Node,
        heading: Direction,
        sight: &Sight,
        meter: &mut Meter,
    ) -> Result<impl Iterator<Item = (Node, Direction)> + use<'_>, GaveUp> {
        if self.starts[corner as usize][heading as usize] == 0 {
            meter.tick(self.scan(corner, heading, sight) * TICKS_A_SCAN)?;
        }
        let start = self.starts[corner as usize][heading as usize] as usize;
        let lines = self.words[start..][..self.words[start - 1] as usize].iter();
        Ok(lines.map(|line| (line >> 2, Direction::ALL[*line as usize % 4])))
    }

    #[inline(never)]
    fn scan(&mut self, corner: Node, heading: Direction, sight: &Sight) -> usize {
        if self.words.len() >= self.room {
            self.words.clear();
            self.starts.fill([0; 4]);
        }
        self.words.push(0);
        let (start, spot) = (self.words.len(), sight.spots[corner as usize]);
        let scans = sight.look(spot, sight.fan(spot, heading), |seen| {
            self.words.push(seen.corner << 2 | seen.way as u32);
        });
        self.words[start - 1] = (self.words.len() - start) as u32;
        self.starts[corner as usize][heading as usize] = start as u32;
        scans
    }
}
