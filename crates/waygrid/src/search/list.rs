//! Appending without a branch: an unwanted item is written and not counted.

#[derive(Debug, Default)]
pub(crate) struct List<T> {
    items: Vec<T>,
    pub len: usize,
}

impl<T: Copy + Default> List<T> {
    /// The room after the items so far, with space for `more`.
    #[inline]
    pub fn room(&mut self, more: usize) -> &mut [T] {
        if self.items.len() <= self.len + more {
            self.items.resize(self.len + more + 1, T::default());
        }
        &mut self.items[self.len..][..=more]
    }

    pub fn clear(&mut self) {
        self.len = 0;
    }

    #[inline]
    pub fn push(&mut self, item: T) {
        self.room(1)[0] = item;
        self.len += 1;
    }

    #[inline]
    pub fn items_mut(&mut self) -> &mut [T] {
        &mut self.items[..self.len]
    }

    #[inline]
    pub fn items(&self) -> &[T] {
        &self.items[..self.len]
    }
}
