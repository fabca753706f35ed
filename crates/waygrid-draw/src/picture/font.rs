//! The built-in font, which measures all text and draws that of PNG and GIF.

use std::sync::LazyLock;

use ttf_parser::{Face, GlyphId};

static FACES: LazyLock<[Face<'static>; 2]> = LazyLock::new(|| {
    [ttf_noto_sans::REGULAR, ttf_noto_sans::BOLD].map(|font| Face::parse(font, 0).expect("the built-in font is valid"))
});

/// Each character's glyph, with its advance in ems. One that the font lacks is a box.
fn glyphs<'a>(text: &'a str, face: &'a Face<'_>) -> impl Iterator<Item = (GlyphId, f64)> + 'a {
    text.chars().map(|character| {
        let glyph = face.glyph_index(character).unwrap_or_default();
        (glyph, f64::from(face.glyph_hor_advance(glyph).unwrap_or(0)) / f64::from(face.units_per_em()))
    })
}

pub fn width(text: &str, size: f64, bold: bool) -> f64 {
    glyphs(text, &FACES[usize::from(bold)]).map(|(_, advance)| advance * size).sum()
}

/// The text in lines no wider than `room`. A word that is wider is broken.
pub fn wrap(text: &str, size: f64, bold: bool, room: f64) -> Vec<String> {
    let (mut lines, mut line) = (Vec::new(), String::new());
    for character in text.chars() {
        line.push(character);
        if width(&line, size, bold) > room {
            let rest = line.split_off(line.rfind(' ').map_or(line.len() - character.len_utf8(), |space| space + 1));
            lines.push(std::mem::replace(&mut line, rest).trim_end().to_owned());
        }
    }
    lines.extend((!line.is_empty()).then_some(line));
    lines
}

#[cfg(feature = "raster")]
pub use outlines::outline;

#[cfg(feature = "raster")]
mod outlines {
    use kurbo::{Affine, BezPath};

    use super::{FACES, glyphs, width};
    use crate::look::{Anchor, Text};

    /// The shapes of a text's letters.
    pub fn outline(text: &Text) -> BezPath {
        let face = &FACES[usize::from(text.bold)];
        let share = match text.anchor {
            Anchor::Start => 0.0,
            Anchor::Middle => 0.5,
            Anchor::End => 1.0,
        };
        let mut at = text.at - (width(&text.text, text.size, text.bold) * share, 0.0);
        let (scale, mut letters) = (text.size / f64::from(face.units_per_em()), BezPath::new());
        for (glyph, advance) in glyphs(&text.text, face) {
            let mut letter = Letter(BezPath::new());
            face.outline_glyph(glyph, &mut letter);
            letters.extend(Affine::scale_non_uniform(scale, -scale).then_translate(at.to_vec2()) * letter.0);
            at.x += advance * text.size;
        }
        letters
    }

    struct Letter(BezPath);

    impl ttf_parser::OutlineBuilder for Letter {
        fn move_to(&mut self, x: f32, y: f32) {
            self.0.move_to((x, y));
        }

        fn line_to(&mut self, x: f32, y: f32) {
            self.0.line_to((x, y));
        }

        fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
            self.0.quad_to((x1, y1), (x, y));
        }

        fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
            self.0.curve_to((x1, y1), (x2, y2), (x, y));
        }

        fn close(&mut self) {
            self.0.close_path();
        }
    }
}
