//! Users' rules and other shapes in level files: what is refused, what is warned of, and where.

use waygrid::{Cell, Level, Source, Tile, Variable};

use super::{assert_mistake, load, pointed_at, with_rules};

/// Lines 1 to 4. A case defines `a`, and may redefine `b`.
const HEAD: &str = "map = 'Sa.bG'\nvars.keys = 0\n[tiles]\n_ = { plate = 'pad' }\n";

fn with_tiles(rules: &str) -> String {
    format!("{HEAD}{}", if rules.contains("b = {") { rules.into() } else { rules.replacen('\n', "\nb = {}\n", 1) })
}

#[test]
fn mistakes_in_users_rules_are_placed() {
    let cases = [
        ("a = { if = 'keys > 0 && pad' }\n", 1, "&&", "write `and`"),
        ("a = { if = \"\\u0031 + kyes\" }\n", 1, "kyes", "did you mean `keys`?"),
        ("a = { if = 'True' }\n", 1, "True", "did you mean `true`?"),
        ("a = { ticks = 'mud' }\n", 1, "mud", "`ticks` has the unknown name `mud`"),
        ("a = { cost = 'keys / 2' }\n", 1, "/", "`//`"),
        ("b = {}\na = { do = '''\nkeys += 1\nkeys -= hp\n''' }", 4, "hp", "under `[vars]`"),
        ("a = { do = 'keys = 1; pad = 0' }\n", 1, "pad", "is a plate"),
        ("a = { do = 'x += 1' }\n", 1, "x", "built in"),
        ("a = { if = 3 }\n", 1, "3", "an expression in quotes"),
        ("a = { ticks = 0 }\n", 1, "0", "at least 1"),
        ("a = { damage = 3 }\n", 1, "damage", "Health and potions"),
        ("a = { once = true }\n", 1, "once", "A crumbling floor"),
        ("a = { push = true }\n", 1, "push", "`crate = true`"),
        ("a = { becomes = 'floor' }\n", 1, "'floor'", "one map character"),
        ("a = { becomes = '?' }\n", 1, "'?'", "has no tile"),
        ("a = { becomes = 'c' }\nc = { cost = -1 }", 3, "-1", "tile 'c'"),
        ("a = { becomes = 'c' }\nc = { portal = [0, 0] }", 1, "'c'", "is a portal"),
        ("a = { becomes = '.', portal = [0, 0] }\n", 1, "'.'", "a portal cannot"),
        ("a = { portal = [3, 0] }\nb = { becomes = '.' }", 1, "[3, 0]", "cannot have `becomes`"),
        ("a = { portal = [3, 0] }\nb = { if = 'keys' }", 1, "[3, 0]", "cannot have `if`"),
        ("a = { portal = [3, 0] }\nb = { crate = true }", 1, "[3, 0]", "cannot have `crate`"),
        ("a = { portal = [3, 0], ice = 'keys' }\n", 1, "[3, 0]", "a portal cannot"),
        ("a = { crate = true, wall = true }\n", 1, "true", "on a wall"),
        ("a = { crate = true, deadly = true }\n", 1, "true", "on a pit"),
        ("a = { crate = true }\n'.' = { portal = [0, 0] }", 1, "true", "cannot be a portal"),
        ("a = { crate = true }\n[moves]\nsteps = 'knight'", 1, "true", "crates need"),
        ("a = { crate = true }\n[moves]\nsize = 2", 1, "true", "wide walker"),
        ("a = { becomes = '.' }\n[moves]\nsize = 2", 1, "'.'", "wide walker"),
        ("a = {}\n[moves]\ndo = 'air -= 1'", 4, "air", "unknown name"),
        ("a = {}\n[goal]\nif = 'keys and dx'", 4, "dx", "at rest"),
        ("a = {}\n[[cells]]\nat = [2, 0]\nif = 'keys >'", 5, "", "the expression ends"),
    ];
    for (rules, line, underlined, says) in cases {
        assert_mistake(&load(&with_tiles(rules)).unwrap_err(), 4 + line, underlined, says);
    }
}

