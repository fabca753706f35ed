//! The maps of nav2's map server: a YAML file that names a picture and says how to read its shades.

use serde::de::{self, Unexpected, Visitor};
use serde::{Deserialize, Deserializer};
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
    #[serde(deserialize_with = "number")]
    resolution: f64,
    /// The x, y and yaw of the picture's bottom left corner.
    origin: [Coordinate; 3],
    #[serde(default)]
    negate: Value,
    #[serde(deserialize_with = "number")]
    occupied_thresh: f64,
    #[serde(deserialize_with = "number")]
    free_thresh: f64,
    mode: Option<String>,
}

#[derive(Clone, Copy, Deserialize)]
struct Coordinate(#[serde(deserialize_with = "number")] f64);

/// nav2 takes a number in quotes too.
fn number<'de, D: Deserializer<'de>>(yaml: D) -> Result<f64, D::Error> {
    struct Digits;
    impl Visitor<'_> for Digits {
        type Value = f64;

        fn expecting(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
            f.write_str("a number")
        }

        fn visit_str<E: de::Error>(self, text: &str) -> Result<f64, E> {
            text.parse().map_err(|_| E::invalid_value(Unexpected::Str(text), &self))
        }
    }
    yaml.deserialize_str(Digits)
}

#[derive(Clone, Copy, PartialEq)]
enum Mode {
    Trinary,
    Scale,
    Raw,
}

/// The shade in which ROS saves ground that it has not seen.
const UNKNOWN_GREY: u8 = 205;

fn parse(yaml: &str) -> Result<MapFile> {
    check_brackets(yaml)?;
    serde_norway::from_str(yaml).map_err(|error| {
        let (message, offset) = (error.to_string(), error.location().map_or(0, |place| place.index()));
        let cause = message.split(" at line ").next().unwrap_or(&message);
        let cause = cause.split_once(": ").filter(|(key, _)| !key.contains(' ')).map_or(cause, |(_, cause)| cause);
        Error::invalid(in_plain_words(cause)).at(Location::of(yaml, offset..offset + 1))
    })
}

pub(in crate::formats) fn read(text: &str, links: &Links<'_>, context: Context<'_>) -> Result<Import<'static>> {
    // What is not YAML as it stands may have been pasted, with a title or odd blanks.
    let file = parse(text).or_else(|error| parse(&tidied(text)).map_err(|_| error))?;
    let place = |key: &str| text.find(&format!("{key}:")).map(|start| Location::of(text, start..start + key.len()));
    let require = |holds: bool, key, what| {
        if holds { Ok(()) } else { Err(Error::invalid(format!("`{key}` must be {what}")).at_known(place(key))) }
    };
    let negate = file.negate.as_i64().map(|number| number != 0).or(file.negate.as_bool());
    let word = file.negate.as_str().map(str::to_lowercase);
    let negate = negate.or(match word.as_deref() {
        Some("1" | "true" | "yes" | "y" | "on") => Some(true),
        Some("0" | "false" | "no" | "n" | "off") => Some(false),
        _ => file.negate.is_null().then_some(false),
    });
    require(negate.is_some(), "negate", "0 or 1")?;
    let mode = match file.mode.as_deref().map(|mode| mode.trim().to_lowercase()).as_deref() {
        None | Some("trinary") => Mode::Trinary,
        Some("scale") => Mode::Scale,
        other => require(other == Some("raw"), "mode", "`trinary`, `scale` or `raw`").map(|()| Mode::Raw)?,
    };
    require(file.resolution > 0.0 && file.resolution.is_finite(), "resolution", "above 0")?;
    require((0.0..=1.0).contains(&file.occupied_thresh), "occupied_thresh", "from 0 to 1")?;
    require((0.0..=file.occupied_thresh).contains(&file.free_thresh), "free_thresh", "from 0 to `occupied_thresh`")?;

    // GraphicsMagick, which nav2 reads pictures with, weighs colours by Rec. 601.
    let mut pixels = links.read(file.image.trim(), |bytes| Pixels::read(bytes, [299, 587, 114], context.limits))?;
    let occupancies: [Option<u8>; 256] =
        std::array::from_fn(|shade| file.occupancy(shade as u8, mode, negate == Some(true)));
    let is_opened = mode == Mode::Trinary && occupancies[usize::from(UNKNOWN_GREY)] == Some(0);
    let opened = pixels.shades.iter().filter(|&&shade| is_opened && shade == UNKNOWN_GREY).count();
    let mut opacity = pixels.opacity.iter().filter(|_| mode != Mode::Raw);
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
    let [x, y, yaw] = file.origin.map(|Coordinate(number)| number);
    let origin = [x, y].map(|corner| corner + file.resolution / 2.0);
    draft.frame = Frame { origin, y_up: true, row_first: false, scale: file.resolution };
    let notes = [
        Some(format!("positions are in metres, and costs in cells of {} m", file.resolution)),
        (mode != Mode::Trinary).then(|| "read a cell that is n% occupied as a cost of 1 + n".to_owned()),
        (unknown > 0 && !context.legend.contains_key(&'?')).then(|| {
            format!("read {} as walls; the tile `?` in a rules file can open them", counted(unknown, "unknown cell"))
        }),
    ];
    let turned = Diagnostic::new("the origin's yaw was left out, as most of ROS leaves it").at_known(place("origin"));
    let grey = Diagnostic::new(format!(
        "`free_thresh` makes floor of {} in the grey that ROS uses for unknown ground",
        counted(opened as u64, "cell")
    ));
    let grey =
        grey.with_help("nav2 does the same; `free_thresh: 0.196` keeps them unknown").at_known(place("free_thresh"));
    Ok(Import {
        warnings: (yaw != 0.0).then_some(turned).into_iter().chain((opened > 0).then_some(grey)).collect(),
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
    fn occupancy(&self, shade: u8, mode: Mode, negate: bool) -> Option<u8> {
        // In single precision, as nav2 compares them.
        let (free, occupied, light) = (self.free_thresh as f32, self.occupied_thresh as f32, f32::from(shade) / 255.0);
        let share = if negate { light } else { 1.0 - light };
        match mode {
            Mode::Raw => (shade <= 100).then_some(shade),
            _ if share <= free => Some(0),
            _ if share >= occupied => Some(100),
            Mode::Trinary => None,
            Mode::Scale => Some(((share - free) / (occupied - free) * 100.0).round() as u8),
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
