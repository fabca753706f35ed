//! Files of version 1 always open, and mean what they meant. Add to `tests/version-1`; never change what is there.

use std::fs;
use std::path::{Path, PathBuf};

use waygrid::{Effort, Level, Query, Reader, Source};

use super::cost;

fn file(name: &str, ending: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/version-1/{name}.{ending}"))
}

/// Holds a level to its cost, its written form and its routes.
fn check(name: &str, level: &Level, price: f64) {
    assert_eq!(cost(level), Some(price), "{name}");
    assert_eq!(&Level::open(file(name, "written.toml")).unwrap(), level, "{name}");
    for ending in ["json", "moves"] {
        let route = Reader::new().read_route(Source::path(file(name, ending)), level).unwrap();
        let start = route.start().unwrap_or(level.starts()[0]);
        let replay = level.replay(&Query::default(), start, route.steps().iter().copied()).unwrap();
        assert!(replay.is_valid() && replay.cost() == price, "{name}.{ending}: {}", replay.verdict());
    }
}

#[test]
fn every_level_opens_whole_and_its_routes_hold() {
    for (name, price) in [
        ("tiles", 12.0),
        ("moves", 7.0),
        ("dangers", 7.0),
        ("leaps", 3.0),
        ("variables", 13.0),
        ("crates", 15.0),
        ("hexes", 7.0),
        ("columns", 6.0),
        ("floors", 12.5),
        ("ferry", 3.0),
        ("wide", 9.0),
        ("fences", 6.5),
        ("prices", 10.0),
        ("pieces", 4.0),
        ("twins", 4.0),
        ("chasers", 6.0),
    ] {
        let loaded = Reader::new().read(Source::path(file(name, "toml"))).unwrap();
        assert_eq!(loaded.warnings, [], "{name}");
        // Whatever the writer comes to prefer, no key of the file may be lost on the way in, short forms aside.
        let (text, written) = (fs::read_to_string(file(name, "toml")).unwrap(), loaded.level.to_toml());
        let keys = text.split(" = ").filter_map(|before| before.rsplit([' ', '\n']).next());
        for key in keys.filter(|key| key.len() > 1 && key.chars().all(|c| c.is_ascii_lowercase() || c == '_')) {
            assert!(
                ["waypoints", "at", "size", "start"].contains(&key) || written.contains(&format!("{key} = ")),
                "{name} lost `{key}`"
            );
        }
        check(name, &loaded.level, price);
    }
}

#[test]
fn profiles_hold() {
    let read = |reader: Reader| reader.read(Source::path(file("profiles", "toml"))).unwrap().level;
    check("profiles", &read(Reader::new()), 8.0);
    check("duck", &read(Reader::new().with_profile("duck")), 5.5);
}

#[test]
fn a_crowd_and_its_plans_hold() {
    let level = Level::open(file("crowd", "toml")).unwrap();
    assert_eq!(level.plan(&Effort::default()).unwrap().cost().unwrap(), 16.0);
    assert_eq!(Level::open(file("crowd", "written.toml")).unwrap(), level);
    for ending in ["json", "moves"] {
        let plan = Reader::new().read_plan(Source::path(file("crowd", ending)), &level).unwrap();
        let replay = level.replay_plan(plan.routes().iter().cloned()).unwrap();
        assert!(replay.is_valid() && replay.cost() == 16.0, "crowd.{ending}: {:?}", replay.fault());
    }
}

#[test]
fn rules_files_hold() {
    let tiled = cfg!(feature = "tiled").then_some(("names", "tmj", 7.0));
    for (name, ending, price) in [("overlay", "txt", 12.0)].into_iter().chain(tiled) {
        let reader = Reader::new().with_rules(Source::path(file(name, "rules.toml"))).unwrap();
        check(name, &reader.read(Source::path(file(name, ending))).unwrap().level, price);
    }
}

#[cfg(feature = "serde")]
#[test]
fn saved_values_load() {
    for name in ["tiles", "variables", "hexes", "floors", "fences", "prices", "pieces", "twins", "chasers"] {
        let saved = fs::read_to_string(file(name, "serde.json")).unwrap();
        let (level, route, walker): (Level, waygrid::Route, waygrid::Walker) = serde_json::from_str(&saved).unwrap();
        assert_eq!(level, Level::open(file(name, "toml")).unwrap(), "{name}");
        let replay = level.replay(&Query::default(), route.start(), route.steps()).unwrap();
        assert!(replay.is_valid(), "{name}: {}", replay.verdict());
        assert_eq!((replay.cost(), replay.end(), replay.end_walker()), (route.cost(), route.end(), walker), "{name}");
    }
}
