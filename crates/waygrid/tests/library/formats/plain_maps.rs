use waygrid::{Direction, Format, Labels, Level, Query, Reader, Solver, Source, Steps};

use super::{assert_mistake, cost, folder, load, load_as, walls, with_rules};

fn drawn(map: &str) -> Level {
    Level::from_map(map).build().unwrap()
}

#[test]
fn spaces_inside_a_maze_are_floor() {
    let maze = drawn("#####\n#S...\n..#G#");
    for text in ["#####\n#S   \n  #G#", "    #####  \n    #S     \n      #G#\t\n", "3 5\n#####\n#S...\n..#G#"] {
        assert_eq!(load(text).unwrap().level, maze, "{text:?}");
    }
    assert_eq!(load("   \nS#G\n # \n   \n\n").unwrap().level, drawn("...\nS#G\n.#.\n..."));
    for text in ["S . #\n. . G", "S   #\n    G"] {
        assert_eq!(load(text).unwrap().level, drawn("S.#\n..G"), "{text:?}");
    }
    assert_eq!(load_as(Format::Maze, "S   #\n    G").unwrap().level, drawn("S...#\n....G"));
}

#[test]
fn a_bad_first_row_is_no_title() {
    assert_mistake(&load("Sxxx\n...G").unwrap_err(), 1, "x", "has no tile");
    assert_mistake(&load("S..\n..\n..G").unwrap_err(), 2, "", "ragged");
    assert_mistake(&load("x,x,x\n1,1,1").unwrap_err(), 1, "x", "not a cost");
    assert_mistake(&load("1,a,1\n1,1,1").unwrap_err(), 1, "a", "not a cost");
}

#[test]
fn tables_of_costs_come_in_many_dialects() {
    let level = Level::from_costs(3, [1.0, 2.5, f64::INFINITY, 10.0, f64::INFINITY, 0.0]).build().unwrap();
    let dialects = [
        "1,2.5,#\n10,inf,0",
        "1, 2.5, Inf,\n\n10, #, 0,\n,,,\n",
        "sep=;\n1;2,5;#\n10;#;0",
        "1\t2,5\t#\n1e1\t#\t0",
        "\"1\",\"2,5\",\"#\"\n\"10\",\"#\",\"0\"",
        "Costs of the yard,,\nA,B,C\n1,2.5,#\n10,#,0",
        ",0,1,2\n0,1,2.5,inf\n1,10,inf,0",
    ];
    for text in dialects {
        let loaded = load(text).unwrap_or_else(|error| panic!("{text:?}: {error}"));
        assert_eq!((loaded.format, &loaded.level), (Format::Csv, &level), "{text:?}");
    }
    assert_eq!(load_as(Format::Csv, " 1  2.5 #\n10  #   0").unwrap().level, level);
    assert_eq!(walls(&load("# , 2\n10, 3\n10, 4").unwrap().level), "#./../..");
    assert!(load("#  2\n10 3\n10 4").unwrap_err().to_string().contains("`--labels top`"));
    assert_eq!(cost(&load("S,9,G\n1,2,1").unwrap().level), Some(5.0));
}

#[test]
fn doubtful_tables_are_refused() {
    assert_mistake(&load("1,,3\n1,2,3").unwrap_err(), 1, "", "an empty field");
    assert_mistake(&load("1,2,3\n1,2").unwrap_err(), 2, "", "ragged");
    assert_mistake(&load("1,2\n-3,4").unwrap_err(), 2, "-3", "from 0 up");
    assert_mistake(&load("1,2\nNaN,4").unwrap_err(), 2, "NaN", "not a cost");
    assert_mistake(&load("1,\"1,250\"\n3,4").unwrap_err(), 1, "1,250", "thousands");
    assert_mistake(&load("1,5;1.250\n3;4").unwrap_err(), 1, "1.250", "thousands");
    assert_mistake(&load("1 2\n# 1").unwrap_err(), 1, "1 2", "`--format sized` or `--format csv`");
    assert_mistake(&load("2 2\n3 4\n5 6").unwrap_err(), 1, "2 2", "`--format sized` or `--format csv`");
}

