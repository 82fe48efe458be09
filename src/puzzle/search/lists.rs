//! Many short lists in one allocation.

use std::ops::Index;

pub(super) struct Lists<T> {
    starts: Vec<u32>,
    items: Vec<T>,
}

impl<T: Copy> Lists<T> {
    /// `count` lists, from pairs of a list's index and an item. Items keep their order.
    pub(super) fn new(count: usize, pairs: impl Iterator<Item = (usize, T)> + Clone) -> Self {
        // Each start is first one place late, and moves up as its list is filled.
        let mut starts = vec![0_u32; count + 2];
        pairs.clone().for_each(|(list, _)| starts[list + 2] += 1);
        for list in 1..starts.len() {
            starts[list] += starts[list - 1];
        }
        let filler = pairs.clone().next();
        let total = starts[count + 1] as usize;
        let mut items = filler.map_or_else(Vec::new, |(_, item)| vec![item; total]);
        pairs.for_each(|(list, item)| {
            items[starts[list + 1] as usize] = item;
            starts[list + 1] += 1;
        });
        Self { starts, items }
    }
}

impl<T> Index<usize> for Lists<T> {
    type Output = [T];

    #[inline]
    fn index(&self, list: usize) -> &[T] {
        &self.items[self.starts[list] as usize..self.starts[list + 1] as usize]
    }
}
