//! Which variable to guess next: the one most often met in recent conflicts.

const ABSENT: u32 = u32::MAX;
const FIRST_REWARD: u64 = 1 << 20;
/// Each conflict counts for this part more than the one before.
const GROWTH: u64 = 8;
/// Scores are scaled down before they can overflow.
const LARGEST_REWARD: u64 = 1 << 54;
const SCALE_BITS: u32 = 34;

/// A binary heap by score, and then by the lowest index. Most variables never meet a conflict, and
/// those wait outside it, in the order of their indices.
pub(super) struct Agenda {
    scores: Vec<u64>,
    heap: Vec<u32>,
    places: Vec<u32>,
    /// No variable before this one waits outside the heap.
    first_unscored: usize,
    reward: u64,
}

impl Agenda {
    pub(super) fn new(variables: usize) -> Self {
        Self {
            scores: vec![0; variables],
            heap: Vec::new(),
            places: vec![ABSENT; variables],
            first_unscored: 0,
            reward: FIRST_REWARD,
        }
    }

    pub(super) fn reward(&mut self, variable: usize, weight: u64) {
        self.scores[variable] += weight * self.reward;
        if self.places[variable] != ABSENT {
            self.rise(variable as u32, self.places[variable] as usize);
        }
    }

    pub(super) fn age(&mut self) {
        self.reward += self.reward / GROWTH;
        if self.reward > LARGEST_REWARD {
            self.reward >>= SCALE_BITS;
            self.scores
                .iter_mut()
                .for_each(|score| *score >>= SCALE_BITS);
        }
    }

    #[inline]
    pub(super) fn put_back(&mut self, variable: usize) {
        if self.scores[variable] == 0 {
            self.first_unscored = self.first_unscored.min(variable);
        } else if self.places[variable] == ABSENT {
            self.heap.push(variable as u32);
            self.rise(variable as u32, self.heap.len() - 1);
        }
    }

    /// The best variable that `is_open`. Those before it are dropped, until they are put back.
    pub(super) fn next(&mut self, mut is_open: impl FnMut(usize) -> bool) -> Option<usize> {
        while let Some(variable) = self.pop() {
            if is_open(variable) {
                return Some(variable);
            }
        }
        let found = (self.first_unscored..self.scores.len()).find(|&variable| is_open(variable));
        self.first_unscored = found.unwrap_or(self.scores.len());
        found
    }

    fn pop(&mut self) -> Option<usize> {
        let last = self.heap.pop()?;
        let first = self.heap.first().copied().unwrap_or(last);
        self.places[first as usize] = ABSENT;
        if first != last {
            self.sink(last);
        }
        Some(first as usize)
    }

    fn is_before(&self, one: u32, other: u32) -> bool {
        (self.scores[one as usize], other) > (self.scores[other as usize], one)
    }

    fn put(&mut self, variable: u32, place: usize) {
        self.heap[place] = variable;
        self.places[variable as usize] = place as u32;
    }

    fn rise(&mut self, variable: u32, mut place: usize) {
        while place > 0 && self.is_before(variable, self.heap[(place - 1) / 2]) {
            self.put(self.heap[(place - 1) / 2], place);
            place = (place - 1) / 2;
        }
        self.put(variable, place);
    }

    fn sink(&mut self, variable: u32) {
        let mut place = 0;
        loop {
            let mut child = 2 * place + 1;
            if child + 1 < self.heap.len() && self.is_before(self.heap[child + 1], self.heap[child])
            {
                child += 1;
            }
            if child >= self.heap.len() || self.is_before(variable, self.heap[child]) {
                return self.put(variable, place);
            }
            self.put(self.heap[child], place);
            place = child;
        }
    }
}
