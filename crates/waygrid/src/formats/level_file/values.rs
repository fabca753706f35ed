//! The values of a level file that have more than one form.

use std::fmt;
use std::marker::PhantomData;

use serde::de::{self, Deserialize, Deserializer, IgnoredAny, SeqAccess, Unexpected, Visitor};

use crate::level::{Cell, Diagonal, Direction, Portal, Step, Steps};

/// Exactly two numbers.
#[derive(Clone, Copy, Debug)]
pub(in crate::formats) struct Pair<T>(pub [T; 2]);

/// One cell, or a list of cells.
#[derive(Clone, Debug, Default)]
pub(in crate::formats) struct Cells(pub Vec<Cell>);

/// A value of the level model, as the file writes it.
#[derive(Clone, Debug)]
pub(in crate::formats) struct Written<T>(pub T);

struct Form<T>(PhantomData<T>);

/// Implements `Deserialize` from what a value is expected to be and the `visit_` methods that it takes.
macro_rules! forms {
    ($type:ty, $expected:literal, $($methods:tt)*) => {
        impl<'de> Deserialize<'de> for $type {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                deserializer.deserialize_any(Form::<$type>(PhantomData))
            }
        }

        impl<'de> Visitor<'de> for Form<$type> {
            type Value = $type;

            fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str($expected)
            }

            $($methods)*
        }
    };
}

fn rest_of_pair<'de, T: Deserialize<'de>, A: SeqAccess<'de>>(
    first: Option<T>,
    mut list: A,
) -> Result<[T; 2], A::Error> {
    match (first, list.next_element()?, list.next_element::<IgnoredAny>()?) {
        (Some(first), Some(second), None) => Ok([first, second]),
        _ => Err(de::Error::custom("expected exactly two numbers, as in `[3, 1]`")),
    }
}

macro_rules! pairs {
    ($($type:ty: $expected:literal),*) => {$(
        forms! { Pair<$type>, $expected,
            fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Self::Value, A::Error> {
                rest_of_pair(list.next_element()?, list).map(Pair)
            }
        }
    )*};
}

pairs!(Coordinate: "a cell such as `[3, 1]`", u64: "`[width, height]`", i32: "a step such as `[2, -1]`", f64: "two numbers, as in `[1, 1]`");

/// A cell's x or y.
#[derive(Clone, Copy, Debug)]
struct Coordinate(u32);

fn coordinate<E: de::Error>(number: i128) -> Result<Coordinate, E> {
    let off_map = |_| E::custom(format!("the coordinate {number} is off the map, whose cells are counted from 0"));
    u32::try_from(number).map(Coordinate).map_err(off_map)
}

fn cell([x, y]: [Coordinate; 2]) -> Cell {
    Cell::new(x.0, y.0)
}

forms! { Coordinate, "a whole number from 0 up",
    fn visit_i64<E: de::Error>(self, number: i64) -> Result<Self::Value, E> {
        coordinate(number.into())
    }

    fn visit_u64<E: de::Error>(self, number: u64) -> Result<Self::Value, E> {
        coordinate(number.into())
    }
}

/// The first item of a list, which tells one cell from many.
enum Lead {
    X(Coordinate),
    Cell(Cell),
}

forms! { Lead, "a whole number, or a cell such as `[3, 1]`",
    fn visit_i64<E: de::Error>(self, number: i64) -> Result<Self::Value, E> {
        coordinate(number.into()).map(Lead::X)
    }

    fn visit_u64<E: de::Error>(self, number: u64) -> Result<Self::Value, E> {
        coordinate(number.into()).map(Lead::X)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Self::Value, A::Error> {
        rest_of_pair(list.next_element()?, list).map(cell).map(Lead::Cell)
    }
}

forms! { Cells, "a cell such as `[3, 1]`, or a list of cells",
    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Self::Value, A::Error> {
        let mut cells = match list.next_element()? {
            None => return Ok(Cells::default()),
            Some(Lead::X(x)) => return Ok(Cells(vec![cell(rest_of_pair(Some(x), list)?)])),
            Some(Lead::Cell(first)) => vec![first],
        };
        while let Some(Pair(next)) = list.next_element()? {
            cells.push(cell(next));
        }
        Ok(Cells(cells))
    }
}

forms! { Written<Portal>, "a name, or a cell such as `[3, 1]`",
    fn visit_str<E: de::Error>(self, name: &str) -> Result<Self::Value, E> {
        Ok(Written(Portal::Named(name.into())))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Self::Value, A::Error> {
        Ok(Written(Portal::To(cell(rest_of_pair(list.next_element()?, list)?))))
    }
}

pub(super) const DIRECTIONS: &[&str] =
    &["north", "northeast", "east", "southeast", "south", "southwest", "west", "northwest"];

forms! { Written<Direction>, "a direction such as \"north\"",
    fn visit_str<E: de::Error>(self, name: &str) -> Result<Self::Value, E> {
        Direction::from_name(name).map(Written).ok_or_else(|| E::unknown_variant(name, DIRECTIONS))
    }
}

forms! { Written<Steps>, "\"four\", \"eight\", \"knight\" or a list of steps",
    fn visit_str<E: de::Error>(self, name: &str) -> Result<Self::Value, E> {
        match name {
            "four" => Ok(Written(Steps::Four)),
            "eight" => Ok(Written(Steps::Eight)),
            "knight" => Ok(Written(Steps::Knight)),
            _ => Err(E::unknown_variant(name, &["four", "eight", "knight"])),
        }
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Self::Value, A::Error> {
        let mut steps = Vec::new();
        while let Some(Pair::<i32>(step)) = list.next_element()? {
            steps.push(Step::from(step));
        }
        Ok(Written(Steps::Listed(steps)))
    }
}

forms! { Written<Diagonal>, "\"sqrt2\" or a number",
    fn visit_str<E: de::Error>(self, name: &str) -> Result<Self::Value, E> {
        if name == "sqrt2" { Ok(Written(Diagonal::Sqrt2)) } else { Err(E::invalid_value(Unexpected::Str(name), &self)) }
    }

    fn visit_i64<E: de::Error>(self, factor: i64) -> Result<Self::Value, E> {
        self.visit_f64(factor as f64)
    }

    fn visit_f64<E: de::Error>(self, factor: f64) -> Result<Self::Value, E> {
        Ok(Written(Diagonal::Factor(factor)))
    }
}
