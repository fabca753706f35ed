//! The names that need no `[names]` entry.

use super::thing::direction_named;
use crate::formats::level_file::{FIELDS, FLOOR, PATROL};
use crate::level::Direction;

/// What a property is for.
pub(super) enum Role {
    /// It gives a tile field its value, marks a [`PATROL`], or numbers a layer's [`FLOOR`].
    Field(&'static str),
    /// True makes a wall, and false leaves the cell as the layers below made it.
    Collides,
    /// The cell costs at least this, to all walkers or to those that travel one way.
    LeastCost(Option<Direction>),
    /// True bars walkers that travel this way.
    Bars(Direction),
}

/// The field that a thing of this name has switched on.
pub(super) fn field_of_name(kind: &str, name: &str) -> Option<&'static str> {
    match (kind, &*name.to_lowercase().replace([' ', '_', '-'], "")) {
        ("tileset", _) => None,
        (_, "wall" | "walls" | "collision" | "collisions") => Some("wall"),
        ("layer" | "object", "patrol" | "patrols") => Some(PATROL),
        ("layer", _) => None,
        (_, "player" | "playerstart" | "start") => Some("start"),
        (_, "goal" | "exit") => Some("goal"),
        _ => None,
    }
}

/// The tile fields that a property of the same name sets. Projects use the names of a tile's looks for their own ends.
pub(super) fn conventional_fields() -> impl Iterator<Item = &'static str> {
    FIELDS.into_iter().filter(|field| !matches!(*field, "label" | "symbol" | "fill"))
}

pub(super) fn role_of_property(name: &str) -> Option<Role> {
    let name = name.to_lowercase();
    if let Some(field) = conventional_fields().chain([PATROL, FLOOR]).find(|&field| field == name) {
        return Some(Role::Field(field));
    }
    // Grid Engine names the side that the walker comes from.
    let way = |prefix| direction_named(name.strip_prefix(prefix)?).map(|side| Direction::ALL[(side as usize + 4) % 8]);
    match &*name {
        "waypoints" => Some(Role::Field(PATROL)),
        "collides" | "ge_collide" => Some(Role::Collides),
        "ge_cost" => Some(Role::LeastCost(None)),
        _ => way("ge_collide_").map(Role::Bars).or(way("ge_cost_").map(|way| Role::LeastCost(Some(way)))),
    }
}
