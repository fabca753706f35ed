//! Meteor Shower: `M`, then `M` lines of `X Y T`.

use super::numbers::{Numbers, Rule};
use super::quick;
use crate::error::{Error, Limit, Result};
use crate::level::{Cell, Draft, Frame, Grid, Hazard, LAST_TICK, Tile, Volley, Window};
use crate::limits::Limits;

/// Past the furthest meteor lie a cell that it destroys and one that is safe.
const MARGIN: u64 = 3;

pub(super) fn read(mut numbers: Numbers<'_>, limits: &Limits) -> Result<Draft> {
    let count = numbers.next(&Rule::new("the number of meteors", 0..=u64::MAX).stated(1..=50_000))?;
    let rules = [
        Rule::coordinate("a meteor's X", 0..=u64::MAX).stated(0..=300),
        Rule::coordinate("a meteor's Y", 0..=u64::MAX).stated(0..=300),
        Rule::new("a meteor's time", 0..=u64::MAX).stated(0..=1000),
    ];
    let (mut strikes, mut late) = (Vec::new(), Vec::new());
    // The greatest X, Y and time, each with the index of the number that gave it.
    let mut greatest = [(0, 0); 3];
    numbers.records(count, "meteor", &rules, |record| {
        let first = 1 + 3 * (strikes.len() + late.len());
        (0..3).for_each(|field| greatest[field] = greatest[field].max((record[field], first + field)));
        let [x, y, time] = record;
        match u32::try_from(time) {
            Ok(time) => strikes.push([x as u32, y as u32, time]),
            Err(_) => late.push((x as u32, y as u32, time)),
        }
    })?;
    numbers.finish()?;
    let [x, y, (time, time_index)] = greatest;
    let size = limits.admit_size(x.0.saturating_add(MARGIN), y.0.saturating_add(MARGIN));
    let (width, height) = size.map_err(|error| numbers.at_number(x.max(y).1, error))?;
    if time > LAST_TICK {
        let error = Error::limit(Limit::Range, format!("a meteor's time is {time}, past the limit of 2^60 ticks"));
        return Err(numbers.at_number(time_index, error));
    }
    let mut draft = draft(width, height, vec![strikes]);
    for (x, y, time) in late {
        draft.hazards.push(Hazard::new((x, height - 1 - y), Window::starting(time)).with_blast(1));
    }
    Ok(draft)
}

pub(super) fn read_clean(mut bytes: &[u8], limits: &Limits) -> Option<Draft> {
    const SHORTEST_LINE: usize = "0 0 0\n".len();
    let [count] = quick::first_line(&mut bytes)?;
    let begin = |length: usize| (Vec::with_capacity(length / SHORTEST_LINE + 1), [0, 0]);
    let parts = quick::records(bytes, count, begin, |(strikes, greatest), batch| {
        *greatest = batch.iter().fold(*greatest, |[right, top], &[x, y, _]| [right.max(x), top.max(y)]);
        strikes.extend_from_slice(batch);
        Some(())
    })?;
    let side = |axis: usize| parts.iter().map(|(_, greatest)| u64::from(greatest[axis]) + MARGIN).max();
    let (width, height) = limits.admit_size(side(0)?, side(1)?).ok()?;
    Some(draft(width, height, parts.into_iter().map(|(strikes, _)| strikes).collect()))
}

/// The strikes are `[X, Y, T]` as the problem has them, on a board that reaches [`MARGIN`] past them all.
fn draft(width: u32, height: u32, volleys: Vec<Vec<[u32; 3]>>) -> Draft {
    let mut draft = Draft::new(Grid::filled(width, height, Tile::floor()));
    draft.starts = vec![Cell::new(0, height - 1)];
    draft.goal.safe = true;
    draft.frame = Frame::default().with_y_up(true);
    for mut strikes in volleys {
        strikes.iter_mut().for_each(|[_, y, _]| *y = height - 1 - *y);
        draft.hazards.volleys.push(Volley::new(Window::starting(0), 1, strikes));
    }
    draft
}
