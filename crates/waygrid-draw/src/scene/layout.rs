//! Puts a level and its overlays together.

use std::sync::Arc;

use kurbo::{BezPath, Shape as _};
use waygrid::{Cell, ChangeKind, Goal, Level, PlanFault, PlanReplay, Query, Result, Snapshot, Solver};

use super::area::Area;
use super::cast::{self, pieces};
use super::crates::{Crate, crates};
use super::crowd::{CrowdLayout, Tally};
use super::extras::Extras;
use super::guard::Guards;
use super::overlays::{Ending, Overlays, Wash};
use super::pins::{self, Pin};
use super::projection::Projection;
use super::tiles::{Span, TileSymbols};
use super::timeline::Timeline;
use super::track::Track;
use super::walk::{Walk, Walks};
use crate::look::{Member, Pen, Role, Symbol};
use crate::text::words::harmless;
use crate::text::{Narrator, crowd::of_walker, shown_changes};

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
    pub(crate) tile_symbols: TileSymbols<'a>,
    pub(crate) guards: Guards,
    pub(crate) timeline: Timeline,
    /// The solver's route comes first.
    pub(crate) tracks: Vec<Track>,
    /// The board and the variables before the first move.
    pub(crate) start: Snapshot<'a>,
    /// Those of a scene with no route.
    pub(crate) idle_crates: Vec<Crate>,
    /// Those of a crowd, or of a team and chasers with no route.
    pub(crate) untracked_walks: Walks,
    pub(crate) crowd: CrowdLayout,
    /// The walkers of a crowd whose lines are drawn.
    pub(crate) traced: Vec<usize>,
    /// For each frame of a crowd's plan.
    pub(crate) tallies: Vec<Tally>,
    /// The walkers of a team.
    pub(crate) members: Vec<Arc<Member>>,
    /// Whether routes change the board, so that only one of them can be true to it.
    pub(crate) board_changes: bool,
    pub(crate) pins: Vec<Pin>,
    /// Those that only a replay has.
    pub(crate) replay_pins: Vec<Pin>,
    pub(crate) extras: Extras,
    pub(crate) wash: Option<Wash>,
    /// The costs of a heat map.
    pub(crate) field_span: Option<Span>,
    /// The part of the map where everything happens.
    pub(crate) focus: Area,
    /// Whether all of the map was asked for.
    pub(crate) whole: bool,
    /// With the query's cells.
    pub(crate) goal: Goal,
}

