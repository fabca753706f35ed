//! The parts of LDtk's JSON that bear on rules.
//! The crates for this format each refuse either older files or newer ones.

use serde::Deserialize;
use serde_json::Value;

records! {
    "a part of an LDtk project":

    struct Project {
        default_grid_size: Option<u32>,
        defs: Definitions,
        levels: Vec<Level>,
        worlds: Vec<World>,
    }

    struct World {
        identifier: String,
        levels: Vec<Level>,
    }

    struct Definitions {
        layers: Vec<LayerDefinition>,
        entities: Vec<EntityDefinition>,
        tilesets: Vec<Tileset>,
    }

    struct LayerDefinition {
        identifier: String,
        int_grid_values: Vec<IntGridValue>,
        int_grid_values_groups: Vec<IntGridGroup>,
    }

    struct IntGridValue {
        /// Older files count them from 1, in order.
        value: Option<u32>,
        identifier: Option<String>,
        group_uid: i64,
    }

    struct IntGridGroup {
        uid: i64,
        identifier: Option<String>,
    }

    struct EntityDefinition {
        identifier: String,
        width: f64,
        height: f64,
        pivot_x: f64,
        pivot_y: f64,
        tags: Vec<String>,
        field_defs: Vec<FieldDefinition>,
    }

    struct FieldDefinition {
        identifier: String,
    }

    struct Tileset {
        uid: i64,
        identifier: String,
        rel_path: Option<String>,
        enum_tags: Vec<EnumTag>,
        custom_data: Vec<CustomData>,
    }

    struct EnumTag {
        enum_value_id: String,
        tile_ids: Vec<u32>,
    }

    struct CustomData {
        tile_id: u32,
        data: String,
    }

    struct Level {
        identifier: String,
        px_wid: u32,
        px_hei: u32,
        external_rel_path: Option<String>,
        bg_rel_path: Option<String>,
        field_instances: Vec<Field>,
        /// The top layer first.
        layer_instances: Option<Vec<Layer>>,
    }

    struct Layer {
        #[serde(rename = "__identifier")]
        identifier: String,
        #[serde(rename = "__type")]
        kind: String,
        #[serde(rename = "__cWid")]
        columns: u32,
        #[serde(rename = "__cHei")]
        rows: u32,
        #[serde(rename = "__gridSize")]
        grid_size: u32,
        #[serde(rename = "__pxTotalOffsetX")]
        offset_x: f64,
        #[serde(rename = "__pxTotalOffsetY")]
        offset_y: f64,
        #[serde(rename = "__tilesetDefUid")]
        tileset: Option<i64>,
        int_grid_csv: Option<Vec<u32>>,
        /// The older form, whose values count from 0.
        int_grid: Option<Vec<SparseValue>>,
        grid_tiles: Vec<PlacedTile>,
        auto_layer_tiles: Vec<PlacedTile>,
        entity_instances: Vec<Entity>,
    }

    struct SparseValue {
        coord_id: u64,
        v: u32,
    }

    struct PlacedTile {
        px: [f64; 2],
        /// Its id in the tileset.
        t: u32,
        /// Bit 0 mirrors x, and bit 1 mirrors y.
        f: u8,
    }

    struct Entity {
        #[serde(rename = "__identifier")]
        identifier: String,
        #[serde(rename = "__pivot")]
        pivot: Option<[f64; 2]>,
        /// The cell of its layer that its pivot is in.
        #[serde(rename = "__grid")]
        grid: Option<[f64; 2]>,
        #[serde(rename = "__tags")]
        tags: Option<Vec<String>>,
        iid: String,
        px: [f64; 2],
        width: Option<f64>,
        height: Option<f64>,
        field_instances: Vec<Field>,
    }

    struct Field {
        #[serde(rename = "__identifier")]
        identifier: String,
        #[serde(rename = "__type")]
        kind: String,
        #[serde(rename = "__value")]
        value: Value,
    }
}
