//! The rules that one thing gives to the cells it covers.

use crate::formats::level_file::{TileFields, Written};
use crate::level::{Direction, Directions, Step, Tile};

#[derive(Clone, Debug, Default)]
pub(in crate::formats) struct Brush {
    /// Laid over a tile in order.
    pub(super) fields: Vec<TileFields>,
    /// The directions of travel that may not enter, on top of those already barred.
    pub(super) barred: Vec<Direction>,
    /// Whether it is a wall only for being on a layer of walls.
    pub(super) wall_by_layer: bool,
    /// Whether `[names]` says what the thing is, which outranks the name of its layer.
    pub(super) is_named: bool,
    pub(super) is_patrol: bool,
}

/// How a tile was turned when it was placed: flipped in the order of these fields, then rotated.
#[derive(Clone, Copy, Debug, Default)]
pub(in crate::formats) struct Turn {
    pub swap_axes: bool,
    pub mirror_x: bool,
    pub mirror_y: bool,
    /// Clockwise, in eighths of a turn.
    pub eighths: usize,
}

impl Turn {
    fn of(self, direction: Direction) -> Direction {
        let Step { dx, dy, .. } = direction.step();
        let (dx, dy) = if self.swap_axes { (dy, dx) } else { (dx, dy) };
        let flipped = Step::new(if self.mirror_x { -dx } else { dx }, if self.mirror_y { -dy } else { dy });
        Direction::ALL[(flipped.direction().unwrap_or(direction) as usize + self.eighths) % 8]
    }
}

impl Brush {
    /// Whether painting with it changes nothing.
    pub fn is_dry(&self) -> bool {
        self.fields.is_empty() && self.barred.is_empty() && !self.wall_by_layer
    }

    /// The brush of something inside this one, such as a tile on a layer.
    pub fn then(&self, inner: &Brush) -> Brush {
        Brush {
            fields: [&self.fields[..], &inner.fields].concat(),
            barred: [&self.barred[..], &inner.barred].concat(),
            wall_by_layer: inner.wall_by_layer || self.wall_by_layer && !inner.is_named && !inner.is_passage(),
            is_named: inner.is_named,
            is_patrol: inner.is_patrol || self.is_patrol && !inner.is_named,
        }
    }

    pub fn turned(mut self, turn: Turn) -> Brush {
        for TileFields { conveyor, exits, entries, .. } in &mut self.fields {
            let lists = exits.iter_mut().chain(entries).flatten();
            lists.chain(conveyor).for_each(|Written(direction)| *direction = turn.of(*direction));
        }
        self
    }

    /// Whether it makes something that no wall can be.
    pub(super) fn is_passage(&self) -> bool {
        self.fields.iter().any(|fields| fields.door.is_some() || fields.needs.is_some() || fields.start == Some(true))
    }

    pub(super) fn over(&self, tile: &Tile) -> Tile {
        let below = tile.clone().with_wall(tile.is_wall() || self.wall_by_layer);
        let tile = self.fields.iter().fold(below, |tile, fields| fields.over(tile));
        let entries: Directions = tile.entries().iter().filter(|direction| !self.barred.contains(direction)).collect();
        tile.with_entries(entries)
    }
}
