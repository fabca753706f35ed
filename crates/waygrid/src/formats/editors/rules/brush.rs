//! The rules that one thing gives to the cells it covers.

use crate::formats::level_file::{PortalValue, TileFields, Written};
use crate::level::{Direction, Directions, Hex, Step, Tile};

#[derive(Clone, Debug, Default)]
pub(in crate::formats) struct Brush {
    /// Laid over a tile in order.
    pub(super) fields: Vec<TileFields>,
    /// The directions of travel that may not enter, on top of those already barred.
    pub(super) barred: Vec<Direction>,
    /// Raises the cost to this, as Grid Engine takes the greatest over the layers.
    pub(super) least_cost: f64,
    /// Whether it is a wall only for being on a layer of walls.
    pub wall_by_layer: bool,
    /// Whether `[names]` says what the thing is, which outranks the name of its layer.
    pub is_named: bool,
    pub is_patrol: bool,
}

/// How a tile was turned when it was placed: flipped in the order of these fields, then rotated.
#[derive(Clone, Copy, Debug, Default)]
pub(in crate::formats) struct Turn {
    pub swap_axes: bool,
    pub mirror_x: bool,
    pub mirror_y: bool,
    /// Clockwise, in eighths of a turn, or in sixths on hexes.
    pub steps: usize,
    pub hex: Option<Hex>,
}

impl Turn {
    fn of(self, direction: Direction) -> Direction {
        let Step { dx, dy, .. } = direction.step();
        let (dx, dy) = if self.swap_axes { (dy, dx) } else { (dx, dy) };
        let flipped = Step::new(if self.mirror_x { -dx } else { dx }, if self.mirror_y { -dy } else { dy });
        let (flipped, is_way) = (flipped.direction().unwrap_or(direction), |way: &Direction| {
            self.hex.is_none_or(|hex| hex.directions().contains(*way))
        });
        let mut clockwise = Direction::ALL.iter().copied().cycle().skip(flipped as usize).filter(is_way);
        clockwise.nth(self.steps).filter(|_| is_way(&flipped)).unwrap_or(flipped)
    }
}

impl Brush {
    /// Whether painting with it changes nothing.
    pub fn is_dry(&self) -> bool {
        self.fields.is_empty() && self.barred.is_empty() && !self.wall_by_layer && self.least_cost == 0.0
    }

    /// The brush of something inside this one, such as a tile on a layer.
    pub(super) fn then(&self, inner: &Brush) -> Brush {
        Brush {
            fields: [&self.fields[..], &inner.fields].concat(),
            barred: [&self.barred[..], &inner.barred].concat(),
            least_cost: self.least_cost.max(inner.least_cost),
            wall_by_layer: inner.wall_by_layer || self.wall_by_layer && !inner.is_named && !inner.is_passage(),
            is_named: inner.is_named,
            is_patrol: inner.is_patrol || self.is_patrol && !inner.is_named,
        }
    }

    pub(super) fn turned(mut self, turn: Turn) -> Brush {
        for TileFields { conveyor, exits, entries, .. } in &mut self.fields {
            let lists = exits.iter_mut().chain(entries).flatten();
            lists.chain(conveyor).for_each(|Written(direction)| *direction = turn.of(*direction));
        }
        self
    }

    pub fn without_wall_by_layer(self) -> Brush {
        Brush { wall_by_layer: false, ..self }
    }

    /// `None` if it makes no start, crate or end of a named portal.
    pub(super) fn without_one_cell_fields(&self) -> Option<Brush> {
        let (mut rest, mut has_any) = (self.clone(), false);
        for fields in &mut rest.fields {
            has_any |= fields.start.take_if(|start| *start).is_some();
            has_any |= fields.portal.take_if(|portal| matches!(portal, PortalValue::Named(_))).is_some();
            has_any |= fields.has_crate.take_if(|has_crate| *has_crate).is_some();
        }
        has_any.then_some(rest)
    }

    /// Whether it makes something that no wall can be.
    pub(super) fn is_passage(&self) -> bool {
        self.fields.iter().any(|fields| {
            fields.door.is_some()
                || fields.needs.is_some()
                || fields.condition.is_some()
                || [fields.start, fields.has_crate].contains(&Some(true))
        })
    }

    pub(super) fn over(&self, tile: &Tile) -> Tile {
        let below = tile.clone().with_wall(tile.is_wall() || self.wall_by_layer);
        let tile = self.fields.iter().fold(below, |tile, fields| fields.over(tile));
        let tile = if tile.cost() < self.least_cost { tile.with_cost(self.least_cost) } else { tile };
        let entries: Directions = tile.entries().iter().filter(|direction| !self.barred.contains(direction)).collect();
        tile.with_entries(entries)
    }
}
