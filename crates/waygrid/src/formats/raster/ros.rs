//! The maps of ROS's map server: a YAML file that names a picture and says how to read its shades.

use serde::Deserialize;
use serde_norway::Value;

use super::image::{import, tile};
use super::pixels::Pixels;
use crate::error::{Diagnostic, Error, Limit, Location, Result};
use crate::formats::import::{Context, Import};
use crate::formats::links::Links;
use crate::formats::text::{before_closing_fence, counted, in_plain_words, plain};
use crate::level::{Frame, Tile};

const KEYS: [&str; 7] = ["image", "resolution", "origin", "negate", "occupied_thresh", "free_thresh", "mode"];

#[derive(Deserialize)]
#[serde(expecting = "the keys of a ROS map")]
struct MapFile {
    image: String,
    resolution: f64,
    /// The x, y and yaw of the picture's bottom left corner.
    origin: [f64; 3],
    #[serde(default)]
    negate: Value,
    occupied_thresh: f64,
    free_thresh: f64,
    #[serde(default)]
    mode: Mode,
}

#[derive(Clone, Copy, Default, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Mode {
    #[default]
    Trinary,
    Scale,
    Raw,
}

pub(in crate::formats) fn read(text: &str, links: &Links<'_>, context: Context<'_>) -> Result<Import<'static>> {
    let yaml = tidied(text);
    check_brackets(&yaml)?;
    let file: MapFile = serde_norway::from_str(&yaml).map_err(|error| {
        let (message, offset) = (error.to_string(), error.location().map_or(0, |place| place.index()));
        let cause = message.split(" at line ").next().unwrap_or(&message);
        let cause = cause.split_once(": ").filter(|(key, _)| !key.contains(' ')).map_or(cause, |(_, cause)| cause);
        Error::invalid(in_plain_words(cause)).at(Location::of(&yaml, offset..offset + 1))
    })?;
    let place = |key: &str| yaml.find(&format!("{key}:")).map(|start| Location::of(&yaml, start..start + key.len()));
    let require = |holds: bool, key, what| {
        if holds { Ok(()) } else { Err(Error::invalid(format!("`{key}` must be {what}")).at_known(place(key))) }
    };
    let negate = file.negate == 1 || file.negate == true;
    require(negate || file.negate == 0 || file.negate == false || file.negate.is_null(), "negate", "0 or 1")?;
    require(file.resolution > 0.0 && file.resolution.is_finite(), "resolution", "above 0")?;
    require((0.0..=1.0).contains(&file.occupied_thresh), "occupied_thresh", "from 0 to 1")?;
    require((0.0..=file.occupied_thresh).contains(&file.free_thresh), "free_thresh", "from 0 to `occupied_thresh`")?;

    let mut pixels = links.read(&file.image, |bytes| Pixels::read(bytes, context.limits))?;
    let occupancies: [Option<u8>; 256] = std::array::from_fn(|shade| file.occupancy(shade as u8, negate));
    let mut opacity = pixels.opacity.iter().filter(|_| file.mode != Mode::Raw);
    let mut unknown = 0;
    for shade in &mut pixels.shades {
        let is_solid = opacity.next().is_none_or(|&opacity| opacity == 255);
        let occupancy = occupancies[usize::from(*shade)].filter(|_| is_solid);
        unknown += u64::from(occupancy.is_none());
        *shade = occupancy.unwrap_or(u8::MAX);
    }
    let mut draft = pixels.into_draft(|occupancy| match occupancy {
        0 => tile(context, '.', Tile::floor()),
        1..100 => Tile::floor().with_cost(1.0 + f64::from(occupancy)),
        100 => tile(context, '#', Tile::wall()),
        _ => tile(context, '?', Tile::wall()),
    });
    // A label names the middle of its cell.
    let [x, y, yaw] = file.origin;
    let origin = [x, y].map(|corner| corner + file.resolution / 2.0);
    draft.frame = Frame { origin, y_up: true, row_first: false, scale: file.resolution };
    let notes = [
        Some(format!("positions are in metres, and costs in cells of {} m", file.resolution)),
        (file.mode != Mode::Trinary).then(|| "read a cell that is n% occupied as a cost of 1 + n".to_owned()),
        (unknown > 0 && !context.legend.contains_key(&'?')).then(|| {
            format!("read {} as walls; the tile `?` in a rules file can open them", counted(unknown, "unknown cell"))
        }),
    ];
    let turned = Diagnostic::new("the origin's yaw was left out, as most of ROS leaves it").at_known(place("origin"));
    Ok(Import {
        warnings: Vec::from_iter((yaw != 0.0).then_some(turned)),
        ..import(draft, notes.into_iter().flatten())
    })
}

/// The text, line for line, without a title above the keys and with plain characters outside the picture's name.
fn tidied(text: &str) -> String {
    let mut has_begun = false;
    let tidy = |line: &str| {
        let plain_line: String = line.chars().filter_map(plain).map(|c| if c == '\t' { ' ' } else { c }).collect();
        let key = plain_line.split(':').next().unwrap_or("").trim().trim_matches(['{', '"', ' ']);
        has_begun |= KEYS.contains(&key) || plain_line.trim() == "{";
        match line.split_once(':').zip(plain_line.split_once(':')) {
            _ if !has_begun => String::new(),
            Some(((_, name), (before, _))) if key == "image" => format!("{before}: {}", name.trim()),
            _ => plain_line,
        }
    };
    before_closing_fence(text).lines().map(tidy).collect::<Vec<_>>().join("\n")
}

impl MapFile {
    /// In per cent, as the map server publishes it; `None` if unknown.
    fn occupancy(&self, shade: u8, negate: bool) -> Option<u8> {
        let share = f64::from(if negate { shade } else { 255 - shade }) / 255.0;
        match self.mode {
            Mode::Raw => (shade <= 100).then_some(shade),
            _ if share > self.occupied_thresh => Some(100),
            _ if share < self.free_thresh => Some(0),
            Mode::Trinary => None,
            Mode::Scale => {
                Some(((share - self.free_thresh) / (self.occupied_thresh - self.free_thresh) * 100.0).round() as u8)
            }
        }
    }
}

/// The YAML parser takes time in the square of how deep brackets nest. A map needs one pair, so all are counted.
fn check_brackets(yaml: &str) -> Result<()> {
    const MOST: usize = 128;
    let Some((offset, _)) = yaml.match_indices(['[', '{']).nth(MOST) else { return Ok(()) };
    let message = format!("the YAML is past its limit of {MOST} opening brackets");
    Err(Error::limit(Limit::Syntax, message).at(Location::of(yaml, offset..offset + 1)))
}
