//! `--lang`, `--ascii`, the catalogues and the fonts.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use waygrid_draw::words::columns;

use crate::scratch::{Ran, Scratch};

const CHESS: (&str, &str) = ("chess.txt", "2 2\n1 1 0\n2 2 1\n");

fn files_under(path: &Path) -> Vec<PathBuf> {
    match fs::read_dir(path) {
        Ok(entries) => entries.flat_map(|entry| files_under(&entry.unwrap().path())).collect(),
        Err(_) => vec![path.to_owned()],
    }
}

fn names(message: &str) -> BTreeSet<&str> {
    message.split('{').skip(1).filter_map(|piece| Some(piece.split_once('}')?.0)).collect()
}

fn has_words(message: &str) -> bool {
    message.split(['{', '}']).step_by(2).any(|text| text.contains(char::is_alphabetic))
}

#[test]
fn every_message_is_translated_with_the_same_names() {
    for name in ["waygrid-draw", "waygrid-cli"] {
        let root = Path::new(env!("CARGO_MANIFEST_DIR")).with_file_name(name);
        let catalogue: BTreeMap<String, String> =
            toml::from_str(&fs::read_to_string(root.join("locales/zh.toml")).unwrap()).unwrap();
        for (english, chinese) in &catalogue {
            assert_eq!(names(english), names(chinese), "{english}");
        }
        let source: String = files_under(&root.join("src")).iter().map(|it| fs::read_to_string(it).unwrap()).collect();
        let calls = source.split("tr!(").zip(source.split("tr!(").skip(1)).filter(|(before, _)| !before.ends_with('s'));
        let messages: Vec<_> =
            calls.filter_map(|(_, call)| call.trim_start().strip_prefix('"')?.split('"').next()).collect();
        let missing: Vec<_> = messages.iter().filter(|&&it| has_words(it) && !catalogue.contains_key(it)).collect();
        assert!(!messages.is_empty() && missing.is_empty(), "{name}/locales/zh.toml lacks {missing:#?}");
    }
}

#[test]
fn the_flag_outranks_the_locale() {
    let desk = Scratch::with(&[CHESS]);
    let solve = |flag: &str, variables: &[(&str, &str)]| {
        let mut command = desk.command(&format!("solve --format chess chess.txt {flag}"));
        command.env_remove("LC_ALL").env_remove("LC_MESSAGES").envs(variables.iter().copied());
        Ran::of(&mut command).exits(0).to_owned()
    };
    let (english, chinese) = (solve("", &[("LANG", "C")]), solve("--lang zh", &[("LANG", "en_GB.UTF-8")]));
    assert!(
        english.contains("Reaches (2, 2) for 3 coins") && chinese.contains("花费 3 个金币到达 (2, 2)"),
        "{chinese}"
    );
    assert!(!chinese.split(|it: char| !it.is_ascii_alphabetic()).any(|word| word.len() > 1), "{chinese}");
    assert!(chinese.contains("步数  金币  位置    动作\n   0     0  (1, 1)  起点"), "{chinese}");
    assert_eq!(solve("", &[("LANG", "zh_CN.UTF-8")]), chinese);
    assert_eq!(solve("--lang en", &[("LANG", "zh_CN.UTF-8")]), english);
    assert_eq!(solve("", &[("LANG", "zh_CN.UTF-8"), ("LC_ALL", "fr_FR")]), english);
    desk.run("solve chess.txt --lang fr").fails(2, "en and zh");
}

#[test]
fn chess_is_refused_in_its_own_words() {
    let desk = Scratch::with(&[("chess.txt", "2 1\n1 1 0\n")]);
    assert!(desk.run("solve --format chess chess.txt").exits(1).contains("two blank squares in a row"));
}

#[test]
fn a_large_empty_board_is_drawn_close_up_where_something_stands() {
    let desk = Scratch::with(&[("chess.txt", "100 3\n1 1 0\n50 50 1\n100 100 0\n")]);
    let drawing = desk.run("solve --format chess chess.txt").exits(1).to_owned();
    let row = drawing.lines().find(|line| line.trim_start().starts_with("50 ")).unwrap();
    assert_eq!(row.find('y').map(|at| columns(&row[..at])), drawing.find("50").map(|at| columns(&drawing[..at]) + 1));
    assert!(drawing.lines().count() < 20, "{drawing}");
}

#[test]
fn a_long_way_that_ends_short_of_the_goal_is_drawn_where_it_ends() {
    let squares: String = (1..=70).map(|at| format!("{at} {at} 0\n")).collect();
    let desk = Scratch::with(&[("chess.txt", &format!("100 70\n{squares}"))]);
    let drawing = desk.run("solve --format chess chess.txt").exits(1).to_owned();
    assert!(drawing.lines().any(|line| line.trim_start().starts_with("70 ") && line.contains('•')), "{drawing}");
    assert!(desk.run("solve --format chess chess.txt --whole").exits(1).contains("A map of 100"));
}

#[test]
fn ascii_boards_have_the_same_shape() {
    let desk = Scratch::with(&[("large.txt", &format!("S{}G\n", ".".repeat(300)))]);
    let examples = files_under(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../../examples"));
    let levels = examples.into_iter().filter(|path| path.extension().is_some_and(|it| it == "toml"));
    for level in levels.chain([desk.path("large.txt")]) {
        let [fancy, plain] =
            [&[][..], &["--ascii"]].map(|flags| Ran::of(desk.command("show").arg(&level).args(flags)).out);
        assert!(plain.is_ascii() && !fancy.is_ascii(), "{plain}");
        for (fancy, plain) in fancy.lines().zip(plain.lines()).take_while(|(line, _)| !line.is_empty()) {
            // A stand-in of two characters may take the blank at the end of a line.
            assert!(columns(fancy).abs_diff(plain.len()) <= 1, "{fancy}\n{plain}");
            assert!(plain.matches('?').count() == fancy.matches('?').count(), "no stand-in:\n{fancy}\n{plain}");
        }
    }
}

#[test]
fn colours_named_in_chinese_get_those_colours() {
    let desk = Scratch::with(&[]);
    let fills = |one: &str, other: &str| {
        let level = format!("map = 'SabbG'\n[tiles]\na = {{ color = '{one}' }}\nb = {{ color = '{other}' }}\n");
        fs::write(desk.path("level.toml"), level).unwrap();
        desk.run("show level.toml -o level.svg").exits(0);
        desk.read("level.svg").split("fill=").skip(1).map(|rest| rest[..8].to_owned()).collect::<BTreeSet<_>>()
    };
    assert_eq!(fills("红", "黄色"), fills("red", "yellow"));
    assert_ne!(fills("红", "黄色"), fills("甲", "乙"));
}

#[test]
fn a_picture_draws_chinese_or_warns_that_it_cannot() {
    let desk = Scratch::with(&[CHESS]);
    let picture = |title: &str| {
        let ran = desk.run(&format!("show --format chess chess.txt --title {title} -o out.png"));
        ran.exits(0);
        (fs::read(desk.path("out.png")).unwrap(), ran.err.contains("no installed font"))
    };
    let [(one, warned), (other, _)] = ["棋盘", "城堡"].map(picture);
    assert_eq!(one == other, warned);
    assert!(!picture("board").1);
    assert!(picture("\u{10fff0}").1, "no font has this private character");
}
