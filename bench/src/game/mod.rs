//! A game loop: 200 units of three kinds on terrain, with doors and towers, and 2 ms a frame for planning.

mod peer;
mod script;

use std::hint::black_box;
use std::time::{Duration, Instant};

use fastrand::Rng;
use waygrid::{Overlay, Profiles, Query, Solver, Tile};

use crate::race::{Answer, Fallible, Row, duration, median, multiple, timed};
use crate::settings::Settings;
use peer::Peer;
use script::{Event, KINDS, cell, draw_events, draw_map, level};

pub const ROWS: &[Row] = &[Row {
    name: "game",
    about: "200 units of three kinds avoid each other on 256x256 terrain with doors and towers, in frames of 2 ms",
    run,
}];

const FRAME: Duration = Duration::from_millis(2);
/// The states between two looks at the clock.
const SLICE: u64 = 256;

/// One pass of waygrid through the events.
#[derive(Default)]
struct Pass {
    costs: Vec<Answer>,
    seconds: f64,
    /// For each frame, the seconds past its end.
    overruns: Vec<f64>,
    restarts: u64,
    expanded: u64,
}

fn query(from: usize, to: usize, units: &[usize]) -> Query {
    let mut others = Overlay::default();
    others.avoid(units.iter().map(|&unit| cell(unit)));
    Query::between(cell(from), cell(to)).with_overlay(others)
}

fn world(map: &[u8]) -> waygrid::Result<Profiles> {
    let mut world = Profiles::new(level(map, 0)?);
    (0..).zip(KINDS).try_for_each(|(kind, (name, ..))| world.insert(name, level(map, kind)?))?;
    Ok(world)
}

/// Edits fall between searches, as in the `game_loop` example.
fn play(mut world: Profiles, events: &[Event], slack: f64) -> Fallible<Pass> {
    let (mut pass, began) = (Pass::default(), Instant::now());
    let mut deadline = began + FRAME;
    let mut look_at_clock = |overruns: &mut Vec<f64>| {
        let now = Instant::now();
        if now >= deadline {
            overruns.push((now - deadline).as_secs_f64());
            deadline = now + FRAME;
        }
    };
    for event in events {
        if let Event::Plan { kind, from, to, units } = event {
            let solver = world.get(KINDS[*kind].0)?;
            let mut search = solver.begin(&query(*from, *to, units).with_slack(slack))?;
            let outcome = loop {
                look_at_clock(&mut pass.overruns);
                if let Some(outcome) = search.run(solver, SLICE)? {
                    break outcome;
                }
            };
            pass.costs.push(outcome.cost().map(f64::from));
            pass.restarts += search.restarts();
            pass.expanded += outcome.stats().expanded;
        }
        event.edit().map(|(at, character)| world.set_character([cell(at)], character.into())).transpose()?;
        look_at_clock(&mut pass.overruns);
    }
    Ok(Pass { seconds: began.elapsed().as_secs_f64(), ..pass })
}

fn play_peer(map: &[u8], events: &[Event], times: &mut Vec<f64>) -> Vec<Answer> {
    let (mut peer, mut costs) = (Peer::new(map), Vec::new());
    timed(times, || {
        for event in events {
            if let Event::Plan { kind, from, to, units } = event {
                costs.push(black_box(peer.route(*kind, *from, *to, units)).map(|(cost, _)| cost));
            }
            event.edit().into_iter().for_each(|(at, character)| peer.set(at, character));
        }
    });
    costs
}

/// By a new solver for each route, on a map where the other units are walls.
fn true_costs(map: &[u8], events: &[Event]) -> Fallible<Vec<Answer>> {
    let (mut map, mut costs) = (map.to_vec(), Vec::new());
    for event in events {
        if let Event::Plan { kind, from, to, units } = event {
            let mut crowded = map.clone();
            units.iter().filter(|&unit| unit != from).for_each(|&unit| crowded[unit] = b'#');
            costs.push(Solver::new(level(&crowded, *kind)?).cost(&query(*from, *to, &[]))?.map(f64::from));
        }
        event.edit().into_iter().for_each(|(at, character)| map[at] = character);
    }
    Ok(costs)
}

fn check(side: &str, costs: &[Answer], expected: &[Answer], slack: f64) -> Fallible {
    let fits = |cost: f64, least: f64| (least * (1.0 - 1e-9)..=least * (1.0 + slack + 1e-9)).contains(&cost);
    match costs
        .iter()
        .zip(expected)
        .find(|&(one, other)| !one.zip(*other).map_or(one == other, |(it, least)| fits(it, least)))
    {
        Some((cost, least)) => Err(format!("game: {side} says {cost:?}, a fresh solver {least:?}").into()),
        None => Ok(()),
    }
}

