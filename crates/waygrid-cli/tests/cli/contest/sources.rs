//! Source files: compilers, their flags and warnings, sanitizers and memory.

use std::os::unix::fs::PermissionsExt;

use super::*;
use crate::scratch::Ran;

const CHESS: (&str, &str) = ("chess.c", include_str!("../../solutions/chess.c"));

fn planted(macros: &str, flags: &str) -> Value {
    let line =
        format!("stress chess --json --time-limit 60 --seconds 600 --compiler-flags '{macros}' {flags} -- chess.c");
    Scratch::with(&[CHESS]).run(&line).json(1)
}

fn has(report: &Value, field: &str, words: &str) -> bool {
    report[field].as_str().is_some_and(|text| text.contains(words))
}

fn script(desk: &Scratch, name: &str, body: &str) {
    fs::write(desk.path(name), format!("#!/bin/sh\n{body}\n")).unwrap();
    fs::set_permissions(desk.path(name), fs::Permissions::from_mode(0o755)).unwrap();
}

#[test]
fn the_mistakes_of_a_depth_first_search_are_named() {
    let mistakes = [
        ("-DZERO", "prints 0 where it should print -1"),
        ("-DSPELL_STAYS", "does not undo a spell"),
        ("-DRED_IS_BLANK", "red square as blank"),
        ("-DINF=21", "infinity that is too small"),
    ];
    for (macros, words) in mistakes {
        let report = planted(macros, "--no-sanitizers");
        assert!(has(&report, "hint", words) && !has(&report, "hint", ", and "), "{macros}: {report}");
    }
}

#[test]
fn an_index_past_an_array_is_traced_to_its_line() {
    let report = planted("-DSIDE=100 -DWARNING", "");
    let line = report["sanitizer"]["line"].as_u64().unwrap_or_else(|| panic!("{report}")) as usize;
    assert!(CHESS.1.lines().nth(line - 1).unwrap().contains("[x][y]"), "{report}");
    assert!(has(&report, "input", "100 1\n") && has(&report, "warnings", "forgotten"), "{report}");
}

#[test]
fn a_right_program_passes_the_sanitizers_and_has_a_deep_stack() {
    let deep = "int down(int n) { volatile char pad[999]; pad[0] = 1; return n ? down(n - 1) * pad[0] : 0; }\n";
    let source = deep.to_owned() + &CHESS.1.replace("search(1, 1, 0, 0)", "search(1, 1, down(30000), 0)");
    let desk = Scratch::with(&[("A.C", &source)]);
    let report = desk.run("stress chess --json --seconds 1 --time-limit 600 -- A.C").json(0);
    assert!(report["peak_memory"].as_u64() > Some(25 << 20), "{report}");
}

#[test]
fn a_prompt_and_a_leftover_freopen_are_named() {
    assert!(has(&planted("-DPROMPT", "--no-sanitizers"), "note", "prompt"));
    let report = planted("-DREOPEN", "--no-sanitizers");
    assert!(has(&report, "note", "leftover freopen") && has(&report, "note", "--input-file in.txt"), "{report}");
}

#[test]
fn memory_is_the_programs_own() {
    let report = planted("-DHOARD", "--no-sanitizers --memory-limit 32");
    assert!(report["verdict"] == "memory" && report["peak_memory"].as_u64() > Some(32 << 20), "{report}");
    let line = "stress chess --json --no-sanitizers --seconds 1 --time-limit 600 --memory-limit 30M -- chess.c";
    assert!(Scratch::with(&[CHESS]).run(line).json(0)["peak_memory"].as_u64() > Some(0));
}

#[test]
fn a_compiler_flag_is_not_given_to_the_program() {
    let desk = Scratch::with(&[CHESS]);
    desk.run("stress chess -- chess.c -std=c99").fails(2, "--compiler-flags=-std=c99");
    desk.run("stress chess -- chess.c chess.c -O2").fails(2, "--compiler-flags=-O2");
}

#[test]
fn the_compiler_can_be_chosen_and_is_given_a_standard() {
    let desk = Scratch::with(&[("A.CPP", "")]);
    script(&desk, "my cxx", "case $2 in --version) ;; *) echo \"$@\" >&2; exit 1 ;; esac");
    let ran = Ran::of(desk.command("stress chess -- A.CPP").env("CXX", "'./my cxx' -mine"));
    ran.fails(2, "-mine -x c++ A.CPP -x none -std=");
    Ran::of(desk.command("stress chess -- A.CPP").env("CXX", "absent++")).fails(2, "absent++ is not installed");
}

#[test]
fn stubs_count_as_missing() {
    let desk = Scratch::with(&[("a.py", ""), ("Main.java", "")]);
    let run = |file: &str| Ran::of(desk.command(&format!("stress chess -- {file}")).env("PATH", desk.path("")));
    script(&desk, "javac", "echo Unable to locate a Java Runtime >&2; exit 1");
    script(&desk, "python3", "echo Python was not found >&2; exit 49");
    script(&desk, "python", "exit 0");
    run("Main.java").fails(2, "javac is not installed");
    run("a.py").fails(2, "is not installed");
    // The one that works gives a path that is not UTF-8, so its name must be kept.
    script(&desk, "python", "case $1 in -c) printf 'python /\\377/python' ;; *) echo 12345 ;; esac");
    assert!(run("a.py").exits(1).contains("got       12345"));
}

#[test]
fn a_long_traceback_keeps_its_last_line() {
    let desk = Scratch::with(&[]);
    script(&desk, "deep", "echo Traceback >&2; yes '  in search' | head -n 50000 >&2; echo RecursionError >&2; exit 1");
    let report = desk.run("stress chess --seconds 0.1 --time-limit 600 -- ./deep").exits(1).to_owned();
    assert!(report.contains("  Traceback\n") && report.contains("  RecursionError\n"), "{report}");
}
