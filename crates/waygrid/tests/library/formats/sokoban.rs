use waygrid::{Format, Reader, Source};

use super::{assert_mistake, cost, load, load_as, walls};

const PUZZLE: &str = "  ####\n###  #\n#@ $.#\n######";

#[test]
fn the_usual_forms_of_a_puzzle_are_one_level() {
    let level = load(PUZZLE).unwrap().level;
    assert_eq!((walls(&level).as_str(), cost(&level)), ("######/###..#/#....#/######", Some(2.0)));
    let forms = [
        PUZZLE.replace(' ', "-"),
        PUZZLE.replace(' ', "_").replace('@', "p").replace('$', "b"),
        format!("\u{FEFF}; 1\r\n\r\n{}  \r\n\r\n", PUZZLE.replace('\n', "\r\n")),
        "2-4#|3#2-#|#@-$.#|6#".into(),
    ];
    for form in forms {
        assert_eq!(load_as(Format::Sokoban, &form).unwrap().level, level, "{form}");
    }
    let pushes = Reader::new().with_fewest_pushes(true).read(Source::bytes(PUZZLE)).unwrap().level;
    assert_eq!(cost(&pushes), Some(1.0));
}

#[test]
fn a_collection_has_its_titles_above_or_below() {
    let reader = Reader::new().with_format(Format::Sokoban);
    for (layout, names) in [
        ("P\n\nP", ["1", "2"]),
        ("My set\n#######\n\n; 7\n\nP\n\n; 8\n'Easy'\nP\n", ["7", "8"]),
        ("Title: Set\n\nP\nTitle: One\nAuthor: Nobody\n\nP\nTitle: Two\n", ["One", "Two"]),
        ("P\n; One\n\nP\n; Two", ["One", "Two"]),
        ("Level 1\nP\n\nLevel 2\nP", ["Level 1", "Level 2"]),
    ] {
        let text = layout.replace('P', PUZZLE);
        let entries = reader.read_all(Source::bytes(&text)).unwrap();
        assert_eq!(Vec::from_iter(entries.iter().map(|entry| entry.name.as_deref().unwrap())), names, "{text}");
        for pick in [names[1], "2"] {
            let picked = reader.clone().with_level(pick).read(Source::bytes(&text)).unwrap();
            assert_eq!((picked.name.as_deref(), picked.notes.len()), (Some(names[1]), 0));
        }
        assert!(reader.clone().with_level("3").read(Source::bytes(&text)).is_err());
    }
}

#[test]
fn mistakes_are_placed() {
    for (text, line, underlined, says) in [
        (PUZZLE.replace("@ ", "@x"), 3, "x", "no character 'x'"),
        (PUZZLE.replace('@', " "), 1, "  ####", "one player"),
        (PUZZLE.replace('.', " "), 1, "  ####", "no target"),
    ] {
        assert_mistake(&load_as(Format::Sokoban, text).unwrap_err(), line, underlined, says);
    }
    assert!(load(&PUZZLE.replace("@ ", "@$")).unwrap().warnings[0].message().contains("2 crates and 1 target"));
    assert!(load_as(Format::Sokoban, "#@$.999999999#|#").unwrap_err().to_string().contains("limit"));
}
