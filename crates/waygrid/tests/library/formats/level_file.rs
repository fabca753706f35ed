use waygrid::{Cell, ErrorKind, Format, Level, Limit, Limits, Reader, Source, Steps, Tile};

use super::{assert_mistake, cost, load, load_as, pointed_at, with_rules};

/// Lines 1 to 4 of most levels here.
const MAP: &str = "map = '''\nS.k\n.#G\n'''\n";
const TILES: &str = "[tiles]\nk = { key = 'brass' }\n";

#[test]
fn mistakes_in_the_map_are_placed() {
    let cases = [
        ("map = '''\nS..\n.?G\n'''", 3, "?", "has no tile"),
        ("map = '''\n  S..\n  .?G\n'''", 3, "?", "[1, 1]"),
        ("map = \"S\\u002E.\\n.?G\"", 1, "?", "has no tile"),
        ("map = '''\nS..\n..\n..G\n'''", 3, "", "row 2"),
        ("map = '''\nS. G\n'''", 2, " ", "has no tile"),
        ("map = 'S'\nsize = [1, 1]", 2, "size", "not both"),
        ("size = [0, 3]", 1, "[0, 3]", "no cells"),
        ("size = [1, 2, 3]", 1, "[1, 2, 3]", "exactly two"),
        ("version = 2\nlayers = 3", 1, "2", "reads version 1"),
        ("mpa = '''\nS\n'''", 1, "mpa", "did you mean `map`?"),
        ("size = [2, 2]\nstart = [[0, 0], [2, 0]]", 2, "[2, 0]", "off the map"),
        ("size = [2, 2]\nstart = [0, -1]", 2, "-1", "off the map"),
        ("map = 'S#'\nstart = [1, 0]", 2, "[1, 0]", "is a wall"),
        ("map = 'S.'\n[[cells]]\nat = [0, 0]\nwall = true", 4, "true", "is a wall"),
        ("map = 'S.'\ngoal = [1, 0]", 2, "goal", "`[goal]`"),
        ("map = 'SP'\n[tiles]\nP = { portal = 'a' }", 3, "'a'", "no other end"),
    ];
    for (text, line, underlined, says) in cases {
        assert_mistake(&load(text).unwrap_err(), line, underlined, says);
    }
}

#[test]
fn mistakes_in_the_rules_are_placed() {
    let cases = [
        ("x = { cots = 2 }", 1, "cots", "did you mean `cost`?"),
        ("x = { conveyor = 'nroth' }", 1, "'nroth'", "did you mean `north`?"),
        ("x = { conveyor = 'up' }", 1, "'up'", "did you mean `north`?"),
        ("x = { height = 'high' }", 1, "'high'", "expected a number, found the text `high`"),
        ("x = { hazard = [1, 2] }", 1, "[1, 2]", "must be a table"),
        ("xy = { cost = 2 }", 1, "xy", "one character"),
        ("'.' = { cost = -2 }", 1, "-2", "from 0 up"),
        ("'.' = { wall = true, door = 'brass' }", 1, "'brass'", "a wall cannot"),
        ("'.' = { needs = 'swm' }\n[abilities.swim]", 1, "'swm'", "did you mean `swim`?"),
        ("start = [0, 0]", 1, "start", "top of the file"),
        ("[[cells]]\nat = [[0, 0], [9, 0]]", 2, "[9, 0]", "off the map"),
        ("[[cells]]\ncost = 2", 1, "[[cells]]", "missing key `at`"),
        ("[[cells]]\nat = [1, 0]\nspring = 0", 3, "0", "at least 1"),
        ("[hazards]\nat = [0, 0]", 1, "hazards", "double brackets"),
        ("[[hazards]]\nat = [[0, 0], [1, 0]]\n[[hazards]]\nat = [[1, 0], [7, 7]]", 4, "[7, 7]", "off the map"),
        ("[[hazards]]\nat = [0, 0]\nfrom = 3\nuntil = 3", 4, "3", "empty"),
        ("[[hazards]]\nat = [0, 0]\nuntil = 3\nevery = 0", 4, "0", "at least 1"),
        ("[[hazards]]\nat = [0, 0]\nfrom = -1", 3, "-1", "from 0 up"),
        ("[[fires]]\nat = [0, 0]\npace = 0", 3, "0", "at least 1"),
        ("[[patrols]]\npath = [[0, 0], [5, 0]]", 2, "[5, 0]", "off the map"),
        ("[[patrols]]\npath = [[0, 0]]\nrepeat = 'bonce'", 3, "'bonce'", "did you mean `bounce`?"),
        ("[[patrols]]\nfrom = 1", 1, "[[patrols]]", "`path` or `waypoints`"),
        ("[moves]\nsteps = [[1, 0], [0, 0]]", 2, "[[1, 0], [0, 0]]", "not a step"),
        ("[moves]\nmin_run = 3\nmax_run = 2", 2, "3", "above"),
        ("[moves]\ncorners = 0", 2, "corners", "needs `steps = \"eight\"`"),
        ("[moves]\nsteps = 'knight'\nturn = 0", 3, "turn", "needs"),
        ("[goal]\nkeys = ['brass', 'bras']", 2, "'bras'", "did you mean `brass`?"),
        ("[frame]\nscale = 0", 2, "0", "above 0"),
    ];
    for (rules, line, underlined, says) in cases {
        assert_mistake(&load(&format!("{MAP}{TILES}{rules}\n")).unwrap_err(), 6 + line, underlined, says);
    }
}

