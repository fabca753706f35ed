//! What is written stays harmless, and what is there is never lost.

use std::fs;
use std::io::Read;
use std::process::Stdio;

use crate::scratch::{Ran, Scratch};

#[test]
fn an_input_is_never_replaced() {
    let scratch = Scratch::with(&[("maze.svg", "S.G"), ("rules.svg", "moves.wait = 1"), ("route.svg", "RR")]);
    fs::hard_link(scratch.path("maze.svg"), scratch.path("link.svg")).unwrap();
    for name in ["maze.svg", "./link.svg", "rules.svg", "route.svg"] {
        let line = format!("show maze.svg --format maze --rules rules.svg --route route.svg -o {name}");
        scratch.run(&line).fails(2, "is an input");
    }
    scratch.run_from("convert - -o maze.svg", "maze.svg").fails(2, "is an input");
    assert_eq!([scratch.read("maze.svg"), scratch.read("route.svg")], ["S.G", "RR"]);
}

#[test]
fn a_level_s_artwork_is_never_replaced() {
    let map = |tileset: &str| {
        format!(
            "<map orientation='orthogonal' width='2' height='1' tilewidth='8' tileheight='8'>{tileset}
             <layer name='Floor' width='2' height='1'><data encoding='csv'>1,1</data></layer></map>"
        )
    };
    let tileset =
        |more| format!("<tileset {more} name='t' tilewidth='8' tileheight='8'><image source='art.png'/></tileset>");
    let ldtk = r#"{"jsonVersion": "1.5.3", "defs": {"tilesets": [{"relPath": "art.png"}]}, "defaultGridSize": 8,
        "levels": [{"identifier": "A", "pxWid": 16, "pxHei": 8, "layerInstances": []}]}"#;
    let scratch = Scratch::with(&[
        ("art.png", "art"),
        ("inner.tmx", &map(&tileset("firstgid='1'"))),
        ("set.tsx", &tileset("")),
        ("outer.tmx", &map("<tileset firstgid='1' source='set.tsx'/>")),
        ("set.tsj", r#"{"name": "t", "tilewidth": 8, "tileheight": 8, "image": "art.png"}"#),
        ("json.tmx", &map("<tileset firstgid='1' source='set.tsj'/>")),
        ("game.ldtk", ldtk),
    ]);
    for level in ["inner.tmx", "outer.tmx", "json.tmx", "game.ldtk"] {
        scratch.run(&format!("show {level} --from 0,0 --to 1,0 -o art.png")).fails(2, "is an input");
    }
    assert_eq!(scratch.read("art.png"), "art");
}

#[test]
fn a_closed_pipe_does_not_turn_a_no_into_a_yes() {
    let scratch = Scratch::with(&[("a.txt", "S.G"), ("b.txt", "S#G"), ("queries.csv", "0,0,2,0")]);
    for line in ["check .", "check . --json", "solve b.txt", "solve b.txt --json", "batch b.txt queries.csv"] {
        let (_, writer) = std::io::pipe().unwrap();
        assert_eq!(Ran::of(scratch.command(line).stdout(writer)).code, Some(1), "{line}");
    }
}

#[test]
fn a_failure_leaves_the_old_file_and_no_other() {
    let scratch = Scratch::with(&[("maze.txt", "S.G"), ("old.svg", "old")]);
    scratch.run("show maze.txt --to 9,9 -o old.svg").fails(2, "off the map");
    scratch.run("show maze.txt -o nowhere/new.svg").fails(2, "cannot write nowhere/new.svg");
    scratch.run("show maze.txt -o new.jpg").fails(2, ".html, .svg, .png or .gif");
    assert_eq!(scratch.read("old.svg"), "old");
    scratch.run("show maze.txt -o old.svg").exits(0);
    assert!(scratch.read("old.svg").starts_with("<svg"));
    assert_eq!(fs::read_dir(scratch.path("")).unwrap().count(), 2);
}

#[test]
fn a_closed_pipe_ends_without_a_word() {
    let scratch = Scratch::with(&[("long.toml", "size = [30000, 1]\nstart = [0, 0]\ngoal.at = [29999, 0]")]);
    let mut child =
        scratch.command("solve long.toml --json").stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 10]).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_an_error() {
    let scratch = Scratch::with(&[("maze.txt", "S.G"), ("queries.csv", "0,0,1,0")]);
    for line in
        ["solve maze.txt", "solve maze.txt --json", "convert maze.txt", "batch maze.txt queries.csv", "show maze.txt"]
    {
        let full = fs::OpenOptions::new().write(true).open("/dev/full").unwrap();
        Ran::of(scratch.command(line).stdout(full)).fails(2, "No space left");
    }
}

#[test]
fn names_cannot_drive_the_terminal_or_the_markup() {
    let name = r#""\u001b[2J\u009b\u202e<b>&""#;
    let level = format!("map = 'SkDG'\n[tiles]\nk = {{ key = {name} }}\nD = {{ door = {name} }}");
    let scratch = Scratch::with(&[("level.toml", &level), ("bad.toml", "map = 'SG'\n\u{1b}[2Jx = 1")]);
    for line in
        ["solve level.toml", "verify level.toml R --from 2,0", "solve level.toml --from 3,0 --to 0,0", "solve bad.toml"]
    {
        let Ran { out, err, .. } = scratch.run(line);
        assert!(!(out + &err).contains(['\u{1b}', '\u{9b}', '\u{202e}']), "{line}");
    }
    assert!(scratch.run("solve level.toml").exits(0).contains("␛[2J"));
    scratch.run("show level.toml --title '<i>' -o level.svg").exits(0);
    let svg = scratch.read("level.svg");
    assert!(svg.contains("&lt;b&gt;&amp;") && !svg.contains("<b>") && !svg.contains("<i>") && !svg.contains('\u{1b}'));
}

#[test]
fn colour_follows_the_environment() {
    let scratch = Scratch::with(&[("maze.txt", "S.G")]);
    let colored = |variables: &[(&str, &str)]| {
        Ran::of(scratch.command("solve maze.txt").envs(variables.iter().copied())).exits(0).contains('\u{1b}')
    };
    assert!(!colored(&[]));
    assert!(colored(&[("CLICOLOR_FORCE", "1")]));
    assert!(!colored(&[("CLICOLOR_FORCE", "1"), ("NO_COLOR", "1")]));
}

#[test]
fn show_draws_a_softlock_a_field_and_a_users_route() {
    let trap = "map = '.<S.G'\ntiles.'<' = { entries = ['west'] }";
    let scratch = Scratch::with(&[("trap.toml", trap), ("open.txt", "S.3")]);
    assert!(scratch.run("show trap.toml --softlock").exits(0).contains("Softlock at (0, 0) after cost 2"));
    assert!(scratch.run("show open.txt --field").exits(0).contains(" S  1  4\n"));
    assert!(
        scratch
            .run("show trap.toml --route RLRRR")
            .exits(1)
            .ends_with("It starts to lose at move 2 (west from (3, 0))\n")
    );
}
