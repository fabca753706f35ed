//! Each contest problem, read and solved, against a solver that follows its statement word for word.

use std::collections::{BTreeMap, BTreeSet};

use super::{Case, Dice, seeds};
use crate::{Format, Query, Reader, Solver, Source};

type Point = (i64, i64);

const WAYS: [Point; 4] = [(0, 1), (1, 0), (0, -1), (-1, 0)];

/// `draw` gives an input and its answer.
fn check(format: Format, draw: fn(&mut Dice) -> (String, Option<u64>)) {
    let mut answers = BTreeSet::new();
    for seed in seeds(500) {
        let (input, expected) = draw(&mut Dice::seeded(seed));
        let place = format!("WAYGRID_SEED={seed}\n{input}");
        let level = Reader::new().with_format(format).read(Source::bytes(input.as_str())).expect(&place).level;
        let (solver, case) = (Solver::new(level.clone()), Case { level, query: Query::default() });
        let outcome = solver.solve(&case.query).expect(&place);
        for cost in [outcome.cost(), solver.cost(&case.query).expect(&place)] {
            assert_eq!(cost.map(f64::from), expected.map(|answer| answer as f64), "{place}");
        }
        outcome.route().map_or(Ok(()), |route| case.check_route(route)).expect(&place);
        answers.insert(expected);
    }
    assert!(seeds(500).count() < 500 || answers.len() > 10 && answers.contains(&None), "dull inputs: {answers:?}");
}

/// The least price of going from `start` to a state that is `done`.
fn least<S: Ord + Copy>(start: S, done: impl Fn(S) -> bool, onward: impl Fn(S, Point) -> Vec<(u64, S)>) -> Option<u64> {
    let (mut queue, mut seen) = (BTreeSet::from([(0, start)]), BTreeSet::new());
    while let Some((paid, state)) = queue.pop_first() {
        if done(state) {
            return Some(paid);
        }
        if seen.insert(state) {
            queue.extend(WAYS.iter().flat_map(|&way| onward(state, way)).map(|(price, next)| (paid + price, next)));
        }
    }
    None
}

fn lines(rows: impl IntoIterator<Item = (Point, i64)>) -> String {
    rows.into_iter().map(|((first, second), third)| format!("{first} {second} {third}\n")).collect()
}

/// Mostly small; now and then past the 64 cells that fit a word.
fn side(dice: &mut Dice, least: u32) -> u32 {
    if dice.percent(3) { dice.within(62..=68) } else { dice.within(least..=10) }
}

#[test]
fn meteor() {
    check(Format::Meteor, |dice| {
        let (width, height) = (side(dice, 1), dice.within(1..=10));
        let (width, height) = if dice.percent(50) { (width, height) } else { (height, width) };
        let meteors = Vec::from_iter((0..dice.within(1..=2 * width * height)).map(|_| {
            let (x, y) = (dice.below(width), dice.below(height));
            ((x.into(), y.into()), i64::from((x + y + dice.below(14)).saturating_sub(1)))
        }));
        let mut destroyed = BTreeMap::new();
        for &((x, y), time) in &meteors {
            for (dx, dy) in WAYS.into_iter().chain([(0, 0)]) {
                destroyed.entry((x + dx, y + dy)).and_modify(|first| *first = time.min(*first)).or_insert(time);
            }
        }
        let stands = |(x, y): Point, time| x >= 0 && y >= 0 && destroyed.get(&(x, y)).is_none_or(|&hit| time < hit);
        let answer = least(
            ((0, 0), 0),
            |(point, _)| !destroyed.contains_key(&point),
            |((x, y), time), (dx, dy)| {
                Vec::from_iter(stands((x + dx, y + dy), time + 1).then_some((1, ((x + dx, y + dy), time + 1))))
            },
        );
        (format!("{}\n{}", meteors.len(), lines(meteors.clone())), answer.filter(|_| stands((0, 0), 0)))
    });
}

#[test]
fn chess() {
    check(Format::Chess, |dice| {
        let (size, chance) = (i64::from(side(dice, 1)), dice.pick(&[35, 50, 70, 100]));
        let mut colors = BTreeMap::new();
        for square in (0..size * size).map(|index| (index / size + 1, index % size + 1)) {
            if square == (1, 1) || dice.percent(chance) {
                colors.insert(square, i64::from(dice.below(2)));
            }
        }
        let answer = least(
            ((1, 1), colors[&(1, 1)]),
            |(square, _)| square == (size, size),
            |((row, column), color), (down, across)| {
                let next = (row + down, column + across);
                let onto = |new: i64, spell: u64| (spell + u64::from(new != color), (next, new));
                match colors.get(&next) {
                    _ if next.0.min(next.1) < 1 || next.0.max(next.1) > size => vec![],
                    Some(&new) => vec![onto(new, 0)],
                    None if colors.contains_key(&(row, column)) => vec![onto(0, 2), onto(1, 2)],
                    None => vec![],
                }
            },
        );
        (format!("{size} {}\n{}", colors.len(), lines(colors.clone())), answer)
    });
}

#[test]
fn springs() {
    check(Format::Springs, |dice| {
        let (rows, columns, margin) = (side(dice, 3), side(dice, 3), dice.pick(&[1, 1, 0]));
        let square = |dice: &mut Dice, margin: u32| -> Point {
            (dice.within(1 + margin..=rows - margin).into(), dice.within(1 + margin..=columns - margin).into())
        };
        let count = dice.below(rows * columns);
        let powers =
            BTreeMap::from_iter((0..count).map(|_| (square(dice, margin), dice.pick(&[1, 1, 2, 2, 3, 5, 100]))));
        let (mario, princess) = (square(dice, 0), square(dice, 0));
        let answer = least(
            mario,
            |square| square == princess,
            |from, (down, across)| {
                let moved = |(row, column): Point, cells: i64| {
                    ((row + down * cells).clamp(1, rows.into()), (column + across * cells).clamp(1, columns.into()))
                };
                let mut at = moved(from, 1);
                while let Some(next) = powers.get(&at).map(|&power| moved(at, power)).filter(|&next| next != at) {
                    at = next;
                }
                vec![(1, at)]
            },
        );
        let ends = format!("{} {}\n{} {}\n", mario.0, mario.1, princess.0, princess.1);
        (format!("{rows} {columns}\n{}\n{}{ends}", powers.len(), lines(powers.clone())), answer)
    });
}
