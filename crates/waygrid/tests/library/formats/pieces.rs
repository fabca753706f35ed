//! Teams, chasers, long steps, buttons, kinds of crate and looks, as files and typed moves give them.

use waygrid::Direction::{East, North, Northeast, South};
use waygrid::{Cell, Chaser, Level, Piece, Pursuit, Reader, Result, Solver, Source, Step, Team, Tile};

use super::{assert_mistake, cost, load, pointed_at, with_rules};

const MAP: &str = "map = \"AA.B\\n#.Sc\\nM..G\"\n";
const BODIES: &str = "team.moves = 'in-turn'\nwalkers = [{ at = 'A' }]";
const IN_TURN: &str = "team.moves = 'in-turn'\nwalkers = [{ at = 'B', name = 'red' }]";
const AS_ONE: &str = "team.moves = 'as-one'\nwalkers = [{ at = 'B' }]";
const CHASED: &str = "chasers = [{ at = 'M' }]";

/// A level whose second line is `line`. Each character that the rest does not define is floor.
fn level_text(line: &str, rest: &str) -> String {
    let undefined = "ABcM".chars().filter(|it| !line.contains(&format!("tiles.{it} ")));
    format!("{MAP}{line}\n{rest}\n{}", String::from_iter(undefined.map(|it| format!("tiles.{it} = {{}}\n"))))
}

fn walkers(entries: &str) -> String {
    format!("walkers = [{entries}]")
}

#[test]
fn a_place_is_a_cell_a_list_or_a_character() {
    let text = "floors = [\"A.b\\nA.M\", \"M..\\nb.G\"]\ntiles.'.'.cost = 2\ntiles.b.ice = true\nteam.moves = 'in-turn'\n\
                walkers = [{ at = 'A', goal = 'b' }, { at = [1, 0, 1], steps = ['east'], name = 'red' }]\n\
                chasers = [{ at = 'M', speed = 2, way = 'y' }]";
    let level = load(text).unwrap().level;
    let first = Piece::at([(0, 0), (0, 1)]).with_goal([(2, 0, 0), (0, 1, 1)]);
    let second = Piece::at([(1, 0, 1)]).with_steps([East]).with_name("red");
    assert_eq!(level.team(), Some(&Team::in_turn([first, second])));
    assert_eq!(level.chasers(), [(2, 1, 0), (0, 0, 1)].map(|at| Chaser::new(at).with_speed(2).with_way(Pursuit::Y)));
    assert_eq!(level.tile((0, 0)), Some(&Tile::floor().with_cost(2.0)));
    assert_eq!(level.tile((2, 0)), Some(&Tile::floor().with_ice(true)));

    let written = level.to_toml();
    assert!(written.contains("at = \"A\"") && written.contains("at = \"R\"") && written.contains("at = \"M\""));
    let again = load(&written).unwrap().level;
    assert_eq!((again.team().unwrap().label(0).as_str(), &again), ("A", &level));
    let level = load("map = '..A'\nteam.moves = 'in-turn'\nwalkers = [{ at = [0, 0] }, { at = 'A' }]").unwrap().level;
    assert!(level.to_toml().contains("B.A"), "a walker keeps its letter");
}

#[test]
fn rules_put_pieces_on_any_map_of_characters() {
    let rules = with_rules("team.moves = 'as-one'\nwalkers = [{ at = 'a' }, { at = 'b' }]\nchasers = [{ at = 'M' }]");
    for map in ["Sa.G\nM#b.\n", "S,a,.,G\nM,#,b,.\n", "start = [0, 0]\nmap = \"Sa.G\\nM#b.\""] {
        let level = rules.read(Source::bytes(map)).unwrap_or_else(|error| panic!("{map}: {error}")).level;
        assert_eq!(level.team(), Some(&Team::as_one([Piece::at([(1, 0)]), Piece::at([(2, 1)])])), "{map}");
        assert_eq!(level.chasers(), [Chaser::new((0, 1))], "{map}");
    }
    let rules = with_rules("team.leave = true\nchasers = [{ at = 'G' }]");
    let level = rules.read(Source::bytes(&level_text(CHASED, IN_TURN))).unwrap().level;
    assert!(level.team().unwrap().leave && level.chasers().len() == 2);
    let error = with_rules("chasers = [{ at = '#' }]").read(Source::bytes(&level_text(CHASED, ""))).unwrap_err();
    assert_mistake(&error, 1, "'#'", "rules.toml:1:19: chaser 1: the start [0, 1] is a wall");
}

