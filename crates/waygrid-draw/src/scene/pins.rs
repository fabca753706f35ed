//! The marks along routes, and at their ends.

use rustc_hash::{FxHashMap, FxHashSet};
use waygrid::{Cell, Level, Step, Tile, Verdict};

use super::census::Census;
use super::overlays::Ending;
use super::track::{Pin, Track};
use crate::look::{Role, Symbol};

/// Starts and goals. One that would hide something moves into a corner.
pub fn ends(level: &Level, starts: &[Cell], goals: &[Cell]) -> Vec<Pin> {
    let pin = |cell: Cell, symbol, corner, shared: bool| {
        let pin = Pin::new(cell, symbol, 0);
        if shared || level.tile(cell).is_some_and(has_badge) { pin.aside(corner) } else { pin }
    };
    let start_pins = starts.iter().map(|&cell| pin(cell, Symbol::Start, [-1.0, -1.0], false));
    start_pins.chain(goals.iter().map(|&cell| pin(cell, Symbol::Goal, [1.0, -1.0], starts.contains(&cell)))).collect()
}

fn has_badge(tile: &Tile) -> bool {
    let names = [tile.key(), tile.drop(), tile.door(), tile.refills()];
    names.iter().any(Option::is_some) || tile.portal().is_some() || tile.spring().is_some()
}

/// Where the walker waits, and where it uses an ability.
pub fn along(level: &Level, track: &Track, census: &Census<'_>) -> impl Iterator<Item = Pin> {
    // An ability that is used at most steps would bury the route.
    let uses = track.replay.actions().filter(|action| action.ability().is_some()).count();
    let size = if uses * 2 > track.replay.actions().len() { 0.5 } else { 1.0 };
    track.replay.actions().filter_map(move |action| {
        let tick = action.start_tick() + 1;
        if action.step() == Step::WAIT {
            let corner = if track.role == Role::Solver { [1.0, -1.0] } else { [-1.0, 1.0] };
            return Some(Pin::new(action.to(), Symbol::Wait(track.role, action.repeat()), tick).aside(corner));
        }
        let ability = action.ability().filter(|_| track.role == Role::Solver)?;
        let pin = Pin::new(action.entered(), Symbol::Spell(census.ability(ability)?), tick);
        let hides_badge = level.tile(pin.cell).is_some_and(has_badge);
        Some(if hides_badge { Pin { size: 0.5, ..pin.aside([-1.0, -1.0]) } } else { Pin { size, ..pin } })
    })
}

/// The end of the solver's route, unless a goal marks it already.
pub fn ending(track: &Track, ending: Ending, goals: &[Cell]) -> Option<Pin> {
    let pin = |symbol| Pin::new(track.replay.end(), symbol, track.end_tick());
    match ending {
        Ending::Softlock => Some(pin(Symbol::Softlock)),
        Ending::Arrival => (!goals.contains(&track.replay.end()) && !track.legs.is_empty()).then(|| pin(Symbol::End)),
    }
}

/// Where a user's route starts to lose, and where it breaks a rule or stops short.
pub fn faults(track: &Track, loses_at: Option<usize>) -> impl Iterator<Item = Pin> {
    let towards = |step: Step| [step.dx, step.dy].map(|by| f64::from(by.signum()) * 0.5);
    let losing = loses_at.and_then(|index| track.replay.action(index)).map(|action| Pin {
        shift: towards(action.step()),
        size: 0.8,
        ..Pin::new(action.from(), Symbol::Losing, action.start_tick() + 1)
    });
    let broken = Pin::new(track.replay.end(), Symbol::Broken, track.end_tick());
    let broken = match track.replay.verdict() {
        Verdict::Valid | Verdict::NoGoal => None,
        Verdict::Illegal { step, .. } => Some(Pin { shift: towards(*step), ..broken }),
        _ => Some(broken),
    };
    losing.into_iter().chain(broken)
}

/// The tick of arrival on each cell that the route rests on just once and that has nothing else to show.
pub fn ticks(level: &Level, track: &Track, pins: &[Pin]) -> Vec<Pin> {
    let mut visits: FxHashMap<Cell, u32> = FxHashMap::default();
    track.cells().for_each(|cell| *visits.entry(cell).or_default() += 1);
    let taken: FxHashSet<Cell> = pins.iter().filter(|pin| pin.shift == [0.0; 2]).map(|pin| pin.cell).collect();
    let free = |cell: Cell| visits[&cell] == 1 && !taken.contains(&cell) && !level.tile(cell).is_some_and(has_badge);
    let arrivals = track.replay.actions().filter(|action| action.step() != Step::WAIT && action.tick() < 1000);
    arrivals
        .filter(|action| free(action.to()))
        .map(|action| Pin::new(action.to(), Symbol::Tick(action.tick()), 0))
        .collect()
}
