//! Maps for crowds, and rules to lay on them.

use fastrand::Rng;
use waygrid::{Direction, Directions, Level, Moves, Piece, Team, Tile};

use crate::race::Fallible;

/// A map of walls, on which every open cell can be reached.
pub struct Floor {
    pub name: &'static str,
    pub width: usize,
    pub walls: Vec<bool>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Rules {
    Walls,
    /// Each cell costs from 1 to 5.
    Terrain,
    /// A quarter turn costs 1.
    Turns,
    /// Every third row is one way, east and west in turn, wherever there is a way round.
    Lanes,
    /// A fifth of the cells are mud, which costs 4 to every second walker.
    Profiles,
}

impl Floor {
    fn of(name: &'static str, [width, height]: [usize; 2], mut is_wall: impl FnMut(usize, usize) -> bool) -> Self {
        let walls = (0..width * height).map(|cell| is_wall(cell % width, cell / width)).collect();
        let floor = Self { name, width, walls };
        let reached = floor.open().into_iter().step_by(97).map(|cell| floor.steps_to(cell));
        let largest = reached.take(4).max_by_key(|steps| steps.iter().filter(|&&it| it < u16::MAX).count());
        Self { walls: largest.into_iter().flatten().map(|steps| steps == u16::MAX).collect(), ..floor }
    }

    /// Two hundred shelves with aisles of one cell between them, and a hall at each end.
    pub fn warehouse() -> Self {
        let is_shelf = |x: usize, y: usize| (26..135).contains(&x) && x % 11 != 3 && y % 3 != 1;
        Self::of("warehouse", [161, 63], |x, y| x % 160 == 0 || y % 62 == 0 || is_shelf(x, y))
    }

    pub fn clutter(random: &mut Rng) -> Self {
        Self::of("clutter 32x32", [32, 32], |_, _| random.u32(..100) < 20)
    }

    /// Blocks of houses between streets, with some squares.
    pub fn city(random: &mut Rng) -> Self {
        let blocks = Vec::from_iter((0..256).map(|_| [0; 2].map(|_| random.usize(3..14))));
        Self::of("city 256x256", [256, 256], |x, y| {
            let [width, height] = blocks[y / 16 * 16 + x / 16];
            x % 16 < width && y % 16 < height
        })
    }

    pub fn open(&self) -> Vec<usize> {
        (0..self.walls.len()).filter(|&cell| !self.walls[cell]).collect()
    }

    pub fn cell(&self, index: usize) -> (u32, u32) {
        ((index % self.width) as u32, (index / self.width) as u32)
    }

    /// The open cells beside one.
    pub fn sides(&self, cell: usize) -> impl Iterator<Item = usize> {
        let along = [
            (!cell.is_multiple_of(self.width), cell.wrapping_sub(1)),
            (!(cell + 1).is_multiple_of(self.width), cell + 1),
        ];
        let sides = along.into_iter().filter_map(|(is_there, side)| is_there.then_some(side));
        sides
            .chain([cell.wrapping_sub(self.width), cell + self.width])
            .filter(|&side| self.walls.get(side) == Some(&false))
    }

    /// Each cell's steps to one.
    pub fn steps_to(&self, goal: usize) -> Vec<u16> {
        let (mut steps, mut queue) = (vec![u16::MAX; self.walls.len()], std::collections::VecDeque::from([goal]));
        steps[goal] = 0;
        while let Some(cell) = queue.pop_front() {
            for side in self.sides(cell) {
                if steps[side] == u16::MAX {
                    steps[side] = steps[cell] + 1;
                    queue.push_back(side);
                }
            }
        }
        steps
    }

    /// So many walkers, between cells picked at random.
    pub fn trips(&self, count: usize, random: &mut Rng) -> Vec<[usize; 2]> {
        let [starts, goals] = [0; 2].map(|_| {
            let mut cells = self.open();
            random.shuffle(&mut cells);
            cells
        });
        starts.into_iter().zip(goals).take(count).map(Into::into).collect()
    }

    /// Whether a step west from a cell can be made by another way that does not use this row.
    fn has_way_round(&self, cell: usize) -> bool {
        let is_open = |cell: usize| self.walls.get(cell) == Some(&false);
        let is_beside = |row: usize| (0..3).all(|nth| is_open(row.wrapping_add(nth).wrapping_sub(1)));
        self.name == "warehouse" || is_beside(cell + self.width) || is_beside(cell.wrapping_sub(self.width))
    }

    pub fn level(&self, trips: &[[usize; 2]], rules: Rules, seed: u64) -> Fallible<Level> {
        let mut random = Rng::with_seed(seed);
        let character = |cell: usize| match rules {
            _ if self.walls[cell] => '#',
            Rules::Terrain => random.char('1'..='5'),
            Rules::Lanes if cell / self.width % 3 == 1 && self.has_way_round(cell) => ['>', '<'][cell / self.width % 2],
            Rules::Profiles if random.u32(..5) == 0 => '~',
            _ => '.',
        };
        let characters = Vec::from_iter((0..self.walls.len()).map(character));
        let map = Vec::from_iter(characters.chunks(self.width).map(String::from_iter)).join("\n");
        let lane = |barred| {
            Tile::floor().with_exits(Directions::from_iter(Direction::ALL.iter().copied().filter(|&way| way != barred)))
        };
        let with_mud = |cost| {
            let level = Level::from_map(&map).legend('>', lane(Direction::West)).legend('<', lane(Direction::East));
            let turn = if rules == Rules::Turns { 1.0 } else { 0.0 };
            level.legend('~', Tile::floor().with_cost(cost)).moves(Moves::default().with_turn(turn))
        };
        let mut team =
            Team::at_once(trips.iter().map(|&[from, to]| Piece::at([self.cell(from)]).with_goal([self.cell(to)])));
        if rules == Rules::Profiles {
            team.walkers.iter_mut().step_by(2).for_each(|walker| walker.profile = Some("wheels".into()));
            team = team.with_profile("wheels", with_mud(4.0).build()?);
        }
        Ok(with_mud(1.0).team(team).build()?)
    }
}
