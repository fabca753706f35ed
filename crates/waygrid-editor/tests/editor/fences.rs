//! The Fence tool, and what other changes do to fences.

use std::collections::BTreeSet;

use waygrid::{Cell, Direction, Level};

use super::*;

const OPEN: &str = "map = '''\nS..\n..G\n'''\n";
/// As a maze is converted: both cells have each fence.
const DRAWN: &str = "map = '''\nSew\n..G\n'''\n[tiles]\ne = { fences = ['east'] }\nw = { fences = ['west'] }\n";

fn stroke(text: &str, sides: &[([u32; 3], &str)]) -> String {
    changed(text, json!({ "tool": "fence", "sides": sides }))
}

/// Every fenced side of every cell.
fn fences(text: &str) -> BTreeSet<([u32; 3], &'static str)> {
    let level: Level = text.parse().unwrap_or_else(|error| panic!("{error}\n{text}"));
    let own = level.cells().flat_map(|(cell, tile)| tile.fences().iter().map(move |side| (cell, side)));
    let both = own.flat_map(|(cell, side)| {
        let beyond = level.neighbour(cell, side).map(|other| (other, Direction::ALL[(side as usize + 4) % 8]));
        beyond.into_iter().chain([(cell, side)])
    });
    both.map(|(cell, side)| (cell.into(), side.name())).collect()
}

#[test]
fn fences_are_listed_by_their_sides_and_leave_no_trace() {
    let one = stroke(OPEN, &[([1, 0, 0], "west"), ([1, 1, 0], "east")]);
    assert_eq!(one, format!("{OPEN}\n[[cells]]\nfences = [\"east\"]\nat = [[0, 0], [1, 1]]\n"));
    assert_eq!(par(&one), 5);
    let two = stroke(&one, &[([0, 1, 0], "north")]);
    assert!(two.ends_with("at = [[1, 1]]\n\n[[cells]]\nfences = [\"east\", \"south\"]\nat = [[0, 0]]\n"), "{two}");
    assert_eq!(
        stroke(&two, &[([0, 0, 0], "east"), ([0, 0, 0], "south"), ([2, 1, 0], "west"), ([2, 0, 0], "north")]),
        OPEN
    );
    assert_eq!(changed(OPEN, json!({ "tool": "fence", "sides": [[[0, 0, 0], "east"]], "clears": true })), OPEN);
}

#[test]
fn a_long_list_takes_several_lines_and_keeps_its_comments() {
    let text = "size = [7, 3]\n[[cells]]\nat = [\n  # The gate.\n  [0, 1],\n] # Mine.\nfences = ['south']\n";
    let fenced = stroke(text, &Vec::from_iter((0..7).map(|x| ([x, 0, 0], "south"))));
    let list = "[\n  # The gate.\n  [0, 0], [1, 0], [2, 0], [3, 0], [4, 0],\n  [5, 0], [6, 0], [0, 1],\n] # Mine.";
    assert_eq!(fenced, format!("size = [7, 3]\n[[cells]]\nat = {list}\nfences = ['south']\n"));
}

#[test]
fn a_maze_of_characters_stays_one() {
    let cleared = stroke(DRAWN, &[([1, 0, 0], "east")]);
    assert_eq!(cleared, DRAWN.replace("Sew", "S.."));
    assert_eq!(stroke(&cleared, &[([1, 1, 0], "west")]), cleared.replace("..G", "e.G"));
    assert_eq!(painted(DRAWN, json!({ "character": "." }), &[[1, 0, 0], [2, 0, 0]]), DRAWN);
    let outline = ask(json!({ "do": "view", "text": DRAWN }))["outline"].take();
    assert_eq!(
        Value::from_iter(outline["tiles"].as_array().unwrap().iter().map(|it| it["character"].clone())),
        json!(["#", ".", "S", "G"])
    );
}

#[test]
fn a_tile_with_fences_says_so_and_brings_them_along() {
    let text = format!("{DRAWN}m = {{ cost = 3, fences = ['south'] }}\n");
    let view = ask(json!({ "do": "view", "text": text }));
    assert_eq!(view["outline"]["swatches"]["tiles"][2]["note"], "costs 3\nfenced to the south");
    let gained = &fences(&painted(&text, json!({ "character": "m" }), &[[1, 0, 0]])) - &fences(&text);
    assert_eq!(gained, BTreeSet::from([([1, 0, 0], "south"), ([1, 1, 0], "north")]));
}

#[test]
fn a_fence_beside_a_tile_that_changes_draws_no_warning() {
    let (gem, side) = (|text: &str| painted(text, json!({ "ready": "Gem" }), &[[1, 0, 0]]), [([1, 0, 0], "east")]);
    for text in [gem(&stroke(OPEN, &side)), stroke(&gem(OPEN), &side)] {
        assert_eq!(ask(json!({ "do": "view", "text": text }))["warnings"], json!([]), "{text}");
        assert_eq!(fences(&text), fences(&stroke(OPEN, &side)));
    }
}

#[test]
fn a_fill_stops_at_fences() {
    let text = stroke(DRAWN, &[([1, 1, 0], "west")]);
    let fill = json!({ "tool": "paint", "brush": { "character": "3" }, "cells": [[1, 1, 0]], "region": "fill" });
    assert!(changed(&text, fill).contains("S3w\ne3G"));
}