#[test]
fn a_row_or_column_that_counts_up_may_be_labels() {
    let read = |labels, text| Reader::new().with_labels(labels).read(Source::bytes(text)).unwrap().level;
    let cases = [
        ("0,1,2\n7,8,9\n6,5,4", Labels::Top, "top", (3, 3)),
        ("0,7,8,9\n1,6,5,4\n2,6,6,6", Labels::Left, "left", (4, 3)),
        ("id,a,b,c\n0,7,8,9\n1,6,5,4", Labels::Left, "left", (4, 2)),
        ("row,a,b\n5,7,8\n3,6,5", Labels::Left, "left", (3, 2)),
        ("My map\n\n1 7 8\n2 6 5", Labels::Left, "left", (3, 2)),
        ("1,7,8\n2,6,5\n3,6,6", Labels::Left, "left", (3, 3)),
        ("# 2 3\n7 8 9\n6 5 4", Labels::Top, "top", (3, 3)),
    ];
    for (text, labels, side, whole) in cases {
        assert!(load(text).unwrap_err().to_string().contains(&format!("`--labels {side}`")), "{text}");
        assert_eq!(read(labels, text).tile((0, 0)).unwrap().cost(), 7.0, "{text}");
        assert_eq!((read(Labels::None, text).width(), read(Labels::None, text).height()), whole);
    }
    assert!(load(",5,10\n20,7,8\n30,6,5").unwrap_err().to_string().contains("`--labels both`"));
    assert_eq!(load("1,2,3,4\n5,6,7,8").unwrap().level.height(), 2);
}

#[test]
fn a_spreadsheet_has_blanks_for_floor_once_a_wall_is_named() {
    let read =
        |reader: Reader, text| reader.with_wall('x').read(Source::bytes(text)).map(|loaded| walls(&loaded.level));
    for text in ["S,x,,\n,,,\n,x,,G", "S,x\n,\n,x,,G", "Plan,,,\nS,x,,\n,,,\n,x,,G\n\n", "Begin,x,,A\n,,,\n,x,,G"] {
        assert_eq!(read(Reader::new(), text).unwrap(), ".#../..../.#..", "{text}");
    }
    assert_eq!(read(Reader::new(), "0,x,0,\n,,,\n0,0,0,\n,,,").unwrap(), ".#./...");
    assert_eq!(read(Reader::new(), ",,,\n,S,x,\n,,,").unwrap(), "..../..#./....");
    assert_eq!(
        walls(&Reader::new().with_wall(1).read(Source::bytes("1,,1,\n,,,\n1,,,")).unwrap().level),
        "#.#./..../#..."
    );
    let inset = ",,,\n,x,,x\n,x,,x\n,x,x,x";
    assert!(read(Reader::new(), inset).unwrap_err().to_string().contains("`--floor margin` or `--wall margin`"));
    assert_eq!(read(Reader::new().with_floor("margin"), inset).unwrap(), "..../.#.#/.#.#/.###");
    assert_eq!(read(Reader::new().with_wall("margin"), inset).unwrap(), "####/##.#/##.#/####");
    assert_mistake(&load("S,#,\n,,G").unwrap_err(), 1, "", "`--wall '#'`");
}

#[test]
fn a_table_of_many_costs_keeps_each_with_its_walls_and_ends() {
    let price = |index: u32| f64::from(index) / 4.0;
    let field = |index| match index {
        700 => "S".into(),
        701 => "#".into(),
        _ => price(index).to_string(),
    };
    let rows = (0..30).map(|y| Vec::from_iter((0..30).map(|x| field(y * 30 + x))).join(","));
    let text = Vec::from_iter(rows).join("\n");
    let level = Reader::new().with_wall(200).with_goal(210.5).read(Source::bytes(&text)).unwrap().level;
    assert_eq!((level.starts(), &level.goal().at[..]), (&[(10, 23).into()][..], &[(2, 28).into()][..]));
    for (index, (_, tile)) in (0..).zip(level.cells()) {
        let expected = if [700, 701, 800, 842].contains(&index) { 1.0 } else { price(index) };
        assert_eq!((tile.cost(), tile.is_wall()), (expected, [701, 800].contains(&index)), "{index}");
    }
}

