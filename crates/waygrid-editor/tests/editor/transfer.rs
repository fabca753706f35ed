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
