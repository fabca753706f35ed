//! `solve`, `verify`, `batch`, `convert` and `judge`.

use std::io::{Seek, SeekFrom};

use serde_json::{Value, json};

use crate::scratch::{Ran, Scratch};

const GATE: &str = "map = 'S^=.G'\nmoves.wait = 0.5\n[tiles]\n'^' = { hazard = { until = 3 } }\n'=' = { ice = true }";

#[test]
fn solve_prints_the_promised_json_and_verify_reads_it() {
    let scratch = Scratch::with(&[("gate.toml", GATE)]);
    let solved = scratch.run_from("solve - --json", "gate.toml");
    let actions = json!([
        {"step": [0, 0], "repeat": 2, "to": [0, 0], "tick": 2, "cost": 1},
        {"step": [1, 0], "to": [1, 0], "tick": 3, "cost": 1},
        {"step": [1, 0], "to": [3, 0], "tick": 4, "cost": 1},
        {"step": [1, 0], "to": [4, 0], "tick": 5, "cost": 1},
    ]);
    assert_eq!(solved.json(0), json!({"status": "solved", "cost": 4, "ticks": 5, "start": [0, 0], "actions": actions}));
    std::fs::write(scratch.path("route.json"), &solved.out).unwrap();
    let verdict = scratch.run("verify gate.toml route.json --json").json(0);
    assert_eq!(verdict, json!({"valid": true, "optimal": true, "cost": 4, "best": 4}));
}

#[test]
fn no_route_comes_with_its_reason_and_region() {
    let scratch = Scratch::with(&[("split.txt", "S.#G\n.##.")]);
    let answer = scratch.run("solve split.txt --json").json(1);
    assert_eq!((&answer["status"], &answer["reason"]), (&json!("unreachable"), &json!("sealed")));
    assert_eq!(answer["region"], json!([{"at": [0, 0], "length": 2}, {"at": [0, 1], "length": 1}]));
    let nearest = scratch.run("solve split.txt --json --nearest").json(1);
    assert_eq!((&nearest["status"], &nearest["actions"][0]["to"]), (&json!("nearest"), &json!([1, 0])));
    assert!(scratch.run("solve split.txt").exits(1).ends_with("No route: the goal is sealed off by walls\n"));
}

#[test]
fn ties_are_counted() {
    let scratch = Scratch::with(&[("open.txt", "S..\n.G.")]);
    let ties = json!({"unique": false, "count": "2", "cells": [[0, 0], [1, 0], [0, 1], [1, 1]]});
    assert_eq!(scratch.run("solve open.txt --ties --json").json(0)["ties"], ties);
}

#[test]
fn from_and_to_are_in_the_frame_and_json_is_not() {
    let scratch =
        Scratch::with(&[("plot.toml", "size = [5, 3]\nframe = { origin = [-1, -0.5], scale = 0.5, y_up = true }")]);
    let answer = scratch.run("solve plot.toml --from -1,-0.5 --to '(1, 0.5)' --steps eight --json").json(0);
    assert_eq!((&answer["start"], &answer["ticks"]), (&json!([0, 2]), &json!(4)));
    scratch.run("solve plot.toml --from -2,0 --to 0,0").fails(2, "its top left cell is (-1, 0.5)");
}

#[test]
fn a_limit_names_its_flag() {
    let scratch = Scratch::with(&[("gate.toml", GATE)]);
    scratch.run("solve gate.toml --max-cells 4").fails(3, "`--max-cells`");
    scratch.run("solve gate.toml --max-file-size 9").fails(3, "`--max-file-size`");
    scratch.run("solve gate.toml --budget 1").fails(3, "`--budget`");
    scratch.run("solve gate.toml --max-cells 1K --max-memory 1G").exits(0);
}

#[test]
fn a_long_route_is_summarised_unless_all_is_asked_for() {
    let stairs = "size = [100, 100]\nstart = [0, 0]\ngoal.at = [99, 99]\nmoves.max_run = 2";
    let scratch = Scratch::with(&[("stairs.toml", stairs)]);
    let moves = |ran: Ran| ran.exits(0).lines().filter(|line| line.contains("east") || line.contains("south")).count();
    assert_eq!(moves(scratch.run("solve stairs.toml")), 39);
    assert_eq!(moves(scratch.run("solve stairs.toml --all")), 198);
}

#[test]
fn the_losing_move_can_be_any_tick_of_a_wait() {
    let level = "map = 'S.!.G'\nmoves.wait = 1\ntiles.'!' = { hazard = { until = 5 } }";
    let scratch = Scratch::with(&[("late.toml", level)]);
    for (route, number) in [("R 4wait 3R", 5), ("R 9000000wait 3R", 5), ("7wait 4R", 4), ("R 3wait R 2wait 2R", 6)] {
        assert_eq!(scratch.run(&format!("verify late.toml '{route}' --json")).json(0)["losing_move"], number);
    }
    assert!(scratch.run("show late.toml --route 'R 4wait 3R'").exits(0).contains("lose at move 5 (wait from (1, 0))"));
}

#[test]
fn verify_finds_the_losing_move_and_the_illegal_one() {
    let scratch = Scratch::with(&[("gate.toml", GATE), ("two.txt", "S.G.S")]);
    let late = scratch.run("verify gate.toml 'wait wait R L R R R' --json").json(0);
    assert_eq!(late, json!({"valid": true, "optimal": false, "cost": 6, "best": 4, "losing_move": 4}));
    let early = scratch.run("verify gate.toml 'wait R' --json").json(1);
    assert_eq!((&early["valid"], &early["illegal_move"]), (&json!(false), &json!(2)));
    assert!(scratch.run("verify gate.toml 'wait east'").err.contains("1 | wait east\n  |      ^^^^"));
    assert_eq!(scratch.run("verify two.txt LL --json").json(0)["optimal"], true);
    scratch.run("verify gate.toml missing.json").fails(2, "missing.json");
}

