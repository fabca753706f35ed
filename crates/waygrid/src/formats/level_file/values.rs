//! The values of a level file that have more than one form.

use std::fmt;
use std::marker::PhantomData;

use serde::de::{self, Deserialize, Deserializer, IgnoredAny, MapAccess, SeqAccess, Unexpected, Visitor};

use super::types::VariableTable;
use crate::level::{Cell, Diagonal, Direction, Expr, Hex, Metric, Portal, Script, Step, Steps, Wrap};

/// Exactly two numbers.
#[derive(Clone, Copy, Debug)]
pub(in crate::formats) struct Pair<T>(pub [T; 2]);

/// One cell, and whether it was written with a floor.
#[derive(Clone, Copy, Debug, Default)]
pub(in crate::formats) struct OneCell {
    pub cell: Cell,
    pub has_floor: bool,
}

/// One cell, or a list of cells that are all written with a floor or all without.
#[derive(Clone, Debug, Default)]
pub(in crate::formats) struct Cells {
    pub list: Vec<Cell>,
    pub have_floors: bool,
}

/// A portal's name, or the cell that it leads to.
#[derive(Clone, Debug)]
pub(in crate::formats) enum PortalValue {
    Named(String),
    To(OneCell),
}

/// A literal, or an expression in a string.
#[derive(Clone, Debug)]
pub(in crate::formats) enum Computed<T> {
    Literal(T),
    Expr(Expr),
}

/// A whole number, `true` or `false`.
#[derive(Clone, Copy, Debug)]
pub(in crate::formats) struct Whole(pub i64);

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

pairs!(u64: "`[width, height]`", i32: "a step such as `[2, -1]`", f64: "two numbers, as in `[1, 1]`");

/// A cell's x, y or z.
#[derive(Clone, Copy, Debug)]
struct Coordinate(u32);

fn coordinate<E: de::Error>(number: i128) -> Result<Coordinate, E> {
    let off_map = |_| E::custom(format!("the coordinate {number} is off the map, whose cells are counted from 0"));
    u32::try_from(number).map(Coordinate).map_err(off_map)
}

fn rest_of_cell<'de, A: SeqAccess<'de>>(x: Option<Coordinate>, mut list: A) -> Result<OneCell, A::Error> {
    match (x, list.next_element()?, list.next_element::<Coordinate>()?, list.next_element::<IgnoredAny>()?) {
        (Some(Coordinate(x)), Some(Coordinate(y)), z, None) => {
            Ok(OneCell { cell: Cell { x, y, z: z.map_or(0, |z| z.0) }, has_floor: z.is_some() })
        }
        _ => Err(de::Error::custom("expected exactly two numbers, as in `[3, 1]`, or three on a level with floors")),
    }
}

forms! { OneCell, "a cell such as `[3, 1]`",
    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Self::Value, A::Error> {
        rest_of_cell(list.next_element()?, list)
    }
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
    Cell(OneCell),
}

