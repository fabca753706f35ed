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
    pub fn view(&self) -> View<'_, W> {
        View { pages: &self.pages, costs: &self.costs }
    }

    /// Calls `change` with each item and the label of its state.
    #[inline(always)]
    pub fn update<T>(&mut self, items: &[T], state: impl Fn(&T) -> u32, mut change: impl FnMut(&T, &mut W)) {
        let mut done = 0;
        loop {
            let (pages, costs) = (&self.pages[..], &mut self.costs[..]);
            let page = loop {
                let Some(item) = items.get(done) else { return };
                let (page, place) = (state(item) / PAGE, state(item) % PAGE);
                match pages[page as usize] {
                    0 => break page,
                    first => change(item, &mut costs[(first + place) as usize]),
                }
                done += 1;
            };
            self.add_page(page);
        }
    }

    #[inline(never)]
    fn add_page(&mut self, page: u32) {
        let first = self.costs.len();
        self.costs.extend([W::MAX; PAGE as usize]);
        self.pages[page as usize] = first as u32;
        self.made.push(page);
    }
}

#[derive(Clone, Copy)]
pub(super) struct View<'a, W> {
    pages: &'a [u32],
    costs: &'a [W],
}

impl<W: Word> View<'_, W> {
    #[inline(always)]
    pub fn get(self, state: u32) -> W {
        self.costs[(self.pages[(state / PAGE) as usize] + state % PAGE) as usize]
    }
}
