//! The JSON Schema of level files, with which editors complete and check them.

use std::borrow::Cow;

use schemars::generate::SchemaSettings;
use schemars::transform::RecursiveTransform;
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde_json::{Value, json};

use super::names::{FIELDS, FLOOR, PATROL};
use super::types::{LevelFile, VariableTable};
use super::values::*;
use crate::level::{
    Diagonal, Direction, Expr, Hex, Level, Metric, Mirror, Pursuit, Repeat, Script, Step, Steps, TeamMoves, Wrap,
};

fn pair(item: Value) -> Value {
    json!({ "type": "array", "items": item, "minItems": 2, "maxItems": 2 })
}

fn cell() -> Value {
    json!({ "type": "array", "items": { "type": "integer", "minimum": 0 }, "minItems": 2, "maxItems": 3 })
}

macro_rules! schemas {
    ($($type:ty: $name:literal => $(|$generator:ident|)? { $($schema:tt)* })*) => {$(
        impl JsonSchema for $type {
            fn schema_name() -> Cow<'static, str> {
                $name.into()
            }

            fn json_schema(_generator: &mut SchemaGenerator) -> Schema {
                $(let $generator = _generator;)?
                json_schema!({ $($schema)* })
            }
        }
    )*};
}

schemas! {
    Cells: "Cells" => { "anyOf": [cell(), { "type": "array", "items": cell() }] }
    Pair<u64>: "Size" => { "allOf": [pair(json!({ "type": "integer", "minimum": 1 }))] }
    Pair<f64>: "Label" => { "allOf": [pair(json!({ "type": "number" }))] }
    Written<Direction>: "Direction" => { "enum": DIRECTIONS }
    Written<Wrap>: "Wrap" => { "enum": WRAPS }
    Written<Hex>: "Hex" => { "enum": HEXES }
    Written<Metric>: "Metric" => { "enum": METRICS }
    Written<Repeat>: "RepeatName" => { "type": "string", "enum": REPEATS }
    Written<TeamMoves>: "TeamMoves" => { "enum": TEAM_MOVES }
    Written<Mirror>: "Mirror" => { "enum": MIRRORS }
    Written<Pursuit>: "Pursuit" => { "enum": PURSUITS }
    Written<Step>: "Step" => { "anyOf": [{ "enum": DIRECTIONS }, pair(json!({ "type": "integer" }))] }
    Place: "Place" => |generator| {
        "anyOf": [generator.subschema_for::<Cells>(), generator.subschema_for::<Written<char>>()]
    }
    CrateValue: "FlagOrKind" => { "anyOf": [{ "type": "boolean" }, { "type": "string" }] }
    Written<Expr>: "Expression" => { "type": "string" }
    Written<Script>: "Statements" => { "type": "string" }
    Written<char>: "Character" => { "type": "string", "minLength": 1, "maxLength": 1 }
    Computed<f64>: "NumberOrExpression" => { "anyOf": [{ "type": "number" }, { "type": "string" }] }
    Computed<u32>: "CountOrExpression" => { "anyOf": [{ "type": "integer", "minimum": 0 }, { "type": "string" }] }
    Computed<bool>: "FlagOrExpression" => { "anyOf": [{ "type": "boolean" }, { "type": "string" }] }
    Written<i64>: "Whole" => { "anyOf": [{ "type": "integer" }, { "type": "boolean" }] }
    OneCell: "Cell" => { "allOf": [cell()] }
    PortalValue: "Portal" => { "anyOf": [{ "type": "string" }, cell()] }
    Written<Diagonal>: "Diagonal" => { "anyOf": [{ "const": "sqrt2" }, { "type": "number", "minimum": 0 }] }
    Written<Steps>: "Steps" => {
        "anyOf": [{ "enum": STEPS }, { "type": "array", "items": pair(json!({ "type": "integer" })) }]
    }
    Written<VariableTable>: "Variable" => |generator| {
        "anyOf": [generator.subschema_for::<Written<i64>>(), generator.subschema_for::<VariableTable>()]
    }
}

/// TOML has no null, and the formats of Rust's numbers mean nothing to an editor.
fn as_toml(schema: &mut Schema) {
    schema.remove("format");
    if let Some(Value::Array(types)) = schema.get("type") {
        schema.insert("type".into(), types[0].clone());
    }
    if let Some(Value::Array(forms)) = schema.get_mut("anyOf") {
        forms.retain(|form| *form != json!({ "type": "null" }));
    }
}

/// Says what the types cannot: `at` is for `[[cells]]` alone, and what `[names]` and a few numbers may be.
fn refine(root: &mut Value) {
    let placed = root["definitions"]["TileFields"].clone();
    root["definitions"]["TileFields"]["properties"].as_object_mut().map(|fields| fields.remove("at"));
    let mut named = root["definitions"]["TileFields"].clone();
    let taken = json!({ "type": "object", "properties": { "field": { "type": "string" } }, "required": ["field"] });
    for field in FIELDS {
        named["properties"][field] = json!({ "anyOf": [named["properties"][field].take(), taken] });
    }
    named["properties"][FLOOR] =
        json!({ "type": "integer", "description": "The floor that this layer or group is on." });
    let keys = &mut root["properties"];
    keys["cells"]["items"] = placed;
    keys["cells"]["items"]["required"] = json!(["at"]);
    keys["tiles"]["propertyNames"] = json!({ "minLength": 1, "maxLength": 1 });
    let aliases = [&FIELDS[..], &[PATROL, FLOOR]].concat();
    keys["names"]["additionalProperties"] = json!({ "anyOf": [{ "const": false }, { "enum": aliases }, named] });
    keys["version"]["const"] = json!(1);
    root["definitions"]["MovesTable"]["properties"]["corners"]["maximum"] = json!(2);
    root["definitions"]["MovesTable"]["properties"]["reach"]["minimum"] = json!(1);
    root["definitions"]["ChaserTable"]["properties"]["speed"]["minimum"] = json!(1);
    root["title"] = json!("waygrid level");
}

impl Level {
    /// The JSON Schema of level files and rules files.
    ///
    /// ```
    /// assert!(waygrid::Level::json_schema().contains("\"timed_hops\""));
    /// ```
    pub fn json_schema() -> String {
        let settings = SchemaSettings::draft07().with_transform(RecursiveTransform(as_toml));
        let mut root = settings.into_generator().into_root_schema_for::<LevelFile>().to_value();
        refine(&mut root);
        root.sort_all_objects();
        format!("{root:#}\n")
    }
}
