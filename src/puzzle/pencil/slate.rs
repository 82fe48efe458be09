//! Numbers that can be rubbed out again, back to where a supposition was made.

use super::ForcedStep;

#[derive(Default)]
pub(super) struct Slate {
    words: Vec<u64>,
    /// While something is supposed, each change with what stood there before.
    changes: Option<Vec<(usize, u64)>>,
    pub(super) is_logging: bool,
    pub(super) log: Vec<ForcedStep>,
}

impl Slate {
    pub(super) fn new(words: Vec<u64>) -> Self {
        Self {
            words,
            ..Self::default()
        }
    }

    #[inline]
    pub(super) fn words(&self) -> &[u64] {
        &self.words
    }

    #[inline]
    pub(super) fn set(&mut self, index: usize, word: u64) {
        let before = std::mem::replace(&mut self.words[index], word);
        if let Some(changes) = &mut self.changes {
            changes.push((index, before));
        }
    }

    pub(super) fn suppose(&mut self) {
        self.changes = Some(Vec::with_capacity(256));
    }

    pub(super) fn is_supposing(&self) -> bool {
        self.changes.is_some()
    }

    pub(super) fn rub_out(&mut self) {
        for (index, before) in self.changes.take().into_iter().flatten().rev() {
            self.words[index] = before;
        }
    }

    /// What follows from a supposition is no step.
    #[inline]
    pub(super) fn note(&mut self, step: impl FnOnce() -> ForcedStep) {
        if self.is_logging && !self.is_supposing() {
            self.log.push(step());
        }
    }
}
