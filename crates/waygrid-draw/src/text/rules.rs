//! What a cell's rules and dangers say.

use waygrid::{Directions, Level, Portal, Tile, Window};

use super::words::{brief, count, name, place};

/// A tile's rules, a line each.
pub fn of_tile(level: &Level, tile: &Tile) -> String {
    if tile.is_wall() {
        return "wall".into();
    }
    let named = |before: &str, value: Option<&str>| value.map(|value| format!("{before} {}", name(value)));
    let ways = |verb: &str, ways: Directions| (ways != Directions::ALL).then(|| format!("{verb} {}", only(ways)));
    let lines = [
        Some(format!("costs {}", brief(tile.cost()))),
        tile.is_deadly().then(|| "deadly to enter".into()),
        named("colour", tile.color()),
        (tile.height() != 0.0).then(|| format!("height {}", brief(tile.height()))),
        ways("entered", tile.entries()),
        ways("left", tile.exits()),
        tile.is_ice().then(|| "ice".into()),
        tile.conveyor().map(|way| format!("conveyor going {way}")),
        tile.spring().map(|power| format!("throws {}", count(power.into(), "cell"))),
        tile.portal().map(|portal| of_portal(level, portal)),
        named("gives the key", tile.key()),
        named("takes away the key", tile.drop()),
        named("door for the key", tile.door()),
        named("needs", tile.needs()),
        named("refills", tile.refills()),
    ];
    lines.into_iter().flatten().collect::<Vec<_>>().join("\n")
}

pub fn of_portal(level: &Level, portal: &Portal) -> String {
    match portal {
        Portal::Named(pair) => format!("portal {}", name(pair)),
        Portal::To(cell) => format!("portal to {}", place(level, *cell)),
        _ => "portal".into(),
    }
}

fn only(ways: Directions) -> String {
    let names: Vec<_> = ways.iter().map(|way| way.name()).collect();
    if names.is_empty() { "in no direction".into() } else { format!("only going {}", names.join(", ")) }
}

/// `deadly at ticks 0–1, again every 4`.
pub fn of_window(window: Window) -> String {
    let ticks = match window.until {
        None => return format!("deadly from tick {} on", window.from),
        Some(until) if until == window.from + 1 => "tick",
        Some(_) => "ticks",
    };
    let again = window.every.map(|every| format!(", again every {every}")).unwrap_or_default();
    format!("deadly at {ticks} {}{again}", span(window))
}

/// `5` for ever from then, `2–4`, or `0–1/4` with a period.
pub fn window_label(window: Window) -> String {
    match window.every {
        Some(every) => format!("{}/{every}", span(window)),
        None if window.until == Some(window.from + 1) => format!("{0}–{0}", window.from),
        None => span(window),
    }
}

fn span(Window { from, until, .. }: Window) -> String {
    match until {
        Some(until) if until > from + 1 => format!("{from}–{}", until - 1),
        _ => from.to_string(),
    }
}
