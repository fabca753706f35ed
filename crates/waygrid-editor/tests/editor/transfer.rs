//! Opening other formats, and drawing pictures.

use base64::prelude::{BASE64_STANDARD, Engine};

use super::*;

fn import(files: &[(&str, &str)], mut request: Value) -> Value {
    request["files"] = Value::from_iter(files.iter().map(|&(name, text)| (name, BASE64_STANDARD.encode(text))));
    (request["do"], request["name"]) = ("import".into(), files[0].0.into());
    ask(request)
}

#[test]
fn a_level_file_keeps_its_text_even_with_a_mistake() {
    assert_eq!(import(&[("a.toml", "\u{FEFF}# Mine\rmap = 'S?G'\r\n")], json!({}))["text"], "# Mine\nmap = 'S?G'\n");
}

#[test]
fn other_formats_are_converted() {
    let cost = |files: &[(&str, &str)], options| par(import(files, options)["text"].as_str().unwrap());
    assert_eq!(cost(&[("a.csv", "S,4,G")], json!({})), 5);
    assert_eq!(cost(&[("a.js", "[['S', 1, 'G'], [0, 0, 0]]")], json!({ "wall": "1" })), 4);
    assert_eq!(cost(&[("a.txt", "1\n0 0 5\n")], json!({ "format": "meteor" })), 2);
    let collection = [("a.xsb", "#####\n#@$.#\n#####\n\n######\n#@ $.#\n######\n")];
    let second = import(&collection, json!({}))["levels"][1].take();
    assert_eq!(cost(&collection, json!({ "level": second })), 2);
}

#[test]
fn an_opened_file_links_only_to_those_opened_with_it() {
    let folder = std::path::Path::new(env!("CARGO_TARGET_TMPDIR"));
    let tileset =
        r#"<tileset name="t" tilewidth="8" tileheight="8" tilecount="1"><tile id="0" type="wall"/></tileset>"#;
    std::fs::write(folder.join("on-disk.tsx"), tileset).unwrap();
    let map = format!(
        r#"<map orientation="orthogonal" width="2" height="1" tilewidth="8" tileheight="8">
        <tileset firstgid="1" source="{}"/><layer name="a" width="2" height="1"><data encoding="csv">0,1</data></layer></map>"#,
        folder.join("on-disk.tsx").display()
    );
    assert!(import(&[("a.tmx", &map)], json!({}))["message"].as_str().unwrap().ends_with("the level needs this file"));
    assert!(import(&[("a.tmx", &map), ("on-disk.tsx", tileset)], json!({}))["text"].as_str().unwrap().contains(".#"));
    assert_eq!(ask(json!({ "do": "solve", "text": map }))["status"], "error");
}

#[test]
fn a_picture_has_the_route_and_its_title_as_text() {
    let picture = json!({ "kind": "svg", "name": "<b>", "dark": false });
    let answer = ask(json!({ "do": "export", "text": "map = 'S..G'", "picture": picture }));
    let svg = String::from_utf8(BASE64_STANDARD.decode(answer["data"].as_str().unwrap()).unwrap()).unwrap();
    assert!(svg.contains("cost 3") && svg.contains("&lt;b&gt;") && !svg.contains("<b>"));
}

#[test]
fn each_way_on_that_a_refusal_suggests_opens_the_file() {
    for (name, text, labels) in [
        ("a.csv", "0,1,0\n0,0,0\n", &["Walls: 1", "Walls: 0", "Numbers are costs"][..]),
        ("a.json", "[[2,1,3],[0,1,0],[0,0,0]]", &["Walls: 1, Floor: 0, Start: 2, Goal: 3", "Numbers are costs"]),
        ("a.csv", "0,1,2\n5,9,5\n5,5,5\n", &["Labels: top", "Labels: none"]),
        ("a.csv", "4,-1,4\n4,4,4\n", &["Walls: -1"]),
        ("a.csv", "S,,1\n1,,G\n", &["Walls: 1", "Walls: ''"]),
        ("a.txt", "*****\n*@.$*\n*****\n", &["Walls: *, Start: @, Goal: $"]),
        ("a.py", "grid = [[4, 4], [4, 4]]\npath = [[5, 6], [7, 8]]\n", &["Level: 1", "Level: 2"]),
    ] {
        let refusal = import(&[(name, text)], json!({}));
        assert!(refusal["status"] == "error" && !refusal.to_string().contains("--"), "{refusal}");
        let suggestions = refusal["suggestions"].as_array().unwrap();
        assert_eq!(Vec::from_iter(suggestions.iter().map(|it| it["label"].clone())), labels, "{refusal}");
        for suggestion in suggestions {
            let answer = import(&[(name, text)], suggestion["fields"].clone());
            assert!(answer["text"].is_string(), "{suggestion}: {answer}");
        }
    }
}

#[test]
fn a_list_of_walls_takes_a_size_and_any_file_takes_rules() {
    let walls = [("a.txt", "1,0\n1,1\n")];
    let refusal = import(&walls, json!({ "format": "wall-list" }));
    assert!(refusal["help"].as_str().unwrap().contains("`Size of a list of walls: "), "{refusal}");
    let rules = "start = [0, 0]\ngoal.at = [2, 0]\nprofiles.bat.moves.steps = 'eight'";
    let text = import(&walls, json!({ "wall-list": "3 x 3", "rules": rules }))["text"].take();
    assert!(par(text.as_str().unwrap()) == 6 && text.to_string().contains("profiles.bat"), "{text}");
    assert!(import(&walls, json!({ "wall-list": "3" }))["message"].to_string().contains("width and a height"));
}

#[test]
fn a_maze_with_walls_between_cells_is_floor_with_fences() {
    let maze = "+---+---+\n| S | G |\n+   +   +\n|       |\n+---+---+\n";
    let text = import(&[("a.txt", maze)], json!({}))["text"].take();
    assert_eq!(par(text.as_str().unwrap()), 3);
    let outline = ask(json!({ "do": "view", "text": text }))["outline"].take();
    assert_eq!(outline["tiles"].as_array().unwrap().iter().filter(|tile| tile["name"].is_null()).count(), 0, "{text}");
}
