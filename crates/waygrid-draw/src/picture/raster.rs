//! Pictures as pixels.

use kurbo::{BezPath, PathEl, Rect, Shape as _};
use tiny_skia::{FillRule, LineCap, LineJoin, Mask, Paint, PathBuilder, Pixmap, Stroke, StrokeDash, Transform};
use waygrid::Result;

use super::canvas::{Canvas, Item, encode_png};
use super::font;
use super::layout::{Layout, Style};
use crate::look::{Color, Rgba, Shape};
use crate::scene::{Scene, When};

/// The scene as a PNG file.
pub fn png(scene: &Scene<'_>, style: &Style) -> Result<Vec<u8>> {
    let layout = Layout::new(scene, style, false)?;
    let mut raster = Raster::of_surround(&layout, style);
    raster.draw(&layout.content(When::Still));
    Ok(encode_png(raster.columns(), raster.pixels().iter().copied()))
}

/// Opaque pixels to draw on.
#[derive(Clone)]
pub struct Raster {
    pixmap: Pixmap,
    style: Style,
}

impl Raster {
    pub fn of_surround(layout: &Layout<'_>, style: &Style) -> Self {
        let [width, height] = [layout.size.width, layout.size.height].map(|length| length as u32 * style.scale.max(1));
        let pixmap = Pixmap::new(width, height).expect("a layout's size is neither zero nor huge");
        let mut raster = Self { pixmap, style: *style };
        raster.draw(&layout.surround);
        raster
    }

    pub fn columns(&self) -> usize {
        self.pixmap.width() as usize
    }

    pub fn pixels(&self) -> &[Rgba] {
        self.pixmap.data().as_chunks().0
    }

    pub fn draw(&mut self, canvas: &Canvas) {
        self.items(&canvas.items, None);
    }

    fn items(&mut self, items: &[Item], mask: Option<&Mask>) {
        let zoom = Transform::from_scale(self.style.scale as f32, self.style.scale as f32);
        for item in items {
            match item {
                Item::Clipped { to, items } => {
                    let mask = Mask::new(self.pixmap.width(), self.pixmap.height());
                    if let Some((mut mask, bounds)) = mask.zip(convert(&to.to_path(0.1))) {
                        mask.fill_path(&bounds, FillRule::Winding, false, zoom);
                        self.items(items, Some(&mask));
                    }
                }
                Item::Shape(shape) => self.shape(shape, zoom, mask),
                Item::Stamp { shapes, at, scale } => {
                    let place = zoom.pre_translate(at.x as f32, at.y as f32).pre_scale(*scale as f32, *scale as f32);
                    shapes
                        .iter()
                        .filter(|shape| shape.shows_at(*scale))
                        .for_each(|shape| self.shape(shape, place, mask));
                }
                Item::Pixels { over, columns, colors } => self.stretch(*over, *columns, colors),
            }
        }
    }

    fn shape(&mut self, shape: &Shape, transform: Transform, mask: Option<&Mask>) {
        let (path, color) = match shape {
            Shape::Fill(path, color) => (convert(path), color),
            Shape::Stroke(path, pen) => (convert(path), &pen.color),
            Shape::Text(text) => (convert(&font::outline(text)), &text.color),
        };
        let Some(path) = path else { return };
        let ([red, green, blue, opacity], mut paint) = (color.get(self.style.theme), Paint::default());
        paint.set_color_rgba8(red, green, blue, opacity);
        if let Shape::Stroke(_, pen) = shape {
            let dash = pen.dash.and_then(|dash| StrokeDash::new(dash.map(|length| length as f32).into(), 0.0));
            let (line_cap, line_join) = (LineCap::Round, LineJoin::Round);
            let stroke = Stroke { width: pen.width as f32, line_cap, line_join, dash, ..Stroke::default() };
            self.pixmap.stroke_path(&path, &paint, &stroke, transform, mask);
        } else {
            self.pixmap.fill_path(&path, &paint, FillRule::Winding, transform, mask);
        }
    }

    fn stretch(&mut self, over: Rect, columns: usize, colors: &[Color]) {
        let over = over.scale_from_origin(self.style.scale.into()).round();
        let [left, top, width, height] = [over.x0, over.y0, over.width(), over.height()].map(|length| length as usize);
        let (stride, rows) = (self.columns(), colors.len() / columns);
        let sources: Vec<_> = (0..width).map(|x| x * columns / width).collect();
        for (y, line) in self.pixmap.data_mut().as_chunks_mut().0.chunks_mut(stride).skip(top).take(height).enumerate()
        {
            let row = &colors[y * rows / height * columns..];
            line.iter_mut().skip(left).zip(&sources).for_each(|(pixel, &x)| *pixel = row[x].get(self.style.theme));
        }
    }
}

fn convert(path: &BezPath) -> Option<tiny_skia::Path> {
    let mut builder = PathBuilder::new();
    for element in path {
        match element {
            PathEl::MoveTo(to) => builder.move_to(to.x as f32, to.y as f32),
            PathEl::LineTo(to) => builder.line_to(to.x as f32, to.y as f32),
            PathEl::QuadTo(via, to) => builder.quad_to(via.x as f32, via.y as f32, to.x as f32, to.y as f32),
            PathEl::CurveTo(a, b, to) => {
                builder.cubic_to(a.x as f32, a.y as f32, b.x as f32, b.y as f32, to.x as f32, to.y as f32)
            }
            PathEl::ClosePath => builder.close(),
        }
    }
    builder.finish()
}
