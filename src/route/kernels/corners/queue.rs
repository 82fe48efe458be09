//! Corners by their estimate, in buckets a fraction of a step wide.
//!
//! Within a bucket the newest comes first, which heads straight for the goal among ways that tie. So a
//! corner may be taken before one that is a little better, and is then taken again.

use crate::graph::Node;

const BUCKETS_A_STEP: f64 = 4.0;
/// The last one takes all that lie beyond the others.
const BUCKETS: usize = 1 << 12;
const WORD: usize = u64::BITS as usize;
const NO_ENTRY: u32 = u32::MAX;

#[derive(Clone, Copy)]
struct Waiting {
    estimate: f64,
    corner: Node,
    next: u32,
}

#[derive(Clone)]
pub(super) struct EstimateQueue {
    entries: Vec<Waiting>,
    /// The newest entry of each bucket that is in use.
    newest: Box<[u32; BUCKETS]>,
    in_use: [u64; BUCKETS / WORD],
    /// No bucket before this one is in use.
    first: usize,
    /// The estimate at which the first of all begins.
    base: f64,
}

impl Default for EstimateQueue {
    fn default() -> Self {
        Self {
            entries: Vec::new(),
            newest: Box::new([NO_ENTRY; BUCKETS]),
            in_use: [0; BUCKETS / WORD],
            first: 0,
            base: 0.0,
        }
    }
}

impl EstimateQueue {
    /// No estimate will be under `least`.
    pub(super) fn clear(&mut self, least: f64) {
        self.entries.clear();
        self.in_use.fill(0);
        (self.first, self.base) = (0, least);
    }

    #[inline(always)]
    pub(super) fn push(&mut self, corner: Node, estimate: f64) {
        let bucket = ((estimate - self.base) * BUCKETS_A_STEP).min((BUCKETS - 1) as f64) as u32
            as usize
            % BUCKETS;
        let (word, bit) = (&mut self.in_use[bucket / WORD], 1 << (bucket % WORD));
        let next = if *word & bit == 0 {
            NO_ENTRY
        } else {
            self.newest[bucket]
        };
        *word |= bit;
        self.newest[bucket] = self.entries.len() as u32;
        self.entries.push(Waiting {
            estimate,
            corner,
            next,
        });
        self.first = self.first.min(bucket);
    }

    /// One of the first bucket whose estimate is under `limit`. Those that are not are dropped.
    #[inline(always)]
    pub(super) fn pop(&mut self, limit: f64) -> Option<Node> {
        loop {
            let word = (self.first / WORD..BUCKETS / WORD).find(|&word| self.in_use[word] != 0)?;
            self.first = word * WORD + self.in_use[word].trailing_zeros() as usize;
            if self.base + self.first as f64 / BUCKETS_A_STEP >= limit {
                return None;
            } else if self.first == BUCKETS - 1 {
                self.spread_last();
                continue;
            }
            let entry = self.entries[self.newest[self.first] as usize];
            self.newest[self.first] = entry.next;
            self.in_use[word] &= !(u64::from(entry.next == NO_ENTRY) << (self.first % WORD));
            if entry.estimate < limit {
                return Some(entry.corner);
            }
        }
    }

    #[cold]
    fn spread_last(&mut self) {
        let entry = |index: u32| self.entries.get(index as usize).copied();
        let last: Vec<Waiting> =
            std::iter::successors(entry(self.newest[BUCKETS - 1]), |one| entry(one.next)).collect();
        self.clear(
            last.iter()
                .map(|one| one.estimate)
                .fold(f64::INFINITY, f64::min),
        );
        for one in last {
            self.push(one.corner, one.estimate);
        }
    }
}
