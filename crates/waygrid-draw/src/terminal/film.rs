//! A route tick by tick.

use anstyle::Style;
use unicode_width::UnicodeWidthChar;
use waygrid::Result;

use super::screen::Screen;
use super::views::{close_up, gutter, key};
use crate::scene::{Area, Board, Scene, When};
use crate::tr;

/// The frames of a scene, for a player to show one after another.
pub struct Film<'a> {
    scene: &'a Scene<'a>,
    /// A sample of the whole level, so that the legend stays the same as the view moves.
    sample: Board,
}

impl<'a> Film<'a> {
    /// The film of a scene.
    pub fn new(scene: &'a Scene<'a>) -> Result<Self> {
        Ok(Self { scene, sample: Board::new(scene, scene.focus.thinned(256, 256))? })
    }

    /// The number of the last frame; the first is 0.
    pub fn last_frame(&self) -> usize {
        self.scene.timeline.last_frame()
    }

    /// The lines of one frame, which fit the screen. On a larger board the view follows the walker.
    pub fn frame(&self, frame: usize, footer: &str, screen: &Screen) -> Result<Vec<String>> {
        let (scene, when) = (self.scene, When::At(frame as f64));
        let (level, tick) = (scene.level(), scene.tick(when));
        let room = screen.columns.saturating_sub(gutter(scene));
        let width = if room / 3 >= scene.focus.width.min(40) { 3 } else { 2 };
        let fit = |text: String, style| screen.styled(&cut(&text, screen.columns as usize), style);
        let told = scene.tracks.first().map(|track| scene.telling(track, tick)).transpose()?.unwrap_or_default();
        let mut below = vec![fit(scene.status(tick).join(&tr!(" · ")), Style::new().bold()), fit(told, Style::new())];
        let legend = key(scene, &self.sample, true, width as usize, screen);
        if screen.rows >= level.height().min(10) + legend.len() as u32 + 5 + scene.captions.len() as u32 {
            below.extend(legend);
        }
        below.push(fit(footer.into(), Style::new().dimmed()));
        let mut lines: Vec<_> = scene.captions.iter().map(|caption| fit(caption.clone(), Style::new())).collect();
        let (columns, rows) = (room / width, screen.rows.saturating_sub((lines.len() + below.len() + 1) as u32));
        let mut centre = scene.focus;
        if let Some(track) = scene.tracks.first().filter(|_| centre.width > columns || centre.height > rows) {
            // Moving in jumps is easier on the eye than scrolling at every step.
            let snap = |at: u32, seen: u32| at - at % (seen / 3).max(1) + seen / 6;
            let walker = track.progress(tick).cell;
            centre = Area { x: snap(walker.x, columns), y: snap(walker.y, rows), width: 1, height: 1, stride: 1 };
        }
        let board = Board::new(scene, centre.resized(columns, rows, level))?;
        lines.extend(close_up(scene, &board, when, width as usize, screen).into_iter().chain(below));
        lines.truncate(screen.rows as usize);
        Ok(lines)
    }
}

fn cut(text: &str, columns: usize) -> String {
    let mut used = 0;
    let fits = |character: &char| {
        used += character.width().unwrap_or(0);
        used <= columns
    };
    text.chars().take_while(fits).collect()
}
