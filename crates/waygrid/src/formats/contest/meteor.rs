//! Meteor Shower: `M`, then `M` lines of `X Y T`.

use super::numbers::{ANY, Numbers};
use crate::error::Result;
use crate::level::{Cell, Draft, Frame, Grid, Hazard, Tile, Volley, Window};
use crate::limits::Limits;

/// Past the furthest meteor lie a cell that it destroys and one that is safe.
const MARGIN: u64 = 3;
const SHORTEST_LINE: usize = "0 0 0\n".len();

pub(super) fn read(mut numbers: Numbers<'_>, limits: &Limits) -> Result<Draft> {
    let count = numbers.next(&("the number of meteors", ANY, 1..=50_000))?;
    let rules = [("a meteor's X", ANY, 0..=300), ("a meteor's Y", ANY, 0..=300), ("a meteor's time", ANY, 0..=1000)];
    let begin = |length: usize| (Vec::with_capacity(length / SHORTEST_LINE + 1), [0, 0]);
    let parts = numbers.records((count, "meteor", 0), &rules, begin, |(strikes, greatest), batch| {
        *greatest = batch.iter().fold(*greatest, |[right, top], &[x, y, _]| [right.max(x), top.max(y)]);
        strikes.extend_from_slice(batch);
        Some(())
    })?;
    numbers.finish()?;
    let [x, y] = [0, 1].map(|axis| {
        let narrow = parts.iter().map(|(_, greatest)| u64::from(greatest[axis]));
        narrow.chain(numbers.wide.iter().map(|strike| strike[axis])).max().unwrap_or(0)
    });
    let furthest = || numbers.reread().find(|&(number, _)| number == x.max(y)).map_or(numbers.last, |(_, word)| word);
    let (width, height) = limits.admit_size(x + MARGIN, y + MARGIN).map_err(|error| numbers.at(furthest(), error))?;
    let mut draft = Draft::new(Grid::filled(width, height, Tile::floor()));
    (draft.starts, draft.goal.safe) = (vec![Cell::new(0, height - 1)], true);
    draft.frame = Frame::default().with_y_up(true);
    for (mut strikes, _) in parts {
        strikes.iter_mut().for_each(|[_, y, _]| *y = height - 1 - *y);
        draft.hazards.volleys.push(Volley::new(Window::starting(0), 1, strikes));
    }
    for [x, y, time] in numbers.wide {
        draft.hazards.push(Hazard::new((x as u32, height - 1 - y as u32), Window::starting(time)).with_blast(1));
    }
    Ok(draft)
}
