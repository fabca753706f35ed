//! The moves of a game: how the page writes one, which a player can try, and what each is called.

use std::iter::successors;

use serde::{Deserialize, Serialize};
use waygrid::{Cell, Direction, Level, Step, TeamMoves};
use waygrid_draw::tr;
use waygrid_draw::words::walker_place;

/// As an action of a route is written.
#[derive(Clone, Copy, Deserialize, Serialize)]
pub struct Move {
    step: [i32; 2],
    link: Option<[u32; 3]>,
    walker: Option<usize>,
    length: Option<u32>,
}

impl Move {
    pub fn of(step: Step, from: Cell) -> Self {
        let link = step.link_end(from).map(Into::into);
        Self { step: [step.dx, step.dy], link, walker: step.walker(), length: Some(step.length()) }
    }

    pub fn step(self) -> Step {
        let step = self.link.map_or(self.step.into(), |end| Step::link_to(end.into()));
        self.walker.map_or(step, |walker| step.by(walker)).with_length(self.length.unwrap_or(1))
    }
}

/// The steps and links that a walker on a cell can try, each with the cell that it would enter.
pub fn tries(level: &Level, walker: usize, at: Cell) -> Vec<(Step, Option<Cell>)> {
    let is_in_turn = level.team().is_some_and(|team| team.moves == TeamMoves::InTurn);
    let mirror = level.team().and_then(|team| team.walkers[walker].mirror);
    let reach = level.moves().reach.min(level.width().max(level.height()));
    let is_open = |&cell: &Cell| level.tile(cell).is_some_and(|tile| !tile.is_wall() || tile.becomes().is_some());
    let mut tries = Vec::new();
    for step in level.bare_choices(at) {
        let own = mirror.map_or(step, |mirror| mirror.of(step));
        let (step, first) = (if is_in_turn { step.by(walker) } else { step }, level.neighbour(at, own));
        let way =
            successors(first, |&cell| level.neighbour(cell, own)).take_while(|cell| !own.is_link() && is_open(cell));
        tries.push((step, first));
        tries.extend(way.zip(1..=reach).skip(1).map(|(to, length)| (step.with_length(length), Some(to))));
    }
    tries
}

/// What a move is called on its button, and in a sentence.
pub fn named(level: &Level, step: Step, to: Option<Cell>) -> [String; 2] {
    let word = |way: Direction| waygrid_draw::CATALOGUE.get(way.name()).to_owned();
    let part = |by: i32, [back, on]: [Direction; 2]| {
        (by != 0).then(|| tr!("{cells} {way}", cells = by.unsigned_abs(), way = word(if by < 0 { back } else { on })))
    };
    match (step.direction(), to.filter(|_| step.is_link()), (step.dx, step.dy, step.dz())) {
        (Some(way), ..) if step.length() > 1 => {
            let far = tr!("{cells} {way}", cells = step.length(), way = word(way));
            [far.clone(), tr!("go {far}", far)]
        }
        (Some(way), ..) => [word(way), tr!("go {way}", way = word(way))],
        (_, Some(_), (0, 0, 1)) => [tr!("upstairs"), tr!("go upstairs")],
        (_, Some(_), (0, 0, -1)) => [tr!("downstairs"), tr!("go downstairs")],
        (_, Some(to), _) => {
            let cell = walker_place(level, to);
            [tr!("link to {cell}", cell), tr!("take the link to {cell}", cell)]
        }
        _ if step == Step::WAIT => [tr!("wait"), tr!("wait")],
        _ => {
            let parts = [
                part(step.dx, [Direction::West, Direction::East]),
                part(step.dy, [Direction::North, Direction::South]),
            ];
            let leap = waygrid_draw::words::listed(parts.into_iter().flatten());
            [leap.clone(), tr!("leap {leap}", leap)]
        }
    }
}
