//! `stress` and `gen`, with real programs.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};
use std::sync::LazyLock;

use serde_json::Value;
use tempfile::TempDir;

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

/// A folder to work in.
struct Desk(TempDir);

impl Desk {
    fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn command(&self, words: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_waygrid"));
        let word = |word| if word == "CONTESTANT" { CONTESTANT.as_str() } else { word };
        command.current_dir(self.0.path()).args(words.split_whitespace().map(word));
        command
    }

    /// Stdout and stderr together, of a command that must end with `code`.
    fn run(&self, words: &str, code: i32) -> String {
        let Output { status, stdout, stderr } = self.command(words).output().unwrap();
        let text = String::from_utf8([stdout, stderr].concat()).unwrap();
        assert_eq!(status.code(), Some(code), "{words}\n{text}");
        text
    }

    fn counterexample(&self, problem: &str, flags: &str, bug: &str) -> Value {
        let report = self.run(&format!("stress {problem} --json {flags} -- CONTESTANT {problem} {bug}"), 1);
        let report: Value = serde_json::from_str(&report).unwrap();
        let saved = report["saved"].as_str().unwrap();
        assert_eq!(report["input"], self.read(saved));
        assert_eq!(report["expected"], self.run(&format!("judge {problem} --strict {saved}"), 0).trim());
        report
    }
}

fn lines(report: &Value) -> usize {
    report["input"].as_str().unwrap().lines().count()
}

#[test]
fn each_known_mistake_is_caught_shrunk_and_named() {
    for &(problem, bug, most_lines, words) in MISTAKES {
        let report = Desk::new().counterexample(problem, "", bug);
        assert_eq!(report["verdict"], "wrong", "{bug}");
        assert!(most_lines.is_none_or(|most| lines(&report) <= most), "{bug}: {report}");
        assert!(report["hint"].as_str().is_some_and(|hint| hint.contains(words)), "{bug}: {report}");
    }
}

#[test]
fn unknown_mistakes_that_need_room_are_shrunk_and_get_no_hint() {
    for (problem, bug, most_lines) in [("springs", "far-springs", 5), ("chess", "four-bits", 10)] {
        let report = Desk::new().counterexample(problem, "--seconds 600", bug);
        assert!(lines(&report) <= most_lines && report["hint"].is_null(), "{report}");
    }
}

#[test]
fn the_default_test_set_fails_each_known_mistake_and_passes_right_solvers() {
    let desk = Desk::new();
    let failures = |problem: &str, bug: &str| {
        let fails = |number: &u32| {
            let input = fs::File::open(desk.path(&format!("{problem}/{number:02}.in"))).unwrap();
            let got = Command::new(&*CONTESTANT).args([problem, bug]).stdin(input).output().unwrap().stdout;
            got != desk.read(&format!("{problem}/{number:02}.out")).as_bytes()
        };
        (1..=40).find(fails)
    };
    for problem in ["meteor", "chess", "springs"] {
        desk.run(&format!("gen {problem} --tests {problem}"), 0);
        assert_eq!(failures(problem, ""), None);
    }
    for (problem, bug, ..) in MISTAKES {
        assert!(failures(problem, bug).is_some(), "{bug}");
    }
    assert!(desk.run("gen chess --tests springs --count 3", 2).contains("already exists"));
}

#[test]
fn right_solvers_pass() {
    let desk = Desk::new();
    for problem in ["meteor", "chess", "springs"] {
        desk.run(&format!("stress {problem} --seconds 0.5 --time-limit 600 -- CONTESTANT {problem}"), 0);
    }
    let files = "--input-file task.in --output-file task.out";
    let report =
        desk.run(&format!("stress chess --seconds 0.3 --time-limit 600 --json {files} -- CONTESTANT chess files"), 0);
    assert!(report.starts_with(r#"{"status":"passed","runs":"#), "{report}");
    assert_eq!(fs::read_dir(desk.path("")).unwrap().count(), 0);
}

#[test]
fn full_size_inputs_are_tried_however_short_the_time() {
    let report = Desk::new().counterexample("meteor", "--seconds 0.000001 --time-limit 600", "small-array");
    assert_eq!(report["verdict"], "crash");
}

#[test]
fn a_flood_and_a_program_that_never_reads_are_wrong() {
    let desk = Desk::new();
    assert!(desk.run("stress chess -- CONTESTANT chess floods", 1).starts_with("More than 1 MiB of output"));
    let report = desk.counterexample("meteor", "", "deaf");
    assert!(report["got"] == "0" && report["hint"].is_null() && lines(&report) == 2, "{report}");
}

#[test]
fn the_report_draws_the_route_and_overwrites_nothing() {
    let desk = Desk::new();
    fs::write(desk.path("springs-counterexample.in"), "mine").unwrap();
    let report = desk.run("stress springs -- CONTESTANT springs power-1", 1);
    assert!(
        report.contains("expected  2\ngot       3\n") && report.contains("springs-counterexample-2.in"),
        "{report}"
    );
    assert!(report.contains(&desk.run("solve --format springs springs-counterexample-2.in", 0)), "{report}");
    assert_eq!(desk.read("springs-counterexample.in"), "mine");
}

#[test]
fn a_source_file_is_built_and_what_cannot_run_is_no_counterexample() {
    let desk = Desk::new();
    fs::write(desk.path("zero.rs"), "fn main() { println!(\"0\") }").unwrap();
    assert!(desk.run("stress chess -- zero.rs", 1).contains("got       0"));
    fs::write(desk.path("broken.rs"), "fn main() { nonsense }").unwrap();
    assert!(desk.run("stress chess -- broken.rs", 2).contains("cannot find value `nonsense`"));
    assert!(desk.run("stress chess -- absent.cpp", 2).contains("cannot read absent.cpp"));
    assert!(desk.run("stress chess -- ./absent", 2).contains("no such program"));
}

#[test]
fn gen_repeats_itself_and_keeps_to_the_statement() {
    let desk = Desk::new();
    let input = |seed: u32| desk.run(&format!("gen springs --seed {seed} --shape unsolvable"), 0);
    assert!(input(1) == input(1) && input(1) != input(2));
    fs::write(desk.path("in"), input(1)).unwrap();
    assert_eq!(desk.run("judge springs --strict in", 0), "Impossible\n");
    assert!(desk.run("gen meteor --size 301", 2).contains("from 0 to 300"));
    assert!(desk.run("gen chess --size 1 --shape unsolvable", 2).contains("larger --size"));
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

    fn assert_all_ended(desk: &Desk) {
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
        let desk = Desk::new();
        let report = desk.counterexample("chess", "--time-limit 0.3", "spawns pids");
        assert!(report["verdict"] == "timeout" && lines(&report) == 2, "{report}");
        assert_all_ended(&desk);
    }

    #[test]
    fn after_ctrl_c() {
        let desk = Desk::new();
        let mut command = desk.command("stress chess --threads 1 --time-limit 600 -- CONTESTANT chess spawns pids");
        let mut waygrid = command.env("TMPDIR", desk.path("")).stdout(Stdio::null()).spawn().unwrap();
        wait_until("nothing started", || {
            fs::read_to_string(desk.path("pids")).is_ok_and(|pids| pids.lines().count() == 2)
        });
        kill_process(Pid::from_child(&waygrid), Signal::INT).unwrap();
        assert_eq!(waygrid.wait().unwrap().signal(), Some(Signal::INT.as_raw()));
        assert_all_ended(&desk);
        assert_eq!(fs::read_dir(desk.path("")).unwrap().count(), 1, "the scratch folder is left");
    }
}
