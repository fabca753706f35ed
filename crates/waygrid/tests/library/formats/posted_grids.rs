//! Grids as people post them.

use waygrid::{Cell, Diagonal, Format, Labels, Loaded, Reader, Source};

use super::{assert_mistake, cost, load, load_as, npy, walls, with_rules};

#[track_caller]
fn walled(wall: &str, content: impl AsRef<[u8]>) -> Loaded {
    Reader::new().with_wall(wall).read(Source::bytes(&content)).unwrap_or_else(|error| panic!("{error}"))
}

#[test]
fn one_grid_in_every_notation() {
    let texts = [
        "[[0,1,0],[0,0,1]]",
        "Input: grid = [[0,1,0],[0,0,1]], start = [0,0]\nOutput: 3",
        "Here's my map (it's small):\nmap = [\n  [0, 1, 0],  # row [0]\n  [0, 0, 1],\n]",
        "const grid = [ // walls\n  [0, 1, 0], /* top */\n  [0, 0, 1]\n];",
        "static int map[2][3] = {{0, 1, 0}, {0, 0, 1}};",
        "int main() {\n  float g[2][3] = {{0.0f, 1.0f, 0.0f},\n {0.0f, 0.0f, 1.0f}};\n  go(g);\n}",
        "int[][] g = new int[][] { new int[] {0, 1, 0}, new int[] {0, 0, 1} };",
        "List.of(List.of(0, 1, 0), List.of(0, 0, 1))",
        "let grid = vec![vec![0, 1, 0], vec![0, 0, 1]];",
        "((0, 1, 0), (0, 0, 1))",
        "[[0. 1. 0.]\n [0. 0.\n  1.]]",
        "array([[0, 1, 0],\n       [0, 0, 1]], dtype=int8)",
        "[[False, True, False], [false, false, true]]",
        "[0, 1, 0]\n[0, 0, 1]",
        r#"{"grid": [[0, 1, 0], [0, 0, 1]], "start": [0, 0]}"#,
        r#"[["0","1","0"],["0","0","1"]]"#,
        "['010\\n', '001\\n']",
        r#"[list("010"), list("001")]"#,
        "2 3\n010\n001",
        "3 2\n\n0 1 0\n0 0 1",
        "2,3\n0,1,0\n0,0,1",
        "0 1 0\n0 0 1",
        "0,1,0\n0,0,1.0",
        "010\n001",
        "maze = \"\"\"\n010\n001\n\"\"\"",
        "o1o\noo1\n\nExpected output: 3",
        "[[np.int64(0), np.int64(1), np.int64(0)], [np.False_, np.float32(0.0), np.True_]]",
        "[[np.str_('.'), np.str_('1'), np.str_(')')], [np.str_('.'), np.str_('.'), np.str_('1')]]",
        "# Exported: 2020-08-07\n,0.0,1.0,2.0\n0.0,0,1,0\n1.0,0,0,1",
        "A B C\n0 1 0\n0 0 1",
        "g = [[0, 1, 0], [0, 0, 1]]\nif g[at[0]][at[1]] == 1: pass",
        "   c0  c1  c2\n0   0   1   0\n1   0   0   1\n\n[2 rows x 3 columns]",
        "     0  1  2\ntop  0  1  0\nlow  0  0  1",
        "# 0,1,2\n0,1,0\n0,0,1",
        "# 2 by 3\n# shape: (2, 3)\n0 1 0\n0 0 1\n# 4",
        "===\n010\n001\n===",
        "Map\n010\n001",
        ",1,\n,,1",
        "m <- rbind(c(0,1,0),\n c(0,0,1))",
        "V1,V2,V3\n0,1,0\n0,0,1",
        "\"a\" \"b\" \"c\"\n\"1\" 0 1 0\n\"2\" 0 0 1",
        "# x,y,z\n0,1,0\n0,0,1\n# saved today",
    ];
    let arrays = [
        npy("|b1", "False", "2, 3", &[0, 1, 0, 0, 0, 1]),
        npy("|b1", "False", "2, 3", &[0, 255, 0, 0, 0, 2]),
        npy(">i2", "True", "2, 3", &[0i16, 0, 1, 0, 0, 1].map(i16::to_be_bytes).concat()),
        npy("<f4", "False", "2, 3", &[0f32, 1.0, 0.0, 0.0, 0.0, 1.0].map(f32::to_le_bytes).concat()),
        npy("<f2", "False", "2, 3", &[0u16, 0x3C00, 0, 0, 0, 0x3C00].map(u16::to_le_bytes).concat()),
        npy("<U1", "False", "2, 3", &['.', '1', '.', '.', '.', '1'].map(|it| (it as u32).to_le_bytes()).concat()),
    ];
    let level = load(".#.\n..#").unwrap().level;
    for content in texts.map(|text| text.as_bytes().to_vec()).into_iter().chain(arrays) {
        let (read, shown) = (Reader::new().with_wall(1).read(Source::bytes(&content)), content.escape_ascii());
        let loaded = read.unwrap_or_else(|error| panic!("{shown}: {error}"));
        assert!(loaded.level == level && loaded.warnings.is_empty(), "{shown}: {loaded:?}");
    }
    assert_eq!(walls(&walled("0", "[[0,1,0],[0,0,1]]").level), "#.#/##.");
    assert_eq!(walls(&walled("1", "2 2\n0 1\n0 0").level), ".#/..");
    assert_eq!(walls(&walled("1", "3\n0 1 0\n0 0 0\n1 0 0").level), ".#./.../#..");
}

