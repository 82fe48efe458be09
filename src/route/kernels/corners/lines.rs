//! The lines that lead on from each corner, scanned when they are first needed.

use super::TICKS_A_SCAN;
use super::sight::{SeenTurn, Sight};
use crate::budget::{Meter, bytes_of};
use crate::cpu::{prefetch, with_widest_vectors};
use crate::graph::Node;
use crate::{Direction, GaveUp};

const WORDS_A_CELL: usize = 4;
const MOST_WORDS: usize = 1 << 26;

/// A corner, above two bits for the heading in which a way comes to it.
#[derive(Clone, Copy)]
pub(super) struct CornerApproach(u32);

impl CornerApproach {
    #[inline(always)]
    pub(super) fn of(seen: SeenTurn) -> Self {
        Self(seen.corner << 2 | seen.way as u32)
    }

    #[inline(always)]
    pub(super) fn corner(self) -> Node {
        self.0 >> 2
    }

    #[inline(always)]
    pub(super) fn heading(self) -> Direction {
        Direction::ALL[self.0 as usize % 4]
    }
}

#[derive(Clone)]
pub(super) struct KeptLines {
    /// For each [`CornerApproach`], where its list begins; or 0, until it is scanned.
    starts: Vec<u32>,
    /// Each list has its length, and then its approaches.
    words: Vec<u32>,
    /// At so many words, all are forgotten.
    room: usize,
}

impl KeptLines {
    pub(super) fn new(corners: usize, cells: usize) -> Self {
        Self {
            starts: vec![0; 4 * corners],
            words: Vec::new(),
            room: cells.saturating_mul(WORDS_A_CELL).min(MOST_WORDS),
        }
    }

    pub(super) fn most_bytes(&self) -> u64 {
        bytes_of::<u32>(self.starts.len() + self.room)
    }

    /// Scans from `approach`, unless that has been done.
    #[inline(always)]
    pub(super) fn ensure(
        &mut self,
        approach: CornerApproach,
        sight: &Sight,
        meter: &mut Meter,
    ) -> Result<(), GaveUp> {
        match self.starts[approach.0 as usize] {
            0 => meter.tick(self.scan(approach, sight) * TICKS_A_SCAN),
            _ => Ok(()),
        }
    }

    /// The turns that follow the `approach` that was last [ensured](Self::ensure).
    #[inline(always)]
    pub(super) fn from(&self, approach: CornerApproach) -> impl Iterator<Item = CornerApproach> {
        let start = self.starts[approach.0 as usize] as usize;
        let list = &self.words[start..][..self.words[start - 1] as usize];
        list.iter().copied().map(CornerApproach)
    }

    #[inline(always)]
    pub(super) fn prefetch_start(&self, approach: CornerApproach) {
        prefetch(&self.starts[approach.0 as usize]);
    }

    #[inline(always)]
    pub(super) fn prefetch_list(&self, approach: CornerApproach) {
        if let Some(first) = self.words.get(self.starts[approach.0 as usize] as usize) {
            prefetch(first);
        }
    }

    #[inline(never)]
    fn scan(&mut self, approach: CornerApproach, sight: &Sight) -> usize {
        if self.words.len() >= self.room {
            self.words.clear();
            self.starts.fill(0);
        }
        self.words.push(0);
        let (start, corner) = (self.words.len(), approach.corner());
        let (spot, fan) = (
            sight.spots[corner as usize],
            sight.fan(corner, approach.heading()),
        );
        let scans = with_widest_vectors(
            #[inline(always)]
            || {
                sight.look(spot, fan, |seen| {
                    self.words.push(CornerApproach::of(seen).0)
                })
            },
        );
        self.words[start - 1] = (self.words.len() - start) as u32;
        self.starts[approach.0 as usize] = start as u32;
        scans
    }
}
