//! A board with its axes and legend, as lines of text.

use anstyle::Style;
use unicode_width::UnicodeWidthStr;

use super::ascii::spelled;
use super::screen::{Colors, Screen};
use super::spots::{Spot, spots};
use crate::look::palette::{FLOOR, PAPER};
use crate::look::{Gait, Role, Symbol, palette};
use crate::scene::{Area, Board, Scene, Span, When, axis, legend};
use crate::text::words::{brief, padding};
use crate::tr;

/// The columns kept for the row labels.
pub fn gutter(scene: &Scene<'_>) -> u32 {
    let rows = axis(scene.level(), Area::of(scene.level()), 1, |_| f64::from(scene.level().height() / 1000));
    let columns = axis(scene.level(), Area::of(scene.level()), 0, |_| f64::INFINITY);
    let widest = rows.labels.iter().map(|(_, label)| label.len()).max().unwrap_or(0);
    widest.max(rows.name.width() + columns.name.width() + 1) as u32 + 1
}

/// A board whose stride is 1, at `width` characters a cell.
pub fn close_up(scene: &Scene<'_>, board: &Board, when: When, width: usize, screen: &Screen) -> Vec<String> {
    let spots = spots(scene, board, when);
    let rows = spots.chunks(board.area.columns()).map(|row| row.iter().map(|spot| spot.text(width, screen)).collect());
    framed(scene, board.area, [width as f64, 1.0], rows, screen)
}

/// A board from afar. Each character is two samples, one above the other.
pub fn overview(scene: &Scene<'_>, board: &Board, screen: &Screen) -> Vec<String> {
    let area = board.area;
    let mut colors = board.far_colors(scene, When::Still);
    let mut marks: Vec<Option<Symbol>> = vec![None; area.size()];
    for track in scene.tracks.iter().rev() {
        for index in track.cells().filter_map(|cell| area.index(cell)) {
            (colors[index], marks[index]) = (track.role.color(), Some(Symbol::Trail(track.role, Gait::Walk)));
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
    let character = |top: usize| {
        let bottom = top + area.columns();
        let pair = [top, bottom].into_iter().filter_map(|index| marks.get(index)?.as_ref());
        match pair.min_by_key(|symbol| matches!(symbol, Symbol::Trail(..))) {
            Some(mark) if screen.colors == Colors::None || !matches!(mark, Symbol::Trail(..)) => tiny(mark, screen),
            _ if screen.colors == Colors::None => {
                spelled([" ", "▀", "▄", "█"][usize::from(is_wall(top)) + 2 * usize::from(is_wall(bottom))])
            }
            _ => screen.paint("▀", colors[top], colors.get(bottom).copied().unwrap_or(PAPER), false),
        }
    };
    let rows = (0..area.size())
        .step_by(2 * area.columns())
        .map(|first| (first..first + area.columns()).map(character).collect());
    framed(scene, area, [1.0, 0.5].map(|share| share / f64::from(area.stride)), rows, screen)
}

/// A symbol in the one character that an overview has for it.
fn tiny(symbol: &Symbol, screen: &Screen) -> String {
    let far = symbol.sprite().far.over(FLOOR);
    match (symbol, symbol.glyph()) {
        (Symbol::Trail(role, _), _) if screen.colors == Colors::None => {
            spelled(if *role == Role::Solver { "•" } else { "∘" })
        }
        (_, Some(glyph)) if glyph.stays && spelled(&glyph.text).chars().count() == 1 => {
            screen.paint(&spelled(&glyph.text), PAPER, far, true)
        }
        _ => screen.paint(&spelled("█"), far, far, false),
    }
}

/// Adds the axes. `scale` is the characters that a cell takes across and down.
fn framed(
    scene: &Scene<'_>,
    area: Area,
    scale: [f64; 2],
    rows: impl Iterator<Item = String>,
    screen: &Screen,
) -> Vec<String> {
    let gutter = gutter(scene) as usize - 1;
    let across = axis(scene.level(), area, 0, |length| (length + 1) as f64 / scale[0]);
    let down = axis(scene.level(), area, 1, |_| if scale[1] < 1.0 { 2.0 / scale[1] } else { 1.0 });
    let corner = format!("{}\\{}", down.name, across.name);
    let mut heading = format!("{}{corner} ", padding(&corner, gutter));
    for (at, label) in &across.labels {
        let column =
            gutter + 1 + (f64::from(*at) * scale[0]) as usize + usize::from(scale[0] > 2.0 && label.len() == 1);
        if column >= heading.width() && column + label.len() <= screen.columns as usize {
            heading += &(padding(&heading, column) + label);
        }
    }
    let dim = |text: &str| screen.styled(text, Style::new().dimmed());
    let lines = rows.enumerate().map(|(row, text)| {
        let label = down.labels.iter().find(|(at, _)| (f64::from(*at) * scale[1]) as usize == row);
        format!("{}{}", dim(&format!("{:>gutter$} ", label.map_or("", |(_, label)| label))), text.trim_end())
    });
    std::iter::once(dim(&heading)).chain(lines).collect()
}

/// The legend of a close-up with `width` characters a cell, or with 1 of an overview.
pub fn key(scene: &Scene<'_>, board: &Board, moving: bool, width: usize, screen: &Screen) -> Vec<String> {
    let entries = legend(scene, board, moving).into_iter().filter_map(|(symbol, meaning)| {
        let glyph = symbol.glyph()?;
        let meaning = match &symbol {
            Symbol::Strikes { window, .. } if window.until.is_some() => tr!("deadly at times"),
            Symbol::Strikes { .. } => tr!("deadly from that tick on"),
            _ => meaning,
        };
        if width > 1 {
            let plain = Spot::new(std::slice::from_ref(&symbol)).text(width, screen);
            let sample = if screen.colors == Colors::None { plain.trim().to_owned() } else { plain };
            return Some((if screen.colors == Colors::None { sample.width() } else { width }, sample, meaning));
        }
        let marked = matches!(symbol, Symbol::Wall | Symbol::Trail(_, Gait::Walk))
            || glyph.stays && scene.pins.iter().any(|pin| pin.symbol == symbol);
        (symbol.shows_from_afar() && (marked || screen.colors != Colors::None))
            .then(|| (1, tiny(&symbol, screen), meaning))
    });
    let mut entries: Vec<_> = entries.chain(scene.field_span.and_then(|span| scale(span, screen))).collect();
    entries.dedup_by(|one, other| one.2 == other.2);
    let (mut lines, mut used) = (Vec::<String>::new(), usize::MAX / 2);
    for (sample_width, sample, meaning) in entries {
        let needed = sample_width + 1 + meaning.width();
        match lines.last_mut().filter(|_| used + 3 + needed <= screen.columns as usize) {
            Some(line) => {
                *line += &format!("   {sample} {meaning}");
                used += 3 + needed;
            }
            None => {
                lines.push(format!("{sample} {meaning}"));
                used = needed;
            }
        }
    }
    lines
}

/// The legend's entry for a heat map.
fn scale(Span(least, most): Span, screen: &Screen) -> Option<(usize, String, String)> {
    let shades = (0..6).map(|step| palette::ramp(step * 51)).map(|color| screen.paint(" ", color, color, false));
    let meaning = tr!("cost to reach, {least} to {most}", least = brief(least), most = brief(most));
    (least <= most)
        .then(|| if screen.colors == Colors::None { (1, "n".into(), meaning) } else { (6, shades.collect(), meaning) })
}
