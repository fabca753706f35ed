//! The legend, as lines of text.

use unicode_width::UnicodeWidthStr;

use super::overview::tiny;
use super::screen::{Colors, Screen};
use super::spots::Spot;
use crate::look::{Motion, Prominence, Symbol, palette};
use crate::scene::{Board, Scene, Span, legend};
use crate::text::words::brief;
use crate::tr;

/// The legend of a close-up with `width` characters a cell, or with none of an overview.
pub fn key(scene: &Scene<'_>, board: &Board, moving: bool, width: Option<usize>, screen: &Screen) -> Vec<String> {
    let entries = legend(scene, board, moving).into_iter().filter_map(|(symbol, meaning)| {
        let glyph = symbol.glyph().filter(|_| symbol != Symbol::PatrolPath || scene.field_span.is_none())?;
        let meaning = match &symbol {
            Symbol::Strikes { window, over_heat, .. } if window.until.is_some() || *over_heat => tr!("deadly at times"),
            Symbol::Strikes { .. } => scene.narrator.in_own_units(&tr!("deadly from that tick on")),
            // It looks like any other danger to come.
            Symbol::Soon { over_heat: true } => tr!("deadly at times"),
            _ => meaning,
        };
        if let Some(width) = width {
            let plain = Spot::new(std::slice::from_ref(&symbol)).text(width, screen);
            let sample = if screen.colors == Colors::None { plain.trim().to_owned() } else { plain };
            return Some((if screen.colors == Colors::None { sample.width() } else { width }, sample, meaning));
        }
        let marked = symbol.is_wall()
            || matches!(
                symbol,
                Symbol::Fence
                    | Symbol::Trail(_, Motion::Walk)
                    | Symbol::Piece(_)
                    | Symbol::PieceDestination(_)
                    | Symbol::Chaser(_)
                    | Symbol::ChaserDestination
                    | Symbol::Home { .. }
                    | Symbol::Traffic { .. }
            )
            || symbol.prominence() == Prominence::Small
            || glyph.stays && scene.pins.iter().any(|pin| pin.symbol == symbol);
        (symbol.shows_from_afar() && (marked || screen.colors != Colors::None))
            .then(|| (1, tiny(&symbol, screen), meaning))
    });
    let mut entries: Vec<_> = entries.chain(scene.field_span.and_then(|span| scale(span, screen))).collect();
    entries.dedup_by(|one, other| one.2 == other.2 && (one.1 == other.1 || one.2 == tr!("deadly at times")));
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
