//! Which cells are joined at all, from the runs of open cells in each row.

use crate::bitmap::Bitmap;
use crate::lengths::{EAST, Point, Style};
use crate::support::swar::ones;

/// It keeps its own copy of where runs begin, so it stays true of "not joined" when more cells are shut.
#[derive(Clone, Debug)]
pub(crate) struct Components {
    /// For each word of the bitmap's rows: the cells that begin a run, and how many runs begin before the word.
    beginnings: Vec<(u64, u32)>,
    /// For each run, the first run of its component.
    roots: Vec<u32>,
}

impl Components {
    pub fn of(bitmap: &Bitmap) -> Self {
        let rows = &bitmap.rows;
        let (mut beginnings, mut runs) = (vec![(0, 0); rows.shut.words()], 0);
        for word in rows.words() {
            let begun = !rows.shut.word(word) & rows.shut.read(word as u32 * 64 - 1);
            beginnings[word] = (begun, runs);
            runs += begun.count_ones();
        }
        let mut components = Self { beginnings, roots: (0..runs).collect() };
        // Only a walker that slips between two walls gets anywhere that straight steps cannot.
        let slips = bitmap.style == Style::Eight { corners: 2 };
        let rises = if slips { rows.stride - 1..rows.stride + 2 } else { rows.stride..rows.stride + 1 };
        for rise in rises {
            let touching = |at: u32| !(rows.shut.read(at) | rows.shut.read(at - rise));
            for first in rows.words().map(|word| word as u32 * 64) {
                for at in ones(touching(first) & !touching(first - 1)).map(|bit| first + bit as u32) {
                    let (one, other) =
                        (components.find(components.run(at)), components.find(components.run(at - rise)));
                    components.roots[one.max(other)] = one.min(other) as u32;
                }
            }
        }
        for run in 0..runs as usize {
            components.roots[run] = components.roots[components.roots[run] as usize];
        }
        components
    }

    /// Roughly how many expansions of a search take as long as building this.
    pub fn price(bitmap: &Bitmap) -> u64 {
        bitmap.bends() / 4 + bitmap.rows.shut.words() as u64 / 2
    }

    /// A number that just the open cells joined to this one share.
    pub fn of_cell(&self, bitmap: &Bitmap, at: Point) -> u32 {
        self.roots[self.run(bitmap.rows.position(at.x, at.y))]
    }

    /// The cells of the component that has most.
    pub fn main_part<'a>(&'a self, bitmap: &'a Bitmap) -> impl Iterator<Item = Point> + Clone {
        let rows = &bitmap.rows;
        let beginnings = rows.words().flat_map(|word| ones(self.beginnings[word].0).map(move |bit| word * 64 + bit));
        let runs = beginnings.map(|at| (at as u32, rows.shut.distance(at as u32, true))).zip(&self.roots);
        let mut sizes = vec![0; self.roots.len()];
        runs.clone().for_each(|((_, length), &root)| sizes[root as usize] += length);
        let largest = (0..sizes.len() as u32).max_by_key(|&root| sizes[root as usize]);
        runs.filter(move |&(_, &root)| Some(root) == largest).flat_map(|((at, length), _)| {
            let first = rows.point(at);
            (0..length as i32).map(move |along| first.moved(EAST, along))
        })
    }

    fn run(&self, at: u32) -> usize {
        let (begun, before) = self.beginnings[at as usize / 64];
        (before + (begun << (63 - at % 64)).count_ones() - 1) as usize
    }

    fn find(&mut self, mut run: usize) -> usize {
        while self.roots[run] as usize != run {
            self.roots[run] = self.roots[self.roots[run] as usize];
            run = self.roots[run] as usize;
        }
        run
    }
}
