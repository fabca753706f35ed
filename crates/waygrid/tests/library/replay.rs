//! What a replay tells, and the words in which it refuses a route.

use waygrid::Direction::*;
use waygrid::*;

/// Steps by the keys of a number pad: 6 is east, 3 is southeast and 5 waits.
fn pad(keys: &str) -> impl Iterator<Item = (Step, u64)> {
    keys.bytes().map(|key| i32::from(key - b'1')).map(|key| (Step::new(key % 3 - 1, 1 - key / 3), 1))
}

fn play(level: LevelBuilder, keys: &str) -> Replay {
    let level = level.build().unwrap();
    level.replay(&Query::default(), level.starts()[0], pad(keys)).unwrap()
}

#[track_caller]
fn says(level: LevelBuilder, keys: &str, words: &str) {
    assert_eq!(play(level, keys).verdict().to_string(), words);
}

fn with_x(map: &str, tile: Tile) -> LevelBuilder {
    Level::from_map(map).legend('x', tile)
}

fn moving(map: &str, moves: Moves) -> LevelBuilder {
    Level::from_map(map).moves(moves)
}

#[test]
fn barred_steps_are_named() {
    let floor = Tile::floor;
    says(Level::from_map("SG"), "8", "going north from (0, 0) leaves the map");
    says(Level::from_map("SG"), "5", "the level does not allow waiting");
    says(Level::from_map("S.\n.G"), "3", "southeast is not one of the level's steps");
    says(with_x("SxG", floor().with_door("brass")), "6", "the door at (1, 0) needs the key `brass`");
    says(with_x("SxG", floor().with_exits([West])), "66", "(1, 0) cannot be left going east");
    says(with_x("SxG", floor().with_entries([West])), "6", "(1, 0) cannot be entered going east");
    let hill = || with_x("SxG", floor().with_height(2.0));
    says(hill().moves(Moves::default().with_max_climb(1.0)), "6", "(1, 0) is a climb of 2, and `max_climb` is 1");
    says(hill().moves(Moves::default().with_max_drop(1.5)), "66", "(2, 0) is a drop of 2, and `max_drop` is 1.5");
    let eight = || Moves::default().with_steps(Steps::Eight);
    says(moving("S.\n#G", eight()), "3", "the step to (1, 1) cuts the corner of the wall at (0, 1)");
    says(moving("S#\n#G", eight().with_corners(1)), "3", "the step to (1, 1) squeezes between two walls");
}

#[test]
fn broken_headings_and_abilities_are_named() {
    let moves = Moves::default;
    says(moving("S.G", moves().with_reverse(false)), "64", "the walker is heading east and may not reverse");
    says(moving("S.G", moves().with_max_run(1)), "66", "the walker may go east at most 1 step in a row (`max_run`)");
    says(
        moving("S.\n.G", moves().with_min_run(2)),
        "62",
        "the walker turns after 1 step in one heading, and `min_run` is 2",
    );
    let rubble = |ability| with_x("SxxG", Tile::floor().with_needs("dig")).ability("dig", ability);
    says(rubble(Ability::default().with_charges(1)), "66", "(2, 0) needs `dig`, which has no charges left");
    says(rubble(Ability::default().with_cooldown(2)), "66", "(2, 0) needs `dig`, whose cooldown has 2 ticks to go");
    says(rubble(Ability::default().with_cooldown(2)).moves(moves().with_wait(1.0)), "65566", "the route is valid");
}

#[test]
fn fatal_actions_are_named() {
    let hall = || Level::from_map("S..G");
    says(with_x("SxG", Tile::floor().with_deadly(true)), "6", "(1, 0) is deadly");
    says(
        hall().hazard(Hazard::new((3, 0), Window::starting(2)).with_blast(1)),
        "66",
        "a hazard covers (2, 0) at tick 2",
    );
    says(hall().fire(Fire::new((3, 0))), "66", "(2, 0) is on fire at tick 2");
    says(hall().patrol(Patrol::new([(2, 0), (1, 0)])), "6", "the patrol is on (1, 0) at tick 1");
    says(
        hall().patrol(Patrol::new([(1, 0), (0, 0)])),
        "6",
        "the walker runs into the patrol between (0, 0) and (1, 0)",
    );
    says(hall().fire(Fire::new((0, 0))), "", "the start is fatal: (0, 0) is on fire at tick 0");
    let belts = with_x("SxyG", Tile::floor().with_conveyor(East)).legend('y', Tile::floor().with_conveyor(West));
    says(belts, "6", "the walker is thrown round through (1, 0) for ever");
}

