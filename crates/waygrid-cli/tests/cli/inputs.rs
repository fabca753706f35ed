//! Files as they are posted, and the flags that say how to read them.

use std::path::Path;

use crate::scratch::{Ran, Scratch};

#[test]
fn the_flags_that_an_error_suggests_can_be_pasted() {
    for (grid, cost) in [("@*$\n.*.\n...", 6), ("[['S', -1, 'G'], [3, 3, 3]]", 10), ("S'G\n.'.\n...", 6)] {
        let desk = Scratch::with(&[("grid.txt", grid)]);
        let refusal = desk.run("solve grid.txt").err;
        let flags = refusal.split_once("add `").unwrap().1.split('`').next().unwrap();
        assert_eq!(desk.run(&format!("solve grid.txt --json {flags}")).json(0)["cost"], cost, "{flags}");
    }
}

#[test]
fn flags_say_how_a_grid_is_read_and_priced() {
    let raster = "ncols 2\nnrows 2\nxllcenter 0\nyllcenter 0\ncellsize 1\n2 4\n6 8";
    let files = [("bits.csv", "0,1\n1,1"), ("top.csv", "0,1,2\n2,4,9\n6,8,9"), ("walls.txt", "1,0"), ("a.asc", raster)];
    let cases = [
        ("bits.csv --costs", 2),
        ("top.csv --labels top", 12),
        ("top.csv --labels top --pay-start", 14),
        ("top.csv --labels top --average", 9),
        ("top.csv --labels top --floor 4", 9),
        ("walls.txt --wall-list 2x2", 2),
        ("a.asc --diagonal 1", 5),
        ("a.asc --diagonal 1 --no-average", 4),
    ];
    for (arguments, cost) in cases {
        let ran = Scratch::with(&files).run(&format!("solve {arguments} --from 0,0 --to 1,1 --json"));
        assert_eq!(ran.json(0)["cost"], cost, "{arguments}");
    }
}

#[test]
fn a_query_from_water_crosses_water() {
    let desk = Scratch::with(&[("a.map", "type octile\nheight 1\nwidth 4\nmap\nWWW."), ("a.csv", "0,0,2,0\n0,0,3,0")]);
    assert_eq!(desk.run("solve a.map --from 0,0 --to 2,0 --json").json(0)["cost"], 2);
    let answers = desk.run("batch a.map a.csv").out;
    assert!(answers.contains("(2, 0): cost 2") && answers.contains("(3, 0): no route"), "{answers}");
}

#[test]
fn a_robot_is_placed_and_named_by_its_centre() {
    let yaml = "image: a.pbm\nresolution: 1\norigin: [0, 0, 0]\noccupied_thresh: 0.65\nfree_thresh: 0.2";
    let desk = Scratch::with(&[("a.pbm", "P1 6 3 000001 000000 000000"), ("a.yaml", yaml)]);
    let route = desk.run("solve a.yaml --size 3 --from 1.5,1.5 --to 3.5,1.5").out;
    assert!(route.contains("cost 2") && route.contains("(1.5, 1.5)") && route.contains("(3.5, 1.5)"), "{route}");
    assert!(desk.run("solve a.yaml --size 3 --from 4.5,1.5 --to 1.5,1.5").err.contains("(4.5, 1.5) has no room"));
    assert!(desk.run("verify a.yaml --size 3 --from 1.5,1.5 --to 3.5,1.5 RRR").out.contains("(5.5, 2.5) is a wall"));
}

#[test]
fn a_margin_round_a_maze_is_asked_about() {
    let desk = Scratch::with(&[("maze.pbm", "P1 7 7 0000000 0101110 0100010 0111110 0100010 0101110 0000000")]);
    assert!(desk.run("solve maze.pbm --from 2,2 --to 2,4").err.contains("`--wall margin`"));
    desk.run("solve maze.pbm --from 2,2 --to 2,4 --wall margin").exits(1);
}

#[test]
#[ignore = "needs WAYGRID_DATA"]
fn posted_and_faulty_data_files_give_their_answers() {
    for folder in ["pasted", "faults", "misread"] {
        let folder = Path::new(&std::env::var_os("WAYGRID_DATA").expect("WAYGRID_DATA is not set")).join(folder);
        for line in std::fs::read_to_string(folder.join("cases.tsv")).unwrap().lines() {
            let [arguments, expected, ..] = line.split('\t').collect::<Vec<_>>()[..] else { panic!("{line}") };
            let ran = Ran::of(Scratch::with(&[]).command(&format!("solve --json {arguments}")).current_dir(&folder));
            let is_met = |expected: &str| match expected.split_once(' ').unwrap_or((expected, "")) {
                ("says", word) => ran.err.contains(word),
                ("refused", word) => ran.code == Some(2) && ran.err.contains(word),
                ("none", _) => ran.code == Some(1),
                (cost, _) => {
                    ran.code == Some(0)
                        && (ran.json(0)["cost"].as_f64().unwrap() - cost.parse::<f64>().unwrap()).abs() < 1e-9
                }
            };
            assert!(expected.split(" or ").any(is_met), "{line}: {}{}", ran.out, ran.err);
        }
    }
}
