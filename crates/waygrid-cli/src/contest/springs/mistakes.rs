//! Models of wrong solvers of springs.

use crate::contest::case::Case;
use crate::contest::model::{FOUR_WAYS, Frontier, find_flaw, mistakes};
use crate::contest::problem::{Answer, FlawId};

#[derive(Clone, Copy, PartialEq)]
pub enum Flaw {
    IgnoresPowerOne,
    MostThrows(u32),
    /// Which side of the board bounds each axis: for a step, and for a throw.
    Bounds([usize; 2], [usize; 2]),
    RescuesInFlight {
        on_spring: bool,
    },
    RescuesOnSpring,
    FiresAtStart {
        seconds: u32,
        may_walk: bool,
    },
    DropsStartSpring,
    FiresInFlight,
    ThrowsShort,
    ThrowsTakeTime,
    ShunsOvershoot,
    FiresOnce,
}

const RIGHT: [usize; 2] = [0, 1];
const SWAPPED: [usize; 2] = [1, 0];

pub const ALL: &[(&str, Flaw)] = mistakes! {
    "ignores springs of power 1" => Flaw::IgnoresPowerOne;
    "does not chain springs" => Flaw::MostThrows(1);
    "chains no more than two springs" => Flaw::MostThrows(2);
    "swaps rows and columns in a bound" =>
        Flaw::Bounds(SWAPPED, SWAPPED), Flaw::Bounds(SWAPPED, RIGHT), Flaw::Bounds(RIGHT, SWAPPED),
        Flaw::Bounds([0, 0], [0, 0]), Flaw::Bounds([0, 0], RIGHT), Flaw::Bounds(RIGHT, [0, 0]),
        Flaw::Bounds([1, 1], [1, 1]), Flaw::Bounds([1, 1], RIGHT), Flaw::Bounds(RIGHT, [1, 1]);
    "counts flying over the princess as reaching her" =>
        Flaw::RescuesInFlight { on_spring: true }, Flaw::RescuesInFlight { on_spring: false };
    "reaches a princess who stands on a spring" => Flaw::RescuesOnSpring;
    "fires the spring under the start" =>
        Flaw::FiresAtStart { seconds: 0, may_walk: false }, Flaw::FiresAtStart { seconds: 1, may_walk: false },
        Flaw::FiresAtStart { seconds: 0, may_walk: true }, Flaw::FiresAtStart { seconds: 1, may_walk: true };
    "never fires the spring at the start, even on coming back" => Flaw::DropsStartSpring;
    "fires the springs that are flown over" => Flaw::FiresInFlight;
    "throws one cell too few" => Flaw::ThrowsShort;
    "takes a second for each throw" => Flaw::ThrowsTakeTime;
    "forbids a throw that would pass the border" => Flaw::ShunsOvershoot;
    "lets each spring fire only once in the whole search" => Flaw::FiresOnce;
};

pub fn numbered(flaw: FlawId) -> (&'static str, Flaw) {
    ALL[flaw]
}

type Place = [i32; 2];

/// The board as a flawed solver sees it: square, so that a wrong bound stays inside it.
struct Castle<'a> {
    flaws: &'a [Flaw],
    side: i32,
    power: Vec<i32>,
    fired: Vec<bool>,
    throw_bounds: Place,
    princess: Place,
}

pub fn solve(case: &Case, flaws: &[Flaw]) -> Answer {
    let has = |flaw| flaws.contains(&flaw);
    let [start, princess] = [0, 1].map(|end| case.ends[end].map(|along| along as i32));
    let sides = find_flaw!(flaws, Flaw::Bounds(step, throw) => [step, throw]).unwrap_or([RIGHT; 2]);
    let fires_at_start = find_flaw!(flaws, Flaw::FiresAtStart { seconds, may_walk } => (seconds, may_walk));
    let [step_bounds, throw_bounds] = sides.map(|axes| axes.map(|axis| case.size[axis] as i32));
    let side = case.size[0].max(case.size[1]) as i32;
    let cells = (side * side) as usize;
    let mut castle = Castle { flaws, side, power: vec![0; cells], fired: vec![false; cells], throw_bounds, princess };
    for mark in case.marks.iter().filter(|mark| mark.value > 1 || !has(Flaw::IgnoresPowerOne)) {
        let cell = castle.index(mark.at.map(|along| along as i32));
        castle.power[cell] = mark.value as i32 - i32::from(has(Flaw::ThrowsShort));
    }
    let first = castle.index(start);
    if has(Flaw::DropsStartSpring) {
        castle.power[first] = 0;
    }

    let mut frontier = Frontier::new(cells);
    frontier.offer(first, 0);
    frontier.search(|frontier, cell, time| {
        let at = [cell as i32 / side, cell as i32 % side];
        for way in FOUR_WAYS {
            let next = [at[0] + way[0], at[1] + way[1]];
            let mut walks = (0..2).all(|axis| (0..step_bounds[axis]).contains(&next[axis]));
            if let Some((seconds, may_walk)) = fires_at_start
                && castle.power[cell] > 0
            {
                castle.arrive(at, way, time + seconds, frontier);
                walks &= may_walk;
            }
            if walks {
                castle.arrive(next, way, time + 1, frontier);
            }
        }
        at == princess
    })
}

impl Castle<'_> {
    fn index(&self, at: Place) -> usize {
        (at[0] * self.side + at[1]) as usize
    }

    /// Follows the throws from `at` and offers the cell where they end.
    fn arrive(&mut self, mut at: Place, way: Place, mut time: u32, frontier: &mut Frontier) {
        let has = |flaw| self.flaws.contains(&flaw);
        let rescues_in_flight = find_flaw!(self.flaws, Flaw::RescuesInFlight { on_spring } => on_spring);
        // A wrong bound can hold Mario on a spring for ever, so the throws are counted.
        for throws in 0..=self.side as u32 {
            let cell = self.index(at);
            let touch_is_enough =
                rescues_in_flight.is_some_and(|on_spring| on_spring || throws > 0) || has(Flaw::RescuesOnSpring);
            if at == self.princess && touch_is_enough {
                return frontier.offer(cell, time);
            }
            if self.power[cell] == 0 || has(Flaw::MostThrows(throws)) {
                return frontier.offer(cell, time);
            }
            if std::mem::replace(&mut self.fired[cell], true) && has(Flaw::FiresOnce) {
                return;
            }
            for _ in 0..self.power[cell].min(self.side) {
                let next = [0, 1].map(|axis| (at[axis] + way[axis]).clamp(0, self.throw_bounds[axis] - 1));
                if std::mem::replace(&mut at, next) == next && has(Flaw::ShunsOvershoot) {
                    return;
                }
                let is_rescued = at == self.princess && rescues_in_flight.is_some();
                if is_rescued || self.power[self.index(at)] > 0 && has(Flaw::FiresInFlight) {
                    break;
                }
            }
            time += u32::from(has(Flaw::ThrowsTakeTime));
        }
    }
}
