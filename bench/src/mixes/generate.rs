//! Square levels that mix a few rules, as rows of characters.

use fastrand::Rng;
use waygrid::{Ability, Cell, Direction, Level, LevelBuilder, Moves, Steps, Tile, Variable, Window};

pub const TURN: u32 = 2;
pub const CHARGES: u32 = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rule {
    Charges,
    Eight,
    Halves,
    Ice,
    Keys,
    Spikes,
    Turns,
    Weights,
    Levers,
}

use Rule::*;

pub const BUILT_IN: [Rule; 8] = [Charges, Eight, Halves, Ice, Keys, Spikes, Turns, Weights];

pub struct Mix {
    pub rules: Vec<Rule>,
    pub rows: Vec<Vec<u8>>,
}

impl Mix {
    /// Rooms with doorways, or scattered walls; and in patches or single cells, each rule's tiles.
    pub fn draw(random: &mut Rng, side: usize, rules: Vec<Rule>) -> Self {
        let (patch, has_rooms) = ([1, 1, 4][random.usize(..3)], random.bool());
        let mut mix = Self::open(random, side, rules, patch);
        if has_rooms {
            mix.build_rooms(random, 85);
        } else {
            mix.scatter(random, b"#", side * side / 8, 1);
        }
        if mix.rules.contains(&Keys) {
            mix.lock(random);
        }
        mix.clearing(2, 2, b'S');
        mix.clearing(side - 3, random.usize(side / 2..side - 2), b'G');
        mix
    }

    /// With no walls.
    pub fn open(random: &mut Rng, side: usize, rules: Vec<Rule>, patch: usize) -> Self {
        let mut mix = Self { rules: rules.clone(), rows: vec![vec![b'.'; side]; side] };
        for rule in rules {
            let (tiles, percent): (&[u8], _) = match rule {
                Weights => (b"2345", 40),
                Halves => (b"~", 20),
                Ice => (b"=", 15),
                Spikes => (b"^%", 15),
                Charges => (b"x", 20),
                Levers => (b"oO", 20),
                Eight | Keys | Turns => continue,
            };
            mix.scatter(random, tiles, side * side * percent / 100 / (patch * patch), patch);
        }
        mix.scatter(random, b"?", usize::from(mix.rules.contains(&Levers)) * side * side / 100, 1);
        mix
    }

    fn scatter(&mut self, random: &mut Rng, tiles: &[u8], count: usize, patch: usize) {
        for _ in 0..count {
            let [x, y] = [(); 2].map(|()| random.usize(..=self.rows.len() - patch));
            let tile = tiles[random.usize(..tiles.len())];
            self.rows[y..y + patch].iter_mut().for_each(|row| row[x..x + patch].fill(tile));
        }
    }

    /// Rooms of 15 x 15, so many percent of whose walls have a doorway.
    pub fn build_rooms(&mut self, random: &mut Rng, percent: u32) {
        let side = self.rows.len();
        for (line, begin) in (15..side - 8).step_by(16).flat_map(|line| (0..side).step_by(16).map(move |it| (line, it)))
        {
            let doorway = if random.u32(..100) < percent { begin + random.usize(1..12) } else { side };
            for along in (begin..side.min(begin + 16)).filter(|along| !(doorway..doorway + 3).contains(along)) {
                (self.rows[line][along], self.rows[along][line]) = (b'#', b'#');
            }
        }
    }

    /// Four walls across the map with three doors each. A door's key is in any hall before it.
    fn lock(&mut self, random: &mut Rng) {
        let side = self.rows.len();
        for key in 0..4 {
            let wall = (key + 1) * side / 5;
            let x = random.usize(1..side / 5 - 3) + random.usize(..=key) * side / 5 + 2;
            self.clearing(x, random.usize(6..side - 2), b'a' + key as u8);
            let doors = [(); 3].map(|()| random.usize(2..side - 2));
            doors.iter().for_each(|&y| self.clearing(wall, y, b'.'));
            (0..side).for_each(|y| self.rows[y][wall] = if doors.contains(&y) { b'A' + key as u8 } else { b'#' });
        }
    }

    fn clearing(&mut self, x: usize, y: usize, tile: u8) {
        self.rows[y - 1..=y + 1].iter_mut().for_each(|row| row[x - 1..=x + 1].fill(b'.'));
        self.rows[y][x] = tile;
    }

    pub fn name(&self) -> String {
        Vec::from_iter(self.rules.iter().map(|rule| format!("{rule:?}").to_lowercase())).join(", ")
    }

    pub fn find(&self, tile: u8) -> Cell {
        let index = self.rows.iter().flatten().position(|&it| it == tile).expect("the map has this tile");
        Cell::new((index % self.rows.len()) as u32, (index / self.rows.len()) as u32)
    }

    pub fn map(&self) -> String {
        String::from_utf8_lossy(&self.rows.join(&b'\n')).into_owned()
    }

    pub fn moves(&self) -> Moves {
        let mut moves = Moves::default();
        for rule in &self.rules {
            moves = match rule {
                Eight => moves.with_steps(Steps::Eight),
                Spikes => moves.with_wait(1.0),
                Turns => moves.with_turn(TURN.into()).with_facing(Direction::North),
                _ => moves,
            };
        }
        moves
    }

    pub fn level(&self) -> LevelBuilder {
        let (map, floor) = (self.map(), Tile::floor);
        let (gate, lever) =
            (|text: &str| text.parse().expect("it is well formed"), "on = not on".parse().expect("so is this"));
        let level = Level::from_map(&map)
            .moves(self.moves())
            .ability("hammer", Ability::default().with_charges(CHARGES.into()))
            .variable("on", Variable::new(0))
            .legend('~', floor().with_cost(1.5))
            .legend('=', floor().with_ice(true))
            .legend('x', floor().with_needs("hammer"))
            .legend('^', floor().with_hazard(Window::between(0, 2).with_every(4)))
            .legend('%', floor().with_hazard(Window::between(2, 4).with_every(4)))
            .legend('?', floor().with_script(lever))
            .legend('o', floor().with_condition(gate("not on")))
            .legend('O', floor().with_condition(gate("on")));
        ('a'..='d').fold(level, |level, key| {
            level.legend(key, floor().with_key(key)).legend(key.to_ascii_uppercase(), floor().with_door(key))
        })
    }
}