#[test]
fn warnings_are_placed() {
    let cases = [
        ("'.' = { door = 'bras' }", 1, "'bras'", "did you mean `brass`?"),
        ("'#' = { cost = 9 }", 1, "'#'", "no longer a wall"),
        ("[[hazards]]\nat = [1, 0]\nuntil = 4\nevery = 4", 4, "4", "never cools"),
        ("[[patrols]]\npath = [[0, 0], [1, 0], [2, 0]]", 2, "[2, 0]", "leaps"),
    ];
    for (rules, line, underlined, says) in cases {
        let warnings = load(&format!("{MAP}{TILES}{rules}\n")).unwrap().warnings;
        assert!(warnings.len() == 1 && warnings[0].to_string().contains(says), "{warnings:?}");
        assert_eq!(pointed_at(&warnings[0]), (6 + line, underlined));
    }
    assert_eq!(load(&format!("{MAP}{TILES}'#' = {{ wall = false }}")).unwrap().warnings, []);
}

#[test]
fn waypoints_are_walked_cell_by_cell() {
    let cases: [(&str, &[[u32; 2]]); 6] = [
        ("[[0, 0], [2, 0]]", &[[0, 0], [1, 0], [2, 0], [1, 0]]),
        ("[[0, 0], [2, 0], [0, 0]]", &[[0, 0], [1, 0], [2, 0], [1, 0]]),
        ("[[0, 0], [0, 2], [0, 2], [1, 2]]\nrepeat = 'once'", &[[0, 0], [0, 1], [0, 2], [0, 2], [1, 2]]),
        ("[[0, 0], [2, 1]]\nrepeat = 'bounce'", &[[0, 0], [1, 0], [1, 1], [2, 1]]),
        ("[[2, 2], [0, 0]]\n[moves]\nsteps = 'eight'", &[[2, 2], [1, 1], [0, 0], [1, 1]]),
        ("[[1, 1]]", &[[1, 1]]),
    ];
    for (waypoints, path) in cases {
        let level: Level = format!("size = [3, 3]\n[[patrols]]\nwaypoints = {waypoints}").parse().unwrap();
        assert_eq!(
            Vec::from_iter(level.patrols()[0].path()),
            path.iter().copied().map(Cell::from).collect::<Vec<_>>(),
            "{waypoints}"
        );
    }
}

