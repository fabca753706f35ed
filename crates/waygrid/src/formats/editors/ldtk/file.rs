//! The parts of LDtk's JSON that bear on rules.
//! The crates for this format each refuse either older files or newer ones.

use serde::Deserialize;
use serde_json::Value;

/// Structs for the parts of a file, with a field's key where that is not its name in camel case. Whatever some version
/// of the editor lacks has a default.
macro_rules! records {
    ($($(#[$about:meta])* struct $name:ident { $($(#[$meta:meta])* $field:ident $(= $key:literal)?: $type:ty,)* })*) => {$(
        $(#[$about])*
        #[derive(Default, Deserialize)]
        #[serde(default, rename_all = "camelCase", expecting = "a part of an LDtk project")]
        pub(super) struct $name {
            $($(#[$meta])* $(#[serde(rename = $key)])? pub $field: $type,)*
        }
    )*};
}

records! {
    /// A project, or one of its worlds.
    struct Project {
        identifier: String,
        default_grid_size: Option<u32>,
        defs: Definitions,
        levels: Vec<Level>,
        worlds: Vec<Project>,
    }

    struct Definitions {
        layers: Vec<LayerDefinition>,
        entities: Vec<EntityDefinition>,
        tilesets: Vec<Tileset>,
    }

    struct LayerDefinition {
        identifier: String,
        tile_pivot_x: f64,
        tile_pivot_y: f64,
        values = "intGridValues": Vec<Named>,
        groups = "intGridValuesGroups": Vec<Named>,
    }

    /// An IntGrid value, a group of them, or a field of an entity.
    struct Named {
        identifier: Option<String>,
        uid: i64,
        /// Older files count the values from 1, in order.
        value: Option<u32>,
        group_uid: i64,
    }

    struct EntityDefinition {
        identifier: String,
        width: f64,
        height: f64,
        pivot_x: f64,
        pivot_y: f64,
        tags: Vec<String>,
        field_defs: Vec<Named>,
    }

    struct Tileset {
        uid: i64,
        identifier: String,
        rel_path: Option<String>,
        tile_grid_size: Option<f64>,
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
        identifier = "__identifier": String,
        kind = "__type": String,
        columns = "__cWid": u32,
        rows = "__cHei": u32,
        grid_size = "__gridSize": u32,
        offset_x = "__pxTotalOffsetX": f64,
        offset_y = "__pxTotalOffsetY": f64,
        tileset = "__tilesetDefUid": Option<i64>,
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
        id = "t": u32,
        /// Bit 0 mirrors x, and bit 1 mirrors y.
        flips = "f": u8,
    }

    struct Entity {
        identifier = "__identifier": String,
        pivot = "__pivot": Option<[f64; 2]>,
        /// The cell of its layer that its pivot is in.
        grid = "__grid": Option<[f64; 2]>,
        tags = "__tags": Option<Vec<String>>,
        iid: String,
        px: [f64; 2],
        width: Option<f64>,
        height: Option<f64>,
        field_instances: Vec<Field>,
    }

    struct Field {
        identifier = "__identifier": String,
        value = "__value": Value,
    }
}