#[test]
fn any_run_of_changes_leaves_the_fences_that_were_asked_for() {
    let mixed = "[[cells]]\nat = [[1, 1], [2, 2]]\ncost = 2\nfences = ['west']\n";
    let mut seed = 1u64;
    let mut random = |below: usize| {
        seed = seed.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (seed >> 33) as usize % below
    };
    for top in ["", "wrap = 'both'\n", "hex = 'odd-r'\n", "cells = [{ at = [0, 1], fences = ['east'] }]\n"] {
        let rest = if top.starts_with("cells") { "" } else { mixed };
        let mut text = format!("{top}{}{rest}", DRAWN.replace("Sew\n..G", "Sew.\n.ew.\nw..e\n...G"));
        let level: Level = text.parse().unwrap();
        let sides = Vec::from_iter(waygrid_draw::cell_sides(level.hex()).iter());
        let mut expected = fences(&text);
        for _ in 0..150 {
            let (cell, side) = ([random(4) as u32, random(4) as u32, 0], sides[random(sides.len())]);
            text = match random(5) {
                0 => painted(&text, json!({ "character": ([".", "#", "3"][random(3)]) }), &[cell]),
                1 => changed(&text, json!({ "tool": "place", "end": "start", "cells": [cell] })),
                _ => {
                    let back = Direction::ALL[(side as usize + 4) % 8].name();
                    let beyond = level.neighbour(Cell::from(cell), side).map(|other| (other.into(), back));
                    expected = &expected ^ &BTreeSet::from_iter(beyond.into_iter().chain([(cell, side.name())]));
                    stroke(&text, &[(cell, side.name())])
                }
            };
            assert_eq!(fences(&text), expected, "{text}");
        }
        assert!(text.matches("fences").count() < 20, "{text}");
    }
}

#[test]
fn a_fence_round_the_map_moves_with_the_edge() {
    let round = |[width, height]: [u32; 2]| {
        let across = (0..width).flat_map(|x| [([x, 0, 0], "north"), ([x, height - 1, 0], "south")]);
        Vec::from_iter(across.chain((0..height).flat_map(|y| [([0, y, 0], "west"), ([width - 1, y, 0], "east")])))
    };
    let inner = [([0, 0, 0], "east"), ([1, 0, 0], "west")];
    let text = stroke(OPEN, &[&round([3, 2])[..], &inner].concat());
    for size @ [width, height] in [[5, 4], [2, 2], [4, 1]] {
        let resized = with(&text, json!({ "size": [width, height, 1] }));
        assert_eq!(fences(&resized), BTreeSet::from_iter(round(size).into_iter().chain(inner)), "{resized}");
    }
}

#[test]
fn resizing_keeps_the_fences_of_the_cells_that_stay() {
    let text = format!("{OPEN}[[cells]]\nat = [2, 0]\nfences = ['south', 'west']\n");
    let view = ask(json!({ "do": "change", "text": text, "change": { "tool": "settings", "size": [2, 2, 1] } }));
    assert_eq!(fences(view["text"].as_str().unwrap()), BTreeSet::from([([1, 0, 0], "east")]));
    assert_eq!(view["effects"], json!(["the fences that the new size cut off were removed"]));
    let floors = with(&text, json!({ "size": [4, 3, 2] }));
    assert_eq!(fences(&floors), fences(&text));
    assert!(stroke(&floors, &[([0, 0, 1], "south")]).contains("at = [[0, 0, 1]]"));
}

#[test]
fn other_cells_and_steps_lose_the_fences_that_they_cannot_have() {
    let text = stroke(DRAWN, &[([0, 0, 0], "south"), ([1, 0, 0], "south")]);
    let view = ask(json!({ "do": "change", "text": text, "change": { "tool": "settings", "hex": "odd-r" } }));
    assert_eq!(fences(view["text"].as_str().unwrap()), fences(DRAWN));
    assert!(view["effects"][0].as_str().unwrap().contains("fences"), "{view}");
    let leaping = with(&text, json!({ "steps": "knight" }));
    assert_eq!(fences(&leaping), BTreeSet::new());
    assert_eq!(with(&text, json!({ "steps": "eight" })).matches("fences").count(), text.matches("fences").count());
    for (text, side, cause) in [(&leaping[..], "east", "leaps"), (OPEN, "northeast", "no such side")] {
        let change = json!({ "tool": "fence", "sides": [[[0, 0, 0], side]] });
        assert!(ask(json!({ "do": "change", "text": text, "change": change }))["message"].to_string().contains(cause));
    }
}

#[test]
fn a_level_with_a_mistake_shows_its_fences() {
    let view = ask(json!({ "do": "view", "text": format!("{DRAWN}'@'.portal = 'a'\n").replace("..G", "@.G") }));
    assert!(view["error"].is_object());
    assert_eq!(view["scene"]["fences"]["ids"], json!([0, 1, 2, 0, 0, 0]));
}

#[test]
fn a_player_is_stopped_by_a_fence_and_told_so() {
    let text = stroke(OPEN, &[([0, 0, 0], "east")]);
    let position = ask(json!({ "do": "play", "text": text, "game": { "start": null, "moves": [] } }));
    let east = position["choices"].as_array().unwrap().iter().find(|choice| choice["name"] == "east").unwrap();
    assert!(east["refusal"].as_str().unwrap().contains("fence"), "{east}");
}
