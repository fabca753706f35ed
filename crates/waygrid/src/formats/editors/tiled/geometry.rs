//! Where Tiled draws things: from pixels on the screen to columns and rows.

use super::load::{Object, PlacedTile};
use super::node::Node;
use crate::error::{Error, Result};
use crate::formats::editors::rules::{Form, Lattice, Point, Shape, Turn, add};
use crate::formats::text::quoted;
use crate::level::Hex;

#[derive(Clone, Copy)]
pub(super) struct Geometry {
    pub lattice: Lattice,
    is_isometric: bool,
    /// The width and height of a cell, in pixels.
    cell: Point,
    /// The pixels from one column to the next, and from one row to the next.
    pitch: Point,
}

/// A tile's picture, in pixels from the point that it is anchored at.
struct Picture<'a> {
    tile: &'a PlacedTile,
    corner: Point,
    size: Point,
}

/// The cells that something covers, and those of its tile's collision shapes.
pub(super) type Cover = (Shape, Vec<Shape>);

/// Clockwise on the screen.
fn rotated([x, y]: Point, degrees: f64) -> Point {
    let (sin, cos) = degrees.to_radians().sin_cos();
    [x * cos - y * sin, x * sin + y * cos]
}

impl Geometry {
    pub fn of(map: &Node<'_>) -> Result<Self> {
        let cell = map.pair(["tilewidth", "tileheight"], [0.0; 2])?;
        if !cell.iter().all(|&side| side >= 1.0) {
            return Err(Error::invalid("the map must have a `tilewidth` and a `tileheight` above 0"));
        }
        let orientation = map.text("orientation");
        let square = Self { lattice: Lattice::default(), is_isometric: orientation == "isometric", cell, pitch: cell };
        let side = match &*orientation {
            "orthogonal" | "oblique" | "isometric" => return Ok(square),
            "hexagonal" => map.number("hexsidelength", 0f64)?,
            "staggered" => 0.0,
            other => return Err(Error::invalid(format!("the map's orientation {} is unknown", quoted(other)))),
        };
        let hex = match (&*map.text("staggeraxis"), &*map.text("staggerindex")) {
            ("y" | "", "odd" | "") => Hex::OddR,
            ("y" | "", "even") => Hex::EvenR,
            ("x", "odd" | "") => Hex::OddQ,
            ("x", "even") => Hex::EvenQ,
            _ => return Err(Error::invalid("`staggeraxis` must be `x` or `y`, and `staggerindex` `odd` or `even`")),
        };
        let (axis, mut sides) = (usize::from(hex.shifts_rows()), [0.0; 2]);
        sides[axis] = side.max(0.0).min(cell[axis]);
        // Tiled gives the slant at each end of a side a whole number of pixels.
        let slants = [0, 1].map(|axis| ((cell[axis] - sides[axis]) / 2.0).floor());
        let cell = [0, 1].map(|axis| (sides[axis] + 2.0 * slants[axis]).max(1.0));
        let pitch = [0, 1].map(|along| cell[along] - if along == axis { slants[axis] } else { 0.0 });
        let (tip, is_diamonds) = (cell[axis] / 2.0 / pitch[axis], orientation == "staggered");
        Ok(Self { lattice: Lattice { hex: Some(hex), tip, is_diamonds }, cell, pitch, ..square })
    }

    /// A move on the screen, as columns and rows.
    pub fn in_cells(&self, [x, y]: Point) -> Point {
        let [x, y] = [x / self.pitch[0], y / self.pitch[1]];
        if self.is_isometric { [y + x, y - x] } else { [x, y] }
    }

    /// A move in an object's own pixels, as one on the screen. Isometric ones run along the cells' edges.
    fn on_screen(&self, [x, y]: Point) -> Point {
        if self.is_isometric { [(x - y) / self.cell[1] * self.cell[0] / 2.0, (x + y) / 2.0] } else { [x, y] }
    }

    fn is_upright(&self) -> bool {
        self.is_isometric || self.lattice.hex.is_some()
    }

