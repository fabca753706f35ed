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
        "2(-)2(2#)|3#2-#|\n#@-$.#|3(##)".into(),
        format!("\t{}", PUZZLE.replace('\n', "\n\t")),
        format!("<SokobanLevels><Level><L>{}</L></Level></SokobanLevels>", PUZZLE.replace('\n', "</L>\n<L>")),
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
        ("Title: Set\n\nP\nTitle: One\n\nP", ["One", "2"]),
        ("Title: One\nP\n\nTitle: Two\nP", ["One", "Two"]),
        ("One\nP\n\nP\nTitle: Two", ["One", "Two"]),
        ("A:1\n\nP\nAuthor: Nobody\n\nA:2\n\nP", ["A:1", "A:2"]),
        ("One\nAuthor: Nobody\nP\n\nTwo\nAuthor: Nobody\nP", ["One", "Two"]),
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
        (PUZZLE.replace("@ ", "@$"), 1, "  ####", "2 crates and 1 target"),
        (PUZZLE.replace("###  #", "###  # <- gap"), 2, "<", "no character '<'"),
        (PUZZLE.replace(".#\n", ".#\n\n"), 1, "  ####", "not closed by walls"),
        (PUZZLE.replace("\n#@", "\n\t#@"), 3, "\t", "no character"),
        ("5#|#@$.#|2(#".into(), 1, "5#|#@$.#|2(#", "not closed"),
        (format!("Game: Trioban\n\n{PUZZLE}"), 1, "Trioban", "only plain Sokoban"),
        ("  # # # #\n # @ $ . #\n  # # # #".into(), 1, "  # # # #", "Hexoban"),
    ] {
        assert_mistake(&load_as(Format::Sokoban, text).unwrap_err(), line, underlined, says);
    }
    assert!(load_as(Format::Sokoban, "#@$.999999999#|#").unwrap_err().to_string().contains("limit"));
}

#[test]
fn an_slc_file_is_in_the_encoding_that_it_declares() {
    let level = |id: &[u8]| [b"<Level Id='", id, b"'><L>#####</L><L>#@$.#</L><L>#####</L></Level>"].concat();
    let head = b"<?xml version='1.0' encoding='ISO-8859-1'?><!DOCTYPE SokobanLevels SYSTEM 'a.dtd'><SokobanLevels>";
    let file = [&head[..], &level(b"One"), &level(b"Caf\xE9"), b"</SokobanLevels>"].concat();
    let loaded = Reader::new().with_level("café").read(Source::bytes(&file).with_name("set.slc")).unwrap();
    assert_eq!((loaded.name.as_deref(), cost(&loaded.level)), (Some("Café"), Some(1.0)));
}
