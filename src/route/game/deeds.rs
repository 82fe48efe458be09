//! What a player has done, as a set of bits.

use std::hash::{Hash, Hasher};

/// Something that can be done once, by its number.
pub(crate) type Deed = usize;

/// So many words of deeds need no allocation. That is all of them, unless keys are spent.
const FIRST_WORDS: usize = 2;

/// All that matters of how the player got where they are.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Deeds {
    /// A bit for each deed.
    first: [u64; FIRST_WORDS],
    later: Option<Box<[u64]>>,
    /// The ordered stops made, and one more once a round trip has passed the exit.
    pub(crate) stage: usize,
}

/// A word at a time, since the search hashes one for each leap that it weighs.
impl Hash for Deeds {
    #[inline]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.first.iter().for_each(|&word| hasher.write_u64(word));
        self.later().iter().for_each(|&word| hasher.write_u64(word));
        hasher.write_usize(self.stage);
    }
}

impl Deeds {
    pub(super) fn all_of(deeds: &[Deed], count: usize) -> Self {
        let mut all = Self::none_of(count);
        deeds.iter().for_each(|&deed| all.add(deed));
        all
    }

    pub(super) fn none_of(count: usize) -> Self {
        let later = count.div_ceil(64).saturating_sub(FIRST_WORDS);
        Self {
            first: [0; FIRST_WORDS],
            later: (later > 0).then(|| vec![0; later].into()),
            stage: 0,
        }
    }

    fn later(&self) -> &[u64] {
        self.later.as_deref().unwrap_or_default()
    }

    #[inline]
    pub(crate) fn has_done(&self, deed: Deed) -> bool {
        let word = match self.first.get(deed / 64) {
            Some(&word) => word,
            None => self.later()[deed / 64 - FIRST_WORDS],
        };
        word >> (deed % 64) & 1 == 1
    }

    #[inline]
    pub(super) fn add(&mut self, deed: Deed) {
        let word = match self.first.get_mut(deed / 64) {
            Some(word) => word,
            None => &mut self.later.as_deref_mut().unwrap_or_default()[deed / 64 - FIRST_WORDS],
        };
        *word |= 1 << (deed % 64);
    }

    /// How many are done here and `among` those too.
    #[inline]
    pub(super) fn count(&self, among: &Self) -> usize {
        let common = |(done, among): (&u64, &u64)| match done & among {
            0 => 0,
            both => both.count_ones() as usize,
        };
        let first: usize = self.first.iter().zip(&among.first).map(common).sum();
        first
            + self
                .later()
                .iter()
                .zip(among.later())
                .map(common)
                .sum::<usize>()
    }

    pub(crate) fn bytes(&self) -> u64 {
        (size_of::<Self>() + size_of_val(self.later())) as u64
    }
}