#[test]
fn zero_and_one_need_a_wall_named() {
    for text in ["[[0, 1], [0, 0]]", "['01', '00']", "2 3\n0 1 0\n0 0 0", "3 3\n0 1 0\n0 0 0\n1 1 0", "0 1\n0 0"] {
        assert!(load(text).unwrap_err().to_string().contains("--wall"), "{text}");
    }
    for text in ["S,1\n0,G", "S1\n0G", "2 2\nS1\n0G"] {
        assert!(
            load(text).unwrap_err().to_string().contains("`--wall 1` or `--wall 0`; if they are costs, add `--costs`")
        );
        assert_eq!(cost(&Reader::new().with_costs(true).read(Source::bytes(text)).unwrap().level), Some(1.0));
    }
    assert_eq!(cost(&load("S,1,#\n0,0,G").unwrap().level), Some(1.0));
    assert!(load("S,0,#\n0,0,G").unwrap_err().to_string().contains("`--floor 0`"));
    for text in ["[[3, 1, 2], [0, 0, 0]]", "3,1,2\n0,0,0", "312\n000"] {
        assert!(load(text).unwrap_err().to_string().contains("`--wall 1 --floor 0 --start 2 --goal 3`"), "{text}");
        let beside_a_wall = Reader::new().with_wall(1).read(Source::bytes(text)).unwrap_err();
        assert!(beside_a_wall.to_string().contains("`--floor 0 --start 2 --goal 3`"), "{text}");
    }
    assert_eq!(load("[[5, 0, 7], [4, 3, 9]]").unwrap().level.tile((1, 0)).unwrap().cost(), 0.0);
    assert_mistake(&load("[[1, 2],\n[-1, 3]]").unwrap_err(), 2, "-1", "--wall=-1");
}

#[test]
fn several_other_numbers_stay_costs() {
    let costs = |loaded: Loaded| Vec::from_iter(loaded.level.cells().map(|(_, tile)| tile.cost()));
    assert_eq!(costs(walled("-1", "[[0, 5, 2.5, -1]]"))[..3], [0.0, 5.0, 2.5]);
    assert_eq!(costs(walled("nan", "2.5,NaN,2.5"))[0], 2.5);
    assert_eq!(costs(walled("-1", "5,-1,5"))[0], 5.0);
    assert_eq!(walls(&walled("1", "1S 1 1\n1 1 11\n1 11 1").level), "#..#.#/#.#.##/#.##.#");
    assert_eq!(costs(walled("X", "X.9"))[1..], [1.0, 9.0]);
    assert_eq!(
        costs(walled("nan", npy("<f4", "False", "1, 3", &[0.1, 2.0, f32::NAN].map(f32::to_le_bytes).concat())))[0],
        0.1
    );
    let defined = with_rules("[tiles]\n'2' = { cost = 7 }").with_wall(1).read(Source::bytes("[[0, 2, 1]]")).unwrap();
    assert_eq!(costs(defined)[..2], [1.0, 7.0]);
    assert_mistake(&Reader::new().with_wall(1).read(Source::bytes("0,1\n0,1O")).unwrap_err(), 2, "1O", "not a cost");
}

