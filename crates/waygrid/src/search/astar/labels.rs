//! A cost for each state: a plane for each mode, in small pages that are made when first written.

use crate::search::board::Word;

const PAGE: u32 = 64;

#[derive(Debug, Default)]
pub(super) struct Labels<W> {
    /// For each page, where it begins in `costs`. The first there stands for all that have not been made.
    pages: Vec<u32>,
    costs: Vec<W>,
    made: Vec<u32>,
}

impl<W: Word> Labels<W> {
    /// Makes every state unreached, in time proportional to the last search.
    pub fn reset(&mut self, expected: usize) {
        self.made.drain(..).for_each(|page| self.pages[page as usize] = 0);
        self.costs.clear();
        self.costs.reserve(expected);
        self.costs.resize(PAGE as usize, W::MAX);
    }

    /// Makes room for the states below `end`, which is a multiple of the page size.
    pub fn cover(&mut self, end: usize) {
        self.pages.resize(self.pages.len().max(end / PAGE as usize), 0);
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.costs[..])
    }

    #[inline(always)]
    fn place(&self, state: u32) -> usize {
        (self.pages[(state / PAGE) as usize] + state % PAGE) as usize
    }

    #[inline(always)]
    pub fn get(&self, state: u32) -> W {
        self.costs[self.place(state)]
    }

    #[inline(always)]
    pub fn get_mut(&mut self, state: u32) -> &mut W {
        let mut place = self.place(state);
        if place < PAGE as usize {
            place += self.add_page(state / PAGE);
        }
        &mut self.costs[place]
    }

    #[inline(never)]
    fn add_page(&mut self, page: u32) -> usize {
        let first = self.costs.len();
        self.costs.extend([W::MAX; PAGE as usize]);
        self.pages[page as usize] = first as u32;
        self.made.push(page);
        first
    }
}
