//! Crowds as level files, scenarios and YAML give them, and plans as people write them.

use waygrid::Direction::{East, South};
use waygrid::{Cell, Hazard, Level, Piece, Query, Reader, Result, Solver, Source, Step, Steps, Team, Tile, Window};

use super::{assert_mistake, load, with_rules};

const POND: &str =
    "map = \"A.~\\n..B\"\nteam.moves = 'at-once'\ntiles.'~'.wall = true\nprofiles.duck.tiles.'~'.cost = 2\n";
const PAIR: &str =
    "walkers = [{ at = 'A', name = 'ann', goal = [2, 1] }, { at = [2, 0], profile = 'duck' }]\ntiles.B = {}";
const MAP: &str = "type octile\nheight 2\nwidth 3\nmap\n..@\n...\n";

fn pond(rest: &str) -> Result<Level> {
    load(&format!("{rest}\n{POND}{PAIR}")).map(|loaded| loaded.level)
}

fn profile<'a>(level: &'a Level, name: &str) -> &'a Level {
    &level.crowd().unwrap().profiles[name]
}

#[test]
fn a_crowd_reads_back_with_the_profiles_that_it_plays() {
    let rules =
        "tiles.B.ticks = 2\nvars.n = 0\nmoves.do = 'n = x'\ngoal.if = 'y == 1'\nprofiles.crab.moves.steps = 'eight'";
    let text = format!("{rules}\n{POND}{}", PAIR.replace("tiles.B = {}", ""));
    let loaded = load(&text).unwrap();
    assert_eq!(Vec::from_iter(loaded.level.crowd().unwrap().profiles.keys()), ["duck"]);
    assert_eq!(loaded.profiles[1], ("duck".into(), loaded.level.played_with(Some("duck"))));
    assert_eq!(loaded.level.to_toml().parse::<Level>().unwrap(), loaded.level);
    assert_eq!(load(&loaded.level.to_toml_with_profiles(&loaded.profiles).unwrap()).unwrap().profiles, loaded.profiles);

    let crabs = Reader::new().with_profile("crab").read(Source::bytes(&text)).unwrap().level;
    let played = crabs.crowd().unwrap().walkers.iter().map(|piece| piece.profile.as_deref());
    assert_eq!(Vec::from_iter(played), [Some("crab"), Some("duck")]);
}

#[test]
fn what_a_crowd_cannot_have_is_refused_at_its_place() {
    for (line, underlined, says) in [
        ("team.overlap = true", "true", "at once"),
        ("chasers = [{ at = [1, 1] }]", "[1, 1]", "at once"),
        ("cells = [{ at = [1, 1], crate = true }]", "true", "at once"),
        ("cells = [{ at = [1, 1], plate = 'p' }]", "'p'", "at once"),
        ("cells = [{ at = [1, 1], button = 'p' }]", "'p'", "at once"),
        ("cells = [{ at = [1, 1], becomes = '#' }]", "'#'", "at once"),
        ("moves.timed_hops = true", "true", "`[[walkers]]`"),
        ("goal.if = 'ann'", "ann", "`ann`"),
        ("goal.if = 'ann.x > 0'", "ann.x", "`ann`"),
    ] {
        assert_mistake(&pond(line).unwrap_err(), 1, underlined, says);
    }
    for (line, underlined, says) in [
        ("profiles.duck.tiles.B.becomes = '#'", "'duck'", "in the profile `duck`, cell [2, 1]: `becomes`"),
        ("profiles.duck.moves.pay_start = true", "'duck'", "in the profile `duck`, `pay_start`"),
        ("vars.ann = 0", "'ann'", "a variable and a walker"),
    ] {
        assert_mistake(&pond(line).unwrap_err(), 6, underlined, says);
    }
    for (walker, underlined, says) in [
        ("{ at = [2, 0] }", "[2, 0]", "is a wall"),
        ("{ at = [0, 0], profile = 'dock' }", "'dock'", "did you mean `duck`"),
        ("{ at = [0, 0], steps = ['northeast'] }", "'northeast'", "no step"),
        ("{ at = [0, 0], mirror = 'x' }", "'x'", "as-one"),
    ] {
        let text = format!(
            "walkers = [{walker}]\nprofiles.duck.moves.steps = 'eight'\ntiles.A = {{}}\ntiles.B = {{}}\n{POND}"
        );
        assert_mistake(&load(&text).unwrap_err(), 1, underlined, says);
        let is_of_the_profile = matches!(says, "is a wall" | "no step");
        assert_eq!(Reader::new().with_profile("duck").read(Source::bytes(&text)).is_ok(), is_of_the_profile);
    }
}

