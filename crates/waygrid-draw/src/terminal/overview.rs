//! The board from afar.

use waygrid::Directions;

use super::ascii::spelled;
use super::axes::{Spacing, framed};
use super::screen::{Colors, Screen};
use crate::look::palette::{FLOOR, PAPER};
use crate::look::{Motion, Role, Symbol};
use crate::scene::{Board, Scene, When};

/// Each character is two samples, one above the other.
pub fn overview(scene: &Scene<'_>, board: &Board, screen: &Screen) -> Vec<String> {
    let area = board.area;
    let mut colors = board.far_colors(scene, When::Still);
    board.fences.iter().for_each(|fences| fences.tint(&mut colors));
    let mut marks: Vec<Option<Symbol>> = vec![None; area.size()];
    for track in scene.tracks.iter().rev() {
        for index in track.cells().filter_map(|cell| area.index(cell)) {
            (colors[index], marks[index]) = (track.role.color(), Some(Symbol::Trail(track.role, Motion::Walk)));
        }
    }
    for pin in scene.figures(When::Still).into_iter().filter(|pin| pin.symbol.shows_from_afar()) {
        if let Some(index) = area.index(pin.cell) {
            marks[index] = Some(pin.symbol);
        }
    }
    let is_wall = |index: usize| {
        board
            .tiles
            .ids
            .get(index)
            .is_some_and(|&id| board.tiles.kinds[id as usize].symbols.first() == Some(&Symbol::Wall))
    };
    let is_fenced = |index: usize| {
        board.fences.as_ref().and_then(|fences| fences.sides.get(index)).is_some_and(|&sides| sides != Directions::NONE)
    };
    let character = |top: usize| {
        // A floor with an odd number of rows has no bottom sample in its last line.
        let bottom = Some(top + area.columns()).filter(|bottom| bottom / area.floor_size() == top / area.floor_size());
        let bottom = bottom.unwrap_or(usize::MAX);
        let pair = [top, bottom].into_iter().filter_map(|index| marks.get(index)?.as_ref());
        match pair.min_by_key(|symbol| matches!(symbol, Symbol::Trail(..))) {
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

/// A symbol in the one character that an overview has for it.
pub fn tiny(symbol: &Symbol, screen: &Screen) -> String {
    let far = symbol.sprite().far.over(FLOOR);
    match (symbol, symbol.glyph()) {
        (Symbol::Trail(role, _), _) if screen.colors == Colors::None => {
            spelled(if *role == Role::Solver { "•" } else { "∘" })
        }
        (Symbol::Fence, _) if screen.colors == Colors::None => spelled("░"),
        (_, Some(glyph)) if glyph.stays && spelled(&glyph.text).chars().count() == 1 => {
            screen.paint(&spelled(&glyph.text), PAPER, far, true)
        }
        (Symbol::Stairs { .. } | Symbol::Link(..), Some(glyph)) => {
            screen.paint(&spelled(&glyph.text.chars().take(1).collect::<String>()), PAPER, far, true)
        }
        _ => screen.paint(&spelled("█"), far, far, false),
    }
}
