//! The symbols that a drawing uses, each once.

use std::cmp::Reverse;
use std::mem::{Discriminant, discriminant};

use rustc_hash::FxHashSet;

use super::area::Area;
use super::board::Board;
use super::guard::Guard;
use super::layout::Scene;
use super::projection::Projection;
use super::timeline::When;
use crate::look::{LinkEnd, Motion, Role, Symbol};

/// Of keys, portals and the like, only so many names of each kind are listed.
const MOST_OF_A_KIND: usize = 8;
/// The same for pieces, and for tiles with looks of their own.
const MOST_NAMED: usize = 32;

/// The symbols to explain, with their meanings, for a drawing of the board that moves or is still.
pub fn legend(scene: &Scene<'_>, board: &Board, moving: bool) -> Vec<(Symbol, String)> {
    let mut wash = Vec::from_iter(board.wash_symbols());
    wash.sort_by_key(|symbol| Reverse(shade(symbol)));
    let mut entries = legend_with(scene, board, moving, wash.into_iter(), scene.field_span.is_some());
    let is_shown = |role: &Role| scene.walking().iter().any(|track| track.role == *role);
    entries.retain(|(symbol, _)| !matches!(symbol, Symbol::Walker(role) if !is_shown(role)));
    entries
}

/// For a drawing that can show any route's walker, and other symbols in place of the board's wash.
pub fn legend_with(
    scene: &Scene<'_>,
    board: &Board,
    moving: bool,
    wash: impl Iterator<Item = Symbol>,
    over_heat: bool,
) -> Vec<(Symbol, String)> {
    let mut symbols: Vec<Symbol> = Vec::new();
    let pins = if moving { scene.pins.clone() } else { scene.figures(When::Still) };
    let extras = || board.tiles.kinds.iter().flat_map(|stack| &stack.symbols);
    let is_end = |symbol: &&Symbol| {
        matches!(symbol, Symbol::Start | Symbol::Goal | Symbol::End | Symbol::Home { .. } | Symbol::GoalMark(_))
    };
    let alone = scene.tracks.iter().filter(|_| moving && scene.members.is_empty());
    symbols.extend(alone.map(|track| Symbol::Walker(track.role)));
    let cast = scene.cast(scene.walks()).map(|(symbol, ..)| symbol);
    symbols.extend(cast.filter(|symbol| moving || !scene.is_under_traffic(symbol)));
    let role = scene.tracks.first().map_or(Role::Solver, |track| track.role);
    symbols.extend((scene.level().moves().size > 1).then_some(Symbol::Body(role)));
    symbols.extend(pins.iter().map(|pin| &pin.symbol).chain(extras()).filter(is_end).cloned());
    for trail in scene.tracks.iter().flat_map(|track| scene.trails(track).into_iter().rev()).chain(scene.crowd_trails())
    {
        let motions = Motion::ALL.into_iter();
        let used = motions.filter(|&motion| trail.walk.legs.iter().any(|leg| leg.motion == motion));
        symbols.extend(used.map(|motion| Symbol::Trail(trail.role, motion)));
    }
    let (threats, marks): (Vec<_>, Vec<_>) =
        pins.iter().map(|pin| pin.symbol.clone()).partition(|symbol| matches!(symbol, Symbol::Fire | Symbol::Guard));
    let (crates, marks): (Vec<_>, Vec<_>) =
        marks.into_iter().partition(|symbol| matches!(symbol, Symbol::Crate { .. } | Symbol::CrateDestination(_)));
    let is_tile = |mark: &Symbol| matches!(mark, Symbol::Stairs { .. } | Symbol::Link(..) | Symbol::GoalSign(_));
    symbols.extend(marks.into_iter().filter(|mark| !is_tile(mark)).chain(wash));
    let mut tiles: Vec<_> = extras().cloned().collect();
    if moving {
        let crates = scene.tracks.iter().flat_map(|track| &track.crates).chain(scene.crates());
        tiles.extend(crates.flat_map(|it| &it.0).filter_map(|position| position.symbol.clone()));
    }
    tiles.extend(crates);
    tiles.extend(board.fences.as_ref().map(|_| Symbol::Fence));
    tiles.sort_by_cached_key(|symbol| (rank(symbol), symbol.meaning(), Reverse(shade(symbol))));
    symbols.extend(tiles);
    symbols.push(Symbol::WrappingEdge(scene.level().wrap()));
    let dangers = board.dangers.iter().flat_map(|dangers| &dangers.kinds);
    let mut dangers: Vec<_> = dangers.filter(|danger| !danger.fixed.is_empty()).collect();
    // A window that opens at once makes a poor example.
    dangers.sort_by_key(|danger| (danger.fixed[0].from == 0, danger.fixed[0].from));
    for danger in dangers {
        let shown = if moving { danger.stages_shown(&scene.timeline) } else { [false, false, true] };
        symbols.extend(
            board
                .stages(danger, over_heat)
                .into_iter()
                .zip(shown)
                .filter_map(|(symbol, shown)| symbol.filter(|_| shown)),
        );
    }
    symbols.extend(threats);
    let (guards, ticks) = (&scene.guards.all, scene.timeline.ticks());
    let is_seen = |guard: &Guard| guard.at(ticks[scene.timeline.frame(guard.from())]).is_some();
    symbols.extend((moving && guards.iter().any(is_seen)).then_some(Symbol::Guard));
    let whole = Projection::new(scene.level(), Area::of(scene.level()));
    symbols.extend((!scene.guards.patrol_paths(whole).is_empty()).then_some(Symbol::PatrolPath));
    distinct(symbols).into_iter().map(|(symbol, meaning)| (symbol, scene.narrator.in_own_units(&meaning))).collect()
}

