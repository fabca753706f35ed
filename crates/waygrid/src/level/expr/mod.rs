//! The expressions and statements that users write. They are parsed here, and evaluated by the referee and the engine.

mod parser;
#[cfg(test)]
mod tests;
mod tokens;
mod tree;

use std::fmt;
use std::hash::{Hash, Hasher};
use std::ops::Range;
use std::str::FromStr;
use std::sync::Arc;

pub(crate) use tokens::is_name;
pub(crate) use tree::{Assignment, BinaryOp, Node, UnaryOp};

use crate::error::{Error, Result};

/// No value in an expression may be further from 0 than this.
pub(crate) const LARGEST_VALUE: i64 = 1 << 31;

/// The names that give the cell an expression is read for, and the direction of travel into it.
pub(crate) const BUILT_IN_NAMES: [&str; 5] = ["x", "y", "z", "dx", "dy"];

/// A mistake in a text, and the bytes that it is in.
pub(crate) type Mistake = (Error, Range<usize>);

/// A whole-number expression in a part of Python's syntax, such as `keys > 0 and not alarm`.
///
/// It has at most 10,000 characters, and nests at most 200 deep. Its names are checked when a level is built.
///
/// ```
/// use waygrid::{Expr, Tile};
///
/// let gate = Tile::floor().with_condition("keys > 0".parse()?);
/// assert_eq!(gate.condition().map(Expr::as_str), Some("keys > 0"));
/// # Ok::<(), waygrid::Error>(())
/// ```
#[derive(Clone)]
pub struct Expr(Arc<Parsed<Node>>);

/// Assignments to variables, parted by `;` or new lines: the `do` of a level file. The limits of an [`Expr`] apply.
///
/// ```
/// use waygrid::Tile;
///
/// let potion = Tile::floor().with_script("hp += 2; potions += 1".parse()?).with_becomes('.');
/// assert!(potion.script().is_some());
/// # Ok::<(), waygrid::Error>(())
/// ```
#[derive(Clone)]
pub struct Script(Arc<Parsed<Vec<Assignment>>>);

struct Parsed<T> {
    text: String,
    tree: T,
    /// Why the text did not parse, in which case the tree is a stand-in. No level that uses it is ever built.
    mistake: Option<Mistake>,
}

impl<T> Parsed<T> {
    fn new(text: &str, parsed: Result<T, Mistake>, stand_in: T) -> Arc<Self> {
        let mistake = parsed.as_ref().err().cloned();
        Arc::new(Self { text: text.to_owned(), tree: parsed.unwrap_or(stand_in), mistake })
    }
}

/// The bytes of the first token of an expression or script that is this name.
pub(crate) fn find_name(text: &str, name: &str) -> Range<usize> {
    let mut tokens = tokens::split(text, false).into_iter().flatten();
    tokens.find(|token| token.text == name).map_or(0..text.len(), |token| token.bytes)
}

impl Expr {
    /// Keeps any [mistake](Self::mistake) for later, since one in a tile that is never used does not count.
    pub(crate) fn unchecked(text: &str) -> Self {
        Self(Parsed::new(text, parser::expression(text), Node::Number(0)))
    }

    pub(crate) fn root(&self) -> &Node {
        &self.0.tree
    }

    /// The names that it reads, in order, with repeats.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.root().names().into_iter()
    }

    /// `max(self, 1)`.
    pub(crate) fn at_least_one(&self) -> Self {
        let root = Node::Binary(BinaryOp::Max, Box::new(self.root().clone()), Box::new(Node::Number(1)));
        Self(Arc::new(Parsed { text: format!("max({self}, 1)"), tree: root, mistake: None }))
    }
}

impl Script {
    /// As for [`Expr::unchecked`].
    pub(crate) fn unchecked(text: &str) -> Self {
        Self(Parsed::new(text, parser::statements(text), Vec::new()))
    }

    /// The statements, to be run in order.
    pub(crate) fn statements(&self) -> &[Assignment] {
        &self.0.tree
    }

    /// The variables that it assigns to, in order, with repeats.
    pub fn targets(&self) -> impl Iterator<Item = &str> {
        self.statements().iter().flat_map(|statement| &statement.pairs).map(|(target, _)| target.as_str())
    }

    /// The names that it reads, in order, with repeats.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.statements().iter().flat_map(|statement| &statement.pairs).flat_map(|(_, value)| value.names())
    }
}

/// Both types are parsed from text, show as it, and are equal when it is.
macro_rules! known_by_text {
    ($($type:ty),*) => {$(
        impl $type {
            /// The text that it was parsed from.
            pub fn as_str(&self) -> &str {
                &self.0.text
            }

            pub(crate) fn mistake(&self) -> Option<&Mistake> {
                self.0.mistake.as_ref()
            }

            pub(crate) fn parse(text: &str) -> Result<Self, Mistake> {
                let parsed = Self::unchecked(text);
                parsed.mistake().cloned().map_or(Ok(parsed), Err)
            }
        }

        impl FromStr for $type {
            type Err = Error;

            fn from_str(text: &str) -> Result<Self> {
                Self::parse(text).map_err(|(error, bytes)| error.at(crate::error::Location::of(text, bytes)))
            }
        }

        impl PartialEq for $type {
            fn eq(&self, other: &Self) -> bool {
                self.as_str() == other.as_str()
            }
        }

        impl Eq for $type {}

        impl Hash for $type {
            fn hash<H: Hasher>(&self, state: &mut H) {
                self.as_str().hash(state);
            }
        }

        impl fmt::Display for $type {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str(self.as_str())
            }
        }

        impl fmt::Debug for $type {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.as_str().fmt(f)
            }
        }
    )*};
}

known_by_text!(Expr, Script);
