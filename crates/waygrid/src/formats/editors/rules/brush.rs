//! The rules that one thing gives to the cells it covers.

use serde_json::{Map, Value};

use crate::formats::level_file::{PortalValue, TileFields, Written};
use crate::level::{Direction, Directions, Expr, Hex, Step, Tile};

#[derive(Clone, Default)]
pub(in crate::formats) struct Brush {
    /// Laid over a tile in order.
    pub(super) fields: Vec<TileFields>,
    /// The directions of travel that may not enter, on top of those already barred.
    pub(super) barred: Vec<Direction>,
    /// These raise the cost, each for one way of travel or for the rest. Grid Engine takes the greatest over the layers.
    pub(super) least_costs: Vec<(Option<Direction>, f64)>,
    /// Whether it is a wall only for being on a layer of walls.
    pub wall_by_layer: bool,
    /// Whether `[names]` says what the thing is, which outranks the name of its layer.
    pub is_named: bool,
    pub is_patrol: bool,
    /// A patrol's settings, by name.
    pub(super) patrol: Map<String, Value>,
}

/// How a tile was turned when it was placed: its axes swapped, then mirrored, then rotated.
#[derive(Clone, Copy, Default)]
pub(in crate::formats) struct Turn {
    pub swap_axes: bool,
    /// In x and in y.
    pub mirror: [bool; 2],
    /// Clockwise, in eighths of a turn, or in sixths on hexes.
    pub steps: usize,
    pub hex: Option<Hex>,
}

impl Turn {
    fn of(self, direction: Direction) -> Direction {
        let (Step { dx, dy, .. }, [x, y]) = (direction.step(), self.mirror.map(|mirror| if mirror { -1 } else { 1 }));
        let flipped = if self.swap_axes { Step::new(x * dy, y * dx) } else { Step::new(x * dx, y * dy) };
        let flipped = flipped.direction().unwrap_or(direction);
        let is_way = |way: &Direction| self.hex.is_none_or(|hex| hex.directions().contains(*way));
        let mut clockwise = Direction::ALL.iter().copied().cycle().skip(flipped as usize).filter(is_way);
        clockwise.nth(self.steps).filter(|_| is_way(&flipped)).unwrap_or(flipped)
    }
}

impl Brush {
    /// Whether painting with it changes nothing.
    pub fn is_dry(&self) -> bool {
        self.fields.is_empty() && self.barred.is_empty() && !self.wall_by_layer && self.least_costs.is_empty()
    }

    /// Adds the brush of something inside this one, such as a tile on a layer.
    pub(super) fn lay(&mut self, mut inner: Brush, turn: Turn) {
        for TileFields { conveyor, exits, entries, fences, .. } in &mut inner.fields {
            let lists = exits.iter_mut().chain(entries).chain(fences).flatten();
            lists.chain(conveyor).for_each(|Written(direction)| *direction = turn.of(*direction));
        }
        self.wall_by_layer = inner.wall_by_layer || self.wall_by_layer && !inner.is_named && !inner.is_passage();
        self.is_patrol = inner.is_patrol || self.is_patrol && !inner.is_named;
        self.fields.extend(inner.fields);
        self.barred.extend(inner.barred);
        self.least_costs.extend(inner.least_costs);
        self.patrol.extend(inner.patrol);
    }

    /// `None` if it makes no start, crate or end of a named portal.
    pub(super) fn without_one_cell_fields(&self) -> Option<Brush> {
        let (mut rest, mut has_any) = (self.clone(), false);
        for fields in &mut rest.fields {
            has_any |= fields.start.take_if(|start| *start).is_some();
            has_any |= fields.portal.take_if(|portal| matches!(portal, PortalValue::Named(_))).is_some();
            has_any |= fields.has_crate.take_if(|it| it.is_crate()).is_some();
        }
        has_any.then_some(rest)
    }

    /// Whether it makes something that no wall can be.
    pub(super) fn is_passage(&self) -> bool {
        let is_gate = |it: &TileFields| it.door.is_some() || it.needs.is_some() || it.condition.is_some();
        self.fields.iter().any(|fields| is_gate(fields) || fields.start == Some(true) || fields.places_crate())
    }

    /// Whether it makes something that a route goes to.
    pub(super) fn is_sought(&self) -> bool {
        let is_named =
            |it: &TileFields| it.key.is_some() || it.plate.is_some() || it.button.is_some() || it.portal.is_some();
        self.fields.iter().any(|fields| fields.goal == Some(true) || is_named(fields))
    }

    pub(super) fn over(&self, tile: &Tile) -> Tile {
        let below = tile.clone().with_wall(tile.is_wall() || self.wall_by_layer);
        let tile = self.raised(self.fields.iter().fold(below, |tile, fields| fields.over(tile)));
        let entries: Directions = tile.entries().iter().filter(|direction| !self.barred.contains(direction)).collect();
        tile.with_entries(entries)
    }

    fn raised(&self, tile: Tile) -> Tile {
        let general = self.least_costs.iter().filter(|(way, _)| way.is_none());
        let least = general.fold(f64::from(!self.least_costs.is_empty()), |least, &(_, cost)| least.max(cost));
        let sided = self.least_costs.iter().filter_map(|&(way, cost)| Some((way?.step(), cost)));
        let by_way = sided.fold(least.to_string(), |rest, (Step { dx, dy, .. }, cost)| {
            format!("{cost} if dx == {dx} and dy == {dy} else {rest}")
        });
        let below = match tile.cost_expr() {
            Some(below) if least > 0.0 => below.to_string(),
            None if by_way.contains("if") => tile.cost().max(1.0).to_string(),
            _ => return if tile.cost() < least { tile.with_cost(least) } else { tile },
        };
        tile.with_cost_expr(Expr::unchecked(&format!("max({below}, {by_way})")))
    }
}
