//! A terminal's size and colours.

use anstyle::{RgbColor, Style};
use unicode_width::UnicodeWidthChar;

use crate::look::{Color, Theme};
use crate::text::Locale;

/// What a terminal can show.
#[derive(Clone, Copy, Debug)]
pub struct Screen {
    /// The room across.
    pub columns: u32,
    /// The room down.
    pub rows: u32,
    /// Its colours.
    pub colors: Colors,
    /// Whether the board is light or dark.
    pub theme: Theme,
}

/// How many colours a terminal has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Colors {
    /// No escape sequences at all.
    None,
    /// The 256 of xterm.
    Indexed,
    /// Any.
    True,
}

impl Screen {
    /// ASCII has no half block to give one character two colours.
    pub(super) fn for_overview(&self) -> Self {
        Self { colors: if Locale::current().ascii { Colors::None } else { self.colors }, ..*self }
    }

    /// Text in an ink on an opaque ground.
    pub(super) fn paint(&self, text: &str, ink: Color, ground: Color, bold: bool) -> String {
        let theme = if self.theme == Theme::Light { Theme::Light } else { Theme::Dark };
        let color = |color: Color| {
            let [red, green, blue, _] = color.get(theme);
            let exact = RgbColor(red, green, blue);
            Some(if self.colors == Colors::True { exact.into() } else { anstyle_lossy::rgb_to_xterm(exact).into() })
        };
        if self.colors == Colors::None {
            return text.to_owned();
        }
        let style = Style::new().fg_color(color(ink.over(ground))).bg_color(color(ground));
        self.styled(text, if bold { style.bold() } else { style })
    }

    pub(super) fn styled(&self, text: &str, style: Style) -> String {
        if self.colors == Colors::None { text.to_owned() } else { format!("{style}{text}{style:#}") }
    }
}

/// As much of a text as fits in so many columns.
pub fn cut(text: &str, columns: usize) -> String {
    let mut used = 0;
    let fits = |character: &char| {
        used += character.width().unwrap_or(0);
        used <= columns
    };
    text.chars().take_while(fits).collect()
}
