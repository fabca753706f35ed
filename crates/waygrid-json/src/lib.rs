//! The JSON that waygrid's command, editor and bindings share; an internal part with no stable interface.

mod answer;
mod audit;
mod request;

pub use answer::{AnswerJson, CellJson, ErrorJson, Number, RouteJson};
pub use audit::{AuditJson, Lint, Remark, Verdict, remarks};
pub use request::Request;
