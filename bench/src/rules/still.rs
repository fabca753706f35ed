//! Levels whose rules do not depend on time, each with the successor function that a user would write for it.

use fastrand::Rng;
use waygrid::{Ability, Direction, Moves, Tile};

use super::Match;
use super::peer::{Few, breadth_first, guided, unit_cost};
use super::terrain::{Terrain, WAYS, distance, index};

const SIDE: u32 = 512;
const BELTS: [(u8, Direction); 4] =
    [(b'^', Direction::North), (b'>', Direction::East), (b'v', Direction::South), (b'<', Direction::West)];

/// 15% walls, 16% ice and 4% conveyors. Slides are free, so no distance bounds the cost.
pub fn ice(random: &mut Rng) -> Match {
    let mix = [(b'#', 15), (b'=', 16), (b'^', 1), (b'>', 1), (b'v', 1), (b'<', 1)];
    let terrain = Terrain::scattered(random, SIDE, &mix);
    let level = terrain.level().legend('=', Tile::floor().with_ice(true));
    let level =
        BELTS.iter().fold(level, |level, &(belt, way)| level.legend(belt.into(), Tile::floor().with_conveyor(way)));
    let (start, goal) = (terrain.start, terrain.goal);
    let slide = move |from: u32, mut way: u32| {
        let mut at = from.wrapping_add(way);
        // Belts that face each other throw for ever; no slide that ends is this long.
        for _ in 0..64 {
            way = match terrain.at(at) {
                b'.' => return Some(at),
                b'#' => return None,
                b'^' => WAYS[0],
                b'>' => WAYS[1],
                b'v' => WAYS[2],
                b'<' => WAYS[3],
                _ => way,
            };
            if terrain.at(at.wrapping_add(way)) == b'#' {
                return Some(at);
            }
            at = at.wrapping_add(way);
        }
        None
    };
    let next = move |from| WAYS.map(|way| slide(from, way)).into_iter().flatten();
    Match { level, peers: vec![breadth_first(start, next, move |at| at == goal)] }
}

/// 20% walls, cut into seven halls by six walls with three doors each. A door's key is in any hall before it.
pub fn keys(random: &mut Rng) -> Match {
    let mut terrain = Terrain::scattered(random, SIDE, &[(b'#', 20)]);
    let wall_of = |key: u8| (u32::from(key) + 1) * SIDE / 7;
    for key in 0..6 {
        let hall = random.u8(..=key);
        let place = index(wall_of(hall) - random.u32(3..SIDE / 7 - 3), random.u32(2..SIDE - 2));
        terrain.clear_round(place);
        terrain.cells[place as usize] = b'a' + key;
        let doors = [(); 3].map(|()| index(wall_of(key), random.u32(2..SIDE - 2)));
        doors.iter().for_each(|&door| terrain.clear_round(door));
        (0..SIDE).for_each(|y| terrain.cells[index(wall_of(key), y) as usize] = b'#');
        doors.iter().for_each(|&door| terrain.cells[door as usize] = b'A' + key);
    }
    let level = ('a'..='f').fold(terrain.level(), |level, key| {
        level.legend(key, Tile::floor().with_key(key)).legend(key.to_ascii_uppercase(), Tile::floor().with_door(key))
    });
    let (start, goal) = (terrain.start, terrain.goal);
    let next = move |state: u32| {
        let (mut next, keys) = (Few::<u32, 4>::new(), state & 63);
        for to in WAYS.map(|way| (state >> 6).wrapping_add(way)) {
            match terrain.at(to) {
                tile @ ..b'A' => next.push_if(tile == b'.', to << 6 | keys),
                door @ ..b'a' => next.push_if(keys >> (door - b'A') & 1 == 1, to << 6 | keys),
                key => next.push_if(true, to << 6 | keys | 1 << (key - b'a')),
            }
        }
        next.items()
    };
    let guided = unit_cost(start << 6, next.clone(), move |state| distance(state >> 6, goal));
    Match { level, peers: vec![guided, breadth_first(start << 6, next, move |state| state >> 6 == goal)] }
}

/// Costs 1 to 9, 5 for a turn, no reversing, and runs of 4 to 10 steps.
pub fn turns(random: &mut Rng) -> Match {
    const TURN: u32 = 5;
    const RUNS: (u32, u32) = (4, 10);
    let mut terrain = Terrain::scattered(random, SIDE, &Vec::from_iter((b'1'..=b'9').map(|cost| (cost, 11))));
    terrain.cells.iter_mut().filter(|tile| **tile == b'.').for_each(|tile| *tile = b'1');
    let moves = Moves::default().with_turn(TURN.into()).with_reverse(false).with_min_run(RUNS.0).with_max_run(RUNS.1);
    let (level, start, goal) = (terrain.level().moves(moves), terrain.start, terrain.goal);
    // A whole run is one move, so that the state is only a cell and the axis just travelled; 2 is none yet.
    let next = move |state: u32| {
        let mut next = Few::<(u32, u32), 29>::new();
        for (axis, way) in [0, 1, 0, 1].into_iter().zip(WAYS).filter(|&(axis, _)| axis != state & 3) {
            let (mut at, mut price) = (state >> 2, if state & 3 == 2 { 0 } else { TURN });
            for run in 1..=RUNS.1 {
                at = at.wrapping_add(way);
                let Some(cost) = terrain.at(at).checked_sub(b'0') else { break };
                price += u32::from(cost);
                next.push_if(run >= RUNS.0, (at << 2 | axis, price));
            }
        }
        next.items()
    };
    Match { level, peers: vec![guided(start << 2 | 2, next, move |state| distance(state >> 2, goal))] }
}

/// 38% walls, any of which a hammer with 10 charges can break.
pub fn charges(random: &mut Rng) -> Match {
    const CHARGES: u32 = 10;
    let terrain = Terrain::scattered(random, SIDE, &[(b'x', 38)]);
    let level = terrain.level().legend('x', Tile::floor().with_needs("hammer"));
    let level = level.ability("hammer", Ability::default().with_charges(CHARGES.into()));
    let (start, goal) = (terrain.start, terrain.goal);
    let next = move |state: u32| {
        let (mut next, left) = (Few::<u32, 4>::new(), state & 15);
        for to in WAYS.map(|way| (state >> 4).wrapping_add(way)) {
            let breaks = (terrain.at(to) == b'x') & (left > 0);
            next.push_if(breaks | (terrain.at(to) == b'.'), to << 4 | (left - u32::from(breaks)));
        }
        next.items()
    };
    Match { level, peers: vec![unit_cost(start << 4 | CHARGES, next, move |state| distance(state >> 4, goal))] }
}
