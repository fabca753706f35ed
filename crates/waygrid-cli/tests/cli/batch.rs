//! `batch` as a game engine drives it.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use serde_json::{Value, json};

use crate::scratch::Scratch;

const POND: &str = "map = '''\nS.~.G\n.....\n'''\ntiles.'~' = { wall = true }\nprofiles.duck.tiles.'~' = { cost = 1 }";

#[test]
fn each_line_of_json_is_answered_before_the_next_is_sent() {
    let scratch = Scratch::with(&[("pond.toml", POND)]);
    let mut child = scratch.command("batch pond.toml -").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let (mut requests, mut answers) =
        (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()).lines());
    let mut ask = |line: &str| {
        writeln!(requests, "{line}").unwrap();
        serde_json::from_str::<Value>(&answers.next().unwrap().unwrap()).unwrap()
    };
    assert_eq!(ask(r#"{"from": [0.0, 0.0], "to": [4, 0]}"#)["cost"], 6);
    assert_eq!(ask(r#"{"profile": "duck"}"#)["cost"], 4);
    assert_eq!(ask(r#"{"avoid": [[0, 0], [2, 1]]}"#)["status"], "unreachable");
    assert_eq!(ask(r#"{"extra": [[2, 1, 5]]}"#)["cost"], 11);
    for (line, words) in [
        ("{", "EOF"),
        ("[1]", "an object"),
        (r#"{"form": [0, 0]}"#, "`form`"),
        (r#"{"from": [-1, 0]}"#, "`from` must be"),
        (r#"{"avoid": [[9, 9]]}"#, "off the map"),
        (r#"{"extra": [[1, 1, -2]]}"#, "from 0 up"),
        (r#"{"profile": "duk"}"#, "did you mean `duck`"),
        (r#"{"set": [[1, 1]]}"#, "`set` and `tile`"),
        (r#"{"add_dangers": {"hazards": [{"at": [9, 9]}]}}"#, "hazards: the hazard at [9, 9]"),
        (r#"{"set": [[1, 1]], "tile": "?"}"#, "not defined"),
        (r##"{"set": [[2, 1], [9, 9]], "tile": "#"}"##, "off the map"),
    ] {
        let answer = ask(line);
        assert!(answer["status"] == "error" && answer["message"].as_str().unwrap().contains(words), "{answer}");
    }
    assert_eq!(ask("{}")["cost"], 6);
    assert_eq!(ask(r#"{"set": [[2, 1], [1, 1]], "tile": "~"}"#), json!({ "status": "ok" }));
    assert_eq!(ask("{}")["status"], "unreachable");
    assert_eq!(ask(r#"{"profile": "duck", "from": [0, 1], "to": [3, 1]}"#)["cost"], 3);
    drop(requests);
    assert_eq!(child.wait().unwrap().code(), Some(2));
}

#[test]
fn any_command_takes_a_profile() {
    let scratch = Scratch::with(&[("pond.toml", POND)]);
    assert_eq!(scratch.run("solve pond.toml --profile duck --json").json(0)["cost"], 4);
    scratch.run("solve pond.toml --profile goose").fails(2, "the level has `duck`");
}

#[test]
fn convert_keeps_profiles() {
    let rules = "tiles.'~'.wall = true\n[profiles.duck]\ntiles.'~'.cost = 'depth'\nvars.depth = 2";
    let scratch = Scratch::with(&[("pond.txt", ".~.\n.#.\n...\n"), ("rules.toml", rules)]);
    let run = scratch.run("convert pond.txt --rules rules.toml --from 0,0 --to 2,0 --var depth=3 -o pond.toml");
    assert_eq!(run.err, "");
    assert_eq!(scratch.run("solve pond.toml --json").json(0)["cost"], 6);
    assert_eq!(scratch.run("solve pond.toml --profile duck --json").json(0)["cost"], 4);
    assert!(!scratch.run("convert pond.toml --profile duck").out.contains("profiles"));
    scratch.run("convert pond.toml --var deep=3").fails(2, "no variable called `deep`");
    let scratch = Scratch::with(&[("dry.toml", "map = 'S2G'\nprofiles.fish.tiles.2.wall = true")]);
    scratch.run("convert dry.toml --from 1,0").fails(2, "in the profile `fish`");
}

#[test]
fn a_long_batch_prepares_by_itself_and_a_short_one_does_not() {
    let row = |y: u32| String::from_iter((0..24).map(|x| char::from(b'1' + ((x * x + 5 * y * y + x * y) % 9) as u8)));
    let map = Vec::from_iter((0..24).map(row)).join("\n");
    let queries = |count: u32| String::from_iter((0..count).map(|nth| format!("0,{},23,{}\n", nth % 24, nth % 23)));
    let level = format!("map = '''\n{map}\n'''");
    let scratch = Scratch::with(&[("hills.toml", &level), ("few.csv", &queries(40)), ("many.csv", &queries(2000))]);
    let [few, many] = ["few", "many"].map(|name| scratch.run(&format!("batch hills.toml {name}.csv")));
    assert!(!few.err.contains("preparing") && many.err.contains("preparing"), "{}{}", few.err, many.err);
    assert!(many.exits(0).starts_with(few.exits(0)));
}

#[test]
fn a_printed_route_may_add_to_a_changing_cost_and_avoid_a_crate() {
    let level = "map = \"S~G\\n$..\"\ntiles.'~' = { cost = 'x + 1' }\ntiles.'$' = { crate = true }";
    let desk = Scratch::with(&[("level.toml", level), ("asked", r#"{"extra": [[1, 0, 5]], "avoid": [[0, 1]]}"#)]);
    assert_eq!(desk.run("batch level.toml asked --routes").json(0)["cost"], 8);
}

#[test]
fn every_case_of_the_shared_table_is_answered_in_order_with_its_id() {
    for (level, cases) in crate::table::levels() {
        let line = |(id, (request, _)): (usize, &crate::table::Case)| {
            let mut request = request.clone();
            request["id"] = json!([id]);
            format!("{request}\n")
        };
        let scratch =
            Scratch::with(&[("level.toml", &level), ("asked", &String::from_iter(cases.iter().enumerate().map(line)))]);
        for command in ["batch level.toml asked", "batch level.toml asked --routes"] {
            let answers =
                Vec::from_iter(scratch.run(command).out.lines().map(|it| serde_json::from_str::<Value>(it).unwrap()));
            assert_eq!(answers.len(), cases.len());
            for (id, (case, answer)) in cases.iter().zip(&answers).enumerate() {
                assert_eq!(answer["id"], json!([id]));
                crate::table::assert_answers(case, answer);
            }
        }
    }
}
