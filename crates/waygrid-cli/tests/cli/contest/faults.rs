//! Programs with several faults.

use super::*;

fn hint(report: &Value) -> &str {
    report["hint"].as_str().unwrap_or("none")
}

#[test]
fn keep_going_finds_the_faults_behind_the_origin() {
    let desk = Scratch::with(&[]);
    let report = counterexample(&desk, "meteor", "--keep-going --seconds 6", "origin-hit+origin-safe+cap-300");
    let all = report["counterexamples"].as_array().unwrap();
    assert_eq!(all.len(), 3, "{report}");
    for words in ["hit at time 0", "may be safe", "at 300"] {
        let found = all.iter().find(|it| hint(it).contains(words)).unwrap_or_else(|| panic!("{words}: {report}"));
        assert!((lines(found) == 2 || words == "at 300") && !hint(found).contains(", and "), "{found}");
        assert_eq!(found["input"], desk.read(found["saved"].as_str().unwrap()));
    }
}

#[test]
fn a_fault_with_no_name_is_found_behind_one_that_has() {
    let desk = Scratch::with(&[]);
    let report = counterexample(&desk, "meteor", "--keep-going --seconds 6", "origin-safe+late");
    let [origin, late] = &report["counterexamples"].as_array().unwrap()[..] else { panic!("{report}") };
    assert!(hint(origin).contains("may be safe") && hint(late) == "none", "{report}");
    assert_eq!([&late["expected"], &late["got"]], ["4", "5"]);
}

#[test]
fn a_report_says_when_there_are_other_faults() {
    let desk = Scratch::with(&[]);
    let says = |bug| desk.run(&stress("meteor", "--seconds 600", bug)).exits(1).contains("--keep-going");
    assert!(says("origin-safe+late") && !says("origin-safe"));
}

#[test]
fn a_hint_survives_a_second_mistake_and_a_time_out() {
    let desk = Scratch::with(&[]);
    let report = counterexample(&desk, "springs", "--seconds 600", "power-1+tall");
    assert!(hint(&report).contains("power 1") && hint(&report).contains("rows and columns"), "{report}");
    let report = counterexample(&desk, "springs", "--time-limit 1 --seconds 600", "power-1+loops");
    assert!(hint(&report).contains("power 1") && report["other_faults"] == true, "{report}");
}

#[test]
fn a_report_says_when_shrinking_was_cut_short() {
    let desk = Scratch::with(&[]);
    let report = counterexample(&desk, "meteor", "--seconds 0.000001 --time-limit 600", "small-array");
    assert_eq!(report["shrinking_ran_out"], true);
    assert!(counterexample(&desk, "chess", "--seconds 600", "casts-twice")["shrinking_ran_out"].is_null());
}

#[test]
fn file_flags_that_the_program_does_not_need_are_named() {
    let report = counterexample(&Scratch::with(&[]), "chess", "--input-file a.in --output-file a.out", "");
    assert!(report["note"].as_str().unwrap().contains("Leave out --input-file"), "{report}");
}

#[test]
fn a_chinese_report_has_no_english_and_json_ignores_the_locale() {
    let desk = Scratch::with(&[]);
    let run = |flags| {
        crate::scratch::Ran::of(desk.command(&stress("chess", flags, "casts-twice")).env("LC_ALL", "zh_CN.UTF-8"))
    };
    let report = run("--seconds 600 --save 反例").exits(1).replace("MiB", "");
    assert!(report.contains("答案错误") && report.contains("连续两次使用魔法"), "{report}");
    assert!(!report.split(|it: char| !it.is_ascii_alphabetic()).any(|word| word.len() > 1), "{report}");
    assert!(hint(&run("--seconds 600 --json").json(1)).contains("twice in a row"));
}
