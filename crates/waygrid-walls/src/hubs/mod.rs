//! Answers from prepared labels, with no search.
//!
//! Exact on a plain map where corners are not cut, and on which no cell has opened or shut since it was prepared. Unless
//! the direct way is open, a shortest route goes to a [corner](corners) that the start sees, and on by a hub
//! that this shares with a corner that the goal sees.

mod corners;
mod labelling;
mod onward;
mod ranking;
mod trial;

use crate::bitmap::Bitmap;
use crate::components::Components;
use crate::lengths::{Lengths, Point};
use crate::map::Tuning;
use crate::support::prefetch::prefetch;
use crate::trip::{Found, Log, Stopped, Trip};
use corners::Corners;
use labelling::{Entry, FAR, Labels};

#[derive(Clone, Debug)]
pub(crate) struct Hubs {
    pub lengths: Lengths,
    corners: Corners,
    labels: Labels,
}

#[derive(Debug, Default)]
pub(crate) struct Memory {
    /// The length from the start to each hub; `FAR` between queries.
    to_hub: Vec<u64>,
    seen: Vec<(u32, Point)>,
    /// For the start and the goal.
    views: [View; 2],
}

/// The corners that one end of the route sees, each with the length to it.
#[derive(Debug, Default)]
struct View {
    /// All of them, by their numbers as hubs. Any may be a route's only corner.
    hubs: Vec<(u32, u64)>,
    /// Those from which a route can go on to other corners.
    gates: Vec<(u32, u64)>,
}

impl Hubs {
    /// `None` if the moves cut corners, or the labels would not pay, or would take too much time or more than `bytes`.
    pub fn of(
        bitmap: &Bitmap,
        components: &Components,
        lengths: Lengths,
        bytes: usize,
        tuning: &Tuning,
    ) -> Option<Self> {
        let corners = (!bitmap.style.cuts_corners()).then(|| Corners::of(bitmap, bytes / 512))??;
        trial::is_worth_preparing(bitmap, &corners, lengths, components.main_part(bitmap), tuning).then_some(())?;
        Some(Self { lengths, labels: Labels::of(bitmap, &corners, lengths, bytes, tuning)?, corners })
    }

    pub fn search(&self, trip: &Trip, memory: &mut Memory, log: &mut Log) -> Result<Found, Stopped> {
        let Memory { to_hub, seen, views } = memory;
        for (view, end) in views.iter_mut().zip([trip.start, trip.goal]) {
            self.corners.seen_from(trip.bitmap, end, seen);
            log.expand(seen.len() as u64)?;
            self.sort_out(end, seen, view);
        }
        to_hub.resize(self.labels.trees.len(), FAR);
        let ([near, far], to_hub) = (&*views, to_hub.as_mut_slice());
        self.for_each_way(near, |way| to_hub[way.hub as usize] = to_hub[way.hub as usize].min(way.length));
        let (mut best, mut last) = (FAR, None);
        self.for_each_way(far, |way| {
            let total = to_hub[way.hub as usize] + way.length;
            if total < best {
                std::hint::cold_path();
                (best, last) = (total, Some(way));
            }
        });
        let (mut first, wanted) = (None, last.map_or((u32::MAX, 0), |last| (last.hub, best - last.length)));
        self.for_each_way(near, |way| {
            to_hub[way.hub as usize] = FAR;
            if way.length == wanted.1 && way.hub == wanted.0 {
                std::hint::cold_path();
                first = Some(way);
            }
        });
        let Some((first, last)) = first.zip(last) else { return Ok(Found::NoRoute) };
        let trail = &mut *log.trail;
        trail.push(trip.goal);
        self.climb(last, trail);
        trail.pop();
        let hub = trail.len();
        trail.push(trip.start);
        self.climb(first, trail);
        trail[hub..].reverse();
        Ok(Found::Route)
    }

    fn sort_out(&self, end: Point, seen: &[(u32, Point)], View { hubs, gates }: &mut View) {
        hubs.resize(seen.len(), (0, 0));
        gates.resize(seen.len(), (0, 0));
        let mut kept = 0;
        for (&(corner, at), hub) in seen.iter().zip(hubs) {
            let (post, length) = (self.labels.posts[corner as usize], self.lengths.span(end, at));
            (*hub, gates[kept]) = ((post.hub, length), (corner, length));
            kept += usize::from(post.goes_on(end, at));
        }
        gates.truncate(kept);
        for &(corner, _) in &*gates {
            (0..8).for_each(|line| prefetch(&self.labels.entries[corner as usize], 4 * line));
        }
    }

    /// Calls `visit` with each way from an end of the route to a hub.
    #[inline(always)]
    fn for_each_way(&self, view: &View, mut visit: impl FnMut(Entry)) {
        view.hubs.iter().for_each(|&(hub, length)| visit(Entry { length, hub, twig: 0 }));
        for &(corner, length) in &view.gates {
            for entry in &self.labels.entries[corner as usize] {
                visit(Entry { length: length + entry.length, ..*entry });
            }
        }
    }

    /// Adds the corners from an entry's own to its hub.
    fn climb(&self, entry: Entry, trail: &mut Vec<Point>) {
        let (tree, mut place) = (&self.labels.trees[entry.hub as usize], entry.twig as usize);
        loop {
            trail.push(Point::unpacked(tree[place].at));
            if place == 0 {
                return;
            }
            place -= tree[place].back as usize;
        }
    }
}
