//! The catalogue of Chinese, against the messages in the page and the source.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use toml_edit::DocumentMut;

fn read(path: &str) -> String {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(path);
    let Ok(entries) = fs::read_dir(&path) else { return fs::read_to_string(path).unwrap() };
    let paths = entries.map(|entry| entry.unwrap().path()).filter(|path| !path.ends_with("test"));
    paths.map(|path| read(path.to_str().unwrap())).collect()
}

fn catalogue(path: &str) -> BTreeMap<String, String> {
    let toml: DocumentMut = read(path).parse().unwrap();
    toml.iter().map(|(english, chinese)| (english.into(), chinese.as_str().unwrap().into())).collect()
}

fn between<'a>(text: &'a str, start: &'a str, end: char) -> impl Iterator<Item = &'a str> {
    text.split(start).skip(1).filter_map(move |rest| Some(rest.split_once(end)?.0.trim_matches(['\n', '\r'])))
}

/// The literal in each call of a function.
fn calls<'a>(source: &'a str, name: &'a str) -> impl Iterator<Item = &'a str> {
    let starts = source.match_indices(name).filter(|(at, _)| !source[..*at].ends_with(char::is_alphabetic));
    starts.filter_map(|(at, _)| source[at + name.len()..].trim_start().strip_prefix('"')?.split('"').next())
}

#[test]
fn every_message_has_a_translation_with_the_same_names_and_no_other_does() {
    let (own, shared) = (catalogue("locales/zh.toml"), catalogue("../waygrid-draw/locales/zh.toml"));
    let [scripts, source, html, levels] = ["page", "src", "page/index.html", "levels"].map(read);
    let ready: DocumentMut = read("ready.toml").parse().unwrap();
    let body = html.split_once("<body").unwrap().1;
    let mut of_page = BTreeSet::from_iter(calls(&scripts, "tr(").chain(between(body, ">", '<').map(str::trim)));
    for attribute in ["title=\"", "aria-label=\"", "placeholder=\"", "data-message=\""] {
        of_page.extend(between(body, attribute, '"'));
    }
    of_page.extend(between(&levels, "title = \"", '"').chain(["Blank", "Wall", "Floor"]));
    for (group, tiles) in ready.iter() {
        let tiles = tiles.as_table().unwrap().iter();
        of_page.extend(tiles.flat_map(|(name, tile)| [group, name, tile["help"].as_str().unwrap()]));
    }
    of_page.retain(|it| it.contains(|it: char| it.is_ascii_lowercase()) && !["waygrid", "Ctrl S"].contains(it));
    let of_source = BTreeSet::from_iter(calls(&source, "tr!("));

    let needed = of_page.iter().filter(|it| !shared.contains_key(**it)).chain(&of_source);
    let missing = Vec::from_iter(needed.filter(|it| !own.contains_key(**it)));
    let unused = Vec::from_iter(own.keys().filter(|it| !of_page.contains(&it[..]) && !of_source.contains(&it[..])));
    assert!(
        missing.is_empty() && unused.is_empty(),
        "locales/zh.toml lacks {missing:#?} and need not have {unused:#?}"
    );
    for (english, chinese) in &own {
        let [one, other] = [english, chinese].map(|it| BTreeSet::from_iter(between(it, "{", '}')));
        assert_eq!(one, other, "{english}");
    }
}