#[test]
fn a_space_can_be_a_tile_and_cells_lie_in_order() {
    let text = "map = '''\n S \n'''\n[tiles]\n' ' = { cost = 2, ice = true }\n\
                [[cells]]\nat = [[0, 0], [2, 0]]\ncost = 5\n[[cells]]\nat = [2, 0]\nice = false";
    let level: Level = text.parse().unwrap();
    assert_eq!(level.tile((0, 0)), Some(&Tile::floor().with_cost(5.0).with_ice(true)));
    assert_eq!(level.tile((2, 0)), Some(&Tile::floor().with_cost(5.0)));
}

#[test]
fn rules_redefine_the_characters_of_any_map() {
    let reader = with_rules("start = [0, 0]\n[tiles]\nW = { cost = 7 }\n[goal]\nat = [2, 0]");
    for text in
        [".W.", "map = '.W.'\n[tiles]\nW = { wall = true }", "1,W,1", "type octile\nheight 1\nwidth 3\nmap\n.W."]
    {
        assert_eq!(cost(&reader.read(Source::bytes(text)).unwrap().level), Some(8.0), "{text}");
    }
    let contest = reader.with_format(Format::Springs).read(Source::bytes("1 3\n0\n1 1\n1 2")).unwrap();
    assert!(contest.warnings[0].message().contains("no map characters"));
}

#[test]
fn a_table_that_seems_meant_for_the_map_is_not_passed_over() {
    let springs = |rules| with_rules(rules).with_format(Format::Springs).read(Source::bytes("1 3\n0\n1 1\n1 2"));
    assert_mistake(&springs("[tiles]\n'.' = { cost = 2 }").unwrap_err(), 1, "tiles", "`[[cells]]`");
    assert_mistake(&springs("profiles.slow.tiles.'.'.cost = 2").unwrap_err(), 1, "profiles", "no map characters");
    assert_eq!(springs("tiles.'#'.wall = true\n[[cells]]\nat = [0, 0]\nbecomes = '#'").unwrap().warnings, []);

    let table = |rules| with_rules(rules).read(Source::bytes("S,2,G"));
    assert_mistake(&table("[names]\nWater = { cost = 3 }").unwrap_err(), 1, "names", "`[tiles]`");
    let for_both = table("names.Water.cost = 3\ntiles.2.cost = 3").unwrap();
    assert_eq!((cost(&for_both.level), for_both.warnings), (Some(4.0), vec![]));

    assert_mistake(&load("map = 'S2G'\nnames.2.wall = true").unwrap_err(), 2, "2", "`[tiles]`");
    assert_eq!(cost(&load("map = 'S2G'\nnames.Water.wall = true").unwrap().level), Some(3.0));
}

#[test]
fn a_mistyped_first_key_is_no_title() {
    let slips = [
        "wrap: \"x\"",
        "wrap \"x\"",
        "wrap x",
        "Wrap: X",
        "warp: both",
        "wrap：x",
        "wrapping: \"x\"",
        "\"wrap\": \"x\",",
        "- wrap: x",
        "hex - odd-r",
        "hex oddr",
        "[moves",
        "moves]",
        "moves:",
        "moves.wait 1",
        "steps: eight",
        "Steps eight",
        "Wait: 1",
        "diagonals true",
        "start 0 0",
        "Start [0, 0]",
        "\"~\": { cost: 3 }",
        "S..G",
    ];
    for slip in slips {
        let line = |error: waygrid::Error| error.diagnostic().location().unwrap().line;
        assert_eq!(
            load_as(Format::Level, format!("Crypt\n{slip}\nmap = 'S.G'\n")).map_err(line).err(),
            Some(2),
            "{slip}"
        );
        let rules = Reader::new().with_rules(Source::bytes(&format!("{slip}\n[goal]\nby = 9\n")));
        assert_eq!(rules.map_err(line).err(), Some(1), "{slip}");
    }
    assert!(Reader::new().with_rules(Source::bytes("Allow diagonals\n")).is_err());
}

