//! The kinds of file that hold levels.

use std::fmt;
use std::str::FromStr;

use super::text::quoted;
use crate::error::{Error, Result, suggestion};

/// A kind of file that holds a level.
///
/// ```
/// use waygrid::Format;
///
/// assert_eq!("csv".parse::<Format>()?, Format::Csv);
/// assert_eq!(Format::MovingAi.name(), "movingai");
/// # Ok::<(), waygrid::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// A level file: TOML that can state every rule.
    Level,
    /// Bare rows of characters.
    Maze,
    /// A table of costs.
    Csv,
    /// A Moving AI benchmark map.
    MovingAi,
    /// The input of Meteor Shower (POJ 3669). It is never detected, only named.
    Meteor,
    /// The input of Chessboard (NOIP 2017). It is never detected, only named.
    Chess,
    /// The input of Mario's castle. It is never detected, only named.
    Springs,
    /// A Tiled map, as XML or JSON. Needs the feature `tiled`.
    Tiled,
    /// An LDtk project. Needs the feature `ldtk`.
    Ldtk,
    /// A picture whose dark pixels are walls. Needs the feature `images`.
    Image,
    /// A picture whose darker pixels cost more. Needs the feature `images`. It is never detected, only named.
    CostImage,
    /// The YAML of a ROS map server. Needs the feature `ros`.
    Ros,
    /// Nested lists or a list of strings, as programs write and print them.
    List,
    /// A table under a line that gives its size.
    Sized,
    /// A NumPy array.
    Npy,
    /// A Sokoban puzzle or collection.
    Sokoban,
    /// A maze drawn with its walls between the cells.
    ThinMaze,
    /// An ESRI ASCII raster of costs.
    Asc,
    /// A list of the cells that are walls. It needs [a size](crate::Reader::with_wall_list).
    WallList,
}

impl Format {
    /// Every format.
    pub const ALL: &'static [Format] = {
        use Format::*;
        &[
            Level, Maze, Csv, MovingAi, Meteor, Chess, Springs, Tiled, Ldtk, Image, CostImage, Ros, List, Sized, Npy,
            Sokoban, ThinMaze, Asc, WallList,
        ]
    };

    /// The name that `parse` takes.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Level => "level",
            Self::Maze => "maze",
            Self::Csv => "csv",
            Self::MovingAi => "movingai",
            Self::Meteor => "meteor",
            Self::Chess => "chess",
            Self::Springs => "springs",
            Self::Tiled => "tiled",
            Self::Ldtk => "ldtk",
            Self::Image => "image",
            Self::CostImage => "cost-image",
            Self::Ros => "ros",
            Self::List => "list",
            Self::Sized => "sized",
            Self::Npy => "npy",
            Self::Sokoban => "sokoban",
            Self::ThinMaze => "thin-maze",
            Self::Asc => "asc",
            Self::WallList => "wall-list",
        }
    }

    /// The format that a file name's ending, in lower case, stands for.
    pub(super) fn from_extension(extension: &str) -> Option<Self> {
        Some(match extension {
            "toml" => Self::Level,
            "maze" => Self::Maze,
            "csv" | "tsv" => Self::Csv,
            "tmx" | "tmj" => Self::Tiled,
            "ldtk" | "ldtkl" => Self::Ldtk,
            "png" | "jpg" | "jpeg" | "bmp" | "gif" | "pbm" | "pgm" | "ppm" | "pnm" | "pam" => Self::Image,
            "npy" => Self::Npy,
            "asc" => Self::Asc,
            "xsb" | "sok" | "slc" => Self::Sokoban,
            "yaml" | "yml" => Self::Ros,
            _ => return None,
        })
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
        let lower = name.to_lowercase();
        let named = Self::ALL.iter().copied().find(|format| format.name() == lower);
        let aliased = || match lower.as_str() {
            "map" => Some(Self::MovingAi),
            "text" | "txt" => Some(Self::Maze),
            other => Self::from_extension(other),
        };
        named.or_else(aliased).ok_or_else(|| {
            let names: Vec<_> = Self::ALL.iter().map(|format| format.name()).collect();
            let help = suggestion(name, names.iter().copied());
            Error::invalid(format!("there is no format called {}", quoted(name)))
                .with_help(help.unwrap_or_else(|| format!("the formats are {}", names.join(", "))))
        })
    }
}
