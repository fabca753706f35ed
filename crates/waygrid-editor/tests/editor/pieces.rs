//! Pieces and chasers, in the text and in a game.

use super::*;

const DRAWN: &str = "# Mine.\nmap = '''\n..B..M\nAAB..x\n......\n'''\n\n[team] # How.\nmoves = 'in-turn'\n\n\
    [[walkers]] # The car.\nat = 'A' # Long.\ngoal = [4, 1]\n\n[[walkers]]\nat = 'B'\ngoal = 'x'\n\n[[chasers]]\nat = 'M'\n";

fn tool(text: &str, tool: &str, mut change: Value) -> String {
    change["tool"] = tool.into();
    let text = changed(text, change);
    assert!(view(&text)["error"].is_null(), "{}\n{text}", view(&text)["error"]);
    text
}

fn view(text: &str) -> Value {
    ask(json!({ "do": "view", "text": text }))
}

fn cast(text: &str) -> Value {
    let view = view(text);
    assert!(view["error"].is_null(), "{}\n{text}", view["error"]);
    json!([view["outline"]["pieces"], view["outline"]["chasers"]])
}

fn refusal(text: &str, change: Value) -> String {
    ask(json!({ "do": "change", "text": text, "change": change }))["message"].to_string()
}

#[test]
fn a_start_becomes_a_piece_and_a_start_again() {
    let text = "# Mine.\nmap = '''\nS...G\n.....\n'''\n\n[moves]\nwait = 1 # Slow.\n";
    let two = tool(text, "piece", json!({ "at": [[2, 1, 0]] }));
    let entries =
        "[team]\nmoves = \"in-turn\"\n\n[[walkers]]\nat = [0, 0]\ngoal = [4, 0]\n\n[[walkers]]\nat = [2, 1]\n";
    assert_eq!(two, format!("{}\n{entries}", text.replace(['S', 'G'], ".").replace(".low", "Slow")));
    let one = tool(&two, "piece", json!({ "piece": 1, "at": [] }));
    assert_eq!(tool(&one, "piece", json!({ "piece": 0, "at": [] })), text);
    assert_eq!(with(&with(text, json!({ "team": "as-one", "leave": true })), json!({ "team": "" })), text);

    let car = tool(text, "piece", json!({ "at": [[0, 0, 0], [1, 0, 0]], "steps": ["east", "west"] }));
    assert!(car.ends_with("at = [[0, 0], [1, 0]]\ngoal = [3, 0]\nsteps = [\"east\", \"west\"]\n"), "{car}");
    let wide = "size = [4, 3]\nstart = [0, 0]\nmoves = { size = 2, pay_start = true }\ngoal.at = [2, 1]\n";
    let pieces = &cast(&with(wide, json!({ "team": "in-turn" })))[0];
    assert_eq!(pieces[0]["at"], json!([[0, 0, 0], [1, 0, 0], [0, 1, 0], [1, 1, 0]]));
    let inline = "map = 'A.G'\nteam = { moves = 'as-one' }\nwalkers = [{ at = 'A' }]\n";
    assert_eq!(with(inline, json!({ "team": "" })), "map = 'S.G'\n");
}

#[test]
fn drawn_places_stay_drawn_until_they_would_hide_a_tile() {
    let lower = json!({ "piece": 0, "at": [[1, 2, 0], [2, 2, 0]] });
    assert_eq!(tool(DRAWN, "piece", lower.clone()), DRAWN.replace("AAB..x\n......", "..B..x\n.AA..."));
    let muddy = tool(&painted(DRAWN, json!({ "character": "3" }), &[[2, 2, 0]]), "piece", lower);
    assert!(muddy.contains("..B..x\n..3...") && muddy.contains("at = [[1, 2], [2, 2]] # Long.\n"), "{muddy}");
    let raised = tool(DRAWN, "piece", json!({ "piece": 0, "at": [[0, 1, 0], [1, 1, 0], [0, 0, 0]] }));
    assert!(raised.contains("A.B..M\nAAB") && raised.contains("goal = [4, 0]"), "{raised}");

    let all = [[0, 0, 0], [5, 2, 0]];
    for character in [".", "3", "#"] {
        let text =
            tool(DRAWN, "paint", json!({ "brush": { "character": character }, "cells": all, "region": "rectangle" }));
        assert_eq!(cast(&text), cast(DRAWN), "{text}");
    }
    let gone = tool(DRAWN, "piece", json!({ "piece": 0, "at": [] }));
    assert!(gone.contains("\n..B..x\n") && gone.contains("# The car.") && gone.contains("# Long."), "{gone}");
    assert!(view(DRAWN)["outline"]["tiles"].as_array().unwrap().len() == 2);
}

#[test]
fn fields_are_set_and_what_cannot_be_is_refused() {
    let twins = with(DRAWN, json!({ "team": "as-one" }));
    let set = tool(&twins, "piece", json!({ "piece": 1, "name": "blue", "mirror": "x", "steps": ["east"] }));
    let piece = &cast(&set)[0][1];
    assert_eq!(json!([piece["name"], piece["mirror"], piece["steps"]]), json!(["blue", "x", ["east"]]));
    let unset = json!({ "piece": 1, "name": "", "steps": ["north", "east", "south", "west"] });
    assert_eq!(
        with(&tool(&set, "piece", unset), json!({ "team": "in-turn" })),
        DRAWN.replace("'in-turn'", "\"in-turn\"")
    );
    for (change, cause) in [
        (json!({ "tool": "piece", "piece": 0, "name": "blue" }), "blue"),
        (json!({ "tool": "piece", "at": [[2, 0, 0]] }), "stands there"),
        (json!({ "tool": "chaser", "to": [0, 1, 0] }), "stands there"),
        (json!({ "tool": "piece", "piece": 2, "at": [] }), "no such entry"),
        (json!({ "tool": "piece", "at": [[9, 0, 0]] }), "not on the map"),
        (json!({ "tool": "settings", "size": [2, 1, 1] }), "no room"),
    ] {
        assert!(refusal(&set, change.clone()).contains(cause), "{}", refusal(&set, change));
    }
}

