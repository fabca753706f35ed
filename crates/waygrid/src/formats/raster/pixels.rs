//! PNG and PGM files as shades of grey.

use std::io::Cursor;

use crate::error::{Error, Limit, Result};
use crate::formats::text::decode_plain;
use crate::level::{Draft, Grid, Tile, TileIds};
use crate::limits::Limits;

pub(super) struct Pixels {
    width: u32,
    height: u32,
    /// Row by row, from 0 for black to 255 for white.
    pub shades: Vec<u8>,
    /// From 0 for clear to 255 for solid; empty if the picture does not say.
    pub opacity: Vec<u8>,
}

impl Pixels {
    pub fn read(bytes: &[u8], limits: &Limits) -> Result<Self> {
        match bytes {
            [0x89, b'P', b'N', b'G', ..] => png(bytes, limits),
            [b'P', b'5', ..] => pgm(bytes, limits),
            _ => match decode_plain(bytes).as_deref().map(str::trim_start) {
                Ok(text) if text.starts_with("P2") => pgm(text.as_bytes(), limits),
                _ => Err(Error::invalid("the picture is neither a PNG nor a PGM file")),
            },
        }
    }

    /// The map in which each shade has its tile.
    pub fn into_draft(mut self, tile_of: impl Fn(u8) -> Tile) -> Draft {
        let mut palette: Vec<Tile> = Vec::new();
        let ids: [u8; 256] = std::array::from_fn(|shade| {
            let tile = tile_of(shade as u8);
            palette.iter().position(|known| *known == tile).unwrap_or_else(|| {
                palette.push(tile);
                palette.len() - 1
            }) as u8
        });
        self.shades.iter_mut().for_each(|shade| *shade = ids[usize::from(*shade)]);
        Draft::new(Grid::from_ids(self.width, self.height, palette, TileIds::Narrow(self.shades)))
    }
}

fn png(bytes: &[u8], limits: &Limits) -> Result<Pixels> {
    let too_big = || {
        Error::limit(
            Limit::UnpackedSize,
            format!("the picture is past the unpacked size limit of {} bytes", limits.unpacked_size),
        )
    };
    let broken = |error| match error {
        png::DecodingError::LimitsExceeded => too_big(),
        error => Error::invalid(format!("the PNG file is broken: {error}")),
    };
    let most = usize::try_from(limits.unpacked_size).unwrap_or(usize::MAX);
    let mut decoder = png::Decoder::new_with_limits(Cursor::new(bytes), png::Limits { bytes: most });
    decoder.set_transformations(png::Transformations::normalize_to_color8());
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);
    let (width, height) = decoder.read_header_info().map_err(broken)?.size();
    limits.admit_size(width.into(), height.into())?;
    let mut reader = decoder.read_info().map_err(broken)?;
    let mut samples = vec![0; reader.output_buffer_size().filter(|&size| size <= most).ok_or_else(too_big)?];
    let frame = reader.next_frame(&mut samples).map_err(broken)?;
    if (frame.width, frame.height) != (width, height) {
        return Err(Error::invalid("the first frame of the PNG file does not fill the picture"));
    }
    let channels = frame.color_type.samples();
    let pixels = samples.chunks_exact(channels);
    let opacity =
        if channels.is_multiple_of(2) { pixels.clone().map(|pixel| pixel[channels - 1]).collect() } else { Vec::new() };
    let shade = |pixel: &[u8]| match *pixel {
        [red, green, blue, ..] => ((u16::from(red) + u16::from(green) + u16::from(blue) + 1) / 3) as u8,
        _ => pixel[0],
    };
    let shades = if channels == 1 { samples } else { pixels.map(shade).collect() };
    Ok(Pixels { width, height, shades, opacity })
}

/// The next number, after blanks and comments. `rest` is left at the byte after it.
fn next_number(rest: &mut &[u8]) -> Option<u64> {
    *rest = rest.trim_ascii_start();
    while rest.starts_with(b"#") {
        *rest = rest[rest.iter().position(|byte| matches!(byte, b'\n' | b'\r'))?..].trim_ascii_start();
    }
    let digits = rest.split_off(..rest.iter().take_while(|byte| byte.is_ascii_digit()).count())?;
    str::from_utf8(digits).ok()?.parse().ok()
}

fn pgm(bytes: &[u8], limits: &Limits) -> Result<Pixels> {
    let mut rest = &bytes[2..];
    let [Some(width), Some(height), Some(white @ 1..=0xFFFF)] = [(); 3].map(|()| next_number(&mut rest)) else {
        return Err(Error::invalid("the PGM header must give a width, a height and the value of white, up to 65535"));
    };
    let (width, height) = limits.admit_size(width, height)?;
    let area = width as usize * height as usize;
    let shade = |value: u64| (value <= white).then(|| ((value * 255 + white / 2) / white) as u8);
    let body = rest.get(1..).unwrap_or(&[]);
    let shades: Option<Vec<u8>> = match (bytes[1], white) {
        (b'2', _) => std::iter::from_fn(|| next_number(&mut rest)).take(area + 1).map(shade).collect(),
        (_, 255) => Some(body[..area.min(body.len())].to_vec()),
        (_, ..255) => body.iter().take(area).map(|&value| shade(value.into())).collect(),
        _ => body.as_chunks().0.iter().take(area).map(|&value| shade(u16::from_be_bytes(value).into())).collect(),
    };
    match shades {
        Some(shades) if shades.len() == area => Ok(Pixels { width, height, shades, opacity: Vec::new() }),
        Some(shades) if shades.len() > area => {
            Err(Error::invalid(format!("the PGM file has more pixels than fit {width} x {height}")))
        }
        Some(shades) => {
            Err(Error::invalid(format!("the PGM file ends after {} of its {width} x {height} pixels", shades.len())))
        }
        None => Err(Error::invalid(format!("a pixel is above {white}, which the PGM header gives for white"))),
    }
}
