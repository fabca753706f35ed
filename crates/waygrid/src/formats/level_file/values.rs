//! The values of a level file that have more than one form.

use serde::de::Unexpected::{Bool, Float, Signed, Str};
use serde::de::value::{MapAccessDeserializer, SeqAccessDeserializer};
use serde::de::{self, Deserialize, IgnoredAny, SeqAccess};

use super::types::VariableTable;
use crate::level::{
    Cell, Diagonal, Direction, Expr, Hex, Metric, Mirror, Portal, Pursuit, Repeat, Script, Step, Steps, TeamMoves, Wrap,
};

/// Exactly two numbers.
#[derive(Clone, Copy, Debug)]
pub(in crate::formats) struct Pair<T>(pub [T; 2]);

/// One cell or a list of cells, which are all written with a floor or all without.
#[derive(Clone, Debug, Default)]
pub(in crate::formats) struct Cells<T = Vec<Cell>> {
    pub at: T,
    pub has_floor: bool,
}

pub(super) type OneCell = Cells<Cell>;

/// A portal's name, or the cell that it leads to.
#[derive(Clone, Debug)]
pub(in crate::formats) enum PortalValue {
    Named(String),
    To(OneCell),
}

/// Where a walker or a chaser is, or is to be.
#[derive(Clone, Debug)]
pub(in crate::formats) enum Place {
    Cells(Cells),
    /// All the cells that are drawn with it.
    Character(char),
}

/// Whether there is a crate, or its kind.
#[derive(Clone, Debug, PartialEq)]
pub(in crate::formats) enum CrateValue {
    Flag(bool),
    Kind(String),
}

/// A literal, or an expression in a string.
#[derive(Clone, Debug)]
pub(in crate::formats) enum Computed<T> {
    Literal(T),
    Expr(Expr),
}

/// A value of the level model, as the file writes it.
#[derive(Clone, Debug)]
pub(in crate::formats) struct Written<T>(pub T);

struct Coordinate(u32);

/// The first item of a list, which tells one cell from many.
enum FirstItem {
    X(Coordinate),
    Cell(OneCell),
}

/// The visitor of a value's forms.
pub(super) struct Forms<T>(pub std::marker::PhantomData<T>);

