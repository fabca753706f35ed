//! What a scene shows and says at one moment.

use waygrid::{Result, Verdict};

use super::area::Area;
use super::cast::pieces;
use super::crates::Crate;
use super::layout::Scene;
use super::pins::{self, Pin};
use super::timeline::When;
use super::track::Track;
use super::trails::MOST_TRACED_CHASERS;
use super::walk::{Walk, Walks};
use crate::look::{Role, Symbol};
use crate::text::words::{count, harmless, running, translated, walker_place};
use crate::tr;

/// A drawing has no more floors than this.
const MOST_FLOORS: u32 = 256;

/// Those of a crowd that are singled out go on top.
fn lesser_first(cast: impl Iterator<Item = Pin>) -> Vec<Pin> {
    let mut cast = Vec::from_iter(cast);
    cast.sort_by_key(|pin| pin.symbol.prominence());
    cast
}

impl Scene<'_> {
    /// The tick shown; in a still picture, one after everything.
    pub(crate) fn tick(&self, when: When) -> u64 {
        match when {
            When::Still => u64::MAX,
            When::At(time) => self.timeline.tick(time),
        }
    }

    /// All that stands on the board, bottom first.
    pub(crate) fn figures(&self, when: When) -> Vec<Pin> {
        let When::At(time) = when else { return self.still_figures() };
        let tick = self.tick(when);
        let shown = self.pins.iter().chain(&self.replay_pins).filter(|pin| pin.tick <= tick).cloned();
        let (on_top, mut pins): (Vec<_>, Vec<_>) = shown.partition(Pin::is_on_top);
        let (cast, time) = (self.cast_at(time), self.timeline.walkers_time(time));
        let [before, after] = [time.floor(), time.ceil()].map(|frame| self.timeline.tick(frame));
        pins.extend(self.crates().iter().filter_map(|it| it.between([before, after], time.fract())));
        pins.extend(self.guards.all.iter().filter_map(|guard| {
            let pin = Pin::new(guard.at(tick)?, Symbol::Guard, tick);
            let Some((from, to)) = guard.at(before).zip(guard.at(after)) else { return Some(pin) };
            Some(Pin { cell: from, moving: Some((to, time.fract())), ..pin })
        }));
        let alone = self.walking().iter().filter(|_| self.members.is_empty());
        pins.extend(
            alone.map(|track| Pin::new(track.walks.walkers[0].cell_at(tick), Symbol::Walker(track.role), tick)),
        );
        pins.extend(lesser_first(cast).into_iter().chain(on_top));
        pins
    }

    /// The walkers of a team and then the chasers, each with the role that says when it moves.
    pub(crate) fn cast<'a>(&self, walks: &'a Walks) -> impl Iterator<Item = (Symbol, Role, &'a Walk)> {
        let pieces = self.members.iter().zip(&walks.walkers);
        let chasers = walks.chasers.iter().enumerate();
        let chasers = chasers
            .map(|(number, walk)| (Symbol::Chaser((walks.chasers.len() > 1).then_some(number)), Role::Chaser, walk));
        pieces.map(|(member, walk)| (Symbol::Piece(member.clone()), Role::Piece(member.hue), walk)).chain(chasers)
    }

    /// A piece that leaves the board shrinks away.
    fn cast_at(&self, time: f64) -> impl Iterator<Item = Pin> {
        let timeline = &self.timeline;
        self.cast(self.walks()).filter_map(move |(symbol, role, walk)| {
            let (cell, lag) = walk.place(self.level(), walk.legs_done(timeline, timeline.turn(role), time));
            let to_go = |tick| (timeline.frame(tick) as f64 - time) / timeline.leaving_share();
            let size = walk.left.map_or(1.0, to_go).min(1.0);
            (size > 0.0).then(|| Pin { lag, size, ..Pin::new(cell, symbol, 0) })
        })
    }

    /// Where chasers end, and the lines of pieces, unless a goal marks the place.
    fn destinations(&self) -> impl Iterator<Item = Pin> {
        let trails = self.tracks.get(self.lead()).map_or_else(|| self.crowd_trails().collect(), |it| self.trails(it));
        self.cast(self.walks()).enumerate().filter_map(move |(index, (symbol, _, walk))| {
            let is_traced = match symbol {
                Symbol::Piece(_) => trails.iter().any(|trail| std::ptr::eq(trail.walk, walk)),
                _ => self.walks().chasers.len() <= MOST_TRACED_CHASERS,
            };
            let goals = pieces(self.level()).get(index).map(|piece| &piece.goal);
            let is_home =
                || goals.is_some_and(|own| if own.is_empty() { &self.goal.at } else { own }.contains(&walk.end()));
            let symbol = if let Symbol::Piece(member) = symbol {
                Symbol::PieceDestination(member)
            } else {
                Symbol::ChaserDestination
            };
            (is_traced && walk.end() != walk.start && !is_home()).then(|| Pin::new(walk.end(), symbol, 0))
        })
    }

    /// The tracks whose walkers a replay shows. On a board that one route changes, the other would seem to break rules.
    pub(crate) fn walking(&self) -> &[Track] {
        &self.tracks[self.lead()..]
    }

    fn still_figures(&self) -> Vec<Pin> {
        let fires = self.level().fires().iter().map(|fire| Pin::new(fire.at, Symbol::Fire, 0));
        let guards =
            self.guards.all.iter().filter_map(|guard| guard.at(self.query.tick).or(guard.round().first().copied()));
        let mut pins: Vec<_> = fires.chain(guards.map(|cell| Pin::new(cell, Symbol::Guard, 0))).collect();
        pins.extend(self.crates().iter().filter_map(Crate::destination).chain(self.destinations()));
        pins.extend(self.crates().iter().filter_map(|it| it.between([0, 0], 0.0)));
        let (goals, marks): (Vec<_>, Vec<_>) =
            self.pins.iter().cloned().partition(|pin| matches!(pin.symbol, Symbol::GoalMark(_)));
        let cast = self.cast(self.walks()).filter(|(symbol, ..)| !self.is_under_traffic(symbol));
        pins.extend(
            goals.into_iter().chain(lesser_first(cast.map(|(symbol, _, walk)| Pin::new(walk.start, symbol, 0)))),
        );
        pins.extend(marks);
        if let ([track], [], true) = (
            &self.tracks[..],
            &self.members[..],
            self.field_span.is_none() && (self.has_dangers() || self.goal.by.is_some()),
        ) {
            pins.splice(..0, pins::ticks(self.level(), &self.extras, track, &pins));
        }
        pins
    }

    /// The tick and the first route's cost, place and belongings, a phrase each.
    pub(crate) fn status(&self, tick: u64) -> Vec<String> {
        let [ticks, costs] = self.narrator.units();
        let mut phrases = vec![format!("{ticks} {tick}")];
        if let Some(tally) = self.tallies.get(self.timeline.frame(tick)) {
            phrases.push(format!("{costs} {}", running(tally.cost)));
            phrases.push(tr!("{arrived} of {all} arrived", arrived = tally.arrived, all = self.members.len()));
        }
        if let Some(track) = self.walking().first() {
            let progress = track.progress(tick);
            phrases.push(match track.role {
                Role::Solver => format!("{costs} {}", running(progress.cost)),
                _ => tr!("your {costs} {cost}", costs, cost = running(progress.cost)),
            });
            let place = walker_place(self.level(), progress.cell);
            phrases.extend(self.members.is_empty().then(|| tr!("at {cell}", cell = place)));
            phrases.extend(self.narrator.carrying(&track.replay, &track.log, progress.action, tick));
        }
        phrases.extend(
            self.walking()
                .get(1)
                .map(|user_route| tr!("your {costs} {cost}", costs, cost = running(user_route.progress(tick).cost))),
        );
        phrases
    }

    /// What a route's walker is doing at a tick.
    pub(crate) fn description(&self, track: &Track, tick: u64) -> Result<String> {
        let (progress, replay) = (track.progress(tick), &track.replay);
        if progress.over {
            if let Some(capture) = self.narrator.capture(replay) {
                return Ok(capture.sentence());
            }
            let stopped = matches!(replay.verdict(), Verdict::Illegal { .. } | Verdict::BadStart { .. });
            return Ok(if stopped {
                tr!(
                    "stopped: {why}",
                    why = self.narrator.in_own_units(&harmless(&translated(&replay.verdict().to_string())))
                )
            } else {
                tr!("over")
            });
        }
        let Some((index, action)) = progress.action.and_then(|index| Some((index, replay.action(index)?))) else {
            return Ok(self.narrator.start(replay, &track.log)?.sentence());
        };
        let sentence = self.narrator.action(replay, &track.log, index, action)?.sentence();
        let (done, ticks) = (tick - action.start_tick(), action.tick() - action.start_tick());
        Ok(if ticks > 1 { tr!("{sentence} · {done} of {ticks}", sentence, done, ticks) } else { sentence })
    }

    /// The area to show first: the whole map, unless it is large and most of it plays no part.
    pub(crate) fn framing(&self) -> Area {
        let whole = Area::of(self.level());
        let [longest, focused] = [whole, self.focus].map(|area| area.width.max(area.height));
        let part = if longest <= 48 || focused * 3 > longest * 2 { whole } else { self.focus };
        // A floor that plays no part is left out if it would make the others small.
        if whole.floors <= MOST_FLOORS && whole.size() <= 48 * 48 * 2 {
            return Area { z: 0, floors: whole.floors, ..part };
        }
        Area { z: self.focus.z, floors: self.focus.floors.min(MOST_FLOORS), ..part }
    }

    /// Says so if an area is not the whole map in full.
    pub(crate) fn extent(&self, area: Area) -> Option<String> {
        let whole = Area::of(self.level());
        let size = tr!("{width} × {height}", width = whole.width, height = whole.height);
        let size = if whole.floors > 1 {
            tr!("{size} on {floors}", size, floors = count(whole.floors.into(), "floor"))
        } else {
            size
        };
        let is_part = Area { stride: 1, ..area } != whole;
        let map = if is_part { tr!("Part of a map of {size}", size) } else { tr!("A map of {size}", size) };
        let thinned = if area.stride > 1 { tr!(", shrunk to 1:{stride}", stride = area.stride) } else { String::new() };
        (area != whole).then(|| map + &thinned)
    }
}
