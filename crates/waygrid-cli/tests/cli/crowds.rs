//! Crowds, through the commands.

use serde_json::json;

use crate::scratch::Scratch;

/// Two walkers trade the ends of a corridor that has one niche.
const CORRIDOR: &str = "map = \"A...B\\n###.#\"\nteam.moves = 'at-once'\n\
                        walkers = [{ at = 'A', name = 'ann', goal = 'B' }, { at = 'B', name = 'bo', goal = 'A' }]";
const MAP: &str = "type octile\nheight 2\nwidth 5\nmap\n.....\n@@@.@\n";
const SCENARIO: &str = "version 1\n0\ta.map\t5\t2\t0\t0\t4\t0\t4\n0\ta.map\t5\t2\t4\t0\t0\t0\t4\n";

fn scratch() -> Scratch {
    let (narrow, parted) = (CORRIDOR.replace("###.#", "#####"), CORRIDOR.replace("A...B", "A#..B"));
    let rivals = CORRIDOR.replace("goal = 'A'", "goal = 'B'");
    let levels = [("narrow.toml", &*narrow), ("parted.toml", &parted), ("rivals.toml", &rivals)];
    Scratch::with(&[&levels[..], &[("c.toml", CORRIDOR), ("a.map", MAP), ("a.scen", SCENARIO)]].concat())
}

#[test]
fn a_scenario_is_solved_verified_and_converted() {
    let (scratch, level) = (scratch(), "a.map --scenario a.scen --walkers 2");
    let plan = scratch.run(&format!("solve {level} --budget 1M --json --stats")).json(0);
    assert_eq!((&plan["status"], &plan["cost"], &plan["bound"]), (&json!("solved"), &json!(11), &json!(11)));
    assert!(plan["stats"]["micros"].is_f64());
    std::fs::write(scratch.path("plan.json"), plan.to_string()).unwrap();
    assert_eq!(scratch.run(&format!("verify {level} plan.json --json")).json(0)["optimal"], true);
    scratch.run(&format!("convert {level} -o a.toml")).exits(0);
    assert!(scratch.run("solve a.toml --budget 1M").exits(0).contains("cost 11, proved the cheapest"));
    assert!(scratch.run(&format!("solve {level} --seconds 0 --json")).json(0)["cost"].as_u64() >= Some(11));
    scratch.run(&format!("convert {level} -o a.scen")).fails(2, "is an input");
}

#[test]
fn no_plan_names_the_walkers() {
    let scratch = scratch();
    assert!(scratch.run("solve narrow.toml").exits(1).contains("ann and bo block each other"));
    let answer = scratch.run("solve parted.toml --json").json(1);
    assert!(answer["blocked"].as_array().unwrap().len() == 1 && answer["reason"].is_string(), "{answer}");
}

#[test]
fn verify_judges_typed_plans() {
    let scratch = scratch();
    let verify = |plan: &str, flags: &str| scratch.run(&format!("verify c.toml '{plan}' {flags}"));
    assert!(verify("ann: R4, bo: L D wait U L3", "").exits(0).contains("It is a cheapest plan"));
    let dear = verify("ann: R4, bo: L D wait*3 U L3", "--json").json(0);
    assert_eq!((&dear["optimal"], &dear["cost"], &dear["best"]), (&json!(false), &json!(13), &json!(11)));
    let collision = json!({ "tick": 2, "walkers": [0, 1], "cell": [2, 0], "kind": "cover" });
    assert_eq!(verify("ann: R4, bo: L4", "--json").json(1)["collision"], collision);
    let illegal = verify("ann: R4, bo: D", "");
    assert!(illegal.exits(1).contains("bo breaks a rule at move 1") && illegal.err.contains("<argument>:1:14"));
}

#[test]
fn check_says_what_rules_out_a_plan() {
    let scratch = scratch();
    assert_eq!(scratch.run("check c.toml --par 11").exits(0), "c.toml: ok, par 11\n");
    assert!(scratch.run("check c.toml --par 12").exits(1).contains("par should be 12"));
    assert!(scratch.run("check rivals.toml").exits(1).contains("ann and bo both have to stay on (4, 0)"));
    assert!(scratch.run("check narrow.toml").exits(1).contains("block each other"));
    let parted = scratch.run("check parted.toml --json").json(1);
    assert_eq!((&parted["solvable"], parted["findings"].as_array().unwrap().len()), (&json!(false), 2));
}

#[test]
fn flags_for_the_other_kind_of_level_are_refused() {
    let scratch = scratch();
    for flags in ["--ties", "--nearest", "--from 0,0", "--to 1,0", "--var n=1"] {
        scratch.run(&format!("solve c.toml {flags}")).fails(2, "the level has a crowd");
    }
    for flags in ["--seconds 1", "--slack 2%", "--threads 2"] {
        scratch.run(&format!("solve a.map --from 0,0 --to 1,0 {flags}")).fails(2, "is for a crowd");
    }
    scratch.run("solve a.map --walkers 2").fails(2, "--scenario");
    scratch.run("field c.toml").fails(2, "the level has a crowd");
}
