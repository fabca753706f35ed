//! The brute force and the solver against outside levels with known answers.

use std::fs;
use std::path::{Path, PathBuf};

use super::Case;
use crate::referee::joint;
use crate::{Cost, Effort, Format, Level, Query, Reader, Solver, Source, Status};

/// A case, its name, and the cost that it should have.
pub(crate) type Known = (Case, String, Option<f64>);

pub(crate) fn folder(name: &str) -> PathBuf {
    Path::new(&std::env::var_os("WAYGRID_DATA").expect("WAYGRID_DATA names the data folder")).join(name)
}

fn known(level: crate::Result<Level>, name: String, cost: Option<f64>) -> Known {
    let level = level.unwrap_or_else(|error| panic!("{name}: {error}"));
    (Case { level, query: Query::default() }, name, cost)
}

/// The tables of named levels, and the files of random ones.
const TABLES: [&str; 3] = ["expected.tsv", "user-rules.tsv", "shapes.tsv"];
const RANDOM: [&str; 5] = ["mixed.jsonl", "user-rules.jsonl", "shapes.jsonl", "fences.jsonl", "pieces.jsonl"];

pub(crate) fn levels() -> Vec<Known> {
    let (folder, mut all) = (folder("levels"), Vec::new());
    let read = |name| fs::read_to_string(folder.join(name)).unwrap();
    for line in TABLES.map(read).iter().flat_map(|table| table.lines()) {
        let (name, cost) = line.split_once('\t').unwrap();
        all.push(known(Level::open(folder.join(name)), name.into(), (cost != "none").then(|| cost.parse().unwrap())));
    }
    all.extend(RANDOM.into_iter().flat_map(random));
    all
}

fn random(name: &str) -> Vec<Known> {
    let read = |(line, number): (&str, u32)| {
        let line: serde_json::Value = serde_json::from_str(line).unwrap();
        known(line["level"].as_str().unwrap().parse(), format!("{name}:{number}"), line["cost"].as_f64())
    };
    fs::read_to_string(folder("levels").join(name)).unwrap().lines().zip(1..).map(read).collect()
}

fn contest() -> Vec<Known> {
    let mut all = Vec::new();
    for format in [Format::Meteor, Format::Chess, Format::Springs] {
        let paths = fs::read_dir(folder("contest").join(format.name())).unwrap().map(|entry| entry.unwrap().path());
        for path in paths.filter(|path| path.extension().is_some_and(|ending| ending == "in")) {
            let answer = fs::read_to_string(path.with_extension("out")).unwrap();
            let cost = (!["-1", "Impossible"].contains(&answer.trim())).then(|| answer.trim().parse().unwrap());
            let loaded = Reader::new().with_format(format).read(Source::path(&path));
            all.push(known(loaded.map(|loaded| loaded.level), path.display().to_string(), cost));
        }
    }
    all
}

fn assert_cost(name: &str, found: Option<Cost>, expected: Option<f64>) {
    let agree = found
        .zip(expected)
        .map_or(found.is_none() && expected.is_none(), |(found, expected)| found.ties_with(Cost(expected)));
    assert!(agree, "{name}: {found:?}, not {expected:?}");
}

#[test]
#[ignore = "needs WAYGRID_DATA"]
fn the_brute_force_gives_the_answers_in_the_data() {
    let (mut checked, mut too_big) = (0, Vec::new());
    for (case, name, expected) in levels().into_iter().chain(contest()) {
        let Some(found) = case.cheapest() else {
            too_big.push(name);
            continue;
        };
        assert_cost(&name, found, expected);
        checked += 1;
    }
    println!("{checked} agree; too big: {too_big:?}");
    assert!(checked > 3700 && too_big.len() < 10, "{too_big:?}");
}

#[test]
#[ignore = "needs WAYGRID_DATA"]
fn the_solver_gives_the_answers_in_the_data_and_its_routes_replay() {
    let all = Vec::from_iter(levels().into_iter().chain(contest()));
    assert!(all.len() > 3700);
    for (case, name, expected) in all {
        let solver = Solver::new(case.level.clone());
        let outcome = solver.solve(&case.query).unwrap_or_else(|error| panic!("{name}: {error}"));
        assert_cost(&name, outcome.cost(), expected);
        assert_cost(&name, solver.cost(&case.query).unwrap(), expected);
        outcome.route().map_or(Ok(()), |route| case.check_route(route)).unwrap_or_else(|why| panic!("{name}: {why}"));
    }
}

#[test]
#[ignore = "needs WAYGRID_DATA"]
fn the_levels_in_the_data_read_back_equal() {
    for (Case { level, .. }, name, _) in levels().into_iter().chain(random("crowds.jsonl")) {
        assert!(level.to_toml().parse::<Level>().is_ok_and(|read| read == level), "{name}");
    }
}

#[test]
#[ignore = "needs WAYGRID_DATA"]
fn the_brute_force_gives_the_crowds_answers_and_its_plans_replay() {
    let crowds = random("crowds.jsonl");
    assert_eq!(crowds.len(), 400);
    for (Case { level, .. }, name, expected) in crowds {
        let found = joint::cheapest(&level, 1_000_000).unwrap_or_else(|error| panic!("{name}: {error}"));
        assert_cost(&name, found.as_ref().map(|(cost, _)| *cost), expected);
        let Some((_, ways)) = found else { continue };
        let replay = level.replay_plan(ways).unwrap();
        assert_eq!(replay.fault(), None, "{name}");
        assert_cost(&name, Some(replay.cost()), expected);
    }
}

#[test]
#[ignore = "needs WAYGRID_DATA"]
fn the_planner_proves_the_crowds_answers_and_its_plans_replay() {
    let crowds = random("crowds.jsonl");
    assert_eq!(crowds.len(), 400);
    for (Case { level, .. }, name, expected) in crowds {
        let plan = level.plan(&Effort::default()).unwrap_or_else(|error| panic!("{name}: {error}"));
        plan.confirm(&level).unwrap_or_else(|error| panic!("{name}: {error}"));
        assert_cost(&name, plan.cost(), expected);
        assert_ne!(plan.status(), Status::Bounded, "{name}");
    }
}