#[test]
fn mistakes_in_walkers_are_refused_at_their_place() {
    for (entries, rest, underlined, says) in [
        ("", "", "[]", "no walkers"),
        ("{ at = [] }", "", "[]", "no cells"),
        ("{ at = 'Z' }", "", "'Z'", "not on the map"),
        ("{ at = 'AB' }", "", "'AB'", "one map character"),
        ("{ at = 'B', goal = 'Z' }", "", "'Z'", "not on the map"),
        ("{ at = [[1, 1], [2, 1], [1, 1]] }", "", "[1, 1]", "twice"),
        ("{ at = [[1, 1], [0, 1]] }", "", "[0, 1]", "is a wall"),
        ("{ at = [9, 9] }", "", "[9, 9]", "off the map"),
        ("{ at = 'B', goal = [[0, 0], [4, 0]] }", "", "[4, 0]", "walker B: the goal [4, 0] is off the map"),
        ("{ at = 'A' }, { at = [1, 0] }", "", "[1, 0]", "walker A is on [1, 0] too"),
        ("{ at = 'B' }", "cells = [{ at = [3, 0], crate = true }]", "'B'", "has a crate on it"),
        ("{ at = 'A' }", "hex = 'odd-r'", "'A'", "one cell"),
        ("{ at = 'B', steps = ['east', 'northeast'] }", "", "'northeast'", "no step northeast"),
        ("{ at = 'B', steps = ['north'] }", "hex = 'odd-r'", "'north'", "no step north"),
        ("{ at = 'B', steps = [[1, 2], [1, 1]] }", "moves.steps = 'knight'", "[1, 1]", "no step"),
        ("{ at = 'B', steps = ['left'] }", "", "'left'", "`west`"),
        ("{ at = 'B', mirror = 'x' }", "", "'x'", "as-one"),
        ("{ at = 'B', profile = 'duck' }", "", "'duck'", "at-once"),
        ("{ at = 'B', name = 'a' }, { at = 'A', name = \"a\" }", "", "\"a\"", "walker 0 is called `a` too"),
        ("{ at = 'B', name = 'dx' }", "", "'dx'", "built in"),
        ("{ at = 'B', name = \"a\\nb\" }", "", "\"a\\nb\"", "one line"),
        ("{ at = 'B', name = 'a' }", "cells = [{ at = [1, 1], plate = 'a' }]", "'a'", "a plate and a walker"),
        ("{ at = 'B', name = 'a' }", "cells = [{ at = [1, 1], button = 'a' }]", "'a'", "a button and a walker"),
    ] {
        let error = load(&level_text(&walkers(entries), &format!("team.moves = 'in-turn'\n{rest}"))).unwrap_err();
        assert_mistake(&error, 2, underlined, says);
    }
    let error = load("floors = ['A.', 'A.']\nteam.moves = 'as-one'\nwalkers = [{ at = 'A' }]").unwrap_err();
    assert_mistake(&error, 3, "'A'", "one floor");
}

