//! A picture as a list of things to draw, in pixels.

use std::rc::Rc;

use kurbo::{Affine, Point, Rect};
use waygrid::Cell;

use crate::look::{Color, LEAST_DETAIL, LEAST_FENCED, Rgba, Shape, UNIT};
use crate::scene::{Area, Projection};

pub enum Item {
    Shape(Shape),
    /// Shapes that many cells share, scaled and then moved to `at`.
    Stamp {
        shapes: Rc<[Shape]>,
        at: Point,
        scale: f64,
    },
    /// What shows of some items inside a rectangle.
    Clipped {
        to: Rect,
        items: Vec<Item>,
    },
    /// Opaque colours row by row, stretched over a rectangle.
    Pixels {
        over: Rect,
        columns: usize,
        colors: Vec<Color>,
    },
}

#[derive(Default)]
pub struct Canvas {
    pub items: Vec<Item>,
}

impl Canvas {
    pub fn add(&mut self, shape: impl Into<Shape>) {
        self.items.push(Item::Shape(shape.into()));
    }

    pub fn add_clipped(&mut self, mut inner: Self, bounds: Rect) {
        match self.items.last_mut() {
            Some(Item::Clipped { to, items }) if *to == bounds => items.append(&mut inner.items),
            _ => self.items.push(Item::Clipped { to: bounds, items: inner.items }),
        }
    }

    /// Draws a sprite's shapes in a square of this side.
    pub fn stamp(&mut self, shapes: &Rc<[Shape]>, middle: Point, side: f64) {
        if shapes.iter().any(|shape| shape.shows_at(side / UNIT)) {
            self.items.push(Item::Stamp {
                shapes: shapes.clone(),
                at: middle - (side / 2.0, side / 2.0),
                scale: side / UNIT,
            });
        }
    }
}

/// Where an area of the map lies in a picture.
#[derive(Clone, Copy)]
pub struct View {
    pub projection: Projection,
    pub corner: Point,
    /// The width of a cell that is looked at, in whole pixels.
    pub side: f64,
}

impl View {
    pub fn area(self) -> Area {
        self.projection.area
    }

    pub fn is_detailed(self) -> bool {
        self.side >= LEAST_DETAIL && self.area().stride == 1
    }

    /// If not, fences tint their cells.
    pub fn has_room_for_fences(self) -> bool {
        self.side >= LEAST_FENCED && self.area().stride == 1
    }

    /// The bounds of all the floors.
    pub fn rect(self) -> Rect {
        self.transform().transform_rect_bbox(self.projection.size().to_rect()).round()
    }

    pub fn floor(self, z: u32) -> Rect {
        self.transform().transform_rect_bbox(self.projection.floor(z)).round()
    }

    pub fn center(self, cell: Cell) -> Point {
        self.transform() * self.projection.center(cell)
    }

    /// The width of one cell of the map.
    pub fn cell(self) -> f64 {
        self.side / f64::from(self.area().stride)
    }

    /// From the projection's units to pixels.
    pub fn transform(self) -> Affine {
        Affine::scale(self.cell() / UNIT).then_translate(self.corner.to_vec2())
    }
}

/// Opaque pixels, row by row, as a PNG file.
pub fn encode_png(columns: usize, pixels: impl Iterator<Item = Rgba>) -> Vec<u8> {
    let data: Vec<u8> = pixels.flat_map(|[red, green, blue, _]| [red, green, blue]).collect();
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, columns as u32, (data.len() / 3 / columns) as u32);
    encoder.set_color(png::ColorType::Rgb);
    // Flat colours pack best unfiltered.
    encoder.set_filter(png::Filter::NoFilter);
    let written = encoder.write_header().and_then(|mut writer| writer.write_image_data(&data));
    written.expect("whole rows of pixels can always be written to memory");
    file
}
