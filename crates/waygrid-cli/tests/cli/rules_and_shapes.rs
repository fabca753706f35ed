//! Variables, Sokoban, hexes, floors and links, through every command.

use serde_json::json;

use crate::scratch::Scratch;

const TOWER: &str =
    "floors = ['S/#.', '#/.G']\ntiles.'/'.stairs = true\n[[links]]\nfrom = [0, 0, 0]\nto = [3, 0, 1]\ncost = 9";
const KEYS: &str = "map = '.DSkDG'\nvars.keys = 0\n[tiles]\nk = { do = 'keys += 1', becomes = '.' }\n\
                    D = { if = 'keys > 0', do = 'keys -= 1', becomes = '.' }";

#[test]
fn cells_have_three_numbers_on_floors() {
    let scratch = Scratch::with(&[("tower.toml", TOWER), ("queries.csv", "0,0,0,2,0,1\n0,0,2,0")]);
    let answer = scratch.run("solve tower.toml --json").json(0);
    assert_eq!((&answer["cost"], &answer["start"]), (&json!(4), &json!([0, 0, 0])));
    assert_eq!(
        answer["actions"][1],
        json!({ "step": [0, 0], "link": [1, 0, 1], "to": [1, 0, 1], "tick": 2, "cost": 1 })
    );
    assert_eq!(scratch.run("solve tower.toml --json --from 3,0,1 --to 1,0,0").json(0)["cost"], 3);
    scratch.run("solve tower.toml --from 3,0").fails(2, "which floor");
    scratch.run("solve tower.toml --from 3,0,2").fails(2, "off the map");

    let field = scratch.run("field tower.toml --json").json(0);
    assert_eq!(field["costs"], json!([[[0, 1, null, null]], [[null, 2, 3, 4]]]));
    assert!(scratch.run("field tower.toml").exits(0).contains("Floor 1"));
    let batch = scratch.run("batch tower.toml queries.csv");
    assert!(
        batch.exits(2).contains("(0, 0, 0) to (2, 0, 1): cost 3") && batch.out.contains("x, y and z"),
        "{}",
        batch.out
    );
}

#[test]
fn routes_take_stairs_and_links() {
    let scratch = Scratch::with(&[("tower.toml", TOWER)]);
    std::fs::write(scratch.path("route.json"), scratch.run("solve tower.toml --json").exits(0)).unwrap();
    for (route, cost) in [
        ("route.json", 4),
        ("'from [0, 0, 0] R upstairs downstairs upstairs 2R'", 6),
        ("'link [3, 0, 1]'", 9),
        ("'link to (3, 0, 1), link by [-3, 0, -1], east, link [1, 0, 1] RR'", 22),
        (r#"'{"actions": [{"link": [3, 0, 1]}]}'"#, 9),
    ] {
        assert_eq!(scratch.run(&format!("verify tower.toml {route} --json")).json(0)["cost"], cost, "{route}");
    }
    assert!(scratch.run("verify tower.toml upstairs").exits(1).contains("no link or stairs"));
    scratch.run("verify tower.toml 'link [3, 0]'").fails(2, "three numbers");
}

#[test]
fn flags_change_the_shape() {
    let scratch = Scratch::with(&[("open.txt", "S....\n.....\n...G.\n.....")]);
    for (flags, cost) in [("", 5), ("--hex odd-r", 4), ("--hex odd-q", 4), ("--wrap x", 4), ("--size 2", 5)] {
        assert_eq!(scratch.run(&format!("solve open.txt --json {flags}")).json(0)["cost"], cost, "{flags}");
    }
    assert!(scratch.run("solve open.txt --size 3").err.contains("no room"));
    for route in ["SESEEE", "'2SE 2E'", "'southeast down-right RR'"] {
        assert_eq!(
            scratch.run(&format!("verify open.txt --hex odd-r {route} --json")).json(0)["optimal"],
            true,
            "{route}"
        );
    }
    assert!(scratch.run("convert open.txt --hex even-q --wrap y").exits(0).contains("hex = \"even-q\"\nwrap = \"y\""));
}

#[test]
fn a_key_that_is_used_up() {
    let scratch = Scratch::with(&[("keys.toml", KEYS)]);
    assert_eq!(scratch.run("check keys.toml --json").json(1)["status"], "failed");
    assert_eq!(scratch.run("check keys.toml --json --var keys=1").json(0)["status"], "ok");
    assert!(scratch.run("convert keys.toml --var keys=true").exits(0).contains("keys = 1"));
    scratch.run("solve keys.toml --var kyes=1").fails(2, "did you mean `keys`?");
    // Standing on the key's tile does not give another, and the opened door stays open.
    assert_eq!(scratch.run("verify keys.toml RRLRR --json").json(0)["losing_move"], 3);
}

#[test]
fn sokoban_is_solved_and_verified_in_lurd() {
    let set = "; First\n#####\n#@$.#\n#####\n\n; Second\n######\n#    #\n#@ $ #\n#  . #\n######\n";
    let scratch = Scratch::with(&[("set.xsb", set)]);
    assert!(scratch.run("solve set.xsb").exits(0).contains("LURD (moves 1, pushes 1): R"));
    let answer = scratch.run("solve set.xsb --level second --json --pushes").json(0);
    let lurd = answer["lurd"].as_str().unwrap();
    assert!(answer["cost"] == 1 && lurd.ends_with('D'), "{answer}");
    assert_eq!(scratch.run(&format!("verify set.xsb --level 2 {lurd} --pushes --json")).json(0)["optimal"], true);
    assert_eq!(scratch.run("verify set.xsb --level 2 u2rD --json").json(0)["cost"], 4);
    assert_eq!(scratch.run("check set.xsb --json").out.lines().count(), 2);
}