/// Implements `Deserialize` from what a value is expected to be, and from what each of its forms gives.
macro_rules! forms {
    ($($type:ty: $expected:literal {
        $(@list $list:ident => $of_list:expr,)? $(@table $table:ident => $of_table:expr,)?
        $($scalar:pat $(if $guard:expr)? => $value:expr,)*
    })*) => {$(
        impl<'de> de::Deserialize<'de> for $type {
            fn deserialize<D: de::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                deserializer.deserialize_any(Forms::<Self>(std::marker::PhantomData))
            }
        }

        impl<'de> de::Visitor<'de> for Forms<$type> {
            type Value = $type;

            fn expecting(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.write_str($expected)
            }

            $(fn visit_seq<A: de::SeqAccess<'de>>(self, $list: A) -> Result<$type, A::Error> { $of_list })?
            $(fn visit_map<A: de::MapAccess<'de>>(self, $table: A) -> Result<$type, A::Error> { $of_table })?
            forms!(@scalars { $($scalar $(if $guard)? => Ok($value),)* }
                visit_bool: bool as Bool, visit_i64: i64 as Signed, visit_f64: f64 as Float, visit_str: &str as Str);

            fn visit_u64<E: de::Error>(self, number: u64) -> Result<$type, E> {
                if let Ok(number) = number.try_into() { self.visit_i64(number) } else { self.visit_f64(number as f64) }
            }
        }
    )*};
    (@scalars $arms:tt $($visit:ident: $type:ty as $form:ident),*) => {$(
        fn $visit<E: de::Error>(self, value: $type) -> Result<Self::Value, E> {
            forms!(@match de::Unexpected::$form(value), self, $arms)
        }
    )*};
    (@match $found:expr, $visitor:ident, { $($arms:tt)* }) => {
        match $found { $($arms)* other => Err(E::invalid_type(other, &$visitor)) }
    };
}
pub(super) use forms;

pub(super) const DIRECTIONS: &[&str] =
    &["north", "northeast", "east", "southeast", "south", "southwest", "west", "northwest"];
pub(super) const WRAPS: &[&str] = &["x", "y", "both", "none"];
pub(super) const HEXES: &[&str] = &["odd-r", "even-r", "odd-q", "even-q"];
pub(super) const METRICS: &[&str] = &["manhattan", "chebyshev"];
pub(super) const REPEATS: &[&str] = &["loop", "bounce", "once"];
pub(super) const TEAM_MOVES: &[&str] = &["in-turn", "as-one", "at-once"];
pub(super) const MIRRORS: &[&str] = &["x", "y", "both"];
pub(super) const PURSUITS: &[&str] = &["route", "x", "y"];
pub(super) const STEPS: &[&str] = &["four", "eight", "knight"];

forms! {
    Pair<u64>: "`[width, height]`" { @list list => pair(list), }
    Pair<i32>: "a step such as `[2, -1]`" { @list list => pair(list), }
    Pair<f64>: "two numbers, as in `[1, 1]`" { @list list => pair(list), }
    Coordinate: "a whole number from 0 up" { Signed(number) => coordinate(number)?, }
    OneCell: "a cell such as `[3, 1]`" { @list list => cell(None, list), }
    Cells: "a cell such as `[3, 1]`, or a list of cells" { @list list => cells(list), }
    FirstItem: "a whole number, or a cell such as `[3, 1]`" {
        @list list => cell(None, list).map(FirstItem::Cell),
        Signed(number) => FirstItem::X(coordinate(number)?),
    }
    PortalValue: "a name, or a cell such as `[3, 1]`" {
        @list list => cell(None, list).map(PortalValue::To),
        Str(name) => PortalValue::Named(name.into()),
    }
    Place: "a cell such as `[3, 1]`, a list of cells, or one map character in quotes" {
        @list list => cells(list).map(Place::Cells),
        Str(text) if text.chars().count() == 1 => Place::Character(text.parse().map_err(E::custom)?),
    }
    CrateValue: "true or false, or the name of a kind of crate" {
        Bool(truth) => CrateValue::Flag(truth),
        Str(kind) => CrateValue::Kind(kind.into()),
    }
    Computed<f64>: "a number, or an expression in quotes" {
        Signed(number) => Computed::Literal(number as f64),
        Float(number) => Computed::Literal(number),
        Str(text) => Computed::Expr(Expr::unchecked(text)),
    }
    Computed<u32>: "a whole number from 1 to 4294967295, or an expression in quotes" {
        Signed(number @ 0..=0xFFFF_FFFF) => Computed::Literal(number as u32),
        Str(text) => Computed::Expr(Expr::unchecked(text)),
    }
    Computed<bool>: "true or false, or an expression in quotes" {
        Bool(truth) => Computed::Literal(truth),
        Str(text) => Computed::Expr(Expr::unchecked(text)),
    }
    Written<Expr>: "an expression in quotes, such as \"keys > 0\"" { Str(text) => Written(Expr::unchecked(text)), }
    Written<Script>: "statements in quotes, such as \"keys += 1; hp = 3\"" { Str(it) => Written(Script::unchecked(it)), }
    Written<char>: "one map character in quotes, such as \".\"" {
        Str(text) if text.chars().count() == 1 => Written(text.parse().map_err(E::custom)?),
    }
    Written<i64>: "a whole number, true or false" {
        Signed(number) => Written(number),
        Bool(truth) => Written(truth.into()),
    }
    Written<VariableTable>: "a whole number, true, false, or a table such as `{ start = 3, min = 1, max = 3 }`" {
        @table table => VariableTable::deserialize(MapAccessDeserializer::new(table)).map(Written),
        Signed(start) => Written(VariableTable { start: Some(Written(start)), min: None, max: None }),
        Bool(start) => Written(VariableTable { start: Some(Written(start.into())), min: None, max: None }),
    }
    Written<Direction>: "a direction such as \"north\"" { Str(name) => named(name, DIRECTIONS, Direction::ALL)?, }
    Written<Wrap>: "\"x\", \"y\" or \"both\"" { Str(it) => named(it, WRAPS, &[Wrap::X, Wrap::Y, Wrap::BOTH, Wrap::NONE])?, }
    Written<Hex>: "\"odd-r\", \"even-r\", \"odd-q\" or \"even-q\"" {
        Str(name) => named(name, HEXES, &[Hex::OddR, Hex::EvenR, Hex::OddQ, Hex::EvenQ])?,
    }
    Written<Metric>: "\"manhattan\" or \"chebyshev\"" {
        Str(name) => named(name, METRICS, &[Metric::Manhattan, Metric::Chebyshev])?,
    }
    Written<Repeat>: "\"loop\", \"bounce\" or \"once\"" {
        Str(name) => named(name, REPEATS, &[Repeat::Loop, Repeat::Bounce, Repeat::Once])?,
    }
    Written<Steps>: "\"four\", \"eight\", \"knight\" or a list of steps" {
        @list list => steps(list).map(Written),
        Str(name) => named(name, STEPS, &[Steps::Four, Steps::Eight, Steps::Knight])?,
    }
    Written<Step>: "a direction such as \"north\", or a leap such as `[2, -1]`" {
        @list list => pair::<i32, _>(list).map(|pair| Written(pair.0.into())),
        Str(name) => Written(named::<_, E>(name, DIRECTIONS, Direction::ALL)?.0.step()),
    }
    Written<TeamMoves>: "\"in-turn\", \"as-one\" or \"at-once\"" {
        Str(name) => named(name, TEAM_MOVES, &[TeamMoves::InTurn, TeamMoves::AsOne, TeamMoves::AtOnce])?,
    }
    Written<Mirror>: "\"x\", \"y\" or \"both\"" { Str(it) => named(it, MIRRORS, &[Mirror::X, Mirror::Y, Mirror::Both])?, }
    Written<Pursuit>: "\"route\", \"x\" or \"y\"" {
        Str(name) => named(name, PURSUITS, &[Pursuit::Route, Pursuit::X, Pursuit::Y])?,
    }
    Written<Diagonal>: "\"sqrt2\" or a number" {
        Str("sqrt2") => Written(Diagonal::Sqrt2),
        Signed(factor) => Written(Diagonal::Factor(factor as f64)),
        Float(factor) => Written(Diagonal::Factor(factor)),
    }
}

/// The value that has the same place among `values` as the name has among `names`.
fn named<T: Clone, E: de::Error>(name: &str, names: &'static [&str], values: &[T]) -> Result<Written<T>, E> {
    let index = names.iter().position(|known| *known == name).ok_or_else(|| E::unknown_variant(name, names))?;
    Ok(Written(values[index].clone()))
}

fn pair<'de, T: Deserialize<'de>, A: SeqAccess<'de>>(mut list: A) -> Result<Pair<T>, A::Error> {
    match (list.next_element()?, list.next_element()?, list.next_element::<IgnoredAny>()?) {
        (Some(first), Some(second), None) => Ok(Pair([first, second])),
        _ => Err(de::Error::custom("expected exactly two numbers, as in `[3, 1]`")),
    }
}

