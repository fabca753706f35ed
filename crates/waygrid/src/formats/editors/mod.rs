//! The files of level editors. Each reader finds layers, tiles and objects; `rules` says what they mean.

/// Structs for the parts of a file. Whatever some version of the editor lacks has a default.
macro_rules! records {
    ($expected:literal: $($(#[$about:meta])* struct $name:ident { $($(#[$meta:meta])* $field:ident: $type:ty,)* })*) => {$(
        $(#[$about])*
        #[derive(Default, Deserialize)]
        #[serde(default, rename_all = "camelCase", expecting = $expected)]
        pub(super) struct $name {
            $($(#[$meta])* pub $field: $type,)*
        }
    )*};
}

#[cfg(feature = "ldtk")]
pub(super) mod ldtk;
// Either editor alone uses only part of it.
#[cfg_attr(not(all(feature = "tiled", feature = "ldtk")), allow(dead_code, unused_imports))]
mod rules;
#[cfg(feature = "tiled")]
pub(super) mod tiled;