#[test]
fn a_moving_ai_map_is_eight_way_and_true_to_its_header() {
    let header = "type octile\nheight 2\nwidth 4\nmap\n";
    let level = load(&format!("{header}.GS@\nOTW.")).unwrap().level;
    assert_eq!((walls(&level).as_str(), &level.moves().steps, level.starts().len()), ("...#/###.", &Steps::Eight, 0));
    assert_mistake(&load(&format!("{header}....\n")).unwrap_err(), 5, "", "height of 2");
    assert_mistake(&load(&format!("{header}....\n...")).unwrap_err(), 6, "...", "width of 4");
    assert_mistake(&load(&format!("{header}....\n..x.")).unwrap_err(), 6, "x", "has no tile");
}

#[test]
fn water_is_crossed_only_from_water() {
    let map = "type octile\nheight 3\nwidth 4\nmap\nwwW.\nW.W.\n..t.";
    let between = |from, to| {
        let level = with_rules(&format!("start = {from}\ngoal.at = {to}")).read(Source::bytes(map)).unwrap().level;
        let heights = level.cells().map(|(_, tile)| if tile.height() < 0.0 { '~' } else { '.' }).collect::<String>();
        (walls(&level), heights, level.tile((0, 1)).unwrap().exits().contains(Direction::Northeast))
    };
    assert_eq!(between("[3, 0]", "[3, 2]").0, "###./#.#./..#.");
    assert_eq!(between("[0, 1]", "[2, 1]"), ("..../..../..#.".into(), "~~~.~.~.....".into(), false));
    let loaded = load(map).unwrap();
    let afloat = Solver::new(loaded.afloat([(0, 1).into()]).unwrap());
    let cost = |from, to| afloat.solve(&Query::between(from, to)).unwrap().route().map(|route| route.cost().as_f64());
    assert_eq!([cost((0, 1), (2, 1)), cost((0, 1), (3, 1)), cost((0, 2), (1, 1))], [Some(4.0), None, Some(2.0)]);
    let corners = load("type octile-corner\nheight 1\nwidth 2\nmap\n22\n..").unwrap_err();
    assert_mistake(&corners, 1, "type octile-corner", "heights of corners");
}

#[test]
fn levels_are_told_from_the_other_files_of_a_folder() {
    let levels: [(&str, &[u8]); 10] = [
        ("latin.toml", b"title = 'Entr\xE9e'\nmap = 'SG'"),
        ("mouse.txt", b"o---o---o\n| S   G |\no---o---o"),
        ("ground.asc", b"ncols 1\nnrows 1"),
        ("lines.txt", b"+--+\n|SE|\n+--+"),
        ("rows.json", br#"["S.#", "..G"]"#),
        ("broken.toml", b"map = '''\nS?"),
        ("maze.txt", b"S.#\n..G\n"),
        ("yard.csv", b"S,2\n#,G\n"),
        ("map.json", br#"{"orientation": "orthogonal", "layers": []}"#),
        ("floor.yaml", b"image: floor.pgm\nresolution: 0.05\n"),
    ];
    let others: [(&str, &[u8]); 7] = [
        ("automap.tmx", br#"<map><layer name="input_Walls"/><layer name="output2_Walls"/></map>"#),
        ("rules.toml", b"[moves]\nwait = 1\n"),
        ("Cargo.toml", b"[package]\nsize = 3\n"),
        ("notes.txt", b"Get to the Station.\n"),
        ("queries.csv", b"0,0,1,1\n"),
        ("package.json", b"{}"),
        ("sprite.png", b"\x89PNG"),
    ];
    let folder = folder("mixed", &[&levels[..], &others].concat());
    let is_level = |(name, _): &(&str, _)| Reader::new().looks_like_level(folder.join(name));
    assert_eq!((levels.each_ref().map(is_level), others.each_ref().map(is_level)), ([true; 10], [false; 7]));
}
