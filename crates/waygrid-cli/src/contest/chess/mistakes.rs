//! Models of wrong solvers of chess.

use crate::contest::case::Case;
use crate::contest::model::{FOUR_WAYS, Frontier, find_flaw, in_order, mistakes, ways_left};
use crate::contest::problem::{Answer, FlawId};

#[derive(Clone, Copy, PartialEq)]
pub enum Flaw {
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
    RedIsBlank { start_casts: bool },
    SpellStays { order: usize, prunes: bool },
}

pub const ALL: &[(&str, Flaw)] = mistakes! {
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
    "reads a red square as blank" => Flaw::RedIsBlank { start_casts: true }, Flaw::RedIsBlank { start_casts: false };
    SPELL_STAYS => Flaw::SpellStays { order: 0, prunes: false }, Flaw::SpellStays { order: 1, prunes: false };
};

const SPELL_STAYS: &str = "does not undo a spell when it backtracks";
/// The forms of a depth-first search: 24 orders of the directions, with and without pruning.
pub const SEARCH_ORDERS: usize = 48;
/// The largest board on which a depth-first search is followed, and for how many steps.
const LARGEST_SEARCHED: i32 = 12;
const MOST_STEPS: usize = 20_000;

/// Past the table, a flaw's number gives a form of depth-first search.
pub fn numbered(flaw: FlawId) -> (&'static str, Flaw) {
    let form = flaw.saturating_sub(ALL.len());
    ALL.get(flaw).copied().unwrap_or((SPELL_STAYS, Flaw::SpellStays { order: form / 2, prunes: form % 2 == 1 }))
}

/// The board as a flawed solver sees it.
struct Board<'a> {
    flaws: &'a [Flaw],
    side: i32,
    colours: Vec<Option<usize>>,
    ways: Vec<[i32; 2]>,
}

#[derive(Clone, Copy)]
struct Walker {
    cell: usize,
    colour: usize,
    /// On a conjured square, the index of the way that it came.
    conjured: Option<usize>,
}

impl<'a> Board<'a> {
    /// The board and the walker at the start, unless the solver gives up at once.
    fn new(case: &Case, flaws: &'a [Flaw]) -> Option<(Self, Walker)> {
        let mut colours = vec![None; (case.size[0] * case.size[0]) as usize];
        let blank_start_casts = find_flaw!(flaws, Flaw::RedIsBlank { start_casts } => start_casts);
        for mark in case.marks.iter().filter(|mark| mark.value == 1 || blank_start_casts.is_none()) {
            colours[(mark.at[0] * case.size[0] + mark.at[1]) as usize] = Some(mark.value as usize);
        }
        let conjured = (colours[0].is_none() && blank_start_casts == Some(false)).then_some(0);
        let start = Walker { cell: 0, colour: colours[0].unwrap_or(0), conjured };
        let goal = colours.last_mut()?;
        *goal = goal.or(find_flaw!(flaws, Flaw::PaintsGoal(colour) => colour));
        let gives_up = goal.is_none() && flaws.contains(&Flaw::NeedsColouredGoal);
        let ways = ways_left(flaws.iter().filter_map(|flaw| find_flaw!([*flaw], Flaw::Ways(ways) => ways)));
        (!gives_up).then_some((Self { flaws, side: case.size[0] as i32, colours, ways }, start))
    }

    /// Where the step with this index in [`FOUR_WAYS`] leads, and its price.
    fn step(&self, from: Walker, way: usize) -> Option<(Walker, u32)> {
        let has = |flaw| self.flaws.contains(&flaw);
        let [down, right] = FOUR_WAYS[way];
        let (row, column) = (from.cell as i32 / self.side + down, from.cell as i32 % self.side + right);
        let shuns = |came| has(if way == came { Flaw::TurnsAfterSpell } else { Flaw::StraightAfterSpell });
        let is_on_board = (0..self.side).contains(&row) && (0..self.side).contains(&column);
        if !is_on_board || !self.ways.contains(&[down, right]) || from.conjured.is_some_and(shuns) {
            return None;
        }
        let cell = (row * self.side + column) as usize;
        match self.colours[cell] {
            Some(colour) => {
                let pays = colour != from.colour && !(from.conjured.is_some() && has(Flaw::FreeAfterSpell));
                Some((Walker { cell, colour, conjured: None }, u32::from(pays)))
            }
            None if has(Flaw::NeverCasts) || (from.conjured.is_some() && !has(Flaw::CastsTwice)) => None,
            None => {
                let colour = find_flaw!(self.flaws, Flaw::Conjures(colour) => colour).unwrap_or(from.colour);
                Some((Walker { cell, colour, conjured: Some(way) }, 2 + u32::from(colour != from.colour)))
            }
        }
    }
}

/// The answer of a solver with these flaws, unless it takes too long to find.
pub fn attempt(case: &Case, flaws: &[Flaw]) -> Option<Answer> {
    match find_flaw!(flaws, Flaw::SpellStays { order, prunes } => (order, prunes)).zip(Board::new(case, flaws)) {
        Some(((order, prunes), (board, start))) => depth_first(board, start, in_order([0, 1, 2, 3], order), prunes),
        None => Some(solve(case, flaws)),
    }
}

pub fn solve(case: &Case, flaws: &[Flaw]) -> Answer {
    let (board, start) = Board::new(case, flaws)?;
    let state = |walker: Walker| walker.cell * 10 + walker.colour * 5 + walker.conjured.unwrap_or(4);
    let new = if flaws.contains(&Flaw::KeepsFirstCost) { Frontier::breadth_first } else { Frontier::new };
    let mut frontier = new(board.colours.len() * 10);
    frontier.offer(state(start), 0);
    frontier.search(|frontier, from, cost| {
        let walker = Walker { cell: from / 10, colour: from / 5 % 2, conjured: Some(from % 5).filter(|&way| way < 4) };
        for (next, price) in (0..4).filter_map(|way| board.step(walker, way)) {
            frontier.offer(state(next), cost + price);
        }
        walker.cell == board.colours.len() - 1
    })
}

/// A search that keeps each square's best cost, and paints the squares that it conjures for good.
fn depth_first(mut board: Board<'_>, start: Walker, ways: [usize; 4], prunes: bool) -> Option<Answer> {
    if board.side > LARGEST_SEARCHED {
        return None;
    }
    let goal = board.colours.len() - 1;
    let mut best = vec![u32::MAX; goal + 1];
    best[0] = 0;
    let mut stack = vec![(start, 0, ways.into_iter())];
    for _ in 0..MOST_STEPS {
        let Some((walker, cost, untried)) = stack.last_mut() else {
            return Some(Some(best[goal]).filter(|&cost| cost < u32::MAX));
        };
        let Some(way) = untried.next() else {
            stack.pop();
            continue;
        };
        let Some((next, price)) = board.step(*walker, way) else { continue };
        let cost = *cost + price;
        board.colours[next.cell] = Some(next.colour);
        if cost < best[next.cell] && !(prunes && cost >= best[goal]) {
            best[next.cell] = cost;
            stack.extend((next.cell != goal).then(|| (next, cost, ways.into_iter())));
        }
    }
    None
}
