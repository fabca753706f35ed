//! Where Tiled draws things: from pixels on the screen to columns and rows.

use std::f64::consts::FRAC_PI_2;

use super::file::{self, Document};
use super::load::{Object, PlacedTile};
use crate::error::{Error, Result};
use crate::formats::editors::rules::{Lattice, Placed, Point, Shape, Turn};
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
pub(super) struct Cover {
    pub whole: Placed,
    pub shapes: Vec<Placed>,
}

fn add([x, y]: Point, [dx, dy]: Point) -> Point {
    [x + dx, y + dy]
}

/// Clockwise on the screen.
fn rotated([x, y]: Point, degrees: f64) -> Point {
    let (sin, cos) = degrees.to_radians().sin_cos();
    [x * cos - y * sin, x * sin + y * cos]
}

impl Geometry {
    pub fn of(map: &Document) -> Result<Self> {
        if map.tilewidth.0 == 0 || map.tileheight.0 == 0 {
            return Err(Error::invalid("the map must have a `tilewidth` and a `tileheight` above 0"));
        }
        let cell = [map.tilewidth.0, map.tileheight.0].map(f64::from);
        let square = Self { lattice: Lattice::default(), is_isometric: false, cell, pitch: cell };
        let side = match &*map.orientation.0 {
            "orthogonal" | "oblique" => return Ok(square),
            "isometric" => return Ok(Self { is_isometric: true, ..square }),
            "hexagonal" => map.hexsidelength.0,
            "staggered" => 0.0,
            other => return Err(Error::invalid(format!("the map's orientation {} is unknown", quoted(other)))),
        };
        let hex = match (&*map.staggeraxis.0, &*map.staggerindex.0) {
            ("y" | "", "odd" | "") => Hex::OddR,
            ("y" | "", "even") => Hex::EvenR,
            ("x", "odd" | "") => Hex::OddQ,
            ("x", "even") => Hex::EvenQ,
            _ => return Err(Error::invalid("`staggeraxis` must be `x` or `y`, and `staggerindex` `odd` or `even`")),
        };
        // Tiled rounds these sizes down to even numbers.
        let (axis, cell) = (usize::from(hex.shifts_rows()), cell.map(|side| (side - side % 2.0).max(2.0)));
        let (mut pitch, side) = (cell, side.max(0.0).min(cell[axis]));
        pitch[axis] = ((cell[axis] - side) / 2.0).floor() + side;
        let lattice = Lattice {
            hex: Some(hex),
            tip: cell[axis] / 2.0 / pitch[axis],
            is_diamonds: map.orientation.0 == "staggered",
        };
        Ok(Self { lattice, is_isometric: false, cell, pitch })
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
        let file = &object.file;
        // Hexes overlap their neighbours' boxes, so the first row or column begins a little way in.
        let inset = [0, 1].map(|axis| (self.pitch[axis] - self.cell[axis]) / 2.0);
        let anchor = add(self.in_cells(add(self.on_screen([file.x.0, file.y.0]), inset)), shift);
        let degrees = file.rotation.unwrap_or_default().0;
        let Some(tile) = object.tile.as_ref().filter(|_| file.polygon.is_none() && file.polyline.is_none()) else {
            let shape =
                outline(file).mapped(|point| add(anchor, self.in_cells(rotated(self.on_screen(point), degrees))));
            let is_skewed = self.is_isometric && degrees % 180.0 != 0.0;
            let shape = if let (Shape::Rectangle(corners), true) = (&shape, is_skewed) {
                Shape::Solid(corners.to_vec())
            } else {
                shape
            };
            return Cover { whole: self.standing(shape), shapes: Vec::new() };
        };
        let size = Some(size_of(file)).filter(|size| *size != [0.0; 2]).unwrap_or(image_size(tile));
        let alignment = match &*tile.tileset.file.objectalignment.0 {
            "" | "unspecified" if self.is_isometric => "bottom",
            "" | "unspecified" => "bottomleft",
            alignment => alignment,
        };
        let share = |low, high| {
            if alignment.contains(low) {
                0.0
            } else if alignment.contains(high) {
                1.0
            } else {
                0.5
            }
        };
        let corner = [-share("left", "right") * size[0], -share("top", "bottom") * size[1]];
        self.cover(&Picture::new(tile, corner, size), anchor, degrees)
    }

