//! What stdout can show, and the flag that picks light or dark.

use std::env;
use std::io::{self, IsTerminal, Write};

use anstream::{AutoStream, ColorChoice};
use waygrid_draw::{Colors, Scene, Screen, Theme};

use crate::exit::Failure;

/// `#[command(flatten)]` this into a command that draws.
#[derive(clap::Args, Clone, Copy, Default)]
pub struct LookFlags {
    /// Draw on a light or a dark ground
    #[arg(long, value_enum, default_value_t)]
    theme: ThemeName,
    /// Draw all of a large map, not just the part round the route
    #[arg(long)]
    pub whole: bool,
}

#[derive(clap::ValueEnum, Clone, Copy, Default)]
enum ThemeName {
    #[default]
    Auto,
    Light,
    Dark,
}

impl LookFlags {
    pub fn theme(self) -> Theme {
        match self.theme {
            ThemeName::Auto => Theme::Auto,
            ThemeName::Light => Theme::Light,
            ThemeName::Dark => Theme::Dark,
        }
    }

    /// The terminal's window as it is now. A pipe counts as 100 columns by 50 rows.
    pub fn window(self) -> Screen {
        let size = io::stdout().is_terminal().then(crossterm::terminal::size).and_then(Result::ok);
        let (columns, rows) = size.filter(|&(columns, rows)| columns > 0 && rows > 0).unwrap_or((100, 50));
        let variable = |name| env::var(name).unwrap_or_default();
        let colors = match AutoStream::choice(&io::stdout()) {
            ColorChoice::Never => Colors::None,
            _ if matches!(&*variable("COLORTERM"), "truecolor" | "24bit") => Colors::True,
            _ => Colors::Indexed,
        };
        let light = matches!(variable("COLORFGBG").rsplit(';').next(), Some("7" | "15"));
        let theme = if self.theme() == Theme::Auto && light { Theme::Light } else { self.theme() };
        Screen { columns: columns.into(), rows: rows.into(), colors, theme }
    }

    /// Prints a scene once. It may be taller than the window, which scrolls.
    pub fn print(self, scene: &Scene<'_>) -> Result<(), Failure> {
        let window = self.window();
        let drawing = waygrid_draw::terminal(scene, &Screen { rows: window.rows.max(50), ..window })?;
        // This stream turns on an old Windows console's colours.
        let mut out = AutoStream::always(io::stdout().lock());
        crate::output::written(out.write_all(drawing.as_bytes()))
    }
}
