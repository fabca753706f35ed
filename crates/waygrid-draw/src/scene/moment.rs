//! What a scene shows and says at one moment.

use waygrid::{Result, Verdict};

use super::area::Area;
use super::layout::Scene;
use super::pins;
use super::timeline::When;
use super::track::{Pin, Track};
use crate::look::Symbol;
use crate::text::words::{harmless, place, running};
use crate::tr;

impl Scene<'_> {
    /// The tick shown; in a still picture, one after everything.
    pub(crate) fn tick(&self, when: When) -> u64 {
        match when {
            When::Still => u64::MAX,
            When::At(time) => self.timeline.tick(time),
        }
    }

    /// All that stands on the board, bottom first. Between two frames, those that move are shifted along their way.
    pub(crate) fn figures(&self, when: When) -> Vec<Pin> {
        let When::At(time) = when else { return self.still_figures() };
        let tick = self.tick(when);
        let mut pins: Vec<_> = self.pins.iter().filter(|pin| pin.tick <= tick).cloned().collect();
        let [before, after] = [time.floor(), time.ceil()].map(|frame| self.timeline.tick(frame));
        pins.extend(self.guards.all.iter().filter_map(|guard| {
            let pin = Pin::new(guard.at(tick)?, Symbol::Guard, tick);
            let Some((from, to)) = guard.at(before).zip(guard.at(after)) else { return Some(pin) };
            let shift =
                [[from.x, to.x], [from.y, to.y]].map(|[from, to]| (f64::from(to) - f64::from(from)) * time.fract());
            Some(Pin { cell: from, shift, ..pin })
        }));
        pins.extend(
            self.tracks.iter().rev().map(|track| Pin::new(track.progress(tick).cell, Symbol::Walker(track.role), tick)),
        );
        pins
    }

    fn still_figures(&self) -> Vec<Pin> {
        let fires = self.level().fires().iter().map(|fire| Pin::new(fire.at, Symbol::Fire, 0));
        let guards =
            self.guards.all.iter().filter_map(|guard| guard.at(self.query.tick).or(guard.round().first().copied()));
        let mut pins: Vec<_> = fires.chain(guards.map(|cell| Pin::new(cell, Symbol::Guard, 0))).collect();
        pins.extend(self.pins.iter().cloned());
        if let ([track], true) = (&self.tracks[..], self.has_dangers() || self.hurried) {
            pins.splice(..0, pins::ticks(self.level(), track, &pins));
        }
        pins
    }

    /// The tick and the first route's cost, place and belongings, a phrase each.
    pub(crate) fn status(&self, tick: u64) -> Vec<String> {
        let [ticks, costs] = self.narrator.units();
        let mut phrases = vec![format!("{ticks} {tick}")];
        if let Some(track) = self.tracks.first() {
            let progress = track.progress(tick);
            phrases.extend([
                format!("{costs} {}", running(progress.cost)),
                tr!("at {cell}", cell = place(self.level(), progress.cell)),
            ]);
            phrases.extend(self.narrator.carrying(&track.replay, progress.action, tick));
        }
        phrases.extend(
            self.tracks
                .get(1)
                .map(|rival| tr!("your {costs} {cost}", costs, cost = running(rival.progress(tick).cost))),
        );
        phrases
    }

    /// What a route's walker is doing at a tick.
    pub(crate) fn telling(&self, track: &Track, tick: u64) -> Result<String> {
        let (progress, replay) = (track.progress(tick), &track.replay);
        if progress.over {
            let stopped = matches!(replay.verdict(), Verdict::Illegal { .. } | Verdict::BadStart { .. });
            return Ok(if stopped {
                tr!("stopped: {why}", why = harmless(&replay.verdict().to_string()))
            } else {
                tr!("over")
            });
        }
        let telling = match progress.action.and_then(|index| Some((index, replay.action(index)?))) {
            Some((index, action)) => self.narrator.action(replay, index, action)?,
            None => self.narrator.start(replay)?,
        };
        Ok(telling.sentence())
    }

    /// The area to show first: the whole map, unless it is large and most of it plays no part.
    pub(crate) fn framing(&self) -> Area {
        let whole = Area::of(self.level());
        let [longest, focused] = [whole, self.focus].map(|area| area.width.max(area.height));
        if longest <= 48 || focused * 3 > longest * 2 { whole } else { self.focus }
    }

    /// Says so if an area is not the whole map in full.
    pub(crate) fn extent(&self, area: Area) -> Option<String> {
        let whole = Area::of(self.level());
        let size = tr!("{width} × {height}", width = whole.width, height = whole.height);
        let is_part = (area.width, area.height) != (whole.width, whole.height);
        let map = if is_part { tr!("Part of a map of {size}", size) } else { tr!("A map of {size}", size) };
        let thinned = if area.stride > 1 { tr!(", shrunk to 1:{stride}", stride = area.stride) } else { String::new() };
        (area != whole).then(|| map + &thinned)
    }
}
