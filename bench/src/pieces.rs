//! Two walkers that move as one, and a maze with two chasers.

use std::collections::VecDeque;

use fastrand::Rng;
use waygrid::{Chaser, Goal, Level, LevelBuilder, Moves, Piece, Pursuit, Query, Solver, Team};

use crate::race::{Answer, Fallible, Race, Row};
use crate::settings::Settings;

pub const ROWS: &[Row] = &[Row {
    name: "pieces",
    about: "two walkers moved as one, and two chasers, against breadth-first search over an array of all states",
    run: race,
}];

/// A square map inside a border of walls, with four different open cells picked on it.
struct Room {
    side: usize,
    walls: Vec<bool>,
    picks: [usize; 4],
}

#[derive(Clone, Copy, PartialEq)]
enum Twins {
    /// They pass through each other, and must end on one cell (AtCoder ABC339 D).
    Meet,
    /// They bar each other, and each has a goal.
    Goals,
}

impl Room {
    fn draw(random: &mut Rng, inside: usize, percent: u32) -> Self {
        let side = inside + 2;
        let is_border = |cell: usize| [cell % side, cell / side].iter().any(|&it| it == 0 || it == side - 1);
        let walls = Vec::from_iter((0..side * side).map(|cell| is_border(cell) || random.u32(..100) < percent));
        let mut open = Vec::from_iter((0..side * side).filter(|&cell| !walls[cell]));
        random.shuffle(&mut open);
        Self { side, walls, picks: [open[0], open[1], open[2], open[3]] }
    }

    /// With a wall down the middle, and the first two picks on either side of it.
    fn parted(mut self) -> Self {
        (0..self.side).for_each(|y| self.walls[y * self.side + self.side / 2] = true);
        self.picks[..2].copy_from_slice(&[self.side + 1, 2 * self.side - 2]);
        self.picks[..2].iter().for_each(|&cell| self.walls[cell] = false);
        self
    }

    fn level(&self) -> LevelBuilder {
        Level::from_walls(self.side as u32, self.walls.iter().copied())
    }

    fn cell(&self, pick: usize) -> (u32, u32) {
        ((self.picks[pick] % self.side) as u32, (self.picks[pick] / self.side) as u32)
    }

    /// North, east, south and west.
    fn offsets(&self) -> [isize; 4] {
        [-(self.side as isize), 1, self.side as isize, -1]
    }

    fn stepped(&self, cell: usize, offset: isize) -> usize {
        let next = cell.wrapping_add_signed(offset);
        if self.walls[next] { cell } else { next }
    }

    fn twins(&self, rule: Twins) -> LevelBuilder {
        let piece = |nth: usize, name| Piece::at([self.cell(nth)]).with_name(name);
        let pieces = [piece(0, "a"), piece(1, "b")];
        match rule {
            Twins::Meet => self
                .level()
                .team(Team::as_one(pieces).with_overlap(true))
                .goal(Goal::default().with_condition("a.x == b.x and a.y == b.y".parse().expect("well formed"))),
            Twins::Goals => self
                .level()
                .team(Team::as_one((2..).zip(pieces).map(|(goal, piece)| piece.with_goal([self.cell(goal)])))),
        }
    }

    fn twins_by_hand(&self, rule: Twins) -> Answer {
        let ([one, other, goal, other_goal], cells) = (self.picks, self.walls.len());
        let (mut steps, mut queue) = (vec![0u32; cells * cells], VecDeque::from([(one as u16, other as u16)]));
        steps[one * cells + other] = 1;
        while let Some((one, other)) = queue.pop_front().map(|(one, other)| (usize::from(one), usize::from(other))) {
            let so_far = steps[one * cells + other];
            for offset in self.offsets() {
                let next = (self.stepped(one, offset), self.stepped(other, offset));
                if rule == Twins::Goals && next.0 == next.1 || steps[next.0 * cells + next.1] > 0 {
                    continue;
                }
                if next == if rule == Twins::Meet { (next.1, next.0) } else { (goal, other_goal) } {
                    return Some(so_far.into());
                }
                steps[next.0 * cells + next.1] = so_far + 1;
                queue.push_back((next.0 as u16, next.1 as u16));
            }
        }
        None
    }