#[test]
fn the_part_of_the_goal_that_fails_is_named() {
    let hall = |goal: Goal| with_x("xS.G.", Tile::floor().with_key("gem")).goal(goal);
    says(hall(Goal::default()), "666", "the route ends at (4, 0), not on the goal at (3, 0)");
    says(hall(Goal::default().with_within(1)), "", "the route ends at (1, 0), not within 1 of the goal at (3, 0)");
    says(hall(Goal::default().with_keys(["gem"])), "66", "the route ends without the key `gem`");
    says(hall(Goal::default().with_by(1)), "66", "the route ends at tick 2, but must end by tick 1");
    let doomed = hall(Goal::default().with_safe(true)).hazard(Hazard::new((3, 0), Window::between(90, 91)));
    says(doomed, "66", "the route does not end in safety: a hazard covers (3, 0) at tick 90");
    let cart = hall(Goal::default()).moves(Moves::default().with_min_run(3));
    says(cart, "66", "the route ends after 2 steps in one heading, and `min_run` is 3");
    assert_eq!(*play(Level::from_map("S."), "6").verdict(), Verdict::NoGoal);
}

#[test]
fn a_wrong_start_is_named_in_the_levels_frame() {
    let level = Level::from_map("S.#G").frame(Frame::default().with_row_first(true).with_origin([1.0, 1.0]));
    let level = level.build().unwrap();
    let from = |x| level.replay(&Query::default(), Cell::new(x, 0), []).map(|replay| replay.verdict().to_string());
    assert_eq!(from(1).unwrap(), "the route starts at (1, 2), but the start is (1, 1)");
    assert_eq!(from(2).unwrap(), "the route starts at (1, 3), which is a wall");
    assert_eq!(from(4).unwrap_err().kind(), ErrorKind::Invalid);
}

#[test]
fn a_fatal_wait_keeps_its_legal_ticks() {
    let level = moving("S.G", Moves::default().with_wait(2.0)).hazard(Hazard::new((1, 0), Window::starting(4)));
    let replay = play(level, "65555");
    assert!(matches!(replay.verdict(), Verdict::Illegal { index: 1, moves: 3, step: Step::WAIT, .. }), "{replay:?}");
    assert_eq!(replay.actions().map(|action| action.repeat()).collect::<Vec<_>>(), [1, 2]);
    assert_eq!((replay.cost().as_f64(), replay.ticks()), (5.0, 3));
}

#[test]
fn an_action_tells_its_hops_prices_and_walker() {
    let level = Level::from_map("SG\nx.\n..\np.\n.p")
        .legend('S', Tile::floor().with_start(true).with_color("red").with_key("map"))
        .legend('x', Tile::floor().with_cost(2.0).with_color("blue").with_needs("dig").with_spring(2).with_drop("map"))
        .legend('p', Tile::floor().with_cost(50.0).with_portal(Portal::Named("p".into())))
        .ability("dig", Ability::default().with_cost(7.0).with_charges(3).with_cooldown(5))
        .moves(Moves::default().with_facing(East).with_turn(0.5).with_color_change(20.0).with_timed_hops(true));
    let replay = play(level, "28888");
    assert!(replay.is_valid());
    assert_eq!(replay.start_walker(), Walker::default().with_key("map").with_color("red").with_heading(East));

    let first = replay.action(0).unwrap();
    let hops: Vec<_> = first.hops().iter().map(|hop| (hop.kind, hop.from.y, hop.to.y, hop.tick)).collect();
    assert_eq!(hops, [(HopKind::Spring, 1, 3, 2), (HopKind::Portal, 3, 4, 3)]);
    assert_eq!([first.from(), first.entered(), first.to()], [(0, 0), (0, 1), (1, 4)].map(Cell::from));
    let Prices { tile, turn, color_change, ability, hops, wait, .. } = first.prices();
    assert_eq!([tile, turn, color_change, ability, hops, wait].map(Cost::as_f64), [2.0, 0.5, 20.0, 7.0, 100.0, 0.0]);
    assert_eq!((first.cost().as_f64(), first.ability()), (129.5, Some("dig")));
    let blue = Walker::default().with_color("blue").with_charges("dig", 2);
    assert_eq!(first.walker(), blue.clone().with_heading(South).with_run(1).with_cooldown("dig", 3));
    assert_eq!(replay.end_walker(), blue.with_heading(North).with_run(4));
}
