//! `--gen`, `--reference` and `--validator`.

use super::*;

/// Chess with waygrid itself in all three parts, as any other programs would stand there.
fn helpers() -> [String; 3] {
    let waygrid = shlex::try_quote(env!("CARGO_BIN_EXE_waygrid")).unwrap();
    [("--gen", "gen chess --size 5 --seed"), ("--reference", "judge chess"), ("--validator", "judge chess --strict")]
        .map(|(flag, words)| format!("{flag} {}", shlex::try_quote(&format!("{waygrid} {words}")).unwrap()))
}

fn run(desk: &Scratch, flags: &str, bug: &str) -> crate::scratch::Ran {
    desk.run(&format!(
        "stress --json --time-limit 600 {flags} -- {} chess {bug}",
        shlex::try_quote(&CONTESTANT).unwrap()
    ))
}

#[test]
fn without_a_validator_the_input_is_one_of_the_generators() {
    let (desk, [generator, reference, _]) = (Scratch::with(&[]), helpers());
    let report = run(&desk, &format!("{generator} {reference} --seconds 2 --seed 7"), "casts-twice").json(1);
    assert_eq!(report["input"], desk.run(&format!("gen chess --size 5 --seed {}", report["seed"])).exits(0));
    assert_eq!(report["input"], desk.read("stress-counterexample.in"));
    run(&desk, &format!("{generator} {reference} --seconds 0.3"), "").exits(0);
}

#[test]
fn under_a_validator_it_is_shrunk_and_stays_valid() {
    let (desk, helpers) = (Scratch::with(&[]), helpers());
    for flags in [helpers.join(" "), format!("chess {}", helpers[0])] {
        let report = run(&desk, &format!("{flags} --seconds 600"), "casts-twice").json(1);
        assert!(report["input"].as_str().unwrap().starts_with("2 1\n1 1 ") && report["seed"].is_null(), "{report}");
    }
}

#[test]
fn a_helper_that_fails_is_no_counterexample() {
    let (desk, [generator, reference, validator]) = (Scratch::with(&[]), helpers());
    run(&desk, &format!("{} {reference}", generator.replace("--size 5", "--size 500")), "")
        .fails(2, "generator failed");
    run(&desk, &format!("{generator} {}", reference.replace("judge chess", "judge springs")), "")
        .fails(2, "reference failed");
    let validator = validator.replace("judge chess", "judge springs");
    run(&desk, &format!("{generator} {reference} {validator}"), "").fails(2, "validator refuses");
    run(&desk, &format!("chess {generator} {reference}"), "").fails(2, "takes the place of");
    run(&desk, &reference, "").fails(2, "--gen");
}
