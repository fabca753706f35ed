//! Arranges a picture: heading, board, axes and legend.

use kurbo::{Point, Rect, RoundedRect, Size};
use waygrid::Result;

use super::canvas::{Canvas, Item, View};
use super::{font, ground};
use crate::look::palette::{self, FLOOR, GRID, INK, MUTED, PAPER};
use crate::look::{Anchor, Color, Shape, Symbol, Text, Theme};
use crate::scene::{Area, Board, Scene, Span, Stroke, When, axis, legend};
use crate::text::words::{brief, shortened};
use crate::tr;

/// The choices that a picture leaves open.
#[derive(Clone, Copy, Debug)]
pub struct Style {
    /// Light or dark.
    pub theme: Theme,
    /// The side of a cell in pixels, in place of one that suits the board.
    pub cell: Option<u32>,
    /// How many times larger to make everything.
    pub scale: u32,
}

impl Default for Style {
    fn default() -> Self {
        Self { theme: Theme::Auto, cell: None, scale: 1 }
    }
}

const MARGIN: f64 = 20.0;
const LEAST_WIDTH: f64 = 440.0;
/// The most pixels along a board's side, however large a cell or scale is asked for.
const MOST_PIXELS: u32 = 8192;
const TITLE: f64 = 17.0;
const BODY: f64 = 13.5;
const SMALL: f64 = 11.0;
const SWATCH: f64 = 26.0;

/// All of a picture that is the same at every moment.
pub struct Layout<'a> {
    scene: &'a Scene<'a>,
    board: Board,
    strokes: Vec<Vec<Stroke>>,
    view: View,
    /// The heading, axes and legend.
    pub surround: Canvas,
    /// Where a moving picture says the tick and cost.
    status_at: Point,
    pub size: Size,
}

impl<'a> Layout<'a> {
    pub fn new(scene: &'a Scene<'a>, style: &Style, moving: bool) -> Result<Self> {
        let (area, side) = fit(scene, style);
        let (board, cell) = (Board::new(scene, area)?, side / f64::from(area.stride));
        let across = axis(scene.level(), area, 0, |length| {
            (length as f64 * 6.5 + 10.0).max(if cell < 22.0 { 40.0 } else { 0.0 }) / cell
        });
        let down = axis(scene.level(), area, 1, |_| if cell < 22.0 { 40.0 / cell } else { 1.0 });
        let corner = format!("{} \\ {}", down.name, across.name);
        let widths =
            down.labels.iter().map(|(_, label)| label).chain([&corner]).map(|label| font::width(label, SMALL, false));
        let left = (MARGIN + widths.fold(0.0, f64::max) + 7.0).ceil();
        let width = (left + area.columns() as f64 * side + MARGIN).max(LEAST_WIDTH);
        let mut page = Column { canvas: Canvas::default(), y: MARGIN - 4.0, width };
        page.paragraph(&scene.title, TITLE, true, INK);
        scene.captions.iter().for_each(|caption| page.paragraph(caption, BODY, false, MUTED));
        let status_at = Point::new(MARGIN, page.y + 13.0);
        let spare = ((width - left - MARGIN - area.columns() as f64 * side) / 2.0).floor();
        let view =
            View { area, corner: Point::new(left + spare, (page.y + if moving { 50.0 } else { 28.0 }).ceil()), side };
        let (rect, middle) = (view.rect(), |at: &u32| (f64::from(*at) + 0.5) * cell);
        let mut label = |text: &str, at: (f64, f64), anchor| page.canvas.add(Text::new(text, at, anchor, SMALL, MUTED));
        label(&corner, (rect.x0 - 7.0, rect.y0 - 11.0), Anchor::End);
        across.labels.iter().for_each(|(at, text)| label(text, (rect.x0 + middle(at), rect.y0 - 11.0), Anchor::Middle));
        down.labels.iter().for_each(|(at, text)| label(text, (rect.x0 - 7.0, rect.y0 + middle(at)), Anchor::End));
        page.y = rect.y1 + 14.0;
        scene.field_span.into_iter().for_each(|span| page.scale(span));
        page.legend(legend(scene, &board, moving), view);
        scene.extent(area).into_iter().for_each(|extent| page.paragraph(&extent, SMALL, false, MUTED));
        let size = Size::new(width, (page.y + MARGIN - 6.0).ceil());
        page.canvas.items.insert(0, Item::Shape(Shape::fill(size.to_rect(), PAPER)));
        let strokes = scene.tracks.iter().map(|track| scene.strokes(track)).collect();
        Ok(Self { scene, board, strokes, view, surround: page.canvas, status_at, size })
    }

