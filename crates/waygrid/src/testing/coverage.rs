//! Fails if the generator never draws some feature of a level, or never makes a route use it.

use std::collections::BTreeMap;

use super::Case;
use crate::level::{
    Chaser, Directions, Draft, Goal, Metric, Mirror, Moves, Piece, Portal, Pursuit, Rules, Steps, Team, TeamMoves,
    Tile, Walker,
};
use crate::referee::brute;
use crate::{ChangeKind, HopKind};

/// Pairs each listed condition with its own text.
macro_rules! features {
    ($($holds:expr),* $(,)?) => { [$((stringify!($holds), $holds)),*] };
}

// The patterns here have no `..`, so that a new field does not compile until it is listed.

fn of_tile(tile: &Tile) -> impl IntoIterator<Item = (&'static str, bool)> {
    #[rustfmt::skip]
    let Rules {
        deadly, ice, height, exits, entries, fences, spring, conveyor, portal, hazard, color, key, drop, door, needs, refills,
        condition, script, ticks, cost_expr, ticks_expr, deadly_expr, ice_expr, spring_expr, becomes, has_crate, plate,
        stairs, crate_kind, takes, button, label, symbol, fill,
    } = tile.rules();
    features! {
        tile.is_wall(), tile.cost() == 0.0, tile.cost().fract() > 0.0, *deadly, *ice, *height != 0.0,
        *exits != Directions::ALL, *entries != Directions::ALL, *fences != Directions::NONE, spring.is_some(), conveyor.is_some(),
        matches!(portal, Some(Portal::Named(_))), matches!(portal, Some(Portal::To(_))), hazard.is_some(),
        color.is_some(), key.is_some(), drop.is_some(), door.is_some(), needs.is_some(), refills.is_some(),
        condition.is_some(), script.is_some(), *ticks > 1, cost_expr.is_some(), ticks_expr.is_some(),
        deadly_expr.is_some(), ice_expr.is_some(), spring_expr.is_some(), becomes.is_some(), *has_crate,
        plate.is_some(), *stairs, crate_kind.is_some(), takes.is_some(), button.is_some(), label.is_some(),
        symbol.is_some(), fill.is_some(),
    }
}

fn of_case(Case { level, query }: &Case) -> impl IntoIterator<Item = (&'static str, bool)> {
    #[rustfmt::skip]
    let Draft {
        grid, starts, goal, moves, abilities, hazards, fires, patrols, frame: _, wrap, hex, links, vars, legend, plates,
        title: _, team, chasers, buttons,
    } = level.parts();
    #[rustfmt::skip]
    let Moves {
        steps, diagonal, corners, wait, turn, facing, reverse, min_run, max_run, color_change, max_climb, max_drop,
        timed_hops, script: move_script, push, size, average, pay_start, reach,
    } = moves;
    let Goal { at, within, metric, safe, keys, by, condition: goal_condition } = goal;
    let Walker { keys: held, color: worn, heading, run, charges, cooldowns, vars: values } = &query.walker;
    features! {
        grid.floors() > 1, starts.len() > 1, !abilities.is_empty(), !fires.is_empty(), !patrols.is_empty(),
        hazards.iter().any(|hazard| hazard.blast > 0), hazards.iter().any(|hazard| hazard.metric == Metric::Chebyshev),
        wrap.x, wrap.y, hex.is_some_and(|hex| hex.shifts_rows()), hex.is_some_and(|hex| !hex.shifts_rows()),
        hex.is_some() && wrap.x && wrap.y, links.iter().any(|link| !link.both && link.cost.is_some()),
        vars.values().any(|variable| variable.max.is_none()), !legend.is_empty(), !plates.is_empty(),
        *steps == Steps::Eight, *steps == Steps::Knight, matches!(steps, Steps::Listed(_)), diagonal.factor() == 1.0,
        *corners > 0, wait.is_some(), *turn > 0.0, facing.is_some(), !*reverse, min_run.is_some(), max_run.is_some(),
        *color_change > 0.0, max_climb.is_some(), max_drop.is_some(), *timed_hops, move_script.is_some(), *push > 0.0,
        *size > 1, *average, *pay_start, at.len() > 1, *within > 0, *metric == Metric::Chebyshev, *safe, !keys.is_empty(), by.is_some(),
        goal_condition.is_some(), !held.is_empty(), worn.is_some(), heading.is_some(), *run > 0, !charges.is_empty(),
        !cooldowns.is_empty(), !values.is_empty(), query.tick > 0, *reach > 1, !buttons.is_empty(), chasers.len() > 1,
        !chasers.is_empty() && *size > 1, !chasers.is_empty() && hex.is_some(), team.is_some() && !chasers.is_empty(),
        team.is_some() && !buttons.is_empty(), team.is_some() && !plates.is_empty(), team.is_some() && !links.is_empty(),
        goal_condition.as_ref().is_some_and(|it| it.as_str().contains("ann.")),
    }
}