#[test]
fn mistakes_in_variables_and_shapes_are_placed() {
    let cases = [
        ("map = 'S'\n[vars]\nhp = { start = 0, min = 1 }", 3, "hp", "below its `min` of 1"),
        ("map = 'S'\n[vars]\nhp = { start = 4, max = 3 }", 3, "hp", "above its `max` of 3"),
        ("map = 'S'\n[vars]\nhp = { max = 3 }", 3, "{ max = 3 }", "no `start`"),
        ("map = 'S'\n[vars]\nhp = 1.5", 3, "1.5", "a whole number"),
        ("map = 'S'\n[vars]\nhp = 9999999999", 3, "hp", "2^31"),
        ("map = 'S'\n[vars]\ndx = 0", 3, "dx", "built in"),
        ("map = 'S'\n[vars]\nred-keys = 0", 3, "red-keys", "could not name"),
        ("map = 'S'\nvars.pad = 0\ntiles._.plate = 'pad'", 2, "pad", "both a variable and a plate"),
        ("map = '.$'\nstart = [1, 0]\ntiles.'$'.crate = true", 2, "[1, 0]", "has a crate"),
        ("map = 'S.'\nwrap = 'x'", 2, "'x'", "at least 3 columns"),
        ("map = 'S..'\nwrap = true", 2, "true", "\"both\""),
        ("size = [4, 3]\nhex = 'odd-r'\nwrap = 'both'", 3, "'both'", "even number"),
        ("size = [4, 3]\nhex = 'odd_r'", 2, "'odd_r'", "did you mean `odd-r`?"),
        ("size = [4, 3]\nhex = 'odd-r'\nmoves.steps = 'four'", 3, "steps", "hexes"),
        ("size = [4, 3]\nhex = 'odd-r'\nmoves.corners = 0", 3, "corners", "`hex`"),
        ("size = [4, 3]\nhex = 'odd-r'\nmoves.size = 2", 3, "2", "`hex`"),
        ("size = [4, 3]\nhex = 'odd-r'\nmoves.facing = 'north'", 3, "'north'", "have no north"),
        ("size = [4, 3]\nhex = 'odd-q'\ntiles.'.'.exits = ['east']", 3, "['east']", "have no east"),
        ("size = [4, 3]\nhex = 'odd-q'\ngoal.metric = 'chebyshev'", 3, "'chebyshev'", "on hexes"),
        ("size = [4, 3]\nstart = [3, 0]\nmoves.size = 2", 2, "[3, 0]", "no room"),
        ("size = [4, 3]\nstart = [0, 0, 0]", 2, "[0, 0, 0]", "no `floors`"),
        ("size = [4, 3]\n[[links]]\nfrom = [1, 1]\nto = [1, 1]", 4, "[1, 1]", "to itself"),
        (
            "size = [4, 3]\n[[links]]\nfrom = [1, 1]\nto = [1, 2]\n[[links]]\nfrom = [9, 1]\nto = [1, 1]",
            6,
            "[9, 1]",
            "off",
        ),
        ("size = [4, 3]\n[[links]]\nfrom = [1, 1]", 2, "[[links]]", "`to`"),
        ("floors = ['S.', '...']", 1, "'...'", "floor 1 is 3 x 1, but floor 0 is 2 x 1"),
        ("floors = ['''\nS.\n..\n''', '''\n..\n.?\n''']", 6, "?", "cell [1, 1, 1]"),
        ("version = 1\nfloors = []", 2, "floors", "empty"),
        ("map = 'S'\nfloors = ['S']", 2, "floors", "not both"),
        ("floors = ['..', '..']\nstart = [1, 0]", 2, "[1, 0]", "as in `[1, 0, 0]`"),
        ("floors = ['..', '..']\nstart = [1, 0, 2]", 2, "[1, 0, 2]", "floors 0 to 1"),
        ("floors = ['..', '.a']\ntiles.a.cost = -1", 2, "-1", "cell [1, 0, 1]"),
        ("floors = ['..', '..']\n[[patrols]]\nwaypoints = [[0, 0, 0], [1, 0, 1]]", 3, "[1, 0, 1]", "one floor"),
    ];
    for (text, line, underlined, says) in cases {
        assert_mistake(&load(text).unwrap_err(), line, underlined, says);
    }
}

