//! NumPy's `.npy`.

use npyz::{DType, NpyFile, NpyHeader, TypeChar};

use super::cells::{Cells, refuse_colours};
use super::meaning::Style;
use crate::error::{Error, Result};
use crate::formats::import::{Context, Import};
use crate::formats::text::quoted;

pub(in crate::formats) const MAGIC: &[u8] = b"\x93NUMPY";

/// The header, and the data after it.
fn parts(mut bytes: &[u8]) -> Option<(NpyHeader, &[u8])> {
    let text = match *bytes.strip_prefix(MAGIC)? {
        [1, _, low, high, ref rest @ ..] | [_, _, low, high, 0, 0, ref rest @ ..] => {
            rest.get(..usize::from(u16::from_le_bytes([low, high])))?
        }
        _ => return None,
    };
    // The parser takes exponential time on nested brackets, and overflows on huge sides.
    let count = |set: &[u8]| text.iter().filter(|byte| set.contains(byte)).count();
    (count(b"([{") <= 6 && count(b"0123456789") < 20 && text.trim_ascii().len() < 200).then_some(())?;
    Some((NpyHeader::from_reader(&mut bytes).ok()?, bytes))
}

pub(in crate::formats) fn read(bytes: &[u8], context: Context<'_>) -> Result<Import<'static>> {
    let (header, data) =
        parts(bytes).ok_or_else(|| Error::invalid("the file does not begin with the header of a plain NumPy array"))?;
    let (floors, [height, width], [up, down, along]) = match (header.shape(), header.strides()) {
        (&[height, width], &[down, along]) => (None, [height, width], [0, down, along]),
        (&[floors, height, width], &[up, down, along]) => (Some(floors), [height, width], [up, down, along]),
        (shape, _) => {
            return Err(Error::invalid(format!("the array's shape is `{shape:?}`"))
                .with_help("a map has rows and columns, or floors, rows and columns"));
        }
    };
    let size = context.limits.admit_size(width, height.saturating_mul(floors.unwrap_or(1)))?;
    let unreadable = || {
        Error::invalid(format!("the array's type {} cannot be read", quoted(header.dtype().descr().trim_matches('\''))))
            .with_help("save numbers, truth values or single characters")
    };
    let DType::Plain(kind) = header.dtype() else { return Err(unreadable()) };
    let stored = data.len()
        / kind.num_bytes().filter(|&length| length > 0 && !kind.uses_pickled_array()).ok_or_else(unreadable)?;
    if (stored as u64) < header.len() {
        return Err(Error::invalid(format!("the array ends after {stored} of its cells")));
    }
    macro_rules! values {
        ($type:ty, $convert:expr) => {
            NpyFile::with_header(header.clone(), data)
                .data::<$type>()
                .ok()
                .and_then(|values| values.map(|it| it.ok().map($convert)).collect::<Option<Vec<_>>>())
                .ok_or_else(unreadable)?
        };
    }
    let mut texts = Vec::new();
    let numbers: Vec<f64> = match (kind.type_char(), kind.size_field()) {
        // Pillow writes true as 255.
        (TypeChar::Bool, 1) => data.iter().map(|&byte| f64::from(byte != 0)).collect(),
        (TypeChar::Int, 1) => values!(i8, f64::from),
        (TypeChar::Int, 2) => values!(i16, f64::from),
        (TypeChar::Int, 4) => values!(i32, f64::from),
        (TypeChar::Int, 8) => values!(i64, |it| it as f64),
        (TypeChar::Uint, 1) => values!(u8, f64::from),
        (TypeChar::Uint, 2) => values!(u16, f64::from),
        (TypeChar::Uint, 4) => values!(u32, f64::from),
        (TypeChar::Uint, 8) => values!(u64, |it| it as f64),
        (TypeChar::Float, 2) => values!(npyz::half::f16, f64::from),
        // By way of its digits, so that a cost of 0.1 is the one that NumPy prints.
        (TypeChar::Float, 4) => {
            values!(f32, |it| if it.fract() == 0.0 { it.into() } else { it.to_string().parse().unwrap_or(f64::NAN) })
        }
        (TypeChar::Float, 8) => values!(f64, f64::from),
        (TypeChar::ByteStr | TypeChar::UnicodeStr, 1) => {
            texts = values!(String, String::into_boxed_str);
            Vec::new()
        }
        _ => return Err(unreadable()),
    };
    let mut cells = Cells::new(context);
    for row in (0..u64::from(size.1)).map(|row| row / height * up + row % height * down) {
        for index in (0..width).map(|x| (row + x * along) as usize) {
            if texts.is_empty() { cells.push_number(numbers[index]) } else { cells.push(&texts[index]) }
        }
    }
    let style = if texts.is_empty() { Style::Table } else { Style::Drawn };
    let import = cells.import(size, floors.map(|floors| floors as u32), style, context)?;
    refuse_colours(&import.draft.grid, "npy", context).map(|()| import)
}