    /// What a tile on a layer covers, counted from the middle of its cell; `None` if that is just the cell.
    pub fn tile(&self, tile: &PlacedTile) -> Option<Cover> {
        let size = if tile.tileset.file.tilerendersize.0 == "grid" { self.cell } else { image_size(tile) };
        let size = if tile.flips[2] && self.lattice.hex.is_none() { [size[1], size[0]] } else { size };
        let picture = Picture::new(tile, [-self.cell[0] / 2.0, self.cell[1] / 2.0 - size[1]], size);
        // The offset of an upright tile mostly sets the ground in its picture on the cell.
        let holds_middle = (0..2).all(|axis| picture.corner[axis] < 0.0 && picture.corner[axis] + size[axis] > 0.0);
        if size.contains(&0.0) || self.is_upright() && holds_middle && !self.is_wide(&picture) {
            return None;
        }
        let cover = self.cover(&picture, [0.5; 2], 0.0);
        let is_own_cell = self.lattice.hex.is_none() && (0..2).all(|axis| cover.whole.shape.reach(axis) == (0, 0));
        (!is_own_cell).then_some(cover)
    }

    fn is_wide(&self, picture: &Picture<'_>) -> bool {
        picture.size[0] >= 1.5 * self.cell[0]
    }

    fn cover(&self, picture: &Picture<'_>, anchor: Point, degrees: f64) -> Cover {
        let place = |point| add(anchor, self.in_cells(rotated(point, degrees)));
        let Picture { corner: [left, top], size: [width, height], .. } = *picture;
        let objects = picture.tile.tile().and_then(|tile| tile.objectgroup.as_ref()).map_or(&[][..], |it| &it.objects);
        let [middle, bottom] = [left + width / 2.0, top + height];
        let rise = if self.is_isometric { self.cell[1] } else { self.cell[1].min(height) } / 2.0;
        let feet = place([middle, bottom - rise]);
        let shape = if !self.is_upright() {
            Shape::rectangle(picture.corner, picture.size).mapped(place)
        } else if self.is_wide(picture) {
            // An upright picture stands on a patch of ground as wide as itself.
            let depth = width * self.cell[1] / self.cell[0];
            let [side, back] = [bottom - depth / 2.0, bottom - depth];
            Shape::Solid([[middle, bottom], [left, side], [middle, back], [left + width, side]].map(place).to_vec())
        } else if self.is_isometric {
            Shape::rectangle(add(feet, [-0.5; 2]), [1.0; 2])
        } else {
            Shape::rectangle(feet, [0.0; 2])
        };
        let is_one_cell = (0..2).all(|axis| shape.reach(axis).0 == shape.reach(axis).1);
        let whole = Placed { feet: if is_one_cell { shape.middle() } else { feet }, shape };
        let collision = |object: &file::Object| {
            let degrees = object.rotation.unwrap_or_default().0;
            let in_image = |point| add([object.x.0, object.y.0], rotated(point, degrees));
            self.standing(outline(object).mapped(|point| place(picture.point(in_image(point)))))
        };
        let is_whole = self.is_upright() || is_one_cell;
        let shapes = if is_whole {
            Vec::from_iter(objects.first().map(|_| whole.clone()))
        } else {
            objects.iter().map(collision).collect()
        };
        Cover { whole, shapes }
    }

    /// A shape with its feet: the middle of its lowest row, or on a map that is seen at a slant, its own middle.
    fn standing(&self, shape: Shape) -> Placed {
        let [x, y] = shape.middle();
        Placed { feet: [x, if self.is_upright() { y } else { shape.reach(1).1 as f64 + 0.5 }], shape }
    }