#[test]
fn a_title_or_a_fence_makes_no_difference() {
    let titles = [
        "The Crypt",
        "Level 3: The Crypt",
        "Level four",
        "Map 1",
        "Map:",
        "Hex maze",
        "Start here",
        "Title: Crypt",
        "\"The Crypt\"",
        "**Floor 2**",
        "crypt.toml",
        "my first level",
        "第一关：1",
        "Crypt\n=====\n\n```toml",
    ];
    for title in titles {
        let end = if title.ends_with("```toml") { "```\n" } else { "" };
        let loaded = load_as(Format::Level, format!("{title}\nmap = 'S.G'\n{end}")).unwrap();
        assert_eq!((cost(&loaded.level), loaded.notes.len()), (Some(2.0), 1), "{title}");
    }
}

/// Some of the choices, a line each.
fn some_lines(random: &mut fastrand::Rng, prefix: &str, choices: &[&str]) -> String {
    choices.iter().filter(|_| random.u8(..4) == 0).map(|line| format!("{prefix}{line}\n")).collect()
}

/// Random keys of those that a level and a profile share. The first `defined` characters are sure to have a tile.
fn unit_keys(random: &mut fastrand::Rng, prefix: &str, defined: usize) -> String {
    let tiles = [
        "{}",
        "{}",
        "{ wall = true }",
        "{ wall = true }",
        "{ cost = 2.5 }",
        "{ ticks = 2 }",
        "{ start = true }",
        "{ goal = true, cost = 3 }",
        "{ becomes = 'b' }",
        "{ becomes = '#' }",
        "{ crate = true }",
        "{ plate = 'pad' }",
        "{ key = 'brass', ice = true }",
        "{ door = 'silver' }",
        "{ door = 'gold' }",
        "{ fences = ['east'], hazard = { until = 2 } }",
    ];
    let mut keys = String::new();
    for (index, character) in "ab~é.#2SG".chars().enumerate() {
        if index < defined || random.u8(..6) == 0 {
            keys += &format!("{prefix}tiles.'{character}' = {}\n", random.choice(tiles).unwrap());
        }
    }
    let number = random.u8(..3);
    let steps = [
        "moves.steps = 'four'".into(),
        format!("moves = {{ steps = 'eight', corners = {number}, diagonal = 'sqrt2' }}"),
    ];
    let moves = [format!("moves.wait = {number}"), "moves = { steps = 'eight', diagonal = 2, corners = 1 }".into()];
    let moves = random.choice(steps.iter().chain(&moves).collect::<Vec<_>>()).unwrap();
    let (swim, hp) = (format!("abilities.swim.cost = {number}"), format!("vars.hp = {{ start = {number}, max = 5 }}"));
    keys + &some_lines(random, prefix, &[moves, &swim, "abilities.fly = {}", &hp, "vars.air = 3"])
}

#[test]
fn random_profiles_read_back_equal() {
    let mut written = 0;
    for seed in 0..1_500 {
        let random = &mut fastrand::Rng::with_seed(seed);
        let profiles = |random: &mut fastrand::Rng, names: [&str; 2]| {
            String::from_iter(names.map(|name| unit_keys(random, &format!("profiles.{name}."), 0)))
        };
        let cell =
            |random: &mut fastrand::Rng| random.choice(Vec::from_iter("ab~é...#2SG".chars())).unwrap().to_string();
        let rows = Vec::from_iter((0..3).map(|_| Vec::from_iter((0..4).map(|_| cell(random)))));
        let drawn = |separator| String::from_iter(rows.iter().map(|row| row.join(separator) + "\n"));
        let own = unit_keys(random, "", 0) + &profiles(random, ["duck", "goat"]);
        let (format, text) = match seed % 4 {
            0 => (Format::Maze, drawn("")),
            1 => (Format::Csv, drawn(",")),
            2 => (Format::Level, format!("map = {:?}\n{own}", drawn(""))),
            _ => (Format::Level, format!("size = [21, 20]\n{own}")),
        };
        let others = ["start = [1, 1]", "goal.at = [[3, 2], [0, 0]]", "[[cells]]\nat = [[0, 0], [2, 1]]\nticks = 3"];
        let rules =
            unit_keys(random, "", 4) + &profiles(random, ["duck", "'big cat'"]) + &some_lines(random, "", &others);
        let Ok(loaded) = with_rules(&rules).with_format(format).read(Source::bytes(&text)) else { continue };
        let file = loaded.level.to_toml_with_profiles(&loaded.profiles);
        let file = file.unwrap_or_else(|error| panic!("seed {seed}: {error}\n{text}\n{rules}"));
        let read = load(&file).unwrap();
        assert!(read.level == loaded.level && read.profiles == loaded.profiles, "seed {seed}:\n{file}");
        written += 1;
    }
    assert!(written > 750, "only {written} levels were well formed");
}