#[test]
fn mazes_in_lines_blocks_and_emoji() {
    let level = load("#####\n#S#..\n#...G\n#####").unwrap().level;
    let texts = [
        "+---+\n|S|\n|   E\n+---+",
        "-----\n|S|  \n|   G      \n-----",
        "Maze\n----\n█████\n█S█\n█   G\n█████",
        "┌─┬──\n│S│\n│   G\n└────",
        r######"["\u2588####", "#S#", "#   G", "#####"]"######,
        "[[#, #, #, #, #], [#, S, #,  ,  ], [#, ., ., ., G], [#, #, #, #, #]]",
    ];
    texts
        .iter()
        .for_each(|text| assert_eq!(load(text).unwrap_or_else(|it| panic!("{text}: {it}")).level, level, "{text}"));
    let emoji = "⬛️⬛⬛️⬛️⬛️\n⬛️🧑‍🚀⬛️⬜️⬜️\n⬛️⬜️⬜️⬜️🧀\n⬛️⬛️⬛️⬛️⬛️";
    let reader = Reader::new().with_wall("⬛").with_start("🧑‍🚀").with_goal('🧀');
    assert_eq!(reader.read(Source::bytes(emoji)).unwrap().level, level);
    for (wall, text) in
        [("%", "%%%%%\n%S%--\n%---G\n%%%%%"), ("1", "11111\n1S1\n1   E\n11111"), ("X", "XXXXX\nXSX\nX   G\nXXXXX")]
    {
        assert_eq!(walled(wall, text).level, level, "{text}");
    }
    assert!(load("█████\n█S█░░\n█░░░G\n█████").unwrap_err().to_string().contains("`--wall █`"));
    assert_mistake(&load("#S G#\n\n#S#G#").unwrap_err(), 2, "", "two mazes");
    assert_mistake(&load("SE\n.G").unwrap_err(), 1, "E", "has no tile");
}

#[test]
fn unknown_characters_are_listed_with_flags_to_paste() {
    let error = load("@**.\n...$").unwrap_err().to_string();
    assert!(
        error.contains("`@` (1), `*` (2), `$` (1)") && error.contains("--wall '*' --start '@' --goal '$'"),
        "{error}"
    );
    assert!(load("S#__\n___G").unwrap_err().to_string().contains("`--wall '#'`"));
}

#[test]
fn marks_replace_s_and_g() {
    let level = Reader::new().with_start('@').read(Source::bytes("S@.G")).unwrap().level;
    assert_eq!((level.starts(), &level.goal().at[..]), (&[Cell::new(1, 0)][..], &[Cell::new(3, 0)][..]));
}

#[test]
fn a_flag_that_would_have_no_effect_is_refused() {
    let (reader, benchmark) = (Reader::new, "type octile\nheight 1\nwidth 2\nmap\n.@");
    let cases = [
        (reader().with_wall('x'), "SXG", "no cell is `x`, which `--wall` names (the cells are `S`, `X`, `G`"),
        (reader().with_wall('x'), "SXGx", "`X` (1) has no tile"),
        (reader().with_goal("3,4"), "S.G", "use `--from` and `--to`"),
        (reader().with_floor('T'), benchmark, "no cell is `T`"),
        (reader().with_start('@'), "size = [2, 2]", "`--start` has no effect"),
        (reader().with_costs(true), "size = [2, 2]", "`--costs` has no effect"),
        (reader().with_fewest_pushes(true), "S.G", "`--pushes` has no effect"),
        (reader().with_labels(Labels::Top), "S.G", "`--labels` has no effect"),
        (reader().with_corners(0), "S.G", "`--corners` has no effect"),
        (reader().with_diagonal(Diagonal::Sqrt2), "S.G", "`--diagonal` has no effect"),
        (reader().with_wall_list(2, 2).with_format(Format::Csv), "1,1", "`--wall-list` has no effect"),
    ];
    for (reader, text, says) in cases {
        let error = reader.read(Source::bytes(text)).unwrap_err();
        assert!(error.to_string().contains(says), "{error}");
    }
}

#[test]
fn only_five_warnings_of_a_kind_are_given() {
    let doors = ('a'..='l').map(|name| format!("{name} = {{ door = '{name}' }}\n"));
    let text = format!("map = 'SabcdefghijklG'\n[tiles]\n'#' = {{}}\n{}", String::from_iter(doors));
    let warnings = load(&text).unwrap().warnings;
    let count = |words: &str| warnings.iter().filter(|warning| warning.message().contains(words)).count();
    assert_eq!((count("never opens"), count("12 warnings of this kind"), count("no longer a wall")), (5, 1, 1));
}

