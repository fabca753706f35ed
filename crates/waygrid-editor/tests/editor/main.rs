//! The editor's requests, as the page makes them.

mod changes;
mod crowds;
mod fences;
mod language;
mod pieces;
mod play;
mod ready;
mod settings;
#[path = "../../../waygrid-json/tests/calls/table.rs"]
mod table;
mod transfer;

use serde_json::{Value, json};
use waygrid::Cancel;

fn ask(request: Value) -> Value {
    serde_json::from_str(&waygrid_editor::answer(request.to_string().as_bytes(), Cancel::default())).unwrap()
}

fn changed(text: &str, change: Value) -> String {
    let view = ask(json!({ "do": "change", "text": text, "change": change }));
    view["text"].as_str().unwrap_or_else(|| panic!("{view}")).into()
}

fn painted(text: &str, brush: Value, cells: &[[u32; 3]]) -> String {
    changed(text, json!({ "tool": "paint", "brush": brush, "cells": cells }))
}

fn with(text: &str, mut settings: Value) -> String {
    settings["tool"] = "settings".into();
    changed(text, settings)
}

fn par(text: &str) -> Value {
    let answer = ask(json!({ "do": "solve", "text": text }));
    assert_ne!(answer["status"], "error", "{answer}\n{text}");
    answer["cost"].clone()
}

#[test]
fn every_example_can_be_won() {
    let examples = ask(json!({ "do": "examples" }));
    let examples = examples["examples"].as_array().unwrap();
    assert!(examples.len() > 5 && examples.iter().all(|it| par(it["text"].as_str().unwrap()).is_number()));
}

#[test]
fn every_file_that_the_page_imports_is_served() {
    let mut paths = vec!["/waygrid-editor/page/main.js".to_owned(), "/waygrid-editor/page/server.js".into()];
    for index in 0.. {
        let Some(path) = paths.get(index).cloned() else { break };
        let (_, text) = waygrid_editor::file(&path).unwrap_or_else(|| panic!("{path}"));
        for import in text.lines().filter(|line| line.starts_with("import ")).filter_map(|line| line.split('"').nth(1))
        {
            let mut folders = Vec::from_iter(path.split('/'));
            folders.truncate(folders.len() - 1 - import.matches("../").count());
            let imported = format!("{}/{}", folders.join("/"), import.trim_start_matches(['.', '/']));
            paths.extend((!paths.contains(&imported)).then_some(imported));
        }
    }
    assert!(paths.len() > 30);
    assert!(waygrid_editor::file("/waygrid-editor/page/../Cargo.toml").is_none());
}

#[test]
fn a_level_with_a_mistake_can_still_be_seen_and_painted() {
    let text = "map = 'S@..G'\n[tiles]\n'@' = { portal = 'a' }\n";
    let view = ask(json!({ "do": "view", "text": text }));
    assert!(view["error"]["message"].as_str().unwrap().contains("no other end") && view["error"]["line"].is_number());
    assert_eq!(view["outline"]["floors"], json!([["S@..G"]]));
    assert!(view["outline"]["tiles"].as_array().unwrap().iter().any(|tile| tile["character"] == "@"));
    assert_eq!(view["scene"]["grid"]["size"], json!([5, 1]));
    assert_eq!(par(&painted(text, json!({ "character": "@" }), &[[3, 0, 0]])), 2);
}

#[test]
fn a_cancelled_search_is_unknown_and_not_unreachable() {
    let gems = format!("map = '''\nS{}\n{}G\n'''", "1".repeat(3000), "2".repeat(3000));
    let request = json!({ "do": "check", "text": gems }).to_string();
    let answer: Value =
        serde_json::from_str(&waygrid_editor::answer(request.as_bytes(), Cancel::when(|| true))).unwrap();
    assert!(answer["status"] == "unknown" || answer["verdict"] == "unknown", "{answer}");
}

#[test]
fn bad_requests_are_refused_with_a_cause() {
    let change = |text: &str, change: Value| json!({ "do": "change", "text": text, "change": change });
    let wall = json!({ "tool": "paint", "brush": { "character": "#" }, "cells": [[9, 0, 0]] });
    let resize = |size: [u32; 3]| change("map = 'S.G'", json!({ "tool": "settings", "size": size }));
    for (request, cause) in [
        (json!({ "do": "dance" }), "unknown variant"),
        (change("map = 'S.G'", wall.clone()), "not on the map"),
        (change("map = 'S.G", wall.clone()), "not TOML"),
        (change("map = \"S.\\nG\"", wall.clone()), "one length"),
        (change("map = ''", wall.clone()), "1 to"),
        (change("floors = []", wall.clone()), "1 to"),
        (change("size = [99999, 99999]", wall), "1 to"),
        (resize([0, 1, 1]), "1 to"),
        (resize([u32::MAX; 3]), "1 to"),
        (change("map = 'S.G'", json!({ "tool": "dismiss", "patrol": 0 })), "no such entry"),
        (json!({ "do": "solve", "text": "size = [9000, 9000]" }), "limit"),
    ] {
        let answer = ask(request);
        assert!(answer["message"].as_str().is_some_and(|message| message.contains(cause)), "{cause}: {answer}");
    }
}

#[test]
fn a_profile_is_listed_and_searched() {
    let text = "map = 'S~G'\ntiles.'~'.wall = true\n[profiles.duck]\ntiles.'~' = { cost = 4 }\n";
    assert_eq!(ask(json!({ "do": "view", "text": text }))["outline"]["profiles"], json!(["duck"]));
    let cost = |profile: &str| ask(json!({ "do": "solve", "text": text, "profile": profile }))["cost"].take();
    assert_eq!([cost("duck"), cost("gone"), par(text)], [json!(5), Value::Null, Value::Null]);
}

#[test]
fn advice_names_a_tool_and_not_a_flag() {
    for (text, advice) in [("map = '..G'", "Start tool"), ("map = 'S..'", "Goal tool"), ("moves.wait = 1", "`size")] {
        let help = ask(json!({ "do": "solve", "text": text }))["help"].to_string();
        assert!(help.contains(advice) && !help.contains("--"), "{help}");
    }
}

#[test]
fn every_query_of_the_shared_table_is_answered() {
    for (level, cases) in table::levels() {
        // The editor changes the text, and takes no edits of a solver.
        let unedited = cases.iter().take_while(|(request, _)| request.get("set").or(request.get("crowd")).is_none());
        for case in unedited.filter(|(request, _)| request.get("ask").is_none()) {
            let mut request = case.0.clone();
            (request["do"], request["text"]) = (json!("solve"), json!(level));
            table::assert_answers(case, &ask(request));
        }
    }
}
