//! Which lines show a route.

use kurbo::Vec2;
use waygrid::Level;

use super::area::Area;
use super::cast::pieces;
use super::layout::Scene;
use super::projection::Projection;
use super::stroke::{Stroke, strokes};
use super::track::Track;
use super::walk::{Walk, Walks};
use crate::look::Role;

/// Of more chasers than this, a picture shows neither the paths nor the ends.
pub const MOST_TRACED_CHASERS: usize = 3;

/// The line of one walker or chaser.
#[derive(Clone, Copy)]
pub struct Trail<'a> {
    pub role: Role,
    pub walk: &'a Walk,
    /// From the middles of cells, so that lines that share a way lie side by side.
    pub shift: Vec2,
}

/// Whether a team's lines would bury the board: its pieces cover a fifth of it, or go over all of it more than once.
pub fn is_crowded(level: &Level, walks: &Walks) -> bool {
    let cells = Area::of(level).size() as u64;
    let covered: u64 = pieces(level).iter().map(|piece| piece.at.len() as u64).sum();
    let travelled: u64 = walks.walkers.iter().flat_map(|walk| &walk.legs).map(|leg| u64::from(leg.steps)).sum();
    pieces(level).len() > 1 && (covered * 5 > cells || travelled > cells)
}

impl Scene<'_> {
    /// Those of a track, bottom first.
    pub(crate) fn trails<'a>(&self, track: &'a Track) -> Vec<Trail<'a>> {
        let (Walks { walkers, chasers }, is_alone) = (&track.walks, self.tracks.len() == 1);
        let chased: usize = chasers.iter().map(|walk| walk.legs.len()).sum();
        let is_short = chasers.len() <= MOST_TRACED_CHASERS && chased * 3 <= Area::of(self.level()).size();
        let is_traced = is_short && std::ptr::eq(track, &self.tracks[self.lead()]);
        let chasers = chasers.iter().filter(|walk| is_traced && !walk.legs.is_empty());
        let mut trails =
            Vec::from_iter(chasers.map(|walk| Trail { role: Role::Chaser, walk, shift: Vec2::new(-14.0, 14.0) }));
        if self.members.is_empty() {
            trails.push(Trail { role: track.role, walk: &walkers[0], shift: self.shift(track) });
        } else if !track.is_crowded {
            let moved = Vec::from_iter(walkers.iter().zip(&self.members).filter(|(walk, _)| !walk.legs.is_empty()));
            let middle = (moved.len().min(4) as f64 - 1.0) / 2.0;
            trails.extend(moved.into_iter().zip((0..4).cycle()).map(|((walk, member), lane)| Trail {
                role: if is_alone || track.role == Role::Solver { Role::Piece(member.hue) } else { track.role },
                walk,
                shift: self.shift(track) + Vec2::splat((f64::from(lane) - middle) * 12.0),
            }));
        }
        trails
    }

    pub(crate) fn strokes(&self, trail: Trail<'_>, projection: Projection) -> Vec<Stroke> {
        let times = self.timeline.spans(&trail.walk.legs, self.timeline.turn(trail.role));
        strokes(&trail.walk.legs, times, projection, trail.shift)
    }

    /// Two routes are drawn side by side.
    pub(crate) fn shift(&self, track: &Track) -> Vec2 {
        match track.role {
            _ if self.tracks.len() == 1 => Vec2::ZERO,
            Role::Solver => Vec2::new(-6.0, -6.0),
            _ => Vec2::new(17.0, 17.0),
        }
    }
}