    /// One chaser goes across first and the other down first, each two cells a turn.
    fn chased(&self) -> LevelBuilder {
        let chaser = |pick, way| Chaser::new(self.cell(pick)).with_speed(2).with_way(way);
        let level = self.level().start(self.cell(0)).goal(Goal::at([self.cell(1)]));
        level.moves(Moves::default().with_wait(1.0)).chaser(chaser(2, Pursuit::X)).chaser(chaser(3, Pursuit::Y))
    }

    fn chased_by_hand(&self) -> Answer {
        let ([start, goal, one, other], cells, side) = (self.picks, self.walls.len(), self.side);
        let chase = |at: usize, prey: usize, first: usize| {
            let toward = |from: usize, to: usize| (to as isize - from as isize).signum();
            let offsets = [toward(at % side, prey % side), toward(at / side, prey / side) * side as isize];
            [first, 1 - first]
                .map(|axis| self.stepped(at, offsets[axis]))
                .into_iter()
                .find(|&it| it != at)
                .unwrap_or(at)
        };
        let (mut seen, mut queue) = (vec![0u64; cells.pow(3).div_ceil(64)], VecDeque::from([(start, [one, other], 0)]));
        while let Some((at, chasers, steps)) = queue.pop_front() {
            let moves = self.offsets().map(|offset| self.stepped(at, offset));
            for next in moves.into_iter().chain([at]).filter(|next| !chasers.contains(next)) {
                let after = [0, 1].map(|nth| chase(chase(chasers[nth], next, nth), next, nth));
                let number = (next * cells + after[0]) * cells + after[1];
                if after.contains(&next) || seen[number / 64] >> (number % 64) & 1 == 1 {
                    continue;
                }
                if next == goal {
                    return Some(f64::from(steps + 1));
                }
                seen[number / 64] |= 1 << (number % 64);
                queue.push_back((next, after, steps + 1));
            }
        }
        None
    }
}

fn race(settings: &Settings) -> Fallible {
    let (mut race, mut random) = (Race::start(settings), Rng::with_seed(settings.seed));
    let mut heat =
        |name: &str, rooms: &[Room], level: &dyn Fn(&Room) -> LevelBuilder, peer: &dyn Fn(&Room) -> Answer| {
            // Every query has a level of its own, so its time includes the set-up.
            let solve = |(): &(), nth: usize| {
                let solver = Solver::new(level(&rooms[nth]).build().expect("well formed"));
                solver.solve(&Query::default()).expect("within the limits").cost().map(f64::from)
            };
            race.heat(name, rooms.len(), || (), solve, &[&|nth| peer(&rooms[nth])])
        };
    let mut rooms =
        |count, inside, percent| Vec::from_iter((0..count).map(|_| Room::draw(&mut random, inside, percent)));
    for side in if settings.quick { [12].as_slice() } else { &[12, 60] } {
        for (rule, name) in [(Twins::Meet, "twins meet"), (Twins::Goals, "twins with goals")] {
            let (level, peer) = (|room: &Room| room.twins(rule), |room: &Room| room.twins_by_hand(rule));
            heat(&format!("{name} {side}x{side}"), &rooms(12, *side, 15), &level, &peer)?;
            if rule == Twins::Meet {
                let parted = Vec::from_iter(rooms(2, *side, 10).into_iter().map(Room::parted));
                heat(&format!("twins never meet {side}x{side}"), &parted, &level, &peer)?;
            }
        }
    }
    heat("two chasers 10x10", &rooms(200, 10, 25), &Room::chased, &Room::chased_by_hand)?;
    race.finish();
    Ok(())
}
