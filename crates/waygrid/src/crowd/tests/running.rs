//! A running `Crowd` under random orders. It is played first, and its log is then judged.

use std::collections::BTreeMap;

use super::dice;
use crate::referee::joint::Passage;
use crate::referee::stroller::Stroller;
use crate::testing::{Case, Dice, for_each_crowd, for_each_throng, unless_refused};
use crate::{Cell, Crowd, CrowdMove, ErrorKind, Hazard, Level, Metric, Piece, Query, Result, Step, Tile, Window};

enum Event {
    /// What is played from now on, by profile, and the edit that made it.
    Levels(BTreeMap<Option<String>, Level>, String),
    Added(usize, Piece),
    Removed(usize),
    Sent(usize, Vec<Cell>),
    Stepped(Vec<CrowdMove>),
}

fn levels(crowd: &Crowd, edit: String) -> Event {
    let profiles = crowd.profiles();
    let named = profiles.names().map(|name| (Some(name.to_owned()), profiles.get(name).unwrap()));
    let all = named.chain([(None, profiles.base())]);
    Event::Levels(all.map(|(name, solver)| (name, solver.level().with_walkers(None))).collect(), edit)
}

/// `None` if an order is refused, as one that is drawn at random may be.
fn accepted<T>(result: Result<T>) -> Option<T> {
    result.inspect_err(|error| assert_eq!(error.kind(), ErrorKind::Invalid, "{error}")).ok()
}

fn order(dice: &mut Dice, level: &Level, crowd: &mut Crowd) -> Option<Event> {
    let mut any_cell = || level.grid().cell(dice.below(level.grid().area() as u32) as usize);
    let (cell, other) = (any_cell(), any_cell());
    let walkers = Vec::from_iter(crowd.walkers().map(|(walker, _)| walker));
    let walker = (!walkers.is_empty()).then(|| dice.pick(&walkers));
    match dice.below(10) {
        0..2 => {
            let model = dice.pick(&level.crowd().unwrap().walkers);
            let at = model.offsets().map(|step| level.neighbour(cell, step)).collect::<Option<_>>()?;
            let mut piece = model.with_goal(dice.percent(70).then_some(other));
            (piece.at, piece.name) = (at, None);
            accepted(crowd.add(piece.clone())).map(|walker| Event::Added(walker, piece))
        }
        2 => walker.inspect(|&walker| crowd.remove(walker).unwrap()).map(Event::Removed),
        3..5 => {
            let tiles = [Tile::wall(), Tile::floor(), level.tile(other).unwrap().clone()];
            let tile = dice.pick(&tiles);
            accepted(crowd.edit(|profiles| profiles.set_tiles([(cell, tile.clone())])))?;
            Some(levels(crowd, format!("{cell} becomes {tile:?}")))
        }
        5 => {
            let from = crowd.tick() + u64::from(dice.below(4));
            let hazard = Hazard::new(cell, Window::between(from, from + 3));
            accepted(crowd.edit(|profiles| profiles.add_dangers([hazard])))?;
            Some(levels(crowd, format!("{hazard:?}")))
        }
        _ => {
            let goal = [cell, other][..dice.pick(&[0, 1, 1, 1, 2])].to_vec();
            crowd.set_goal(walker?, goal.clone()).unwrap();
            Some(Event::Sent(walker?, goal))
        }
    }
}

fn play(case: &Case, ticks: u64) -> Vec<Event> {
    let Some(mut crowd) = unless_refused(Crowd::new(case.level.clone()), &["cannot start"]) else { return Vec::new() };
    let mut dice = dice(case);
    let mut log = vec![levels(&crowd, "the level".into())];
    log.extend(
        case.level.crowd().unwrap().walkers.iter().cloned().enumerate().map(|(it, piece)| Event::Added(it, piece)),
    );
    for tick in 0..ticks {
        assert_eq!(crowd.tick(), tick);
        for _ in 0..dice.pick(&[0, 0, 0, 1, 1, 3]) {
            log.extend(order(&mut dice, &case.level, &mut crowd));
        }
        let moves = crowd.step().unwrap().to_vec();
        let staying = moves.iter().filter(|it| !(it.arrives && case.level.crowd().unwrap().leave));
        assert!(crowd.walkers().eq(staying.map(|it| (it.walker, it.to))), "{moves:?}");
        log.push(Event::Stepped(moves));
    }
    log
}

