//! Files of version 1 always open, and mean what they meant. Add to `tests/version-1`; never change what is there.

use std::fs;
use std::path::Path;

use waygrid::{Level, Query, Reader, Source};

use super::cost;

#[test]
fn every_level_opens_whole_and_its_routes_hold() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/version-1");
    for (name, price) in [("tiles", 12.0), ("moves", 7.0), ("dangers", 7.0), ("leaps", 3.0)] {
        let file = |ending| folder.join(format!("{name}.{ending}"));
        let loaded = Reader::new().read(Source::path(file("toml"))).unwrap();
        let level = &loaded.level;
        assert_eq!((cost(level), &loaded.warnings[..]), (Some(price), &[][..]), "{name}");
        // Whatever the writer comes to prefer, no key of the file may be lost on the way in, short forms aside.
        let (text, written) = (fs::read_to_string(file("toml")).unwrap(), level.to_toml());
        let keys = text.split(" = ").filter_map(|before| before.rsplit([' ', '\n']).next());
        for key in keys.filter(|key| key.len() > 1 && key.chars().all(|c| c.is_ascii_lowercase() || c == '_')) {
            assert!(
                ["waypoints", "at", "size", "start"].contains(&key) || written.contains(&format!("{key} = ")),
                "{name} lost `{key}`"
            );
        }
        assert_eq!(&Level::open(file("written.toml")).unwrap(), level, "{name}");
        for ending in ["json", "moves"] {
            let route = Reader::new().read_route(Source::path(file(ending)), level).unwrap();
            let start = route.start().unwrap_or(level.starts()[0]);
            let replay = level.replay(&Query::default(), start, route.steps().iter().copied()).unwrap();
            assert!(replay.is_valid() && replay.cost() == price, "{name}.{ending}: {}", replay.verdict());
        }
    }
}
