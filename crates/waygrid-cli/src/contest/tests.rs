//! The generators and the models, against the engine.

use std::path::Path;

use waygrid::Limits;

use super::case::Case;
use super::choice::{BUILT_IN, CLASSICS, Contest};
use super::edits::PASSES;
use super::file::ProblemFile;
use super::inputs::{Inputs, Shape};
use super::problem::SHORT_LINES;
use super::question::Question;

fn built_in() -> [Contest; 3] {
    BUILT_IN.map(|(format, _)| Contest::BuiltIn(format))
}

fn inputs(contest: &Contest) -> Inputs<'_> {
    Inputs { problem: contest.problem(), seed: 0 }
}

/// Asks the engine, which also checks the statement's limits.
fn checked(contest: &Contest, case: &Case) -> Question {
    let text = || contest.problem().text(case);
    let question = Question::new(contest, case.clone()).unwrap_or_else(|error| panic!("{error:?}\n{}", text()));
    assert_eq!(contest.problem().output(case, &[]).as_ref(), Some(&question.expected), "{}", text());
    question
}

#[test]
fn every_phase_keeps_to_the_limits_and_the_model_agrees_with_the_engine() {
    for contest in &built_in() {
        let inputs = inputs(contest);
        let growing = (0..60).map(|index| inputs.growing(index).unwrap());
        let full_size = (0..4).map(|index| inputs.full_size(index).unwrap());
        for case in inputs.corner_cases().into_iter().chain(growing).chain(full_size) {
            checked(contest, &case);
        }
        assert!(inputs.problem.corner_cases().into_iter().all(|case| inputs.problem.admit(case).is_some()));
    }
}

#[test]
fn shapes_are_what_they_say_at_every_small_size() {
    for contest in &built_in() {
        let inputs = inputs(contest);
        for side in (2..=12).filter(|side| inputs.problem.sides().contains(side)).chain([40]) {
            let answer = |shape| {
                let case =
                    inputs.shaped(shape, side, 0).unwrap_or_else(|| panic!("{} {shape:?} {side}", contest.name()));
                checked(contest, &case).expected.parse::<u32>().ok()
            };
            assert!(answer(Shape::Solvable).is_some());
            assert!(answer(Shape::Unsolvable).is_none());
            assert!(answer(Shape::Long) >= Some(if side == 40 { 300 } else { 1 }), "{}", contest.name());
            answer(Shape::Worst);
        }
    }
}

#[test]
fn a_corner_case_trips_every_mistake_and_all_but_the_caps_are_short() {
    for contest in &built_in() {
        let (problem, corners) = (contest.problem(), inputs(contest).corner_cases());
        for flaw in 0..problem.aims() {
            let tripping = corners.iter().filter(|case| problem.tells_apart(case, &[flaw], &[]));
            let (lines, words) = (tripping.map(|case| problem.text(case).lines().count()).min(), problem.words(flaw));
            let most = if words.starts_with("caps") { usize::MAX } else { SHORT_LINES };
            assert!(lines.is_some_and(|lines| lines <= most), "{words}: {lines:?}");
        }
    }
}

#[test]
fn every_mistake_has_a_translation() {
    let catalogue: toml::Table = include_str!("../../locales/zh.toml").parse().unwrap();
    for contest in &built_in() {
        for words in (0..contest.problem().aims()).map(|flaw| contest.problem().words(flaw)) {
            assert!(catalogue.contains_key(&words), "{words}");
        }
    }
}

#[test]
fn edits_keep_to_the_limits_and_only_simplify() {
    for contest in built_in().iter().chain([&Contest::open("rescue".as_ref()).unwrap()]) {
        let inputs = inputs(contest);
        let mut cases = (0..).filter_map(|index| inputs.shaped(Shape::Random, 6, index));
        let case = cases.find(|case| case.marks.len() > 5).unwrap();
        for pass in PASSES {
            let edited: Vec<Case> = pass(&case).iter().filter_map(|edit| edit.apply(inputs.problem, &case)).collect();
            assert!(!edited.is_empty(), "{}", inputs.problem.text(&case));
            for smaller in edited {
                checked(contest, &smaller);
                assert!(smaller.weight() < case.weight());
            }
        }
    }
}

#[test]
fn the_classics_read_back_what_they_write() {
    for (name, _, text) in CLASSICS {
        let file = ProblemFile::parse(text, Path::new(name)).unwrap();
        let inputs = Inputs { problem: &file, seed: 0 };
        let shapes = [Shape::Random, Shape::Solvable, Shape::Long, Shape::Worst];
        for (side, shape) in [4, 5, 13].into_iter().flat_map(|side| shapes.map(|shape| (side, shape))) {
            let case = inputs.shaped(shape, side, 0).unwrap_or_else(|| panic!("{name} {shape:?} {side}"));
            let text = inputs.problem.text(&case);
            assert_eq!(file.read(&text, name, true, &Limits::default()).unwrap(), case, "{text}");
            file.answer(&case, &Limits::default()).unwrap();
        }
    }
}

/// Chess and springs restated as problem files must answer as the code does, on the inputs of either.
#[test]
fn problem_files_can_state_the_built_in_problems() {
    let restated = [include_str!("../../tests/problems/chess.toml"), include_str!("../../tests/problems/springs.toml")];
    for (contest, text) in built_in()[1..].iter().zip(restated) {
        let file = Contest::File(Box::new(ProblemFile::parse(text, Path::new("restated")).unwrap()));
        for index in 0..40 {
            let case = inputs(contest).shaped(Shape::Random, 3 + index as u32 % 6, index).unwrap();
            let question = checked(contest, &case);
            assert_eq!(file.expected(&question.input).unwrap(), question.expected, "{}", question.input);
            checked(&file, &inputs(&file).shaped(Shape::Random, 3 + index as u32 % 6, index).unwrap());
        }
    }
}