/// Ground comes before the things that stand on it.
fn rank(symbol: &Symbol) -> u8 {
    match symbol {
        Symbol::Wall | Symbol::Fence | Symbol::Floor(_) => 0,
        Symbol::Styled(look) => look.rules.last().map_or(1, rank),
        Symbol::Color(_) | Symbol::Cost { .. } | Symbol::Height { .. } => 1,
        Symbol::Key(_) | Symbol::Script { .. } | Symbol::Crate { .. } => 3,
        Symbol::Gate { .. } | Symbol::Plate { .. } | Symbol::Button { .. } | Symbol::CrateDestination(_) => 4,
        Symbol::Landing(_) | Symbol::NearGoal | Symbol::Covered(_) | Symbol::Link(_, LinkEnd::Arrival) => 5,
        Symbol::Door(_) | Symbol::Drop(_) | Symbol::Portal(_) | Symbol::Refills(_) => 4,
        _ => 2,
    }
}

/// The darkest cell makes the clearest example.
fn shade(symbol: &Symbol) -> u8 {
    if let Symbol::Cost { shade, .. } | Symbol::Height { shade, .. } | Symbol::Traffic { shade, .. } = symbol {
        *shade
    } else {
        0
    }
}

fn distinct(symbols: Vec<Symbol>) -> Vec<(Symbol, String)> {
    let mut seen: FxHashSet<(Discriminant<Symbol>, String)> = FxHashSet::default();
    let mut entries: Vec<(Symbol, String)> = Vec::new();
    for symbol in symbols {
        let Some(meaning) = symbol.meaning() else { continue };
        let kind = discriminant(&symbol);
        let variety = match &symbol {
            Symbol::Strikes { window, .. } => format!("{} {}", window.until.is_some(), window.every.is_some()),
            Symbol::Styled(look) => format!("{meaning} {:?} {:?}", look.symbol, look.fill),
            _ => meaning.clone(),
        };
        let most = if matches!(symbol, Symbol::Piece(_) | Symbol::Styled(_)) { MOST_NAMED } else { MOST_OF_A_KIND };
        if seen.insert((kind, variety))
            && entries.iter().filter(|(other, _)| discriminant(other) == kind).count() < most
        {
            entries.push((symbol, meaning));
        }
    }
    entries
}