/// What the referee knows of one walker.
struct Followed<'a> {
    piece: &'a Piece,
    goal: &'a [Cell],
    cell: Cell,
    /// `None` once the rules do not say what state it is in.
    stroller: Option<Stroller<'a>>,
}

impl Followed<'_> {
    /// Checks its move from a tick to the next.
    fn follow(&mut self, level: &Level, tick: u64, made: &CrowdMove) -> Result<(), String> {
        let from = std::mem::replace(&mut self.cell, made.to);
        let is_near = |&goal: &Cell| level.distance(made.to, goal, Metric::Chebyshev);
        let distance = self.goal.iter().filter_map(is_near).min();
        if made.from != from || made.is_stuck && (made.step, made.to) != (Step::WAIT, from) {
            return Err(format!("it was on {from}"));
        }
        if made.arrives && level.hex().is_none() && distance > Some(level.goal().within.into()) {
            return Err(format!("its goal is {:?}", self.goal));
        }
        let Some(stroller) = &mut self.stroller else { return Ok(()) };
        let is_staying = stroller.tick() > tick;
        let entered = match is_staying {
            true if made.is_stuck => {
                self.stroller = None;
                return Ok(());
            }
            true if made.step == Step::WAIT => from,
            true => return Err("it is still in a slow tile".into()),
            false if !made.is_stuck => stroller.act(made.step)?,
            false if stroller.act(Step::WAIT).is_ok() => return Err("it may wait".into()),
            false => {
                stroller.skip_tick();
                from
            }
        };
        let expected = if stroller.tick() > tick + 1 { entered } else { stroller.cell() };
        (made.to == expected).then_some(()).ok_or(format!("it should be on {expected}"))
    }
}

fn judge(case: &Case, log: &[Event]) -> Result<(), String> {
    let (query, mut tick, mut story) = (Query::default(), 0, String::new());
    let (mut levels, mut walkers) = (&BTreeMap::new(), BTreeMap::<usize, Followed>::new());
    for event in log {
        match event {
            Event::Levels(edited, edit) => {
                story += &format!("\ntick {tick}: {edit}");
                levels = edited;
                for Followed { piece, stroller, .. } in walkers.values_mut() {
                    // The rest of a stay in a slow tile was worked out before the edit.
                    stroller.take_if(|it| it.tick() > tick);
                    stroller.iter_mut().for_each(|it| it.move_to(&levels[&piece.profile], &query));
                }
            }
            Event::Added(walker, piece) => {
                story += &format!("\ntick {tick}: add {walker} on {:?} for {:?}", piece.at, piece.goal);
                let stroller = Stroller::enter(&levels[&piece.profile], &query, piece, tick);
                let added = Followed { piece, goal: &piece.goal, cell: piece.at[0], stroller };
                assert!(walkers.insert(*walker, added).is_none());
            }
            Event::Removed(walker) => {
                story += &format!("\ntick {tick}: remove {walker}");
                walkers.remove(walker);
            }
            Event::Sent(walker, goal) => {
                story += &format!("\ntick {tick}: send {walker} to {goal:?}");
                walkers.get_mut(walker).unwrap().goal = goal;
            }
            Event::Stepped(moves) => {
                assert!(moves.iter().map(|it| &it.walker).eq(walkers.keys()), "tick {tick}: {moves:?}{story}");
                let passage = |it: &CrowdMove| Passage { piece: walkers[&it.walker].piece, from: it.from, to: it.to };
                for (index, one) in moves.iter().enumerate() {
                    for other in &moves[..index] {
                        if let Some(kind) = passage(one).collision(&passage(other), &case.level) {
                            return Err(format!("from tick {tick}, {kind}: {one:?} and {other:?}{story}"));
                        }
                    }
                }
                for made in moves {
                    let followed = walkers.get_mut(&made.walker).unwrap().follow(&case.level, tick, made);
                    followed.map_err(|why| format!("from tick {tick}, {made:?}: {why}{story}"))?;
                    if made.arrives && case.level.crowd().unwrap().leave {
                        walkers.remove(&made.walker);
                    }
                }
                tick += 1;
            }
        }
    }
    Ok(())
}

#[test]
fn a_running_crowd_keeps_the_rules_and_never_collides() {
    for_each_crowd(60, |case| judge(case, &play(case, 25)));
}

#[test]
fn a_running_throng_keeps_the_rules_and_never_collides() {
    for_each_throng(2, |case| judge(case, &play(case, 25)));
}
