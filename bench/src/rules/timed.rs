//! Levels with moving dangers and waiting. The peer is handed a table of them, made beforehand and not timed.

use fastrand::Rng;
use waygrid::{LevelBuilder, Moves, Patrol, Repeat};

use super::Match;
use super::peer::{Few, unit_cost};
use super::terrain::{ROW, Terrain, WAYS, cell, distance, index};

/// For each cell and phase, a bit that says that it is hot; and the steps that trade cells with a guard.
struct Table {
    /// A power of two.
    period: u32,
    hot: Vec<u64>,
    trades: Option<Vec<u64>>,
}

impl Table {
    fn new(terrain: &Terrain, period: u32, has_trades: bool) -> Self {
        let words = terrain.cells.len() * period as usize / 64;
        Self { period, hot: vec![0; words], trades: has_trades.then(|| vec![0; 4 * words]) }
    }

    fn state(&self, cell: u32, tick: u32) -> u32 {
        cell * self.period + (tick & (self.period - 1))
    }

    /// Notes that a guard is on `cell` at `tick`, and then goes to `next`.
    fn guard(&mut self, cell: u32, next: u32, tick: u32) {
        let state = self.state(cell, tick);
        self.hot[state as usize / 64] |= 1 << (state % 64);
        if let Some(against) = WAYS.iter().position(|&way| next.wrapping_add(way) == cell) {
            let bit = self.state(cell, tick + 1) as usize * 4 + against;
            self.trades.iter_mut().for_each(|trades| trades[bit / 64] |= 1 << (bit % 64));
        }
    }

    fn against(self, terrain: Terrain, level: LevelBuilder) -> Match {
        let (start, goal, shift) = (self.state(terrain.start, 0), terrain.goal, self.period.ilog2());
        let (table, get) = (self, |bits: &[u64], bit: u32| bits[bit as usize / 64] >> (bit % 64) & 1 == 1);
        let next = move |state: u32| {
            let mut next = Few::<u32, 5>::new();
            for (way, offset) in (0..).zip([WAYS[0], WAYS[1], WAYS[2], WAYS[3], 0]) {
                let cell = (state >> shift).wrapping_add(offset);
                let to = table.state(cell, state + 1);
                let is_hot = get(&table.hot, to);
                let trades = way < 4 && table.trades.as_ref().is_some_and(|trades| get(trades, to * 4 + way));
                next.push_if((terrain.at(cell) != b'#') & !is_hot & !trades, to);
            }
            next.items()
        };
        let level = level.moves(Moves::default().with_wait(1.0));
        Match { level, peers: vec![unit_cost(start, next, move |state| distance(state >> shift, goal))] }
    }
}

/// Guards among 20% scattered walls, where the best route is hardly longer than the distance.
pub fn patrols_in_the_open(random: &mut Rng) -> Match {
    let terrain = Terrain::scattered(random, 512, &[(b'#', 20)]);
    patrols(random, terrain)
}

/// Guards in rooms of 15 x 15, two thirds of whose walls have a doorway.
pub fn patrols_in_rooms(random: &mut Rng) -> Match {
    let mut terrain = Terrain::scattered(random, 512, &[]);
    for (corner, way) in (0..32 * 32).flat_map(|room| [1, ROW].map(|way| (index(room % 32 * 16, room / 32 * 16), way)))
    {
        let doorway = if random.u32(..3) < 2 { random.u32(1..16) } else { 16 };
        (0..16).filter(|&step| step != doorway).for_each(|step| terrain.cells[(corner + step * way) as usize] = b'#');
    }
    terrain.clear_round(terrain.start);
    terrain.clear_round(terrain.goal);
    patrols(random, terrain)
}

/// Adds 200 guards who pace cleared beats of 9, 17 or 33 cells.
fn patrols(random: &mut Rng, mut terrain: Terrain) -> Match {
    let mut table = Table::new(&terrain, 64, true);
    let mut guards = Vec::new();
    while guards.len() < 200 {
        let (first, way, steps) =
            (index(random.u32(..480), random.u32(..480)), random.usize(1..3), 8 << random.u32(..3));
        let beat: Vec<u32> = (0..=steps).map(|step| first + step * WAYS[way]).collect();
        if first == terrain.start {
            continue;
        }
        let at = |tick: u32| beat[(steps - (tick % (2 * steps)).abs_diff(steps)) as usize];
        for tick in 0..table.period {
            terrain.cells[at(tick) as usize] = b'.';
            table.guard(at(tick), at(tick + 1), tick);
        }
        guards.push(Patrol::new(beat.into_iter().map(cell)).with_repeat(Repeat::Bounce));
    }
    let level = guards.into_iter().fold(terrain.level(), LevelBuilder::patrol);
    table.against(terrain, level)
}

/// 256 x 256, where half the cells begin with a gust that blows straight across and wraps round; none crosses the
/// start. It is given as a patrol for each gust. With `swap`, the walker may slip past one that it meets head on.
pub fn blizzard(random: &mut Rng, swap: bool) -> Match {
    const SIDE: u32 = 256;
    let terrain = Terrain::scattered(random, SIDE, &[]);
    let (mut table, mut level) = (Table::new(&terrain, SIDE, !swap), terrain.level());
    for (x, y) in (0..SIDE).flat_map(|y| (0..SIDE).map(move |x| (x, y))) {
        let (dx, dy) = [(0, SIDE - 1), (1, 0), (0, 1), (SIDE - 1, 0)][random.usize(..4)];
        let path: Vec<u32> = (0..SIDE).map(|tick| index((x + dx * tick) % SIDE, (y + dy * tick) % SIDE)).collect();
        if random.bool() && !path.contains(&terrain.start) {
            (0..SIDE).for_each(|tick| table.guard(path[tick as usize], path[((tick + 1) % SIDE) as usize], tick));
            level = level.patrol(Patrol::new(path.into_iter().map(cell)).with_swap(swap));
        }
    }
    table.against(terrain, level)
}
