//! Random hazards, fires and patrols.

use super::dice::Dice;
use super::recipe::{Recipe, Rule::*};
use super::shapes::fitted;
use super::terrain::{any_cell, any_direction};
use crate::level::{Cell, Draft, Fire, Hazard, Metric, Patrol, Repeat, Window};

/// Adds dangers that begin at the tick `epoch` or soon after.
pub(super) fn add(dice: &mut Dice, recipe: Recipe, draft: &mut Draft, epoch: u64) {
    let (area, crossing) = (draft.grid.area() as u32, draft.grid.width() + draft.grid.height());
    let after = |dice: &mut Dice, most: u32| epoch + u64::from(dice.within(0..=most));
    let lasting =
        |dice: &mut Dice, from: u64, most: u32| Window::between(from, from + u64::from(dice.within(1..=most)));
    let periods = [(); 2].map(|()| dice.pick(&[2, 2, 3, 3, 4, 4, 5, 6, 7, 12]));
    let blinking = |dice: &mut Dice| {
        let (from, every) = (after(dice, 6), dice.pick(&periods));
        let longest = if dice.percent(5) { every + 1 } else { every - 1 };
        lasting(dice, from, longest).with_every(every.into())
    };
    let mut scatter = |dice: &mut Dice, most: u32, window: &dyn Fn(&mut Dice) -> Window| {
        let blasts: &[u32] = dice.pick(&[&[0][..], &[0], &[1], &[0, 0, 0, 1, 2], &[0, 0, 1, 3, 200]]);
        for _ in 0..dice.within(1..=most.max(1)) {
            let hazard = Hazard::new(any_cell(dice, &draft.grid), window(dice));
            let metric = if recipe.has(Chebyshev) && dice.percent(70) { Metric::Chebyshev } else { Metric::Manhattan };
            draft.hazards.push(hazard.with_blast(dice.pick(blasts)).with_metric(metric));
        }
    };
    if recipe.has(Closing) {
        scatter(dice, area / 3, &|dice| Window::starting(after(dice, crossing * 3 / 2)));
    }
    if recipe.has(Passing) {
        scatter(dice, area / 2, &|dice| {
            let from = after(dice, crossing);
            lasting(dice, from, 8)
        });
    }
    if recipe.has(Periodic) {
        scatter(dice, area / 4, &blinking);
    }
    if recipe.has(Late) {
        scatter(dice, area / 5, &|dice| {
            let (soon, late) = (after(dice, 4), after(dice, 60) + 15);
            match dice.below(8) {
                0 => Window::starting(late),
                1 => lasting(dice, late, 5),
                2 => lasting(dice, late, 3).with_every(4),
                3 => Window::between(soon, soon + 22).with_every(24),
                _ => Window::between(soon, late),
            }
        });
    }
    if recipe.has(TileHazards) {
        let soon = after(dice, crossing);
        let windows = [blinking(dice), blinking(dice), Window::starting(soon), lasting(dice, soon, 6)];
        let windows = [dice.pick(&windows), dice.pick(&windows)];
        for _ in 0..=dice.below(area.div_ceil(3)) {
            let cell = any_cell(dice, &draft.grid);
            draft.grid.set(cell, draft.grid.tile(cell).clone().with_hazard(dice.pick(&windows)));
        }
    }
    if recipe.has(Fires) {
        for _ in 0..dice.pick(&[1, 1, 2, 3]) {
            let fire = Fire::new(any_cell(dice, &draft.grid)).with_from(after(dice, crossing));
            draft.fires.push(fire.with_pace(dice.pick(&[1, 1, 2, 2, 3, 5])));
        }
    }
    if recipe.has(Patrols) {
        for _ in 0..dice.pick(&[1, 2, 2, 3]) {
            let from = if dice.percent(40) { after(dice, 5) } else { epoch };
            let repeat = dice.pick(&[Repeat::Loop, Repeat::Bounce, Repeat::Once]);
            let patrol = Patrol::new(beat(dice, draft)).with_from(from).with_repeat(repeat);
            draft.patrols.push(patrol.with_swap(dice.percent(25)));
        }
    }
}

/// A path that mostly goes straight, and now and then turns, stands or leaps.
fn beat(dice: &mut Dice, draft: &Draft) -> Vec<Cell> {
    let grid = &draft.grid;
    let (mut cell, mut way) = (any_cell(dice, grid), any_direction(dice));
    let mut path = vec![cell];
    for _ in 0..dice.pick(&[0, 1, 1, 2, 2, 3, 3, 4, 5, 6]) {
        if dice.percent(30) {
            way = any_direction(dice);
        }
        let ahead = draft.shape().neighbour(cell, fitted(way, draft.hex).step());
        if dice.percent(8) {
            cell = any_cell(dice, grid);
        } else if let Some(ahead) = ahead {
            cell = ahead;
        }
        path.push(cell);
    }
    path
}
