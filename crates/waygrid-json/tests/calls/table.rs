//! Reads `calls.json`: levels, each with requests in order and a part of each answer. Other crates' tests include this.

use serde_json::Value;

pub type Case = (Value, Value);

/// Each level's text and cases.
pub fn levels() -> Vec<(String, Vec<Case>)> {
    let levels: Vec<Value> = serde_json::from_str(include_str!("../calls.json")).unwrap();
    let parts =
        |it: Value| serde_json::from_value(Value::from(vec![it["level"].clone(), it["cases"].clone()])).unwrap();
    levels.into_iter().map(parts).collect()
}

#[track_caller]
pub fn assert_answers((request, expected): &Case, answer: &Value) {
    for (key, value) in expected.as_object().unwrap() {
        assert_eq!(&answer[key], value, "{request} gave {answer}");
    }
    assert!(expected["status"] == "error" || answer["status"] != "error", "{request} gave {answer}");
}
