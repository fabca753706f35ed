//! What is said of levels with users' rules and other shapes.

use crate::{Audit, Cell, Level, Query, Solver, Step, Walker};

pub(super) fn solver(text: &str) -> Solver {
    Solver::new(text.parse().unwrap())
}

fn audit(text: &str) -> Audit {
    solver(text).audit(&Query::default()).unwrap()
}

fn notes(text: &str) -> Vec<String> {
    audit(text).findings().iter().map(ToString::to_string).collect()
}

const SMALL_KEYS: &str = r#"
vars = { keys = 0 }
tiles.k = { do = "keys += 1", becomes = "." }
tiles.D = { if = "keys > 0", do = "keys -= 1", becomes = "." }
"#;

#[test]
fn reasons_name_the_condition_or_the_variable() {
    let lava = r#"map = "S~~~G"
        vars.hp = { start = 3, min = 1 }
        tiles."~" = { do = "hp -= 1" }"#;
    let spikes = r#"map = "S^G"
        vars.boots = 0
        tiles."^" = { deadly = "not boots" }"#;
    let coins = r#"map = "ScG"
        vars.coins = 0
        tiles.c = { do = "coins += 1", becomes = "." }
        goal.if = "coins == 2""#;
    for (level, obstacle) in [
        (&*format!("map = 'SkDDG'{SMALL_KEYS}"), "the condition `keys > 0`"),
        (lava, "`hp` falling below its minimum"),
        (spikes, "the tiles that are deadly if `not boots`"),
        (coins, "the goal's condition `coins == 2`"),
        ("map = 'SbG'\ntiles.b = { crate = true }", "the crates"),
        ("map = '''\nS.#G.\n.....\n'''\nmoves.size = 2", "the walker's size"),
    ] {
        let reason = solver(level).why_not(&Query::default()).unwrap().unwrap();
        assert_eq!(reason.to_string(), format!("there would be a route but for {obstacle}"));
    }
    let apart = solver("floors = ['S.', '.G']").why_not(&Query::default()).unwrap().unwrap();
    assert_eq!(apart.to_string(), "no stairs, links or portals lead to the goal's floor");
}

#[test]
fn a_key_spent_on_the_wrong_door_is_a_softlock() {
    let audit = audit(&format!("map = '.DSkDG'{SMALL_KEYS}"));
    let way = audit.softlock().unwrap().unwrap();
    assert_eq!((way.end(), way.ticks()), (Cell::new(1, 0), 3));
}

#[test]
fn to_starve_is_a_loss_and_no_softlock() {
    let level = "map = '...S.G'\nvars.fuel = { start = 3, min = 0 }\nmoves.do = 'fuel -= 1'";
    assert_eq!(audit(level).softlock(), Ok(None));
}

#[test]
fn a_door_that_stops_a_slide_cannot_be_skipped() {
    let tiles = "tiles = { '=' = { ice = true }, k = { key = 'brass' }, D = { door = 'brass' } }";
    let skips_door =
        |map| notes(&format!("map = '''\n{map}\n'''\n{tiles}")).iter().any(|note| note.contains("without the `brass`"));
    assert!(!skips_door("kS==D\n###G#"));
    assert!(skips_door("kS==#\nD##G#"));
}

#[test]
fn regions_that_no_slide_crosses_share_a_note() {
    let level = "map = '''\n#=#=###\nS====G#\n######.\n'''\ntiles.'=' = { ice = true }";
    let expected =
        ["the cell (6, 2) is never reached", "no slide leads into 2 regions of 2 cells in all, the first at (1, 0)"];
    assert_eq!(notes(level), expected);
}

#[test]
fn the_nearest_cell_is_on_the_floor_of_the_goal() {
    let level = "floors = ['u..S.', 'u.#.G']\ntiles.u = { stairs = true }";
    let outcome = solver(level).solve_nearest(&Query::default()).unwrap();
    assert_eq!(outcome.route().unwrap().end(), Cell::new(1, 0).on_floor(1));
}

#[test]
fn advice_does_not_run_the_script_of_the_cell_again() {
    let level = "map = '.~~G'\nvars.hp = { start = 3, min = 1 }\ntiles.'~' = { do = 'hp -= 1' }";
    let flow = solver(level).flow(&Query::default()).unwrap();
    let advice = flow.advise((2, 0), &Walker::default().with_var("hp", 1), 0).unwrap();
    assert_eq!(advice.unwrap().step, Some(Step::new(1, 0)));
}

#[test]
fn a_variable_that_grows_for_ever_leaves_fields_and_flows_known() {
    let level = "map = 'S..G'\nvars.steps = 0\nmoves.do = 'steps += 1'".parse::<Level>().unwrap().into_builder();
    let solver = Solver::new(level.limits(crate::Limits::default().with_states(2000)).build().unwrap());
    assert_eq!(solver.field(&Query::default()).unwrap().cost((3, 0)).unwrap(), 3.0);
    assert_eq!(solver.flow(&Query::default()).unwrap().route_from((0, 0)).unwrap().cost(), 3.0);
}
