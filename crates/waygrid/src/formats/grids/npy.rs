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
    let stored = kind.num_bytes().and_then(|length| data.len().checked_div(length)).ok_or_else(unreadable)?;
    if (stored as u64) < header.len() && !kind.uses_pickled_array() {
        return Err(Error::invalid(format!("the array ends after {stored} of its cells")));
    }
    let file = || NpyFile::with_header(header.clone(), data);
    macro_rules! first_of {
        ($($type:ty),*) => {
            None$(.or_else(|| file().data::<$type>().ok()?.map(|it| Some(it.ok()? as f64)).collect()))*
        };
    }
    let texts: Vec<String> =
        Some(file()).filter(|_| kind.size_field() == 1).and_then(|it| it.into_vec().ok()).unwrap_or_default();
    let numbers: Option<Vec<f64>> = match (kind.type_char(), kind.size_field()) {
        // Pillow writes true as 255.
        (TypeChar::Bool, 1) => Some(data.iter().map(|&byte| f64::from(byte != 0)).collect()),
        (TypeChar::Float, 2) => file().into_vec().ok().map(|it| it.into_iter().map(npyz::half::f16::to_f64).collect()),
        (TypeChar::Float, 4) => file().into_vec().ok().map(|it| it.into_iter().map(as_printed).collect()),
        _ => first_of!(f64, i8, i16, i32, i64, u8, u16, u32, u64),
    };
    let numbers = numbers.or((!texts.is_empty()).then(Vec::new)).ok_or_else(unreadable)?;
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

/// The number with the fewest digits that is this one in single precision, so that a cost of 0.1 is as NumPy prints it.
fn as_printed(single: f32) -> f64 {
    let exact = f64::from(single);
    let first = || 10f64.powi(5 - exact.abs().log10().floor() as i32);
    let scales = std::iter::successors((single.fract() != 0.0).then(first), |scale| Some(scale * 10.0)).take(4);
    scales.map(|scale| (exact * scale).round() / scale).find(|&short| short as f32 == single).unwrap_or(exact)
}
