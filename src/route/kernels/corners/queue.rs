//! Things by their estimate, in buckets a fraction of a step wide.
//!
//! Within a bucket the newest comes first, which heads straight for the goal among ways that tie. So a
//! thing may be taken before one that is a little better.

use super::metric::{FineLength, Metric};

const BUCKETS_A_STEP: FineLength = 4;
/// The last one takes all that lie beyond the others.
const BUCKETS: usize = 1 << 12;
const WORD: usize = u64::BITS as usize;

/// How many things were pushed before this one.
pub(super) type Ticket = u32;
const NO_TICKET: Ticket = Ticket::MAX;

#[derive(Clone, Copy)]
struct Waiting<T> {
    estimate: FineLength,
    next: Ticket,
    thing: T,
}

/// It keeps what has been taken, too.
#[derive(Clone)]
pub(super) struct EstimateQueue<T> {
    entries: Vec<Waiting<T>>,
    /// The newest entry of each bucket that is in use.
    newest: Box<[Ticket; BUCKETS]>,
    in_use: [u64; BUCKETS / WORD],
    /// No bucket before this one is in use.
    first: usize,
    /// The estimate at which the first of all begins.
    base: FineLength,
    /// A bucket is two to this power wide.
    width: u32,
}

impl<T: Copy> EstimateQueue<T> {
    pub(super) fn new(metric: Metric) -> Self {
        Self {
            entries: Vec::new(),
            newest: Box::new([NO_TICKET; BUCKETS]),
            in_use: [0; BUCKETS / WORD],
            first: 0,
            base: 0,
            width: (metric.straight / BUCKETS_A_STEP).ilog2(),
        }
    }

    /// Hands back all that was pushed. No estimate from now on will be under `least`.
    pub(super) fn clear(&mut self, least: FineLength) -> impl Iterator<Item = T> {
        self.begin_at(least);
        self.entries.drain(..).map(|entry| entry.thing)
    }

    fn begin_at(&mut self, least: FineLength) {
        self.in_use.fill(0);
        (self.first, self.base) = (0, least);
    }

    #[inline(always)]
    pub(super) fn get(&self, ticket: Ticket) -> T {
        self.entries[ticket as usize].thing
    }

    #[inline(always)]
    pub(super) fn push(&mut self, thing: T, estimate: FineLength) {
        let next = self.file(self.entries.len() as Ticket, estimate);
        self.entries.push(Waiting {
            estimate,
            next,
            thing,
        });
    }

    /// Makes `ticket` the newest of its bucket, and returns the one that was.
    #[inline(always)]
    fn file(&mut self, ticket: Ticket, estimate: FineLength) -> Ticket {
        let bucket =
            (estimate.saturating_sub(self.base) >> self.width).min(BUCKETS as u64 - 1) as usize;
        let (word, bit) = (&mut self.in_use[bucket / WORD], 1 << (bucket % WORD));
        let before = std::mem::replace(&mut self.newest[bucket], ticket);
        let was_empty = *word & bit == 0;
        *word |= bit;
        self.first = self.first.min(bucket);
        std::hint::select_unpredictable(was_empty, NO_TICKET, before)
    }

    /// One of the first bucket whose estimate is under `limit`. Those that are not are dropped.
    #[inline(always)]
    pub(super) fn pop(&mut self, limit: FineLength) -> Option<Ticket> {
        loop {
            let word = (self.first / WORD..BUCKETS / WORD).find(|&word| self.in_use[word] != 0)?;
            self.first = word * WORD + self.in_use[word].trailing_zeros() as usize;
            if self.first as FineLength > limit.saturating_sub(self.base) >> self.width {
                return None;
            } else if self.first == BUCKETS - 1 {
                self.spread_last();
                continue;
            }
            let ticket = self.newest[self.first];
            let entry = &self.entries[ticket as usize];
            self.newest[self.first] = entry.next;
            self.in_use[word] &= !(u64::from(entry.next == NO_TICKET) << (self.first % WORD));
            if entry.estimate < limit {
                return Some(ticket);
            }
        }
    }

    #[cold]
    fn spread_last(&mut self) {
        let entry = |ticket: Ticket| Some((ticket, self.entries.get(ticket as usize)?));
        let last =
            std::iter::successors(entry(self.newest[BUCKETS - 1]), |(_, one)| entry(one.next));
        let last: Vec<_> = last.map(|(ticket, one)| (one.estimate, ticket)).collect();
        self.begin_at(last.iter().min().map_or(0, |&(estimate, _)| estimate));
        for (estimate, ticket) in last {
            self.entries[ticket as usize].next = self.file(ticket, estimate);
        }
    }
}
