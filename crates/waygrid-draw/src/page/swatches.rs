//! Single tiles, for a palette.

use kurbo::{Line, Point};
use serde_json::{Value, json};
use waygrid::{Cell, Snapshot, Solver, Tile, Walker};

use super::atlas::Atlas;
use super::data::style;
use crate::look::palette::FLOOR;
use crate::look::{FENCE_LINE, Member, Shape, Symbol, UNIT};
use crate::scene::{Reading, TileSymbols, side_ends, sprite};
use crate::text::{Narrator, rules};

/// Each tile's sprite and rules in words, as they would be on the solver's level, with what a `Painter` needs.
pub fn swatches(solver: &Solver, tiles: &[Tile]) -> Value {
    let (level, mut atlas) = (solver.level(), Atlas::new(Narrator::new(solver, None)));
    let (on_map, with_others) = (TileSymbols::new(level, &[], None, true), TileSymbols::new(level, tiles, None, true));
    let start = Snapshot::new(level, &Walker::default());
    let reading = Reading { level, state: &start, cell: Some(Cell::default()) };
    let swatch = |tile: &Tile| {
        // More names would shift the hues of those that the map shows.
        let symbols = if on_map.has(tile) { &on_map } else { &with_others };
        let marks = [
            tile.hazard().map(|_| Symbol::Hot),
            tile.is_stairs().then_some(Symbol::Stairs { up: true, down: false }),
            tile.has_crate().then(|| symbols.crate_symbol(tile, tile)),
            (*tile == tile.clone().with_start(true)).then_some(Symbol::Start),
            (*tile == tile.clone().with_goal(true)).then_some(Symbol::Goal),
        ];
        let mut sprite = match &Vec::from_iter(
            symbols.symbols(tile, tile, true, reading).into_iter().chain(marks.into_iter().flatten()),
        )[..]
        {
            [symbol] => symbol.swatch(),
            symbols => sprite(symbols),
        };
        sprite.ground = sprite.ground.over(FLOOR);
        sprite.over.extend(tile.fences().iter().map(|way| {
            let [from, to] =
                side_ends(level.hex(), way).map(|end| Point::new(UNIT / 2.0, UNIT / 2.0) + end * 0.84 * UNIT);
            Shape::stroke(Line::new(from, to), FENCE_LINE.color, FENCE_LINE.width)
        }));
        let note = [
            Some(rules::of_tile(level, tile, tile, None, &|expr| reading.value(expr))),
            tile.hazard().map(rules::of_window),
            rules::of_fences(tile.fences()),
        ];
        json!({ "sprite": atlas.sprite(&sprite), "note": Vec::from_iter(note.into_iter().flatten()).join("\n") })
    };
    let (tiles, style) = (Value::from_iter(tiles.iter().map(swatch)), style(&mut atlas));
    let [piece, chaser] =
        [Symbol::Piece(Member::sample().into()), Symbol::Chaser(None)].map(|it| atlas.sprite(&it.swatch()));
    let (colors, sprites) = atlas.finish();
    json!({ "piece": piece, "chaser": chaser, "tiles": tiles, "style": style, "colors": colors, "sprites": sprites })
}
