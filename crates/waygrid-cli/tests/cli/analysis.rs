//! `field` and `check`.

use std::fs;

use serde_json::{Value, json};

use crate::scratch::Scratch;

const TRAP: &str = "map = 'G.S>.'\n[tiles]\n'>' = { exits = ['east'] }\n";
const LOCKED: &str = "map = 'k.SDG'\n[tiles]\nk = { key = 'brass' }\nD = { door = 'brass' }\n";
const LATE: &str = "map = 'S.G'\n[[hazards]]\nat = [1, 0]\nfrom = 1000000000\n";

/// Runs the command among these files, and gives its exit code and its lines of JSON.
fn run(files: &[(&str, &str)], command: &str) -> (i32, Vec<Value>) {
    let scratch = Scratch::with(&[]);
    for (name, text) in files {
        fs::create_dir_all(scratch.path(name).parent().unwrap()).unwrap();
        fs::write(scratch.path(name), text).unwrap();
    }
    let ran = scratch.run(&format!("{command} --json"));
    (ran.code.unwrap(), ran.out.lines().map(|line| line.parse().unwrap()).collect())
}

fn on(level: &str, command: &str) -> (i32, Value) {
    let (code, lines) = run(&[("a.toml", level)], &format!("{command} a.toml"));
    (code, lines.into_iter().next().unwrap_or_default())
}

#[test]
fn a_field_has_a_cost_or_null_for_every_cell() {
    let level = "map = '''\nS3#\n..G\n'''";
    assert_eq!(on(level, "field"), (0, json!({"costs": [[0, 3, null], [1, 2, 3]]})));
    assert_eq!(on(level, "field --max-cost 2"), (0, json!({"costs": [[0, null, null], [1, 2, null]]})));
    assert_eq!(on(level, "field --to 1,1").1["route"]["actions"][1]["to"], json!([1, 1]));
    let (code, out_of_range) = on(level, "field --to 2,1 --max-cost 2");
    assert_eq!((code, out_of_range.get("route")), (1, Some(&Value::Null)));
    assert_eq!(on(level, "field --max-cost -1").0, 2);
    assert_eq!(on(LOCKED, "field --budget 1").0, 3);
}

#[test]
fn a_reverse_field_follows_one_way_tiles_and_the_walker() {
    let expected = json!({"costs": [[0, 1, 2, null, null]], "steps": [[null, [-1, 0], [-1, 0], null, null]]});
    assert_eq!(on(TRAP, "field --reverse"), (0, expected));
    assert_eq!(on(LOCKED, "field --reverse").1["costs"], json!([[4, 5, 6, 1, 0]]));
    assert_eq!(on(LOCKED, "field --reverse --key brass").1["costs"], json!([[4, 3, 2, 1, 0]]));
    assert_eq!(on(LOCKED, "field --reverse --key iron").0, 2);
}

#[test]
fn check_goes_through_a_folder_in_order_and_past_a_bad_file() {
    let files = [
        ("in/a.toml", LOCKED),
        ("in/b/broken.toml", "map = 'S?G'"),
        ("in/b/trap.toml", TRAP),
        ("in/c.toml", "map = 'S#G'"),
        ("in/notes.md", "Not a level."),
        ("in/.hidden/d.toml", TRAP),
    ];
    let (code, lines) = run(&files, "check in missing.toml --threads 3");
    let statuses = Vec::from_iter(lines.iter().map(|line| line["status"].as_str().unwrap()));
    assert_eq!((code, statuses), (2, vec!["ok", "error", "failed", "failed", "error"]));
    let known = ["solvable", "cost", "unique", "softlock"].map(|field| lines[0].get(field).cloned());
    assert_eq!(known, [json!(true), json!(6), json!(true), Value::Null].map(Some));
    assert!(lines[1]["message"].as_str().unwrap().contains("broken.toml:1:") && lines[1].get("solvable").is_none());
    let way_in = json!({"start": [2, 0], "actions": [{"step": [1, 0], "to": [3, 0], "tick": 1, "cost": 1}]});
    assert_eq!(lines[2]["softlock"], way_in);
    assert_eq!(lines[3]["findings"][0]["message"], "no route: the goal is sealed off by walls");
    assert_eq!(run(&[("in/notes.md", "")], "check in").0, 2);
}

#[test]
fn check_hides_no_file_that_may_be_a_level() {
    let scratch = Scratch::with(&[("a.txt", "S.G"), ("slip.toml", "Mpa = 'SG'"), ("rules.toml", "moves.wait = 1")]);
    let ran = scratch.run("check .");
    assert!(
        ran.exits(2).contains("slip.toml: error") && ran.err.contains("like a level: ./rules.toml\n"),
        "{}",
        ran.err
    );
}

#[test]
fn flags_choose_what_fails() {
    let room = "map = '''\nS.\n.G\n'''";
    for (level, flags, code) in [
        (TRAP, "", 1),
        (TRAP, " --allow softlock", 0),
        ("map = 'S#G'", " --allow unsolvable", 0),
        ("map = 'S#G'", " --allow unsolvable --par 2..", 1),
        ("map = 'SG.'", "", 0),
        ("map = 'SG.'", " --deny ties,unreached", 1),
        ("map = 'SGD'\ntiles.D.door = 'lost'", "", 0),
        ("map = 'SGD'\ntiles.D.door = 'lost'", " --deny warnings", 1),
        (room, " --deny warnings", 0),
        (room, " --deny ties", 1),
        (room, " --par 2", 0),
        (room, " --par 3..9", 1),
        (room, " --par 9..3", 2),
        (room, " --deny ties --allow ties", 2),
    ] {
        assert_eq!(on(level, &format!("check{flags}")).0, code, "{flags} on {level}");
    }
}

#[test]
fn what_a_budget_stops_is_unknown_and_left_out() {
    let (code, line) = on(LATE, "check --budget 1000");
    assert_eq!((code, &line["status"], &line["cost"]), (3, &json!("unknown"), &json!(2)));
    assert!(line.get("softlock").is_none() && line["message"].as_str().unwrap().contains("budget"));
    assert_eq!(run(&[("a.toml", TRAP), ("b.toml", LATE)], "check . --budget 1000").0, 3);
}

#[test]
fn a_quiet_check_looks_only_for_what_fails() {
    let (code, line) = on(LATE, "check --quiet --allow softlock --budget 1000");
    assert_eq!((code, &line["cost"], &line["findings"]), (0, &json!(2), &json!([])));
    assert!(["unique", "softlock", "message"].iter().all(|field| line.get(field).is_none()), "{line}");
    assert_eq!(on(TRAP, "check --quiet").0, 1);
}

#[test]
fn check_says_what_the_player_did_to_get_stuck() {
    let level = r#"map = ".DSkDG"
        vars.keys = 0
        tiles.k = { do = "keys += 1", becomes = "." }
        tiles.D = { if = "keys > 0", do = "keys -= 1", becomes = "." }"#;
    let expected = "softlock at (1, 0) on tick 3, from (2, 0) by: east, west x2. \
        The last move does it (spends a key: keys 1 → 0)";
    assert_eq!(on(level, "check").1["findings"][0]["message"], expected);
}
