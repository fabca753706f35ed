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
        /// The definitions of `layers`, `entities` and `tilesets`. They are small, and so need no structs.
        defs: Value,
        levels: Vec<Level>,
        worlds: Vec<Project>,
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
        tileset = "__tilesetDefUid": Value,
        int_grid_csv: Option<Vec<u32>>,
        /// The older form, whose values count from 0.
        int_grid: Option<Vec<Placed>>,
        grid_tiles: Vec<Placed>,
        auto_layer_tiles: Vec<Placed>,
        entity_instances: Vec<Entity>,
    }

    /// A tile at a pixel, or an IntGrid value at the index of a cell.
    struct Placed {
        px: [f64; 2],
        tile = "t": u32,
        /// Bit 0 mirrors x, and bit 1 mirrors y.
        flips = "f": u8,
        index = "coordId": u32,
        value = "v": u32,
    }

    struct Entity {
        identifier = "__identifier": String,
        pivot = "__pivot": Option<[f64; 2]>,
        /// The cell of its layer that its pivot is in.
        grid = "__grid": Option<[f64; 2]>,
        iid: String,
        px: [f64; 2],
        width: Option<f64>,
        height: Option<f64>,
        tags = "__tags": Option<Value>,
        field_instances: Vec<Field>,
    }

    struct Field {
        identifier = "__identifier": String,
        value = "__value": Value,
    }
}

pub(super) fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}

/// The item of a list that has this value under a key, or null.
pub(super) fn find<'a, T: ?Sized>(list: &'a Value, key: &str, value: &T) -> &'a Value
where
    Value: PartialEq<T>,
{
    items(list).find(|item| item[key] == *value).unwrap_or(&Value::Null)
}
