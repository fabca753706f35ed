//! Builds hub labels for the graph of corners, by pruned searches (after Akiba, Iwata and Yoshida).
//!
//! Corners become hubs one by one. A new hub labels just those corners to which no earlier hub lies on a shortest way,
//! so in the end any two joined corners share a hub on a shortest way between them. The order decides only the size.

use super::corners::Corners;
use super::onward;
use super::ranking::{Branch, busiest};
use crate::bitmap::Bitmap;
use crate::lengths::{Lengths, Point};
use crate::map::Tuning;
use crate::support::radix::RadixQueue;

/// More than any length, and safe to add to one.
pub(crate) const FAR: u64 = 1 << 62;

/// The bounds on the work after which to give up, in about nanoseconds. Labels that take more are too long to gain much.
const LEAST_WORK: u64 = 20_000_000;
const MOST_WORK: u64 = 3_000_000_000;

/// How many times over a round's sample of trees should cover the corners.
const SAMPLE_DEPTH: usize = 6;

/// A corner's way to one hub.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Entry {
    pub length: u64,
    pub hub: u32,
    /// The corner's place in the hub's tree.
    pub twig: u32,
}

/// A corner in a hub's tree of shortest ways.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Twig {
    pub at: u32,
    /// How many places back the next corner towards the hub is; 0 for the hub.
    pub back: u32,
}

/// What a query reads first of a corner.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Post {
    /// Its own number as a hub.
    pub hub: u32,
    /// Its [`onward::sectors`].
    onward: u32,
}

impl Post {
    /// Whether a shortest route that comes to this corner, which is `at`, can go on to another.
    #[inline]
    pub fn goes_on(self, from: Point, at: Point) -> bool {
        self.onward >> onward::sector(from, at) & 1 == 1
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Labels {
    pub posts: Vec<Post>,
    /// For each corner, in order of hub.
    pub entries: Vec<Vec<Entry>>,
    /// For each hub.
    pub trees: Vec<Box<[Twig]>>,
}

struct Builder<'a> {
    lengths: Lengths,
    corners: &'a Corners,
    neighbours: Vec<Box<[u32]>>,
    labels: Labels,
    /// From the root of the search under way: to each hub of its label, and to each corner, with the branch before.
    to_hub: Vec<u64>,
    reached: Vec<(u64, u32)>,
    open: RadixQueue,
    work: u64,
    most_work: u64,
}

impl Labels {
    /// `None` if they would take too long, or more than `bytes`. Both are counted, not measured, so the result is the
    /// same on any machine.
    pub fn of(bitmap: &Bitmap, corners: &Corners, lengths: Lengths, bytes: usize, tuning: &Tuning) -> Option<Self> {
        let count = corners.points.len();
        // Each corner's share of the builder's tables and of a sample.
        let mut bytes = bytes.checked_sub(count * (160 + 48 * (SAMPLE_DEPTH + 1)))?;
        let mut builder = Builder {
            lengths,
            corners,
            neighbours: Vec::with_capacity(count),
            labels: Self {
                posts: Vec::with_capacity(count),
                entries: vec![Vec::new(); count],
                trees: Vec::with_capacity(count),
            },
            to_hub: vec![FAR; count],
            reached: vec![(FAR, 0); count],
            open: RadixQueue::default(),
            work: 0,
            most_work: tuning.hub_work_per_cell.saturating_mul(bitmap.area()).clamp(LEAST_WORK, MOST_WORK),
        };
        let mut seen = Vec::new();
        for &point in &corners.points {
            builder.work += corners.seen_from(bitmap, point, &mut seen);
            bytes = bytes.checked_sub(seen.len() * size_of::<u32>()).filter(|_| builder.work < builder.most_work)?;
            let onward = onward::sectors(bitmap, &lengths, point, seen.iter().map(|&(_, at)| at));
            builder.labels.posts.push(Post { hub: 0, onward });
            builder.neighbours.push(seen.iter().map(|&(corner, _)| corner).collect());
        }
        // A fixed shuffle, so that each round's first few are spread over the map.
        let mut waiting: Vec<u32> = (0..count as u32).collect();
        waiting.sort_by_key(|corner| corner.wrapping_mul(0x9e37_79b9));
        let mut is_hub = vec![false; count];
        while !waiting.is_empty() {
            let (mut sample, mut roots) = (Vec::new(), 0);
            while roots < waiting.len() && sample.len() < SAMPLE_DEPTH * count {
                sample.extend(builder.tree(waiting[roots])?);
                roots += 1;
            }
            for hub in busiest(&sample, count) {
                let tree = builder.tree(hub)?;
                bytes = bytes.checked_sub(builder.add_hub(&tree))?;
                is_hub[hub as usize] = true;
            }
            waiting.rotate_left(roots);
            waiting.retain(|&corner| !is_hub[corner as usize]);
        }
        Some(builder.labels)
    }
}

impl Builder<'_> {
    /// The shortest ways from a corner that no hub covers yet; `None` once the work is used up.
    fn tree(&mut self, root: u32) -> Option<Vec<Branch>> {
        let (entries, points) = (&self.labels.entries, &self.corners.points);
        entries[root as usize].iter().for_each(|entry| self.to_hub[entry.hub as usize] = entry.length);
        let (mut tree, mut touched) = (Vec::new(), Vec::new());
        self.open.reset(true);
        self.open.push_whole(0, root);
        self.reached[root as usize] = (0, 0);
        while let Some((length, corner)) = self.open.pop_whole() {
            let (least, parent) = self.reached[corner as usize];
            if length > least {
                continue;
            }
            touched.push(corner);
            let label = &entries[corner as usize];
            self.work += 100 + 2 * label.len() as u64;
            if label.iter().rev().any(|entry| entry.length + self.to_hub[entry.hub as usize] <= length) {
                continue;
            }
            let came_from = tree.get(parent as usize).map(|parent: &Branch| points[parent.corner as usize]);
            let post = self.labels.posts[corner as usize];
            let goes_on = came_from.is_none_or(|from| post.goes_on(from, points[corner as usize]));
            let neighbours = if goes_on { &self.neighbours[corner as usize][..] } else { &[] };
            self.work += 100 + 6 * neighbours.len() as u64;
            for &next in neighbours {
                let length = length + self.lengths.span(points[corner as usize], points[next as usize]);
                if length < self.reached[next as usize].0 {
                    self.reached[next as usize] = (length, tree.len() as u32);
                    self.open.push_whole(length, next);
                }
            }
            tree.push(Branch { corner, length, back: tree.len() as u32 - parent, size: 1 });
        }
        touched.into_iter().for_each(|corner| self.reached[corner as usize].0 = FAR);
        entries[root as usize].iter().for_each(|entry| self.to_hub[entry.hub as usize] = FAR);
        (self.work < self.most_work).then(|| depth_first(tree))
    }