    /// What goes on the surround at one moment.
    pub fn content(&self, when: When) -> Canvas {
        let mut canvas = Canvas::default();
        ground::board(&mut canvas, self.scene, &self.board, &self.strokes, self.view, when);
        if when != When::Still {
            let status = shortened(&self.scene.status(self.scene.tick(when)).join("  ·  "), 300);
            let line = font::wrap(&status, BODY, true, self.size.width - 2.0 * MARGIN).into_iter().next();
            canvas.add(Text::new(line.unwrap_or_default(), self.status_at, Anchor::Start, BODY, INK).bold());
        }
        canvas
    }
}

/// The area to draw, and the side in pixels of each cell of it that is looked at.
fn fit(scene: &Scene<'_>, style: &Style) -> (Area, f64) {
    let area = scene.framing();
    let longest = area.width.max(area.height);
    let most = if style.cell.is_some() { MOST_PIXELS / style.scale.max(1) } else { 1600 };
    let suited = if longest <= 128 { (960 / area.width).min(720 / area.height).clamp(12, 52) } else { 1280 / longest };
    (area.thinned(most, most), f64::from(style.cell.unwrap_or(suited).min(most / longest).max(1)))
}

/// Lays things out from the top down.
struct Column {
    canvas: Canvas,
    y: f64,
    width: f64,
}

impl Column {
    fn paragraph(&mut self, text: &str, size: f64, bold: bool, color: Color) {
        for line in font::wrap(&shortened(text, 400), size, bold, self.width - 2.0 * MARGIN) {
            self.canvas
                .add(Text { bold, ..Text::new(line, (MARGIN, self.y + size * 0.75), Anchor::Start, size, color) });
            self.y += size * 1.5;
        }
    }

    /// The scale of a heat map.
    fn scale(&mut self, Span(least, most): Span) {
        if least > most {
            return;
        }
        let (before, middle) = (tr!("cost to reach:  {least}", least = brief(least)), self.y + SWATCH / 2.0);
        let bar = Rect::from_origin_size(
            ((MARGIN + font::width(&before, BODY, false) + 10.0).ceil(), middle - 6.0),
            (156.0, 12.0),
        );
        self.canvas.add(Text::new(before, (MARGIN, middle), Anchor::Start, BODY, INK));
        self.canvas.items.push(Item::Pixels {
            over: bar,
            columns: 52,
            colors: (0..52).map(|step| palette::ramp(step * 5)).collect(),
        });
        self.canvas.add(Text::new(brief(most), (bar.x1 + 8.0, middle), Anchor::Start, BODY, INK));
        self.y += SWATCH + 6.0;
    }

    fn legend(&mut self, entries: Vec<(Symbol, String)>, view: View) {
        let mut x = MARGIN;
        for (symbol, meaning) in
            entries.into_iter().filter(|(symbol, _)| view.is_detailed() || symbol.shows_from_afar())
        {
            let needed = SWATCH + 7.0 + font::width(&meaning, BODY - 0.5, false) * 1.04;
            if x > MARGIN && x + needed > self.width - MARGIN {
                (x, self.y) = (MARGIN, self.y + SWATCH + 6.0);
            }
            let square = Rect::from_origin_size((x.round(), self.y.round()), (SWATCH, SWATCH));
            let (swatch, tile) = (symbol.swatch(), RoundedRect::from_rect(square, 4.0));
            let in_full = view.is_detailed() || symbol.is_landmark() || symbol.pen().is_some();
            let ground = if in_full { swatch.ground } else { swatch.far.over(FLOOR) };
            if !ground.is_clear() {
                self.canvas.add(Shape::fill(tile, ground));
                self.canvas.add(Shape::stroke(tile, GRID, 1.0));
            }
            if in_full {
                self.canvas.stamp(&[swatch.under, swatch.over].concat().into(), square.center(), SWATCH + 3.0);
            }
            self.canvas.add(Text::new(meaning, (square.x1 + 7.0, square.center().y), Anchor::Start, BODY - 0.5, INK));
            x += needed + 16.0;
        }
        self.y += if x > MARGIN { SWATCH + 6.0 } else { 0.0 };
    }
}
