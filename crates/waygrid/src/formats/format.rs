//! The kinds of file that hold levels.

use std::fmt;
use std::str::FromStr;

use super::text::quoted;
use crate::error::{Error, Result, suggestion};

/// Declares each format with its name, and the endings that files of no other format have.
macro_rules! formats {
    ($($(#[$doc:meta])* $format:ident $name:literal $endings:tt,)*) => {
        /// A kind of file that holds a level. [`name`](Self::name) and `parse` go to and from words such as `"csv"`.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Format {
            $($(#[$doc])* $format,)*
        }

        impl Format {
            /// Every format.
            pub const ALL: &'static [Format] = &[$(Self::$format),*];
            const WORDS: &'static [(&'static str, &'static [&'static str])] = &[$(($name, &$endings)),*];
        }
    };
}

formats! {
    /// A level file: TOML that can state every rule.
    Level "level" ["toml"],
    /// Bare rows of characters.
    Maze "maze" [],
    /// A table of costs.
    Csv "csv" ["csv", "tsv"],
    /// A Moving AI benchmark map.
    MovingAi "movingai" [],
    /// The input of Meteor Shower (POJ 3669). It is never detected, only named.
    Meteor "meteor" [],
    /// The input of Chessboard (NOIP 2017). It is never detected, only named.
    Chess "chess" [],
    /// The input of Mario's castle. It is never detected, only named.
    Springs "springs" [],
    /// A Tiled map, as XML or JSON. Needs the feature `tiled`.
    Tiled "tiled" ["tmx", "tmj"],
    /// An LDtk project. Needs the feature `ldtk`.
    Ldtk "ldtk" ["ldtk", "ldtkl"],
    /// A picture whose dark pixels are walls. Needs the feature `images`.
    Image "image" ["png", "jpg", "jpeg", "bmp", "gif", "pbm", "pgm", "ppm", "pnm", "pam"],
    /// A picture whose darker pixels cost more. Needs the feature `images`. It is never detected, only named.
    CostImage "cost-image" [],
    /// The YAML of a ROS map server. Needs the feature `ros`.
    Ros "ros" ["yaml", "yml"],
    /// Nested lists or a list of strings, as programs write and print them.
    List "list" [],
    /// A table under a line that gives its size.
    Sized "sized" [],
    /// A NumPy array.
    Npy "npy" ["npy"],
    /// A Sokoban puzzle or collection.
    Sokoban "sokoban" ["xsb", "sok", "slc"],
    /// A maze drawn with its walls between the cells.
    ThinMaze "thin-maze" [],
    /// An ESRI ASCII raster of costs.
    Asc "asc" ["asc"],
    /// A list of the cells that are walls. It needs [a size](crate::Reader::with_wall_list).
    WallList "wall-list" [],
    /// A crowd, in the YAML of libMultiRobotPlanning. Needs the feature `mapf`.
    Mapf "mapf" [],
}

impl Format {
    /// The name that `parse` takes.
    pub const fn name(self) -> &'static str {
        Self::WORDS[self as usize].0
    }

    /// The format that a file name's ending, in lower case, stands for.
    pub(super) fn from_extension(extension: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|&format| Self::WORDS[format as usize].1.contains(&extension))
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// Takes a format's [name](Format::name), or the usual ending of its files.
impl FromStr for Format {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        let (lower, names) = (name.to_lowercase(), Vec::from_iter(Self::ALL.iter().map(|format| format.name())));
        let format = match lower.as_str() {
            "map" => Some(Self::MovingAi),
            "text" | "txt" => Some(Self::Maze),
            word => Self::ALL.iter().copied().find(|format| format.name() == word).or(Self::from_extension(word)),
        };
        format.ok_or_else(|| {
            let help = suggestion(name, names.clone()).unwrap_or(format!("the formats are {}", names.join(", ")));
            Error::invalid(format!("there is no format called {}", quoted(name))).with_help(help)
        })
    }
}