#[test]
fn what_is_not_a_whole_grid_is_refused() {
    let cases = [
        ("[[2, 3],\n[4]]", 2, "", "ragged"),
        ("[[2, 3],\n[4, 5]", 1, "[", "never closed"),
        ("[[2 3 ... 4]\n [2 3 ... 4]]", 1, "...", "numpy.save"),
        ("[[2 3]\n ...\n [2 3]]", 2, "...", "numpy.save"),
        ("g = [[2] * 5, [3]]", 1, "*", "not run"),
        ("4 5\nS.#..\n....G", 1, "4 5", "do not fit"),
        ("1|2\n3|4", 1, "1|2", "--format"),
        ("S -1 2\n3 4 G", 1, "-1", "--wall=-1"),
        ("g = [[2, 3], [4, 5]] + [[6, 7]]", 1, "+", "not run"),
        ("g = 9 - np.array([[2, 3], [4, 5]])", 1, "-", "not run"),
        ("g = np.array([[2, 3], [4, 5]]).T", 1, "T", "not run"),
        ("g = np.flipud([[2, 3], [4, 5]])", 1, "flipud", "not run"),
        ("g = [[2, 3], [4, 5]][::-1]", 1, "[", "not run"),
        ("g = [top, [2, 3], [4, 5]]", 1, "top", "not run"),
        ("g = [[2, 3], [4, 5]]\ng[0][1] = 9", 2, "g[0][1] = 9", "not run"),
        ("g = [[2, 3], [4, 5]]; if (hard) g[y[0]][1] += 9;", 1, "if (hard) g[y[0]][1] += 9", "`--format list`"),
        ("g = np.array([[2, 3], [4, 5]])\ng = g.T", 2, "g = g.T", "not run"),
        (" 012\n0S#G\n1...", 1, " 012", "ruler"),
        ("S,foo,a\n2,3,G", 1, "foo", "not costs"),
        ("[2, 3]\n[4, 5]\n\n[2, 3]\n[4, 6]", 4, "2, 3", "has 2 lists"),
    ];
    cases.iter().for_each(|&(text, line, part, says)| assert_mistake(&load(text).unwrap_err(), line, part, says));
    let short = Reader::new().with_wall(1).read(Source::bytes("3 4\n0 1 0 0\n0 0 0 1"));
    assert_mistake(&short.unwrap_err(), 1, "3 4", "do not fit");
    assert!(load(&"[".repeat(99_999)).unwrap_err().to_string().contains("nesting limit"));
    let arrays = [("<i4", "2, 2", "ends after 1"), ("|O", "1, 1", "cannot be read"), ("|u1", "4,", "shape is `[4]`")];
    for (dtype, shape, says) in arrays {
        let error = Reader::new().read(Source::bytes(&npy(dtype, "False", shape, &[0; 4]))).unwrap_err();
        assert!(error.to_string().contains(says), "{error}");
    }
    let two = "steps = [[0, 1], [1, 0]]\ngrid = [[2, 3, 4], [5, 6, 7]]";
    assert_mistake(&load(two).unwrap_err(), 2, "2, 3, 4", "`--level 1`");
    assert_eq!(Reader::new().with_level("2").read(Source::bytes(two)).unwrap().level.width(), 3);
    for code in [
        "A = [0 1 0\n     0 1 0\n     0 0 0];",
        "     [,1] [,2]\n[1,]    0    1\n[2,]    0    0",
        "print(0 1\n0 1 0 0)",
        "OBJECTS\nWall\nLEGEND\n1 = Wall",
    ] {
        assert!(Reader::new().with_wall(1).read(Source::bytes(code)).is_err(), "{code}");
    }
    let nested = format!("{{'descr': {}{}}}", "[(".repeat(40), ")]".repeat(40));
    assert!(Reader::new().read(Source::bytes(&npy(&nested, "False", "1, 1", &[0]))).is_err());
    assert_eq!(load("Costs [[new]] (\"yard\"),,\n1,2,3\n4,5,inf").unwrap().format, Format::Csv);
}

#[test]
fn a_third_dimension_is_floors() {
    let cube = [0, 1, 0, 0, 0, 0, 1, 1];
    let contents = [
        b"[[[0, 1], [0, 0]], [[0, 0], [1, 1]]]".to_vec(),
        npy("|u1", "False", "2, 2, 2", &cube),
        npy("|u1", "True", "2, 2, 2", &[0, 4, 2, 6, 1, 5, 3, 7].map(|index| cube[index])),
    ];
    for content in contents {
        let level = walled("1", content).level;
        assert_eq!((level.floors(), level.height(), &*walls(&level)), (2, 2, ".#/../../##"));
    }
}

