//! Requests and answers as JSON.

mod answer;
mod ask;
mod audit;
mod crowd;
mod edit;
mod grids;
mod keys;
mod line;
mod plan;
mod walkers;

pub use answer::{AnswerJson, CellJson, ErrorJson, Notation, Number, RouteJson, StepJson, identified};
pub use ask::{Ask, Context};
pub use audit::{AuditJson, Lint, Remark, Verdict, remarks};
pub use crowd::{CrowdCall, set_goals};
pub use edit::Edit;
pub use grids::CostsJson;
pub use keys::Keys;
pub use line::{Call, Line};
pub use plan::{PlanJson, PlanReplayJson, plan_status};
