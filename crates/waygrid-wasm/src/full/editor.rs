//! The engine of the editor that has no server.

use wasm_bindgen::prelude::wasm_bindgen;
use waygrid::Cancel;

/// Answers a request of the editor's page, which stops a search by ending its thread.
#[wasm_bindgen(js_name = editorAnswer)]
pub fn editor_answer(request: &str) -> String {
    waygrid_editor::answer(request.as_bytes(), Cancel::default())
}