#[test]
fn the_channels_of_a_picture_are_no_floors() {
    let pixels = npy("|u1", "False", "2, 2, 3", &[0, 0, 0, 255, 0, 0, 0, 0, 0, 0, 0, 0]);
    let reader = Reader::new().with_wall(255);
    assert!(reader.read(Source::bytes(&pixels)).unwrap_err().to_string().contains("`--format npy`"));
    assert_eq!(reader.with_format(Format::Npy).read(Source::bytes(&pixels)).unwrap().level.floors(), 2);
    let grey = load("[[[2, 2, 2], [9, 9, 9]], [[2, 2, 2], [2, 2, 2]]]").unwrap_err();
    assert!(grey.to_string().contains("a picture in colours"));
}

#[test]
fn a_contest_input_has_floors_or_ends_beside_its_grid() {
    assert_eq!(cost(&load("2 2 3\nS.#\n#.#\n\n###\n#.E\n\n0 0 0\n").unwrap().level), Some(4.0));
    let suggested = [
        ("2 3\n.#.\n...\n2 1 1 3", "`--from 0,1 --to 2,0` for rows and columns from 1"),
        ("2\n3\n0 0\n1 2\n.#.\n...", "`--from 0,0 --to 2,1` for rows and columns from 0"),
        (".#.\n...\n1 1\n3 2", "`--from 0,0 --to 2,1` for x and y from 1"),
    ];
    for (text, flags) in suggested {
        let loaded = load(text).unwrap_or_else(|error| panic!("{text}: {error}"));
        assert!(walls(&loaded.level) == ".#./..." && loaded.notes[0].contains(flags), "{:?}", loaded.notes);
    }
    assert_eq!(walls(&walled("1", "2 4\n1 1 2 4\n0 1 0 0\n0 0 0 0").level), ".#../....");
    assert_eq!(cost(&load("2 3\nS#.\n..G\n1 1 2 3").unwrap().level), Some(3.0));
    assert_eq!(cost(&load_as(Format::Maze, "2 3 1\nS#.\n..G").unwrap().level), Some(3.0));
    assert_eq!(walled("1", "3 2 2\n0 0 0\n1 1 0\n\n1 1 1\n0 0 0").level.floors(), 2);
    let refused = [
        ("2 3 1\nS#.\n..G", 1, "2 3 1", "`--format maze`"),
        ("2 3 7\n2 3 4\n5 6 7", 1, "2 3 7", "`--format sized`"),
        ("2 3\nS#.\n..G\n2 1 1 3", 4, "2 1 1 3", "not the ends that the grid marks"),
        ("S#\n..\n\n..\n#G", 3, "", "three sizes"),
        ("1 2 2\nS.\n#E\n\n1 2 2\nE.\n.S\n0 0 0", 1, "1 2 2", "one grid"),
    ];
    refused.iter().for_each(|&(text, line, part, says)| assert_mistake(&load(text).unwrap_err(), line, part, says));
}

#[test]
fn a_list_of_walls_needs_the_size_of_its_map() {
    let read = |text| Reader::new().with_wall_list(3, 2).read(Source::bytes(text));
    for text in [
        "1,0\n2,1",
        "x,y\n1,0\n\n2,1\n1,0",
        "row;col\n0;1\n1;2",
        "# row,col\n0,1\n1,2",
        "(1, 0)\n(2, 1)",
        "1.0 0.0\n2e0 1e0",
    ] {
        assert_eq!(walls(&read(text).unwrap().level), ".#./..#", "{text}");
    }
    assert_mistake(&read("1,0\n1,2").unwrap_err(), 2, "1,2", "off a map of 3 x 2");
    assert_mistake(&read("n/a,0\n1,1").unwrap_err(), 1, "n/a,0", "two whole numbers");
    assert_mistake(&read("1,0\n1,1,1").unwrap_err(), 2, "1,1,1", "two whole numbers");
}

#[test]
fn single_precision_is_read_as_it_prints() {
    let mut dice = fastrand::Rng::with_seed(3);
    let singles =
        Vec::from_iter((0..900).map(|_| (dice.f32() * 1e4).round() / dice.choice([7.0, 10.0, 1e3, 1e6]).unwrap()));
    let array = npy("<f4", "False", "30, 30", &Vec::from_iter(singles.iter().flat_map(|it| it.to_le_bytes())));
    let level = Reader::new().read(Source::bytes(&array)).unwrap().level;
    for ((_, tile), single) in level.cells().zip(singles) {
        assert!(tile.cost() as f32 == single && tile.cost().to_string().len() == single.to_string().len(), "{single}");
    }
}