    /// How a placed tile's directions turn. `degrees` is its object's rotation.
    pub fn turn(&self, tile: &PlacedTile, degrees: f64) -> Turn {
        let [mirror_x, mirror_y, swap_axes, third] = tile.flips;
        match self.lattice.hex.filter(|_| !self.lattice.is_diamonds) {
            // On hexes, the bit that swaps the axes turns by a sixth.
            hex @ Some(_) => {
                let steps =
                    (degrees / 60.0).round().rem_euclid(6.0) as usize + usize::from(swap_axes) + 2 * usize::from(third);
                Turn { swap_axes: false, mirror_x, mirror_y, steps, hex }
            }
            None => Turn {
                swap_axes,
                mirror_x,
                mirror_y,
                steps: (degrees / 45.0).round().rem_euclid(8.0) as usize,
                hex: None,
            },
        }
    }
}

impl<'a> Picture<'a> {
    /// Moved by the tileset's offset, which grows with the picture.
    fn new(tile: &'a PlacedTile, corner: Point, size: Point) -> Self {
        let (offset, mut image) = (&tile.tileset.file.tileoffset, image_size(tile));
        image.rotate_left(usize::from(tile.flips[2]));
        let scale = |axis: usize| if image[axis] > 0.0 { size[axis] / image[axis] } else { 1.0 };
        Self { tile, corner: add(corner, [offset.x.0 * scale(0), offset.y.0 * scale(1)]), size }
    }

    /// Where a pixel of the tile's image is drawn.
    fn point(&self, pixel: Point) -> Point {
        let (image, flips) = (image_size(self.tile), self.tile.flips);
        let mut share = [0, 1].map(|axis| pixel[axis] / image[axis].max(1.0));
        share.rotate_left(usize::from(flips[2]));
        [0, 1]
            .map(|axis| self.corner[axis] + self.size[axis] * if flips[axis] { 1.0 - share[axis] } else { share[axis] })
    }
}

fn image_size(tile: &PlacedTile) -> Point {
    let own = tile.tile().map(|it| [it.width.unwrap_or(it.imagewidth).0, it.height.unwrap_or(it.imageheight).0]);
    own.filter(|size| !size.contains(&0.0))
        .unwrap_or([tile.tileset.file.tilewidth.0, tile.tileset.file.tileheight.0].map(f64::from))
}

fn size_of(object: &file::Object) -> Point {
    [object.width, object.height].map(|side| side.unwrap_or_default().0)
}

/// In the object's own pixels, before it is rotated.
fn outline(object: &file::Object) -> Shape {
    const POINTS_A_CORNER: u32 = 64;
    let listed = |points: &[file::Point]| points.iter().map(|point| [point.x.0, point.y.0]).collect();
    let size @ [width, height] = if object.point { [0.0; 2] } else { size_of(object) };
    let [across, down] = match (&object.polyline, &object.polygon) {
        (Some(points), _) => return Shape::Line(listed(points)),
        (_, Some(points)) => return Shape::Polygon(listed(points)),
        _ if object.capsule => [width.min(height) / 2.0; 2],
        _ if object.ellipse => [width / 2.0, height / 2.0],
        _ => return Shape::rectangle([0.0; 2], size),
    };
    let centres = [[width - across, height - down], [across, height - down], [across, down], [width - across, down]];
    let corner = |(quarter, centre): (u32, Point)| {
        (0..=POINTS_A_CORNER).map(move |step| {
            let (sin, cos) =
                (FRAC_PI_2 * (f64::from(quarter) + f64::from(step) / f64::from(POINTS_A_CORNER))).sin_cos();
            add(centre, [across * cos, down * sin])
        })
    };
    Shape::Solid((0..).zip(centres).flat_map(corner).collect())
}
