//! 200 units of three kinds cross a 256 x 256 map while doors open and towers go up, with 2 ms a frame for planning.
//!
//! Run it with `cargo run --release -p waygrid --example game_loop`.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use fastrand::Rng;
use waygrid::{Cell, Level, Moves, Overlay, Profiles, Query, Result, Search, Steps, Tile};

const SIDE: u32 = 256;
const FRAMES: u32 = 300;
const PLANNING: Duration = Duration::from_millis(2);
/// The states between two looks at the clock.
const SLICE: u64 = 256;

/// What forest and water cost each kind of unit.
const KINDS: [(&str, f64, Option<f64>); 3] =
    [("soldier", 2.0, None), ("rider", 5.0, None), ("hovercraft", 9.0, Some(1.0))];
const SPAWN: Cell = Cell::new(0, 0);
const BASE: Cell = Cell::new(SIDE - 1, SIDE - 1);

struct Unit {
    kind: &'static str,
    at: Cell,
    /// The cells still to walk.
    way: VecDeque<Cell>,
    is_waiting: bool,
}

/// Patches of forest and water, and walls with a gap every 32 cells.
fn draw_map(random: &mut Rng) -> String {
    let patches = Vec::from_iter((0..32 * 32).map(|_| b"......fff~"[random.usize(..10)]));
    let character = |x: u32, y: u32| match () {
        () if x % 64 == 32 => {
            if y % 32 == 16 {
                '.'
            } else {
                '#'
            }
        }
        () if !(8..SIDE - 8).contains(&x) => '.',
        () => char::from(patches[(y / 8 * 32 + x / 8) as usize]),
    };
    Vec::from_iter((0..SIDE).map(|y| String::from_iter((0..SIDE).map(|x| character(x, y))))).join("\n")
}

fn level_for(map: &str, (_, forest, water): (&str, f64, Option<f64>)) -> Result<Level> {
    Level::from_map(map)
        .legend('f', Tile::floor().with_cost(forest))
        .legend('~', water.map_or(Tile::wall(), |cost| Tile::floor().with_cost(cost)))
        .moves(Moves::default().with_steps(Steps::Eight))
        .build()
}

fn open_cell(random: &mut Rng, level: &Level) -> Cell {
    loop {
        let cell = Cell::new(random.u32(..SIDE), random.u32(..SIDE));
        if level.tile(cell) == Some(&Tile::floor()) && cell.x % 64 != 32 {
            return cell;
        }
    }
}

/// Opens or shuts a door, or builds a tower where that leaves a way from the spawn to the base.
fn change_the_map(random: &mut Rng, world: &mut Profiles, units: &[Unit]) -> Result<()> {
    let level = world.base().level();
    let cell = match random.bool() {
        true => Cell::new(32 + 64 * random.u32(..4), 16 + 32 * random.u32(..8)),
        false => open_cell(random, level),
    };
    if level.tile(cell).is_some_and(Tile::is_wall) {
        return world.set_character([cell], '.');
    }
    if units.iter().any(|unit| unit.at == cell) || world.base().would_cut(&Query::between(SPAWN, BASE), [cell])? {
        return Ok(());
    }
    world.set_character([cell], '#')
}

fn main() -> Result<()> {
    let mut random = Rng::with_seed(1);
    let map = draw_map(&mut random);
    let mut world = Profiles::new(level_for(&map, KINDS[0])?);
    KINDS.into_iter().try_for_each(|kind| world.insert(kind.0, level_for(&map, kind)?))?;
    // With every door open, what is prepared holds through all the edits below.
    world.prepare();
    let mut to_base = world.base().flow(&Query::default().with_target(BASE))?;
    let mut units = Vec::from_iter((0..200).map(|nth| {
        let at = open_cell(&mut random, world.base().level());
        Unit { kind: KINDS[nth % 3].0, at, way: VecDeque::new(), is_waiting: true }
    }));

    let mut queue = VecDeque::from_iter(0..units.len());
    let (mut planning, mut is_change_due): (Option<(usize, Search)>, _) = (None, false);
    let (mut routes, mut restarts) = (0, 0);
    for frame in 0..FRAMES {
        is_change_due |= frame % 10 == 9;
        let mut others = Overlay::default();
        others.avoid(units.iter().map(|unit| unit.at));

        let deadline = Instant::now() + PLANNING;
        while Instant::now() < deadline {
            let Some((number, search)) = &mut planning else {
                // An edit made between two searches outdates neither.
                if std::mem::take(&mut is_change_due) {
                    change_the_map(&mut random, &mut world, &units)?;
                    world.base().repair_flow(&mut to_base)?;
                }
                let Some(number) = queue.pop_front() else { break };
                let (unit, goal) = (&units[number], open_cell(&mut random, world.base().level()));
                planning =
                    Some((number, world.get(unit.kind)?.begin(&Query::between(unit.at, goal).with_overlay(&others))?));
                continue;
            };
            let unit = &mut units[*number];
            if let Some(outcome) = search.run(world.get(unit.kind)?, SLICE)? {
                unit.way = outcome.route().map(|route| route.cells().skip(1).collect()).unwrap_or_default();
                (routes, restarts) = (routes + u32::from(outcome.route().is_some()), restarts + search.restarts());
                (unit.is_waiting, planning) = (false, None);
            }
        }

        for number in 0..units.len() {
            let (next, level) = (units[number].way.pop_front(), world.get(units[number].kind)?.level());
            let is_free =
                |&cell: &Cell| !level.tile(cell).is_some_and(Tile::is_wall) && units.iter().all(|it| it.at != cell);
            match (next.filter(is_free), &mut units[number]) {
                (Some(cell), unit) => unit.at = cell,
                (None, unit) if unit.is_waiting => {}
                // It has arrived, or something has come into its way.
                (None, unit) => {
                    (unit.way, unit.is_waiting) = (VecDeque::new(), true);
                    queue.push_back(number);
                }
            }
        }
    }
    println!("{routes} routes in {FRAMES} frames; {restarts} searches had to start again.");
    println!("From the spawn, the base is {:.1} away.", to_base.cost(SPAWN).map_or(f64::INFINITY, f64::from));
    Ok(())
}