#[test]
fn rules_that_do_not_mix_are_refused_at_their_place() {
    let one = walkers("{ at = 'B' }");
    for (line, rest, underlined, says) in [
        ("team.moves = 'in-turn'", "", "team", "no walkers"),
        (&one, "", "walkers", "needs `[team]`"),
        ("team.leave = true", &one, "team", "how the walkers move"),
        ("start = [1, 1]", IN_TURN, "start", "`[[walkers]]`"),
        ("moves.size = 2", IN_TURN, "2", "`[[walkers]]`"),
        ("moves.pay_start = true", IN_TURN, "true", "`[[walkers]]`"),
        ("moves.timed_hops = true", IN_TURN, "true", "`[[walkers]]`"),
        ("tiles.c = { ticks = 2 }", IN_TURN, "2", "`[[walkers]]`"),
        ("tiles.c = { needs = 'axe' }", &format!("abilities.axe = {{}}\n{AS_ONE}"), "'axe'", "as one"),
        ("tiles.c = { stairs = true }", AS_ONE, "true", "as one"),
        ("links = [{ from = [0, 0], to = [1, 1] }]", AS_ONE, "{ from = [0, 0], to = [1, 1] }", "as one"),
        ("moves.do = ''", AS_ONE, "''", "as one"),
        ("moves.reach = 2", AS_ONE, "2", "as one"),
        ("tiles.c = { crate = true }", BODIES, "true", "several cells"),
        ("tiles.c = { becomes = '.' }", BODIES, "'.'", "several cells"),
        ("tiles.c = { fences = ['west'] }", BODIES, "['west']", "several cells"),
        ("vars.red = 0", IN_TURN, "red", "a variable and a walker"),
        ("goal.if = 'red.x > y'", IN_TURN, "y", "has no `y`"),
        ("goal.if = 'not red'", IN_TURN, "red", "has no `red`"),
        ("goal.if = '1 + rde.x'", IN_TURN, "rde.x", "did you mean `red`?"),
        ("goal.if = 'red.dx'", IN_TURN, "red.dx", "only `x`, `y` and `z`"),
        ("moves.do = 'n = dx'", &format!("vars.n = 0\n{IN_TURN}"), "dx", "has no `dx`"),
        ("tiles.c = { if = 'red.x' }", IN_TURN, "red.x", "only the goal's `if`"),
        ("tiles.c = { do = 'red = 1' }", IN_TURN, "red", "is a walker"),
        ("moves.reach = 0", "", "0", "at least 1"),
        ("moves.reach = 2", "moves.steps = 'knight'", "2", "\"four\" or \"eight\""),
        ("moves.reach = 2", "moves.average = true", "2", "`average`"),
        ("chasers = [{ at = 'M', speed = 0 }]", "", "0", "at least 1"),
        ("chasers = [{ at = 'M', way = 'x' }]", "wrap = 'x'", "'x'", "`wrap`"),
        ("chasers = [{ at = 'M', way = 'y' }]", "hex = 'odd-r'", "'y'", "`hex`"),
        ("chasers = [{ at = 'A' }, { at = [[1, 1], [0, 1]] }]", "", "[0, 1]", "chaser 3: the start [0, 1] is a wall"),
        ("chasers = [{ at = 'c' }]", "cells = [{ at = [3, 1], crate = true }]", "'c'", "has a crate on it"),
        ("chasers = [{ at = 'S' }]", "", "'S'", "a walker starts on"),
        ("chasers = [{ at = 'G' }]", "moves.size = 2", "'G'", "a walker starts on"),
        ("chasers = [{ at = [1, 0] }]", BODIES, "[1, 0]", "a walker starts on"),
        ("chasers = { at = 'M' }", "", "chasers", "`[[chasers]]`"),
        ("moves.timed_hops = true", CHASED, "true", "with chasers"),
        ("tiles.c = { ticks = 'x' }", CHASED, "'x'", "with chasers"),
        ("tiles.c = { takes = 'red' }", "", "'red'", "needs `plate`"),
        ("tiles.c = { button = 'x' }", "", "'x'", "built in"),
        ("tiles.c = { button = 'a', plate = \"a\" }", "", "\"a\"", "a plate and a button"),
        ("vars.a = 0", "cells = [{ at = [1, 1], button = 'a' }]", "a", "a variable and a button"),
        ("tiles.c = { label = \"a\\u001B[m\" }", "", "\"a\\u001B[m\"", "control"),
        ("tiles.c = { label = ' ' }", "", "' '", "blank"),
        ("tiles.c = { symbol = 'ab' }", "", "'ab'", "one printable"),
        ("tiles.c = { symbol = \"\\u0301\" }", "", "\"\\u0301\"", "one printable"),
        ("tiles.c = { fill = 'gren' }", "", "'gren'", "did you mean `green`?"),
        ("tiles.c = { fill = '#12345' }", "", "'#12345'", "`#rrggbb`"),
    ] {
        assert_mistake(&load(&level_text(line, rest)).unwrap_err(), 2, underlined, says);
    }
}

#[test]
fn an_edit_cannot_bury_a_piece_or_bring_a_rule_that_does_not_mix() {
    let mut solver = Solver::new(load(&level_text(CHASED, BODIES)).unwrap().level);
    let before = solver.level().clone();
    for (cell, tile, says) in [
        ((1, 0), Tile::wall(), "walker A: the start [1, 0] is a wall"),
        ((0, 2), Tile::wall(), "chaser 0: the start [0, 2] is a wall"),
        ((1, 1), Tile::floor().with_crate(true), "several cells"),
        ((1, 1), Tile::floor().with_ticks(2), "`ticks`"),
        ((1, 1), Tile::floor().with_plate("a").with_button("a"), "both"),
        ((1, 1), Tile::floor().with_fill("puce"), "unknown colour"),
    ] {
        let error = solver.set_tile(cell, tile).unwrap_err().to_string();
        assert!(error.contains(says) && *solver.level() == before, "{error}");
    }
}

