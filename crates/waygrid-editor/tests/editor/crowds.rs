//! Crowds, in the text and as plans.

use std::collections::BTreeSet;

use super::*;

/// Two walkers that must pass each other, with one place to do it.
const CORRIDOR: &str = "# Mine.\nmap = '''\n.....\n###.#\n'''\nteam.moves = 'at-once'\nwalkers = [\n  \
    { at = [0, 0], goal = [4, 0], name = 'red' }, # First.\n  { at = [4, 0], goal = [0, 0] }, # Second.\n]\n\n\
    [profiles.ghost]\ntiles.'#' = { cost = 5 }\n";

fn solved(text: &str) -> Value {
    ask(json!({ "do": "solve", "text": text }))
}

fn view_after(text: &str, change: Value) -> Value {
    let view = ask(json!({ "do": "change", "text": text, "change": change }));
    assert!(view["text"].is_string() && view["error"].is_null(), "{view}");
    view
}

fn scattered(text: &str, count: usize) -> Value {
    view_after(text, json!({ "tool": "scatter", "count": count, "seed": 1 }))
}

/// The different cells that the walkers have for a key.
fn places(view: &Value, key: &str) -> BTreeSet<String> {
    view["outline"]["pieces"].as_array().unwrap().iter().map(|walker| walker[key][0].to_string()).collect()
}

#[test]
fn a_plan_is_proved_or_names_those_that_block_each_other() {
    let plan = solved(CORRIDOR);
    assert_eq!(json!([plan["status"], plan["cost"], plan["longer"]]), json!(["solved", 11, null]));
    let none = solved(&painted(CORRIDOR, json!({ "character": "#" }), &[[3, 1, 0]]));
    assert_eq!(json!([none["status"], none["blocked"], none["longer"]]), json!(["unreachable", [0, 1], null]));
    // Each walker has its own profile, so the one that the page last showed does not count.
    assert_eq!(ask(json!({ "do": "solve", "text": CORRIDOR, "profile": "ghost" }))["cost"], 11);
}

#[test]
fn a_plan_with_no_proof_offers_more_work() {
    let view = scattered("size = [8, 8]\nteam.moves = 'at-once'\n[[walkers]]\nat = [0, 0]\ngoal = [7, 7]\n", 40);
    let plan = ask(json!({ "do": "solve", "text": view["text"], "budget": 0 }));
    assert!(plan["status"] == "bounded" && plan["longer"].as_u64() > Some(0), "{}", plan["status"]);
    assert!(plan["remark"].as_str().unwrap().starts_with("at most") && plan["bound"].as_u64() < plan["cost"].as_u64());
}

#[test]
fn a_walker_is_added_and_removed_on_a_line_of_its_own() {
    let added = changed(CORRIDOR, json!({ "tool": "piece", "at": [[2, 0, 0]], "profile": "ghost" }));
    let sent = changed(&added, json!({ "tool": "piece", "on": [2, 0, 0], "goal": [[3, 1, 0]] }));
    let line = "  { at = [2, 0], profile = \"ghost\", goal = [3, 1] },\n";
    assert_eq!(sent, CORRIDOR.replace("Second.\n", &format!("Second.\n{line}")));
    assert_eq!(changed(&sent, json!({ "tool": "piece", "piece": 2, "at": [] })), CORRIDOR);

    let team = view_after(&sent, json!({ "tool": "settings", "team": "in-turn" }));
    assert!(team["effects"].to_string().contains("`profile` was removed"));
    let mirrored =
        "map = '...'\n[team]\nmoves = 'as-one'\noverlap = true\n[[walkers]]\nat = [0, 0]\nmirror = 'x' # Why.\n";
    let crowd = view_after(mirrored, json!({ "tool": "settings", "team": "at-once" }));
    assert_eq!(crowd["text"], "map = '...'\n[team]\nmoves = \"at-once\"\n[[walkers]]\nat = [0, 0]\n# Why.\n");
}

#[test]
fn walkers_added_at_random_have_places_of_their_own_and_routes() {
    let text =
        "map = '''\n....#.\n....##\n'''\n\n[team]\nmoves = 'at-once'\n\n[[walkers]]\nat = [0, 0]\ngoal = [1, 0]\n";
    let view = scattered(text, 100);
    let (starts, goals) = (places(&view, "at"), places(&view, "goal"));
    assert!(view["text"].as_str().unwrap().starts_with(text) && view["effects"].to_string().contains("room for only"));
    assert!(starts.len() >= 7 && starts.len() == goals.len() && !(&starts | &goals).contains("[5,0,0]"), "{starts:?}");
}

#[test]
fn a_thousand_walkers_are_added_moved_in_and_removed_at_once() {
    let one = "size = [48, 48]\n\n[team]\nmoves = 'at-once'\n\n[[walkers]]\nat = [0, 0]\ngoal = [1, 0]\n";
    let many = scattered(one, 999);
    let text = many["text"].as_str().unwrap();
    assert_eq!(places(&many, "goal").len(), 1000);
    let smaller = view_after(text, json!({ "tool": "settings", "size": [36, 36, 1] }));
    assert_eq!(places(&smaller, "at").len(), 1000);
    assert_eq!(par(&with(text, json!({ "team": "" }))), 1);
}
