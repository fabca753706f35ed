//! Variables, crates and tiles that change.

use waygrid::{Ability, Goal, Level, LevelBuilder, Moves, Tile, Variable};
use waygrid_draw::{Frames, Narrator, Style, itinerary};

use crate::{PLAIN, steps, with_route};

fn script(text: &str) -> Tile {
    Tile::floor().with_script(text.parse().unwrap())
}

fn gate(condition: &str) -> Tile {
    Tile::floor().with_condition(condition.parse().unwrap())
}

/// The last column of the table of moves, after the start.
fn moves(level: LevelBuilder, route: &str) -> Vec<String> {
    with_route(level, &steps(route), |solver, scene| {
        let table = itinerary(Narrator::new(solver, None), scene.route().unwrap(), false).unwrap();
        table.lines().skip(2).map(|line| line.split_once(")  ").unwrap().1.to_owned()).collect()
    })
}

/// One line of each frame.
fn lines(level: LevelBuilder, route: &str, line: usize) -> Vec<String> {
    with_route(level, &steps(route), |_, scene| {
        let frames = Frames::new(scene).unwrap();
        (0..=frames.last_frame()).map(|frame| frames.frame(frame, "", &PLAIN).unwrap().swap_remove(line)).collect()
    })
}

fn small_keys() -> LevelBuilder {
    let door = script("keys -= 1").with_condition("keys > 0".parse().unwrap()).with_becomes('.');
    let level = Level::from_map("Sk.D.G").variable("keys", Variable::new(0));
    level.legend('k', script("keys += 1").with_becomes('.')).legend('D', door)
}

fn warehouse() -> LevelBuilder {
    let level = Level::from_map("S$.o.\n.....").goal(Goal::default().with_condition("dock".parse().unwrap()));
    level.legend('$', Tile::floor().with_crate(true)).legend('o', Tile::floor().with_plate("dock"))
}

#[test]
fn the_table_says_what_changed() {
    assert_eq!(
        moves(small_keys(), "66666"),
        ["east: gains a key: keys 0 → 1", "east", "east: spends a key: keys 1 → 0", "east × 2"]
    );
    assert_eq!(moves(warehouse(), "66"), ["east: pushes the crate", "east: pushes the crate onto a plate"]);

    let level = Level::from_map("S%~$.._tG").variable("hp", Variable::new(9)).moves(Moves::default().with_push(2.0));
    let level = level.legend('%', Tile::floor().with_becomes('_')).legend('_', Tile::floor().with_deadly(true));
    let level = level.legend('~', script("hp -= 3")).legend('$', Tile::floor().with_crate(true));
    assert_eq!(
        moves(level.legend('t', Tile::floor().with_ticks(4)), "66666666"),
        [
            "east",
            "east: (1, 0) becomes a pit, hp 9 → 6",
            "east × 2: pushes the crate (each tile 1 + push 2)",
            "east: pushes the crate into a pit (tile 1 + push 2)",
            "east",
            "east (4 ticks)",
            "east",
        ]
    );
}

#[test]
fn what_every_move_does_is_summed_over_a_run() {
    let each_move = Moves::default().with_wait(1.0).with_script("fuel -= 2".parse().unwrap());
    let level = Level::from_map("S..G").variable("fuel", Variable::new(20)).moves(each_move);
    assert_eq!(moves(level, "55666"), ["wait 2 ticks (fuel 20 → 16)", "east × 3 (fuel 16 → 10)"]);
}

#[test]
fn a_door_that_is_gone_is_not_passed_again() {
    let level = Level::from_map("SkD.G").legend('k', Tile::floor().with_key("a"));
    let told = moves(level.legend('D', Tile::floor().with_door("a").with_becomes('.')), "666466");
    assert_eq!(told.iter().filter(|line| line.contains("passes the door")).count(), 1, "{told:#?}");
}

#[test]
fn a_replay_shows_the_board_and_the_variables_of_each_tick() {
    assert_eq!(
        lines(small_keys(), "66666", 1),
        [
            "  0  @ k+1 · ║k║ ·  G",
            "  0  S━━@  · 'k' ·  G",
            "  0  S━━━━━@ 'k' ·  G",
            "  0  S━━►━━━━━@  ·  G",
            "  0  S━━━━━►━━━━━@  G",
            "  0  S━━━━━►━━━━━━━@G",
        ]
    );
    let keys: Vec<_> = lines(small_keys(), "66666", 2).iter().map(|status| status.chars().last().unwrap()).collect();
    assert_eq!(keys, ['0', '1', '1', '0', '0', '0']);

    assert_eq!(lines(warehouse(), "66", 1), ["  0  @  ■  E  □  ·", "  0  S━━@  ■  □  ·", "  0  S━━━━@E  ▣  ·"]);
    assert!(lines(warehouse(), "66", 3)[2].ends_with("dock 1 of 1 covered"));
}

#[test]
fn gates_that_read_their_own_cell_differ() {
    let level = Level::from_map("S.G\nDDD").variable("n", Variable::new(0)).legend('D', gate("n == x"));
    let level = level.moves(Moves::default().with_script("n += 1".parse().unwrap()));
    assert_eq!(lines(level, "66", 2), ["  1 'n'║n║║n║", "  1 ║n║'n'║n║", "  1 ║n║║n║'n'"]);
}

#[test]
fn a_slow_tile_has_few_frames_and_cooldowns_run_on() {
    let bog = |ticks| Tile::floor().with_ticks(ticks).with_needs("wade");
    let level =
        |ticks| Level::from_map("StG").legend('t', bog(ticks)).ability("wade", Ability::default().with_cooldown(2));
    let ready: Vec<_> =
        lines(level(4), "66", 2).iter().map(|status| status.split("wade ").nth(1).unwrap().to_owned()).collect();
    assert_eq!(ready, ["ready", "ready in 2", "ready in 1", "ready", "ready", "ready"]);
    assert!(lines(level(1_000_000_000), "66", 0).len() < 50);
}

#[test]
fn a_picture_has_the_title_and_explains_the_rules() {
    let svg = with_route(small_keys().title("Two <Doors>"), &steps("66666"), |_, scene| {
        assert!(waygrid_draw::terminal(scene, &PLAIN).unwrap().starts_with("Two <Doors>\n"));
        waygrid_draw::svg(scene, &Style::default()).unwrap()
    });
    for text in ["Two &lt;Doors&gt;", "“keys += 1”, once", "shut until “keys &gt; 0”; does “keys -= 1”"] {
        assert!(svg.contains(&format!(">{text}<")), "{text}");
    }
    assert!(!svg.contains("open while"), "a still picture shows the board as it begins");
}