fn of_chaser(&Chaser { at: _, speed, way }: &Chaser) -> impl IntoIterator<Item = (&'static str, bool)> {
    features! { speed > 1, way == Pursuit::Route, way == Pursuit::X, way == Pursuit::Y }
}

fn of_team(Team { moves, walkers, leave, overlap, profiles }: &Team) -> impl IntoIterator<Item = (&'static str, bool)> {
    let any = |test: fn(&Piece) -> bool| walkers.iter().any(test);
    let (in_turn, as_one) = (*moves == TeamMoves::InTurn, *moves == TeamMoves::AsOne);
    let at_once = *moves == TeamMoves::AtOnce;
    features! {
        in_turn && *leave, as_one && *leave, in_turn && *overlap, as_one && *overlap, walkers.len() == 1, walkers.len() > 3,
        in_turn && any(|it| it.at.len() > 1), as_one && any(|it| it.at.len() > 1), any(|it| it.goal.len() > 1),
        any(|it| it.name.is_some()), any(|it| it.steps.is_some()), any(|it| it.mirror == Some(Mirror::X)),
        at_once && *leave, at_once && any(|it| it.at.len() > 1), profiles.len() > 1,
        any(|it| it.mirror == Some(Mirror::Y)), any(|it| it.mirror == Some(Mirror::Both)),
    }
}

fn of_route(case: &Case) -> Option<impl IntoIterator<Item = (&'static str, bool)>> {
    let (start, steps) = brute::route(&case.level, &case.query.clone().with_budget(500)).ok()??;
    let replay = case.level.replay(&case.query, start, steps).unwrap();
    let changes = |test: fn(&ChangeKind) -> bool| {
        replay.actions().flat_map(|action| action.changes()).any(|change| test(&change.kind))
    };
    Some(features! {
        changes(|kind| matches!(kind, ChangeKind::Variable { .. })),
        changes(|kind| matches!(kind, ChangeKind::Tile { .. })),
        changes(|kind| matches!(kind, ChangeKind::Crate { sank: false, .. })),
        changes(|kind| matches!(kind, ChangeKind::Crate { sank: true, .. })),
        changes(|kind| matches!(kind, ChangeKind::Left { .. })),
        changes(|kind| matches!(kind, ChangeKind::Chaser { .. })),
        replay.actions().any(|action| action.step().length() > 1),
        replay.actions().any(|action| action.step().walker() > Some(0)),
        replay.actions().any(|action| action.strides().filter(|stride| !stride.hops.is_empty()).count() > 1),
        replay.actions().any(|action| action.link().is_some()),
        replay.actions().flat_map(|action| action.hops()).any(|hop| hop.kind == HopKind::Portal),
    })
}

#[test]
fn every_feature_is_drawn() {
    let mut counts = BTreeMap::new();
    for case in (0..1500).map(Case::seeded).chain((0..100).map(|seed| Case::seeded_crowd(seed, false))) {
        let mut seen = BTreeMap::new();
        let tiles = case.level.parts().tiles().flat_map(of_tile);
        let chasers = case.level.chasers().iter().flat_map(of_chaser);
        let parts = tiles.chain(chasers).chain(case.level.team().into_iter().flat_map(of_team));
        for (feature, holds) in parts.chain(of_case(&case)).chain(of_route(&case).into_iter().flatten()) {
            *seen.entry(feature).or_default() |= holds;
        }
        seen.into_iter()
            .for_each(|(feature, holds): (_, bool)| *counts.entry(feature).or_insert(0) += u32::from(holds));
    }
    println!("{counts:#?}");
    counts.retain(|_, count| *count < 2);
    assert!(counts.is_empty(), "{counts:#?}");
}
