//! The library's errors as the package's `WaygridError`.

use wasm_bindgen::prelude::*;
use waygrid::ErrorKind;
use waygrid_json::{KEYWORDS, describe};

#[wasm_bindgen(raw_module = "./errors.js")]
extern "C" {
    #[wasm_bindgen(js_name = newError)]
    fn new_error(message: &str, is_limit: bool, line: Option<usize>, column: Option<usize>) -> JsValue;
}

pub type Result<T> = std::result::Result<T, Thrown>;

/// What a call throws.
pub struct Thrown(JsValue);

impl Thrown {
    pub fn input(message: &str) -> Self {
        Self(new_error(message, false, None, None))
    }

    pub fn limit(message: &str) -> Self {
        Self(new_error(message, true, None, None))
    }
}

impl From<Thrown> for JsValue {
    fn from(thrown: Thrown) -> Self {
        thrown.0
    }
}

impl From<waygrid::Error> for Thrown {
    fn from(error: waygrid::Error) -> Self {
        let place = error.diagnostic().location().filter(|place| place.file.as_deref() != Some(KEYWORDS));
        let (line, column) = place.map(|place| (place.line, place.column)).unzip();
        Self(new_error(&describe(error.diagnostic()), matches!(error.kind(), ErrorKind::Limit(_)), line, column))
    }
}
