//! What the tools do to the text.

use super::*;

const TYPED: &str = r#"# A heading.
tiles."~"  = { cost=3 }   # mud
moves.wait = 1
tiles.'!' = { deadly = true }

map = """   
    #####
    #S.G#   
    #~~.#
    #####
    """ # the map

# The end.
"#;

fn wall(text: &str, cells: &[[u32; 3]]) -> String {
    painted(text, json!({ "character": "#" }), cells)
}

fn placed(text: &str, end: &str, cells: &[[u32; 3]]) -> String {
    changed(text, json!({ "tool": "place", "end": end, "cells": cells }))
}

#[test]
fn painting_changes_only_the_painted_characters() {
    assert_eq!(wall(TYPED, &[[2, 1, 0]]), TYPED.replace("S.G", "S#G"));
    for text in ["map = 'S..G'", "map = \"S..G\" # one row", "map = '''S..G'''", "floors = [ '....', 'S..G' ]"] {
        assert_eq!(wall(text, &[[1, 0, u32::from(text.starts_with('f'))]]), text.replace("S..G", "S#.G"));
    }
}

#[test]
fn a_character_that_the_quotes_cannot_hold_gets_others() {
    for (text, character) in [("map = 'S...G'", "'"), ("map = '''S...G'''", "'"), ("map = \"S...G\"", "\\")] {
        let text = format!("{text}\ntiles.{} = {{ cost = 2 }}\n", json!(character));
        assert_eq!(par(&painted(&text, json!({ "character": character }), &[[1, 0, 0], [2, 0, 0], [3, 0, 0]])), 7);
    }
    assert_eq!(par(&wall(r#"map = "S.G\n...""#, &[[1, 0, 0]])), 4);
}

#[test]
fn a_title_above_the_text_becomes_a_comment() {
    assert_eq!(wall("My level\n\nmap = 'S..G'\n", &[[1, 0, 0]]), "# My level\n\nmap = 'S#.G'\n");
}

#[test]
fn a_size_becomes_a_map_where_it_stood() {
    let text = "# Open ground.\nsize = [3, 2] # small\nstart = [0, 0]\ngoal.at = [2, 0]\n";
    let painted = wall(text, &[[0, 0, 0], [1, 0, 0]]);
    assert_eq!(painted, text.replace("size = [3, 2]", "map = '''\n.#.\n...\n'''"));
    assert_eq!(placed(text, "start", &[[1, 1, 0]]), text.replace("[0, 0]", "[1, 1]"));
}

#[test]
fn a_stroke_leaves_the_only_start_and_goal() {
    assert_eq!(wall("map = 'S.G'", &[[0, 0, 0], [1, 0, 0], [2, 0, 0]]), "map = 'S#G'");
    assert_eq!(wall("map = 'SGG'", &[[1, 0, 0]]), "map = 'S#G'");
}

#[test]
fn a_start_or_goal_hides_no_tile() {
    assert_eq!(placed("map = 'S.#G'", "start", &[[2, 0, 0]]), "map = '..SG'");
    assert_eq!(placed("map = 'S..G'", "goal", &[[1, 0, 0], [3, 0, 0]]), "map = 'SG.G'");
    assert_eq!(placed("map = 'S5.G'\n", "start", &[[1, 0, 0]]), "map = '.5.G'\nstart = [1, 0]\n");
    assert_eq!(placed("map = 'S5.G'\n", "goal", &[[1, 0, 0]]), "map = 'S5..'\n\n[goal]\nat = [1, 0]\n");
    assert_eq!(par(&placed("map = '@..G'\ntiles.'@' = { start = true }\n", "start", &[[2, 0, 0]])), 1);
}

#[test]
fn resizing_keeps_the_indent_the_outer_wall_and_the_ends() {
    let larger = with(TYPED, json!({ "size": [6, 5, 1] }));
    let rows = "    ######\n    #S.G.#   \n    #~~..#\n    #....#\n    ######\n";
    assert_eq!(larger, TYPED.replace("    #####\n    #S.G#   \n    #~~.#\n    #####\n", rows));
    assert_eq!(with(&larger, json!({ "size": [5, 4, 1] })), TYPED);
    assert_eq!(with("map = 'S...G'", json!({ "size": [3, 2, 1] })), "map = '''\nS.G\n...\n'''");
}

#[test]
fn a_second_floor_gives_every_cell_its_floor() {
    let text = "map = '...v..'\nstart = [0, 0]\ngoal.at = [[5, 0]]\ntiles.v.portal = [4, 0]\nmoves.steps = [[1, 0]]\n\
                [[hazards]]\nat = [1, 0]\nfrom = 9\n";
    let tall = with(text, json!({ "size": [6, 1, 3] }));
    assert!(tall.starts_with("floors = ['...v..', '......', '......']\nstart = [0, 0, 0]\n"), "{tall}");
    assert_eq!([par(&tall), par(&with(&tall, json!({ "size": [6, 1, 1] })))], [4, 4]);
}

#[test]
fn removing_a_key_keeps_the_comments_round_it() {
    let text = "# Above.\nhex = 'odd-r' # Beside.\nmap = 'S.G'\nmoves = { wait = 2, turn = 1 }\n";
    let plain = with(text, json!({ "hex": "", "wait": false, "title": "A \"b\"" }));
    assert!(plain.starts_with("# Above.\n# Beside.\nmap = 'S.G'\nmoves = { turn = 1 }\n"), "{plain}");
    assert_eq!(plain.parse::<waygrid::Level>().unwrap().title(), Some("A \"b\""));
}

#[test]
fn patrols_are_added_and_removed() {
    let patrol = |text: &str, cells: &[[u32; 3]]| changed(text, json!({ "tool": "patrol", "cells": cells }));
    let text = "map = '''\nS..G\n....\n'''\n";
    let one = patrol(text, &[[1, 0, 0], [1, 1, 0]]);
    assert_eq!(one, format!("{text}\n[[patrols]]\nwaypoints = [[1, 0], [1, 1]]\nrepeat = \"bounce\"\n"));
    let two = patrol(&one, &[[1, 0, 0], [2, 0, 0], [2, 1, 0], [1, 1, 0], [1, 0, 0]]);
    assert!(two.ends_with("[[1, 0], [2, 0], [2, 1], [1, 1]]\nrepeat = \"loop\"\n"), "{two}");
    assert_eq!(changed(&two, json!({ "tool": "dismiss", "patrol": 1 })), one);
}

#[test]
fn removing_a_patrol_keeps_every_comment() {
    let text =
        "map = 'S.G'\n\n# One.\n[[patrols]] # Two.\n# Three.\npath = [[1, 0]] # Four.\n\n# Five.\n[goal]\nby = 9\n";
    let left = "map = 'S.G'\n\n# One.\n# Two.\n# Three.\n# Four.\n\n# Five.\n[goal]\nby = 9\n";
    assert_eq!(changed(text, json!({ "tool": "dismiss", "patrol": 0 })), left);
}

#[test]
fn the_ends_in_cells_are_found_and_moved() {
    let text = "map = '.....'\n[[cells]]\nat = [0, 0] # Here.\nstart = true\n\
                [[cells]]\nat = [4, 0]\ngoal = true\ncost = 2\n";
    let outline = &ask(json!({ "do": "view", "text": text }))["outline"];
    assert_eq!([&outline["start"], &outline["goal"]], [&json!([[0, 0, 0]]), &json!([[4, 0, 0]])]);
    let moved = placed(text, "start", &[[3, 0, 0]]);
    assert_eq!(moved, text.replace("[0, 0]", "[3, 0]"));
    assert_eq!(par(&placed(&moved, "goal", &[[0, 0, 0]])), 3);
}

#[test]
fn a_fill_or_rectangle_is_given_by_its_corners() {
    let paint = |text: &str, region: &str, cells: Value| {
        changed(text, json!({ "tool": "paint", "brush": { "character": "2" }, "region": region, "cells": cells }))
    };
    let text = "map = '''\n..#.\n.#..\n'''\n";
    assert_eq!(paint(text, "fill", json!([[0, 0, 0]])), "map = '''\n22#.\n2#..\n'''\n");
    assert_eq!(paint(text, "rectangle", json!([[2, 1, 0], [1, 0, 0]])), "map = '''\n.22.\n.22.\n'''\n");
    assert!(paint(text, "fill", json!([[2, 0, 0]])).contains("..2.\n.#..\n"));
    assert!(paint(&format!("{text}hex = 'odd-r'"), "fill", json!([[2, 0, 0]])).contains("..2.\n.2..\n"));
}

#[test]
fn a_ready_tile_takes_no_character_of_a_profile() {
    let text = "map = 'S.G'\n[profiles.duck]\ntiles.'~' = { wall = true }\n";
    assert!(painted(text, json!({ "ready": "Mud" }), &[[1, 0, 0]]).starts_with("map = 'SaG'"));
}
