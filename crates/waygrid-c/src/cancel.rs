//! Stopping a search from another thread.

use waygrid::Cancel;

use crate::pointers::required;
use crate::query::WaygridQuery;
use crate::status::{WaygridStatus, guard};

/// A switch that stops the searches of the queries that were given it. It cannot be switched back.
#[derive(Default)]
pub struct WaygridCancel(Cancel);

/// A switch that has not been pulled.
#[unsafe(no_mangle)]
pub extern "C" fn waygrid_cancel_new() -> Box<WaygridCancel> {
    Box::default()
}

/// Frees a switch. The queries that were given it stay usable.
#[unsafe(no_mangle)]
pub extern "C" fn waygrid_cancel_free(cancel: Option<Box<WaygridCancel>>) {
    drop(cancel);
}

/// Makes those searches, running or later, return WAYGRID_STATUS_CANCELLED soon. A short one may finish first.
#[unsafe(no_mangle)]
pub extern "C" fn waygrid_cancel_pull(cancel: Option<&WaygridCancel>) -> WaygridStatus {
    guard(|| required(cancel, "cancel").map(|it| it.0.cancel()).map(|()| WaygridStatus::Ok))
}

/// Gives a query a switch; with NULL, none.
#[unsafe(no_mangle)]
pub extern "C" fn waygrid_query_set_cancel(
    query: Option<&mut WaygridQuery>,
    cancel: Option<&WaygridCancel>,
) -> WaygridStatus {
    guard(|| {
        required(query, "query")?.request.query.cancel = cancel.map(|it| it.0.clone());
        Ok(WaygridStatus::Ok)
    })
}
