//! A field or a flow as rows of JSON.

use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};
use waygrid::{Cell, Level, Route};

use super::{Number, RouteJson, StepJson};
use crate::Costs;

/// `costs`, for a flow `steps`, and perhaps `route`: what `field --json` prints.
#[derive(Clone, Copy)]
pub struct CostsJson<'a> {
    /// The level that the costs are for.
    pub level: &'a Level,
    /// The costs.
    pub costs: &'a Costs,
    /// Left out if none was asked for, and null if there is none.
    pub route: Option<Option<&'a Route>>,
}

impl Serialize for CostsJson<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (Self { level, costs, route }, mut map) = (*self, serializer.serialize_map(None)?);
        map.serialize_entry("costs", &Rows(level, |cell| costs.cost(cell).map(|cost| Number(cost.into()))))?;
        if costs.is_flow() {
            let step = |cell| Some(StepJson::new(level, cell, costs.step(cell).ok()??));
            map.serialize_entry("steps", &Rows(level, step))?;
        }
        if let Some(route) = route {
            map.serialize_entry("route", &route.map(|route| RouteJson::new(level, route)))?;
        }
        map.end()
    }
}

/// Streams a value for every cell, row by row, and floor by floor if there are floors.
struct Rows<'a, F>(&'a Level, F);

impl<T: Serialize, F: Fn(Cell) -> T> Serialize for Rows<'_, F> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self(level, value) = self;
        let rows =
            |z| (0..level.height()).map(move |y| Vec::from_iter((0..level.width()).map(|x| value((x, y, z).into()))));
        if level.has_floors() {
            serializer.collect_seq((0..level.floors()).map(|z| Vec::from_iter(rows(z))))
        } else {
            serializer.collect_seq(rows(0))
        }
    }
}
