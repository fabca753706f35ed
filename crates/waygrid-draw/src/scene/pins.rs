//! The marks along routes, and at their ends.

use kurbo::Vec2;
use rustc_hash::{FxHashMap, FxHashSet};
use waygrid::{Cell, Level, Replay, Step, Verdict};

use super::cast::pieces;
use super::extras::Extras;
use super::overlays::Ending;
use super::projection::direction;
use super::tiles::{TileSymbols, effect};
use super::track::Track;
use crate::look::{Effect, Motion, Role, Symbol};

/// The corners of a cell, in the order in which marks take them.
pub const CORNERS: [[f64; 2]; 4] = [[1.0, -1.0], [-1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]];

/// A symbol on one cell, from a tick on.
#[derive(Clone, Debug)]
pub struct Pin {
    pub cell: Cell,
    pub symbol: Symbol,
    pub tick: u64,
    /// How far from the cell's middle it stands, in sides of a figure.
    pub shift: Vec2,
    /// In sides of a figure.
    pub size: f64,
    /// The cell that it is moving to, and how much of the way it has come.
    pub moving: Option<(Cell, f64)>,
    /// How far a piece or a chaser on its way to the cell is from it, in cells. That may be past an edge that wraps.
    pub lag: Vec2,
}

impl Pin {
    pub fn new(cell: Cell, symbol: Symbol, tick: u64) -> Self {
        Self { cell, symbol, tick, shift: Vec2::ZERO, size: 1.0, moving: None, lag: Vec2::ZERO }
    }

    /// Smaller and in a corner, to leave the middle of the cell in view.
    pub fn aside(self, [right, down]: [f64; 2]) -> Self {
        Self { shift: Vec2::new(right * 0.32, down * 0.34), size: 0.8, ..self }
    }

    /// Whether it is far enough from the middle to be drawn over a walker without hiding it.
    pub fn is_aside(&self) -> bool {
        self.shift.length() > 0.3
    }

    /// Whether it is drawn over the walkers.
    pub fn is_on_top(&self) -> bool {
        self.is_aside() || self.symbol == Symbol::Collision
    }
}

/// Starts and goals. One that would hide something moves out of its way.
pub fn ends(level: &Level, extras: &Extras, starts: &[Cell], goals: &[Cell], over_field: bool) -> Vec<Pin> {
    let pin = |cell: Cell, symbol, corner, shared: bool| {
        let pin = Pin::new(cell, symbol, 0);
        if shared || has_badge(level, extras, cell) { pin.aside(corner) } else { clear_of_field(pin, over_field) }
    };
    let pieces = (0..pieces(level).len()).flat_map(|walker| level.body(walker, pieces(level)[walker].at[0]));
    let taken: FxHashSet<Cell> = pieces.chain(level.chasers().iter().map(|chaser| chaser.at)).collect();
    let is_taken = |cell| starts.contains(&cell) || taken.contains(&cell);
    let start_pins = starts.iter().map(|&cell| pin(cell, Symbol::Start, CORNERS[1], false));
    start_pins.chain(goals.iter().map(|&cell| pin(cell, Symbol::Goal, CORNERS[0], is_taken(cell)))).collect()
}

/// Over a field, a pin in the middle of a cell is raised above the cell's number.
pub fn clear_of_field(pin: Pin, over_field: bool) -> Pin {
    if over_field && !pin.is_aside() {
        Pin { shift: Vec2::new(0.0, -0.12), size: pin.size.min(0.74), ..pin }
    } else {
        pin
    }
}

/// Whether something stands in the middle of a cell, at first.
fn has_badge(level: &Level, extras: &Extras, cell: Cell) -> bool {
    let Some(tile) = level.tile(cell) else { return false };
    let names = [tile.key(), tile.drop(), tile.door(), tile.refills(), tile.button(), tile.symbol()];
    let throws = tile.portal().is_some() || tile.spring().is_some() || tile.spring_expr().is_some();
    let has_rule =
        tile.condition().is_some() || tile.script().is_some_and(|script| effect(tile, script) != Effect::Zone);
    names.iter().any(Option::is_some) || throws || has_rule || tile.has_crate() || extras.badge(cell).is_some()
}

/// Where the walker waits, and where it uses an ability.
pub fn along(
    level: &Level,
    extras: &Extras,
    track: &Track,
    tile_symbols: &TileSymbols<'_>,
) -> impl Iterator<Item = Pin> {
    // An ability that is used at most steps would bury the route.
    let uses = track.replay.actions().filter(|action| action.ability().is_some()).count();
    let size = if uses * 2 > track.replay.actions().len() { 0.5 } else { 1.0 };
    // The pieces of a crowded board would hide them.
    track.replay.actions().filter(|_| !track.is_crowded).filter_map(move |action| {
        let tick = action.start_tick() + 1;
        if action.step() == Step::WAIT {
            let corner = CORNERS[if track.role == Role::Solver { 0 } else { 3 }];
            return Some(Pin::new(action.to(), Symbol::Wait(track.role, action.repeat()), tick).aside(corner));
        }
        let ability = action.ability().filter(|_| track.role == Role::Solver)?;
        let pin = Pin::new(action.entered(), Symbol::AbilityUse(tile_symbols.ability(ability)?), tick);
        let hides_badge = has_badge(level, extras, pin.cell);
        Some(if hides_badge { Pin { size: 0.5, ..pin.aside(CORNERS[1]) } } else { Pin { size, ..pin } })
    })
}