#[test]
fn one_chaser_of_an_entry_changes_alone() {
    let text = "map = 'M.M.S.G'\n[[chasers]]\nat = 'M'\nway = 'x' # Dim.\n";
    let moved = tool(text, "chaser", json!({ "from": [0, 0, 0], "to": [3, 0, 0] }));
    assert_eq!(moved, text.replace("M.M.", "..MM"));
    let fast = tool(text, "chaser", json!({ "from": [0, 0, 0], "to": [0, 0, 0], "speed": 2 }));
    let both = json!([{ "at": [2, 0, 0], "speed": 1, "way": "x" }, { "at": [0, 0, 0], "speed": 2, "way": "x" }]);
    assert_eq!(cast(&fast)[1], both);
    assert_eq!(cast(&with(&fast, json!({ "wrap": "x" })))[1][1]["way"], "route");
    let none = [0, 2].into_iter().fold(fast, |text, x| tool(&text, "chaser", json!({ "from": [x, 0, 0] })));
    assert_eq!(none, "map = '....S.G'\n# Dim.\n");
}

#[test]
fn every_size_that_has_room_keeps_them() {
    for size in [[4, 3, 1], [3, 2, 1], [3, 3, 1], [8, 5, 2]] {
        let cast = cast(&with(DRAWN, json!({ "size": size })));
        let lengths = |key: &str| [0, 1].map(|piece| cast[0][piece][key].as_array().unwrap().len());
        assert_eq!((lengths("at"), lengths("goal"), cast[1].as_array().unwrap().len()), ([2, 2], [1, 1], 1));
    }
}

#[test]
fn a_look_changes_no_rule() {
    let look = |text: &str, brush: Value, fill: &str| {
        tool(text, "look", json!({ "brush": brush, "label": "hedge", "symbol": "", "fill": fill }))
    };
    let hedge = look("map = 'S#G'\n", json!({ "character": "#" }), "green");
    assert!(hedge.ends_with("\"#\" = { wall = true, label = \"hedge\", fill = \"green\" }\n"), "{hedge}");
    assert_eq!(look(&hedge, json!({ "character": "#" }), ""), hedge.replace(", fill = \"green\"", ""));
    let gems = painted(&look("map = '.S.G'\n", json!({ "ready": "Gem" }), ""), json!({ "ready": "Gem" }), &[[0, 0, 0]]);
    assert!(gems.contains("'gS.G'") && par(&gems) == 4, "{gems}");
    let bad = json!({ "tool": "look", "brush": { "character": "#" }, "label": "", "symbol": "", "fill": "plaid" });
    assert!(refusal(&hedge, bad).contains("plaid"));
}

#[test]
fn hints_win_games_of_pieces_and_chasers() {
    let twins = "map = 'A..#..B'\nteam = { moves = 'as-one', leave = true }\n\
        walkers = [{ at = 'A', goal = [2, 0] }, { at = 'B', goal = [5, 0], mirror = 'x' }]\n";
    let stairs = "floors = ['A./.B', 'G./.G']\ntiles.'/'.stairs = true\nteam = { moves = 'in-turn', leave = true }\n\
        walkers = [{ at = 'A' }, { at = 'B' }]\n";
    for text in [include_str!("../../levels/car-park.toml"), include_str!("../../levels/labyrinth.toml"), twins, stairs]
    {
        let mut moves = Vec::new();
        for _ in 0..par(text).as_u64().unwrap() {
            let game = |request| ask(json!({ "do": request, "text": text, "game": { "moves": moves } }));
            let (advice, position) = (game("advise"), game("play"));
            let is_hint =
                |it: &&Value| ["step", "link", "walker", "length"].iter().all(|key| it[key] == advice["hint"][key]);
            let listed = Vec::from_iter(position["choices"].as_array().unwrap().iter().filter(is_hint));
            let is_once = listed.len() == 1 || text == twins && listed.len() == 2;
            assert!(is_once && listed[0]["refusal"].is_null(), "{advice} after {moves:?} in\n{text}");
            moves.push(advice["hint"].clone());
        }
        assert_eq!(ask(json!({ "do": "play", "text": text, "game": { "moves": moves } }))["won"], true);
    }
}

#[test]
fn a_game_can_end_with_a_capture() {
    let text = "map = 'M..S.G'\nchasers = [{ at = 'M', speed = 2 }]\n";
    let after = |moves: Value| ask(json!({ "do": "play", "text": text, "game": { "moves": moves } }));
    let west = json!({ "step": [-1, 0] });
    assert!(
        after(json!([]))["choices"]
            .as_array()
            .unwrap()
            .iter()
            .any(|it| it["name"] == "west" && it["refusal"].is_null())
    );
    let caught = after(json!([west]));
    assert!(caught["caught"].as_str().unwrap().contains("catches") && caught["choices"] == json!([]), "{caught}");
}
