//! Letters that the built-in font lacks, from the fonts of the system. Those are listed only once one is needed.

use std::collections::BTreeMap;
use std::sync::{LazyLock, Mutex, PoisonError};

use fontdb::{Database, FaceInfo, ID, Style};
use kurbo::BezPath;
use ttf_parser::Face;

use super::font::letter;

/// Parts of the names of the usual sans-serif fonts for simplified Chinese.
const PREFERRED: [&str; 7] =
    ["Sans CJK SC", "Sans SC", "YaHei", "PingFang SC", "Hiragino Sans GB", "Heiti SC", "WenQuanYi"];

struct Fonts {
    database: Database,
    /// The faces to try in turn, for regular and for bold text.
    order: [Vec<ID>; 2],
}

static FONTS: LazyLock<Fonts> = LazyLock::new(|| {
    let mut database = Database::new();
    database.load_system_fonts();
    let order = [400, 700].map(|weight| {
        let mut faces: Vec<&FaceInfo> = database.faces().collect();
        faces.sort_by_key(|face| {
            let is_named = |part: &&str| face.families.iter().any(|(family, _)| family.contains(part));
            let rank = PREFERRED.iter().position(is_named).unwrap_or(PREFERRED.len());
            (rank, face.style != Style::Normal, face.monospaced, face.weight.0.abs_diff(weight), &face.post_script_name)
        });
        faces.iter().map(|face| face.id).collect()
    });
    Fonts { database, order }
});

static LOOKED_UP: Mutex<BTreeMap<(char, bool), Option<BezPath>>> = Mutex::new(BTreeMap::new());

/// A character's shape in ems, if any font has one.
pub fn find(character: char, bold: bool) -> Option<BezPath> {
    let from_face = |data: &[u8], index| {
        let face = Face::parse(data, index).ok()?;
        Some(letter(&face, face.glyph_index(character)?)).filter(|shape| !shape.is_empty() || character.is_whitespace())
    };
    let search =
        || FONTS.order[usize::from(bold)].iter().find_map(|&id| FONTS.database.with_face_data(id, from_face)?);
    LOOKED_UP.lock().unwrap_or_else(PoisonError::into_inner).entry((character, bold)).or_insert_with(search).clone()
}

/// The characters that PNG and GIF files have shown as boxes so far, because no font has them.
pub fn missing_characters() -> String {
    let looked_up = LOOKED_UP.lock().unwrap_or_else(PoisonError::into_inner);
    let mut missing: Vec<char> = looked_up.iter().filter(|(_, shape)| shape.is_none()).map(|(key, _)| key.0).collect();
    missing.dedup();
    missing.into_iter().collect()
}