#[test]
fn a_profile_built_in_code_shares_the_levels_dangers_and_edits() {
    let with_water = |water| Level::from_map("..~\n..~").legend('~', water);
    let crowd = |duck: Level| {
        let walkers = [Piece::at([(0, 0)]), Piece::at([(2, 0)]).with_profile("duck")];
        let shell = Hazard::new((1, 1), Window::between(0, 2));
        with_water(Tile::wall()).hazard(shell).team(Team::at_once(walkers).with_profile("duck", duck)).build()
    };
    assert!(crowd(Level::builder(2, 2).build().unwrap()).unwrap_err().to_string().contains("size"));
    let level = crowd(with_water(Tile::floor()).build().unwrap()).unwrap();
    assert_eq!(profile(&level, "duck").hazards().count(), 1);
    assert_eq!(level.to_toml().parse::<Level>().unwrap(), level);

    let mut solver = Solver::new(level.clone());
    assert!(solver.set_tile((1, 0), Tile::floor().with_crate(true)).is_err());
    assert!(solver.set_tiles([((2, 1), Tile::floor().with_cost(5.0)), ((2, 0), Tile::wall())]).is_err());
    assert_eq!(*solver.level(), level);
    solver.set_tile((1, 0), Tile::wall()).unwrap();
    solver.add_dangers([Hazard::new((0, 1), Window::between(0, 2))]).unwrap();
    let duck = profile(solver.level(), "duck");
    assert_eq!((duck.tile((1, 0)).map(Tile::is_wall), duck.hazards().count()), (Some(true), 2));
}

#[test]
fn every_question_about_one_route_is_refused() {
    let (solver, query) = (Solver::new(pond("").unwrap()), Query::default());
    let alone =
        solver.level().played_with(None).replay(&Query::between((0, 0), (1, 0)), Cell::new(0, 0), [(East.step(), 1)]);
    let replay = alone.unwrap();
    for error in [
        solver.cost(&query).err(),
        solver.solve_nearest(&query).err(),
        solver.field(&query).err(),
        solver.field_within(&query, 2.0).err(),
        solver.flow(&query).err(),
        solver.flow_within(&query, 2.0).err(),
        solver.ties(&query).err(),
        solver.audit(&query).err(),
        solver.why_not(&query).err(),
        solver.would_cut(&query, [(1, 1)]).err(),
        solver.prospect(&query, &replay).err(),
        solver.why_not_after(&query, &replay).err(),
        solver.first_loss(&query, &replay, None).err(),
        Reader::new().read_route(Source::bytes("R"), solver.level()).err(),
    ] {
        assert!(error.as_ref().is_some_and(|error| error.to_string().contains("crowd")), "{error:?}");
    }
}

#[test]
fn a_scenarios_rows_are_walkers() {
    let read = |reader: Reader, rows: &[&str], count| {
        let text = String::from_iter(rows.iter().map(|row| format!("0 a.map {row} 1\n").replace(' ', "\t")));
        let text = format!("version 1\n{text}");
        reader.with_scenario(Source::bytes(&text).with_name("a.scen"), count)?.read(Source::bytes(MAP))
    };
    let rows = ["3 2 0 0 2 1", "3 2 1 1 0 0", "9 9 0 0 0 0"];
    let level = read(Reader::new(), &rows, Some(2)).unwrap().level;
    let walkers = [Piece::at([(0, 0)]).with_goal([(2, 1)]), Piece::at([(1, 1)]).with_goal([(0, 0)])];
    assert_eq!((level.crowd(), &level.moves().steps), (Some(&Team::at_once(walkers)), &Steps::Four));
    let ruled = read(with_rules("moves.steps = 'eight'\nteam.leave = true"), &rows[..2], None).unwrap();
    assert!(ruled.level.crowd().unwrap().leave && ruled.level.moves().steps == Steps::Eight);
    assert!(ruled.notes[0].contains("2 walkers"));
    for (second, count, says) in [
        ("9 9 0 1 1 1", 2, "for a map of 9 x 9"),
        ("3 2 0 1 1 1", 3, "ends after 2 rows"),
        ("3 2 0 0 1 1", 2, "walker 0 is on [0, 0] too"),
        ("3 2 2 0 1 1", 2, "the start [2, 0] is a wall"),
        ("3 2 0 1 2 0", 2, "the goal [2, 0] is a wall"),
        ("3 2 0 1 7 0", 2, "off the map"),
    ] {
        let error = read(Reader::new(), &[rows[0], second], Some(count)).unwrap_err().to_string();
        assert!(error.starts_with("a.scen:3:") && error.contains(says), "{error}");
    }
}