impl<'a> Scene<'a> {
    /// Lays out the solver's level with the query's start and goal, and the overlays.
    pub fn new(solver: &'a Solver, query: &'a Query, overlays: Overlays) -> Result<Self> {
        let Overlays { title, mut captions, problem, route, user_route, plan, blocked, follow, wash, whole } = overlays;
        let level = solver.level();
        let crowd = CrowdLayout::new(level, plan, blocked, follow);
        let followed = follow.and_then(|walker| Some(of_walker(level, walker, crowd.routes.get(walker)?)));
        captions.extend(followed);
        let untracked_walks = Walks::of_crowd(level, &crowd.routes);
        let traced = crowd.traced(level, &untracked_walks);
        let has_field = matches!(wash, Some(Wash::Field(_)));
        let tile_symbols = TileSymbols::new(level, &[], problem, !has_field);
        let mut goal = query.goal.as_ref().unwrap_or(level.goal()).clone();
        if !query.targets.is_empty() {
            goal.at.clone_from(&query.targets);
        }
        let (members, own_goals) =
            (cast::members(level, &crowd.singled_out), pieces(level).iter().map(|piece| &piece.goal));
        if !members.is_empty() && own_goals.clone().all(|cells| !cells.is_empty()) {
            goal.at.clear();
        }
        let starts = if query.starts.is_empty() { level.starts() } else { &query.starts };
        let (starts, goals) = (if members.is_empty() { starts } else { &[] }, &goal.at[..]);
        let mut extras = Extras::default();
        extras.add_links(level);
        let (mut tracks, mut pins) = (Vec::new(), pins::ends(level, &extras, pinned(starts), pinned(goals), has_field));
        pins.extend(cast::mark_goals(level, &members, &mut extras));
        if let Some((replay, ending)) = route {
            let role = if ending == Ending::Unfinished { Role::User } else { Role::Solver };
            let track = Track::new(level, &tile_symbols, role, replay);
            pins.splice(
                ..0,
                pins::along(level, &extras, &track, &tile_symbols).map(|pin| pins::clear_of_field(pin, has_field)),
            );
            pins.extend(
                pins::ending(level, &extras, &track, ending, goals).map(|pin| pins::clear_of_field(pin, has_field)),
            );
            pins.splice(..0, pins::links_taken(&extras, &track).take(MOST_PINNED));
            tracks.push(track);
        }
        if let Some(user_route) = user_route {
            let track = Track::new(level, &tile_symbols, Role::User, user_route.replay);
            pins.extend(pins::along(level, &extras, &track, &tile_symbols).chain(pins::faults(
                level,
                &track,
                user_route.loses_at,
            )));
            tracks.push(track);
        }
        pins.extend(tracks.iter().filter_map(pins::capture).chain(crowd.pins(level, &members, &traced)));

        for cells in own_goals.map(Vec::as_slice).chain([goals]).filter(|cells| !cells.is_empty()) {
            extras.add_goal(level, &goal, cells, cells.len() <= MOST_PINNED);
        }
        tracks.first().into_iter().for_each(|track| extras.add_covered(level, track));
        tile_symbols.landings().for_each(|(cell, symbol)| extras.add(cell, symbol));
        for (cells, symbol) in [(starts, Symbol::Start), (goals, Symbol::Goal)] {
            cells[pinned(cells).len()..].iter().for_each(|&cell| extras.add(cell, symbol.clone()));
        }
        let field_span = match &wash {
            Some(Wash::Field(costs)) => {
                Some(costs.iter().copied().filter(|cost| cost.is_finite()).fold(Span::EMPTY, Span::with))
            }
            _ => None,
        };
        let idle = tracks.is_empty() && crowd.plan.is_none() && has_dangers(level, &tile_symbols);
        let idle_ticks = query.tick..=query.tick.saturating_add(if idle { IDLE_TICKS } else { 0 });
        let faulty = crowd.fault.as_ref().map(PlanFault::tick);
        let timeline =
            Timeline::new(level, tracks.iter().map(|it| &it.replay).chain(&crowd.routes), idle_ticks.chain(faulty));
        let planned = crowd.plan.is_some().then_some(&untracked_walks);
        let focus =
            (!whole && field_span.is_none()).then(|| focus(level, &tracks, planned, &pins, wash.as_ref())).flatten();
        let start =
            tracks.last().map_or_else(|| Snapshot::new(level, &query.walker), |track| track.replay.snapshot(level, 0));
        let board_changes = tracks
            .iter()
            .flat_map(|track| shown_changes(&track.replay))
            .any(|change| !matches!(change.kind, ChangeKind::Variable { .. }) || tile_symbols.has_expressions())
            || !tracks.is_empty() && tile_symbols.has_buttons();
        let narrator = Narrator::new(solver, problem);
        Ok(Self {
            solver,
            query,
            narrator,
            title: harmless(if title.is_empty() { level.title().unwrap_or_default() } else { &title }).into_owned(),
            captions: captions.iter().map(|caption| narrator.in_own_units(&harmless(caption))).collect(),
            idle_crates: crates(level, &tile_symbols, &start, std::iter::empty()),
            untracked_walks,
            tallies: if crowd.plan.is_some() { crowd.tallies(&timeline) } else { Vec::new() },
            crowd,
            traced,
            members,
            tile_symbols,
            guards: Guards::new(level.patrols()),
            timeline,
            start,
            board_changes,
            replay_pins: pins::beside_resting_walkers(&tracks, &pins),
            tracks,
            pins,
            extras,
            wash,
            field_span,
            focus: focus.unwrap_or(Area::of(level)),
            whole,
            goal,
        })
    }

    /// The solver's route as the referee played it.
    pub fn route(&self) -> Option<&waygrid::Replay> {
        self.tracks.iter().find(|track| track.role == Role::Solver).map(|track| &track.replay)
    }

    /// A crowd's plan as the referee played it.
    pub fn plan(&self) -> Option<&PlanReplay> {
        self.crowd.plan.as_ref()
    }

    /// The sentences below the heading.
    pub fn captions(&self) -> &[String] {
        &self.captions
    }