    /// `shift` is the columns and rows to add, for its layer's offset and the map's corner.
    pub fn object(&self, object: &Object, shift: Point) -> Cover {
        // Hexes overlap their neighbours' boxes, so the first row or column begins a little way in.
        let inset = [0, 1].map(|axis| (self.pitch[axis] - self.cell[axis]) / 2.0);
        let (anchor, degrees) = (add(self.in_cells(add(self.on_screen(object.at), inset)), shift), object.degrees);
        let Some(tile) = object.tile.as_ref().filter(|_| object.points.is_empty()) else {
            let shape = outline(object).mapped(|it| add(anchor, self.in_cells(rotated(self.on_screen(it), degrees))));
            let is_skewed = shape.form == Form::Rectangle && self.is_isometric && degrees % 180.0 != 0.0;
            let shape = if is_skewed { Shape { form: Form::Solid, ..shape } } else { shape };
            return (self.standing(shape), Vec::new());
        };
        let size = if object.size == [0.0; 2] { tile.size() } else { object.size };
        let alignment = match &*tile.tileset.alignment {
            "" | "unspecified" if self.is_isometric => "bottom",
            "" | "unspecified" => "bottomleft",
            alignment => alignment,
        };
        let share = |low, high| (1.0 - f64::from(alignment.contains(low)) + f64::from(alignment.contains(high))) / 2.0;
        let corner = [-share("left", "right") * size[0], -share("top", "bottom") * size[1]];
        self.cover(&Picture::new(tile, corner, size), anchor, degrees)
    }

    /// What a tile on a layer covers, if it is put on the cell `[0, 0]`.
    pub fn tile(&self, tile: Option<&PlacedTile>) -> Cover {
        let Some(tile) = tile else { return (Shape::cell(), Vec::new()) };
        let size = if tile.tileset.fits_grid { self.cell } else { tile.size() };
        let size = if tile.flips[2] && self.lattice.hex.is_none() { [size[1], size[0]] } else { size };
        let picture = Picture::new(tile, [-self.cell[0] / 2.0, self.cell[1] / 2.0 - size[1]], size);
        // The offset of an upright tile mostly sets the ground in its picture on the cell.
        let holds_middle = (0..2).all(|axis| picture.corner[axis] < 0.0 && picture.corner[axis] + size[axis] > 0.0);
        let (whole, shapes) = self.cover(&picture, [0.5; 2], 0.0);
        let is_own_cell = self.lattice.hex.is_none() && (0..2).all(|axis| whole.reach(axis) == (0, 0));
        if is_own_cell || size.contains(&0.0) || self.is_upright() && holds_middle && !self.is_wide(&picture) {
            return (Shape::cell(), Vec::from_iter(shapes.first().map(|_| Shape::cell())));
        }
        (whole, shapes)
    }

    fn is_wide(&self, picture: &Picture<'_>) -> bool {
        picture.size[0] >= 1.5 * self.cell[0]
    }

    fn cover(&self, picture: &Picture<'_>, anchor: Point, degrees: f64) -> Cover {
        let place = |point| add(anchor, self.in_cells(rotated(point, degrees)));
        let Picture { corner: [left, top], size: [width, height], .. } = *picture;
        let [middle, bottom] = [left + width / 2.0, top + height];
        let rise = if self.is_isometric { self.cell[1] } else { self.cell[1].min(height) } / 2.0;
        let feet = place([middle, bottom - rise]);
        let mut whole = if !self.is_upright() {
            Shape::rectangle(picture.corner, picture.size).mapped(place)
        } else if self.is_wide(picture) {
            // An upright picture stands on a patch of ground as wide as itself.
            let depth = width * self.cell[1] / self.cell[0];
            let [side, back] = [bottom - depth / 2.0, bottom - depth];
            let corners = vec![[middle, bottom], [left, side], [middle, back], [left + width, side]];
            Shape::new(Form::Solid, corners).mapped(place)
        } else if self.is_isometric {
            Shape::rectangle(add(feet, [-0.5; 2]), [1.0; 2])
        } else {
            Shape::rectangle(feet, [0.0; 2])
        };
        let is_one_cell = (0..2).all(|axis| whole.reach(axis).0 == whole.reach(axis).1);
        whole.feet = if is_one_cell { whole.middle() } else { feet };
        let collision = |object: &Object| {
            let drawn = |point| place(picture.point(add(object.at, rotated(point, object.degrees))));
            if self.is_upright() || is_one_cell { whole.clone() } else { self.standing(outline(object).mapped(drawn)) }
        };
        let shapes = picture.tile.tile().iter().flat_map(|tile| &tile.shapes).map(collision).collect();
        (whole, shapes)
    }

