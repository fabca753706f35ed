//! What the fuzz targets share.

use waygrid::testing::Case;
use waygrid::{Diagnostic, Format, Limits, Loaded, Query, Reader, Result, Solver, Source};

/// A reader whose limits keep every run short.
pub fn reader() -> Reader {
    let sizes = Limits::default().with_cells(1 << 12).with_unpacked_size(1 << 18).with_memory(1 << 24);
    Reader::new().with_limits(sizes.with_dangers(1 << 10).with_blast_area(1 << 16).with_states(1 << 12))
}

/// Reads the bytes in each format, and checks whatever comes of it.
pub fn read_as(reader: &Reader, formats: &[Format], bytes: &[u8]) {
    for &format in formats {
        check(reader.clone().with_format(format).read(Source::bytes(bytes)));
    }
}

/// An error must be fit to show. A level must read back equal, and if it is small, solve as the referee does.
pub fn check(loaded: Result<Loaded>) {
    let Loaded { level, warnings, .. } = match loaded {
        Ok(loaded) => loaded,
        Err(error) => return check_place(error.diagnostic()),
    };
    warnings.iter().for_each(check_place);
    let text = level.to_toml();
    assert!(text.parse().as_ref() == Ok(&level), "this does not read back equal:\n{text}");
    if level.width() * level.height() * level.floors() <= 64 {
        check_solver(&Case { level, query: Query::default() });
    }
}

pub fn check_place(diagnostic: &Diagnostic) {
    if let Some(place) = diagnostic.location() {
        assert!(place.line > 0 && place.column > 0 && place.text.get(place.underline.clone()).is_some(), "{place:?}");
    }
}

/// Holds the solver to the referee, wherever both give an answer.
pub fn check_solver(case: &Case) {
    let Ok(outcome) = Solver::new(case.level.clone()).solve(&case.query.clone().with_budget(1 << 14)) else { return };
    let shown = || format!("{}\n{:?}", case.level.to_toml(), case.query);
    if let Some(Err(fault)) = outcome.route().map(|route| case.check_route(route)) {
        panic!("{fault}\n{}", shown());
    }
    let Some(cheapest) = case.cheapest() else { return };
    let agrees = outcome.cost().zip(cheapest).map_or(outcome.cost() == cheapest, |(one, other)| one.ties_with(other));
    assert!(agrees, "the solver gives {:?}, the referee {cheapest:?}\n{}", outcome.cost(), shown());
}
