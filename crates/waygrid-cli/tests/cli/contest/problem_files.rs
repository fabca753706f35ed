//! Problem files, shipped and written by hand.

use super::*;

const RESCUE: &str = include_str!("../../../problems/rescue.toml");
const MAZE: &str = "2 4 1\n@##+\n**#*\n";

#[test]
fn the_classics_agree_with_solvers_written_apart() {
    let desk = Scratch::with(&[]);
    for problem in ["knight", "rescue", "keys", "lever"] {
        for (seed, shape) in (0..12).zip(["random", "solvable", "long"].iter().cycle()) {
            let input = desk
                .run(&format!("gen {problem} --seed {seed} --size {} --shape {shape}", 4 + seed))
                .exits(0)
                .to_owned();
            fs::write(desk.path("in"), &input).unwrap();
            let got = Command::new(&*CONTESTANT).arg(problem).stdin(fs::File::open(desk.path("in")).unwrap()).output();
            let (got, expected) =
                (String::from_utf8(got.unwrap().stdout).unwrap(), desk.run(&format!("judge {problem} --strict in")));
            assert!(got.split_whitespace().eq(expected.exits(0).split_whitespace()), "{problem}\n{input}");
        }
    }
}

#[test]
fn visiting_each_cell_once_is_caught_shrunk_and_named() {
    let desk = Scratch::with(&[("mine.toml", RESCUE)]);
    let line = stress("rescue", "--json --seconds 600", "once").replacen("rescue", "mine.toml", 1);
    let report = desk.run(&line).json(1);
    assert!(report["hint"].as_str().is_some_and(|hint| hint.contains("visits each cell once")), "{report}");
    assert!(report["input"].as_str().unwrap().matches(['*', '#']).count() <= 13, "{report}");
    assert_eq!(report["expected"], desk.run("judge mine.toml --strict mine-counterexample.in").exits(0).trim());
}

#[test]
fn a_wrong_table_is_explained_by_the_route_to_its_first_wrong_cell() {
    let desk = Scratch::with(&[]);
    let report = desk.run(&stress("knight", "--seconds 3", "seven-leaps")).exits(1).to_owned();
    assert!(report.contains("  2 3 1 1\n") && report.contains("(2, 3)  leap"), "{report}");
    assert!(desk.run("solve --format knight knight-counterexample.in").exits(0).contains("cost 1 in"));
}