#[test]
fn likely_slips_are_warned_of() {
    let cases = [
        ("map = 'Sa'\ntiles.a = { key = 'k', drop = 'k' }", 2, "'k'", "never held"),
        ("map = 'S.'\ntiles._.plate = 'pad'", 2, "'pad'", "always true"),
        ("map = 'Sa'\ntiles.a = { becomes = 'G' }", 2, "'G'", "does not bring the `goal`"),
        ("map = 'Sa'\ntiles.a = { becomes = '.', stairs = true }", 2, "'.'", "this tile's `stairs`"),
        ("map = 'S.'\ntiles.S = { becomes = '#', start = true }", 2, "'#'", "this tile's `start`"),
        ("map = 'Sa'\ntiles.a.becomes = 'b'\ntiles.b.door = 'red'", 3, "'red'", "never opens"),
        ("size = [3, 3]\nmoves.size = 2\ngoal.at = [2, 2]", 3, "[2, 2]", "no room"),
    ];
    for (text, line, underlined, says) in cases {
        let warnings = load(text).unwrap().warnings;
        assert!(warnings.len() == 1 && warnings[0].to_string().contains(says), "{text}: {warnings:?}");
        assert_eq!(pointed_at(&warnings[0]), (line, underlined));
    }
}

#[test]
fn only_tiles_that_can_appear_count() {
    let text =
        "map = 'Sa'\ngoal.keys = ['red']\n[tiles]\na.becomes = 'b'\nb.key = 'red'\nc = { if = '1 +', do = 'q = 1' }";
    assert_eq!(load(text).unwrap().warnings, []);
    assert!("{ if = '1 +' }".parse::<Tile>().is_err());
}

#[test]
fn a_tile_with_no_cost_costs_its_ticks() {
    let text = "map = 'ab1.'\n[tiles]\na.ticks = 3\nb = { ticks = 3, cost = 1 }\n[[cells]]\nat = [[0, 0], [2, 0], [3, 0]]\nticks = 5";
    let level: Level = text.parse().unwrap();
    let tiles = Vec::from_iter(level.cells().map(|(_, tile)| (tile.ticks(), tile.cost())));
    assert_eq!(tiles, [(5, 5.0), (3, 1.0), (5, 1.0), (5, 5.0)]);
}

#[test]
fn a_rules_file_changes_variables_key_by_key() {
    let base = "map = 'S'\nvars.hp = { start = 3, min = 1, max = 5 }";
    let level = with_rules("title = 'Hard'\nvars.hp = 2").read(Source::bytes(base)).unwrap().level;
    assert_eq!(Vec::from_iter(level.variables()), [("hp", &Variable::new(2).with_min(1).with_max(5))]);
    assert_eq!(level.to_toml().parse::<Level>().unwrap().title(), Some("Hard"));
}

#[test]
fn waypoints_are_walked_on_hexes_and_upper_floors() {
    let path = |text: &str| Vec::from_iter(text.parse::<Level>().unwrap().patrols()[0].path());
    let hexes = "size = [4, 4]\nhex = 'odd-r'\n[[patrols]]\nwaypoints = [[0, 3], [2, 0]]\nrepeat = 'once'";
    assert_eq!(path(hexes), [(0, 3), (1, 2), (1, 1), (2, 0)].map(Cell::from));
    let upstairs = "floors = ['...', '...']\n[[patrols]]\nwaypoints = [[0, 0, 1], [2, 0, 1]]";
    assert_eq!(path(upstairs), [0, 1, 2, 1].map(|x| Cell::from((x, 0, 1))));
}
