//! Walkers that all move at once.

mod maps;
mod peer;

use std::collections::HashSet;

use fastrand::Rng;
use waygrid::{Crowd, CrowdMove, Effort, Level};

use crate::memory;
use crate::race::{Fallible, Row, duration, median, multiple, timed};
use crate::settings::Settings;
use maps::{Floor, Rules};
use peer::Pibt;

pub const ROWS: &[Row] = &[
    Row {
        name: "crowd-plans",
        about: "the time to a first plan on walls, and how many times that with other rules",
        run: plans,
    },
    Row { name: "crowd-steps", about: "walkers that get a new goal as they arrive, against plain PIBT", run: steps },
];

/// The median time to a first plan, which the referee checks.
fn first_plan(level: &Level, rounds: usize) -> Fallible<f64> {
    let mut times = Vec::new();
    for _ in 0..rounds {
        timed(&mut times, || level.plan(&Effort::default().with_budget(0u64)))?.confirm(level)?;
    }
    Ok(median(times))
}

fn plans(settings: &Settings) -> Fallible {
    let mut random = Rng::with_seed(settings.seed);
    let (clutter, warehouse, city) = (Floor::clutter(&mut random), Floor::warehouse(), Floor::city(&mut random));
    println!("| map | walkers | walls | memory | terrain | turns | lanes | two profiles |");
    println!("| --- | ---: | ---: | ---: | ---: | ---: | ---: | ---: |");
    let heats =
        [(&clutter, 100), (&clutter, 300), (&warehouse, 300), (&warehouse, 1000), (&city, 1000), (&city, 10_000)];
    for (floor, count) in heats.into_iter().take(if settings.quick { 1 } else { heats.len() }) {
        let trips = floor.trips(count, &mut random);
        if !settings.wants_map(&format!("{} {count}", floor.name)) {
            continue;
        }
        let level = |rules| floor.level(&trips, rules, settings.seed);
        let (plain, rounds) = (level(Rules::Walls)?, if count > 1000 { 1 } else { settings.rounds() });
        let seconds = first_plan(&plain, rounds)?;
        let bytes = memory::peak(|| drop(plain.plan(&Effort::default().with_budget(0u64))));
        print!("| {} | {count} | {} | {:.0} MB |", floor.name, duration(seconds), bytes as f64 / 1e6);
        for rules in [Rules::Terrain, Rules::Turns, Rules::Lanes, Rules::Profiles] {
            print!(
                " {} |",
                multiple(if count > 1000 { f64::NAN } else { first_plan(&level(rules)?, rounds)? / seconds })
            );
        }
        println!();
    }
    Ok(())
}

fn steps(settings: &Settings) -> Fallible {
    let mut random = Rng::with_seed(settings.seed);
    let (clutter, warehouse, city) = (Floor::clutter(&mut random), Floor::warehouse(), Floor::city(&mut random));
    println!(
        "| map | walkers | PIBT, a tick | waygrid, a tick | its slowest | PIBT, deliveries | waygrid, deliveries | multiple |"
    );
    println!("| --- | ---: | ---: | ---: | ---: | ---: | ---: | ---: |");
    let heats = [(&clutter, 200), (&warehouse, 300), (&warehouse, 1000), (&city, 1000)];
    let ticks = if settings.quick { 30 } else { 500 };
    for (floor, count) in heats.into_iter().take(if settings.quick { 1 } else { heats.len() }) {
        let (trips, open) = (floor.trips(count, &mut random), floor.open());
        if !settings.wants_map(&format!("{} {count}", floor.name)) {
            continue;
        }
        // Each walker is sent to the same goals on both sides.
        let goal = |walker: usize, nth: u64| {
            open[Rng::with_seed(settings.seed << 40 ^ (walker as u64) << 20 ^ nth).usize(..open.len())]
        };
        let (mut crowd, mut pibt) = (Crowd::new(floor.level(&trips, Rules::Walls, 0)?)?, Pibt::new(floor, &trips));
        let ([mut ours, mut theirs], [mut our_loads, mut their_loads]) =
            ([vec![], vec![]], [vec![0; count], vec![0; count]]);
        for _ in 0..ticks {
            let moves = timed(&mut ours, || -> Fallible<_> {
                let moves = crowd.step()?.to_vec();
                for walker in moves.iter().filter(|it| it.arrives).map(|it| it.walker) {
                    our_loads[walker] += 1;
                    crowd.set_goal(walker, [floor.cell(goal(walker, our_loads[walker]))])?;
                }
                Ok(moves)
            })?;
            check(floor, &moves)?;
        }
        for _ in 0..ticks {
            timed(&mut theirs, || {
                for walker in pibt.step() {
                    their_loads[walker] += 1;
                    pibt.set_goal(walker, goal(walker, their_loads[walker]));
                }
            });
        }
        let slowest = duration(ours.iter().copied().fold(0.0, f64::max));
        let ([ours, theirs], [our_loads, their_loads]) =
            ([ours, theirs].map(median).map(duration), [our_loads, their_loads].map(|it| it.iter().sum::<u64>()));
        let gain = multiple(our_loads as f64 / their_loads as f64);
        println!(
            "| {} | {count} | {theirs} | {ours} | {slowest} | {their_loads} | {our_loads} | **{gain}** |",
            floor.name
        );
    }
    Ok(())
}

fn check(floor: &Floor, moves: &[CrowdMove]) -> Fallible {
    let index = |cell: waygrid::Cell| cell.y as usize * floor.width + cell.x as usize;
    let ways: HashSet<_> = moves.iter().map(|it| [it.from, it.to].map(index)).collect();
    let is_legal =
        |&[from, to]: &[usize; 2]| from == to || floor.sides(from).any(|it| it == to) && !ways.contains(&[to, from]);
    let ends: HashSet<_> = ways.iter().map(|way| way[1]).collect();
    if ends.len() == moves.len() && ways.iter().all(is_legal) {
        Ok(())
    } else {
        Err("a step is illegal, or collides".into())
    }
}
