//! `stress` and `gen`, with real programs.

use std::fs;
use std::path::Path;
use std::process::Command;
use std::sync::LazyLock;

use serde_json::Value;
use tempfile::TempDir;

use crate::scratch::Scratch;

mod any_problem;
mod class;
mod faults;
mod problem_files;
#[cfg(unix)]
mod sources;

/// Problem, bug, the lines of its smallest counterexample (none: more than ten), and words of the hint.
const MISTAKES: &[(&str, &str, Option<usize>, &str)] = &[
    ("meteor", "last-impact", Some(3), "last impact"),
    ("meteor", "as-hit", Some(2), "moment it is hit"),
    ("meteor", "cap-300", None, "at 300"),
    ("meteor", "cap-301", None, "at 301"),
    ("meteor", "negative", Some(3), "negative"),
    ("meteor", "up-right", Some(6), "only up and right"),
    ("meteor", "origin-hit", Some(2), "hit at time 0"),
    ("meteor", "origin-safe", Some(2), "may be safe"),
    ("meteor", "small-infinity", Some(2), "infinity"),
    ("chess", "coloured-goal", Some(3), "goal is coloured"),
    ("chess", "casts-twice", Some(2), "twice in a row"),
    ("chess", "free-colour", Some(3), "colour cost"),
    ("chess", "right-down", Some(7), "only right and down"),
    ("springs", "power-1", Some(5), "power 1"),
    ("springs", "no-chain", Some(6), "does not chain"),
    ("springs", "tall", Some(4), "rows and columns"),
    ("springs", "wide", Some(4), "rows and columns"),
    ("springs", "swapped", Some(4), "rows and columns"),
    ("springs", "fly-over", Some(5), "flying over"),
    ("springs", "start-fires", Some(5), "under the start"),
];

static CONTESTANT: LazyLock<String> = LazyLock::new(|| {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/solutions/contestant.rs");
    let binary =
        Path::new(env!("CARGO_TARGET_TMPDIR")).join("contestant").with_extension(std::env::consts::EXE_EXTENSION);
    let modified = |path: &Path| path.metadata().and_then(|file| file.modified()).ok();
    if modified(&binary) < modified(&source) {
        // Another test process may be running the old one, so the new one is built apart and moved in.
        let folder = TempDir::new_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
        let built = folder.path().join(binary.file_name().unwrap());
        let status =
            Command::new("rustc").args(["--edition=2021", "-Copt-level=1", "-o"]).arg(&built).arg(source).status();
        assert!(status.unwrap().success());
        fs::rename(built, &binary).unwrap();
    }
    binary.to_str().unwrap().to_owned()
});

/// A `stress` command for the contestant, to whom `words` are given after the problem's name.
fn stress(problem: &str, flags: &str, words: &str) -> String {
    format!("stress {problem} {flags} -- {} {problem} {words}", shlex::try_quote(&CONTESTANT).unwrap())
}

fn counterexample(desk: &Scratch, problem: &str, flags: &str, bug: &str) -> Value {
    let report = desk.run(&stress(problem, &format!("--json {flags}"), bug)).json(1);
    let saved = report["saved"].as_str().unwrap();
    assert_eq!(report["input"], desk.read(saved));
    assert_eq!(report["expected"], desk.run(&format!("judge {problem} --strict {saved}")).exits(0).trim());
    report
}

fn lines(report: &Value) -> usize {
    report["input"].as_str().unwrap().lines().count()
}

#[test]
fn each_known_mistake_is_caught_shrunk_and_named() {
    for &(problem, bug, most_lines, words) in MISTAKES {
        let report = counterexample(&Scratch::with(&[]), problem, "--seconds 600", bug);
        assert_eq!(report["verdict"], "wrong", "{bug}");
        assert!(most_lines.is_none_or(|most| lines(&report) <= most), "{bug}: {report}");
        assert!(report["hint"].as_str().is_some_and(|hint| hint.contains(words)), "{bug}: {report}");
    }
}

#[test]
fn unknown_mistakes_that_need_room_are_shrunk_and_get_no_hint() {
    for (problem, bug, most_lines) in [("springs", "far-springs", 5), ("chess", "four-bits", 10)] {
        let report = counterexample(&Scratch::with(&[]), problem, "--seconds 600", bug);
        assert!(lines(&report) <= most_lines && report["hint"].is_null(), "{report}");
    }
}

#[test]
fn the_default_test_set_fails_each_known_mistake_and_passes_right_solvers() {
    let desk = Scratch::with(&[]);
    let failures = |problem: &str, bug: &str| {
        let fails = |number: &u32| {
            let input = fs::File::open(desk.path(&format!("{problem}/{number:02}.in"))).unwrap();
            let got = Command::new(&*CONTESTANT).args([problem, bug]).stdin(input).output().unwrap().stdout;
            got != desk.read(&format!("{problem}/{number:02}.out")).as_bytes()
        };
        (1..=40).find(fails)
    };
    for problem in ["meteor", "chess", "springs"] {
        desk.run(&format!("gen {problem} --tests {problem}")).exits(0);
        assert_eq!(failures(problem, ""), None);
    }
    for (problem, bug, ..) in MISTAKES {
        assert!(failures(problem, bug).is_some(), "{bug}");
    }
    desk.run("gen chess --tests springs --count 3").fails(2, "already exists");
}

