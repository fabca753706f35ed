//! Grids as people post them.

use waygrid::{Cell, Format, Loaded, Reader, Source};

use super::{assert_mistake, cost, load, npy, walls, with_rules};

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
    ];
    let arrays = [
        npy("|b1", "False", "2, 3", &[0, 1, 0, 0, 0, 1]),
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
        let loaded = load(text).unwrap();
        assert_eq!((cost(&loaded.level), loaded.warnings[0].to_string().contains("--wall")), (Some(1.0), true));
    }
    assert!(load("S,1,#\n0,0,G").unwrap().warnings.is_empty());
    assert!(load("[[2, 1], [0, 3]]").unwrap().warnings[0].message().contains("0 is free"));
    assert_mistake(&load("[[1, 2],\n[-1, 3]]").unwrap_err(), 2, "-1", "--wall=-1");
}

#[test]
fn several_other_numbers_stay_costs() {
    let costs = |loaded: Loaded| Vec::from_iter(loaded.level.cells().map(|(_, tile)| tile.cost()));
    assert_eq!(costs(walled("-1", "[[0, 5, 2.5, -1]]"))[..3], [0.0, 5.0, 2.5]);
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
    assert!(load("█████\n█S█░░\n█░░░G\n█████").unwrap().warnings[0].message().contains("no floor"));
    assert!(load("#S G#\n\n#S#G#").unwrap().warnings[0].message().contains("empty line"));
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
fn marks_replace_s_and_g_and_are_warned_of_where_idle() {
    let read = |text| Reader::new().with_start('@').with_goal("3,4").read(Source::bytes(text)).unwrap();
    let loaded = read("S@.G");
    assert_eq!((loaded.level.starts(), loaded.level.goal().at.len()), (&[Cell::new(1, 0)][..], 0));
    assert!(loaded.warnings[0].to_string().contains("no cell is `3,4`"));
    assert!(read("size = [2, 2]").warnings[0].message().contains("`--start` has no effect"));
}

#[test]
fn what_is_not_a_whole_grid_is_refused() {
    let cases = [
        ("[[2, 3],\n[4]]", 2, "", "ragged"),
        ("[[2, 3],\n[4, 5]", 1, "[", "never closed"),
        ("[[2 3 ... 4]\n [2 3 ... 4]]", 1, "...", "numpy.save"),
        ("[[2 3]\n ...\n [2 3]]", 2, "...", "numpy.save"),
        ("g = [[2] * 5, [3]]", 1, "*", "not run"),
        ("4 5\nS.#..\n....G", 1, "4 5", "2 rows of 5 cells"),
        ("1|2\n3|4", 1, "1|2", "--format"),
        ("S -1 2\n3 4 G", 1, "S -1 2", "--format"),
    ];
    cases.iter().for_each(|&(text, line, part, says)| assert_mistake(&load(text).unwrap_err(), line, part, says));
    let short = Reader::new().with_wall(1).read(Source::bytes("3 4\n0 1 0 0\n0 0 0 1"));
    assert_mistake(&short.unwrap_err(), 1, "3 4", "2 rows of 4 cells");
    assert!(load(&"[".repeat(99_999)).unwrap_err().to_string().contains("nesting limit"));
    let arrays = [("<i4", "2, 2", "ends after 1"), ("|O", "1, 1", "cannot be read"), ("|u1", "4,", "shape is `(4,)`")];
    for (dtype, shape, says) in arrays {
        let error = Reader::new().read(Source::bytes(&npy(dtype, "False", shape, &[0; 4]))).unwrap_err();
        assert!(error.to_string().contains(says), "{error}");
    }
    let two = load("steps = [[0, 1], [1, 0]]\ngrid = [[2, 3, 4], [5, 6, 7]]").unwrap();
    assert_eq!((two.format, two.level.width(), two.warnings.len()), (Format::List, 3, 1));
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
