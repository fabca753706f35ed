//! Levels and routes in words.

pub(crate) mod cast;
mod changes;
pub(crate) mod crowd;
mod delays;
mod itinerary;
pub(crate) mod level_rules;
mod locale;
mod narrator;
mod phrasebook;
mod profiles;
mod reason;
pub(crate) mod rules;
mod softlock;
pub mod words;

pub(crate) use changes::{ChangeLog, shown_changes};
pub use crowd::{plan_quality, plan_summary, plan_table, plan_verdict};
pub(crate) use delays::Delays;
pub use itinerary::itinerary;
pub use locale::{Catalogue, Language, Locale};
pub use narrator::{Narrator, Problem};
pub(crate) use narrator::{prices, problem_name, start_price};
pub use phrasebook::Phrasebook;
pub(crate) use reason::no_route;
pub(crate) use softlock::why_stuck;
