//! Answers from prepared labels, with no search.
//!
//! Exact on a plain map where corners are not cut, and on which no cell has opened or shut since it was prepared. Unless
//! the direct way is open, a shortest route goes to a [corner](super::corners) that the start sees, and on by a hub
//! that this shares with a corner that the goal sees.

use super::board::Board;
use super::corners::Corners;
use super::gait::{Gait, Point, Style};
use super::labelling::{Entry, FAR, Labels};
use super::onward::sector;
use super::trip::{Found, Trip};
use crate::error::Result;
use crate::prefetch::prefetch;
use crate::search::Meter;

#[derive(Debug)]
pub(super) struct Hubs {
    pub gait: Gait,
    corners: Corners,
    labels: Labels,
}

#[derive(Debug, Default)]
pub(super) struct Memory {
    /// The length from the start to each hub; `FAR` between queries.
    to_hub: Vec<u64>,
    /// The corners that the start sees and that the goal sees.
    seen: [Vec<Sight>; 2],
}

#[derive(Debug)]
struct Sight {
    corner: u32,
    goes_on: bool,
    length: u64,
}

impl Hubs {
    /// `None` if the moves cut corners, or the labels would take too much time or memory.
    pub fn of(board: &Board, gait: Gait, bytes: usize) -> Option<Self> {
        if matches!(gait.style, Style::Eight { corners: 1.. }) {
            return None;
        }
        let corners = Corners::of(board, bytes / 512)?;
        Some(Self { gait, labels: Labels::of(board, &corners, gait, bytes)?, corners })
    }

    pub fn search(&self, trip: &Trip, memory: &mut Memory, trail: &mut Vec<Point>, meter: &mut Meter) -> Result<Found> {
        let Memory { to_hub, seen } = memory;
        for (seen, end) in seen.iter_mut().zip([trip.start, trip.goal]) {
            seen.clear();
            self.corners.seen_from(trip.board, end, |corner, at| {
                let goes_on = self.labels.posts[corner as usize].onward >> sector(end, at) & 1 == 1;
                let sight = Sight { corner, goes_on, length: self.gait.span(end, at) };
                let label = self.label(&sight);
                (0..label.len().min(32)).step_by(4).for_each(|entry| prefetch(label, entry));
                seen.push(sight);
            });
            meter.expand(seen.len() as u64)?;
        }
        to_hub.resize(self.labels.trees.len(), FAR);
        for sight in &seen[0] {
            for entry in self.label(sight) {
                let least = &mut to_hub[entry.hub as usize];
                *least = (*least).min(sight.length + entry.length);
            }
        }
        let (mut best, mut last) = (FAR, None);
        for sight in &seen[1] {
            for entry in self.label(sight) {
                let total = to_hub[entry.hub as usize] + entry.length + sight.length;
                if total < best {
                    (best, last) = (total, Some(entry));
                }
            }
        }
        let ends = last.and_then(|last| {
            let first = seen[0].iter().find_map(|sight| {
                let label = self.label(sight);
                let entry = &label[label.binary_search_by_key(&last.hub, |entry| entry.hub).ok()?];
                (sight.length + entry.length == to_hub[last.hub as usize]).then_some(entry)
            });
            Some((first?, last))
        });
        seen[0].iter().flat_map(|sight| self.label(sight)).for_each(|entry| to_hub[entry.hub as usize] = FAR);
        let Some((first, last)) = ends else { return Ok(Found::NoRoute) };
        trail.push(trip.goal);
        self.climb(last, trail);
        trail.pop();
        let hub = trail.len();
        trail.push(trip.start);
        self.climb(first, trail);
        trail[hub..].reverse();
        Ok(Found::Route)
    }

    /// A corner from which no route goes on can only be a route's one corner, and so its hub.
    #[inline]
    fn label(&self, sight: &Sight) -> &[Entry] {
        match sight.goes_on {
            true => &self.labels.entries[sight.corner as usize],
            false => std::slice::from_ref(&self.labels.posts[sight.corner as usize].own),
        }
    }

    /// Adds the corners from an entry's own to its hub.
    fn climb(&self, entry: &Entry, trail: &mut Vec<Point>) {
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
