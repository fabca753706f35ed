//! A cost for each index, in small pages that are made when first written, so that a search pays for what it touches.

use super::board::Word;

pub(crate) const PAGE: u32 = 64;

#[derive(Clone, Debug, Default)]
pub(crate) struct Pages<W> {
    /// For each page, where it begins in `costs`. The first there stands for all that have not been made.
    pub table: Vec<u32>,
    /// `W::MAX` where there is none.
    pub costs: Vec<W>,
    made: Vec<u32>,
}

/// Where an index lies in [`Pages::costs`]. It is below [`PAGE`] if its page has not been made.
#[inline(always)]
pub(crate) fn slot(table: &[u32], index: u32) -> usize {
    (table[(index / PAGE) as usize] + index % PAGE) as usize
}

impl<W: Word> Pages<W> {
    /// Drops every cost, in time proportional to the pages made.
    pub fn reset(&mut self, expected: usize) {
        self.made.drain(..).for_each(|page| self.table[page as usize] = 0);
        self.costs.clear();
        self.costs.reserve(expected + PAGE as usize);
        self.costs.resize(PAGE as usize, W::MAX);
    }

    /// Makes room for the indices below `end`, which is a multiple of the page size.
    pub fn cover(&mut self, end: usize) {
        self.table.resize(self.table.len().max(end / PAGE as usize), 0);
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.costs[..])
    }

    /// Calls `change` with each item and the cost at its index.
    #[inline(always)]
    pub fn update<T>(&mut self, items: &[T], index: impl Fn(&T) -> u32, mut change: impl FnMut(&T, &mut W)) {
        let mut done = 0;
        loop {
            let (table, costs) = (&self.table[..], &mut self.costs[..]);
            let missing = loop {
                let Some(item) = items.get(done) else { return };
                match table[(index(item) / PAGE) as usize] {
                    0 => break index(item),
                    first => change(item, &mut costs[(first + index(item) % PAGE) as usize]),
                }
                done += 1;
            };
            self.make_slot(missing);
        }
    }

    /// The same as [`slot`], once the page has been made.
    #[inline(never)]
    pub fn make_slot(&mut self, index: u32) -> usize {
        if self.table[(index / PAGE) as usize] == 0 {
            self.table[(index / PAGE) as usize] = self.costs.len() as u32;
            self.costs.extend([W::MAX; PAGE as usize]);
            self.made.push(index / PAGE);
        }
        slot(&self.table, index)
    }

    /// The indices of the pages that have been made, in order.
    pub fn indices(&self) -> impl Iterator<Item = u32> + use<W> {
        let mut made = self.made.clone();
        made.sort_unstable();
        made.into_iter().flat_map(|page| page * PAGE..(page + 1) * PAGE)
    }
}
