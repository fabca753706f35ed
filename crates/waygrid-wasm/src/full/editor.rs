//! The engine of the editor that has no server.

use wasm_bindgen::prelude::wasm_bindgen;
use waygrid::Cancel;

/// Makes Chinese the language of every later answer.
#[wasm_bindgen(js_name = editorInChinese)]
pub fn editor_in_chinese() {
    waygrid_editor::Locale { language: waygrid_editor::Language::Chinese, ascii: false }.install();
}

/// Answers a request of the editor's page, which stops a search by ending its thread.
#[wasm_bindgen(js_name = editorAnswer)]
pub fn editor_answer(request: &str) -> String {
    waygrid_editor::answer(request.as_bytes(), Cancel::default())
}
