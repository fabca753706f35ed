//! The maps of nav2's map server: a YAML file that names a picture and says how to read its shades.

use serde_norway::Value;

use super::image::{UNKNOWN_GREY, import, is_marked_wall, tile};
use super::pixels::{Pixels, Reading};
use crate::error::{Error, Location, Result};
use crate::formats::import::{Context, Import};
use crate::formats::links::Links;
use crate::formats::text::{before_closing_fence, counted, plain};
use crate::formats::yaml;
use crate::level::{Frame, Tile};

const KEYS: [&str; 7] = ["image", "resolution", "origin", "negate", "occupied_thresh", "free_thresh", "mode"];

pub(in crate::formats) fn read(text: &str, links: &Links<'_>, context: Context<'_>) -> Result<Import<'static>> {
    let file: Value = yaml::parse(&tidied(text), &KEYS, context.limits)?;
    let place = |key: &str| text.find(&format!("{key}:")).map(|start| Location::of(text, start..start + key.len()));
    let mistake = |key, what| Error::invalid(format!("`{key}` must be {what}")).at_known(place(key));
    let image = file["image"].as_str().ok_or_else(|| {
        Error::invalid("the YAML is no ROS map, as it names no `image`")
            .with_help("the only other YAML that is read has `map` and `agents`; a level file can state a map's size, walls, start and goal")
    })?;
    // nav2 takes a number in quotes too.
    let number = |value: &Value| value.as_f64().or_else(|| value.as_str()?.trim().parse().ok());
    let within = |key, least, most, what| {
        number(&file[key]).filter(|it| (least..=most).contains(it)).ok_or_else(|| mistake(key, what))
    };
    let scale = within("resolution", f64::MIN_POSITIVE, f64::MAX, "a number above 0")?;
    let occupied = within("occupied_thresh", 0.0, 1.0, "from 0 to 1")?;
    let free = within("free_thresh", 0.0, occupied, "from 0 to `occupied_thresh`")?;
    let origin = file["origin"].as_sequence().and_then(|all| all.iter().map(number).collect::<Option<Vec<_>>>());
    let Some(&[x, y, yaw]) = origin.as_deref() else { return Err(mistake("origin", "three numbers: x, y and yaw")) };
    if yaw.abs() > 1e-6 {
        let help = format!("to give positions along the picture's own edges, write `origin: [{x}, {y}, 0]`");
        return Err(Error::invalid("`origin` has a yaw, which some parts of ROS apply and others leave out")
            .at_known(place("origin"))
            .with_help(help));
    }
    let word = |key| file[key].as_str().map(|word| word.trim().to_lowercase());
    let negate = match (&file["negate"], word("negate").as_deref()) {
        (Value::Bool(true), _) | (_, Some("true" | "yes" | "y" | "on")) => true,
        (Value::Null | Value::Bool(false), _) | (_, Some("false" | "no" | "n" | "off")) => false,
        (other, _) => number(other).ok_or_else(|| mistake("negate", "0 or 1"))? != 0.0,
    };
    let (is_trinary, is_raw) = match word("mode").as_deref() {
        None if file["mode"].is_null() => (true, false),
        Some(mode @ ("trinary" | "scale" | "raw")) => (mode == "trinary", mode == "raw"),
        _ => return Err(mistake("mode", "`trinary`, `scale` or `raw`")),
    };

    // In per cent, as the map server publishes it, and above 100 if unknown. nav2 compares in single precision.
    let occupancies: [u8; 256] = std::array::from_fn(|shade| {
        let (free, occupied, light) = (free as f32, occupied as f32, shade as f32 / 255.0);
        match if negate { light } else { 1.0 - light } {
            _ if is_raw => shade as u8,
            // The map saver writes a `free_thresh` under which its own grey for unknown ground would be free.
            share if share <= free && !(is_trinary && shade as u8 == UNKNOWN_GREY) => 0,
            share if share >= occupied => 100,
            _ if is_trinary => u8::MAX,
            share => ((share - free) / (occupied - free) * 100.0).round() as u8,
        }
    });
    let is_unknown_wall = is_marked_wall(context.marks, "unknown")?;
    let mut pixels = links.read(image.trim(), |bytes| Pixels::read(bytes, Reading::AsNav2, context.limits))?;
    let mut opacity = pixels.opacity.iter().filter(|_| !is_raw);
    for shade in &mut pixels.shades {
        *shade = if opacity.next().is_none_or(|&opacity| opacity == 255) {
            occupancies[usize::from(*shade)]
        } else {
            u8::MAX
        };
    }
    let unknown = pixels.shades.iter().filter(|&&occupancy| occupancy > 100).count() as u64;
    let mut draft = pixels.into_draft(|occupancy| match occupancy {
        0 => tile(context, '.'),
        1..100 => Tile::floor().with_cost(1.0 + f64::from(occupancy)),
        100 => tile(context, '#'),
        _ => tile(context, is_unknown_wall.map_or('?', |is_wall| if is_wall { '#' } else { '.' })),
    });
    // A label names the middle of its cell.
    let origin = [x, y].map(|corner| corner + scale / 2.0);
    draft.frame = Frame { origin, y_up: true, row_first: false, scale, centered: true };
    let notes = [
        Some(format!("positions are in metres, and costs in cells of {scale} m")),
        (!is_trinary).then(|| "read a cell that is n% occupied as a cost of 1 + n".to_owned()),
        (unknown > 0 && is_unknown_wall.is_none() && !context.legend.contains_key(&'?'))
            .then(|| format!("read {} as walls; `--floor unknown` opens them", counted(unknown, "unknown cell"))),
    ];
    Ok(import(draft, notes.into_iter().flatten()))
}

/// The text, line for line, without a title above the keys and with plain characters outside the picture's name.
fn tidied(text: &str) -> String {
    let mut has_begun = false;
    let tidy = |line: &str| {
        let plain_line: String = line.chars().filter_map(plain).map(|c| if c == '\t' { ' ' } else { c }).collect();
        let key = plain_line.split(':').next().unwrap_or("").trim_matches(['{', '"', '\'', ' ']);
        has_begun |= KEYS.contains(&key) || plain_line.trim().starts_with('{');
        match line.split_once(':').zip(plain_line.split_once(':')) {
            _ if !has_begun => String::new(),
            Some(((_, name), (before, _))) if key == "image" => format!("{before}: {}", name.trim()),
            _ => plain_line,
        }
    };
    before_closing_fence(text).lines().map(tidy).collect::<Vec<_>>().join("\n")
}