#[test]
fn likely_slips_are_warned_of() {
    for (line, rest, underlined, says) in [
        ("tiles.z = { button = 'b' }", "goal.if = 'not b'", "'b'", "always false"),
        ("tiles.c = { plate = 'p', takes = 'red' }", "", "'red'", "`crate = \"red\"`"),
        ("tiles.c = { crate = true, color = 'red' }", "", "'red'", "kinds of crate"),
        ("walkers = [{ at = 'A', goal = 'G' }]", "team.moves = 'in-turn'", "'G'", "no room for walker A"),
    ] {
        let loaded = load(&level_text(line, rest)).unwrap();
        let [warning] = &loaded.warnings[..] else { panic!("{line}: {:?}", loaded.warnings) };
        assert!(pointed_at(warning) == (2, underlined) && warning.to_string().contains(says), "{warning}");
        assert_eq!(load(&loaded.level.to_toml()).unwrap().level, loaded.level);
    }
}

#[test]
fn a_look_changes_no_answer() {
    let map = "map = \"S~~~G\\n.###.\\n.....\"\n";
    let looks = "tiles.'~' = { cost = 2, label = 'ford <b>', symbol = '🧑‍🌾', fill = '#9cf' }\n\
                 tiles.'#' = { wall = true, symbol = '🇸🇪', fill = 'brown' }\ntiles.'.' = { symbol = '草' }";
    let plain = Solver::new(load(&format!("{map}tiles.'~'.cost = 2")).unwrap().level);
    let painted = Solver::new(load(&format!("{map}{looks}")).unwrap().level);
    assert_eq!(cost(painted.level()), Some(7.0));
    let field = |solver: &Solver| solver.field(&Default::default()).unwrap().to_vec();
    assert_eq!(field(&painted), field(&plain));
    assert_eq!(load(&painted.level().to_toml()).unwrap().level, *painted.level());
}

fn garage() -> Level {
    let entries = "{ at = 'A', name = 'red' }, { at = 'B' }, { at = 'c', name = 'a#b' }, { at = 'M', name = '2' }";
    let rules = "team.moves = 'in-turn'\nmoves = { reach = 3, steps = 'eight' }";
    load(&level_text(&walkers(entries), rules)).unwrap().level
}

fn typed(text: &str, level: &Level) -> Result<Vec<(Step, u64)>> {
    Ok(Reader::new().read_route(Source::bytes(text), level)?.steps().to_vec())
}

#[test]
fn typed_moves_name_their_walker_and_length() {
    let steps = [(East.step().by(0).with_length(3), 1), (South.step().by(0), 2), (North.step().by(1), 1)];
    for text in [
        "red: R3 D*2, B: U",
        "Moves: A:3R 2x down\n1: north",
        "red : east by 3, south x2; B: 1U",
        r#"{"actions": [{"walker": 0, "step": [1, 0], "length": 3}, {"walker": 0, "step": [0, 1], "repeat": 2},
            {"walker": 1, "step": [0, -1]}]}"#,
    ] {
        assert_eq!(typed(text, &garage()).unwrap_or_else(|error| panic!("{text}: {error}")), steps, "{text}");
    }
    assert_eq!(typed("R3", &load("S..G").unwrap().level).unwrap(), [(East.step(), 3)]);
    for (text, underlined, says) in [
        ("rde: R", "rde", "did you mean `red`?"),
        ("red: R, 4: D", "4", "from 0 to 3"),
        ("R, red: D", "R", "which walker"),
        ("red R", "e", "write `red:`"),
        ("red: R4", "R", "`east*4`"),
        ("red: R by", "by", "`east by 3`"),
        (r#"{"actions": [{"step": [1, 0]}]}"#, r#"{"step": [1, 0]}"#, "which walker"),
    ] {
        assert_mistake(&typed(text, &garage()).unwrap_err(), 1, underlined, says);
    }
    assert_mistake(&typed("B: R", &load(&level_text("", AS_ONE)).unwrap().level).unwrap_err(), 1, "R", "as one");
}

#[test]
fn spelt_moves_read_back() {
    let (level, mut random) = (garage(), fastrand::Rng::with_seed(1));
    let link = Step::link(Cell::new(0, 0), Cell::new(2, 1));
    let choices = [East.step(), South.step(), Northeast.step(), Step::WAIT, link];
    let each = |steps: Vec<(Step, u64)>| Vec::from_iter(steps.into_iter().flat_map(|(it, n)| vec![it; n as usize]));
    for _ in 0..300 {
        let mut step = || choices[random.usize(..5)].by(random.usize(..4)).with_length(random.u32(1..4));
        let steps = Vec::from_iter([step(), step(), step(), step()].map(|step| (step, random.u64(1..3))));
        let text = level.spell_moves(steps.clone());
        assert_eq!(each(typed(&text, &level).unwrap_or_else(|error| panic!("{text}: {error}"))), each(steps), "{text}");
    }
}
