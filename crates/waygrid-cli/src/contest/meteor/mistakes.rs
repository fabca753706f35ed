//! Models of wrong solvers of meteor.

use crate::contest::case::Case;
use crate::contest::model::{FOUR_WAYS, Frontier, mistakes};
use crate::contest::problem::{Answer, Mistake};

#[derive(Clone, Copy, PartialEq)]
pub enum Flaw {
    None,
    LastListed,
    Latest,
    EntersAsHit { origin: bool },
    LeavesEarly,
    Cap(i32),
    Negative { blasted: bool },
    Ways(&'static [[i32; 2]]),
    OriginOutlives,
    OriginUnchecked { returns: bool },
    NeverAt(u32),
    SparesCentre,
}

pub const ALL: &[Mistake] = mistakes! {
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
};

const NEVER: u32 = u32::MAX;
/// Room on every side for a blast and a safe point beyond it.
const MARGIN: i32 = 2;

pub fn solve(case: &Case, flaw: Flaw) -> Answer {
    let [width, height] = case.size.map(|side| side as i32 + 2 * MARGIN);
    let index = |x: i32, y: i32| ((x + MARGIN) * height + y + MARGIN) as usize;
    let mut doom = vec![NEVER; (width * height) as usize];
    for mark in case.marks.iter().filter(|mark| flaw != Flaw::NeverAt(mark.value)) {
        for [dx, dy] in FOUR_WAYS.into_iter().chain((flaw != Flaw::SparesCentre).then_some([0, 0])) {
            let (x, y) = (mark.at[0] as i32 + dx, mark.at[1] as i32 + dy);
            let time = &mut doom[index(x, y)];
            *time = match flaw {
                Flaw::Negative { blasted: false } if x.min(y) < 0 => NEVER,
                Flaw::LastListed => mark.value,
                Flaw::Latest if *time != NEVER => mark.value.max(*time),
                _ => mark.value.min(*time),
            };
        }
    }

    let mut frontier = Frontier::new(doom.len());
    if doom[index(0, 0)] > 0 || matches!(flaw, Flaw::OriginOutlives | Flaw::EntersAsHit { origin: true }) {
        frontier.offer(index(0, 0), 0);
    }
    let allowed = match flaw {
        Flaw::Cap(most) => 0..=most,
        Flaw::Negative { .. } => -MARGIN..=i32::MAX,
        _ => 0..=i32::MAX,
    };
    frontier.search(|frontier, cell, time| {
        if doom[cell] == NEVER && (time > 0 || !matches!(flaw, Flaw::OriginUnchecked { .. })) {
            return true;
        }
        if time == 0 && doom[cell] == NEVER && flaw == (Flaw::OriginUnchecked { returns: true }) {
            // The origin can be offered only once, so a safe cell out of reach stands in for the way back.
            if doom[index(0, 1)].max(doom[index(1, 0)]) > 1 {
                frontier.offer(index(-MARGIN, -MARGIN), 2);
            }
        }
        let must_outlast = match flaw {
            Flaw::EntersAsHit { .. } => time,
            Flaw::LeavesEarly => time + 2,
            _ => time + 1,
        };
        for [dx, dy] in if let Flaw::Ways(ways) = flaw { ways } else { &FOUR_WAYS } {
            let (x, y) = (cell as i32 / height - MARGIN + dx, cell as i32 % height - MARGIN + dy);
            if allowed.contains(&x) && allowed.contains(&y) && doom[index(x, y)] > must_outlast {
                frontier.offer(index(x, y), time + 1);
            }
        }
        false
    })
}
