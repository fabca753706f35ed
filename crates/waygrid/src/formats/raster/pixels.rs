//! Picture files as shades of grey.

use std::io::Cursor;

use image::{DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader};

use crate::error::{Error, Limit, Result};
use crate::formats::text::decode_plain;
use crate::level::{Draft, Grid, Tile, TileIds};
use crate::limits::Limits;

pub(super) struct Pixels {
    pub width: u32,
    pub height: u32,
    /// Row by row, from 0 for black to 255 for white.
    pub shades: Vec<u8>,
    /// From 0 for clear to 255 for solid; empty if the picture does not say.
    pub opacity: Vec<u8>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Reading {
    /// With colours averaged, and a photo the way up that its camera says it is shown.
    AsShown,
    /// As stored, and with colours weighed by Rec. 601, as GraphicsMagick does.
    #[cfg_attr(not(feature = "ros"), allow(dead_code))]
    AsNav2,
}

impl Pixels {
    pub fn read(bytes: &[u8], reading: Reading, limits: &Limits) -> Result<Self> {
        let read = |bytes: &[u8]| match bytes {
            [b'P', b'2' | b'3' | b'5' | b'6', ..] => pnm(bytes, reading, limits),
            _ => decoded(bytes, reading, limits),
        };
        match bytes {
            [b'P', b'4'..=b'7', ..] | [0x89 | 0xFF | b'G' | b'B', b'P' | 0xD8 | b'I' | b'M', ..] => read(bytes),
            _ => read(decode_plain(bytes).as_deref().map_or(bytes, |text| text.trim_start().as_bytes())),
        }
    }

    /// From 8-bit samples: grey or red, green and blue, and then perhaps opacity.
    fn of_samples((width, height): (u32, u32), samples: Vec<u8>, channels: usize, reading: Reading) -> Self {
        let pixels = samples.chunks_exact(channels);
        let opacity = pixels.clone().filter(|_| channels.is_multiple_of(2)).map(|pixel| pixel[channels - 1]).collect();
        let weights = if reading == Reading::AsNav2 { [299, 587, 114] } else { [1; 3] };
        let weighed = |pixel: &[u8]| pixel.iter().zip(weights).map(|(&it, by)| u64::from(it) * by).sum();
        let shade = |pixel: &[u8]| if channels > 2 { scaled(weighed(pixel), weighed(&[255; 3])) } else { pixel[0] };
        let shades = if channels == 1 { samples } else { pixels.map(shade).collect() };
        Self { width, height, shades, opacity }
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

/// A sample from 0 to `white` as one from 0 to 255.
fn scaled(value: u64, white: u64) -> u8 {
    ((value * 255 + white / 2) / white) as u8
}

fn decoded(bytes: &[u8], reading: Reading, limits: &Limits) -> Result<Pixels> {
    let too_big = || {
        let message = format!("the picture is past the unpacked size limit of {} bytes", limits.unpacked_size);
        Error::limit(Limit::UnpackedSize, message)
    };
    let broken = |error| match error {
        ImageError::Limits(_) => too_big(),
        error => Error::invalid(format!("the picture is broken: {}", error.to_string().trim_end())),
    };
    let format = image::guess_format(bytes).ok().filter(ImageFormat::reading_enabled);
    let format = format.ok_or_else(|| Error::invalid("the picture is not a PNG, JPEG, BMP, GIF or PNM file"))?;
    let (mut reader, mut room) = (ImageReader::with_format(Cursor::new(bytes), format), image::Limits::no_limits());
    room.max_alloc = Some(limits.unpacked_size);
    reader.limits(room);
    let mut decoder = reader.into_decoder().map_err(broken)?;
    limits.admit_size(decoder.dimensions().0.into(), decoder.dimensions().1.into())?;
    if decoder.total_bytes() > limits.unpacked_size {
        return Err(too_big());
    }

    let orientation = decoder.orientation().ok().filter(|_| format == ImageFormat::Jpeg && reading == Reading::AsShown);
    let mut picture = DynamicImage::from_decoder(decoder).map_err(broken)?;
    orientation.into_iter().for_each(|orientation| picture.apply_orientation(orientation));
    let (size, color) = ((picture.width(), picture.height()), picture.color());
    let mut samples = picture.into_bytes();
    if color.bytes_per_pixel() > color.channel_count() {
        samples = samples.as_chunks().0.iter().map(|&it| scaled(u16::from_ne_bytes(it).into(), 0xFFFF)).collect();
    }
    Ok(Pixels::of_samples(size, samples, color.channel_count().into(), reading))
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

/// PGM and PPM. The `image` crate refuses comments after the header, which Netpbm reads.
fn pnm(bytes: &[u8], reading: Reading, limits: &Limits) -> Result<Pixels> {
    let (kind, channels) = if matches!(bytes[1], b'2' | b'5') { ("PGM", 1) } else { ("PPM", 3) };
    let mut rest = &bytes[2..];
    let [Some(width), Some(height), Some(white @ 1..=0xFFFF)] = [(); 3].map(|()| next_number(&mut rest)) else {
        let message = format!("the {kind} header must give a width, a height and the value of white, up to 65535");
        return Err(Error::invalid(message));
    };
    let size = limits.admit_size(width, height)?;
    let count = width as usize * height as usize * channels;
    let shade = |value: u64| (value <= white).then(|| scaled(value, white));
    // One blank ends the header. It may be a comment's line end, or a Windows line end with its two bytes.
    let comment = rest.iter().take_while(|byte| rest[0] == b'#' && !matches!(byte, b'\n' | b'\r')).count();
    let body = rest.get(comment + 1..).unwrap_or(&[]);
    let has_spare_byte = body.len() == count * (1 + usize::from(white > 255)) + 1 && body[0] == b'\n';
    let body = &body[usize::from(has_spare_byte && (comment > 0 || rest[0] == b'\r'))..];
    let samples: Option<Vec<u8>> = match (bytes[1], white) {
        (b'2' | b'3', _) => std::iter::from_fn(|| next_number(&mut rest)).take(count + 1).map(shade).collect(),
        (_, 255) => Some(body[..count.min(body.len())].to_vec()),
        (_, ..255) => body.iter().take(count).map(|&value| shade(value.into())).collect(),
        _ => body.as_chunks().0.iter().take(count).map(|&value| shade(u16::from_be_bytes(value).into())).collect(),
    };
    Err(Error::invalid(match samples {
        Some(samples) if samples.len() == count => return Ok(Pixels::of_samples(size, samples, channels, reading)),
        Some(samples) if samples.len() > count => {
            format!("the {kind} file has more pixels than fit {width} x {height}")
        }
        Some(samples) => {
            format!("the {kind} file ends after {} of its {width} x {height} pixels", samples.len() / channels)
        }
        None => format!("a pixel is above {white}, which the {kind} header gives for white"),
    }))
}
