//! Playing, and advice.

use super::*;

const LOCKS: &str = "map = '.L.SsLG'\nvars.keys = 0\nmoves.wait = 1\n[tiles]\n\
    s = { do = 'keys += 1', becomes = '.' }\nL = { if = 'keys > 0', do = 'keys -= 1', becomes = '.' }\n";

/// `moves` has `<`, `>` and `.` for a wait.
fn after(request: &str, text: &str, moves: &str) -> Value {
    let step = |letter| json!({ "step": [i32::from(letter == '>') - i32::from(letter == '<'), 0] });
    ask(json!({ "do": request, "text": text, "game": { "moves": Value::from_iter(moves.chars().map(step)) } }))
}

#[test]
fn a_position_has_each_move_and_the_reason_against_it() {
    let position = after("play", LOCKS, "<");
    let choice = |name: &str| position["choices"].as_array().unwrap().iter().find(|it| it["name"] == name).unwrap();
    assert!(choice("west")["refusal"].as_str().unwrap().contains("keys > 0"));
    assert!(choice("east")["refusal"].is_null() && choice("wait")["refusal"].is_null());
    assert_eq!([&position["won"], &after("play", LOCKS, ">>>")["won"]], [false, true]);
    assert_eq!(after("play", LOCKS, "<<")["status"], "error");
}

#[test]
fn advice_names_the_moves_that_gave_up_par_and_the_goal() {
    let advice = |moves| {
        let advice = after("advise", LOCKS, moves);
        json!([advice["makesPar"], advice["best"], advice["hint"]["step"], advice["losesPar"], advice["losesGoal"]])
    };
    assert_eq!(advice(""), json!([true, 3, [1, 0], null, null]));
    assert_eq!(advice(">>>"), json!([true, 3, null, null, null]));
    assert_eq!(advice(">.."), json!([false, 5, [1, 0], 2, null]));
    assert_eq!(advice(">..<<<<"), json!([false, null, null, 2, 6]));
    let late = "map = 'S.!.G'\nmoves.wait = 1\ngoal.by = 9\ntiles.'!' = { hazard = { until = 5 } }";
    let advice = after("advise", late, ">.......");
    assert_eq!([&advice["losesPar"], &advice["losesGoal"]], [5, 7]);
}

#[test]
fn a_hint_can_be_a_link_and_can_be_played() {
    let text = "floors = ['/S', '/G']\ntiles.'/' = { stairs = true }\n";
    let mut moves = Vec::new();
    for _ in 0..3 {
        moves.push(ask(json!({ "do": "advise", "text": text, "game": { "moves": moves } }))["hint"].take());
    }
    assert_eq!(moves[1]["link"], json!([0, 0, 1]));
    assert_eq!(ask(json!({ "do": "play", "text": text, "game": { "moves": moves } }))["won"], true);
}