    /// Gives the bytes that it took.
    fn add_hub(&mut self, tree: &[Branch]) -> usize {
        let (hub, mut bytes) = (self.labels.trees.len() as u32, tree.len() * size_of::<Twig>());
        self.labels.posts[tree[0].corner as usize].hub = hub;
        for (branch, twig) in tree.iter().zip(0..) {
            let label = &mut self.labels.entries[branch.corner as usize];
            if label.len() == label.capacity() {
                let more = 4 + label.len() / 4;
                label.reserve_exact(more);
                bytes += more * size_of::<Entry>();
            }
            label.push(Entry { length: branch.length, hub, twig });
        }
        let twig =
            |branch: &Branch| Twig { at: self.corners.points[branch.corner as usize].packed(), back: branch.back };
        self.labels.trees.push(tree.iter().map(twig).collect());
        bytes
    }
}

/// Reorders a tree whose parents come before their children so that each subtree lies together, and counts sizes.
fn depth_first(mut tree: Vec<Branch>) -> Vec<Branch> {
    for index in (1..tree.len()).rev() {
        let Branch { back, size, .. } = tree[index];
        tree[index - back as usize].size += size;
    }
    let mut ordered = tree.clone();
    // For each branch: its new place, and the next free place in its subtree.
    let mut places = vec![(0, 1); tree.len()];
    for (index, branch) in tree.iter().enumerate().skip(1) {
        let (parent, free) = &mut places[index - branch.back as usize];
        let (place, back) = (*free, *free - *parent);
        *free += branch.size;
        places[index] = (place, place + 1);
        ordered[place as usize] = Branch { back, ..*branch };
    }
    ordered
}
