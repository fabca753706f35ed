//! The cells of a tile layer, in every encoding and compression.

use std::io::Read;

use base64::Engine;

use super::file::Layer;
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
        let ([left, top], width) = (self.corner.map(i64::from), i64::from(self.width));
        let ids = (0..).zip(self.bytes.as_chunks().0).map(|(index, &bytes)| (index, u32::from_le_bytes(bytes)));
        ids.filter(|&(_, id)| id != 0).map(move |(index, id)| ([left + index % width, top + index / width], id))
    }
}

/// `unpacked` counts the bytes that the map's layers have come to so far.
pub(super) fn read(layer: &mut Layer, unpacked: &mut u64, limits: &Limits) -> Result<Vec<Chunk>> {
    let (data, parts) = (layer.data.take().filter(|data| !bare(&data.0).is_empty()), std::mem::take(&mut layer.chunks));
    let mut chunk = |sized: &Layer, text: &str, corner| {
        let (width, height) = limits.admit_size(sized.width.0 as u64, sized.height.0 as u64)?;
        let cells = u64::from(width) * u64::from(height);
        *unpacked += 4 * cells;
        if *unpacked > limits.unpacked_size {
            let message = format!("the layers are past the unpacked size limit of {} bytes", limits.unpacked_size);
            return Err(Error::limit(Limit::UnpackedSize, message));
        }
        let bytes = decode(layer, text, 4 * cells)?;
        match bytes.len() as u64 {
            length if length == 4 * cells => Ok(Chunk { corner, width, bytes }),
            length if length > 4 * cells => {
                Err(Error::invalid(format!("there are more tiles than fit {width} x {height}")))
            }
            length => Err(Error::invalid(format!(
                "there is data for {}, not {width} x {height}",
                counted(length / 4, "tile")
            ))),
        }
    };
    match data {
        Some(data) => Ok(vec![chunk(layer, &data.0, [0, 0])?]),
        None => parts
            .iter()
            .map(|it| chunk(it, it.data.as_ref().map_or("", |data| &data.0), [it.x.0 as i32, it.y.0 as i32]))
            .collect(),
    }
}

/// CSV without a last comma, or a JSON list without its brackets.
fn bare(text: &str) -> &str {
    text.trim_matches(|character: char| character.is_whitespace() || matches!(character, '[' | ']' | ','))
}

/// Unpacks at most a little more than `expected` bytes, however much the data holds.
fn decode(layer: &Layer, text: &str, expected: u64) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    match &*layer.encoding.0 {
        "csv" | "" => {
            for id in bare(text).split(',').map(str::trim) {
                let id: u32 = id.parse().map_err(|_| Error::invalid(format!("{} is not a tile's id", quoted(id))))?;
                bytes.extend(id.to_le_bytes());
            }
        }
        "base64" => {
            let broken = |error: &dyn std::fmt::Display| Error::invalid(format!("the packed data is broken: {error}"));
            let text: String = text.split_whitespace().collect();
            let packed = base64::engine::general_purpose::STANDARD.decode(text).map_err(|error| broken(&error))?;
            let stream: Box<dyn Read> = match &*layer.compression.0 {
                "" => return Ok(packed),
                "zlib" => Box::new(flate2::read::ZlibDecoder::new(&packed[..])),
                "gzip" => Box::new(flate2::read::GzDecoder::new(&packed[..])),
                "zstd" => {
                    Box::new(ruzstd::decoding::StreamingDecoder::new(&packed[..]).map_err(|error| broken(&error))?)
                }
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
