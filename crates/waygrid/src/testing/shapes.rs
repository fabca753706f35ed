//! Random hexes, wrapping, floors, links and wide walkers.

use super::dice::Dice;
use super::recipe::{Recipe, Rule::*};
use super::terrain::any_cell;
use crate::level::{Direction, Directions, Draft, Grid, Hex, Link, Tile, Wrap};

/// Open floor of about this size, in a shape that the recipe allows, and with the walker's size.
pub(super) fn blank(dice: &mut Dice, recipe: Recipe, (mut width, mut height): (u32, u32)) -> Draft {
    let hex = recipe.has(Hexes).then(|| dice.pick(&[Hex::OddR, Hex::EvenR, Hex::OddQ, Hex::EvenQ]));
    let wrap = if recipe.has(Wraps) { dice.pick(&[Wrap::X, Wrap::Y, Wrap::BOTH, Wrap::BOTH]) } else { Wrap::NONE };
    let size = if recipe.has(Wide) { dice.pick(&[2, 2, 2, 3]) } else { 1 };
    let floors = recipe.has(Floors).then(|| dice.pick(&[1, 2, 2, 2, 3]));
    if floors.is_some() {
        height = height.min(height / 2 + 2);
    }
    for (length, wraps, is_rows) in [(&mut width, wrap.x, false), (&mut height, wrap.y, true)] {
        *length = (*length + size - 1).max(if wraps { 3 } else { 1 });
        if wraps && hex.is_some_and(|hex| hex.shifts_rows() == is_rows) {
            *length = length.next_multiple_of(2);
        }
    }
    let grid = Grid::filled(width, height * floors.unwrap_or(1), Tile::floor());
    let mut draft = Draft { hex, wrap, ..Draft::new(floors.into_iter().fold(grid, Grid::into_floors)) };
    draft.moves.size = size;
    draft
}

/// The direction, or the next one clockwise if the hexes lack it.
pub(super) fn fitted(direction: Direction, hex: Option<Hex>) -> Direction {
    let is_missing = hex.is_some_and(|hex| !hex.directions().contains(direction));
    Direction::ALL[direction as usize + usize::from(is_missing)]
}

/// Fences some sides of any cells, walls too, and of the tiles that cells can become, where they do nothing.
pub(super) fn add_fences(dice: &mut Dice, recipe: Recipe, draft: &mut Draft) {
    let (sides, chance) = (draft.shape().sides(), dice.pick(&[1, 4, 8, 15]));
    // Chasers are there to be trapped.
    let chance = if recipe.has(Chasers) { chance + 5 } else { chance };
    let mut fenced =
        |tile: &Tile| tile.clone().with_fences(Directions::from_iter(sides.iter().filter(|_| dice.percent(chance))));
    for index in 0..draft.grid.area() {
        let cell = draft.grid.cell(index);
        draft.grid.set(cell, fenced(draft.grid.tile(cell)));
    }
    draft.legend.values_mut().for_each(|tile| *tile = fenced(tile));
}

/// Makes the directions of a finished map fit its shape, and joins cells by links and stairs.
pub(super) fn finish(dice: &mut Dice, recipe: Recipe, draft: &mut Draft) {
    if let Some(hex) = draft.hex {
        let narrowed =
            |set: Directions| if set == Directions::ALL { set } else { Directions(set.0 & hex.directions().0) };
        draft.moves.facing = draft.moves.facing.map(|way| fitted(way, Some(hex)));
        draft.grid.map_palette(|_, tile| {
            tile.changed(|rules| {
                (rules.exits, rules.entries) = (narrowed(rules.exits), narrowed(rules.entries));
                rules.conveyor = rules.conveyor.map(|way| fitted(way, Some(hex)));
            })
        });
    }
    let grid = &mut draft.grid;
    if recipe.has(Stairs) {
        for _ in 0..dice.within(1..=2) * grid.floors() {
            let cell = any_cell(dice, grid);
            for cell in [cell, cell.on_floor((cell.z + 1) % grid.floors())] {
                grid.set(cell, grid.tile(cell).clone().with_stairs(true));
            }
        }
    }
    if recipe.has(Links) {
        for _ in 0..dice.within(1..=5) + grid.floors() {
            let twin = draft.links.last().copied().filter(|_| dice.percent(15));
            let link = twin.unwrap_or_else(|| Link::new(any_cell(dice, grid), any_cell(dice, grid)));
            let price = recipe.price(dice);
            let cost = dice.pick(&[None, None, Some(0.0), Some(price), Some(price)]);
            draft.links.extend((link.from != link.to).then_some(Link { cost, both: dice.percent(65), ..link }));
        }
    }
}
