//! Real files from outside the repository, in the folder that `WAYGRID_DATA` names.

use std::path::{Path, PathBuf};

use waygrid::{Level, Reader, Source};

fn data(folder: &str) -> PathBuf {
    Path::new(&std::env::var_os("WAYGRID_DATA").expect("WAYGRID_DATA is not set")).join(folder)
}

fn files_under(folder: &Path) -> Vec<PathBuf> {
    let entries = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    entries.flat_map(|path| if path.is_dir() { files_under(&path) } else { vec![path] }).collect()
}

#[test]
#[ignore = "needs WAYGRID_DATA"]
fn every_level_is_found_read_and_written() {
    let has_every_editor = cfg!(all(feature = "tiled", feature = "ldtk", feature = "ros"));
    for (folder, count) in
        [("levels", 89), ("movingai", 10), ("editors", 51)].into_iter().take(2 + usize::from(has_every_editor))
    {
        let mut levels = 0;
        for path in files_under(&data(folder)).into_iter().filter(|path| Reader::new().looks_like_level(path)) {
            let all = Reader::new().read_all(Source::path(&path));
            for waygrid::LevelEntry { loaded, .. } in all.unwrap_or_else(|error| panic!("{error}")) {
                let level = loaded.unwrap_or_else(|error| panic!("{error}")).level;
                assert!(level.to_toml().parse::<Level>().unwrap() == level, "{}", path.display());
                levels += 1;
            }
        }
        assert!(levels >= count, "{levels} levels in {folder}");
    }
}

#[test]
#[ignore = "needs WAYGRID_DATA"]
fn every_scenario_reads_cleanly() {
    let files = files_under(&data("movingai"));
    let scenarios: Vec<_> =
        files.iter().filter(|path| path.extension().is_some_and(|ending| ending == "scen")).collect();
    assert!(scenarios.len() >= 10);
    for path in scenarios {
        let level = Level::open(path.to_str().unwrap().replace("-even-1.scen", ".map").replace(".scen", "")).unwrap();
        let lines = Reader::new().read_queries(Source::path(path), &level).unwrap();
        let text = std::fs::read_to_string(path).unwrap();
        assert_eq!(lines.len(), text.lines().filter(|line| !line.trim().is_empty()).count() - 1);
        assert!(lines.iter().all(|line| line.query.is_ok() && line.expected.is_some()), "{}", path.display());
    }
}

#[cfg(feature = "tiled")]
#[test]
#[ignore = "needs WAYGRID_DATA"]
fn one_tiled_map_is_the_same_in_every_encoding() {
    let sets: [(&str, &str, &[&str]); 2] = [
        (
            "tilesheet:34",
            "rs-tiled/tiled_{}.tmx",
            &["csv", "base64_zlib", "base64_gzip", "base64_zstandard", "base64_external"],
        ),
        ("tile_set_image:3", "pytiled-json/layer_tests/{}/map.json", &["all_layer_types", "b64_zlib", "b64_zstd"]),
    ];
    for (tile, pattern, encodings) in sets {
        let reader = super::with_rules(&format!("[names]\n'{tile}' = {{ wall = true }}"));
        let read = |encoding| {
            reader.read(Source::path(data("editors/tiled").join(pattern.replace("{}", encoding)))).unwrap().level
        };
        let first = read(encodings[0]);
        assert!(super::walls(&first).contains('#') && super::walls(&first).contains('.'), "{tile}");
        encodings.iter().for_each(|encoding| assert!(read(encoding) == first, "{encoding}"));
    }
}

#[cfg(feature = "ldtk")]
#[test]
#[ignore = "needs WAYGRID_DATA"]
fn a_real_ldtk_game_needs_no_rules() {
    for (name, price) in [("Level_0", 6.0), ("Level_1", 43.0), ("Level_2", 48.0)] {
        let game = Source::path(data("editors/ldtk/bevy_ecs_ldtk/tile-based-game.ldtk"));
        assert_eq!(super::cost(&Reader::new().with_level(name).read(game).unwrap().level), Some(price));
    }
}