    /// A shape with its feet: the middle of its lowest row, or on a map that is seen at a slant, its own middle.
    fn standing(&self, shape: Shape) -> Shape {
        let [x, y] = shape.middle();
        Shape { feet: [x, if self.is_upright() { y } else { shape.reach(1).1 as f64 + 0.5 }], ..shape }
    }

    /// How a placed tile's directions turn. `degrees` is its object's rotation.
    pub fn turn(&self, tile: &PlacedTile, degrees: f64) -> Turn {
        let [mirror_x, mirror_y, swap_axes, third] = tile.flips;
        let hex = self.lattice.hex.filter(|_| !self.lattice.is_diamonds);
        let steps = |whole: f64| (degrees / 360.0 * whole).round().rem_euclid(whole) as usize;
        // On hexes, the bit that swaps the axes turns by a sixth.
        let steps = hex.map_or(steps(8.0), |_| steps(6.0) + usize::from(swap_axes) + 2 * usize::from(third));
        Turn { swap_axes: swap_axes && hex.is_none(), mirror: [mirror_x, mirror_y], steps, hex }
    }
}

impl<'a> Picture<'a> {
    /// Moved by the tileset's offset, which grows with the picture.
    fn new(tile: &'a PlacedTile, corner: Point, size: Point) -> Self {
        let mut image = tile.size();
        image.rotate_left(usize::from(tile.flips[2]));
        let scale = |axis: usize| if image[axis] > 0.0 { size[axis] / image[axis] } else { 1.0 };
        Self { tile, corner: [0, 1].map(|axis| corner[axis] + tile.tileset.offset[axis] * scale(axis)), size }
    }

    /// Where a pixel of the tile's image is drawn.
    fn point(&self, pixel: Point) -> Point {
        let Self { tile, corner, size } = self;
        let mut share = [0, 1].map(|axis| pixel[axis] / tile.size()[axis].max(1.0));
        share.rotate_left(usize::from(tile.flips[2]));
        [0, 1].map(|axis| corner[axis] + size[axis] * if tile.flips[axis] { 1.0 - share[axis] } else { share[axis] })
    }
}

/// In the object's own pixels, before it is rotated.
fn outline(object: &Object) -> Shape {
    /// Round each corner.
    const STEPS: u32 = 64;
    let [width, height] = object.size;
    let [across, down] = match object.outline {
        "polyline" => return Shape::new(Form::Line, object.points.clone()),
        "polygon" => return Shape::new(Form::Polygon, object.points.clone()),
        "capsule" => [width.min(height) / 2.0; 2],
        "ellipse" => [width / 2.0, height / 2.0],
        "point" => return Shape::rectangle([0.0; 2], [0.0; 2]),
        _ => return Shape::rectangle([0.0; 2], object.size),
    };
    let centres = [[width - across, height - down], [across, height - down], [across, down], [width - across, down]];
    let point = |quarter: u32, step| {
        let [cos, sin] = rotated([1.0, 0.0], f64::from(90 * (quarter * STEPS + step)) / f64::from(STEPS));
        add(centres[quarter as usize], [across * cos, down * sin])
    };
    Shape::new(Form::Solid, (0..4).flat_map(|it| (0..=STEPS).map(move |step| point(it, step))).collect())
}
