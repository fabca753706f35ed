//! Stand-ins for the characters of a board, for terminals that draw them two columns wide.

use crate::text::Locale;

/// Each character of the first string becomes the second.
const STAND_INS: &[(&str, &str)] = &[
    ("█═", "#"),
    ("▀", "\""),
    ("▄", ","),
    ("▒", "%"),
    ("▓", "W"),
    ("·", "."),
    ("≈", "~"),
    ("°", ","),
    ("∘○", "`"),
    ("•●", "o"),
    ("×", "X"),
    ("…", ".."),
    ("━╸╺◄►", "="),
    ("┃╹╻▲▼", "|"),
    ("┗┏┣┛┻┓┫┳╋", "+"),
    ("─╴╶", "-"),
    ("│╵╷", ":"),
    ("╰╭├╯┴╮┤┬┼", "'"),
    ("╍", "_"),
    ("╏", ";"),
    ("╲", "\\"),
    ("╱", "/"),
    ("↑", "^"),
    ("→", ">"),
    ("↓", "v"),
    ("←", "<"),
    ("↗⇗", "^>"),
    ("↘⇘", "v>"),
    ("↙⇙", "<v"),
    ("↖⇖", "<^"),
    ("⇑", "^^"),
    ("⇒", ">>"),
    ("⇓", "vv"),
    ("⇐", "<<"),
    ("⇕", "^v"),
    ("⇔", "<>"),
    ("¤", "><"),
    ("┊", "!"),
    ("┄", "~"),
    ("░", ":"),
    ("∽", "-"),
    ("║", "|"),
    ("□", "[]"),
    ("■", "$"),
    ("▣", "[$]"),
    ("≡", "Z"),
    ("↕", "^v"),
    ("╫", "H"),
    ("◎", "o"),
    ("◉", "O"),
    ("¨", "\""),
];

/// The characters of a cell as the locale allows them. In ASCII one may become two.
pub fn spelled(text: &str) -> String {
    if !Locale::current().ascii {
        return text.to_owned();
    }
    let spell = |character: char| match STAND_INS.iter().find(|(fancy, _)| fancy.contains(character)) {
        Some((_, plain)) => (*plain).to_owned(),
        None if character.is_ascii() => character.into(),
        None => "?".into(),
    };
    text.chars().map(spell).collect()
}
