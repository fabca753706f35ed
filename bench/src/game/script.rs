//! A game's map, and the requests and edits that it makes, which are the same for both sides.

use fastrand::Rng;
use waygrid::{Cell, Level, Moves, Steps, Tile};

pub const SIDE: usize = 256;
const UNITS: usize = 200;

/// What forest and water cost each kind of unit, with 0 for a wall.
pub const KINDS: [(&str, u8, u8); 3] = [("soldier", 2, 0), ("rider", 5, 0), ("hovercraft", 9, 1)];

/// Cells are indices into the map.
pub enum Event {
    /// A unit of a kind asks for a route that avoids the cells of all units.
    Plan {
        kind: usize,
        from: usize,
        to: usize,
        units: Vec<usize>,
    },
    Door(usize, u8),
    Tower(usize),
}

impl Event {
    pub fn edit(&self) -> Option<(usize, u8)> {
        match *self {
            Self::Plan { .. } => None,
            Self::Door(at, character) => Some((at, character)),
            Self::Tower(at) => Some((at, b'#')),
        }
    }
}

pub fn cell(index: usize) -> Cell {
    Cell::new((index % SIDE) as u32, (index / SIDE) as u32)
}

/// Patches of forest and water, scattered rocks, and four walls with eight open doors each.
pub fn draw_map(random: &mut Rng) -> Vec<u8> {
    let patches = Vec::from_iter((0..32 * 32).map(|_| b"......fff~"[random.usize(..10)]));
    let character = |index: usize| match (index % SIDE, index / SIDE) {
        (x, y) if x % 64 == 32 && y % 32 != 16 => b'#',
        (x, _) if (x % 64).abs_diff(32) < 2 => b'.',
        _ if random.u8(..20) == 0 => b'#',
        (x, y) => patches[y / 8 * 32 + x / 8],
    };
    (0..SIDE * SIDE).map(character).collect()
}

pub fn level(map: &[u8], kind: usize) -> waygrid::Result<Level> {
    let rows = Vec::from_iter(map.chunks(SIDE).map(String::from_utf8_lossy));
    let tile = |cost: u8| if cost == 0 { Tile::wall() } else { Tile::floor().with_cost(cost.into()) };
    let builder = Level::from_map(&rows.join("\n")).legend('f', tile(KINDS[kind].1)).legend('~', tile(KINDS[kind].2));
    builder.moves(Moves::default().with_steps(Steps::Eight)).build()
}

/// After every ten routes, a door opens or shuts or a tower goes up. A unit stands where its last route ended.
pub fn draw_events(random: &mut Rng, map: &[u8], routes: usize) -> Vec<Event> {
    let (mut map, mut units, mut events) = (map.to_vec(), Vec::new(), Vec::new());
    let free_cell = |random: &mut Rng, map: &[u8], units: &[usize]| loop {
        let index = random.usize(..map.len());
        if map[index] == b'.' && (index % 64).abs_diff(32) > 1 && !units.contains(&index) {
            break index;
        }
    };
    while units.len() < UNITS {
        units.push(free_cell(random, &map, &units));
    }
    for nth in 0..routes {
        let (unit, to) = (nth % UNITS, free_cell(random, &map, &units));
        events.push(Event::Plan { kind: unit % KINDS.len(), from: units[unit], to, units: units.clone() });
        units[unit] = to;
        let door = (16 + 32 * random.usize(..8)) * SIDE + 32 + 64 * random.usize(..4);
        events.push(match nth % 30 {
            9 => Event::Tower(free_cell(random, &map, &units)),
            19 | 29 => Event::Door(door, if map[door] == b'#' { b'.' } else { b'#' }),
            _ => continue,
        });
        events.last().and_then(Event::edit).into_iter().for_each(|(at, character)| map[at] = character);
    }
    events
}
