//! NumPy's `.npy`: a header that is a Python dict, and then the array's bytes.

use super::cells::{Cells, Interner};
use super::meaning::Style;
use super::symbol::Symbol;
use crate::error::{Error, Result};
use crate::formats::import::{Context, Import};
use crate::formats::text::quoted;
use crate::level::TileIds;

pub(in crate::formats) const MAGIC: &[u8] = b"\x93NUMPY";

/// The header and the data.
fn parts(bytes: &[u8]) -> Option<(&str, &[u8])> {
    let (length, rest) = match *bytes.strip_prefix(MAGIC)? {
        [1, _, low, high, ref rest @ ..] => (u32::from_le_bytes([low, high, 0, 0]), rest),
        [2 | 3, _, a, b, c, d, ref rest @ ..] => (u32::from_le_bytes([a, b, c, d]), rest),
        _ => return None,
    };
    let (header, data) = rest.split_at_checked(length as usize)?;
    Some((str::from_utf8(header).ok()?, data))
}

pub(in crate::formats) fn read(bytes: &[u8], context: Context<'_>) -> Result<Import<'static>> {
    let broken = || Error::invalid("the file does not begin with the header of a NumPy array");
    let (header, data) = parts(bytes).ok_or_else(broken)?;
    let value = |key| Some(header.split_once(key)?.1.trim_start_matches(['\'', '"', ':', ' ', '(']));
    let shape = value("shape").and_then(|rest| rest.split(')').next()).ok_or_else(broken)?;
    let sides =
        shape.split([',', ' ', 'L']).filter(|side| !side.is_empty()).map(|side| side.parse().map_err(|_| broken()));
    let (floors, height, width): (Option<u64>, u64, u64) = match sides.collect::<Result<Vec<_>>>()?[..] {
        [height, width] => (None, height, width),
        [floors, height, width] => (Some(floors), height, width),
        _ => {
            return Err(Error::invalid(format!("the array's shape is {}", quoted(&format!("({shape})"))))
                .with_help("a map has rows and columns, or floors, rows and columns"));
        }
    };
    let size = context.limits.admit_size(width, height.saturating_mul(floors.unwrap_or(1)))?;
    let (width, height, depth) = (width as usize, height as usize, floors.unwrap_or(1) as usize);

    let dtype = value("descr").and_then(|rest| rest.split(['\'', '"']).next()).ok_or_else(broken)?;
    let (kind, length) = match *dtype.trim_start_matches(['<', '>', '|', '=']).as_bytes() {
        [b'U', b'1'] => (b'U', 4),
        [kind @ (b'b' | b'S'), b'1'] => (kind, 1),
        [kind @ (b'i' | b'u'), length @ (b'1' | b'2' | b'4' | b'8')] | [kind @ b'f', length @ (b'2' | b'4' | b'8')] => {
            (kind, usize::from(length - b'0'))
        }
        _ => {
            return Err(Error::invalid(format!("the array's type {} cannot be read", quoted(dtype)))
                .with_help("save numbers, truth values or single characters"));
        }
    };
    if data.len() / length < width * height * depth {
        return Err(Error::invalid(format!("the array ends after {} of its cells", data.len() / length)));
    }
    let by_column = value("fortran_order").ok_or_else(broken)?.starts_with("True");
    let [along, down, up] = if by_column { [depth * height, depth, 1] } else { [1, width, width * height] };
    let (mut interner, mut ids) = (Interner::new(), TileIds::Narrow(Vec::with_capacity(width * height * depth)));
    for row in (0..depth * height).map(|row| row / height * up + row % height * down) {
        (0..width).for_each(|x| ids.push(interner.id(&data[(row + x * along) * length..][..length])));
    }
    let bits = |item: &[u8]| {
        let append = |bits: u64, &byte: &u8| bits << 8 | u64::from(byte);
        if dtype.starts_with('>') { item.iter().fold(0, append) } else { item.iter().rfold(0, append) }
    };
    let is_text = matches!(kind, b'U' | b'S');
    let character = |item: &&[u8]| char::from_u32(bits(item) as u32).unwrap_or(char::REPLACEMENT_CHARACTER).to_string();
    let characters: Vec<String> = interner.keys.iter().filter(|_| is_text).map(character).collect();
    let numbers = interner.keys.iter().filter(|_| !is_text).map(|item| symbol(number(kind, length, bits(item))));
    let symbols = characters.iter().map(|text| Symbol::of(text)).chain(numbers).collect();
    let style = Style { is_table: !is_text, refuses_bits: true };
    Cells { size, floors: floors.map(|floors| floors as u32), symbols, ids }.import(style, context)
}

fn number(kind: u8, length: usize, bits: u64) -> f64 {
    let spare = 64 - 8 * length;
    match (kind, length) {
        (b'i', _) => ((bits << spare) as i64 >> spare) as f64,
        (b'f', 8) => f64::from_bits(bits),
        // By way of its digits, so that a cost of 0.1 is the one that NumPy prints.
        (b'f', 4) => f32::from_bits(bits as u32).to_string().parse().unwrap_or(f64::NAN),
        (b'f', _) => {
            let (exponent, fraction) = ((bits >> 10 & 31) as i32, (bits & 1023) as f64 / 1024.0);
            let size = match exponent {
                0 => fraction * 2f64.powi(-14),
                31 if fraction == 0.0 => f64::INFINITY,
                31 => f64::NAN,
                _ => (1.0 + fraction) * 2f64.powi(exponent - 15),
            };
            if bits >> 15 == 1 { -size } else { size }
        }
        _ => bits as f64,
    }
}

/// A digit has its text, so that `[tiles]` can define it.
fn symbol(number: f64) -> Symbol<'static> {
    match number {
        0.0..=9.0 if number.fract() == 0.0 => Symbol::of(&"0123456789"[number as usize..][..1]),
        f64::NEG_INFINITY => Symbol::of("-inf"),
        _ if number.is_nan() => Symbol::of("nan"),
        _ => Symbol { text: "", number: Some(number) },
    }
}
