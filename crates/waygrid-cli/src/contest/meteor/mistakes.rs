//! Models of wrong solvers of meteor.

use std::collections::BTreeSet;

use crate::contest::case::Case;
use crate::contest::model::{FOUR_WAYS, Frontier, find_flaw, mistakes, ways_left};
use crate::contest::problem::{Answer, FlawId};

#[derive(Clone, Copy, PartialEq)]
pub enum Flaw {
    LastListed,
    Latest,
    EntersAsHit {
        origin: bool,
    },
    LeavesEarly,
    Cap(i32),
    Negative {
        blasted: bool,
    },
    Ways(&'static [[i32; 2]]),
    OriginOutlives,
    OriginUnchecked {
        returns: bool,
    },
    NeverAt(u32),
    /// Never is this time, which no impact is later than.
    Infinity(u32),
    SparesCentre,
}

pub const ALL: &[(&str, Flaw)] = mistakes! {
    "keeps the last impact on a point and not the first" => Flaw::LastListed, Flaw::Latest;
    "enters a point at the moment it is hit" => Flaw::EntersAsHit { origin: true }, Flaw::EntersAsHit { origin: false };
    "shuns a point one second before it is hit" => Flaw::LeavesEarly;
    "caps the board at 300" => Flaw::Cap(299), Flaw::Cap(300);
    "caps the board at 301" => Flaw::Cap(301);
    "allows negative coordinates" => Flaw::Negative { blasted: true }, Flaw::Negative { blasted: false };
    "moves only up and right" => Flaw::Ways(&[[1, 0], [0, 1]]);
    "never moves left" => Flaw::Ways(&[[1, 0], [0, 1], [0, -1]]);
    "never moves down" => Flaw::Ways(&[[1, 0], [0, 1], [-1, 0]]);
    "walks away from an origin that is hit at time 0" => Flaw::OriginOutlives;
    "does not see that the origin itself may be safe" =>
        Flaw::OriginUnchecked { returns: false }, Flaw::OriginUnchecked { returns: true };
    "takes time 0 to mean never" => Flaw::NeverAt(0);
    "takes time 1000 to mean never" => Flaw::NeverAt(1000);
    "spares the point that a meteor lands on" => Flaw::SparesCentre;
    SMALL_INFINITY => Flaw::Infinity(999);
};

const SMALL_INFINITY: &str = "uses an infinity that is too small";

/// Past the table, a flaw's number gives an infinity.
pub fn numbered(flaw: FlawId) -> (&'static str, Flaw) {
    ALL.get(flaw).copied().unwrap_or_else(|| (SMALL_INFINITY, Flaw::Infinity((flaw - ALL.len()) as u32)))
}

/// Shrinking lowers a time to the program's infinity, so the times of short inputs are tried besides the usual ones.
pub fn suspects(wrong: &[&Case]) -> Vec<FlawId> {
    let short = wrong.iter().filter(|case| case.marks.len() <= 3).flat_map(|case| &case.marks);
    let times = short.map(|mark| mark.value).filter(|time| (20..1000).contains(time));
    let infinities: BTreeSet<u32> = times.chain([63, 99, 100, 127, 255, 300, 500]).collect();
    (0..ALL.len()).chain(infinities.into_iter().map(|time| ALL.len() + time as usize)).collect()
}

const NEVER: u32 = u32::MAX;
/// Room on every side for a blast and a safe point beyond it.
const MARGIN: i32 = 2;

pub fn solve(case: &Case, flaws: &[Flaw]) -> Answer {
    let has = |flaw| flaws.contains(&flaw);
    let infinity = find_flaw!(flaws, Flaw::Infinity(time) => time).unwrap_or(NEVER);
    let enters_hit_origin = find_flaw!(flaws, Flaw::EntersAsHit { origin } => origin);
    let returns_to_origin = find_flaw!(flaws, Flaw::OriginUnchecked { returns } => returns);
    let ways = ways_left(flaws.iter().filter_map(|flaw| find_flaw!([*flaw], Flaw::Ways(ways) => ways)));
    let [width, height] = case.size.map(|side| side as i32 + 2 * MARGIN);
    let index = |x: i32, y: i32| ((x + MARGIN) * height + y + MARGIN) as usize;
    let mut doom = vec![NEVER; (width * height) as usize];
    for mark in case.marks.iter().filter(|mark| !has(Flaw::NeverAt(mark.value)) && mark.value < infinity) {
        for [dx, dy] in FOUR_WAYS.into_iter().chain((!has(Flaw::SparesCentre)).then_some([0, 0])) {
            let (x, y) = (mark.at[0] as i32 + dx, mark.at[1] as i32 + dy);
            let time = &mut doom[index(x, y)];
            *time = match *time {
                _ if x.min(y) < 0 && has(Flaw::Negative { blasted: false }) => NEVER,
                NEVER => mark.value,
                _ if has(Flaw::LastListed) => mark.value,
                old if has(Flaw::Latest) => mark.value.max(old),
                old => mark.value.min(old),
            };
        }
    }

    let mut frontier = Frontier::new(doom.len());
    if doom[index(0, 0)] > 0 || has(Flaw::OriginOutlives) || enters_hit_origin == Some(true) {
        frontier.offer(index(0, 0), 0);
    }
    let allowed = find_flaw!(flaws, Flaw::Negative { .. } => -MARGIN).unwrap_or(0)
        ..=find_flaw!(flaws, Flaw::Cap(most) => most).unwrap_or(i32::MAX);
    let lead = 1 + u32::from(has(Flaw::LeavesEarly)) - u32::from(enters_hit_origin.is_some());
    frontier.search(|frontier, cell, time| {
        if doom[cell] == NEVER && (time > 0 || returns_to_origin.is_none()) {
            return true;
        }
        if time == 0 && doom[cell] == NEVER && returns_to_origin == Some(true) {
            // The origin can be offered only once, so a safe cell out of reach stands in for the way back.
            if doom[index(0, 1)].max(doom[index(1, 0)]) > 1 {
                frontier.offer(index(-MARGIN, -MARGIN), 2);
            }
        }
        for [dx, dy] in &ways {
            let (x, y) = (cell as i32 / height - MARGIN + dx, cell as i32 % height - MARGIN + dy);
            if allowed.contains(&x) && allowed.contains(&y) && doom[index(x, y)] > time + lead {
                frontier.offer(index(x, y), time + 1);
            }
        }
        false
    })
}
