//! The cells of a tile layer, in every encoding and compression.

use std::io::Read;

use base64::Engine;
use ruzstd::decoding::StreamingDecoder;

use super::node::Node;
use crate::error::{Error, Limit, Result};
use crate::formats::text::{counted, quoted};
use crate::limits::Limits;

/// A rectangle of a layer: all of it, unless the map is infinite.
pub(super) struct Chunk {
    corner: [i32; 2],
    width: u32,
    /// Global tile ids with their flip bits, four bytes each, low byte first.
    bytes: Vec<u8>,
}

impl Chunk {
    /// Each cell that is not empty, with its global id and flip bits.
    pub fn tiles(&self) -> impl Iterator<Item = ([i64; 2], u32)> {
        let [left, top] = self.corner.map(i64::from);
        (top..).zip(self.bytes.as_chunks().0.chunks(self.width as usize)).flat_map(move |(y, row)| {
            (left..).zip(row).map(move |(x, &id)| ([x, y], u32::from_le_bytes(id))).filter(|&(_, id)| id != 0)
        })
    }
}

/// `unpacked` counts the bytes that the map's layers have come to so far.
pub(super) fn read(layer: &Node<'_>, unpacked: &mut u64, limits: &Limits) -> Result<Vec<Chunk>> {
    // In JSON, the layer itself has what XML's `<data>` does.
    let element = layer.element("data");
    let data = element.as_ref().unwrap_or(layer);
    let mut chunk = |sized: &Node<'_>, text: &str, corner| {
        let (width, height) = limits.admit_size(sized.number("width", 0)?, sized.number("height", 0)?)?;
        let expected = 4 * u64::from(width) * u64::from(height);
        *unpacked += expected;
        if *unpacked > limits.unpacked_size {
            let message = format!("the layers are past the unpacked size limit of {} bytes", limits.unpacked_size);
            return Err(Error::limit(Limit::UnpackedSize, message));
        }
        let bytes = decode(data, text, expected)?;
        Err(Error::invalid(match bytes.len() as u64 {
            length if length == expected => return Ok(Chunk { corner, width, bytes }),
            length if length > expected => format!("there are more tiles than fit {width} x {height}"),
            length => format!("there is data for {}, not {width} x {height}", counted(length / 4, "tile")),
        }))
    };
    match data.cells() {
        text if !bare(&text).is_empty() => Ok(vec![chunk(layer, &text, [0, 0])?]),
        _ => data.children("chunks")?.iter().map(|it| chunk(it, &it.cells(), it.pair(["x", "y"], [0; 2])?)).collect(),
    }
}

/// CSV without a last comma, or a JSON list without its brackets.
fn bare(text: &str) -> &str {
    text.trim_matches(|character: char| character.is_whitespace() || matches!(character, '[' | ']' | ','))
}

/// Unpacks at most a little more than `expected` bytes, however much the data holds.
fn decode(data: &Node<'_>, text: &str, expected: u64) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    match &*data.text("encoding") {
        "csv" | "" => {
            for field in bare(text).as_bytes().split(|&byte| byte == b',').map(<[u8]>::trim_ascii) {
                let push = |id: u32, &digit: &u8| id.checked_mul(10)?.checked_add(char::from(digit).to_digit(10)?);
                let wrong =
                    || Error::invalid(format!("{} is not a tile's id", quoted(&String::from_utf8_lossy(field))));
                let id = field.iter().try_fold(0, push).filter(|_| !field.is_empty());
                bytes.extend(id.ok_or_else(wrong)?.to_le_bytes());
            }
        }
        "base64" => {
            let broken = |error: &dyn std::fmt::Display| Error::invalid(format!("the packed data is broken: {error}"));
            let text: String = text.split_whitespace().collect();
            let packed = base64::engine::general_purpose::STANDARD.decode(text).map_err(|error| broken(&error))?;
            let stream: Box<dyn Read> = match &*data.text("compression") {
                "" => return Ok(packed),
                "zlib" => Box::new(flate2::read::ZlibDecoder::new(&packed[..])),
                "gzip" => Box::new(flate2::read::GzDecoder::new(&packed[..])),
                "zstd" => Box::new(StreamingDecoder::new(&packed[..]).map_err(|error| broken(&error))?),
                other => return Err(Error::invalid(format!("the compression {} is unknown", quoted(other)))),
            };
            bytes
                .try_reserve_exact(expected as usize + 1)
                .map_err(|_| Error::limit(Limit::UnpackedSize, "its unpacked size is more than memory holds"))?;
            stream.take(expected + 1).read_to_end(&mut bytes).map_err(|error| broken(&error))?;
        }
        other => return Err(Error::invalid(format!("the encoding {} is unknown", quoted(other)))),
    }
    Ok(bytes)
}