/// The stairs and links that a route takes, which as pins can be found on a large map too.
pub fn links_taken(extras: &Extras, track: &Track) -> impl Iterator<Item = Pin> {
    let ends = track.legs().filter(|leg| leg.motion == Motion::Link).flat_map(|leg| [leg.from, leg.to]);
    ends.filter_map(|cell| Some(Pin::new(cell, extras.badge(cell)?.clone(), 0)))
}

/// The end of the solver's route, unless a goal marks it already.
pub fn ending(level: &Level, extras: &Extras, track: &Track, ending: Ending, goals: &[Cell]) -> Option<Pin> {
    let pin = |symbol| {
        let pin = Pin::new(track.progress(u64::MAX).cell, symbol, 0);
        if has_badge(level, extras, pin.cell) || level.team().is_some() { pin.aside(CORNERS[3]) } else { pin }
    };
    match ending {
        Ending::Softlock => Some(pin(Symbol::Softlock)),
        Ending::Unfinished => None,
        Ending::Arrival if level.team().is_some() || track.legs().next().is_none() => None,
        Ending::Arrival => (!goals.contains(&track.replay.end())).then(|| pin(Symbol::End)),
    }
}

pub fn capture(track: &Track) -> Option<Pin> {
    Some(Pin::new(track.replay.capture()?.cell, Symbol::Caught, track.end_tick() + 1).aside(CORNERS[2]))
}

/// Where a user's route starts to lose, and where it breaks a rule or stops short.
pub fn faults(level: &Level, track: &Track, loses_at: Option<usize>) -> impl Iterator<Item = Pin> {
    let losing = loses_at.and_then(|index| track.replay.action(index));
    let losing = losing.map(|action| {
        towards(level, Pin { size: 0.8, ..Pin::new(action.from(), Symbol::Losing, 0) }, action.step(), CORNERS[1])
    });
    losing.into_iter().chain(broken(level, &track.replay, Some(track.progress(u64::MAX).cell)))
}

/// Where a route breaks a rule or stops short. `last` is the cell of the walker of a team that moved last.
pub fn broken(level: &Level, replay: &Replay, last: Option<Cell>) -> Option<Pin> {
    let pin = Pin::new(last.unwrap_or(replay.end()), Symbol::Broken, 0);
    match replay.verdict() {
        Verdict::Valid | Verdict::NoGoal => None,
        _ if replay.capture().is_some() => None,
        Verdict::Illegal { step, cell, .. } => Some(towards(level, Pin { cell: *cell, ..pin }, *step, CORNERS[2])),
        _ if level.team().is_some() => Some(pin.aside(CORNERS[2])),
        _ => Some(pin),
    }
}

/// On the side of its cell that a step heads for, or else in a corner.
fn towards(level: &Level, pin: Pin, step: Step, corner: [f64; 2]) -> Pin {
    match step {
        _ if step == Step::WAIT || step.is_link() => pin.aside(corner),
        _ => Pin { shift: direction(level.hex(), Step::new(step.dx.signum(), step.dy.signum())) * 0.5, ..pin },
    }
}

/// A walker hides what is on its last cell for good, so each mark there gets a small copy in a corner as it arrives.
pub fn beside_resting_walkers(tracks: &[Track], pins: &[Pin]) -> Vec<Pin> {
    let mut copies: Vec<Pin> = Vec::new();
    for walk in tracks.iter().flat_map(|track| &track.walks.walkers).filter(|walk| walk.left.is_none()) {
        let (cell, arrival) = (walk.end(), walk.legs.last().map_or(0, |leg| leg.tick));
        let here = || pins.iter().filter(|pin| pin.cell == cell);
        let is_hidden = |pin: &&Pin| !pin.is_aside() && (pin.symbol != Symbol::Start || walk.legs.is_empty());
        for pin in here().filter(is_hidden) {
            let others: Vec<_> =
                pins.iter().chain(&copies).filter(|other| other.cell == cell && other.is_aside()).collect();
            if others.iter().any(|other| other.symbol == pin.symbol) {
                continue;
            }
            let mut choices = CORNERS.into_iter().map(|[right, down]| Vec2::new(right, down) * 0.36);
            let free = choices.find(|&shift| others.iter().all(|other| (other.shift - shift).length() > 0.2));
            copies.extend(free.map(|shift| Pin { shift, size: 0.62, tick: arrival.max(pin.tick), ..pin.clone() }));
        }
    }
    copies
}

/// The tick of arrival on each cell that the route rests on just once and that has nothing else to show.
pub fn ticks(level: &Level, extras: &Extras, track: &Track, pins: &[Pin]) -> Vec<Pin> {
    let mut visits: FxHashMap<Cell, u32> = FxHashMap::default();
    track.cells().for_each(|cell| *visits.entry(cell).or_default() += 1);
    let taken: FxHashSet<Cell> = pins.iter().filter(|pin| !pin.is_aside()).map(|pin| pin.cell).collect();
    let free = |cell: Cell| visits[&cell] == 1 && !taken.contains(&cell) && !has_badge(level, extras, cell);
    let arrivals =
        track.walks.walkers[0].legs.chunk_by(|_, next| next.motion.is_hop()).filter_map(|action| action.last());
    arrivals
        .filter(|leg| leg.tick < 1000 && free(leg.to))
        .map(|leg| Pin::new(leg.to, Symbol::Tick(leg.tick), 0))
        .collect()
}
