//! The levels in `examples/` keep their costs.

use std::path::Path;

use waygrid::{Effort, Format, Query, Reader, Solver, Source};

const COSTS: &[(&str, &str)] = &[
    ("asteroid-belt.toml", "11"),
    ("burning-building.toml", "51"),
    ("chess.txt", "12"),
    ("clock-tower.toml", "36"),
    ("cold-store.toml", "29"),
    ("conveyor-factory.toml", "13"),
    ("crates.xsb", "3"),
    ("guarded-vault.toml", "66"),
    ("harbour-ferries.toml", "22.5"),
    ("hex-siege.toml", "23.5"),
    ("ice-cave.toml", "17"),
    ("knights-pond.toml", "11"),
    ("maze.txt", "86"),
    ("meteor.txt", "16"),
    ("minotaur.toml", "37"),
    ("mirror-twins.toml", "26"),
    ("mountain-pass.toml", "14.4852813742"),
    ("pearl-diver.toml", "70"),
    ("piano-movers.toml", "33"),
    ("runaway-cart.toml", "67"),
    ("sheep-pens.toml", "35"),
    ("springs.txt", "12"),
    ("sunken-crypt.toml", "48"),
    ("terrain.csv", "29"),
    ("thin-ice.toml", "25"),
    ("tide-causeway.toml", "45.25"),
    ("traffic-jam.toml", "27"),
    ("warehouse-robot.toml", "44"),
    ("wizards-tower.toml", "40"),
];

#[test]
fn every_example_reads_without_warning_and_has_its_cost() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../examples");
    for &(name, cost) in COSTS {
        let problem =
            [Format::Meteor, Format::Chess, Format::Springs].into_iter().find(|format| name.starts_with(format.name()));
        let loaded = problem
            .into_iter()
            .fold(Reader::new(), |reader, format| reader.with_format(format).with_statement_limits(true));
        let loaded = loaded.read(Source::path(folder.join(name))).expect(name);
        assert_eq!(loaded.warnings, [], "{name}");
        // A table of costs has no start or goal of its own.
        let query = if loaded.format == Format::Csv { Query::between((0, 0), (11, 7)) } else { Query::default() };
        let route = Solver::new(loaded.level.clone()).solve(&query).expect(name).into_route().expect(name);
        let replay = loaded.level.replay(&query, route.start(), route.steps()).expect(name);
        assert!(replay.is_valid(), "{name}: {}", replay.verdict());
        assert_eq!([route.cost().to_string(), replay.cost().to_string()], [cost; 2], "{name}");
    }
}

#[test]
fn every_crowd_reads_without_warning_and_gets_a_good_plan() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../examples");
    for (name, most) in [("passing-place.toml", 26.0), ("warehouse.toml", 1100.0)] {
        let loaded = Reader::new().read(Source::path(folder.join(name))).expect(name);
        assert_eq!(loaded.warnings, [], "{name}");
        let plan = loaded.level.plan(&Effort::default().with_budget(100_000u64)).expect(name);
        let replay = loaded.level.replay_plan(plan.routes().iter().map(|route| route.steps())).expect(name);
        assert_eq!((replay.fault(), plan.cost()), (None, Some(replay.cost())), "{name}");
        assert!(replay.cost() <= most, "{name}: {}", replay.cost());
    }
}
