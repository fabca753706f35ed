//! The symbols that a drawing uses, each once.

use std::mem::{Discriminant, discriminant};

use rustc_hash::FxHashSet;

use super::board::Board;
use super::layout::Scene;
use super::timeline::When;
use crate::look::{Gait, Symbol};

/// Of keys, portals and the like, only so many names of each kind are listed.
const MOST_OF_A_KIND: usize = 8;

/// The symbols to explain, with their meanings, for a drawing of the board that moves or is still.
pub fn legend(scene: &Scene<'_>, board: &Board, moving: bool) -> Vec<(Symbol, String)> {
    let mut symbols: Vec<Symbol> = Vec::new();
    let pins = if moving { scene.pins.clone() } else { scene.figures(When::Still) };
    let extras = || board.tiles.kinds.iter().flat_map(|stack| &stack.symbols);
    let is_end = |symbol: &&Symbol| matches!(symbol, Symbol::Start | Symbol::Goal | Symbol::End);
    symbols.extend(scene.tracks.first().filter(|_| moving).map(|track| Symbol::Walker(track.role)));
    symbols.extend(pins.iter().map(|pin| &pin.symbol).chain(extras()).filter(is_end).cloned());
    for track in &scene.tracks {
        let gaits = Gait::ALL.into_iter();
        let used = gaits.filter(|&gait| track.legs.iter().any(|leg| leg.gait == gait));
        symbols.extend(used.map(|gait| Symbol::Trail(track.role, gait)));
    }
    let (threats, marks): (Vec<_>, Vec<_>) =
        pins.iter().map(|pin| pin.symbol.clone()).partition(|symbol| matches!(symbol, Symbol::Fire | Symbol::Guard));
    symbols.extend(marks);
    symbols.extend(board.wash.iter().flat_map(|wash| &wash.kinds).flat_map(|stack| stack.symbols.clone()));
    let mut tiles: Vec<_> = scene.census.samples().collect();
    tiles.sort_by_cached_key(|symbol| (rank(symbol), symbol.meaning()));
    symbols.extend(
        tiles.into_iter().chain(extras().filter(|it| matches!(it, Symbol::Landing(_) | Symbol::NearGoal)).cloned()),
    );
    let dangers = board.dangers.iter().filter(|_| scene.field_span.is_none()).flat_map(|dangers| &dangers.kinds);
    let mut dangers: Vec<_> = dangers.filter(|danger| !danger.fixed.is_empty()).collect();
    // A window that opens at once makes a poor example.
    dangers.sort_by_key(|danger| (danger.fixed[0].from == 0, danger.fixed[0].from));
    for danger in dangers {
        symbols.extend(board.stages(danger).into_iter().skip(if moving { 0 } else { 2 }).flatten());
    }
    symbols.extend(threats);
    symbols.extend((!scene.guards.all.is_empty()).then_some([Symbol::Guard, Symbol::Beat]).into_iter().flatten());
    distinct(symbols)
}

/// Ground comes before the things that stand on it.
fn rank(symbol: &Symbol) -> u8 {
    match symbol {
        Symbol::Wall => 0,
        Symbol::Color(_) | Symbol::Cost { .. } | Symbol::Height { .. } => 1,
        Symbol::Key(_) => 3,
        Symbol::Door(_) | Symbol::Drop(_) | Symbol::Portal(_) | Symbol::Refills(_) => 4,
        _ => 2,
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
            _ => meaning.clone(),
        };
        if seen.insert((kind, variety))
            && entries.iter().filter(|(other, _)| discriminant(other) == kind).count() < MOST_OF_A_KIND
        {
            entries.push((symbol, meaning));
        }
    }
    entries
}