fn run(settings: &Settings) -> Fallible {
    let (mut random, routes) = (Rng::with_seed(settings.seed), 3 * settings.queries());
    let map = draw_map(&mut random);
    let events = draw_events(&mut random, &map, routes);
    let (expected, fresh, mut times) = (true_costs(&map, &events)?, world(&map)?, Vec::new());
    for _ in 0..settings.rounds() {
        check("the peer", &play_peer(&map, &events, &mut times), &expected, 0.0)?;
    }
    let (peer, mut prepared, mut preparing) = (median(times), fresh.clone(), Vec::new());
    timed(&mut preparing, || KINDS.iter().try_for_each(|kind| prepared.prepare_one(Some(kind.0))))?;
    println!(
        "| planner | routes a second | speed-up | states a route | frame overrun: median | 99th percentile | restarts |"
    );
    println!("| --- | ---: | ---: | ---: | ---: | ---: | ---: |");
    println!("| hand-written A*, never paused | {:.0} | | | | | |", routes as f64 / peer);
    for (name, world, slack) in
        [("waygrid", &fresh, 0.0), ("prepared", &prepared, 0.0), ("prepared, slack 0.2", &prepared, 0.2)]
    {
        let passes =
            (0..settings.rounds()).map(|_| play(world.clone(), &events, slack)).collect::<Fallible<Vec<_>>>()?;
        passes.iter().try_for_each(|pass| check(name, &pass.costs, &expected, slack))?;
        let seconds = median(passes.iter().map(|pass| pass.seconds).collect());
        let mut overruns = Vec::from_iter(passes.iter().flat_map(|pass| pass.overruns.iter().copied()));
        overruns.sort_by(f64::total_cmp);
        let [usual, rare] =
            [50, 99].map(|percent| duration(overruns.get(overruns.len() * percent / 100).copied().unwrap_or(0.0)));
        let states = passes[0].expanded / routes as u64;
        let restarts: u64 = passes.iter().map(|pass| pass.restarts).sum();
        println!(
            "| {name} | {:.0} | {} | {states} | {usual} | {rare} | {restarts} |",
            routes as f64 / seconds,
            multiple(peer / seconds)
        );
    }
    println!("\nPreparing the three kinds takes {}.", duration(preparing[0]));
    avoided_cells(&fresh, &events)?;
    flow_repair(fresh.base().clone(), &events)
}

fn avoided_cells(world: &Profiles, events: &[Event]) -> Fallible {
    let (mut with, mut without) = (Vec::new(), Vec::new());
    for event in events {
        if let Event::Plan { kind, from, to, units } = event {
            let (solver, crowded, alone) =
                (world.get(KINDS[*kind].0)?, query(*from, *to, units), query(*from, *to, &[]));
            // Either would find the caches warm if it always went second.
            let mut turns = [(&mut with, crowded), (&mut without, alone)];
            turns.rotate_left(from % 2);
            turns.into_iter().try_for_each(|(times, query)| timed(times, || solver.solve(&query)).map(drop))?;
        }
    }
    let ratio = with.iter().sum::<f64>() / without.iter().sum::<f64>();
    println!("Queries with 200 avoided cells take {} the time of those with none.", multiple(ratio));
    Ok(())
}

fn flow_repair(mut solver: Solver, events: &[Event]) -> Fallible {
    let Some(&Event::Plan { to: base, .. }) = events.first() else { return Ok(()) };
    let to_base = Query::default().with_target(cell(base));
    let (mut flow, mut builds, mut repairs) = (solver.flow(&to_base)?, Vec::new(), Vec::new());
    for event in events {
        let &Event::Door(at, character) = event else { continue };
        solver.set_tile(cell(at), Tile::floor().with_wall(character == b'#'))?;
        timed(&mut repairs, || solver.repair_flow(&mut flow))?;
        let built = timed(&mut builds, || solver.flow(&to_base))?;
        let is_same = |(cell, cost): (_, waygrid::Cost)| flow.cost(cell).is_some_and(|it| it.ties_with(cost));
        if built.cells().count() != flow.cells().count() || !built.cells().all(is_same) {
            return Err("game: a repaired flow differs from a new one".into());
        }
    }
    if !builds.is_empty() {
        let (build, repair) = (median(builds), median(repairs));
        let ratio = multiple(build / repair);
        println!(
            "After a door, the median flow is repaired in {} and built in {}: {ratio}.",
            duration(repair),
            duration(build)
        );
    }
    Ok(())
}
