//! Models of wrong solvers of chess.

use crate::contest::case::Case;
use crate::contest::model::{FOUR_WAYS, Frontier, mistakes};
use crate::contest::problem::{Answer, Mistake};

#[derive(Clone, Copy, PartialEq)]
pub enum Flaw {
    None,
    NeedsColouredGoal,
    PaintsGoal(usize),
    CastsTwice,
    FreeAfterSpell,
    Ways(&'static [[i32; 2]]),
    Conjures(usize),
    NeverCasts,
    StraightAfterSpell,
    TurnsAfterSpell,
    KeepsFirstCost,
}

pub const ALL: &[Mistake] = mistakes! {
    "assumes that the goal is coloured" => Flaw::NeedsColouredGoal, Flaw::PaintsGoal(0), Flaw::PaintsGoal(1);
    "casts the spell twice in a row" => Flaw::CastsTwice;
    "forgets the colour cost after a spell" => Flaw::FreeAfterSpell;
    "moves only right and down" => Flaw::Ways(&[[1, 0], [0, 1]]);
    "never moves up" => Flaw::Ways(&[[1, 0], [0, 1], [0, -1]]);
    "never moves left" => Flaw::Ways(&[[1, 0], [0, 1], [-1, 0]]);
    "always conjures the same colour" => Flaw::Conjures(0), Flaw::Conjures(1);
    "never casts the spell" => Flaw::NeverCasts;
    "cannot turn on a conjured square" => Flaw::StraightAfterSpell;
    "cannot go straight across a conjured square" => Flaw::TurnsAfterSpell;
    "keeps the first cost that it finds for a square" => Flaw::KeepsFirstCost;
};

pub fn solve(case: &Case, flaw: Flaw) -> Answer {
    let side = case.size[0] as i32;
    let mut colours = vec![None; (side * side) as usize];
    case.marks
        .iter()
        .for_each(|mark| colours[(mark.at[0] * case.size[0] + mark.at[1]) as usize] = Some(mark.value as usize));
    let goal = colours.len() - 1;
    match (flaw, colours[goal]) {
        (Flaw::NeedsColouredGoal, None) => return None,
        (Flaw::PaintsGoal(colour), None) => colours[goal] = Some(colour),
        _ => {}
    }

    // On a blank square the state also holds the colour and the way that the walker came.
    let state = |cell: usize, colour: usize, way: usize| cell * 8 + colour * 4 + way;
    let new = if flaw == Flaw::KeepsFirstCost { Frontier::breadth_first } else { Frontier::new };
    let mut frontier = new(colours.len() * 8);
    frontier.offer(state(0, colours[0]?, 0), 0);
    let ways = if let Flaw::Ways(ways) = flaw { ways } else { &FOUR_WAYS };
    frontier.search(|frontier, from, cost| {
        let (cell, colour, came) = (from / 8, from / 4 % 2, from % 4);
        let conjured = colours[cell].is_none();
        for (way, [down, right]) in ways.iter().enumerate() {
            let (row, column) = (cell as i32 / side + down, cell as i32 % side + right);
            let shunned = flaw == if way == came { Flaw::TurnsAfterSpell } else { Flaw::StraightAfterSpell };
            if !(0..side).contains(&row) || !(0..side).contains(&column) || (conjured && shunned) {
                continue;
            }
            let to = (row * side + column) as usize;
            match colours[to] {
                Some(next) => {
                    let pays = next != colour && !(conjured && flaw == Flaw::FreeAfterSpell);
                    frontier.offer(state(to, next, 0), cost + u32::from(pays));
                }
                None if flaw == Flaw::NeverCasts || (conjured && flaw != Flaw::CastsTwice) => {}
                None => {
                    let next = if let Flaw::Conjures(next) = flaw { next } else { colour };
                    frontier.offer(state(to, next, way), cost + 2 + u32::from(next != colour));
                }
            }
        }
        cell == goal
    })
}