#[test]
fn an_input_is_read_however_it_was_saved() {
    let desk = Scratch::with(&[
        ("plain", MAZE),
        ("spaced", "\n2\n4\t1\n\n@ # # + \n* * # *"),
        ("windows", "\u{feff}2 4 1\r\n@##+\r\n**#*\r\n"),
    ]);
    let utf16: Vec<u8> = format!("\u{feff}{MAZE}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    fs::write(desk.path("wide"), utf16).unwrap();
    for file in ["plain", "spaced", "windows", "wide"] {
        assert_eq!(desk.run_from("judge rescue --strict", file).exits(0), "5\n", "{file}");
    }
    assert_eq!(desk.run("solve --format rescue plain --json").json(0)["cost"], 5);
    desk.run("show --format rescue plain -o plain.svg").exits(0);
}

#[test]
fn a_bad_input_is_refused_with_its_line() {
    let desk = Scratch::with(&[]);
    let mistakes = [
        ("2 4 x", "", "in:1: `energy` should be a whole number"),
        ("2 4 1\n@##+\n**#\n", "", "in:3: this row of the map has 3 cells, not 4"),
        ("2 4 1\n@##+\n", "", "before row 2"),
        ("2 4 1\n@##+\n*.#*\n", "", "in:3: `.` is not one of"),
        ("2 4 1\n@##+\n**#*\n7\n", "", "in:4: `7` comes after"),
        ("0 4 1\n", "", "`rows` is 0"),
        ("2 4 10\n@##+\n**#*\n", "--strict", "in:1: `energy` is 10, but the statement allows 0 to 9"),
        ("2 4 1\n@##+\n**#+\n", "--strict", "2 of `+`"),
    ];
    for (input, flag, words) in mistakes {
        fs::write(desk.path("in"), input).unwrap();
        desk.run(&format!("judge rescue in {flag}")).fails(2, words);
    }
    fs::write(desk.path("in"), "4000000000 4000000000 1 1").unwrap();
    desk.run("judge knight in").fails(3, "--max-cells");
    fs::write(desk.path("in"), "3 3\n4 1").unwrap();
    desk.run("judge knight in").fails(2, "in:2: the cell (4, 1) is off the board");
}

#[test]
fn a_mistake_in_a_problem_file_is_refused_with_its_line() {
    let desk = Scratch::with(&[("in", MAZE)]);
    let mistakes = [
        ("rows columns energy", "rows columns enrgy", "p.toml:17: `enrgy` is no number"),
        ("rows columns energy", "rows columns", "p.toml:17: `energy` is not in `lines`"),
        ("[0, 9]", "[9, 0]", "p.toml:20: the range"),
        ("once =", "onse =", "p.toml:21: unknown field `onse`"),
        ("\"*#@+\"", "\"*#@+!\"", "say what `!` is"),
        (", sets = \"width\"", "", "sets = \"width\""),
        ("needs =", "neds =", "p.toml:12"),
        ("energy.charges", "energy.charge", "charge"),
        ("needs = \"energy\"", "needs = \"power\"", "power"),
        ("no_route", "print = '{time}'\nno_route", "p.toml:24: `print`"),
        ("[input]", "[inputs]", "has no `[input]`"),
    ];
    for (right, wrong, words) in mistakes {
        fs::write(desk.path("p.toml"), RESCUE.replace(right, wrong)).unwrap();
        desk.run("judge p.toml in").fails(2, words);
    }
    desk.run("judge chss in").fails(2, "meteor, chess");
}

#[test]
fn a_layout_can_list_dangers_and_leave_the_size_to_the_map() {
    let problem = "[input]\nlines = ['count', 'fires', 'map']\nmap = { characters = '.#SG', once = 'SG' }\n\
        numbers.rows = { range = [1, 9], sets = 'height' }\nnumbers.columns = { range = [1, 9], sets = 'width' }\n\
        numbers.count.range = [0, 2]\nlists.fires = { count = 'count', adds = 'fires', value = { range = [0, 9], sets = 'from' } }\n\
        [output]\nprint = 'Escaped after {cost} cells.'\nadd = 1\nno_route = 'Trapped!'\n";
    let desk =
        Scratch::with(&[("p.toml", problem), ("late", "1\n2 1 2\nS.G\n#..\n"), ("soon", "1\n2 1 1\nS.G\n#..\n")]);
    assert_eq!(desk.run("judge p.toml late").exits(0), "Escaped after 3 cells.\n");
    assert_eq!(desk.run("judge p.toml soon").exits(0), "Trapped!\n");
    desk.run("gen p.toml --tests data --count 9").exits(0);
    for number in 1..=9 {
        let answer = desk.run(&format!("judge p.toml --strict data/0{number}.in"));
        assert_eq!(answer.exits(0), desk.read(&format!("data/0{number}.out")));
    }
}

#[test]
fn the_manuals_problem_files_work() {
    let page = include_str!("../../../../../docs/problems/files.md");
    let blocks: Vec<&str> =
        page.split("```toml problem\n").skip(1).filter_map(|rest| rest.split("```").next()).collect();
    assert!(blocks.len() == 3 && RESCUE.ends_with(blocks[0]));
    let desk = Scratch::with(&[("p.toml", blocks[1]), ("in", "3 1\n2 0 0\n")]);
    assert_eq!(desk.run("judge p.toml --strict in").exits(0), "Safe after 4 seconds.\n");
    let desk = Scratch::with(&[("p.toml", blocks[2]), ("in", "3\nP.P\n.#.\n...\n")]);
    assert_eq!(desk.run("judge p.toml --strict in").exits(0), "2\n");
}

#[test]
fn problem_files_of_version_1_give_the_answers_that_they_gave() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../waygrid/tests/version-1");
    for name in ["gems", "showers", "meet"] {
        let [problem, input, answer] = ["problem.toml", "in", "out"]
            .map(|ending| fs::read_to_string(folder.join(format!("{name}.{ending}"))).unwrap());
        let desk = Scratch::with(&[("problem.toml", &problem), ("in", &input)]);
        assert_eq!(desk.run("judge problem.toml --strict in").exits(0), answer);
    }
}
