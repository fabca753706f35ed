//! The generators and the models, against the engine.

use clap::ValueEnum;

use super::Name;
use super::case::Case;
use super::edits::PASSES;
use super::inputs::{Inputs, SHORT_LINES, Shape};
use super::question::Question;

fn each_problem() -> impl Iterator<Item = Inputs> {
    Name::value_variants().iter().map(|name| Inputs { problem: name.problem(), seed: 0 })
}

/// Asks the engine, which also checks the statement's limits.
fn checked(inputs: Inputs, case: &Case) -> Question {
    let text = || inputs.problem.text(case);
    let question = Question::new(inputs.problem, case).unwrap_or_else(|error| panic!("{error}\n{}", text()));
    assert_eq!(inputs.problem.model(case), question.answer, "{}", text());
    question
}

#[test]
fn every_phase_keeps_to_the_limits_and_the_model_agrees_with_the_engine() {
    for inputs in each_problem() {
        let growing = (0..60).map(|index| inputs.growing(index).unwrap());
        let full_size = (0..4).map(|index| inputs.full_size(index).unwrap());
        for case in inputs.corner_cases().into_iter().chain(growing).chain(full_size) {
            checked(inputs, &case);
        }
        assert!(inputs.problem.corner_cases().into_iter().all(|case| inputs.problem.admit(case).is_some()));
    }
}

#[test]
fn shapes_are_what_they_say_at_every_small_size() {
    for inputs in each_problem() {
        for side in (2..=12).filter(|side| inputs.problem.sides().contains(side)).chain([40]) {
            let answer = |shape| {
                let case = inputs.shaped(shape, side, 0);
                checked(inputs, &case.unwrap_or_else(|| panic!("{} {shape:?} {side}", inputs.problem.format()))).answer
            };
            assert!(answer(Shape::Solvable).is_some());
            assert!(answer(Shape::Unsolvable).is_none());
            assert!(answer(Shape::Long) >= Some(if side == 40 { 300 } else { 1 }), "{}", inputs.problem.format());
            answer(Shape::Worst);
        }
    }
}

#[test]
fn a_corner_case_trips_every_mistake_and_all_but_the_caps_are_short() {
    for inputs in each_problem() {
        let (problem, corners) = (inputs.problem, inputs.corner_cases());
        for mistake in problem.mistakes() {
            let tripping = corners.iter().filter(|case| (mistake.solve)(case) != problem.model(case));
            let lines = tripping.map(|case| problem.text(case).lines().count()).min();
            let most = if mistake.words.starts_with("caps") { usize::MAX } else { SHORT_LINES };
            assert!(lines.is_some_and(|lines| lines <= most), "{}: {lines:?}", mistake.words);
        }
    }
}

#[test]
fn edits_keep_to_the_limits_and_only_simplify() {
    for inputs in each_problem() {
        let case =
            (0..).filter_map(|index| inputs.shaped(Shape::Random, 6, index)).find(|case| case.marks.len() > 5).unwrap();
        for pass in PASSES {
            let edited: Vec<Case> = pass(&case).iter().filter_map(|edit| edit.apply(inputs.problem, &case)).collect();
            assert!(!edited.is_empty(), "{}", inputs.problem.text(&case));
            for smaller in edited {
                checked(inputs, &smaller);
                assert!(smaller.weight() < case.weight());
            }
        }
    }
}
