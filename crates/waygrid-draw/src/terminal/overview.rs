//! The board from afar.

use waygrid::Directions;

use super::ascii::spelled;
use super::axes::{Spacing, framed};
use super::screen::{Colors, Screen};
use super::trails::drawn;
use crate::look::palette::{FLOOR, PAPER};
use crate::look::{Motion, Prominence, Role, Symbol, sigil};
use crate::scene::{Board, Scene, When, covered};
use crate::text::words::columns;

/// Each character is two samples, one above the other.
pub fn overview(scene: &Scene<'_>, board: &Board, when: When, screen: &Screen) -> Vec<String> {
    let area = board.area;
    let mut colors = board.far_colors(scene, when);
    board.fences.iter().for_each(|fences| fences.tint(&mut colors));
    let mut marks: Vec<Option<Symbol>> = vec![None; area.size()];
    if let Some(wash) = board.wash.as_ref().filter(|_| screen.colors == Colors::None && scene.shows_traffic()) {
        marks = wash.ids.iter().map(|&id| wash.kinds[id as usize].symbols.first().cloned()).collect();
    }
    for (role, legs) in drawn(scene, when) {
        for index in legs.iter().flat_map(|leg| [leg.from, leg.to]).filter_map(|cell| area.index(cell)) {
            (colors[index], marks[index]) = (role.color(), Some(Symbol::Trail(role, Motion::Walk)));
        }
    }
    for pin in scene.figures(when).into_iter().filter(|pin| pin.symbol.shows_from_afar()) {
        let body = if let Symbol::Piece(member) = &pin.symbol { Some(member) } else { None };
        let cells = body.into_iter().flat_map(|member| covered(scene.level(), member, pin.cell)).map(|(cell, _)| cell);
        for index in cells.chain([pin.cell]).filter_map(|cell| area.index(cell)) {
            match body.filter(|member| member.prominence == Prominence::Speck && screen.colors != Colors::None) {
                Some(member) => colors[index] = member.paint,
                None => marks[index] = Some(pin.symbol.clone()),
            }
        }
    }
    let is_wall = |index: usize| {
        board
            .tiles
            .ids
            .get(index)
            .is_some_and(|&id| board.tiles.kinds[id as usize].symbols.first().is_some_and(Symbol::is_wall))
    };
    let is_fenced = |index: usize| {
        board.fences.as_ref().and_then(|fences| fences.sides.get(index)).is_some_and(|&sides| sides != Directions::NONE)
    };
    let character = |top: usize| {
        // A floor with an odd number of rows has no bottom sample in its last line.
        let bottom = Some(top + area.columns()).filter(|bottom| bottom / area.floor_size() == top / area.floor_size());
        let bottom = bottom.unwrap_or(usize::MAX);
        let pair = [top, bottom].into_iter().filter_map(|index| marks.get(index)?.as_ref());
        match pair.min_by_key(|symbol| rank(symbol)) {
            Some(Symbol::Traffic { .. }) if is_wall(top) && is_wall(bottom) => spelled("█"),
            Some(mark) if screen.colors == Colors::None || !matches!(mark, Symbol::Trail(..)) => tiny(mark, screen),
            _ if screen.colors == Colors::None => match usize::from(is_wall(top)) + 2 * usize::from(is_wall(bottom)) {
                0 if is_fenced(top) || is_fenced(bottom) => tiny(&Symbol::Fence, screen),
                walls => spelled([" ", "▀", "▄", "█"][walls]),
            },
            _ => screen.paint("▀", colors[top], colors.get(bottom).copied().unwrap_or(PAPER), false),
        }
    };
    let floors = (0..area.size()).step_by(area.floor_size()).map(|floor| {
        let firsts = (floor..floor + area.floor_size()).step_by(2 * area.columns());
        firsts.map(|first| (first..first + area.columns()).map(character).collect()).collect()
    });
    let pitch = [1.0, 0.5].map(|share| share / f64::from(area.stride));
    framed(scene, area, Spacing { first: [0, 0], pitch, columns: area.columns() }, floors, screen)
}

/// Of two marks in one character, the one with the lower rank shows.
fn rank(symbol: &Symbol) -> u16 {
    match symbol {
        Symbol::Collision => 0,
        Symbol::Traffic { shade, .. } => 300 - u16::from(*shade),
        _ if symbol.prominence() != Prominence::Full => 3,
        Symbol::Trail(..) => 2,
        _ => 1,
    }
}

/// A symbol in the one character that an overview has for it.
pub fn tiny(symbol: &Symbol, screen: &Screen) -> String {
    let far = symbol.sprite().far.over(FLOOR);
    match (symbol, symbol.glyph()) {
        (Symbol::Trail(role, _), _) if screen.colors == Colors::None => spelled(match role {
            Role::User => "∘",
            Role::Chaser => "¨",
            _ => "•",
        }),
        (Symbol::Piece(member), _) if member.prominence == Prominence::Speck && screen.colors != Colors::None => {
            screen.paint(&spelled("█"), far, far, false)
        }
        (Symbol::Piece(member), Some(glyph)) => {
            let is_labelled = columns(&member.label) == 1 && member.prominence == Prominence::Full;
            screen.paint(if is_labelled { &member.label } else { sigil(member.kind) }, glyph.color, far, true)
        }
        (Symbol::GoalMark(member), _) if member.prominence != Prominence::Speck => {
            screen.paint("G", member.hue, FLOOR, false)
        }
        (Symbol::Collision, _) => screen.paint(&spelled("×"), PAPER, far, true),
        (Symbol::Traffic { .. }, Some(glyph)) if screen.colors == Colors::None => spelled(&glyph.text),
        (Symbol::Fence, _) if screen.colors == Colors::None => spelled("░"),
        (_, Some(glyph)) if glyph.stays && columns(&spelled(&glyph.text)) == 1 => {
            screen.paint(&spelled(&glyph.text), PAPER, far, true)
        }
        (
            Symbol::Stairs { .. }
            | Symbol::Link(..)
            | Symbol::Chaser(_)
            | Symbol::GoalSign(_)
            | Symbol::PieceDestination(_)
            | Symbol::Home { .. },
            Some(glyph),
        ) => screen.paint(&spelled(&glyph.text.chars().take(1).collect::<String>()), PAPER, far, true),
        _ => screen.paint(&spelled("█"), far, far, false),
    }
}