fn steps<'de, A: SeqAccess<'de>>(list: A) -> Result<Steps, A::Error> {
    let pairs = Vec::<Pair<i32>>::deserialize(SeqAccessDeserializer::new(list))?;
    Ok(Steps::Listed(pairs.into_iter().map(|pair| Step::from(pair.0)).collect()))
}

fn coordinate<E: de::Error>(number: i64) -> Result<Coordinate, E> {
    let off_map = |_| E::custom(format!("the coordinate {number} is off the map, whose cells are counted from 0"));
    u32::try_from(number).map(Coordinate).map_err(off_map)
}

/// `x` is the list's first item, if that has been taken already.
fn cell<'de, A: SeqAccess<'de>>(x: Option<Coordinate>, mut list: A) -> Result<OneCell, A::Error> {
    let x = if x.is_some() { x } else { list.next_element()? };
    match (x, list.next_element()?, list.next_element::<Coordinate>()?, list.next_element::<IgnoredAny>()?) {
        (Some(Coordinate(x)), Some(Coordinate(y)), z, None) => {
            Ok(OneCell { has_floor: z.is_some(), at: Cell { x, y, z: z.map_or(0, |z| z.0) } })
        }
        _ => Err(de::Error::custom("expected exactly two numbers, as in `[3, 1]`, or three on a level with floors")),
    }
}

fn cells<'de, A: SeqAccess<'de>>(mut list: A) -> Result<Cells, A::Error> {
    let alone = |OneCell { at, has_floor }| Cells { at: vec![at], has_floor };
    let mut cells = match list.next_element()? {
        None => return Ok(Cells::default()),
        Some(FirstItem::X(x)) => return cell(Some(x), list).map(alone),
        Some(FirstItem::Cell(first)) => alone(first),
    };
    while let Some(OneCell { at, has_floor }) = list.next_element()? {
        if has_floor != cells.has_floor {
            return Err(de::Error::custom("some of these cells have two numbers and some three"));
        }
        cells.at.push(at);
    }
    Ok(cells)
}

impl Place {
    pub fn character(&self) -> Option<char> {
        if let Self::Character(character) = *self { Some(character) } else { None }
    }
}

impl Default for Place {
    fn default() -> Self {
        Self::Cells(Cells::default())
    }
}

impl CrateValue {
    pub fn is_crate(&self) -> bool {
        *self != Self::Flag(false)
    }
}

impl From<PortalValue> for Portal {
    fn from(value: PortalValue) -> Self {
        match value {
            PortalValue::Named(name) => Self::Named(name),
            PortalValue::To(end) => Self::To(end.at),
        }
    }
}
