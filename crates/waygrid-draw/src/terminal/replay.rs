//! A route tick by tick.

use anstyle::Style;
use waygrid::Result;

use super::axes::{floors_across, gutter};
use super::close_up::{Scale, close_up};
use super::key::key;
use super::overview::overview;
use super::screen::{Screen, cut};
use super::still::title;
use crate::scene::{Area, Board, Scene, When};
use crate::tr;

const MOST_SAMPLED_FLOORS: u32 = 16;
const MOST_FLOORS_AFAR: u32 = 4;
/// The lines of a title, an axis, the status and a short legend.
const LEAST_SURROUND: u32 = 7;

/// The frames of a scene, for a player to show one after another.
pub struct Frames<'a> {
    scene: &'a Scene<'a>,
    /// A sample of the whole level, so that the legend stays the same as the view moves.
    sample: Board,
}

impl<'a> Frames<'a> {
    /// The frames of a scene.
    pub fn new(scene: &'a Scene<'a>) -> Result<Self> {
        Ok(Self {
            scene,
            sample: Board::new(
                scene,
                Area { floors: scene.focus.floors.min(MOST_SAMPLED_FLOORS), ..scene.focus }.thinned(1024, 1024),
                true,
            )?,
        })
    }

    /// The number of the last frame; the first is 0.
    pub fn last_frame(&self) -> usize {
        self.scene.timeline.last_frame() * self.per_tick()
    }

    /// Chasers move, and pieces leave the board, in a frame of their own after the step.
    fn per_tick(&self) -> usize {
        if self.scene.timeline.walkers_share < 1.0 { 2 } else { 1 }
    }

    /// The lines of one frame, which fit the screen. On a larger board the view follows the walker.
    pub fn frame(&self, frame: usize, footer: &str, screen: &Screen) -> Result<Vec<String>> {
        let (scene, whole, half) = (self.scene, frame / self.per_tick(), frame % self.per_tick());
        let when = When::At(whole as f64 + half as f64 * scene.timeline.walkers_share);
        let (level, tick) = (scene.level(), scene.tick(when));
        let room = screen.columns.saturating_sub(gutter(scene));
        let [roomy, tight] = Scale::choices(scene);
        let widest = if level.crowd().is_some() && scene.crowd.followed.is_none() { u32::MAX } else { 40 };
        let scale = if roomy.cells_in([room, 0])[0] >= scene.focus.width.min(widest) { roomy } else { tight };
        let fit = |text: String, style| screen.styled(&cut(&text, screen.columns as usize), style);
        let told = scene.walking().first().map(|track| scene.description(track, tick)).transpose()?.unwrap_or_default();
        let mut below = vec![fit(scene.status(tick).join(&tr!(" · ")), Style::new().bold()), fit(told, Style::new())];
        let followed = scene.crowd.followed.map(|walker| scene.walks().walkers[walker].cell_at(tick));
        // A crowd has no one walker to follow, so a board that does not fit is shown from afar.
        let [across, down] =
            tight.cells_in([room, screen.rows.saturating_sub(LEAST_SURROUND + scene.captions.len() as u32)]);
        let fits = scene.focus.width <= across && scene.focus.height <= down;
        let is_afar = level.crowd().is_some() && followed.is_none() && !fits;
        let far_screen = screen.for_overview();
        let legend = match is_afar {
            true => key(scene, &self.sample, true, None, &far_screen),
            false => key(scene, &self.sample, true, Some(scale.width), screen),
        };
        if screen.rows >= level.height().min(10) + legend.len() as u32 + 5 + scene.captions.len() as u32 {
            below.extend(legend);
        }
        below.push(fit(footer.into(), Style::new().dimmed()));
        let title = title(scene).map(|title| fit(title, Style::new().bold()));
        let mut lines: Vec<_> =
            title.into_iter().chain(scene.captions.iter().map(|caption| fit(caption.clone(), Style::new()))).collect();
        let above_board = 1 + usize::from(level.has_floors());
        let lines_left = screen.rows.saturating_sub((lines.len() + below.len() + above_board) as u32);
        if is_afar {
            let floors = scene.focus.floors.min(MOST_FLOORS_AFAR);
            let columns = ((screen.columns + 2) / floors).saturating_sub(gutter(scene) + 2);
            let board = Board::new(scene, Area { floors, ..scene.focus }.thinned(columns, lines_left * 2), true)?;
            lines.extend(overview(scene, &board, when, &far_screen).into_iter().chain(below));
            lines.truncate(screen.rows as usize);
            return Ok(lines);
        }
        let [columns, rows] = scale.cells_in([room, lines_left]);
        let (mut centre, walker) =
            (scene.focus, scene.walking().first().map(|track| track.progress(tick).cell).or(followed));
        if let Some(walker) = walker.filter(|_| centre.width > columns || centre.height > rows) {
            // Moving in jumps is easier on the eye than scrolling at every step.
            let snap = |at: u32, seen: u32| at - at % (seen / 3).max(1) + seen / 6;
            centre = Area { x: snap(walker.x, columns), y: snap(walker.y, rows), ..Area::at(walker) };
        }
        let area = centre.resized(columns, rows, level);
        // One row of floors is shown, with the walker's among them.
        let floors = level.floors().min(floors_across(scene, scale.size(area)[0], screen) as u32);
        let z = (walker.map_or(0, |walker| walker.z) / floors * floors).min(level.floors() - floors);
        let board = Board::new(scene, Area { z, floors, ..area }, true)?;
        lines.extend(close_up(scene, &board, when, scale, screen).into_iter().chain(below));
        lines.truncate(screen.rows as usize);
        Ok(lines)
    }
}