forms! { Lead, "a whole number, or a cell such as `[3, 1]`",
    fn visit_i64<E: de::Error>(self, number: i64) -> Result<Self::Value, E> {
        coordinate(number.into()).map(Lead::X)
    }

    fn visit_u64<E: de::Error>(self, number: u64) -> Result<Self::Value, E> {
        coordinate(number.into()).map(Lead::X)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Self::Value, A::Error> {
        rest_of_cell(list.next_element()?, list).map(Lead::Cell)
    }
}

forms! { Cells, "a cell such as `[3, 1]`, or a list of cells",
    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Self::Value, A::Error> {
        let alone = |OneCell { cell, has_floor }| Cells { list: vec![cell], have_floors: has_floor };
        let mut cells = match list.next_element()? {
            None => return Ok(Cells::default()),
            Some(Lead::X(x)) => return rest_of_cell(Some(x), list).map(alone),
            Some(Lead::Cell(first)) => alone(first),
        };
        while let Some(OneCell { cell, has_floor }) = list.next_element()? {
            if has_floor != cells.have_floors {
                return Err(de::Error::custom("some of these cells have two numbers and some three"));
            }
            cells.list.push(cell);
        }
        Ok(cells)
    }
}

forms! { PortalValue, "a name, or a cell such as `[3, 1]`",
    fn visit_str<E: de::Error>(self, name: &str) -> Result<Self::Value, E> {
        Ok(PortalValue::Named(name.into()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Self::Value, A::Error> {
        rest_of_cell(list.next_element()?, list).map(PortalValue::To)
    }
}

impl From<PortalValue> for Portal {
    fn from(value: PortalValue) -> Self {
        match value {
            PortalValue::Named(name) => Self::Named(name),
            PortalValue::To(end) => Self::To(end.cell),
        }
    }
}

/// Implements `Deserialize` for a literal or a string, given the kinds of value that can be the literal.
macro_rules! computed {
    ($($type:ty, $expected:literal, $($visit:ident: $value:ty),*;)*) => {$(
        forms! { Computed<$type>, $expected,
            fn visit_str<E: de::Error>(self, text: &str) -> Result<Self::Value, E> {
                Ok(Computed::Expr(Expr::unchecked(text)))
            }

            $(fn $visit<E: de::Error>(self, value: $value) -> Result<Self::Value, E> {
                <$type>::deserialize(de::IntoDeserializer::into_deserializer(value)).map(Computed::Literal)
            })*
        }
    )*};
}

computed! {
    f64, "a number, or an expression in quotes", visit_f64: f64, visit_i64: i64, visit_u64: u64;
    u32, "a whole number from 1 up, or an expression in quotes", visit_i64: i64, visit_u64: u64;
    bool, "true or false, or an expression in quotes", visit_bool: bool;
}

forms! { Written<Expr>, "an expression in quotes, such as \"keys > 0\"",
    fn visit_str<E: de::Error>(self, text: &str) -> Result<Self::Value, E> {
        Ok(Written(Expr::unchecked(text)))
    }
}

forms! { Written<Script>, "statements in quotes, such as \"keys += 1; hp = 3\"",
    fn visit_str<E: de::Error>(self, text: &str) -> Result<Self::Value, E> {
        Ok(Written(Script::unchecked(text)))
    }
}

forms! { Written<char>, "one map character in quotes, such as \".\"",
    fn visit_str<E: de::Error>(self, text: &str) -> Result<Self::Value, E> {
        text.parse().map(Written).map_err(|_| E::invalid_value(Unexpected::Str(text), &self))
    }
}

forms! { Whole, "a whole number, true or false",
    fn visit_i64<E: de::Error>(self, number: i64) -> Result<Self::Value, E> {
        Ok(Whole(number))
    }

    fn visit_u64<E: de::Error>(self, number: u64) -> Result<Self::Value, E> {
        self.visit_i64(number.try_into().unwrap_or(i64::MAX))
    }

    fn visit_bool<E: de::Error>(self, truth: bool) -> Result<Self::Value, E> {
        Ok(Whole(truth.into()))
    }
}

forms! { Written<VariableTable>, "a whole number, true, false, or a table such as `{ start = 3, min = 1, max = 3 }`",
    fn visit_i64<E: de::Error>(self, start: i64) -> Result<Self::Value, E> {
        Ok(Written(VariableTable { start: Some(Whole(start)), ..VariableTable::default() }))
    }

    fn visit_u64<E: de::Error>(self, number: u64) -> Result<Self::Value, E> {
        self.visit_i64(number.try_into().unwrap_or(i64::MAX))
    }

    fn visit_bool<E: de::Error>(self, start: bool) -> Result<Self::Value, E> {
        self.visit_i64(start.into())
    }

    fn visit_map<A: MapAccess<'de>>(self, table: A) -> Result<Self::Value, A::Error> {
        VariableTable::deserialize(de::value::MapAccessDeserializer::new(table)).map(Written)
    }
}

pub(super) const WRAPS: &[&str] = &["x", "y", "both", "none"];
pub(super) const HEXES: &[&str] = &["odd-r", "even-r", "odd-q", "even-q"];
pub(super) const METRICS: &[&str] = &["manhattan", "chebyshev"];

macro_rules! named {
    ($($type:ty, $names:ident, $expected:literal;)*) => {$(
        forms! { Written<$type>, $expected,
            fn visit_str<E: de::Error>(self, name: &str) -> Result<Self::Value, E> {
                <$type>::from_name(name).map(Written).ok_or_else(|| E::unknown_variant(name, $names))
            }
        }
    )*};
}

named! {
    Direction, DIRECTIONS, "a direction such as \"north\"";
    Wrap, WRAPS, "\"x\", \"y\" or \"both\"";
    Hex, HEXES, "\"odd-r\", \"even-r\", \"odd-q\" or \"even-q\"";
    Metric, METRICS, "\"manhattan\" or \"chebyshev\"";
}

pub(super) const DIRECTIONS: &[&str] =
    &["north", "northeast", "east", "southeast", "south", "southwest", "west", "northwest"];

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

    fn visit_u64<E: de::Error>(self, number: u64) -> Result<Self::Value, E> {
        self.visit_i64(number.try_into().unwrap_or(i64::MAX))
    }

    fn visit_f64<E: de::Error>(self, factor: f64) -> Result<Self::Value, E> {
        Ok(Written(Diagonal::Factor(factor)))
    }
}
