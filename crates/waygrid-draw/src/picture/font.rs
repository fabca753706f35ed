//! The built-in font, which measures all text and draws that of PNG and GIF.

use std::sync::LazyLock;

use ttf_parser::{Face, GlyphId};
use unicode_width::UnicodeWidthChar;

static FACES: LazyLock<[Face<'static>; 2]> = LazyLock::new(|| {
    [ttf_noto_sans::REGULAR, ttf_noto_sans::BOLD].map(|font| Face::parse(font, 0).expect("the built-in font is valid"))
});

/// Each character with its glyph, if the font has one, and its advance in ems. The advance of one that it lacks does
/// not depend on the system's fonts, so a picture is laid out alike everywhere.
fn glyphs<'a>(text: &'a str, face: &'a Face<'_>) -> impl Iterator<Item = (char, Option<GlyphId>, f64)> + 'a {
    text.chars().map(|character| {
        let glyph = face.glyph_index(character);
        let advance = face.glyph_hor_advance(glyph.unwrap_or_default()).unwrap_or(0);
        let ems = if glyph.is_none() && is_wide(character) {
            1.0
        } else {
            f64::from(advance) / f64::from(face.units_per_em())
        };
        (character, glyph, ems)
    })
}

fn is_wide(character: char) -> bool {
    character.width() == Some(2)
}

pub fn width(text: &str, size: f64, bold: bool) -> f64 {
    glyphs(text, &FACES[usize::from(bold)]).map(|(.., advance)| advance * size).sum()
}

/// The text in lines no wider than `room`, broken after a space or before a Chinese character. A word that is wider
/// is broken too.
pub fn wrap(text: &str, size: f64, bold: bool, room: f64) -> Vec<String> {
    let (mut lines, mut line) = (Vec::new(), String::new());
    for character in text.chars() {
        line.push(character);
        if width(&line, size, bold) > room {
            let after_space = line.rfind(' ').map(|space| space + 1);
            let before_ideograph = line.rfind(|it: char| is_wide(it) && it.is_alphabetic()).filter(|&at| at > 0);
            let rest = line.split_off(after_space.max(before_ideograph).unwrap_or(line.len() - character.len_utf8()));
            lines.push(std::mem::replace(&mut line, rest).trim_end().to_owned());
        }
    }
    lines.extend((!line.is_empty()).then_some(line));
    lines
}

#[cfg(feature = "raster")]
pub use outlines::{letter, outline};

#[cfg(feature = "raster")]
mod outlines {
    use kurbo::{Affine, BezPath, Shape};
    use ttf_parser::{Face, GlyphId};

    use super::{FACES, glyphs, width};
    use crate::look::{Anchor, Text};
    use crate::picture::system_fonts;

    /// The shapes of a text's letters. One that no font has is a box.
    pub fn outline(text: &Text) -> BezPath {
        let face = &FACES[usize::from(text.bold)];
        let share = match text.anchor {
            Anchor::Start => 0.0,
            Anchor::Middle => 0.5,
            Anchor::End => 1.0,
        };
        let mut at = text.at - (width(&text.text, text.size, text.bold) * share, 0.0);
        let mut letters = BezPath::new();
        for (character, glyph, advance) in glyphs(&text.text, face) {
            let borrowed = glyph.is_none().then(|| system_fonts::find(character, text.bold)).flatten();
            let squeezed =
                |shape: BezPath| Affine::scale_non_uniform(advance / shape.bounding_box().x1.max(advance), 1.0) * shape;
            let shape = borrowed.map_or_else(|| letter(face, glyph.unwrap_or_default()), squeezed);
            letters.extend(Affine::scale(text.size).then_translate(at.to_vec2()) * shape);
            at.x += advance * text.size;
        }
        letters
    }

    /// A glyph's shape in ems, with y growing down.
    pub fn letter(face: &Face<'_>, glyph: GlyphId) -> BezPath {
        let (mut letter, scale) = (Letter(BezPath::new()), 1.0 / f64::from(face.units_per_em()));
        face.outline_glyph(glyph, &mut letter);
        Affine::scale_non_uniform(scale, -scale) * letter.0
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
