//! Arranges a picture: heading, board, axes and legend.

use kurbo::{Point, Rect, RoundedRect, Size};
use waygrid::Result;

use super::axes::Axes;
use super::canvas::{Canvas, Item, View};
use super::{font, ground, moves};
use crate::look::palette::{self, FLOOR, GRID, INK, MUTED, PAPER};
use crate::look::{Anchor, Color, Prominence, Shape, Symbol, Text, Theme, UNIT};
use crate::scene::{Area, Board, Projection, Scene, Span, When, legend};
use crate::text::level_rules;
use crate::text::words::{brief, listed, quoted, shortened};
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
/// The pixels along the side of a board on which hundreds move. Most of it is written again in every frame.
const BUSY_PIXELS: u32 = 840;
const TITLE: f64 = 17.0;
const BODY: f64 = 13.5;
const SMALL: f64 = 11.0;
const RULES: f64 = 12.0;
const MOST_RULES: usize = 8;
const SWATCH: f64 = 26.0;

/// All of a picture that is the same at every moment.
pub struct Layout<'a> {
    scene: &'a Scene<'a>,
    board: Board,
    lines: ground::Lines,
    view: View,
    /// The heading, axes and legend.
    pub surround: Canvas,
    /// Where a moving picture says the tick and cost.
    status_at: Point,
    pub size: Size,
}

impl<'a> Layout<'a> {
    pub fn new(scene: &'a Scene<'a>, style: &Style, moving: bool) -> Result<Self> {
        let (projection, side) = fit(scene, style, moving);
        let (area, unplaced) = (projection.area, View { projection, corner: Point::ZERO, side });
        let (board, axes) = (Board::new(scene, area, moving)?, Axes::new(scene.level(), projection, unplaced.cell()));
        let left = (MARGIN + axes.left).ceil();
        let width = (left + unplaced.rect().width() + MARGIN).max(LEAST_WIDTH);
        let mut page = Column { canvas: Canvas::default(), y: MARGIN - 4.0, width };
        page.paragraph(&scene.title, TITLE, true, INK);
        scene.captions.iter().for_each(|caption| page.paragraph(&quoted(caption), BODY, false, MUTED));
        let status_at = Point::new(MARGIN, page.y + 13.0);
        let spare = ((width - left - MARGIN - unplaced.rect().width()) / 2.0).floor();
        let top = (page.y + axes.above + if moving { 30.0 } else { 8.0 }).ceil();
        let view = View { corner: Point::new(left + spare, top), ..unplaced };
        axes.draw(&mut page.canvas, scene.level(), view);
        page.y = view.rect().y1 + 14.0;
        scene.field_span.into_iter().for_each(|span| page.scale(span));
        if !moving {
            page.y += moves::strip(&mut page.canvas, scene, Point::new(MARGIN, page.y), width - 2.0 * MARGIN);
        }
        page.legend(legend(scene, &board, moving), view);
        // A contest's rules are those of its statement.
        let rules =
            level_rules::all(scene.level(), &scene.goal, None).into_iter().filter(|_| scene.narrator.problem.is_none());
        for rule in rules.filter(|rule| !rule.unseen.is_empty()).take(MOST_RULES) {
            page.paragraph(
                &quoted(&(rule.subject + &tr!(": {events}", events = listed(rule.unseen)))),
                RULES,
                false,
                MUTED,
            );
        }
        scene.extent(area).into_iter().for_each(|extent| page.paragraph(&extent, SMALL, false, MUTED));
        let size = Size::new(width, (page.y + MARGIN - 6.0).ceil());
        page.canvas.items.insert(0, Item::Shape(Shape::fill(size.to_rect(), PAPER)));
        let lines = ground::Lines::new(scene, &board, view);
        Ok(Self { scene, board, lines, view, surround: page.canvas, status_at, size })
    }

    /// What goes on the surround at one moment.
    pub fn content(&self, when: When) -> Canvas {
        let mut canvas = Canvas::default();
        ground::board(&mut canvas, self.scene, &self.board, &self.lines, self.view, when);
        if when != When::Still {
            let status = shortened(&self.scene.status(self.scene.tick(when)).join("  ·  "), 300);
            let line = font::wrap(&status, BODY, true, self.size.width - 2.0 * MARGIN).into_iter().next();
            canvas.add(Text::new(line.unwrap_or_default(), self.status_at, Anchor::Start, BODY, INK).bold());
        }
        canvas
    }
}

/// The area to draw, and the width in pixels of each cell of it that is looked at.
fn fit(scene: &Scene<'_>, style: &Style, moving: bool) -> (Projection, f64) {
    let whole = Projection::new(scene.level(), scene.framing());
    let longest = (whole.size().max_side() / UNIT - 1e-6).ceil() as u32;
    let most = if style.cell.is_some() { MOST_PIXELS / style.scale.max(1) } else { 1600 };
    let suited = if longest <= 128 { (whole.suited_side() as u32).max(12) } else { 1280 / longest };
    let is_busy = moving && scene.members.iter().any(|member| member.prominence == Prominence::Speck);
    let suited = if is_busy { suited.min(BUSY_PIXELS / longest) } else { suited };
    let thinned = Projection::new(scene.level(), Area { stride: longest.div_ceil(most), ..whole.area });
    (thinned, f64::from(style.cell.unwrap_or(suited).min(most / longest).max(1)))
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
            let meaning = quoted(&meaning);
            let needed = SWATCH + 7.0 + font::width(&meaning, BODY - 0.5, false) * 1.04;
            if x > MARGIN && x + needed > self.width - MARGIN {
                (x, self.y) = (MARGIN, self.y + SWATCH + 6.0);
            }
            let square = Rect::from_origin_size((x.round(), self.y.round()), (SWATCH, SWATCH));
            let (swatch, tile) = (symbol.swatch(), RoundedRect::from_rect(square, 4.0));
            let is_line = symbol.pen().is_some() && (symbol != Symbol::Fence || view.has_room_for_fences());
            let in_full =
                view.is_detailed() || symbol.is_landmark() || is_line || symbol.prominence() == Prominence::Small;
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
