//! What a replay says of users' rules and other shapes.

use waygrid::{Cell, ChangeKind, Direction, ErrorKind, Level, Limit, Limits, Query, Replay, Result, Step, Walker};

const EAST: Step = Direction::East.step();

fn play(text: &str, steps: &[(Step, u64)]) -> Result<Replay> {
    let level = text.parse::<Level>()?.into_builder().limits(Limits::default().with_memory(1 << 20)).build()?;
    level.replay(&Query::default(), level.starts()[0], steps.iter().copied())
}

#[test]
fn a_verdict_names_the_rule_and_the_values() {
    let up = Step::link_to(Cell::from((0, 0, 1)));
    for (text, step, says) in [
        (
            "map = 'SaG'\nvars.keys = 0\ntiles.a.if = 'keys > 0'",
            EAST,
            "(1, 0) is barred unless `keys > 0` (`keys` is 0)",
        ),
        ("map = 'SaG'\nvars.on = true\ntiles.a.deadly = 'on'", EAST, "(1, 0) is deadly while `on` (`on` is 1)"),
        ("map = 'SaG'\nvars.hp = { start = 2, min = 1 }\ntiles.a.do = 'hp -= 3'", EAST, "`hp` falls to -1"),
        ("map = 'Sa#'\ntiles.a.crate = true", EAST, "the crate at (1, 0) cannot be pushed east"),
        (
            "map = 'S.a'\ntiles.a.plate = 'pad'\ngoal.if = 'pad'",
            EAST,
            "a crate on every plate, and there is none on (2, 0)",
        ),
        ("map = 'S.a'\ntiles.a.plate = 'pad'\ngoal.if = 'pad > 0'", EAST, "crates cover 0 of the 1 plate of `pad`"),
        ("floors = ['S', 'G']", up, "no link or stairs lead from (0, 0, 0) to (0, 0, 1)"),
        ("map = \"S..\\n..#\"\nmoves.size = 2", EAST, "(2, 1) is a wall"),
    ] {
        let verdict = play(text, &[(step, 1)]).unwrap().verdict().to_string();
        assert!(verdict.contains(says), "{verdict}");
    }
}

#[test]
fn changes_come_in_order_with_their_tick_and_hop() {
    let text = "map = 'Sc$UkG'\nvars = { air = 9, keys = 0 }\nmoves.do = 'air -= 1'\n[tiles]\n'$' = { crate = true, ticks = 2 }\n\
                U.deadly = true\nc.becomes = '#'\nk.do = 'keys += 1'\n'.'.ice = true";
    let replay = play(text, &[(EAST, 4)]).unwrap();
    let changes = replay.actions().flat_map(|action| action.changes()).map(|change| {
        let what = match &change.kind {
            ChangeKind::Variable { name, from, to, by, .. } => format!("{name} {from}>{to} {:?}", by.map(|by| by.x)),
            ChangeKind::Tile { cell, tile, .. } => format!("tile {} wall={}", cell.x, tile.is_wall()),
            ChangeKind::Crate { from, to, sank, .. } => format!("crate {}>{} {sank}", from.x, to.x),
            _ => unreachable!(),
        };
        format!("{}.{} {what}", change.tick, change.hop)
    });
    let expected = [
        "1.0 air 9>8 None",
        "2.0 crate 2>3 true",
        "2.0 tile 3 wall=false",
        "2.0 tile 1 wall=true",
        "2.0 air 8>7 None",
        "4.0 air 7>6 None",
        "4.1 keys 0>1 Some(4)",
        "5.0 air 6>5 None",
    ];
    assert_eq!(Vec::from_iter(changes), expected);
    assert_eq!(replay.action(1).unwrap().walker().vars, Walker::default().with_var("air", 7).with_var("keys", 0).vars);
    assert!(replay.is_valid() && replay.cost() == 5.0);
}

#[test]
fn a_wait_runs_the_script_until_it_changes_nothing_or_kills() {
    let level =
        |script| format!("map = 'S'\nvars.air = {{ start = 3, min = 0 }}\nmoves = {{ wait = 0, do = '{script}' }}");
    let calm = play(&level("air = max(air - 1, 0)"), &[(Step::WAIT, 1 << 50)]).unwrap();
    assert_eq!((calm.ticks(), calm.action(0).unwrap().changes().len()), (1 << 50, 3));
    let drowned = play(&level("air -= 1"), &[(Step::WAIT, 2), (Step::WAIT, 9)]).unwrap();
    assert_eq!((drowned.ticks(), drowned.end_walker().vars["air"], drowned.actions().len()), (3, 0, 1));
}

#[test]
fn a_variable_that_runs_away_is_a_limit_that_names_it() {
    let ring = |script| format!("map = 'S..'\nwrap = 'x'\nvars.n = 1\ntiles.'.' = {{ spring = 3, do = '{script}' }}");
    for (script, limit) in [("n += 1", Limit::Memory), ("n = n * 2", Limit::Range)] {
        let error = play(&ring(script), &[(EAST, 1)]).unwrap_err();
        assert!(error.kind() == ErrorKind::Limit(limit) && error.to_string().contains("`n"), "{error}");
    }
}

#[test]
fn a_long_throw_round_a_wrapped_map_is_not_followed_cell_by_cell() {
    let replay = play("map = 'Sa.G.'\nwrap = 'x'\ntiles.a.spring = 4000000002", &[(EAST, 1)]).unwrap();
    assert!(replay.is_valid());
    assert_eq!(replay.action(0).unwrap().hops()[0].cells, 4_000_000_002);
}