    pub(crate) fn level(&self) -> &'a Level {
        self.solver.level()
    }

    /// The index of the track that a replay tells of, and whose board it shows: the user's if routes change the board.
    pub(crate) fn lead(&self) -> usize {
        if self.board_changes { self.tracks.len() - 1 } else { 0 }
    }

    pub(crate) fn crates(&self) -> &[Crate] {
        self.tracks.get(self.lead()).map_or(&self.idle_crates, |track| &track.crates)
    }

    pub(crate) fn walks(&self) -> &Walks {
        self.tracks.get(self.lead()).map_or(&self.untracked_walks, |track| &track.walks)
    }

    pub(crate) fn has_fences(&self) -> bool {
        self.tile_symbols.has_fences
    }

    pub(crate) fn has_dangers(&self) -> bool {
        has_dangers(self.level(), &self.tile_symbols)
    }

    /// How a cell looks that has become deadly for ever. Only where nothing else lasts for ever must it be fire.
    pub(crate) fn lasting_danger(&self) -> Symbol {
        let level = self.level();
        let lasting =
            || level.hazards().any(|hazard| hazard.window.until.is_none()) || self.tile_symbols.has_lasting_hazard();
        if level.fires().is_empty() || lasting() { Symbol::Hot } else { Symbol::Burning }
    }

    /// The paths of the patrols, the edges that wrap, and the outline of a wide walker that has no route.
    pub(crate) fn ground_lines(&self, projection: Projection) -> impl Iterator<Item = (BezPath, Pen)> + use<> {
        let lines = [
            (self.guards.patrol_paths(projection), Symbol::PatrolPath),
            (projection.wrapping_edges(self.level()), Symbol::WrappingEdge(self.level().wrap())),
            (self.idle_bodies(projection), Symbol::Body(Role::Solver)),
        ];
        lines.into_iter().filter(|(path, _)| !path.is_empty()).filter_map(|(path, symbol)| Some((path, symbol.pen()?)))
    }

    fn idle_bodies(&self, projection: Projection) -> BezPath {
        let size = f64::from(self.level().moves().size);
        let starts = self.pins.iter().filter(|pin| pin.symbol == Symbol::Start && size > 1.0 && self.tracks.is_empty());
        let bodies = starts.flat_map(|pin| projection.body(self.level(), projection.center(pin.cell), pin.cell.z));
        bodies.flat_map(|part| part.into_path(0.1)).collect()
    }
}

fn has_dangers(level: &Level, tile_symbols: &TileSymbols<'_>) -> bool {
    level.hazards().next().is_some()
        || !level.fires().is_empty()
        || !level.patrols().is_empty()
        || tile_symbols.has_hazard_tiles()
}

fn pinned(cells: &[Cell]) -> &[Cell] {
    if cells.len() <= MOST_PINNED { cells } else { &[] }
}

/// The routes, pins and region with some ground round them.
fn focus(level: &Level, tracks: &[Track], plan: Option<&Walks>, pins: &[Pin], wash: Option<&Wash>) -> Option<Area> {
    let all = || tracks.iter().map(|track| &track.walks).chain(plan);
    let region: &[Cell] = match wash {
        _ if all().flat_map(|walks| &walks.walkers).flat_map(|walk| &walk.legs).any(|leg| leg.wraps) => return None,
        Some(Wash::Region(cells) | Wash::Ties(cells)) => cells,
        _ if all().next().is_none() => return None,
        _ => &[],
    };
    let pushed = tracks.iter().flat_map(|track| &track.crates).filter_map(|it| Some(it.destination()?.cell));
    let walks = all().flat_map(|walks| walks.walkers.iter().enumerate());
    let bodies = walks.flat_map(|(walker, walk)| level.body(walker, walk.start).chain(level.body(walker, walk.end())));
    let cells = all()
        .flat_map(|walks| walks.all().flat_map(Walk::cells))
        .chain(bodies)
        .chain(pushed)
        .chain(pins.iter().map(|pin| pin.cell))
        .chain(region.iter().copied());
    let tight = Area::around(cells)?;
    let margin = (tight.width.max(tight.height) / 4).max(6) + 2 * (level.moves().size - 1);
    Some(tight.resized((tight.width + margin).max(16), (tight.height + margin).max(12), level))
}