#[test]
fn batch_answers_in_order_and_goes_on_after_a_bad_line() {
    let scratch = Scratch::with(&[
        ("map.txt", "...#.\n...#."),
        ("mixed.csv", "9,9,0,0\n0,0,2,1\n0,0,4,0\n0,0,1,0,5\n0,0,1"),
        ("expected.csv", "0,0,2,1,3\n0,0,4,0,0"),
        ("wrong.csv", "0,0,2,1,2"),
    ]);
    let ran = scratch.run("batch map.txt mixed.csv --json --routes --threads 2 --prepare");
    let lines: Vec<Value> = ran.exits(2).lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let column = |name: &str| Value::from_iter(lines.iter().map(|line| line[name].clone()));
    assert_eq!(column("status"), json!(["error", "solved", "unreachable", "solved", "error"]));
    assert_eq!(column("line"), json!([1, 2, 3, 4, 5]));
    assert_eq!(column("cost"), json!([null, 3, null, 1, null]));
    assert_eq!(column("matches"), json!([null, null, null, false, null]));
    assert_eq!(lines[1]["actions"][2]["to"], json!([2, 1]));
    scratch.run("batch map.txt expected.csv").exits(0);
    assert_eq!(
        scratch.run("batch map.txt wrong.csv").exits(1),
        "line 1: (0, 0) to (2, 1): cost 3, but the file expects 2\n"
    );
}

#[test]
fn convert_keeps_the_flags() {
    let scratch = Scratch::with(&[("maze.txt", "S..\n..G")]);
    scratch.run("convert maze.txt --steps knight --from 0,1 --to 2,0 -o knight.toml").exits(0);
    assert_eq!(scratch.run("solve knight.toml --json").json(0)["actions"][0]["step"], json!([2, -1]));
}

#[test]
fn judge_reads_a_large_file_however_it_comes() {
    let meteors = format!("20001\n0 0 2\n{}", "400 400 9\n".repeat(20_000));
    let scratch =
        Scratch::with(&[("big.txt", &meteors), ("offset.txt", &format!("7 7\n{meteors}")), ("hit.txt", "1\n0 0 0")]);
    assert_eq!(scratch.run("judge meteor big.txt").exits(0), "2\n");
    assert_eq!(scratch.run_from("judge meteor", "big.txt").exits(0), "2\n");
    let mut partly_read = std::fs::File::open(scratch.path("offset.txt")).unwrap();
    partly_read.seek(SeekFrom::Start(4)).unwrap();
    assert_eq!(Ran::of(scratch.command("judge meteor").stdin(partly_read)).exits(0), "2\n");
    assert_eq!(scratch.run("judge meteor hit.txt").exits(0), "-1\n");
    scratch.run_from("judge meteor --strict", "big.txt").fails(2, "<stdin>:3:1");
}

#[test]
fn help_has_examples_and_completions_know_the_flags() {
    let scratch = Scratch::with(&[]);
    let help = scratch.run("--help");
    let listed =
        help.exits(0).lines().skip_while(|line| *line != "Commands:").skip(1).take_while(|line| !line.is_empty());
    let commands: Vec<_> = listed.filter_map(|line| line.strip_prefix("  ")?.split(' ').next()).collect();
    assert!(commands.contains(&"solve"));
    for command in commands.into_iter().filter(|command| !["", "help"].contains(command)) {
        assert!(
            scratch.run(&format!("{command} --help")).exits(0).contains(&format!("  waygrid {command}")),
            "{command}"
        );
    }
    assert!(scratch.run("completions fish").exits(0).contains("max-cells"));
    assert_eq!(scratch.run("--version").exits(0), concat!("waygrid ", env!("CARGO_PKG_VERSION"), "\n"));
}

#[test]
fn the_schema_describes_level_files() {
    let schema = Scratch::with(&[]).run("schema").json(0);
    assert!(schema["properties"]["map"].is_object() && schema["properties"]["moves"].is_object());
}

#[test]
fn round_brackets_and_flags_name_cells_by_their_labels() {
    let level = "map = 'S#.G'\nstart = [[0, 0], [2, 0]]\n[frame]\norigin = [1, 1]\nrow_first = true";
    let scratch = Scratch::with(&[("level.toml", level)]);
    scratch.run("solve level.toml --from 1,2").fails(2, "the start (1, 2) is a wall");
    scratch.run("verify level.toml 'from (1, 3) R'").exits(0);
    scratch.run("verify level.toml 'from (1.0, 3.0) R'").exits(0);
    scratch.run("verify level.toml 'from [2, 0] R'").exits(0);
    scratch.run("verify level.toml 'from (2, 0) R'").fails(2, "(2, 0) is off the map");
}

#[test]
fn a_scenario_may_have_either_end_on_a_wall() {
    let scenario = "version 1\n0 m 3 1 1 0 0 0 0\n0 m 3 1 0 0 1 0 0\n";
    let scratch = Scratch::with(&[("m.txt", ".#."), ("m.scen", scenario), ("slip.csv", "1,0,0,0")]);
    assert_eq!(scratch.run("batch m.txt m.scen").exits(0).matches("no route").count(), 2);
    assert!(scratch.run("batch m.txt slip.csv").exits(2).contains("is a wall"));
}