#[test]
fn a_profile_keeps_its_characters_and_one_that_cannot_be_written_is_refused() {
    let pond = load("map = 'S~#G'\ntiles.'~'.wall = true\nprofiles.duck.tiles.'~'.cost = 2").unwrap();
    assert!(pond.level.to_toml_with_profiles(&pond.profiles).unwrap().contains("S~#G"));
    for other in ["S.G", "map = 'S..G'\nwrap = 'x'"] {
        assert!(pond.level.to_toml_with_profiles(&[("duck".into(), other.parse().unwrap())]).is_err());
    }
}

#[test]
fn rules_merge_keys_and_add_dangers() {
    let base =
        "map = 'S..G'\n[moves]\nsteps = 'eight'\ncorners = 1\nwait = 2\n[goal]\nby = 9\n[[hazards]]\nat = [1, 0]";
    let rules = "[moves]\nsteps = 'four'\nturn = 1\n[goal]\nwithin = 1\n[[hazards]]\nat = [2, 0]";
    let level = with_rules(rules).read(Source::bytes(base)).unwrap().level;
    let moves = level.moves();
    assert_eq!((&moves.steps, moves.corners, moves.wait, moves.turn), (&Steps::Four, 0, Some(2.0), 1.0));
    assert_eq!((level.goal().by, level.goal().within, level.hazards().count()), (Some(9), 1, 2));

    let error = with_rules("[[hazards]]\nat = [8, 0]").read(Source::bytes(base).with_name("base.toml")).unwrap_err();
    assert_mistake(&error, 2, "[8, 0]", "rules.toml:2:6: ");
    let error = Reader::new().with_rules(Source::bytes(base)).unwrap_err();
    assert_mistake(&error, 1, "map", "a rules file cannot have");
}

#[test]
fn limits_are_named() {
    let small = Limits::default().with_file_size(99).with_cells(400).with_dangers(10);
    let cases = [
        (".".repeat(100), Limit::FileSize),
        ("size = [21, 20]".into(), Limit::Cells),
        ("size = [20, 1]\n[[patrols]]\nwaypoints = [[0, 0], [19, 0]]".into(), Limit::Dangers),
    ];
    for (text, limit) in cases {
        for source in [Source::bytes(&text), Source::stream(text.as_bytes())] {
            assert_eq!(
                Reader::new().with_limits(small.clone()).read(source).unwrap_err().kind(),
                ErrorKind::Limit(limit)
            );
        }
    }
    let deep = format!("start = {}{}", "[".repeat(100_000), "]".repeat(100_000));
    assert_eq!(load_as(Format::Level, deep).unwrap_err().kind(), ErrorKind::Limit(Limit::Syntax));
    assert_eq!(Level::open("no such level.toml").unwrap_err().kind(), ErrorKind::Io);
}

#[test]
fn awkward_levels_are_written_so_as_to_read_back() {
    let odd = "a \"b\" '''\\\n\r\u{7F}\u{A0}é，";
    let marks = Level::builder(3, 2)
        .starts([(2, 0), (0, 0), (0, 0)])
        .tile((1, 1), Tile::floor().with_goal(true).with_key(odd).with_needs(odd).with_exits([]))
        .tile((2, 1), Tile::wall().with_goal(true).with_cost(1e300).with_height(-0.1))
        .ability(odd, waygrid::Ability::default().with_charges(u64::MAX))
        .ability("", waygrid::Ability::default());
    let more_tiles_than_characters = Level::from_costs(200, (0..40_000).map(|index| f64::from(index) / 7.0));
    let empty = Level::builder(50, 50).start((1, 2));
    for level in [marks, more_tiles_than_characters, empty].map(|builder| builder.build().unwrap()) {
        let read = load(&level.to_toml()).unwrap();
        assert!(read.level == level && read.warnings.is_empty());
    }
}