#[test]
fn a_plan_is_typed_or_json() {
    let level = pond("").unwrap();
    let read = |text: &str| Reader::new().read_plan(Source::bytes(text), &level).map(|plan| plan.routes().to_vec());
    let routes = vec![vec![(South.step(), 1), (East.step(), 2)], vec![(Step::WAIT, 1)]];
    let json = r#"{"routes": [{"start": [0, 0], "actions": [{"step": [0, 1]}, {"step": [1, 0], "repeat": 2}]}, {"actions": [{"step": [0, 0]}]}]}"#;
    for text in ["ann: D R2\n1: wait", "Tomorrow morning\n1: ., 0: D\n  R2 # there", "ann: D 1: stay; ann: 2R", json] {
        assert_eq!(read(text).unwrap(), routes, "{text}");
    }
    assert_mistake(&read("ann: D\nanne: R").unwrap_err(), 2, "anne", "did you mean `ann`");
    assert_mistake(&read("RRD").unwrap_err(), 1, "RRD", "which walker");
    assert_mistake(&read("1: .\nann: from [1, 1] R").unwrap_err(), 2, "from [1, 1] R", "starts on [0, 0]");
    assert_mistake(&read(r#"{"routes": []}"#).unwrap_err(), 1, "{", "the level has 2 walkers");
}

#[cfg(feature = "mapf")]
#[test]
fn the_yaml_of_lib_multi_robot_planning_is_a_crowd() {
    let yaml = "agents:\n- {start: [0, 0], goal: [2, 0], name: a}\n- start: !!python/tuple [2, 0]\n  \
                potentialGoals: [[2, 0], [0, 1]]\nmap:\n  dimensions: [3, 2]\n  obstacles:\n  - !!python/tuple [2, 1]\n";
    let walkers =
        [Piece::at([(0, 0)]).with_goal([(2, 0)]).with_name("a"), Piece::at([(2, 0)]).with_goal([(2, 0), (0, 1)])];
    let level = Level::from_map("...\n..#").team(Team::at_once(walkers)).build().unwrap();
    assert_eq!(load(&format!("An instance\n```yaml\n{yaml}```")).unwrap().level, level);
    assert_eq!(Reader::new().read(Source::bytes(yaml).with_name("a.yaml")).unwrap().level, level);
    for (old, new, line, says) in [
        ("tuple [2, 0]", "tuple [2, 1]", 3, "the start [2, 1] is a wall"),
        ("[0, 1]]", "[2, 1]]", 4, "the goal [2, 1] is a wall"),
        (", [0, 1]]", "]", 4, "too few `potentialGoals`"),
        ("tuple [2, 1]", "tuple [3, 1]", 7, "the obstacle [3, 1] is off the map"),
        ("[3, 2]", "[3, -2]", 6, "a whole number from 0"),
        ("[3, 2]", "[3]", 6, "two whole numbers"),
        ("  obstacles", "  dynamic_obstacles", 7, "unknown key `dynamic_obstacles`"),
        ("[3, 2]", &"['a]', ".repeat(200), 6, "nesting limit"),
    ] {
        let error = load(&yaml.replace(old, new)).unwrap_err();
        assert!(error.to_string().contains(says) && super::pointed_at(error.diagnostic()).0 == line, "{error}");
    }
    let schedule = "statistics:\n  cost: 1\nschedule:\n  agent1:\n    - {x: 2, y: 0, t: 0}\n    - {x: 1, y: 0, t: 1}\n";
    let read = |text: &str| Reader::new().read_plan(Source::bytes(text), &level);
    assert_eq!(read(schedule).unwrap().routes(), [vec![], vec![(Step::new(-1, 0), 1)]]);
    assert_mistake(&read(&schedule.replace("t: 1}", "t: 3}")).unwrap_err(), 4, "agent1", "`t: 3`");
}

#[test]
fn walkers_are_found_that_are_stranded_or_share_a_goal() {
    let walkers = [
        Piece::at([(0, 0)]).with_goal([(1, 1)]).with_steps([East]),
        Piece::at([(1, 0)]).with_goal([(1, 1)]),
        Piece::at([(3, 0)]).with_goal([(0, 1)]),
        Piece::at([(3, 1)]),
    ];
    let level = |leave| Level::from_map("..#.\n..#.").team(Team::at_once(walkers.clone()).with_leave(leave)).build();
    assert_eq!(level(false).unwrap().stranded_walkers().unwrap(), [0, 2]);
    assert_eq!(level(false).unwrap().shared_goals(), [([0, 1], Cell::new(1, 1))]);
    assert_eq!(level(true).unwrap().shared_goals(), []);
}
