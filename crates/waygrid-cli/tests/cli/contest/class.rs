//! Several programs at once.

use super::*;

/// A problem with one answer, so that its programs build in a moment.
const PROBLEM: &str = "[input]\nlines = ['side']\nnumbers.side = { range = [2, 2], sets = ['width', 'height'] }\n\
    cells.from = { sets = 'start', corner = 'top-left' }\ncells.to = { sets = 'goal', corner = 'bottom-right' }\n";

fn class() -> Scratch {
    let desk = Scratch::with(&[("two.toml", PROBLEM)]);
    fs::create_dir_all(desk.path("class/李雷")).unwrap();
    let files = [
        ("class/good.rs", "fn main() { println!(\"2\") }"),
        ("class/李雷/two.rs", "fn main() { nonsense }"),
        ("class/old.pas", "begin end."),
        ("class/notes.txt", ""),
        ("class/._good.rs", ""),
        ("=bad,1.rs", "fn main() { println!(\"@SUM(1)\") }"),
    ];
    files.iter().for_each(|(name, text)| fs::write(desk.path(name), text).unwrap());
    desk
}

const STRESS: &str = "stress two.toml --seconds 0.1 --time-limit 600";

#[test]
fn a_second_file_is_tested_and_not_passed_to_the_first() {
    let table = class().run(&format!("{STRESS} -- class/good.rs =bad,1.rs")).exits(1).to_owned();
    let verdicts: Vec<Vec<_>> = table.lines().map(|line| line.split_whitespace().take(2).collect()).collect();
    assert_eq!(verdicts[1..3], [["class/good.rs", "passed"], ["=bad,1.rs", "wrong"]], "{table}");
    assert!(table.ends_with("1 of 2 passed.\n"), "{table}");
}

#[test]
fn a_folder_is_tested_past_the_files_that_do_not_build() {
    let desk = class();
    let report = desk.run(&format!("{STRESS} --json -- class")).json(1);
    let programs = report["programs"].as_array().unwrap();
    let statuses: Vec<_> = programs.iter().map(|it| it["status"].as_str().unwrap()).collect();
    assert_eq!(statuses, ["passed", "error", "error"], "{report}");
    assert!(programs[2]["message"].as_str().unwrap().contains("nonsense"), "{report}");
    fs::create_dir(desk.path("empty")).unwrap();
    desk.run(&format!("{STRESS} -- empty")).fails(2, "no source file in empty");
}

#[test]
fn no_cell_of_the_csv_is_a_formula() {
    let desk = class();
    let text = desk.run(&format!("{STRESS} --csv -- =bad,1.rs class/李雷")).exits(1).to_owned();
    let rows: Vec<_> = csv::Reader::from_reader(text.as_bytes()).into_records().map(Result::unwrap).collect();
    assert_eq!([&rows[0][0], &rows[0][1], &rows[0][5], &rows[0][6]], ["'=bad,1.rs", "wrong", "2", "'@SUM(1)"]);
    assert_eq!(desk.read(&rows[0][4]), "2\n");
    assert!(text.starts_with('\u{feff}') && rows[1][0].contains("李雷"), "{text}");
}
