//! Puts a level and its overlays together.

use kurbo::{Rect, Vec2};
use rustc_hash::FxHashMap;
use waygrid::{Cell, Level, Query, Result, Solver};

use super::area::Area;
use super::census::{Census, Span};
use super::guard::Guards;
use super::overlays::{Overlays, Wash};
use super::pins;
use super::stroke::{Stroke, strokes};
use super::timeline::Timeline;
use super::track::{Pin, Track};
use crate::look::{Role, Symbol, UNIT};
use crate::text::Narrator;
use crate::text::words::harmless;

/// More starts or goals than this are drawn as part of the board, and not enlarged on a large map.
const MOST_PINNED: usize = 64;
/// How long the dangers of a level with no route are played.
const IDLE_TICKS: u64 = 40;

/// Which symbols stand where, and when.
pub struct Scene<'a> {
    pub(crate) solver: &'a Solver,
    pub(crate) query: &'a Query,
    pub(crate) narrator: Narrator<'a>,
    pub(crate) title: String,
    pub(crate) captions: Vec<String>,
    pub(crate) census: Census<'a>,
    pub(crate) guards: Guards,
    pub(crate) timeline: Timeline,
    /// The solver's route comes first.
    pub(crate) tracks: Vec<Track>,
    pub(crate) pins: Vec<Pin>,
    /// Symbols that belong to a cell and not to its tile.
    pub(crate) extras: FxHashMap<Cell, Vec<Symbol>>,
    pub(crate) wash: Option<Wash>,
    /// The costs of a heat map.
    pub(crate) field_span: Option<Span>,
    /// The part of the map where everything happens.
    pub(crate) focus: Area,
    /// Whether the goal has a deadline.
    pub(crate) hurried: bool,
}

impl<'a> Scene<'a> {
    /// Lays out the solver's level with the query's start and goal, and the overlays.
    pub fn new(solver: &'a Solver, query: &'a Query, overlays: Overlays) -> Result<Self> {
        let Overlays { title, captions, problem, route, rival, wash, whole } = overlays;
        let level = solver.level();
        let census = Census::new(level, problem, !matches!(wash, Some(Wash::Field(_))));
        let goal = query.goal.as_ref().unwrap_or(level.goal());
        let starts = if query.starts.is_empty() { level.starts() } else { &query.starts };
        let goals = if query.targets.is_empty() { &goal.at } else { &query.targets };
        let pinned = |cells: &'a [Cell]| if cells.len() <= MOST_PINNED { cells } else { &[] };
        let (mut tracks, mut pins) = (Vec::new(), pins::ends(level, pinned(starts), pinned(goals)));
        if let Some((replay, ending)) = route {
            let track = Track::new(Role::Solver, replay);
            pins.splice(..0, pins::along(level, &track, &census));
            pins.extend(pins::ending(&track, ending, goals));
            tracks.push(track);
        }
        if let Some(rival) = rival {
            let track = Track::new(Role::User, rival.replay);
            pins.extend(pins::along(level, &track, &census).chain(pins::faults(&track, rival.loses_at)));
            tracks.push(track);
        }
        let mut extras: FxHashMap<Cell, Vec<Symbol>> = FxHashMap::default();
        let unpinned =
            [(starts, Symbol::Start), (goals, Symbol::Goal)].into_iter().filter(|(cells, _)| cells.len() > MOST_PINNED);
        let unpinned = unpinned.flat_map(|(cells, symbol)| cells.iter().map(move |&cell| (cell, symbol.clone())));
        for (cell, symbol) in near(level, pinned(goals), goal.within).chain(census.landings()).chain(unpinned) {
            let symbols = extras.entry(cell).or_default();
            if !symbols.contains(&symbol) {
                symbols.push(symbol);
            }
        }
        let field_span = match &wash {
            Some(Wash::Field(costs)) => {
                Some(costs.iter().copied().filter(|cost| cost.is_finite()).fold(Span::EMPTY, Span::with))
            }
            _ => None,
        };
        let idle = tracks.is_empty() && field_span.is_none() && has_dangers(level, &census);
        let idle_ticks = query.tick..=query.tick.saturating_add(if idle { IDLE_TICKS } else { 0 });
        let focus = if whole || field_span.is_some() { None } else { focus(level, &tracks, &pins, wash.as_ref()) };
        Ok(Self {
            solver,
            query,
            narrator: Narrator::new(solver, problem),
            title: harmless(&title).into_owned(),
            captions: captions.iter().map(|caption| harmless(caption).into_owned()).collect(),
            census,
            guards: Guards::new(level.patrols()),
            timeline: Timeline::new(tracks.iter().map(|track| &track.replay), idle_ticks),
            tracks,
            pins,
            extras,
            wash,
            field_span,
            focus: focus.unwrap_or(Area::of(level)),
            hurried: goal.by.is_some(),
        })
    }

