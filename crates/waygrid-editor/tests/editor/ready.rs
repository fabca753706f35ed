//! The palette's ready tiles.

use super::*;

fn row(tiles: &[&str]) -> String {
    let text = format!("map = 'S{}G'\n", ".".repeat(tiles.len()));
    let paint = |text: String, (name, x): (&&str, u32)| painted(&text, json!({ "ready": name }), &[[x, 0, 0]]);
    tiles.iter().zip(1..).filter(|(name, _)| !name.is_empty()).fold(text, paint)
}

#[test]
fn all_that_are_offered_make_a_valid_level_together() {
    for hex in ["", "odd-r", "even-q"] {
        let ready = ask(json!({ "do": "ready", "hex": hex }));
        let names = Vec::from_iter(ready["ready"].as_array().unwrap().iter().map(|it| it["name"].as_str().unwrap()));
        assert!(names.len() > 35 && ready["swatches"]["tiles"].as_array().unwrap().len() == names.len());
        let text = changed(&row(&[&names[..], &["Portal"]].concat()), json!({ "tool": "settings", "hex": hex }));
        let view = ask(json!({ "do": "view", "text": text }));
        assert!(view["error"].is_null(), "{}\n{text}", view["error"]);
        let named = |name: &&str| view["outline"]["tiles"].as_array().unwrap().iter().any(|it| it["name"] == *name);
        assert!(names.iter().all(named), "{text}");
    }
}

#[test]
fn they_do_what_their_help_says() {
    for (tiles, cost) in [
        (&["Gold key", "Red door"][..], None),
        (&["Small key", "Lock"], Some(3)),
        (&["Small key", "Lock", "Lock"], None),
        (&["Bomb", "Cracked wall"], Some(5)),
        (&["Lava", "Lava"], None),
        (&["Lava", "Potion", "Lava"], Some(4)),
        (&["Water", "Water", "Water", "Water"], None),
        (&["Water", "Water", "Water", "Air", "Water"], Some(6)),
        (&["Switch", "Shut block"], Some(3)),
        (&["Button", "Button door"], Some(3)),
        (&["Button", "", "Button door"], None),
        (&["Lever", "", "Timed door"], Some(4)),
        (&["Lever", "", "", "", "", "", "", "", "", "Timed door"], None),
        (&["Second checkpoint", "First checkpoint"], Some(5)),
        (&["Zone of control", "Zone of control"], None),
        (&["Portal", "Pit", "Portal", "Portal", "Pit", "Portal"], Some(3)),
        (&["Spring", "Pit"], Some(1)),
        (&["Rink", "Rink"], Some(1)),
        (&["Skates", "Rink", "Rink"], Some(4)),
    ] {
        assert_eq!(par(&row(tiles)), json!(cost), "{tiles:?}");
    }
}

#[test]
fn a_character_that_is_taken_keeps_its_meaning() {
    let text = painted("map = 'So..G'\ntiles.o = { cost = 5 }\n", json!({ "ready": "Crumbling floor" }), &[[2, 0, 0]]);
    assert!(text.contains("\"a\" = { deadly = true }") && text.contains("becomes = \"a\""), "{text}");
    assert_eq!(par(&text), 8);
}

#[test]
fn the_goal_counts_the_gems_that_are_on_the_map() {
    let text = "map = '..S.G'\nvars.own = 0\ngoal.if = 'own == 0 or own == 1'\n";
    let two = painted(text, json!({ "ready": "Gem" }), &[[0, 0, 0], [3, 0, 0]]);
    assert!(two.contains("(own == 0 or own == 1) and gems == 2"), "{two}");
    let erased = |text: &str| painted(text, json!({ "character": "." }), &[[0, 0, 0]]);
    assert_eq!([par(&two), par(&erased(&two))], [6, 2]);
    assert!(erased(&two.replace("gems == 2", "gems == 20")).contains("gems == 20"));
}
