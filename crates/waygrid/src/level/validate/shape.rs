//! Mistakes in wrapping, hexes and links.

use super::{Fault, FieldResult, on_map, price, require};
use crate::level::{Direction, Draft, Grid, Link, Metric, Shape};

pub(super) fn check_wrap(draft: &Draft) -> FieldResult {
    let Shape { width, height, wrap, hex } = draft.shape();
    for (wraps, length, lines, are_rows) in [(wrap.x, width, "columns", false), (wrap.y, height, "rows", true)] {
        require(!wraps || length >= 3, "wrap", || format!("a side that wraps needs at least 3 {lines}, not {length}"))?;
        let are_shifted = hex.is_some_and(|hex| hex.shifts_rows() == are_rows);
        require(!wraps || !are_shifted || length % 2 == 0, "wrap", || {
            format!("hexes with shifted {lines} can wrap only an even number of them, not {length}")
        })?;
    }
    Ok(())
}

pub(super) fn check_directions(
    draft: &Draft,
    field: &'static str,
    directions: impl IntoIterator<Item = Direction>,
) -> FieldResult {
    let Some(hex) = draft.hex else { return Ok(()) };
    directions.into_iter().try_for_each(|direction| {
        require(hex.directions().contains(direction), field, || format!("\"{}\" hexes have no {direction}", hex.name()))
    })
}

pub(super) fn check_metric(draft: &Draft, metric: Metric) -> FieldResult {
    require(draft.hex.is_none() || metric == Metric::Manhattan, "metric", || {
        "`metric` cannot be \"chebyshev\" on hexes, where a range covers all six neighbours already".into()
    })
}

pub(super) fn check_link(grid: &Grid, link: &Link) -> FieldResult {
    for (field, end) in [("from", link.from), ("to", link.to)] {
        on_map(grid, end, "the link's end").map_err(|error| Fault::new(field, error))?;
    }
    require(link.from != link.to, "to", || format!("the link leads from {} to itself", grid.show(link.from)))?;
    price(link.cost.unwrap_or(0.0), "cost")
}
