//! The table of cases must hold every call and option, since each interface's tests run it.

mod table;

use std::sync::atomic::{AtomicU32, Ordering};

use serde_json::{Value, json};
use waygrid::{Level, Piece, Profiles, Reader, Source, Status, Team};
use waygrid_json::{Ask, Call, Context, CrowdCall, Edit, ErrorJson, Line, OPTIONS, Request, World, identified};

fn world_of(level: &str) -> World {
    Profiles::from(Reader::new().read(Source::bytes(level)).unwrap()).into()
}

fn answer(world: &mut World, line: &Value) -> Value {
    let answer = Line::read(line.to_string().as_bytes(), false).call.and_then(|call| match call {
        Call::Edit(edit) => Ok(Edit::answer(world.edit(|all| edit.make(all))?).to_string()),
        Call::Crowd(call) => call.answer(world.crowd()?, None),
        Call::Ask(ask, request) => {
            let (profiles, fatal_move) = (&**world, |_: &_, _: &_| Ok(None));
            Ok(ask.answer(&request, Context { profiles, id: None, warnings: &[], confirms: true, fatal_move })?.0)
        }
    });
    serde_json::from_str(&answer.unwrap_or_else(|error| identified(None, ErrorJson::of(&error)))).unwrap()
}

#[test]
fn the_table_has_every_call_and_option() {
    let requests = Vec::from_iter(table::levels().into_iter().flat_map(|(_, cases)| cases).map(|(request, _)| request));
    for name in Ask::names() {
        assert!(requests.iter().any(|it| it["ask"].as_str().unwrap_or("solve") == name), "no case asks for {name}");
    }
    for name in CrowdCall::names() {
        assert!(requests.iter().any(|it| it["crowd"] == name), "no case has a crowd {name}");
    }
    let lists = ["from", "to", "avoid", "extra", "units", "walkers", "leave"];
    for key in OPTIONS.iter().map(|option| option.name).chain(lists).chain(Edit::KEYS) {
        assert!(requests.iter().any(|it| it.get(key).is_some()), "no case has {key}");
    }
}

#[test]
fn every_case_is_answered() {
    for (level, cases) in table::levels() {
        let mut world = world_of(&level);
        cases.iter().for_each(|case| table::assert_answers(case, &answer(&mut world, &case.0)));
    }
}

const CORRIDOR: &str = "map = \".....\\n###.#\"\nteam.moves = 'at-once'
walkers = [{ at = [0, 0], goal = [4, 0] }, { at = [4, 0], goal = [0, 0] }]";

#[test]
fn a_line_that_asks_for_a_route_gets_a_crowd_its_plan_which_replays() {
    let mut world = world_of(CORRIDOR);
    let plan = answer(&mut world, &json!({}));
    assert_eq!(plan["routes"][0]["actions"][3], json!({"step": [1, 0], "to": [4, 0], "tick": 4, "cost": 1}));
    let judged = answer(&mut world, &json!({"ask": "replay_plan", "routes": plan["routes"]}));
    assert_eq!(judged, json!({"status": "ok", "valid": true, "cost": 11, "makespan": 7}));
    let figures = json!({"status": "solved", "cost": 11, "bound": 11, "makespan": 7});
    assert_eq!(answer(&mut world, &json!({"ask": "cost"})), figures);
    let refusal = answer(&mut world, &json!({"from": [1, 0]}));
    assert_eq!(refusal["message"], "a plan takes no start or goal, as each walker of a crowd has its own");
}

#[test]
fn a_refused_call_leaves_a_crowd_as_it_was() {
    let mut world = world_of(CORRIDOR);
    let before = answer(&mut world, &json!({"crowd": "walkers"}));
    for (line, words) in [
        (json!({"crowd": "add", "walkers": [{"at": [1, 0]}, {"at": [1, 1]}]}), "wall"),
        (json!({"crowd": "add", "walkers": [{"at": [1, 0]}, {"goal": [2, 0]}]}), "in `walkers[1]`"),
        (json!({"crowd": "remove", "walkers": [0, 9]}), "9"),
        (json!({"crowd": "set_goals", "walkers": [0, 1], "goals": [[0, 0]]}), "for each of `walkers`"),
        (json!({"crowd": "step", "ticks": 2}), "does not take `ticks`"),
    ] {
        let refusal = answer(&mut world, &line);
        assert!(refusal["message"].as_str().is_some_and(|it| it.contains(words)), "{line} gave {refusal}");
        assert_eq!(answer(&mut world, &json!({"crowd": "walkers"})), before);
    }
}

#[test]
fn seconds_end_the_improving_but_not_the_search_for_a_first_plan() {
    static NOW: AtomicU32 = AtomicU32::new(0);
    let walker = |nth: u32| Piece::at([(nth % 8, nth / 8)]).with_goal([(7 - nth % 8, 7 - nth / 8)]);
    let level = Level::builder(8, 8).team(Team::at_once((0..40).map(walker))).build().unwrap();
    let mut request = Request::default();
    request.seconds = Some(0.5);
    request.clock = Some(|| NOW.fetch_add(1, Ordering::Relaxed).into());
    assert_eq!(request.plan(&level).unwrap().status(), Status::Bounded);
}