#[test]
fn long_lists_of_cells_read_as_short_ones_do() {
    let many = "[1, 2],[3,4],\n".repeat(50);
    let plain = format!(
        "size = [9, 9]\n[[cells]]\nat = [{many}]\ncost = 2\n[[hazards]]\nat = [0, 0]\n[[hazards]]\nat = [\n{many}[8, 8]]\n\
         [[patrols]]\npath = [{many}]\n  [goal]\nat = [[5, 5], [6, 6]]\n[[fires]]\nat = [{many}]"
    );
    // A comment sends a list to the TOML parser.
    assert_eq!(load(&plain).unwrap().level, load(&plain.replace("],\n", "], #\n")).unwrap().level);
    assert_mistake(&load(&plain.replace("[8, 8]", "[8, 9]")).unwrap_err(), 109, "[8, 9]", "off the map");

    let reader = Reader::new().with_limits(Limits::default().with_memory(100_000));
    let path = format!("size = [9, 9]\n[[patrols]]\npath = [{}]", "[1, 1], ".repeat(5_000));
    assert_eq!(reader.read(Source::bytes(&path)).unwrap().level.patrols()[0].path().count(), 5_000);
    let tables = format!("size = [9, 9]\n{}", "[[hazards]]\nat = [1, 1]\n".repeat(5_000));
    assert_eq!(reader.read(Source::bytes(&tables)).unwrap_err().kind(), ErrorKind::Limit(Limit::Memory));
}

#[test]
fn many_entries_read_as_few_do() {
    let entry = |tick| format!("[[hazards]]\nat = [1, 1]\nfrom = {tick}\n");
    let text = format!("size = [9, 9]\n{}[goal]\nby = 3\n{}", String::from_iter((0..2_000).map(entry)), entry(2_000));
    let level = load(&text).unwrap().level;
    assert!(level.hazards().map(|hazard| hazard.window.from).eq(0..=2_000) && level.goal().by == Some(3));
    // A header that is written another way keeps its place in the list.
    assert_eq!(load(&text.replace("= 1500\n[[hazards]]", "= 1500\n[[ 'hazards' ]]")).unwrap().level, level);
    for (slip, underlined, says) in
        [("from = -1", "-1", "from 0 up"), ("every = 4", "4", "needs `until`"), ("from 1", "", "`=`")]
    {
        assert_mistake(&load(&text.replace("from = 1500", slip)).unwrap_err(), 4_504, underlined, says);
    }
    let nested =
        load("size = [2, 1]\n[[cells]]\nat = [0, 0]\n[[cells]]\nat = [1, 0]\n[cells.hazard]\nfrom = 2").unwrap();
    assert!(nested.level.cells().map(|(_, tile)| tile.hazard().is_some()).eq([false, true]));
}

#[test]
fn mistakes_in_names_are_placed() {
    for (entry, underlined, says) in
        [("A = { cots = 1 }", "{ cots = 1 }", "did you mean `cost`?"), ("A = true", "true", "or `false`")]
    {
        let error = Reader::new().with_rules(Source::bytes(&format!("[names]\n{entry}"))).unwrap_err();
        assert_mistake(&error, 2, underlined, says);
    }
}

/// To renew the file, run this test with `WAYGRID_BLESS=1`.
#[cfg(feature = "schema")]
#[test]
fn the_schema_in_the_repository_is_current() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../schema/level.schema.json");
    if std::env::var_os("WAYGRID_BLESS").is_some() {
        std::fs::write(path, Level::json_schema()).unwrap();
    }
    assert!(std::fs::read_to_string(path).unwrap() == Level::json_schema(), "{path} is stale");
}