#[test]
fn right_solvers_pass() {
    let desk = Scratch::with(&[]);
    for problem in ["meteor", "chess", "springs"] {
        desk.run(&stress(problem, "--seconds 0.5 --time-limit 600", "")).exits(0);
    }
    let files = "--input-file task.in --output-file task.out";
    let report = desk
        .run(&stress("chess", &format!("--seconds 0.3 --time-limit 600 --json {files}"), "files"))
        .exits(0)
        .to_owned();
    assert!(report.starts_with(r#"{"status":"passed","runs":"#), "{report}");
    assert_eq!(fs::read_dir(desk.path("")).unwrap().count(), 0);
}

#[test]
fn full_size_inputs_are_tried_however_short_the_time() {
    let report = counterexample(&Scratch::with(&[]), "meteor", "--seconds 0.000001 --time-limit 600", "small-array");
    assert_eq!(report["verdict"], "crash");
}

#[test]
fn a_flood_and_a_program_that_never_reads_are_wrong() {
    let desk = Scratch::with(&[]);
    assert!(desk.run(&stress("chess", "", "floods")).exits(1).starts_with("More than 1 MiB of output"));
    let report = counterexample(&desk, "meteor", "", "deaf");
    assert!(report["got"] == "0" && report["hint"].is_null() && lines(&report) == 2, "{report}");
}

#[test]
fn the_report_draws_the_route_and_overwrites_nothing() {
    let desk = Scratch::with(&[]);
    fs::write(desk.path("springs-counterexample.in"), "mine").unwrap();
    let report = desk.run(&stress("springs", "", "power-1")).exits(1).to_owned();
    assert!(
        report.contains("expected  2\ngot       3\n") && report.contains("springs-counterexample-2.in"),
        "{report}"
    );
    assert!(report.contains(desk.run("solve --format springs springs-counterexample-2.in").exits(0)), "{report}");
    assert_eq!(desk.read("springs-counterexample.in"), "mine");
}

#[test]
fn a_source_file_is_built_and_what_cannot_run_is_no_counterexample() {
    let desk = Scratch::with(&[]);
    fs::write(desk.path("zero.rs"), "fn main() { println!(\"0\") }").unwrap();
    assert!(desk.run("stress chess -- zero.rs").exits(1).contains("got       0"));
    fs::write(desk.path("broken.rs"), "fn main() { nonsense }").unwrap();
    desk.run("stress chess -- broken.rs").fails(2, "cannot find value `nonsense`");
    desk.run("stress chess -- absent.cpp").fails(2, "cannot read absent.cpp");
    desk.run("stress chess -- ./absent").fails(2, "no such program");
}

#[test]
fn gen_repeats_itself_and_keeps_to_the_statement() {
    let desk = Scratch::with(&[]);
    let input = |seed: u32| desk.run(&format!("gen springs --seed {seed} --shape unsolvable")).exits(0).to_owned();
    assert!(input(1) == input(1) && input(1) != input(2));
    fs::write(desk.path("in"), input(1)).unwrap();
    assert_eq!(desk.run("judge springs --strict in").exits(0), "Impossible\n");
    desk.run("gen meteor --size 301").fails(2, "from 0 to 300");
    desk.run("gen chess --size 1 --shape unsolvable").fails(2, "larger --size");
}

#[cfg(unix)]
mod nothing_is_left_running {
    use std::os::unix::process::ExitStatusExt;
    use std::time::Duration;

    use rustix::process::{Pid, Signal, kill_process, test_kill_process};

    use super::*;

    fn wait_until(what: &str, holds: impl Fn() -> bool) {
        let held = (0..6000).any(|_| holds() || (std::thread::sleep(Duration::from_millis(10)), false).1);
        assert!(held, "{what}");
    }

    fn assert_all_ended(desk: &Scratch) {
        for pid in fs::read_to_string(desk.path("pids")).unwrap_or_default().lines() {
            // In a container, nobody may collect an orphan that has ended.
            let is_zombie = || fs::read_to_string(format!("/proc/{pid}/stat")).is_ok_and(|stat| stat.contains(") Z "));
            wait_until("a process lives on", || {
                test_kill_process(Pid::from_raw(pid.parse().unwrap()).unwrap()).is_err() || is_zombie()
            });
        }
    }

    #[test]
    fn after_a_time_out() {
        let desk = Scratch::with(&[]);
        let report = counterexample(&desk, "chess", "--time-limit 0.3", "spawns pids");
        assert!(report["verdict"] == "timeout" && lines(&report) == 2, "{report}");
        assert_all_ended(&desk);
    }

    #[test]
    fn after_ctrl_c() {
        let desk = Scratch::with(&[]);
        let mut command = desk.command(&stress("chess", "--threads 1 --time-limit 600", "spawns pids"));
        let mut waygrid = command.env("TMPDIR", desk.path("")).spawn().unwrap();
        wait_until("nothing started", || {
            fs::read_to_string(desk.path("pids")).is_ok_and(|pids| pids.lines().count() == 2)
        });
        kill_process(Pid::from_child(&waygrid), Signal::INT).unwrap();
        assert_eq!(waygrid.wait().unwrap().signal(), Some(Signal::INT.as_raw()));
        assert_all_ended(&desk);
        assert_eq!(fs::read_dir(desk.path("")).unwrap().count(), 1, "the scratch folder is left");
    }
}