    /// The solver's route as the referee played it.
    pub fn route(&self) -> Option<&waygrid::Replay> {
        self.tracks.iter().find(|track| track.role == Role::Solver).map(|track| &track.replay)
    }

    /// The sentences below the heading.
    pub fn captions(&self) -> &[String] {
        &self.captions
    }

    pub(crate) fn level(&self) -> &'a Level {
        self.solver.level()
    }

    pub(crate) fn has_dangers(&self) -> bool {
        has_dangers(self.level(), &self.census)
    }

    /// How a cell looks that has become deadly for ever. Only where nothing else lasts for ever must it be fire.
    pub(crate) fn ruin(&self) -> Symbol {
        let level = self.level();
        let lasting =
            || level.hazards().any(|hazard| hazard.window.until.is_none()) || self.census.has_lasting_hazard();
        if level.fires().is_empty() || lasting() { Symbol::Hot } else { Symbol::Burning }
    }

    /// The curves of a track. Two routes are drawn side by side.
    pub(crate) fn strokes(&self, track: &Track) -> Vec<Stroke> {
        let bounds =
            Rect::new(0.0, 0.0, self.level().width().into(), self.level().height().into()).scale_from_origin(UNIT);
        strokes(&track.legs, &self.timeline, bounds, self.shift(track))
    }

    pub(crate) fn shift(&self, track: &Track) -> Vec2 {
        match (self.tracks.len(), track.role) {
            (1, _) => Vec2::ZERO,
            (_, Role::Solver) => Vec2::new(-6.0, -6.0),
            (_, Role::User) => Vec2::new(17.0, 17.0),
        }
    }
}

fn has_dangers(level: &Level, census: &Census<'_>) -> bool {
    level.hazards().next().is_some()
        || !level.fires().is_empty()
        || !level.patrols().is_empty()
        || census.has_hazard_tiles()
}

/// The open cells within reach of a goal, if they are few enough to mark.
fn near<'a>(level: &'a Level, goals: &'a [Cell], within: u32) -> impl Iterator<Item = (Cell, Symbol)> + 'a {
    let goals = if (1..=100).contains(&within) { goals } else { &[] };
    goals.iter().flat_map(move |&goal| {
        let square = Area::around([goal])
            .into_iter()
            .flat_map(move |area| area.resized(2 * within + 1, 2 * within + 1, level).cells());
        let open = move |&cell: &Cell| {
            cell.manhattan(goal) <= within.into() && level.tile(cell).is_some_and(|tile| !tile.is_wall())
        };
        square.filter(open).map(|cell| (cell, Symbol::NearGoal))
    })
}

/// The routes, pins and region with some ground round them.
fn focus(level: &Level, tracks: &[Track], pins: &[Pin], wash: Option<&Wash>) -> Option<Area> {
    let region: &[Cell] = match wash {
        Some(Wash::Region(cells) | Wash::Ties(cells)) => cells,
        _ if tracks.is_empty() => return None,
        _ => &[],
    };
    let cells =
        tracks.iter().flat_map(Track::cells).chain(pins.iter().map(|pin| pin.cell)).chain(region.iter().copied());
    let tight = Area::around(cells)?;
    let margin = (tight.width.max(tight.height) / 4).max(6);
    Some(tight.resized((tight.width + margin).max(16), (tight.height + margin).max(12), level))
}
